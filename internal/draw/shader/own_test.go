package shader

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"slices"
	"testing"

	"github.com/fxdemo/fxdemo/internal/draw/schema"
	"github.com/fxdemo/fxdemo/internal/testkit"
	"github.com/fxdemo/fxdemo/scripts/shaders/collection"
)

func TestOwnShadersAreDescribedAndHaveNoJumpAtTheirEnds(t *testing.T) {
	for _, name := range Names() {
		p := Own(name)
		if p.Help() == "" {
			t.Errorf("%s has no help", name)
		}
		for _, u := range p.Uniforms() {
			if u.Help == "" {
				t.Errorf("%s of %s has no help", u.Name, name)
			}
		}
		for _, size := range []image.Point{{160, 90}, {90, 160}, {240, 40}} {
			from, to := noise(size)
			_, start := testkit.Difference(frame(t, p, size, Settings{}, 1), from)
			_, end := testkit.Difference(frame(t, p, size, Settings{}, 999), to)
			if start > 1 || end > 1 {
				t.Errorf("%s at %v jumps by %.1f at its start, and %.1f at its end", name, size, start, end)
			}
		}
	}
}

// ring returns a wide picture of a thin circle that is off its centre.
func ring(t *testing.T, ink, ground color.Color) *Picture {
	img := testkit.Flat(400, 200, ground)
	for i := range 400 * 200 {
		if x, y := i%400-120, i/400-100; 76*76 <= x*x+y*y && x*x+y*y < 80*80 {
			img.Set(i%400, i/400, ink)
		}
	}
	picture, err := NewPicture(img)
	testkit.Must(t, err)
	return picture
}

func TestShapeKeepsAnOutlineAndFillsTheStage(t *testing.T) {
	t.Parallel()
	size := image.Pt(400, 400)
	_, to := noise(size)
	block, err := NewPicture(testkit.Flat(20, 10, color.Black))
	testkit.Must(t, err)
	for name, c := range map[string]struct {
		picture *Picture
		opening image.Rectangle
	}{
		"black on nothing": {ring(t, color.Black, color.Transparent), image.Rect(40, 120, 200, 280)},
		"white on black":   {ring(t, color.White, color.Black), image.Rect(40, 120, 200, 280)},
		"yellow on white":  {ring(t, color.RGBA{255, 230, 0, 255}, color.White), image.Rect(40, 120, 200, 280)},
		"one colour":       {block, image.Rect(0, 100, 400, 300)},
	} {
		s := Settings{Values: map[string][]float64{"size": {1}, "hold": {0.5}}}
		s.Pictures = map[string]*Picture{"picture": c.picture}
		held, opening := frame(t, Own("shape"), size, s, 500), image.Rectangle{}
		for i := range size.X * size.Y {
			if x, y := i%size.X, i/size.X; held.At(x, y) == to.At(x, y) {
				opening = opening.Union(image.Rect(x, y, x+1, y+1))
			}
		}
		if !opening.In(c.opening.Inset(-2)) || !c.opening.Inset(2).In(opening) {
			t.Errorf("%s opens %v, want %v", name, opening, c.opening)
		}
		same(t, name+", just before the end,", frame(t, Own("shape"), size, s, 999), to)
	}
}

func TestAnOutlineIsTheDistanceToTheEdge(t *testing.T) {
	t.Parallel()
	picture := ring(t, color.White, color.Transparent)
	p := compile(t, "uniform sampler2D s, sOutline;"+function(`
		vec4 code = texture2D(sOutline, uv);
		float want = 2. - abs(distance(uv * vec2(400, 200), vec2(120.5, 99.5)) - 78.);
		return vec4(vec3(abs(400. * (code.r + code.g / 255. - .5) - max(want, -200.)) < .75), 1);`))
	got := frame(t, p, image.Pt(90, 50), Settings{Pictures: map[string]*Picture{"s": picture}}, 500)
	same(t, "the distance", got, testkit.Flat(90, 50, color.White))
	core := picture.outline().core
	r := math.Hypot(400*float64(core[0])-120.5, 200*float64(core[1])-99.5)
	if math.Abs(r-78) > 1 || math.Abs(400*float64(core[2])-2) > 0.5 {
		t.Errorf("the core is %v", core)
	}
}

// The same hash holds on amd64, on arm64 and in plain Go. A change to one of the six named
// here changes it. The collection needs npm the first time.
func TestEveryShaderRunsAndGivesTheSameBytesEverywhere(t *testing.T) {
	t.Parallel()
	published, err := collection.Load()
	testkit.Must(t, err)
	size := image.Pt(70, 20)
	logo := image.NewNRGBA(image.Rect(0, 0, 60, 9))
	draw.Draw(logo, image.Rect(5, 2, 33, 7), testkit.Noise(60, 9, 5), image.Point{}, draw.Src)
	picture, err := NewPicture(logo)
	testkit.Must(t, err)
	shape := frame(t, Own("shape"), size, Settings{Pictures: map[string]*Picture{"picture": picture}}, 700)
	levels := schema.NewRecipe("clouds").Draw(size)
	steered := frame(t, Own("kaleidoscope"), size, Settings{Levels: levels, Softness: 0.5}, 400)

	all := slices.Concat(shape.Pix, steered.Pix)
	for _, name := range []string{"glitch", "leak", "kaleidoscope", "melt", "whip", "shape"} {
		published = append(published, collection.Transition{Name: name, Source: Source(name)})
	}
	from, to := noise(size)
	for _, c := range published {
		p := compile(t, c.Source)
		same(t, c.Name+" at its start", frame(t, p, size, Settings{}, 0), from)
		same(t, c.Name+" at its end", frame(t, p, size, Settings{}, 1000), to)
		all = slices.Concat(all, frame(t, p, size, Settings{}, 290).Pix, frame(t, p, size, Settings{}, 640).Pix)
	}
	if got, want := testkit.Hash(all), "8a5161044b273eb42ace86727d2977049f64eaaed64ede6dba1d13b966d35199"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestDefaultsAreThoseThatTheCollectionLists(t *testing.T) {
	published, err := collection.Load()
	testkit.Must(t, err)
	if len(published) != 125 {
		t.Fatalf("there are %d", len(published))
	}
	// Where the list disagrees with the files: it misses a /* = */, and takes a bool of 1 for false.
	mended := map[string][]float64{"burn.color": {0.9, 0.4, 0.2}, "luminance_melt.direction": {1}}
	for _, c := range published {
		listed := 0
		for _, u := range compile(t, c.Source).Uniforms() {
			want, isMended := mended[c.Name+"."+u.Name]
			if !isMended {
				want = c.Default(u.Name)
			}
			if c.Types[u.Name] == u.Type {
				listed++
			}
			if !slices.Equal(u.Default, want) {
				t.Errorf("%s of %s is %v, want %v", u.Name, c.Name, u.Default, want)
			}
		}
		if listed != len(c.Types) {
			t.Errorf("%s has %d of the uniforms %v", c.Name, listed, c.Types)
		}
	}
}
