// Package knot writes the sample model, a trefoil, with any number of faces.
package knot

import (
	"bytes"
	"fmt"
	"math"
)

// Library is knot.mtl.
const Library = `# The colours of knot.obj.
newmtl gold
Kd 0.96 0.68 0.16

newmtl teal
Kd 0.05 0.62 0.70
`

type vec [3]float64

func (v vec) plus(times float64, w vec) vec {
	return vec{v[0] + times*w[0], v[1] + times*w[1], v[2] + times*w[2]}
}

func (v vec) cross(w vec) vec {
	return vec{v[1]*w[2] - v[2]*w[1], v[2]*w[0] - v[0]*w[2], v[0]*w[1] - v[1]*w[0]}
}

func (v vec) unit() vec { return vec{}.plus(1/math.Sqrt(v[0]*v[0]+v[1]*v[1]+v[2]*v[2]), v) }

func path(t float64) vec {
	return vec{math.Sin(t) + 2*math.Sin(2*t), 2*math.Cos(2*t) - math.Cos(t), -1.2 * math.Sin(3*t)}
}

// OBJ returns a closed tube of rings × sides quads, with two stripes that wind along it.
func OBJ(rings, sides int) []byte {
	const radius, twists = 0.62, 3
	var obj bytes.Buffer
	fmt.Fprintln(&obj, "# A trefoil knot, written by scripts/samples.\nmtllib knot.mtl")
	for ring := range rings {
		t := 2 * math.Pi * float64(ring) / float64(rings)
		along := path(t+1e-4).plus(-1, path(t-1e-4)).unit()
		out := along.cross(vec{0, 0, 1}).unit()
		for side := range sides {
			sin, cos := math.Sincos(2*math.Pi*float64(side)/float64(sides) + twists*t)
			p := path(t).plus(radius*cos, out).plus(radius*sin, along.cross(out))
			fmt.Fprintf(&obj, "v %.3f %.3f %.3f\n", p[0], p[1], p[2])
		}
	}
	at := func(ring, side int) int { return ring%rings*sides + side%sides + 1 }
	for side := range sides {
		fmt.Fprintln(&obj, "usemtl", []string{"teal", "gold", "gold"}[side*6/sides%3])
		for ring := range rings {
			fmt.Fprintln(&obj, "f", at(ring, side), at(ring, side+1), at(ring+1, side+1), at(ring+1, side))
		}
	}
	return obj.Bytes()
}
