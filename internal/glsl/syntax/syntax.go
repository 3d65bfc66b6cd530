// Package syntax is the tree of a shader. Package parse builds it, and package check
// fills in the fields that are marked "checked". After that nothing changes it.
package syntax

import (
	"github.com/fxdemo/fxdemo/internal/glsl/builtin"
	"github.com/fxdemo/fxdemo/internal/glsl/token"
	"github.com/fxdemo/fxdemo/internal/glsl/types"
)

// An Expr is one of the types that embed Typed.
type Expr interface{ Info() *Typed }

// Typed is what every expression has.
type Typed struct {
	Pos  token.Pos
	Type *types.Type // checked
}

// Info returns t.
func (t *Typed) Info() *Typed { return t }

type (
	// A Literal is a number, or true or false as 1 or 0. The parser knows its type.
	Literal struct {
		Typed
		Value float32
	}
	// A Name is the use of a variable.
	Name struct {
		Typed
		Text string
		Var  *Var // checked
	}
	// A Unary is +, - or ! before an operand.
	Unary struct {
		Typed
		Op string
		X  Expr
	}
	// A Binary is an operator between two operands, or a comma.
	Binary struct {
		Typed
		Op   string
		X, Y Expr
	}
	// An Assign is X = Y if it has no Op, and else X Op= Y. X++ is X += 1, Postfix.
	Assign struct {
		Typed
		Op      string
		X, Y    Expr
		Postfix bool // its value is what X was
	}
	// A Conditional is If ? Then : Else.
	Conditional struct {
		Typed
		If, Then, Else Expr
	}
	// A Call is of a function or a built-in, or else it constructs a value of its type.
	Call struct {
		Typed
		Callee   TypeName
		Args     []Expr
		Function *Function         // checked
		Builtin  *builtin.Function // checked
	}
	// An Index is X[At].
	Index struct {
		Typed
		X, At Expr
	}
	// A Selector is a field of a struct, or some components of a vector.
	Selector struct {
		Typed
		X       Expr
		Name    string
		Offset  int   // checked, of a field
		Swizzle []int // checked, the components
	}
	// A Length is X.length().
	Length struct {
		Typed
		X Expr
	}
)

// A TypeName is a type as it is written.
type TypeName struct {
	Pos    token.Pos
	Name   string
	Fields []*Declaration // if it defines a struct
	Brackets
}

// Brackets follow a type or a variable's name, to make an array.
type Brackets struct {
	Array  bool
	Length Expr // nil if the initial value is to tell
}

// A Stmt is one of the types that embed At.
type Stmt interface{ Place() token.Pos }

// At is where a statement starts.
type At token.Pos

// Place returns at.
func (at At) Place() token.Pos { return token.Pos(at) }

type (
	// A Block has a scope of its own.
	Block struct {
		At
		List []Stmt
	}
	// A Declaration is of variables, of a struct, or of both.
	Declaration struct {
		At
		Type TypeName
		Vars []*Var
		End  token.Pos
	}
	// An Effect is an expression whose value is not used.
	Effect struct {
		At
		X Expr
	}
	// An If has an Else, even if that is empty.
	If struct {
		At
		Condition  Expr
		Then, Else *Block
	}
	// A Loop is any of for, while and do. Init runs once, and then Body and Post run again
	// and again until a break. The parser puts the condition in one of them, as an If.
	Loop struct {
		At
		Init       []Stmt
		Body, Post *Block
	}
	// A Jump is break, continue, discard or return.
	Jump struct {
		At
		Keyword string
		Value   Expr // if it returns one
	}
	// A Function stands at the top of a file, among the declarations.
	Function struct {
		At
		Name       string
		Result     TypeName
		Parameters []*Declaration // of one variable each
		Body       *Block         // nil in a prototype
		Type       *types.Type    // checked, of its result
		Definition *Function      // checked: the one with a body, which may be this one
	}
)

// A Var is a variable or a parameter.
type Var struct {
	Pos  token.Pos
	Name string
	Qualifiers
	Brackets
	Init     Expr
	Type     *types.Type // checked
	Constant []float32   // checked: its value, if that is known beforehand
}

// Qualifiers are the words before a type that make a difference.
type Qualifiers struct{ Const, Uniform, In, Out bool }
