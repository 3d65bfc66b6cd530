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

// Title returns words centred on a stage, as a layer whose bounds are its place.
// The first line is the heading. They will stand over a plain colour, or if that
// is nil over anything, and then they bring a scrim.
func (f *Fonts) Title(words string, stage image.Point, over color.Color) *image.RGBA {
	s, unit := newShaper(f), min(stage.X, stage.Y)
	paragraphs := s.shapeAll(words)
	if len(paragraphs) == 0 {
		return image.NewRGBA(image.Rectangle{})
	}
	b := s.compose(paragraphs, unit, image.Pt(stage.X*78/100, stage.Y*54/100))
	size := image.Pt(widest(b.lines), b.height)
	corner := image.Pt((stage.X-size.X)/2, (stage.Y-size.Y)*48/100) // the very middle looks low
	area := image.Rectangle{Max: size}.Add(corner)
	margin, ink, accent := image.Pt(b.lines[0].size/4+1, 1), color.NRGBA(Bright), color.NRGBA(Accent)
	if over == nil {
		margin = image.Pt(unit/16, unit/18)
	} else {
		ink, accent = inksOver(over)
	}
	bounds := image.Rectangle{area.Min.Sub(margin), area.Max.Add(margin)}
	layer := image.NewRGBA(bounds.Intersect(image.Rectangle{Max: stage}))
	if over == nil {
		Panel(layer, bounds, unit/40, scrim)
	}
	if b.heading < len(b.lines) {
		half := image.Pt(min(size.X/2, b.lines[0].size*2/5), max(1, b.lines[0].size/44))
		middle := image.Pt(stage.X/2, area.Min.Y+b.rule)
		Panel(layer, image.Rectangle{middle.Sub(half), middle.Add(half)}, half.Y, accent)
	}
	for i, l := range b.lines {
		l.draw(layer, image.Pt((stage.X-l.width())/2, area.Min.Y+b.baselines[i]), ink)
	}
	return layer
}

// compose finds the largest type that fits a box. Down to half its size, it also
// shrinks to keep words whole and the heading short.
func (s *shaper) compose(paragraphs []*paragraph, unit int, box image.Point) block {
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
		if size > smallest && (ungainly || len(lines)*small > box.Y || stack(lines, len(heading)).height > box.Y) {
			continue
		}
		lines = paragraphs[0].balance(size, box.X)
		for _, p := range paragraphs[1:] {
			lines = append(lines, p.balance(small, box.X)...)
		}
		b := stack(lines, len(heading))
		if b.height > box.Y && size == smallest {
			most := 1
			for most < len(lines) && b.baselines[most]+size/2 <= box.Y {
				most++
			}
			b = stack(s.cut(lines, most, box.X), len(heading))
		}
		return b
	}
}

// stack spaces lines evenly, and further apart where tall scripts would touch.
func stack(lines []line, heading int) block {
	b := block{lines: lines, heading: heading}
	baseline := 0
	for i, l := range lines {
		above, below := l.reach()
		switch {
		case i == 0:
			baseline = above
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

// inksOver returns the ink with the better contrast, and one for ornament.
func inksOver(ground color.Color) (ink, accent color.NRGBA) {
	r, g, b, _ := ground.RGBA()
	linear := func(level uint32) float64 { return math.Pow(float64(level)/0xffff, 2.2) }
	luminance := 0.2126*linear(r) + 0.7152*linear(g) + 0.0722*linear(b)
	switch {
	case luminance > 0.185:
		return color.NRGBA(Paper), color.NRGBA{Paper.R, Paper.G, Paper.B, 130}
	case luminance > 0.08:
		return color.NRGBA(Bright), color.NRGBA{Bright.R, Bright.G, Bright.B, 150}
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
