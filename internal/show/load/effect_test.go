package load

import (
	"image"
	"log"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/media/picture"
	"github.com/fxdemo/fxdemo/internal/scene/effect"
	"github.com/fxdemo/fxdemo/internal/scene/scenetest"
	"github.com/fxdemo/fxdemo/internal/testkit"
	"github.com/fxdemo/fxdemo/quad3d"
)

const triangle = "mtllib m.mtl\nv -1 -1 0\nv 1 -1 0\nv 0 1 0\nusemtl a\nf 1 2 3"

// rebuilt opens an effect as a window does at each change, and returns the pixel in its middle.
func rebuilt(t *testing.T, cache *Cache, c effect.Context, line string) (*Record, [3]byte) {
	t.Helper()
	o, err := options.Parse(strings.Fields(line))
	testkit.Must(t, err)
	l := Loader{Context: t.Context(), View: pixels.Whole(image.Pt(40, 30)), Slide: &o.Slide, Cache: cache}
	l.Record = new(Record)
	s, err := l.Effect(c, func(string) bool { return true })
	testkit.Must(t, err)
	middle := scenetest.Frame(s, l.View, 0).RGBAAt(20, 15)
	return l.Record, [3]byte{middle.R, middle.G, middle.B}
}

func TestAModelIsKeptUntilOneOfItsFilesIsSaved(t *testing.T) {
	t.Parallel()
	folder, cache := t.TempDir(), NewCache(1<<24)
	path := testkit.Write(t, folder, "m.obj", []byte(triangle))
	testkit.Write(t, folder, "p.png", testkit.PNG(t, testkit.Flat(2, 2, testkit.White)))
	record, _ := rebuilt(t, cache, effect.Context{}, "-quad3d shape="+path)
	for _, save := range []struct {
		name, content string
		want          [3]byte
	}{
		{"m.mtl", "newmtl a\nKd 1 0 0\nnewmtl bb\nKd 0 0 1", [3]byte{255, 0, 0}}, // it was missing
		{"m.obj", strings.Replace(triangle, "usemtl a", "usemtl bb", 1), [3]byte{0, 0, 255}},
		{"m.mtl", "newmtl bb\nmap_Kd p.png", [3]byte{255, 255, 255}},
		{"p.png", string(testkit.PNG(t, testkit.Flat(9, 9, testkit.Black))), [3]byte{}},
	} {
		testkit.Write(t, folder, save.name, []byte(save.content))
		stale := record.Stale(t.Context())
		_, got := rebuilt(t, cache, effect.Context{}, "-quad3d shape="+path)
		if !stale || got != save.want {
			t.Errorf("once %s is saved, stale is %v and the model %v", save.name, stale, got)
		}
		record, _ = rebuilt(t, cache, effect.Context{}, "-quad3d size=400 shape="+path) // all from the cache
	}
	l := Loader{Context: t.Context(), Record: record, Cache: cache}
	first, err := l.Model(path)
	testkit.Must(t, err)
	if again, _ := l.Model(path); again != first || cache.Weigh(first) > 1000 {
		t.Errorf("it was read again, or a triangle weighs %d", cache.Weigh(first))
	}
}

func TestATextureIsKeptAndWeighed(t *testing.T) {
	t.Parallel()
	path, cache, made := testkit.Write(t, t.TempDir(), "p.png",
		testkit.PNG(t, testkit.Noise(300, 300, 1))), NewCache(1<<24), 0
	for range 3 {
		files := &effectFiles{loader: Loader{Context: t.Context(), Record: new(Record), Cache: cache}}
		texture, err := files.Picture(path, image.Pt(1, 1), 0, func(p *picture.Picture) any {
			made++
			return quad3d.NewTexture(p.Values())
		})
		testkit.Must(t, err)
		if weight := cache.Weigh(texture); made != 1 || weight < 300*300*16/3 || weight > 310*310*16/3 {
			t.Fatalf("it was made %d times, and weighs %d", made, weight)
		}
	}
}

func TestABadFileIsAProblemEachTimeAndAWarningComesOnce(t *testing.T) {
	folder, cache := t.TempDir(), NewCache(1<<24)
	c := effect.Context{Pictures: []string{
		testkit.Write(t, folder, "good.png", testkit.PNG(t, testkit.Noise(2, 2, 1))), filepath.Join(folder, "bad.png"),
	}}
	testkit.Write(t, folder, "bad.png", []byte("bad"))
	for i := range 2 {
		if record, _ := rebuilt(t, cache, c, "-quad3d"); len(record.TakeProblems()) != 1 {
			t.Errorf("build %d does not have its problem", i)
		}
	}

	var logged testkit.Buffer
	log.SetOutput(&logged)
	defer log.SetOutput(os.Stderr)
	testkit.Write(t, folder, "m.mtl", []byte("newmtl a\nKd x\nmap_Kd gone.png"))
	path := testkit.Write(t, folder, "m.obj", []byte(triangle))
	for range 2 {
		rebuilt(t, nil, effect.Context{}, "-quad3d shape="+path)
	}
	if strings.Count(logged.String(), "gone.png") != 1 || strings.Count(logged.String(), "m.mtl") != 1 {
		t.Errorf("the log is %s", &logged)
	}
}
