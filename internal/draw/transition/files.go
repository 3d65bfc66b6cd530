package transition

import (
	"fmt"
	"image"
	"strings"

	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/draw/schema"
	"github.com/fxdemo/fxdemo/internal/draw/shader"
	"github.com/fxdemo/fxdemo/internal/value/filetype"
)

// Files are where a transition's shaders, presets and pictures come from.
type Files struct {
	// Text returns a file's content, of which it need not read more than MaxText bytes.
	Text    func(path string) ([]byte, error)
	Picture func(path string) (Picture, error)
	// Keep may be nil. It returns what create makes of a file, or of none if the path is empty, perhaps from an
	// earlier call with the same key.
	Keep func(path string, key any, create func() (any, error)) (any, error)
}

// A Picture is a file that has been decoded.
type Picture interface {
	Values() image.Image
	Scaled(size image.Point) *image.RGBA
}

const (
	// MaxText is one byte more than a shader or a preset may have.
	MaxText = shader.MaxSource + 1
	// largestSampler is the side beyond which a sampler's picture is shrunk.
	largestSampler = 4096
)

func keep[T any](f Files, path string, key any, create func() (T, error)) (none T, _ error) {
	if f.Keep == nil {
		return create()
	}
	made, err := f.Keep(path, key, func() (any, error) { return create() })
	if err != nil {
		return none, err
	}
	return made.(T), nil
}

var undefinedKind = &kind{source: Undefined}

// Define reads the shader or the presets that a transition names, and checks its keys against them. If it fails,
// it returns the transition as it was.
func (f Files) Define(written Spec) (Spec, error) {
	s, err := f.define(written, deepest)
	if err == nil && s.steered() { // a preset of a schema has its own softness and direction
		var by Spec
		by, err = f.schema(s.Get(steering.Name))
		for _, name := range by.Given() {
			if p, _ := s.kind.param(name); p.ofSchema {
				s = s.WithDefault(name, by.Get(name))
			}
		}
	}
	if err != nil {
		return written, err
	}
	return s, nil
}

func (f Files) define(written Spec, depth int) (Spec, error) {
	type definition struct{}
	if written.Source() != Undefined {
		return written, nil
	}
	path := written.Name
	if depth == 0 {
		return written, fmt.Errorf("%s: its presets lead round in a circle, or through more than %d", path, deepest)
	}
	s, err := keep(f, path, definition{}, func() (Spec, error) {
		text, err := f.Text(path)
		switch {
		case err != nil:
			return written, err
		case filetype.IsPreset(path) && len(text) >= MaxText:
			return written, fmt.Errorf("%s: it is over %d kB, and so is no preset", path, MaxText>>10)
		case filetype.IsPreset(path):
			return parsePreset(path, text)
		}
		program, err := shader.Compile(path, text)
		if err != nil {
			return written, err
		}
		return Spec{Name: path, kind: shaderKind("", program)}, nil
	})
	if err == nil {
		s, err = f.define(s, depth-1)
	}
	if err != nil {
		return s, err
	}
	if filetype.IsPreset(path) {
		s.preset = path
	}
	s, err = s.Under(written)
	if err != nil && !strings.HasPrefix(err.Error(), path) {
		err = fmt.Errorf("%s: %w", path, err)
	}
	return s, err
}

// schema returns what steers a shader, or fills one of its samplers.
func (f Files) schema(name string) (Spec, error) {
	s := OfFile(name)
	if !namesFile(name) {
		s = MustParse(name) // it has been checked
	}
	s, err := f.define(s, deepest)
	if err == nil && !s.HasSchema() {
		err = fmt.Errorf("%s is no schema: name a picture, a builtin: one or a preset of either", name)
	}
	return s, err
}

// Stage returns one with the schema and the pictures that a transition needs. Opening returns the whole stage as
// the scene that comes in first shows it.
func (f Files) Stage(s Spec, view pixels.View, opening func() (*image.RGBA, error)) (stage Stage, err error) {
	stage = Stage{View: view, Samplers: map[string]*shader.Picture{}}
	for _, p := range s.Params() {
		if p.Uniform && p.picture && s.Get(p.Name) != p.Default && err == nil {
			stage.Samplers[p.Name], err = f.sampler(s.Get(p.Name), view.Stage, opening)
		}
	}
	if err == nil && s.steered() {
		inverted, own := s.Get("invert"), !s.isUniform("invert")
		s, err = f.schema(s.Get(steering.Name))
		if s = s.Without("speed"); own && err == nil {
			s, err = s.With("invert", inverted)
		}
	}
	if err == nil && s.HasSchema() {
		stage.Levels, err = f.levels(s, view.Stage, opening)
	}
	return stage, err
}

// levels returns a schema as the law is to see it: inverted if asked, and for the classic law darkened unless
// it is a file.
func (f Files) levels(s Spec, size image.Point, opening func() (*image.RGBA, error)) (levels *image.Gray16, err error) {
	type stretched image.Point
	type formula struct {
		schema.Recipe
		size image.Point
	}
	switch s.Source() {
	case Brightness:
		to, err := opening()
		if err != nil {
			return nil, err
		}
		levels = schema.FromBrightness(to)
	case Formula:
		levels, err = keep(f, "", formula{s.Recipe(), size}, func() (*image.Gray16, error) {
			return s.Recipe().Draw(size), nil
		})
	default:
		levels, err = keep(f, s.Name, stretched(size), func() (*image.Gray16, error) {
			file, err := f.Picture(s.Name)
			if err != nil {
				return nil, WithHint(s.Name, err)
			}
			return schema.Stretch(schema.FromImage(file.Values()), size), nil
		})
	}
	if err == nil && s.On("invert") {
		levels = schema.Invert(levels)
	}
	if err == nil && s.Classic() && s.Source() != File {
		levels = schema.Darken(levels)
	}
	return levels, err
}

// sampler returns a file in its colours, and any other schema as it is on a stage.
func (f Files) sampler(name string, size image.Point, opening func() (*image.RGBA, error)) (*shader.Picture, error) {
	type sampler struct{}
	s, err := f.schema(name)
	if err != nil {
		return nil, err
	}
	if s != OfFile(name) {
		levels, err := f.levels(s.Without("speed"), size, opening)
		if err != nil {
			return nil, err
		}
		return shader.NewPicture(levels)
	}
	return keep(f, name, sampler{}, func() (*shader.Picture, error) {
		file, err := f.Picture(name)
		if err != nil {
			return nil, err
		}
		size := file.Values().Bounds().Size()
		if longer := max(size.X, size.Y); longer > largestSampler {
			size = image.Pt(max(1, size.X*largestSampler/longer), max(1, size.Y*largestSampler/longer))
		}
		return shader.NewPicture(file.Scaled(size))
	})
}
