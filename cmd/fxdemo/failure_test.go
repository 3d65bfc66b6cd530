//go:build linux

package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/fxdemo/fxdemo/internal/testkit"
)

func TestADecoderThatDiesFailsTheExport(t *testing.T) {
	ffmpeg, err := exec.LookPath("ffmpeg")
	if err != nil {
		t.Skip("ffmpeg is not installed: scripts/test installs it")
	}
	d := newDesk(t)
	d.run("ffmpeg -v error -f lavfi -i testsrc=size=32x24:rate=10:duration=3 clip.mp4")
	const film = "-kiosk logo.png clip.mp4 -hold 200 -over 200 -size 32x24 -o film.gif"
	d.fxdemo(film).ends(0)
	good := contentOf(filepath.Join(d.folder, "film.gif"))

	// A signal kills ffmpeg, or it catches one and ends with 255.
	for _, end := range []string{"kill -KILL $$", "exit 255"} {
		dying := fmt.Sprintf("#!/bin/sh\n%s \"$@\" 2>/dev/null | head -c 20000\n%s\n", ffmpeg, end)
		testkit.Must(t, os.Chmod(testkit.Write(t, d.folder, "bin/ffmpeg", []byte(dying)), 0o777))
		d.start("PATH=$PWD/bin:$PATH fxdemo " + film).ends(1).says("clip.mp4: ffmpeg")
		if contentOf(filepath.Join(d.folder, "film.gif")) != good {
			t.Errorf("after %s the old film is gone", end)
		}
	}
}

func TestWhatAKilledExportLeftIsSwept(t *testing.T) {
	d := newDesk(t)
	left := func() []string {
		paths, _ := filepath.Glob(filepath.Join(d.folder, ".fxdemo-*"))
		return paths
	}
	p := d.fxdemo("-tunnel -for 1h -size 32x24 -o a.gif")
	p.await("the export", func() bool { return len(left()) == 1 })
	p.signal(syscall.SIGKILL).ends(-1)
	d.fxdemo("-tunnel -frame 1 -size 32x24 -o a.png").ends(0)
	if len(left()) > 0 {
		t.Errorf("%q is left", left())
	}
}

func TestAnObjectInAWindowLeavesHiddenPicturesOut(t *testing.T) {
	d := newDesk(t).withDisplay("320x180")
	d.env = append(d.env, "STATE_DIRECTORY="+d.folder+"/state")
	d.write("show/1.png", testkit.Flat(32, 32, testkit.Red))
	d.write("show/2.png", testkit.Flat(32, 32, testkit.Green))
	d.run(`mkdir state; printf '{"version":1,"data":[{"path":"%s"}]}' \
		"$(printf "$PWD/show/1.png" | base64 -w0)" >state/hidden.json`)
	const still = " -size 320x180 -at 0"
	d.fxdemo("-quad3d show"+still).shows("the green cube", d.rendered("-quad3d show/2.png"+still))
}
