package metadata

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"time"
	"unicode"

	"github.com/lestrrat-go/strftime"

	"github.com/fxdemo/fxdemo/internal/value/calendar"
)

var (
	braces = regexp.MustCompile(`\{[^{}]*\}`)
	field  = regexp.MustCompile(`\{(name|folder|title|place|ago|date|date:[^{}]+)\}`)
	// Between two fields, a word or two such as "taken in" is a separator too.
	joiner = regexp.MustCompile(`^[^\pL\pN{}]*([\pL\pM]+[^\pL\pN{}]*){0,2}$`)
)

// CheckFormat returns what is wrong with a format that is to be all fields and separators.
func CheckFormat(format string) error {
	for _, found := range braces.FindAllString(format, -1) {
		if !field.MatchString(found) {
			const fields = "{name}, {folder}, {title}, {place}, {ago}, {date} or {date:%d.%m.%Y}"
			return fmt.Errorf("%s is not a field: use %s", found, fields)
		}
		if pattern, ok := strings.CutPrefix(found[:len(found)-1], "{date:"); ok {
			if _, err := strftime.New(pattern); err != nil {
				return fmt.Errorf("%q is not a date format: use %%d, %%e or %%-d for the day, "+
					"%%a or %%A for its name, %%m, %%b or %%B for the month, %%y or %%Y for the year, "+
					"and %%H, %%I, %%M, %%S and %%p for the time", pattern)
			}
		}
	}
	return nil
}

// Caption is CaptionOn the machine's own date.
func Caption(format, path string) string { return CaptionOn(calendar.DateOf(time.Now()), format, path) }

// CaptionOn fills in a format's fields for a file. A missing field takes the
// separator before it along, or the one after it if it is first. With no path,
// all are missing.
func CaptionOn(today calendar.Date, format, path string) string {
	facts := sync.OnceValue(func() Facts { return Read(path) })
	fields, between := field.FindAllString(format, -1), field.Split(format, -1)
	if fields == nil {
		return format
	}
	// The caption so far ends with a value, and the typed text after it is pending.
	caption, pending := "", between[0]
	for i, name := range fields {
		value, after, last := valueOf(name, path, today, facts), between[i+1], i == len(fields)-1
		if value != "" {
			caption, pending = caption+pending+value, after
			continue
		}
		pending, after = withoutBrackets(pending, after)
		switch first := caption == ""; {
		case !first && joiner.MatchString(pending):
			pending = after
		case !first, last && pending != "":
			pending = strings.TrimRightFunc(pending, separates) + after
		case !last && joiner.MatchString(after):
			pending += after[len(strings.TrimRight(after, openers)):]
		default:
			pending += strings.TrimLeftFunc(after, separates)
		}
	}
	return strings.TrimSpace(caption + pending)
}

const openers, closers = `([“«‘"'`, `)]”»’"'`

// withoutBrackets removes a pair of brackets or quotes from around a missing field.
func withoutBrackets(before, after string) (string, string) {
	for i, closer := range []rune(closers) {
		left, opened := strings.CutSuffix(before, string([]rune(openers)[i]))
		if right, closed := strings.CutPrefix(after, string(closer)); opened && closed {
			return left, right
		}
	}
	return before, after
}

func separates(r rune) bool {
	return unicode.IsSpace(r) || strings.ContainsRune(",;:-–—·•|/、，،", r)
}

func valueOf(field, path string, today calendar.Date, facts func() Facts) string {
	name, pattern, _ := strings.Cut(field[1:len(field)-1], ":")
	switch {
	case path == "":
		return ""
	case name == "name":
		return clean(stem(filepath.Base(path)))
	case name == "folder":
		whole, _ := filepath.Abs(path)
		return clean(strings.Trim(filepath.Base(filepath.Dir(whole)), string(filepath.Separator)))
	case name == "title":
		return facts().Title
	case name == "place":
		return facts().Place
	case name == "ago":
		return ago(facts().Taken, today)
	}
	return date(facts().Taken, pattern, field)
}

// date leaves a field with a bad pattern as it was typed.
func date(taken time.Time, pattern, typed string) string {
	switch {
	case taken.IsZero():
		return ""
	case pattern == "":
		return taken.Format("2 January 2006")
	}
	if words, err := strftime.Format(pattern, taken); err == nil {
		return strings.TrimSpace(words)
	}
	return typed
}
