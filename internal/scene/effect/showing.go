package effect

import (
	"cmp"
	"math"
	"slices"
	"sort"
	"time"

	"github.com/fxdemo/fxdemo/internal/draw/euler"
	"github.com/fxdemo/fxdemo/quad3d"
)

const (
	mostSpares  = 18        // pictures held beyond one a face; a longer scene shows them again
	mostLooks   = 1_000_000 // at a face, in planning; after that the pictures stay
	lookDegrees = 2         // of turning, between two looks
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
func planShowings(o *quad3d.Object, solid bool, length time.Duration) (plan [][]showing, seen int) {
	step := length + 1
	if pace := math.Abs(o.Spin.X) + math.Abs(o.Spin.Y) + math.Abs(o.Spin.Z); pace*length.Seconds() > lookDegrees {
		step = max(time.Millisecond, time.Duration(lookDegrees/pace*float64(time.Second)))
	}
	plan = make([][]showing, len(o.Quads))
	away := make([]time.Duration, len(o.Quads)) // since when; negative while it faces the front
	for look := range min(int64(length/step)+1, int64(mostLooks/len(plan))) {
		t := time.Duration(look) * step
		rotation := rotationAt(o, t)
		for face := range plan {
			switch front := facesFront(o, face, rotation); {
			case front && away[face] >= 0:
				if solid {
					away[face] += (t - away[face]) / 2
				}
				plan[face], away[face] = append(plan[face], showing{start: away[face], seen: t}), -1
				seen++
			case !front && away[face] < 0:
				const precision = 100 * time.Microsecond
				away[face] = t - step + precision*time.Duration(sort.Search(int(step/precision), func(i int) bool {
					return !facesFront(o, face, rotationAt(o, t-step+precision*time.Duration(i)))
				}))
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

func rotationAt(o *quad3d.Object, t time.Duration) euler.Rotation {
	s := t.Seconds()
	return euler.FromAngles(o.Turn.X+float64(o.Spin.X*s), o.Turn.Y+float64(o.Spin.Y*s), o.Turn.Z+float64(o.Spin.Z*s)).Then(euler.FromAngles(o.Tilt, 0, 0))
}

// facesFront reports whether a face's corners go clockwise on the screen.
func facesFront(o *quad3d.Object, face int, rotation euler.Rotation) bool {
	var x, y [4]float64
	for k, corner := range o.Quads[face].Corners {
		p := rotation.Apply(corner.X, corner.Y, corner.Z)
		x[k], y[k] = float64(p[0]*(o.Focal-p[2])), float64(p[1]*(o.Focal-p[2]))
	}
	return float64((x[2]-x[0])*(y[3]-y[1])) > float64((y[2]-y[0])*(x[3]-x[1]))
}

// deal gives the textures out in the order in which they will be seen. Once all
// have been, a showing takes the one that has been off the object longest.
func deal(plan [][]showing, textures []*quad3d.Texture) [][]showing {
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
	return plan
}

// textureAt returns what a face shows at t.
func textureAt(showings []showing, t time.Duration) *quad3d.Texture {
	later := sort.Search(len(showings), func(i int) bool { return showings[i].start > t })
	return showings[max(0, later-1)].texture
}
