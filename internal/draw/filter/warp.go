package filter

import (
	"encoding/binary"
	"image"
	"math"

	"github.com/fxdemo/fxdemo/internal/compute/kernel"
	"github.com/fxdemo/fxdemo/internal/draw/wipe"
)

// A warp bends both pictures along the schema's slope, like moving glass. With a
// as a pixel's share of the second picture, the first is read at p + push*a, and
// the second at p - push*(1-a).
type warp struct {
	// A push is a pixel's slope times the warp's reach, over 256. They lie row after row, for whole blocks.
	pushes []kernel.Point
	width  int
}

func newWarp(schema *image.Gray16, reach float64) *warp {
	size := schema.Rect.Size()
	w := &warp{width: cellsOver(size, kernel.BlockWidth).X * kernel.BlockWidth}
	w.pushes = make([]kernel.Point, w.width*size.Y)
	across, down := slopes(schema, int64(reach*256))
	for axis, f := range map[kernel.Point]*field{kernel.Pt(1, 0): across, kernel.Pt(0, 1): down} {
		for y, row := range f.rows {
			for x, slope := range row {
				w.pushes[y*w.width+x] += axis * kernel.Point(slope)
			}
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
	for y, row := range heights.rows {
		for x, height := range row {
			l := int64(level(schema, x, y))
			l = min(max(height>>8, l-128, darkest), l+128, brightest)
			binary.BigEndian.PutUint16(smooth.Pix[y*smooth.Stride+2*x:], uint16(l))
		}
	}
	return smooth
}

func (*warp) Prepare(_, _ *image.RGBA, _ bool, _ wipe.Table) {}

func (*warp) Opacity() *[256]uint8 { return nil }

func (w *warp) Apply(from, to *image.RGBA, s *wipe.Strip) {
	size := from.Rect.Size()
	first, second, last := &s.Samplers[0], &s.Samplers[1], kernel.Pt((size.X-1)<<16, (size.Y-1)<<16)
	for left, right := range s.Runs {
		for row := range min(kernel.BlockHeight, size.Y-s.Top) {
			first.Reset(right - left)
			second.Reset(right - left)
			for x, y := left, s.Top+row; x < right; x += kernel.BlockWidth {
				a, b := (*points)(first.Points[x-left:]), (*points)(second.Points[x-left:])
				alphas := (*[kernel.BlockWidth]uint8)(s.Alphas[4*x+row*kernel.BlockWidth:])
				if displace(a, b, (*points)(w.pushes[y*w.width+x:]), alphas, kernel.Pt(x<<16, y<<16), last) {
					a.mirror(last)
					b.mirror(last)
				}
			}
			first.Add(from, 256)
			second.Add(to, 256)
			kernel.ResolveAlpha(s.From.From(left, row).Pix, first.Sums)
			kernel.ResolveAlpha(s.To.From(left, row).Pix, second.Sums)
		}
	}
}

// points are those of one row of a block.
type points [kernel.BlockWidth]kernel.Point

// displace works out where each picture is read, for the pixels from here on. It reports
// whether any such point is outside the pictures.
func displace(from, to, pushes *points, alphas *[kernel.BlockWidth]uint8, here, last kernel.Point) bool {
	var signs kernel.Point
	for i := range pushes {
		b := here - pushes[i]*kernel.Point(int(alphas[i])+(int(alphas[i])+1)>>8)
		a := b + pushes[i]*256
		from[i], to[i], signs, here = a, b, signs|a|b|(last-a)|(last-b), here+1<<16
	}
	return signs < 0 || int32(signs) < 0
}

// mirror reflects the points that are past an edge of the picture.
func (p *points) mirror(last kernel.Point) {
	right, bottom := last.XY()
	for i, point := range p {
		x, y := point.XY()
		p[i] = kernel.Pt(abs(right-abs(right-abs(x))), abs(bottom-abs(bottom-abs(y))))
	}
}

func abs(x int) int { return max(x, -x) }
