package glsl

import (
	"errors"
	"fmt"
	"image"
	"os"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/fxdemo/fxdemo/internal/glsl/ir"
	"github.com/fxdemo/fxdemo/internal/glsl/machine"
	"github.com/fxdemo/fxdemo/internal/glsl/specialise"
	"github.com/fxdemo/fxdemo/internal/glsl/token"
	"github.com/fxdemo/fxdemo/internal/testkit"
)

const black = "\nvec4 transition(vec2 uv) { return vec4(0); }"

func compile(source string) (*Shader, error) {
	s, err := Parse("test.glsl", []byte(source))
	if err == nil {
		_, err = s.Program(nil)
	}
	return s, err
}

func TestMistakesAreNamedWhereTheyAre(t *testing.T) {
	file, err := os.ReadFile("testdata/errors.glsl")
	testkit.Must(t, err)
	marked, lines := regexp.MustCompile(`(.*) // ERROR (.+?): (.*)`), strings.Split(string(file), "\n")
	sound := strings.Split(marked.ReplaceAllString(string(file), ""), "\n")
	_, err = compile(strings.Join(sound, "\n"))
	testkit.Must(t, err)
	for i, line := range lines {
		want := marked.FindStringSubmatch(line)
		if want == nil {
			continue
		}
		sound[i] = want[1]
		_, err := compile(strings.Join(sound, "\n"))
		sound[i] = ""
		var got *token.Error
		if !errors.As(err, &got) || got.Line != i+1 || !strings.Contains(got.Message, want[3]) ||
			!strings.HasPrefix(string([]rune(want[1] + "$")[got.Column-1:]), want[2]) {
			t.Errorf("line %d: %s\ngot %v", i+1, line, err)
		}
	}
}

func TestAnErrorShowsItsLine(t *testing.T) {
	_, err := compile("// é\r\nvec4 transition(vec2 uv) {\r\n\treturn\tvec4(progres); // \x1b[2J\r\n}")
	want := `test.glsl:3:14: there is no variable called progres: did you mean progress?
    return vec4(progres); //  [2J
                ^`
	if fmt.Sprint(err) != want {
		t.Errorf("got\n%v\nwant\n%s", err, want)
	}
	for source, want := range map[string]string{
		"": "test.glsl:1:1: a GL transition must define vec4 transition(vec2 uv)",
		"\nvec4 Transition(vec2 uv) { discard; }\n\nint x;": "test.glsl:2:6: a GL transition must define",
		"vec4 transition(vec2 uv) {\n":                      "test.glsl:1:26: this { is never closed",
		"\x89PNG\r\n":                                       "test.glsl:1:1: the character",
	} {
		_, err := compile(source)
		testkit.WantError(t, err, want)
	}
}

func TestLimitsEndWhatIsTooLarge(t *testing.T) {
	doubling := func(first, next string) string {
		for i := range 40 {
			first += "\n" + strings.NewReplacer("THIS", fmt.Sprint("f", i+1), "LAST", fmt.Sprint("f", i)).Replace(next)
		}
		return first
	}
	body := func(code string) string {
		return "\nvec4 transition(vec2 uv) { float x = uv.x; " + code + "; return vec4(x); }"
	}
	chain := "float f0(float x) { return x; }"
	for i := range 3000 {
		chain += fmt.Sprintf("float f%d(float x) { return f%d(x); }\n", i+1, i)
	}
	for _, c := range []struct{ source, want string }{
		{strings.Repeat(" ", MaxSource) + black, "larger than 256 kB"},
		{doubling("#define f0 x", "#define THIS LAST + LAST") + body("x = f40"), "42:48: macros expand to more than"},
		{doubling("#define f0", "#define THIS LAST LAST") + body("f40"), "macros expand to more than"},
		{"#define F(x) x" + body(strings.Repeat("F(", 20000)+strings.Repeat(")", 20000)), "macros expand to more than"},
		{doubling("float f0(float x) { return sin(x); }", "float THIS(float x) { return LAST(LAST(x)); }") +
			body("x = f40(x)"), "too large"},
		{doubling("void f0() {}", "void THIS() { LAST(); LAST(); }") + body("f40()"), "too large"},
		{doubling("struct f0 { float a; };", "struct THIS { LAST a, b; };") + black, "more than 4096 numbers"},
		{body("float a[4000];" + strings.Repeat("a[int(x)] = x; x = a[int(x * 2.)];", 50)), "too large"},
		{chain + body("x = f3000(x)"), "nested too deeply"},
		{body(strings.Repeat("(", 100000)), "nested more than 500"},
		{body(strings.Repeat("{", 100000)), "nested more than 500"},
		{body(strings.Repeat("- ", 100000)), "nested more than 500"},
		{body("x" + strings.Repeat("+x", 100000)), "nested more than 500"},
		{body("uv" + strings.Repeat(".xy", 80000)), "nested more than 500"},
		{body(strings.Repeat("if (x > 0.) ; else ", 10000)), "nested more than 500"},
		{strings.Repeat("struct {", 30000), "nested more than 500"},
		{"#if " + strings.Repeat("(", 100000), "nested more than 500"},
	} {
		_, err := compile(c.source)
		if testkit.WantError(t, err, c.want); len(fmt.Sprint(err)) > 500 {
			t.Errorf("the message is %d bytes long", len(err.Error()))
		}
	}
}

func TestUniformsAreReadFromTheirComments(t *testing.T) {
	s, err := compile(`/* Swirls the picture.
	   More about it. */
	#define TAU 6.25
	uniform float progress, ratio; // = 0.5
	uniform float plain;
	uniform float a; // = 1.5
	uniform highp float b;//=-2
	uniform vec2 c /* = vec2(1.) */, d /* = vec2(0., 1.) */;
	uniform vec2 e, f; // = vec2(3, 4); // both
	uniform float g; // = 0.4 ; // if 0.0, there is none
	uniform bool h; // = 2
	uniform ivec2 i; /* = ivec2(4) */ // cells
	uniform vec3 j; // = 0.5
	uniform float k; // = TAU / 2. - half a turn
	uniform float l; // = 0.5; // -1..2.5 how far
	uniform int m; // = 3 [1..9]
	// from above
	uniform float n = .25;
	// = 7
	uniform float o; // (0..1) only a remark
	uniform float p[2]; // = float[](1., 2.)
	struct S { float x; sampler2D y; }; uniform S q;
	uniform float r; // Default = 2
	uniform float s; // how far // = 3
	uniform float u; // 0..9 = 4
	#if 0
	uniform float skipped; // = nonsense
	#endif` + black)
	testkit.Must(t, err)
	got := []string{s.Help}
	for _, u := range s.Uniforms {
		got = append(got, strings.TrimSpace(fmt.Sprint(u.Type, " ", u.Name, " ", u.Default, " ", u.Low, u.High, " ", u.Help)))
	}
	want := []string{
		"Swirls the picture.", "float plain [0] 0 0", "float a [1.5] 0 0", "float b [-2] 0 0", "vec2 c [1 1] 0 0",
		"vec2 d [0 1] 0 0", "vec2 e [3 4] 0 0 both", "vec2 f [3 4] 0 0 both", "float g [0.4] 0 0 if 0.0, there is none",
		"bool h [1] 0 0", "ivec2 i [4 4] 0 0 cells", "vec3 j [0.5 0.5 0.5] 0 0", "float k [3.125] 0 0 half a turn",
		"float l [0.5] -1 2.5 how far", "int m [3] 1 9", "float n [0.25] 0 0 from above", "float o [0] 0 1 only a remark",
		"float p[0] [1] 0 0", "float p[1] [2] 0 0", "float q.x [0] 0 0", "sampler2D q.y [0] 0 0",
		"float r [2] 0 0", "float s [3] 0 0", "float u [4] 0 9",
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

// code returns what is left of a shader for the left half of the stage, half way through.
func code(t *testing.T, source string) string {
	t.Helper()
	s, err := compile(source)
	testkit.Must(t, err)
	setup := &Setup{Stage: image.Pt(200, 100)}
	for _, u := range s.Uniforms {
		setup.Values = append(setup.Values, u.Default)
	}
	whole, err := s.Program(setup)
	testkit.Must(t, err)
	frame, part := machine.Frame{Stage: setup.Stage, Time: 0.5}, new(ir.Program)
	new(specialise.Specialiser).Run(part, whole, frame.Inputs(image.Rect(0, 0, 100, 100)))
	return strings.ReplaceAll(part.String(), "\n", "; ")
}

func TestFilesAsPeopleSaveThemAreTheSame(t *testing.T) {
	const clean = "#define K 2.0\nuniform float a; // = 0.25\n" +
		"vec4 transition(vec2 uv) {\n  return vec4(a * uv, K * uv.y, 1.0);\n}\n"
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	testkit.Must(t, err)
	for _, source := range []string{
		"\ufeff" + clean, utf16, strings.ReplaceAll(clean, "\n", "\r\n"), strings.ReplaceAll(clean, "\n", "\r"),
		strings.ReplaceAll(clean, " ", "\t"), strings.ReplaceAll(clean, " ", "\u00a0"), strings.TrimSpace(clean),
		"// Gaëtan 日本\n// caf\xe9 in Latin-1\n" + clean, "#version 100\n" + clean, "#version 300 es\n" + clean,
		"#ifdef GL_ES\nprecision mediump float;\n#endif\n" + clean, strings.ReplaceAll(clean, ".0", ".0f"),
		"uniform float progress;\nuniform float ratio;\n" + clean, clean + ";\n", strings.ReplaceAll(clean, "K 2", "K \\\n2"),
		"uniform sampler2D from, to;\nvec4 getToColor(vec2 p) { return texture2D(to, p); }\n" + clean,
	} {
		if got, want := code(t, source), code(t, clean); got != want {
			t.Errorf("%q gives\n%s\nwant\n%s", source, got, want)
		}
	}
}

func TestOnlyWhatAnAreaNeedsIsLeft(t *testing.T) {
	for _, c := range []struct{ body, want string }{
		{"return mix(getFromColor(uv), getToColor(uv), step(uv.x, progress));", "return to"},
		{"return length(uv - 1.) > progress ? getFromColor(uv / vec2(1)) : getToColor(uv.yx);", "return from"},
		{"if (uv.x > .6) for (;;) {} return getToColor(uv);", "return to"},
		{"float s = 0.; for (int i = 0; i < 4; i++) s += progress; return vec4(uv.x * s, 0, 0, 1);",
			"%10 = mul u 2; %11 = pack %10 0 0; return %11"},
		{"return vec4(sin(floor(uv.x * 2.)), sin(uv.y), sin(uv.y), 1);", "%10 = sin v; %11 = pack 0 %10 %10; return %11"},
	} {
		if got := code(t, "vec4 transition(vec2 uv) { "+c.body+" }"); got != c.want {
			t.Errorf("%s\ngot  %s\nwant %s", c.body, got, c.want)
		}
	}
}
