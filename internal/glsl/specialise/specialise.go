// Package specialise cuts a program down to what one part of one frame needs.
//
// It follows the range of each value through the code, from the ranges of the pixel's
// place and of the time. A value whose range is one number is a constant there, a choice
// whose condition is known is made, and what nothing then uses is dropped. So whatever
// depends only on the time is worked out once a frame, a picture whose weight is 0 is not
// read, noise is worked out once a cell, and away from a wipe's edge nothing is left but a
// copy. No pixel's bytes are changed by any of this.
package specialise

import (
	"math"
	"slices"

	"github.com/fxdemo/fxdemo/internal/compute/kernel"
	"github.com/fxdemo/fxdemo/internal/glsl/ir"
)

// Inputs are the ranges of ir's inputs.
type Inputs struct{ U, V, Time, Level Range }

// A Specialiser is working space. Once it has seen a program, it allocates no more for it.
type Specialiser struct{ values []value }

// A value is what has been found of an instruction.
type value struct {
	Range
	ir.Inst          // as it is now
	same    ir.Value // an earlier value that it is always equal to, or else itself
	moved   ir.Value // where it goes
	needed  bool
	follows Axes
}

// Axes are the ways across a frame in which something changes.
type Axes uint8

// The axes, as bits.
const (
	Across Axes = 1 << iota
	Down
	blind // it also changes with colours or turns, which a smaller area says nothing of
)

var inputAxes = [ir.Fixed]Axes{ir.U: Across, ir.V: Down, ir.Level: Across | Down}

// Run makes dst a program that gives what src does, for inputs within some ranges. It
// returns the axes along which a smaller area might make it shorter still.
func (s *Specialiser) Run(dst, src *ir.Program, in Inputs) (undecided Axes) {
	s.values = slices.Grow(s.values[:0], len(src.Code))[:len(src.Code)]
	inputs := [ir.Fixed]Range{ir.U: in.U, ir.V: in.V, ir.Time: in.Time, ir.Level: in.Level}
	for i := range src.Code {
		v := &s.values[i]
		v.Inst, v.same, v.needed, v.follows = src.Code[i], ir.Value(i), i < int(ir.Fixed), 0
		var r Range
		switch {
		case v.Op == ir.Constant:
			r = Exactly(v.Number())
		case v.needed && v.Op != kernel.OpFetch:
			r, v.follows = inputs[i], inputAxes[i]
		default:
			r = s.simplify(v)
		}
		if v.Range = r; !r.finite() {
			v.Range = Any
		} else if r.exact() {
			v.Op, v.Args, v.Data, v.follows = ir.Constant, [3]ir.Value{}, math.Float32bits(r.Low), 0
		}
	}
	return s.sweep(dst, s.values[src.Result].same)
}

// simplify returns the range of a value, and finds whether it is the same as another.
func (s *Specialiser) simplify(v *value) Range {
	x, y, z := s.values[v.Args[0]].same, s.values[v.Args[1]].same, s.values[v.Args[2]].same
	a, b, c := s.values[x].Range, s.values[y].Range, s.values[z].Range
	v.Args[0], v.Args[1], v.Args[2] = x, y, z
	if v.follows = s.values[x].follows | s.values[y].follows | s.values[z].follows; !v.Arithmetic() {
		v.follows = blind
	}
	switch operand := s.passedOn(&v.Inst, a, b, c); {
	case operand >= 0:
		v.same = operand
		return s.values[operand].Range
	case v.Op == kernel.OpSample:
		if texture, channel := v.Texture(); x == ir.U && y == ir.V && texture <= ir.ToTexture {
			v.Inst = ir.Inst{Op: kernel.OpByte0 + kernel.Op(channel), Args: [3]ir.Value{ir.From + ir.Value(texture)}}
		}
		return unit
	case !v.Arithmetic():
		return Any
	case a.exact() && b.exact() && c.exact():
		return Exactly(v.Op.Of(a.Low, b.Low, c.Low))
	case v.Op == kernel.OpMul && x == y:
		return a.abs().times(a.abs())
	}
	return bound(v.Op, a, b, c)
}

// passedOn returns the value that an instruction only passes on, or -1.
func (s *Specialiser) passedOn(in *ir.Inst, a, b, c Range) ir.Value {
	var first, second, third bool
	switch in.Op {
	case kernel.OpAdd:
		first, second = b == no, a == no
	case kernel.OpSub:
		first = b == no
	case kernel.OpMul:
		first, second = b == yes, a == yes
	case kernel.OpDiv:
		first = b == yes
	case kernel.OpMin:
		first, second = a.High <= b.Low, b.High <= a.Low
	case kernel.OpMax:
		first, second = a.Low >= b.High, b.Low >= a.High
	case kernel.OpClamp:
		first = b.High <= a.Low && a.High <= c.Low
	case kernel.OpAbs:
		first = a.Low >= 0
	case kernel.OpFract:
		first = a.Low >= 0 && a.High < 1
	case kernel.OpSelect:
		first, second, third = b == yes && c == no, a == yes || in.Args[1] == in.Args[2], a == no
	case kernel.OpMix:
		first, second = c == no && b.finite(), c == yes && a.finite()
	case kernel.OpPack:
		return s.unpacked(in)
	case ir.Carry, ir.Exit: // of a loop that no pixel enters
		first = b == no
	case ir.Repeat:
		first = a == no
	}
	switch {
	case first:
		return in.Args[0]
	case second:
		return in.Args[1]
	case third:
		return in.Args[2]
	}
	return -1
}

// unpacked returns the pixel whose own bytes a Pack puts together again, or -1.
func (s *Specialiser) unpacked(pack *ir.Inst) ir.Value {
	pixel := s.values[pack.Args[0]].Args[0]
	for i, argument := range pack.Args {
		if s.values[argument].Inst != (ir.Inst{Op: kernel.OpByte0 + kernel.Op(i), Args: [3]ir.Value{pixel}}) {
			return -1
		}
	}
	return pixel
}

// choices are the operations that turn a narrow enough range into one number, or one operand.
var choices = [ir.Exit + 1]bool{
	kernel.OpLess: true, kernel.OpAtMost: true, kernel.OpEqual: true, kernel.OpFloor: true, kernel.OpTrunc: true,
	kernel.OpMin: true, kernel.OpMax: true, kernel.OpClamp: true, kernel.OpSmooth: true,
}

// sweep writes out what the result needs. A loop is always needed, since it may never end.
func (s *Specialiser) sweep(dst *ir.Program, result ir.Value) (undecided Axes) {
	values := s.values
	values[result].needed = true
	for i := len(values) - 1; i >= int(ir.Fixed); i-- {
		if v := &values[i]; v.needed || v.Op == ir.Repeat {
			if v.needed = true; choices[v.Op] && v.follows < blind {
				undecided |= v.follows
			}
			values[v.Args[0]].needed, values[v.Args[1]].needed, values[v.Args[2]].needed = true, true, true
		}
	}
	code, length := slices.Grow(dst.Code[:0], len(values))[:len(values)], 0
	for i := range values {
		if v, out := &values[i], &code[length]; v.needed {
			v.moved, length = ir.Value(length), length+1
			out.Op, out.Data = v.Op, v.Data
			out.Args[0], out.Args[1], out.Args[2] = values[v.Args[0]].moved, values[v.Args[1]].moved, values[v.Args[2]].moved
		}
	}
	dst.Code, dst.Result = code[:length], values[result].moved
	return undecided
}
