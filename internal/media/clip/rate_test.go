package clip

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/fxdemo/fxdemo/internal/scene/scenetest"
	"github.com/fxdemo/fxdemo/internal/testkit"
)

// runs returns the starts of so many pictures at each of some rates in turn.
func runs(pictures int, rates ...float64) (starts []float64) {
	at := 0.0
	for _, hertz := range rates {
		for range pictures {
			starts, at = append(starts, at), at+1/hertz
		}
	}
	return starts
}

func TestTheRateIsTheLowestThatLosesNoPicture(t *testing.T) {
	t.Parallel()
	random, phone := rand.New(rand.NewPCG(1, 2)), runs(3000, 29.95)
	for i := range phone {
		phone[i] += 0.008 * (random.Float64() - 0.5)
	}
	for name, c := range map[string]struct {
		starts       []float64
		stated, want rate
		lost         int
	}{
		"steady":            {runs(900, 30000.0/1001), rate{30000, 1001}, rate{30000, 1001}, 0},
		"slow":              {runs(90, 12.5), rate{25, 2}, rate{25, 2}, 0},
		"slowing":           {runs(45, 30, 24), rate{120, 1}, rate{30, 1}, 0},
		"quickening":        {runs(48, 24, 30), rate{24, 1}, rate{30, 1}, 0},
		"by little":         {runs(48, 24, 25), rate{600, 1}, rate{25, 1}, 0},
		"NTSC":              {runs(300, 24000.0/1001, 30000.0/1001), rate{120000, 1001}, rate{30000, 1001}, 0},
		"with a usual mean": {runs(60, 30, 20, 60), rate{30, 1}, rate{60, 1}, 0},
		"jittery":           {phone, rate{90000, 1}, rate{30000, 1001}, 0},
		"a shade fast":      {runs(3000, 30.02), rate{30, 1}, rate{30, 1}, 2},
		"too fast":          {runs(120, 120), rate{120, 1}, rate{60, 1}, 59},
		"unstated":          {runs(50, 50), rate{}, rate{50, 1}, 0},
	} {
		if got := bestFit(c.starts, c.stated, 0); got.rate != c.want || got.lost != c.lost {
			t.Errorf("%s: %v loses %d, want %v and %d", name, got.rate, got.lost, c.want, c.lost)
		}
	}
}

func TestEveryPictureShowsWhenTheRateVaries(t *testing.T) {
	t.Parallel()
	const stamps = "-fps_mode passthrough -enc_time_base 1/1000 -vf settb=1/1000,setpts="
	for name, path := range encodeEach(t, counter("30"), map[string]string{
		"quickens.mkv": stamps + "'if(lt(N,48),N/24,2+(N-48)/30)/TB'",
		"slows.mp4":    stamps + "'if(lt(N,48),N/30,1.6+(N-48)/24)/TB'",
		"jitters.mp4":  stamps + "'(N+gt(N,9)*(0.5+0.1*sin(2*N)))/30/TB'", // around half a frame late
	}) {
		clip, seen := open(t, path, small, Options{Wait: true}), map[int]bool{}
		rate, length := clip.info.Rate()
		for i := range rate.Step(length-1) + 1 {
			seen[numberOn(scenetest.Frame(clip, small, rate.Start(i)))] = true
		}
		if len(seen) != 120 || rate.Step(time.Minute+time.Second/10) > 1803 {
			t.Errorf("%s shows %d of 120 pictures, at %v", name, len(seen), rate)
		}
	}
}

func TestARateThatStartsSlowly(t *testing.T) {
	t.Parallel()
	for _, path := range []string{"testdata/vfr-idle.mkv", encode(t, "a.mp4", "-i testdata/vfr-idle.mkv -c copy")} {
		clip, seen := open(t, path, small, Options{Wait: true}), map[string]bool{}
		for moment := 45 * time.Second; moment < 47*time.Second; moment += time.Second / 60 {
			seen[testkit.Hash(scenetest.Frame(clip, small, moment).Pix)] = true
		}
		if len(seen) < 58 {
			t.Errorf("%s: its last two seconds show %d pictures, want 60", path, len(seen))
		}
	}
	glimpse, err := ProbeRate(t.Context(), "testdata/vfr-idle.mkv", 500)
	if err != nil || glimpse.hertz() != maxRate {
		t.Errorf("judged by its start, its rate is %v, with %v", glimpse.rate, err)
	}
}
