package options

import (
	"slices"
	"strings"
	"sync"

	"github.com/fxdemo/fxdemo/internal/scene/effect"
	"github.com/fxdemo/fxdemo/internal/value/setting"
)

// An Option is a row of the table: a setting, and where it may be given.
type Option struct {
	Name, Arg string // Arg stands for the value in the manual, and is empty for a switch
	Modes     []Mode // to which it applies
	Use       Use
	Help      string
	Of        func(*Options) setting.Value
}

// A Use is a set of facts about an option.
type Use uint8

// The facts.
const (
	Flag      Use = 1 << iota // it is written -NAME
	Top                       // it may stand at the top of a playlist
	PerScene                  // and in a playlist's scene
	Live                      // the studio changes it
	Windowed                  // it needs a window
	Pictorial                 // it changes what a frame looks like
	AtStart                   // a playlist's is read only when the program starts
)

// Has reports whether all of facts hold.
func (u Use) Has(facts Use) bool { return u&facts == facts }

// AppliesTo reports whether the option means anything in a mode.
func (option *Option) AppliesTo(mode Mode) bool { return slices.Contains(option.Modes, mode) }

// A Group is some options under one heading of the manual.
type Group struct {
	Name    string
	Options []*Option
}

// Groups returns the table, and after it each effect's settings, which are named as in "tunnel.depth".
var Groups = sync.OnceValue(func() []Group {
	groups := table()
	for _, kind := range effect.Kinds {
		group := Group{Name: kind.Name}
		for i, s := range kind.New().Settings() {
			group.Options = append(group.Options, &Option{
				kind.Name + "." + s.Name, s.Arg, []Mode{Mode(kind.Name)}, PerScene | Live | Pictorial, s.Help,
				func(o *Options) setting.Value { return o.Slide.Effect.Settings()[i].Value },
			})
		}
		groups = append(groups, group)
	}
	return groups
})

// All lists the options that o has: the table's, and its own effect's.
func (o *Options) All() (all []*Option) {
	for _, group := range Groups() {
		if effect.Named(group.Name) == nil || group.Name == string(o.Mode) {
			all = append(all, group.Options...)
		}
	}
	return all
}

// Option returns the one of All that has a name, or nil.
func (o *Options) Option(name string) *Option {
	if kind, _, ofEffect := strings.Cut(name, "."); ofEffect && kind != string(o.Mode) {
		return nil
	}
	for _, group := range Groups() {
		if i := slices.IndexFunc(group.Options, func(option *Option) bool { return option.Name == name }); i >= 0 {
			return group.Options[i]
		}
	}
	return nil
}

// Key returns the name without its effect's.
func (option *Option) Key() string { return option.Name[strings.Index(option.Name, ".")+1:] }

// EffectNames lists the NAME=VALUE settings of the mode.
func (o *Options) EffectNames() (names []string) {
	for _, s := range o.Slide.Effect.Settings() {
		names = append(names, s.Name)
	}
	return names
}
