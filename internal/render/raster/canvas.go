package raster

import (
	"image"
	"runtime"

	"github.com/fxdemo/fxdemo/internal/compute/parallel"
	"github.com/fxdemo/fxdemo/internal/compute/pixels"
)

// BandHeight is how many rows a core takes at a time. A band sets up each polygon once,
// and finds most of a picture's texels in its core's cache.
const BandHeight = 32

// A Canvas is where a frame is drawn. Its rectangles are in Dst's coordinates.
type Canvas struct {
	Dst    *image.RGBA
	Stage  image.Rectangle // may reach beyond Dst
	Stale  image.Rectangle // within Dst: it is erased first
	Behind *image.RGBA     // what it is erased to, or nil for black
}

// Clip returns what Dst shows of a part of the stage. Both count from the stage's corner.
func (c *Canvas) Clip(part image.Rectangle) image.Rectangle {
	return part.Add(c.Stage.Min).Intersect(c.Stage).Intersect(c.Dst.Rect).Sub(c.Stage.Min)
}

// Draw has a crew paint an area that Clip gave, and returns it as a part of Dst. The
// painters are to Erase their own rows, which leaves those in their core's cache.
func (c *Canvas) Draw(crew *parallel.Crew, area image.Rectangle) image.Rectangle {
	c.Erase(c.Stale.Min.Y-c.Stage.Min.Y, area.Min.Y)
	c.Erase(area.Max.Y, c.Stale.Max.Y-c.Stage.Min.Y)
	if !area.Empty() {
		crew.Height = BandHeight
		crew.Draw(area.Dy(), runtime.GOMAXPROCS(0))
	}
	return area.Add(c.Stage.Min)
}

// Erase erases what is stale in some rows of the stage.
func (c *Canvas) Erase(top, bottom int) {
	rows := c.Stale
	rows.Min.Y, rows.Max.Y = max(rows.Min.Y, c.Stage.Min.Y+top), min(rows.Max.Y, c.Stage.Min.Y+bottom)
	pixels.Erase(c.Dst, c.Behind, rows)
}

// From returns Dst's bytes from a pixel of the stage on.
func (c *Canvas) From(x, y int) []uint8 {
	return c.Dst.Pix[c.Dst.PixOffset(c.Stage.Min.X+x, c.Stage.Min.Y+y):]
}
