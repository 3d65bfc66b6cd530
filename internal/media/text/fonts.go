package text

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"golang.org/x/image/font/gofont/gomedium"

	"github.com/fxdemo/fxdemo/internal/host/disk"
)

// Fonts are a first choice, the built-in font and the system's, in that order.
// Any number of goroutines may use them.
type Fonts struct {
	choice *font.Font // or nil
	stamp  disk.Stamp
}

var (
	defaults Fonts
	opened   sync.Map // of *Fonts, by path
	builtin  = sync.OnceValue(func() *font.Font {
		typeface, _ := parse(bytes.NewReader(gomedium.TTF), 0) // built in, so it cannot fail
		typeface.Cmap = withPlainZero(typeface)
		return typeface
	})
)

// plainZero is a font's letters, with another glyph for its zero.
type plainZero struct {
	font.Cmap
	zero font.GID
}

func (c plainZero) Lookup(r rune) (font.GID, bool) {
	if r == '0' {
		return c.zero, true
	}
	return c.Cmap.Lookup(r)
}

// withPlainZero takes the slash out of dates and prices. The Go fonts have a zero
// without one, which only its name leads to.
func withPlainZero(typeface *font.Font) font.Cmap {
	for glyph := range font.GID(math.MaxUint16) {
		if typeface.GlyphName(glyph) == "zero.empty" {
			return plainZero{typeface.Cmap, glyph}
		}
	}
	return typeface.Cmap
}

// Open returns the fonts whose first choice is the file at path, unless that is
// empty. It reads the file again only if it has changed.
func Open(path string) (*Fonts, error) {
	if path == "" {
		return &defaults, nil
	}
	stamp := disk.StampOf(path)
	if known, ok := opened.Load(path); ok && known.(*Fonts).stamp == stamp {
		return known.(*Fonts), nil
	}
	choice, err := load(path, 0)
	if err != nil {
		return nil, disk.Error(path, err)
	}
	fonts := &Fonts{choice, stamp}
	opened.Store(path, fonts)
	return fonts, nil
}

func load(path string, index int) (*font.Font, error) {
	file, length, err := disk.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	typeface, err := parse(io.NewSectionReader(file, 0, length), index)
	if err != nil {
		return nil, fmt.Errorf("not a TrueType or OpenType font: %w", err)
	}
	return typeface, nil
}

func parse(content opentype.Resource, index int) (typeface *font.Font, err error) {
	defer func() {
		if recover() != nil {
			err = errors.New("it is damaged")
		}
	}()
	loaders, err := opentype.NewLoaders(content)
	if err != nil {
		return nil, err
	}
	return font.NewFont(loaders[index])
}

const emojiSelector = '\ufe0f'

// invisible reports whether a rune only steers others, and needs no glyph.
func invisible(r rune) bool {
	return unicode.In(r, unicode.Cf, unicode.Cc, unicode.Variation_Selector)
}

func covers(letters font.Cmap, cluster []rune) bool {
	return !slices.ContainsFunc(cluster, func(r rune) bool {
		_, found := letters.Lookup(r)
		return !found && !invisible(r)
	})
}

// find returns the font for a letter and its marks, or nil. The neighbour, which
// may be nil, lends punctuation to its script.
func (f *Fonts) find(cluster []rune, neighbour *font.Font) *font.Font {
	if slices.Contains(cluster, emojiSelector) {
		if emoji := systemFont(cluster); emoji != nil {
			return emoji
		}
	}
	if !unicode.IsPunct(cluster[0]) {
		neighbour = nil
	}
	for _, candidate := range []*font.Font{f.choice, builtin(), neighbour} {
		if candidate != nil && covers(candidate.Cmap, cluster) {
			return candidate
		}
	}
	return systemFont(cluster)
}

// Missing returns the letters of some words that no font has, each once, and the
// Debian packages that have them, with spaces between.
func (f *Fonts) Missing(words string) (letters, debianPackage string) {
	var packages []string
	for _, line := range tidy(words) {
		for _, cluster := range clusters(line) {
			if f.find(cluster, nil) != nil {
				continue
			}
			for _, r := range cluster {
				if !strings.ContainsRune(letters, r) && f.find([]rune{r}, nil) == nil {
					letters, packages = letters+string(r), append(packages, f.packageFor(r))
				}
			}
		}
	}
	slices.Sort(packages)
	return letters, strings.TrimSpace(strings.Join(slices.Compact(packages), " "))
}

// packageFor returns the package that has a letter, unless it is installed and so has not.
func (f *Fonts) packageFor(r rune) string {
	for _, sample := range "🥳𠮷𒀀" { // which few other fonts have
		if packageFor(sample) == packageFor(r) && f.find([]rune{sample}, nil) == nil {
			return packageFor(r)
		}
	}
	return ""
}

func packageFor(r rune) string {
	switch {
	case r >= 0x1f1e6 && r <= 0x1faff, r >= 0x2600 && r <= 0x27bf:
		return "fonts-noto-color-emoji"
	case !unicode.IsGraphic(r): // private, or not a letter yet
		return ""
	case unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Bopomofo),
		r >= 0x3000 && r <= 0x33ff, r >= 0xff00 && r <= 0xffef:
		return "fonts-noto-cjk"
	}
	return "fonts-noto-core"
}

// Usual returns the fonts with no first choice.
func Usual() *Fonts { return &defaults }
