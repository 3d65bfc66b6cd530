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
	"github.com/fxdemo/fxdemo/internal/media/folder"
	"github.com/fxdemo/fxdemo/internal/media/review"
	"github.com/fxdemo/fxdemo/internal/scene"
	"github.com/fxdemo/fxdemo/internal/show/load"
)

// mostEntries is far more than anyone looks through: 200 pages.
const mostEntries = 10_000

// An entry is one version of a transition.
type entry struct {
	spec   transition.Spec // defined if it can be, and without the flags
	name   string          // its text, less the folder that was named
	stamps string          // of the files that it reads
}

// list returns what the options name, and the files that were found and are not
// played. One that cannot be read is an entry too, so that it gets its reason.
func list(
	ctx context.Context, o *options.Options, cache *load.Cache,
) (entries []entry, leftOut []*review.File, _ error) {
	seen, loader := map[string]bool{}, load.Loader{Context: ctx, Record: new(load.Record), Cache: cache}
	add := func(spec transition.Spec, within string) {
		text := textOf(spec)
		e := entry{spec: spec, name: strings.TrimPrefix(text, within)}
		for _, path := range spec.Paths() {
			e.stamps += fmt.Sprint(disk.StampOf(path))
		}
		if !seen[text] {
			entries, seen[text] = append(entries, e), true
		}
	}
	rules := folder.Rules{Exclude: o.Slide.Exclude}
	rules.LeftOut = func(path, reason string) { leftOut = append(leftOut, review.Omitted(path, reason)) }
	rules.Problem = func(err error) { add(transition.OfFile(review.OutOfReach(err).Path), "") }
	for _, named := range o.Slide.Transitions {
		for _, member := range loader.Members(named, rules) {
			if member.Origin() == named.Name || !disk.IsAmong(member.Origin(), o.Paths) {
				add(member, filepath.Clean(named.Name)+string(filepath.Separator))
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

// textOf returns a preset's name, or else a transition's text.
func textOf(spec transition.Spec) string {
	if spec.Origin() != spec.Name {
		return spec.Origin()
	}
	return spec.String()
}

// judge gives an entry the verdict that -check does, for pictures of a size.
func (e entry) judge(ctx context.Context, o *options.Options, stage image.Point) *review.File {
	return load.Loader{Context: ctx, Slide: &o.Slide, Record: new(load.Record)}.Review(e.spec, stage)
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
	from, fromErr := b.loader(ctx).Poster(o.Paths[0])
	to, toErr := b.loader(ctx).Poster(o.Paths[1])
	b.from, b.to = from, to
	return b, cmp.Or(fromErr, toErr)
}

// fade opens an entry between the two pictures. A matte plays until ctx ends.
func (b *backdrop) fade(ctx context.Context, e entry) (*scene.Fade, error) {
	opening := func() (*image.RGBA, error) {
		to := *b.to
		to.Pix = slices.Clone(to.Pix)
		return b.view.Order(&to), nil
	}
	by, _, err := b.loader(ctx).Transition(e.spec, opening)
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
