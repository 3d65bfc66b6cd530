package luma

import (
	"bytes"
	"errors"
	"image"
	"io/fs"
	"math"
	"testing"
	"time"

	"github.com/fxdemo/fxdemo/internal/testkit"
)

func iris(t *testing.T) image.Image {
	t.Helper()
	schema, err := Builtin("iris", 64, 64)
	testkit.Must(t, err)
	return schema
}

func TestUpdateInAPartOfALargerPicture(t *testing.T) {
	fade, err := Smooth(iris(t), 0.1)
	testkit.Must(t, err)
	from, to, fresh := testkit.Noise(500, 90, 1), testkit.Noise(500, 90, 2), testkit.Noise(500, 90, 3)
	dst, _ := testkit.Noise(600, 200, 4).SubImage(image.Rect(33, 100, 533, 190)).(*image.RGBA)
	was := time.Duration(-1)
	for _, elapsed := range []time.Duration{10, 11, 70, 40, 40, 100, 0} {
		changed, err := fade.Update(dst, from, to, was, elapsed, 100)
		testkit.Must(t, err)
		if len(changed) == 0 != (was == elapsed) {
			t.Errorf("from %d to %d it changed %v", was, elapsed, changed)
		}
		for _, r := range changed {
			if !r.In(dst.Rect) {
				t.Errorf("%v is outside %v", r, dst.Rect)
			}
		}
		testkit.Must(t, fade.Draw(fresh, from, to, elapsed, 100))
		if gap, _ := testkit.Difference(dst, fresh); gap != 0 {
			t.Errorf("%d over %d is off by %d", elapsed, was, gap)
		}
		was = elapsed
	}
	if !bytes.Equal(fresh.Pix, from.Pix) {
		t.Error("the fade does not start on the first picture")
	}
	if n := testing.AllocsPerRun(5, func() { _, err = fade.Update(dst, from, to, 0, 50, 100) }); n != 0 || err != nil {
		t.Errorf("%v allocations, and the error %v", n, err)
	}
}

func TestAnInvertedBuiltinIsStillDarkened(t *testing.T) {
	inverted, err := Invert(iris(t))
	testkit.Must(t, err)
	fade, err := Classic(inverted, 50)
	testkit.Must(t, err)
	alpha := image.NewAlpha(inverted.Bounds())
	testkit.Must(t, fade.Alpha(alpha, 1, 2))
	if middle, corner := alpha.AlphaAt(32, 48).A, alpha.AlphaAt(0, 0).A; middle != 128 || corner != 0 {
		t.Errorf("half way, the middle is %d and the corner %d", middle, corner)
	}
}

func TestLoadKeepsSixteenBits(t *testing.T) {
	want := &image.Gray16{Pix: []uint8{1, 2, 200, 3}, Stride: 4, Rect: image.Rect(0, 0, 2, 1)}
	got, err := Load(testkit.Write(t, t.TempDir(), "map.dat", testkit.PNG(t, want)))
	if testkit.Must(t, err); got.At(0, 0) != want.At(0, 0) || got.At(1, 0) != want.At(1, 0) {
		t.Errorf("got %v", got)
	}
	if _, err := Load("missing.png"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing file gives %v", err)
	}
}

func TestBadSchemasAreErrors(t *testing.T) {
	endless := image.Rect(math.MinInt, 0, math.MaxInt, 1)
	for _, c := range []struct {
		schema image.Image
		want   string
	}{
		{nil, "empty"}, {&image.Gray{}, "empty"}, {(*image.Gray)(nil), "cannot be read"}, {image.White, "too large"},
		{&image.Gray{Rect: endless}, "too large"}, {&image.Gray{Stride: 9, Rect: image.Rect(0, 0, 9, 9)}, "cannot be read"},
	} {
		_, classic := Classic(c.schema, 50)
		_, smooth := Smooth(c.schema, 0)
		_, invert := Invert(c.schema)
		for _, err := range []error{classic, smooth, invert} {
			testkit.WantError(t, err, c.want)
		}
	}
	_, err := Builtin("picture", 9, 9)
	testkit.WantError(t, err, "second picture")
}

func TestBadPicturesAreErrors(t *testing.T) {
	fade, err := Smooth(iris(t), 0.1)
	testkit.Must(t, err)
	good := testkit.Noise(4, 4, 1)
	for _, c := range []struct {
		picture *image.RGBA
		want    string
	}{
		{nil, "nil"}, {testkit.Noise(4, 5, 1), "differ in size"},
		{&image.RGBA{Pix: good.Pix[:63], Stride: 16, Rect: good.Rect}, "63 bytes"},
		{&image.RGBA{Pix: good.Pix, Stride: 0, Rect: good.Rect}, "Stride of 0"},
		{&image.RGBA{Pix: good.Pix, Stride: -16, Rect: good.Rect}, "Stride of -16"},
		{&image.RGBA{Pix: good.Pix, Stride: math.MaxInt, Rect: good.Rect}, "do not hold"},
	} {
		testkit.WantError(t, fade.Draw(c.picture, good, good, 1, 2), c.want)
		testkit.WantError(t, fade.Draw(good, good, c.picture, 1, 2), c.want)
	}
	testkit.WantError(t, fade.Alpha(nil, 1, 2), "nil")
	testkit.WantError(t, fade.Alpha(&image.Alpha{Stride: 4, Rect: good.Rect}, 1, 2), "0 bytes")
	for _, zero := range []*Fade{nil, {}} {
		testkit.WantError(t, zero.Draw(good, good, good, 1, 2), "not made by")
	}
	empty := new(image.RGBA)
	testkit.Must(t, fade.Draw(empty, empty, empty, 1, 2))
}
