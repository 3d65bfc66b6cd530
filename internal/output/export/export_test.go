package export

import (
	"bytes"
	"context"
	"image"
	"image/draw"
	"image/gif"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/host/disk"
	"github.com/fxdemo/fxdemo/internal/media/picture"
	"github.com/fxdemo/fxdemo/internal/scene"
	"github.com/fxdemo/fxdemo/internal/scene/scenetest"
	"github.com/fxdemo/fxdemo/internal/show"
	"github.com/fxdemo/fxdemo/internal/show/load"
	"github.com/fxdemo/fxdemo/internal/testkit"
)

const redToBlue = "-fade red.png blue.png builtin:iris 1s -smooth "

// prepare builds a command's show in a new folder, which holds red.png and blue.png.
func prepare(t *testing.T, line string) (show.Show, *options.Options) {
	t.Helper()
	t.Chdir(t.TempDir())
	testkit.Write(t, ".", "red.png", testkit.PNG(t, testkit.Flat(65, 49, testkit.Red)))
	testkit.Write(t, ".", "blue.png", testkit.PNG(t, testkit.Flat(65, 49, testkit.Blue)))
	o, err := options.Parse(strings.Fields(line))
	testkit.Must(t, err)
	size := image.Pt(65, 49)
	if o.Given("size") {
		size = o.Stage.Size
	}
	s, err := show.Open(t.Context(), o, o.Stage.View(size, false), show.Parts{Omissions: load.Omissions{}})
	testkit.Must(t, err)
	return s, o
}

func run(t *testing.T, line string) show.Show {
	t.Helper()
	s, o := prepare(t, line)
	testkit.Must(t, Write(t.Context(), s, JobOf(o)))
	return s
}

func gapTo(t *testing.T, path string, want image.Image) int {
	t.Helper()
	p, err := picture.Load(path)
	testkit.Must(t, err)
	gap, _ := testkit.Difference(p.Values(), want)
	return gap
}

func wantFiles(t *testing.T, names ...string) {
	t.Helper()
	if got, _ := filepath.Glob("*"); !slices.Equal(got, names) {
		t.Errorf("the folder holds %q, want %q", got, names)
	}
}

func TestSequenceIncludesBothEnds(t *testing.T) {
	run(t, redToBlue+"-fps 2 -rotate 90 -o 5%s-%02d.bmp")
	wantFiles(t, "5%s-00.bmp", "5%s-01.bmp", "5%s-02.bmp", "blue.png", "red.png")
	if gapTo(t, "5%s-00.bmp", testkit.Flat(49, 65, testkit.Red)) != 0 ||
		gapTo(t, "5%s-02.bmp", testkit.Flat(49, 65, testkit.Blue)) != 0 {
		t.Error("it does not go from red to blue")
	}
}

func TestProgressCountsEveryFrame(t *testing.T) {
	s, o := prepare(t, redToBlue+"-fps 2 -o %d.bmp")
	var told [][2]int64
	j := JobOf(o)
	j.Progress = func(done, total int64) { told = append(told, [2]int64{done, total}) }
	testkit.Must(t, Write(t.Context(), s, j))
	if want := [][2]int64{{0, 3}, {1, 3}, {2, 3}, {3, 3}}; !slices.Equal(told, want) {
		t.Errorf("it is told %v, want %v", told, want)
	}
}

func TestAFrameSaysAllThatHasChanged(t *testing.T) {
	for _, flags := range []string{"", "-rotate 90", "-size 64x48 -wall 2x2 -tile 4"} {
		s, o := prepare(t, redToBlue+"-for 3s -fps 10 -o a.mp4 "+flags)
		j := JobOf(o)
		j.Show.Ends.Value, j.Show.Ends.Given = 300*time.Millisecond, true
		shots, err := j.plan(s.Facts(0).Timeline)
		testkit.Must(t, err)
		var kept *image.RGBA
		held := 0
		testkit.Must(t, j.shoot(t.Context(), s, shots, nil, func(f frame) error {
			if kept == nil {
				kept = image.NewRGBA(f.pixels.Rect)
			}
			for _, area := range f.changed {
				pixels.Copy(kept, f.pixels, area)
			}
			if !bytes.Equal(kept.Pix, f.pixels.Pix) {
				t.Fatalf("%s: at %v more has changed than %v", flags, f.t, f.changed)
			}
			if len(f.changed) == 0 {
				held++
			}
			return nil
		}))
		if held < 15 {
			t.Errorf("%s: only %d frames are held", flags, held)
		}
	}
}

func TestAQueueKeepsItsOrderAndItsBound(t *testing.T) {
	t.Parallel()
	var written []byte
	q := newQueue(image.Pt(1, 1), func(data []byte) error { written = append(written, data...); return nil })
	q.most = 2
	secondDone := make(chan struct{})
	for i := range byte(5) {
		testkit.Must(t, q.add(func(own *image.RGBA) { own.Pix[0] = i }, func(own *image.RGBA) ([]byte, error) {
			switch i {
			case 0:
				<-secondDone
			case 1:
				defer close(secondDone)
			}
			return []byte{own.Pix[0]}, nil
		}))
		if waiting := int(i) + 1 - len(written); waiting > 2 {
			t.Errorf("%d frames are waiting", waiting)
		}
	}
	if testkit.Must(t, q.drain(0)); !bytes.Equal(written, []byte{0, 1, 2, 3, 4}) {
		t.Errorf("it writes %v", written)
	}
}

// playGIF calls see with each frame as a viewer shows it, and returns the length.
func playGIF(t *testing.T, path string, see func(i int, frame *image.RGBA)) (length time.Duration) {
	t.Helper()
	content, err := os.ReadFile(path)
	testkit.Must(t, err)
	decoded, err := gif.DecodeAll(bytes.NewReader(content))
	testkit.Must(t, err)
	screen := image.NewRGBA(image.Rect(0, 0, decoded.Config.Width, decoded.Config.Height))
	for i, frame := range decoded.Image {
		draw.Draw(screen, frame.Rect, frame, frame.Rect.Min, draw.Over)
		see(i, screen)
		length += time.Duration(decoded.Delay[i]) * 10 * time.Millisecond
	}
	return length
}

func TestGIF(t *testing.T) {
	for line, allowed := range map[string]float64{
		"-tunnel -size 960x720":                                     0,
		"-tunnel -size 960x720 palette=fire":                        0,
		"-tunnel -size 320x200 palette=neon count=4 -square-pixels": 0,
		"-size 160x120":                                             4,
	} {
		s := run(t, line+" -for 300ms -fps 30 -o a.gif")
		length := playGIF(t, "a.gif", func(i int, frame *image.RGBA) {
			want := scenetest.Frame(s, s.Facts(0).View, (time.Duration(i)*time.Second+29)/30)
			if _, mean := testkit.Difference(frame, want); mean > allowed {
				t.Errorf("%s: frame %d is off by %.3f on average", line, i, mean)
			}
		})
		if length != 300*time.Millisecond {
			t.Errorf("%s lasts %v", line, length)
		}
	}
}

func TestGIFLeavesNoTraceOnBlack(t *testing.T) {
	s, o := prepare(t, redToBlue+"-o a.gif")
	fade := s.Facts(0).Fade
	fade.From = &scene.Still{Picture: testkit.Noise(65, 49, 1)}
	black := testkit.Flat(65, 49, testkit.Black)
	fade.To = &scene.Still{Picture: black}
	testkit.Must(t, Write(t.Context(), s, JobOf(o)))
	var gap int
	playGIF(t, "a.gif", func(_ int, frame *image.RGBA) { gap, _ = testkit.Difference(frame, black) })
	if gap != 0 {
		t.Errorf("it ends %d away from black", gap)
	}
}

func TestVideoPlaysInBrowsers(t *testing.T) {
	if _, err := exec.LookPath("ffprobe"); err != nil {
		t.Skip("ffmpeg is not installed")
	}
	for name, codec := range map[string]string{"-a:b.mp4": "h264", "a.mkv": "h264", "a.webm": "vp9"} {
		run(t, redToBlue+"-fps 10 -o "+name)
		const entries = "stream=codec_name,width,height,pix_fmt,color_transfer,color_primaries,nb_read_frames"
		facts, err := exec.Command("ffprobe", "-v", "error", "-count_frames", "-of", "csv=p=0",
			"-show_entries", entries+":format=duration", "file:"+name).Output()
		if want := codec + ",66,50,yuv420p,iec61966-2-1,bt709,10\n1.000000\n"; err != nil || string(facts) != want {
			t.Errorf("%s is %q, %v; want %q", name, facts, err, want)
		}
		encoded := testkit.FFmpeg(t, "-i file:"+name+" -vf reverse -frames:v 1 -c:v png -f image2 -")
		last, err := png.Decode(bytes.NewReader(encoded))
		testkit.Must(t, err)
		if _, mean := testkit.Difference(last, testkit.Flat(66, 50, testkit.Blue)); mean > 3 {
			t.Errorf("%s ends %.1f away from blue", name, mean)
		}
	}
}

func TestVideoWithoutFFmpeg(t *testing.T) {
	s, o := prepare(t, redToBlue+"-o a.mp4")
	t.Setenv("PATH", "")
	testkit.WantError(t, Write(t.Context(), s, JobOf(o)), "apt install ffmpeg")
	wantFiles(t, "blue.png", "red.png")
}

func TestInputsAreNeverOverwritten(t *testing.T) {
	s, o := prepare(t, redToBlue+"-at 1s -o link.png")
	ctx := disk.WithInputs(t.Context())
	disk.Note(ctx, "red.png")
	testkit.Must(t, os.Symlink("red.png", "link.png"))
	testkit.WantError(t, Write(ctx, s, JobOf(o)), "is an input")
	if gapTo(t, "link.png", testkit.Flat(65, 49, testkit.Red)) != 0 {
		t.Error("the input was changed")
	}
}

// interrupted is a scene that cancels its export half way through.
type interrupted struct {
	show.Show
	cancel func()
}

func (s interrupted) Draw(dst *image.RGBA, was, t time.Duration) []image.Rectangle {
	if t > time.Second/2 {
		s.cancel()
	}
	return s.Show.Draw(dst, was, t)
}

func TestAnInterruptKeepsTheOlderFile(t *testing.T) {
	for output, older := range map[string]string{
		"z.gif": "z.gif", "z.mp4": "z.mp4", "z%d.png": "z0.png", "z.png -sheet": "z.png",
	} {
		s, o := prepare(t, redToBlue+"-o "+output)
		testkit.Write(t, ".", older, []byte("older"))
		ctx, cancel := context.WithCancel(t.Context())
		s = interrupted{s, cancel}
		testkit.WantError(t, Write(ctx, s, JobOf(o)), "nothing was written")
		wantFiles(t, "blue.png", "red.png", older)
		if content, _ := os.ReadFile(older); string(content) != "older" {
			t.Errorf("%s was changed", older)
		}
	}
}

func TestFilesReplacesNothingThatDiffers(t *testing.T) {
	t.Chdir(t.TempDir())
	testkit.Must(t, Files(t.Context(), ".", map[string][]byte{"b": {1}}))
	testkit.Must(t, Files(t.Context(), ".", map[string][]byte{"b": {1}, "c": {2}}))
	testkit.WantError(t, Files(t.Context(), ".", map[string][]byte{"a": {1}, "b": {9}}), "differs")
	wantFiles(t, "b", "c")
}

func TestAWarningFromFFmpegCostsNoVideo(t *testing.T) {
	ffmpeg, err := exec.LookPath("ffmpeg")
	if err != nil {
		t.Skip("ffmpeg is not installed")
	}
	bin := t.TempDir()
	script := "#!/bin/sh\necho no version information >&2\nexec " + ffmpeg + ` "$@"`
	testkit.Must(t, os.WriteFile(filepath.Join(bin, "ffmpeg"), []byte(script), 0o755))
	t.Setenv("PATH", bin)
	run(t, redToBlue+"-fps 2 -o a.mp4")
	wantFiles(t, "a.mp4", "blue.png", "red.png")
}

func TestAnEncoderThatHangsFailsTheExport(t *testing.T) {
	usual := idleLimit
	t.Cleanup(func() { idleLimit = usual })
	idleLimit = 300 * time.Millisecond
	for _, script := range []string{"exec sleep 99", "cat >/dev/null; exec sleep 99"} {
		s, o := prepare(t, redToBlue+"-fps 200 -o a.mp4")
		bin := t.TempDir()
		testkit.Must(t, os.WriteFile(filepath.Join(bin, "ffmpeg"), []byte("#!/bin/sh\n"+script), 0o755))
		t.Setenv("PATH", bin+":"+os.Getenv("PATH"))
		testkit.WantError(t, Write(t.Context(), s, JobOf(o)), "ffmpeg has hung")
		wantFiles(t, "blue.png", "red.png")
	}
}
