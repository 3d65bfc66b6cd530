package web

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/draw/transition"
	"github.com/fxdemo/fxdemo/internal/media/folder"
	"github.com/fxdemo/fxdemo/internal/remote"
	"github.com/fxdemo/fxdemo/internal/show/load"
)

// An option is a row of one of the page's lists.
type option struct {
	ID    string `json:"id"`
	Name  string `json:"name"`
	Group string `json:"group,omitempty"`
}

// A list has its options in order, and the ID of the one that is chosen.
type list struct {
	Options []option `json:"options"`
	Chosen  string   `json:"chosen"`
	Broken  bool     `json:"broken,omitempty"` // that one cannot be played
}

// An offer is a transition that can be chosen. Its ID tells no path.
type offer struct {
	option
	spec transition.Spec
}

// A variation is a look or a direction: keys and their values in turn, of which the first is the point.
type variation struct {
	id, name string
	keys     []string
}

var (
	looks = []variation{
		{"", "Usual", nil},
		{"warp", "Warp", []string{"warp", "0.12", "softness", "0.35"}},
		{"blur", "Blur", []string{"blur", "0.03", "softness", "0.5"}},
		{"pixelate", "Pixelate", []string{"pixelate", "0.08", "softness", "0.5"}},
		{"tiles", "Turning tiles", []string{"tiles", "12", "softness", "0.35"}},
		{"edge", "Glowing edge", []string{"edge", "orange"}},
		{"black", "Through black", []string{"through", "black", "softness", "0.5"}},
		{"white", "Through white", []string{"through", "white", "softness", "0.5"}},
	}
	directions = []variation{
		{"", "Usual", nil},
		{"left", "Left", []string{"direction", "left"}}, {"right", "Right", []string{"direction", "right"}},
		{"up", "Up", []string{"direction", "up"}}, {"down", "Down", []string{"direction", "down"}},
		{"in", "In", []string{"direction", "in"}}, {"out", "Out", []string{"direction", "out"}},
	}

	groups = map[string]string{"set": "Mixes", "builtin": "Wipes", "move": "Moves", "3d": "3D", "shader": "Shaders"}
	titles = map[string]string{
		"set:calm": "Calm mix", "set:lively": "Lively mix", "set:all": "All in turn", "builtin:picture": "Highlights first",
		"3d:page": "Page curl", "shader:leak": "Light leak", "shader:whip": "Whip pan",
	}
	wordBreak = regexp.MustCompile(`[-_ ]+|(\p{Ll})(\p{Lu})`)
)

// apply returns a transition with the variation, unless it does not take the keys.
func (v variation) apply(spec transition.Spec) (_ transition.Spec, err error) {
	for pair := range slices.Chunk(v.keys, 2) {
		if spec, err = spec.With(pair[0], pair[1]); err != nil {
			break
		}
	}
	return spec, err
}

func offerOf(spec transition.Spec) offer {
	id, group := spec.String(), "In this show"
	prefix, name, _ := strings.Cut(spec.Name, ":")
	if spec.Paths() != nil {
		id = fmt.Sprintf("%x", uint64(remote.IDOf(id)))
	}
	if spec.Path() != "" {
		name = strings.TrimSuffix(filepath.Base(spec.Name), filepath.Ext(spec.Name))
	} else {
		group = groups[prefix]
	}
	return offer{option{id, cmp.Or(titles[spec.Name], wordBreak.ReplaceAllString(name, "$1 $2")), group}, spec}
}

// A menu is the transitions that a client may choose from: the built-in ones, and the files that the show names.
type menu struct {
	loader   load.Loader
	settings *options.Options
	offers   []offer
	chosen   struct {
		offer
		look, direction string
		broken          bool
	}
}

func (s *Server) menu(ctx context.Context) *menu {
	m := &menu{
		loader: load.Loader{Context: ctx, Record: new(load.Record),
			Cache: s.definitions}, settings: s.screen.Status().Options,
	}
	var named []transition.Spec
	for _, scene := range s.library().Scenes {
		for _, spec := range scene.Slide().Transitions {
			if spec.Path() != "" && !slices.Contains(named, spec) {
				named = append(named, spec)
				m.addFiles(spec)
			}
		}
	}
	for _, name := range append(transition.Sets(), transition.Names()...) {
		m.add(transition.MustParse(name))
	}
	if saved, err := transition.Parse(s.screen.Changed()["schema"]); err == nil && !m.find(saved) {
		m.chosen.offer = offerOf(saved) // its file has gone, or a script once gave it keys
		m.chosen.Group, m.chosen.broken = "", !m.plays(saved, variation{})
		m.offers = slices.Insert(m.offers, 0, m.chosen.offer)
	}
	return m
}

// addFiles offers a file, or a folder's, with the keys that the show gives. A preset goes by its own path, so that
// a choice follows its edits, and paths are whole, so that a choice holds in any working folder.
func (m *menu) addFiles(named transition.Spec) {
	for _, member := range m.loader.Members(named, folder.Rules{}) {
		spec := named
		if member.Origin() != named.Name {
			spec = transition.OfFile(member.Origin())
			for _, key := range slices.DeleteFunc(named.Given(), func(key string) bool { return !member.Has(key) }) {
				spec, _ = spec.With(key, member.Get(key)) // the member has taken it
			}
		}
		spec = spec.MapPaths(func(path string) string {
			whole, _ := filepath.Abs(path) // without a working folder, it could not have been listed
			return whole
		})
		if read, _ := transition.Parse(spec.String()); read == spec { // a name may look as if it had keys
			m.add(spec)
		}
	}
}

// add offers a transition if it plays, under a name that no other in its group has.
func (m *menu) add(spec transition.Spec) {
	o := offerOf(spec)
	if slices.ContainsFunc(m.offers, func(other offer) bool { return other.ID == o.ID }) ||
		!slices.ContainsFunc(directions, func(v variation) bool { return m.plays(spec, v) }) {
		return
	}
	taken := func(other offer) bool { return other.Group == o.Group && strings.EqualFold(other.Name, o.Name) }
	for n, name := 2, o.Name; slices.ContainsFunc(m.offers, taken); n++ {
		o.Name = fmt.Sprintf("%s (%d)", name, n)
	}
	m.offers = append(m.offers, o)
}

// plays reports whether a transition can be read, can cross this wall, and has a use for a variation.
func (m *menu) plays(spec transition.Spec, v variation) bool {
	spec, err := v.apply(spec)
	return err == nil && slices.ContainsFunc(m.loader.Members(spec, folder.Rules{}), func(member transition.Spec) bool {
		// A shader's own blur is not the look.
		used := v.keys == nil || member.Has(v.keys[0]) && (member.HasSchema() || v.keys[0] == "direction")
		return used && member.Source() != transition.Undefined &&
			m.settings.Slide.Resolve(member).CheckWall(m.settings.Stage.Wall) == nil
	})
}

// varied returns a transition with the variation of an ID or, if that does not play, with the first that does.
func (m *menu) varied(spec transition.Spec, all []variation, id string) transition.Spec {
	playing := m.playing(spec, all)
	if len(playing) > 0 {
		spec, _ = playing[max(0, slices.IndexFunc(playing, func(v variation) bool { return v.id == id }))].apply(spec)
	}
	return spec
}

func (m *menu) playing(spec transition.Spec, all []variation) []variation {
	return slices.DeleteFunc(slices.Clone(all), func(v variation) bool { return !m.plays(spec, v) })
}

// choose returns the text of a transition that is on offer.
func (m *menu) choose(id, look, direction string) (text string, offered bool) {
	i := slices.IndexFunc(m.offers, func(o offer) bool { return o.ID == id })
	if i < 0 {
		return "", false
	}
	return m.varied(m.varied(m.offers[i].spec, looks, look), directions, direction).String(), true
}

// find undoes choose.
func (m *menu) find(saved transition.Spec) bool {
	for _, o := range m.offers {
		if o.spec.Name != saved.Name {
			continue
		}
		for _, look := range looks {
			for _, direction := range directions {
				spec, err := variation{keys: slices.Concat(look.keys, direction.keys)}.apply(o.spec)
				if err == nil && spec.String() == saved.String() {
					m.chosen.offer, m.chosen.look, m.chosen.direction = o, look.id, direction.id
					return true
				}
			}
		}
	}
	return false
}

// lists returns the page's, by the names that a choice is sent under.
func (m *menu) lists() map[string]list {
	all := list{[]option{{Name: "The show’s own"}}, m.chosen.ID, m.chosen.broken}
	for _, o := range m.offers {
		all.Options = append(all.Options, o.option)
	}
	variations := func(of []variation, chosen string) list {
		l := list{Options: []option{}, Chosen: chosen}
		if m.chosen.ID != "" {
			for _, v := range m.playing(m.chosen.spec, of) {
				l.Options = append(l.Options, option{ID: v.id, Name: v.name})
			}
		}
		return l
	}
	return map[string]list{
		"schema": all, "look": variations(looks, m.chosen.look), "direction": variations(directions, m.chosen.direction),
	}
}
