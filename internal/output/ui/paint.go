package ui

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"slices"
)

// A shape is one thing to paint. Two that are equal paint the same.
type shape struct {
	area, clip image.Rectangle
	colour     color.RGBA
	radius     int
	mask       *image.Alpha // of a text or an icon
	picture    *image.RGBA
	label      string
}

// A painter turns shapes into pixels, in B, G, R, A.
type painter struct {
	shapes, painted []shape
	damage          []image.Rectangle
	masks           map[maskKey]*image.Alpha
	paint           image.Uniform
}

type maskKey struct {
	kind rune
	name string
	size int
}

// mostKept bounds what is remembered of text, of which a running clock makes no end.
const mostKept = 2000

func remember[K comparable, V any](kept *map[K]V, key K, create func() V) V {
	value, found := (*kept)[key]
	if !found {
		if len(*kept) == 0 || len(*kept) >= mostKept {
			*kept = map[K]V{}
		}
		value = create()
		(*kept)[key] = value
	}
	return value
}

func (u *UI) add(s shape) {
	if s.clip = u.clip.Intersect(s.area); !s.clip.Empty() {
		u.shapes = append(u.shapes, s)
	}
}

// Fill draws a rectangle, whose corners may be round.
func (u *UI) Fill(area image.Rectangle, radius int, c color.RGBA) {
	u.add(shape{area: area, radius: min(radius, area.Dx()/2, area.Dy()/2), colour: c})
}

// Card draws a surface that lies over others.
func (u *UI) Card(area image.Rectangle, c color.RGBA) {
	radius, line := u.Units(0.55), u.Units(0.07)
	u.Fill(area.Inset(-3*line).Add(image.Pt(0, 2*line)), radius+3*line, color.RGBA{A: 70})
	u.Fill(area.Inset(-line), radius+line, Hovered)
	u.Fill(area, radius, c)
}

// Picture draws an opaque one, which is in B, G, R, A, with its corner at a point. If its pixels change, call Damage.
func (u *UI) Picture(at image.Point, picture *image.RGBA, radius int) {
	u.add(shape{area: picture.Rect.Sub(picture.Rect.Min).Add(at), picture: picture, radius: radius})
}

// Damage has an area painted again.
func (p *painter) Damage(area image.Rectangle) {
	for i := 0; i < len(p.damage); i++ {
		if other := p.damage[i]; other.Overlaps(area) { // so that no pixel is painted twice
			area, p.damage, i = area.Union(other), slices.Delete(p.damage, i, i+1), -1
		}
	}
	p.damage = append(p.damage, area)
}

// Changed reports whether the last pass looks other than what was last painted.
func (p *painter) Changed() bool { return len(p.damage) > 0 || !slices.Equal(p.shapes, p.painted) }

// Paint brings up to date a picture that holds the last Paint, and returns what it has changed.
func (p *painter) Paint(dst *image.RGBA) (changed []image.Rectangle) {
	for _, lists := range [][2][]shape{{p.shapes, p.painted}, {p.painted, p.shapes}} {
		for i, s := range lists[0] {
			if others := lists[1]; (i >= len(others) || others[i] != s) && !slices.Contains(others, s) {
				p.Damage(s.clip)
			}
		}
	}
	for _, area := range p.damage {
		area = area.Intersect(dst.Rect)
		for _, s := range p.shapes {
			if part := s.clip.Intersect(area); !part.Empty() {
				p.draw(dst, part, s)
			}
		}
		if !area.Empty() {
			changed = append(changed, area)
		}
	}
	p.painted, p.damage = append(p.painted[:0], p.shapes...), p.damage[:0]
	return changed
}

func (p *painter) draw(dst *image.RGBA, part image.Rectangle, s shape) {
	p.paint.C = color.RGBA{s.colour.B, s.colour.G, s.colour.R, s.colour.A}
	var source image.Image = &p.paint
	from, op := image.Point{}, draw.Over
	if s.picture != nil {
		source, from = s.picture, s.picture.Rect.Min.Sub(s.area.Min)
	}
	if s.picture != nil || s.colour.A == 255 {
		op = draw.Src
	}
	through := func(area image.Rectangle, mask *image.Alpha, corner image.Point) {
		area = area.Intersect(part)
		draw.DrawMask(dst, area, source, area.Min.Add(from), mask, area.Min.Sub(corner), draw.Over)
	}
	if s.mask != nil {
		through(s.area, s.mask, s.area.Min)
		return
	}
	rest, r := s.area, s.radius
	for i, strip := range [...]image.Rectangle{CutTop(&rest, r), CutBottom(&rest, r)} {
		if r > 0 {
			disc, up := p.disc(r), image.Pt(0, i*r)
			left, right := CutLeft(&strip, r), CutRight(&strip, r)
			through(left, disc, left.Min.Sub(up))
			through(right, disc, right.Min.Sub(up).Sub(image.Pt(r, 0)))
		}
		strip = strip.Intersect(part)
		draw.Draw(dst, strip, source, strip.Min.Add(from), op)
	}
	rest = rest.Intersect(part)
	draw.Draw(dst, rest, source, rest.Min.Add(from), op)
}

func (p *painter) disc(radius int) *image.Alpha {
	return remember(&p.masks, maskKey{'o', "", radius}, func() *image.Alpha {
		r := float64(radius)
		return coverage(2*radius, func(x, y float64) float64 { return math.Hypot(x-r, y-r) - r })
	})
}

// coverage returns a square mask, given how far each point is outside it.
func coverage(side int, distance func(x, y float64) float64) *image.Alpha {
	mask := image.NewAlpha(image.Rect(0, 0, side, side))
	for i := range mask.Pix {
		mask.Pix[i] = uint8(255*min(1, max(0, 0.5-distance(float64(i%side)+0.5, float64(i/side)+0.5))) + 0.5)
	}
	return mask
}
