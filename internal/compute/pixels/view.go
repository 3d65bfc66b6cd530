package pixels

import (
	"image"
	"image/color"
	"image/draw"

	"github.com/fxdemo/fxdemo/internal/compute/kernel"
)

// A View is where a scene is drawn.
type View struct {
	Stage image.Point     // the size of the whole picture
	Tile  image.Rectangle // the part that this screen shows: all, except in a wall
	BGRA  bool            // the screen's pixels have red and blue swapped
	Lines int             // if not 0, the stage is seen in only so many, and type must be large enough for that
}

// Whole returns the view of all of a stage, in R, G, B, A.
func Whole(stage image.Point) View { return View{Stage: stage, Tile: image.Rectangle{Max: stage}} }

// Screens returns the columns and rows of the wall, which are 1 and 1 if there is none.
func (v View) Screens() image.Point {
	count := func(stage, tile int) int { return (stage + tile - 1) / max(1, tile) }
	return image.Pt(count(v.Stage.X, v.Tile.Dx()), count(v.Stage.Y, v.Tile.Dy()))
}

// Canvas returns a new picture for scenes to draw on.
func (v View) Canvas() *image.RGBA { return image.NewRGBA(v.Tile) }

// Plain returns a Canvas of one colour.
func (v View) Plain(c color.RGBA) *image.RGBA {
	picture := v.Canvas()
	draw.Draw(picture, picture.Rect, image.NewUniform(v.Colour(c)), image.Point{}, draw.Src)
	return picture
}

// Order changes a picture between R, G, B, A and the screen's order, in place.
func (v View) Order(img *image.RGBA) *image.RGBA {
	if v.BGRA {
		for y := range img.Rect.Dy() {
			row := img.Pix[y*img.Stride:][:4*img.Rect.Dx()]
			kernel.SwapRedBlue(row, row)
		}
	}
	return img
}

// Colour returns a colour in the screen's order.
func (v View) Colour(c color.RGBA) color.RGBA {
	if v.BGRA {
		c.R, c.B = c.B, c.R
	}
	return c
}

// Adopt returns the tile's part of a picture whose bounds are in the stage's
// coordinates, in the screen's order. It may change img and return it.
func (v View) Adopt(img *image.RGBA) *image.RGBA {
	if !img.Rect.In(v.Tile) {
		part := image.NewRGBA(img.Rect.Intersect(v.Tile))
		Copy(part, img, part.Rect)
		img = part
	}
	return v.Order(img)
}

// Copy copies an area that is within both pictures.
func Copy(dst, src *image.RGBA, area image.Rectangle) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		copy(dst.Pix[dst.PixOffset(area.Min.X, y):][:4*area.Dx()], src.Pix[src.PixOffset(area.Min.X, y):])
	}
}

// Inner returns the view of a whole stage of its own, on the same screen.
func (v View) Inner(stage image.Point) View {
	return View{Stage: stage, Tile: image.Rectangle{Max: stage}, BGRA: v.BGRA}
}
