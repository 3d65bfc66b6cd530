package show

import (
	"context"
	"fmt"
	"image"
	"os"
	"slices"

	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/draw/transition"
	"github.com/fxdemo/fxdemo/internal/host/disk"
	"github.com/fxdemo/fxdemo/internal/host/timeout"
	"github.com/fxdemo/fxdemo/internal/media/clip"
	"github.com/fxdemo/fxdemo/internal/media/folder"
	"github.com/fxdemo/fxdemo/internal/media/model"
	"github.com/fxdemo/fxdemo/internal/media/picture"
)

// FullHD is the default stage of a kiosk, and of what is made for video editors.
var FullHD = image.Pt(1920, 1080)

// NaturalSize returns a mode's default stage. It reads the header of every
// input, so that a wrong file is reported before anything slow is done.
func NaturalSize(ctx context.Context, o *options.Options) (image.Point, error) {
	size := sampleSize
	switch kind := o.Kind(); {
	case o.Mode == options.Stinger:
		size = FullHD
	case o.Mode == options.Gallery:
		size = image.Pt(1440, 900)
	case kind != nil && o.SquarePixels:
		size = image.Pt(kind.Size.X, kind.Size.X*10/16)
	case kind != nil:
		size = kind.Size
	}
	for i := range o.Inputs() {
		own, err := inputSize(ctx, o, i)
		if err != nil {
			return size, err
		}
		if i == 0 && o.Mode == options.Fade {
			size = own
		}
	}
	return size, nil
}

// PictureSize returns FROM's.
func PictureSize(ctx context.Context, o *options.Options) (image.Point, error) {
	return inputSize(ctx, o, 0)
}

// inputSize returns the size of one of the Inputs, or zero if it has none.
func inputSize(ctx context.Context, o *options.Options, i int) (image.Point, error) {
	path, isArgument := o.Inputs()[i], i < len(o.Paths)
	size, err := timeout.Watch(ctx, path, func(func()) (none image.Point, _ error) {
		switch {
		case isArgument && o.Sampled:
			return sampleSize, nil
		case o.Mode == options.Gallery && isTransition(o, path) && !isArgument: // a bad one gets a tile
			if _, err := os.Stat(folder.FixedPart(path)); err != nil {
				return none, disk.Error(path, err)
			}
			return none, nil
		case isArgument && o.Effect != nil && isFolder(path), !isArgument && o.IsModel(path):
			return none, nil
		case model.IsName(path):
			return none, fmt.Errorf("%s is a model, not a picture: write -quad3d shape=%[1]s", path)
		case clip.IsVideo(path) && (isArgument && o.Mode == options.Fade || isTransition(o, path)):
			info, err := clip.Probe(ctx, path)
			return info.Size, err
		}
		header, err := picture.Probe(path)
		return header.Size, err
	})
	if err != nil {
		return size, withCure(path, err)
	}
	return size, nil
}

func isTransition(o *options.Options, path string) bool {
	isPath := func(spec transition.Spec) bool { return spec.Name == path }
	return slices.ContainsFunc(o.Schemas, isPath) || isPath(o.Against)
}

func isFolder(path string) bool {
	info, err := os.Stat(folder.FixedPart(path))
	return err == nil && info.IsDir()
}
