package preprocess

import (
	"strconv"

	"github.com/fxdemo/fxdemo/internal/glsl/token"
)

// An evaluator works out the whole-number expression of an #if.
type evaluator struct {
	tokens  []token.Token // that end with End
	skipped int           // above 0 on the side of && or || that does not count
	depth   token.Depth
}

func (p *Preprocessor) holds(directive token.Token, rest []token.Token) bool {
	e := p.evaluator(directive, rest)
	value := e.binary(1)
	if t := e.tokens[0]; t.Kind != token.End {
		token.Fail(t.Pos, "%s is out of place in #%s", t.Text, directive.Text)
	}
	return value != 0
}

// evaluator answers each "defined NAME", and then expands the macros.
func (p *Preprocessor) evaluator(directive token.Token, rest []token.Token) *evaluator {
	var answered []token.Token
	end := token.Token{Kind: token.End, Pos: directive.After()}
	for i := 0; i < len(rest); i++ {
		t := rest[i]
		if t.Text == "defined" {
			if i+3 < len(rest) && rest[i+1].Text == "(" && rest[i+3].Text == ")" {
				t.Text, i = nameAfter(t, rest[i+2:]), i+3
			} else {
				t.Text, i = nameAfter(t, rest[i+1:]), i+1
			}
			t.Kind, t.Text = token.Number, strconv.FormatInt(truth(p.macros[t.Text] != nil), 10)
		}
		answered, end.Pos = append(answered, t), rest[i].After()
	}
	return &evaluator{tokens: append(p.expand(nil, answered), end)}
}

func (e *evaluator) next() token.Token {
	t := e.tokens[0]
	if t.Kind != token.End {
		e.tokens = e.tokens[1:]
	}
	return t
}

func (e *evaluator) binary(weakest int) int64 {
	x := e.unary()
	for token.Precedence(e.tokens[0].Text) >= weakest {
		operator := e.next()
		skips := int(truth(operator.Text == "&&" && x == 0 || operator.Text == "||" && x != 0))
		e.skipped += skips
		y := e.binary(token.Precedence(operator.Text) + 1)
		e.skipped -= skips
		if y == 0 && (operator.Text == "/" || operator.Text == "%") {
			if e.skipped == 0 {
				token.Fail(operator.Pos, "this divides by 0")
			}
			y = 1
		}
		x = operators[operator.Text](x, y)
	}
	return x
}

var operators = map[string]func(x, y int64) int64{
	"||": func(x, y int64) int64 { return truth(x != 0 || y != 0) },
	"^^": func(x, y int64) int64 { return truth((x != 0) != (y != 0)) },
	"&&": func(x, y int64) int64 { return truth(x != 0 && y != 0) },
	"|":  func(x, y int64) int64 { return x | y },
	"^":  func(x, y int64) int64 { return x ^ y },
	"&":  func(x, y int64) int64 { return x & y },
	"==": func(x, y int64) int64 { return truth(x == y) },
	"!=": func(x, y int64) int64 { return truth(x != y) },
	"<":  func(x, y int64) int64 { return truth(x < y) },
	">":  func(x, y int64) int64 { return truth(x > y) },
	"<=": func(x, y int64) int64 { return truth(x <= y) },
	">=": func(x, y int64) int64 { return truth(x >= y) },
	"<<": func(x, y int64) int64 { return x << uint64(y) },
	">>": func(x, y int64) int64 { return x >> uint64(y) },
	"+":  func(x, y int64) int64 { return x + y },
	"-":  func(x, y int64) int64 { return x - y },
	"*":  func(x, y int64) int64 { return x * y },
	"/":  func(x, y int64) int64 { return x / y },
	"%":  func(x, y int64) int64 { return x % y },
}

func (e *evaluator) unary() int64 {
	t := e.next()
	e.depth.Enter(t.Pos)
	defer e.depth.Leave()
	switch t.Text {
	case "+":
		return e.unary()
	case "-":
		return -e.unary()
	case "~":
		return ^e.unary()
	case "!":
		return truth(e.unary() == 0)
	case "(":
		x := e.binary(1)
		if closing := e.next(); closing.Text != ")" {
			token.Fail(closing.Pos, "expected )")
		}
		return x
	}
	x, err := strconv.ParseInt(t.Text, 0, 64)
	if err != nil && t.Kind != token.Name { // on the desktop, a name that is no macro is 0
		token.Fail(t.Pos, "expected a whole number")
	}
	return x
}

func truth(holds bool) int64 {
	if holds {
		return 1
	}
	return 0
}
