package picture

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/color"
	"image/draw"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/fxdemo/fxdemo/internal/host/transient"
	"github.com/fxdemo/fxdemo/internal/testkit"
)

const right = "testdata/photos/right.png" // what the other photos show

func need(t testing.TB, programs ...string) {
	t.Helper()
	for _, program := range programs {
		if _, err := exec.LookPath(program); err != nil {
			t.Skip(program, "is not installed")
		}
	}
}

func run(t testing.TB, command ...string) []byte {
	t.Helper()
	need(t, command[0])
	output, err := exec.Command(command[0], command[1:]...).Output()
	testkit.Must(t, err)
	return output
}

func contentOf(t testing.TB, path string) []byte {
	t.Helper()
	content, err := os.ReadFile(path)
	testkit.Must(t, err)
	return content
}

func wantLike(t *testing.T, path string, want image.Image, tolerance float64) {
	t.Helper()
	size := want.Bounds().Size()
	header, probeErr := Probe(path)
	p, err := Open(t.Context(), path, size)
	testkit.Must(t, errors.Join(probeErr, err, Vet(t.Context(), path)))
	_, mean := testkit.Difference(p.Fit(size, Contain), want)
	if mean > tolerance || header.Size != size || p.Size != size {
		t.Errorf("%s is %v and %.1f levels off", filepath.Base(path), header.Size, mean)
	}
}

func loadRight(t *testing.T) *image.RGBA {
	t.Helper()
	p, err := Load(right)
	testkit.Must(t, err)
	return p.Fit(p.Size, Contain)
}

func TestPhotosThatOnlyVipsReads(t *testing.T) {
	names := strings.Fields("phone.heic web.avif scan.tif no-end-marker.jpg no-huffman-tables.jpg sampling-3x1.jpg")
	t.Run("without", func(t *testing.T) {
		t.Setenv("PATH", "")
		for _, name := range names {
			_, err := Open(t.Context(), "testdata/photos/"+name, image.Pt(9, 9))
			for _, err := range []error{err, Vet(t.Context(), "testdata/photos/"+name)} {
				if testkit.WantError(t, err, "libvips-tools"); !transient.Is(err) {
					t.Errorf("%v is not passing", err)
				}
			}
		}
	})
	need(t, "vips")
	for _, name := range names {
		wantLike(t, "testdata/photos/"+name, loadRight(t), 5)
	}
}

func TestVipsAndGoAgree(t *testing.T) {
	t.Parallel()
	need(t, "vips")
	all := files(t)
	all["turned"] = withSegment(contentOf(t, "testdata/photos/no-end-marker.jpg"), 0xe1, exif(6, 0))
	all["turned"] = append(all["turned"], endOfJPEG...)
	delete(all, "cmyk.jpg") // inks with no profile have no one right colour
	for name, content := range all {
		path := testkit.Write(t, t.TempDir(), name+"[0]", content)
		p, err := Load(path)
		testkit.Must(t, err)
		wantLike(t, path, p.Fit(p.Size, Contain), 3)
	}
}

func TestProfilesAsLittleCMSHasThem(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	noise := testkit.Write(t, folder, "noise.png", testkit.PNG(t, testkit.Noise(64, 64, 1)))
	run(t, "vips", "icc_transform", noise, folder+"/p3.tif", "p3", "--input-profile", "srgb")
	run(t, "vips", "icc_transform", folder+"/p3.tif", folder+"/srgb.png[strip]", "srgb", "--embedded")
	want, err := Load(folder + "/srgb.png")
	testkit.Must(t, err)
	wantLike(t, folder+"/p3.tif", want.Values(), 0.7)
}

func TestTurnedPhotos(t *testing.T) {
	t.Parallel()
	need(t, "vips")
	want := image.NewRGBA(image.Rect(0, 0, 120, 160))
	Clockwise(270).Turn(want, loadRight(t))
	wantLike(t, "testdata/photos/turned.avif", want, 6) // by avifenc --irot 1
	Clockwise(90).Turn(want, loadRight(t))
	folder := t.TempDir()
	tiff := testkit.Write(t, folder, "a.tif", contentOf(t, "testdata/photos/scan.tif"))
	run(t, "exiftool", "-n", "-Orientation=6", tiff)
	wantLike(t, tiff, want, 0)
	run(t, "vips", "copy", tiff, folder+"/big.tif[bigtiff,tile]")
	wantLike(t, folder+"/big.tif", want, 0)
}

func TestACutAnywhereIsRefused(t *testing.T) {
	t.Parallel()
	need(t, "vips")
	source := testkit.Write(t, t.TempDir(), "a.ppm", append([]byte("P6 160 120 255\n"), testkit.RGB(loadRight(t))...))
	photos := map[string][]byte{"lossy.webp": contentOf(t, "testdata/lossy.webp")}
	for _, name := range []string{"phone.heic", "web.avif", "scan.tif", "right.png"} {
		photos[name] = contentOf(t, "testdata/photos/"+name)
	}
	for _, kind := range []string{"-progressive", "-restart 1", "-arithmetic"} {
		photos[kind] = run(t, slices.Concat([]string{"cjpeg"}, strings.Fields(kind), []string{source})...)
		wantLike(t, testkit.Write(t, t.TempDir(), kind, append(photos[kind], "a video follows"...)), loadRight(t), 6)
	}
	progressive, restarts := photos["-progressive"], photos["-restart 1"]
	wantLike(t, testkit.Write(t, t.TempDir(), "open", progressive[:len(progressive)-2]), loadRight(t), 6)
	table := bytes.Index(restarts, []byte{0xff, tableMarker})
	cuts := map[string][]byte{
		"given":           contentOf(t, "testdata/photos/cut-short.jpg"),
		"between scans":   progressive[:bytes.LastIndex(progressive, []byte{0xff, tableMarker})],
		"last scan":       progressive[:len(progressive)-40],
		"at a restart":    restarts[:bytes.LastIndex(restarts, []byte{0xff, 0xd3})],
		"room for more":   slices.Concat(restarts[:len(restarts)-200], make([]byte, 4096)),
		"after a blemish": slices.Concat(restarts[:table], []byte("junk"), restarts[table:len(restarts)-200]),
	}
	for name, content := range photos {
		cuts[name+" early"], cuts[name+" late"] = content[:40], content[:len(content)*3/4]
	}
	for name, content := range cuts {
		path := testkit.Write(t, t.TempDir(), name, content)
		testkit.WantError(t, Vet(t.Context(), path), name+": truncated")
	}
}

func TestOpenKeepsEnoughAndNoMore(t *testing.T) {
	t.Parallel()
	need(t, "vips")
	for cover, want := range map[image.Point]image.Point{
		{80, 10}: {80, 60}, {10, 90}: {120, 90}, {900, 9}: {160, 120},
	} {
		p, err := Open(t.Context(), "testdata/photos/scan.tif", cover)
		testkit.Must(t, err)
		if got := p.Values().Bounds().Size(); got != want || p.Size != image.Pt(160, 120) {
			t.Errorf("for %v it keeps %v of %v, want %v", cover, got, p.Size, want)
		}
	}
	if got := covering(image.Pt(65000, 1080), image.Pt(1920, 1080)); got.X*got.Y > mostKept*101/100 {
		t.Errorf("a panorama keeps %v", got)
	}
}

func TestAFailingDecoderCostsOneFile(t *testing.T) {
	need(t, "sh", "sleep")
	defer func(usual time.Duration) { vipsTime = usual }(vipsTime)
	vipsTime = 500 * time.Millisecond
	folder := t.TempDir()
	t.Setenv("PATH", folder+string(os.PathListSeparator)+os.Getenv("PATH"))
	for script, want := range map[string]string{
		"kill -SEGV $$": "crashed", "sleep 99; :": "took more than",
		"echo no >&2; exit 1": "vips says: no", "echo P6": "damaged",
	} {
		testkit.Must(t, os.Chmod(testkit.Write(t, folder, "vips", []byte(standIn+script)), 0o755))
		_, err := Open(t.Context(), "testdata/p3.jpg", image.Pt(9, 9))
		if testkit.WantError(t, err, want); transient.Is(err) == strings.HasPrefix(script, "echo") {
			t.Errorf("%v is of the wrong kind", err)
		}
	}
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Open(ended, "testdata/p3.jpg", image.Pt(9, 9)); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestAutoAndPlace(t *testing.T) {
	t.Parallel()
	stage := image.Pt(1920, 1080)
	for size, want := range map[image.Point]image.Rectangle{
		{160, 100}: image.Rect(0, -60, 1920, 1140), // crops 10%
		{150, 100}: image.Rect(150, 0, 1770, 1080), // would crop 15.6%
		{200, 100}: image.Rect(-120, 0, 2040, 1080),
	} {
		if got := FromImage(image.Rectangle{Max: size}).Place(stage, Auto); got != want {
			t.Errorf("%v lies at %v, want %v", size, got, want)
		}
	}
}

func TestTransparency(t *testing.T) {
	t.Parallel()
	logo := image.NewNRGBA(image.Rect(0, 0, 40, 40))
	draw.Draw(logo, image.Rect(0, 0, 20, 40), image.NewUniform(color.NRGBA{255, 0, 0, 51}), image.Point{}, draw.Src)
	scaled := FromImage(logo).Scaled(image.Pt(20, 20))
	if scaled.RGBAAt(2, 9) != (color.RGBA{51, 0, 0, 51}) || scaled.RGBAAt(18, 9) != (color.RGBA{}) {
		t.Errorf("scaled to %v and %v", scaled.RGBAAt(2, 9), scaled.RGBAAt(18, 9))
	}
	blue := testkit.Flat(60, 20, testkit.Blue)
	img := FromImage(logo).FitOver(image.Pt(60, 20), Contain, blue)
	got := [...]color.RGBA{img.RGBAAt(2, 9), img.RGBAAt(22, 9), img.RGBAAt(38, 9), blue.RGBAAt(22, 9)}
	if got != [...]color.RGBA{testkit.Blue, {51, 0, 204, 255}, testkit.Blue, testkit.Blue} {
		t.Errorf("got %v", got)
	}
}

func FuzzOutline(f *testing.F) {
	paths, _ := filepath.Glob("testdata/photos/*")
	for _, path := range append(paths, "testdata/heif/ios18.heic", "testdata/heif/cropped.heic") {
		f.Add(contentOf(f, path))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		content := func() *io.SectionReader { return io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data))) }
		for _, size := range []func(*io.SectionReader) (image.Point, error){jpegSize, tiffSize, heifSize} {
			if got, _ := size(content()); got.X < 0 || got.Y < 0 {
				t.Errorf("the size is %v", got)
			}
		}
		for _, end := range []func(*io.SectionReader) ending{jpegEnding, tiffEnding, heifEnding, netpbmEnding} {
			end(content())
		}
		index := readHEIF(content())
		index.space()
		index.newerThanLibheif()
	})
}

// BenchmarkPhoto loads $FXDEMO_PHOTO as a kiosk does.
func BenchmarkPhoto(b *testing.B) {
	path, stage := os.Getenv("FXDEMO_PHOTO"), image.Pt(1920, 1080)
	if path == "" {
		b.Skip("FXDEMO_PHOTO names no photo")
	}
	p, err := Open(b.Context(), path, stage)
	testkit.Must(b, err)
	for step, do := range []func(){
		func() { testkit.Must(b, Vet(b.Context(), path)) },
		func() { _, _ = Open(b.Context(), path, stage) },
		func() { p.Fit(stage, Blur) },
	} {
		b.Run(strings.Fields("Vet Open Fit")[step], func(b *testing.B) {
			for b.Loop() {
				do()
			}
		})
	}
}

func TestASchemaKeepsItsDepthThroughVips(t *testing.T) {
	t.Parallel()
	need(t, "vips")
	folder, ramp := t.TempDir(), image.NewGray16(image.Rect(0, 0, 1024, 16))
	for i := range 1024 * 16 {
		ramp.SetGray16(i%1024, i/1024, color.Gray16{Y: uint16(i % 1024 * 64)})
	}
	source := testkit.Write(t, folder, "ramp.png", testkit.PNG(t, ramp))
	for name, slack := range map[string]int{"a.tif": 0, "a.avif[bitdepth=12,lossless]": 32} {
		run(t, "vips", "copy", source, filepath.Join(folder, name))
		p, err := Load(filepath.Join(folder, strings.Split(name, "[")[0]))
		testkit.Must(t, err)
		for x := range 1024 {
			if level, _, _, _ := p.Values().At(x, 8).RGBA(); max(int(level)-64*x, 64*x-int(level)) > slack {
				t.Fatalf("%s has %d for %d", name, level, 64*x)
			}
		}
	}
	run(t, "vips", "grey", folder+"/float.tif", "8", "8")
	_, err := Load(folder + "/float.tif")
	testkit.WantError(t, err, "save it in 16 bits")
}

// standIn starts a script that takes the place of a vips that works.
const standIn = "#!/bin/sh\n[ $1 = --version ] && exit\n"
