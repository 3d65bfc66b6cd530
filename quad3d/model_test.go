package quad3d

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"io/fs"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/image/vector"
	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/fxdemo/fxdemo/internal/render/mesh"
	"github.com/fxdemo/fxdemo/internal/testkit"
	"github.com/fxdemo/fxdemo/scripts/samples/knot"
)

const (
	squareOBJ = "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\n"
	cubeOBJ   = "v -1 -1 1\nv 1 -1 1\nv 1 1 1\nv -1 1 1\nv -1 -1 -1\nv 1 -1 -1\nv 1 1 -1\nv -1 1 -1\n" +
		"f 1 2 3 4\nf 2 6 7 3\nf 6 5 8 7\nf 5 1 4 8\nf 4 3 7 8\nf 5 6 2 1\n"
)

func filesOf(files map[string]string) func(string) ([]byte, error) {
	return func(name string) ([]byte, error) {
		if content, ok := files[name]; ok {
			return []byte(content), nil
		}
		return nil, fmt.Errorf("%s: %w", name, fs.ErrNotExist)
	}
}

func readModel(t testing.TB, text string) *Model {
	t.Helper()
	m, warnings, err := ReadOBJ(strings.NewReader(text), filesOf(map[string]string{"knot.mtl": knot.Library}))
	if err != nil || len(warnings) > 0 {
		t.Fatal(err, warnings)
	}
	return m
}

func painted(m *Model, c color.RGBA, picture image.Image) *Model {
	for i := range m.Materials {
		m.Materials[i].Color = c
		if picture != nil {
			m.Materials[i].Texture = NewTexture(picture)
		}
	}
	return m
}

func TestEverySpellingOfAModelDrawsTheSame(t *testing.T) {
	t.Parallel()
	const extras = "vt 0 0\nvt 1\nvt 1 1 0\nvn 0 0 1\nvn nan nan nan\n"
	plain := squareOBJ + "f 1 2 3 4\n"
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(plain)
	testkit.Must(t, err)
	draw := func(text string) []byte {
		return render(&Object{Model: readModel(t, text), Turn: Vec{20, 30, 10}}, 80, 60, 0).Pix
	}
	for _, text := range []string{
		squareOBJ + extras + "f 1/1 2/2 3/3 4/1",
		squareOBJ + extras + "f 1//1 2//1 3//2 4//1",
		squareOBJ + extras + "f -4/-1/-2 -3/1/1 -2/2/1 -1/3/1\nv 90 90 90",
		squareOBJ + "o thing\ng a b\ns 1\nusemtl None\nf 1 2 3 # one\nl 1 2\nf\t1  3\t4 \n",
		"# from C:\\models\\\n" + squareOBJ + "f 1 2 \\\n  3\\\r\n4\\",
		"f 1 2 3 4\n" + squareOBJ, plain + "f 1 3",
		plain + "v nan nan nan\nv -1.#IND00 1.#INF00 0\nv -nan(ind) inf 1e99\nv 1\nvt x",
		squareOBJ + "vt -nan(ind) 0\nvt 0 1.#QNAN\nf 1/1 2/2 3/1 4/2",
		strings.ReplaceAll(squareOBJ, "\n", " nan nan nan\n") + "f 1 2 3 4",
		"# Object Export From Tinkercad Server 2015\nv -1 0 -1\nv 1 0 -1\nv 1 0 1\nv -1 0 1\nf 1 2 3 4",
		"v 10 10 5 1\nv 1.2e1 10 5 1\nv +12. 12 5 1\nv 10 12 5 1\nf 4 3 2 1\n",
		strings.ReplaceAll(plain, "\n", "\r\n"), strings.ReplaceAll(plain, "\n", "\r"), "\ufeff" + plain, wide,
	} {
		if !bytes.Equal(draw(text), draw(plain)) {
			t.Errorf("%q draws something else", text)
		}
	}
}

func TestABadModelIsAnErrorWithItsLine(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		squareOBJ + "f 1 2 5":                  "line 5: there is no vertex 5: the file has 4",
		squareOBJ + "\nf 1 \\\n2 0":            "line 6: there is no vertex 0",
		squareOBJ + "f 1 2 -5":                 "line 5: there is no vertex -5",
		squareOBJ + "f 1 2 4294967297":         "line 5: ",
		"v 0 0 0\nv 0 nan 0\nv 1 0 0\nf 1 2 3": `line 2: "nan" is not a number`,
		squareOBJ + "vt 0,5 1\nf 1/1 2/1 3/1":  `line 5: "0,5" is not a number`,
		squareOBJ + "f 1 2 x":                  `line 5: "x" is not a corner`,
		squareOBJ + "f 1":                      "line 5: a face needs 3 corners",
		"v 1 2":                                "line 1: it has 2 numbers",
		"v 1,5 2 3":                            "a point, not a comma",
		"v 1 nan 3":                            `"nan" is not a number`,
		squareOBJ:                              "no faces",
		"\x89PNG\r\n\x1a\n\x00\x00":            "no faces",
		"v 1 1 1\nf 1 1 1":                     "at one point",
		strings.Repeat("x", 33<<20):            "line 1: it is over 32 MB long",
		strings.Repeat("f 1 1 1\n", 1_000_010): "line 1000001: the model has over 1000000 faces",
	} {
		_, _, err := ReadOBJ(strings.NewReader(text), nil)
		testkit.WantError(t, err, want)
	}
}

func TestMaterialsAreReadAsToolsWriteThem(t *testing.T) {
	t.Parallel()
	text := "mtllib my things.mtl .\\sub\\More.MTL gone.mtl\n" + squareOBJ
	for _, name := range []string{"Material #25", "wood # a comment", "far", "grey", "Material #25", "unknown"} {
		text += "usemtl " + name + "\nf 1 2 3\n"
	}
	m, warnings, err := ReadOBJ(strings.NewReader(text), filesOf(map[string]string{
		"my things.mtl": "newmtl Material #25\r\n\tKd 1 0.5 0\r\nnewmtl grey\nKd 0.2\nmap_Kd \n",
		"sub/More.MTL": "newmtl wood\nKd 0 0 1\nmap_Kd -s 2 2 -clamp off -o 0.5 maps\\\\old oak 2.png\n" +
			"newmtl far\nKd spectral x\nmap_kd \"C:\\Users\\A B\\x.jpg\"",
	}))
	testkit.Must(t, err)
	grey := mesh.Grey
	want := []Material{
		{Color: color.RGBA{255, 128, 0, 255}},
		{Color: color.RGBA{0, 0, 255, 255}, Picture: "sub/maps/old oak 2.png"},
		{Color: grey, Picture: "C:/Users/A B/x.jpg"},
		{Color: color.RGBA{51, 51, 51, 255}},
		{Color: grey},
	}
	if !slices.Equal(m.Materials, want) || len(warnings) != 2 || m.Faces() != 6 {
		t.Fatalf("got %v, and the warnings %v", m.Materials, warnings)
	}
	testkit.WantError(t, warnings[0], "line 1: sub/More.MTL: line 5")
	testkit.WantError(t, warnings[1], "line 1: gone.mtl")
}

func TestAModelIsWhereTheArticlesCubeIs(t *testing.T) {
	t.Parallel()
	m := painted(readModel(t, cubeOBJ), testkit.White, nil)
	for _, o := range []Object{{}, {Focal: 500}, {Position: Vec{100, -50, 300}}, {TruePerspective: true}} {
		o.Quads = Cube(300, testkit.Flat(4, 4, testkit.White))
		want := litWidth(&o)
		o.Model = m
		if got := litWidth(&o); math.Abs(got-want) > 0.3 {
			t.Errorf("it is %.2f wide, and the cube %.2f", got, want)
		}
	}
}

func TestAModelShrinksAllTheWayToTheVanishingPoint(t *testing.T) {
	t.Parallel()
	o := Object{Model: painted(readModel(t, cubeOBJ), testkit.White, nil), Turn: Vec{45, 35, 0}} // corner first
	dst := image.NewRGBA(image.Rect(0, 0, 320, 240))
	for last := dst.Rect; o.Position.Z < 1300; o.Position.Z += 5 {
		covered := o.DrawOver(dst, dst.Rect, 0)
		if !covered.In(last) {
			t.Fatalf("at %v it grows from %v to %v", o.Position.Z, last, covered)
		}
		last = covered
	}
}

func TestPicturesAreUprightAndInPerspective(t *testing.T) {
	t.Parallel()
	picture := image.NewRGBA(image.Rect(0, 0, 256, 256))
	for i := range 256 * 256 {
		picture.SetRGBA(i%256, i/256, color.RGBA{uint8(i), uint8(i / 256), 255, 255})
	}
	for _, faces := range []string{
		"vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4",
		"vt -3 7\nvt -2 7\nvt -2 8\nvt -3 8\nf 1/1 2/2 3/3 4/4",
		"f 1 2 3 4",
	} {
		o := Object{Turn: Vec{20, 50, 0}, TruePerspective: true, Focal: 400}
		o.Quads = []Quad{{Corners: panel(300, 300, 0, Vec{}), Texture: NewTexture(picture)}}
		want := render(&o, 400, 300, 0)
		o.Model = painted(readModel(t, squareOBJ+faces), testkit.Black, picture)
		got := render(&o, 400, 300, 0)
		for i := 0; i < len(got.Pix); i += 4 {
			// Blue tells the light, which is each one's own.
			a, b := got.Pix[i:i+3], want.Pix[i:i+3]
			gap := func(c int) float64 { return math.Abs(float64(a[c])/float64(a[2]) - float64(b[c])/float64(b[2])) }
			if min(a[2], b[2]) > 90 && max(gap(0), gap(1)) > 0.03 {
				t.Fatalf("%q: pixel %d is %v, and a quad's %v", faces, i/4, a, b)
			}
		}
	}
}

func TestConcaveFacesCoverTheirOutlines(t *testing.T) {
	check := func(t interface{ Fatalf(string, ...any) }, outline [][2]float64) {
		// Two slivers fix the model's box, so that a unit is 100 pixels.
		text, face := "v -1 -1 0\nv 1 1 0\nf 1 1 2\n", "f"
		truth := vector.NewRasterizer(200, 200)
		for i, p := range outline {
			text, face = text+fmt.Sprintln("v", p[0], p[1], 0), face+fmt.Sprint(" ", i+3)
			if i == 0 {
				truth.MoveTo(float32(100+100*p[0]), float32(100-100*p[1]))
			}
			truth.LineTo(float32(100+100*p[0]), float32(100-100*p[1]))
		}
		truth.ClosePath()
		want := testkit.Flat(200, 200, testkit.Black)
		truth.Draw(want, want.Rect, image.White, image.Point{})
		m, _, _ := ReadOBJ(strings.NewReader(text+face), nil)
		m.Size = 600
		got := render(&Object{Model: painted(m, testkit.White, nil)}, 200, 200, 0)
		if largest, mean := testkit.Difference(got, want); largest > 150 || mean > 2+float64(len(outline))/20 {
			t.Fatalf("%v differs by up to %d, and %.2f on average", outline, largest, mean)
		}
	}
	check(t, [][2]float64{ // a frame, with a bridge to its hole
		{-1, -1}, {1, -1}, {1, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {-.5, -.5}, {-.5, .5}, {.5, .5}, {.5, -.5}, {-.5, -.5},
	})
	testkit.Property(t, func(t *rapid.T) {
		var star [][2]float64
		reaches := rapid.SliceOfN(rapid.Float64Range(0.2, 1), 4, 90).Draw(t, "reaches")
		way := float64(2*rapid.IntRange(0, 1).Draw(t, "way") - 1)
		for i, reach := range reaches {
			sin, cos := math.Sincos(way * 2 * math.Pi * float64(i) / float64(len(reaches)))
			star = append(star, [2]float64{reach * cos, reach * sin})
		}
		check(t, star)
	})
}

func TestNoCrackOpensBetweenFaces(t *testing.T) {
	const n = 40
	var sheet strings.Builder
	for i := range n * n {
		x, y := float64(i%n), float64(i/n)
		fmt.Fprintln(&sheet, "v", x+0.3*math.Sin(7*y), y+0.3*math.Sin(5*x), math.Sin(x*y))
		if i%n > 0 && i/n > 0 {
			fmt.Fprintln(&sheet, "f", i-n, i-n+1, i+1, i)
		}
	}
	m := painted(readModel(t, sheet.String()), testkit.Black, nil)
	testkit.Property(t, func(t *rapid.T) {
		m.Size = rapid.Float64Range(1500, 9000).Draw(t, "size")
		o := Object{Model: m, Turn: Vec{Z: rapid.Float64Range(0, 360).Draw(t, "turn")}, Focal: 5000}
		over := func(c color.RGBA) []byte {
			dst := testkit.Flat(90, 60, c)
			o.DrawOver(dst, dst.Rect, 0)
			return dst.Pix
		}
		if !bytes.Equal(over(testkit.White), over(testkit.Black)) {
			t.Fatal("the background shows")
		}
	})
}

func TestPartOfAStageHasTheWholeModelsBytes(t *testing.T) {
	m := readModel(t, string(knot.OBJ(30, 6)))
	m.Materials[0].Texture, m.Size = NewTexture(testkit.Noise(50, 50, 1)), 700
	testkit.Property(t, func(t *rapid.T) {
		o := Object{Model: m, Spin: Vec{13, 23, 5}, Hidden: Hidden(rapid.IntRange(0, 3).Draw(t, "hidden"))}
		moment := time.Duration(rapid.IntRange(0, 99).Draw(t, "second")) * time.Second
		whole := render(&o, 150, 100, moment)
		at := image.Pt(rapid.IntRange(0, 100).Draw(t, "x"), rapid.IntRange(0, 60).Draw(t, "y"))
		part := image.NewRGBA(image.Rect(0, 0, 50, 40).Add(at))
		draw.Draw(part, part.Rect, image.Black, image.Point{}, draw.Src)
		o.DrawOver(part, whole.Rect, moment)
		if !bytes.Equal(testkit.RGB(part), testkit.RGB(whole.SubImage(part.Rect))) {
			t.Fatal("they differ")
		}
	})
}

// As in TestEveryProcessorGivesTheSameBytes, the hash is this package's own.
func TestEveryProcessorGivesTheSameModel(t *testing.T) {
	t.Parallel()
	var frames []byte
	o := &Object{Model: readModel(t, string(knot.OBJ(60, 12))), Spin: Vec{13, 23, 5}}
	for second := range 12 {
		if o.Model.Size = 100 * float64(second+3); second == 6 {
			o.Model.Materials[0].Texture = NewTexture(testkit.Noise(50, 50, 1))
		}
		frames = append(frames, render(o, 321, 240, time.Duration(second)*1234*time.Millisecond).Pix...)
	}
	if got := testkit.Hash(frames)[:16]; got != "6d67e39ddc7c9857" {
		t.Errorf("got %s", got)
	}
}

// A sign's letters may stand a ten-thousandth of its size above the plate.
func TestAFaceJustInFrontOfAnotherShows(t *testing.T) {
	t.Parallel()
	plate := "usemtl plate\n" + squareOBJ + "f 1 2 3 4\n"
	label := "usemtl label\nv -1 -1 .0002\nv 1 -1 .0002\nv 1 1 .0002\nv -1 1 .0002\nf -3 -2 -1 -4\n"
	library := func(string) ([]byte, error) { return []byte("newmtl plate\nKd 1 0 0\nnewmtl label\nKd 0 0 1"), nil }
	m, _, err := ReadOBJ(strings.NewReader("mtllib a\n"+plate+label+"usemtl plate\nf 1 2 3 4"), library)
	testkit.Must(t, err)
	m.Size = 900
	for _, o := range []Object{{}, {Turn: Vec{Y: 40}}, {Turn: Vec{-25, -50, 10}}, {Turn: Vec{Y: 40}, Focal: 1e6}} {
		o.Model = m
		img := renderPart(&o, 1920, 1080, image.Rect(800, 400, 1120, 680))
		for y := 400; y < 680; y++ {
			for x := 800; x < 1120; x++ {
				if c := img.RGBAAt(x, y); c.R != c.G || c.B == 0 {
					t.Fatalf("turned %v, (%d, %d) is %v", o.Turn, x, y, c)
				}
			}
		}
	}
}

func TestBackLeavesOutWhatLooksAway(t *testing.T) {
	t.Parallel()
	for _, o := range []Object{
		{Quads: []Quad{square(0, testkit.White)}},
		{Model: painted(readModel(t, squareOBJ+"f 1 2 3 4"), testkit.White, nil)},
	} {
		for _, c := range []struct {
			hidden     Hidden
			turn, want float64
		}{{Back, 0, 300}, {Back, 180, 0}, {Depth, 180, 300}} {
			o.Hidden, o.Turn.Y = c.hidden, c.turn
			if got := litWidth(&o); math.Abs(got-c.want) > 0.05 {
				t.Errorf("%+v: it is %.2f wide", c, got)
			}
		}
	}
}

func TestVertexColoursAndByteOrder(t *testing.T) {
	t.Parallel()
	m := readModel(t, strings.ReplaceAll(squareOBJ, "\n", " 1 0.2 0\n")+"f 1 2 3 4")
	for bgra, want := range map[bool]color.RGBA{false: {255, 51, 0, 255}, true: {0, 51, 255, 255}} {
		m.BGRA = bgra
		if got := render(&Object{Model: m}, 80, 60, 0).RGBAAt(45, 30); got != want {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}

func TestVertexColoursHaveOneScale(t *testing.T) {
	t.Parallel()
	const dark = "v -1 -1 0 1 1 1\nv 1 -1 0 0 1 0\nv 1 1 0 200 0 0\nv -1 1 0 1 1 1\nf 1 2 3 4"
	if c := render(&Object{Model: readModel(t, dark)}, 80, 60, 0).RGBAAt(40, 30); c.R < 50 || c.G > 2 {
		t.Errorf("its middle is %v", c)
	}
}

func TestWhatIsNamedAndMissingIsWorkedOut(t *testing.T) {
	t.Parallel()
	draw := func(m *Model) []byte {
		return render(&Object{Model: painted(m, testkit.White, testkit.Noise(9, 9, 1)), Turn: Vec{Y: 30}}, 80, 60, 0).Pix
	}
	want := draw(readModel(t, squareOBJ+"f 1 2 3 4"))
	for face, lacks := range map[string]string{
		"1//1 2//2 3//3 4//4": "normal", "1//-1 2//-1 3//0 4": "normal", "1/1/1 2/2/2 3/3/3 4/99999999999": "texture vertex",
	} {
		m, warnings, err := ReadOBJ(strings.NewReader(squareOBJ+"f "+face), nil)
		if err != nil || len(warnings) != 1 || !bytes.Equal(draw(m), want) {
			t.Fatalf("%s gives %v and %v, or another picture", face, err, warnings)
		}
		testkit.WantError(t, warnings[0], "line 5: it names a "+lacks)
	}
}

func TestSmoothingGroupsCrease(t *testing.T) {
	t.Parallel()
	draw := func(left, right string) string {
		const roof = "v -1 -1 0\nv 0 -1 .25\nv 0 1 .25\nv -1 1 0\nv 1 -1 0\nv 1 1 0\n%s\nf 1 2 3 4\n%s\nf 2 5 6 3"
		return string(render(&Object{Model: readModel(t, fmt.Sprintf(roof, left, right))}, 80, 60, 0).Pix)
	}
	creased, smooth := draw("s off", ""), draw("", "")
	for groups, want := range map[[2]string]string{
		{"s 1", "s 2"}: creased, {"s 1", "s 0"}: creased, {"s OFF", "s 4294967296"}: creased, {"", "s 1"}: creased,
		{"s 7", "s 8\ns 7"}: smooth, {"s on", ""}: smooth,
	} {
		if draw(groups[0], groups[1]) != want || creased == smooth {
			t.Errorf("%q is lit wrongly", groups)
		}
	}
}

func TestZUpStandsAModelUpright(t *testing.T) {
	t.Parallel()
	const wedge = "v -1 0 0\nv 1 0 0\nv 0 %d %d\nv 0 %d %d\nf 1 2 3\nf 2 4 3\nf 4 1 3"
	upright, lying := fmt.Sprintf(wedge, 2, 0, 0, -1), fmt.Sprintf(wedge, 0, 2, 1, 0)
	draw := func(text string, zUp bool) *image.RGBA {
		m := readModel(t, text)
		m.ZUp = zUp
		return render(&Object{Model: m, Turn: Vec{10, 70, 0}}, 80, 60, 0)
	}
	const header = "# Object Export From Tinkercad Server 2015\n"
	for i, got := range []*image.RGBA{draw(lying, true), draw(header+lying, true), draw(header+upright, false)} {
		if gap, _ := testkit.Difference(got, draw(upright, false)); gap > 1 {
			t.Errorf("model %d differs by %d", i, gap)
		}
	}
	if readModel(t, "# Blender v2.79 OBJ File: 'From Tinkercad.blend'\n"+upright).ZUp {
		t.Error("a mention of Tinkercad turns a model")
	}
}

func TestAConvexFaceMayHaveVeryManyCorners(t *testing.T) {
	t.Parallel()
	for corners, format := range map[int]string{65: "v %f %f 0\n", 20_001: "v %.4f %.4f 0\n", 200_000: "v %f %f 0\n"} {
		var points, face strings.Builder
		for i := range corners {
			sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(corners))
			fmt.Fprintf(&points, format, cos, sin)
			fmt.Fprint(&face, " ", i+1)
		}
		m, area := painted(readModel(t, points.String()+"f"+face.String()), testkit.White, nil), 0.0
		for pixel := range slices.Chunk(render(&Object{Model: m}, 200, 200, 0).Pix, 4) {
			area += float64(pixel[0]) / 255
		}
		if math.Abs(area/(math.Pi*50*50)-1) > 0.003 {
			t.Errorf("%d corners cover %.0f pixels", corners, area)
		}
	}
}

func FuzzReadOBJ(f *testing.F) {
	f.Add(cubeOBJ, "")
	f.Add("mtllib a\nusemtl b\n"+squareOBJ+"vt 0 1\nvn 0 0 1\nv 0 0 1 1 0 0\nf 1/1/1 2//1 -1/1 3 \\\n4",
		"newmtl b\nKd 1 0 0\nmap_Kd -s 2 2 -o 1 c.png -clamp on\nmap_d -mm 0 2 d\\ e.png\nd 0.5")
	texture := NewTexture(testkit.Noise(8, 8, 1))
	f.Fuzz(func(t *testing.T, obj, library string) {
		m, _, err := ReadOBJ(strings.NewReader(obj), func(string) ([]byte, error) { return []byte(library), nil })
		if err != nil {
			return
		}
		for _, m.Size = range []float64{400, 3000} {
			if !render(&Object{Model: m, Turn: Vec{Y: m.Size - 400}}, 40, 30, 0).Opaque() {
				t.Fatal("the picture is not opaque")
			}
			m.Materials[0].Texture = texture
		}
	})
}

func BenchmarkModel(b *testing.B) {
	dst := image.NewRGBA(image.Rect(0, 0, 1920, 1080))
	for _, c := range []struct {
		rings, sides int
		picture      image.Image
		transparency float64
	}{{144, 18, nil, 0}, {500, 40, nil, 0}, {2500, 200, nil, 0}, {500, 40, testkit.Noise(512, 512, 1), 0}, {500, 40,
		nil, 0.5}} {
		b.Run(fmt.Sprintf("%d faces, picture %v, glass %v", c.rings*c.sides, c.picture != nil, c.transparency),
			func(b *testing.B) {
				m := painted(readModel(b, string(knot.OBJ(c.rings, c.sides))), testkit.White, c.picture)
				for i := range m.Materials {
					m.Materials[i].Transparency = c.transparency
				}
				o := Object{Model: m, Spin: Vec{13, 23, 5}}
				for i := 0; b.Loop(); i++ {
					o.DrawOver(dst, dst.Rect, time.Duration(i%20)*time.Second)
				}
			})
	}
}
