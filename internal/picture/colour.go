package picture

import (
	"image"
	"math"
	"sync"

	"github.com/kovidgoyal/imaging/prism/meta/icc"
)

const linearWhite = 1 << 14

// encodedSRGB is the sRGB level of each linear one.
var encodedSRGB = sync.OnceValue(func() (levels *[linearWhite + 1]uint8) {
	levels = new([linearWhite + 1]uint8)
	for i := range levels {
		light := float64(i) / linearWhite
		level := 12.92 * light
		if light > 0.0031308 {
			level = 1.055*math.Pow(light, 1/2.4) - 0.055
		}
		levels[i] = uint8(255*level + 0.5)
	}
	return levels
})

// fromXYZ takes ICC's XYZ, whose white is D50, to linear sRGB.
var fromXYZ = [3][3]float64{{3.1338561, -1.6168667, -0.4906146}, {-0.9787684, 1.9161415, 0.0334540}, {0.0719453, -0.2289914, 1.4052427}}

// convertByTables converts a photo in place if its profile is of the kind that
// cameras use: three curves and a matrix. Each channel then adds its own light,
// which can be looked up, a hundred times faster than toSRGB works it out.
func convertByTables(img image.Image, profile *icc.Profile) (done bool) {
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
	var light [3][256][3]int32
	for channel := range light {
		for level := range 256 {
			var alone [3]float64
			alone[channel] = float64(level) / 255
			x, y, z := toXYZ.Transform(alone[0], alone[1], alone[2])
			for out, row := range fromXYZ {
				sum := row[0]*(x-blackX) + row[1]*(y-blackY) + row[2]*(z-blackZ)
				light[channel][level][out] = int32(math.Round(linearWhite * sum / (whiteY - blackY)))
			}
		}
	}
	for levels := encodedSRGB(); len(pix) >= 4; pix = pix[4:] {
		r, g, b := &light[0][pix[0]], &light[1][pix[1]], &light[2][pix[2]]
		pix[0] = levels[min(linearWhite, max(0, r[0]+g[0]+b[0]))]
		pix[1] = levels[min(linearWhite, max(0, r[1]+g[1]+b[1]))]
		pix[2] = levels[min(linearWhite, max(0, r[2]+g[2]+b[2]))]
	}
	return true
}
