package token

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/fxdemo/fxdemo/internal/value/setting"
)

// A File is a shader's name and its text, whose lines end in \n.
type File struct{ Name, Text string }

// An Error is a mistake at a place in a file.
type Error struct {
	File         string
	Line, Column int // from 1, in characters
	Message      string
	Excerpt      string // two lines: the line itself, and a caret under the place
}

func (e *Error) Error() string {
	return fmt.Sprintf("%s:%d:%d: %s\n%s", e.File, e.Line, e.Column, e.Message, e.Excerpt)
}

// Errorf returns the error at a place in f.
func (f File) Errorf(pos Pos, format string, args ...any) *Error {
	offset := min(max(0, int(pos)-1), len(f.Text))
	start := strings.LastIndexByte(f.Text[:offset], '\n') + 1
	rest, _, _ := strings.Cut(f.Text[offset:], "\n")
	before, after := []rune(f.Text[start:offset]), []rune(rest)

	const context = 80 // characters on each side of the place
	left := strings.TrimLeft(Printable(string(before[max(0, len(before)-context):])), " ")
	right := strings.TrimRight(Printable(string(after[:min(len(after), context)])), " ")
	return &Error{
		File: f.Name, Line: 1 + strings.Count(f.Text[:start], "\n"), Column: 1 + len(before),
		Message: Printable(fmt.Sprintf(format, args...)),
		Excerpt: "    " + left + right + "\n    " + strings.Repeat(" ", len([]rune(left))) + "^",
	}
}

// Printable keeps a shader's text from steering a terminal, and a tab from moving the caret.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if !unicode.IsPrint(r) {
			return ' '
		}
		return r
	}, text)
}

type failure struct {
	pos     Pos
	message string
}

// Fail abandons a pass at the first mistake. Catch turns that into an error.
func Fail(pos Pos, format string, args ...any) { panic(failure{pos, fmt.Sprintf(format, args...)}) }

// Catch runs passes over f, and returns the *Error at which they failed, if any.
func (f File) Catch(passes func()) (err error) {
	defer func() {
		switch caught := recover().(type) {
		case nil:
		case failure:
			err = f.Errorf(caught.pos, "%s", caught.message)
		default:
			panic(caught)
		}
	}()
	passes()
	return nil
}

// Suggest returns the end of a message about a mistyped name: the nearest right
// one, or nothing if none is near. Of several that are as near, it takes the first.
func Suggest(name string, right []string) string {
	const longest = 64 // comparing names takes the square of their length
	if len(name) > longest {
		return ""
	}
	if nearest := setting.Nearest(name, right); nearest != "" {
		return fmt.Sprintf(": did you mean %s?", nearest)
	}
	return ""
}
