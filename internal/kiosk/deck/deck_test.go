package deck

import (
	"context"
	"image"
	"strings"
	"testing"
	"time"

	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/config/playlist"
	"github.com/fxdemo/fxdemo/internal/host/disk"
	"github.com/fxdemo/fxdemo/internal/kiosk/catalog"
	"github.com/fxdemo/fxdemo/internal/kiosk/timeline"
	"github.com/fxdemo/fxdemo/internal/scene/scenetest"
	"github.com/fxdemo/fxdemo/internal/show/load"
	"github.com/fxdemo/fxdemo/internal/testkit"
)

var view = pixels.Whole(image.Pt(32, 24))

// newDeck returns a deck in a folder with red.png, green.png and bad.png, and what makes requests for it.
func newDeck(t *testing.T, flags string) (*Deck, func(path string) Request) {
	t.Chdir(t.TempDir())
	testkit.Write(t, ".", "red.png", testkit.PNG(t, testkit.Flat(32, 24, testkit.Red)))
	testkit.Write(t, ".", "green.png", testkit.PNG(t, testkit.Flat(32, 24, testkit.Green)))
	testkit.Write(t, ".", "bad.png", []byte("no picture"))
	o, err := options.Parse(strings.Fields("-kiosk . " + flags))
	testkit.Must(t, err)
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	t.Cleanup(cancel)
	entry := &catalog.Entry{Scene: playlist.Scene{Options: o}}
	return New(ctx, nil, false), func(path string) Request {
		return Request{Item: timeline.Item{Path: path}, Entry: entry, View: view}
	}
}

func TestARequestGivesUpTheOneBefore(t *testing.T) {
	d, request := newDeck(t, "")
	d.Prepare(request("red.png"))
	slide := d.Await(request("green.png"))
	if c := scenetest.Frame(slide.Scene, view, 0).RGBAAt(16, 12); c != testkit.Green {
		t.Errorf("the slide is %v", c)
	}
	if d.Prepare(request("green.png")) != slide || slide.Stamps()["green.png"] != disk.StampOf("green.png") {
		t.Error("the same request is made again, or its file is not noted")
	}
	d.Take()
	if d.Ready() != nil || d.Await(request("green.png")) == slide {
		t.Error("a slide that was taken is still the deck's")
	}
}

func TestABadPartCostsOnlyItself(t *testing.T) {
	for flags, consequence := range map[string]string{
		"-logo bad.png": "left out", "-background bad.png": "using black",
		"-schema bad.png": "using a crossfade", "-font bad.png": "using the usual fonts",
	} {
		d, request := newDeck(t, flags)
		slide := d.Await(request("red.png"))
		_, noted := slide.Stamps()["bad.png"]
		problems := slide.TakeProblems()
		if slide.Scene == nil || !noted || len(problems) != 1 || problems[0].Consequence != consequence {
			t.Errorf("%s: the problems are %v, and the stamps %v", flags, problems, slide.Stamps())
		}
	}
}

func TestAPairWithABadHalfPlaysAlone(t *testing.T) {
	d, request := newDeck(t, "")
	pair := request("red.png")
	pair.Item.Partner = "bad.png"
	slide := d.Await(pair)
	if gap, _ := testkit.Difference(scenetest.Frame(slide.Scene, view, 0), testkit.Flat(32, 24, testkit.Red)); gap != 0 {
		t.Errorf("it is off by %d", gap)
	}
	if slide := d.Await(request("bad.png")); slide.Scene != nil || slide.TakeProblems()[0].Consequence != load.Skipped {
		t.Errorf("a bad picture gives %+v", slide)
	}
}
