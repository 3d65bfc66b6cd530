package parse

import (
	"errors"
	"strconv"
	"strings"

	"github.com/fxdemo/fxdemo/internal/glsl/syntax"
	"github.com/fxdemo/fxdemo/internal/glsl/token"
	"github.com/fxdemo/fxdemo/internal/glsl/types"
)

func at(t token.Token) syntax.Typed { return syntax.Typed{Pos: t.Pos} }

func (p *parser) parenthesised() syntax.Expr {
	p.expect("(")
	x := p.expression()
	p.expect(")")
	return x
}

func (p *parser) expression() syntax.Expr {
	x := p.assignment()
	for p.at(",") {
		x = &syntax.Binary{Typed: at(p.next()), Op: ",", X: x, Y: p.assignment()}
	}
	return x
}

func (p *parser) assignment() syntax.Expr {
	p.depth.Enter(p.peek(0).Pos)
	defer p.depth.Leave()
	x := p.binary(1)
	switch t := p.peek(0); t.Text {
	case "?":
		c := &syntax.Conditional{Typed: at(p.next()), If: x, Then: p.expression()}
		p.expect(":")
		c.Else = p.assignment()
		return c
	case "=", "+=", "-=", "*=", "/=", "%=":
		return &syntax.Assign{Typed: at(p.next()), Op: strings.TrimSuffix(t.Text, "="), X: x, Y: p.assignment()}
	}
	return x
}

func (p *parser) binary(weakest int) syntax.Expr {
	x := p.unary()
	for t := p.peek(0); token.Precedence(t.Text) >= weakest && unsupported[t.Text] == ""; t = p.peek(0) {
		x = &syntax.Binary{Typed: at(p.next()), Op: t.Text, X: x, Y: p.binary(token.Precedence(t.Text) + 1)}
	}
	return x
}

func (p *parser) unary() syntax.Expr {
	t := p.peek(0)
	switch t.Text {
	case "+", "-", "!", "++", "--":
		p.depth.Enter(p.next().Pos)
		defer p.depth.Leave()
		if len(t.Text) == 2 {
			return step(t, p.unary(), false)
		}
		return &syntax.Unary{Typed: at(t), Op: t.Text, X: p.unary()}
	}
	return p.postfix(p.primary())
}

// step returns what ++ or -- stands for.
func step(t token.Token, x syntax.Expr, postfix bool) syntax.Expr {
	one := &syntax.Literal{Typed: syntax.Typed{Pos: t.Pos, Type: types.Int}, Value: 1}
	return &syntax.Assign{Typed: at(t), Op: t.Text[:1], X: x, Y: one, Postfix: postfix}
}

func (p *parser) postfix(x syntax.Expr) syntax.Expr {
	for {
		switch p.peek(0).Text {
		case "[":
			x = &syntax.Index{Typed: at(p.next()), X: x, At: p.expression()}
			p.expect("]")
		case ".":
			p.next()
			if name := p.name("a field or components"); name.Text == "length" && p.accept("(") {
				p.expect(")")
				x = &syntax.Length{Typed: at(name), X: x}
			} else {
				x = &syntax.Selector{Typed: at(name), X: x, Name: name.Text}
			}
		case "++", "--":
			x = step(p.next(), x, true)
		default:
			return x
		}
	}
}

func (p *parser) primary() syntax.Expr {
	switch t := p.peek(0); {
	case t.Text == "(":
		return p.parenthesised()
	case t.Kind == token.Number:
		return number(p.next())
	case p.accept("true"):
		return &syntax.Literal{Typed: syntax.Typed{Pos: t.Pos, Type: types.Bool}, Value: 1}
	case p.accept("false"):
		return &syntax.Literal{Typed: syntax.Typed{Pos: t.Pos, Type: types.Bool}}
	}
	name := p.name("a value")
	if p.peek(p.afterBrackets(0)).Text != "(" {
		return &syntax.Name{Typed: at(name), Text: name.Text}
	}
	call := &syntax.Call{Typed: at(name), Callee: syntax.TypeName{Pos: name.Pos, Name: name.Text, Brackets: p.brackets()}}
	if p.expect("("); p.at("void") && p.peek(1).Text == ")" {
		p.next()
	}
	for !p.accept(")") {
		if len(call.Args) > 0 && !p.accept(",") {
			p.expected(")")
		}
		call.Args = append(call.Args, p.assignment())
	}
	return call
}

func number(t token.Token) syntax.Expr {
	text, of := strings.ToLower(t.Text), types.Int
	var value float64
	var err error
	if strings.HasPrefix(text, "0x") || !strings.ContainsAny(text, ".ef") {
		var whole int64
		whole, err = strconv.ParseInt(text, 0, 33)
		value = float64(whole)
	} else {
		of = types.Float
		if value, err = strconv.ParseFloat(strings.TrimSuffix(text, "f"), 32); errors.Is(err, strconv.ErrRange) {
			err = nil // it is infinite
		}
	}
	switch {
	case strings.HasSuffix(text, "u"):
		token.Fail(t.Pos, "uint is not supported: GLSL ES 1.00 has only int")
	case errors.Is(err, strconv.ErrRange):
		token.Fail(t.Pos, "%.40s is too large for an int", t.Text)
	case err != nil || strings.ContainsAny(text, "_o") || strings.HasPrefix(text, "0b"): // which only Go allows
		token.Fail(t.Pos, "%.40s is not a number", t.Text)
	}
	return &syntax.Literal{Typed: syntax.Typed{Pos: t.Pos, Type: of}, Value: float32(value)}
}
