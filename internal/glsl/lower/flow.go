package lower

import (
	"slices"

	"github.com/fxdemo/fxdemo/internal/glsl/ir"
	"github.com/fxdemo/fxdemo/internal/glsl/syntax"
)

func (l *lowerer) block(b *syntax.Block) {
	base := len(l.vars)
	l.depth++
	for _, s := range b.List {
		l.statement(s)
	}
	l.vars, l.depth = l.vars[:base], l.depth-1
}

func (l *lowerer) statement(statement syntax.Stmt) {
	if l.live == ir.Zero {
		return
	}
	l.spend(statement.Place(), 1)
	switch s := statement.(type) {
	case *syntax.Block:
		l.block(s)
	case *syntax.Declaration:
		for _, v := range s.Vars {
			switch {
			case v.Uniform: // which Call has set
			case v.Init != nil:
				l.declare(v, l.expression(v.Init))
			default:
				l.declare(v, make(vector, v.Type.Size))
			}
		}
	case *syntax.Effect:
		l.expression(s.X)
	case *syntax.If:
		l.branch(l.expression(s.Condition)[0], func() { l.block(s.Then) }, func() { l.block(s.Else) })
	case *syntax.Loop:
		l.loop(s)
	case *syntax.Jump:
		l.jump(s)
	}
}

func (l *lowerer) jump(s *syntax.Jump) {
	waiting := &l.returns
	switch {
	case s.Keyword == "break":
		waiting = &l.breaks
	case s.Keyword == "continue":
		waiting = &l.continues
	case s.Keyword == "discard": // the callers go on, to no effect
		l.vars[discarded] = ir.One
	case s.Value != nil:
		value := l.expression(s.Value)
		copy(l.vars[l.result:], value)
	}
	*waiting, l.live = append(*waiting, l.fork()), ir.Zero
}

// fork returns a copy of the state.
func (l *lowerer) fork() state {
	l.spend(0, len(l.vars)/8)
	return state{slices.Clone(l.vars), l.live}
}

// branch takes both ways, unless it knows which, and joins them.
func (l *lowerer) branch(truth ir.Value, then, otherwise func()) {
	switch truth {
	case ir.One:
		then()
		return
	case ir.Zero:
		otherwise()
		return
	}
	// take returns the state after one way, and whether it made no jump.
	before := l.fork()
	take := func(when ir.Value, way func()) (after state, whole bool) {
		live := l.And(before.live, when)
		l.live = live
		way()
		return l.state, l.live == live
	}
	first, firstWhole := take(truth, then)
	l.state = before
	_, secondWhole := take(l.Not(truth), otherwise)
	if l.join(truth, first); firstWhole && secondWhole {
		l.live = before.live
	}
}

// join makes the state that of another, for the pixels where a truth holds. The
// other may have more vars, from scopes that it jumped out of.
func (l *lowerer) join(truth ir.Value, other state) {
	l.spend(0, len(l.vars)/8)
	switch {
	case other.live == ir.Zero:
		return
	case l.live == ir.Zero:
		truth = ir.One
	}
	for i, v := range l.vars {
		if other.vars[i] != v {
			l.vars[i] = l.Select(truth, other.vars[i], v)
		}
	}
	l.live = l.Or(other.live, l.live)
}

// land joins the states that have jumped to here.
func (l *lowerer) land(jumped []state) {
	for _, other := range slices.Backward(jumped) {
		l.join(other.live, other)
	}
}
