package lower

import (
	"github.com/fxdemo/fxdemo/internal/compute/kernel"
	"github.com/fxdemo/fxdemo/internal/glsl/ir"
	"github.com/fxdemo/fxdemo/internal/glsl/syntax"
	"github.com/fxdemo/fxdemo/internal/glsl/token"
)

// A place is where among the vars an expression is. After an index that is not
// constant it has several choices, of which exactly one holds for each pixel.
type place []choice

type choice struct {
	when    ir.Value
	start   int
	swizzle []int // how far each component is from the start, if they are not in order
}

func (c choice) slot(component int) int {
	if c.swizzle != nil {
		component = c.swizzle[component]
	}
	return c.start + component
}

// place finds an expression among the vars. If it is no part of a variable, it is
// pushed on them, and the caller pops it.
func (l *lowerer) place(expression syntax.Expr) place {
	switch x := expression.(type) {
	case *syntax.Name:
		if start, ok := l.slots[x.Var]; ok {
			return place{{when: ir.One, start: start}}
		}
	case *syntax.Index:
		return l.index(x)
	case *syntax.Selector:
		choices := l.place(x.X)
		for i, c := range choices {
			choices[i] = choice{when: c.when, start: c.start + x.Offset}
			for _, component := range x.Swizzle {
				choices[i].swizzle = append(choices[i].swizzle, c.slot(component)-c.start)
			}
		}
		return choices
	}
	value := l.expression(expression)
	l.vars = append(l.vars, value...)
	return place{{when: ir.One, start: len(l.vars) - len(value)}}
}

// index takes the nearest element for an index that is out of range.
func (l *lowerer) index(x *syntax.Index) (choices place) {
	whole, last := l.place(x.X), x.X.Info().Type.Len-1
	at, first := l.Do(kernel.OpClamp, l.expression(x.At)[0], ir.Zero, l.Number(float32(last))), 0
	if i, known := l.Constant(at); known {
		first, last = int(i), int(i)
	} else if x.Type.Opaque {
		token.Fail(x.Pos, "a sampler must be chosen by a constant")
	}
	for _, c := range whole {
		l.spend(x.Pos, last-first)
		for i := first; i <= last; i++ {
			when := l.And(c.when, l.Compare("==", at, l.Number(float32(i))))
			choices = append(choices, choice{when: when, start: c.slot(i * x.Type.Size)})
		}
	}
	return choices
}

func (l *lowerer) load(from place, size int) vector {
	l.spend(0, len(from)*size)
	value := make(vector, size)
	for k := range value {
		value[k] = l.vars[from[0].slot(k)]
		for _, c := range from[1:] {
			value[k] = l.Select(c.when, l.vars[c.slot(k)], value[k])
		}
	}
	return value
}

func (l *lowerer) store(to place, value vector) {
	l.spend(0, len(to)*len(value))
	for _, c := range to {
		for k, v := range value {
			l.vars[c.slot(k)] = l.Select(c.when, v, l.vars[c.slot(k)])
		}
	}
}
