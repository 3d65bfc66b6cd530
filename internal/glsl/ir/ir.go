// Package ir is a shader as a list of operations on single floats, in static single
// assignment form. It has no calls, no vectors and no branches: both sides of a
// choice are there, and a Select takes one. Only loops that cannot be unrolled are left.
package ir

import (
	"fmt"
	"math"
	"strings"

	"github.com/fxdemo/fxdemo/internal/compute/kernel"
)

// A Value is the result of an instruction, and its index in the code.
type Value int32

// An Inst comes after its arguments. Those that it does not need are Zero.
type Inst struct {
	Op   kernel.Op
	Args [3]Value
	// Data is the bits of a Constant, or the token.Pos of a Repeat. For OpFetch it is a texture,
	// and for OpSample four times a texture plus which of its bytes is wanted.
	Data uint32
}

// These operations come on top of the kernels'. A loop goes like this, for all lanes
// together, for as long as any of them is running:
//
//	running = Carry(entering, entering)
//	x       = Carry(first, entering)
//	start   = Loop
//	          ... which may use x, and leaves it as it is in a lane that is not running
//	a       = Next(running, still running, start)
//	b       = Next(x, new x, a)
//	repeat  = Repeat(running, b)
//	last    = Exit(x, repeat)
//
// Each step names the one before it, so a loop is kept or dropped as a whole.
const (
	Constant = kernel.Ops + iota
	Input    // a number that is not known yet
	Carry
	Loop
	Next
	Repeat
	Exit
)

// All code starts with these values, which are never dropped or moved.
const (
	Zero   Value = iota // and false
	One                 // and true
	U                   // the pixel's centre, from 0 at the left to 1
	V                   // from 0 at the bottom to 1
	Time                // from 0 to 1
	From                // the pixel's own bytes in each of the first three textures
	To                  //
	Schema              //
	Level               // of the schema, from 0 to 65535
	Fixed               // how many these are
)

// The textures that all code has. Those of a shader's own samplers follow.
const (
	FromTexture = iota
	ToTexture
	SchemaTexture
	FrameTexture
	FixedTextures
)

var fixed = [Fixed]Inst{
	Zero: Number(0), One: Number(1),
	U: {Op: Input}, V: {Op: Input}, Time: {Op: Input},
	From:   {Op: kernel.OpFetch, Data: FromTexture},
	To:     {Op: kernel.OpFetch, Data: ToTexture},
	Schema: {Op: kernel.OpFetch, Data: SchemaTexture},
	Level:  {Op: kernel.OpLevel, Args: [3]Value{Schema}},
}

// Number returns the instruction for a constant.
func Number(x float32) Inst { return Inst{Op: Constant, Data: math.Float32bits(x)} }

// Number returns the value of a Constant.
func (in *Inst) Number() float32 { return math.Float32frombits(in.Data) }

// Arithmetic reports whether kernel.Op.Of can work an instruction out.
func (in *Inst) Arithmetic() bool { return kernel.OpMove <= in.Op && in.Op < kernel.Ops }

// Texture returns what an OpSample reads.
func (in *Inst) Texture() (texture, channel int) { return int(in.Data / 4), int(in.Data % 4) }

// A Program works out the four bytes of a pixel.
type Program struct {
	Code   []Inst
	Result Value
}

// String lists the code, with constants in the place of their values.
func (p *Program) String() string {
	name := func(v Value) string {
		switch {
		case p.Code[v].Op == Constant:
			return fmt.Sprint(p.Code[v].Number())
		case v < Fixed:
			return [Fixed]string{U: "u", V: "v", Time: "time", From: "from", To: "to", Schema: "schema", Level: "level"}[v]
		}
		return fmt.Sprint("%", v)
	}
	var text strings.Builder
	for v := Fixed; int(v) < len(p.Code); v++ {
		in := p.Code[v]
		if in.Op == Constant {
			continue
		}
		op, operands := in.describe()
		text.WriteString(name(v) + " = " + op)
		for _, argument := range in.Args[:operands] {
			text.WriteString(" " + name(argument))
		}
		text.WriteString("\n")
	}
	return text.String() + "return " + name(p.Result)
}

// describe returns a word for an instruction, and how many of its arguments are worth showing.
func (in *Inst) describe() (word string, operands int) {
	switch texture, channel := in.Texture(); {
	case in.Op == kernel.OpSample:
		return fmt.Sprintf("sample%d.%d", texture, channel), 2
	case in.Op < kernel.Ops:
		return in.Op.Name(), in.Op.Operands()
	}
	return []string{"input", "carry", "loop", "next", "repeat", "exit"}[in.Op-Input], []int{0, 1, 0, 2, 1, 1}[in.Op-Input]
}
