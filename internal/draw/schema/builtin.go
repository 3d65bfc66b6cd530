package schema

import "math"

// A builtin gives each point its turn: the lower, the sooner it fades. Only the
// order counts, since Builtin spreads the turns evenly. A product that is added to
// on its way into floor or fraction is wrapped in float64(): arm64 would fuse the
// two, and a point that lies on a step would fall on its other side.
type builtin struct {
	name     string
	turn     func(f *field) // fills the field's row
	random   bool           // it takes a seed
	mirrored bool           // its left half is its right
}

var builtins = []builtin{
	{name: "crossfade", mirrored: true, turn: func(f *field) { f.each(func(_ point, _ float64) float64 { return 0 }) }},
	{name: "wipe-right", turn: func(f *field) { f.each(func(p point, _ float64) float64 { return p.x }) }},
	{name: "wipe-left", turn: func(f *field) { f.each(func(p point, _ float64) float64 { return -p.x }) }},
	{name: "wipe-down", mirrored: true, turn: func(f *field) { f.each(func(p point, _ float64) float64 { return p.y }) }},
	{name: "wipe-up", mirrored: true, turn: func(f *field) { f.each(func(p point, _ float64) float64 { return -p.y }) }},
	{name: "diagonal", turn: func(f *field) { f.each(func(p point, _ float64) float64 { return p.u + p.v }) }},
	{name: "diagonal-up", turn: func(f *field) { f.each(func(p point, _ float64) float64 { return p.u - p.v }) }},
	{name: "barn-doors", mirrored: true, turn: func(f *field) {
		f.each(func(p point, _ float64) float64 { return math.Abs(p.x) })
	}},
	{name: "barn-doors-vertical", mirrored: true, turn: func(f *field) {
		f.each(func(p point, _ float64) float64 { return math.Abs(p.y) })
	}},
	{name: "iris", mirrored: true, turn: func(f *field) {
		f.each(func(p point, _ float64) float64 { return p.radius() })
	}},
	{name: "box", turn: func(f *field) {
		f.each(func(p point, _ float64) float64 { return max(math.Abs(p.u-0.5), math.Abs(p.v-0.5)) })
	}},
	{name: "diamond", mirrored: true, turn: func(f *field) {
		f.each(func(p point, _ float64) float64 { return math.Abs(p.x) + math.Abs(p.y) })
	}},
	{name: "star", mirrored: true, turn: func(f *field) {
		f.bearings(0)
		f.each(func(p point, bearing float64) float64 { return p.radius() * cos(1.26-0.63*zigzag(5*hour(bearing))) })
	}},
	{name: "clock", turn: func(f *field) {
		f.bearings(0)
		f.each(func(_ point, bearing float64) float64 { return hour(bearing) })
	}},
	{name: "fan", mirrored: true, turn: func(f *field) {
		f.bearings(f.height / 2)
		f.each(func(_ point, bearing float64) float64 { return math.Abs(bearing) })
	}},
	{name: "pinwheel", turn: func(f *field) {
		f.bearings(0)
		f.each(func(p point, bearing float64) float64 {
			return fraction(float64(6*hour(bearing)) - float64(0.6*p.radius()))
		})
	}},
	{name: "blinds", mirrored: true, turn: func(f *field) {
		f.each(func(p point, _ float64) float64 { return fraction(10*p.v) + 0.08*floor(10*p.v) })
	}},
	{name: "blinds-vertical", turn: func(f *field) {
		f.each(func(p point, _ float64) float64 { return fraction(14*p.u) + 0.06*floor(14*p.u) })
	}},
	{name: "checkerboard", turn: func(f *field) {
		f.each(func(p point, _ float64) float64 { return fraction((float64(6*p.x) + floor(6*p.y)) / 2) })
	}},
	{name: "dots", turn: func(f *field) {
		f.each(func(p point, _ float64) float64 {
			return point{x: fraction(12*p.x) - 0.5, y: fraction(12*p.y) - 0.5}.radius() + 0.8*(p.u+p.v)
		})
	}},
	{name: "mosaic", random: true, turn: func(f *field) {
		f.each(func(p point, _ float64) float64 {
			return f.random(cell(16*p.x), cell(16*p.y)) + 1.5*floor(16*p.x)/16
		})
	}},
	{name: "spiral", turn: func(f *field) {
		f.bearings(0)
		f.each(func(p point, bearing float64) float64 {
			return p.radius() + 0.55*min(1, 6*p.radius())*zigzag(2*hour(bearing)-4*p.radius())
		})
	}},
	{name: "dissolve", random: true, turn: func(f *field) {
		f.each(func(p point, _ float64) float64 { return f.random(cell(540*p.x), cell(540*p.y)) })
	}},
	{name: "waves", turn: func(f *field) {
		f.each(func(p point, _ float64) float64 { return p.y + 0.05*sin(9*p.x+6*p.y) + 0.02*sin(21*p.x-9*p.y) })
	}},
	{name: "clouds", random: true, turn: func(f *field) {
		f.place(func(p point, _ float64) (x, y float64) { return 2.4*p.x + 7, 3.4*p.y + 3 })
		f.clouds(6)
		f.each(func(_ point, cloud float64) float64 { return cloud })
	}},
	{name: "ink", random: true, turn: func(f *field) {
		f.place(func(p point, _ float64) (x, y float64) { return 3*p.x + 11, 3*p.y + 5 })
		f.clouds(3)
		f.place(func(p point, swirl float64) (x, y float64) { return 4*p.x + 2.5*swirl, 4*p.y - 2.5*swirl })
		f.clouds(5)
		f.each(func(p point, cloud float64) float64 { return p.radius() + 0.9*cloud })
	}},
	{name: "ripples", mirrored: true, turn: func(f *field) {
		f.each(func(p point, _ float64) float64 { return p.radius() - 0.09*cos(75*math.Sqrt(p.radius()+0.02)) })
	}},
	{name: "cells", random: true, turn: func(f *field) {
		f.each(func(p point, _ float64) float64 {
			distance, luck := f.nearestSeed(7*p.x, 7*p.y)
			return distance + 0.9*luck
		})
	}},
	{name: "burn", random: true, turn: func(f *field) {
		f.place(func(p point, _ float64) (x, y float64) { return 5 * p.x, 3*p.y + 9 })
		f.clouds(6)
		f.each(func(p point, cloud float64) float64 { return 0.5*p.x - p.y + 0.7*cloud })
	}},
	{name: "heart", mirrored: true, turn: func(f *field) {
		f.each(func(p point, _ float64) float64 { // a square on its corner, with a half circle on each upper side
			up, down := math.Abs(p.x)-p.y, math.Abs(p.x)+p.y
			if up <= down {
				return down
			}
			return (up*up + down*down) / (2 * up)
		})
	}},
	{name: "snake", turn: func(f *field) {
		f.each(func(p point, _ float64) float64 {
			columns := math.Round(7 * f.width)
			column, row := floor(columns*p.u), floor(math.Round(7*f.height)*p.v)
			if cell(row)&1 != 0 {
				column = columns - 1 - column
			}
			return row*columns + column
		})
	}},
	{name: "sawtooth", turn: func(f *field) {
		f.each(func(p point, _ float64) float64 { return p.x - 0.14*zigzag(6*p.y) })
	}},
}

// Names lists the built-in schemas.
func Names() []string {
	names := make([]string, len(builtins))
	for i, b := range builtins {
		names[i] = b.name
	}
	return names
}
