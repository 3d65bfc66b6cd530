package transition

import (
	"slices"
	"strings"
)

// setParams pass to the members that take them.
var setParams = append(slices.Clone(schemaParams), moving("", fourWays...)[0])

var sets = []*kind{
	{name: "set:calm", help: "a few that suit family photos", source: Set, params: setParams},
	{name: "set:lively", help: "the showy ones", source: Set, params: setParams},
	{name: "set:all", help: "every built-in name", source: Set, params: setParams},
}

var members = map[string][]string{
	"set:calm": strings.Fields(`
		builtin:crossfade,ease=ease-in-out
		builtin:clouds,softness=0.8
		builtin:crossfade,blur=0.03,ease=ease-in-out
		builtin:diagonal,softness=0.9,ease=ease-in-out
		builtin:picture,softness=0.8
		builtin:crossfade,through=black,ease=ease-in-out
		builtin:wipe-right,blur=0.03,softness=0.8
		builtin:iris,softness=0.9,ease=ease-in-out`),
	"set:lively": strings.Fields(`
		builtin:ripples,warp=0.12,softness=0.35
		3d:cube
		builtin:burn,edge=orange
		move:zoom
		shader:leak
		builtin:ink,warp=0.1,softness=0.4
		builtin:diagonal,tiles=12,softness=0.35
		3d:page
		shader:glitch
		builtin:diagonal,pixelate=0.08,softness=0.5,through=white
		move:spin
		builtin:cells,warp=0.12,softness=0.35
		3d:doors
		shader:kaleidoscope
		builtin:spiral,edge=deepskyblue,softness=0.05
		move:push
		shader:leak,schema=builtin:iris
		3d:tunnel`),
	"set:all": Names(),
}

// named returns every kind that has a name.
func named() []*kind { return slices.Concat(kinds, sets) }

// Sets lists the names of the sets.
func Sets() (names []string) {
	for _, k := range sets {
		names = append(names, k.name)
	}
	return names
}

// Members returns the transitions of a set, or else s itself. The set's keys beat
// the members' own.
func (s Spec) Members() []Spec {
	if s.Source() != Set {
		return []Spec{s}
	}
	var specs []Spec
	for _, text := range members[s.Name] {
		member := MustParse(text)
		specs = append(specs, member.unset().Inherit(s).Inherit(member))
	}
	return specs
}
