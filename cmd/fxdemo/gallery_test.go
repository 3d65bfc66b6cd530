//go:build linux

package main

import (
	"encoding/json"
	"fmt"
	"html"
	"image"
	"image/color"
	"regexp"
	"strings"
	"testing"

	"github.com/fxdemo/fxdemo/internal/testkit"
)

func painted(width, height int, level func(x, y int) int) *image.Gray {
	img := image.NewGray(image.Rect(0, 0, width, height))
	for i := range img.Pix {
		img.Pix[i] = uint8(level(i%width, i/width))
	}
	return img
}

const hostileName = `<img src=x> {{.}} 100%d.png`

// withDelivery fills maps/ with good and spoiled schemas for wide pictures.
func (d *desk) withDelivery() *desk {
	ramp := func(x, _ int) int { return x * 256 / 320 }
	specked := painted(320, 180, ramp)
	specked.SetGray(40, 50, color.Gray{255})
	for name, img := range map[string]image.Image{
		"banded.png":  painted(320, 180, func(x, y int) int { return ramp(x, y) / 64 * 85 }),
		"good.png":    painted(320, 180, ramp),
		"specked.png": specked,
		"upright.png": painted(100, 300, func(_, y int) int { return y * 256 / 300 }),
		hostileName:   painted(320, 180, ramp),
	} {
		d.write("maps/"+name, img)
	}
	d.text("maps/cut.png", d.read("maps/good.png")[:90])
	d.text("maps/notes.txt", "for the artist")
	return d
}

type checked struct {
	Files []struct {
		Path, Verdict, Format string
		Width, Height         int
		Findings              []struct{ Code, Message string }
		Schema                struct {
			Levels   int
			HalfDone float64 `json:"half_done"`
		}
	}
}

func (p *process) json() (report checked) {
	p.t.Helper()
	testkit.Must(p.t, json.Unmarshal([]byte(contentOf(p.stdout)), &report))
	return report
}

func TestADeliveryIsJudged(t *testing.T) {
	d := newWorkshop(t).withDelivery()
	verdicts := map[string]string{}
	for _, f := range d.fxdemo("-check -schema maps -size 640x360 -json").ends(1).json().Files {
		verdict := f.Verdict
		for _, finding := range f.Findings {
			if f.Verdict == "warning" && finding.Code != "smooth-only" {
				verdict += " " + finding.Code
			}
		}
		verdicts[strings.TrimPrefix(f.Path, "maps/")] = verdict
		if f.Path == "maps/banded.png" {
			d.wants("facts", fmt.Sprint(f.Format, f.Width, f.Height, f.Schema.Levels), "PNG320 180 4")
		}
	}
	d.wants("verdicts", fmt.Sprint(verdicts), fmt.Sprint(map[string]string{
		"banded.png": "warning banding", "specked.png": "warning specks", "upright.png": "warning shape",
		"good.png": "ok", hostileName: "ok", "cut.png": "bad", "notes.txt": "left-out",
	}))
	d.fxdemo("-check -schema maps -size 640x360").ends(1).says("7 files: 2 ok, 3 warning, 1 bad, 1 left-out")
	d.fxdemo("-check -schema maps/banded.png").ends(0)
	d.fxdemo("-check -schema maps/banded.png -strict").ends(1)
	d.fxdemo("-check -schema maps/good.png -strict").ends(0)
	d.fxdemo("-fade red.png blue.png maps/upright.png -at 0 -o a.png").ends(0).says("stretched")
}

func TestTheReportIsOneFileWithTheWorstFirst(t *testing.T) {
	d := newWorkshop(t).withDelivery()
	d.fxdemo("-gallery red.png blue.png maps move:push -o report.html").ends(0)
	page, listed := d.read("report.html"), ""
	for _, match := range regexp.MustCompile(`"verdict">(.*?)</span><h2>(.*?)</h2>`).FindAllStringSubmatch(page, -1) {
		listed += match[1] + " " + strings.TrimPrefix(html.UnescapeString(match[2]), "maps/") + "; "
	}
	d.wants("rows", listed, "bad cut.png; warning banded.png; warning specked.png; warning upright.png; "+
		"ok "+hostileName+"; ok good.png; ok move:push; left-out notes.txt; ")
	if images := strings.Count(page, "<img"); images != strings.Count(page, `<img src="data:`) || images < 6*5 {
		t.Errorf("of %d pictures, not all are in the file", images)
	}
	d.fxdemo("-gallery red.png blue.png maps/good.png -o one.png").ends(0)
	d.fxdemo("-gallery red.png blue.png maps -o all.png").ends(0)
	if one, all := d.load("one.png").Bounds(), d.load("all.png").Bounds(); all.Dy() < 3*one.Dy() {
		t.Errorf("the sheet of one is %v, and of all %v", one, all)
	}
}

// copies presses C until it prints a line with some words.
func (p *process) copies(words string) {
	p.t.Helper()
	p.await("C to print "+words, func() bool {
		before := contentOf(p.stdout)
		p.xdotool("key c")
		p.await("a line", func() bool { return contentOf(p.stdout) != before })
		return strings.Contains(contentOf(p.stdout)[len(before):], words)
	})
}

func TestTheGalleryInAWindow(t *testing.T) {
	d := newWorkshop(t).withDelivery().withDisplay("640x360")
	p := d.fxdemo("-gallery red.png blue.png maps -fullscreen")
	p.await("tiles", func() bool { return !where(d.screenshot(), "blue").Empty() })
	d.xdotool("key Home")
	p.copies(hostileName)
	d.xdotool("key Right")
	p.copies("maps/banded.png")
	d.xdotool("key Return")
	p.copies("fxdemo -fade red.png blue.png maps/banded.png")
	d.xdotool("key Escape key Tab")
	p.copies("maps/cut.png")
	d.write("maps/z.png", painted(320, 180, func(x, _ int) int { return x / 2 }))
	p.await("the new file", func() bool {
		d.xdotool("key End key c")
		return strings.Contains(contentOf(p.stdout), "maps/z.png")
	})
	d.xdotool("mousemove 120 90")
	p.copies(hostileName)
	d.xdotool("key Escape")
	p.ends(0)
}

func TestTheStudioGoesThroughAFolderAndZooms(t *testing.T) {
	d := newWorkshop(t).withDisplay("256x144")
	d.write("maps/2.png", painted(64, 36, func(x, _ int) int { return 4 * x }))
	d.write("maps/10.png", painted(64, 36, func(_, y int) int { return 7 * y }))
	p := d.fxdemo("-fade red.png blue.png maps/2.png,softness=0 1s -size 256x144 -at 500")
	p.shows("the first", d.rendered("-fade red.png blue.png maps/2.png,softness=0 1s -size 256x144 -at 500"))
	d.xdotool("key Next")
	p.shows("the next", d.rendered("-fade red.png blue.png maps/10.png,softness=0 1s -size 256x144 -at 500"))
	d.xdotool("mousemove 20 130 key z")
	p.await("the bottom alone", func() bool { return where(d.screenshot(), "red").Empty() })
}

func TestTwoTransitionsAreCompared(t *testing.T) {
	d := newWorkshop(t)
	const fade = "-fade red.png blue.png -smooth -softness 0 -at 2500 "
	const right, down = "builtin:wipe-right", "builtin:wipe-down"
	halves := d.rendered(fade + right + " -against " + down)
	d.wants("halves", hue(halves, 8, 30)+hue(halves, 56, 4)+hue(halves, 56, 30), "bluebluered")
	difference := d.rendered(fade + right + " -against " + down + " -view difference")
	for at, same := range map[image.Point]bool{{8, 4}: true, {56, 30}: true, {8, 30}: false, {56, 4}: false} {
		d.wants(fmt.Sprint("no difference at ", at), hue(difference, at.X, at.Y) == "black", same)
	}
}
