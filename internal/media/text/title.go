package text

import (
	"image"
	"image/color"
	"math"
	"slices"
)

// scrim lets a picture through, and gives Bright a contrast of 6 to 1 on white.
var scrim = color.NRGBA{12, 14, 22, 176}

// A block is a title's lines, set one under another from a top of 0.
type block struct {
	lines     []line
	baselines []int
	heading   int // how many of the lines are the heading's
	rule      int // the middle of the gap under the heading
	height    int
}

// Title returns words on a stage, as a layer whose bounds are its place. The first line is the heading. They will
// stand over a plain colour, or if that is nil over anything, and then they bring a scrim or a shadow.
func (f *Fonts) Title(words string, stage image.Point, look Look, over color.Color) *image.RGBA {
	s := newShaper(f)
	paragraphs := s.shapeAll(words)
	if len(paragraphs) == 0 {
		return image.NewRGBA(image.Rectangle{})
	}
	box, unit := look.At.room(stage)
	if look.Style == Plain {
		unit = unit * 9 / 8
	}
	b := s.compose(paragraphs, unit, box, look.Style != Plain)
	size, em := image.Pt(widest(b.lines), b.height), b.lines[0].size
	ink, accent := look.inks(over)
	margin, shade := image.Pt(em/4+1, 1), scrim
	if luminance(ink) < dark {
		shade = color.NRGBA{255, 255, 255, 205}
	}
	switch {
	case over != nil:
	case look.Style == Plain:
		margin = image.Pt(3, 4).Mul(haloOf(em)).Add(image.Pt(1, 1))
	default:
		margin = image.Pt(unit/16, unit/18)
	}
	area := image.Rectangle{Max: size}.Add(image.Pt((stage.X-size.X)/2, look.top(stage, size.Y)))
	bounds := image.Rectangle{area.Min.Sub(margin), area.Max.Add(margin)}
	layer := image.NewRGBA(bounds.Intersect(image.Rectangle{Max: stage}))
	if over == nil && look.Style != Plain {
		Panel(layer, bounds, unit/40, shade)
	}
	if b.heading < len(b.lines) && look.Style != Plain {
		half := image.Pt(min(size.X/2, em*2/5), max(1, em/44))
		middle := image.Pt(stage.X/2, area.Min.Y+b.rule)
		Panel(layer, image.Rectangle{middle.Sub(half), middle.Add(half)}, half.Y, accent)
	}
	for i, l := range b.lines {
		l.draw(layer, image.Pt((stage.X-l.width())/2, area.Min.Y+b.baselines[i]), ink)
	}
	if over == nil && look.Style == Plain {
		return shadowed(layer, em, color.RGBA{shade.R, shade.G, shade.B, 255})
	}
	return layer
}

// compose finds the largest type that fits a box. Down to half its size, it also
// shrinks to keep words whole and the heading short.
func (s *shaper) compose(paragraphs []*paragraph, unit int, box image.Point, ruled bool) block {
	largest := max(smallest, unit*2/15)
	for size := largest; ; size = smaller(size) {
		small := max(smallest, min(unit/18, size/2))
		heading, broken := paragraphs[0].wrap(size, box.X)
		lines := slices.Concat(heading, wrapAll(paragraphs[1:], small, box.X))
		allowed := 1 + min(1, box.Y/max(1, box.X)) // lines of heading
		if size < largest*3/4 {
			allowed++
		}
		ungainly := size > largest/2 && (broken || len(heading) > allowed)
		if size > smallest && (ungainly || len(lines)*small > box.Y || stack(lines, len(heading), ruled).height > box.Y) {
			continue
		}
		lines = paragraphs[0].balance(size, box.X)
		for _, p := range paragraphs[1:] {
			lines = append(lines, p.balance(small, box.X)...)
		}
		b := stack(lines, len(heading), ruled)
		if b.height > box.Y && size == smallest {
			most := 1
			for most < len(lines) && b.baselines[most]+size/2 <= box.Y {
				most++
			}
			b = stack(s.cut(lines, most, box.X), len(heading), ruled)
		}
		return b
	}
}

// stack spaces lines evenly, and further apart where tall scripts would touch. It may leave room for a rule.
func stack(lines []line, heading int, ruled bool) block {
	b := block{lines: lines, heading: heading}
	baseline := 0
	for i, l := range lines {
		above, below := l.reach()
		switch {
		case i == 0:
			baseline = above
		case i == heading && !ruled:
			baseline = max(baseline+lines[0].size/4+l.size*11/8, b.height+above+l.size/4)
		case i == heading:
			gap := lines[0].size * 2 / 5
			b.rule = max(baseline+gap, b.height+gap*3/5)
			baseline = b.rule + gap + max(above, l.size*3/4)
		case i < heading:
			baseline = max(baseline+l.size*6/5, b.height+above+l.size/8)
		default:
			baseline = max(baseline+l.size*3/2, b.height+above+l.size/8)
		}
		b.baselines, b.height = append(b.baselines, baseline), baseline+below
	}
	return b
}

// dark is the luminance below which a colour has the better contrast with white, and above which with black.
const dark = 0.185

func luminance(c color.Color) float64 {
	r, g, b, _ := c.RGBA()
	linear := func(level uint32) float64 { return math.Pow(float64(level)/0xffff, 2.2) }
	return 0.2126*linear(r) + 0.7152*linear(g) + 0.0722*linear(b)
}

// inks returns the look's own, or else the one with the better contrast on a ground, and one for ornament.
func (look Look) inks(ground color.Color) (ink, accent color.NRGBA) {
	faint := func(c color.RGBA, alpha uint8) (ink, accent color.NRGBA) {
		return color.NRGBA(c), color.NRGBA{c.R, c.G, c.B, alpha}
	}
	switch {
	case look.Colour.A > 0:
		return faint(look.Colour, 150)
	case ground != nil && luminance(ground) > dark:
		return faint(Paper, 130)
	case ground != nil && luminance(ground) > 0.08:
		return faint(Bright, 150)
	}
	return color.NRGBA(Bright), color.NRGBA(Accent)
}

// Plate returns a heading over a smaller line, on a panel at the origin. The
// heading's type is of the given size, or as much smaller as fits a width.
func (f *Fonts) Plate(heading, detail string, size, width int) *image.RGBA {
	for ; ; size = smaller(size) {
		large, small := f.Pen(size), f.Pen(max(smallest, size*3/5))
		words := image.Pt(size*6/5, size/3)
		longer := max(large.Width(heading), small.Width(detail))
		plate := image.Rect(0, 0, words.X+longer+size*4/5, large.Line()+small.Line()+size*3/4)
		if plate.Dx() > width && size > smallest {
			continue
		}
		layer := image.NewRGBA(plate)
		Panel(layer, plate, size/3, Shade)
		Panel(layer, image.Rect(size*3/5, size*3/5, size*3/5+max(1, size/8), plate.Dy()-size*3/5), size, Accent)
		large.Write(layer, words, Bright, heading)
		small.Write(layer, words.Add(image.Pt(0, large.Line()-size/10)), Dim, detail)
		return layer
	}
}
