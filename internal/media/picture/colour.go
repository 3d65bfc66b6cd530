package picture

import (
	"image"
	"math"

	"github.com/kovidgoyal/imaging/prism/meta/icc"
)

const linearWhite = 1 << 14

// A Recolouring converts to sRGB from a space in which each channel adds its own
// light. It looks everything up, and is far quicker than toSRGB.
type Recolouring struct {
	light  [3][256][3]int32
	levels []uint8 // of each amount of light
}

// newRecolouring takes the light in linear sRGB that a channel gives at a level
// from 0 to 1, and a curve that brings light from 0 to peak within 0 to 1.
func newRecolouring(
	light func(channel int, level float64) [3]float64, peak float64, tone func(float64) float64,
) *Recolouring {
	r := &Recolouring{levels: make([]uint8, int(peak*linearWhite)+1)}
	for channel := range r.light {
		for level := range 256 {
			for out, amount := range light(channel, float64(level)/255) {
				r.light[channel][level][out] = int32(math.Round(linearWhite * amount))
			}
		}
	}
	for i := range r.levels {
		amount := tone(float64(i) / linearWhite)
		level := 12.92 * amount
		if amount > 0.0031308 {
			level = 1.055*math.Pow(amount, 1/2.4) - 0.055
		}
		r.levels[i] = uint8(255*level + 0.5)
	}
	return r
}

// Apply converts pixels of R, G, B, A in place.
func (r *Recolouring) Apply(pix []uint8) {
	for levels, top := r.levels, int32(len(r.levels)-1); len(pix) >= 4; pix = pix[4:] {
		red, green, blue := &r.light[0][pix[0]], &r.light[1][pix[1]], &r.light[2][pix[2]]
		pix[0] = levels[min(top, max(0, red[0]+green[0]+blue[0]))]
		pix[1] = levels[min(top, max(0, red[1]+green[1]+blue[1]))]
		pix[2] = levels[min(top, max(0, red[2]+green[2]+blue[2]))]
	}
}

// fromXYZ takes ICC's XYZ, whose white is D50, to linear sRGB.
var fromXYZ = matrix{
	{3.1338561, -1.6168667, -0.4906146}, {-0.9787684, 1.9161415, 0.0334540}, {0.0719453, -0.2289914, 1.4052427},
}

// recolour converts a photo in place if its profile is of the kind that cameras
// use: three curves and a matrix.
func recolour(img image.Image, profile *icc.Profile) (done bool) {
	defer func() { _ = recover() }() // a damaged profile
	var pix []uint8
	switch img := img.(type) {
	case *image.RGBA: // opaque, from a decoder
		pix = img.Pix
	case *image.NRGBA:
		pix = img.Pix
	}
	if pix == nil || profile.Header.DataColorSpace != icc.ColorSpaceRGB || !profile.IsMatrixShaper() {
		return false
	}
	toXYZ, err := profile.CreateTransformerToPCS(icc.RelativeColorimetricRenderingIntent, 3, true)
	if err != nil {
		return false
	}
	blackX, blackY, blackZ := toXYZ.Transform(0, 0, 0)
	_, whiteY, _ := toXYZ.Transform(1, 1, 1)
	newRecolouring(func(channel int, level float64) (light [3]float64) {
		light[channel] = level
		x, y, z := toXYZ.Transform(light[0], light[1], light[2])
		for out, row := range fromXYZ {
			light[out] = (row[0]*(x-blackX) + row[1]*(y-blackY) + row[2]*(z-blackZ)) / (whiteY - blackY)
		}
		return light
	}, 1, unchanged).Apply(pix)
	return true
}
