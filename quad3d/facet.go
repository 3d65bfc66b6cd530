package quad3d

import (
	"cmp"
	"image"
	"image/color"
	"math"
	"slices"
	"time"

	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/render/texture"
	"github.com/fxdemo/fxdemo/internal/render/vec"
)

// A facet is a quad on the screen.
type facet struct {
	corners [4]vec.Vec // x and y in pixels
	meanZ   float64
	texture texture.Texture
	color   color.RGBA // if that is empty
	light   int        // out of 256
}

// project appends the facets that are to be drawn. If they are painted one over
// another, they are in that order.
func (o *Object) project(facets []facet, stage image.Point, t time.Duration) []facet {
	focal, near, far := o.limits()
	rotation := o.rotation(t)
	pixelsPerUnit := float64(stage.Y) / stageHeight

	for i := range o.Quads {
		quad, drawn := &o.Quads[i], true
		var turned, shown [4]vec.Vec
		for k, corner := range quad.Corners {
			r := rotation.Apply(corner.X, corner.Y, corner.Z)
			p := vec.Vec{X: r[0] + o.Position.X, Y: r[1] + o.Position.Y, Z: r[2] + o.Position.Z}
			scale, depth := (1-p.Z/focal)*pixelsPerUnit, p.Z
			if o.TruePerspective { // this depth is linear across the screen
				scale, depth = pixelsPerUnit/(1+p.Z/focal), p.Z/(1+p.Z/focal)
			}
			x, y := vec.Mad(p.X, scale, vec.Half(stage.X)), vec.Mad(p.Y, scale, vec.Half(stage.Y))
			turned[k], shown[k] = p, vec.Vec{X: x, Y: y, Z: depth}
			// Written so that NaN and infinity fail too.
			drawn = drawn && p.Z >= near && p.Z <= far && scale > 0 && math.Abs(x) < 1e9 && math.Abs(y) < 1e9
		}
		if drawn && (o.Hidden != Back || shown[2].Minus(shown[0]).Cross(shown[3].Minus(shown[1])).Z > 0) {
			facets = append(facets, newFacet(quad, shown, o.light(&turned, quad.Darken)))
		}
	}
	if !o.testsDepth() && o.Hidden != None {
		slices.SortStableFunc(facets, func(a, b facet) int { return cmp.Compare(b.meanZ, a.meanZ) })
	}
	return facets
}

func (o *Object) testsDepth() bool { return !o.Soft && (o.Hidden == Depth || o.Hidden == Back) }

// light returns a facet's brightness out of 256, full when it faces the viewer.
func (o *Object) light(corners *[4]vec.Vec, darken float64) int {
	normal := corners[2].Minus(corners[0]).Cross(corners[3].Minus(corners[1]))
	facing := math.Abs(normal.Z) / math.Sqrt(normal.Dot(normal))
	if o.Unlit {
		facing = 1
	}
	return int(vec.Mad(vec.Clamp(facing, 0, 1), 128, 128.5) * (1 - vec.Clamp(darken, 0, 1)))
}

func newFacet(quad *Quad, c [4]vec.Vec, light int) facet {
	f := facet{corners: c, meanZ: (c[0].Z + c[1].Z + c[2].Z + c[3].Z) / 4, color: quad.Color, light: light}
	switch {
	case pixels.Drawable(quad.Live):
		f.texture, f.color = texture.Live(quad.Live), quad.Live.RGBAAt(quad.Live.Rect.Min.X, quad.Live.Rect.Min.Y)
	case quad.Texture != nil:
		f.texture = quad.Texture.mipmap
	}
	return f
}

// bounds returns the pixels that hold the facet.
func (f *facet) bounds() image.Rectangle {
	c := &f.corners
	left, right := min(c[0].X, c[1].X, c[2].X, c[3].X), max(c[0].X, c[1].X, c[2].X, c[3].X)
	top, bottom := min(c[0].Y, c[1].Y, c[2].Y, c[3].Y), max(c[0].Y, c[1].Y, c[2].Y, c[3].Y)
	return image.Rect(int(math.Floor(left)), int(math.Floor(top)), int(math.Ceil(right)), int(math.Ceil(bottom)))
}
