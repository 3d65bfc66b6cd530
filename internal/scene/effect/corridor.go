package effect

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/fxdemo/fxdemo/internal/compute/euler"
	"github.com/fxdemo/fxdemo/quad3d"
)

// The photo tunnel is rings of six square pictures, about a path that sways as
// the dot tunnel's does: three swings across for every four up and down. The eye
// is at the object's origin, and follows the path.
const (
	wallLength     = 320 // units along a ring, and along each of its sides
	ringsSeen      = 10
	ringsPerSecond = 0.9
)

// walls go clockwise from the left one, which is upright.
var walls = [...]struct {
	first int // the corner that is its picture's top left, so that the picture is as upright as can be
	ahead int // of its ring, in the list of pictures: neighbours then differ, and each ring needs only one new picture
}{{1, 0}, {0, 7}, {0, 2}, {3, 9}, {2, 4}, {2, 11}}

const furthestAhead = 11

// path returns the middle of the corridor, so many rings along it.
func path(rings float64) (x, y float64) {
	_, across := euler.Sincos(rings * 3 * 5.5)
	down, _ := euler.Sincos(rings * 4 * 5.5)
	return float64(400 * across), float64(200 * down)
}

type corridor struct {
	*choreography
	pictures *stream
	reach    float64 // from the middle of the stage to its corner, in units
}

func openCorridor(c Context, moves *choreography) (arranger, error) {
	width := 600 * float64(c.View.Stage.X) / float64(c.View.Stage.Y)
	k := &corridor{choreography: moves, reach: math.Sqrt(float64(width*width)+600*600) / 2}
	// Each lap of a kiosk goes on through the list.
	passed := (int(c.Length.Seconds()*ringsPerSecond) + ringsSeen) % max(1, len(c.Pictures))
	first := max(0, c.Round) % max(1, len(c.Pictures)) * passed
	var err error
	k.pictures, err = openStream(c, first, int(math.Floor(k.flown(0))), ringsSeen+1+furthestAhead)
	return k.arrange, err
}

// flown returns how many rings the eye has passed. Bringing the object nearer adds to them.
func (k *corridor) flown(t time.Duration) float64 {
	return float64(t.Seconds()*ringsPerSecond) - k.value(k.at[2], t.Seconds())/wallLength
}

func (k *corridor) arrange(o *quad3d.Object, t time.Duration) (complete bool) {
	fill, flown := min(1, k.pose(o, t)/wallLength), k.flown(t)
	// At the usual focal, a picture has left any stage before its near edge reaches the eye.
	o.Focal = float64(o.Focal / 1000 * 1.25 * k.reach)
	o.TruePerspective, o.Unlit, o.Soft, o.Quads = true, true, true, o.Quads[:0]
	o.Position.Z, o.Near, o.Far = -o.Focal, 0, 0
	first := int(math.Floor(flown))
	complete = k.pictures.want(first)
	// The eye looks a little way into each bend.
	eyeX, eyeY := path(flown)
	aimX, aimY := path(flown + 2)
	aimX, aimY = float64(0.3*(aimX-eyeX)), float64(0.3*(aimY-eyeY))
	for ring := first + ringsSeen; ring >= first; ring-- {
		// A ring comes out of the dark, and grows from nothing so as not to pop on a background.
		middle := float64(ring) + 0.5
		left := min(1, max(0, 1-(middle-flown)/(ringsSeen-0.5)))
		half := float64(fill * min(1, 5*left) / 2)
		near, far := max(middle-half, flown+0.05), middle+half
		if near >= far {
			continue
		}
		light := min(1, 1.3*left)
		for side, wall := range walls {
			quad := quad3d.Quad{Texture: k.pictures.at(ring + wall.ahead), Darken: 1 - float64(light*light)}
			down, across := euler.Sincos(float64(180 + 60*side))
			for i, corner := range [4][2]float64{{-half, near}, {half, near}, {half, far}, {-half, far}} {
				const apothem = 0.8660254
				x, y := path(corner[1])
				aside, ahead := float64(corner[0]*wallLength), corner[1]-flown
				x += float64(apothem*wallLength*across) - float64(aside*down) - eyeX - float64(aimX*ahead)
				y += float64(apothem*wallLength*down) + float64(aside*across) - eyeY - float64(aimY*ahead)
				quad.Corners[(i+4-wall.first)%4] = quad3d.Vec{X: x, Y: y, Z: wallLength * ahead}
			}
			if quad.Texture != nil {
				o.Quads = append(o.Quads, quad)
			}
		}
	}
	if o.Hidden == quad3d.Depth || o.Hidden == quad3d.Back {
		orderWalls(o)
	}
	return complete
}

// orderWalls puts each wall after all that it can hide, since soft facets have no
// depth. Rings go toward the eye, and in each the walls seen from inside come first.
func orderWalls(o *quad3d.Object) {
	var eye [3]float64 // in the corridor's own space
	r := rotationOf(o)
	for axis := range eye {
		eye[axis] = -float64(r[0][axis]*o.Position.X) - float64(r[1][axis]*o.Position.Y)
	}
	outside := func(wall quad3d.Quad) bool {
		from := func(c quad3d.Vec) (x, y, z float64) { return c.X - eye[0], c.Y - eye[1], c.Z - eye[2] }
		ax, ay, az := from(wall.Corners[0])
		bx, by, bz := from(wall.Corners[1])
		cx, cy, cz := from(wall.Corners[2])
		turn := func(ax, ay, bx, by, z float64) float64 { return float64((float64(ax*by) - float64(ay*bx)) * z) }
		return turn(ax, ay, bx, by, cz)+turn(bx, by, cx, cy, az)+turn(cx, cy, ax, ay, bz) < 0
	}
	nearness := func(wall quad3d.Quad) float64 {
		a, b := wall.Corners[0].Z-eye[2], wall.Corners[2].Z-eye[2]
		distance := max(0, min(a, b), -max(a, b))
		if outside(wall) {
			return 0.01 - distance
		}
		return -distance
	}
	if o.Hidden == quad3d.Back {
		o.Quads = slices.DeleteFunc(o.Quads, outside)
	}
	slices.SortStableFunc(o.Quads, func(a, b quad3d.Quad) int { return cmp.Compare(nearness(a), nearness(b)) })
	o.Hidden = quad3d.None
}
