package export

import (
	"fmt"
	"image"
	"image/png"
	"io"
	"path/filepath"

	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/show"
	"github.com/fxdemo/fxdemo/internal/show/load"
)

// Maps writes the wipe maps that -map asks for: all of them, or none.
func Maps(loader load.Loader, e options.Export, omitted load.Omissions) error {
	fill := func(out *batch) error {
		return show.Maps(loader, e, omitted, func(name string, levels *image.Gray16) error {
			name += ".pgm"
			if e.Target == options.ToMap {
				name = filepath.Base(e.Path)
			}
			return out.write(name, func(w io.Writer) error { return encodeMap(w, levels, e.Extension() == ".png") })
		})
	}
	if e.Target == options.ToMap {
		return inBatch(loader.Context, filepath.Dir(e.Path), e.Path, fill)
	}
	return inFolder(loader.Context, e.Path, fill)
}

// encodeMap writes 16 bits. PGM's samples are big-endian, as a Gray16's are.
func encodeMap(w io.Writer, levels *image.Gray16, asPNG bool) error {
	if asPNG {
		return png.Encode(w, levels)
	}
	if _, err := fmt.Fprintf(w, "P5\n%d %d\n65535\n", levels.Rect.Dx(), levels.Rect.Dy()); err != nil {
		return err
	}
	_, err := w.Write(levels.Pix) // its rows are packed
	return err
}
