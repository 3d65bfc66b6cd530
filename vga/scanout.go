package vga

import (
	"encoding/binary"
	"image"
	"math"
	"math/bits"

	"github.com/fxdemo/fxdemo/internal/compute/pixels"
)

// Scanout fills dst with the screen as a monitor shows it: through the DAC, as
// large as its shape allows, and on black.
//
// Each pixel of dst is the mean light of the part of the screen that it covers.
// So only the borders between VGA pixels blend, and a dot gives the same light
// wherever it is. A dst that is nil or lacks its pixels is left alone.
func (s *Screen) Scanout(dst *image.RGBA) {
	if dst != nil {
		s.ScanoutChanged(dst, dst.Rect, nil)
	}
}

// ScanoutChanged is Scanout for a dst that already shows the screen before: only
// the lines that differ are drawn, or all if before is nil. The monitor lies
// anywhere in dst's coordinates, and may reach beyond dst. It returns the area drawn.
func (s *Screen) ScanoutChanged(dst *image.RGBA, monitor image.Rectangle, before *Screen) image.Rectangle {
	if s == nil || !pixels.Drawable(dst) || !pixels.Bounded(monitor) {
		return image.Rectangle{}
	}
	picture, changed := s.Place(monitor), monitor.Intersect(dst.Rect)
	height := picture.Dy()
	if before != nil && before.DAC == s.DAC && before.SquarePixels == s.SquarePixels {
		first, end := 0, Height
		for first < end && *s.line(first) == *before.line(first) {
			first++
		}
		if first == end {
			return image.Rectangle{}
		}
		for *s.line(end - 1) == *before.line(end - 1) {
			end--
		}
		lines := image.Rect(0, first*height/Height, picture.Dx(), (end*height+Height-1)/Height)
		changed = lines.Add(picture.Min).Intersect(changed)
	}
	area := picture.Intersect(changed)
	if area != changed {
		pixels.Blacken(dst, changed)
	}

	b := beam{screen: s, width: picture.Dx(), left: area.Min.X - picture.Min.X}
	for i, c := range s.DAC {
		b.dac[i] = light{squared(c.R), squared(c.G), squared(c.B)}
	}
	var above []uint8
	for y := area.Min.Y; y < area.Max.Y; y++ {
		row := pixels.Row(dst, y, area.Min.X, area.Max.X)
		// A shown row is Height units tall, and a VGA line is height units.
		start, end := (y-picture.Min.Y)*Height, (y-picture.Min.Y+1)*Height
		if above != nil && (start-Height)/height == (end-1)/height {
			copy(row, above) // both lie within one line
			continue
		}
		pixels.Blacken(dst, image.Rect(area.Min.X, y, area.Max.X, y+1))
		for line := start / height; line*height < end; line++ {
			b.gather(line, min(end, (line+1)*height)-max(start, line*height))
		}
		b.scan(row)
		above = row
	}
	return changed
}

// Place returns the part of a monitor that the picture fills.
func (s *Screen) Place(monitor image.Rectangle) image.Rectangle {
	size, shape := monitor.Size(), image.Pt(4, 3)
	if s != nil && s.SquarePixels {
		shape = image.Pt(Width, Height)
	}
	shown := image.Pt(
		max(1, min(size.X, (size.Y*shape.X+shape.Y/2)/shape.Y)),
		max(1, min(size.Y, (size.X*shape.Y+shape.X/2)/shape.X)))
	return image.Rectangle{Max: shown}.Add(monitor.Min.Add(size.Sub(shown).Div(2)))
}

func (s *Screen) line(y int) *[Width]uint8 { return (*[Width]uint8)(s.Pix[y*Width:]) }

// A light is the squares of a colour's channels. That is near enough to sRGB's
// curve, and is exact on every processor.
type light struct{ r, g, b uint32 }

func squared(sixBits uint8) uint32 {
	v := uint32(sixBits&63<<2 | sixBits&63>>4)
	return v * v
}

func (l light) plus(other light, weight int) light {
	w := uint32(weight)
	return light{l.r + other.r*w, l.g + other.g*w, l.b + other.b*w}
}

// pixel returns the colour of light that was added up with weights of Width*Height.
func (l light) pixel() uint32 {
	root := func(sum uint32) uint32 { return uint32(float32(math.Sqrt(float64(float32(sum/(Width*Height))))) + 0.5) }
	return root(l.r) | root(l.g)<<8 | root(l.b)<<16 | 0xff<<24
}

// A beam draws one row at a time, and visits only the columns that are lit.
type beam struct {
	screen  *Screen
	width   int // of the whole picture
	left    int // where in it the rows begin
	dac     [256]light
	columns [Width]light // under the row, with weights that total Height
	lit     [Width / 64]uint64
}

// gather adds a VGA line's light to the columns.
func (b *beam) gather(line, weight int) {
	pix := b.screen.line(line)
	for word := range b.lit {
		lit := uint64(math.MaxUint64)
		if b.dac[0] == (light{}) {
			lit = nonZero((*[64]uint8)(pix[64*word:]))
		}
		for b.lit[word] |= lit; lit != 0; lit &= lit - 1 {
			x := 64*word + bits.TrailingZeros64(lit)
			b.columns[x] = b.columns[x].plus(b.dac[pix[x]], weight)
		}
	}
}

// nonZero returns a bit for each byte that is not 0.
func nonZero(pix *[64]uint8) (mask uint64) {
	const low7, gatherBits = 0x7f7f7f7f7f7f7f7f, 0x0002040810204081
	for i := 0; i < 64; i += 8 {
		eight := binary.LittleEndian.Uint64(pix[i : i+8])
		topBits := (eight&low7 + low7 | eight) &^ low7
		mask = mask>>8 | topBits*gatherBits&(0xff<<56)
	}
	return mask
}

// scan draws the columns on a black row, and clears them. A shown pixel is Width
// units wide, and a column is b.width units.
func (b *beam) scan(row []uint8) {
	var border light // of the shown pixel in which the last column ended
	borderX := -1
	share := func(x int, column light, overlap int) {
		if x != borderX {
			border, borderX = light{}, x
		}
		border = border.plus(column, overlap)
		if at := 4 * (x - b.left); at >= 0 && at < len(row) {
			binary.LittleEndian.PutUint32(row[at:], border.pixel())
		}
	}
	for word, lit := range b.lit {
		for ; lit != 0; lit &= lit - 1 {
			i := 64*word + bits.TrailingZeros64(lit)
			column, start, end := b.columns[i], i*b.width, (i+1)*b.width
			b.columns[i] = light{}
			first, last := start/Width, (end-1)/Width
			share(first, column, min(end, (first+1)*Width)-start)
			if last > first {
				whole := light{}.plus(column, Width).pixel()
				for x := max(0, first+1-b.left); x < min(last-b.left, len(row)/4); x++ {
					binary.LittleEndian.PutUint32(row[4*x:], whole)
				}
				share(last, column, end-last*Width)
			}
		}
	}
	clear(b.lit[:])
}
