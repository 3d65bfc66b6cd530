package quad3d

import (
	"image"
	"runtime"

	"github.com/fxdemo/fxdemo/internal/compute/parallel"
	"github.com/fxdemo/fxdemo/internal/compute/pixels"
)

// bandHeight is how many rows a core takes at a time. A band sets up each face once,
// and finds most of a picture's texels in its core's cache.
const bandHeight = 48

// A canvas is where a frame is drawn.
type canvas struct {
	dst, behind  *image.RGBA
	stage, stale image.Rectangle // in dst
	area         image.Rectangle // to be drawn, from the stage's corner
}

// cover sets the area to what dst shows of a part of the stage.
func (c *canvas) cover(part image.Rectangle) {
	c.area = part.Add(c.stage.Min).Intersect(c.stage).Intersect(c.dst.Rect).Sub(c.stage.Min)
}

// draw has a crew paint the area, which it returns as a part of dst. The canvas is then spent.
func (c *canvas) draw(crew *parallel.Crew) image.Rectangle {
	covered := c.area.Add(c.stage.Min)
	c.erase(c.stale.Min.Y-covered.Min.Y, 0)
	c.erase(covered.Dy(), c.stale.Max.Y-covered.Min.Y)
	if !covered.Empty() {
		crew.Draw(covered.Dy(), runtime.GOMAXPROCS(0))
	}
	*c = canvas{}
	return covered
}

// erase puts back what is stale in some rows, counted from the area's top. Done
// band by band, it leaves the pixels in the cache of the core that paints them.
func (c *canvas) erase(top, bottom int) {
	first, rows := c.stage.Min.Y+c.area.Min.Y, c.stale
	rows.Min.Y, rows.Max.Y = max(rows.Min.Y, first+top), min(rows.Max.Y, first+bottom)
	pixels.Erase(c.dst, c.behind, rows)
}

// pixelsFrom returns dst's bytes from a pixel of the stage on.
func (c *canvas) pixelsFrom(x, y int) []uint8 {
	return c.dst.Pix[c.dst.PixOffset(c.stage.Min.X+x, c.stage.Min.Y+y):]
}
