package picture

import (
	"image"
	"image/draw"
	"os"
	"testing"

	"github.com/fxdemo/fxdemo/internal/testkit"
)

func TestTGAHasThePixelsThatFFmpegPutInIt(t *testing.T) {
	t.Parallel()
	folder, source := t.TempDir(), image.NewNRGBA(image.Rect(0, 0, 200, 9))
	copy(source.Pix, testkit.Random(len(source.Pix), 1))
	draw.Draw(source, image.Rect(20, 2, 190, 7), image.White, image.Point{}, draw.Src) // for runs
	path := testkit.Write(t, folder, "source.png", testkit.PNG(t, source))
	for _, kind := range []string{"bgra", "bgr24", "gray", "pal8"} {
		for _, packed := range []string{"0", "1"} {
			content := testkit.FFmpeg(t, "-i "+path+" -pix_fmt "+kind+" -rle "+packed+" -c:v targa -f image2pipe -")
			tga := testkit.Write(t, folder, "a.tga", content)
			want := testkit.FFmpeg(t, "-i "+tga+" -pix_fmt rgba -f rawvideo -")
			p, err := Load(tga)
			testkit.Must(t, err)
			if string(p.Values().(*image.NRGBA).Pix) != string(want) {
				t.Errorf("%s with -rle %s is wrong", kind, packed)
			}
			testkit.Must(t, os.Truncate(tga, int64(len(content)-100)))
			_, err = Load(tga)
			testkit.WantError(t, err, "truncated TGA")
		}
	}
}

func TestTGAGoesUpwardAndMayOnlyBePaddedTo32Bits(t *testing.T) {
	t.Parallel()
	p, err := Decode("a.tga", []byte("\x02\x00\x02\x00\x00\x00\x00\x00\x00\x00\x00\x00\x01\x00\x02\x00\x20\x00ID"+
		"\x01\x02\x03\x00\x04\x05\x06\x00"))
	testkit.Must(t, err)
	if got := p.Values().(*image.NRGBA).Pix; string(got) != "\x06\x05\x04\xff\x03\x02\x01\xff" {
		t.Errorf("got %v", got)
	}
}
