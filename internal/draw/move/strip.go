package move

import (
	"encoding/binary"
	"image"
	"math"

	"github.com/fxdemo/fxdemo/internal/compute/kernel"
	"github.com/fxdemo/fxdemo/internal/compute/parallel"
)

// A strip is one core's part of every line, and its working space.
type strip struct {
	*slide
	start, pixels int
	spare         [2]kernel.Lines
	seamLine      []uint8
}

func (s *slide) newPainter() parallel.Painter {
	bytes := 4 * parallel.Height * s.share()
	p := &strip{slide: s, seamLine: make([]uint8, bytes)}
	if !s.vertical || s.sheets[0].motion == squeezes {
		for i := range p.spare {
			p.spare[i] = kernel.Lines{Pix: make([]uint8, s.length*bytes), Stride: bytes}
		}
	}
	return func(top, bottom int) {
		p.start = top * s.share()
		p.pixels = min(bottom*s.share(), s.breadth) - p.start
		p.paint()
	}
}

// from returns the strip's part of a picture's rows, from a line on.
func (p *strip) from(img *image.RGBA, line int) kernel.Lines {
	x, y := line, p.start
	if p.vertical {
		x, y = y, x
	}
	return kernel.Lines{Pix: img.Pix[y*img.Stride+4*x:], Stride: img.Stride}
}

// paint draws both sheets. They share the line that the seam cuts.
func (p *strip) paint() {
	p.paintSheet(&p.sheets[0])
	line, part := math.Modf(p.seam)
	if part == 0 {
		p.paintSheet(&p.sheets[1])
		return
	}
	cut, weight := p.from(p.dst, int(line)), uint64(256*part)
	if p.vertical {
		cut.Stride = 4
	}
	for i := range p.pixels {
		*(*[4]uint8)(p.seamLine[4*i:]) = [4]uint8(cut.Pix[i*cut.Stride:])
	}
	p.paintSheet(&p.sheets[1])
	for i := range p.pixels {
		pixel := cut.Pix[i*cut.Stride:]
		low, high := binary.LittleEndian.Uint32(p.seamLine[4*i:]), binary.LittleEndian.Uint32(pixel)
		binary.LittleEndian.PutUint32(pixel, kernel.Pixel(kernel.Lanes(low)*weight+kernel.Lanes(high)*(256-weight)))
	}
}

func (p *strip) paintSheet(h *sheet) {
	if h.first == h.end {
		return
	}
	dst, count := p.from(p.dst, h.first), h.end-h.first
	switch {
	case len(h.bank.filters) == 0:
		src, rows, bytes := p.from(h.picture, h.first+h.shift), p.pixels, 4*count
		if p.vertical {
			rows, bytes = count, 4*p.pixels
		}
		for y := range rows {
			copy(dst.Pix[y*dst.Stride:][:bytes], src.Pix[y*src.Stride:])
		}
	case p.vertical:
		src := p.halve(p.from(h.picture, 0), h.halved, 4*p.pixels)
		h.bank.apply(dst, src, 4*p.pixels, h.bank.filters)
	case h.motion == slides:
		// Away from the picture's edges all columns have the same weights, so rows are
		// shifted as they lie, in whole cache lines.
		const unit = kernel.LineUnit / 4
		left, right := (max(h.first, lobes-h.shift)+unit-1)/unit*unit, min(h.end, p.length-lobes-1-h.shift)/unit*unit
		if left >= right {
			p.paintColumns(h, h.first, h.end)
			return
		}
		filter := &h.bank.filters[left-h.first]
		kernel.Shift(p.from(p.dst, left), p.from(h.picture, int(filter.First)), 4*(right-left), p.pixels, &filter.Weights)
		p.paintColumns(h, h.first, left)
		p.paintColumns(h, right, h.end)
	default:
		p.paintColumns(h, h.first, h.end)
	}
}

// paintColumns turns the columns that it needs into rows, filters them, and turns them back.
func (p *strip) paintColumns(h *sheet, first, end int) {
	filters := h.bank.filters[first-h.first : end-h.first]
	if len(filters) == 0 {
		return
	}
	left, right := 0, p.length
	if h.halved == 0 {
		left, right = int(filters[0].First), min(right, int(filters[len(filters)-1].First)+h.bank.taps)
	}
	turned := kernel.Lines{Pix: p.spare[1].Pix[left*kernel.LineUnit:], Stride: kernel.LineUnit}
	kernel.Transpose(turned, p.from(h.picture, left), right-left, p.pixels)
	src, filtered := p.halve(p.spare[1], h.halved, kernel.LineUnit), p.spare[h.halved%2]
	h.bank.apply(filtered, src, kernel.LineUnit, filters)
	kernel.Transpose(p.from(p.dst, first), filtered, p.pixels, len(filters))
}

// halve halves lines some times, into each of the spares in turn.
func (p *strip) halve(src kernel.Lines, times, bytes int) kernel.Lines {
	for i := range times {
		bank := &p.halvings[i]
		bank.apply(p.spare[i%2], src, bytes, bank.filters)
		src = p.spare[i%2]
	}
	return src
}
