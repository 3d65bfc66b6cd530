package quad3d

import (
	"image/color"
	"math"
)

// A Model is a lit surface of many faces, as [ReadOBJ] gives it. A copy shares
// the faces, which never change, so copying is the way to vary one.
//
// It is seen through a camera that agrees with the tutorial's perspective at the
// model's centre and at its front. The tutorial's own bends straight lines, so
// lettering would sink into the plate that it stands on.
type Model struct {
	Size      float64    // of its longest side
	Materials []Material // those that its faces use, in the order of first use
	BGRA      bool       // drawing swaps red and blue, as most windows' memory has them

	mesh *mesh
}

// A Material is the look of some of a model's faces.
type Material struct {
	Color color.RGBA
	// Picture is the file that the material names, or empty. It is written with
	// slashes, and is relative to the model's folder unless it is absolute.
	Picture string
	// Texture, if not nil, takes the place of Color. It is the caller's to set.
	Texture *Texture
}

// Faces returns how many faces the model's file has.
func (m *Model) Faces() int {
	if m == nil || m.mesh == nil {
		return 0
	}
	return m.mesh.faces
}

// A mesh is centred on the origin, and its longest side is 1.
type mesh struct {
	faces     int
	points    []Vec
	tints     []color.RGBA // of the points, if the file colours them
	triangles []triangle
	corners   [][3]corner // of the triangles
}

// A triangle's points go anticlockwise, seen from its front.
type triangle struct {
	points   [3]int32
	material int32
	enclosed bool // its back is the inside of a closed surface
}

type corner struct {
	normal [3]float32
	u, v   float32 // from the picture's top left
}

// A lamp holds the directions that light a model, in the model's own space.
type lamp struct{ viewer, key, gleam Vec }

// The key light is above the viewer's left shoulder.
var (
	toViewer = Vec{Z: -1}
	toKey    = Vec{-0.48, -0.6, -0.64}
	toGleam  = toViewer.plus(1, toKey).unit()
)

// shine returns a point's colour in blend's lanes. As on a quad, it is the
// surface's own where that faces the viewer.
func (l *lamp) shine(normal Vec, c color.RGBA, glossy bool) uint64 {
	const ambient, fill, key, gloss = 0.2, 0.384, 0.65, 110
	light := mad(key, max(0, normal.dot(l.key)), mad(fill, max(0, normal.dot(l.viewer)), ambient))
	gleam := 0
	if near := normal.dot(l.gleam); glossy && near > 0.91 { // which leaves out what faces the viewer
		near = (near - 0.91) / (1 - 0.91)
		gleam = int(near * near * near * gloss)
	}
	scale := int(mad(light, 256, 0.5))
	channel := func(v uint8) uint64 { return uint64(min(255, int(v)*scale>>8+gleam)) }
	return channel(c.R) | channel(c.B)<<16 | channel(c.G)<<32
}

func (v Vec) dot(w Vec) float64 { return mad(v.X, w.X, mad(v.Y, w.Y, float64(v.Z*w.Z))) }

func (v Vec) cross(w Vec) Vec {
	return Vec{cross(v.Y, v.Z, w.Y, w.Z), cross(v.Z, v.X, w.Z, w.X), cross(v.X, v.Y, w.X, w.Y)}
}

func (v Vec) times(n float64) Vec { return Vec{float64(v.X * n), float64(v.Y * n), float64(v.Z * n)} }

// unit returns the zero vector as it is.
func (v Vec) unit() Vec {
	length := math.Sqrt(v.dot(v))
	if length == 0 {
		return v
	}
	return Vec{v.X / length, v.Y / length, v.Z / length}
}
