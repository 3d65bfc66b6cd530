package player

import (
	"image"

	"github.com/fxdemo/fxdemo/internal/compute/pixels"
)

const (
	mostDoublings = 6
	gridZoom      = 12 // window pixels to one of the frame's, from which lines are drawn between them
)

// A magnifier magnifies a part of the frame. The zero value shows all of it.
type magnifier struct {
	doublings int
	x, y      float64 // the top left corner of what shows, as shares of the frame
}

func (l magnifier) factor() int { return 1 << l.doublings }

// zoomed returns the magnifier with more doublings or fewer, which leaves a point of the window where it is.
func (l magnifier) zoomed(by int, at image.Point, place image.Rectangle) magnifier {
	next := l.panned(place.Min.Sub(at), place.Size(), false)
	next.doublings = min(max(0, l.doublings+by), mostDoublings)
	return next.panned(at.Sub(place.Min), place.Size(), true)
}

// panned returns the magnifier with the picture dragged by some of the window's pixels. If bounded, it stops at the
// picture's borders.
func (l magnifier) panned(by, place image.Point, bounded bool) magnifier {
	l.x -= float64(by.X) / float64(place.X*l.factor())
	l.y -= float64(by.Y) / float64(place.Y*l.factor())
	if spare := 1 - 1/float64(l.factor()); bounded {
		l.x, l.y = min(max(0, l.x), spare), min(max(0, l.y), spare)
	}
	return l
}

// source returns the pixel of a frame that shows at a point of the window.
func (l magnifier) source(at image.Point, place image.Rectangle, frame image.Point) image.Point {
	along := func(corner float64, offset, room, pixels int) int {
		share := corner + (float64(offset)+0.5)/float64(room*l.factor())
		return min(max(0, int(share*float64(pixels))), pixels-1)
	}
	at = at.Sub(place.Min)
	return image.Pt(along(l.x, at.X, place.Dx(), frame.X), along(l.y, at.Y, place.Dy(), frame.Y))
}

// draw fills a place with the frame's pixels as squares.
func (l magnifier) draw(dst *image.RGBA, place image.Rectangle, frame *image.RGBA) {
	size := frame.Rect.Size()
	grid := place.Dx()*l.factor() >= gridZoom*size.X
	columns := make([]int, place.Dx())
	for x := range columns {
		columns[x] = l.source(place.Min.Add(image.Pt(x, 0)), place, size).X
	}
	above := -1
	for y := place.Min.Y; y < place.Max.Y; y++ {
		from := l.source(image.Pt(place.Min.X, y), place, size).Y
		row, source := pixels.Row(dst, y, place.Min.X, place.Max.X), pixels.Row(frame, from, 0, size.X)
		for x, column := range columns {
			c := [4]uint8(source[4*column:])
			if grid && (from != above || x > 0 && column != columns[x-1]) {
				c = [4]uint8{greyer(c[0]), greyer(c[1]), greyer(c[2]), 255}
			}
			*(*[4]uint8)(row[4*x:]) = c
		}
		above = from
	}
}

// greyer makes a line of the grid show on black and on white.
func greyer(channel uint8) uint8 { return channel - channel/4 + 24 }

// zoom magnifies around the pointer, or around the middle if that is elsewhere.
func (p *player) zoom(doublings int) {
	at := p.pointer
	if !at.In(p.place) {
		at = p.place.Min.Add(p.place.Size().Div(2))
	}
	if !p.place.Empty() {
		p.magnifier = p.magnifier.zoomed(doublings, at, p.place)
	}
}

// cycleZoom goes through 1, 4 and 16 times.
func (p *player) cycleZoom(steps int) {
	p.zoom((min(2, p.magnifier.doublings/2)+steps+3)%3*2 - p.magnifier.doublings)
}
