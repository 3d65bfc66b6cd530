package effect

import (
	"bytes"
	"math"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/fxdemo/fxdemo/internal/compute/timing"
	"github.com/fxdemo/fxdemo/internal/draw/beat"
	"github.com/fxdemo/fxdemo/internal/draw/transition"
	"github.com/fxdemo/fxdemo/internal/scene/scenetest"
	"github.com/fxdemo/fxdemo/internal/testkit"
)

func TestAMovingValueDrawsWhatItsValueThenDraws(t *testing.T) {
	const still = "quad3d spin=0,0,0 "
	for _, c := range []struct {
		moving string
		second int
		fixed  string
	}{
		{still + "size=100..300", 1, still + "size=150"},
		{still + "size=100..300..200 at=-200,0,0..200,40,0", 3, still + "size=250 at=100,30,0"},
		{still + "size=100..300 focal=400..800 ease=0.5:0:0.5:1", 2, still + "size=200 focal=600"},
		{still + "turn=0,0,0..0,40,0 tilt=0..20", 9, still + "turn=0,40,0 tilt=20"},
		{"quad3d spin=0,0,0..0,80,0", 2, still + "turn=0,40,0"},  // half of 20 degrees a second squared, times 4
		{"quad3d spin=0,0,0..0,80,0", 5, still + "turn=0,240,0"}, // and on at the last pace
		{"tunnel amplitude-x=0..90 depth=50..120 count=4..2", 5, "tunnel amplitude-x=90 depth=120 count=2"},
		{"tunnel fly=true move-x=255 density=3..3..7", 1, "tunnel fly=true move-x=255 density=3"},
	} {
		frame := func(text string) []byte {
			s := open(t, text, Context{View: small, Span: 4 * time.Second, Pictures: []string{"1"}, Files: noise})
			return scenetest.Frame(s, small, time.Duration(c.second)*time.Second).Pix
		}
		if !bytes.Equal(frame(c.moving), frame(c.fixed)) {
			t.Errorf("after %d s, %s is not %s", c.second, c.moving, c.fixed)
		}
	}
}

func TestATotalGrowsAtItsPace(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		var k track
		jump := rapid.SampledFrom([]float64{0, 5}).Draw(t, "jump")
		for _, rest := range rapid.SliceOfN(rapid.Float64Range(-100, 100), 1, 5).Draw(t, "track") {
			k = append(k, stop[float64]{rest, rest + jump})
		}
		ease, _ := transition.ParseEase(rapid.SampledFrom([]string{"linear", "ease", "ease-in", "ease-out"}).Draw(t, "ease"))
		m, sum := newMotion(3, 1, ease, &beat.Pulse{Grid: beat.Even(120), Origin: time.Second / 5}), 0.0
		const step = 0.005
		for i := range 800 {
			if got := m.total(k, float64(i)*step); math.Abs(got-sum) > 0.02 {
				t.Fatalf("at %v it is %v, and the steps add up to %v", float64(i)*step, got, sum)
			}
			sum += m.value(k, (float64(i)+0.5)*step) * step
		}
	})
}

func TestASceneRestsOnceItsValuesHave(t *testing.T) {
	for text, rests := range map[string]bool{
		"quad3d spin=0,90,0..0,0,0": true, "tunnel move-x=5..0 move-y=0": true,
		"quad3d spin=0,0,0..0,90,0": false, "tunnel move-x=5..0 move-y=0 fly=true": false,
		"quad3d spin=0,0,0 size=100~200": false, "tunnel move-x=0 move-y=0~3": false,
	} {
		s := open(t, text, Context{View: small, Span: time.Second, Pictures: []string{"1"}, Files: noise})
		if s.Until(time.Second/2) == timing.Forever || (s.Until(time.Second) == timing.Forever) != rests {
			t.Errorf("%s lasts until %v, and then %v", text, s.Until(time.Second/2), s.Until(time.Second))
		}
	}
}

func TestTracksAsText(t *testing.T) {
	k := track(only(1.0))
	value := numbers(&k, -10, 10, 1)
	testkit.Must(t, value.Set("-1.5 .. .5 ~ 2..3"))
	if value.Get() != "-1.5..0.5~2..3" || value.Next(1) != "-0.5..1.5~3..4" {
		t.Errorf("it reads %q, and steps to %q", value.Get(), value.Next(1))
	}
	for text, want := range map[string]string{
		"1...5": "two dots", "1..": "on each side", "1..11": "-10 to 10", "": "a number",
		"1~": "each side of the ~", "1~2~3": "each side of the ~",
	} {
		testkit.WantError(t, value.Set(text), want)
	}
	dots := newTunnel().(*dotTunnel)
	for _, bad := range []string{"1..0..5", "1..3601..5", "5~0"} {
		testkit.Must(t, dots.Settings()[precision].Set(bad))
		testkit.WantError(t, dots.Check(), "precision must be")
	}
}
