package main

import (
	"bytes"
	"image"
	"slices"
	"strings"
	"time"

	"github.com/fxdemo/fxdemo/assets"
	"github.com/fxdemo/fxdemo/internal/media/model"
	"github.com/fxdemo/fxdemo/internal/media/picture"
	"github.com/fxdemo/fxdemo/internal/scene"
	"github.com/fxdemo/fxdemo/internal/scene/effect"
	"github.com/fxdemo/fxdemo/internal/value/setting"
	"github.com/fxdemo/fxdemo/quad3d"
	"github.com/fxdemo/fxdemo/scripts/samples/knot"
)

// playing draws an effect that is written as "KIND NAME=VALUE...". Any model is a knot of so many rings of 50 faces.
// Each picture is a sample with memory of its own.
func playing(written string, rings, photos int) func() trial {
	return func() trial {
		s := openEffect(written, rings, photos)
		return timed(func(dst *image.RGBA, was, t time.Duration) { s.Draw(dst, was, t) })
	}
}

func openEffect(written string, rings, photos int) scene.Scene {
	words := strings.Fields(written)
	e := effect.Named(words[0]).New()
	settings := e.Settings()
	for _, word := range words[1:] {
		name, value, _ := strings.Cut(word, "=")
		check(settings[slices.IndexFunc(settings, func(s setting.Setting) bool { return s.Name == name })].Set(value))
	}
	files := madeUp{rings, picture.FromImage(pictures().from)}
	return must(e.Open(effect.Context{
		View: view, Files: files, Exact: true,
		Pictures: slices.Repeat([]string{"photo"}, photos), Samples: []string{assets.Fond1, assets.Fond2},
	}))
}

// madeUp are an effect's files. A sample's path is its content.
type madeUp struct {
	rings int
	photo *picture.Picture
}

func (f madeUp) Picture(path string, _ image.Point, _ any, prepare func(*picture.Picture) any) (any, error) {
	if path == "photo" {
		return prepare(f.photo), nil
	}
	return prepare(picture.Sample(path)), nil
}

func (f madeUp) Model(string) (*model.File, error) {
	library := func(string) ([]byte, error) { return []byte(knot.Library), nil }
	m, _, err := quad3d.ReadOBJ(bytes.NewReader(knot.OBJ(f.rings, 50)), library)
	return &model.File{Model: *must(m, err)}, nil
}
