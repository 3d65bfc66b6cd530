package parse

import (
	"github.com/fxdemo/fxdemo/internal/glsl/syntax"
	"github.com/fxdemo/fxdemo/internal/glsl/token"
)

func (p *parser) topLevel() syntax.Stmt {
	if p.at("layout") {
		p.expected("a declaration")
	}
	d, qualifiers := p.head()
	if !isName(p.peek(0)) || p.peek(1).Text != "(" {
		return p.variables(d, qualifiers)
	}
	name := p.next()
	f := &syntax.Function{At: syntax.At(name.Pos), Name: name.Text, Result: d.Type}
	if p.expect("("); p.at("void") && p.peek(1).Text == ")" {
		p.next()
	}
	for !p.accept(")") {
		if len(f.Parameters) > 0 && !p.accept(",") {
			p.expected(")")
		}
		f.Parameters = append(f.Parameters, p.parameter())
	}
	if !p.accept(";") {
		f.Body = p.block()
	}
	return f
}

func (p *parser) parameter() *syntax.Declaration {
	d, qualifiers := p.head()
	v := &syntax.Var{Pos: d.Type.Pos, Qualifiers: qualifiers}
	v.In = v.In || !v.Out
	if isName(p.peek(0)) {
		name := p.next()
		v.Pos, v.Name, v.Brackets = name.Pos, name.Text, p.brackets()
	}
	d.Vars = []*syntax.Var{v}
	return d
}

// precision skips a statement about precision or invariance. All is highp and invariant here.
func (p *parser) precision() bool {
	switch {
	case p.accept("precision"):
		p.head()
	case p.at("invariant") && p.peek(2).Text == ";":
		p.next()
		p.next()
	default:
		return false
	}
	p.expect(";")
	return true
}

func (p *parser) atDeclaration() bool {
	switch p.peek(0).Text {
	case "struct", "const", "uniform", "lowp", "mediump", "highp":
		return true
	}
	return isName(p.peek(0)) && isName(p.peek(p.afterBrackets(1)))
}

// head reads the qualifiers and the type of a declaration.
func (p *parser) head() (*syntax.Declaration, syntax.Qualifiers) {
	d, q := &syntax.Declaration{At: syntax.At(p.peek(0).Pos)}, syntax.Qualifiers{}
	for ; ; p.next() {
		switch p.peek(0).Text {
		case "const":
			q.Const = true
		case "uniform":
			q.Uniform = true
		case "in":
			q.In = true
		case "out":
			q.Out = true
		case "inout":
			q.In, q.Out = true, true
		case "lowp", "mediump", "highp", "invariant":
		case "struct":
			d.Type = p.structure()
			return d, q
		default:
			name := p.name("a type")
			d.Type = syntax.TypeName{Pos: name.Pos, Name: name.Text, Brackets: p.brackets()}
			return d, q
		}
	}
}

func (p *parser) structure() syntax.TypeName {
	t := syntax.TypeName{Pos: p.next().Pos}
	p.depth.Enter(t.Pos)
	defer p.depth.Leave()
	if isName(p.peek(0)) {
		t.Name = p.next().Text
	}
	p.expect("{")
	for len(t.Fields) == 0 || !p.accept("}") {
		t.Fields = append(t.Fields, p.variables(p.head()))
	}
	return t
}

func (p *parser) brackets() (b syntax.Brackets) {
	if b.Array = p.accept("["); b.Array && !p.accept("]") {
		b.Length = p.assignment()
		p.expect("]")
	}
	if p.at("[") {
		token.Fail(p.peek(0).Pos, "arrays of arrays are not supported")
	}
	return b
}

// variables reads the rest of a declaration.
func (p *parser) variables(d *syntax.Declaration, q syntax.Qualifiers) *syntax.Declaration {
	if q.In || q.Out {
		token.Fail(d.Place(), "in and out are not supported, except on parameters: a transition returns its colour")
	}
	for more := !p.at(";"); more; more = p.accept(",") {
		d.Vars = append(d.Vars, p.variable(q))
	}
	if p.at("(") {
		token.Fail(p.previous.Pos, "a function cannot be declared here: is a } missing above?")
	}
	p.expect(";")
	d.End = p.previous.Pos
	return d
}

func (p *parser) variable(q syntax.Qualifiers) *syntax.Var {
	name := p.name("a name")
	v := &syntax.Var{Pos: name.Pos, Name: name.Text, Qualifiers: q, Brackets: p.brackets()}
	if p.accept("=") {
		v.Init = p.assignment()
	}
	return v
}
