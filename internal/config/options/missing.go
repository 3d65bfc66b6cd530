package options

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/fxdemo/fxdemo/internal/draw/transition"
	"github.com/fxdemo/fxdemo/internal/host/disk"
	"github.com/fxdemo/fxdemo/internal/host/timeout"
	"github.com/fxdemo/fxdemo/internal/media/folder"
)

// SampleNames are those of the files that -samples writes, less ".bmp".
var SampleNames = []string{"fond1", "fond2", "transition", "spiral", "ripples", "cells", "blinds", "ink"}

// Missing returns an error if a file, a folder or the start of a glob is not there.
func Missing(ctx context.Context, path string) error {
	if slices.Contains(SamplePictures, path) {
		return nil
	}
	_, err := timeout.Watch(ctx, path, func(func()) (any, error) {
		if _, err := os.Stat(folder.FixedPart(path)); err != nil {
			return nil, WithHint(path, disk.Error(path, err))
		}
		return nil, nil
	})
	return err
}

// WithHint adds advice to the error of a missing file whose name is a sample's, or nearly a built-in's.
func WithHint(path string, err error) error {
	name, isBMP := strings.CutSuffix(filepath.Base(path), ".bmp")
	if errors.Is(err, fs.ErrNotExist) && isBMP && slices.Contains(SampleNames, name) {
		return fmt.Errorf(`%w; it is a sample, which "%s" writes`, err, CommandLine([]string{"-samples", filepath.Dir(path)}))
	}
	return transition.WithHint(path, err)
}
