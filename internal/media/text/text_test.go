package text

import (
	"bytes"
	"image"
	"image/color"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
	"pgregory.net/rapid"

	"github.com/fxdemo/fxdemo/internal/testkit"
)

func needFonts(t *testing.T, words string) {
	t.Helper()
	if letters, packages := defaults.Missing(words); letters != "" {
		t.Skip(packages, "is not installed")
	}
}

func TestAZeroHasNoSlash(t *testing.T) {
	pen := NewPen(100)
	page := testkit.Flat(pen.Width("0"), pen.Line(), testkit.Black)
	pen.Write(page, image.Point{}, testkit.White, "0")
	strokes := 0
	for x, y := page.Rect.Dx()/2, 1; y < page.Rect.Dy(); y++ {
		if page.RGBAAt(x, y).R > 127 && page.RGBAAt(x, y-1).R <= 127 {
			strokes++
		}
	}
	if strokes != 2 || pen.Width("0") != pen.Width("8") {
		t.Errorf("a line down its middle crosses %d strokes, and it is %d wide", strokes, pen.Width("0"))
	}
}

func TestLatinIsAsXImageDrawsItAndNeedsNoSystemFont(t *testing.T) {
	defer func(usual func() []installed) { systemFonts = usual }(systemFonts)
	systemFonts = func() []installed { panic("the system's fonts were listed") }
	const words = "The quick fox's office: 12:34,  ½ ÉÅçñ (fluff) Москва… →"
	typeface, err := opentype.Parse(gomedium.TTF)
	testkit.Must(t, err)
	for _, size := range []int{10, 15, 38} {
		hinted := &opentype.FaceOptions{Size: float64(size), DPI: 72, Hinting: font.HintingFull}
		face, err := opentype.NewFace(typeface, hinted)
		testkit.Must(t, err)
		got, want, pen := testkit.Flat(1200, 60, Paper), testkit.Flat(1200, 60, Paper), NewPen(size)
		drawer := font.Drawer{Dst: want, Src: image.NewUniform(Bright), Face: face, Dot: fixed.P(3, 2+size*11/10)}
		drawer.DrawString(words)
		pen.Write(got, image.Pt(3, 2), Bright, words)
		largest, mean := testkit.Difference(got, want)
		if largest > 0 || pen.Width(words) != font.MeasureString(face, words).Ceil() {
			t.Errorf("size %d is %d wide, and off by up to %d, %.4f on average", size, pen.Width(words), largest, mean)
		}
	}
	defaults.Title(words+"\n\t\x00", image.Pt(99, 99), Look{}, nil)
}

func TestOrderOnTheScreen(t *testing.T) {
	needFonts(t, "אב")
	for typed, want := range map[string]string{ // each from left to right
		"a אב 12, c":   "a 12 בא, c",
		"אב 1.5% cd!":  "!cd 1.5% בא",
		"אב ab cd גד":  "דג ab cd בא",
		"a אב 3 גד 45": "a 45 דג 3 בא",
	} {
		l, got := NewPen(20).set(typed), ""
		for _, g := range l.glyphs() {
			got += string(l.text[g.TextIndex()])
		}
		if got != want {
			t.Errorf("%q shows as %+q, want %+q", typed, got, want)
		}
	}
}

func glyphsOf(words string) (ids []int) {
	for _, g := range NewPen(20).set(words).glyphs() {
		if g.Width != 0 {
			ids = append(ids, int(g.GlyphID))
		}
	}
	return ids
}

func TestShaping(t *testing.T) {
	needFonts(t, "بक👍")
	for _, one := range []string{"क्ष", "👨‍👩‍👧‍👦", "🇫🇷", "👍🏽", "1️⃣", "e\u0302\u0301"} {
		if ids := glyphsOf(one); len(ids) != 1 || ids[0] == 0 {
			t.Errorf("%s is the glyphs %v, want one", one, ids)
		}
	}
	if slices.Equal(glyphsOf("ممم"), slices.Repeat(glyphsOf("م"), 3)) {
		t.Error("Arabic is not joined")
	}
	heart := defaults.Label("❤️", 40, image.Pt(200, 200))
	if c := heart.RGBAAt(heart.Rect.Dx()/2, heart.Rect.Dy()/2); c.R < 200 || c.G > 100 {
		t.Errorf("a heart is %v", c)
	}
}

func TestWrap(t *testing.T) {
	pen := NewPen(20)
	got := pen.Wrap("one  two three\n\nfour five six seven", pen.Width("four five si…"), 3)
	if !slices.Equal(got, []string{"one two", "three", "four five si…"}) {
		t.Errorf("got %q", got)
	}
	needFonts(t, "天。")
	if got := pen.Wrap("天气很好。明年", 85, 9); !slices.Equal(got, []string{"天气很", "好。明年"}) {
		t.Errorf("got %q", got)
	}
}

func TestTheLastWordAlwaysShows(t *testing.T) {
	long, stage := strings.Repeat("word\n", 7)+strings.Repeat("and so on ", 60), image.Pt(640, 360)
	for name, draw := range map[string]func(string) *image.RGBA{
		"label": func(words string) *image.RGBA { return defaults.Label(words, 24, stage.Div(2)) },
		"title": func(words string) *image.RGBA { return defaults.Title(words, stage, Look{}, nil) },
	} {
		if bytes.Equal(draw(long+"1").Pix, draw(long+"2").Pix) {
			t.Errorf("a %s is cut", name)
		}
	}
	if lines := tidy(strings.Repeat("é", 1<<20)); len(lines[0]) != maxLetters+1 || lines[0][maxLetters] != '…' {
		t.Errorf("a huge text keeps %d letters", len(lines[0]))
	}
}

func TestAnyTextFitsAnyBox(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		letters := rapid.RuneFrom([]rune("a W1\n\u202e\u2067\u200d\u0301\ufe0f\u0085\x00אمเ्क天。👍"))
		words := rapid.StringOfN(letters, 0, 40, -1).Draw(t, "words")
		box := image.Pt(rapid.IntRange(1, 200).Draw(t, "width"), rapid.IntRange(1, 200).Draw(t, "height"))
		NewPen(9).Width(words)
		for _, layer := range []*image.RGBA{
			defaults.Label(words, 20, box), defaults.Title(words, box, Look{}, nil), defaults.Title(words, box, Look{},
				color.White),
		} {
			if !layer.Rect.In(image.Rectangle{Max: box}) {
				t.Fatalf("%v is outside", layer.Rect)
			}
			for i, level := range layer.Pix {
				if level > layer.Pix[i|3] {
					t.Fatalf("byte %d is not premultiplied", i)
				}
			}
		}
	})
}

func TestTitleInkStandsOut(t *testing.T) {
	inks := map[color.Color]color.RGBA{testkit.White: Paper, Accent: Paper, testkit.Blue: Bright, nil: Bright}
	for ground, ink := range inks {
		layer := defaults.Title("I", image.Pt(640, 360), Look{}, ground)
		if got := layer.RGBAAt(320, (layer.Rect.Min.Y+layer.Rect.Max.Y)/2); got != ink {
			t.Errorf("over %v the ink is %v", ground, got)
		}
	}
}

func TestAChosenFont(t *testing.T) {
	path := testkit.Write(t, t.TempDir(), "mono.ttf", gomono.TTF)
	fonts, err := Open(path)
	testkit.Must(t, err)
	var all sync.WaitGroup
	for range 3 {
		all.Go(func() {
			if again, _ := Open(path); again != fonts || fonts.Pen(20).Width("iii") != fonts.Pen(20).Width("WWW") {
				t.Error("the font is not kept, or not used")
			}
		})
	}
	all.Wait()
	testkit.Must(t, os.WriteFile(path, gomono.TTF[:999], 0o666))
	_, err = Open(path)
	testkit.WantError(t, err, "mono.ttf: not a TrueType or OpenType font")
}

func TestMissing(t *testing.T) {
	defer func(usual func() []installed) { systemFonts = usual }(systemFonts)
	systemFonts = func() []installed { return nil }
	letters, packages := defaults.Missing("é 서울서 ก\n👍\u200d\ue000")
	if letters != "서울ก👍\ue000" || packages != "fonts-noto-cjk fonts-noto-color-emoji fonts-noto-core" {
		t.Errorf("got %q and %q", letters, packages)
	}
}

// FuzzLabel checks that any words stay within their room.
func FuzzLabel(f *testing.F) {
	for _, words := range []string{
		"Back at two\n\u202e%s", "عربي 12 (x)", "क्षि 日本語。🎂👨‍👩‍👧", "e\u0301\u0301\xff\x00",
	} {
		f.Add(words)
	}
	room := image.Pt(120, 60)
	f.Fuzz(func(t *testing.T, words string) {
		if size := Usual().Label(words, 12, room).Rect.Size(); size.X > room.X || size.Y > room.Y {
			t.Errorf("%q takes %v", words, size)
		}
	})
}
