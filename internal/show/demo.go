package show

import (
	"cmp"
	"image"
	"image/color"
	"time"

	"github.com/fxdemo/fxdemo/assets"
	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/config/setting"
	"github.com/fxdemo/fxdemo/internal/draw/pixels"
	"github.com/fxdemo/fxdemo/internal/draw/schema"
	"github.com/fxdemo/fxdemo/internal/draw/transition"
	"github.com/fxdemo/fxdemo/internal/media/picture"
	"github.com/fxdemo/fxdemo/internal/scene"
)

// This file is the demo's script. Times are in seconds.

func (b *builder) demo(r *reel, o *options.Options, view pixels.View) error {
	d := newDirector(b, o, view)
	day, night := d.lakes()
	d.showFade(day, night)
	d.showTunnel()
	d.showCube(day)
	d.showAll(day, night)
	r.play(d.fades, d.now)
	r.Scene = &scene.Layered{Scene: d.fades, Layers: d.words}
	return d.err
}

func (d *director) showFade(day, night scene.Scene) {
	d.on = day
	d.title("fxdemo\nThree classic effects, and what became of them", 0.2, 3)
	d.hold(3.2)

	// The article's own call.
	levels := schema.Stretch(schema.FromImage(picture.Sample(assets.Transition).Values()), d.view.Stage)
	d.say(d.stage, "The fade", "A grey picture decides which pixels go first", 4.6)
	spec := d.flags.Resolve(transition.OfFile("transition.bmp"))
	wipe, err := spec.Open(transition.Stage{View: d.view, Levels: spec.Levels(levels)})
	d.err = cmp.Or(d.err, err)
	d.cut(night, wipe, d.flags.Length)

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
	d.say(d.stage, "Wipes without end", "Any shape, angle, centre and colour", 6)
	d.fade(night, "builtin:burn,edge=orange", 3.4)
	d.hold(0.2)
	d.fade(day, "builtin:spiral,x=0.7,y=0.3,edge=gold,softness=0.05", 2.4)
	d.hold(0.3)
}

func (d *director) showTunnel() {
	native := options.Layer{"tunnel.native": "true", "tunnel.palette": "fire"}
	across, half := "builtin:wipe-left", d.window
	if d.upright() { // where the VGA screen lies across the middle
		across, half = "builtin:wipe-up", d.pane
	}
	d.fade(d.effect(d.view, "tunnel", nil, nil), "builtin:iris", 1.4)
	d.say(d.stage, "The tunnel", "A DOS listing, on an emulated VGA screen", 3.2)
	d.hold(2.8)
	d.fade(d.beside(d.effect(half(0), "tunnel", nil, nil), d.effect(half(1), "tunnel", native, nil), half), across, 0.8)
	d.compare("VGA", "320x200, byte for byte", "Native", "Round dots, at any size", 3.6)
	d.hold(3.3)
	d.fade(d.effect(d.view, "tunnel", native, nil), across, 0.8)
	d.hold(1.6)
}

func (d *director) showCube(day scene.Scene) {
	d.fade(d.cube(d.view, nil), "builtin:clouds,edge=orangered", 1.5)
	d.say(d.stage, "The cube", "3D Lingo's pictures in perspective", 3)
	d.hold(3)

	half := d.within(d.pane(1))
	smallDay, smallNight := half.lakes()
	half.on = smallNight
	half.hold(1.4)
	half.fade(smallDay, "3d:cube", 1.9)
	half.hold(0.2)
	half.fade(smallNight, "builtin:diagonal,tiles=6,softness=0.4", 2.4)
	d.fade(d.beside(d.cube(d.pane(0), nil), half.fades, d.pane), "3d:card", 1.3)
	d.compare("Lingo", "Pictures on facets", "Turns and tiles", "Whole scenes on facets", 4.7)
	d.hold(4.7)
	d.fade(day, "3d:cube", 1.4)
}

func (d *director) showAll(day, night scene.Scene) {
	tunnel := func(palette string) scene.Scene {
		return d.effect(d.view, "tunnel", options.Layer{"tunnel.native": "true", "tunnel.palette": palette}, nil)
	}
	d.say(d.stage, "The three meet", "A schema turns the facets, and the tunnel is behind", 5)
	d.hold(0.4)
	d.fade(d.carousel(tunnel("ice")), "builtin:iris,tiles=12,softness=0.35", 3)
	d.hold(3.4)
	d.fade(d.cube(d.view, tunnel("sunset")), "3d:doors", 1.6)
	d.hold(2.6)
	d.fade(night, "builtin:burn,angle=180,seed=2,edge=orange", 2.6)
	d.title("fxdemo\nNow with your own pictures:\nfxdemo -kiosk ~/Pictures", 0, 3.6)
	d.hold(3.3)
	last := scene.Scene(scene.Plain(color.RGBA{A: 255}, d.view))
	if d.flags.Loops() {
		last = day
	}
	d.cut(last, transition.Crossfade(d.view), seconds(1.2))
}

// lakes returns the samples. They fill the stage, unless the user has chosen a fit.
func (d *director) lakes() (day, night *scene.Still) {
	fit := picture.Cover
	if d.flags.Given("fit") {
		fit = d.flags.Fit
	}
	return scene.NewStill(d.day.Fit(d.view.Stage, fit), d.view), scene.NewStill(d.night.Fit(d.view.Stage, fit), d.view)
}

// cube is as large as the stage allows, and comes in with three faces showing.
func (d *director) cube(view pixels.View, behind scene.Scene) scene.Scene {
	const spin = 24
	return d.effect(view, "quad3d", options.Layer{
		"quad3d.size": setting.FormatFloat(330 * min(1, aspect(view.Stage))), "quad3d.tilt": "22",
		"quad3d.spin": "0," + setting.FormatFloat(spin) + ",0", "quad3d.turn": "0," + setting.FormatFloat(-70-spin*d.now.Seconds()) + ",0",
	}, behind)
}

// carousel leans further on a narrow stage, which has the height for it.
func (d *director) carousel(behind scene.Scene) scene.Scene {
	width := min(1, aspect(d.view.Stage)*9/16)
	return d.effect(d.view, "quad3d", options.Layer{
		"quad3d.shape": "carousel", "quad3d.size": setting.FormatFloat(430 * width), "quad3d.focal": setting.FormatFloat(1500 * width), "quad3d.tilt": setting.FormatFloat(10 / width),
	}, behind)
}

func aspect(size image.Point) float64 { return float64(size.X) / float64(size.Y) }

func seconds(s float64) time.Duration { return time.Duration(s*1000+0.5) * time.Millisecond }
