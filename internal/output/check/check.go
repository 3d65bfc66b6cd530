// Package check gives a verdict on files, folders and playlists: what plays, what does not and why, and what is
// wrong with a schema.
package check

import (
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"log"
	"slices"
	"strings"

	"github.com/fxdemo/fxdemo/internal/config/hidden"
	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/config/playlist"
	"github.com/fxdemo/fxdemo/internal/draw/transition"
	"github.com/fxdemo/fxdemo/internal/host/service"
	"github.com/fxdemo/fxdemo/internal/host/timeout"
	"github.com/fxdemo/fxdemo/internal/kiosk/catalog"
	"github.com/fxdemo/fxdemo/internal/media/clip"
	"github.com/fxdemo/fxdemo/internal/media/folder"
	"github.com/fxdemo/fxdemo/internal/media/model"
	"github.com/fxdemo/fxdemo/internal/media/pdf"
	"github.com/fxdemo/fxdemo/internal/media/picture"
	"github.com/fxdemo/fxdemo/internal/media/review"
	"github.com/fxdemo/fxdemo/internal/media/sound"
	"github.com/fxdemo/fxdemo/internal/show/load"
)

var noSize image.Point

// A checker opens files as a show would, each of them once.
type checker struct {
	report
	ctx     context.Context
	hidden  *hidden.List
	usable  map[string]bool // of the files seen so far
	judged  map[transition.Spec]bool
	schemas []*schemaEntry
}

// A schemaEntry is a file that was judged as a schema.
type schemaEntry struct {
	*entry
	role
	likeness  review.Likeness
	asPicture *review.File // in case it turns out to be none
}

// A role is what is known of a file from where it was named.
type role struct {
	slide     *options.Slide
	source    func(path string) string           // of the file that plays in its place; may be nil
	blame     func(path string, err error) error // adds the playlist's line; may be nil
	schema    guess
	spec      transition.Spec // if it is known for a transition
	use       review.Use
	stage     image.Point // if it was given
	onDisplay bool        // the stage is otherwise a display, whatever the pictures' shape
}

// A guess is whether a file is meant as a schema.
type guess int

const (
	no guess = iota
	perhaps
	yes
)

// Run prints a report on each of the options' paths and schemas. It fails if anything cannot be used, or with
// -strict if there is a warning.
func Run(ctx context.Context, out io.Writer, o *options.Options, hiding *hidden.List) error {
	c := &checker{report: report{out: out, json: o.Review.JSON}, ctx: ctx, hidden: hiding, usable: map[string]bool{}}
	c.judged = map[transition.Spec]bool{}
	c.transitions(role{slide: &o.Slide, stage: o.Stage.Size})
	for _, path := range o.Paths {
		c.show(o.AsKiosk(path))
	}
	c.judgeShapes(o.Paths)
	tally, err := c.finish()
	switch all := tally[review.OK] + tally[review.Warning] + tally[review.Bad]; {
	case tally[review.Bad] > 0:
		return fmt.Errorf("%d of %d cannot be used", tally[review.Bad], all)
	case tally[review.Warning] > 0 && o.Review.Strict:
		return fmt.Errorf("-strict: there are warnings for %d of %d", tally[review.Warning], all)
	}
	return err
}

// show reports on one argument, as a kiosk would play it.
func (c *checker) show(flags *options.Options) {
	path := flags.Paths[0]
	isPlaylist := options.IsPlaylist(path)
	list, err := playlist.Load(flags)
	if err == nil {
		err = list.Missing(c.ctx)
	}
	if err != nil {
		c.add(review.Unusable(path, err))
		return
	}
	for _, warning := range list.Warnings {
		log.Print(warning)
	}
	pictures := perhaps
	if isPlaylist {
		pictures = no
		playlist := &entry{file: review.New(path, "playlist with no mistakes", noSize), pending: true}
		c.append(playlist) // its verdict waits for its scenes
	}
	snapshot, _ := catalog.Once(c.ctx, list, list.Top.Stage.Size.Y > list.Top.Stage.Size.X) // files says what is wrong
	alone, seen, judged := true, map[string]bool{}, len(c.judged)
	for _, e := range snapshot.Entries {
		r := role{slide: e.Slide(), source: e.Source, blame: list.Blame, stage: list.Top.Stage.Size, onDisplay: isPlaylist}
		c.transitions(r)
		for _, named := range slices.DeleteFunc(e.Named(), func(path string) bool { return path == r.slide.Font }) {
			c.file(named, r)
		}
		r.schema, r.use.Smooth = pictures, flags.Slide.Smooth.Given
		for _, named := range e.Pictures {
			if key := fmt.Sprint(named, e.Slide().Rules(nil)); !seen[key] {
				seen[key] = true
				alone = slices.Equal(c.files(named, r), []string{named})
			}
		}
	}
	if len(snapshot.Items) == 0 && !isPlaylist && len(c.judged) > judged { // it is a folder of transitions
		return
	}
	if isPlaylist || !alone || flags.Timed() || snapshot.Entries[0].CaptionFormat() != "" {
		c.summarise(flags, snapshot)
	}
}

// transitions reports on the schemas that the role's options name.
func (c *checker) transitions(r role) {
	r.schema = yes
	for _, spec := range r.slide.Transitions {
		if _, seen := c.usable[spec.Name]; seen && spec.Source() != transition.Undefined {
			continue
		}
		r.use = r.slide.SchemaUse(spec)
		r.use.Smooth = r.use.Smooth || r.onDisplay && !spec.Classic() // as in any kiosk
		if r.spec = spec; spec.Path() != "" {
			c.files(spec.Name, r)
		} else if r.blame == nil || spec.Paths() != nil { // and not if a playlist merely uses it
			c.transition(spec, r)
		}
	}
}

// transition reports on one that is more than a picture, unless that has been done.
func (c *checker) transition(spec transition.Spec, r role) {
	if c.judged[spec] {
		return
	}
	file := load.Loader{Context: c.ctx, Slide: r.slide, Record: new(load.Record)}.Review(spec, r.stage)
	if c.judged[spec] = true; file.Cause != nil {
		c.fail(file.Path, file.Cause, r)
		return
	}
	c.usable[spec.Name] = true
	c.add(file)
}

// files reports on what a path stands for, and returns those that play.
func (c *checker) files(named string, r role) []string {
	failed := false
	rules := r.slide.Rules(func(err error) {
		failed = true
		path := review.OutOfReach(err).Path
		c.fail(path, options.WithHint(path, err), r)
	})
	rules.Clips, rules.Transitions = rules.Clips || r.schema == yes, r.schema != no
	rules.LeftOut = func(path, reason string) {
		if _, seen := c.usable[path]; !seen {
			c.add(review.Omitted(path, reason))
		}
	}
	files, first := folder.Paths(c.ctx, named, rules), len(c.schemas)
	if len(files) == 0 && !failed {
		c.fail(named, errors.New("there are no pictures in it"), r)
	}
	for _, file := range files {
		switch spec := transition.OfFile(file); {
		case r.schema == no || spec.Source() == transition.File || r.schema == perhaps && spec.Source() == transition.Video:
			c.file(file, r)
		case r.schema == perhaps:
			c.transition(spec, r)
		case file == named:
			c.transition(r.spec, r)
		default:
			c.transition(spec.Inherit(r.spec), r)
		}
	}
	if r.schema == yes {
		c.usable[named] = c.usable[named] || len(files) > 0 && files[0] != named
	}
	// A few grey pictures among many are photographs.
	if found := c.schemas[first:]; 2*len(found) <= len(files) {
		for _, s := range found {
			if s.likeness != review.Certain {
				s.file, s.pending = s.asPicture, false
			}
		}
	}
	c.flush()
	return files
}

// fail reports a file that cannot be used, with the playlist's line that names it.
func (c *checker) fail(path string, err error, r role) {
	f := review.Unusable(path, err)
	if r.blame != nil {
		if place, found := strings.CutSuffix(r.blame(path, err).Error(), ": "+err.Error()); found {
			message := &f.Findings[0].Message
			reason, _, _ := strings.Cut(*message, service.Continuation)
			*message = reason + " (" + place + ")" + (*message)[len(reason):]
		}
	}
	c.usable[path] = false
	c.add(f)
}

// file reports on a file, unless that has been done.
func (c *checker) file(path string, r role) {
	if _, seen := c.usable[path]; seen {
		return
	}
	source := path
	if r.source != nil {
		source = r.source(path)
	}
	if errors.Is(errors.Join(c.hidden.Check(c.ctx, path), c.hidden.Check(c.ctx, source)), hidden.ErrHidden) {
		c.usable[path] = false
		c.add(review.Omitted(path, "it has been hidden from the remote"))
		return
	}
	s, err := timeout.Decode(c.ctx, source, func() (*schemaEntry, error) { return c.open(source, r) })
	if err != nil {
		c.fail(path, err, r)
		return
	}
	for _, f := range []*review.File{s.file, s.asPicture} {
		if f != nil && f.Path != path {
			f.Path, f.Detail = path, strings.TrimPrefix(f.Detail+", as its replacement", ", ")
		}
	}
	c.usable[path] = true
	if s.pending {
		c.schemas = append(c.schemas, s)
	}
	c.append(s.entry)
}

// open reviews a PDF, a clip, a model, a picture or a schema. Only a schema is pending.
func (c *checker) open(path string, r role) (*schemaEntry, error) {
	s := &schemaEntry{entry: new(entry), role: r, likeness: review.Certain}
	if pdf.Is(path) && r.slide.Effect == nil && r.schema != yes {
		var err error
		s.file, err = c.reviewPDF(path)
		return s, err
	}
	if r.slide.Moves(path) && r.slide.Effect == nil && r.schema != yes {
		info, err := clip.Probe(c.ctx, path)
		if err != nil {
			return nil, err
		}
		if info.Length > 0 {
			s.file = review.Clip(path, info)
			return s, c.verify(path, info, r)
		}
	}
	if model.IsName(path) && (r.slide.Effect != nil || r.schema == perhaps) {
		f, err := model.Load(path)
		if err != nil {
			return nil, err
		}
		s.file = c.reviewModel(path, f)
		return s, nil
	}
	if r.schema != yes {
		small, err := picture.Open(c.ctx, path, image.Pt(256, 256))
		if err != nil {
			return nil, err
		}
		s.asPicture, s.likeness = review.Picture(path, small.Header), review.Unlike
		if r.schema == perhaps {
			s.likeness = review.LikenessOf(path, small)
		}
	}
	s.file = s.asPicture
	if s.likeness == review.Unlike {
		return s, nil
	}
	exact, err := picture.Load(path) // as a fade reads it
	switch {
	case err == nil:
		s.file, s.pending = review.AsSchema(path, exact, r.use), true
	case r.schema == yes:
		return nil, err
	}
	return s, nil
}

// verify tries a clip's picture, and its sound if that is wanted.
func (c *checker) verify(path string, info clip.Info, r role) error {
	if err := clip.Verify(c.ctx, path, info); err != nil || !r.slide.Sound {
		return err
	}
	track, err := sound.OpenClip(c.ctx, path, info, clip.Options{})
	track.Close()
	return err
}

// reviewPDF draws every page, since one that is bad has the whole file skipped.
func (c *checker) reviewPDF(path string) (*review.File, error) {
	pages, err := pdf.Pages(c.ctx, path)
	f, warned := review.New(path, "PDF", noSize), map[string]bool{"": true}
	f.Detail = review.Counted(pages, "page")
	for number := 1; number <= pages && err == nil; number++ {
		var page pdf.Page
		if page, err = pdf.Read(c.ctx, path, number, image.Pt(256, 256)); !warned[page.Warning] {
			warned[page.Warning] = true
			f.Add(review.Warning, "font", "page %d: %s", number, page.Warning)
		}
	}
	return f, err
}
