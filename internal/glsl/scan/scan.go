// Package scan cuts a shader's text into tokens.
package scan

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/fxdemo/fxdemo/internal/glsl/token"
)

// Tokens returns the tokens of a text, of which the last is End, and apart from them
// its comments. The text starts at a place in its file; if that is 0, so is every place.
// Stray characters are no mistake yet, since the preprocessor may skip them.
func Tokens(text string, start token.Pos) (tokens, comments []token.Token) {
	first, end := true, start
	for offset := 0; offset < len(text); {
		rest := text[offset:]
		if length := space(rest); length > 0 {
			first = first || rest[0] == '\n'
			offset += length
			continue
		}
		t := token.Token{First: first}
		if start != 0 {
			t.Pos = start + token.Pos(offset)
		}
		t.Kind, t.Text = next(rest, t.Pos)
		offset += len(t.Text)
		if t.Kind == token.Comment {
			comments = append(comments, t)
		} else {
			tokens, first, end = append(tokens, t), false, t.After()
		}
	}
	return append(tokens, token.Token{Kind: token.End, Pos: end, First: true}), comments
}

// space returns the length of the blank that starts a text. Text that was pasted
// from a web page has spaces of many kinds. A backslash joins two lines.
func space(text string) int {
	r, length := utf8.DecodeRuneInString(text)
	if r == '\\' {
		if rest, ok := strings.CutPrefix(strings.TrimLeft(text[1:], " \t"), "\n"); ok {
			return len(text) - len(rest)
		}
	}
	if unicode.IsSpace(r) || r >= utf8.RuneSelf && unicode.Is(unicode.Cf, r) {
		return length
	}
	return 0
}

// A number takes in any letters and points that follow, so that 1.0x is one wrong
// number and not two tokens.
var number = regexp.MustCompile(`^(?:0[xX]\w*|\.?\d(?:[eE][-+]|[\w.])*)`)

var longSymbols = strings.Fields("<<= >>= ++ -- += -= *= /= %= &= |= ^= == != <= >= && || ^^ << >> ##")

func next(text string, pos token.Pos) (token.Kind, string) {
	switch c := text[0]; {
	case strings.HasPrefix(text, "//"):
		line, _, _ := strings.Cut(text, "\n")
		return token.Comment, line
	case strings.HasPrefix(text, "/*"):
		length := strings.Index(text[2:], "*/")
		if length < 0 {
			token.Fail(pos, "this comment is never closed")
		}
		return token.Comment, text[:length+4]
	case isDigit(c) || c == '.' && len(text) > 1 && isDigit(text[1]):
		return token.Number, number.FindString(text)
	case isLetter(c):
		length := 1
		for length < len(text) && (isLetter(text[length]) || isDigit(text[length])) {
			length++
		}
		return token.Name, text[:length]
	case strings.IndexByte("()[]{}.,;:?~!#<>=+-*/%&|^", c) >= 0:
		for _, symbol := range longSymbols {
			if symbol[0] == c && strings.HasPrefix(text, symbol) {
				return token.Symbol, symbol
			}
		}
		return token.Symbol, text[:1]
	}
	_, length := utf8.DecodeRuneInString(text)
	return token.Stray, text[:length]
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isLetter(c byte) bool { return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || c == '_' }
