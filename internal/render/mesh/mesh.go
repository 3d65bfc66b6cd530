// Package mesh turns a model's faces into triangles, and draws them lit, through a camera.
package mesh

import (
	"image/color"
	"reflect"

	"github.com/fxdemo/fxdemo/internal/render/texture"
	"github.com/fxdemo/fxdemo/internal/render/vec"
)

// A Mesh is centred on the origin, and its longest side is 1. It never changes.
type Mesh struct {
	Faces int // that its source had

	points, normals []vec.Vec
	colors          []color.RGBA // of the points, if the file colours any. One with no colour has no alpha
	triangles       []triangle
}

// Bytes returns how much memory it takes.
func (m *Mesh) Bytes() int {
	return bytesOf(m.points) + bytesOf(m.normals) + bytesOf(m.colors) + bytesOf(m.triangles)
}

func bytesOf[T any](s []T) int { return cap(s) * int(reflect.TypeFor[T]().Size()) }

// A triangle's corners go anticlockwise, seen from its front.
type triangle struct {
	corners  [3]corner
	material int32
	enclosed bool // its back is the inside of a closed surface
	clamped  bool // its picture does not repeat
	painted  bool // its points' colours take the place of its material's
}

type corner struct {
	point, normal int32
	u, v          float32 // in its picture, from the top left
}

// A Material is the colour of some triangles, or the texture that takes its place.
type Material struct {
	Color        color.RGBA
	Texture      *texture.Texture
	Transparency float64 // from 0 to 1
}

// Grey is the colour of what has none.
var Grey = color.RGBA{204, 208, 216, 255}
