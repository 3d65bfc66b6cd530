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
	normals   [][3]float32
	places    [][3][2]float32 // of each triangle's corners in its picture, from the top left
}

// A triangle's points go anticlockwise, seen from its front.
type triangle struct {
	points, normals [3]int32
	material        int32
	enclosed        bool // its back is the inside of a closed surface
}

// A lamp holds the directions that light a model, in the model's own space.
type lamp struct{ viewer, key, gleam Vec }

// The key light is above the viewer's left shoulder.
var (
	toViewer = Vec{Z: -1}
	toKey    = Vec{-0.48, -0.6, -0.64}
	toGleam  = toViewer.plus(1, toKey).unit()
)

// A shine is what a colour is multiplied by, and the white that is then added, with colourBits of fraction.
type shine struct{ light, gleam int32 }

// shines sets how a surface is lit from behind and from the front. As on a quad,
// one that faces the viewer shows its own colour.
func (l *lamp) shines(sides *[2]shine, n *[3]float32) {
	const ambient, fill, key, gloss = 1 << colourBits / 5, 0.384, 0.65, 110
	const edge = 0.91 // of the gleam, which leaves out what faces the viewer
	normal := Vec{float64(n[0]), float64(n[1]), float64(n[2])}
	filled, keyed := int64(normal.dot(l.viewer)*(fill*(1<<colourBits))), int64(normal.dot(l.key)*(key*(1<<colourBits)))
	toward := normal.dot(l.gleam)
	near := (math.Abs(toward) - edge) * (1 / (1 - edge))
	gleam := max(0, int64(near*near*near*(gloss*(1<<colourBits))))
	sides[0] = shine{light: int32(ambient + max(0, -filled) + max(0, -keyed))}
	sides[1] = shine{light: int32(ambient + max(0, filled) + max(0, keyed))}
	sides[1-math.Float64bits(toward)>>63].gleam = int32(gleam)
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
