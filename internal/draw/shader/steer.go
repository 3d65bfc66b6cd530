package shader

import (
	"encoding/binary"
	"image"

	"github.com/fxdemo/fxdemo/internal/compute/kernel"
	"github.com/fxdemo/fxdemo/internal/glsl/ir"
	"github.com/fxdemo/fxdemo/internal/glsl/machine"
	"github.com/fxdemo/fxdemo/internal/glsl/specialise"
)

// A steering is a schema, ready to give each pixel its progress. The range of each cell
// is known, so away from the edge a shader is specialised to a copy of FROM or TO.
type steering struct {
	texture  kernel.Texture // of the tile
	cells    []levels       // of the tile, row by row
	columns  int
	whole    levels // of the stage
	softness float32
}

type levels struct{ darkest, brightest uint16 }

var noLevels = levels{darkest: 0xffff}

func (l levels) with(other levels) levels {
	return levels{min(l.darkest, other.darkest), max(l.brightest, other.brightest)}
}

func cells(pixels, size int) int { return (pixels + size - 1) / size }

func newSteering(schema *image.Gray16, tile image.Rectangle, softness float64) *steering {
	s := &steering{columns: cells(tile.Dx(), machine.CellWidth), whole: noLevels, softness: float32(softness)}
	for range s.columns * cells(tile.Dy(), machine.CellHeight) {
		s.cells = append(s.cells, noLevels)
	}
	pix := make([]uint8, 4*tile.Dx()*tile.Dy())
	for y := range tile.Dy() {
		for column := range s.columns {
			x := column * machine.CellWidth
			row := schema.Pix[schema.PixOffset(tile.Min.X+x, tile.Min.Y+y):][:2*min(machine.CellWidth, tile.Dx()-x)]
			found, cell := widen(pix[4*(y*tile.Dx()+x):], row), &s.cells[y/machine.CellHeight*s.columns+column]
			*cell, s.whole = cell.with(found), s.whole.with(found)
		}
	}
	if tile != schema.Rect {
		scratch := make([]uint8, 4*schema.Rect.Dx())
		for y := range schema.Rect.Dy() {
			s.whole = s.whole.with(widen(scratch, schema.Pix[y*schema.Stride:][:2*schema.Rect.Dx()]))
		}
	}
	s.texture = kernel.NewTexture(pix, 4*tile.Dx(), tile.Dx(), tile.Dy())
	return s
}

// widen makes each level of a row a pixel, and returns their range.
func widen(pix, row []uint8) levels {
	found := noLevels
	for ; len(row) >= 2 && len(pix) >= 4; row, pix = row[2:], pix[4:] {
		level := binary.BigEndian.Uint16(row)
		binary.LittleEndian.PutUint32(pix, uint32(level))
		found = found.with(levels{level, level})
	}
	return found
}

func (s *steering) within(area image.Rectangle) specialise.Range {
	found := noLevels
	for row := area.Min.Y / machine.CellHeight; row < cells(area.Max.Y, machine.CellHeight); row++ {
		for _, cell := range s.cells[row*s.columns:][area.Min.X/machine.CellWidth : cells(area.Max.X, machine.CellWidth)] {
			found = found.with(cell)
		}
	}
	return specialise.Range{Low: float32(found.darkest), High: float32(found.brightest)}
}

// progress is the smooth law: an edge, as wide as the softness, that goes at a steady
// pace from the brightest level to the darkest. A flat schema is a crossfade.
func (s *steering) progress(b *ir.Builder) ir.Value {
	spread := float32(s.whole.brightest - s.whole.darkest)
	if spread == 0 {
		return ir.Time
	}
	width := max(float32(spread*s.softness), 0.01)
	front := b.Sub(b.Number(float32(s.whole.brightest)), b.Mul(ir.Time, b.Number(spread+width)))
	return b.Do(kernel.OpSmooth, ir.Level, front, b.Number(1/width))
}
