package speaker

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/fxdemo/fxdemo/internal/draw/mix"
)

func TestSoundStaysInStepForAnHour(t *testing.T) {
	const allowed = 0.040 * mix.Rate
	for _, card := range []struct {
		speed float64
		jumps bool
	}{{1, false}, {1.0001, false}, {0.999, false}, {1.01, true}} {
		var f follower
		random, last, jumps := rand.New(rand.NewPCG(1, 2)), int64(0), 0
		for block := range int64(3600 * mix.Rate / mix.BlockSize) {
			truth := mix.Rate + float64(block*mix.BlockSize)/card.speed
			at := f.next(int64(truth) + random.Int64N(deviceBuffer) - deviceBuffer/2)
			if math.Abs(float64(at)-truth) > allowed {
				t.Fatalf("at speed %v, block %d is %.0f frames off", card.speed, block, float64(at)-truth)
			}
			if step := at - last - mix.BlockSize; block > 0 && max(step, -step) > 1 {
				jumps++
			}
			last = at
		}
		if jumps > 0 != card.jumps {
			t.Errorf("at speed %v it jumps %d times", card.speed, jumps)
		}
	}
}

func TestSoundFollowsASeekAtOnce(t *testing.T) {
	var f follower
	f.next(10 * mix.Rate)
	if at := f.next(mix.Rate); at != mix.Rate {
		t.Errorf("it goes on from %d", at)
	}
}
