// Package raster draws polygons in perspective, with eight samples a pixel.
//
// Cores take bands of rows, and draw them a tile at a time. In each row a polygon has a
// span, with a mask of the samples that it covers and that pass the depth test. A span's
// colour is its corners' colours, blended, times a row of texels if it has a texture. A
// sample takes the colour of the last span that has it, and see-through spans are then
// sorted in each pixel and laid over it. No buffer is larger than a tile's row, so they all
// stay in the cache. The stages are the methods of kernel.Scanline.
//
// Every value is worked out from a polygon's own corners, never from the edge of what is
// drawn. So any part of a stage gets the bytes of the whole.
package raster

import (
	"image"
	"sync"

	"github.com/fxdemo/fxdemo/internal/compute/parallel"
	"github.com/fxdemo/fxdemo/internal/render/texture"
)

// A Vertex is a corner of a polygon, on the screen.
type Vertex struct {
	X, Y  float64    // in pixels, from the stage's corner
	Z     float64    // for the depth test: linear over the screen, positive, and greater if nearer
	U, V  float64    // in the texture, which goes from 0 to 1 and repeats
	W     float64    // in proportion to 1 over its distance, which puts the texture in perspective
	Color [3]float64 // from 0 to 1, in the order of the screen's bytes
}

// A Polygon is convex, and has three corners or four. Both its sides are drawn.
type Polygon struct {
	Corners [4]Vertex
	Sides   int

	Texture *texture.Texture // unless it is empty, it is multiplied by the corners' colours
	Swapped bool             // its red and blue are in each other's places
	Taps    int              // the most that a pixel reads: more are sharper at a slant
	Clamped bool             // its edges go on outward, and it does not repeat

	// A see-through polygon needs the depth test, and comes after all that are not. Its
	// texture's alpha multiplies its Opacity.
	SeeThrough bool
	Opacity    float64
	Back       bool // it is turned away, so one in the same place that is not hides it
}

// A Scene is polygons in the order in which they are drawn. It makes each one when it is
// needed, since there may be millions.
type Scene interface {
	Len() int
	// Bounds returns pixels that hold a polygon, or none if it is not to be drawn.
	Bounds(i int) image.Rectangle
	// Polygon sets all of p. Several cores may call it at once.
	Polygon(i int, p *Polygon)
}

// A frame is the working space of one Draw. Frames are reused, so that drawing allocates nothing.
type frame struct {
	Canvas
	scene     Scene
	depthTest bool
	area      image.Rectangle // that is drawn, from the stage's corner
	visible   []extent
	bins      [][]extent // those that reach into each tile, band after band
	crew      parallel.Crew
}

// tileWidth keeps the texels that a row reads in the cache for the next, however a picture is turned.
const tileWidth = 256

// An extent is a polygon's index, and the pixels that it may cover.
type extent struct{ polygon, left, top, right, bottom int32 }

var frames = sync.Pool{New: func() any {
	f := new(frame)
	f.crew.NewPainter = func() parallel.Painter { return (&band{frame: f}).draw }
	return f
}}

// Draw draws a scene, and returns the part of c.Dst that it may have covered. With no
// depth test, each polygon hides those before it.
func Draw(c Canvas, scene Scene, depthTest bool) image.Rectangle {
	f := frames.Get().(*frame)
	defer frames.Put(f)
	f.Canvas, f.scene, f.depthTest = c, scene, depthTest
	f.sortIntoBins()
	covered := f.Draw(&f.crew, f.area)
	f.Canvas, f.scene = Canvas{}, nil
	return covered
}

// sortIntoBins finds the area that is to be drawn, and which polygons each of its tiles has.
func (f *frame) sortIntoBins() {
	shown := f.Clip(image.Rectangle{Max: f.Stage.Size()})
	f.area, f.visible = image.Rectangle{}, f.visible[:0]
	for i := range f.scene.Len() {
		if bounds := f.scene.Bounds(i); bounds.Overlaps(shown) {
			f.area = f.area.Union(bounds)
			f.visible = append(f.visible, extent{
				int32(i), int32(bounds.Min.X), int32(bounds.Min.Y), int32(bounds.Max.X), int32(bounds.Max.Y),
			})
		}
	}
	f.area = f.area.Intersect(shown)
	for len(f.bins) <= f.binAt(f.area.Dx(), f.area.Dy()) {
		f.bins = append(f.bins, nil)
	}
	for i := range f.bins {
		f.bins[i] = f.bins[i][:0]
	}
	for _, e := range f.visible {
		r := image.Rect(int(e.left), int(e.top), int(e.right), int(e.bottom)).Intersect(f.area).Sub(f.area.Min)
		for y := r.Min.Y - r.Min.Y%BandHeight; y < r.Max.Y; y += BandHeight {
			for bin, last := f.binAt(r.Min.X, y), f.binAt(r.Max.X-1, y); bin <= last; bin++ {
				f.bins[bin] = append(f.bins[bin], e)
			}
		}
	}
}

// binAt returns the index of the tile that has a pixel, counted from the area's corner.
func (f *frame) binAt(x, y int) int { return y/BandHeight*(f.area.Dx()/tileWidth+1) + x/tileWidth }
