//go:build linux

package main

import (
	"image"
	"os"
	"path/filepath"
	"testing"

	"github.com/fxdemo/fxdemo/internal/testkit"
)

// frames returns the pictures of an export, so many a second.
func (d *desk) frames(args, fps string) (frames []image.Image) {
	d.t.Helper()
	folder, err := os.MkdirTemp(d.folder, "frames")
	testkit.Must(d.t, err)
	d.fxdemo(args + " -fps " + fps + " -o " + folder + "/%04d.png").ends(0)
	return d.loadAll(folder)
}

func (d *desk) loadAll(folder string) (frames []image.Image) {
	d.t.Helper()
	files, err := os.ReadDir(folder)
	testkit.Must(d.t, err)
	for _, file := range files {
		frames = append(frames, d.load(filepath.Join(filepath.Base(folder), file.Name())))
	}
	return frames
}

func TestTheExamplePlaylistsRunAsTheyAre(t *testing.T) {
	t.Parallel()
	for _, example := range []struct {
		args, scenes string
		seconds      int
	}{
		{"playlist.toml -size 160x90", "5", 44},
		{"frame.toml -size 160x90", "3", 42},
		{"birthday.toml -size 90x160", "5", 28},
		{`shop.toml -size 160x90 -now "2030-06-03 09:00"`, "5", 34},
	} {
		t.Run(example.args, func(t *testing.T) {
			d := newDesk(t)
			d.run("fxdemo -check " + example.args).says(example.scenes + " scenes, and a lap lasts")
			frames, distinct := d.frames("-kiosk "+example.args, "1"), map[string]bool{}
			for _, frame := range frames {
				distinct[testkit.Hash(testkit.RGB(frame))] = true
			}
			if len(frames) < example.seconds || len(frames) > example.seconds+2 || len(distinct) < len(frames)*2/3 {
				t.Errorf("%d frames, of which %d differ", len(frames), len(distinct))
			}
		})
	}
}

func TestTheShopKeepsItsHours(t *testing.T) {
	d := newDesk(t)
	for now, scenes := range map[string]string{"2030-06-03 09:00": "5", "2030-06-03 12:00": "4", "2030-07-01 12:00": "3"} {
		d.run(`fxdemo -check shop.toml -now "` + now + `"`).says("due at " + now + ": " + scenes + " scenes")
	}
	if isLit(d.rendered(`-kiosk shop.toml -size 160x90 -now "2030-06-02 12:00" -at 5s`)) {
		t.Error("the screen is lit on a Sunday")
	}
}
