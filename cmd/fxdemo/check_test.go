//go:build linux

package main

import (
	"image"
	"image/color"
	"io/fs"
	"os"
	"strings"
	"testing"

	"github.com/fxdemo/fxdemo/internal/testkit"
)

// reports wants each text in one of the lines about a file.
func (p *process) reports(file string, texts ...string) {
	p.t.Helper()
	report, about := contentOf(p.stdout), ""
	for line := range strings.Lines(report) {
		if strings.HasPrefix(line, file+": ") {
			about += line
		}
	}
	for _, text := range texts {
		if about == "" || !strings.Contains(about, text) {
			p.t.Errorf("%q is not said of %s in\n%s", text, file, report)
		}
	}
}

func TestCheckAccountsForEveryFile(t *testing.T) {
	d := newWorkshop(t).withPhone().withClips()
	d.run("mv clips phone; echo milk >phone/list.txt")
	report := d.start("fxdemo -check phone -clips -hold 3s -over 1s").ends(1)
	testkit.Must(t, fs.WalkDir(os.DirFS(d.folder), "phone", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			report.reports(path, "")
		}
		return err
	}))
	report.reports("phone/IMG_0001.MOV", "Live Photo")
	report.reports("phone/PXL_3.jpg", "left-out", "edited")
	report.reports("phone/clips/2.mp4", "clip 64x36, 4s")
	// Five pictures and a GIF have 4 s each. The video's 4 s include its fade in.
	report.reports("phone", "7 scenes, and a lap lasts 28s")

	report = d.onlyWith().start("fxdemo -check phone -exclude '*.gif'").ends(1)
	report.reports("phone/IMG_0001.HEIC", "libvips-tools")
	report.reports("phone/clips/2.mp4", "-clips")
	report.reports("phone/clips/4.gif", "left-out")
	report.reports("phone", "3 scenes, and a lap lasts 30s")
}

func TestCheckReadsPlaylistsClosely(t *testing.T) {
	d := newWorkshop(t)
	d.text("typo.toml", "[[scene]]\npictures = [\n  'red.png',\n  'bleu.png',\n]")
	d.fxdemo("-check typo.toml").ends(1).reports("typo.toml", "line 4: bleu.png")
	for _, effect := range []string{"tunnel.sprite = 'gone.png'", "quad3d.shape = 'gone.obj'"} {
		d.text("effect.toml", "[[scene]]\n"+effect)
		d.fxdemo("-check effect.toml").ends(1).reports("effect.toml", "line 2: gone.")
		d.fxdemo("-kiosk effect.toml -at 0 -o x.png").ends(1).says("line 2: gone.")
	}
	d.fxdemo("-tunnel sprite=red.png -at 0 -o red.png").ends(2).says("is an input")
	d.text("ends.toml", "ends = '3s'\nhold = '1s'\nscene = [{pictures = ['red.png', 'blue.png']}]")
	d.fxdemo("-check ends.toml").ends(0).reports("ends.toml", "a lap lasts 6s", "a video lasts 10s")
	if frames := len(d.frames("-kiosk ends.toml -size 16x9", "2")); frames != 20 && frames != 21 {
		t.Errorf("10 s have %d frames", frames)
	}
	d.text("letters.toml", "[[scene]]\ntitle = 'Café \U000F1234'")
	d.fxdemo("-check letters.toml").ends(0).reports("letters.toml", "no installed font has \U000F1234:")
	d.fxdemo("-kiosk red.png -schema iris -at 0 -o x.png").ends(1).says("builtin:iris")
	d.fxdemo("-fade red.png red.png cube -at 0 -o x.png").ends(1).says("3d:cube")
}

func TestCheckAdvisesOnlyThePaintersOfSchemas(t *testing.T) {
	d := newWorkshop(t)
	paint := func(name string, at func(x, y int) color.Color) {
		img := image.NewRGBA(image.Rect(0, 0, 256, 64))
		for i := range 256 * 64 {
			img.Set(i%256, i/256, at(i%256, i/256))
		}
		d.write(name, img)
	}
	ramp := func(x, _ int) color.Color { return color.Gray{uint8(x)} }
	paint("ramp.png", ramp)
	paint("Screenshot 1.png", ramp)
	paint("flat.png", func(_, _ int) color.Color { return color.Gray{3} })
	paint("blues.png", func(x, _ int) color.Color { return color.RGBA{0, 0, uint8(x), 255} })
	paint("speck.png", func(x, y int) color.Color {
		return map[bool]color.Color{false: ramp(x, y), true: testkit.Green}[x+y == 0]
	})
	paint("page.png", func(x, y int) color.Color { return color.Gray{map[bool]uint8{false: 255}[x%5 == 0 && y%8 < 4]} })
	report := d.run("fxdemo -check ramp.png flat.png blues.png speck.png page.png 'Screenshot 1.png'")
	report.reports("ramp.png", "256 levels", "-smooth")
	for _, args := range []string{"ramp.png", "-schema ramp.png"} {
		if smooth := d.run("fxdemo -check -smooth " + args); strings.Contains(contentOf(smooth.stdout), "smooth-only") {
			t.Errorf("-check -smooth %s advises -smooth", args)
		}
	}
	report.reports("flat.png", "warning:   flat: ")
	report.reports("blues.png", "warning:   no-red: ")
	report.reports("speck.png", "levels", "warning:   not-grey: ")
	report.reports("page.png", "PNG 256x64\n")
	report.reports("Screenshot 1.png", "PNG 256x64\n")
}
