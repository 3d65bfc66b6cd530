package check

import (
	"slices"
	"strings"

	"github.com/fxdemo/fxdemo/internal/glsl/syntax"
	"github.com/fxdemo/fxdemo/internal/glsl/token"
	"github.com/fxdemo/fxdemo/internal/glsl/types"
)

// value checks an expression that must not be void.
func (c *Checker) value(x syntax.Expr) *types.Type {
	t := c.expression(x)
	if t == types.Void {
		token.Fail(x.Info().Pos, "this is void, and has no value")
	}
	return t
}

func (c *Checker) want(x syntax.Expr, wanted *types.Type) {
	if !c.expression(x).Fits(wanted) {
		mismatch(x, wanted)
	}
}

func mismatch(x syntax.Expr, wanted *types.Type) {
	token.Fail(x.Info().Pos, "this is %s, where %s is needed", x.Info().Type, wanted)
}

func (c *Checker) expression(expression syntax.Expr) *types.Type {
	info := expression.Info()
	c.depth.Enter(info.Pos)
	defer c.depth.Leave()
	switch x := expression.(type) {
	case *syntax.Name:
		if x.Var = find(c.scope, varsOf, x.Text); x.Var == nil {
			unknown(x.Pos, x.Text, "variable", names(c.scope, varsOf))
		}
		if x.Type = x.Var.Type; x.Var.Constant == nil || x.Var.Uniform {
			c.varying++
		}
	case *syntax.Unary:
		if x.Type = c.value(x.X); x.Op == "!" && x.Type != types.Bool || x.Op != "!" && !x.Type.Numeric() {
			token.Fail(x.Pos, "%s does not work on %s", x.Op, x.Type)
		}
	case *syntax.Binary:
		x.Type = operate(x.Pos, x.Op, c.expression(x.X), c.expression(x.Y))
	case *syntax.Assign:
		c.assign(x)
	case *syntax.Conditional:
		c.want(x.If, types.Bool)
		then, otherwise := c.expression(x.Then), c.expression(x.Else)
		if x.Type = common(then, otherwise); x.Type == nil || x.Type.Opaque {
			token.Fail(x.Pos, "?: cannot choose between %s and %s", then, otherwise)
		}
	case *syntax.Call:
		c.call(x)
	case *syntax.Index:
		c.index(x)
	case *syntax.Selector:
		c.selector(x)
	case *syntax.Length:
		before := c.varying
		if t := c.value(x.X); t.Len == 0 {
			token.Fail(x.Pos, "%s has no length()", t)
		}
		x.Type, c.varying = types.Int, before
	}
	return info.Type
}

// common returns the type that both of two fit, or nil.
func common(a, b *types.Type) *types.Type {
	switch {
	case a.Fits(b):
		return b
	case b.Fits(a):
		return a
	}
	return nil
}

// operate returns the type of a binary operator's result.
func operate(pos token.Pos, operator string, x, y *types.Type) *types.Type {
	switch both := common(x, y); operator {
	case ",":
		return y
	case "&&", "||", "^^":
		if both == types.Bool {
			return types.Bool
		}
	case "<", ">", "<=", ">=":
		if both == types.Int || both == types.Float {
			return types.Bool
		}
	case "==", "!=":
		if both != nil && both != types.Void && !both.Opaque {
			return types.Bool
		}
	default:
		t := arithmetic(operator, x, y)
		if t != nil && operator == "%" && t.Kind != types.KindInt {
			token.Fail(pos, "%% works only on ints: use mod")
		}
		if t != nil {
			return t
		}
	}
	token.Fail(pos, "%s does not work on %s and %s", operator, x, y)
	return nil
}

func arithmetic(operator string, x, y *types.Type) *types.Type {
	if !x.Numeric() || !y.Numeric() {
		return nil
	}
	if x.Kind != y.Kind {
		x, y = x.Floated(), y.Floated()
	}
	switch {
	case x == y || y.Size == 1 || operator == "*" && y.IsMatrix() && y.Element == x:
		return x
	case x.Size == 1 || operator == "*" && x.IsMatrix() && x.Element == y:
		return y
	}
	return nil
}

func (c *Checker) assign(x *syntax.Assign) {
	x.Type = c.value(x.X)
	assignable(x.X)
	if x.Op == "" {
		c.want(x.Y, x.Type)
	} else if t := operate(x.Pos, x.Op, x.Type, c.value(x.Y)); !t.Fits(x.Type) {
		token.Fail(x.Pos, "this gives %s, where %s is needed", t, x.Type)
	}
}

// assignable fails unless a checked expression can be changed.
func assignable(expression syntax.Expr) {
	switch x := expression.(type) {
	case *syntax.Name:
		if x.Var.Uniform {
			token.Fail(x.Pos, "%s is a uniform, and cannot be changed: copy it to a variable", x.Text)
		}
		if x.Var.Const || x.Type.Opaque {
			token.Fail(x.Pos, "%s is constant, and cannot be changed", x.Text)
		}
	case *syntax.Index:
		assignable(x.X)
	case *syntax.Selector:
		if len(slices.Compact(slices.Sorted(slices.Values(x.Swizzle)))) < len(x.Swizzle) {
			token.Fail(x.Pos, ".%s names a component twice, and cannot be changed", x.Name)
		}
		assignable(x.X)
	default:
		token.Fail(x.Info().Pos, "this is not a variable, and cannot be changed")
	}
}

func (c *Checker) index(x *syntax.Index) {
	t := c.value(x.X)
	if x.Type = t.Element; x.Type == nil {
		token.Fail(x.Pos, "%s cannot be indexed", t)
	}
	before := c.varying
	if c.want(x.At, types.Int); c.varying == before {
		if i := c.constants.Evaluate(x.At)[0]; !(0 <= i && i < float32(t.Len)) {
			token.Fail(x.At.Info().Pos, "%s has no element %g: they go from 0 to %d", t, i, t.Len-1)
		}
	}
}

func (c *Checker) selector(x *syntax.Selector) {
	t := c.value(x.X)
	if t.Basic() && !t.IsMatrix() {
		x.Swizzle = swizzle(x, t)
		x.Type = types.Vector(t.Kind, len(x.Swizzle))
		return
	}
	var fields []string
	for _, f := range t.Fields {
		if f.Name == x.Name {
			x.Type, x.Offset = f.Type, f.Offset
			return
		}
		fields = append(fields, f.Name)
	}
	token.Fail(x.Pos, "%s has no field %.80s%s", t, x.Name, token.Suggest(x.Name, fields))
}

func swizzle(x *syntax.Selector, of *types.Type) (components []int) {
	for _, letters := range []string{"xyzw", "rgba", "stpq"} {
		if len(x.Name) <= 4 && strings.Trim(x.Name, letters[:of.Size]) == "" {
			for _, letter := range x.Name {
				components = append(components, strings.IndexRune(letters, letter))
			}
			return components
		}
	}
	token.Fail(x.Pos, "%s has no .%.80s: it takes up to four letters of %s, of %s or of %s",
		of, x.Name, "xyzw"[:of.Size], "rgba"[:of.Size], "stpq"[:of.Size])
	return nil
}
