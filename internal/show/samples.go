package show

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/jsummers/gobmp"

	"github.com/fxdemo/fxdemo/assets"
	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/draw/schema"
)

var (
	sampleSize     = image.Pt(800, 600)
	samplePictures = map[string]string{"fond1.bmp": assets.Fond1, "fond2.bmp": assets.Fond2}
)

// sampleSchemas are the built-ins that -samples writes beside transition.bmp.
var sampleSchemas = []string{"spiral", "ripples", "cells", "blinds", "ink"}

// Samples returns the files that -samples writes, by name. The schemas are
// darkened, since a file meets the classic law as it is.
func Samples() (map[string][]byte, error) {
	files := map[string][]byte{"transition.bmp": []byte(assets.Transition)}
	for name, content := range samplePictures {
		files[name] = []byte(content)
	}
	for _, name := range sampleSchemas {
		levels, err := schema.Builtin(name, sampleSize)
		if err != nil {
			return nil, err
		}
		var file bytes.Buffer
		if err := gobmp.Encode(&file, schema.Gray(schema.Darken(levels))); err != nil {
			return nil, err
		}
		files[name+".bmp"] = file.Bytes()
	}
	return files, nil
}

// withCure adds advice to the error of a missing file with a name we know.
func withCure(path string, err error) error {
	name, isBMP := strings.CutSuffix(filepath.Base(path), ".bmp")
	switch {
	case !errors.Is(err, fs.ErrNotExist):
	case isBMP && (slices.Contains(sampleSchemas, name) || name == "fond1" || name == "fond2" || name == "transition"):
		return fmt.Errorf("%w; it is a sample, which \"%s\" writes", err,
			options.CommandLine([]string{"-samples", filepath.Dir(path)}))
	}
	return options.WithCure(path, err)
}
