package review

import (
	"image"
	"slices"
)

// This file tells flaws from designs that resemble them.

// mostBands is the most steps in which a gradient still visibly jumps.
const mostBands = 32

// bands returns the number of steps in a gradient that has too few, or 0. A gradient is a staircase: flat areas,
// each of which borders on the next level up or down. A checkerboard or a mosaic is not.
func (p *plane) bands(rows, columns [][]uint8) int {
	main := p.mainLevels()
	count := len(main)
	if count < 3 || count > mostBands {
		return 0
	}
	if shallow := main[count-1]-main[0] < 4*(count-1); shallow && p.levels > 8 {
		return 0 // the steps are too low to see
	}
	var rank [256]int // from 1, and 0 for the levels of an antialiased edge
	for i, level := range main {
		rank[level] = i + 1
	}
	pixels, borders, stairs := 0, 0, 0
	for _, line := range slices.Concat(rows, columns) {
		pixels += len(line)
		last := 0
		for _, level := range line {
			here := rank[level]
			if here == 0 || here == last {
				continue
			}
			if last != 0 {
				borders++
			}
			if last != 0 && abs(here-last) == 1 {
				stairs++
			}
			last = here
		}
	}
	dithered := 6*borders > pixels
	if dithered || 10*stairs <= 7*borders {
		return 0
	}
	return count
}

// mainLevels returns, in order, the fewest levels that nearly all the pixels have.
func (p *plane) mainLevels() []int {
	levels := make([]int, 256)
	for i := range levels {
		levels[i] = i
	}
	slices.SortStableFunc(levels, func(a, b int) int { return p.histogram[b] - p.histogram[a] })
	count := 0
	for covered := 0; covered < len(p.reds); count++ {
		pixels := p.histogram[levels[count]]
		if 100*covered >= 95*len(p.reds) && 400*pixels < len(p.reds) {
			break
		}
		covered += pixels
	}
	return slices.Sorted(slices.Values(levels[:count]))
}

// blocky reports whether lines have small steps at most multiples of 8 pixels, and few between them. That is
// what a JPEG leaves when it is saved again in a format that loses nothing.
func blocky(lines [][]uint8) bool {
	const side, fewestBlocks = 8, 16
	steps, cliffs := make([]int, len(lines[0])), 0
	for _, line := range lines {
		rise := func(i int) int { return abs(int(line[i]) - int(line[i-1])) }
		for i := 2; i < len(line)-1; i++ {
			switch step := rise(i) - max(rise(i-1), rise(i+1)); {
			case step > 32:
				cliffs++
			case step > 1:
				steps[i]++
			}
		}
	}
	onGrid, between, stepped := 0, 0, 0
	for i, count := range steps {
		if i%side != 0 {
			between += count
			continue
		}
		onGrid += count
		stepped += min(1, count)
	}
	blocks := len(steps) / side
	return blocks >= fewestBlocks && 3*stepped > 2*blocks && (side-1)*onGrid > 4*between && onGrid > 4*cliffs &&
		10*onGrid > blocks*len(lines)
}

// speckHeight is how far a stray pixel is from the level of its surroundings, at least.
const speckHeight = 40

// specks counts the pixels that stand out from smooth surroundings, alone or in clumps up to three across, and
// returns the first. A map that is noisy all over is a dissolve, and has none.
func (p *plane) specks(rows [][]uint8) (count int, first image.Point) {
	noise := share(rows, func(before, _, after int) bool { return abs(after-before) >= speckHeight })
	if noise > 0.15 || min(p.width, p.height) < 16 {
		return 0, first
	}
	for y := range p.height {
		row := p.row(y)
		for x, level := range row {
			beside := x - 2
			if beside < 0 {
				beside = x + 2
			}
			if abs(int(level)-int(row[beside])) < speckHeight || !p.isSpeck(x, y) {
				continue
			}
			if count == 0 {
				first = image.Pt(x, y)
			}
			count++
		}
	}
	return count, first
}

// isSpeck compares a pixel with the square ring two pixels away. A line or an edge crosses that ring. A peak is
// told by its slopes, which are neither at its level nor at the ring's.
func (p *plane) isSpeck(x, y int) bool {
	level, low, high := int(p.reds[y*p.width+x]), 255, 0
	var inner [8]int
	slopes := inner[:0]
	for v := max(0, y-2); v <= min(p.height-1, y+2); v++ {
		for u := max(0, x-2); u <= min(p.width-1, x+2); u++ {
			switch near := int(p.reds[v*p.width+u]); max(abs(u-x), abs(v-y)) {
			case 1:
				slopes = append(slopes, near)
			case 2:
				low, high = min(low, near), max(high, near)
			}
		}
	}
	height := max(level-high, low-level)
	if height < speckHeight || 3*(high-low) > height {
		return false
	}
	return !slices.ContainsFunc(slopes, func(near int) bool {
		return 4*max(near-high, low-near) > height && 4*abs(near-level) > height
	})
}
