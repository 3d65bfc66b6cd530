package check

import (
	"github.com/fxdemo/fxdemo/internal/glsl/syntax"
	"github.com/fxdemo/fxdemo/internal/glsl/token"
	"github.com/fxdemo/fxdemo/internal/glsl/types"
)

func (c *Checker) statement(statement syntax.Stmt) {
	switch s := statement.(type) {
	case *syntax.Block:
		c.open()
		for _, inner := range s.List {
			c.statement(inner)
		}
		c.close()
	case *syntax.Declaration:
		c.declaration(s)
	case *syntax.Function:
		c.functionDeclaration(s)
	case *syntax.Effect:
		c.expression(s.X)
	case *syntax.If:
		c.want(s.Condition, types.Bool)
		c.statement(s.Then)
		c.statement(s.Else)
	case *syntax.Loop:
		c.open()
		for _, first := range s.Init {
			c.statement(first)
		}
		c.loops++
		c.statement(s.Body)
		c.statement(s.Post)
		c.loops--
		c.close()
	case *syntax.Jump:
		c.jump(s)
	}
}

func (c *Checker) jump(s *syntax.Jump) {
	switch f := c.function; {
	case s.Keyword == "break" || s.Keyword == "continue":
		if c.loops == 0 {
			token.Fail(s.Place(), "%s is not in a loop", s.Keyword)
		}
		return
	case s.Keyword == "discard":
	case s.Value == nil && f.Type != types.Void:
		token.Fail(s.Place(), "%s must return %s", f.Name, f.Type)
	case s.Value != nil && f.Type == types.Void:
		token.Fail(s.Place(), "%s is void, and cannot return a value", f.Name)
	case s.Value != nil:
		c.want(s.Value, f.Type)
	}
	c.returns = true
}
