package lower

import (
	"slices"

	"github.com/fxdemo/fxdemo/internal/compute/kernel"
	"github.com/fxdemo/fxdemo/internal/glsl/builtin"
	"github.com/fxdemo/fxdemo/internal/glsl/ir"
	"github.com/fxdemo/fxdemo/internal/glsl/syntax"
	"github.com/fxdemo/fxdemo/internal/glsl/types"
)

// expression returns a value that is the caller's to keep. Ints and bools are floats too.
func (l *lowerer) expression(x syntax.Expr) vector {
	l.spend(x.Info().Pos, 1+x.Info().Type.Size)
	base := len(l.vars)
	l.depth++
	value := l.evaluate(x)
	l.vars, l.depth = l.vars[:base], l.depth-1
	return value
}

func (l *lowerer) evaluate(expression syntax.Expr) (value vector) {
	switch x := expression.(type) {
	case *syntax.Literal:
		return vector{l.Number(x.Value)}
	case *syntax.Length:
		return vector{l.Number(float32(x.X.Info().Type.Len))}
	case *syntax.Name:
		if _, exists := l.slots[x.Var]; !exists { // for Constants, or a global that is not yet set
			value = make(vector, x.Type.Size)
			for i, number := range x.Var.Constant {
				value[i] = l.Number(number)
			}
			return value
		}
	case *syntax.Unary:
		return l.unary(x.Op, l.expression(x.X))
	case *syntax.Binary:
		return l.binary(x)
	case *syntax.Assign:
		return l.assign(x)
	case *syntax.Conditional:
		return l.choose(l.expression(x.If)[0], x.Then, x.Else)
	case *syntax.Call:
		return l.call(x)
	}
	return l.load(l.place(expression), expression.Info().Type.Size)
}

func (l *lowerer) unary(operator string, x vector) vector {
	for i := range x {
		switch operator {
		case "-":
			x[i] = l.Sub(ir.Zero, x[i])
		case "!":
			x[i] = l.Not(x[i])
		}
	}
	return x
}

var (
	no  = &syntax.Literal{Typed: syntax.Typed{Type: types.Bool}}
	yes = &syntax.Literal{Typed: syntax.Typed{Type: types.Bool}, Value: 1}
)

func (l *lowerer) binary(x *syntax.Binary) vector {
	left := l.expression(x.X)
	switch x.Op {
	case ",":
		return l.expression(x.Y)
	case "&&":
		return l.choose(left[0], x.Y, no)
	case "||":
		return l.choose(left[0], yes, x.Y)
	}
	return l.operate(x.Op, left, l.expression(x.Y), x.X.Info().Type, x.Y.Info().Type)
}

// choose is ?:, where each side has its effects only for the pixels that take it.
func (l *lowerer) choose(truth ir.Value, then, otherwise syntax.Expr) vector {
	base := len(l.vars)
	l.vars = append(l.vars, make(vector, then.Info().Type.Size)...)
	way := func(x syntax.Expr) func() {
		return func() {
			value := l.expression(x)
			copy(l.vars[base:], value)
		}
	}
	l.branch(truth, way(then), way(otherwise))
	return slices.Clone(l.vars[base:])
}

func (l *lowerer) assign(x *syntax.Assign) vector {
	to, value := l.place(x.X), l.expression(x.Y)
	if x.Op == "" {
		l.store(to, value)
		return value
	}
	old := l.load(to, x.Type.Size)
	value = l.operate(x.Op, old, value, x.Type, x.Y.Info().Type)
	if l.store(to, value); x.Postfix {
		return old
	}
	return value
}

func (l *lowerer) operate(operator string, x, y vector, xType, yType *types.Type) vector {
	switch operator {
	case "<", ">", "<=", ">=":
		return vector{l.Compare(operator, x[0], y[0])}
	case "==":
		return vector{l.equal(x, y)}
	case "!=", "^^":
		return vector{l.Not(l.equal(x, y))}
	}
	if operator == "*" && len(x) > 1 && len(y) > 1 && (xType.IsMatrix() || yType.IsMatrix()) {
		return l.product(x, y, xType.Len)
	}
	return builtin.Each(func(v vector) ir.Value {
		switch operator {
		case "+":
			return l.Add(v[0], v[1])
		case "-":
			return l.Sub(v[0], v[1])
		case "*":
			return l.Mul(v[0], v[1])
		}
		quotient := l.Div(v[0], v[1])
		if xType.Kind == types.KindInt && yType.Kind == types.KindInt {
			quotient = l.Do(kernel.OpTrunc, quotient)
		}
		if operator == "%" {
			return l.Sub(v[0], l.Mul(v[1], quotient))
		}
		return quotient
	}, x, y)
}

func (l *lowerer) equal(x, y vector) ir.Value {
	all := ir.One
	for i := range x {
		all = l.And(all, l.Compare("==", x[i], y[i]))
	}
	return all
}

// product multiplies as in linear algebra. A vector is a row on the left, and a column on the right.
func (l *lowerer) product(x, y vector, n int) (result vector) {
	if len(x) > n {
		x = builtin.Transpose(x)
	}
	for column := range slices.Chunk(y, n) {
		for row := range slices.Chunk(x, n) {
			result = append(result, l.Dot(row, column))
		}
	}
	return result
}
