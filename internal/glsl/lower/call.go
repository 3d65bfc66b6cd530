package lower

import (
	"slices"

	"github.com/fxdemo/fxdemo/internal/compute/kernel"
	"github.com/fxdemo/fxdemo/internal/glsl/ir"
	"github.com/fxdemo/fxdemo/internal/glsl/syntax"
	"github.com/fxdemo/fxdemo/internal/glsl/types"
)

func (l *lowerer) call(x *syntax.Call) vector {
	args, outs := make([]vector, len(x.Args)), make([]place, len(x.Args))
	for i, argument := range x.Args {
		if x.Function != nil && x.Function.Parameters[i].Vars[0].Out {
			outs[i] = l.place(argument)
			args[i] = l.load(outs[i], argument.Info().Type.Size)
		} else {
			args[i] = l.expression(argument)
		}
	}
	switch {
	case x.Builtin != nil:
		return x.Builtin.Lower(l.Builder, args)
	case x.Function == nil:
		return l.construct(x, args)
	}
	result := l.inline(x.Function.Definition, args)
	for i, to := range outs {
		l.store(to, args[i])
	}
	return result
}

func (l *lowerer) construct(x *syntax.Call, args []vector) vector {
	t, first := x.Type, x.Args[0].Info().Type
	for i, argument := range x.Args {
		l.convert(args[i], argument.Info().Type.Kind, t.Kind)
	}
	numbers := slices.Concat(args...)
	switch {
	case t.IsMatrix() && (first.IsMatrix() || len(numbers) == 1):
		matrix := make(vector, t.Size)
		for i := range matrix {
			switch column, row := i/t.Len, i%t.Len; {
			case column < first.Len && row < first.Len:
				matrix[i] = numbers[column*first.Len+row]
			case column == row && first.IsMatrix():
				matrix[i] = ir.One
			case column == row:
				matrix[i] = numbers[0]
			}
		}
		return matrix
	case len(numbers) == 1:
		return slices.Repeat(numbers, t.Size)
	}
	return numbers[:t.Size]
}

func (l *lowerer) convert(value vector, from, to types.Kind) {
	for i, v := range value {
		switch {
		case to == types.KindInt && from == types.KindFloat:
			value[i] = l.Do(kernel.OpTrunc, v)
		case to == types.KindBool && from != types.KindBool:
			value[i] = l.Compare("!=", v, ir.Zero)
		}
	}
}
