package gallery

import (
	"image"

	"github.com/fxdemo/fxdemo/internal/media/picture"
)

const (
	mostTiles = 54  // on a page, which has room for all the built-ins
	leastSide = 110 // of a tile's longer side, below which there are fewer on a page
)

// A layout is where a page's tiles go, between a heading and two lines of footing.
type layout struct {
	stage         image.Point
	em            int
	columns, rows int
	tile          image.Point
}

// newLayout makes tiles of a shape as large as they can be.
func newLayout(stage, shape image.Point, count int) (best layout) {
	l := layout{stage: stage, em: max(11, min(stage.X/96, stage.Y/54))}
	area := l.area().Size()
	for count = min(max(1, count), mostTiles); ; count-- {
		best = layout{}
		for l.columns = 1; l.columns <= count; l.columns++ {
			l.rows = (count + l.columns - 1) / l.columns
			room := image.Pt(area.X/l.columns, area.Y/l.rows).Sub(l.padding())
			l.tile = picture.Centred(shape, image.Rect(0, 0, max(1, room.X), max(1, room.Y))).Size()
			if l.tile.X+l.tile.Y > best.tile.X+best.tile.Y && l.perPage() <= mostTiles {
				best = l
			}
		}
		if max(best.tile.X, best.tile.Y) >= leastSide || count == 1 {
			return best
		}
	}
}

func (l layout) perPage() int { return l.columns * l.rows }

// padding is what a cell has beside its tile: a gap, and a line for the name.
func (l layout) padding() image.Point { return image.Pt(l.em, 2*l.em) }

// area is the part of the stage that the cells share.
func (l layout) area() image.Rectangle {
	return image.Rectangle{image.Pt(l.em/2, 3*l.em), l.stage.Sub(image.Pt(l.em/2, 7*l.em/2))}
}

// cell returns the room of the page's nth tile, with its name.
func (l layout) cell(n int) image.Rectangle {
	area, size := l.area(), l.tile.Add(l.padding())
	size.X = max(size.X, min(area.Dx()/l.columns, 10*l.em)) // an upright tile's name needs the width
	corner := area.Min.Add(area.Size().Sub(image.Pt(size.X*l.columns, size.Y*l.rows)).Div(2))
	return image.Rectangle{Max: size}.Add(corner).Add(image.Pt(n%l.columns*size.X, n/l.columns*size.Y))
}

// place returns where the page's nth tile is.
func (l layout) place(n int) image.Rectangle {
	cell := l.cell(n)
	return image.Rectangle{Max: l.tile}.Add(cell.Min).Add(image.Pt((cell.Dx()-l.tile.X)/2, l.em/4))
}
