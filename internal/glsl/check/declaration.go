package check

import (
	"cmp"
	"slices"

	"github.com/fxdemo/fxdemo/internal/glsl/syntax"
	"github.com/fxdemo/fxdemo/internal/glsl/token"
	"github.com/fxdemo/fxdemo/internal/glsl/types"
)

// MaxSize is how many numbers an array or a struct may hold.
const MaxSize = 4096

const maxOverloads = 100

// base returns a type without its brackets, and declares it if it is a new struct.
func (c *Checker) base(name syntax.TypeName) *types.Type {
	if name.Fields == nil {
		t := find(c.scope, typesOf, name.Name)
		if t == nil {
			unknown(name.Pos, name.Name, "type", names(c.scope, typesOf))
		}
		return t
	}
	t := &types.Type{Name: cmp.Or(name.Name, "struct"), Kind: types.KindStruct}
	for _, d := range name.Fields {
		base := c.base(d.Type)
		for _, v := range d.Vars {
			switch {
			case v.Init != nil || v.Qualifiers != syntax.Qualifiers{}:
				token.Fail(v.Pos, "a field has only a type and a name")
			case slices.ContainsFunc(t.Fields, func(f types.Field) bool { return f.Name == v.Name }):
				token.Fail(v.Pos, "%s has two fields called %s", t, v.Name)
			}
			t.AddField(v.Name, c.typeOf(v, base, d.Type))
			limit(v.Pos, t)
		}
	}
	if t.Size == 0 {
		token.Fail(name.Pos, "a struct needs a field")
	}
	if name.Name != "" {
		c.fresh(name.Pos, name.Name)
		put(&c.scope.types, name.Name, t)
	}
	return t
}

func limit(pos token.Pos, t *types.Type) *types.Type {
	if t.Size > MaxSize {
		token.Fail(pos, "%s holds more than %d numbers", t, MaxSize)
	}
	return t
}

// array applies brackets to a type. Empty ones stand for a length, if that is above 0.
func (c *Checker) array(pos token.Pos, element *types.Type, b syntax.Brackets, length int) *types.Type {
	switch {
	case !b.Array:
		return element
	case element == types.Void || element.Kind == types.KindArray:
		token.Fail(pos, "there are no arrays of %s", element)
	case b.Length != nil:
		value := c.Value(b.Length)
		if pos = b.Length.Info().Pos; value == nil || b.Length.Info().Type != types.Int || !(value[0] >= 1) {
			token.Fail(pos, "an array's length must be a constant int above 0")
		}
		length = int(min(value[0], 1<<18))
	case length == 0:
		token.Fail(pos, "this array needs a length")
	}
	return limit(pos, types.Array(element, length))
}

// typeOf returns the type of a variable whose initial value, if any, has been checked.
func (c *Checker) typeOf(v *syntax.Var, base *types.Type, name syntax.TypeName) *types.Type {
	if base == types.Void {
		token.Fail(v.Pos, "only a function can be void")
	}
	length := 0
	if v.Init != nil {
		length = v.Init.Info().Type.Len
	}
	return c.array(v.Pos, c.array(v.Pos, base, name.Brackets, length), v.Brackets, length)
}

// fresh fails unless a name is free for a variable or a struct of this scope.
func (c *Checker) fresh(pos token.Pos, name string) {
	if t := find(c.scope, typesOf, name); t != nil && t.Kind != types.KindStruct {
		token.Fail(pos, "%s is a type, and cannot be a name", name)
	}
	if c.scope.vars[name] != nil || c.scope.types[name] != nil {
		token.Fail(pos, "%s is declared twice", name)
	}
}

func (c *Checker) declare(v *syntax.Var) {
	c.fresh(v.Pos, v.Name)
	put(&c.scope.vars, v.Name, v)
}

func (c *Checker) declaration(d *syntax.Declaration) {
	base := c.base(d.Type)
	for _, v := range d.Vars {
		before := c.varying
		if v.Init != nil {
			c.value(v.Init)
		}
		constant := v.Init != nil && c.varying == before
		v.Type = c.typeOf(v, base, d.Type)
		switch {
		case v.Uniform && (c.function != nil || v.Const):
			token.Fail(v.Pos, "a uniform must be declared outside any function, and not as const")
		case v.Type.Opaque && !v.Uniform:
			token.Fail(v.Pos, "a sampler must be a uniform or a parameter")
		case v.Const && v.Init == nil:
			token.Fail(v.Pos, "the constant %s needs a value", v.Name)
		case v.Init != nil && !v.Init.Info().Type.Fits(v.Type):
			mismatch(v.Init, v.Type)
		case v.Uniform && v.Init != nil && !constant:
			token.Fail(v.Init.Info().Pos, "a uniform's default must be constant")
		case constant && (v.Const || v.Uniform):
			v.Constant = c.constants.Evaluate(v.Init)
		}
		c.declare(v)
	}
}

func (c *Checker) functionDeclaration(f *syntax.Function) {
	if find(c.scope, typesOf, f.Name) != nil {
		token.Fail(f.Place(), "%s is a type, and cannot be a name", f.Name)
	}
	if f.Type = c.array(f.Result.Pos, c.base(f.Result), f.Result.Brackets, 0); f.Type.Opaque {
		token.Fail(f.Result.Pos, "a function cannot return a sampler")
	}
	for _, d := range f.Parameters {
		v := d.Vars[0]
		if v.Type = c.typeOf(v, c.base(d.Type), d.Type); v.Uniform || v.Out && (v.Const || v.Type.Opaque) {
			token.Fail(v.Pos, "a parameter cannot be uniform, nor out if it is const or a sampler")
		}
	}
	c.overload(f)
	if f.Body == nil {
		return
	}
	c.open()
	for _, d := range f.Parameters {
		if v := d.Vars[0]; v.Name != "" {
			c.declare(v)
		}
	}
	c.function, c.returns = f, false
	if c.statement(f.Body); !c.returns && f.Type != types.Void {
		token.Fail(f.Place(), "%s never returns its %s", f.Name, f.Type)
	}
	c.function = nil
	c.close()
}

// overload adds f to the functions of its name, or joins it to its prototype.
func (c *Checker) overload(f *syntax.Function) {
	if f.Body != nil {
		f.Definition = f
	}
	others := c.scope.functions[f.Name]
	i := slices.IndexFunc(others, func(other *syntax.Function) bool {
		return slices.EqualFunc(f.Parameters, other.Parameters, func(a, b *syntax.Declaration) bool {
			return a.Vars[0].Type.Is(b.Vars[0].Type)
		})
	})
	if i < 0 {
		if len(others) == maxOverloads {
			token.Fail(f.Place(), "%s has more than %d overloads", f.Name, maxOverloads)
		}
		put(&c.scope.functions, f.Name, append(others, f))
		return
	}
	first := others[i]
	sameWay := func(a, b *syntax.Declaration) bool { return a.Vars[0].Out == b.Vars[0].Out }
	switch {
	case !f.Type.Is(first.Type) || !slices.EqualFunc(f.Parameters, first.Parameters, sameWay):
		token.Fail(f.Place(), "%s was declared before with another result, or other in and out", f.Name)
	case f.Body != nil && first.Definition != nil:
		token.Fail(f.Place(), "%s is defined twice", f.Name)
	case f.Body != nil:
		first.Definition = f
	}
}
