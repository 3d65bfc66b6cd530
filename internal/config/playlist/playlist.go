// Package playlist reads what a kiosk is to play, from a TOML file or from the command line.
package playlist

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"syscall"
	"unicode"

	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/draw/transition"
	"github.com/fxdemo/fxdemo/internal/host/disk"
	"github.com/fxdemo/fxdemo/internal/host/timeout"
	"github.com/fxdemo/fxdemo/internal/media/folder"
	"github.com/fxdemo/fxdemo/internal/media/text"
	"github.com/fxdemo/fxdemo/internal/scene/effect"
	"github.com/fxdemo/fxdemo/internal/value/filetype"
	"github.com/fxdemo/fxdemo/internal/value/setting"
)

const largestPlaylist = 16 << 20

// A Playlist is what a kiosk plays. Folders named on the command line are a
// playlist of one scene.
type Playlist struct {
	// Top is the command line laid over the top of the playlist.
	Top      *options.Options
	Warnings []string
	Scenes   []Scene
	path     string // empty if there is no file
	content  string
	lines    map[string]int // where each path is first named
	flags    *options.Options
}

// Load returns the playlist that a kiosk's command line names.
func Load(flags *options.Options) (*Playlist, error) {
	path := flags.Paths[0]
	if !options.IsPlaylist(path) {
		list := &Playlist{Top: flags, flags: flags, Scenes: []Scene{{Options: flags, Pictures: flags.Paths}}}
		list.warnOfVideoGlobs()
		return list.withInbox(), nil
	}
	if info, err := os.Stat(path); err == nil && (!disk.IsFile(info.Mode()) || info.Size() > largestPlaylist) {
		return nil, fmt.Errorf("%s: a playlist must be a file of at most %d MB", path, largestPlaylist>>20)
	}
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, disk.Error(path, err)
	}
	list := &Playlist{Top: flags.Clone(), path: path, content: string(content), flags: flags}
	if err := list.parse(flags); err != nil {
		return nil, list.blame(err)
	}
	list.warnOfVideoGlobs()
	return list.withInbox(), nil
}

func (p *Playlist) warnOfVideoGlobs() {
	for _, s := range p.Scenes {
		for _, path := range s.Pictures {
			if filetype.IsVideo(path) && !s.Slide().Clips && folder.FixedPart(path) != path {
				err := fmt.Errorf("%s matches videos, which play only with -clips, or clips = true in a playlist", path)
				p.Warnings = append(p.Warnings, p.Blame(path, err).Error())
			}
		}
	}
}

// Path returns the name of its file, which is empty if there is none.
func (p *Playlist) Path() string { return p.path }

// Reload reads the file again, and returns p itself if that is unchanged. The settings that are read only
// at start stay as they are, with a warning.
func (p *Playlist) Reload() (*Playlist, error) {
	list, err := Load(p.flags)
	if err != nil || list.content == p.content {
		return p, err
	}
	for _, name := range list.Top.KeepScreen(p.Top) {
		list.Warnings = append(list.Warnings, fmt.Sprintf("%s: the new %s needs a restart", p.path, name))
	}
	return list, nil
}

func (p *Playlist) withInbox() *Playlist {
	if inbox := p.Top.Remote.Inbox; inbox != "" {
		o, _ := p.Top.WithLayer(options.Layer{"clips": "true"}) // what was accepted must play
		p.Scenes = append(p.Scenes, Scene{Options: o, Pictures: []string{inbox}, Inbox: true})
	}
	return p
}

// blame puts the playlist's name and line before an error, if it has them.
func (p *Playlist) blame(err error) error {
	at, hasLine := errors.AsType[lineError](err)
	switch {
	case p.path == "":
		return err
	case hasLine && at.line == 0: // it came from a flag
		return err
	case hasLine:
		return fmt.Errorf("%s: line %d: %w", p.path, at.line, err)
	}
	return fmt.Errorf("%s: %w", p.path, err)
}

func (p *Playlist) parse(flags *options.Options) error {
	p.lines = map[string]int{}
	sections, err := readSections([]byte(p.content))
	if err != nil {
		return err
	}
	// The version comes first, since a later one may have keys that we lack.
	top := sections[0].assignments
	if i := slices.IndexFunc(top, func(a assignment) bool { return a.key == "version" }); i >= 0 {
		if version := strings.Join(top[i].values, ","); version != "1" {
			return errorAt(top[i].line, "this fxdemo reads playlists of version 1, not %s", version)
		}
		top = slices.Delete(top, i, i+1)
	}
	for _, a := range beatsLast(top) {
		into := p.Top
		if flags.Given(a.key) || isLength(a.key) && (flags.Given("hold") || flags.Given("beats")) {
			into = flags.Clone() // overridden, but still checked
		}
		if err := p.assign(into, a, options.Top); err != nil {
			return err
		}
		if !into.Slide.Smooth.Value {
			return errorAt(a.line, "a kiosk always fades smoothly")
		}
	}
	for _, scene := range sections[1:] {
		e, err := p.parseScene(scene)
		if err != nil {
			return err
		}
		p.Scenes = append(p.Scenes, e)
	}
	if len(p.Scenes) == 0 {
		return errors.New(`it has no scene: add the lines [[scene]] and pictures = "FOLDER"`)
	}
	if i := slices.IndexFunc(p.Scenes, func(s Scene) bool { return s.Slide().Beats > 0 }); i >= 0 && p.HoldsForMusic() {
		return errorAt(p.Scenes[i].Line, `a scene that lasts some beats cannot go with others whose hold is "music"`)
	}
	return nil
}

// isLength reports whether a key is one of the two that say how long a scene lasts.
func isLength(key string) bool { return key == "hold" || key == "beats" }

// beatsLast lets beats take the place of a hold, wherever that is written.
func beatsLast(all []assignment) []assignment {
	if i := slices.IndexFunc(all, func(a assignment) bool { return a.key == "beats" }); i >= 0 {
		return slices.Concat(all[:i], all[i+1:], all[i:i+1])
	}
	return all
}

func (p *Playlist) assign(o *options.Options, a assignment, place options.Use) (err error) {
	option := o.Option(a.key)
	known := option != nil
	switch {
	case known && option.Use.Has(options.Top) && !option.Use.Has(place):
		return errorAt(a.line, "%s is for the whole show: move it above the first [[scene]]", a.key)
	case known && option.Use.Has(place) && a.isTable:
		return errorAt(a.line, `%s takes a value and not a table, as in %[1]s = "%s"`, a.key, cmp.Or(option.Arg, "true"))
	case !known || !option.Use.Has(place):
		return errorAt(a.line, "unknown key %q: the keys here are %s", a.key, keys(o, a.key, place))
	}
	if isPath := option.Of(o).IsPath; isPath != nil {
		a.values, err = p.resolve(a, isPath)
	}
	if err != nil {
		return err
	}
	if err := o.Set(a.key, a.values...); err != nil {
		if a.key == "caption" {
			err = fmt.Errorf("%w: its words go in a scene's text", err)
		}
		return errorAt(a.line, "%s %w", a.key, err)
	}
	for _, warning := range o.Warnings {
		p.Warnings = append(p.Warnings, p.blame(errorAt(a.line, "%s", warning)).Error())
	}
	o.Warnings = nil
	return nil
}

// keys lists the keys that could have stood in place of a wrong one.
func keys(o *options.Options, wrong string, place options.Use) string {
	if o.Slide.Effect != nil && strings.HasPrefix(wrong, string(o.Mode)+".") {
		return strings.Join(o.EffectNames(), ", ")
	}
	names := []string{"version", "[[scene]]"}
	if place == options.PerScene {
		names = []string{"pictures", "text", "title"}
		for _, kind := range effect.Kinds {
			names = append(names, kind.Name)
		}
	}
	for _, option := range o.All() {
		if option.Use.Has(place) && !strings.Contains(option.Name, ".") {
			names = append(names, option.Name)
		}
	}
	return strings.Join(names, ", ")
}

// resolve makes paths relative to the playlist, whichever system they were typed on.
func (p *Playlist) resolve(a assignment, isPath func(string) bool) ([]string, error) {
	paths := slices.Clone(a.values)
	for i, path := range a.values {
		if isPath(path) && (path == "" || strings.ContainsFunc(path, unicode.IsControl)) {
			return nil, errorAt(a.line, "%q is not a path: write paths with /", path)
		}
		beside := func(typed string) string {
			path := setting.Beside(p.path, typed)
			p.lines[path] = cmp.Or(p.lines[path], a.lineOf(i))
			return path
		}
		if spec, hasKeys := p.withKeys(a.key, path); hasKeys {
			paths[i] = spec.MapPaths(beside).String()
		} else if isPath(path) {
			paths[i] = beside(path)
		}
	}
	return paths, nil
}

// withKeys returns the transition that a value is, if it has keys that are no part of a file's name.
func (p *Playlist) withKeys(key, value string) (transition.Spec, bool) {
	if key != "schema" {
		return transition.Spec{}, false
	}
	spec, err := transition.Parse(value) // assign reports a bad one
	_, missing := os.Lstat(setting.Beside(p.path, value))
	return spec, err == nil && missing != nil && spec.Given() != nil
}

// Named lists every path that the playlist names, be it used or not.
func (p *Playlist) Named() []string { return slices.Sorted(maps.Keys(p.lines)) }

// Missing returns an error for the first path of a scene that does not exist, or a font that cannot be used.
// One that gives no answer is left for the show.
func (p *Playlist) Missing(ctx context.Context) error {
	checked := map[string]bool{}
	for _, s := range p.Scenes {
		for _, path := range append(slices.Clip(s.Pictures), s.Named()...) {
			if checked[path] {
				continue
			}
			checked[path] = true
			err := options.Missing(ctx, path)
			if path == s.Slide().Font {
				_, err = timeout.Watch(ctx, path, func(func()) (any, error) { return text.Open(path) })
			}
			if err != nil && !errors.Is(err, syscall.ETIMEDOUT) {
				return p.Blame(path, err)
			}
		}
	}
	return nil
}

// Blame puts before an error the line that names a path, if one does.
func (p *Playlist) Blame(path string, err error) error { return p.blame(lineError{p.lines[path], err}) }
