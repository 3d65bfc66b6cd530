package kiosk

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/scene/scenetest"
	"github.com/fxdemo/fxdemo/internal/show"
	"github.com/fxdemo/fxdemo/internal/show/load"
	"github.com/fxdemo/fxdemo/internal/testkit"
)

const secondEach = "p -hold 1s -over 1s -schema builtin:crossfade "

var wide = pixels.Whole(image.Pt(320, 180))

// threeColours makes a red, a green and a blue picture.
func threeColours(t *testing.T) *rig {
	r := newRig(t, "")
	for name, c := range map[string]color.RGBA{"1": testkit.Red, "2": testkit.Green, "3": testkit.Blue} {
		testkit.Write(t, "p", name, testkit.PNG(t, testkit.Flat(320, 180, c)))
	}
	return r
}

func (r *rig) forExport(flags string) *rig {
	r.t.Helper()
	o, list := r.load(flags)
	var err error
	r.export, err = OpenForExport(r.t.Context(), list, o.Stage.View(wide.Stage, false), nil, load.Omissions{})
	testkit.Must(r.t, err)
	r.Kiosk = r.export.Kiosk
	r.t.Cleanup(r.Close)
	return r
}

func (r *rig) frame(t time.Duration) *image.RGBA {
	r.t.Helper()
	_, err := r.export.Tick(show.Moment{T: t, Now: r.now.Add(t)})
	testkit.Must(r.t, err)
	return scenetest.Frame(r, r.view, t)
}

func TestALapNeverFlashesAndEndsWhereItBegan(t *testing.T) {
	for _, order := range []string{"", "-shuffle -seed 1", "-shuffle -seed 2", "-shuffle -seed 3"} {
		r := threeColours(t).forExport(secondEach + order + " -o a.gif")
		first := r.frame(0)
		before := first
		for moment := time.Duration(0); moment <= r.export.clock.length; moment += 40 * time.Millisecond {
			frame, fading := r.frame(moment), moment > 0 && (moment-1)/time.Second%2 == 1
			if gap, _ := testkit.Difference(before, frame); gap > 12 || fading != (gap > 0) {
				t.Fatalf("at %v the picture moves by %d", moment, gap)
			}
			before = frame
		}
		if r.export.clock.length != 6*time.Second || before.RGBAAt(0, 0) != first.RGBAAt(0, 0) {
			t.Errorf("%s: the lap takes %v and ends on %v", order, r.export.clock.length, before.RGBAAt(0, 0))
		}
	}
}

func TestAFarMomentLoadsOnlyItsTwoPictures(t *testing.T) {
	r := threeColours(t).forExport(secondEach + "-at 87600h -o a.png")
	testkit.Must(t, os.Remove("p/3"))
	// Ten years are a whole number of laps, and 1.5 s more is half way from red to green.
	if c := r.frame(87600*time.Hour+1500*time.Millisecond).RGBAAt(0, 0); c.R != 128 || c.G != 128 {
		t.Errorf("it shows %v", c)
	}
}

func TestAnExportFailsIfItsFolderGoes(t *testing.T) {
	r := threeColours(t).forExport(secondEach + "-o a.gif")
	r.frame(0)
	testkit.Must(t, os.RemoveAll("p"))
	_, err := r.export.Tick(show.Moment{T: time.Second})
	testkit.WantError(t, err, "went away during the export")
}

func TestAnExportStartsAgainWithoutAFileThatIsDamagedWithin(t *testing.T) {
	r := threeColours(t)
	damaged := testkit.PNG(t, testkit.Noise(40, 30, 1))
	damaged[200]++
	testkit.Write(t, "p", "2", damaged)
	r.forExport(secondEach + "-o a.gif").frame(0)
	_, err := r.export.Tick(show.Moment{T: time.Second})
	if !errors.Is(err, show.ErrAgain) || r.export.clock.length != 4*time.Second {
		t.Fatalf("it says %v, and is %v long", err, r.export.clock.length)
	}
	if c := r.frame(2*time.Second).RGBAAt(0, 0); c != testkit.Blue {
		t.Errorf("the second picture is %v", c)
	}
}

func TestCaptionsAreNotWipedIntoEachOther(t *testing.T) {
	r := threeColours(t)
	captioned := r.forExport(secondEach + "-caption -clock -o a.gif").frame(1500 * time.Millisecond)
	plain := r.forExport(secondEach + "-clock -o a.gif").frame(1500 * time.Millisecond)
	if gap, _ := testkit.Difference(captioned, plain); gap != 0 {
		t.Errorf("half way, a caption shows by %d", gap)
	}
	r.forExport(secondEach + "-caption -clock -o a.gif").frame(time.Second)
	scenetest.Contract(t, r.export, wide, 3*time.Second)
}

func TestAStallIsNotCaughtUpOn(t *testing.T) {
	r := threeColours(t).start(secondEach)
	r.want("1")
	if until := r.Until(0); until != time.Second {
		t.Errorf("the first picture may rest for %v, want 1s", until)
	}
	r.t0 = time.Hour
	if r.want("2"); r.stage.slot.Start != time.Hour || scenetest.Frame(r, r.view, time.Hour).RGBAAt(4, 3) != testkit.Red {
		t.Errorf("the second picture's fade starts at %v", r.stage.slot.Start)
	}
}

func TestPullingALargeFolderIsAFewLines(t *testing.T) {
	r := newRig(t, "a")
	for i := range 300 {
		testkit.Must(t, os.Link("p/a", fmt.Sprint("p/", i)))
	}
	r.start("p").want("0")
	testkit.Must(t, os.Rename("p", "pulled"))
	r.play(3)
	if r.stage.current.Notice == nil || strings.Count(r.log.String(), "\n") > 3 {
		t.Errorf("it shows %q; log:\n%s", r.stage.current.Item.Path, r.log.String())
	}
}
