package schema

import (
	"fmt"
	"image"
	"math"
	"slices"
	"strings"
)

// Prefix marks a built-in where a file could stand, as in "builtin:iris".
const Prefix = "builtin:"

// A builtin gives each point its turn: the lower, the sooner it fades. Only the
// order counts, since Builtin spreads the turns evenly.
type builtin struct {
	name string
	turn func(p point) float64
}

var builtins = []builtin{
	{"crossfade", func(point) float64 { return 0 }},
	{"wipe-right", func(p point) float64 { return p.x }},
	{"wipe-left", func(p point) float64 { return -p.x }},
	{"wipe-down", func(p point) float64 { return p.y }},
	{"wipe-up", func(p point) float64 { return -p.y }},
	{"diagonal", func(p point) float64 { return p.u + p.v }},
	{"diagonal-up", func(p point) float64 { return p.u - p.v }},
	{"barn-doors", func(p point) float64 { return math.Abs(p.x) }},
	{"barn-doors-vertical", func(p point) float64 { return math.Abs(p.y) }},
	{"iris", point.radius},
	{"box", func(p point) float64 { return max(math.Abs(p.u-0.5), math.Abs(p.v-0.5)) }},
	{"diamond", func(p point) float64 { return math.Abs(p.x) + math.Abs(p.y) }},
	{"star", func(p point) float64 { return p.radius() * math.Cos(1.26-0.63*zigzag(5*p.hour())) }},
	{"clock", point.hour},
	{"fan", func(p point) float64 { return math.Atan2(math.Abs(p.x), p.height/2-p.y) }},
	{"pinwheel", func(p point) float64 { return fraction(6*p.hour() - 0.6*p.radius()) }},
	{"blinds", func(p point) float64 { return fraction(10*p.v) + 0.08*math.Floor(10*p.v) }},
	{"blinds-vertical", func(p point) float64 { return fraction(14*p.u) + 0.06*math.Floor(14*p.u) }},
	{"checkerboard", func(p point) float64 { return fraction((6*p.x + math.Floor(6*p.y)) / 2) }},
	{"dots", func(p point) float64 {
		return math.Hypot(fraction(12*p.x)-0.5, fraction(12*p.y)-0.5) + 0.8*(p.u+p.v)
	}},
	{"mosaic", func(p point) float64 { return Random(cell(16*p.x), cell(16*p.y)) + 1.5*math.Floor(16*p.x)/16 }},
	{"spiral", func(p point) float64 {
		return p.radius() + 0.55*min(1, 6*p.radius())*zigzag(2*p.hour()-4*p.radius())
	}},
	{"dissolve", func(p point) float64 { return Random(cell(540*p.x), cell(540*p.y)) }},
	{"waves", func(p point) float64 { return p.y + 0.05*math.Sin(9*p.x+6*p.y) + 0.02*math.Sin(21*p.x-9*p.y) }},
	{"clouds", func(p point) float64 { return Clouds(2.4*p.x+7, 3.4*p.y+3, 6) }},
	{"ink", func(p point) float64 {
		swirl := Clouds(3*p.x+11, 3*p.y+5, 3)
		return p.radius() + 0.9*Clouds(4*p.x+2.5*swirl, 4*p.y-2.5*swirl, 5)
	}},
	{"ripples", func(p point) float64 { return p.radius() - 0.09*math.Cos(75*math.Sqrt(p.radius()+0.02)) }},
	{"cells", func(p point) float64 {
		distance, luck := nearestSeed(7*p.x, 7*p.y)
		return distance + 0.9*luck
	}},
	{"burn", func(p point) float64 { return 0.5*p.x - p.y + 0.7*Clouds(5*p.x, 3*p.y+9, 6) }},
}

// Names lists the built-in schemas.
func Names() []string {
	names := make([]string, len(builtins))
	for i, b := range builtins {
		names[i] = b.name
	}
	return names
}

// Builtin computes a built-in schema at a size that is not empty.
func Builtin(name string, size image.Point) (*image.Gray16, error) {
	i := slices.Index(Names(), name)
	if i < 0 {
		return nil, fmt.Errorf("no built-in schema is called %q: choose from %s", name, strings.Join(Names(), ", "))
	}
	turn := builtins[i].turn
	width, height := float64(size.X), float64(size.Y)
	unit := min(width, height)
	return Spread(size, func(x, y float64) float64 {
		return turn(point{(x - width/2) / unit, (y - height/2) / unit, x / width, y / height, height / unit})
	}), nil
}

// Spread returns the schema in which pixels fade in the order of their turns,
// and equal areas in equal times. Turn is given each pixel's centre.
func Spread(size image.Point, turn func(x, y float64) float64) *image.Gray16 {
	turns := make([]float32, 0, size.X*size.Y)
	for y := range size.Y {
		for x := range size.X {
			turns = append(turns, float32(turn(float64(x)+0.5, float64(y)+0.5)))
		}
	}
	rank := ranking(turns)
	return generate(size, func(x, y int) uint16 { return uint16((1-rank(turns[y*size.X+x]))*white + 0.5) })
}

// ranking returns a function that gives the share of turns below a turn. It is
// piecewise linear, which keeps a gradient smooth where exact ranks would step.
func ranking(turns []float32) func(float32) float64 {
	const bins = 128
	first, last := float64(slices.Min(turns)), float64(slices.Max(turns))
	if first == last {
		return func(float32) float64 { return 1 }
	}
	scale := bins / (last - first)
	place := func(turn float32) (bin int, within float64) {
		position := (float64(turn) - first) * scale
		bin = min(bins-1, int(position))
		return bin, position - float64(bin)
	}
	var below [bins + 1]float64
	for _, turn := range turns {
		bin, _ := place(turn)
		below[bin+1]++
	}
	for bin := range bins {
		below[bin+1] = below[bin] + below[bin+1]/float64(len(turns))
	}
	return func(turn float32) float64 {
		bin, within := place(turn)
		return below[bin] + within*(below[bin+1]-below[bin])
	}
}
