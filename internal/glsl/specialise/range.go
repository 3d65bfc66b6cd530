package specialise

import (
	"math"

	"github.com/fxdemo/fxdemo/internal/compute/kernel"
)

// A Range holds every number that a value can be. It is finite, or else it is Any.
//
// Rounding never changes the order of two numbers. So working out a range's ends with the
// same float32 arithmetic as the kernels' gives true bounds, with no margin.
type Range struct{ Low, High float32 }

// Any is the range of a value that may even be infinite or NaN. No comparison with it holds.
var Any = Range{float32(math.NaN()), float32(math.NaN())}

var (
	no   = Range{0, 0}
	yes  = Range{1, 1}
	unit = Range{0, 1}
)

// Exactly returns the range of one number.
func Exactly(x float32) Range { return Range{x, x} }

func (r Range) exact() bool { return r.Low == r.High }

func (r Range) finite() bool { return r.High-r.Low <= math.MaxFloat32 }

func (r Range) with(other Range) Range {
	return Range{min(r.Low, other.Low), max(r.High, other.High)}
}

func (r Range) plus(other Range) Range { return Range{r.Low + other.Low, r.High + other.High} }

// widened allows for a kernel that wavers in its last bits, at numbers of some size.
func (r Range) widened(size float32) Range {
	margin := float32(size * 2e-6)
	return Range{r.Low - margin, r.High + margin}
}

func (r Range) size() float32 { return max(-r.Low, r.High) }

func between(x, y float32) Range {
	if y < x {
		return Range{y, x}
	}
	return Range{x, y}
}

func (r Range) scaled(by float32) Range { return between(float32(r.Low*by), float32(r.High*by)) }

func (r Range) times(other Range) Range {
	switch {
	case other.exact():
		return r.scaled(other.Low)
	case r.exact():
		return other.scaled(r.Low)
	}
	return r.scaled(other.Low).with(r.scaled(other.High))
}

func (r Range) abs() Range { return Range{max(r.Low, -r.High, 0), r.size()} }

// rising returns the range of an operation that never falls as its operand rises.
func (r Range) rising(op kernel.Op) Range { return Range{op.Of(r.Low, 0, 0), op.Of(r.High, 0, 0)} }

func truth(always, never bool) Range {
	switch {
	case always:
		return yes
	case never:
		return no
	}
	return unit
}

// bound returns the range of arithmetic. An end that is not finite stands for Any.
func bound(op kernel.Op, a, b, c Range) Range {
	switch op {
	case kernel.OpAdd:
		return a.plus(b)
	case kernel.OpSub:
		return Range{a.Low - b.High, a.High - b.Low}
	case kernel.OpMul:
		return a.times(b)
	case kernel.OpDiv:
		if b.Low > 0 || b.High < 0 {
			return between(a.Low/b.Low, a.High/b.Low).with(between(a.Low/b.High, a.High/b.High))
		}
	case kernel.OpMin:
		return Range{min(a.Low, b.Low), min(a.High, b.High)}
	case kernel.OpMax:
		return Range{max(a.Low, b.Low), max(a.High, b.High)}
	case kernel.OpClamp:
		return clamp(a, b, c)
	case kernel.OpAbs:
		return a.abs()
	case kernel.OpFloor, kernel.OpTrunc, kernel.OpSqrt:
		return a.rising(op)
	case kernel.OpFract:
		if whole := a.rising(kernel.OpFloor); whole.exact() || !a.finite() {
			return Range{a.Low - whole.Low, a.High - whole.Low}
		}
		return unit
	case kernel.OpLess:
		return truth(a.High < b.Low, a.Low >= b.High)
	case kernel.OpAtMost:
		return truth(a.High <= b.Low, a.Low > b.High)
	case kernel.OpEqual:
		return truth(false, a.High < b.Low || a.Low > b.High)
	case kernel.OpSelect:
		return b.with(c)
	case kernel.OpMix:
		return mix(a, b, c)
	case kernel.OpSmooth:
		return smooth(clamp(bound(kernel.OpSub, a, b, no).times(c), no, yes))
	case kernel.OpSin, kernel.OpCos:
		return wave(op, a)
	case kernel.OpExp2:
		r := a.rising(op)
		return Range{float32(r.Low * (1 - 2e-6)), float32(r.High * (1 + 2e-6))}.unless(!a.finite())
	case kernel.OpLog2:
		return logarithm(a)
	case kernel.OpAtan:
		return angle(a, b)
	case kernel.OpByte0, kernel.OpByte1, kernel.OpByte2:
		return unit
	}
	return Any
}

func (r Range) unless(unknown bool) Range {
	if unknown {
		return Any
	}
	return r
}

func clamp(a, low, high Range) Range {
	if !a.finite() {
		a = Range{-math.MaxFloat32, math.MaxFloat32}
	}
	return Range{min(max(a.Low, low.Low), high.Low), min(max(a.High, low.High), high.High)}
}

func mix(a, b, share Range) Range {
	at := func(t float32) Range { return a.scaled(1 - t).plus(b.scaled(t)) }
	if share.exact() {
		return at(share.Low)
	}
	return at(share.Low).with(at(share.High)).widened(float32((a.size() + b.size()) * (1 + share.size())))
}

func smooth(t Range) Range {
	r := Range{kernel.OpSmooth.Of(t.Low, 0, 1), kernel.OpSmooth.Of(t.High, 0, 1)}
	if t.exact() {
		return r
	}
	r = r.widened(1)
	return Range{max(r.Low, 0), r.High}
}

// wave bounds a sine or a cosine by its ends, and by any peak or trough between them.
func wave(op kernel.Op, a Range) Range {
	if !(a.High-a.Low < 3 && a.size() < 1000) {
		return Range{-1, 1}
	}
	r := between(op.Of(a.Low, 0, 0), op.Of(a.High, 0, 0)).widened(1)
	halfTurns := Range{a.Low / math.Pi, a.High / math.Pi} // since the peak of a cosine
	if op == kernel.OpSin {
		halfTurns = halfTurns.plus(Exactly(-0.5))
	}
	if turn := kernel.OpFloor.Of(halfTurns.High+0.001, 0, 0); turn >= halfTurns.Low-0.001 {
		r = r.with(Exactly(float32(1 - 2*(int(turn)&1))))
	}
	return Range{max(r.Low, -1), min(r.High, 1)}
}

func logarithm(a Range) Range {
	if !a.finite() {
		return Range{kernel.LogOfZero, 129}
	}
	r := a.rising(kernel.OpLog2)
	return Range{r.Low - 1e-4, r.High + 1e-4}
}

// angle bounds the angle of a box by its corners, unless it touches the line where -π meets π.
func angle(y, x Range) Range {
	r := Range{-math.Pi, math.Pi}
	if y.finite() && x.finite() && (y.Low > 0 || y.High < 0 || x.Low > 0) {
		side := func(y float32) Range { return between(kernel.OpAtan.Of(y, x.Low, 0), kernel.OpAtan.Of(y, x.High, 0)) }
		r = side(y.Low).with(side(y.High))
	}
	return r.widened(2)
}
