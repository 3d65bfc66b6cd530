package playlist

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// An assignment is one key of a playlist, as text, with the line to blame.
// A table's own key comes before those inside it, and has no values.
type assignment struct {
	key     string // with dots, as in "tunnel.depth"
	values  []string
	isTable bool
	line    int
	lines   []int // of an array's elements
}

func (a assignment) lineOf(value int) int {
	if value < len(a.lines) {
		return a.lines[value]
	}
	return a.line
}

// A section is the top of a playlist, or one of its scenes.
type section struct {
	line        int
	assignments []assignment
}

type lineError struct {
	line int
	error
}

func errorAt(line int, format string, args ...any) error {
	return lineError{line, fmt.Errorf(format, args...)}
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// readSections flattens a TOML document, however its tables are written. The
// top comes first. It walks the syntax tree because only that knows the lines.
func readSections(document []byte) ([]section, error) {
	document, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), document)
	if err != nil {
		return nil, err
	}
	document = []byte(lineEnds.Replace(string(document)))
	err = toml.Unmarshal(document, new(map[string]any))
	if syntax, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := syntax.Position()
		return nil, errorAt(line, "%s%s", strings.TrimPrefix(syntax.Error(), "toml: "), hint(string(document), line))
	}
	r := reader{sections: []section{{line: 1}}}
	r.Reset(document)
	var table []string
	for r.NextExpression() {
		node := r.Expression()
		if node.Kind == unstable.KeyValue {
			r.keyValue(table, node)
			continue
		}
		var line int
		table, line = r.key(nil, node)
		if node.Kind == unstable.ArrayTable && slices.Equal(table, []string{"scene"}) {
			r.sections = append(r.sections, section{line: line})
		} else {
			r.add(table, assignment{isTable: true, line: line})
		}
	}
	return r.sections, r.Error()
}

// hint guesses what is wrong with a line that is not TOML.
func hint(document string, number int) string {
	lines := strings.Split(document, "\n")
	switch line := lines[min(max(number, 1), len(lines))-1]; {
	case !utf8.ValidString(line):
		return ": save the playlist as UTF-8"
	case strings.ContainsAny(line, "\u00a0\u202f\u200b"):
		return ": it has a no-break or invisible space, as pasted text may, so type the line again"
	case strings.HasPrefix(line, "```"):
		return ": remove the lines of backquotes"
	case strings.ContainsAny(line, "“”‘’«»"):
		return `: use straight quotes, as in "text"`
	case strings.Contains(line, `\`):
		return ": write paths with /"
	case strings.Contains(line, "=") && !strings.ContainsAny(line, `"'`):
		return `: words and times need quotes, as in hold = "8s"`
	}
	return ""
}

type reader struct {
	unstable.Parser
	sections []section
	// The lines that end before an offset. The parser would count from the top each time.
	offset uint32
	lines  int
}

// line must be asked of nodes in the document's order.
func (r *reader) line(node *unstable.Node) int {
	if next := node.Raw.Offset; next > r.offset {
		r.lines += bytes.Count(r.Data()[r.offset:next], []byte("\n"))
		r.offset = next
	}
	return r.lines + 1
}

func (r *reader) key(table []string, node *unstable.Node) (path []string, line int) {
	path = slices.Clone(table)
	for parts := node.Key(); parts.Next(); {
		path, line = append(path, string(parts.Node().Data)), r.line(parts.Node())
	}
	return path, line
}

func (r *reader) add(path []string, a assignment) {
	into := &r.sections[0]
	if path[0] == "scene" && len(path) > 1 && len(r.sections) > 1 {
		into, path = &r.sections[len(r.sections)-1], path[1:]
	}
	a.key = strings.Join(path, ".")
	into.assignments = append(into.assignments, a)
}

func (r *reader) keyValue(table []string, node *unstable.Node) {
	path, line := r.key(table, node)
	r.value(path, line, node.Value())
}

func (r *reader) value(path []string, line int, node *unstable.Node) {
	a := assignment{line: line}
	switch node.Kind {
	case unstable.InlineTable:
		if slices.Equal(path, []string{"scene"}) {
			r.sections = append(r.sections, section{line: line})
		} else {
			r.add(path, assignment{isTable: true, line: line})
		}
		for pairs := node.Children(); pairs.Next(); {
			r.keyValue(path, pairs.Node())
		}
		return
	case unstable.Array:
		if first := node.Child(); first != nil && first.Kind == unstable.InlineTable {
			for tables := node.Children(); tables.Next(); {
				r.value(path, line, tables.Node())
			}
			return
		}
		for elements := node.Children(); elements.Next(); {
			a.values, a.lines = append(a.values, scalar(elements.Node())), append(a.lines, r.line(elements.Node()))
		}
	default:
		a.values = []string{scalar(node)}
	}
	r.add(path, a)
}

func scalar(node *unstable.Node) string {
	if node.Kind == unstable.Integer || node.Kind == unstable.Float {
		return strings.ReplaceAll(string(node.Data), "_", "")
	}
	return string(node.Data)
}

// table returns the key up to its first dot.
func (a assignment) table() string {
	name, _, _ := strings.Cut(a.key, ".")
	return name
}
