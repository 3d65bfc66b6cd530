package clip

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/compute/timing"
	"github.com/fxdemo/fxdemo/internal/compute/yuv"
	"github.com/fxdemo/fxdemo/internal/media/picture"
	"github.com/fxdemo/fxdemo/internal/scene/scenetest"
	"github.com/fxdemo/fxdemo/internal/testkit"
)

var card = pixels.Whole(image.Pt(320, 240))

func frameOf(t *testing.T, path string, view pixels.View, o Options) *image.RGBA {
	t.Helper()
	needFFmpeg(t)
	o.Wait = true
	return scenetest.Frame(open(t, path, view, o), view, 0)
}

func wantColour(t *testing.T, what string, got, want color.RGBA, tolerance int) {
	t.Helper()
	if largest, _ := testkit.Difference(testkit.Flat(1, 1, got), testkit.Flat(1, 1, want)); largest > tolerance {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func TestClipsLookLikeThePictureTheyWereMadeOf(t *testing.T) {
	t.Parallel()
	const source = "../picture/testdata/photos/right.png"
	const fullRange = "-vf scale=out_color_matrix=bt709:out_range=pc -colorspace bt709 -color_range pc"
	converted := func(primaries, transfer string) string {
		return fmt.Sprintf("-vf format=gbrpf32le,zscale=tin=iec61966-2-1:pin=bt709:p=%s:m=bt2020nc:r=tv:npl=203:t=%s,"+
			"format=yuv444p10le -color_primaries %[1]s -color_trc %[2]s -colorspace bt2020nc", primaries, transfer)
	}
	still, err := picture.Load(source)
	testkit.Must(t, err)
	view := pixels.Whole(image.Pt(320, 120))
	cases, options := map[string]struct {
		arguments string
		fit       picture.Fit
		tolerance float64
	}{
		"4:2:0":       {"-pix_fmt yuv420p", picture.Blur, 3},
		"full range":  {fullRange, picture.Cover, 2},
		"untagged HD": {"-vf scale=1280:960:out_color_matrix=bt709", picture.Stretch, 2},
		"anamorphic":  {"-vf scale=320:120,setsar=1/2", picture.Contain, 1.5},
		"PQ":          {converted("bt2020", "smpte2084"), picture.Stretch, 7},
		"HLG":         {converted("bt2020", "arib-std-b67"), picture.Stretch, 7},
		"PQ in P3":    {converted("smpte432", "smpte2084"), picture.Stretch, 7},
		"Display P3":  {converted("smpte432", "iec61966-2-1"), picture.Stretch, 2},
		"cinema P3":   {converted("smpte431", "iec61966-2-1"), picture.Stretch, 2},
		"BT.2020":     {converted("bt2020", "iec61966-2-1"), picture.Stretch, 2},
		"NTSC 1953":   {converted("bt470m", "iec61966-2-1"), picture.Stretch, 2},
	}, map[string]string{}
	for name, c := range cases {
		options[name] = "-f mov -crf 1 -preset veryfast " + c.arguments
	}
	for name, path := range encodeEach(t, "-i "+source, options) {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			c := cases[name]
			clip := open(t, path, view, Options{Fit: c.fit})
			got := scenetest.Frame(clip, view, 0)
			_, mean := testkit.Difference(got, still.Fit(view.Stage, c.fit))
			if mean > c.tolerance || !got.Opaque() || clip.Until(0) != timing.Forever {
				t.Errorf("it is %v, and %.1f levels off", clip.info.Size, mean)
			}
		})
	}
}

func TestGreysStayGrey(t *testing.T) {
	t.Parallel()
	const ramp = "-f lavfi -i color=s=220x16:d=0.04,geq=lum=16+X:cb=128:cr=128 "
	const as = "-f mov -qp 0 -pix_fmt "
	for format, path := range encodeEach(t, ramp, map[string]string{
		"4:2:0": as + "yuv420p", "10 bits": as + "yuv420p10le", "4:2:2": as + "yuv422p",
	}) {
		for _, scale := range []int{1, 3} {
			got := frameOf(t, path, pixels.Whole(image.Pt(220*scale, 15+scale)), Options{Fit: picture.Stretch})
			for x := range 220 {
				c, want := got.RGBAAt(x*scale+scale/2, 8), uint8((x*510+219)/438)
				wantColour(t, format, c, color.RGBA{want, want, want, 255}, scale/3)
				wantColour(t, format+"'s tint", c, color.RGBA{c.G, c.G, c.G, 255}, 0)
			}
		}
	}
	grey := frameOf(t, "testdata/pq.mov", card, Options{}).RGBAAt(200, 180)
	wantColour(t, "grey in PQ", grey, color.RGBA{128, 128, 128, 255}, 0)
}

func TestEachMatrixAndRangeGivesItsColour(t *testing.T) {
	t.Parallel()
	const flat = "-c:v %s -vf format=%s,geq=lum=100:cb=90:cr=170,%s"
	const x264 = "libx264 -qp 0"
	tagged := func(matrix, levels string) string {
		return "setparams=colorspace=" + matrix + ":range=" + levels + " -colorspace " + matrix + " -color_range " + levels
	}
	cases, options := map[string]struct {
		codec, pixels, tags string
		want                color.RGBA // by the formulas of H.273
	}{
		"709.mp4":       {x264, "yuv420p", tagged("bt709", "tv"), color.RGBA{173, 84, 18, 255}},
		"601.mp4":       {x264, "yuv422p", tagged("smpte170m", "tv"), color.RGBA{165, 79, 21, 255}},
		"2020.mp4":      {x264, "yuv444p", tagged("bt2020nc", "tv"), color.RGBA{168, 78, 16, 255}},
		"full-709.mp4":  {x264, "yuvj420p", tagged("bt709", "pc"), color.RGBA{166, 87, 29, 255}},
		"full-601.webm": {"libvpx-vp9 -lossless 1", "yuv420p", tagged("bt470bg", "pc"), color.RGBA{159, 83, 33, 255}},
	}, map[string]string{}
	for name, c := range cases {
		options[name] = fmt.Sprintf(flat, c.codec, c.pixels, c.tags)
	}
	for name, path := range encodeEach(t, "-f lavfi -i color=s=64x32:d=0.04", options) {
		wantColour(t, name, frameOf(t, path, small, Options{}).RGBAAt(9, 9), cases[name].want, 0)
	}
}

func TestOnlyAFrameThatNeedsNoChangeIsGivenAsDecoded(t *testing.T) {
	t.Parallel()
	const exact = "-c:v libvpx-vp9 -lossless 1 -colorspace bt709 "
	paths := encodeEach(t, "-f lavfi -i testsrc=s=65x33:r=2:d=1", map[string]string{
		"plain.webm": exact + "-pix_fmt yuv420p", "P3.webm": exact +
			"-pix_fmt yuv420p -vf setparams=color_primaries=smpte432",
		"full.webm": exact + "-pix_fmt yuv420p -color_range pc",
	})
	decoded := func(name string, stage image.Point) *yuv.Picture {
		return open(t, paths[name], pixels.Whole(stage), Options{Fit: picture.Contain, Wait: true}).Decoded(time.Second / 2)
	}
	own, both := image.Pt(65, 33), testkit.FFmpeg(t, "-i "+paths["plain.webm"]+" -f rawvideo -")
	if got := decoded("plain.webm", own); got == nil || !bytes.Equal(got.Pix, both[len(both)/2:]) {
		t.Error("the second frame is not as ffmpeg decodes it")
	}
	for name, stage := range map[string]image.Point{"plain.webm": {65, 40}, "P3.webm": own, "full.webm": own} {
		if decoded(name, stage) != nil {
			t.Errorf("%s is given for a stage of %v", name, stage)
		}
	}
}

func TestReservedTagsAreAsNone(t *testing.T) {
	t.Parallel()
	green := frameOf(t, "testdata/reserved.mp4", card, Options{Fit: picture.Stretch}).RGBAAt(120, 60)
	wantColour(t, "green", green, color.RGBA{40, 180, 60, 255}, 1)
}

func TestWebMKeepsItsAlpha(t *testing.T) {
	t.Parallel()
	o := Options{Background: testkit.Flat(320, 240, testkit.Blue)}
	got := frameOf(t, "testdata/alpha.webm", card, o)
	wantColour(t, "the clear half", got.RGBAAt(240, 120), testkit.Blue, 0)
	for _, path := range encodeEach(t, "-f lavfi -i color=0xc8000080:s=64x48:d=0.1,format=yuva420p", map[string]string{
		"8.webm": "-c:v libvpx -auto-alt-ref 0", "9.webm": "-c:v libvpx-vp9",
	}) {
		wantColour(t, "half of red", frameOf(t, path, card, o).RGBAAt(9, 9), color.RGBA{100, 0, 127, 255}, 3)
	}
}

func TestFieldsAreNotCombed(t *testing.T) {
	t.Parallel()
	const bar = "-f lavfi -i color=s=720x576:r=50:d=0.24,geq=lum='16+219*between(X-24*N,99,199)':cb=128:cr=128 "
	tape := encode(t, "dv.avi", bar+"-vf interlace=bff:0 -c:v dvvideo")
	for _, path := range []string{"testdata/interlaced.mp4", tape} {
		info, err := Probe(t.Context(), path)
		testkit.Must(t, err)
		view := pixels.Whole(info.source.size)
		clip := open(t, path, view, Options{Fit: picture.Stretch, Wait: true})
		got, most := scenetest.Frame(clip, view, 120*time.Millisecond), 0
		for i := 100 * got.Stride; i < 104*got.Stride; i++ {
			difference := int(got.Pix[i]) - int(got.Pix[i+got.Stride])
			most = max(most, difference, -difference)
		}
		if most > 40 {
			t.Errorf("%s: neighbouring rows differ by %d levels", path, most)
		}
	}
}

// The files keep the card's 160x120 pixels from (16,8). The turned one is then
// turned clockwise, and the mirrored one has only its left and right swapped.
func TestContainersCropAndTurn(t *testing.T) {
	t.Parallel()
	needFFmpeg(t)
	whole, err := picture.Load("testdata/card.png")
	testkit.Must(t, err)
	at := whole.Fit(card.Stage, picture.Stretch).RGBAAt
	kept := func(x, y int) color.RGBA { return at(16+x, 8+y) }
	for name, c := range map[string]struct {
		size image.Point
		want func(x, y int) color.RGBA
	}{
		"cropped.mov":        {image.Pt(160, 120), kept},
		"cropped.mkv":        {image.Pt(160, 120), kept},
		"cropped-wide.mkv":   {image.Pt(320, 120), func(x, y int) color.RGBA { return kept(x/2, y) }},
		"cropped-turned.mov": {image.Pt(120, 160), func(x, y int) color.RGBA { return kept(y, 119-x) }},
		"mirrored.mov":       {image.Pt(320, 240), func(x, y int) color.RGBA { return at(319-x, y) }},
	} {
		view, want := pixels.Whole(c.size), image.NewRGBA(image.Rectangle{Max: c.size})
		for i := range c.size.X * c.size.Y {
			want.SetRGBA(i%c.size.X, i/c.size.X, c.want(i%c.size.X, i/c.size.X))
		}
		clip := open(t, filepath.Join("testdata", name), view, Options{Fit: picture.Contain})
		if _, mean := testkit.Difference(scenetest.Frame(clip, view, 0), want); mean > 2 || clip.info.Size != c.size {
			t.Errorf("%s is %v, and %.1f levels off", name, clip.info.Size, mean)
		}
	}
}

func TestAChangedFileIsProbedAgain(t *testing.T) {
	t.Parallel()
	path := encode(t, "a.mp4", counter("5"))
	open(t, path, small, Options{})
	testkit.Must(t, os.Rename(encode(t, "b.mp4", counter("5")+"-t 1"), path))
	if got := open(t, path, small, Options{}).info.Length; got != time.Second {
		t.Errorf("it lasts %v", got)
	}
}
