package review_test

import (
	"bytes"
	"image"
	"image/color"
	"image/jpeg"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/fxdemo/fxdemo/internal/draw/schema"
	"github.com/fxdemo/fxdemo/internal/media/picture"
	"github.com/fxdemo/fxdemo/internal/media/review"
	"github.com/fxdemo/fxdemo/internal/testkit"
)

const width, height = 320, 180

func paint(level func(x, y int) int) *image.Gray {
	img := image.NewGray(image.Rect(0, 0, width, height))
	for i := range img.Pix {
		img.Pix[i] = uint8(level(i%width, i/width))
	}
	return img
}

func ramp(x, _ int) int { return x * 256 / width }

func radial(x, y int) int {
	return int(math.Hypot(float64(x-width/2), float64(y-height/2)) * 255 / 184)
}

func posterised(levels int, level func(x, y int) int) *image.Gray {
	return paint(func(x, y int) int { return level(x, y) * levels / 256 * 255 / (levels - 1) })
}

func with(img *image.Gray, level uint8, areas ...image.Rectangle) *image.Gray {
	for _, area := range areas {
		for i := range area.Dx() * area.Dy() {
			img.SetGray(area.Min.X+i%area.Dx(), area.Min.Y+i/area.Dx(), color.Gray{level})
		}
	}
	return img
}

func asJPEG(t *testing.T, img image.Image, quality int) []byte {
	var file bytes.Buffer
	testkit.Must(t, jpeg.Encode(&file, img, &jpeg.Options{Quality: quality}))
	return file.Bytes()
}

func codes(f *review.File) string {
	var found []string
	for _, finding := range f.Findings {
		found = append(found, finding.Code)
	}
	return strings.Join(found, " ")
}

func judge(img image.Image, use review.Use) *review.File {
	return review.AsSchema("a", picture.FromImage(img), use)
}

func TestFlawsAreToldFromDesigns(t *testing.T) {
	noise := testkit.Random(width*height, 1)
	mosaic := func(side, levels int) *image.Gray {
		return posterised(levels, func(x, y int) int { return int(noise[y/side*width+x/side]) })
	}
	resaved, err := jpeg.Decode(bytes.NewReader(asJPEG(t, paint(radial), 15)))
	testkit.Must(t, err)
	resized := schema.Stretch(schema.FromImage(posterised(4, radial)), image.Pt(500, 281))
	blues, tinted := image.NewRGBA(resaved.Bounds()), image.NewRGBA(resaved.Bounds())
	deep := image.NewGray16(resaved.Bounds())
	for i := range width * height {
		x, y := i%width, i/width
		blues.Set(x, y, color.RGBA{0, 0, uint8(ramp(x, y)), 255})
		tinted.Set(x, y, color.RGBA{uint8(ramp(x, y)), 128, 128, 255})
		deep.SetGray16(x, y, color.Gray16{uint16(3 * x)})
	}
	for name, c := range map[string]struct {
		img  image.Image
		want string
	}{
		"a ramp":              {paint(ramp), ""},
		"ten bits in sixteen": {deep, ""},
		"one colour":          {paint(func(_, _ int) int { return 9 }), "flat"},
		"drawn in blue":       {blues, "no-red"},
		"tinted":              {tinted, "not-grey"},
		"three levels":        {posterised(3, ramp), "banding"},
		"four levels":         {posterised(4, ramp), "banding"},
		"four bits":           {posterised(16, ramp), "banding"},
		"twelve rings":        {posterised(12, radial), "banding"},
		"four, resized":       {resized, "banding"},
		"a checkerboard":      {paint(func(x, y int) int { return (x/8 + y/8) % 2 * 255 }), ""},
		"a mosaic":            {mosaic(8, 256), ""},
		"a mosaic of four":    {mosaic(10, 4), ""},
		"a dissolve":          {mosaic(1, 256), ""},
		"a coarse dissolve":   {mosaic(2, 256), ""},
		"a dithered ramp": {paint(func(x, y int) int {
			return (3*ramp(x, y) + int(noise[y*width+x])) / 256 * 85
		}), ""},
		"a JPEG, saved again": {resaved, "lossy"},
		"a white pixel":       {with(paint(radial), 255, image.Rect(100, 50, 101, 51)), "specks"},
		"a black clump":       {with(paint(ramp), 0, image.Rect(200, 50, 203, 53)), "specks"},
		"one in the corner":   {with(paint(ramp), 255, image.Rect(0, 0, 1, 1)), "specks"},
		"salt all over": {paint(func(x, y int) int {
			return max(ramp(x, y), int(noise[y*width+x])/251*255)
		}), "specks"},
		"a thin line": {with(paint(ramp), 255, image.Rect(20, 0, 21, height)), ""},
		"one row":     {paint(ramp).SubImage(image.Rect(0, 5, width, 6)), ""},
	} {
		f := judge(c.img, review.Use{Smooth: true})
		if got := codes(f); got != c.want || (f.Verdict == review.OK) != (c.want == "") {
			t.Errorf("%s is %s: %v, want %q", name, f.Verdict, f.Findings, c.want)
		}
	}
}

func TestAJPEGInDisguise(t *testing.T) {
	path := testkit.Write(t, t.TempDir(), "a.BMP", asJPEG(t, paint(radial), 15))
	p, err := picture.Load(path)
	testkit.Must(t, err)
	if got := codes(review.AsSchema(path, p, review.Use{Smooth: true})); got != "wrong-extension lossy" {
		t.Errorf("found %q", got)
	}
}

func TestPace(t *testing.T) {
	// Black loses one alpha a pass, so its change is even. The original takes 33 passes over white.
	black := judge(paint(func(_, _ int) int { return 0 }), review.Use{}).Schema
	if *black != (review.Schema{Levels: 1, Speed: 50, TenthDone: 0.102, HalfDone: 0.502, NineTenthsDone: 0.902}) {
		t.Errorf("black: %+v", black)
	}
	white := judge(paint(func(_, _ int) int { return 0 }), review.Use{Invert: true}).Schema
	if passes := white.NineTenthsDone * 255; passes < 30 || passes > 33 {
		t.Errorf("white is nine tenths done after %.1f passes", passes)
	}
	for use, want := range map[review.Use]review.Verdict{{}: review.OK, {Speed: 50}: review.Warning} {
		if f := judge(paint(ramp), use); f.Verdict != want || codes(f) != "smooth-only" {
			t.Errorf("a ramp for %+v is %s: %v", use, f.Verdict, f.Findings)
		}
	}
	if f := judge(paint(ramp), review.Use{Speed: 255}); codes(f) != "" || f.Schema.HalfDone < 0.4 {
		t.Errorf("a slow ramp: %v, %v", f.Schema, f.Findings)
	}
}

func TestBuiltInsRaiseNoAlarm(t *testing.T) {
	for _, name := range slices.DeleteFunc(schema.Names(), func(name string) bool { return name == "crossfade" }) {
		levels, err := schema.Builtin(name, image.Pt(400, 300))
		testkit.Must(t, err)
		for _, img := range []image.Image{levels, schema.Gray(schema.Darken(levels))} {
			if f := judge(img, review.Use{}); f.Verdict != review.OK {
				t.Errorf("%s as %T: %v", name, img, f.Findings)
			}
		}
	}
}

// FXDEMO_WIPES names a folder of other programs' wipe maps, such as those of Kdenlive and OBS.
func TestOtherProgramsMapsRaiseNoAlarm(t *testing.T) {
	if os.Getenv("FXDEMO_WIPES") == "" {
		t.Skip("FXDEMO_WIPES is not set")
	}
	paths, _ := filepath.Glob(filepath.Join(os.Getenv("FXDEMO_WIPES"), "*.p[gn][gm]"))
	if len(paths) == 0 {
		t.Fatal("there are no maps")
	}
	for _, path := range paths {
		p, err := picture.Load(path)
		testkit.Must(t, err)
		if f := review.AsSchema(path, p, review.Use{}); strings.Contains(codes(f), "banding") ||
			strings.Contains(codes(f), "specks") {
			t.Errorf("%s: %v", path, f.Findings)
		}
	}
}
