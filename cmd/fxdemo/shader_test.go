//go:build linux

package main

import (
	"fmt"
	"image/color"
	"strings"
	"syscall"
	"testing"

	"github.com/fxdemo/fxdemo/internal/testkit"
)

const (
	// paints shows one colour between the ends.
	paints  = "uniform vec3 paint; // = vec3(0., 1., 0.)\nvec4 transition(vec2 uv) { return vec4(paint, 1.); }"
	broken  = "vec4 transition(vec2 uv) {\n  return getToColr(uv);\n}"
	runaway = "vec4 transition(vec2 uv) { float a = uv.x; while (a < 2.) a *= .5; return vec4(a); }"
)

func (d *desk) withShaders() *desk {
	d.text("fx/paints.glsl", paints)
	d.text("fx/white.transition", "# All white\npaints.glsl,paint=white\n")
	d.text("broken.glsl", broken)
	d.text("runaway.glsl", runaway)
	return d
}

func TestShadersAndPresetsGoWhereverATransitionDoes(t *testing.T) {
	d := newWorkshop(t).withShaders()
	d.text("shows/show.toml", "[[scene]]\npictures = ['../red.png', '../blue.png']\n"+
		"schema = 'tint.glsl,picture=../green.png'")
	d.text("shows/tint.glsl", "uniform sampler2D picture; vec4 transition(vec2 uv) { return texture2D(picture, uv); }")
	const kiosk = " -hold 1s -over 1s -size 64x36 -at "
	for args, want := range map[string]color.RGBA{
		"-fade red.png blue.png fx/paints.glsl 1s -at 500":                     testkit.Green,
		"-fade red.png blue.png fx/white.transition 1s -at 500":                testkit.White,
		"-fade red.png blue.png fx/white.transition,paint=0:1:0 1s -at 500":    testkit.Green,
		"-fade red.png blue.png fx/paints.glsl 1s -at 1s":                      testkit.Blue,
		"-kiosk red.png blue.png -schema fx/white.transition" + kiosk + "1500": testkit.White,
		"-kiosk red.png blue.png -schema fx" + kiosk + "1500":                  testkit.White,
		"-kiosk red.png blue.png -schema fx" + kiosk + "3500":                  testkit.Green,
		"-kiosk shows/show.toml" + kiosk + "1500":                              testkit.Green,
	} {
		if gap, _ := testkit.Difference(d.rendered(args), testkit.Flat(64, 36, want)); gap != 0 {
			t.Errorf("%s is not %v", args, want)
		}
	}
	d.fxdemo("-stinger red fx/white.transition -hold 0 -size 64x36 -fps 4 -o s%d.png").ends(0)
	if gap, _ := testkit.Difference(d.load("s1.png"), testkit.Flat(64, 36, testkit.White)); gap != 0 {
		t.Error("the stinger is not white on its way in")
	}
	d.fxdemo("-fade red.png blue.png fx/paints.glsl -edge red").ends(2).says("-edge cannot go with")
	d.fxdemo("-fade red.png blue.png shows/tint.glsl,picture=green.png -at 1 -o green.png").ends(2).says("is an input")
	d.run("fxdemo -samples s && fxdemo -check -strict s/*.glsl").says("6 files: 6 ok")
	d.run("fxdemo -gallery fx broken.glsl -o report.html")
	for _, words := range []string{"white.transition", "paints.glsl", "broken.glsl:2:10"} {
		if !strings.Contains(d.read("report.html"), words) {
			t.Errorf("the report lacks %s", words)
		}
	}
}

func TestABadShaderEndsAnExportAndCrossfadesInAKiosk(t *testing.T) {
	d := newWorkshop(t).withShaders().withDisplay("320x180")
	for name, place := range map[string]string{"broken.glsl": "broken.glsl:2:10: ",
		"runaway.glsl": "runaway.glsl:1:44: "} {
		d.fxdemo("-fade red.png blue.png " + name + " -at 1s -o x.png").ends(1).says(place)
		d.fxdemo("-kiosk red.png blue.png -size 64x36 -at 9s -o x.png -schema " + name).ends(1).says(place)
		d.fxdemo("-check "+name).ends(1).reports(name, place, "^")
		p := d.fxdemo("-kiosk red.png blue.png -hold 300 -over 300 -schema " + name)
		p.says("; using a crossfade\n    ")
		p.showsColour(testkit.Blue)
		p.signal(syscall.SIGTERM).ends(0)
	}
	if d.read("x.png") != "" {
		t.Error("a picture was written")
	}
}

func TestAShaderIsReloadedWhenItIsSaved(t *testing.T) {
	d := newWorkshop(t).withShaders().withDisplay("800x600")
	p := d.fxdemo("-fade red.png blue.png fx/white.transition -at 1s -inspect -size 800x600")
	middle := func(want color.RGBA) {
		p.await(fmt.Sprint(want), func() bool { return d.screenshot().RGBAAt(300, 200) == want })
	}
	middle(testkit.White)
	d.text("fx/white.transition", "paints.glsl")
	middle(testkit.Green)
	d.text("fx/paints.glsl", broken)
	p.says("did you mean getToColor")
	middle(testkit.Green)
	d.text("fx/paints.glsl", strings.Replace(paints, "0., 1., 0.", "0., 0., 1.", 1))
	middle(testkit.Blue)
}
