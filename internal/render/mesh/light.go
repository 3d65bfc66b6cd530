package mesh

import (
	"math"

	"github.com/fxdemo/fxdemo/internal/compute/euler"
	"github.com/fxdemo/fxdemo/internal/render/vec"
)

// The key light is above the viewer's left shoulder, and a weaker one is at the viewer.
var (
	toViewer = vec.Vec{Z: -1}
	toKey    = vec.Vec{X: -0.48, Y: -0.6, Z: -0.64}
	halfway  = toViewer.Plus(1, toKey).Unit()
)

// lights are those three directions in a mesh's own space, which spares turning its normals.
type lights struct{ viewer, key, halfway vec.Vec }

func newLights(r *euler.Rotation) lights {
	back := func(v vec.Vec) vec.Vec { return axis(r, 0).Times(v.X).Plus(v.Y, axis(r, 1)).Plus(v.Z, axis(r, 2)) }
	return lights{back(toViewer), back(toKey), back(halfway)}
}

// axis returns one of the stage's axes, in the space of what a rotation turns.
func axis(r *euler.Rotation, i int) vec.Vec { return vec.Vec{X: r[i][0], Y: r[i][1], Z: r[i][2]} }

// on returns what a surface's colour is multiplied by, and the white that is then added.
// As on a quad, a surface that faces the viewer shows its own colour.
func (l *lights) on(normal vec.Vec) (diffuse, specular float64) {
	const ambient, fill, key, gloss = 0.2, 0.384, 0.65, 0.43
	const edge = 0.91 // of the highlight, which leaves out what faces the viewer
	near := positive((normal.Dot(l.halfway) - edge) * (1 / (1 - edge)))
	diffuse = vec.Mad(positive(normal.Dot(l.viewer)), fill, vec.Mad(positive(normal.Dot(l.key)), key, ambient))
	return diffuse, float64(near * near * near * gloss)
}

func positive(x float64) float64 { return float64((x + math.Abs(x)) * 0.5) }
