package effect

import (
	"cmp"
	"slices"
	"sort"
	"time"

	"github.com/fxdemo/fxdemo/internal/compute/euler"
	"github.com/fxdemo/fxdemo/quad3d"
)

const (
	mostSpares   = 18        // pictures held beyond one a face; a longer scene shows them again
	mostChecks   = 1_000_000 // of which way a face is turned, in planning; after that the pictures stay
	checkDegrees = 2         // of turning, between two checks
)

// A showing is one picture's stay on a face.
type showing struct {
	start   time.Duration // when it takes the place of the last one
	seen    time.Duration // when it comes to the front; negative if never
	texture *quad3d.Texture
}

// planShowings gives each face a new showing whenever it turns edge-on and away,
// if it comes back within length. The back of a solid's face is hidden, so that
// changes half way round. It also returns how many showings come to the front.
func planShowings(
	facets []quad3d.Quad, moves *choreography, solid bool, length time.Duration,
) (plan [][]showing, seen int) {
	pace := moves.tilt.travel() / length.Seconds() // degrees a second, at most
	for axis := range moves.spin {
		pace += moves.spin[axis].reach() + moves.turn[axis].travel()/length.Seconds()
	}
	if moves.moves() { // a face also turns edge-on as it passes by
		pace = max(pace, 30)
	}
	step := length + 1
	if pace*length.Seconds() > checkDegrees {
		step = max(time.Millisecond, time.Duration(checkDegrees/pace*float64(time.Second)))
	}
	var o quad3d.Object
	poseAt := func(t time.Duration) euler.Rotation {
		o.Quads = scaled(o.Quads, facets, moves.pose(&o, t))
		return rotationOf(&o)
	}
	plan = make([][]showing, len(facets))
	away := make([]time.Duration, len(facets)) // since when; negative while it faces the front
	for check := range min(int64(length/step)+1, int64(mostChecks/len(plan))) {
		t := time.Duration(check) * step
		rotation := poseAt(t)
		for face := range plan {
			switch front := facesFront(&o, face, rotation); {
			case front && away[face] >= 0:
				if solid {
					away[face] += (t - away[face]) / 2
				}
				plan[face], away[face] = append(plan[face], showing{start: away[face], seen: t}), -1
				seen++
			case !front && away[face] < 0:
				const precision = 100 * time.Microsecond
				away[face] = t - step + precision*time.Duration(sort.Search(int(step/precision), func(i int) bool {
					return !facesFront(&o, face, poseAt(t-step+precision*time.Duration(i)))
				}))
				poseAt(t)
			}
		}
	}
	for face := range plan {
		if len(plan[face]) == 0 {
			plan[face] = []showing{{seen: -1}}
		}
	}
	return plan, seen
}

func rotationOf(o *quad3d.Object) euler.Rotation {
	return euler.FromAngles(o.Turn.X, o.Turn.Y, o.Turn.Z).Then(euler.FromAngles(o.Tilt, 0, 0))
}

// facesFront reports whether a face's corners go clockwise on the screen.
func facesFront(o *quad3d.Object, face int, rotation euler.Rotation) bool {
	var x, y [4]float64
	for k, corner := range o.Quads[face].Corners {
		p := rotation.Apply(corner.X, corner.Y, corner.Z)
		scale := o.Focal - (p[2] + o.Position.Z)
		x[k], y[k] = float64((p[0]+o.Position.X)*scale), float64((p[1]+o.Position.Y)*scale)
	}
	return float64((x[2]-x[0])*(y[3]-y[1])) > float64((y[2]-y[0])*(x[3]-x[1]))
}

// assignTextures gives the textures out in the order in which they will be seen. Once all
// have been, a showing takes the one that has been off the object longest.
func assignTextures(plan [][]showing, textures []*quad3d.Texture) {
	type turn struct{ this, last *showing }
	var turns []turn
	for _, showings := range plan {
		var last *showing
		for i := range showings {
			turns, last = append(turns, turn{&showings[i], last}), &showings[i]
		}
	}
	slices.SortStableFunc(turns, func(a, b turn) int { return cmp.Compare(uint64(a.this.seen), uint64(b.this.seen)) })
	queue := slices.Clone(textures)
	for _, t := range turns {
		if t.last != nil {
			queue = append(queue, t.last.texture)
		}
		t.this.texture, queue = queue[0], queue[1:]
	}
}

// textureAt returns what a face shows at t.
func textureAt(showings []showing, t time.Duration) *quad3d.Texture {
	later := sort.Search(len(showings), func(i int) bool { return showings[i].start > t })
	return showings[max(0, later-1)].texture
}
