package index

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"github.com/fxdemo/fxdemo/internal/value/calendar"
)

// unaccented are the letters and signs that Unicode does not take apart, as people type them.
var unaccented = strings.NewReplacer("ø", "o", "ł", "l", "đ", "d", "ı", "i", "æ", "ae", "œ", "oe", "’", "'", `\`, "/")

// fold returns text in lower case and without accents, whichever Unicode form it is in.
func fold(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf || r == '\\' }) {
		return strings.ToLower(text)
	}
	return unaccented.Replace(strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return r
	}, cases.Fold().String(norm.NFKD.String(text))))
}

// A word is one of a search's, and the part of a date that it may also stand for.
type word struct {
	text      string
	year, day int // 0 for any
	month     time.Month
}

func (w word) isDate() bool { return w.year != 0 || w.month != 0 || w.day != 0 }

func parse(search string) (words []word) {
	hasMonth := false
	for text := range strings.FieldsFuncSeq(fold(search), func(r rune) bool { return unicode.IsSpace(r) || r == ',' }) {
		w := word{text: text}
		for _, layout := range []string{"2006", "2006-1", "2006-1-2"} {
			if t, err := time.Parse(layout, text); err == nil {
				parts := []int{t.Year(), int(t.Month()), t.Day()}
				clear(parts[1+strings.Count(layout, "-"):])
				w.year, w.month, w.day = parts[0], time.Month(parts[1]), parts[2]
			}
		}
		for month := time.January; month <= time.December; month++ {
			if len(text) >= 3 && strings.HasPrefix(strings.ToLower(month.String()), text) {
				w.month, hasMonth = month, true
			}
		}
		words = append(words, w)
	}
	for i, w := range words {
		if day, err := strconv.Atoi(strings.TrimRight(w.text, "stndrh.")); err == nil && hasMonth && day >= 1 && day <= 31 {
			words[i].day, words[i].text = day, strconv.Itoa(day)
		}
	}
	return words
}

func (w word) matches(folder, name string, taken calendar.Date) bool {
	if w.isDate() && taken != 0 {
		year, month, day := taken.In(time.UTC).Date()
		if (w.year == 0 || w.year == year) && (w.month == 0 || w.month == month) && (w.day == 0 || w.day == day) {
			return true
		}
	}
	switch {
	case w.day != 0 && w.year == 0: // the 5 of "5 May" is not to find IMG_0153
		return slices.Contains(strings.FieldsFunc(folder+name, func(r rune) bool { return r < '0' || r > '9' }), w.text)
	case strings.Contains(w.text, "/"):
		return strings.Contains(folder+name, w.text)
	}
	return strings.Contains(name, w.text) || strings.Contains(folder, w.text)
}

// Matcher returns a function that says whether a file answers a search. Each word
// must be somewhere in its path, or be a part of the date on which it was taken.
func Matcher(search string) func(*File) bool {
	words := parse(search)
	var folder, folded string // of the last file, which most files share
	return func(f *File) bool {
		if len(words) == 0 {
			return true
		}
		own, name := filepath.Split(f.Path)
		if own != folder {
			folder, folded = own, fold(own)
		}
		name, taken := fold(name), f.Facts().Day
		return !slices.ContainsFunc(words, func(w word) bool { return !w.matches(folded, name, taken) })
	}
}
