package quad3d

import "math/bits"

// Where a camera's facet is the only layer, as in the 3D transitions, there is no
// depth to compare and a solution is one division. Such pixels skip the queue, and
// come out with the same bytes.

// drawLone draws pixels over which one layer stays as it is.
func (r *raster) drawLone(l layer, x, end, y int) {
	var first, last hit
	if l.points != allSamples {
		middleX, middleY := middleOf(l.points)
		points := bits.OnesCount16(l.points)
		for x = max(x, r.left); x < min(end, r.right); x++ {
			l.unproject(&first, float64(x)+middleX, float64(y)+middleY)
			finish(r.pixelsFrom(x, y), r.colour(l.facet, &first, l.light*points/samples), samples-points)
		}
		return
	}
	for ; x < min(end, r.right); x += cameraRun {
		if length := min(end-x, cameraRun); x+length > r.left {
			l.unproject(&first, float64(x)+0.5, float64(y)+0.5)
			l.unproject(&last, float64(x+length)-0.5, float64(y)+0.5)
			r.drawLoneSpan(l.facet, x, y, length, &first, &last)
		}
	}
}

func (r *raster) drawLoneSpan(f *facet, x, y, length int, first, last *hit) {
	switch {
	case length == 1:
		finish(r.pixelsFrom(x, y), r.colour(f, first, f.light), 0)
	case f.straight(first, last, length):
		r.paintSpan(x, y, length, f, first, last)
	default:
		var before, after hit
		middle := x + firstHalf(length)
		f.unproject(&before, float64(middle)-0.5, float64(y)+0.5)
		f.unproject(&after, float64(middle)+0.5, float64(y)+0.5)
		if middle > r.left {
			r.drawLoneSpan(f, x, y, middle-x, first, &before)
		}
		if middle < r.right {
			r.drawLoneSpan(f, middle, y, x+length-middle, &after, last)
		}
	}
}
