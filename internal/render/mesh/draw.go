package mesh

import (
	"image"
	"image/color"
	"math"
	"slices"
	"sync"

	"github.com/fxdemo/fxdemo/internal/compute/euler"
	"github.com/fxdemo/fxdemo/internal/render/raster"
	"github.com/fxdemo/fxdemo/internal/render/vec"
)

// A View is how a mesh is seen.
type View struct {
	Rotation euler.Rotation
	Size     float64
	Position vec.Vec
	// A point's scale, in pixels to a unit, is Zoom / (Eye + its z from the mesh's origin).
	Eye, Zoom float64
	// A triangle is not drawn if a corner's z is outside these.
	Near, Far float64

	DepthTest bool // else each triangle hides those before it
	MeanDepth bool // each has one depth all over, as if they were sorted
	CullBacks bool

	Materials []Material // for faces beyond them, Grey
	BGRA      bool
}

// A frame is a mesh in a view, as a raster.Scene. Frames are reused, so that drawing allocates nothing.
type frame struct {
	*Mesh
	View
	lights        lights
	vertices      []vertex // one for each point
	farScale      float64  // less than any of theirs
	insidesHidden bool     // no closed surface is cut open, seen through or turned inside out
	seeThrough    []int32  // the triangles that are, which are drawn after all the others
	deferred      []bool   // whether each is one of those. It is empty if no material can be
}

// A vertex is a point on the screen. Its scale is 0 if it is not drawn.
type vertex struct {
	x, y, scale float64
	column, row int32 // of its pixel
}

var frames = sync.Pool{New: func() any { return new(frame) }}

// Draw draws the mesh, and returns the part of c.Dst that it may have covered.
func (m *Mesh) Draw(c raster.Canvas, v *View) image.Rectangle {
	f := frames.Get().(*frame)
	defer frames.Put(f)
	f.Mesh, f.View, f.lights = m, *v, newLights(&v.Rotation)
	f.findSeeThrough()
	f.project(c.Stage.Size())
	covered := raster.Draw(c, f, true)
	f.Mesh, f.View = nil, View{}
	return covered
}

func (f *frame) project(stage image.Point) {
	f.vertices = slices.Grow(f.vertices[:0], len(f.points))[:len(f.points)]
	f.farScale = f.Zoom / (f.Eye + math.Abs(f.Size))
	f.insidesHidden = f.DepthTest && !f.MeanDepth && f.Size > 0 && len(f.seeThrough) == 0
	r, at := &f.Rotation, f.Position
	across, down, away := axis(r, 0).Times(f.Size), axis(r, 1).Times(f.Size), axis(r, 2).Times(f.Size)
	for i, p := range f.points {
		z := p.Dot(away)
		scale := f.Zoom / (f.Eye + z)
		x, y := vec.Mad(p.Dot(across)+at.X, scale, vec.Half(stage.X)), vec.Mad(p.Dot(down)+at.Y, scale, vec.Half(stage.Y))
		f.vertices[i] = vertex{x, y, scale, int32(math.Floor(x)), int32(math.Floor(y))}
		// Written so that NaN and infinity fail too.
		within := z+at.Z >= f.Near && z+at.Z <= f.Far && vec.Mad(x, x, float64(y*y)) < 1e16
		if drawn := within && scale > 1e-20 && scale < 1e20; !drawn {
			f.vertices[i], f.insidesHidden = vertex{}, false
		}
	}
}

func (f *frame) findSeeThrough() {
	f.seeThrough, f.deferred = f.seeThrough[:0], f.deferred[:0]
	if !slices.ContainsFunc(f.Materials, func(m Material) bool { return m.Transparency > 0 || m.Texture.SeeThrough() }) {
		return
	}
	for i := range f.triangles {
		t := &f.triangles[i]
		m, a, b, c := f.materialOf(t), &t.corners[0], &t.corners[1], &t.corners[2]
		through := m.Transparency > 0 || m.Texture.SeeThrough() && (t.clamped || m.Texture.SeeThroughWithin(
			float64(min(a.u, b.u, c.u)), float64(min(a.v, b.v, c.v)), float64(max(a.u, b.u, c.u)), float64(max(a.v, b.v, c.v))))
		if f.deferred = append(f.deferred, through); through {
			f.seeThrough = append(f.seeThrough, int32(i))
		}
	}
}

func (f *frame) Len() int { return len(f.triangles) + len(f.seeThrough) }

// triangle returns a polygon's index among the triangles, and whether it is one of those that come last.
func (f *frame) triangle(polygon int) (index int, last bool) {
	if polygon >= len(f.triangles) {
		return int(f.seeThrough[polygon-len(f.triangles)]), true
	}
	return polygon, false
}

var plain = Material{Color: Grey}

func (f *frame) materialOf(t *triangle) *Material {
	if int(t.material) < len(f.Materials) {
		return &f.Materials[t.material]
	}
	return &plain
}

func (f *frame) verticesOf(t *triangle) (a, b, c *vertex) {
	return &f.vertices[t.corners[0].point], &f.vertices[t.corners[1].point], &f.vertices[t.corners[2].point]
}

// showsBack reports whether a triangle's corners go clockwise on the screen.
func showsBack(a, b, c *vertex) bool { return vec.Cross(b.x-a.x, b.y-a.y, c.x-a.x, c.y-a.y) > 0 }

func (f *frame) Bounds(i int) image.Rectangle {
	i, last := f.triangle(i)
	t := &f.triangles[i]
	if len(f.deferred) > 0 && f.deferred[i] != last {
		return image.Rectangle{}
	}
	a, b, c := f.verticesOf(t)
	if (f.CullBacks || f.insidesHidden && t.enclosed) && showsBack(a, b, c) || a.scale*b.scale*c.scale == 0 {
		return image.Rectangle{}
	}
	return image.Rectangle{
		Min: image.Pt(int(min(a.column, b.column, c.column)), int(min(a.row, b.row, c.row))),
		Max: image.Pt(int(max(a.column, b.column, c.column))+1, int(max(a.row, b.row, c.row))+1),
	}
}

func (f *frame) Polygon(i int, p *raster.Polygon) {
	i, p.SeeThrough = f.triangle(i)
	t := &f.triangles[i]
	material := f.materialOf(t)
	a, b, c := f.verticesOf(t)
	side := 1.0
	if showsBack(a, b, c) {
		side = -1
	}
	p.Sides, p.Texture, p.Swapped, p.Taps, p.Clamped = 3, material.Texture, f.BGRA, 1, t.clamped
	p.Opacity, p.Back = vec.Clamp(1-material.Transparency, 0, 1), side < 0 && f.DepthTest
	for k, v := range [3]*vertex{a, b, c} {
		from, to := &t.corners[k], &p.Corners[k]
		to.X, to.Y, to.W, to.U, to.V = v.x, v.y, v.scale, float64(from.u), float64(from.v)
		to.Z = v.scale - f.farScale // which leaves all of a float's precision for the mesh's own depth
		if f.MeanDepth {
			to.Z = (a.scale+b.scale+c.scale)/3 - f.farScale
		} else if !f.DepthTest {
			to.Z = float64(i + 1)
		}
		f.colour(&to.Color, from, material, t.painted, side)
	}
}

// colour works out a corner's colour in the light, on the front (1) or the back (-1).
func (f *frame) colour(lit *[3]float64, c *corner, material *Material, painted bool, side float64) {
	own := material.Color
	diffuse, specular := f.lights.on(f.normals[c.normal].Times(side))
	switch {
	case !material.Texture.Empty():
		own, specular = color.RGBA{255, 255, 255, 255}, 0
	case painted && f.colors[c.point].A > 0:
		own = f.colors[c.point]
	}
	if f.BGRA {
		own.R, own.B = own.B, own.R
	}
	for i, channel := range [3]uint8{own.R, own.G, own.B} {
		lit[i] = vec.Clamp(vec.Mad(float64(channel), diffuse*(1.0/255), specular), 0, 1)
	}
}
