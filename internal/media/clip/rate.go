package clip

import (
	"time"

	"github.com/fxdemo/fxdemo/internal/compute/timing"
)

// Rate returns a video's frames a second, and how long its whole frames last at
// that rate. A container's own length is often rounded.
func (i Info) Rate() (_ timing.Rate, length time.Duration) {
	rate := timing.Rate{Steps: i.frames, Per: time.Duration(i.per) * time.Second}
	whole, _ := timing.MulDiv(int64(i.count), int64(rate.Per), rate.Steps)
	return rate, time.Duration(whole)
}
