package quad3d

import (
	"image/color"
	"math"
	"unsafe"
)

// A shader gives a triangle's colour at its samples, or under a picture its light.
// It is linear, so a pixel adds up its samples' shaders and then multiplies once.
type shader struct {
	perEighth, perRow channels
	at                [modelSamples]channels // at the samples of the stage's first pixel
	picture           int32                  // its index in the band's pictures, or 0
	_                 [7]int32               // keeps it within two cache lines
}

const shaderWords = int32(unsafe.Sizeof(shader{}) / 8)

// Channels are a pixel's bytes, with room to add four samples.
type channels [4]int32

const (
	colourBits = 21 // of fraction
	brightest  = 255 << colourBits
	halfLevel  = 1 << colourBits / 2 // rounds a pixel, and keeps a ramp's own rounding from passing 0 or 256
)

// Alpha never changes, so its place in perRow is the share that is left of what is behind.
var noShader = shader{perRow: channels{3: 1 << colourBits}}

func shaderOf(shaders []shader, key int64) *shader { return &shaders[uint32(key)/uint32(shaderWords)] }

func (s *shader) value(channel int, eighths, row int32) int32 {
	return s.at[0][channel] + (eighths-sampleEighths[0])*s.perEighth[channel] + row*s.perRow[channel]
}

// dress gives a triangle's corners their colours and their light, and returns the index of its picture.
func (r *modelRaster) dress(s *basis, index int32, turn float64) (picture int32) {
	t, look := &r.mesh.triangles[index], &plainMaterial.Material
	if int(t.material) < len(r.Materials) {
		look = &r.Materials[t.material]
	}
	if look.Texture != nil && len(look.Texture.levels) > 0 {
		picture = int32(len(r.pictures))
		r.addPicture(index, s, look.Texture.levels)
	}
	side := math.Float64bits(turn) >> 63
	for k := range s.corners {
		c := &s.corners[k]
		c.colour, c.shine = look.Color, r.shines[t.normals[k]][side]
		if picture != 0 {
			c.colour, c.gleam = color.RGBA{255, 255, 255, 255}, 0
		} else if len(r.mesh.tints) > 0 {
			c.colour = r.mesh.tints[t.points[k]]
		}
		if r.BGRA {
			c.colour.R, c.colour.B = c.colour.B, c.colour.R
		}
	}
	return picture
}

// on returns a channel in this light.
func (s shine) on(v uint8) int32 { return min(brightest, int32(v)*s.light+s.gleam) }

func (s *shader) set(c int, at, eighth, row int32) {
	s.perEighth[c], s.perRow[c] = eighth, row
	for sample, eighths := range &sampleEighths {
		s.at[sample][c] = at + eighths*eighth + int32(sample)*row
	}
}

// shade paints a row of pixels that show no picture from their keys, which it clears.
func shade(pixels []uint8, keys []sampleKeys, shaders []shader, left, row int32) {
	x := 0
	if useVectors && len(keys) > 1 {
		x = len(keys) &^ 1
		shadeVector(&pixels[:4*x][0], keys[:x], &shaders[0], left, row)
	}
	for ; x < len(keys); x++ {
		k := &keys[x]
		if k[0]|k[1]|k[2]|k[3] == 0 {
			continue
		}
		a, b, c, d := shaderOf(shaders, k[0]), shaderOf(shaders, k[1]), shaderOf(shaders, k[2]), shaderOf(shaders, k[3])
		eighths := 8 * (left + int32(x))
		sum := func(i int) int32 {
			return a.at[0][i] + b.at[1][i] + c.at[2][i] + d.at[3][i] +
				eighths*(a.perEighth[i]+b.perEighth[i]+c.perEighth[i]+d.perEighth[i]) +
				row*(a.perRow[i]+b.perRow[i]+c.perRow[i]+d.perRow[i])
		}
		paint(pixels[4*x:], sum(0), sum(1), sum(2), a.perRow[3]+b.perRow[3]+c.perRow[3]+d.perRow[3])
		*k = sampleKeys{}
	}
}

// paint writes the sums of a pixel's samples, and keeps its own bytes at the bare ones.
func paint(pixel []uint8, red, green, blue, bare int32) {
	p, alpha := (*[4]uint8)(pixel), 255*(modelSamples<<colourBits-bare)
	over := func(sum int32, old uint8) uint8 { return uint8((sum + int32(old)*bare) >> (colourBits + 2)) }
	p[0], p[1], p[2], p[3] = over(red, p[0]), over(green, p[1]), over(blue, p[2]), over(alpha, p[3])
}
