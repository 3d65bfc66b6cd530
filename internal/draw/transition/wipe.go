package transition

import (
	"image"
	"image/color"
	"slices"
	"strconv"
	"strings"

	"github.com/fxdemo/fxdemo/internal/draw/filter"
	"github.com/fxdemo/fxdemo/internal/draw/schema"
	"github.com/fxdemo/fxdemo/internal/draw/transition3d"
	"github.com/fxdemo/fxdemo/internal/draw/wipe"
	"github.com/fxdemo/fxdemo/internal/value/setting"
)

// The groups of a schema's looks. Those that move pixels cannot cross a wall.
const movesPixels, colours = "moves", "colours"

func share(step float64) setting.Range { return setting.Range{Most: 1, Step: step} }

func look(group string, p Param) Param {
	p.smooth, p.group = true, group
	return p
}

var (
	softness = look("", number("softness", 0.1, share(0.02), "the width of the smooth edge, from 0 (hard) to 1"))
	invert   = toggle("invert", "dark goes first, as in Kdenlive, MLT and OBS")

	// schemaParams are those that every schema takes. Without speed, it follows the smooth law.
	schemaParams = []Param{
		softness, invert, easing("linear"),
		look(movesPixels, number("warp", 0, share(0.02),
			"the edge bends both pictures along the schema's slope, by up to N of the height")),
		look(movesPixels, number("blur", 0, share(0.01),
			"the edge is out of focus, with a radius of up to N of the height")),
		look(movesPixels, number("pixelate", 0, share(0.01),
			"the edge gathers pixels in blocks, whose side is up to N of the height")),
		look(movesPixels, whole("tiles", 0, 0, 200, 2,
			"columns of squares, which turn over as the smooth edge reaches them")),
		look(colours, colour("edge", "the smooth edge glows in this colour",
			"orange", "gold", "white", "deepskyblue", "magenta")),
		look(colours, colour("through", "each pixel passes through this colour on its way", "black", "white")),
		whole("speed", 50, 1, 255, 1, "the classic law, from 1 (fast) to 255 (slow)"),
	}

	fileKind = &kind{source: File, params: schemaParams, open: newWipe}
)

// formulas returns the kinds of the built-in schemas, whose own parameters package schema defines.
func formulas() (kinds []*kind) {
	for _, name := range schema.Names() {
		var params []Param
		for i, s := range schema.NewRecipe(name).Settings() {
			variable := func() setting.Value { return schema.NewRecipe(name).Settings()[i].Value }
			params = append(params, Param{Name: s.Name, Arg: s.Arg, Help: s.Help, Default: s.Get(), variable: variable,
				own: true})
		}
		params = append(params, schemaParams...)
		kinds = append(kinds, &kind{name: schema.Prefix + name, source: Formula, params: params, open: newWipe})
	}
	return kinds
}

// Recipe returns what draws a Formula.
func (s Spec) Recipe() schema.Recipe {
	r := schema.NewRecipe(strings.TrimPrefix(s.Name, schema.Prefix))
	for _, parameter := range r.Settings() {
		_ = parameter.Set(s.Get(parameter.Name)) // it has been checked
	}
	return *r
}

// HasSchema reports whether a schema says when each pixel changes.
func (s Spec) HasSchema() bool {
	return s.Source() == File || s.Source() == Formula || s.Source() == Brightness
}

// ShowsSchema reports whether what it opens as is Schematic.
func (s Spec) ShowsSchema() bool { return s.HasSchema() || s.steered() }

// Speed returns that of the article's law, or 0 if it does not follow it.
func (s Spec) Speed() int {
	if !s.Classic() {
		return 0
	}
	return int(s.Number("speed"))
}

// Classic reports whether it follows the article's law.
func (s Spec) Classic() bool { return s.Has("speed") && (s.HasSchema() || s.Source() == Set) }

// WithLaw returns s under the article's law, if it is a schema that has no law yet.
func (s Spec) WithLaw(speed int) Spec {
	if !s.HasSchema() && s.Source() != Set {
		return s
	}
	return s.WithDefault("speed", strconv.Itoa(speed))
}

// OnlySchema returns s without its law and its looks.
func (s Spec) OnlySchema() Spec {
	return s.Without(slices.DeleteFunc(s.Given(), func(name string) bool {
		p, _ := s.kind.param(name)
		return !p.smooth && name != "speed"
	})...)
}

// Look returns the name of the key by which a schema moves pixels, or "".
func (s Spec) Look() string { return s.active(movesPixels) }

// IsPlain reports whether it is a schema with no look at all.
func (s Spec) IsPlain() bool { return s.HasSchema() && s.Look() == "" && s.active(colours) == "" }

// A Wipe is the transition that a schema steers, with or without a filter or a colour
// on its edge. It draws only the blocks that the edge has crossed since the last moment.
type Wipe struct {
	*wipe.Fade
	tile image.Rectangle
}

// tinted is a transition whose edge can have a colour.
type tinted interface {
	Transition
	Glow(color.RGBA)
	Through(color.RGBA)
}

func newWipe(s Spec, stage Stage) Transition {
	var law wipe.Law = wipe.Smooth(s.Number("softness"))
	if s.Classic() {
		law = wipe.NewClassic(s.Speed())
	}
	var t tinted
	switch amount, tile := s.Number(s.Look()), stage.View.Tile; s.Look() {
	case "tiles":
		t = transition3d.Tiles(stage.Levels, s.Number("softness"), int(amount), stage.View, stage.Background)
	case "warp":
		t = &Wipe{filter.Warp(law, stage.Levels, amount), tile}
	case "blur":
		t = &Wipe{filter.Blur(law, stage.Levels, amount), tile}
	case "pixelate":
		t = &Wipe{filter.Pixelate(law, stage.Levels, amount), tile}
	default:
		t = &Wipe{wipe.New(law, stage.Levels, tile), tile}
	}
	if c, has := s.Colour("edge"); has {
		t.Glow(stage.View.Colour(c))
	}
	if c, has := s.Colour("through"); has {
		t.Through(stage.View.Colour(c))
	}
	return t
}

// Level is as in Schematic.
func (w *Wipe) Level(x, y int) uint16 {
	if !image.Pt(x, y).In(w.tile) {
		return 0
	}
	return w.Fade.Level(x-w.tile.Min.X, y-w.tile.Min.Y)
}
