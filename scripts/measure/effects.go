package main

import (
	"bytes"
	"slices"
	"strings"
	"time"

	"github.com/fxdemo/fxdemo/internal/media/model"
	"github.com/fxdemo/fxdemo/internal/media/picture"
	"github.com/fxdemo/fxdemo/internal/scene/effect"
	"github.com/fxdemo/fxdemo/internal/value/setting"
	"github.com/fxdemo/fxdemo/quad3d"
	"github.com/fxdemo/fxdemo/scripts/samples/knot"
)

// effect draws one that is written as "KIND NAME=VALUE...". Any model is a knot of so many rings of 50 faces.
// Each picture is a sample with memory of its own.
func (s stage) effect(written string, rings, pictures int) trial {
	words := strings.Fields(written)
	e := effect.Named(words[0]).New()
	settings := e.Settings()
	for _, word := range words[1:] {
		name, value, _ := strings.Cut(word, "=")
		check(settings[slices.IndexFunc(settings, func(s setting.Setting) bool { return s.Name == name })].Set(value))
	}
	load := func(string) (*model.File, error) {
		library := func(string) ([]byte, error) { return []byte(knot.Library), nil }
		m, _, err := quad3d.ReadOBJ(bytes.NewReader(knot.OBJ(rings, 50)), library)
		return &model.File{Model: *must(m, err)}, nil
	}
	photo := picture.FromImage(s.from)
	c := effect.Context{View: view, LoadModel: load, Exact: true, Pictures: slices.Repeat([]string{"photo"}, pictures)}
	c.Load = func(string) (*picture.Picture, error) { return photo, nil }
	c.Fetch = c.Load
	scene := must(e.Open(c))
	return timed(cpuTime, func(was, t time.Duration) { scene.Draw(s.dst, was, t) })
}
