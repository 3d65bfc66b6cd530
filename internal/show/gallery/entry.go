// Package gallery plays many transitions at once in a grid, and reports on each.
package gallery

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/draw/transition"
	"github.com/fxdemo/fxdemo/internal/host/disk"
	"github.com/fxdemo/fxdemo/internal/host/timeout"
	"github.com/fxdemo/fxdemo/internal/media/clip"
	"github.com/fxdemo/fxdemo/internal/media/folder"
	"github.com/fxdemo/fxdemo/internal/media/picture"
	"github.com/fxdemo/fxdemo/internal/media/review"
	"github.com/fxdemo/fxdemo/internal/scene"
	"github.com/fxdemo/fxdemo/internal/show/load"
)

// mostEntries is far more than anyone looks through: 200 pages.
const mostEntries = 10_000

// An entry is one version of a transition.
type entry struct {
	spec  transition.Spec // as written, without the flags
	name  string          // its text, less the folder that was named
	stamp disk.Stamp
}

// list returns what the options name, and the files that were found and are not
// played. One that cannot be read is an entry too, so that it gets its reason.
func list(ctx context.Context, o *options.Options) (entries []entry, leftOut []*review.File, _ error) {
	seen := map[transition.Spec]bool{}
	add := func(spec transition.Spec, within string) {
		e := entry{spec: spec, name: strings.TrimPrefix(spec.String(), within)}
		if spec.Path() != "" {
			e.stamp = disk.StampOf(spec.Name)
		}
		if !seen[spec] {
			entries, seen[spec] = append(entries, e), true
		}
	}
	rules := folder.Rules{Clips: true, Exclude: o.Slide.Exclude}
	rules.LeftOut = func(path, reason string) { leftOut = append(leftOut, review.Omitted(path, reason)) }
	rules.Problem = func(err error) { add(transition.OfFile(review.OutOfReach(err).Path), "") }
	for _, named := range o.Slide.Transitions {
		if named.Source() != transition.File {
			for _, member := range named.Members() {
				add(member, "")
			}
			continue
		}
		within := filepath.Clean(named.Name) + "/"
		for _, path := range folder.Paths(ctx, named.Name, rules) {
			if path == named.Name || !disk.IsAmong(path, o.Paths) {
				add(transition.OfFile(path).Inherit(named), within)
			}
		}
	}
	switch first := o.Slide.Transitions[0].Name; {
	case len(entries) == 0:
		return nil, leftOut, fmt.Errorf("%s: there are no schemas in it", first)
	case len(entries) > mostEntries:
		return nil, nil, fmt.Errorf("%s: there are %d, and a gallery holds %d: name a smaller folder",
			first, len(entries), mostEntries)
	}
	return entries, leftOut, ctx.Err()
}

// judge gives an entry the verdict that -check does, for pictures of a size.
func (e entry) judge(ctx context.Context, o *options.Options, stage image.Point) *review.File {
	path := e.spec.Path()
	if path == "" {
		return review.New(e.spec.String(), "built in", image.Point{})
	}
	file, err := timeout.Decode(ctx, path, func() (*review.File, error) {
		if e.spec.Source() == transition.Video {
			info, err := clip.Probe(ctx, path)
			return review.Clip(path, info), err
		}
		p, err := picture.Load(path)
		if err != nil {
			return nil, err
		}
		file := review.AsSchema(path, p, o.Slide.SchemaUse(e.spec))
		file.JudgeShape(stage)
		return file, nil
	})
	if err != nil {
		return review.Unusable(path, err)
	}
	return file
}

// A backdrop is the two pictures at a small size, which all tiles share.
type backdrop struct {
	options  *options.Options
	view     pixels.View
	from, to *image.RGBA
}

func (b *backdrop) loader(ctx context.Context) load.Loader {
	exact := b.options.Export.Target != options.ToWindow
	return load.Loader{Context: ctx, View: b.view, Slide: &b.options.Slide, Exact: exact, Record: new(load.Record)}
}

func newBackdrop(ctx context.Context, o *options.Options, view pixels.View) (*backdrop, error) {
	b := &backdrop{options: o, view: view}
	from, fromErr := b.loader(ctx).Still(o.Paths[0])
	to, toErr := b.loader(ctx).Still(o.Paths[1])
	b.from, b.to = from.Picture, to.Picture
	return b, cmp.Or(fromErr, toErr)
}

// fade opens an entry between the two pictures. A matte plays until ctx ends.
func (b *backdrop) fade(ctx context.Context, e entry) (*scene.Fade, error) {
	opening := func() (*image.RGBA, error) {
		to := *b.to
		to.Pix = slices.Clone(to.Pix)
		return b.view.Order(&to), nil
	}
	by, _, err := b.loader(ctx).Transition(b.options.Slide.Resolve(e.spec), opening)
	if err != nil {
		return nil, err
	}
	return &scene.Fade{
		From: &scene.Still{Picture: b.from}, To: &scene.Still{Picture: b.to},
		Transition: by, Over: b.options.Slide.Over, View: b.options.Slide.View,
	}, nil
}

// rest is how long a tile stays on each picture.
const rest = 600 * time.Millisecond

// lapOf returns the time that a tile takes to go there and back.
func lapOf(o *options.Options) time.Duration { return 2 * (o.Slide.Over + rest) }

// thereAndBack returns a lap, which ends as it starts.
func thereAndBack(there *scene.Fade) scene.Scene {
	back := *there
	back.From, back.To, back.Start = there.To, there.From, there.Over+rest
	return scene.Sequence{there, &back}
}
