package show

import (
	"cmp"
	"fmt"
	"image"
	"slices"

	"github.com/fxdemo/fxdemo/internal/config/hidden"
	"github.com/fxdemo/fxdemo/internal/media/folder"
	"github.com/fxdemo/fxdemo/internal/scene/effect"
	"github.com/fxdemo/fxdemo/internal/show/load"
)

// effect builds the tunnel or the quads. It refuses a bad picture that was named, and leaves out one that was
// found in a folder, or is hidden there.
func (b *build) effect() (err error) {
	o, c := b.options, effect.Context{Span: b.options.Show.For}
	b.facts.Steps, b.facts.Step = o.Slide.Kind.Steps, o.Slide.Kind.Step
	if o.Stage.Size == (image.Point{}) {
		b.facts.Sizing = OwnShape
	}
	spare := func(path string) bool { return !slices.Contains(o.Paths, path) }
	for _, named := range o.Paths {
		var unread error
		paths := folder.Paths(b.Context, named, o.Slide.Rules(func(err error) { unread = cmp.Or(unread, err) }))
		switch {
		case unread != nil && b.Exact:
			return unread
		case len(paths) == 0:
			return cmp.Or(unread, fmt.Errorf("%s: there are no pictures in it", named))
		case paths[0] == named:
			err = cmp.Or(err, b.Vet(named, false))
		}
		c.Pictures = append(c.Pictures, paths...)
	}
	if err != nil {
		return err
	}
	// Those that are known to be hidden leave no gap. The loader stops the rest.
	b.hiding.Match(b.Context, c.Pictures, true)
	b.hiding.Survey(b.Context, c.Pictures)
	c.Pictures = slices.DeleteFunc(c.Pictures, func(path string) bool {
		out := spare(path) && b.hiding.Set().Has(path)
		if out {
			b.Report(load.Problem{Name: path, Err: hidden.ErrHidden})
		}
		return out
	})
	if len(c.Pictures) == 0 && len(o.Paths) > 0 {
		return fmt.Errorf("%s: all of its pictures are hidden", o.Paths[0])
	}
	loader := b.Loader
	if slices.ContainsFunc(c.Pictures, spare) {
		loader.Hidden = b.hiding
	}
	b.scene, err = loader.Effect(c, spare)
	return err
}
