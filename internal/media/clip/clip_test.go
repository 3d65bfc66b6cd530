package clip

import (
	"bytes"
	"context"
	"image"
	"image/color"
	"image/gif"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/compute/timing"
	"github.com/fxdemo/fxdemo/internal/host/transient"
	"github.com/fxdemo/fxdemo/internal/media/picture"
	"github.com/fxdemo/fxdemo/internal/scene"
	"github.com/fxdemo/fxdemo/internal/scene/scenetest"
	"github.com/fxdemo/fxdemo/internal/testkit"
)

var small = pixels.Whole(image.Pt(64, 32))

func needFFmpeg(t testing.TB) {
	t.Helper()
	if _, err := exec.LookPath("ffmpeg"); err != nil {
		t.Skip("ffmpeg is not installed")
	}
}

// encodeEach has one ffmpeg make some files of an input, each with its own options, and returns their paths.
func encodeEach(t testing.TB, input string, options map[string]string) map[string]string {
	t.Helper()
	needFFmpeg(t)
	folder, paths, args := t.TempDir(), map[string]string{}, strings.Fields("-v error "+input)
	for name, own := range options {
		paths[name] = filepath.Join(folder, name)
		args = append(append(args, strings.Fields(own)...), "file:"+paths[name])
	}
	output, err := exec.Command("ffmpeg", args...).CombinedOutput()
	if bytes.Contains(output, []byte("No such filter: 'zscale'")) {
		t.Skip("this ffmpeg was built without zscale, which makes the test's clip")
	}
	if err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	return paths
}

// encode returns the file that ffmpeg makes.
func encode(t testing.TB, name, arguments string) string {
	t.Helper()
	return encodeEach(t, arguments, map[string]string{name: ""})[name]
}

// counter is an input of 4 s whose frames show their numbers, in eight stripes.
func counter(rate string) string {
	const stripes = "geq=lum='16+219*mod(floor(N/pow(2,floor(X/8))),2)':cb=128:cr=128 "
	return "-f lavfi -i color=s=64x32:d=4:r=" + rate + "," + stripes
}

func numberOn(img *image.RGBA) (number int) {
	for bit := range 8 {
		number |= int(img.RGBAAt(8*bit+4, 16).G>>7) << bit
	}
	return number
}

func open(t testing.TB, path string, view pixels.View, o Options) *Clip {
	t.Helper()
	info, err := Probe(t.Context(), path)
	if info.Length > time.Second { // the rest have too few frames to be worth another ffprobe
		info, err = ProbeRate(t.Context(), path, 1<<30)
	}
	testkit.Must(t, err)
	c, err := Open(t.Context(), path, info, view, o)
	testkit.Must(t, err)
	t.Cleanup(c.Close)
	return c
}

func TestEveryFrameInOrderAndAfterSeeking(t *testing.T) {
	t.Parallel()
	inputs := counter("25") + counter("30") + counter("120") + counter("15") + "-f lavfi -i sine=d=5"
	cases, options := map[string]struct {
		options     string
		rate, every int
	}{
		"-a:b%d.mp4": {"-map 1 -g 20 -x264-params open-gop=1", 30, 1},
		"late.mkv":   {"-map 1 -map 4 -output_ts_offset 3", 30, 1},
		"live.webm":  {"-map 0 -live 1 -deadline realtime", 25, 1},
		"fast.mov":   {"-map 2 -g 50", 60, 2},
		"a.MTS":      {"-map 0 -c:v libx264 -g 40 -flags +ildct -f mpegts -mpegts_m2ts_mode 1", 25, 1},
		"a.mpg":      {"-map 0 -c:v mpeg2video -bf 2 -b:v 1M -minrate 1M -maxrate 1M -bufsize 200k", 25, 1},
		"camera.avi": {"-map 3 -c:v mjpeg", 15, 1},
		"xvid.avi":   {"-map 0 -c:v mpeg4 -bf 2 -g 30 -q 2", 25, 1},
		"a.wmv":      {"-map 0 -q 2 -g 1", 25, 1},
	}, map[string]string{}
	for name, c := range cases {
		options[name] = c.options
	}
	for name, path := range encodeEach(t, inputs, options) {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			c, clip := cases[name], open(t, path, small, Options{Wait: true, Loop: true})
			count := 4 * c.rate
			if (clip.info.Length - 4*time.Second).Abs() > time.Millisecond {
				t.Errorf("it lasts %v", clip.info.Length)
			}
			var order []int
			for frame := range count + 3 {
				order = append(order, frame)
			}
			for _, frame := range append(order, count-1, count/2+1, 3*count+39) {
				lap := time.Duration(frame/count) * clip.info.Length
				moment := lap + time.Duration(frame%count)*time.Second/time.Duration(c.rate)
				if got := numberOn(scenetest.Frame(clip, small, moment)); got != frame%count*c.every%256 {
					t.Fatalf("frame %d shows %d (%v)", frame, got, clip.Err())
				}
			}
			testkit.Must(t, clip.Err())
		})
	}
}

func TestContractAndViews(t *testing.T) {
	t.Parallel()
	path := encode(t, "a.mp4", "-f lavfi -i testsrc2=s=48x48:d=1:r=4")
	scenetest.Contract(t, open(t, path, small, Options{Fit: picture.Contain, Wait: true}), small, 300*time.Millisecond)
	// The first keeps its 4:2:0, and its tiles meet inside the squares.
	for fit, stage := range map[picture.Fit]image.Point{
		picture.Contain: {50, 78}, picture.Cover: {71, 31}, picture.Blur: {71, 31},
	} {
		t.Run(string(fit), func(t *testing.T) {
			t.Parallel()
			o := Options{Fit: fit, Wait: true, Background: testkit.Noise(stage.X, stage.Y, 1)}
			scenetest.Views(t, func(view pixels.View) scene.Scene { return open(t, path, view, o) }, stage, 0, time.Second)
		})
	}
}

func animation(t testing.TB, delays ...int) []byte {
	t.Helper()
	frames := gif.GIF{Delay: delays}
	for i := range delays {
		img := image.NewPaletted(small.Tile, color.Palette{color.Transparent, testkit.Red})
		img.SetColorIndex(i, 0, 1)
		frames.Image, frames.Disposal = append(frames.Image, img), append(frames.Disposal, gif.DisposalBackground)
	}
	var file bytes.Buffer
	testkit.Must(t, gif.EncodeAll(&file, &frames))
	return file.Bytes()
}

func TestGIFKeepsItsDelaysAndTransparency(t *testing.T) {
	t.Parallel()
	needFFmpeg(t)
	path := testkit.Write(t, t.TempDir(), "a.gif", animation(t, 3, 0, 50, 7))
	clip := open(t, path, small, Options{Wait: true, Loop: true, Background: testkit.Flat(64, 32, testkit.Blue)})
	for _, c := range [][2]int{
		{29, 0}, {30, 1}, {129, 1}, {130, 2}, {630, 3}, {699, 3}, {700, 0}, {730, 1}, {7650, 3}, {200, 2},
	} {
		want := testkit.Flat(64, 32, testkit.Blue)
		want.SetRGBA(c[1], 0, testkit.Red)
		got := scenetest.Frame(clip, small, time.Duration(c[0])*time.Millisecond)
		if largest, _ := testkit.Difference(got, want); largest > 1 { // ffmpeg 8.1 premultiplies a level lower
			t.Errorf("at %d ms it shows %v, want frame %d (%v)", c[0], got.Pix[:20], c[1], clip.Err())
		}
	}
}

func TestAWindowFollowsStepsAndJumps(t *testing.T) {
	t.Parallel()
	clip, dst, was := open(t, encode(t, "a.mp4", counter("30")), small, Options{}), small.Canvas(), timing.Never
	for _, frame := range []int{0, 1, 9, 8, 100, 3, 4, 500} {
		moment := time.Duration(frame) * time.Second / 30
		testkit.Await(t, "a settled picture", func() bool {
			clip.Draw(dst, was, moment)
			was = moment
			return clip.Until(moment) > moment
		})
		if got := numberOn(dst); got != min(frame, 119) || clip.Draw(dst, was, was) != nil {
			t.Errorf("frame %d shows %d, or is drawn again", frame, got)
		}
	}
}

func TestDroppingFramesKeepsTime(t *testing.T) {
	t.Parallel()
	clip, dst := open(t, encode(t, "a.mp4", counter("30")+"-g 10"), small, Options{}), small.Canvas()
	var f frame
	for stride, slack := range map[int]int{2: 0, 4: 3, maxStride: 9} {
		p, err := clip.begin(t.Context(), 41, stride)
		testkit.Must(t, err)
		for p.next <= p.last {
			due := p.next
			testkit.Must(t, p.read(clip.layout.allocate(&f)))
			clip.layout.paint(dst, &f, true)
			if got := numberOn(dst); got > due || got < due-slack {
				t.Errorf("with a stride of %d, frame %d shows %d", stride, due, got)
			}
		}
		p.end()
	}
}

// standIn puts a script in the place of ffmpeg, which it may call as $real.
func standIn(t *testing.T, script string) {
	t.Helper()
	genuine, _ := exec.LookPath("ffmpeg")
	folder := t.TempDir()
	path := testkit.Write(t, folder, "ffmpeg", []byte("#!/bin/sh\nreal="+genuine+"\n"+script))
	testkit.Must(t, os.Chmod(path, 0o755))
	t.Setenv("PATH", folder+string(os.PathListSeparator)+os.Getenv("PATH"))
}

func TestAFailingDecoder(t *testing.T) {
	path := encode(t, "a.mp4", counter("30"))
	t.Run("crashes", func(t *testing.T) {
		standIn(t, `$real "$@" | head -c 11000; kill -SEGV $$`)
		clip := open(t, path, small, Options{Wait: true})
		got := numberOn(scenetest.Frame(clip, small, time.Second))
		if got != 2 || !transient.Is(clip.Err()) || clip.Until(time.Second) != timing.Forever {
			t.Errorf("it rests on frame %d, with %v", got, clip.Err())
		}
	})
	t.Run("is stopped", func(t *testing.T) {
		standIn(t, `$real "$@" | head -c 11000; exit 255`)
		clip := open(t, path, small, Options{Wait: true})
		scenetest.Frame(clip, small, time.Second)
		if !transient.Is(clip.Err()) {
			t.Errorf("the file is blamed: %v", clip.Err())
		}
	})
	t.Run("hangs", func(t *testing.T) {
		standIn(t, `$real "$@" | head -c 3400; sleep 99`)
		clip := open(t, path, small, Options{Wait: true})
		time.AfterFunc(50*time.Millisecond, clip.Close)
		scenetest.Frame(clip, small, time.Second)
		testkit.Must(t, clip.Err())

		standIn(t, "sleep 99")
		ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
		defer cancel()
		_, err := Open(ctx, path, clip.info, small, Options{})
		testkit.WantError(t, err, "a.mp4: context deadline exceeded")
	})
}

func TestRefusals(t *testing.T) {
	t.Parallel()
	paths := encodeEach(t, counter("30")+"-f lavfi -i sine=d=1 -f lavfi -i color=s=8200x2:d=0.1", map[string]string{
		"a.mp4": "-map 0", "fast.mp4": "-map 0 -movflags +faststart", "a.mkv": "-map 0", "sound.mp4": "-map 1",
		"wide.mp4": "-map 2",
	})
	contentOf := func(name string) []byte {
		content, err := os.ReadFile(paths[name])
		testkit.Must(t, err)
		return content
	}
	cut := func(content []byte) []byte { return content[:len(content)*9/10] }
	video := paths["a.mp4"]
	for _, c := range []struct {
		content []byte
		want    string
	}{
		{cut(contentOf("a.mp4")), "truncated"},
		{cut(contentOf("fast.mp4")), "truncated"},
		{cut(contentOf("a.mkv")), "truncated"},
		{cut(animation(t, 5, 5, 5)), "truncated"},
		{contentOf("sound.mp4"), "it has no video"},
		{contentOf("wide.mp4"), "8200x2 is too large"},
		{[]byte("ffconcat version 1.0\nfile " + video), "not a clip"},
		{[]byte("#EXTM3U\n#EXT-X-TARGETDURATION:4\n#EXTINF:4,\n" + video + "\n#EXT-X-ENDLIST\n"), ""},
		{[]byte("hello"), "damaged clip"},
	} {
		_, err := Probe(t.Context(), testkit.Write(t, t.TempDir(), "b.mp4", c.content))
		testkit.WantError(t, err, "b.mp4: "+c.want)
	}
}

func TestWithoutFFmpeg(t *testing.T) {
	t.Setenv("PATH", "")
	for _, path := range []string{testkit.Write(t, t.TempDir(), "a.mp4", []byte("video")),
		testkit.Write(t, t.TempDir(), "a.gif", animation(t, 5, 5))} {
		_, err := Probe(t.Context(), path)
		testkit.WantError(t, err, "apt install ffmpeg")
	}
	info, err := Probe(t.Context(), testkit.Write(t, t.TempDir(), "a.gif", animation(t, 5)))
	if err != nil || info.Length != 0 {
		t.Errorf("a still GIF lasts %v, with %v", info.Length, err)
	}
}

func FuzzOutline(f *testing.F) {
	f.Add(animation(f, 1, 20))
	f.Add([]byte("\x1a\x45\xdf\xa3\x80\x18\x53\x80\x67\x01\x00\x00\x00\x00\x00\x10\x00"))
	f.Fuzz(func(t *testing.T, data []byte) {
		whole := image.Rect(0, 0, 64, 32)
		kept, _ := statedCrop(io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data))), whole.Max)
		if !kept.In(whole) {
			t.Errorf("it is cropped to %v", kept)
		}
		if matroskaLength(data) < 0 {
			t.Error("a length is negative")
		}
		if info, err := probeGIF(bytes.NewReader(data)); err == nil && info.frameAt(info.length) != info.count {
			t.Errorf("the second lap starts at %d of %d", info.frameAt(info.length), info.count)
		}
	})
}
