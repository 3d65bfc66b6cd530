package picture

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"io"
	"os"
	"os/exec"
	"slices"
	"testing"

	"github.com/fxdemo/fxdemo/internal/host/transient"
	"github.com/fxdemo/fxdemo/internal/media/boxes"
	"github.com/fxdemo/fxdemo/internal/testkit"
)

// fields joins texts, bytes, and numbers of two bytes (int) and of four (int64).
func fields(parts ...any) (joined []byte) {
	for _, part := range parts {
		switch part := part.(type) {
		case string:
			joined = append(joined, part...)
		case []byte:
			joined = append(joined, part...)
		case int:
			joined = binary.BigEndian.AppendUint16(joined, uint16(part))
		case int64:
			joined = binary.BigEndian.AppendUint32(joined, uint32(part))
		}
	}
	return joined
}

func box(kind string, parts ...any) []byte {
	content := fields(parts...)
	return fields(int64(8+len(content)), kind, content)
}

// iPhonePhoto writes a HEIC laid out as iOS 18 does it: a grid of tiles, each of
// them the card, with a gain map and a depth map that also belong to a "tmap" item.
func iPhonePhoto(t *testing.T, columns, rows int, properties ...[]byte) string {
	t.Helper()
	need(t, "vips")
	source := contentOf(t, "testdata/heif/ios18.heic")
	file := boxes.File(io.NewSectionReader(bytes.NewReader(source), 0, int64(len(source))))
	codec, data := file.Find("meta").Skip(4).Find("iprp", "ipco", "hvcC").Fields(), file.Find("mdat").Fields()
	length := data[:4]
	tile := []byte(data[:4+length.Next(4)])
	width, height := int64(320*columns), int64(240*rows)
	grid := fields(1, (rows-1)<<8|(columns-1), width, height)

	const none, gain, depth, primary, toneMap, exif, firstTile = int64(0), 1, 2, 3, 4, 5, 6
	count, own := firstTile-1+columns*rows, []byte{3}
	for i := range properties {
		own = append(own, byte(0x80|(6+i)))
	}
	index := func(start int64) []byte {
		var kinds, places, tiles, uses []byte
		for item := 1; item <= count; item++ {
			kind, at, length, used := "hvc1", start+int64(len(grid)), int64(len(tile)), []byte{0x81, 2}
			switch item {
			case primary:
				kind, at, length, used = "grid", start, int64(len(grid)), own
			case toneMap:
				kind, used = "tmap", []byte{3}
			case exif:
				kind, at, length, used = "Exif", at+length, 4, nil
			case gain, depth:
				used = append(used, byte(0x83+item))
			default:
				tiles = fields(tiles, item)
			}
			kinds = fields(kinds, box("infe", int64(2<<24), item, 0, kind, "\x00"))
			places = fields(places, item, 0, 1, at, length)
			uses = fields(uses, item, []byte{byte(len(used))}, used)
		}
		return fields(box("ftyp", "heic", none, "mif1heictmap"), box("meta", none,
			box("hdlr", none, none, "pict", make([]byte, 13)), box("pitm", none, primary),
			box("iinf", none, count, kinds),
			box("iref", none, box("dimg", primary, columns*rows, tiles), box("dimg", toneMap, 2, primary, gain),
				box("auxl", gain, 2, primary, toneMap), box("auxl", depth, 2, toneMap, primary),
				box("cdsc", exif, 1, toneMap)),
			box("iprp", box("ipco", box("hvcC", []byte(codec)), box("ispe", none, int64(320), int64(240)),
				box("ispe", none, width, height), box("auxC", none, "urn:com:apple:photo:2020:aux:hdrgainmap\x00"),
				box("auxC", none, "urn:mpeg:hevc:2015:auxid:2\x00"), slices.Concat(properties...)),
				box("ipma", none, int64(count), uses)),
			box("iloc", none, 0x4400, count, places)))
	}
	content := fields(index(int64(len(index(0))+8)), box("mdat", grid, tile, none))
	return testkit.Write(t, t.TempDir(), "IMG_0001.HEIC", content)
}

func loadCard(t *testing.T) *image.RGBA {
	t.Helper()
	p, err := Load("testdata/heif/card.png")
	testkit.Must(t, err)
	return p.Fit(p.Size, Contain)
}

func TestPhotosFromIOS18(t *testing.T) {
	t.Parallel()
	wantLike(t, iPhonePhoto(t, 1, 1), loadCard(t), 2)
	wantLike(t, "testdata/heif/ios18.heic", loadCard(t), 2)
}

func TestHEIFCrops(t *testing.T) {
	t.Parallel()
	crop := box("clap", int64(200), int64(1), int64(100), int64(1), int64(-100), int64(2), int64(-50), int64(1))
	part, want := loadCard(t).SubImage(image.Rect(10, 20, 210, 120)), image.NewRGBA(image.Rect(0, 0, 100, 200))
	Clockwise(90).Turn(want, FromImage(part).Fit(image.Pt(200, 100), Stretch))
	wantLike(t, iPhonePhoto(t, 1, 1, crop, box("irot", "\x03")), want, 2)
	middle := FromImage(loadCard(t)).Fit(image.Pt(160, 240), Cover)
	wantLike(t, "testdata/heif/cropped.heic", middle, 2)
}

func TestColoursByCodePoints(t *testing.T) {
	t.Parallel()
	need(t, "vips")
	for _, name := range []string{"p3.avif", "pq.avif", "hlg.avif"} {
		p, err := Open(t.Context(), "testdata/heif/"+name, image.Pt(320, 240))
		testkit.Must(t, err)
		got := p.Fit(p.Size, Contain)
		for at, want := range map[image.Point]color.RGBA{
			{40, 60}: {200, 40, 40, 255}, {120, 60}: {40, 180, 60, 255}, {200, 180}: {128, 128, 128, 255},
		} {
			c := got.RGBAAt(at.X, at.Y)
			if largest, _ := testkit.Difference(testkit.Flat(1, 1, c), testkit.Flat(1, 1, want)); largest > 3 {
				t.Errorf("%s has %v at %v, want %v", name, c, at, want)
			}
		}
	}
}

func TestDisplayP3AsLittleCMSHasIt(t *testing.T) {
	t.Parallel()
	folder, noise := t.TempDir(), testkit.Noise(64, 64, 1)
	source := testkit.Write(t, folder, "noise.png", testkit.PNG(t, noise))
	run(t, "vips", "icc_transform", source, folder+"/srgb.png[strip]", "srgb", "--input-profile", "p3")
	want, err := Load(folder + "/srgb.png")
	testkit.Must(t, err)
	Space{Primaries: 12, Transfer: 13}.Recolouring().Apply(noise.Pix)
	if _, mean := testkit.Difference(noise, want.Values()); mean > 0.5 {
		t.Errorf("it is %.2f levels off", mean)
	}
}

// The size of a Samsung's photo takes 2 GB and many seconds, so it waits to be asked for.
func TestHEICsPastLibheifsLimits(t *testing.T) {
	t.Parallel()
	columns, rows := 54, 1
	if os.Getenv("FXDEMO_HUGE") != "" {
		columns, rows = 51, 51
	}
	p, err := Open(t.Context(), iPhonePhoto(t, columns, rows), image.Pt(32*columns, 24*rows))
	testkit.Must(t, err)
	red := p.Fit(p.Size.Div(10), Stretch).RGBAAt(32*columns-28, 24*rows-18)
	if p.Size != image.Pt(320*columns, 240*rows) || red.R < 190 || red.G > 50 {
		t.Errorf("it is %v, and its last tile's red is %v", p.Size, red)
	}
}

func TestVipsFailuresAreNamed(t *testing.T) {
	path := iPhonePhoto(t, 1, 1)
	broken := bytes.Replace(contentOf(t, path), []byte("hvcC"), []byte("free"), 1)
	_, err := Open(t.Context(), testkit.Write(t, t.TempDir(), "a.heic", broken), image.Pt(9, 9))
	testkit.WantError(t, err, "hvcC")

	genuine, _ := exec.LookPath("vips")
	folder := t.TempDir()
	t.Setenv("PATH", folder)
	openBy := func(script string) error {
		testkit.Must(t, os.Chmod(testkit.Write(t, folder, "vips", []byte(standIn+script)), 0o755))
		_, err := Open(t.Context(), path, image.Pt(9, 9))
		return err
	}
	for _, words := range []string{ // of libheif 1.17 and 1.19
		"Unsupported feature: Unsupported codec (4.3000)",
		"Error while loading plugin: No decoding plugin installed for this compression format (11.6003)",
	} {
		err := openBy("echo 'source: bad seek to 99\nheif: " + words + "' >&2; exit 1")
		testkit.WantError(t, err, "apt install libheif-plugin-libde265")
		if !transient.Is(err) {
			t.Errorf("%v blames the file", err)
		}
	}
	const chatter = "i=0; while [ $i -lt 999 ]; do echo VIPS-WARNING error in tile $((i+=1)); done; "
	testkit.WantError(t, openBy("exec >&2; "+chatter+"echo the cause; exit 1"), "vips says: the cause")
	const older = "case $* in *unlimited*) echo 'no property named `unlimited'\\' >&2; exit 1; esac; "
	testkit.Must(t, openBy(older+"exec "+genuine+` "$@"`))
}
