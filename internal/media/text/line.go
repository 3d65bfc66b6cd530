package text

import (
	"iter"
	"math"
	"slices"
	"sort"

	"github.com/go-text/typesetting/shaping"
	"golang.org/x/image/math/fixed"
)

// A line is a part of a paragraph, at a size in pixels.
type line struct {
	*paragraph
	start, end, size int
}

func (p *paragraph) whole(size int) line { return line{p, 0, len(p.text), size} }

func (l line) String() string { return string(l.text[l.start:l.end]) }

// scale takes a length from a run's units to pixels.
func (r *run) scale(length fixed.Int26_6, size int) fixed.Int26_6 {
	return fixed.Int26_6(math.Round(float64(length) * float64(size) / float64(r.Face.Upem())))
}

func (r *run) advance(g *shaping.Glyph, size int) fixed.Int26_6 {
	advance := r.scale(g.Advance, size)
	if r.Face.Font == builtin() { // small type is sharper on whole pixels, but joined scripts would part
		return fixed.I(advance.Round())
	}
	return advance
}

// glyphs yields a line's glyphs from left to right.
func (l line) glyphs() iter.Seq2[*run, *shaping.Glyph] {
	var runs []*run
	for i := range l.runs {
		if r := &l.runs[i]; r.Runes.Offset < l.end && r.Runes.Offset+r.Runes.Count > l.start {
			runs = append(runs, r)
		}
	}
	for level := 2; level > 0; level-- {
		for to := 0; to < len(runs); to++ {
			from := to
			for to < len(runs) && runs[to].level >= level {
				to++
			}
			slices.Reverse(runs[from:to])
		}
	}
	return func(yield func(*run, *shaping.Glyph) bool) {
		for _, r := range runs {
			for i := range r.Glyphs {
				if g := &r.Glyphs[i]; g.TextIndex() >= l.start && g.TextIndex() < l.end && !yield(r, g) {
					return
				}
			}
		}
	}
}

func (l line) width() int {
	var width fixed.Int26_6
	for r, g := range l.glyphs() {
		width += r.advance(g, l.size)
	}
	return width.Ceil()
}

// reach returns how far the ink goes above and below the baseline.
func (l line) reach() (above, below int) {
	for r, g := range l.glyphs() {
		above = max(above, r.scale(g.YOffset+g.YBearing, l.size).Ceil())
		below = max(below, r.scale(-g.YOffset-g.YBearing-g.Height, l.size).Ceil())
	}
	return above, below
}

// wrap fills lines of a width, and reports whether it had to break a word.
func (p *paragraph) wrap(size, width int) (lines []line, broken bool) {
	before := make([]int, len(p.text)+1) // the width up to each rune, in 64ths
	for r, g := range p.whole(size).glyphs() {
		before[g.TextIndex()+1] += int(r.advance(g, size))
	}
	for i := range p.text {
		before[i+1] += before[i]
	}
	for start := 0; start < len(p.text); {
		trimmed := func(end int) int {
			if end > start+1 && p.text[end-1] == ' ' {
				return end - 1
			}
			return end
		}
		// furthest returns the last of some places that fits, or else the first.
		furthest := func(places []int) (end int, fits bool) {
			places = places[sort.SearchInts(places, start+1):]
			fitting := sort.Search(len(places), func(i int) bool {
				return before[trimmed(places[i])]-before[start] > 64*width
			})
			return places[max(0, fitting-1)], fitting > 0
		}
		end, fits := furthest(p.breaks)
		if !fits {
			end, _ = furthest(p.boundaries)
			broken = true
		}
		lines, start = append(lines, line{p, start, trimmed(end), size}), end
	}
	return lines, broken
}

// balance is wrap, with the lines as even as they can be.
func (p *paragraph) balance(size, width int) []line {
	lines, broken := p.wrap(size, width)
	if len(lines) == 1 {
		return lines
	}
	even, _ := p.wrap(size, sort.Search(width, func(narrower int) bool {
		others, brokenNow := p.wrap(size, narrower)
		return len(others) <= len(lines) && (broken || !brokenNow)
	}))
	return even
}

func wrapAll(paragraphs []*paragraph, size, width int) (lines []line) {
	for _, p := range paragraphs {
		more, _ := p.wrap(size, width)
		lines = append(lines, more...)
	}
	return lines
}

// cut keeps at most so many lines. If there were more, it fills the last one and
// ends it with an ellipsis.
func (s *shaper) cut(lines []line, most, width int) []line {
	if len(lines) <= most {
		return lines
	}
	last := lines[most-1]
	ends := last.boundaries[sort.SearchInts(last.boundaries, last.start):]
	ended := func(end int) line {
		text := append(slices.Clone(last.text[last.start:end]), []rune(ellipsis)...)
		return s.shape(text, s.latinFor(last.text)).whole(last.size)
	}
	fitting := sort.Search(len(ends), func(i int) bool { return ended(ends[i]).width() > width })
	return append(lines[:most-1], ended(ends[max(0, fitting-1)]))
}

func widest(lines []line) (width int) {
	for _, l := range lines {
		width = max(width, l.width())
	}
	return width
}
