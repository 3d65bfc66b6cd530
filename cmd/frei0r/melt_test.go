//go:build cgo && linux

package main

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/fxdemo/fxdemo/internal/draw/shader"
	"github.com/fxdemo/fxdemo/internal/testkit"
)

const width, height = 162, 94 // no multiples of 8, which frei0r promises and MLT does not

// An editor is a folder that holds the plug-in, the program and two pictures.
type editor struct{ folder string }

func (e editor) run(t *testing.T, folder string, words ...string) string {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 8*time.Minute) // the first build of SDL's bindings is slow
	defer cancel()
	command := exec.CommandContext(ctx, words[0], words[1:]...)
	command.Dir, command.Env = folder, append(os.Environ(), "FREI0R_PATH="+e.folder)
	output, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %v\n%s", words, err, output)
	}
	return string(output)
}

// melt mixes a picture into b.png in 11 frames, on some threads, and returns those and the plug-in's lines.
func (e editor) melt(t *testing.T, from, text string, threads int) (frames []image.Image, lines []string) {
	t.Helper()
	mode := -threads
	if threads == 1 { // with a thread that reads ahead, it may hang
		mode = 0
	}
	words := strings.Fields(fmt.Sprintf(`melt -silent -profile ./profile pixbuf:%s out=10 -track pixbuf:b.png out=10
		-transition frei0r.fxdemo in=0 out=10 a_track=0 b_track=1 0=0=0;-1=1 1=%s
		-consumer avformat:melt%%d.png vcodec=png pix_fmt=rgba mlt_image_format=rgba an=1 real_time=%d`,
		from, text, mode))
	for line := range strings.Lines(e.run(t, e.folder, words...)) {
		if strings.HasPrefix(line, "fxdemo:") {
			lines = append(lines, line)
		}
	}
	for frame := range 11 {
		frames = append(frames, e.take(t, fmt.Sprintf("melt%d.png", frame+1)))
	}
	return frames, lines
}

// program returns the program's own picture of one of melt's frames.
func (e editor) program(t *testing.T, text string, frame int) image.Image {
	t.Helper()
	moment := fmt.Sprint(100 * frame)
	e.run(t, e.folder, "./fxdemo", "-fade", "a.png", "b.png", text, "1000", "-smooth", "-at", moment, "-o", "own.png")
	return e.take(t, "own.png")
}

// take reads a picture and removes it.
func (e editor) take(t *testing.T, name string) image.Image {
	t.Helper()
	file, err := os.ReadFile(filepath.Join(e.folder, name))
	testkit.Must(t, err)
	testkit.Must(t, os.Remove(filepath.Join(e.folder, name)))
	picture, err := png.Decode(bytes.NewReader(file))
	testkit.Must(t, err)
	return picture
}

func TestInMelt(t *testing.T) {
	if _, err := exec.LookPath("melt"); err != nil {
		t.Skip("melt is not installed: scripts/test installs it")
	}
	e := editor{t.TempDir()}
	e.run(t, ".", "go", "build", "-buildmode=c-shared", "-o", filepath.Join(e.folder, "fxdemo.so"), ".")
	e.run(t, ".", "go", "build", "-o", e.folder, "../fxdemo")
	testkit.Write(t, e.folder, "a.png", testkit.PNG(t, testkit.Noise(width, height, 1)))
	testkit.Write(t, e.folder, "b.png", testkit.PNG(t, testkit.Noise(width, height, 2)))
	testkit.Write(t, e.folder, "mine.glsl", []byte(shader.Source("kaleidoscope")))
	testkit.Write(t, e.folder, "mine.transition", []byte("mine.glsl,spin=10"))
	testkit.Write(t, e.folder, "clear.png", testkit.PNG(t, testkit.Flat(width, height, color.Transparent)))
	testkit.Write(t, e.folder, "profile", fmt.Appendf(nil, "width=%d\nheight=%d\ndisplay_aspect_num=%[1]d\n"+
		"display_aspect_den=%[2]d\nsample_aspect_num=1\nsample_aspect_den=1\nframe_rate_num=25\nframe_rate_den=1\n"+
		"progressive=1\ncolorspace=709\ndescription=test\n", width, height))

	t.Run("it needs no SDL", func(t *testing.T) {
		if libraries := e.run(t, e.folder, "ldd", "./fxdemo.so"); strings.Contains(libraries, "SDL") {
			t.Error(libraries)
		}
	})
	t.Run("it draws the program's frames", func(t *testing.T) {
		texts := []string{
			"builtin:iris", "mine.transition", "builtin:ripples,warp=0.12,softness=0.35", "3d:cube,direction=up",
			"builtin:crossfade,blur=0.05", "builtin:clock,pixelate=0.1,through=white", "builtin:picture,ease=ease-in",
			"builtin:diagonal,tiles=6", "a.png,invert", "move:push", "shader:leak,schema=builtin:iris",
		}
		var keyframes []string
		for frame, text := range texts {
			keyframes = append(keyframes, fmt.Sprintf("%d=%s", frame, text))
		}
		frames, lines := e.melt(t, "a.png", strings.Join(keyframes, ";"), 1)
		for frame, text := range texts {
			if largest, _ := testkit.Difference(frames[frame], e.program(t, text, frame)); largest > 0 {
				t.Errorf("frame %d, of %s, is off by %d; the plug-in says %q", frame, text, largest, lines)
			}
		}
	})
	t.Run("each thread draws the same", func(t *testing.T) {
		frames, lines := e.melt(t, "a.png", "builtin:ink,warp:0.1,softness:0.4", 4)
		for _, frame := range []int{2, 5, 6, 9} {
			want := e.program(t, "builtin:ink,warp=0.1,softness=0.4", frame)
			if largest, _ := testkit.Difference(frames[frame], want); largest > 0 {
				t.Errorf("frame %d is off by %d; the plug-in says %q", frame, largest, lines)
			}
		}
	})
	t.Run("bad text gives a crossfade and one line", func(t *testing.T) {
		frames, lines := e.melt(t, "a.png", "builtin:irs", 4)
		if largest, _ := testkit.Difference(frames[3], e.program(t, crossfade, 3)); largest > 0 || len(lines) != 1 {
			t.Errorf("it is off by %d, and says %q", largest, lines)
		}
	})
	t.Run("it keeps alpha", func(t *testing.T) {
		frames, _ := e.melt(t, "clear.png", "builtin:iris", 1)
		corner, middle := frames[5].At(0, 0), color.RGBAModel.Convert(frames[5].At(width/2, height/2))
		if _, _, _, alpha := corner.RGBA(); alpha != 0 || middle != testkit.Noise(width, height, 2).At(width/2, height/2) {
			t.Errorf("the corner is %v, and the middle %v", corner, middle)
		}
	})
}
