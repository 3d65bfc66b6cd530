package parse

import (
	"github.com/fxdemo/fxdemo/internal/glsl/syntax"
	"github.com/fxdemo/fxdemo/internal/glsl/token"
)

func (p *parser) block() *syntax.Block {
	p.expect("{")
	b := &syntax.Block{At: syntax.At(p.previous.Pos)}
	for !p.accept("}") {
		if p.peek(0).Kind == token.End {
			token.Fail(b.Place(), "this { is never closed")
		}
		b.List = append(b.List, p.statement())
	}
	return b
}

// scoped reads a statement that has a scope of its own, with or without braces.
func (p *parser) scoped() *syntax.Block { return blockOf(p.statement()) }

func blockOf(list ...syntax.Stmt) *syntax.Block {
	if len(list) == 0 {
		return &syntax.Block{}
	}
	return &syntax.Block{At: syntax.At(list[0].Place()), List: list}
}

func (p *parser) statement() syntax.Stmt {
	t := p.peek(0)
	p.depth.Enter(t.Pos)
	defer p.depth.Leave()
	switch t.Text {
	case "{":
		return p.block()
	case "if":
		s := &syntax.If{At: syntax.At(p.next().Pos), Else: blockOf()}
		s.Condition = p.parenthesised()
		if s.Then = p.scoped(); p.accept("else") {
			s.Else = p.scoped()
		}
		return s
	case "for", "while", "do":
		return p.loop()
	case "break", "continue", "discard", "return":
		s := &syntax.Jump{At: syntax.At(p.next().Pos), Keyword: t.Text}
		if t.Text == "return" && !p.at(";") {
			s.Value = p.expression()
		}
		p.expect(";")
		return s
	}
	return p.simple()
}

// simple reads a declaration, an expression or nothing, and the semicolon.
func (p *parser) simple() syntax.Stmt {
	switch {
	case p.accept(";") || p.precision():
		return blockOf()
	case p.atDeclaration():
		return p.variables(p.head())
	}
	s := p.effect()
	p.expect(";")
	return s
}

func (p *parser) effect() syntax.Stmt {
	at := syntax.At(p.peek(0).Pos)
	return &syntax.Effect{At: at, X: p.expression()}
}

// loop gives the three loops one form.
func (p *parser) loop() syntax.Stmt {
	keyword := p.next()
	s := &syntax.Loop{At: syntax.At(keyword.Pos), Post: blockOf()}
	if keyword.Text == "do" {
		s.Body = p.scoped()
		p.expect("while")
		s.Post = blockOf(breakUnless(p.parenthesised()))
		p.expect(";")
		return s
	}
	var test []syntax.Stmt
	if p.expect("("); keyword.Text == "while" {
		test = p.test()
	} else {
		if s.Init = []syntax.Stmt{p.simple()}; !p.at(";") {
			test = p.test()
		}
		if p.expect(";"); !p.at(")") {
			s.Post = blockOf(p.effect())
		}
	}
	p.expect(")")
	s.Body = blockOf(append(test, p.statement())...)
	return s
}

// test reads a loop's condition, which may declare a variable.
func (p *parser) test() []syntax.Stmt {
	if !p.atDeclaration() {
		return []syntax.Stmt{breakUnless(p.expression())}
	}
	d, qualifiers := p.head()
	v := p.variable(qualifiers)
	if d.Vars = []*syntax.Var{v}; v.Init == nil {
		p.expected("=")
	}
	return []syntax.Stmt{d, breakUnless(&syntax.Name{Typed: syntax.Typed{Pos: v.Pos}, Text: v.Name})}
}

func breakUnless(condition syntax.Expr) syntax.Stmt {
	at := syntax.At(condition.Info().Pos)
	return &syntax.If{At: at, Condition: condition, Then: blockOf(), Else: blockOf(&syntax.Jump{At: at, Keyword: "break"})}
}
