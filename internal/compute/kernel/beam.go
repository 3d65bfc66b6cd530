package kernel

import "math"

// A monitor's picture is made in linear light: Stretch brings a line to the picture's width, and Expose mixes
// three lines into a row.

// Beams is the light of a pixel in two beams, as the squares of bytes. The fourth channel is not used.
type Beams [2][4]float32

// A Tap makes one pixel from three that follow each other.
type Tap struct {
	First   int32
	Weights [3]float32
}

// Stretch makes a pixel of dst with each tap. There is at least one, and they are in the order of src's pixels.
func Stretch(dst, src []Beams, taps []Tap) {
	_, _, _ = dst[len(taps)-1], src[taps[0].First], src[taps[len(taps)-1].First+2]
	if useSIMD {
		stretchSIMD(&dst[0], &src[0], taps)
		return
	}
	for i, tap := range taps {
		s, w := src[tap.First:][:3], tap.Weights
		for b := range 2 {
			for k := range 3 {
				dst[i][b][k] = float32(s[0][b][k]*w[0]) + float32(s[1][b][k]*w[1]) + float32(s[2][b][k]*w[2])
			}
		}
	}
}

//go:noescape
func stretchSIMD(dst, src *Beams, taps []Tap)

// Expose makes opaque pixels of some lines' light, which has a weight for each line and beam. None is negative.
func Expose(dst []uint8, lines *[3][]Beams, weights *[3][2]float32) {
	count, done := len(dst)/4, 0
	above, own, below := lines[0][:count], lines[1][:count], lines[2][:count]
	if useSIMD && count >= 4 {
		done = count &^ 3
		exposeSIMD(dst[:4*done], &above[0], &own[0], &below[0], weights)
	}
	w := *weights
	for x := done; x < count; x++ {
		a, o, b, pixel := &above[x], &own[x], &below[x], dst[4*x:][:4]
		for k := range 3 {
			narrow := float32(a[0][k]*w[0][0]) + float32(o[0][k]*w[1][0]) + float32(b[0][k]*w[2][0])
			wide := float32(a[1][k]*w[0][1]) + float32(o[1][k]*w[1][1]) + float32(b[1][k]*w[2][1])
			pixel[k] = uint8(min(255, int32(float32(math.Sqrt(float64(narrow+wide)))+0.5)))
		}
		pixel[3] = 255
	}
}

//go:noescape
func exposeSIMD(dst []uint8, above, own, below *Beams, weights *[3][2]float32)
