package filter

import (
	"encoding/binary"
	"image"
	"math"
	"math/bits"

	"github.com/fxdemo/fxdemo/internal/compute/kernel"
)

// A warp bends both pictures along the schema's slope, like moving glass. With a
// as a pixel's share of the second picture, the first is read at p + push*a, and
// the second at p - push*(1-a).
type warp struct {
	pushes  []push // in the order of the blocks' alphas
	columns int    // of blocks
	shift   int32
}

// A push is a pixel's slope times the warp's reach. Times a share out of 256, and
// shifted down, it is in 64ths of a pixel.
type push struct{ x, y int16 }

const fractionBits = 6

func newWarp(schema *image.Gray16, reach float64) *warp {
	size := schema.Rect.Size()
	reach = min(reach, 1<<15-1)
	precision := 15 - bits.Len(uint(reach)) // as many bits of fraction as fit
	w := &warp{columns: cover(size, kernel.BlockWidth).X, shift: int32(precision + 8 - fractionBits)}
	w.pushes = make([]push, w.columns*cover(size, kernel.BlockHeight).Y*kernel.BlockSize)
	across, down := slopes(schema, int64(reach*float64(int(1)<<precision)))
	for y := range size.Y {
		xs, ys := across.row(y), down.row(y)
		blocks := w.pushes[y/kernel.BlockHeight*w.columns*kernel.BlockSize+y%kernel.BlockHeight*kernel.BlockWidth:]
		for x := range size.X {
			blocks[x/kernel.BlockWidth*kernel.BlockSize+x%kernel.BlockWidth] = push{int16(xs[x]), int16(ys[x])}
		}
	}
	return w
}

// slopes returns the slope of the blurred schema, divided by its own length plus half
// the mean length, so that gentle and steep parts bend alike. It is shorter than reach.
func slopes(schema *image.Gray16, reach int64) (across, down *field) {
	heights := newField(schema)
	across, down = heights.derivative(image.Pt(1, 0)), heights.derivative(image.Pt(0, 1))
	radius := max(1, (heights.cells.Y+45)/90) // a hundredth of the stage, or so
	across.smooth(radius, 3)
	down.smooth(radius, 3)

	lengths, total := heights.values, int64(0)
	for i := range lengths {
		x, y := across.values[i], down.values[i]
		lengths[i] = int64(math.Sqrt(float64(x*x + y*y)))
		total += lengths[i]
	}
	halfMean := max(1, total/int64(2*len(lengths)))
	for i, length := range lengths {
		across.values[i] = across.values[i] * reach / (length + halfMean)
		down.values[i] = down.values[i] * reach / (length + halfMean)
	}
	return across, down
}

// deband smooths the steps of an 8-bit schema, each of which would shift the picture
// by a pixel or more and leave lines jagged. No level moves by over half a step, or
// leaves the schema's range. A finer schema is returned as it is.
func deband(schema *image.Gray16) *image.Gray16 {
	size, darkest, brightest := schema.Rect.Size(), int64(math.MaxUint16), int64(0)
	for y := range size.Y {
		for x := range size.X {
			l := int64(level(schema, x, y))
			if l%257 != 0 {
				return schema
			}
			darkest, brightest = min(darkest, l), max(brightest, l)
		}
	}
	heights, smooth := newField(schema), image.NewGray16(image.Rectangle{Max: size})
	heights.smooth(1, 1)
	for y := range size.Y {
		for x, height := range heights.row(y) {
			l := int64(level(schema, x, y))
			l = min(max(height>>8, l-128, darkest), l+128, brightest)
			binary.BigEndian.PutUint16(smooth.Pix[y*smooth.Stride+2*x:], uint16(l))
		}
	}
	return smooth
}

func (*warp) Focus(_, _ *image.RGBA, _ bool, _ kernel.Alphas) {}

func (*warp) Opacity() *[256]uint8 { return nil }

func (w *warp) Show(from, to *image.RGBA, s *kernel.Strip) {
	pushes := w.pushes[s.Top/kernel.BlockHeight*len(s.Alphas):][:len(s.Alphas)]
	bend(s.From, w.source(from, s.Top, 256), pushes, s.Alphas, s.Starts)
	bend(s.To, w.source(to, s.Top, 0), pushes, s.Alphas, s.Starts)
}

// A source is a picture of at least two pixels each way, and how to bend a strip of it.
type source struct {
	pix                  []uint8
	stride, lastX, lastY int32
	top, shift           int32
	still                int32 // the alpha, out of 256, at which it is not bent
}

func (w *warp) source(img *image.RGBA, top int, still int32) source {
	last := img.Rect.Size().Sub(image.Pt(1, 1))
	pix := img.Pix[:last.Y*img.Stride+4*last.X+4]
	return source{pix, int32(img.Stride), int32(last.X), int32(last.Y), int32(top), w.shift, still}
}

// bend paints whole blocks, reading each pixel bilinearly from where it is pushed to.
func bend(dst kernel.Lines, src source, pushes []push, alphas []uint8, starts []int32) {
	if useVectors {
		bendVector(&dst, &src, &pushes[0], &alphas[0], starts)
		return
	}
	for _, start := range starts {
		for i, p := range pushes[start:][:kernel.BlockSize] {
			column, row := int32(i%kernel.BlockWidth), int32(i/kernel.BlockWidth)
			alpha := int32(alphas[int(start)+i])
			share := src.still - alpha - (alpha+1)>>8
			x, right := place((start/4+column)<<fractionBits+int32(p.x)*share>>src.shift, src.lastX)
			y, down := place((src.top+row)<<fractionBits+int32(p.y)*share>>src.shift, src.lastY)
			at := y*src.stride + 4*x
			pixel := bilinear(src.pix[at:at+8], src.pix[at+src.stride:at+src.stride+8], right, down)
			binary.LittleEndian.PutUint32(dst.Pix[int(row)*dst.Stride+int(start+4*column):], pixel)
		}
	}
}

// place mirrors a coordinate into the picture. It returns a pixel before the last,
// and how far on from it the coordinate is, from 0 to 64.
func place(coordinate, last int32) (pixel int32, fraction uint64) {
	end := last << fractionBits
	coordinate = min(end, abs(end-abs(end-abs(coordinate))))
	pixel = min(coordinate>>fractionBits, last-1)
	return pixel, uint64(coordinate - pixel<<fractionBits)
}

func abs(x int32) int32 { return max(x, -x) }

// bilinear mixes two pixels above and two below, by fractions out of 64.
func bilinear(above, below []uint8, right, down uint64) uint32 {
	across := func(pair []uint8) uint64 {
		return kernel.Lanes(binary.LittleEndian.Uint32(pair))*(64-right) +
			kernel.Lanes(binary.LittleEndian.Uint32(pair[4:]))*right
	}
	// The vector twins round twice, which comes to adding 32 and 32<<6.
	const words, rounding, bytes = 0x0000ffff0000ffff, 0x0000082000000820, 0x000000ff000000ff
	a, b := across(above), across(below)
	even := (a&words*(64-down) + b&words*down + rounding) >> 12 & bytes
	odd := (a>>16&words*(64-down) + b>>16&words*down + rounding) >> 12 & bytes
	lanes := even | odd<<16
	return uint32(lanes | lanes>>24)
}
