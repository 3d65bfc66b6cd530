package mesh

import "github.com/fxdemo/fxdemo/internal/render/vec"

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
	e.reflex = e.reflex[:0]
	for i := range o {
		o[i].previous, o[i].next = (i+left-1)%left, (i+1)%left
		if bend(&o[o[i].previous], &o[i], &o[o[i].next]) <= 0 {
			e.reflex = append(e.reflex, i)
		}
	}
	// A quad is cut along its shorter diagonal, which shades more evenly.
	across := func(a, b *ear) float64 { return vec.Mad(a.x-b.x, a.x-b.x, float64((a.y-b.y)*(a.y-b.y))) }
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
