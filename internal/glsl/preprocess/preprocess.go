// Package preprocess obeys a shader's # lines and expands its macros.
package preprocess

import (
	"slices"
	"strings"

	"github.com/fxdemo/fxdemo/internal/glsl/token"
)

// A Preprocessor holds the macros of one file.
type Preprocessor struct {
	text       string
	newlines   []token.Pos // made when first needed
	lineShift  int         // what #line has added to __LINE__
	fileNumber int

	macros     map[string]*macro
	conditions []condition
	spent      int // tokens that macros have handled
	depth      token.Depth
}

// A condition is an #if that is not yet closed.
type condition struct {
	pos      token.Pos
	keeping  bool // the lines that come now
	decided  bool // no later branch is to be kept
	seenElse bool
}

// New returns a preprocessor for a file's text, with the macros that GLSL ES defines.
func New(text string) *Preprocessor {
	p := &Preprocessor{text: text, macros: map[string]*macro{"__LINE__": {}, "__FILE__": {}}}
	for name, value := range map[string]string{"GL_ES": "1", "GL_FRAGMENT_PRECISION_HIGH": "1", "__VERSION__": "100"} {
		p.macros[name] = &macro{body: []token.Token{{Kind: token.Number, Text: value}}}
	}
	return p
}

// Run returns what is left of some tokens for the parser. Both end with End.
func (p *Preprocessor) Run(tokens []token.Token) (kept []token.Token) {
	startsDirective := func(t token.Token) bool { return t.First && (t.Text == "#" || t.Kind == token.End) }
	for tokens[0].Kind != token.End {
		length := slices.IndexFunc(tokens, startsDirective)
		if length == 0 {
			length = 1 + slices.IndexFunc(tokens[1:], func(t token.Token) bool { return t.First })
			if length > 1 {
				p.directive(tokens[1], tokens[2:length])
			}
		} else if p.keeping() {
			kept = p.expand(kept, tokens[:length])
		}
		tokens = tokens[length:]
	}
	if len(p.conditions) > 0 {
		token.Fail(p.conditions[len(p.conditions)-1].pos, "this has no #endif")
	}
	return append(kept, tokens[0])
}

func (p *Preprocessor) keeping() bool {
	return len(p.conditions) == 0 || p.conditions[len(p.conditions)-1].keeping
}

var directives = strings.Fields("define undef if ifdef ifndef elif else endif error pragma extension version line")

func (p *Preprocessor) directive(name token.Token, rest []token.Token) {
	switch name.Text {
	case "if", "ifdef", "ifndef":
		p.conditions = append(p.conditions, condition{pos: name.Pos, decided: !p.keeping()})
		p.branch(name, rest)
	case "elif", "else":
		p.branch(name, rest)
	case "endif":
		p.innermost(name)
		p.conditions = p.conditions[:len(p.conditions)-1]
	default:
		if p.keeping() {
			p.command(name, rest)
		}
	}
}

func (p *Preprocessor) innermost(directive token.Token) *condition {
	if len(p.conditions) == 0 {
		token.Fail(directive.Pos, "#%s has no #if", directive.Text)
	}
	return &p.conditions[len(p.conditions)-1]
}

func (p *Preprocessor) branch(directive token.Token, rest []token.Token) {
	c := p.innermost(directive)
	switch {
	case c.seenElse:
		token.Fail(directive.Pos, "#%s cannot come after #else", directive.Text)
	case c.decided:
		c.keeping = false
	case directive.Text == "else":
		c.keeping = true
	case directive.Text == "ifdef" || directive.Text == "ifndef":
		c.keeping = (p.macros[nameAfter(directive, rest)] != nil) == (directive.Text == "ifdef")
	default:
		c.keeping = p.holds(directive, rest)
	}
	c.decided, c.seenElse = c.decided || c.keeping, directive.Text == "else"
}

func (p *Preprocessor) command(directive token.Token, rest []token.Token) {
	switch directive.Text {
	case "define":
		p.macros[nameAfter(directive, rest)] = newMacro(rest)
	case "undef":
		delete(p.macros, nameAfter(directive, rest))
	case "error":
		line, _, _ := strings.Cut(p.text[directive.Pos-1:], "\n")
		token.Fail(directive.Pos, "#%.200s", line)
	case "extension":
		if name := nameAfter(directive, rest); rest[len(rest)-1].Text == "require" {
			token.Fail(rest[0].Pos, "the extension %s is not supported", name)
		}
	case "line": // errors keep to the lines of the file, which is what an editor shows
		e := p.evaluator(directive, rest)
		p.lineShift = int(e.binary(1)) - (p.line(directive.Pos) + 1)
		if e.tokens[0].Kind != token.End {
			p.fileNumber = int(e.binary(1))
		}
	case "version", "pragma":
	case "include":
		token.Fail(directive.Pos, "#include is not supported: a transition is one file")
	default:
		token.Fail(directive.Pos, "#%s is not a directive%s", directive.Text, token.Suggest(directive.Text, directives))
	}
}

func nameAfter(directive token.Token, rest []token.Token) string {
	if len(rest) == 0 || rest[0].Kind != token.Name {
		token.Fail(directive.After(), "a name must follow %s", directive.Text)
	}
	return rest[0].Text
}

func (p *Preprocessor) line(pos token.Pos) int {
	if p.newlines == nil {
		p.newlines = []token.Pos{0}
		for offset := range len(p.text) {
			if p.text[offset] == '\n' {
				p.newlines = append(p.newlines, token.Pos(offset+1))
			}
		}
	}
	line, _ := slices.BinarySearch(p.newlines, pos)
	return line
}
