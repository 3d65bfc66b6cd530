package quad3d

import (
	"math"

	"github.com/fxdemo/fxdemo/internal/compute/kernel"
)

// A soft facet is painted over whatever is there, a whole row at a time. Its edge
// fades over the pixel that lies outside it. So of two facets that share an edge,
// one covers each pixel wholly, and no crack can open.

const covering = 1 << 24

// A rim is how much of each pixel lies within one side, out of covering.
type rim struct {
	at, perX, perY int64
	run            float64 // pixels of a row in which it gains 1
}

// gains returns the first pixel of a row that is past where the rim has gained so much.
func (r *rim) gains(cover int64) int64 { return int64(mad(float64(cover), r.run, 1)) }

func (f *facet) rims() (rims [4]rim) {
	for k := range rims {
		a, along := f.corners[k], f.corners[(k+1)%4].minus(f.corners[k])
		scale := math.Copysign(covering, f.area) / math.Sqrt(mad(along.X, along.X, float64(along.Y*along.Y)))
		perX, perY := float64(-along.Y*scale), float64(along.X*scale)
		r := &rims[k]
		r.at, r.perX, r.perY = int64(slope{covering, perX, perY}.away(0.5-a.X, 0.5-a.Y)), int64(perX)|1, int64(perY)
		r.run = 1 / float64(r.perX)
	}
	return rims
}

func (r *raster) drawSoft(f *facet, top, bottom int) {
	top, bottom = max(top, f.bounds.Min.Y), min(bottom, f.bounds.Max.Y)
	if top >= bottom {
		return
	}
	rims, left, right := f.rims(), int64(max(0, f.bounds.Min.X)), int64(min(r.stage.Dx(), f.bounds.Max.X))
	if room := 4 * (r.stage.Dx() + kernel.Group); len(r.line) < room {
		r.line = make([]uint8, room)
	}
	for y := top; y < bottom; y++ {
		// The facet has some of each pixel from start up to end, and all from solid up to fading.
		start, solid, fading, end := left, left, right, right
		var at [4]int64
		for k := range rims {
			rim := &rims[k]
			at[k] = rim.at + int64(y)*rim.perY
			none, all := rim.gains(-at[k]), rim.gains(covering-at[k])
			if rim.perX > 0 {
				start, solid = max(start, none), max(solid, all)
			} else {
				fading, end = min(fading, all), min(end, none)
			}
		}
		from, to := max(start, int64(r.left)), min(end, int64(r.right))
		if from >= to {
			continue
		}
		r.readLine(f, int(start), y, int(end-start), int(from-start), int(to-start))
		read, row := r.line[4*(from-start):4*(to-start)], r.pixelsFrom(int(from), y)[:4*(to-from)]
		for x := from; x < to; {
			i := 4 * (x - from)
			if x >= solid && x < fading {
				x += int64(copy(row[i:], read[i:4*(min(fading, to)-from)]) / 4)
				continue
			}
			cover := min(at[0]+x*rims[0].perX, at[1]+x*rims[1].perX, at[2]+x*rims[2].perX, at[3]+x*rims[3].perX)
			share := int(max(0, min(cover>>16, 256)))
			(kernel.Load(row[i:]).Lerp(kernel.Load(read[i:]), share) | kernel.Black).Store(row[i:])
			x++
		}
	}
}

// A level of detail is counted so that it is also an opacity: each level fades in
// over the finer one in a quarter of an octave, midway between them.
const octave, lead = 4 * kernel.Opaque, 5 * kernel.Opaque / 2

// readLine reads the pixels from one up to another of a facet's row, which starts at
// (x, y). The level of detail goes evenly from one end of the whole row to the other.
func (r *raster) readLine(f *facet, x, y, length, from, to int) {
	const rowsAhead = 10 // whose texels are fetched early
	across, down := float64(x)+0.5-f.origin.X, float64(y)+0.5-f.origin.Y
	u, v, w := f.u.away(across, down), f.v.away(across, down), f.w.away(across, down)
	n := float64(length - 1)
	first, last := f.detail(u, v, w), f.detail(mad(n, f.u.perX, u), mad(n, f.v.perX, v), mad(n, f.w.perX, w))
	gain := (last-first)/(length/kernel.Group+1) | 1
	ahead := rowsAhead / (w * w)
	aheadU, aheadV := cross(f.u.perY, u, f.w.perY, w)*ahead, cross(f.v.perY, v, f.w.perY, w)*ahead

	ray := kernel.Ray{W: float32(w), StepW: float32(f.w.perX), Light: f.light, Opacity: kernel.Opaque}
	finest := max(0, min(first, last)+lead-kernel.Opaque) / octave
	for k := finest; k == finest || k*octave < max(first, last)+lead; k++ {
		// A level is read only from where it appears to where the next one covers it.
		l, opacity, appears := &f.levels[k], first+lead-k*octave, 0
		if k > finest {
			appears, ray.Opacity, ray.StepOpacity = -opacity/gain, opacity, gain
		} else if gain < 0 {
			appears = length
		}
		covered := (octave + kernel.Opaque - opacity) / gain
		ray.X, ray.StepX, ray.Right = inTexels(u, w, l.width), inTexels(f.u.perX, f.w.perX, l.width), inTexels(1, 1, l.width)
		ray.Y, ray.StepY = inTexels(v, w, l.height), inTexels(f.v.perX, f.w.perX, l.height)
		ray.Bottom, ray.Ahead = inTexels(1, 1, l.height), int(aheadV*l.height)*l.Stride+4*int(aheadU*l.width)
		start, end := max(from/kernel.Group, min(appears, covered)), min((to-1)/kernel.Group, max(appears, covered))+1
		kernel.Project(r.line, start, end, l.Pix, l.Stride/4, &ray)
	}
}

// detail returns the level at which a pixel's longer side is one texel, at (u/w, v/w).
func (f *facet) detail(u, v, w float64) int {
	across := f.levels[0].squared(cross(f.u.perX, u, f.w.perX, w), cross(f.v.perX, v, f.w.perX, w))
	down := f.levels[0].squared(cross(f.u.perY, u, f.w.perY, w), cross(f.v.perY, v, f.w.perY, w))
	squared := clamp(across, down, math.MaxFloat64) / (w * w * (w * w))
	return min(octaves(clamp(squared, 1.0/16, 1e18))*(octave/256), (len(f.levels)-1)*octave)
}

// inTexels returns what, over w, is the place of u/w in a level of some size with its border.
func inTexels(u, w, size float64) float32 { return float32(64 * mad(u, size, float64(w/2))) }
