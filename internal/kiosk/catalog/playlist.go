package catalog

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"unicode"

	"github.com/fxdemo/fxdemo/internal/effect"
	"github.com/fxdemo/fxdemo/internal/options"
	"github.com/fxdemo/fxdemo/internal/patience"
	"github.com/fxdemo/fxdemo/internal/picture"
)

const largestPlaylist = 16 << 20

// A Playlist is what a kiosk plays. Folders named on the command line are a
// playlist of one entry.
type Playlist struct {
	// Top is the command line laid over the top of the playlist.
	Top      *options.Options
	Warnings []string
	Entries  []Entry
	path     string // empty if there is no file
	content  string
}

// An Entry is one [[scene]]: some pictures, or an effect, which may show some.
type Entry struct {
	Options *options.Options // its own keys, laid over the playlist's Top
	Text    string
	Line    int
	// Faces are the files that an effect's pictures stand for, in a Snapshot.
	Faces []string

	pictures []string // files, folders and globs
	written  string   // its keys and values, by which it is known after an edit
}

// Name returns what a message calls the entry.
func (e *Entry) Name() string { return fmt.Sprintf("the scene at line %d", e.Line) }

// Bare returns an error if the entry names pictures for its effect, and there are none.
func (e *Entry) Bare() error {
	if len(e.pictures) > 0 && len(e.Faces) == 0 {
		return fmt.Errorf("%s: no pictures for the %s", strings.Join(e.pictures, ", "), e.Options.Mode)
	}
	return nil
}

// Load returns the playlist that a kiosk's command line names.
func Load(flags *options.Options) (*Playlist, error) {
	path := flags.Paths[0]
	if !options.IsPlaylist(path) {
		return &Playlist{Top: flags, Entries: []Entry{{Options: flags, pictures: flags.Paths}}}, nil
	}
	if info, err := os.Stat(path); err == nil && (!info.Mode().IsRegular() || info.Size() > largestPlaylist) {
		return nil, fmt.Errorf("%s: a playlist must be a file of at most %d MB", path, largestPlaylist>>20)
	}
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, picture.FileError(path, err)
	}
	list := &Playlist{Top: flags.Clone(), path: path, content: string(content)}
	if err := list.parse(flags); err != nil {
		return nil, list.blame(err)
	}
	return list, nil
}

// blame puts the playlist's name and line before an error, if it has them.
func (p *Playlist) blame(err error) error {
	at, hasLine := errors.AsType[lineError](err)
	switch {
	case p.path == "":
		return err
	case hasLine:
		return fmt.Errorf("%s: line %d: %w", p.path, at.line, err)
	}
	return fmt.Errorf("%s: %w", p.path, err)
}

func (p *Playlist) parse(flags *options.Options) error {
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
	for _, a := range top {
		into := p.Top
		if flags.Given(a.key) {
			into = flags.Clone() // overridden, but still checked
		}
		if err := p.assign(into, a, options.Top); err != nil {
			return err
		}
		if !into.Smooth {
			return errorAt(a.line, "a kiosk always fades smoothly")
		}
	}
	for _, scene := range sections[1:] {
		e, err := p.parseScene(scene)
		if err != nil {
			return err
		}
		p.Entries = append(p.Entries, e)
	}
	if len(p.Entries) == 0 {
		return errors.New(`it has no scene: add the lines [[scene]] and pictures = "FOLDER"`)
	}
	return nil
}

func (p *Playlist) parseScene(scene section) (e Entry, err error) {
	e = Entry{Options: p.Top.Clone(), Line: scene.line}
	o := e.Options
	for _, a := range scene.assignments {
		e.written += fmt.Sprintf("%s=%q\n", a.key, a.values)
		name, _, _ := strings.Cut(a.key, ".")
		if effect.Named(name) != nil && o.Effect == nil {
			o.SetMode(options.Mode(name))
		}
		switch {
		case effect.Named(name) != nil && o.Mode != options.Mode(name):
			err = errorAt(a.line, "a scene cannot be both %s and %s: start another with [[scene]]", o.Mode, name)
		case effect.Named(a.key) != nil:
			if !a.isTable && !slices.Equal(a.values, []string{"true"}) {
				err = errorAt(a.line, "%s must be a table of settings, as in %[1]s = {}", name)
			}
		case a.key == "pictures":
			e.pictures, err = p.resolve(a)
		case a.key == "text":
			e.Text = strings.Join(a.values, "\n")
		default:
			err = p.assign(o, a, options.PerScene)
		}
		if err != nil {
			return e, err
		}
	}
	switch {
	case o.Effect == nil && len(e.pictures) == 0:
		err = errors.New("this scene shows nothing: give it pictures, tunnel or quad3d")
	case o.Effect != nil && len(e.pictures) > 0 && !o.Kind().Pictures:
		err = fmt.Errorf("a %s takes no pictures: start another scene with [[scene]]", o.Mode)
	case o.Hold+o.Over == 0:
		err = errors.New("hold and over cannot both be 0")
	case o.Effect != nil:
		err = o.Effect.Check()
	}
	if err != nil {
		return e, lineError{scene.line, err}
	}
	return e, nil
}

func (p *Playlist) assign(o *options.Options, a assignment, place options.Use) (err error) {
	option, known := o.Find(a.key)
	switch {
	case known && option.Use.Has(options.Top) && !option.Use.Has(place):
		return errorAt(a.line, "%s is for the whole show: move it above the first [[scene]]", a.key)
	case !known || !option.Use.Has(place) || a.isTable:
		return errorAt(a.line, "unknown key %q: the keys here are %s", a.key, keys(o, a.key, place))
	case option.IsPath() || a.key == "schema":
		if a.values, err = p.resolve(a); err != nil {
			return err
		}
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
	if o.Effect != nil && strings.HasPrefix(wrong, string(o.Mode)+".") {
		return strings.Join(o.EffectNames(), ", ")
	}
	names := []string{"version", "[[scene]]"}
	if place == options.PerScene {
		names = []string{"pictures", "text"}
		for _, kind := range effect.Kinds {
			names = append(names, kind.Name)
		}
	}
	for _, option := range o.Table() {
		if option.Use.Has(place | options.Flag) {
			names = append(names, option.Name)
		}
	}
	return strings.Join(names, ", ")
}

// resolve makes paths relative to the playlist, whichever system they were typed on.
func (p *Playlist) resolve(a assignment) ([]string, error) {
	paths := make([]string, len(a.values))
	for i, path := range a.values {
		if path == "" || strings.ContainsFunc(path, unicode.IsControl) {
			return nil, errorAt(a.line, "%q is not a path: write paths with /", path)
		}
		path = filepath.FromSlash(strings.ReplaceAll(path, `\`, "/"))
		_, builtin := options.Builtin(path)
		home, _ := os.UserHomeDir()
		if rest, inHome := strings.CutPrefix(filepath.ToSlash(path), "~/"); inHome {
			path = filepath.Join(home, rest)
		} else if !builtin && !filepath.IsAbs(path) {
			path = filepath.Join(filepath.Dir(p.path), path)
		}
		paths[i] = path
	}
	return paths, nil
}

// named lists the paths of pictures, schemas and sprites that an entry names.
func (e *Entry) named() []string {
	o := e.Options.Clone()
	o.Paths = e.pictures
	return o.Inputs()
}

// Missing returns an error for the first named path that does not exist. One
// that gives no answer is left for the show to deal with.
func (p *Playlist) Missing(ctx context.Context) error {
	for _, e := range p.Entries {
		for _, path := range e.named() {
			_, err := patience.Watch(ctx, path, func(func()) (os.FileInfo, error) { return os.Stat(fixedPart(path)) })
			if err != nil && !errors.Is(err, syscall.ETIMEDOUT) {
				return p.blame(lineError{e.Line, picture.FileError(path, err)})
			}
		}
	}
	return nil
}

// Files lists every file that the playlist reads, once each.
func (p *Playlist) Files(ctx context.Context, problem func(error)) (files []string) {
	var named []string
	for _, e := range p.Entries {
		named = append(named, e.named()...)
	}
	slices.Sort(named)
	for _, path := range slices.Compact(named) {
		files = append(files, Find(ctx, path, problem)...)
	}
	return files
}
