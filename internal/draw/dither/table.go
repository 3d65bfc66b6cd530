package dither

import (
	"math"

	"github.com/fxdemo/fxdemo/vga"
)

// A pattern is the 16 entries of the DAC that mix to a colour, from dark to light.
type pattern [16]uint8

// A region is a cube of colours, of which the DAC's range has 8 along each side.
const regionSide = 8

// A table finds the pattern of each colour among some entries of the DAC, when it is first asked.
type table struct {
	dac     [256]channels
	luma    [256]int32
	entries []uint8 // that it may use, the first of equals before the rest

	known, mixed [colours / 64]uint64 // a bit for each nearest entry, and each pattern
	nearests     [colours]uint8
	patterns     [colours]pattern
	counts       [512]int        // of each region's candidates, or 0 if they are not known
	candidates   [512][256]uint8 // that are the nearest somewhere in a region
	all          [256]uint8
}

// reset has the table use the common colours, and those from first up to end.
func (t *table) reset(dac *[256]vga.Color, first, end int) {
	t.entries = t.all[:0]
	for i, c := range dac {
		t.dac[i] = channels{int32(c.R), int32(c.G), int32(c.B)}
		t.luma[i] = 3*int32(c.R) + 6*int32(c.G) + int32(c.B)
		if i < shared || i >= first && i < end && c != (vga.Color{}) {
			t.entries = append(t.entries, uint8(i))
		}
	}
	clear(t.known[:])
	clear(t.mixed[:])
	clear(t.counts[:])
}

func (t *table) pattern(c colour) *pattern {
	if t.mixed[c/64]>>(c%64)&1 == 0 {
		t.mix(c)
	}
	return &t.patterns[c]
}

// mix picks each entry to make up for the error of those before it, as Thomas Knoll's dither does. It makes up
// for only a part, since the rest would take specks of a far colour.
func (t *table) mix(c colour) {
	goal := c.channels()
	var owed channels
	var sorted [len(pattern{})]int32
	for n := range sorted {
		aim := func(k int) int32 { return min(brightest, max(0, goal[k]+owed[k]/4)) }
		entry := t.nearest(channels{aim(0), aim(1), aim(2)}.colour())
		got := &t.dac[entry]
		owed = channels{owed[0] + goal[0] - got[0], owed[1] + goal[1] - got[1], owed[2] + goal[2] - got[2]}
		key := t.luma[entry]<<8 | int32(entry)
		for i := range n { // an insertion with no branch to guess
			sorted[i], key = min(sorted[i], key), max(sorted[i], key)
		}
		sorted[n] = key
	}
	for i, key := range sorted {
		t.patterns[c][i] = uint8(key)
	}
	t.mixed[c/64] |= 1 << (c % 64)
}

func (t *table) nearest(c colour) uint8 {
	if t.known[c/64]>>(c%64)&1 == 0 {
		t.search(c)
	}
	return t.nearests[c]
}

func (t *table) search(c colour) {
	v, least := c.channels(), int32(math.MaxInt32)
	for _, entry := range t.near(v) {
		e := &t.dac[entry]
		least = min(least, distance(v[0]-e[0], v[1]-e[1], v[2]-e[2])<<8|int32(entry))
	}
	t.nearests[c] = uint8(least)
	t.known[c/64] |= 1 << (c % 64)
}

func distance(r, g, b int32) int32 { return weights[0]*r*r + weights[1]*g*g + weights[2]*b*b }

// near returns the candidates of a colour's region: an entry is out if all of the region is nearer to some other.
func (t *table) near(v channels) []uint8 {
	region := v[0]/regionSide | v[1]/regionSide<<3 | v[2]/regionSide<<6
	if t.counts[region] == 0 {
		var closest [256]int32
		limit := int32(math.MaxInt32)
		for _, entry := range t.entries {
			var near, far channels
			for k, level := range t.dac[entry] {
				before := v[k]&^(regionSide-1) - level
				after := -before - (regionSide - 1)
				near[k], far[k] = max(0, before, after), max(-before, -after)
			}
			closest[entry], limit = distance(near[0], near[1], near[2]), min(limit, distance(far[0], far[1], far[2]))
		}
		for _, entry := range t.entries {
			if closest[entry] <= limit {
				t.candidates[region][t.counts[region]] = entry
				t.counts[region]++
			}
		}
	}
	return t.candidates[region][:t.counts[region]]
}
