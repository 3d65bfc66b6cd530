package parallel

import (
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
)

func TestAPanicOnAnyCoreReachesTheCaller(t *testing.T) {
	var painted atomic.Int64
	var arrived sync.WaitGroup
	failing := true
	crew := Crew{Height: 1, NewPainter: func() Painter {
		return func(int, int) {
			if painted.Add(1); failing {
				arrived.Done()
				arrived.Wait() // so that each worker has a row
				panic("out of range")
			}
		}
	}}
	arrived.Add(3)
	func() {
		defer func() {
			if failure := fmt.Sprint(recover()); !strings.HasPrefix(failure, "out of range") {
				t.Errorf("the caller got %s", failure)
			}
		}()
		crew.Draw(3, 3)
	}()
	failing = false
	if crew.Draw(5, 3); painted.Load() != 8 {
		t.Errorf("%d rows were begun, want 8", painted.Load())
	}
}
