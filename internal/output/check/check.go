// Package check tells the truth about files, folders and playlists: what plays,
// what does not and why, and how a schema would steer a fade.
package check

import (
	"context"
	"fmt"
	"image"
	"io"
	"log"
	"time"

	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/host/service"
	"github.com/fxdemo/fxdemo/internal/host/timeout"
	"github.com/fxdemo/fxdemo/internal/kiosk/catalog"
	"github.com/fxdemo/fxdemo/internal/media/clip"
	"github.com/fxdemo/fxdemo/internal/media/folder"
	"github.com/fxdemo/fxdemo/internal/media/picture"
)

// A report is what -check prints: a line for each file.
type report struct {
	ctx       context.Context
	out       io.Writer
	good, bad int
	usable    map[string]bool // of the files seen so far
	held      []finding       // wait for the word on whether their folder is one of schemas
}

// A finding is what is said of a good file, and what more if it is a schema.
type finding struct {
	path, plain string
	advice      []string
}

// Run prints a report on each of the options' paths. It fails if anything cannot be used.
func Run(ctx context.Context, out io.Writer, o *options.Options) error {
	r := &report{ctx: ctx, out: out, usable: map[string]bool{}}
	for _, path := range o.Paths {
		flags := o.Clone()
		flags.Mode, flags.Paths = options.Kiosk, []string{path}
		r.show(flags)
	}
	if r.bad > 0 {
		return fmt.Errorf("%d of %d cannot be used", r.bad, r.good+r.bad)
	}
	return nil
}

func (r *report) print(line string) {
	if r.held != nil {
		r.held = append(r.held, finding{plain: line})
		return
	}
	_, _ = fmt.Fprintln(r.out, service.Printable(line)) // nobody is left to tell
}

func (r *report) fail(err error) {
	r.bad++
	r.print(err.Error())
}

func (r *report) show(flags *options.Options) {
	path, isPlaylist := flags.Paths[0], options.IsPlaylist(flags.Paths[0])
	list, err := catalog.Load(flags)
	if err == nil {
		err = list.Missing(r.ctx)
	}
	if err != nil {
		r.fail(err)
		return
	}
	for _, warning := range list.Warnings {
		log.Print(warning)
	}
	if isPlaylist {
		r.good++
		r.print(path + ": playlist with no mistakes")
	}
	alone, seen := true, map[string]bool{}
	for _, e := range list.Entries {
		for _, named := range e.Pictures() {
			if key := fmt.Sprint(named, e.Options.Rules(nil)); !seen[key] {
				seen[key], alone = true, r.files(list, named, e.Options, !isPlaylist)
			}
		}
		for _, named := range e.Others() {
			for _, file := range folder.Paths(r.ctx, named, folder.Rules{Problem: r.fail}) {
				if f, ok := r.file(list, file, e.Options, usedAsSchema(named, e.Options)); ok {
					r.say(f, true)
				}
			}
		}
	}
	if isPlaylist || !alone || flags.Given("caption-format") || flags.Caption {
		r.summarise(flags, list)
	}
}

// files reports on what a path stands for, and whether that is just itself. Schemas
// are given advice if they were named, or make up most of a folder.
func (r *report) files(list *catalog.Playlist, named string, o *options.Options, maybeSchemas bool) (alone bool) {
	before, rules := r.bad, o.Rules(r.fail)
	rules.LeftOut = func(path, reason string) { r.print(path + ": left out, as " + reason) }
	files, schemas := folder.Paths(r.ctx, named, rules), 0
	if len(files) == 0 && r.bad == before {
		r.fail(list.Blame(named, fmt.Errorf("%s: there are no pictures in it", named)))
	}
	for _, file := range files {
		isSchema := no
		if maybeSchemas {
			isSchema = perhaps
		}
		f, ok := r.file(list, file, o, isSchema)
		switch {
		case ok && f.advice != nil:
			r.held, schemas = append(r.held, f), schemas+1
		case ok:
			r.say(f, false)
		}
	}
	held := r.held
	r.held = nil
	for _, f := range held {
		if f.path == "" {
			r.print(f.plain)
		} else {
			r.say(f, 2*schemas > len(files))
		}
	}
	return len(files) == 1 && files[0] == named
}

func (r *report) say(f finding, advise bool) {
	if !advise || f.advice == nil {
		r.print(f.path + ": " + f.plain)
		return
	}
	r.print(f.path + ": " + f.plain + ", " + f.advice[0])
	for _, warning := range f.advice[1:] {
		r.print(f.path + ": warning: " + warning)
	}
}

// file opens a file as a show would, once. It reports a bad one itself.
func (r *report) file(list *catalog.Playlist, path string, o *options.Options, schema guess) (f finding, ok bool) {
	if _, seen := r.usable[path]; seen {
		return f, false
	}
	f, err := timeout.Decode(r.ctx, path, func() (f finding, _ error) {
		if o.Moves(path) && o.Effect == nil && schema != yes {
			if info, err := clip.Probe(r.ctx, path); err != nil || info.Length > 0 {
				return finding{plain: fmt.Sprintf("clip %dx%d, %v", info.Size.X, info.Size.Y, info.Length.Round(time.Second/100))}, err
			}
		}
		p, err := picture.Open(r.ctx, path, image.Pt(256, 256))
		if err != nil {
			return f, err
		}
		return finding{plain: fmt.Sprintf("%s %dx%d", p.Format, p.Size.X, p.Size.Y), advice: advise(path, p, schema)}, nil
	})
	if r.usable[path] = err == nil; err != nil {
		r.fail(list.Blame(path, err))
		return f, false
	}
	r.good++
	f.path = path
	return f, true
}
