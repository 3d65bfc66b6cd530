package show

import (
	"context"
	"fmt"
	"image"
	"path/filepath"
	"slices"

	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/draw/transition"
	"github.com/fxdemo/fxdemo/internal/media/folder"
	"github.com/fxdemo/fxdemo/internal/media/picture"
	"github.com/fxdemo/fxdemo/internal/media/review"
	"github.com/fxdemo/fxdemo/internal/scene"
)

// This file is for trying one schema against another.

// against puts the transition of -against beside a fade's own.
func (b *builder) against(r *reel, fade *scene.Fade, loader Loader, opening func() (*image.RGBA, error)) error {
	o := loader.Options
	other, _, err := loader.Transition(o.Resolve(o.Against), opening)
	if err != nil {
		return err
	}
	b.noteShape(r, o.Against, loader.View.Stage)
	if o.View == scene.Difference {
		fade.Transition = transition.Difference(fade.Transition, other, loader.View)
	} else {
		fade.Transition = transition.SideBySide(fade.Transition, other, loader.View)
	}
	return nil
}

// noteShape says that a schema is distorted, once for each version of its file.
func (b *builder) noteShape(r *reel, spec transition.Spec, stage image.Point) {
	if spec.Source() != transition.File {
		return
	}
	key := CacheKey{Role: fmt.Sprint("shape", stage), Name: spec.Name}
	_, _ = picture.Remember(&b.cache, key, []string{spec.Name}, func() (bool, error) {
		header, err := picture.Probe(spec.Name) // which has just been read
		if message := review.Stretching(header.Size, stage); err == nil && message != "" {
			r.notes = append(r.notes, fmt.Sprintf("%s: shape: %s", spec.Name, message))
		}
		return true, nil
	})
}

// Neighbour returns a fade's transition with the schema that is some steps on in its folder, and says which that
// is. It goes round, and passes over FROM and TO.
func Neighbour(ctx context.Context, o *options.Options, steps int) (_ transition.Spec, place string, _ error) {
	spec := o.Schemas[0]
	if spec.Path() == "" {
		return spec, "", fmt.Errorf("%s is built in, and has no folder: B goes through the others", spec.Name)
	}
	here, current := filepath.Dir(spec.Name), filepath.Clean(spec.Name)
	rules := folder.Rules{Clips: spec.Source() == transition.Video, Exclude: []string{"*/*"}}
	paths := slices.DeleteFunc(folder.Paths(ctx, here, rules), func(path string) bool {
		return path != current && o.IsPicture(path)
	})
	if len(paths) == 0 {
		return spec, "", fmt.Errorf("%s: there are no schemas in it", here)
	}
	i := ((slices.Index(paths, current)+steps)%len(paths) + len(paths)) % len(paths)
	place = fmt.Sprintf("%s, %d of %d", filepath.Base(paths[i]), i+1, len(paths))
	return options.FileTransition(paths[i]).Inherit(spec), place, nil
}
