// Package text draws words, and the panels behind them, in the Go fonts.
package text

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"strings"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
	"golang.org/x/text/unicode/norm"
)

// The program's colours. Shade is dark enough for Bright to be legible on any picture.
var (
	Bright = color.RGBA{244, 246, 250, 255}
	Dim    = color.RGBA{176, 184, 198, 255}
	Accent = color.RGBA{255, 196, 84, 255}
	Shade  = color.NRGBA{14, 16, 24, 215}
	Paper  = color.RGBA{18, 20, 28, 255}
)

// A Pen writes at one size. Only one goroutine may use it at a time.
type Pen struct {
	Size int // of the type, in pixels
	face font.Face
}

// NewPen returns a pen for type of so many pixels.
func NewPen(size int) *Pen {
	typeface, _ := opentype.Parse(gomedium.TTF) // built in, so neither can fail
	face, _ := opentype.NewFace(typeface, &opentype.FaceOptions{Size: float64(size), DPI: 72, Hinting: font.HintingFull})
	return &Pen{size, face}
}

// Line returns the height of a line.
func (p *Pen) Line() int { return p.Size * 3 / 2 }

// Width returns the width of a line.
func (p *Pen) Width(line string) int { return font.MeasureString(p.face, line).Ceil() }

// Write draws a line with its top left corner at a point.
func (p *Pen) Write(dst *image.RGBA, at image.Point, ink color.Color, line string) {
	drawer := font.Drawer{Dst: dst, Src: image.NewUniform(ink), Face: p.face, Dot: fixed.P(at.X, at.Y+p.Size*11/10)}
	drawer.DrawString(line)
}

// Wrap breaks text into at most so many lines of a width, and ends the last
// with an ellipsis if there was more. It joins accents to their letters, which
// macOS stores apart.
func (p *Pen) Wrap(text string, width, most int) []string {
	var lines []string
	for paragraph := range strings.Lines(norm.NFC.String(text)) {
		rest := []rune(strings.Join(strings.Fields(paragraph), " "))
		for len(rest) > 0 && len(lines) <= most {
			end, lastSpace := 1, 0
			for ; end < len(rest) && p.Width(string(rest[:end+1])) <= width; end++ {
				if rest[end] == ' ' {
					lastSpace = end
				}
			}
			if end < len(rest) && lastSpace > 0 && len(lines) < most-1 {
				end = lastSpace
			}
			lines, rest = append(lines, strings.TrimSpace(string(rest[:end]))), rest[end:]
		}
	}
	if len(lines) > most {
		last := []rune(lines[most-1])
		lines = append(lines[:most-1], string(last[:max(0, len(last)-2)])+"…")
	}
	return lines
}

// Label returns up to three lines of text on a panel of at most the given width.
func (p *Pen) Label(text string, width int) *image.RGBA {
	margin := image.Pt(p.Size*2/3, p.Size/4)
	lines, widest := p.Wrap(text, width-2*margin.X, 3), 0
	for _, line := range lines {
		widest = max(widest, p.Width(line))
	}
	label := image.NewRGBA(image.Rectangle{Max: image.Pt(widest, len(lines)*p.Line()).Add(margin.Mul(2))})
	Panel(label, label.Rect, p.Size/2, Shade)
	for i, line := range lines {
		p.Write(label, margin.Add(image.Pt(0, i*p.Line())), Bright, line)
	}
	return label
}

// Panel draws a rectangle with rounded corners over dst.
func Panel(dst *image.RGBA, area image.Rectangle, radius int, fill color.Color) {
	mask := image.NewAlpha(area.Intersect(dst.Rect))
	radius = min(radius, area.Dx()/2, area.Dy()/2)
	for y := mask.Rect.Min.Y; y < mask.Rect.Max.Y; y++ {
		for x := mask.Rect.Min.X; x < mask.Rect.Max.X; x++ {
			cover := 1.0
			if dx, dy := radius-min(x-area.Min.X, area.Max.X-1-x), radius-min(y-area.Min.Y, area.Max.Y-1-y); dx > 0 && dy > 0 {
				cover = min(1, max(0, float64(radius)+0.5-math.Hypot(float64(dx)-0.5, float64(dy)-0.5)))
			}
			mask.Pix[mask.PixOffset(x, y)] = uint8(255 * cover)
		}
	}
	draw.DrawMask(dst, mask.Rect, image.NewUniform(fill), image.Point{}, mask, mask.Rect.Min, draw.Over)
}
