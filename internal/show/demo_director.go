package show

import (
	"cmp"
	"image"
	"slices"
	"strings"
	"time"

	"github.com/fxdemo/fxdemo/assets"
	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/draw/transition"
	"github.com/fxdemo/fxdemo/internal/media/picture"
	"github.com/fxdemo/fxdemo/internal/media/text"
	"github.com/fxdemo/fxdemo/internal/scene"
	"github.com/fxdemo/fxdemo/internal/scene/effect"
	"github.com/fxdemo/fxdemo/internal/show/load"
	"github.com/fxdemo/fxdemo/internal/value/setting"
)

// A production is what the demo's directors share.
type production struct {
	*build
	day, night *picture.Picture
	words      []scene.Layer
}

// A director lays fades end to end, on the stage or on a half of it. Unless it has
// entered, a scene runs on the demo's own clock, so one that is made twice moves as one.
type director struct {
	*production
	view       pixels.View
	stage      image.Rectangle
	offscreens scene.Offscreens
	fades      scene.Sequence
	on         scene.Scene // what the next fade leaves
	now        time.Duration
	since      time.Duration // when the time of the scene that is on began
	span       time.Duration // of the effect that is entering, or 0
}

func newDirector(b *build) *director {
	p := &production{build: b, day: picture.Sample(assets.Fond1), night: picture.Sample(assets.Fond2)}
	return (&director{production: p}).within(b.View)
}

// within returns a director for another view, who starts now.
func (d *director) within(view pixels.View) *director {
	return &director{production: d.production, view: view, stage: image.Rectangle{Max: view.Stage}, now: d.now}
}

func (d *director) hold(length float64) { d.now += seconds(length) }

func (d *director) cut(to scene.Scene, by transition.Transition, over time.Duration) {
	var since time.Duration
	if d.span > 0 {
		since = d.now
	}
	d.fades = append(d.fades, &scene.Fade{
		From: d.on, To: to, Transition: by, Offscreens: &d.offscreens, View: d.Slide.View,
		Start: d.now, FromAge: d.now - d.since, ToAge: d.now - since, Over: over,
	})
	d.on, d.since, d.now = to, since, d.now+over
}

// fade is smooth unless its text says otherwise. The user's flags beat its keys.
func (d *director) fade(to scene.Scene, text string, over float64) {
	spec := transition.MustParse(text)
	if spec.CheckWall(d.view.Screens()) != nil {
		spec = spec.Without(spec.Look())
		if spec.CheckWall(d.view.Screens()) != nil {
			spec = transition.MustParse("builtin:barn-doors")
		}
	}
	loader := d.Loader
	loader.View = d.view
	t, _, err := loader.Exactly(spec.Without(d.Slide.Keys.Given()...).Inherit(d.Slide.Keys), nil)
	d.err = cmp.Or(d.err, err)
	d.cut(to, t, seconds(over))
}

// effect opens one that is written as "KIND NAME=VALUE...".
func (d *director) effect(view pixels.View, written string, behind scene.Scene) scene.Scene {
	words, loader, slide := strings.Fields(written), d.Loader, *d.Slide
	slide.Effect, loader.View, loader.Slide = effect.Named(words[0]).New(), view, &slide
	loader.Replaced = map[string]string{"knot.obj": load.SampleModel}
	for _, word := range words[1:] {
		name, value, _ := strings.Cut(word, "=")
		settings := slide.Effect.Settings()
		i := slices.IndexFunc(settings, func(s setting.Setting) bool { return s.Name == name })
		d.err = cmp.Or(d.err, settings[i].Set(value))
	}
	s, err := loader.Effect(effect.Context{Background: behind, Span: d.span}, nil)
	d.err = cmp.Or(d.err, err)
	return s
}

// enter fades to an effect, in front of another if that is not empty. Their own
// time starts now, and their values move over a span.
func (d *director) enter(front, behind, fade string, over, span float64) {
	var background scene.Scene
	d.span = seconds(span)
	if behind != "" {
		background = d.effect(d.view, behind, nil)
	}
	d.fade(d.effect(d.view, front, background), fade, over)
	d.span = 0
}

// lay shows a layer over the demo, from now.
func (d *director) lay(layer scene.Layer, length float64) {
	ramp := seconds(0.35)
	layer.In = &scene.Ramp{Start: d.now, Length: ramp}
	layer.Out = &scene.Ramp{Start: d.now + seconds(length) - ramp, Length: ramp}
	d.words = append(d.words, layer)
}

func (d *director) still(picture *image.RGBA, length float64) {
	d.lay(scene.Layer{Picture: d.view.Adopt(picture)}, length)
}

func (d *director) banner(words string, low bool, length float64) {
	var look text.Look
	if low {
		look.At = text.Bottom
	}
	d.lay(scene.Waving(text.Usual().Banner(words, d.view.Stage, look), d.view), length)
}

// say puts a heading and a line in the bottom left corner of an area.
func (d *director) say(area image.Rectangle, heading, detail string, length float64) {
	em := text.Em(d.view.Stage)
	plate := text.Usual().Plate(heading, detail, text.EmOn(d.view)*5/4, area.Dx()-2*em)
	plate.Rect = plate.Rect.Add(image.Pt(area.Min.X+em, area.Max.Y-em-plate.Rect.Dy()))
	d.still(plate, length)
}

// compare names the two halves, and rules a line between them.
func (d *director) compare(original, what, heir, whatElse string, length float64) {
	d.say(d.half(0), original, what, length)
	d.say(d.half(1), heir, whatElse, length)
	width := max(1, text.Em(d.view.Stage)/16)
	line := image.NewRGBA(d.half(0).Inset(-width).Intersect(d.half(1).Inset(-width)).Intersect(d.stage))
	text.Panel(line, line.Rect, 0, text.Bright)
	d.still(line, length)
}

func (d *director) upright() bool { return d.view.Stage.Y > d.view.Stage.X }

// half returns the original's side of the stage, which is 0, or the other. Neither is empty.
func (d *director) half(side int) image.Rectangle {
	size := d.view.Stage
	if d.upright() {
		return image.Rect(0, side*size.Y/2, size.X, (side*size.Y+size.Y+1-side)/2)
	}
	return image.Rect(side*size.X/2, 0, (side*size.X+size.X+1-side)/2, size.Y)
}

// window returns the view of a half that shows its part of the whole stage.
func (d *director) window(side int) pixels.View {
	return pixels.View{Stage: d.view.Stage, Tile: d.half(side), BGRA: d.view.BGRA}
}

// pane returns the view of a half that is a stage of its own.
func (d *director) pane(side int) pixels.View { return d.view.Inner(d.half(side).Size()) }

// beside joins two scenes that were made for the halves' views.
func (d *director) beside(original, heir scene.Scene, viewOf func(side int) pixels.View) scene.Scene {
	return scene.NewPanes(nil,
		scene.Pane{Scene: original, View: viewOf(0), Area: d.half(0)},
		scene.Pane{Scene: heir, View: viewOf(1), Area: d.half(1)})
}
