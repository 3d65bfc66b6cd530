package main

import (
	"bytes"
	"slices"
	"strings"
	"time"

	"github.com/fxdemo/fxdemo/internal/config/setting"
	"github.com/fxdemo/fxdemo/internal/media/model"
	"github.com/fxdemo/fxdemo/internal/scene/effect"
	"github.com/fxdemo/fxdemo/quad3d"
	"github.com/fxdemo/fxdemo/scripts/samples/knot"
)

// effect draws one that is written as "KIND NAME=VALUE...". Any model is a knot of so many rings of 50 faces.
func (s stage) effect(written string, rings int) trial {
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
	scene := must(e.Open(effect.Context{View: view, LoadModel: load}))
	return timed(cpuTime, func(was, t time.Duration) { scene.Draw(s.dst, was, t) })
}
