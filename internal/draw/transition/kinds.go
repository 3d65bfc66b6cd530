package transition

import (
	"slices"
	"strings"

	"github.com/fxdemo/fxdemo/internal/draw/move"
	"github.com/fxdemo/fxdemo/internal/draw/shader"
	"github.com/fxdemo/fxdemo/internal/draw/transition3d"
)

// A Source is where a transition's schema comes from.
type Source int

// The sources.
const (
	None       Source = iota // it has no schema
	File                     // the Name is a path
	Video                    // it is a track matte, and the Name is a path
	Formula                  // the Recipe draws it
	Brightness               // of the second picture
	Set                      // it stands for its Members
	Shader                   // a program draws it, which another transition's schema may steer
	Undefined                // the Name is the path of a shader or a preset, which Files.Define has yet to read
)

// A kind is what a NAME means.
type kind struct {
	name, help string
	source     Source
	params     []Param
	whole      bool // it reads all over the stage, and so cannot cross a wall
	slides     bool // it reads along its direction, and so cannot go from one screen to the next
	background bool // it shows what is behind the pictures
	// open returns the transition at a steady pace. Easing is laid over it.
	open func(Spec, Stage) Transition

	program *shader.Program
	compile func() *kind // returns the whole kind, of which this has only the name
}

// param finds one by its name, in another letter case if need be. A kind that is not yet defined takes any.
func (k *kind) param(name string) (Param, bool) {
	if k.source == Undefined {
		return anyText(name), true
	}
	i := slices.IndexFunc(k.params, func(p Param) bool { return p.Name == name })
	if i < 0 {
		i = slices.IndexFunc(k.params, func(p Param) bool { return strings.EqualFold(p.Name, name) })
	}
	if i < 0 {
		return Param{}, false
	}
	return k.params[i], true
}

// kinds are in the order of the choosers.
var kinds = slices.Concat(formulas(), []*kind{
	{name: "builtin:picture", help: "the second picture's highlights come first",
		source: Brightness, params: schemaParams, open: newWipe},
	turn("cube", solid, "the pictures are two sides of a box that turns"),
	turn("card", solid, "the pictures are the two sides of a card"),
	turn("doors", "linear", "FROM swings open, and TO is behind it"),
	{name: "3d:page", help: "FROM curls away like a page", params: moving("ease-in-out", fourWays...), whole: true,
		open: func(s Spec, stage Stage) Transition { return transition3d.Page(s.Get("direction"), stage.View) }},
	{name: "3d:tunnel", help: "FROM falls away down the dot tunnel, and TO arrives out of it",
		params: []Param{easing("linear")}, whole: true,
		open: func(_ Spec, stage Stage) Transition { return transition3d.Tunnel(stage.View) }},
	slide("push", "both slide"),
	slide("cover", "TO slides over FROM"),
	slide("uncover", "FROM slides off TO"),
	slide("squeeze", "TO widens as FROM narrows"),
	camera("zoom", "the camera rushes in or out, and comes to rest in TO", "in", "out"),
	camera("spin", "the camera whirls round, and comes to rest in TO", "left", "right"),
}, ownShaders())

// solid is slower at its ends than ease-in-out, as befits something with weight.
const solid = "0.5:0:0.5:1"

var fourWays = []string{"left", "up", "right", "down"}

func moving(ease string, directions ...string) []Param {
	return []Param{choice("direction", "the way that it goes", directions...), easing(ease)}
}

func turn(name, ease, help string) *kind {
	return &kind{
		name: "3d:" + name, help: help, params: moving(ease, fourWays...), whole: true, background: true,
		open: func(s Spec, stage Stage) Transition {
			return transition3d.New(name, s.Get("direction"), stage.View, stage.Background)
		},
	}
}

func slide(name, help string) *kind {
	return &kind{
		name: "move:" + name, help: help, params: moving("ease-in-out", fourWays...), slides: true,
		open: func(s Spec, stage Stage) Transition { return move.Slide(name, s.Get("direction"), stage.View) },
	}
}

func camera(name, help string, directions ...string) *kind {
	return &kind{
		name: "move:" + name, help: help, params: moving("ease-in-out", directions...), whole: true,
		open: func(s Spec, stage Stage) Transition { return move.Camera(s.Get("direction"), stage.View) },
	}
}

// Names lists every transition that needs no file, with its prefix.
func Names() []string {
	names := make([]string, len(kinds))
	for i, k := range kinds {
		names[i] = k.name
	}
	return names
}
