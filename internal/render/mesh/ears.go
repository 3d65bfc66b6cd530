package mesh

import (
	"math"

	"github.com/fxdemo/fxdemo/internal/render/vec"
)

// An earCutter splits faces into triangles by cutting off one corner at a time:
// one that sticks out, and whose triangle holds no other corner.
type earCutter struct {
	outline []ear // anticlockwise, with y down
	reflex  []int // the corners that did not stick out at first; only they can be inside an ear
	work    int64 // for all faces so far
}

type ear struct {
	x, y           float64
	previous, next int // among the corners that are left; next is -1 once it is cut off
}

// mostEarWork is about two seconds, or some ten faces of 5000 corners that are half reflex corners.
const mostEarWork = 400_000_000

// bend is positive if the way from a through b to c turns anticlockwise.
func bend(a, b, c *ear) float64 { return vec.Cross(c.x-b.x, c.y-b.y, b.x-a.x, b.y-a.y) }

// cut gives each triangle of the outline, and reports whether it finished.
func (e *earCutter) cut(triangle func(a, b, c int)) bool {
	o, left := e.outline, len(e.outline)
	if left > manyCorners && e.convex() {
		halve(left, triangle)
		return true
	}
	e.reflex = e.reflex[:0]
	for i := range o {
		o[i].previous, o[i].next = (i+left-1)%left, (i+1)%left
		if bend(&o[o[i].previous], &o[i], &o[o[i].next]) <= 0 {
			e.reflex = append(e.reflex, i)
		}
	}
	// A quad is cut along its shorter diagonal, which shades more evenly.
	at := 1
	if left == 4 && across(&o[1], &o[3]) < across(&o[0], &o[2]) {
		at = 0
	}
	for tried := 0; left > 2; {
		previous, next := o[at].previous, o[at].next
		e.work += int64(1 + len(e.reflex))
		if e.work > mostEarWork {
			return false
		}
		// An outline that crosses itself may have no ear, and is then cut anywhere.
		if left == 3 || tried > left || e.isEar(&o[previous], &o[at], &o[next]) {
			triangle(previous, at, next)
			o[previous].next, o[next].previous, o[at].next = next, previous, -1
			left, tried = left-1, 0
		}
		at, tried = next, tried+1
	}
	return true
}

// manyCorners is where looking for ears starts to be slow, and to leave long slivers that are slow to draw.
const manyCorners = 64

// halve cuts off every other corner of a convex outline, and again of those that are left.
func halve(corners int, triangle func(a, b, c int)) {
	for step := 1; 2*step < corners; step *= 2 {
		for a := 0; a+step < corners; a += 2 * step {
			triangle(a, a+step, min(a+2*step, corners)%corners)
		}
	}
}

// convex reports whether halving is right for the outline. A file's rounding dents a fine curve all along, so a
// triangle may turn the wrong way if it is too thin to be seen.
func (e *earCutter) convex() bool {
	const thin = 2e-4 // of the model's size
	convex := true
	halve(len(e.outline), func(i, j, k int) {
		a, b, c := &e.outline[i], &e.outline[j], &e.outline[k]
		longest := math.Sqrt(max(across(a, b), across(b, c), across(c, a)))
		convex = convex && bend(a, b, c) >= -thin*longest
	})
	return convex
}

// across returns the square of a distance.
func across(a, b *ear) float64 { return vec.Mad(a.x-b.x, a.x-b.x, float64((a.y-b.y)*(a.y-b.y))) }

func (e *earCutter) isEar(a, b, c *ear) bool {
	if bend(a, b, c) <= 0 {
		return false
	}
	for _, i := range e.reflex {
		p := &e.outline[i]
		// A face with a hole passes twice through the ends of the bridge to it.
		is := func(corner *ear) bool { return p.x == corner.x && p.y == corner.y }
		if p.next >= 0 && bend(c, a, p) >= 0 && bend(a, b, p) >= 0 && bend(b, c, p) >= 0 && !is(a) && !is(b) && !is(c) {
			return false
		}
	}
	return true
}
