package quad3d

import (
	"image/color"
	"math"
)

// A shader gives a triangle's colour at its samples, or under a picture its light.
type shader struct {
	perEighth, perRow, at channels // as a ramp's
	picture               int32    // its index in the band's pictures, or 0
	_                     [3]int32 // makes it 64 bytes, for the assembly
}

// Channels are the three colours, with room to add four samples, and then 1 if there is a triangle.
type channels [4]int32

const colourBits = 21 // of fraction

func (s *shader) value(channel int, eighths, row int32) int32 {
	return s.at[channel] + eighths*s.perEighth[channel] + row*s.perRow[channel]
}

func (r *modelRaster) addShader(index int32, corners *basis, turn float64) {
	r.shaders = append(r.shaders, shader{})
	s, t := &r.shaders[len(r.shaders)-1], &r.mesh.triangles[index]
	look := &plainMaterial.Material
	if int(t.material) < len(r.Materials) {
		look = &r.Materials[t.material]
	}
	colour, gloss := &look.Color, int64(1)
	if look.Texture != nil && len(look.Texture.levels) > 0 {
		s.picture, colour, gloss = int32(len(r.pictures)), &color.RGBA{255, 255, 255, 255}, 0
		r.addPicture(index, corners, look.Texture.levels)
	}
	var lit [3][3]float64
	for k, normal := range &t.normals {
		if len(r.mesh.tints) > 0 && s.picture == 0 {
			colour = &r.mesh.tints[t.points[k]]
		}
		shine := &r.shines[normal][math.Float64bits(turn)>>63]
		// The half rounds the pixel, and keeps a ramp's own rounding from passing 0 or 256.
		channel := func(v uint8) float64 {
			return float64(min(255<<colourBits, int64(v)*int64(shine.light)+gloss*int64(shine.gleam)) + 1<<colourBits/2)
		}
		lit[0][k], lit[1][k], lit[2][k] = channel(colour.R), channel(colour.G), channel(colour.B)
	}
	for c := range lit {
		from := &lit[c]
		if r.BGRA {
			from = &lit[2-c]
		}
		at, perEighth, perRow := corners.ramp(from[0], from[1], from[2])
		s.at[c], s.perEighth[c], s.perRow[c] = int32(at), int32(perEighth), int32(perRow)
	}
	s.at[3] = 1
}

// shade paints a row of pixels that show no picture from their keys, which it clears.
func shade(pixels []uint8, keys []sampleKeys, shaders []shader, row int32) {
	for x := range keys {
		k := &keys[x]
		if (k[0]|k[1]|k[2]|k[3])&numberMask == 0 {
			continue
		}
		var sum channels
		for i, key := range k {
			sum.add(&shaders[key&numberMask], 8*int32(x)+int32(sampleEighths[i]), row+int32(i), 1)
		}
		sum.paint(pixels[4*x:])
		*k = noKeys
	}
}

func (sum *channels) add(s *shader, eighths, row, times int32) {
	sum[0] += s.value(0, eighths, row) * times
	sum[1] += s.value(1, eighths, row) * times
	sum[2] += s.value(2, eighths, row) * times
	sum[3] += s.at[3] * times
}

// paint keeps the pixel's own colour at the samples that no triangle has.
func (sum *channels) paint(pixel []uint8) {
	bare := (modelSamples - sum[3]) << colourBits
	channel := func(c int) uint8 { return uint8((sum[c] + int32(pixel[c])*bare) >> (colourBits + 2)) }
	pixel[0], pixel[1], pixel[2], pixel[3] = channel(0), channel(1), channel(2), 255
}
