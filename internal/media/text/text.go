// Package text draws words in any script, and the panels behind them.
package text

import (
	"image"
	"image/color"
	"image/draw"
	"math"
)

// The program's colours. Shade is dark enough for Bright to be legible on any picture.
var (
	Bright = color.RGBA{244, 246, 250, 255}
	Dim    = color.RGBA{176, 184, 198, 255}
	Accent = color.RGBA{255, 196, 84, 255}
	Shade  = color.NRGBA{14, 16, 24, 215}
	Paper  = color.RGBA{18, 20, 28, 255}
)

// smallest is the size in pixels that type shrinks to before it is cut.
const smallest = 6

func smaller(size int) int { return max(smallest, size*19/20) }

// A Pen writes at one size. Only one goroutine may use it at a time.
type Pen struct {
	Size   int // of the type, in pixels
	shaper *shaper
}

// Pen returns a pen for type of so many pixels.
func (f *Fonts) Pen(size int) *Pen { return &Pen{size, newShaper(f)} }

// NewPen returns a pen with no first choice of font.
func NewPen(size int) *Pen { return defaults.Pen(size) }

func lineHeight(size int) int { return size * 3 / 2 }

func baseline(size int) int { return size * 11 / 10 }

// Line returns the height of a line.
func (p *Pen) Line() int { return lineHeight(p.Size) }

func (p *Pen) set(words string) line {
	text := []rune(plain(words))
	return p.shaper.shape(text, p.shaper.latinFor(text)).whole(p.Size)
}

// Width returns the width of a line.
func (p *Pen) Width(line string) int { return p.set(line).width() }

// Write draws a line with its top left corner at a point.
func (p *Pen) Write(dst *image.RGBA, at image.Point, ink color.Color, line string) {
	p.set(line).draw(dst, at.Add(image.Pt(0, baseline(p.Size))), ink)
}

// Wrap breaks text into at most so many lines of a width, and ends the last
// with an ellipsis if there was more.
func (p *Pen) Wrap(text string, width, most int) (lines []string) {
	for _, l := range p.shaper.cut(wrapAll(p.shaper.shapeAll(text), p.Size, width), max(1, most), width) {
		lines = append(lines, l.String())
	}
	return lines
}

// Label is Fonts.Label, in a box that has room for three lines.
func (p *Pen) Label(text string, width int) *image.RGBA {
	return p.shaper.label(text, p.Size, image.Pt(width, 3*p.Line()+p.Size/2))
}

// Label returns words on a panel at the origin, in type of the given size, or as
// much smaller as it takes to fit a box.
func (f *Fonts) Label(words string, size int, box image.Point) *image.RGBA {
	return newShaper(f).label(words, size, box)
}

func (s *shaper) label(words string, size int, box image.Point) *image.RGBA {
	paragraphs := s.shapeAll(words)
	for size = max(1, size); ; size = smaller(size) {
		margin := image.Pt(size*2/3, size/4)
		room := box.Sub(margin.Mul(2))
		lines, most := wrapAll(paragraphs, size, room.X), room.Y/lineHeight(size)
		if size > smallest && (len(lines) > most || widest(lines) > room.X) {
			continue
		}
		lines = s.cut(lines, max(1, most), room.X)
		width := widest(lines)
		panel := image.Rectangle{Max: image.Pt(width, len(lines)*lineHeight(size)).Add(margin.Mul(2))}
		label := image.NewRGBA(panel.Intersect(image.Rectangle{Max: box}))
		Panel(label, panel, size/2, Shade)
		for i, l := range lines {
			at := margin.Add(image.Pt(0, i*lineHeight(size)+baseline(size)))
			if l.rightToLeft {
				at.X += width - l.width()
			}
			l.draw(label, at, Bright)
		}
		return label
	}
}

// Panel draws a rectangle with rounded corners over dst.
func Panel(dst *image.RGBA, area image.Rectangle, radius int, fill color.Color) {
	mask := image.NewAlpha(area.Intersect(dst.Rect))
	radius = min(radius, area.Dx()/2, area.Dy()/2)
	for y := mask.Rect.Min.Y; y < mask.Rect.Max.Y; y++ {
		for x := mask.Rect.Min.X; x < mask.Rect.Max.X; x++ {
			cover := 1.0
			dx, dy := radius-min(x-area.Min.X, area.Max.X-1-x), radius-min(y-area.Min.Y, area.Max.Y-1-y)
			if dx > 0 && dy > 0 {
				cover = min(1, max(0, float64(radius)+0.5-math.Hypot(float64(dx)-0.5, float64(dy)-0.5)))
			}
			mask.Pix[mask.PixOffset(x, y)] = uint8(255 * cover)
		}
	}
	draw.DrawMask(dst, mask.Rect, image.NewUniform(fill), image.Point{}, mask, mask.Rect.Min, draw.Over)
}

// Fill writes as many lines of some words as an area holds, and returns the rest of it.
func (p *Pen) Fill(dst *image.RGBA, area image.Rectangle, ink color.Color, words string) image.Rectangle {
	if area.Dy() < p.Line() {
		return area
	}
	for _, line := range p.Wrap(words, area.Dx(), area.Dy()/p.Line()) {
		p.Write(dst, area.Min, ink, line)
		area.Min.Y += p.Line()
	}
	return area
}

// Em returns a size of type that can be read across a room, and is also the margin.
func Em(stage image.Point) int { return max(10, min(stage.X, stage.Y)/28) }
