package kernel

import "math/bits"

// A fragment is a see-through face's part of one pixel. A pixel's are linked, from the nearest on.
type fragment struct {
	colour       [3]float32 // times its alpha, up to 255
	alpha, depth float32
	next         int32 // 0 at the end
	mask         uint8
	back         bool
}

const (
	// BackBias sets back the depth of a face that is turned away, by more than a tie can give it. So of two that
	// are back to back, the other one shows.
	BackBias = 1 - 1.0/(1<<16)

	mostFragments = 256 // in front of one that is still seen
)

// Blend lays the see-through spans over what Shade has made of the others, and the row's own pixels. It sorts them
// in each pixel, so they may come in any order, and cut through each other.
func (l *Scanline) Blend(row []uint8) {
	if l.solid == len(l.Spans) {
		return
	}
	l.fragments, l.nearest = resized(l.fragments, 1), resized(l.nearest, int(l.right-l.left))
	for i := l.solid; i < len(l.Spans); i++ {
		l.insert(&l.Spans[i])
	}
	for x, first := range l.nearest {
		if first != 0 {
			l.composite(x, first, (*[3]uint8)(row[4*x:]))
		}
	}
	clear(l.nearest)
}

// insert puts a span's fragments in their pixels' lists.
func (l *Scanline) insert(s *Span) {
	f, texels, nearest := &l.faces[s.Face], l.Texels(s), l.nearest[s.From-l.left:]
	y, texel := float32(l.y)-f.Y, [4]uint8{255, 255, 255, 255}
	depthAt := f.Depth.atRow(y+0.5) + float32(0.5*f.Depth.PerX)
	colourAt := [3]float32{f.Color[0].atRow(y), f.Color[1].atRow(y), f.Color[2].atRow(y)}
pixels:
	for k, mask := range l.Masks(s) {
		if f.Textured {
			texel = [4]uint8(texels[4*k:])
		}
		if mask == 0 || texel[3] == 0 {
			continue
		}
		across := float32(s.From+int32(k)) - f.X
		depth, link := float32(across*f.Depth.PerX)+depthAt, &nearest[k]
		for passed := 0; *link != 0 && l.fragments[*link].depth*depthBias > depth; passed++ {
			before := &l.fragments[*link]
			if before.alpha == 1 && mask&^before.mask == 0 || passed == mostFragments {
				continue pixels
			}
			link = &before.next
		}
		next := *link
		*link = int32(len(l.fragments))
		l.fragments = append(l.fragments, fragment{})
		made := &l.fragments[len(l.fragments)-1]
		made.alpha, made.depth, made.next, made.mask, made.back = f.Opacity*shares[texel[3]], depth, next, mask, f.Back
		for c, at := range &colourAt {
			lit := positive(float32(across*f.Color[c].PerX) + at)
			if lit > 1 {
				lit = 1
			}
			made.colour[c] = lit * f.Opacity * float32(min(texel[c], texel[3]))
		}
	}
}

// shares are each byte over 255.
var shares = func() (all [256]float32) {
	for i := range all {
		all[i] = float32(i) / 255
	}
	return all
}()

// composite works out a pixel from front to back, and leaves it for Resolve with all its samples taken.
func (l *Scanline) composite(x int, first int32, behind *[3]uint8) {
	// What a sample lets through is its own share times one that all have in common. Most fragments change only that.
	own, total, common := [Samples]float32{1, 1, 1, 1, 1, 1, 1, 1}, float32(Samples), float32(1)
	var red, green, blue, frontDepth float32
	var fronts uint8 // the samples that are covered, at this depth, by faces that are not turned away
	for at := first; at != 0 && common > 0; at = l.fragments[at].next {
		f := &l.fragments[at]
		if f.depth < frontDepth*(BackBias*BackBias) {
			fronts = 0
		}
		mask, weight := f.mask, common
		if f.back {
			mask &^= fronts // it is only their other side
		} else {
			fronts, frontDepth = fronts|mask, f.depth
		}
		if mask == 1<<Samples-1 {
			weight, common = weight*total, common*(1-f.alpha)
		} else {
			var part float32
			for ; mask != 0; mask &= mask - 1 {
				share := &own[bits.TrailingZeros8(mask)]
				part, *share = part+*share, *share*(1-f.alpha)
			}
			weight, total = weight*part, total-float32(part*f.alpha)
		}
		red += float32(f.colour[0] * weight)
		green += float32(f.colour[1] * weight)
		blue += float32(f.colour[2] * weight)
	}
	var free, shaded float32 = total, 0 // the weights of the row's pixel, and of Shade's sums
	if taken := l.taken[x]; taken == 1<<Samples-1 {
		free, shaded = 0, float32(total/Samples)
	} else if taken != 0 {
		for mask := taken; mask != 0; mask &= mask - 1 {
			shaded += own[bits.TrailingZeros8(mask)]
		}
		free, shaded = total-shaded, shaded/float32(bits.OnesCount8(taken))
	}
	for c, front := range [3]float32{red, green, blue} {
		sum := &l.sums[c][x]
		*sum = front + float32((float32(*sum*shaded)+float32(float32(behind[c])*free))*common)
	}
	l.taken[x] = 1<<Samples - 1
}
