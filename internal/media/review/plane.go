package review

import (
	"image"
	"image/color"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/fxdemo/fxdemo/internal/media/picture"
)

// A plane is a picture's red channel, which is what steers a fade, and a census of the rest.
type plane struct {
	width, height int
	reds          []uint8
	histogram     [256]int
	levels        int  // of red, in 16 bits
	coloured      int  // pixels that are not grey
	flat          bool // in every channel
}

func newPlane(img image.Image) *plane {
	bounds := img.Bounds()
	p := &plane{width: bounds.Dx(), height: bounds.Dy(), flat: true}
	p.reds = make([]uint8, 0, p.width*p.height)
	at := func(x, y int) color.RGBA64 { return color.RGBA64Model.Convert(img.At(x, y)).(color.RGBA64) }
	if fast, ok := img.(image.RGBA64Image); ok {
		at = fast.RGBA64At
	}
	first, used := at(bounds.Min.X, bounds.Min.Y), make([]bool, 1<<16)
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		for x := bounds.Min.X; x < bounds.Max.X; x++ {
			c := at(x, y)
			if max(c.R, c.G, c.B)-min(c.R, c.G, c.B) > 3*257 { // lossy formats tint a little
				p.coloured++
			}
			if !used[c.R] {
				used[c.R] = true
				p.levels++
			}
			red := uint8((uint32(c.R) + 128) / 257)
			p.histogram[red]++
			p.reds = append(p.reds, red)
			p.flat = p.flat && c.R == first.R && c.G == first.G && c.B == first.B
		}
	}
	return p
}

func (p *plane) row(y int) []uint8 { return p.reds[y*p.width:][:p.width] }

// mostLines is how many rows, and how many columns, stand for all of them in a statistic.
const mostLines = 256

// lines returns an even sample of the rows, and one of the columns.
func (p *plane) lines() (rows, columns [][]uint8) {
	for y := 0; y < p.height; y += p.height/mostLines | 1 { // an odd step meets every row of a JPEG's blocks
		rows = append(rows, p.row(y))
	}
	for x := 0; x < p.width; x += p.width/mostLines | 1 {
		column := make([]uint8, p.height)
		for y := range column {
			column[y] = p.reds[y*p.width+x]
		}
		columns = append(columns, column)
	}
	return rows, columns
}

// share returns how often something holds of three pixels in a line.
func share(lines [][]uint8, holds func(before, here, after int) bool) float64 {
	count, all := 0, 0
	for _, line := range lines {
		for i := 2; i < len(line); i++ {
			all++
			if holds(int(line[i-2]), int(line[i-1]), int(line[i])) {
				count++
			}
		}
	}
	return float64(count) / float64(max(1, all))
}

func abs(n int) int { return max(n, -n) }

// A Likeness is how much a picture looks like a schema.
type Likeness int

// The likenesses.
const (
	Unlike   Likeness = iota // it is in colour, a screenshot or a page of text
	Possible                 // it is grey, as a photograph may be
	Certain                  // it is a gradient, which has none of a photograph's detail
)

var screenshotName = regexp.MustCompile(`(?i)screen.?(shot|cap)|bildschirmfoto|capture d.[eé]|captura|schermata`)

// LikenessOf guesses whether a file is meant as a schema. The picture may have been shrunk.
func LikenessOf(path string, pic *picture.Picture) Likeness {
	if screenshotName.MatchString(filepath.Base(path)) {
		return Unlike
	}
	p := newPlane(pic.Values())
	if redless := p.levels == 1 && !p.flat; 10*p.coloured > len(p.reds) && !redless {
		return Unlike
	}
	rows, columns := p.lines()
	// Text is sharp marks on one level. A classic schema is mostly black, and dithered, so black does not count.
	marks := share(rows, func(before, here, _ int) bool { return abs(here-before) > 64 })
	commonest := slices.Max(p.histogram[8:])
	if 2*commonest > len(p.reds) && marks > 1.0/2000 {
		return Unlike
	}
	detail := share(slices.Concat(rows, columns), func(before, here, after int) bool {
		return abs(before-2*here+after) > 2
	})
	if detail < 0.02 && 2*slices.Max(p.histogram[:]) < len(p.reds) && !compressed(pic) {
		return Certain
	}
	return Possible
}
