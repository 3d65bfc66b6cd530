//go:build linux

package main

import (
	"bytes"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/fxdemo/fxdemo/internal/testkit"
)

// The tests in this file are of what an export keeps of a clip: its bytes, its pictures and their times.

// newCuttingRoom returns a desk with the test clips. The lettered ones are 160x96, beep at 0.5, 1.5 and 2.5 s, and
// have their frame's number, from 1, in ten bits: those that start with b across the bottom, and the rest the top.
func newCuttingRoom(t *testing.T) *desk {
	d := newWorkshop(t).needs("ffmpeg")
	testkit.Must(t, os.CopyFS(d.folder, os.DirFS("testdata")))
	return d
}

// lossless makes the encoder keep what it is given.
func (d *desk) lossless() *desk {
	d.text("bin/ffmpeg", `#!/bin/sh
		for word; do shift; [ "$word" = -crf ] && word=-qp; [ "$word" = 18 ] && word=0; set -- "$@" "$word"; done
		PATH=${PATH#*:} exec ffmpeg "$@"`)
	testkit.Must(d.t, os.Chmod(filepath.Join(d.folder, "bin/ffmpeg"), 0o755))
	d.env = append(d.env, "PATH="+d.folder+"/bin:"+os.Getenv("PATH"))
	return d
}

// planes returns a video's frames in 4:2:0, as they are stored.
func (d *desk) planes(name string, width, height int) [][]byte {
	all := testkit.FFmpeg(d.t, "-i "+filepath.Join(d.folder, name)+" -an -fps_mode passthrough -f rawvideo -")
	return slices.Collect(slices.Chunk(all, width*height+2*((width+1)/2)*((height+1)/2)))
}

func numberAt(frame []byte, row int) (number int) {
	for bit := range 10 {
		number |= int(frame[160*row+16*bit+8]>>7) << bit
	}
	return number
}

// beeps returns how long after a video's first frame each of its beeps starts, by the file's own timestamps.
func (d *desk) beeps(name string) (seconds []float64) {
	const listen = " -vf showinfo -af silencedetect=-25dB:d=0.1 -f null -"
	log := contentOf(d.run("ffmpeg -copyts -i " + name + listen).stderr)
	var first, at float64
	_, err := fmt.Sscan(strings.Split(log, "pts_time:")[1], &first)
	for _, rest := range strings.Split(log, "silence_end:")[1:] {
		if _, err = fmt.Sscan(rest, &at); err == nil {
			seconds = append(seconds, at-first)
		}
	}
	testkit.Must(d.t, err)
	return seconds
}

func (d *desk) wantsBeeps(name string, want ...float64) {
	d.t.Helper()
	got := d.beeps(name)
	alike := func(a, b float64) bool { return math.Abs(a-b) < 0.0015 }
	if !slices.EqualFunc(got[:min(len(got), len(want))], want, alike) {
		d.t.Errorf("%s beeps at %.4f, want %.4f", name, got, want)
	}
}

func mean(levels []byte) (sum float64) {
	for _, level := range levels {
		sum += float64(level) / float64(len(levels))
	}
	return sum
}

func (d *desk) transferOf(name string) string {
	return strings.TrimSpace(contentOf(d.run("ffprobe -v error -select_streams v -of csv=p=0 " +
		"-show_entries stream=color_transfer " + name).stdout))
}

func TestAFrameThatIsNotDrawnOnKeepsItsBytes(t *testing.T) {
	d := newCuttingRoom(t).lossless()
	// Much of this noise is beyond what RGB can hold, so it would not come back from there.
	d.run(ffmpeg + "color=gray:s=64x36:r=10:d=2,noise=alls=100:allf=t+u -qp 0 -colorspace bt709 -color_trc bt709 n.mp4")
	source := d.planes("n.mp4", 64, 36)
	kept := func(args string) (numbers []int) {
		d.fxdemo(args + " -o out.mp4").ends(0)
		for _, frame := range d.planes("out.mp4", 64, 36) {
			numbers = append(numbers, slices.IndexFunc(source, func(f []byte) bool { return bytes.Equal(f, frame) }))
		}
		return numbers
	}
	d.wants("a join", fmt.Sprint(kept("-fade n.mp4 n.mp4 builtin:iris 1500")),
		"[0 1 2 3 4 -1 -1 -1 -1 -1 -1 -1 -1 -1 -1 -1 -1 -1 -1 -1 15 16 17 18 19]")
	d.wants("its transfer", d.transferOf("out.mp4"), "bt709")
	const kiosk = "-kiosk red.png n.mp4 -size 64x36 -hold 200 -over 200 -ends 0 -for 1s -fps "
	d.wants("a kiosk", fmt.Sprint(kept(kiosk+"20")), "[-1 -1 -1 -1 -1 -1 -1 -1 2 2 3 3 4 4 5 5 6 6 7 8]")
	d.wants("its transfer", d.transferOf("out.mp4"), "bt709")
	for _, over := range []string{"-logo blue.png", "-rotate 180", "-caption"} {
		d.wants(over, slices.Max(kept(kiosk+"5 "+over)), -1)
	}
}

func TestAFadeMakesNoStepInBrightnessOrColour(t *testing.T) {
	d := newCuttingRoom(t).lossless()
	d.text("fond1.bmp", contentOf("../../assets/fond1.bmp"))
	d.run("ffmpeg -v error -loop 1 -r 5 -t 2 -i fond1.bmp" +
		" -vf scale=200:150:out_color_matrix=bt709,format=yuv420p -qp 0 -colorspace bt709 photo.mp4")
	for name, size := range map[string][2]int{"ramp.mp4": {440, 64}, "photo.mp4": {200, 150}} {
		d.fxdemo("-fade " + name + " " + name + " builtin:clouds 1s -smooth -o out.mp4").ends(0)
		source, luma := d.planes(name, size[0], size[1])[0], size[0]*size[1]
		for i, frame := range d.planes("out.mp4", size[0], size[1]) {
			for _, plane := range [][2]int{{0, luma}, {luma, luma * 5 / 4}, {luma * 5 / 4, luma * 3 / 2}} {
				if gap := mean(frame[plane[0]:plane[1]]) - mean(source[plane[0]:plane[1]]); math.Abs(gap) > 0.02 {
					t.Fatalf("%s: frame %d is %.3f off, in the plane at %d", name, i, gap, plane[0])
				}
			}
		}
	}
}

func TestAJoinIsInStep(t *testing.T) {
	d := newCuttingRoom(t)
	const frame = 1001.0 / 30000
	for _, name := range []string{"j.mp4", "j.mkv", "j.webm"} {
		d.fxdemo("-fade a2997.mp4 b2997.mp4 builtin:crossfade 1s -quality draft -o " + name).ends(0)
		frames := d.planes(name, 160, 96)
		d.wants(name+"'s frames", len(frames), 150)
		d.wants("FROM's", numberAt(frames[59], 4), 60)
		d.wants("TO's", numberAt(frames[90], 92), 31)
		d.wants("TO's last", numberAt(frames[149], 92), 90)
		d.wantsBeeps(name, 0.5, 1.5, 2.5, 60*frame+1.5, 60*frame+2.5)
	}
	d.run(ffmpeg + "color=s=16x16:r=24000/1001:d=3.003 film.mp4")
	for length, want := range map[string]int{"1s": 72 + 72 - 24, "520": 72 + 72 - 12, "1": 72 + 72 - 1} {
		d.fxdemo("-fade film.mp4 film.mp4 builtin:iris " + length + " -o film.mkv").ends(0)
		d.wants("frames, with a fade of "+length, len(d.planes("film.mkv", 16, 16)), want)
	}
}

func TestAClipsSoundWaitsForItsFirstFrame(t *testing.T) {
	d := newCuttingRoom(t)
	d.fxdemo("-kiosk red.png default-second.mkv -sound -size 160x96 -hold 210 -over 0 -ends 0 -fps 25 -o k.mp4").ends(0)
	d.wants("the first frame after 210 ms", numberAt(d.planes("k.mp4", 160, 96)[6], 4), 1)
	d.wantsBeeps("k.mp4", 0.24+0.5) // the other track beeps at 0.2 s
}

func TestAClipWhoseRateVariesLosesNoPicture(t *testing.T) {
	d := newCuttingRoom(t)
	d.fxdemo("-fade vfr-30-24.mp4 b2997.mp4 builtin:crossfade 1s -view from -o j.mp4").ends(0)
	var numbers []int
	for _, frame := range d.planes("j.mp4", 160, 96) {
		numbers = append(numbers, numberAt(frame, 4))
	}
	d.wants("frames in 5.003 s", len(numbers), 151)
	d.wants("pictures", len(slices.Compact(numbers)), 81)
}

func TestMusicFromAList(t *testing.T) {
	d := newCuttingRoom(t)
	d.run("set -e; mkdir songs;" + ffmpeg + "sine=400:d=2 'songs/a b.au';" + ffmpeg + "sine=700:d=2 songs/c.tta")
	d.text("songs/party.m3u", "#EXTM3U\r\n#EXTINF:2,C\r\nc.tta\r\na b.au\r\n")
	const show = " red.png -hold 3s -music songs/party.m3u"
	d.fxdemo("-check" + show).ends(0).says("a b.au")
	d.fxdemo("-kiosk" + show + " -size 16x16 -fps 1 -o a.mp4").ends(0)
	if heard := d.hear("a.mp4"); !near(heard.Level(700, 0.5), loud) || !near(heard.Level(400, 2.5), loud) {
		t.Error("its songs are not heard in their order")
	}
	d.text("songs/party.m3u", "c.tta\nlost.mp3\n")
	const why = "line 2: lost.mp3: no such file"
	d.fxdemo("-check" + show).ends(1).says(why)
	d.fxdemo("-kiosk" + show + " -o a.mp4").ends(1).says(why)
}
