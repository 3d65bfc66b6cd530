package picture

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"image/color/palette"
	"image/draw"
	"image/gif"
	"image/jpeg"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"golang.org/x/image/bmp"
	"pgregory.net/rapid"

	"github.com/fxdemo/fxdemo/internal/testkit"
)

// The files in testdata are these four squares, as ImageMagick and cwebp save them.
var squares = [4]color.RGBA{{200, 40, 40, 255}, {40, 160, 60, 255}, {30, 60, 190, 255}, {245, 245, 245, 255}}

func fourSquares() *image.RGBA {
	img := image.NewRGBA(image.Rect(0, 0, 32, 32))
	for i, c := range squares {
		square := image.Rect(0, 0, 16, 16).Add(image.Pt(i%2*16, i/2*16))
		draw.Draw(img, square, image.NewUniform(c), image.Point{}, draw.Src)
	}
	return img
}

func files(t *testing.T) map[string][]byte {
	t.Helper()
	var asJPEG, asGIF, asBMP bytes.Buffer
	testkit.Must(t, jpeg.Encode(&asJPEG, fourSquares(), &jpeg.Options{Quality: 95}))
	palette := color.Palette{squares[0], squares[1], squares[2], squares[3]}
	paletted := image.NewPaletted(image.Rect(0, 0, 32, 32), palette)
	draw.Draw(paletted, paletted.Rect, fourSquares(), image.Point{}, draw.Src)
	testkit.Must(t, gif.Encode(&asGIF, paletted, nil))
	testkit.Must(t, bmp.Encode(&asBMP, fourSquares()))
	all := map[string][]byte{
		"jpeg": asJPEG.Bytes(), "gif": asGIF.Bytes(), "bmp": asBMP.Bytes(), "png": testkit.PNG(t, fourSquares()),
		"ppm": append([]byte("P6 32 32 255\n"), testkit.RGB(fourSquares())...),
	}
	paths, _ := filepath.Glob("testdata/*.*")
	for _, path := range paths {
		content, err := os.ReadFile(path)
		testkit.Must(t, err)
		all[filepath.Base(path)] = content
	}
	return all
}

func load(t *testing.T, content []byte) (*Picture, error) {
	t.Helper()
	return Load(testkit.Write(t, t.TempDir(), "misnamed.txt", content))
}

func wantSquares(t *testing.T, name string, content []byte, order [4]int) {
	t.Helper()
	p, err := load(t, content)
	if err != nil {
		t.Errorf("%s: %v", name, err)
		return
	}
	img := p.Fit(image.Pt(64, 64), Contain)
	for i, square := range order {
		middle := img.SubImage(image.Rect(12, 12, 20, 20).Add(image.Pt(i%2*32, i/2*32)))
		if gap, _ := testkit.Difference(middle, testkit.Flat(8, 8, squares[square])); gap > 4 {
			t.Errorf("%s: square %d is %v, want %v",
				name, i, middle.At(middle.Bounds().Min.X, middle.Bounds().Min.Y), squares[square])
		}
	}
}

func TestEveryFormatByContent(t *testing.T) {
	t.Parallel()
	for name, content := range files(t) {
		wantSquares(t, name, content, [4]int{0, 1, 2, 3})
	}
}

func TestHalfAFileIsRefused(t *testing.T) {
	t.Parallel()
	for name, content := range files(t) {
		for _, length := range []int{20, len(content) / 2, len(content) - 16} {
			if _, err := load(t, content[:length]); err == nil {
				t.Errorf("%s: %d bytes of %d were accepted", name, length, len(content))
			} else {
				testkit.WantError(t, err, "truncated")
			}
		}
	}
}

func TestBMPSuite(t *testing.T) {
	t.Parallel()
	folder := os.Getenv("FXDEMO_BMPSUITE")
	if folder == "" {
		t.Skip("FXDEMO_BMPSUITE does not name the BMP Suite's folder")
	}
	rows := testkit.Rows(t, filepath.Join(folder, "pixels.tsv"))
	for _, row := range rows {
		p, err := Load(filepath.Join(folder, row[0]))
		testkit.Must(t, err)
		if testkit.Hash(testkit.RGB(p.Fit(p.Size, Contain))) != row[3] {
			t.Errorf("%s is wrong", row[0])
		}
	}
	if len(rows) != 27 {
		t.Errorf("%d files, want 27", len(rows))
	}
}

func TestRefusals(t *testing.T) {
	t.Parallel()
	huge := bytes.Clone(files(t)["bmp"][:54])
	binary.LittleEndian.PutUint32(huge[18:], 20000)
	binary.LittleEndian.PutUint32(huge[22:], 20000)
	for content, want := range map[string]string{
		"":                                   "empty",
		"hello":                              "not a picture",
		string(huge):                         "20000x20000 is too large",
		"P5 99999999 99999999 255 ":          "too large",
		"P5 0 0 255 ":                        "no pixels",
		"P2 1 1 0 0":                         "largest value",
		"P5 20000000 1 255 ":                 "100000 pixels a side",
		"RIFF0000WEBPVP8X\n\x00\x00\x00\x12": "animated WebP",
	} {
		_, err := load(t, []byte(content))
		testkit.WantError(t, err, want)
	}
	_, err := Load(t.TempDir())
	testkit.WantError(t, err, "is a folder")
}

func TestPGMAsPeopleSaveIt(t *testing.T) {
	t.Parallel()
	for content, want := range map[string][2]uint32{
		"P5\n2 1\n255\n\n ": {10 * 257, 32 * 257}, // pixels that look like blanks
		"P5\n# GIMP\n2 1 # size\n65535\n\x12\x34\xff\xfe": {0x1234, 0xfffe},
		"P2\r\n# text\r\n2 1\r\n15\r\n5 15":               {0x5555, 0xffff},
		"P3 2 1 65535 258 0 0 772 0 0\n":                  {258, 772},
	} {
		p, err := load(t, []byte(content))
		testkit.Must(t, err)
		first, _, _, _ := p.Values().At(0, 0).RGBA()
		second, _, _, _ := p.Values().At(1, 0).RGBA()
		if got := [2]uint32{first, second}; got != want {
			t.Errorf("%q gives %v, want %v", content, got, want)
		}
	}
}

func withSegment(photo []byte, marker byte, payload string) []byte {
	header := binary.BigEndian.AppendUint16([]byte{0xff, marker}, uint16(len(payload)+2))
	return slices.Concat(photo[:2], header, []byte(payload), photo[2:])
}

func exif(orientation, nextDirectory byte) string {
	return "Exif\x00\x00MM\x00*\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00" +
		string([]byte{orientation, 0, 0, 0, 0, 0, nextDirectory})
}

func TestOrientations(t *testing.T) {
	t.Parallel()
	photo := files(t)["jpeg"]
	for orientation, order := range [][4]int{
		{0, 1, 2, 3}, {0, 1, 2, 3}, {1, 0, 3, 2}, {3, 2, 1, 0}, {2, 3, 0, 1},
		{0, 2, 1, 3}, {2, 0, 3, 1}, {3, 1, 2, 0}, {1, 3, 0, 2}, {0, 1, 2, 3},
	} {
		content := withSegment(photo, 0xe1, exif(byte(orientation), 0))
		wantSquares(t, string(rune('0'+orientation)), content, order)
		p, err := load(t, content)
		testkit.Must(t, err)
		if gap, _ := testkit.Difference(p.Values(), p.Fit(p.Size, Contain)); gap > 1 {
			t.Errorf("orientation %d: Values and Fit differ by %d", orientation, gap)
		}
	}
}

func TestDamagedMetadataCostsNothing(t *testing.T) {
	t.Parallel()
	all, upright := files(t), [4]int{0, 1, 2, 3}
	wantSquares(t, "looping EXIF", withSegment(all["jpeg"], 0xe1, exif(3, 8)), [4]int{3, 2, 1, 0})
	wantSquares(t, "empty EXIF", withSegment(all["jpeg"], 0xe1, "Exif\x00\x00"), upright)
	wantSquares(t, "cut EXIF", withSegment(all["jpeg"], 0xe1, exif(3, 0)[:19]), upright)
	wantSquares(t, "bad profile", withSegment(all["jpeg"], 0xe2, "ICC_PROFILE\x00\x01\x01nonsense"), upright)
	badChecksum := slices.Concat(all["png"][:33], []byte("\x00\x00\x00\x03iCCPabc0000"), all["png"][33:])
	wantSquares(t, "bad checksum", badChecksum, upright)
}

func TestGIFFrameSmallerThanItsScreen(t *testing.T) {
	t.Parallel()
	frame := image.NewPaletted(image.Rect(2, 0, 4, 2), palette.WebSafe)
	draw.Draw(frame, frame.Rect, image.White, image.Point{}, draw.Src)
	var file bytes.Buffer
	testkit.Must(t, gif.EncodeAll(&file, &gif.GIF{
		Image: []*image.Paletted{frame}, Delay: []int{0}, Config: image.Config{Width: 4, Height: 2},
	}))
	p, err := load(t, file.Bytes())
	testkit.Must(t, err)
	if img := p.Fit(p.Size, Contain); img.RGBAAt(1, 0) != testkit.Black || img.RGBAAt(2, 0) != testkit.White {
		t.Errorf("got %v", img.Pix)
	}
}

func TestFits(t *testing.T) {
	t.Parallel()
	wide := testkit.Flat(200, 100, testkit.Red)
	draw.Draw(wide, image.Rect(0, 0, 40, 100), image.NewUniform(testkit.Blue), image.Point{}, draw.Src)
	for fit, want := range map[Fit][2]color.RGBA{ // at the top's middle, and the left's
		Contain: {testkit.Black, testkit.Blue},
		Cover:   {testkit.Red, testkit.Red},
		Stretch: {testkit.Red, testkit.Blue},
		Blur:    {{150, 0, 0, 255}, testkit.Blue},
	} {
		img := FromImage(wide).Fit(image.Pt(60, 60), fit)
		if got := [2]color.RGBA{img.RGBAAt(40, 2), img.RGBAAt(2, 30)}; got != want {
			t.Errorf("%s: got %v, want %v", fit, got, want)
		}
	}
}

func TestAnySizeIsOpaqueAndKeepsAFlatColour(t *testing.T) {
	t.Parallel()
	testkit.Property(t, func(t *rapid.T) {
		side := rapid.IntRange(1, 70)
		source := image.NewNRGBA(image.Rect(3, 4, 3+side.Draw(t, "w"), 4+side.Draw(t, "h")))
		draw.Draw(source, source.Rect, image.NewUniform(color.NRGBA{255, 0, 255, 51}), image.Point{}, draw.Src)
		size := image.Pt(side.Draw(t, "stage w"), side.Draw(t, "stage h"))
		fit := rapid.SampledFrom([]Fit{Cover, Stretch, Contain, Blur}).Draw(t, "fit")
		img := FromImage(source).Fit(size, fit)
		gap, _ := testkit.Difference(img, testkit.Flat(size.X, size.Y, color.RGBA{51, 0, 51, 255}))
		if img.Rect.Size() != size || !img.Opaque() || gap > 0 && (fit == Cover || fit == Stretch) {
			t.Fatalf("got %v, off by %d", img.Rect, gap)
		}
	})
}

func TestShrinkingDoesNotAlias(t *testing.T) {
	t.Parallel()
	stripes := image.NewGray(image.Rect(0, 0, 700, 8))
	for i := range stripes.Pix {
		stripes.Pix[i] = uint8(i % 2 * 255)
	}
	img := FromImage(stripes).Fit(image.Pt(99, 4), Stretch).SubImage(image.Rect(4, 0, 95, 4))
	if gap, _ := testkit.Difference(img, testkit.Flat(91, 4, color.Gray{128})); gap > 2 {
		t.Errorf("fine stripes are %d from an even grey", gap)
	}
}

func TestCoverLeansTowardAPointInEveryOrientation(t *testing.T) {
	t.Parallel()
	stored := testkit.Noise(12, 12, 1)
	for o := Orientation(1); o <= 8; o++ {
		p := &Picture{Header: Header{Size: stored.Bounds().Size(), orientation: o}, stored: stored}
		whole, stage := p.Fit(p.Size, Cover), image.Pt(12, 4)
		for y, top := range map[int]int{0: 0, 3: 1, 11: 8} {
			leaning, kept := p.Toward(image.Pt(0, y)), image.Rect(0, top, 12, top+4)
			if !bytes.Equal(testkit.RGB(leaning.Fit(stage, Cover)), testkit.RGB(whole.SubImage(kept))) ||
				leaning.Place(stage, Cover).Min.Y != -top {
				t.Errorf("orientation %d, toward row %d: it does not keep %v", o, y, kept)
			}
		}
	}
}
