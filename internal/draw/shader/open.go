package shader

import (
	"fmt"
	"image"
	"maps"
	"math"
	"slices"
	"time"

	"github.com/fxdemo/fxdemo/internal/compute/kernel"
	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/glsl"
	"github.com/fxdemo/fxdemo/internal/glsl/ir"
	"github.com/fxdemo/fxdemo/internal/glsl/machine"
	"github.com/fxdemo/fxdemo/internal/glsl/token"
)

// Settings are what a program is opened with. The transition changes none of them.
type Settings struct {
	// Values are by a uniform's name. One number stands for every component.
	Values map[string][]float64
	// Pictures are by a sampler's name. One that has none reads builtin:clouds.
	Pictures map[string]*Picture
	// Levels, of the whole stage, give each pixel its own progress: its share of TO under
	// the smooth law, with a softness from 0 to 1. They may be nil, and are not kept.
	Levels   *image.Gray16
	Softness float64
	// Budget is the CPU time that a frame may take, unless it is 0.
	Budget time.Duration
}

// Open returns p as a transition for a view.
func (p *Program) Open(view pixels.View, s Settings) (*Transition, error) {
	if err := p.check(view, s); err != nil {
		return nil, err
	}
	setup := &glsl.Setup{Stage: view.Stage, BGRA: view.BGRA}
	frame := machine.Frame{Stage: view.Stage, Corner: view.Tile.Min, Textures: make([]kernel.Texture, ir.FixedTextures)}
	var samplers []func() kernel.Texture
	for _, u := range p.shader.Uniforms {
		value, texture := p.bind(u, s)
		if setup.Values = append(setup.Values, value); u.Type.Opaque {
			samplers, frame.Textures = append(samplers, texture), append(frame.Textures, kernel.Texture{})
		}
	}
	if s.Levels != nil {
		steering := newSteering(s.Levels, view.Tile, s.Softness)
		setup.Progress, frame.Levels, frame.Textures[ir.SchemaTexture] = steering.progress, steering.within, steering.texture
	}
	code, err := p.shader.Program(setup)
	if err != nil {
		return nil, err
	}
	for _, in := range code.Code { // a texture may take time to make, so only those that are read are made
		if i, _ := in.Texture(); in.Op == kernel.OpSample && i >= ir.FixedTextures {
			frame.Textures[i] = samplers[i-ir.FixedTextures]()
		}
	}
	t := newTransition(p, view, setup, code, frame)
	t.budget = s.Budget
	return t, nil
}

func (p *Program) check(view pixels.View, s Settings) error {
	stage := image.Rectangle{Max: view.Stage}
	switch {
	case !fits(stage) || view.Tile.Empty() || !view.Tile.In(stage):
		return fmt.Errorf("%s cannot be drawn on %v of a stage of %v", p.shader.Name, view.Tile, view.Stage)
	case view.Tile != stage && !p.local:
		return fmt.Errorf("%s cannot cross a wall, where each screen has only its own part of the picture", p.shader.Name)
	case s.Levels != nil && s.Levels.Rect != stage:
		return fmt.Errorf("a schema of %v cannot steer a stage of %v", s.Levels.Rect.Size(), view.Stage)
	}
	var numbers, samplers []string
	for _, u := range p.Uniforms() {
		if u.Kind == Sampler {
			samplers = append(samplers, u.Name)
			continue
		}
		numbers = append(numbers, u.Name)
		if value, given := s.Values[u.Name]; given && len(value) != 1 && len(value) != len(u.Default) {
			return fmt.Errorf("%s is %s in %s, and cannot take %d numbers", u.Name, u.Type, p.shader.Name, len(value))
		}
	}
	if err := p.known(slices.Sorted(maps.Keys(s.Values)), numbers, "uniform"); err != nil {
		return err
	}
	return p.known(slices.Sorted(maps.Keys(s.Pictures)), samplers, "sampler")
}

// fits reports whether a picture can be a texture, with room for a wider stride.
func fits(r image.Rectangle) bool {
	return pixels.Bounded(r) && int64(r.Dx())*int64(r.Dy()) <= math.MaxInt32/8
}

func (p *Program) known(given, right []string, sort string) error {
	for _, name := range given {
		if !slices.Contains(right, name) {
			return fmt.Errorf("%s has no %s called %s%s", p.shader.Name, sort, name, token.Suggest(name, right))
		}
	}
	return nil
}

// bind returns a uniform's value, or if it is a sampler a way to get its texture.
func (p *Program) bind(u glsl.Uniform, s Settings) (value []float32, texture func() kernel.Texture) {
	name, fact := p.factOf(u)
	picture := s.Pictures[name]
	switch given := s.Values[name]; {
	case u.Type.Opaque:
		return nil, func() kernel.Texture {
			if picture == nil {
				picture = clouds()
			}
			if fact != nil {
				return picture.outline().texture
			}
			return picture.texture
		}
	case fact != nil && picture != nil:
		return fact.value(picture), nil
	case fact == nil && given != nil:
		for i := range u.Type.Size {
			value = append(value, float32(given[i%len(given)]))
		}
		return value, nil
	}
	return u.Default, nil
}
