// Package memory asks the system before a large allocation, since Go ends the program if one is refused.
package memory

import (
	"fmt"
	"math"
)

// small is what any machine that runs the program has.
const small = 64 << 20

// Check returns an error if the system would not now give so many bytes.
func Check(bytes int64) error {
	if bytes > small && (bytes > math.MaxInt || !available(int(bytes))) {
		return fmt.Errorf("it needs about %d MB of memory, which this machine cannot give", bytes>>20)
	}
	return nil
}
