package transition3d

import (
	"bytes"
	"image"
	"runtime"

	"github.com/fxdemo/fxdemo/internal/compute/kernel"
	"github.com/fxdemo/fxdemo/internal/compute/parallel"
	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/draw/move"
)

type page struct {
	curl
	crew          parallel.Crew
	dst, from, to *image.RGBA
}

// Page returns the transition in which FROM curls away like a page, going left,
// right, up or down at a steady pace. The view's tile must be its whole stage.
func Page(way string, view pixels.View) *move.Move {
	if min(view.Tile.Dx(), view.Tile.Dy()) < 2 {
		return move.Of(move.Cut)
	}
	p := &page{curl: newCurl(directionNamed(way), view.Tile.Size())}
	p.crew.NewPainter = func() parallel.Painter {
		width := p.size.X
		r := &pageRow{page: p, alphas: make([]uint8, width), black: bytes.Repeat([]uint8{0, 0, 0, 255}, width)}
		return func(top, bottom int) {
			for r.y = top; r.y < bottom; r.y++ {
				r.draw()
			}
		}
	}
	return move.Of(p.draw)
}

func (p *page) draw(dst, from, to *image.RGBA, progress float64) {
	p.seek(progress)
	p.dst, p.from, p.to = dst, from, to
	p.crew.Draw(p.size.Y, runtime.GOMAXPROCS(0))
	p.dst, p.from, p.to = nil, nil, nil
}

// read returns FROM's colour at a point, or at the nearest that it has.
func (p *page) read(at point) kernel.Color { return kernel.Bilinear(p.from, kernel.Pt(at.x, at.y)) }

// A run is the pixels of a row from left up to right.
type run struct{ left, right int }

// A line is a length that changes evenly along a row.
type line struct{ start, step int }

func (l line) at(x int) int { return l.start + x*l.step }

// from returns the part of a run where a line is at least some length.
func (r run) from(l line, least int) run {
	switch excess := l.start - least; {
	case l.step > 0:
		r.left = min(r.right, max(r.left, (l.step-1-excess)/l.step))
	case l.step < 0:
		r.right = max(r.left, min(r.right, (excess-l.step)/-l.step))
	case excess < 0:
		r.right = r.left
	}
	return r
}

// below returns the part that from does not.
func (r run) below(l line, limit int) run { return r.from(line{-l.start, -l.step}, 1-limit) }

// without returns what is left on each side of a part.
func (r run) without(part run) [2]run {
	if part.left == part.right {
		return [2]run{r}
	}
	return [2]run{{r.left, part.left}, {part.right, r.right}}
}

// A pageRow is the row that one core is drawing, and its working space.
type pageRow struct {
	*page
	y             int
	lifted        line // how far past the crease it is
	sampler       kernel.Sampler
	alphas, black []uint8
}

func (r *pageRow) of(img *image.RGBA, part run) []uint8 {
	return img.Pix[r.y*img.Stride:][4*part.left : 4*part.right]
}

func (r *pageRow) draw() {
	r.lifted = line{r.y*r.normal.y - r.crease, r.normal.x}
	whole, outline := run{0, r.size.X}, r.radius+one/2
	r.drawFlat(whole.below(r.lifted, 0))
	r.drawRoll(whole.from(r.lifted, 0).below(r.lifted, outline))

	revealed := whole.from(r.lifted, outline)
	copy(r.of(r.dst, revealed), r.of(r.to, revealed))
	r.shade(revealed.below(r.lifted, r.radius+r.reach), r.rollShadow, func(x int) int {
		lifted := r.lifted.at(x)
		return r.shadow(r.inside(r.along(x, r.y, r.halfTurn/2-lifted))) * r.falloff(lifted-r.radius) >> 8
	})
}

// drawFlat draws the page where it still lies flat, and the flap above it.
func (r *pageRow) drawFlat(flat run) {
	first := r.along(0, r.y, r.halfTurn-2*r.lifted.start)
	step := r.along(1, 0, -2*r.lifted.step)
	across, down := line{first.x, step.x}, line{first.y, step.y} // where the flap's points are on the page
	within := func(margin int) run {
		part := flat.from(across, margin).below(across, (r.size.X-1)*one-margin)
		return part.from(down, margin).below(down, (r.size.Y-1)*one-margin)
	}
	solid := within(0)
	for _, part := range flat.without(solid) {
		copy(r.of(r.dst, part), r.of(r.from, part))
	}
	for _, part := range within(-r.blur).without(solid) {
		r.shade(part, r.flapShadow, func(x int) int { return r.shadow(r.inside(point{across.at(x), down.at(x)})) })
	}
	for _, edge := range within(-one).without(solid) {
		for x := edge.left; x < edge.right; x++ {
			at, pixel := point{across.at(x), down.at(x)}, r.of(r.dst, run{x, x + 1})
			acrossIn, downIn := r.inside(at)
			share := covered(acrossIn, 256) * covered(downIn, 256) >> 8
			back := (r.flapPaper(r.lifted.at(x)) + r.read(at)*showThrough).Mean()
			(kernel.Load(pixel).Lerp(back, share) | kernel.Black).Store(pixel)
		}
	}
	r.sampler.Reset(solid.right - solid.left)
	sums := r.sampler.Sums
	for i := range sums {
		sums[i] = r.flapPaper(r.lifted.at(solid.left + i))
	}
	kernel.Line(r.sampler.Points, kernel.Pt(across.at(solid.left), down.at(solid.left)), kernel.Pt(step.x, step.y))
	r.sampler.Add(r.from, showThrough)
	kernel.Resolve(r.of(r.dst, solid), sums)
}

// drawRoll draws the roll. From the top, a pixel may show its back, its front and TO.
func (r *pageRow) drawRoll(roll run) {
	r.sampler.Reset(roll.right - roll.left)
	sums, under := r.sampler.Sums, r.of(r.to, roll)
	for i := range sums {
		x := roll.left + i
		s := &r.slices[r.lifted.at(x)/sliceWidth]
		back := r.along(x, r.y, s.back)
		acrossIn, downIn := r.inside(back)
		if min(acrossIn, downIn) > s.margin {
			sums[i] = s.paper + r.read(back)*showThrough
			continue
		}
		backShare, flapShadow := s.coverage(acrossIn, downIn), r.shadow(acrossIn, downIn)
		front := r.along(x, r.y, s.front)
		acrossIn, downIn = r.inside(front)
		frontShare := max(backShare, s.coverage(acrossIn, downIn)) - backShare
		light := 256 - max(r.shadow(acrossIn, downIn), flapShadow)*r.rollShadow>>8
		sums[i] = kernel.Load(under[4*i:]).Times((256 - backShare - frontShare) * light >> 8)
		if frontShare > 0 {
			sums[i] += r.read(front).Times(frontShare * s.frontLight * (256 - flapShadow*r.flapShadow>>8) >> 16)
		}
		if backShare > 0 {
			sums[i] += (s.paper + r.read(back)*showThrough).Mean().Times(backShare)
		}
	}
	kernel.Resolve(r.of(r.dst, roll), sums)
}

// shade darkens a run by a shadow times a strength, both out of 256. A shadow is
// smooth, so it is only worked out every few pixels.
func (r *pageRow) shade(part run, strength int, shadow func(x int) int) {
	if part.left == part.right {
		return
	}
	apart, alpha := 1+r.radius/(8*one), shadow(part.left)*strength // with 8 bits of fraction
	for x := part.left; x < part.right; x += apart {
		alphas := r.alphas[x:min(x+apart, part.right)]
		next := shadow(x+len(alphas)) * strength
		step := (next - alpha) / len(alphas)
		for i := range alphas {
			alphas[i], alpha = uint8(alpha>>8), alpha+step
		}
		alpha = next
	}
	kernel.Mix(r.of(r.dst, part), r.black, r.of(r.dst, part), r.alphas[part.left:])
}
