package show

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"time"

	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/draw/transition"
	"github.com/fxdemo/fxdemo/internal/media/picture"
	"github.com/fxdemo/fxdemo/internal/scene"
)

// This file is the demo's script. Times are in seconds.

// demo builds the tour of all that the program does.
func (b *build) demo() error {
	d := newDirector(b)
	day, night := d.lakes()
	d.showFade(day, night)
	d.showTunnel()
	d.showCube(day)
	d.showOwn(day, night)
	b.play(d.fades, d.now)
	b.scene = &scene.Layered{Scene: d.fades, Layers: d.words}
	return d.err
}

func (d *director) showFade(day, night scene.Scene) {
	d.on = day
	d.banner("fxdemo\nThree classic effects, and what became of them", false, 2.8)
	d.hold(2.8)

	// The article's own call.
	d.say(d.stage, "The fade", "A grey picture decides which pixels go first", 4.6)
	wipe, _, err := d.Transition(transition.OfFile(options.SampleSchema), nil)
	d.err = cmp.Or(d.err, err)
	d.cut(night, wipe, d.options.Fade.Length)

	var sides [2]scene.Scene
	for i, law := range []string{"speed=50", "edge=deepskyblue"} {
		half := d.within(d.window(i))
		day, night := half.lakes()
		half.on = night
		half.hold(0.5)
		half.fade(day, "builtin:ripples,"+law, 3.4)
		sides[i] = half.fades
	}
	d.compare("Classic", "The article's law", "Smooth", "One edge, which can glow", 4.2)
	d.cut(d.beside(sides[0], sides[1], d.window), transition.Crossfade(d.view), 0)
	d.hold(4.2)

	d.on = day
	d.say(d.stage, "Wipes without end", "The edge can burn, bend and blur", 6.6)
	d.fade(night, "builtin:burn,edge=orange", 2.4)
	d.fade(day, "builtin:ripples,warp=0.12,softness=0.35", 2.4)
	d.fade(night, "builtin:wipe-right,blur=0.05,softness=0.7", 1.8)

	d.say(d.stage, "Shaders", "Anyone can write one, and a schema can steer it", 4.6)
	d.fade(day, "shader:kaleidoscope", 2.4)
	d.fade(night, "shader:leak,schema=builtin:iris", 2.2)
}

func (d *director) showTunnel() {
	const native = "tunnel native=true palette=fire"
	across, half := "builtin:wipe-left", d.window
	if d.upright() { // where the VGA screen lies across the middle
		across, half = "builtin:wipe-up", d.pane
	}
	d.fade(d.effect(d.view, "tunnel", nil), "shader:glitch", 1)
	d.say(d.stage, "The tunnel", "A DOS listing, on an emulated VGA screen", 2.8)
	d.hold(2.3)
	d.fade(d.beside(d.effect(half(0), "tunnel", nil), d.effect(half(1), native, nil), half), across, 0.8)
	d.compare("VGA", "320x200, byte for byte", "Native", "Round dots, at any size", 3)
	d.hold(2.7)
	d.fade(d.effect(d.view, native, nil), across, 0.8)
}

func (d *director) showCube(day scene.Scene) {
	d.fade(d.cube(d.view), "builtin:clouds,edge=orangered", 1.4)
	d.say(d.stage, "The cube", "3D Lingo's pictures in perspective", 2.6)
	d.hold(2.4)

	half := d.within(d.pane(1))
	smallDay, smallNight := half.lakes()
	half.on = smallNight
	half.hold(1.3)
	half.fade(smallDay, "3d:cube", 1.7)
	half.fade(smallNight, "builtin:diagonal,tiles=6,softness=0.4", 2.2)
	d.fade(d.beside(d.cube(d.pane(0)), half.fades, d.pane), "3d:card", 1.2)
	d.compare("Lingo", "Pictures on facets", "Turns and tiles", "Whole scenes on facets", 4)
	d.hold(4)
	d.fade(day, "3d:doors", 1.4)
}

// showOwn has what assets/demo.toml has: where the three meet, and what a playlist can make of them.
func (d *director) showOwn(day, night scene.Scene) {
	const flight = "tunnel native=true fly=true "
	narrow := min(1, aspect(d.view.Stage))

	knot := fmt.Sprintf("quad3d shape=knot.obj size=%v", 380*narrow)
	d.enter(knot+" at=0,-50,800..0,-50,0..0,-50,0 spin=0,240,0..0,40,0..0,40,0 tilt=-40..15 ease=ease-out",
		flight+"palette=black:#012:#047:#2ac move-x=1 move-y=1 amplitude-x=30", "3d:page", 1.6, 7.2)
	d.banner("Your own models", true, 3.4)
	d.hold(3.4)
	d.fade(night, "3d:tunnel", 2.2)
	d.hold(0.3)

	d.enter("quad3d shape=tunnel turn=0,0,-25..0,0,25 at=0,0,0..0,0,-1200 ease=ease-in-out", "", "move:zoom", 1.2, 6.6)
	d.banner("Your own photos", false, 3)
	d.hold(3.4)

	// The carousel leans further on a narrow stage, which has the height for it.
	width := min(1, aspect(d.view.Stage)*9/16)
	d.enter(fmt.Sprintf("quad3d shape=carousel size=%v focal=%v tilt=%v spin=0,10,0..0,70,0",
		max(1, 430*width), max(1, 1500*width), min(60, 10/width)),
		flight+"palette=ice", "builtin:iris,tiles=12,softness=0.35", 2, 5.2)
	d.hold(2)

	d.enter(flight+"palette=black:navy:darkviolet:deeppink:gold amplitude-x=60..0..0 amplitude-y=30..0..0", "",
		"move:spin", 1.2, 6)
	d.banner("fxdemo\nNow with your own pictures:\nfxdemo -kiosk ~/Pictures", false, 3.9)
	d.hold(3.6)
	last := scene.Scene(scene.Plain(color.RGBA{A: 255}, d.view))
	if d.facts.Loops {
		last = day
	}
	d.cut(last, transition.Crossfade(d.view), seconds(1.2))
}

// lakes returns the samples.
func (d *director) lakes() (day, night *scene.Still) {
	still := func(p *picture.Picture) *scene.Still { return scene.NewStill(p.Fit(d.view.Stage, d.Slide.Fit), d.view) }
	return still(d.day), still(d.night)
}

// cube is as large as the stage allows, and comes in with three faces showing.
func (d *director) cube(view pixels.View) scene.Scene {
	const spin = 24
	return d.effect(view, fmt.Sprintf("quad3d size=%v tilt=22 spin=0,%v,0 turn=0,%v,0",
		330*min(1, aspect(view.Stage)), spin, -70-spin*d.now.Seconds()), nil)
}

func aspect(size image.Point) float64 { return float64(size.X) / float64(size.Y) }

func seconds(s float64) time.Duration { return time.Duration(s*1000+0.5) * time.Millisecond }
