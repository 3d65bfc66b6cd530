package shader

import (
	"fmt"
	"image"
	"image/draw"
	"slices"
	"strings"
	"sync"

	"github.com/fxdemo/fxdemo/internal/compute/kernel"
	"github.com/fxdemo/fxdemo/internal/draw/schema"
	"github.com/fxdemo/fxdemo/internal/glsl"
)

// A Picture is ready for a sampler. It takes time to make, so keep it from one Open to
// the next. It never changes, and goroutines may share it.
type Picture struct {
	size    image.Point
	texture kernel.Texture
	outline func() *outline
}

// NewPicture copies an image of any size, in R, G, B, A whatever the view. It covers 0 to 1 each
// way in a shader, and its colours are not multiplied by its alpha.
func NewPicture(img image.Image) (*Picture, error) {
	bounds := img.Bounds()
	if !fits(bounds) {
		return nil, fmt.Errorf("a picture of %dx%d cannot be a sampler's", bounds.Dx(), bounds.Dy())
	}
	// A single column is doubled, which reads the same, and lets the kernels take pixels in pairs.
	straight := image.NewNRGBA(image.Rect(0, 0, max(2, bounds.Dx()), bounds.Dy()))
	draw.Draw(straight, straight.Rect.Add(image.Pt(straight.Rect.Dx()-1, 0)), img, bounds.Min, draw.Src)
	draw.Draw(straight, straight.Rect, img, bounds.Min, draw.Src)
	return &Picture{
		size:    bounds.Size(),
		texture: kernel.NewTexture(straight.Pix, straight.Stride, straight.Rect.Dx(), straight.Rect.Dy()),
		outline: sync.OnceValue(func() *outline { return trace(straight) }),
	}, nil
}

var clouds = sync.OnceValue(func() *Picture {
	picture, _ := NewPicture(schema.NewRecipe("clouds").Draw(image.Pt(960, 540)))
	return picture
})

// A fact is something that a shader can learn of a sampler's picture, by declaring a uniform
// with the sampler's name and a suffix. If no picture is given, the uniform keeps its default.
type fact struct {
	suffix, of string
	value      func(*Picture) []float32
}

var facts = []fact{
	{"Resolution", "vec2", func(p *Picture) []float32 { return []float32{float32(p.size.X), float32(p.size.Y)} }},
	{"Core", "vec3", func(p *Picture) []float32 { return p.outline().core[:] }},
	{"Outline", "sampler2D", nil},
}

// factOf returns the fact that a uniform is and its sampler's name, or else its own name.
func (p *Program) factOf(u glsl.Uniform) (string, *fact) {
	for i, f := range facts {
		name, found := strings.CutSuffix(u.Name, f.suffix)
		isSampler := func(other glsl.Uniform) bool { return other.Type.Opaque && other.Name == name }
		if found && u.Type.Name == f.of && slices.ContainsFunc(p.shader.Uniforms, isSampler) {
			return name, &facts[i]
		}
	}
	return u.Name, nil
}
