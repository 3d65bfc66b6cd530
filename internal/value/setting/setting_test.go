package setting

import (
	"image"
	"image/color"
	"testing"
	"time"

	"github.com/fxdemo/fxdemo/internal/testkit"
)

func TestDuration(t *testing.T) {
	for text, want := range map[string]time.Duration{
		"5000": 5 * time.Second, "5s": 5 * time.Second, "5 S": 5 * time.Second, "1m30s": 90 * time.Second,
		"2.5s": 2500 * time.Millisecond, "100": 100 * time.Millisecond, "99": 99 * time.Millisecond,
	} {
		var got time.Duration
		v := Duration(&got, time.Millisecond)
		testkit.Must(t, v.Set(text))
		if warned := v.Doubt(text) != ""; got != want || warned != (text == "99") {
			t.Errorf("%q gives %v, with a warning: %v", text, got, warned)
		}
	}
	for _, text := range []string{"", "0", "-5", "five", "5x", "2,5s", "NaN", "1e99", "99999h"} {
		testkit.WantError(t, Duration(new(time.Duration), time.Millisecond).Set(text), "such as 5000")
	}
}

func TestSize(t *testing.T) {
	for _, text := range []string{"800x600", "800X600", "800 × 600"} {
		var got image.Point
		if err := Size(&got).Set(text); err != nil || got != image.Pt(800, 600) {
			t.Errorf("%q gives %v, %v", text, got, err)
		}
	}
	for _, text := range []string{"800", "0x600", "800x-1", "16385x1", "800x600x32"} {
		testkit.WantError(t, Size(new(image.Point)).Set(text), "from 1 to 16384")
	}
}

func TestColours(t *testing.T) {
	for text, want := range map[string]color.RGBA{
		"#f80": {255, 136, 0, 255}, "#FF8800": {255, 136, 0, 255}, "Navy": {0, 0, 128, 255}, "#f8": {}, "#ggg": {}, "sky": {},
	} {
		if got, ok := ParseColour(" " + text + " "); got != want || ok != (want.A != 0) {
			t.Errorf("%q is %v, %v", text, got, ok)
		}
	}
}

// FuzzValues checks that whatever is accepted is printed in a form that means the same.
func FuzzValues(f *testing.F) {
	for _, seed := range []string{"22:00-07:30", "1m30s", "0.0015", "640x480", "1e-3"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, v := range []Value{
			Duration(new(time.Duration), 0), Size(new(image.Point)), Float(new(float64), 0, 1, 0),
		} {
			if v.Set(text) != nil {
				continue
			}
			if printed := v.Get(); v.Set(printed) != nil || v.Get() != printed {
				t.Errorf("%q prints as %q, which does not read back", text, printed)
			}
		}
	})
}
