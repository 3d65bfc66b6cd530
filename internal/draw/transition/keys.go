package transition

import (
	"fmt"
	"image/color"

	"golang.org/x/image/colornames"

	"github.com/fxdemo/fxdemo/internal/draw/schema"
	"github.com/fxdemo/fxdemo/internal/draw/transition3d"
	"github.com/fxdemo/fxdemo/internal/value/setting"
)

// Values are what the keys set. A key that was not given has its default.
type Values struct {
	Recipe               schema.Recipe // of a Formula
	Direction            string
	Speed                int // of the classic law, or 0 for the smooth one
	Softness             float64
	Invert               bool
	Ease                 Ease
	Tiles                int
	Warp, Blur, Pixelate float64
	Edge                 Colour
	Through              Colour

	kind *kind
}

// A key is what a KEY means.
type key struct {
	name, arg, help string
	value           func(*Values) setting.Value
	words           []string // that a mistyped value may have meant
	smooth          bool     // it chooses the smooth law
	group           string   // of the keys in a group, only one may leave its default

	// A look, unless it has its default, is opened in place of the plain wipe. Of
	// two, the earlier row is opened, and must draw the other's part too.
	open  func(Spec, Stage) Transition
	whole bool // as for a kind
}

// EdgeColours are those that the inspector steps through.
var EdgeColours = []string{"none", "orange", "gold", "white", "deepskyblue", "magenta"}

// schemaKeys are those that every schema takes.
var schemaKeys = []string{
	"softness", "invert", "ease", "warp", "blur", "pixelate", "tiles", "edge", "through", "speed",
}

var keys = append(recipeKeys(), []*key{
	{name: "direction", arg: "D", help: "the way that it goes",
		value: func(v *Values) setting.Value { return setting.Choice(&v.Direction, v.kind.directions...) },
		words: []string{"left", "up", "right", "down", "in", "out"}},
	{name: "speed", arg: "N", help: "the classic law, from 1 (fast) to 255 (slow)",
		value: func(v *Values) setting.Value { return setting.Int(&v.Speed, 1, 255, 1) }},
	{name: "softness", arg: "S", help: "the width of the smooth edge, from 0 (hard) to 1", smooth: true,
		value: func(v *Values) setting.Value { return setting.Float(&v.Softness, 0, 1, 0.02) }},
	{name: "invert", help: "dark goes first, as in Kdenlive, MLT and OBS",
		value: func(v *Values) setting.Value { return setting.Bool(&v.Invert) }},
	{name: "ease", arg: "E", help: "linear, ease, ease-in, ease-out, ease-in-out or a Bézier a:b:c:d", smooth: true,
		value: func(v *Values) setting.Value { return v.Ease.Value() }, words: easeNames},
	{name: "warp", arg: "N", help: "the edge bends both pictures along the schema's slope, by up to N of the height",
		value:  func(v *Values) setting.Value { return setting.Float(&v.Warp, 0, 1, 0.02) },
		smooth: true, group: "look", whole: true, open: newWipe},
	{name: "blur", arg: "N", help: "the edge is out of focus, with a radius of up to N of the height",
		value:  func(v *Values) setting.Value { return setting.Float(&v.Blur, 0, 1, 0.01) },
		smooth: true, group: "look", whole: true, open: newWipe},
	{name: "pixelate", arg: "N", help: "the edge gathers pixels in blocks, whose side is up to N of the height",
		value:  func(v *Values) setting.Value { return setting.Float(&v.Pixelate, 0, 1, 0.01) },
		smooth: true, group: "look", whole: true, open: newWipe},
	{name: "tiles", arg: "N", help: "columns of squares, which turn over as the smooth edge reaches them",
		value:  func(v *Values) setting.Value { return setting.Int(&v.Tiles, 0, 200, 2) },
		smooth: true, group: "look", whole: true, open: newTiles},
	{name: "edge", arg: "COLOUR", help: "the smooth edge glows in this colour",
		value: func(v *Values) setting.Value { return v.Edge.value(EdgeColours...) },
		words: colornames.Names, smooth: true, group: "colour"},
	{name: "through", arg: "COLOUR", help: "each pixel passes through this colour on its way",
		value: func(v *Values) setting.Value { return v.Through.value("none", "black", "white") },
		words: colornames.Names, smooth: true, group: "colour", open: newWipe},
}...)

// Keys lists every key, with no value, for the manual.
func Keys() (settings []setting.Setting) {
	for _, k := range keys {
		settings = append(settings, setting.Setting{Name: k.name, Arg: k.arg, Help: k.help})
	}
	return settings
}

// Defaults returns the values of a plain schema.
func Defaults() Values { return OfFile("").Values }

// Setting binds a key that every schema takes to v, for the flag of that name.
func (v *Values) Setting(name string) setting.Setting {
	k := keyNamed(name)
	return setting.Setting{Name: name, Arg: k.arg, Help: k.help, Value: k.value(v)}
}

// recipeKeys are the parameters of the built-in schemas, which package schema defines.
func recipeKeys() (keys []*key) {
	for i, s := range schema.NewRecipe("clouds").Settings() {
		keys = append(keys, &key{name: s.Name, arg: s.Arg, help: s.Help, value: func(v *Values) setting.Value {
			return v.Recipe.Settings()[i].Value
		}})
	}
	return keys
}

func newTiles(s Spec, stage Stage) Transition {
	grid := transition3d.Tiles(stage.Levels, s.Softness, s.Tiles, stage.View, stage.Background)
	if s.Edge != "" {
		grid.Glow(stage.View.Colour(s.Edge.RGBA()))
	}
	if s.Through != "" {
		grid.Through(stage.View.Colour(s.Through.RGBA()))
	}
	return grid
}

// A Colour is a CSS name or #rgb as it was written, or empty for none.
type Colour string

// RGBA returns the colour, whose A is 0 if there is none.
func (c Colour) RGBA() color.RGBA {
	rgba, _ := setting.ParseColour(string(c))
	return rgba
}

// value steps through some choices, of which one should be "none".
func (c *Colour) value(choices ...string) setting.Value {
	v := setting.Of(c, "none or "+setting.Colours, func(text string) (Colour, bool) {
		if text == "none" {
			return "", true
		}
		_, ok := setting.ParseColour(text)
		return Colour(text), ok
	}, func(c Colour) string {
		if c == "" {
			return "none"
		}
		return string(c)
	})
	v.Next = func(steps int) string { return setting.Cycle(choices, v.Get(), steps) }
	return v
}

// suggest adds to an error the choice that is nearest to a wrong word.
func suggest(err error, word string, choices []string) error {
	if nearest := setting.Nearest(word, choices); nearest != "" {
		return fmt.Errorf("%w; did you mean %s?", err, nearest)
	}
	return err
}
