// Package lower turns a checked tree into ir. It does so by running the shader with
// instructions in the place of numbers: a call is inlined, a vector is a list of values,
// both sides of an if are taken and then joined, and a loop goes round.
package lower

import (
	"slices"

	"github.com/fxdemo/fxdemo/internal/glsl/ir"
	"github.com/fxdemo/fxdemo/internal/glsl/syntax"
	"github.com/fxdemo/fxdemo/internal/glsl/token"
)

// MaxCode is how many operations a shader may come to, once its calls are inlined.
const MaxCode = 100_000

// maxWork bounds the time that lowering takes, even if it makes no code. It counts the
// expressions and statements that are met, and the numbers that are moved.
const maxWork = 40 * MaxCode

// A vector holds a value of any type.
type vector = []ir.Value

// A state is what is known at a point of the shader.
type state struct {
	vars vector   // a stack of all the variables that exist, number by number
	live ir.Value // whether a pixel that entered the function gets here
}

// discarded is the first of the vars.
const discarded = 0

type lowerer struct {
	*ir.Builder
	state
	frame
	slots  map[*syntax.Var]int    // where each variable starts among the vars
	rolled map[*syntax.Loop][]int // the loops that did not unroll, and the vars that they change
	work   int
	depth  int       // of blocks and expressions, through all the calls
	pos    token.Pos // the latest that is in the shader's file
}

// A frame belongs to a call, or to a turn of a loop.
type frame struct {
	entered ir.Value // whether a pixel is in it at all
	result  int      // where the function's result is among the vars
	// The states that have jumped, and wait to be joined where they land.
	returns, breaks, continues []state
}

func newLowerer(b *ir.Builder) *lowerer {
	return &lowerer{
		Builder: b, state: state{vector{discarded: ir.Zero}, ir.One},
		slots: map[*syntax.Var]int{}, rolled: map[*syntax.Loop][]int{},
	}
}

// A Uniform is a variable that is set from outside.
type Uniform struct {
	Var   *syntax.Var
	Value []ir.Value
}

// Call makes the code that sets a file's globals and calls one of its functions, for the
// pixels where a truth holds. It returns the result, which is 0 after a discard.
func Call(b *ir.Builder, file []syntax.Stmt, uniforms []Uniform,
	where ir.Value, f *syntax.Function, args ...[]ir.Value,
) []ir.Value {
	l := newLowerer(b)
	l.entered = where
	for _, u := range uniforms {
		l.declare(u.Var, u.Value)
	}
	for _, s := range file {
		l.statement(s)
	}
	result := l.inline(f, args)
	for i := range result {
		result[i] = l.Select(l.vars[discarded], ir.Zero, result[i])
	}
	return result
}

// Constants works out constant expressions for the checker, in the way that they would run.
type Constants struct{ l *lowerer }

// NewConstants returns an evaluator for one shader, whose limits it shares among all expressions.
func NewConstants() *Constants { return &Constants{newLowerer(ir.NewBuilder())} }

// Evaluate returns the numbers of an expression that uses only constants and built-ins.
func (c *Constants) Evaluate(x syntax.Expr) (numbers []float32) {
	for _, v := range c.l.expression(x) {
		number, _ := c.l.Constant(v)
		numbers = append(numbers, number)
	}
	return numbers
}

// spend counts work, and fails if a limit is passed.
func (l *lowerer) spend(pos token.Pos, work int) {
	if pos != 0 {
		l.pos = pos
	}
	if l.work += work; l.work > maxWork || l.Len() > MaxCode {
		token.Fail(l.pos, "the shader is too large: with its calls inlined, it has more than %d operations", MaxCode)
	}
}

// declare puts a variable on the stack.
func (l *lowerer) declare(v *syntax.Var, value vector) {
	l.spend(v.Pos, len(value))
	l.slots[v], l.vars = len(l.vars), append(l.vars, value...)
}

// inline makes the code of a call. It leaves in args what the parameters ended as.
func (l *lowerer) inline(f *syntax.Function, args []vector) vector {
	if l.depth > 4*token.MaxNesting {
		token.Fail(l.pos, "the calls that lead here are nested too deeply")
	}
	caller, live, base := l.frame, l.live, len(l.vars)
	l.frame, l.live = frame{entered: l.And(l.entered, live), result: base}, ir.One
	l.vars = append(l.vars, make(vector, f.Type.Size)...)
	for i, d := range f.Parameters {
		l.declare(d.Vars[0], args[i])
	}
	l.block(f.Body)
	l.land(l.returns)
	for i, d := range f.Parameters {
		args[i] = slices.Clone(l.vars[l.slots[d.Vars[0]]:][:len(args[i])])
	}
	result := slices.Clone(l.vars[base:][:f.Type.Size])
	l.frame, l.state = caller, state{l.vars[:base], live}
	return result
}
