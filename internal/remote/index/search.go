package index

import (
	"cmp"
	"path/filepath"
	"regexp"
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

// A date is a day, a month or a year. A part that is 0 may be any.
type date struct {
	year, day int
	month     time.Month
}

func (d date) holds(taken calendar.Date) bool {
	year, month, day := taken.In(time.UTC).Date()
	return cmp.Or(d.year, year) == year && cmp.Or(d.month, month) == month && cmp.Or(d.day, day) == day
}

// layouts are how dates are typed, with a hyphen for any separator. 03/04/2026 fits two, and finds both days.
var layouts = strings.Fields(`2006 2006-1 2006-1-2 20060102 1-2006 2-1-2006 1-2-2006 2-1-06 1-2-06 2-1 1-2
	Jan-2006 2-Jan-2006 2-Jan-06`)

var (
	separators = strings.NewReplacer("/", "-", ".", "-", "–", "-")
	spacedDate = regexp.MustCompile(`(\d\.) +(\d)`) // as in 15. 1. 2026
)

// datesOf returns the dates that a word may stand for.
func datesOf(text string) (dates []date) {
	for _, layout := range layouts {
		t, err := time.Parse(layout, separators.Replace(strings.TrimSuffix(text, ".")))
		if err != nil {
			continue
		}
		var d date
		if strings.Contains(layout, "06") {
			d.year = t.Year()
		}
		if strings.ContainsAny(layout, "1J") {
			d.month = t.Month()
		}
		if strings.Contains(strings.Replace(layout, "2006", "", 1), "2") {
			d.day = t.Day()
		}
		dates = append(dates, d)
	}
	for month := time.January; month <= time.December; month++ {
		if len(text) >= 3 && strings.HasPrefix(strings.ToLower(month.String()), text) {
			dates = append(dates, date{month: month})
		}
	}
	return dates
}

// A word is one of a search's.
type word struct {
	text  string
	dates []date
	isDay bool // it is a number beside a month
}

func parse(search string) (words []word) {
	search = fold(search)
	for spacedDate.MatchString(search) {
		search = spacedDate.ReplaceAllString(search, "$1$2")
	}
	hasMonth := false
	for text := range strings.FieldsFuncSeq(search, func(r rune) bool { return unicode.IsSpace(r) || r == ',' }) {
		w := word{text: text, dates: datesOf(text)}
		words, hasMonth = append(words, w), hasMonth || len(w.dates) > 0 && w.dates[0] == date{month: w.dates[0].month}
	}
	for i, w := range words {
		if day, err := strconv.Atoi(strings.TrimRight(w.text, "stndrh.")); err == nil && hasMonth && day >= 1 && day <= 31 {
			words[i] = word{strconv.Itoa(day), []date{{day: day}}, true}
		}
	}
	return words
}

func (w word) matches(folder, name string, taken calendar.Date) bool {
	switch {
	case taken != 0 && slices.ContainsFunc(w.dates, func(d date) bool { return d.holds(taken) }):
		return true
	case w.isDay: // the 5 of "5 May" is not to find IMG_0153
		return slices.Contains(strings.FieldsFunc(folder+name, func(r rune) bool { return r < '0' || r > '9' }), w.text)
	case strings.Contains(w.text, "/"):
		return strings.Contains(folder+name, w.text)
	}
	return strings.Contains(name, w.text) || strings.Contains(folder, w.text)
}

// Matcher returns a function that says whether a file answers a search. Each word must be in its name or in
// what folderOf calls its folder, or be a part of the date on which it was taken.
func Matcher(search string, folderOf func(path string) string) func(*File) bool {
	words := parse(search)
	var folder, folded string // of the last file, which most files share
	return func(f *File) bool {
		if len(words) == 0 {
			return true
		}
		own, name := filepath.Split(f.Path)
		if own != folder || folded == "" {
			folder, folded = own, fold(folderOf(f.Path))+"/"
		}
		name, taken := fold(name), f.Facts().Day
		return !slices.ContainsFunc(words, func(w word) bool { return !w.matches(folded, name, taken) })
	}
}
