package text

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/go-text/typesetting/bidi"
	"github.com/go-text/typesetting/di"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/language"
	"github.com/go-text/typesetting/segmenter"
	"github.com/go-text/typesetting/shaping"
	"golang.org/x/image/math/fixed"
	classes "golang.org/x/text/unicode/bidi"
	"golang.org/x/text/unicode/norm"
)

// maxLetters is how much of a text is shown. An ellipsis stands for the rest.
const maxLetters = 4000

const ellipsis = "…"

// plain joins accents to their letters, which macOS stores apart, and makes
// spaces of control characters.
func plain(line string) string {
	return norm.NFC.String(strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp) {
			return ' '
		}
		return r
	}, line))
}

// tidy returns the lines of a text that are not blank, with single spaces.
func tidy(words string) (lines [][]rune) {
	count := 0
	for at := range words {
		count++
		if count > maxLetters {
			words = words[:at] + ellipsis
			break
		}
	}
	for line := range strings.Lines(words) {
		if fields := strings.FieldsFunc(plain(line), func(r rune) bool { return r == ' ' }); len(fields) > 0 {
			lines = append(lines, []rune(strings.Join(fields, " ")))
		}
	}
	return lines
}

// clusters splits text into what a reader takes for single letters.
func clusters(text []rune) (all [][]rune) {
	var segments segmenter.Segmenter
	segments.Init(text)
	for graphemes := segments.GraphemeIterator(); graphemes.Next(); {
		all = append(all, graphemes.Grapheme().Text)
	}
	return all
}

// A paragraph is shaped text, in its fonts' own units, and so of any size.
type paragraph struct {
	text        []rune
	rightToLeft bool
	runs        []run // in reading order
	breaks      []int // where a line may end
	boundaries  []int // where it may end if a word is too long
}

// A run has one font, script and direction. Its glyphs go from left to right.
type run struct {
	shaping.Output
	level int // of nested directions: odd is right to left
}

// A shaper holds what one goroutine needs to shape text.
type shaper struct {
	fonts    *Fonts
	harfbuzz shaping.HarfbuzzShaper
	faces    map[*font.Font]*font.Face
}

func newShaper(fonts *Fonts) *shaper {
	return &shaper{fonts: fonts, faces: map[*font.Font]*font.Face{}}
}

// shapeAll shapes each line of a text.
func (s *shaper) shapeAll(words string) (paragraphs []*paragraph) {
	lines := tidy(words)
	latin := s.latinFor(slices.Concat(lines...))
	for _, line := range lines {
		paragraphs = append(paragraphs, s.shape(line, latin))
	}
	return paragraphs
}

// latinFor returns the font to stand in for the built-in one. If that lacks some
// of an alphabet, as of Vietnamese, borrowed letters would stick out of their words.
func (s *shaper) latinFor(text []rune) *font.Font {
	for i, r := range text {
		extended := r > unicode.MaxLatin1 && unicode.In(r, unicode.Latin, unicode.Greek, unicode.Cyrillic)
		if s.fonts.choice == nil && extended {
			if found := s.fonts.find(text[i:i+1], nil); found != nil && found != builtin() {
				return found
			}
		}
	}
	return builtin()
}

func (s *shaper) shape(text []rune, latin *font.Font) *paragraph {
	levels, rightToLeft := levelsOf(text)
	p := &paragraph{text: text, rightToLeft: rightToLeft, breaks: breaksIn(text)}
	var input shaping.Input // of the run so far
	flush := func() {
		if input.RunEnd > input.RunStart {
			p.runs = append(p.runs, run{s.harfbuzz.Shape(input), levels[input.RunStart]})
		}
	}
	var previous *font.Font
	for _, cluster := range clusters(text) {
		// Failing all else, the letter shows without its marks, or as a box.
		typeface := s.fonts.find(cluster, previous)
		if typeface == nil {
			typeface = cmp.Or(s.fonts.find(cluster[:1], nil), builtin())
		}
		if typeface == builtin() && covers(latin.Cmap, cluster) {
			typeface = latin
		}
		at, script := input.RunEnd, language.LookupScript(cluster[0])
		otherScript := script.Strong() && input.Script.Strong() && script != input.Script
		if typeface != previous || levels[at] != levels[input.RunStart] || otherScript {
			flush()
			size := fixed.I(int(typeface.Upem()))
			input = shaping.Input{Text: text, RunStart: at, Face: s.face(typeface), Size: size, Script: script}
			if levels[at]%2 == 1 {
				input.Direction = di.DirectionRTL
			}
		}
		if script.Strong() {
			input.Script = script
		}
		input.RunEnd, previous = at+len(cluster), typeface
		if !splitsSyllable(text, input.RunEnd) {
			p.boundaries = append(p.boundaries, input.RunEnd)
		}
	}
	flush()
	return p
}

func (s *shaper) face(typeface *font.Font) *font.Face {
	if s.faces[typeface] == nil {
		s.faces[typeface] = font.NewFace(typeface)
	}
	return s.faces[typeface]
}

// splitsSyllable reports whether a place parts a Thai or Lao vowel from its consonant.
func splitsSyllable(text []rune, at int) bool {
	return at < len(text) &&
		(strings.ContainsRune("เแโใไເແໂໃໄ", text[at-1]) || strings.ContainsRune("ะาๅๆະາ", text[at]))
}

// breaksIn follows Unicode's rules, but keeps Korean words whole.
func breaksIn(text []rune) (breaks []int) {
	var segments segmenter.Segmenter
	segments.Init(text)
	for lines := segments.LineIterator(); lines.Next(); {
		end := lines.Line().Offset + len(lines.Line().Text)
		if end == len(text) || !unicode.Is(unicode.Hangul, text[end-1]) || !unicode.Is(unicode.Hangul, text[end]) {
			breaks = append(breaks, end)
		}
	}
	return breaks
}

func classOf(r rune) classes.Class {
	properties, _ := classes.LookupRune(r)
	return properties.Class()
}

// levelsOf returns each rune's level, and the direction of the first letter.
func levelsOf(text []rune) (levels []int, rightToLeft bool) {
	first := slices.IndexFunc(text, func(r rune) bool {
		return slices.Contains([]classes.Class{classes.L, classes.R, classes.AL}, classOf(r))
	})
	rightToLeft = first >= 0 && classOf(text[first]) != classes.L
	levels = make([]int, len(text))
	runs := new(bidi.Paragraph).Segment(text, bidi.Neutral)
	for i := range runs.NumRuns() {
		// The library joins levels 0 and 2, so the number that ends a passage
		// from right to left has to be told from the words after it.
		r := runs.Run(i)
		number := r.Start
		if i > 0 {
			number += numberLength(text[r.Start:r.End])
		}
		for at := r.Start; at < r.End; at++ {
			if !r.IsLeftToRight() {
				levels[at] = 1
			} else if rightToLeft || at < number || classOf(text[at]) == classes.AN {
				levels[at] = 2
			}
		}
	}
	return levels, rightToLeft
}

// numberLength returns the length of the number that text starts with.
func numberLength(text []rune) (length int) {
	for i, r := range text {
		switch class := classOf(r); {
		case class == classes.EN, class == classes.AN, class == classes.ET && length == i:
			length = i + 1
		case class != classes.ES && class != classes.CS:
			return length
		}
	}
	return length
}
