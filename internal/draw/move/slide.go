package move

import (
	"image"
	"image/draw"
	"math"
	"slices"

	"github.com/fxdemo/fxdemo/internal/compute/kernel"
	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/compute/resample"
)

// A seam crosses the stage, with a picture on each side. The stage is a stack of
// lines that run along the seam: columns if it goes left or right, and else rows.

// A motion is how a picture follows the seam.
type motion int

const (
	stays motion = iota
	slides
	squeezes
)

// motions are those of FROM and of TO.
var motions = map[string][2]motion{
	"push":    {slides, slides},
	"cover":   {stays, slides},
	"uncover": {slides, stays},
	"squeeze": {squeezes, squeezes},
}

// longestStep is the most that a picture is squeezed in one pass.
const longestStep = resample.WidestRadius / 3

type slide struct {
	vertical, forward bool      // forward is to the right, or down
	motions           [2]motion // before the seam, and after it
	tile              image.Rectangle
	length            int // how many lines there are

	// A picture between two pixels goes through a Lanczos filter. Bilinear sampling would
	// be sharp on whole pixels and soft between them, and so pulse as it glides.
	scaler *resample.Scaler
	halves [2]image.RGBA // a squeezed picture is halved into each in turn
	cut    *image.RGBA   // the line that the seam cuts, as the first picture has it
}

// Slide returns push, cover, uncover or squeeze, going left, right, up or down. The
// view's tile must reach right across the stage in that direction.
func Slide(name, direction string, view pixels.View) *Move {
	s := &slide{
		vertical: direction == "up" || direction == "down", forward: direction == "right" || direction == "down",
		motions: motions[name], tile: view.Tile, length: view.Tile.Dx(), scaler: resample.NewScaler(view.Tile.Size()),
	}
	if s.vertical {
		s.length = view.Tile.Dy()
	}
	if s.forward {
		slices.Reverse(s.motions[:])
	}
	if name == "squeeze" {
		s.halves = [2]image.RGBA{*image.NewRGBA(s.lines(0, (s.length+1)/2)), *image.NewRGBA(s.lines(0, (s.length+3)/4))}
	}
	s.cut = image.NewRGBA(s.lines(0, 1))
	return Of(s.draw)
}

// lines returns the tile's part of the lines from first up to end.
func (s *slide) lines(first, end int) image.Rectangle {
	if s.vertical {
		return image.Rect(s.tile.Min.X, first, s.tile.Max.X, end)
	}
	return image.Rect(first, s.tile.Min.Y, end, s.tile.Max.Y)
}

func (s *slide) draw(dst, from, to *image.RGBA, progress float64) {
	length := float64(s.length)
	seam := float64(math.Round(progress*length*resample.Phases) / resample.Phases)
	before, after := to, from
	if !s.forward {
		seam, before, after = length-seam, from, to
	}
	s.drawSide(dst, before, s.motions[0], 0, seam, seam-length)
	line, part := math.Modf(seam)
	s.cut.Rect = s.lines(int(line), int(math.Ceil(seam)))
	pixels.Copy(s.cut, dst, s.cut.Rect.Intersect(dst.Rect))
	s.drawSide(dst, after, s.motions[1], seam, length, seam)
	for area, y := s.cut.Rect, s.cut.Rect.Min.Y; part > 0 && y < area.Max.Y; y++ {
		row := pixels.Row(dst, y, area.Min.X, area.Max.X)
		kernel.MixEvenly(row, pixels.Row(s.cut, y, area.Min.X, area.Max.X), row, uint8(256*part))
	}
}

// drawSide draws a picture on the lines that reach from low up to high, even partly. If it
// slides, its first line is at origin.
func (s *slide) drawSide(dst, picture *image.RGBA, m motion, low, high, origin float64) {
	area := s.lines(int(low), int(math.Ceil(high)))
	switch {
	case low == high:
	case m == stays:
		pixels.Copy(dst, picture, area)
	case m == slides && origin == math.Floor(origin):
		draw.Draw(dst, area, picture, s.lines(int(low-origin), s.length).Min, draw.Src)
	case m == slides:
		s.scale(dst, area, picture, -origin, 1)
	default:
		lines := s.length
		for i := 0; float64(lines) > longestStep*(high-low) && lines > 1; i++ {
			half, fewer := &s.halves[i%2], (lines+1)/2
			half.Rect = s.lines(0, fewer)
			s.scale(half, half.Rect, picture, 0, float64(lines)/float64(fewer))
			picture, lines = half, fewer
		}
		step := float64(lines) / (high - low)
		s.scale(dst, area, picture, -low*step, step)
	}
}

// scale resamples a picture across its lines.
func (s *slide) scale(dst *image.RGBA, area image.Rectangle, picture *image.RGBA, start, step float64) {
	x, y := resample.Mapping{Start: start, Step: step}, resample.Mapping{}
	if s.vertical {
		x, y = y, x
	}
	s.scaler.Scale(dst, area, picture, resample.Lanczos(min(step, longestStep)), x, y)
}
