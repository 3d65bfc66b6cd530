// Package shader plays transitions that are written in GLSL, in the GL Transition format.
// They run on the CPU, and give the same bytes on every processor.
package shader

import (
	"math"
	"slices"
	"strconv"

	"github.com/fxdemo/fxdemo/internal/compute/kernel"
	"github.com/fxdemo/fxdemo/internal/glsl"
	"github.com/fxdemo/fxdemo/internal/glsl/ir"
	"github.com/fxdemo/fxdemo/internal/glsl/token"
	"github.com/fxdemo/fxdemo/internal/glsl/types"
)

// MaxSource is how many bytes a shader may have. There is no need to read more than one beyond it.
const MaxSource = glsl.MaxSource

// An Error is a mistake in a shader, with its place and its line.
type Error = token.Error

// A Program is a compiled shader. It never changes, and goroutines may share it.
type Program struct {
	shader *glsl.Shader
	local  bool
}

// Compile checks a shader, whose name is for messages. Its error is an *Error.
func Compile(name string, source []byte) (*Program, error) {
	shader, err := glsl.Parse(name, source)
	if err != nil {
		return nil, err
	}
	code, err := shader.Program(nil)
	if err != nil {
		return nil, err
	}
	roams := slices.ContainsFunc(code.Code, func(in ir.Inst) bool {
		texture, _ := in.Texture()
		return in.Op == kernel.OpSample && texture < ir.FixedTextures
	})
	return &Program{shader: shader, local: !roams}, nil
}

// Help returns the line of comment that starts the file, unless that is a credit.
func (p *Program) Help() string { return p.shader.Help }

// Local reports whether p reads FROM and TO only at each pixel's own place, whatever its
// uniforms are. Only then can it be drawn on a tile of a wall.
func (p *Program) Local() bool { return p.local }

// A Kind is what a uniform is made of.
type Kind int

// The kinds.
const (
	Float Kind = iota
	Int
	Bool // as 1 or 0
	Sampler
)

// A Uniform is a parameter of a shader.
type Uniform struct {
	Name    string
	Help    string // from its comment, if that has any
	Type    string // as GLSL writes it
	Kind    Kind
	Default []float64 // a number for each component; none for a sampler
	// A slider's range and step, for each component. They hold the default, but are not limits.
	Low, High, Step float64
}

// Uniforms lists what may be set, in the order of the file. That leaves out what the
// player sets: progress, ratio, resolution, and the facts of a Picture.
func (p *Program) Uniforms() (list []Uniform) {
	for _, u := range p.shader.Uniforms {
		if _, fact := p.factOf(u); fact == nil {
			list = append(list, describe(u))
		}
	}
	return list
}

var kinds = map[types.Kind]Kind{
	types.KindFloat: Float, types.KindInt: Int, types.KindBool: Bool, types.KindSampler: Sampler,
}

func describe(from glsl.Uniform) Uniform {
	u := Uniform{Name: from.Name, Help: from.Help, Type: from.Type.Name, Kind: kinds[from.Type.Kind]}
	if u.Kind == Sampler {
		return u
	}
	for _, number := range from.Default {
		typed, _ := strconv.ParseFloat(strconv.FormatFloat(float64(number), 'g', -1, 32), 64) // 0.1, not 0.10000000149
		u.Default = append(u.Default, typed)
	}
	least, most := slices.Min(u.Default), slices.Max(u.Default)
	u.Low, u.High = min(from.Low, least), max(from.High, most)
	if from.Low == from.High {
		u.Low, u.High = guess(u.Kind, len(u.Default), least, most)
	}
	if u.Step = roundUp((u.High - u.Low) / 100); u.Kind != Float {
		u.Step = max(1, u.Step)
	}
	return u
}

// guess returns a range for a uniform whose comment has none. What is from 0 to 1 is
// most likely a share, a place or a colour.
func guess(kind Kind, size int, least, most float64) (low, high float64) {
	reach := max(-least, most)
	switch {
	case kind == Bool:
		return 0, 1
	case kind == Int:
		high = roundUp(max(10, 3*reach))
	case reach == 0 || reach <= 1 && size > 1 || 0.2 <= reach && reach < 1:
		high = 1
	default:
		high = roundUp(3 * reach)
	}
	if least < 0 {
		low = -high
	}
	return low, high
}

// roundUp returns the first of ..., 0.5, 1, 2, 5, 10, ... that is at least x.
func roundUp(x float64) float64 {
	for exponent := -50; exponent < 50; exponent++ {
		for _, digit := range []float64{1, 2, 5} {
			if round := digit * math.Pow10(max(0, exponent)) / math.Pow10(max(0, -exponent)); round >= x*0.999 {
				return round
			}
		}
	}
	return x
}
