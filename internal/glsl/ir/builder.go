package ir

import (
	"math"
	"slices"

	"github.com/fxdemo/fxdemo/internal/compute/kernel"
)

// A Builder makes a Program. As it goes, it works out what is constant, shares what
// is asked for twice, and lifts out of a loop whatever does not change in it.
type Builder struct {
	// BGRA says that the frame, FROM and TO have red and blue swapped.
	BGRA bool

	code   []Inst
	depths []int // of each value, the innermost loop that it changes in, or 0
	known  map[Inst]Value
	// The values in the order in which they are to run: those outside any loop, and
	// then those of each loop that is open.
	bodies [][]Value
}

// NewBuilder returns a builder that has only the fixed values.
func NewBuilder() *Builder {
	b := &Builder{known: map[Inst]Value{Number(0): Zero, Number(1): One}, bodies: [][]Value{nil}}
	for _, in := range fixed {
		b.place(in, 0)
	}
	return b
}

// Len returns how many instructions there are, used or not.
func (b *Builder) Len() int { return len(b.code) }

func (b *Builder) place(in Inst, depth int) Value {
	v := Value(len(b.code))
	b.code, b.depths, b.bodies[depth] = append(b.code, in), append(b.depths, depth), append(b.bodies[depth], v)
	return v
}

func (b *Builder) share(in Inst) Value {
	v, ok := b.known[in]
	if !ok {
		v = b.place(in, max(b.depths[in.Args[0]], b.depths[in.Args[1]], b.depths[in.Args[2]]))
		b.known[in] = v
	}
	return v
}

// Number returns a constant.
func (b *Builder) Number(x float32) Value { return b.share(Number(x + 0)) }

// Constant returns a value's number, if it is a constant.
func (b *Builder) Constant(v Value) (float32, bool) {
	return b.code[v].Number(), b.code[v].Op == Constant
}

// Unknown returns a value that may be anything. Code that has one can be studied, but not run.
func (b *Builder) Unknown() Value { return b.place(Inst{Op: Input}, 0) }

// Do returns the result of arithmetic.
func (b *Builder) Do(op kernel.Op, args ...Value) Value {
	in := Inst{Op: op}
	copy(in.Args[:], args)
	x, xKnown := b.Constant(in.Args[0])
	y, yKnown := b.Constant(in.Args[1])
	z, zKnown := b.Constant(in.Args[2])
	switch {
	case xKnown && yKnown && zKnown:
		return b.Number(op.Of(x, y, z))
	case op == kernel.OpDiv && yKnown && math.Float32bits(y)<<9 == 0 && float32(y*(1/y)) == 1: // a power of 2
		return b.Mul(args[0], b.Number(1/y))
	case op == kernel.OpMul && xKnown != yKnown:
		return b.scale(args[0], args[1])
	case op == kernel.OpMix && args[0] == args[1]:
		return args[0]
	case (op == kernel.OpAdd || op == kernel.OpMul) && args[0] > args[1],
		(op == kernel.OpMin || op == kernel.OpMax) && xKnown: // so that NaN gives the constant, as on a GPU
		in.Args[0], in.Args[1] = in.Args[1], in.Args[0]
	}
	return b.share(in)
}

// scale returns a product with one constant. As GL's compilers do, it gathers the constants
// of a run of products, so that a hash that is made of them is the same here.
func (b *Builder) scale(x, factor Value) Value {
	if b.code[x].Op == Constant {
		x, factor = factor, x
	}
	if inner := b.code[x]; inner.Op == kernel.OpMul && b.code[inner.Args[1]].Op == Constant {
		x, factor = inner.Args[0], b.Mul(inner.Args[1], factor)
	}
	return b.share(Inst{Op: kernel.OpMul, Args: [3]Value{x, factor}})
}

// Add returns x + y.
func (b *Builder) Add(x, y Value) Value { return b.Do(kernel.OpAdd, x, y) }

// Sub returns x - y.
func (b *Builder) Sub(x, y Value) Value { return b.Do(kernel.OpSub, x, y) }

// Mul returns x × y.
func (b *Builder) Mul(x, y Value) Value { return b.Do(kernel.OpMul, x, y) }

// Div returns x / y.
func (b *Builder) Div(x, y Value) Value { return b.Do(kernel.OpDiv, x, y) }

// Less returns x < y.
func (b *Builder) Less(x, y Value) Value { return b.Do(kernel.OpLess, x, y) }

// Dot returns the sum of the products of two lists.
func (b *Builder) Dot(x, y []Value) Value {
	sum := b.Mul(x[0], y[0])
	for i := 1; i < len(x); i++ {
		sum = b.Add(sum, b.Mul(x[i], y[i]))
	}
	return sum
}

// Compare returns the truth of x and y under one of GLSL's six comparisons.
func (b *Builder) Compare(operator string, x, y Value) Value {
	switch operator {
	case "<":
		return b.Less(x, y)
	case ">":
		return b.Less(y, x)
	case "<=":
		return b.Do(kernel.OpAtMost, x, y)
	case ">=":
		return b.Do(kernel.OpAtMost, y, x)
	case "==":
		return b.Do(kernel.OpEqual, x, y)
	}
	return b.Not(b.Do(kernel.OpEqual, x, y))
}

// Select returns yes if a truth is One, and no if it is Zero.
func (b *Builder) Select(truth, yes, no Value) Value {
	switch {
	case truth == One || yes == no:
		return yes
	case truth == Zero:
		return no
	case yes == One && no == Zero:
		return truth
	case b.isNot(truth):
		return b.Select(b.code[truth].Args[0], no, yes)
	}
	return b.share(Inst{Op: kernel.OpSelect, Args: [3]Value{truth, yes, no}})
}

func (b *Builder) isNot(v Value) bool {
	in := &b.code[v]
	return in.Op == kernel.OpSelect && in.Args[1] == Zero && in.Args[2] == One
}

// Not returns the opposite of a truth.
func (b *Builder) Not(x Value) Value { return b.Select(x, Zero, One) }

// And returns whether two truths both hold.
func (b *Builder) And(x, y Value) Value {
	if b.isNot(y) { // which is free as the first
		x, y = y, x
	}
	return b.Select(x, y, Zero)
}

// Or returns whether either of two truths holds.
func (b *Builder) Or(x, y Value) Value { return b.Select(x, One, y) }

// Sample returns the red, green, blue and alpha of a texture at a place. FROM and TO are opaque.
func (b *Builder) Sample(texture int, u, v Value) []Value {
	colour := []Value{One, One, One, One}
	for i := range colour {
		if i < 3 || texture >= FixedTextures {
			colour[i] = b.share(Inst{Op: kernel.OpSample, Args: [3]Value{u, v}, Data: uint32(4*texture + i)})
		}
	}
	if b.BGRA && texture < FixedTextures {
		colour[0], colour[2] = colour[2], colour[0]
	}
	return colour
}

// Pack returns the frame's pixel for a colour.
func (b *Builder) Pack(red, green, blue Value) Value {
	if b.BGRA {
		red, blue = blue, red
	}
	return b.Do(kernel.OpPack, red, green, blue)
}

// Repeat makes a loop that lanes enter if a truth holds, with some values that go from
// one turn to the next. It calls turn to make the code of a turn, which returns whether
// there is to be another, and the values for that. It returns the values at the end.
func (b *Builder) Repeat(pos uint32, entering Value, first []Value,
	turn func(running Value, carried []Value) (again Value, next []Value),
) (last []Value) {
	depth := len(b.bodies)
	b.bodies = append(b.bodies, nil)
	var carried []Value
	for _, v := range append([]Value{entering}, first...) {
		carried = append(carried, b.place(Inst{Op: Carry, Args: [3]Value{v, entering}}, depth))
	}
	running, step := carried[0], b.place(Inst{Op: Loop}, depth)

	again, values := turn(running, carried[1:])
	next := []Value{b.Select(running, again, Zero)}
	for i, v := range values {
		next = append(next, b.Select(running, v, carried[1+i]))
	}
	for i := range next { // none is another's Carry, so their order does not matter
		step = b.place(Inst{Op: Next, Args: [3]Value{carried[i], next[i], step}}, depth)
	}
	step = b.place(Inst{Op: Repeat, Args: [3]Value{running, step}, Data: pos}, depth)

	b.bodies[depth-1], b.bodies = append(b.bodies[depth-1], b.bodies[depth]...), b.bodies[:depth]
	for _, v := range carried[1:] {
		last = append(last, b.place(Inst{Op: Exit, Args: [3]Value{v, step}}, depth-1))
	}
	return last
}

// Rewind forgets all that was made since Len was so much, with the same loops open.
func (b *Builder) Rewind(length int) {
	for _, in := range b.code[length:] {
		delete(b.known, in)
	}
	b.code, b.depths = b.code[:length], b.depths[:length]
	for i, body := range b.bodies {
		for len(body) > 0 && int(body[len(body)-1]) >= length {
			body = body[:len(body)-1]
		}
		b.bodies[i] = body
	}
}

// Finish returns the program that gives a pixel.
func (b *Builder) Finish(pixel Value) *Program {
	code, moved := slices.Clone(b.code), make([]Value, len(b.code))
	for i, v := range b.bodies[0] {
		code[i], moved[v] = b.code[v], Value(i)
		for k, argument := range code[i].Args {
			code[i].Args[k] = moved[argument]
		}
	}
	return &Program{Code: code, Result: moved[pixel]}
}
