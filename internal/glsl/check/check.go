// Package check finds what each name in a shader means, and gives each expression its
// type. It follows GLSL ES 1.00, and allows what desktop GLSL adds to the same features.
package check

import (
	"maps"
	"slices"

	"github.com/fxdemo/fxdemo/internal/glsl/lower"
	"github.com/fxdemo/fxdemo/internal/glsl/syntax"
	"github.com/fxdemo/fxdemo/internal/glsl/token"
	"github.com/fxdemo/fxdemo/internal/glsl/types"
)

// A Checker checks files in turn. Each sees the names of those before it, and may hide them.
type Checker struct {
	scope     *scope
	function  *syntax.Function // that is being checked
	returns   bool             // it has a return or a discard
	loops     int              // that are open
	calls     map[*syntax.Function][]*syntax.Call
	later     map[string]bool // the names of the file's functions, even those that are not yet in scope
	varying   int             // counts what keeps an expression from being constant
	constants *lower.Constants
	depth     token.Depth
}

// A scope keeps functions apart from variables, so that neither hides the other.
type scope struct {
	outer     *scope
	vars      map[string]*syntax.Var
	types     map[string]*types.Type
	functions map[string][]*syntax.Function
}

// New returns a checker that knows only GLSL's types and built-in functions.
func New() *Checker {
	c := &Checker{calls: map[*syntax.Function][]*syntax.Call{}, constants: lower.NewConstants()}
	c.open()
	for _, t := range types.Predeclared() {
		put(&c.scope.types, t.Name, t)
	}
	return c
}

// File checks a file, and fills in its tree.
func (c *Checker) File(file []syntax.Stmt) {
	functions := []*syntax.Function{nil} // which stands for the initial values of globals
	for _, s := range file {
		if f, ok := s.(*syntax.Function); ok {
			functions = append(functions, f)
			put(&c.later, f.Name, true)
		}
	}
	c.open()
	for _, s := range file {
		c.statement(s)
	}
	seen := map[*syntax.Function]bool{}
	for _, f := range functions {
		c.refuseRecursion(f, seen)
	}
}

// Value checks an expression after the last file, and returns its value if it is constant.
func (c *Checker) Value(x syntax.Expr) []float32 {
	before := c.varying
	if c.value(x); c.varying != before {
		return nil
	}
	return c.constants.Evaluate(x)
}

func (c *Checker) open() { c.scope = &scope{outer: c.scope} }

func (c *Checker) close() { c.scope = c.scope.outer }

func put[T any](m *map[string]T, name string, value T) {
	if *m == nil {
		*m = map[string]T{}
	}
	(*m)[name] = value
}

func varsOf(s *scope) map[string]*syntax.Var { return s.vars }

func typesOf(s *scope) map[string]*types.Type { return s.types }

func functionsOf(s *scope) map[string][]*syntax.Function { return s.functions }

// find returns the innermost meaning of a name, or nil.
func find[T any](s *scope, of func(*scope) map[string]*T, name string) *T {
	for ; s != nil; s = s.outer {
		if found := of(s)[name]; found != nil {
			return found
		}
	}
	return nil
}

// names lists what is in scope, from the innermost.
func names[T any](s *scope, of func(*scope) map[string]T) (all []string) {
	for ; s != nil; s = s.outer {
		all = append(all, slices.Sorted(maps.Keys(of(s)))...)
	}
	return all
}

// refuseRecursion walks the calls from f. A function is in seen once it is reached,
// and true there until its calls have been followed.
func (c *Checker) refuseRecursion(f *syntax.Function, seen map[*syntax.Function]bool) {
	if _, reached := seen[f]; reached {
		return
	}
	seen[f] = true
	for _, call := range c.calls[f] {
		callee := call.Function.Definition
		switch {
		case callee == nil:
			token.Fail(call.Pos, "%s is declared, but has no body", call.Callee.Name)
		case seen[callee]:
			token.Fail(call.Pos, "recursion is not supported: this calls %s from within itself", callee.Name)
		}
		c.refuseRecursion(callee, seen)
	}
	seen[f] = false
}
