//go:build linux

package browser

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math"
	"sync"
)

type rgb [3]float64

func (c rgb) towards(other rgb, part float64) rgb {
	for i := range c {
		c[i] += (other[i] - c[i]) * min(1, max(0, part))
	}
	return c
}

var painted sync.Map

// landscape returns hills under a sun, as a PNG that differs with n.
func landscape(n int) []byte {
	once, _ := painted.LoadOrStore(n, sync.OnceValue(func() []byte { return paintLandscape(n) }))
	return bytes.Clone(once.(func() []byte)())
}

func paintLandscape(n int) []byte {
	const width, height, ridges = 960, 540, 5
	moods := [][3]rgb{ // the sky, the horizon and the nearest hill
		{{72, 62, 140}, {255, 176, 120}, {44, 24, 66}}, {{58, 140, 214}, {214, 238, 240}, {14, 72, 66}},
		{{226, 120, 70}, {255, 226, 160}, {110, 44, 30}}, {{8, 16, 48}, {74, 110, 170}, {6, 12, 30}},
		{{120, 176, 190}, {246, 240, 200}, {40, 84, 36}}, {{200, 110, 150}, {255, 218, 204}, {70, 40, 90}},
		{{110, 150, 200}, {240, 244, 250}, {40, 66, 110}},
	}
	mood, seed, img := moods[n%len(moods)], float64(n), image.NewRGBA(image.Rect(0, 0, width, height))
	for x := range width {
		var tops [ridges]float64
		for ridge := range tops {
			tops[ridge] = height * (0.5 + 0.095*float64(ridge))
			for octave := 1.0; octave < 40; octave *= 2.1 {
				phase := (seed+1)*octave + 5*float64(ridge)*(octave+seed)
				tops[ridge] += 34 / octave * math.Sin(float64(x)*octave/(110+20*float64(ridge))+phase)
			}
		}
		for y := range height {
			fromSun := math.Hypot(float64(x)-width*(0.5+0.17*math.Sin(2*seed+1)), float64(y)-height*0.33)
			c := mood[0].towards(mood[1], float64(y)/height*1.8)
			c = c.towards(rgb{255, 246, 220}, max(40-fromSun, 0.5*math.Exp(-fromSun/110)))
			for ridge, top := range tops {
				depth := float64(y) - top
				c = c.towards(mood[1].towards(mood[2], float64(ridge+2)/(ridges+1)-depth/900), depth)
			}
			img.SetRGBA(x, y, color.RGBA{uint8(c[0]), uint8(c[1]), uint8(c[2]), 255})
		}
	}
	var encoded bytes.Buffer
	_ = (&png.Encoder{CompressionLevel: png.NoCompression}).Encode(&encoded, img) // a buffer takes anything
	return encoded.Bytes()
}
