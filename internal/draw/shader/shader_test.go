package shader

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"math"
	"os"
	"reflect"
	"testing"
	"time"

	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/compute/timing"
	"github.com/fxdemo/fxdemo/internal/draw/schema"
	"github.com/fxdemo/fxdemo/internal/draw/wipe"
	"github.com/fxdemo/fxdemo/internal/testkit"
)

const total = 1000 * time.Millisecond

func compile(t testing.TB, source string) *Program {
	t.Helper()
	p, err := Compile("test.glsl", []byte(source))
	testkit.Must(t, err)
	return p
}

// function returns the shader that has a body.
func function(body string) string { return "vec4 transition(vec2 uv) {\n" + body + "\n}" }

var fade = function("return mix(getFromColor(uv), getToColor(uv), progress);")

func open(t testing.TB, p *Program, view pixels.View, s Settings) *Transition {
	t.Helper()
	opened, err := p.Open(view, s)
	testkit.Must(t, err)
	return opened
}

func noise(size image.Point) (from, to *image.RGBA) {
	return testkit.Noise(size.X, size.Y, 1), testkit.Noise(size.X, size.Y, 2)
}

// frame draws a moment, in thousandths, between two pictures of noise.
func frame(t testing.TB, p *Program, size image.Point, s Settings, moment int) *image.RGBA {
	t.Helper()
	from, to := noise(size)
	dst, opened := testkit.Noise(size.X, size.Y, 3), open(t, p, pixels.Whole(size), s)
	opened.Mix(dst, from, to, timing.Never, time.Duration(moment)*time.Millisecond, total)
	testkit.Must(t, opened.Err())
	return dst
}

func same(t *testing.T, what string, got, want image.Image) {
	t.Helper()
	if largest, _ := testkit.Difference(got, want); largest > 0 {
		t.Errorf("%s is out by up to %d", what, largest)
	}
}

func TestTheLanguage(t *testing.T) {
	source, err := os.ReadFile("testdata/language.glsl")
	testkit.Must(t, err)
	if c := frame(t, compile(t, string(source)), image.Pt(3, 2), Settings{}, 500).RGBAAt(1, 1); c.B != 255 {
		t.Errorf("language.glsl:%d does not hold", 256*int(c.R)+int(c.G))
	}
}

func TestAColourIsLaidOverBlack(t *testing.T) {
	for body, want := range map[string]color.RGBA{
		"return vec4(2, .5, -1, 9);":                          {255, 128, 0, 255},
		"return vec4(1, 1, 1, 0);":                            {0, 0, 0, 255},
		"return vec4(1, .2, 0, 1) * .5;":                      {128, 26, 0, 255},
		"return vec4(sqrt(-uv.x), 1. / (uv.x - uv.x), 0, 1);": {0, 255, 0, 255},
		"if (uv.x > 0.) discard; return vec4(1);":             {0, 0, 0, 255},
		"for (;;) if (uv.x++ > 9.) discard;":                  {0, 0, 0, 255},
		"return uv.x < 0. ? vec4(sqrt(-uv.x)) : vec4(1);":     {255, 255, 255, 255},
	} {
		if got := frame(t, compile(t, function(body)), image.Pt(2, 2), Settings{}, 500).RGBAAt(0, 0); got != want {
			t.Errorf("%s gives %v, want %v", body, got, want)
		}
	}
}

// within returns a copy of part of a picture, in the middle of wider rows of something else.
func within(picture *image.RGBA, part image.Rectangle) *image.RGBA {
	wider := image.NewRGBA(part.Inset(-3))
	copy(wider.Pix, bytes.Repeat([]byte{7}, len(wider.Pix)))
	pixels.Copy(wider, picture, part)
	return wider.SubImage(part).(*image.RGBA)
}

func TestAnySizeStrideAndOrderGiveTheSamePicture(t *testing.T) {
	logo, err := NewPicture(testkit.Noise(40, 1, 4))
	testkit.Must(t, err)
	p := compile(t, "uniform sampler2D s;"+function(
		"return vec4(1, .5, .2, 1) * mix(getFromColor(uv * 1.3 - .1), getToColor(uv), texture2D(s, uv).r);"))
	s := Settings{Pictures: map[string]*Picture{"s": logo}}
	for _, size := range []image.Point{{1, 1}, {1, 9}, {9, 1}, {2, 2}, {63, 17}, {65, 129}, {577, 5}} {
		view := pixels.Whole(size)
		view.BGRA = true
		from, to := noise(size)
		dst := within(from, view.Tile)
		from, to = view.Order(within(from, view.Tile)), view.Order(within(to, view.Tile))
		open(t, p, view, s).Mix(dst, from, to, timing.Never, total/2, total)
		same(t, fmt.Sprint(size), view.Order(dst), frame(t, p, size, s, 500))
		for y := range size.Y {
			if row := dst.Pix[y*dst.Stride:]; row[4*size.X-1] != 255 || !bytes.Equal(row[4*size.X:][:4], []byte{7, 7, 7, 7}) {
				t.Fatalf("at %v, row %d ends in %v", size, y, row[4*size.X-4:][:8])
			}
		}
	}
}

func TestALocalShaderCrossesAWall(t *testing.T) {
	size, tile := image.Pt(300, 200), image.Rect(150, 100, 300, 200)
	view := pixels.View{Stage: size, Tile: tile}
	from, to := noise(size)
	for _, s := range []Settings{{}, {Levels: schema.NewRecipe("iris").Draw(size), Softness: 0.5}} {
		for _, p := range []*Program{Own("leak"), Own("shape")} {
			dst := view.Canvas()
			open(t, p, view, s).Mix(dst, within(from, tile), within(to, tile), timing.Never, total*6/10, total)
			same(t, p.shader.Name, dst, frame(t, p, size, s, 600).SubImage(tile))
		}
	}
	_, err := compile(t, "uniform vec2 shift;"+function("return getToColor(uv + shift);")).Open(view, Settings{})
	testkit.WantError(t, err, "cannot cross a wall")
}

func TestASteeredFadeIsTheSmoothWipe(t *testing.T) {
	size := image.Pt(330, 100)
	from, to := noise(size)
	want := image.NewRGBA(from.Rect)
	for _, levels := range []*image.Gray16{schema.NewRecipe("clouds").Draw(size), image.NewGray16(from.Rect)} {
		for _, softness := range []float64{0, 0.1, 0.5, 1} {
			for _, moment := range []int{1, 310, 777, 999} {
				elapsed := time.Duration(moment) * time.Millisecond
				wipe.New(wipe.Smooth(softness), levels, from.Rect).Mix(want, from, to, timing.Never, elapsed, total)
				got := frame(t, compile(t, fade), size, Settings{Levels: levels, Softness: softness}, moment)
				if largest, _ := testkit.Difference(got, want); largest > 2 {
					t.Errorf("with a softness of %g, at %d, it is out by %d", softness, moment, largest)
				}
			}
		}
	}
}

func TestOnlyTheBandIsShaded(t *testing.T) {
	size := image.Pt(1280, 32)
	ramp := image.NewGray16(image.Rectangle{Max: size})
	for i := range size.X * size.Y {
		ramp.SetGray16(i%size.X, i/size.X, color.Gray16{Y: uint16(i % size.X * 50)})
	}
	// Outside the band, this would never end.
	p := compile(t, function("while (progress == 0. || progress == 1.) {} return vec4(1);"))
	from, to := noise(size)
	got := frame(t, p, size, Settings{Levels: ramp, Softness: 0.1}, 500)
	left, band, right := image.Rect(0, 0, 570, 32), image.Rect(580, 0, 700, 32), image.Rect(710, 0, 1280, 32)
	same(t, "before the edge", got.SubImage(left), from.SubImage(left))
	same(t, "the band", got.SubImage(band), testkit.Flat(120, 32, color.White))
	same(t, "behind the edge", got.SubImage(right), to.SubImage(right))

	heavy := compile(t, function("for (int i = 0; i < 50; i++) uv = sin(uv.yx * uv + 1.); return getToColor(uv);"))
	view := pixels.Whole(size)
	all := open(t, heavy, view, Settings{}).Cost()
	steered := open(t, heavy, view, Settings{Levels: ramp, Softness: 0.1}).Cost()
	if steered > all/3 || steered < all/20 {
		t.Errorf("a tenth of the stage costs %v, and all of it %v", steered, all)
	}
}

func TestARunawayIsAnErrorAndACrossfade(t *testing.T) {
	size := image.Pt(600, 300)
	for body, line := range map[string]int{
		"while (true) {}\nreturn vec4(1);":                                                       2,
		"float x = 0.;\nif (uv.x > .99 && uv.y < .01)\nfor (;;) x++;\nreturn vec4(x);":           4,
		"for (;;)\nfor (float x = 0.; x < uv.x; x += .01) uv.y++;\nreturn vec4(1);":              2,
		"for (float x = 0.; x < uv.x; x += .1)\nwhile (uv.y > 0.) uv.y++;\nreturn vec4(1);":      3,
		"vec4 c;\nfor (int i = 0; i < 10000000; i++) c += getToColor(uv * float(i));\nreturn c;": 3,
	} {
		from, to := noise(size)
		dst, opened := image.NewRGBA(from.Rect), open(t, compile(t, function(body)), pixels.Whole(size), Settings{})
		opened.Mix(dst, from, to, timing.Never, total/4, total)
		if got := (*Error)(nil); !errors.As(opened.Err(), &got) || got.Line != line {
			t.Errorf("%s\ngives %v, want an error on line %d", body, opened.Err(), line)
		}
		same(t, body, dst, frame(t, compile(t, fade), size, Settings{}, 250))
	}
}

func TestTheLimitIsForEachPixelAlone(t *testing.T) {
	const nested = `float n = 0.;
		for (int i = 0; i < int(uv.x * 200.); i++) for (int j = 0; j < int((1. - uv.x) * 100.); j++) n++;
		return vec4(n / 5000.);`
	if middle := frame(t, compile(t, function(nested)), image.Pt(64, 4), Settings{}, 500).RGBAAt(32, 0); middle.R < 240 {
		t.Errorf("its middle is %v", middle)
	}
}

func TestAFrameOverItsBudgetIsACrossfade(t *testing.T) {
	size := image.Pt(8, 20_000)
	p := compile(t, function("vec4 c;\nfor (int i = 0; i < 40; i++) c += getToColor(uv * float(i));\nreturn c;"))
	from, to := noise(size)
	dst, opened := image.NewRGBA(from.Rect), open(t, p, pixels.Whole(size), Settings{Budget: time.Millisecond})
	opened.Mix(dst, from, to, timing.Never, total/4, total)
	testkit.WantError(t, opened.Err(), "too slow to play")
	same(t, "it", dst, frame(t, compile(t, fade), size, Settings{}, 250))
}

func TestUniformsAreListedAndSet(t *testing.T) {
	p := compile(t, `uniform float a; // = 0.1
		uniform vec2 b; // = vec2(-1, 0.5)
		uniform int c; // = 30
		uniform bool d;
		uniform float e; // = 400; // 90..360 degrees
		uniform sampler2D s, sOutline;
		uniform vec2 sResolution, resolution;`+
		function("return vec4(a + b.y, float(c) / 255., d ? sResolution.x / 255. : 0., 1);"))
	want := []Uniform{
		{"a", "", "float", Float, []float64{0.1}, 0, 0.5, 0.005},
		{"b", "", "vec2", Float, []float64{-1, 0.5}, -1, 1, 0.02},
		{"c", "", "int", Int, []float64{30}, 0, 100, 1},
		{"d", "", "bool", Bool, []float64{0}, 0, 1, 1},
		{"e", "degrees", "float", Float, []float64{400}, 90, 400, 5},
		{Name: "s", Type: "sampler2D", Kind: Sampler},
	}
	if got := p.Uniforms(); !reflect.DeepEqual(got, want) {
		t.Errorf("got %v\nwant %v", got, want)
	}
	picture, err := NewPicture(testkit.Flat(12, 5, color.White))
	testkit.Must(t, err)
	s := Settings{Values: map[string][]float64{"b": {0.1}, "c": {7.9}, "d": {2}}}
	s.Pictures = map[string]*Picture{"s": picture}
	if got := frame(t, p, image.Pt(2, 2), s, 500).RGBAAt(0, 0); got != (color.RGBA{51, 7, 12, 255}) {
		t.Errorf("got %v", got)
	}
	for want, s := range map[string]Settings{
		"b is vec2 in test.glsl, and cannot take 3": {Values: map[string][]float64{"b": {1, 2, 3}}},
		"no uniform called s":                       {Values: map[string][]float64{"s": {1}}},
		"no sampler called ss: did you mean s?":     {Pictures: map[string]*Picture{"ss": picture}},
		"cannot steer":                              {Levels: image.NewGray16(image.Rect(0, 0, 1, 1))},
	} {
		_, err := p.Open(pixels.Whole(image.Pt(2, 2)), s)
		testkit.WantError(t, err, want)
	}
}

func TestFramesDoNotAllocate(t *testing.T) {
	if testkit.Racing() {
		t.Skip("the race detector allocates")
	}
	size := image.Pt(600, 140)
	from, to := noise(size)
	dst := image.NewRGBA(from.Rect)
	for _, name := range Names() {
		opened := open(t, Own(name), pixels.Whole(size), Settings{})
		play := func() {
			for moment := total / 10; moment < total; moment += total / 4 {
				opened.Mix(dst, from, to, timing.Never, moment, total)
			}
		}
		if n := testing.AllocsPerRun(4, play); n > 0 {
			t.Errorf("%s allocates %g times", name, n)
		}
	}
}

// FuzzShader wants an error or a picture of any text, and never a panic.
func FuzzShader(f *testing.F) {
	for _, name := range Names() {
		f.Add(Source(name))
	}
	for _, path := range []string{"testdata/language.glsl", "../../glsl/testdata/errors.glsl"} {
		source, err := os.ReadFile(path)
		testkit.Must(f, err)
		f.Add(string(source))
	}
	for seed := range 10 {
		f.Add(newWriter(seed).program().text)
	}
	f.Add("#define F(a) a a\nuniform vec2 v[2]; // = vec2[](vec2(1), vec2(2)); // 0..1\nstruct S { mat2 m; } s;\n" +
		function("for (int i; i < 3;) s.m[i++].yx += v[int(uv)]; return vec4(s.m);"))
	f.Fuzz(func(t *testing.T, source string) {
		size, mistake := image.Pt(3, 2), (*Error)(nil)
		p, err := Compile("fuzz.glsl", []byte(source))
		var opened *Transition
		if err == nil {
			opened, err = p.Open(pixels.Whole(size), Settings{})
		}
		if err == nil {
			from, to := noise(size)
			opened.Mix(image.NewRGBA(from.Rect), from, to, timing.Never, total/3, total)
			err = opened.Err()
			for _, u := range p.Uniforms() {
				if math.IsNaN(u.Low+u.High+u.Step) || u.Low > u.High {
					t.Errorf("%v has no range", u)
				}
			}
		}
		if err != nil && !errors.As(err, &mistake) {
			t.Errorf("%v has no place", err)
		}
	})
}
