// Package parse builds the tree of a shader from its preprocessed tokens, by
// recursive descent. It needs no table of names: two names in a row start a declaration.
package parse

import (
	"github.com/fxdemo/fxdemo/internal/glsl/syntax"
	"github.com/fxdemo/fxdemo/internal/glsl/token"
)

type parser struct {
	tokens   []token.Token // that are still to be read, up to End
	previous token.Token
	depth    token.Depth
}

// File returns the declarations and functions of a file.
func File(tokens []token.Token) (file []syntax.Stmt) {
	p := &parser{tokens: tokens}
	for p.peek(0).Kind != token.End {
		if !p.accept(";") && !p.precision() {
			file = append(file, p.topLevel())
		}
	}
	return file
}

// Expression returns the one expression that some tokens are.
func Expression(tokens []token.Token) syntax.Expr {
	p := &parser{tokens: tokens}
	x := p.assignment()
	if p.peek(0).Kind != token.End {
		p.expected("no more")
	}
	return x
}

func (p *parser) peek(ahead int) token.Token { return p.tokens[min(ahead, len(p.tokens)-1)] }

func (p *parser) at(text string) bool { return p.tokens[0].Text == text }

func (p *parser) next() token.Token {
	p.previous = p.tokens[0]
	if len(p.tokens) > 1 {
		p.tokens = p.tokens[1:]
	}
	return p.previous
}

func (p *parser) accept(text string) bool {
	found := p.at(text)
	if found {
		p.next()
	}
	return found
}

func (p *parser) expect(text string) {
	if !p.accept(text) {
		p.expected(text)
	}
}

func (p *parser) name(of string) token.Token {
	if !isName(p.peek(0)) {
		p.expected(of)
	}
	return p.next()
}

// expected fails at the next token, or at the end of the line before it, where a
// semicolon or a bracket was more likely left out.
func (p *parser) expected(what string) {
	switch t := p.peek(0); {
	case t.Kind == token.Stray:
		token.Fail(t.Pos, "the character %q (%U) has no place in GLSL", t.Text, []rune(t.Text)[0])
	case unsupported[t.Text] != "":
		token.Fail(t.Pos, "%s is not supported: %s", t.Text, unsupported[t.Text])
	case t.Kind == token.End:
		token.Fail(t.Pos, "expected %s, but the file ends", what)
	case t.First && len(what) == 1:
		token.Fail(p.previous.After(), "expected %s", what)
	default:
		token.Fail(t.Pos, "expected %s, not %.40s", what, t.Text)
	}
}

const noBits = "GLSL ES 1.00 has no operators on bits"

var unsupported = map[string]string{
	"&": noBits, "|": noBits, "^": noBits, "~": noBits, "<<": noBits, ">>": noBits,
	"&=": noBits, "|=": noBits, "^=": noBits, "<<=": noBits, ">>=": noBits,
	"##":        "GLSL ES 1.00 does not paste tokens",
	"switch":    "use if and else",
	"goto":      "use a loop",
	"varying":   "the pixel's place is the argument of transition",
	"attribute": "a transition has no vertex shader",
	"layout":    "a transition returns its colour",
}

func isName(t token.Token) bool {
	switch t.Text {
	case "if", "else", "for", "while", "do", "break", "continue", "return", "discard", "true", "false",
		"struct", "const", "uniform", "in", "out", "inout", "invariant", "precision", "lowp", "mediump", "highp",
		"switch", "goto", "varying", "attribute":
		return false
	}
	return t.Kind == token.Name
}

// afterBrackets looks past any [...] that is so far ahead.
func (p *parser) afterBrackets(ahead int) int {
	if p.peek(ahead).Text != "[" {
		return ahead
	}
	for open := 0; ahead < len(p.tokens); ahead++ {
		switch p.tokens[ahead].Text {
		case "[":
			open++
		case "]":
			if open--; open == 0 {
				return ahead + 1
			}
		}
	}
	return ahead
}
