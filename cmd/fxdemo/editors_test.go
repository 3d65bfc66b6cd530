//go:build linux

package main

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"os"
	"path/filepath"
	"testing"

	"github.com/fxdemo/fxdemo/internal/draw/schema"
	"github.com/fxdemo/fxdemo/internal/testkit"
)

// decoded returns a video's frames as ffmpeg reads them, after some options of its own.
func (d *desk) decoded(input string) (frames []image.Image) {
	d.t.Helper()
	folder, err := os.MkdirTemp(d.folder, "decoded")
	testkit.Must(d.t, err)
	d.run("ffmpeg -v error " + input + " -fps_mode passthrough " + folder + "/%04d.png")
	return d.loadAll(folder)
}

func (d *desk) resembles(what string, got, want image.Image, most int, mostOnAverage float64) {
	d.t.Helper()
	if largest, mean := testkit.Difference(got, want); largest > most || mean > mostOnAverage {
		d.t.Errorf("%s is off by up to %d levels, and by %.2f on average", what, largest, mean)
	}
}

func TestTwoClipsAreJoined(t *testing.T) {
	d := newWorkshop(t).needs("ffmpeg")
	// Each changes colour in the middle of the fade, so a frozen one would show.
	d.run("set -e;" + ffmpeg + "color=red:s=64x36:r=10:d=2 -f lavfi -i color=lime:s=64x36:r=10:d=1 " +
		"-f lavfi -i sine=400:d=3 -filter_complex concat a.mp4;" +
		ffmpeg + "color=blue:s=128x72:r=25:d=1 -f lavfi -i color=yellow:s=128x72:r=25:d=3 " +
		"-f lavfi -i sine=700:d=4:r=22050 -filter_complex concat b.mov")
	d.fxdemo("-fade a.mp4 b.mov builtin:wipe-right,softness=0 2s -o out.mp4").ends(0)
	frames := d.decoded("-i out.mp4")
	d.wants("frames", len(frames), (3+4-2)*10)
	d.wants("size", frames[0].Bounds().Size(), image.Pt(64, 36))
	for frame, want := range map[int]string{9: "red red", 17: "blue red", 23: "yellow green", 49: "yellow yellow"} {
		d.wants(fmt.Sprint("frame ", frame), hue(frames[frame], 4, 9)+" "+hue(frames[frame], 60, 9), want)
	}
	heard := d.hear("out.mp4")
	for seconds, want := range map[float64][2]float64{0.5: {loud, 0}, 2: {loud * 0.707, loud * 0.707}, 4: {0, loud}} {
		if first, second := heard.Level(400, seconds), heard.Level(700, seconds); !near(first, want[0]) ||
			!near(second, want[1]) {
			t.Errorf("at %v s the sounds are %.3f and %.3f, want %.3f", seconds, first, second, want)
		}
	}

	d.fxdemo("-fade white.png b.mov move:push 1s -o still.mp4").ends(0)
	d.wants("after a still", story(d.decoded("-i still.mp4")), "white blue yellow")
	refusal := d.fxdemo("-fade a.mp4 b.mov builtin:iris 3500 -o long.mp4").ends(2)
	refusal.says("3.5s")
	refusal.says(" 3s")
}

func TestAMapInMeltLooksLikeOurFade(t *testing.T) {
	d := newWorkshop(t).needs("melt", "ffmpeg")
	const size = " -size 320x180"
	d.write("black.png", testkit.Flat(320, 180, testkit.Black))
	d.write("white.png", testkit.Flat(320, 180, testkit.White))
	d.text("profile", "width=320\nheight=180\nframe_rate_num=25\nframe_rate_den=1\nprogressive=1\ndescription=test\n"+
		"sample_aspect_num=1\nsample_aspect_den=1\ndisplay_aspect_num=16\ndisplay_aspect_den=9\ncolorspace=709\n")
	for _, text := range []string{"builtin:iris,x=0.3", "builtin:clouds,invert=true"} {
		d.fxdemo("-map " + text + size + " -o map.pgm").ends(0)
		d.run("melt -quiet -profile ./profile pixbuf:black.png out=19 pixbuf:white.png out=19 " +
			"-mix 20 -mixer luma resource=map.pgm softness=0.2 " +
			"-consumer avformat:melt.mkv vcodec=ffv1 an=1 real_time=0") // with a thread that reads ahead, it may hang
		theirs := d.decoded("-i melt.mkv")
		for _, frame := range []int{5, 10, 15} {
			ours := d.rendered(fmt.Sprint("-fade black.png white.png ", text, ",softness=0.2 2s -at ", 100*frame))
			d.resembles(fmt.Sprint(text, " in frame ", frame), theirs[frame], ours, 12, 2)
		}
	}
}

func TestMapsHaveSixteenBitsAndComeInPacks(t *testing.T) {
	d := newWorkshop(t)
	for _, name := range []string{"ramp.pgm", "ramp.png"} {
		d.fxdemo("-map builtin:wipe-right -size 1920x4 -o " + name).ends(0)
		ramp, last := d.load(name), -1
		for x := range 1920 {
			level := int(color.Gray16Model.Convert(ramp.At(x, 1)).(color.Gray16).Y)
			if level <= last || level > last+40 {
				t.Fatalf("%s goes from %d to %d at x = %d", name, last, level, x)
			}
			last = level
		}
	}
	d.fxdemo("-map set:all -size 64x36 -o pack").ends(0).says("3d:cube")
	maps, _ := filepath.Glob(d.folder + "/pack/*.pgm")
	d.wants("maps, of all but the crossfade", len(maps), len(schema.Names())-1)
	d.fxdemo("-map move:push -o push.pgm").ends(2).says("-view matte")
}

func over(below, above image.Image) image.Image {
	result := image.NewRGBA(below.Bounds())
	draw.Draw(result, result.Rect, below, image.Point{}, draw.Src)
	draw.Draw(result, result.Rect, above, image.Point{}, draw.Over)
	return result
}

func TestAStingerOverAPictureIsTheTransition(t *testing.T) {
	d := newWorkshop(t)
	d.write("below.png", testkit.Noise(64, 36, 1))
	d.write("cover.png", testkit.Noise(64, 36, 2))
	below := d.load("below.png")
	// None of these moves what is below, on the way in.
	for _, text := range []string{"builtin:ink", "builtin:burn,edge=orange", "builtin:iris,through=teal", "move:cover"} {
		frames := d.frames("-stinger cover.png "+text+" -size 64x36 -hold 0", "10")
		for i, want := range d.frames("-fade below.png cover.png "+text+" 500 -smooth", "10") {
			d.resembles(fmt.Sprint(text, " in frame ", i), over(below, frames[i]), want, 3, 1)
		}
		d.resembles(text+" at the end", over(below, frames[len(frames)-1]), below, 0, 0)
	}
}

func TestAStingersVideoKeepsItsAlphaAndHasNoFringe(t *testing.T) {
	d := newWorkshop(t).needs("ffmpeg")
	white := testkit.Flat(128, 72, testkit.White)
	for name, decoder := range map[string]string{"a.webm": "-c:v libvpx-vp9 ", "a.mov": ""} {
		d.fxdemo("-stinger white builtin:ripples,warp=0.1 -size 128x72 -fps 10 -o " + name).ends(0).says("500")
		frames := d.decoded(decoder + "-i " + name)
		black := testkit.Flat(128, 72, testkit.Black)
		d.resembles(name+" at the start", over(black, frames[0]), black, 2, 1)
		d.resembles(name+" in the middle", over(black, frames[5]), white, 2, 1)
		for i, frame := range frames {
			d.resembles(fmt.Sprint("white over white in frame ", i, " of ", name), over(white, frame), white, 4, 1)
		}
	}
	refusal := d.fxdemo("-stinger white builtin:iris -o a.mp4").ends(2)
	refusal.says(".webm")
	refusal.says(".mov")
}

func TestAMatteOfOursPlaysBackAsTheFade(t *testing.T) {
	d := newWorkshop(t).needs("ffmpeg")
	const fade = "-fade red.png blue.png "
	d.fxdemo(fade + "builtin:iris,softness=0.5 1s -view matte -o matte.mp4").ends(0)
	played := d.frames(fade+"matte.mp4 1s", "10")
	for i, want := range d.frames(fade+"builtin:iris,softness=0.5 1s", "10") {
		d.resembles(fmt.Sprint("frame ", i), played[i], want, 20, 1.5) // H.264 is lossy
	}
	d.run("head -c 900 matte.mp4 >cut.mp4")
	d.fxdemo(fade + "cut.mp4 -at 0 -o a.png").ends(1).says("cut.mp4")
	// In a folder it is left out for a crossfade, as a bad schema is.
	d.run("mkdir mattes; mv cut.mp4 mattes")
	const kiosk = "-kiosk red.png blue.png -size 64x36 -hold 1s -over 1s -at 1500 -schema "
	d.resembles("a broken matte", d.rendered(kiosk+"mattes"), d.rendered(kiosk+"builtin:crossfade"), 0, 0)
}

func TestEveryKindOfTransitionHasAnAlphaAndAMatte(t *testing.T) {
	d := newWorkshop(t)
	for _, text := range []string{"3d:cube", "3d:page", "move:push", "builtin:iris,tiles=4", "builtin:iris,warp=0.1"} {
		fade := "-fade red.png blue.png " + text + " 1s -at 500 -view "
		result, alpha, matte := d.rendered(fade+"result"), d.rendered(fade+"alpha"), d.rendered(fade+"matte")
		for _, side := range [][3]string{{"red", "white", "black"}, {"blue", "black", "white"}} {
			for i := range 64 * 36 {
				x, y := i%64, i/64
				if result.At(x, y) == color.Color(primaries[side[0]]) &&
					(hue(alpha, x, y) != side[1] || hue(matte, x, y) != side[2]) {
					t.Fatalf("%s is %s at %d,%d, with the alpha %v and the matte %v",
						text, side[0], x, y, alpha.At(x, y), matte.At(x, y))
				}
			}
		}
		if where(alpha, "red") != (image.Rectangle{}) || alike(alpha, matte) {
			t.Errorf("the alpha of %s is in colour, or is its matte", text)
		}
	}
}
