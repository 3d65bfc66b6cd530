package options

import (
	"cmp"
	"context"
	"errors"
	"image"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/fxdemo/fxdemo/internal/draw/transition"
	"github.com/fxdemo/fxdemo/internal/host/timeout"
	"github.com/fxdemo/fxdemo/internal/media/folder"
	"github.com/fxdemo/fxdemo/internal/media/model"
	"github.com/fxdemo/fxdemo/internal/media/pdf"
	"github.com/fxdemo/fxdemo/internal/media/picture"
	"github.com/fxdemo/fxdemo/internal/media/review"
	"github.com/fxdemo/fxdemo/internal/media/sound"
	"github.com/fxdemo/fxdemo/internal/value/filetype"
	"github.com/fxdemo/fxdemo/internal/value/setting"
)

// This file decides what bare paths mean, be they typed, dropped, pasted or opened.

// A Well is a place that paths were given for.
type Well string

// The wells.
const (
	Anywhere       Well = ""
	FromWell       Well = "FROM"
	ToWell         Well = "TO"
	TransitionWell Well = "schema"
)

// A meaning is the command that some paths stand for.
type meaning struct {
	mode                      Mode
	paths, transitions, songs []string
	model                     string
	numbers                   []string // MS and SPEED
	many                      bool     // one of the paths is a folder, a glob, a PDF or a playlist
	onlySongs                 bool     // for the show that is playing
}

// sorted puts each of some arguments where it belongs, as far as it tells that by itself.
func sorted(ctx context.Context, args []string) (m meaning) {
	isNumber := func(arg string) bool {
		return !isFile(arg) && arg != "" && strings.ContainsRune("0123456789-.", rune(arg[0])) &&
			setting.Duration(new(time.Duration), math.MinInt64).Set(arg) == nil
	}
	for i, arg := range args {
		info, err := os.Stat(arg)
		isFolder, numbered := err == nil && info.IsDir(), i+1 < len(args) && isNumber(args[i+1])
		switch {
		case i >= 3 && isNumber(arg):
			m.numbers = append(m.numbers, arg)
		case isFolder && hasOnlyDefinitions(arg), !isFolder && isTransition(arg), i == 2 && numbered:
			m.transitions = append(m.transitions, arg)
		case isFolder || folder.FixedPart(arg) != arg || pdf.Is(arg) || IsPlaylist(arg):
			m.paths, m.many = append(m.paths, arg), true
		case model.IsName(arg) && m.model == "":
			m.model = arg
		case sound.IsName(arg):
			m.songs = append(m.songs, arg)
		default:
			m.paths = append(m.paths, arg)
		}
	}
	if last := len(m.paths) - 1; (last == 0 || last == 2) && !m.many && m.transitions == nil && m.model == "" &&
		looksLikeSchema(ctx, m.paths[last]) {
		m.paths, m.transitions = m.paths[:last], m.paths[last:]
	}
	return m
}

func hasOnlyDefinitions(name string) bool {
	entries, _ := os.ReadDir(name) // a show says what is wrong
	isPicture := func(e fs.DirEntry) bool {
		return e.IsDir() || filepath.Ext(e.Name()) != "" && (picture.LikelyName(e.Name()) || filetype.IsVideo(e.Name()))
	}
	return !slices.ContainsFunc(entries, isPicture) &&
		slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return filetype.IsDefinition(e.Name()) })
}

// looksLikeSchema goes by -check, except that a camera's format is a photo even in black and white.
func looksLikeSchema(ctx context.Context, path string) bool {
	small, err := timeout.Decode(ctx, path, func() (*picture.Picture, error) {
		header, err := picture.Probe(path)
		if err != nil || header.Format == "JPEG" || header.Format == "HEIC" {
			return nil, err
		}
		return picture.Open(ctx, path, image.Pt(256, 256))
	})
	return err == nil && small != nil && review.LikenessOf(path, small) != review.Unlike
}

// meaningOf returns what some arguments stand for, when they are given to a show that is playing, or else to none.
func meaningOf(ctx context.Context, args []string, playing *Options, well Well) (meaning, error) {
	if well != Anywhere && len(args) == 1 {
		return inWell(args[0], playing, well), nil
	}
	m, sides := sorted(ctx, args), SamplePictures
	if playing != nil && playing.Mode == FadeMode {
		sides = playing.Paths
	}
	slideshow := playing != nil && playing.Mode == KioskMode
	switch count, one := len(m.paths), len(m.transitions) == 1 && !isSeveral(m.transitions[0]); {
	case m.model != "":
		m.mode = "quad3d"
	case count == 0 && m.transitions == nil && playing == nil:
		m.mode = DemoMode
	case count == 0 && (m.transitions == nil || slideshow):
		m.mode, m.paths, m.onlySongs = playing.Mode, playing.Paths, m.transitions == nil
	case count == 0 && one:
		m.mode, m.paths = FadeMode, sides
	case count == 0:
		m.mode, m.paths = GalleryMode, sides
	case m.many || count > 2 || m.transitions != nil && !one || count == 1 && playing == nil:
		m.mode = KioskMode
	case count == 2:
		m.mode = FadeMode
	case slideshow && !IsPlaylist(playing.Paths[0]):
		m.mode, m.paths = KioskMode, slices.Concat(playing.Paths, m.paths)
	default:
		m.mode, m.paths = FadeMode, []string{sides[1], m.paths[0]}
	}
	switch {
	case m.numbers != nil && (m.mode != FadeMode || len(m.numbers) > 2):
		return m, Misusef("%s is a number, and the form is fxdemo FROM TO TRANSITION [MS [SPEED]]", m.numbers[0])
	case m.model != "" && m.transitions != nil:
		return m, Misusef("%s is a model, and so takes no transition", m.model)
	}
	return m, nil
}

// inWell takes a path for what the well holds, whatever it looks like.
func inWell(path string, playing *Options, well Well) meaning {
	m := meaning{mode: playing.Mode, paths: slices.Clone(playing.Paths)}
	switch well {
	case FromWell:
		m.paths[0] = path
	case ToWell:
		m.paths[1] = path
	default:
		if m.transitions = []string{path}; m.mode == FadeMode && isSeveral(path) {
			m.mode = GalleryMode
		} else if m.mode != FadeMode && m.mode != KioskMode {
			m.mode, m.paths = FadeMode, SamplePictures
		}
	}
	return m
}

// isSeveral reports whether a transition's text is a set's, a folder's or a glob's.
func isSeveral(text string) bool {
	spec, err := ParseTransition(text)
	info, missing := os.Stat(folder.FixedPart(spec.Name))
	return err == nil && (spec.Source() == transition.Set || missing == nil && info.IsDir() && spec.Path() != "")
}

// take makes o the command that was meant.
func (o *Options) take(m meaning) error {
	set := func(name, called string, texts ...string) error {
		if err := o.Set(name, texts...); err != nil {
			return Misusef("%s %w", called, err)
		}
		return nil
	}
	o.Paths, o.Window.Studio = m.paths, m.mode != DemoMode && m.mode != GalleryMode
	var errs []error
	if m.transitions != nil {
		errs = append(errs, set("schema", "the transition", m.transitions...))
	}
	if m.songs != nil {
		errs = append(errs, set("music", "the music", m.songs...))
	}
	if m.model != "" {
		errs = append(errs, set("quad3d.shape", "the model", m.model))
	}
	for i, number := range m.numbers {
		errs = append(errs, set([]string{"MS", "SPEED"}[i], []string{"the duration MS", "the speed"}[i], number))
	}
	switch {
	case m.mode == KioskMode && !o.given["fullscreen"] && !o.Window.Screensaver && o.Export.Target == ToWindow:
		errs = append(errs, o.Set("fullscreen", "false")) // as a flag, so that a playlist cannot undo it
	case m.mode == FadeMode && !m.onlySongs:
		o.takeFade()
	}
	return cmp.Or(errs...)
}

func (o *Options) takeFade() {
	if o.Slide.Transitions == nil {
		_ = o.Set("schema", "builtin:clouds")
	}
	if !o.given["SPEED"] && !o.given["rate"] && !o.given["smooth"] {
		_ = o.Set("smooth", "true")
	}
	if !o.given["fit"] { // two photos seldom have one shape
		_ = o.Set("fit", string(picture.Auto))
	}
	if !o.given["MS"] && slices.ContainsFunc(o.Paths, filetype.IsVideo) { // a clip may be shorter than the usual
		o.Fade.Length = time.Second
	}
	o.loop = o.loop && o.Export.Target != ToWindow // the studio has a loop of its own, which rests at each end
	o.resolve()
}

// WithPaths returns the command that o becomes when it is given some paths. It reads the disk. What does not change
// the mode keeps the settings, and all keeps the music.
func (o *Options) WithPaths(ctx context.Context, paths []string, well Well) (*Options, error) {
	m, err := meaningOf(ctx, paths, o, well)
	if err != nil {
		return nil, err
	}
	if _, problems := (sound.Songs{Paths: m.songs}).Measure(ctx); len(problems) > 0 {
		return nil, problems[0]
	}
	next := o.Reopened()
	if m.mode != o.Mode || m.model != "" || !slices.Equal(m.paths, o.Paths) && IsPlaylist(m.paths[0]) {
		next = New(m.mode)
		next.Show.Music, next.Show.Volume = o.Show.Music, o.Show.Volume
		next.given["music"], next.given["volume"] = o.given["music"], o.given["volume"]
	}
	if err := next.take(m); err != nil {
		return nil, err
	}
	next.Window.Chooser = m.mode == GalleryMode
	if len(m.transitions) > 0 && next.Slide.Transitions[0].Source() != transition.File {
		next.dropKeys() // it is to look as it did in the gallery, though one painted schema is tried as the last was
	}
	if next.Mode == KioskMode && len(next.Paths) > 1 && slices.ContainsFunc(next.Paths, IsPlaylist) {
		return nil, errors.New("a playlist plays alone: name the folders in it")
	}
	return next, next.Agree()
}

// dropKeys forgets the flags that are default keys, and the classic law.
func (o *Options) dropKeys() {
	for _, name := range append(o.Slide.Keys.Given(), "SPEED", "rate") {
		delete(o.given, name)
	}
	o.Slide.Keys, o.Fade.Rate = o.Slide.Keys.Bare(), 0
	_ = o.Set("smooth", "true")
}
