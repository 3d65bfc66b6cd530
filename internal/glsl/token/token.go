// Package token has what every pass of the compiler shares: the words of a shader,
// their places in its file, and errors that point at those places.
package token

// A Pos is a place in a shader's file: its offset in bytes, plus 1. What the player
// declares on the shader's behalf has the place 0.
type Pos int32

// A Kind is a sort of token.
type Kind uint8

// The kinds.
const (
	End     Kind = iota // of the file
	Name                // or a keyword
	Number              // whatever starts like one
	Symbol              // an operator, or punctuation
	Comment             // with its marks
	Stray               // a character that GLSL has no use for
)

// A Token is a word of a shader.
type Token struct {
	Text  string
	Pos   Pos
	Kind  Kind
	First bool // on its line
	Final bool // it names a macro that has already had its turn
}

// After returns the place just after t.
func (t Token) After() Pos {
	if t.Pos == 0 {
		return 0
	}
	return t.Pos + Pos(len(t.Text))
}

// Precedence returns how tightly a binary operator binds, or 0 if it is not one.
func Precedence(operator string) int {
	switch operator {
	case "||":
		return 1
	case "^^":
		return 2
	case "&&":
		return 3
	case "|":
		return 4
	case "^":
		return 5
	case "&":
		return 6
	case "==", "!=":
		return 7
	case "<", ">", "<=", ">=":
		return 8
	case "<<", ">>":
		return 9
	case "+", "-":
		return 10
	case "*", "/", "%":
		return 11
	}
	return 0
}

// MaxNesting is how deeply blocks, brackets, operators and macros may lie in one another.
const MaxNesting = 500

// A Depth counts how deeply a pass has recursed, so that no shader can overflow the stack.
type Depth int

// Enter goes one level deeper.
func (d *Depth) Enter(pos Pos) {
	if *d++; *d > MaxNesting {
		Fail(pos, "this is nested more than %d deep", MaxNesting)
	}
}

// Leave undoes Enter.
func (d *Depth) Leave() { *d-- }
