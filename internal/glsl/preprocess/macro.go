package preprocess

import (
	"slices"
	"strconv"

	"github.com/fxdemo/fxdemo/internal/glsl/token"
)

// MaxTokens is how many tokens a file's macros may take and give in all.
const MaxTokens = 250_000

type macro struct {
	parameters map[string]int // nil if it has no brackets
	body       []token.Token
	expanding  bool // so its name stands for itself
}

// newMacro reads a definition, from its name on.
func newMacro(tokens []token.Token) *macro {
	name, m := tokens[0], &macro{body: tokens[1:]}
	if len(m.body) == 0 || m.body[0].Text != "(" || m.body[0].Pos != name.After() {
		return m
	}
	m.parameters = map[string]int{}
	if len(m.body) > 1 && m.body[1].Text == ")" {
		m.body = m.body[1:]
	}
	for m.body[0].Text != ")" {
		parameter := nameAfter(m.body[0], m.body[1:])
		if _, twice := m.parameters[parameter]; twice {
			token.Fail(m.body[1].Pos, "%s has two parameters called %s", name.Text, parameter)
		}
		if len(m.body) < 3 || m.body[2].Text != "," && m.body[2].Text != ")" {
			token.Fail(m.body[1].After(), "expected , or )")
		}
		m.parameters[parameter], m.body = len(m.parameters), m.body[2:]
	}
	m.body = m.body[1:]
	return m
}

// An input is a stack of the tokens that are still to be read: the text at the
// bottom, and above it what each macro gave.
type input []expansion

type expansion struct {
	tokens []token.Token
	macro  *macro
}

// peek returns the next token, or End. Reading past a macro's body frees its name.
func (in *input) peek() token.Token {
	for ; len(*in) > 0; *in = (*in)[:len(*in)-1] {
		top := (*in)[len(*in)-1]
		if len(top.tokens) > 0 {
			return top.tokens[0]
		}
		top.macro.expanding = false
	}
	return token.Token{Kind: token.End}
}

func (in *input) next() token.Token {
	t := in.peek()
	if t.Kind != token.End {
		top := &(*in)[len(*in)-1]
		top.tokens = top.tokens[1:]
	}
	return t
}

// expand appends tokens to out, with their macros expanded.
func (p *Preprocessor) expand(out, tokens []token.Token) []token.Token {
	out = slices.Grow(out, len(tokens)+1)
	in := input{{tokens, &macro{}}}
	for t := in.next(); t.Kind != token.End; t = in.next() {
		switch m := p.macros[t.Text]; {
		case m == nil || t.Final:
		case t.Text == "__LINE__":
			t.Kind, t.Text = token.Number, strconv.Itoa(p.line(t.Pos)+p.lineShift)
		case t.Text == "__FILE__":
			t.Kind, t.Text = token.Number, strconv.Itoa(p.fileNumber)
		case m.expanding:
			t.Final = true
		case m.parameters == nil || in.peek().Text == "(":
			body := p.substitute(t, m, &in)
			in, m.expanding = append(in, expansion{body, m}), true
			continue
		}
		out = append(out, t)
	}
	return out
}

// substitute returns a macro's body with its arguments put in. The body's own tokens
// take the place of the macro's name, which is where a mistake in them is shown.
func (p *Preprocessor) substitute(name token.Token, m *macro, in *input) (body []token.Token) {
	p.depth.Enter(name.Pos)
	defer p.depth.Leave()
	var arguments [][]token.Token
	if m.parameters != nil {
		arguments = p.arguments(name, in)
		if len(arguments) != max(1, len(m.parameters)) || len(m.parameters) == 0 && len(arguments[0]) > 0 {
			token.Fail(name.Pos, "the macro %s takes %d arguments, not %d", name.Text, len(m.parameters), len(arguments))
		}
	}
	for i := range arguments {
		arguments[i] = p.expand(nil, arguments[i])
	}
	for _, t := range m.body {
		t.Pos = name.Pos
		put := []token.Token{t}
		if i, ok := m.parameters[t.Text]; ok {
			put = arguments[i]
		}
		p.spend(name, max(1, len(put)))
		body = append(body, put...)
	}
	return body
}

func (p *Preprocessor) arguments(name token.Token, in *input) [][]token.Token {
	in.next()
	arguments := [][]token.Token{nil}
	for open := 0; ; {
		p.spend(name, 1)
		t := in.next()
		switch {
		case t.Kind == token.End:
			token.Fail(name.Pos, "the arguments of the macro %s have no )", name.Text)
		case t.Text == ")" && open == 0:
			return arguments
		case t.Text == "," && open == 0:
			arguments = append(arguments, nil)
			continue
		case t.Text == "(":
			open++
		case t.Text == ")":
			open--
		}
		arguments[len(arguments)-1] = append(arguments[len(arguments)-1], t)
	}
}

func (p *Preprocessor) spend(name token.Token, tokens int) {
	if p.spent += tokens; p.spent > MaxTokens {
		token.Fail(name.Pos, "macros expand to more than %d tokens", MaxTokens)
	}
}
