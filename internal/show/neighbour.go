package show

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/draw/transition"
	"github.com/fxdemo/fxdemo/internal/host/disk"
	"github.com/fxdemo/fxdemo/internal/media/folder"
)

// Neighbour returns a fade's transition with the schema that is some steps on in its folder, and says which that
// is. It goes round, and passes over FROM and TO.
func Neighbour(ctx context.Context, o *options.Options, steps int) (_ transition.Spec, place string, _ error) {
	spec := o.Slide.Transitions[0]
	if !transition.IsFile(spec.Origin()) {
		return spec, "", fmt.Errorf("%s is built in, and has no folder: B goes through the others", spec.Name)
	}
	here, current := filepath.Dir(spec.Origin()), filepath.Clean(spec.Origin())
	rules := folder.Rules{Clips: spec.Source() == transition.Video, Transitions: true, Exclude: []string{"*/*"}}
	paths := slices.DeleteFunc(folder.Paths(ctx, here, rules), func(path string) bool {
		return path != current && disk.IsAmong(path, o.Paths)
	})
	if len(paths) == 0 {
		return spec, "", fmt.Errorf("%s: there are no schemas in it", here)
	}
	i := ((slices.Index(paths, current)+steps)%len(paths) + len(paths)) % len(paths)
	place = fmt.Sprintf("%s, %d of %d", filepath.Base(paths[i]), i+1, len(paths))
	return transition.OfFile(paths[i]).Inherit(spec.Portable()), place, nil
}
