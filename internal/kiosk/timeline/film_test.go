package timeline

import (
	"fmt"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/fxdemo/fxdemo/internal/testkit"
)

const second = time.Second

// party is a picture, a video of 10 s that overlaps, and a picture with a longer fade.
func party() Plan {
	p := NewPlan([]Item{{Path: "a"}, {Entry: 1, Path: "b", Length: 10 * second}, {Entry: 2, Path: "c"}})
	p.Paces = []Pace{
		{Over: second, Hold: 4 * second, Shares: true},
		{Over: 2 * second, Overlaps: true, Shares: true},
		{Over: 3 * second, Hold: 4 * second, Shares: true},
	}
	return p
}

func TestAVideoThatOverlapsEndsWithTheNextFade(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		p := party()
		p.Shuffle = rapid.Bool().Draw(t, "shuffle")
		for i := range p.Paces {
			p.Paces[i].Over = time.Duration(rapid.IntRange(0, 5e9).Draw(t, "over"))
		}
		out := rapid.SampledFrom([]string{"", "a", "c"}).Draw(t, "out")
		p.Out = func(it *Item) bool { return it.Path == out }
		slot, _ := p.At(0)
		for range 9 {
			next, _ := p.After(slot)
			if direct, _ := p.At(next.Start); direct != next {
				t.Fatalf("after %+v comes %+v or %+v", slot, next, direct)
			}
			rests := next.Start + next.Over - (slot.Start + slot.Item.Length)
			if slot.Item.Length > 0 && (rests < 0 || rests > 1 && !p.Shuffle) {
				t.Fatalf("%+v rests for %v before %+v", slot, rests, next)
			}
			slot = next
		}
	})
}

func TestHowAFilmEnds(t *testing.T) {
	for _, c := range []struct {
		closes bool
		ends   time.Duration
		out    string
		want   string
	}{
		{false, 0, "", "c 19s"}, {true, 0, "", "c 18s"}, {true, 2 * second, "", "c 22s"},
		{false, 0, "c", "b 14s"}, {true, 0, "c", "b 14s"}, {true, 2 * second, "c", "b 16s"},
	} {
		p := party()
		p.Closes, p.Ends, p.Out = c.closes, c.ends, func(it *Item) bool { return it.Path == c.out }
		last, _ := p.At(p.LapEnd() - 1)
		if got := fmt.Sprint(last.Item.Path, " ", p.Film()); got != c.want {
			t.Errorf("%+v: %s", c, got)
		}
	}
}

func TestPicturesShareWhatIsLeftOfTheMusic(t *testing.T) {
	p := party()
	testkit.WantError(t, p.FitMusic(10*second), "alone take 11s")
	if p.Film() != 19*second {
		t.Errorf("a failure left the film at %v", p.Film())
	}
	testkit.Must(t, p.FitMusic(time.Minute))
	if p.Film() != time.Minute || p.Paces[2].Hold != 24500*time.Millisecond {
		t.Errorf("the film lasts %v, with %+v", p.Film(), p.Paces)
	}
	p.Paces[0].Shares, p.Paces[2].Shares = false, false
	testkit.WantError(t, p.FitMusic(time.Minute), "no scene can hold")
}
