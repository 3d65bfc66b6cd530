package show

import (
	"image"

	"github.com/fxdemo/fxdemo/internal/options"
	"github.com/fxdemo/fxdemo/internal/picture"
	"github.com/fxdemo/fxdemo/internal/schema"
	"github.com/fxdemo/fxdemo/sdlfade"
)

// A Wipe is a schema and a law, ready for one stage.
type Wipe struct {
	schema *image.Gray16 // as the law sees it
	fade   *sdlfade.Fade
}

// LoadSchema returns "builtin:NAME" or a file's schema at the stage's size.
func LoadSchema(name string, size image.Point) (*image.Gray16, error) {
	if builtin, ok := options.Builtin(name); ok {
		return schema.Builtin(builtin, size)
	}
	file, err := picture.Load(name)
	if err != nil {
		return nil, err
	}
	return schema.Stretch(schema.FromImage(file.Values()), size), nil
}

// NewWipe returns the wipe that the options make of a schema. A built-in is
// darkened under the classic law.
func NewWipe(levels *image.Gray16, builtin bool, o *options.Options) (_ *Wipe, err error) {
	if o.Invert {
		levels = schema.Invert(levels)
	}
	if builtin && !o.Smooth {
		levels = schema.Darken(levels)
	}
	w := &Wipe{schema: levels}
	if o.Smooth {
		w.fade, err = sdlfade.Smooth(levels, o.Softness)
	} else {
		w.fade, err = sdlfade.Classic(levels, o.Speed)
	}
	return w, err
}
