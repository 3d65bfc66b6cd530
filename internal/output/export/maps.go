package export

import (
	"context"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io"
	"os"
	"path/filepath"

	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/host/disk"
	"github.com/fxdemo/fxdemo/internal/media/folder"
	"github.com/fxdemo/fxdemo/internal/show"
)

// Maps writes the wipe maps that -map asks for: all of them, or none.
func Maps(ctx context.Context, o *options.Options, size image.Point) error {
	place := filepath.Dir(o.Output)
	if !o.WritesOneMap() {
		place = o.Output
	}
	var out *batch // made with the first map, so that misuse leaves no folder behind
	defer func() {
		if out != nil {
			out.discard()
		}
	}()
	err := show.Maps(ctx, o, size, func(name string, levels *image.Gray16) (err error) {
		if out == nil {
			out, err = newMapBatch(ctx, o, place)
		}
		name += ".pgm"
		if o.WritesOneMap() {
			name = filepath.Base(o.Output)
		}
		if err == nil {
			err = out.write(name, func(w io.Writer) error { return encodeMap(w, levels, o.Extension() == ".png") })
		}
		if _, misuse := errors.AsType[options.Misuse](err); err == nil || misuse {
			return err
		}
		return disk.Error(o.Output, err)
	})
	switch {
	case ctx.Err() != nil:
		return ErrInterrupted
	case err != nil:
		return err
	}
	if err := out.commit(); err != nil {
		return disk.Error(o.Output, err)
	}
	return nil
}

func newMapBatch(ctx context.Context, o *options.Options, place string) (*batch, error) {
	inputs := o.Inputs()
	for _, path := range o.Inputs() {
		inputs = append(inputs, folder.Paths(ctx, path, folder.Rules{})...)
	}
	if !o.WritesOneMap() {
		if err := os.MkdirAll(place, 0o777); err != nil {
			return nil, err
		}
	}
	out, err := newBatch(place, inputs)
	if err != nil {
		return nil, err
	}
	return out, nil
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
