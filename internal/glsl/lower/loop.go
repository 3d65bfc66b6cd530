package lower

import (
	"slices"

	"github.com/fxdemo/fxdemo/internal/glsl/ir"
	"github.com/fxdemo/fxdemo/internal/glsl/syntax"
)

// A loop is unrolled if it ends within so many operations. One that some pixels leave
// early is allowed fewer, since unrolled it cannot stop when they all have.
const (
	unrolledSteady = 20_000
	unrolledEarly  = 4_000
	unrolledWork   = 100_000
)

func (l *lowerer) loop(s *syntax.Loop) {
	base, breaks, continues := len(l.vars), l.breaks, l.continues
	for _, first := range s.Init {
		l.statement(first)
	}
	if _, tried := l.rolled[s]; tried || !l.unroll(s) {
		l.roll(s)
	}
	l.vars, l.breaks, l.continues = l.vars[:base], breaks, continues
}

// turn goes round a loop once.
func (l *lowerer) turn(s *syntax.Loop) {
	l.spend(s.Place(), 1)
	l.continues = nil
	l.block(s.Body)
	l.land(l.continues)
	l.block(s.Post)
}

// unroll goes round until no pixel is left. If that takes too long, it undoes it all
// and returns false.
func (l *lowerer) unroll(s *syntax.Loop) bool {
	before, code, work, returns := l.fork(), l.Len(), l.work, len(l.returns)
	for l.breaks = nil; l.live != ir.Zero; l.turn(s) {
		most := unrolledSteady
		if len(l.breaks) > 0 || len(l.returns) > returns {
			most = unrolledEarly
		}
		if l.Len() > min(code+most, MaxCode/2) || l.work > work+unrolledWork {
			l.Rewind(code)
			l.state, l.returns, l.rolled[s] = before, l.returns[:returns], nil
			return false
		}
	}
	if l.land(l.breaks); len(l.returns) == returns {
		l.live = before.live
	}
	return true
}

// roll makes a loop that is left for run time. Only the vars that a turn changes need
// go round, and making the turn shows which those are: it starts again until it has all.
func (l *lowerer) roll(s *syntax.Loop) {
	returned := len(l.vars) // one more var tells a return from a break
	l.vars = append(l.vars, ir.Zero)
	before, outer, code := l.fork(), l.frame, l.Len()
	changing := slices.DeleteFunc(slices.Clone(l.rolled[s]), func(i int) bool { return i > returned })

	var missed []int
	turn := func(running ir.Value, carried vector) (again ir.Value, next vector) {
		l.state = state{with(before.vars, changing, carried), ir.One}
		l.frame = frame{entered: running, result: outer.result}
		l.spend(s.Place(), len(l.vars))
		l.turn(s)
		for _, jumped := range l.returns {
			jumped.vars[returned] = ir.One
		}
		again = l.live
		l.land(append(l.breaks, l.returns...))
		next = only(l.vars, changing)
		for i, v := range with(before.vars, changing, next) {
			if l.vars[i] != v {
				missed = append(missed, i)
			}
		}
		return l.And(again, l.Not(l.vars[discarded])), next
	}
	for {
		entering := l.And(l.And(outer.entered, before.live), l.Not(before.vars[discarded]))
		last := l.Repeat(uint32(s.Place()), entering, only(before.vars, changing), turn)
		if len(missed) == 0 {
			l.state, l.frame, l.rolled[s] = state{with(before.vars, changing, last), before.live}, outer, changing
			break
		}
		changing, missed = append(changing, missed...), nil
		l.Rewind(code)
	}
	l.branch(l.vars[returned], func() { l.jump(&syntax.Jump{Keyword: "return"}) }, func() {})
}

// only returns the vars at some slots.
func only(vars vector, slots []int) (values vector) {
	for _, i := range slots {
		values = append(values, vars[i])
	}
	return values
}

// with returns a copy of the vars, with other values at some slots.
func with(vars vector, slots []int, values vector) vector {
	vars = slices.Clone(vars)
	for k, i := range slots {
		vars[i] = values[k]
	}
	return vars
}
