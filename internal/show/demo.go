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
	"time"

	"github.com/jsummers/gobmp"

	"github.com/fxdemo/fxdemo/assets"
	"github.com/fxdemo/fxdemo/internal/options"
	"github.com/fxdemo/fxdemo/internal/picture"
	"github.com/fxdemo/fxdemo/internal/scene"
	"github.com/fxdemo/fxdemo/internal/schema"
)

// The demo's first schema is transition.bmp, and these are the other five.
var demoSchemas = []string{"spiral", "ripples", "cells", "blinds", "ink"}

func (b *builder) demo(r *reel, o *options.Options, view scene.View) error {
	size, wings := view.Stage, new(scene.Wings)
	day := scene.NewStill(picture.Sample(assets.Fond1).Fit(size, o.Fit), view)
	night := scene.NewStill(picture.Sample(assets.Fond2).Fit(size, o.Fit), view)
	levels := schema.Stretch(schema.FromImage(picture.Sample(assets.Transition).Values()), size)
	fades := scene.Sequence{{From: day, To: night, Transition: scene.NewWipe(lawful(levels, "", o), styleOf(o), view), Over: o.Length, Look: o.View}}
	add := func(to scene.Scene, schemaName string, hold, over time.Duration, law *options.Options) error {
		last := fades[len(fades)-1]
		transition, _, err := b.stagehand(law, view).Transition(schema.Prefix+schemaName, nil)
		fades = append(fades, &scene.Fade{
			From: last.To, To: to, Transition: transition, Wings: wings, Look: o.View,
			Start: last.Start + last.Over + hold, FromAge: last.Over + hold, Over: over,
		})
		return err
	}
	// The article's own call opens the demo. The rest look their best smooth.
	smooth, err := o.Under(options.Layer{"smooth": "true"})
	for i, name := range demoSchemas {
		err = errors.Join(err, add([]scene.Scene{day, night}[i%2], name, 600*time.Millisecond, 3*time.Second, smooth))
	}
	for _, next := range []struct {
		mode   options.Mode
		schema string
		hold   time.Duration
	}{{"tunnel", "iris", 600 * time.Millisecond}, {"quad3d", "clouds", 5 * time.Second}} {
		settings := o.Clone()
		settings.SetMode(next.mode)
		moving, openErr := b.effect(r, b.stagehand(settings, view))
		err = errors.Join(err, openErr, add(moving, next.schema, next.hold, 2500*time.Millisecond, smooth))
	}
	r.play(fades, fades[len(fades)-1].Start+10*time.Second)
	return err
}

// Samples returns the files that -samples writes, by name. The schemas are
// darkened, since a file meets the classic law as it is.
func Samples() (map[string][]byte, error) {
	files := map[string][]byte{"fond1.bmp": []byte(assets.Fond1), "fond2.bmp": []byte(assets.Fond2), "transition.bmp": []byte(assets.Transition)}
	for _, name := range demoSchemas {
		levels, err := schema.Builtin(name, image.Pt(800, 600))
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
	case isBMP && (slices.Contains(demoSchemas, name) || name == "fond1" || name == "fond2" || name == "transition"):
		return fmt.Errorf("%w; it is a sample, which \"%s\" writes", err, options.CommandLine([]string{"-samples", filepath.Dir(path)}))
	}
	return options.WithCure(path, err)
}
