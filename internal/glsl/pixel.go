package glsl

import (
	"image"

	"github.com/fxdemo/fxdemo/internal/compute/kernel"
	"github.com/fxdemo/fxdemo/internal/glsl/ir"
	"github.com/fxdemo/fxdemo/internal/glsl/lower"
	"github.com/fxdemo/fxdemo/internal/glsl/specialise"
)

// A Setup is all that stays the same while a transition plays.
type Setup struct {
	Stage image.Point // its size
	BGRA  bool        // the frame, FROM and TO have red and blue swapped
	// Values are those of the shader's Uniforms, in order. Samplers have none: their
	// textures follow the fixed ones.
	Values [][]float32
	// Progress returns the pixel's progress. If it is nil, that is the time.
	Progress func(b *ir.Builder) ir.Value
}

// Program returns the code of a pixel. With no setup it holds for any, and cannot be run.
func (s *Shader) Program(setup *Setup) (program *ir.Program, err error) {
	err = s.Catch(func() {
		b := ir.NewBuilder()
		b.BGRA = setup != nil && setup.BGRA
		whole := b.Finish(s.pixel(b, setup))

		program = new(ir.Program)
		unit := specialise.Range{High: 1}
		new(specialise.Specialiser).Run(program, whole,
			specialise.Inputs{U: unit, V: unit, Time: unit, Level: specialise.Range{High: 0xffff}})
	})
	return program, err
}

// pixel is plain FROM until its progress starts, and plain TO once that has ended.
func (s *Shader) pixel(b *ir.Builder, setup *Setup) ir.Value {
	progress := ir.Time
	if setup != nil && setup.Progress != nil {
		progress = setup.Progress(b)
	}
	started, unfinished := b.Less(ir.Zero, progress), b.Less(progress, ir.One)
	uniforms := append(s.givenValues(b, setup, progress), s.ownValues(b, setup)...)
	colour := lower.Call(b, s.code, uniforms, b.And(started, unfinished), s.transition, []ir.Value{ir.U, ir.V})

	// As on a WebGL canvas over black, the colour has been multiplied by its alpha. Where
	// it has not, it is at least no brighter than that, so what is transparent is black.
	if alpha, known := b.Constant(colour[3]); !known || alpha < 1 {
		for i := range 3 {
			colour[i] = b.Do(kernel.OpMin, colour[3], colour[i])
		}
	}
	return b.Select(started, b.Select(unfinished, b.Pack(colour[0], colour[1], colour[2]), ir.To), ir.From)
}

func (s *Shader) givenValues(b *ir.Builder, setup *Setup, progress ir.Value) (uniforms []lower.Uniform) {
	width, height := b.Unknown(), b.Unknown()
	if setup != nil {
		width, height = b.Number(float32(setup.Stage.X)), b.Number(float32(setup.Stage.Y))
	}
	centre := func(share, size ir.Value) ir.Value {
		return b.Add(b.Do(kernel.OpFloor, b.Mul(share, size)), b.Number(0.5))
	}
	values := map[string][]ir.Value{
		"progress":     {progress},
		"ratio":        {b.Div(width, height)},
		"resolution":   {width, height},
		"from":         {b.Number(ir.FromTexture)},
		"to":           {b.Number(ir.ToTexture)},
		"gl_FragCoord": {centre(ir.U, width), centre(ir.V, height), b.Number(0.5), ir.One},
	}
	for _, v := range s.given {
		uniforms = append(uniforms, lower.Uniform{Var: v, Value: values[v.Name]})
	}
	return uniforms
}

func (s *Shader) ownValues(b *ir.Builder, setup *Setup) (uniforms []lower.Uniform) {
	var all []ir.Value
	texture := float32(ir.FixedTextures)
	for i, u := range s.Uniforms {
		for k := range u.Type.Size {
			switch {
			case u.Type.Opaque:
				all, texture = append(all, b.Number(texture)), texture+1
			case setup == nil:
				all = append(all, b.Unknown())
			default:
				all = append(all, b.Number(convert(u.Type, setup.Values[i][k])))
			}
		}
	}
	for _, v := range s.own {
		uniforms, all = append(uniforms, lower.Uniform{Var: v, Value: all[:v.Type.Size]}), all[v.Type.Size:]
	}
	return uniforms
}
