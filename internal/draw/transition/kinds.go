package transition

import (
	"slices"
	"strings"

	"github.com/fxdemo/fxdemo/internal/draw/move"
	"github.com/fxdemo/fxdemo/internal/draw/schema"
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
)

// A kind is what a NAME means.
type kind struct {
	name, help string
	source     Source
	keys       []string // that it takes
	directions []string // that the key direction takes; the first is the default
	ease       Ease     // its default; the zero value is linear
	whole      bool     // it reads all over the stage, and so cannot cross a wall
	slides     bool     // it reads along its direction, and so cannot go from one screen to the next
	background bool     // it shows what is behind the pictures
	// open returns the transition at a steady pace. Easing is laid over it.
	open func(Spec, Stage) Transition
}

var (
	movingKeys = []string{"direction", "ease"}
	fourWays   = []string{"left", "up", "right", "down"}
	easeTurn   = Ease{0.5, 0, 0.5, 1} // slower at its ends than ease-in-out, as befits something solid
)

var (
	fileKind  = &kind{source: File, keys: schemaKeys, open: newWipe}
	videoKind = &kind{source: Video, keys: []string{"invert", "ease"}, open: newTrackMatte}
)

// kinds are in the order of the manual and of the choosers.
var kinds = slices.Concat(builtins(), []*kind{
	{name: "builtin:picture", help: "the second picture's highlights come first",
		source: Brightness, keys: schemaKeys, open: newWipe},
	{name: "3d:cube", help: "the pictures are two sides of a box that turns",
		keys: movingKeys, directions: fourWays, ease: easeTurn, whole: true, background: true, open: newTurn},
	{name: "3d:card", help: "the pictures are the two sides of a card",
		keys: movingKeys, directions: fourWays, ease: easeTurn, whole: true, background: true, open: newTurn},
	{name: "3d:doors", help: "FROM swings open, and TO is behind it",
		keys: movingKeys, directions: fourWays, whole: true, background: true, open: newTurn},
	{name: "3d:page", help: "FROM curls away like a page",
		keys: movingKeys, directions: fourWays, ease: easeInOut, whole: true, open: newPage},
	{name: "3d:tunnel", help: "FROM falls away down the dot tunnel, and TO arrives out of it",
		keys: []string{"ease"}, whole: true, open: newTunnel},
	slide("push", "both slide"),
	slide("cover", "TO slides over FROM"),
	slide("uncover", "FROM slides off TO"),
	slide("squeeze", "TO widens as FROM narrows"),
	{name: "move:zoom", help: "the camera rushes in or out, and comes to rest in TO",
		keys: movingKeys, directions: []string{"in", "out"}, ease: easeInOut, whole: true, open: newCamera},
	{name: "move:spin", help: "the camera whirls round, and comes to rest in TO",
		keys: movingKeys, directions: []string{"left", "right"}, ease: easeInOut, whole: true, open: newCamera},
})

func builtins() (kinds []*kind) {
	for _, name := range schema.Names() {
		var keys []string
		for _, s := range schema.NewRecipe(name).Settings() {
			keys = append(keys, s.Name)
		}
		kinds = append(kinds, &kind{
			name: schema.Prefix + name, source: Formula, keys: append(keys, schemaKeys...), open: newWipe,
		})
	}
	return kinds
}

func newTurn(s Spec, stage Stage) Transition {
	name := strings.TrimPrefix(s.Name, "3d:")
	return transition3d.New(name, s.Direction, stage.View, stage.Background)
}

func newTunnel(_ Spec, stage Stage) Transition { return transition3d.Tunnel(stage.View) }

func newPage(s Spec, stage Stage) Transition { return transition3d.Page(s.Direction, stage.View) }

func newCamera(s Spec, stage Stage) Transition { return move.Camera(s.Direction, stage.View) }

func slide(name, help string) *kind {
	return &kind{
		name: "move:" + name, help: help, keys: movingKeys, directions: fourWays, ease: easeInOut, slides: true,
		open: func(s Spec, stage Stage) Transition { return move.Slide(name, s.Direction, stage.View) },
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
