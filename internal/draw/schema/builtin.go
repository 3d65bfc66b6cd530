package schema

import "math"

// A builtin gives each point its turn: the lower, the sooner it fades. Only the
// order counts, since Builtin spreads the turns evenly. A product that is added to
// on its way into Floor or fraction is wrapped in float64(): arm64 would fuse the
// two, and a point that lies on a step would fall on its other side.
type builtin struct {
	name   string
	turn   func(f *field, p point) float64
	random bool // it takes a seed
}

var builtins = []builtin{
	{name: "crossfade", turn: func(*field, point) float64 { return 0 }},
	{name: "wipe-right", turn: func(_ *field, p point) float64 { return p.x }},
	{name: "wipe-left", turn: func(_ *field, p point) float64 { return -p.x }},
	{name: "wipe-down", turn: func(_ *field, p point) float64 { return p.y }},
	{name: "wipe-up", turn: func(_ *field, p point) float64 { return -p.y }},
	{name: "diagonal", turn: func(_ *field, p point) float64 { return p.u + p.v }},
	{name: "diagonal-up", turn: func(_ *field, p point) float64 { return p.u - p.v }},
	{name: "barn-doors", turn: func(_ *field, p point) float64 { return math.Abs(p.x) }},
	{name: "barn-doors-vertical", turn: func(_ *field, p point) float64 { return math.Abs(p.y) }},
	{name: "iris", turn: func(_ *field, p point) float64 { return p.radius() }},
	{name: "box", turn: func(_ *field, p point) float64 { return max(math.Abs(p.u-0.5), math.Abs(p.v-0.5)) }},
	{name: "diamond", turn: func(_ *field, p point) float64 { return math.Abs(p.x) + math.Abs(p.y) }},
	{name: "star", turn: func(_ *field, p point) float64 { return p.radius() * math.Cos(1.26-0.63*zigzag(5*p.hour())) }},
	{name: "clock", turn: func(_ *field, p point) float64 { return p.hour() }},
	{name: "fan", turn: func(f *field, p point) float64 { return math.Abs(point{x: p.x, y: p.y - f.height/2}.bearing()) }},
	{name: "pinwheel", turn: func(_ *field, p point) float64 {
		return fraction(float64(6*p.hour()) - float64(0.6*p.radius()))
	}},
	{name: "blinds", turn: func(_ *field, p point) float64 { return fraction(10*p.v) + 0.08*math.Floor(10*p.v) }},
	{name: "blinds-vertical", turn: func(_ *field, p point) float64 {
		return fraction(14*p.u) + 0.06*math.Floor(14*p.u)
	}},
	{name: "checkerboard", turn: func(_ *field, p point) float64 {
		return fraction((float64(6*p.x) + math.Floor(6*p.y)) / 2)
	}},
	{name: "dots", turn: func(_ *field, p point) float64 {
		return point{x: fraction(12*p.x) - 0.5, y: fraction(12*p.y) - 0.5}.radius() + 0.8*(p.u+p.v)
	}},
	{name: "mosaic", random: true, turn: func(f *field, p point) float64 {
		return f.random(16*p.x, 16*p.y) + 1.5*math.Floor(16*p.x)/16
	}},
	{name: "spiral", turn: func(_ *field, p point) float64 {
		return p.radius() + 0.55*min(1, 6*p.radius())*zigzag(2*p.hour()-4*p.radius())
	}},
	{name: "dissolve", random: true, turn: func(f *field, p point) float64 { return f.random(540*p.x, 540*p.y) }},
	{name: "waves", turn: func(_ *field, p point) float64 {
		return p.y + 0.05*math.Sin(9*p.x+6*p.y) + 0.02*math.Sin(21*p.x-9*p.y)
	}},
	{name: "clouds", random: true, turn: func(f *field, p point) float64 { return f.clouds.at(2.4*p.x+7, 3.4*p.y+3, 6) }},
	{name: "ink", random: true, turn: func(f *field, p point) float64 {
		swirl := f.swirl.at(3*p.x+11, 3*p.y+5, 3)
		return p.radius() + 0.9*f.clouds.at(4*p.x+2.5*swirl, 4*p.y-2.5*swirl, 5)
	}},
	{name: "ripples", turn: func(_ *field, p point) float64 {
		return p.radius() - 0.09*math.Cos(75*math.Sqrt(p.radius()+0.02))
	}},
	{name: "cells", random: true, turn: func(f *field, p point) float64 {
		distance, luck := f.nearestSeed(7*p.x, 7*p.y)
		return distance + 0.9*luck
	}},
	{name: "burn", random: true, turn: func(f *field, p point) float64 {
		return 0.5*p.x - p.y + 0.7*f.clouds.at(5*p.x, 3*p.y+9, 6)
	}},
	{name: "heart", turn: func(_ *field, p point) float64 { // a square on its corner, under two half circles
		up, down := math.Abs(p.x)-p.y, math.Abs(p.x)+p.y
		if up <= down {
			return down
		}
		return (up*up + down*down) / (2 * up)
	}},
	{name: "snake", turn: func(f *field, p point) float64 {
		columns := math.Round(7 * f.width)
		column, row := math.Floor(columns*p.u), math.Floor(math.Round(7*f.height)*p.v)
		if cell(row)&1 != 0 {
			column = columns - 1 - column
		}
		return row*columns + column
	}},
	{name: "sawtooth", turn: func(_ *field, p point) float64 { return p.x - 0.14*zigzag(6*p.y) }},
}

// Names lists the built-in schemas.
func Names() []string {
	names := make([]string, len(builtins))
	for i, b := range builtins {
		names[i] = b.name
	}
	return names
}
