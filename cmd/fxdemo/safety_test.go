//go:build linux

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/fxdemo/fxdemo/internal/config/hidden"
	"github.com/fxdemo/fxdemo/internal/config/state"
	"github.com/fxdemo/fxdemo/internal/kiosk/replacement"
	"github.com/fxdemo/fxdemo/internal/testkit"
)

// The tests in this file are of what an export must never lose, leave out or give away.

func (d *desk) content(name string) string { return contentOf(filepath.Join(d.folder, name)) }

func (p *process) lastLine() string {
	lines := strings.Split(strings.TrimSpace(contentOf(p.stderr)), "\n")
	return lines[len(lines)-1]
}

func TestNoInputIsOverwritten(t *testing.T) {
	d := newWorkshop(t).needs("ffmpeg")
	d.run(`mkdir sch mattes show; cp red.png sch/a.png; echo words >sch/bad.png; cp red.png blue.png show
		fxdemo -fade red.png blue.png builtin:iris 1s -view matte -fps 5 -o mattes/m.mp4
		printf 'mtllib m.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1' >m.obj
		printf 'newmtl a\nmap_Kd cyan.png' >m.mtl`)
	d.text("a.toml", `logo = "white.png"
		scene = [{pictures = "show", logo = "black.png"}, {quad3d = {shape = "m.obj"}, schema = "sch", logo = "black.png"}]`)
	for args, input := range map[string]string{
		"-gallery sch -at 1s":                "sch/a.png",
		"-gallery sch":                       "sch/bad.png",
		"-kiosk show -schema mattes -fps 1":  "mattes/m.mp4",
		"-quad3d shape=m.obj -at 0":          "cyan.png",
		"-kiosk a.toml -at 0":                "white.png",
		"-kiosk a.toml -at 1":                "cyan.png",
		"-kiosk a.toml -at 2":                "sch/a.png",
		"-kiosk a.toml -at 3":                "show/red.png",
		"-stinger red.png builtin:ink -at 0": "red.png",
		"-map sch/a.png":                     "sch/a.png",
	} {
		d.write("sch/a.png", testkit.Noise(8, 8, 1))
		before := d.content(input)
		d.fxdemo(args + " -size 64x36 -o " + input).ends(2).says("is an input")
		if d.content(input) != before {
			t.Errorf("%s has changed %s", args, input)
		}
	}
}

func TestOlderFilesAreRespected(t *testing.T) {
	d := newWorkshop(t)
	d.run("mkdir maps; echo mine >maps/clock.pgm")
	d.fxdemo("-map set:all -size 16x9 -o maps").ends(1).says("clock.pgm is there already")
	d.run("test $(ls -A maps) = clock.pgm && test $(cat maps/clock.pgm) = mine && rm maps/clock.pgm")
	d.run("for again in 1 2; do fxdemo -map set:all -size 16x9 -o maps || exit; done")

	const fade = "-fade red.png blue.png builtin:iris 1s "
	d.fxdemo(fade + "-fps 4 -o f%02d.png").ends(0)
	before := d.content("f01.png")
	d.fxdemo(fade + "-fps 2 -o f%02d.png").ends(1).says("f03.png to f04.png are from an older, longer sequence")
	if d.content("f01.png") != before {
		t.Error("the older sequence has changed")
	}
	d.run("chmod 600 f01.png; fxdemo " + fade + "-at 1s -o f01.png && test $(stat -c %a f01.png) = 600")
}

func TestAReportNamesNoneOfTheUsersFolders(t *testing.T) {
	d := newWorkshop(t)
	d.run(`mkdir -p client/sch away; cp red.png client/sch; echo words >client/sch/bad.png; touch client/sch/a.txt
		echo "shader:shape,picture=$PWD/green.png" >client/sch/a.transition; echo $PWD/x/gone.png >client/sch/b.transition
		fxdemo -gallery $PWD/red.png $PWD/client/../blue.png $PWD/client/sch -o here.html &&
		cd away && fxdemo -gallery $OLDPWD/red.png $OLDPWD/blue.png $OLDPWD/client/sch/ -o ../away.html`)
	for _, name := range []string{"here.html", "away.html"} {
		if page := d.content(name); strings.Contains(page, os.TempDir()+"/") || !strings.Contains(page, "sch/bad.png") {
			t.Errorf("%s has a whole path, or lacks a file's", name)
		}
	}
}

func TestOnlyABadFileOfAFolderIsLeftOut(t *testing.T) {
	d := newWorkshop(t).needs("ffmpeg", "vips")
	d.run(`mkdir show photos clips bin; cp red.png show; echo words >show/bad.png; echo older >out.gif
		cp red.png photos; vips copy blue.png photos/a.tif; cp red.png clips; ` + ffmpeg + `color=d=1:s=16x16 clips/a.mp4
		printf '#!/bin/sh\necho libx.so is missing >&2; exit 1' | tee bin/vips bin/ffprobe; chmod +x bin/*
		mkdir none; ln -s $(command -v fxdemo) none`)
	const rest = " -hold 200 -over 200 -size 32x18 -o out.gif"
	for line, cause := range map[string]string{
		"fxdemo -kiosk red.png show/bad.png":             "bad.png: not a picture",
		"fxdemo -kiosk show -logo show/bad.png":          "bad.png: not a picture",
		"fxdemo -kiosk photos -background show/bad.png":  "bad.png: not a picture",
		"fxdemo -kiosk photos -schema show/bad.png":      "bad.png: not a picture",
		"PATH=$PWD/none fxdemo -kiosk photos":            "needs vips",
		"PATH=$PWD/none fxdemo -kiosk clips -clips":      "need ffmpeg",
		"PATH=$PWD/bin:$PATH fxdemo -kiosk photos":       "vips cannot run: libx.so is missing",
		"PATH=$PWD/bin:$PATH fxdemo -kiosk clips -clips": "ffprobe cannot run",
	} {
		if p := d.start(line + rest).ends(1); !strings.Contains(p.lastLine(), cause) || d.content("out.gif") != "older\n" {
			t.Errorf("%s says %q, or has changed the older file", line, p.lastLine())
		}
	}
	d.start("PATH=$PWD/none fxdemo -quad3d photos -at 0 -o out.png").ends(1).says("needs vips")
	for _, args := range []string{"-kiosk show" + rest, "-quad3d show -at 0 -o out.png"} {
		d.wants(args, d.fxdemo(args).ends(0).lastLine(), "fxdemo: left out 1 bad file")
	}
}

func TestPicturesThatAreDamagedWithinCostOneNewStart(t *testing.T) {
	d := newWorkshop(t).needs("ffmpeg")
	for i := range byte(12) {
		content := testkit.PNG(t, testkit.Noise(40, 30, i))
		content[200] += i % 2
		testkit.Write(t, d.folder, fmt.Sprintf("show/%d.png", i), content)
	}
	d.run(`mkdir bin; printf '#!/bin/sh\necho >>starts; exec %s "$@"' $(command -v ffmpeg) >bin/ffmpeg; chmod +x bin/*`)
	p := d.start("PATH=$PWD/bin:$PATH fxdemo -kiosk show -hold 200 -over 200 -fps 5 -size 32x18 -o a.mp4").ends(0)
	d.wants("its last line", p.lastLine(), "fxdemo: left out 6 bad files")
	d.wants("the encoders", d.content("starts"), "\n\n")
}

func TestAClipWithADamagedFramePlaysOn(t *testing.T) {
	d := newWorkshop(t).needs("ffmpeg")
	d.text("glitch.mp4", contentOf("testdata/glitch.mp4"))
	p := d.fxdemo("-kiosk red.png glitch.mp4 -hold 1s -over 200 -size 32x18 -fps 5 -o a.gif").ends(0)
	d.wants("its last line", p.lastLine(), "fxdemo: glitch.mp4: some of its frames are damaged; it plays on")
	d.fxdemo("-check glitch.mp4").ends(0)
}

func TestASongThatEndsEarlyFailsTheExportAndTheCheck(t *testing.T) {
	d := newWorkshop(t).needs("ffmpeg")
	d.run(ffmpeg + `anoisesrc=d=6:r=8000 song.flac; head -c 40000 song.flac >cut.flac; mkdir bin
		printf '#!/bin/sh\ncase "$*" in *song.flac*) [ -e once ] && { %s "$@" | head -c 400000; exit; }; touch once; esac
			exec %s "$@"' $(command -v ffmpeg) $(command -v ffmpeg) >bin/ffmpeg; chmod +x bin/*`)
	const film = "-kiosk red.png blue.png -hold 1s -size 32x18 -fps 2 -o a.mp4 -music "
	d.start("PATH=$PWD/bin:$PATH fxdemo " + film + "song.flac").ends(1).says("song.flac: its sound stopped early")
	d.fxdemo(film + "cut.flac").ends(1).says("truncated song")
	d.fxdemo("-check red.png -music cut.flac").ends(1).says("truncated song")
	d.text("a.toml", `hold = "music"
		scene = [{pictures = "red.png"}]`)
	d.fxdemo("-check a.toml").ends(1).says("add -music")
}

func TestHiddenPicturesAndReplacementsHoldInExports(t *testing.T) {
	d := newWorkshop(t)
	d.env = append(d.env, "STATE_DIRECTORY="+d.folder+"/state")
	store := state.Open(d.folder + "/state")
	testkit.Must(t, hidden.Open(store).Hide(t.Context(), []string{d.folder + "/red.png"}))
	store.Close()
	d.run("mkdir show; cp green.png show/1.png; cp red.png 'show/2 (1).png'; cp blue.png show/3.png")
	tagged := d.content("red.png")
	d.text("show/4.png", tagged[:33]+"\x00\x00\x00\x03tEXta\x00bcrc!"+tagged[33:])
	stem, err := replacement.Stem(t.Context(), d.folder+"/show/3.png")
	testkit.Must(t, err)
	d.text("state/replacements/"+stem+".png", d.content("yellow.png"))
	d.text("a.toml", `scene = [{pictures = "show"}, {title = ".", background = "red.png"}]`)

	p := d.fxdemo("-kiosk a.toml -hold 1s -over 0 -size 64x36 -fps 1 -o f%d.png").ends(0)
	d.wants("its last line", p.lastLine(), "fxdemo: left out 3 hidden pictures")
	for i, want := range []string{"green", "yellow", "black"} {
		d.wants("a frame", hue(d.load(fmt.Sprint("f", i, ".png")), 1, 1), want)
	}
	d.fxdemo("-check a.toml -hold 1s -over 0").ends(0).says("3 scenes, and a lap lasts 3s")
	for _, pictures := range []string{"show", "red.png green.png", "green.png -background red.png"} {
		if cube := d.rendered("-quad3d " + pictures + " turn=30,40,0 -at 0"); !where(cube, "red").Empty() {
			t.Errorf("with %s, a hidden picture shows", pictures)
		}
	}
	d.text("state/hidden.json", "{")
	d.fxdemo("-check green.png").ends(1).says("not known which pictures are hidden")
}

func TestMattesInTheLayoutsOfOBS(t *testing.T) {
	d := newWorkshop(t).needs("ffmpeg")
	d.text("beside.webm", contentOf("testdata/matte-beside.webm"))
	blue := where(d.rendered("-fade red.png blue.png beside.webm 1s -at 900"), "blue").Dx()
	if blue < 57 || blue > 61 {
		t.Errorf("%d of 64 columns are blue", blue)
	}
	// Above, a green corner over nothing. Below, a matte that turns white at half time.
	d.run(ffmpeg + `color=s=32x36:r=4:d=1,format=rgba -c:v png -vf ` +
		`"geq=r='255*gt(Y,17)*gt(N,1)':b='255*gt(Y,17)*gt(N,1)':` +
		`g='255*if(gt(Y,17),gt(N,1),1)':a='255*(gt(Y,17)+lt(X,16)*lt(Y,9))'" stacked.mov;` +
		ffmpeg + "color=gray:s=16x16:d=1 grey.mp4")
	for at, want := range map[string]string{"300": "red", "800": "blue"} {
		frame := d.rendered("-fade red.png blue.png stacked.mov 1s -at " + at)
		d.wants("the corner", hue(frame, 5, 5), "green")
		d.wants("the rest", hue(frame, 55, 34), want)
	}
	d.fxdemo("-fade red.png blue.png grey.mp4 -at 1s -o a.png").ends(1).says("add layout=")
	d.fxdemo("-check -schema grey.mp4").ends(1).says("add layout=")
	d.fxdemo("-fade red.png blue.png grey.mp4,layout=mask -at 1s -o a.png").ends(0)
}

func TestWhatWouldBeMisreadIsRefused(t *testing.T) {
	d := newWorkshop(t)
	d.text("a.toml", `scene = [{pictures = "red.png", when = "07:00-09:00"}]`)
	for _, args := range []string{"-kiosk red.png -clock", "-kiosk a.toml"} {
		p := d.start("TZ=CET-1CEST fxdemo -size 32x18 -at 0 -o a.png " + args)
		p.says("write one such as TZ=Europe/Paris")
	}
	d.run("TZ=CET-1CEST fxdemo -kiosk red.png -size 32x18 -at 0 -o a.png")
	d.run("TZ=Europe/Paris fxdemo -kiosk red.png -clock -size 32x18 -at 0 -o a.png")
	d.start("ulimit -d 3000000; exec fxdemo -fade red.png blue.png builtin:iris -size 16384x16384 -at 0 -o a.png").
		ends(1).says("use a smaller -size")
}
