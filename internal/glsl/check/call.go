package check

import (
	"slices"
	"strings"

	"github.com/fxdemo/fxdemo/internal/glsl/builtin"
	"github.com/fxdemo/fxdemo/internal/glsl/syntax"
	"github.com/fxdemo/fxdemo/internal/glsl/token"
	"github.com/fxdemo/fxdemo/internal/glsl/types"
)

// A candidate is a function or a built-in that a call might mean.
type candidate struct {
	parameters []*types.Type
	function   *syntax.Function
	builtin    *builtin.Function
}

func (c *Checker) call(x *syntax.Call) {
	var given []*types.Type
	for _, argument := range x.Args {
		given = append(given, c.value(argument))
	}
	if x.Callee.Array || find(c.scope, typesOf, x.Callee.Name) != nil {
		x.Type = c.array(x.Pos, c.base(x.Callee), x.Callee.Brackets, len(x.Args))
		construct(x)
		return
	}
	best := choose(x, c.candidates(x), given)
	if x.Function, x.Builtin = best.function, best.builtin; x.Builtin != nil {
		x.Type = x.Builtin.Result
		return
	}
	x.Type, c.calls[c.function] = x.Function.Type, append(c.calls[c.function], x)
	c.varying++
	for i, d := range x.Function.Parameters {
		if d.Vars[0].Out {
			assignable(x.Args[i])
		}
	}
}

// candidates lists all that has the name of a call, with the shader's own first.
func (c *Checker) candidates(x *syntax.Call) (all []candidate) {
	name := x.Callee.Name
	for s := c.scope; s != nil; s = s.outer {
		for _, f := range s.functions[name] {
			own := candidate{function: f}
			for _, d := range f.Parameters {
				own.parameters = append(own.parameters, d.Vars[0].Type)
			}
			all = append(all, own)
		}
	}
	for _, f := range builtin.Overloads(name) {
		all = append(all, candidate{parameters: f.Parameters, builtin: f})
	}
	if len(all) == 0 {
		if c.later[name] {
			token.Fail(x.Pos, "%s is defined further down: move it up, or declare it before this", name)
		}
		unknown(x.Pos, name, "function", slices.Concat(names(c.scope, functionsOf), builtin.Names(), names(c.scope, typesOf)))
	}
	return all
}

// choose returns the first candidate for which the fewest ints must turn into floats.
func choose(x *syntax.Call, candidates []candidate, given []*types.Type) candidate {
	best, fewest, rival := -1, len(given)+1, -1
	for i, f := range candidates {
		switch n, fits := f.conversions(given); {
		case fits && n < fewest:
			best, fewest, rival = i, n, -1
		case fits && n == fewest && n > 0 && f.function != nil && f.function.Place() != 0:
			rival = i
		}
	}
	name := x.Callee.Name
	if best < 0 {
		nearest := slices.MaxFunc(candidates, func(a, b candidate) int { return a.likeness(given) - b.likeness(given) })
		token.Fail(x.Pos, "there is no %s: the nearest is %s", signature(name, given), signature(name, nearest.parameters))
	}
	if rival >= 0 {
		token.Fail(x.Pos, "this could be %s or %s",
			signature(name, candidates[best].parameters), signature(name, candidates[rival].parameters))
	}
	return candidates[best]
}

func (f candidate) conversions(given []*types.Type) (n int, fits bool) {
	if len(given) != len(f.parameters) {
		return 0, false
	}
	for i, from := range given {
		to, way := f.parameters[i], syntax.Qualifiers{In: true}
		if f.function != nil {
			way = f.function.Parameters[i].Vars[0].Qualifiers
		}
		if way.In && !from.Fits(to) || way.Out && !to.Fits(from) {
			return 0, false
		}
		if !from.Is(to) {
			n++
		}
	}
	return n, true
}

func (f candidate) likeness(given []*types.Type) (score int) {
	for i, t := range f.parameters {
		if i < len(given) && given[i].Fits(t) {
			score += 2
		}
	}
	return score - max(len(given), len(f.parameters))
}

func signature(name string, parameters []*types.Type) string {
	var list []string
	for _, t := range parameters[:min(len(parameters), 16)] {
		list = append(list, t.Name)
	}
	return name + "(" + strings.Join(list, ", ") + ")"
}

// construct checks the arguments of a constructor.
func construct(x *syntax.Call) {
	t := x.Type
	switch {
	case t == types.Void || t.Opaque:
		token.Fail(x.Pos, "%s cannot be constructed", t)
	case t.Basic():
		constructBasic(x)
		return
	case len(x.Args) != t.Len+len(t.Fields):
		token.Fail(x.Pos, "%s needs %d values, and has %d", t, t.Len+len(t.Fields), len(x.Args))
	}
	for i, argument := range x.Args {
		wanted := t.Element
		if wanted == nil {
			wanted = t.Fields[i].Type
		}
		if !argument.Info().Type.Fits(wanted) {
			mismatch(argument, wanted)
		}
	}
}

func constructBasic(x *syntax.Call) {
	count := 0
	for _, argument := range x.Args {
		info := argument.Info()
		switch {
		case !info.Type.Basic():
			token.Fail(info.Pos, "%s cannot be made of %s", x.Type, info.Type)
		case count >= x.Type.Size:
			token.Fail(info.Pos, "%s is full before this", x.Type)
		case x.Type.IsMatrix() && info.Type.IsMatrix():
			if len(x.Args) > 1 {
				token.Fail(info.Pos, "a matrix that is made of another takes nothing else")
			}
			return
		}
		count += info.Type.Size
	}
	if count != 1 && count < x.Type.Size {
		token.Fail(x.Pos, "%s needs %d numbers, and has %d", x.Type, x.Type.Size, count)
	}
}
