package beat

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/fxdemo/fxdemo/internal/draw/mix"
	"github.com/fxdemo/fxdemo/internal/testkit"
)

func listen(sound testkit.Sound) *Onsets {
	var o Onsets
	frames := make([]mix.Frame, 4801)
	for chunk := range slices.Chunk(sound, len(frames)) {
		for i, sample := range chunk {
			frames[i] = mix.Frame{sample, sample}
		}
		o.Add(frames[:len(chunk)])
	}
	return &o
}

func TestEveryBeatOfABandIsFound(t *testing.T) {
	for name, band := range map[string]testkit.Band{
		"short":       {BPM: 120, Length: 8, Start: 0.2},
		"slow":        {BPM: 72, Length: 40},
		"fast":        {BPM: 150, Length: 40, Start: 0.05},
		"swing":       {BPM: 93.7, Length: 60, Start: 1.2, Swing: 0.167},
		"rests":       {BPM: 140, Length: 90, Rest: [2]float64{20, 28}},
		"quiet start": {BPM: 128, Length: 60, Start: 2.3, Quiet: 20},
		"speeding up": {BPM: 100, Length: 90, Drift: 0.12},
		"wandering":   {BPM: 100, Length: 90, Wander: 0.02, Sloppy: 0.006},
		"all of it": {
			BPM: 124, Length: 300, Start: 0.8, Swing: 0.12, Drift: -0.04, Wander: 0.005, Sloppy: 0.005, Quiet: 15,
			Rest: [2]float64{40, 46},
		},
	} {
		t.Run(name, func(t *testing.T) {
			if t.Parallel(); testkit.Racing() && name != "short" {
				t.Skip("it is only arithmetic")
			}
			sound, truth := band.Play()
			r := listen(sound).Rhythm(0)
			if !r.Steady || len(r.Beats) < len(truth)-1 || len(r.Beats) > len(truth) {
				t.Fatalf("it has %d beats of %d, at %v bpm: steady is %v", len(r.Beats), len(truth), r.BPM, r.Steady)
			}
			for i, beat := range r.Beats {
				if math.Abs(beat.Seconds()-truth[i]) > 0.015 {
					t.Fatalf("beat %d is at %v, want %.3f s", i, beat, truth[i])
				}
			}
		})
	}
}

func TestWhatHasNoBeatIsNotSteady(t *testing.T) {
	t.Parallel()
	random, ringing := rand.New(rand.NewPCG(1, 2)), 0.0
	for name, wave := range map[string]func(t float64) float64{
		"silence": func(float64) float64 { return 0 },
		"noise":   func(float64) float64 { return random.NormFloat64() / 8 },
		"a tone":  func(t float64) float64 { return math.Sin(2 * math.Pi * 440 * t) },
		"rain": func(t float64) float64 {
			if ringing *= 0.9995; random.Float64() < 4.0/mix.Rate {
				ringing = random.Float64()
			}
			return ringing * math.Sin(2*math.Pi*900*t)
		},
	} {
		for _, frames := range []int{0, 1, 1000, 20 * mix.Rate} {
			sound := make(testkit.Sound, frames)
			for i := range sound {
				sound[i] = float32(wave(float64(i) / mix.Rate))
			}
			if o := listen(sound); o.Rhythm(0).Steady || !o.Rhythm(100).Steady {
				t.Errorf("%d frames of %s have a beat at %v bpm", frames, name, o.Rhythm(0).BPM)
			}
		}
	}
}

func TestAGivenTempoIsKeptAndPutInStep(t *testing.T) {
	t.Parallel()
	sound, truth := testkit.Band{BPM: 174, Length: 20, Start: 1.1}.Play()
	r := listen(sound).Rhythm(174)
	for i, want := range truth {
		if math.Abs(r.Beats[i].Seconds()-want) > 0.01 {
			t.Fatalf("beat %d is at %v, want %.3f s", i, r.Beats[i], want)
		}
	}
}

func TestAPulsePeaksOnEachBeatAndItsAreaAddsUp(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		g := Heard([]time.Duration{700 * time.Millisecond, 1200 * time.Millisecond, 1650 * time.Millisecond}, 2*time.Second)
		p := Pulse{g, time.Duration(rapid.Int64Range(0, 1<<rapid.IntRange(1, 60).Draw(t, "bits")).Draw(t, "origin"))}
		next := g.Count(p.Origin + g.Lead)
		peak, _ := p.At(g.Time(next) - g.Lead - p.Origin)
		trough, _ := p.At(g.Time(next) - g.Lead - p.Origin - 1)
		if peak != 1 || trough > 1e-9 || g.Nearest(g.Time(next)) != next {
			t.Fatalf("at beat %d it jumps from %v to %v", next, trough, peak)
		}
		var sum float64
		for moment := time.Duration(0); moment < 3*time.Second; moment += time.Millisecond {
			height, area := p.At(moment)
			if math.Abs(area-sum) > 0.006 {
				t.Fatalf("at %v the area is %v, and the heights add up to %v", moment, area, sum)
			}
			sum += height / 1000
		}
	})
}

// BenchmarkRhythm reports how many times faster than the song it is, less the decoding.
func BenchmarkRhythm(b *testing.B) {
	sound, _ := testkit.Band{BPM: 120, Length: 300, Drift: 0.05}.Play()
	for b.Loop() {
		listen(sound).Rhythm(0)
	}
	b.ReportMetric(sound.Seconds()*float64(b.N)/b.Elapsed().Seconds(), "x")
}
