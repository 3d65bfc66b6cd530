package mix

import (
	"errors"
	"math"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/fxdemo/fxdemo/internal/testkit"
)

// A tone is a cosine, which starts at its peak and so would click.
type tone struct{ hertz, level float64 }

func (s tone) at(frame int64) float32 {
	return float32(s.level * math.Cos(2*math.Pi*s.hertz*float64(frame%Rate)/Rate))
}

func (s tone) Read(dst []Frame, at int64) (bool, error) {
	for i := range dst {
		dst[i] = Frame{s.at(at + int64(i)), -s.at(at + int64(i))}
	}
	return true, nil
}

var full = Levels{1, 1}

// play returns the left side of so many seconds.
func play(seconds int, cues ...Cue) (left testkit.Sound) {
	var m Mixer
	for at := int64(0); at < int64(seconds)*Rate; at += BlockSize {
		block, _ := m.Mix(at, cues, full)
		for _, frame := range block {
			left = append(left, frame[0])
		}
	}
	return left
}

func TestALoneSoundComesThroughExactlyAfterDecades(t *testing.T) {
	const start = 57*365*24*time.Hour + 1234567*time.Microsecond
	source, first := tone{441, 0.8}, int64(57*365*24*3600)*Rate+59259
	var m Mixer
	for block := range int64(4) {
		got, _ := m.Mix(first+3600*Rate+block*BlockSize, []Cue{{Source: source, Start: start}}, full)
		for i, frame := range got {
			want := source.at(3600*Rate + block*BlockSize + int64(i))
			if block > 0 && frame != (Frame{want, -want}) {
				t.Fatalf("frame %d of block %d is %v, want %v", i, block, frame, want)
			}
		}
	}
}

func TestMusicDucksUnderAClipAsItFades(t *testing.T) {
	clip := Cue{tone{2000, 0.4}, time.Second, &Ramp{time.Second, 2 * time.Second}, &Ramp{Start: 4 * time.Second}, 0, false}
	heard := play(6, clip, Cue{Source: tone{400, 0.4}, Music: true})
	for _, want := range []struct{ seconds, music, clip float64 }{
		{0.5, 0.4, 0}, {2, 0.2005, 0.2828}, {3.5, 0.1005, 0.4}, {4.3, 0.2005, 0}, {5, 0.4, 0},
	} {
		music, clip := heard.Level(400, want.seconds), heard.Level(2000, want.seconds)
		if math.Abs(music-want.music) > 0.005 || math.Abs(clip-want.clip) > 0.005 {
			t.Errorf("the music is at %.4f and the clip at %.4f, want %+v", music, clip, want)
		}
	}
}

func TestMusicStaysDownBetweenTwoClips(t *testing.T) {
	cross := &Ramp{time.Second, time.Second}
	heard := play(3, Cue{Source: tone{2000, 0.3}, Out: cross}, Cue{Source: tone{3000, 0.3}, In: cross},
		Cue{Source: tone{400, 0.4}, Music: true})
	if got := heard.Level(400, 1.5); math.Abs(got-0.1005) > 0.002 {
		t.Errorf("the music is at %.4f", got)
	}
}

func TestTheLimiterTurnsDownAndDoesNotDistort(t *testing.T) {
	heard := play(5, Cue{Source: tone{400, 2}, Out: &Ramp{Start: time.Second}}, Cue{Source: tone{1000, 0.1}})
	if loud, third := heard.Level(400, 0.5), heard.Level(1200, 0.5); loud < 0.8 || third > 0.001 {
		t.Errorf("the tone is at %.4f, and its third harmonic at %.4f", loud, third)
	}
	if got := heard.Level(1000, 4); math.Abs(got-0.1) > 0.001 {
		t.Errorf("it recovers to %.4f", got)
	}
}

func TestNothingClicksOrClips(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		var m Mixer
		var last float32
		for range 12 {
			var cues []Cue
			for range rapid.IntRange(0, 3).Draw(t, "cues") {
				source := tone{rapid.Float64Range(0, 50).Draw(t, "hertz"), rapid.Float64Range(0, 4).Draw(t, "level")}
				cues = append(cues, Cue{Source: source, Music: rapid.Bool().Draw(t, "music")})
			}
			at := rapid.Int64Range(0, Rate/2).Draw(t, "at")
			block, _ := m.Mix(at, cues, Levels{rapid.Float64Range(0, 1).Draw(t, "volume"), 1})
			for _, frame := range block {
				// Tones this low move by under 0.03 a frame, even where they nearly cancel.
				if math.Abs(float64(frame[0])) > 0.8901 || math.Abs(float64(frame[0]-last)) > 0.04 {
					t.Fatalf("%v follows %v", frame[0], last)
				}
				last = frame[0]
			}
		}
	})
}

type broken struct{}

func (broken) Read([]Frame, int64) (bool, error) { return false, errors.New("it broke") }

func TestASourceThatFailsLeavesTheRest(t *testing.T) {
	block, err := new(Mixer).Mix(0, []Cue{{Source: broken{}}, {Source: tone{0, 0.5}}}, full)
	testkit.WantError(t, err, "it broke")
	if got := block[BlockSize-1][0]; got != 0.5 {
		t.Errorf("the other is at %v", got)
	}
}
