//go:build linux

package main

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/image/font/gofont/gomono"

	"github.com/fxdemo/fxdemo/internal/testkit"
	"github.com/fxdemo/fxdemo/sdlfade/transition"
)

const ffmpeg = "ffmpeg -v error -nostdin -f lavfi -i "

var primaries = map[string]color.RGBA{
	"black": testkit.Black, "white": testkit.White, "red": testkit.Red, "green": testkit.Green, "blue": testkit.Blue,
	"yellow": {255, 255, 0, 255}, "cyan": {0, 255, 255, 255}, "magenta": {255, 0, 255, 255},
}

// newWorkshop returns a desk with a wide picture of each primary, for a test that runs beside others.
func newWorkshop(t *testing.T) *desk {
	t.Parallel()
	d := &desk{t: t, folder: t.TempDir()}
	for name, c := range primaries {
		d.write(name+".png", testkit.Flat(64, 36, c))
	}
	return d
}

func (d *desk) text(name, content string) { testkit.Write(d.t, d.folder, name, []byte(content)) }

// hue names the primary at a pixel, allowing for lossy formats.
func hue(img image.Image, x, y int) string {
	for name, c := range primaries {
		if gap, _ := testkit.Difference(testkit.Flat(1, 1, img.At(x, y)), testkit.Flat(1, 1, c)); gap < 40 {
			return name
		}
	}
	return "mixed"
}

// story names the colours that the middle of the stage goes through.
func story(frames []image.Image) string {
	var names []string
	for _, frame := range frames {
		names = append(names, hue(frame, frame.Bounds().Dx()/2, frame.Bounds().Dy()/2))
	}
	return strings.Join(slices.Compact(names), " ")
}

// where returns the bounds of a primary's pixels.
func where(img image.Image, name string) (bounds image.Rectangle) {
	c, pixels, width := primaries[name], testkit.RGB(img), img.Bounds().Dx()
	near := func(a, b uint8) bool { return max(a, b)-min(a, b) < 40 }
	for i := range len(pixels) / 3 {
		if near(pixels[3*i], c.R) && near(pixels[3*i+1], c.G) && near(pixels[3*i+2], c.B) {
			bounds = bounds.Union(image.Rect(i%width, i/width, i%width+1, i/width+1))
		}
	}
	return bounds
}

func alike(a, b image.Image) bool {
	gap, _ := testkit.Difference(a, b)
	return gap == 0
}

func (d *desk) wants(what string, got, want any) {
	d.t.Helper()
	if got != want {
		d.t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

// withPhone fills phone/ as a phone and a Takeout would. By date, the pictures
// that play are blue, green, red and white.
func (d *desk) withPhone() *desk {
	d.needs("vips", "exiftool", "ffmpeg").run(`set -e; mkdir -p phone/Private
		vips copy red.png phone/IMG_0001.HEIC
		vips copy black.png phone/IMG_0002.JPG; vips copy green.png phone/IMG_E0002.JPG
		vips copy black.png phone/PXL_3.jpg; vips copy blue.png phone/PXL_3-edited.jpg
		vips copy white.png phone/Private/scan.tif
		exiftool -q -overwrite_original -DateTimeOriginal="2021:03:04 10:00:00" \
			-XMP:Description="100%s {name}" -XMP:City=Oslo phone/IMG_0001.HEIC \
			-execute -q -overwrite_original -DateTimeOriginal="2019:07:14 10:00:00" phone/IMG_E0002.JPG
		` + ffmpeg + `color=magenta:s=64x36:d=1 phone/IMG_0001.MOV`)
	d.text("phone/PXL_3.jpg.supplemental-metadata.json",
		`{"description": "Harbour", "photoTakenTime": {"timestamp": "1500033600"}}`)
	d.env = append(d.env, "TZ=UTC")
	return d
}

// onlyWith returns a desk whose PATH has only fxdemo and the programs named.
func (d *desk) onlyWith(programs ...string) *desk {
	bare, bin := *d, d.t.TempDir()
	for _, program := range append(programs, "fxdemo") {
		path, err := exec.LookPath(program)
		testkit.Must(d.t, err)
		testkit.Must(d.t, os.Symlink(path, filepath.Join(bin, program)))
	}
	bare.env = append(slices.Clone(d.env), "PATH="+bin)
	return &bare
}

func TestAPhonesFolderJustPlays(t *testing.T) {
	d := newWorkshop(t).withPhone()
	const show = "-kiosk phone -size 64x36 -hold 1s -over 0 "
	d.wants("by name", story(d.frames(show+"-clips -exclude private", "1")), "red green blue")
	d.wants("by date", story(d.frames(show+"-order date", "1")), "blue green red white")
	d.wants("without vips", story(d.onlyWith().frames(show+"-exclude '*.heic' -exclude private", "1")), "green blue")

	// A caption must look just like the same words typed into a playlist.
	for file, words := range map[string]string{
		"IMG_0001.HEIC": "100%s {name}, Oslo, 04.03.2021", "PXL_3-edited.jpg": "Harbour, 14.07.2017",
	} {
		d.run("cp phone/" + file + " '{name}" + filepath.Ext(file) + "'") // so that the typed field gives itself
		d.text("typed.toml", fmt.Sprintf("[[scene]]\npictures = '{name}%s'\ntext = %q", filepath.Ext(file), words))
		got := d.rendered("-kiosk phone/" + file + " -size 320x180 -at 0 -caption-format '{title}, {place}, {date:%d.%m.%Y}'")
		d.wants(file+"'s caption", alike(got, d.rendered("-kiosk typed.toml -size 320x180 -at 0")) &&
			!where(got, "white").Empty(), true)
	}
}

func TestClockFormatAndFont(t *testing.T) {
	d := newWorkshop(t)
	testkit.Write(t, d.folder, "mono.ttf", gomono.TTF)
	clock := func(flags string) image.Image {
		return d.rendered(`-kiosk black.png -size 640x360 -at 0 -now "2030-06-03 21:05" -clock-format ` + flags)
	}
	d.wants("strftime", alike(clock("'%a %I:%M %p'"), clock("'Mon 09:05 PM'")), true)
	width := func(flags string) float64 { return float64(where(clock(flags), "white").Dx()) }
	usual := width("HiiiiiiiiH") / width("HMMMMMMMMH")
	mono := width("HiiiiiiiiH -font mono.ttf") / width("HMMMMMMMMH -font mono.ttf")
	if usual > 0.7 || mono < 0.95 {
		t.Errorf("i is %.2f of M, and %.2f in a monospaced font", usual, mono)
	}
	d.fxdemo("-kiosk black.png -clock -font red.png -at 0 -o x.png").ends(1).says("red.png")
}

// withClips fills clips/ with a red picture, a green then blue video, a broken one and a yellow and cyan GIF.
func (d *desk) withClips() *desk {
	two := func(first, second, each string) string {
		return fmt.Sprintf("%s'color=%s:s=64x36:r=10:d=%s[a];color=%s:s=64x36:r=10:d=%[3]s[b];[a][b]concat'", ffmpeg, first,
			each, second)
	}
	d.needs("ffmpeg").run("set -e; mkdir clips; cp red.png clips/1.png;" + two("lime", "blue", "2") + " clips/2.mp4;" +
		"head -c 600 clips/2.mp4 >clips/3.mp4;" + two("yellow", "cyan", "0.5") + " clips/4.gif")
	return d
}

// leavesNoFFmpeg waits until none works in the desk's folder. One that was killed takes a moment to go.
func (d *desk) leavesNoFFmpeg() {
	d.t.Helper()
	isOurs := func(process string) bool {
		folder, _ := os.Readlink(process + "/cwd")
		return folder == d.folder && contentOf(process+"/comm") == "ffmpeg\n"
	}
	d.start("exec sleep 60").await("every ffmpeg to end", func() bool {
		processes, _ := filepath.Glob("/proc/[0-9]*")
		return !slices.ContainsFunc(processes, isOurs)
	})
}

func TestClipsMoveThroughTheirFades(t *testing.T) {
	d := newWorkshop(t).withClips()
	d.wants("cuts", story(d.frames("-kiosk clips -clips -size 64x36 -hold 2s -over 0", "4")),
		"red green blue yellow cyan yellow cyan")
	d.wants("without -clips", story(d.frames("-kiosk clips -size 64x36 -hold 2s -over 0", "4")), "red yellow")
	d.text("slow.toml", "over = '3s'\nhold = '1s'\nsoftness = 0\nschema = 'builtin:wipe-right'\n"+
		"scene = [{pictures = 'red.png'}, {pictures = 'clips/2.mp4'}]")
	frames := d.frames("-kiosk slow.toml -size 64x36 -for 4s", "2")
	for frame, want := range map[int]string{5: "green red", 7: "blue red"} {
		d.wants(fmt.Sprint("the sides of frame ", frame), hue(frames[frame], 2, 18)+" "+hue(frames[frame], 63, 18), want)
	}
	d.leavesNoFFmpeg()
}

func TestClipsInAWindow(t *testing.T) {
	d := newWorkshop(t).withClips().withDisplay("64x36")
	p := d.fxdemo("-kiosk clips -clips -hold 1s -over 200")
	for _, name := range []string{"green", "blue", "yellow", "cyan", "green"} {
		p.await(name, func() bool { return hue(d.screenshot(), 32, 18) == name })
	}
	p.says("3.mp4")
	p.signal(syscall.SIGTERM).ends(0)
	d.leavesNoFFmpeg()
}

func TestDriftMovesThePictureAndNotItsLabels(t *testing.T) {
	d := newWorkshop(t)
	target := testkit.Flat(320, 180, testkit.Blue)
	for i := range 60 * 60 {
		target.SetRGBA(130+i%60, 60+i/60, testkit.Red)
	}
	d.write("target.png", target)
	d.write("logo.png", testkit.Flat(50, 50, testkit.Green))
	frames := d.frames("-kiosk target.png ./target.png -size 320x180 -zoom 1.5 -hold 4s -over 1s -for 5s "+
		"-schema builtin:wipe-right -caption -logo logo.png", "1")
	var sides []int
	for _, frame := range frames[:4] {
		sides = append(sides, where(frame, "red").Dx())
		d.wants("the picture's edge", where(frame, "blue"), frame.Bounds())
		d.wants("the caption", where(frame, "white"), where(frames[0], "white"))
		d.wants("the logo", where(frame, "green"), image.Rect(10, 10, 32, 32))
	}
	if least, most := slices.Min(sides), slices.Max(sides); least < 58 || most > 91 || most-least < 8 {
		t.Errorf("a square of 60 drifts through %v", sides)
	}
}

func TestPairsKeepTheirSides(t *testing.T) {
	d := newWorkshop(t)
	d.write("a.png", testkit.Flat(30, 40, testkit.Red))
	d.write("b.png", testkit.Flat(30, 40, testkit.Blue))
	for _, frame := range d.frames("-kiosk a.png b.png -pairs -fit cover -size 480x270 -zoom 1.3 -for 3s "+
		"-background lime", "1") {
		d.wants("the panes", fmt.Sprint(where(frame, "red"), where(frame, "green"), where(frame, "blue")),
			"(0,0)-(239,270) (239,0)-(241,270) (241,0)-(480,270)")
	}
	tall := d.rendered("-kiosk red.png blue.png -pairs -fit contain -background lime -size 128x256 -at 0")
	d.wants("a tall stage", fmt.Sprint(where(tall, "red"), where(tall, "blue"), hue(tall, 0, 0)),
		"(0,28)-(128,100) (0,156)-(128,228)green")
	captioned := d.rendered("-kiosk a.png b.png -pairs -caption-format 'IMG {name}' -size 960x540 -at 0")
	if words := where(captioned, "white"); words.Min.X > 60 || words.Max.X < 500 {
		t.Errorf("the captions span only %v", words)
	}
}

func TestTitlesAndBackgrounds(t *testing.T) {
	d := newWorkshop(t)
	d.text("show.toml", `hold = "1s"
		over = 0
		scene = [{title = "Open\nall day", background = "blue"}, {title = "Open", background = "yellow"},
			{title = "Open", background = "red.png"}, {quad3d = {}, pictures = "red.png", background = "cyan.png"}]`)
	frames := d.frames("-kiosk show.toml -size 320x180", "1")
	for i, want := range []struct{ ground, ink string }{
		{"blue", "white"}, {"yellow", "black"}, {"red", "white"}, {"cyan", "red"},
	} {
		ink := where(frames[i], want.ink)
		if off := ink.Min.X + ink.Max.X - 320; hue(frames[i], 0, 0) != want.ground || ink.Dx() < 40 || max(off, -off) > 6 {
			t.Errorf("scene %d has %s at %v, on %s", i+1, want.ink, ink, hue(frames[i], 0, 0))
		}
	}
}

func TestAFinishedVideo(t *testing.T) {
	d := newWorkshop(t).needs("ffmpeg", "ffprobe")
	d.run(ffmpeg + "sine=d=5 song.flac;" + ffmpeg + "sine=d=1 jingle.wav;" + ffmpeg + "color=d=1:s=16x16 mute.mp4")
	const show = "-kiosk red.png blue.png -size 64x36 -over 1s -ends 500 -schema builtin:crossfade "
	d.wants("-ends", story(d.frames(show+"-hold 1s", "10")), "black mixed red mixed blue mixed black")
	for _, video := range []struct {
		flags, file, codec string
		seconds            float64
	}{{"-music song.flac -hold music", "a.mp4", "aac", 5}, {"-music jingle.wav -hold 1s", "b.webm", "opus", 4}} {
		d.fxdemo(show + video.flags + " -fps 20 -o " + video.file).ends(0)
		d.run("ffprobe -v error -select_streams a -show_entries stream=codec_name -of csv " + video.file).says(video.codec)
		d.run("ffmpeg -v error -i " + video.file +
			" -an -s 2x2 -pix_fmt gray -f rawvideo -y picture -vn -ac 1 -ar 8000 -f u8 sound")
		sound, picture := []byte(contentOf(d.folder+"/sound")), float64(len(contentOf(d.folder+"/picture")))/4/20
		if heard := float64(len(sound)) / 8000; math.Abs(heard-picture) > 0.1 || math.Abs(picture-video.seconds) > 0.1 {
			t.Fatalf("%s has %.2f s of sound and %.2f s of picture", video.file, heard, picture)
		}
		middle, end := slices.Max(sound[9000:10000])-128, slices.Max(sound[len(sound)-400:])-128
		if middle < 8 || end > middle/4 {
			t.Errorf("%s is as loud as %d after a second, and %d at its end", video.file, middle, end)
		}
	}
	for flags, want := range map[string]string{
		"-music lost.mp3 -o c.mp4": "1 lost.mp3", "-music mute.mp4 -o c.mp4": "1 mute.mp4",
		"-music jingle.wav -hold music -over 2s -o c.mp4": "1 the music lasts",
		"-music song.flac -o c.gif":                       "2 -music", "-hold music -o c.mp4": "2 -hold music",
	} {
		status, _ := strconv.Atoi(want[:1])
		d.fxdemo(show + flags).ends(status).says(want[2:])
	}
	d.run("test -z \"$(ls -A | grep '^\\.*c\\.')\"")
}

func TestObjectsTakeFoldersAndTunnels(t *testing.T) {
	d := newWorkshop(t)
	d.run("mkdir faces; cp green.png faces; echo broken >faces/bad.png")
	cube := d.rendered("-quad3d faces -size 160x120 -frame 0")
	d.wants("the cube", story([]image.Image{cube}), "green")
	d.text("show.toml", "scene = [{quad3d = {spin = [0, 0, 0]}, pictures = 'green.png', tunnel = {native = true}}]")
	both := d.rendered("-kiosk show.toml -size 160x120 -at 0")
	tunnel := d.rendered("-tunnel native=true -size 160x120 -at 0")
	strip := func(img image.Image) []byte { return testkit.RGB(img)[:3*160*15] }
	d.wants("the cube in front", where(both, "green"), where(cube, "green"))
	d.wants("the tunnel behind", string(strip(both)) == string(strip(tunnel)) && slices.Max(strip(both)) > 0, true)
}

func TestNewTransitionsFromTheCommandLineAndAPlaylist(t *testing.T) {
	d := newWorkshop(t)
	ramp := testkit.Flat(64, 36, testkit.White)
	for i := range 32 * 36 {
		ramp.SetRGBA(i%32, i/32, testkit.Blue)
	}
	d.write("ramp.png", ramp)
	for _, c := range []struct{ schema, flags, keys, halfway string }{
		{"3d:cube", "-background lime", "background = 'lime'", "green"},
		{"3d:doors,direction=up", "", "", ""},
		{"builtin:wipe-right", "-smooth -tiles 8", "tiles = 8", "blue"},
		{"builtin:picture", "-smooth", "", "red"},
		{"builtin:wipe-right,angle=180", "-smooth -edge lime", "edge = 'lime'", "red"},
	} {
		frames := d.frames("-fade red.png ramp.png "+c.schema+" 1s "+c.flags, "2")
		d.text("show.toml", "hold = '1s'\nover = '1s'\n[[scene]]\npictures = 'red.png'\n[[scene]]\npictures = 'ramp.png'\n"+
			"schema = '"+c.schema+"'\n"+c.keys)
		if !alike(frames[0], d.load("red.png")) || !alike(frames[2], ramp) || alike(frames[1], ramp) ||
			c.halfway != "" && hue(frames[1], 0, 0) != c.halfway {
			t.Errorf("%s %s: its ends are wrong, or its corner is %s half way", c.schema, c.flags, hue(frames[1], 0, 0))
		}
		d.wants(c.schema+" in a playlist", alike(d.rendered("-kiosk show.toml -size 64x36 -at 1.5s"), frames[1]), true)
	}
}

func TestTheStudioKeepsYourSchemaAndPrintsItsSettings(t *testing.T) {
	d := newWorkshop(t).withDisplay("400x300")
	d.write("mine.png", testkit.Noise(8, 6, 1))
	const fade = "-fade red.png blue.png mine.png -smooth -size 400x300 -fit cover -frame 150"
	p, mine := d.fxdemo(fade), d.rendered(fade)
	p.shows("the user's schema", mine)
	d.xdotool("key shift+b")
	p.reproduces(transition.Names()[len(transition.Names())-1])
	d.xdotool("key b")
	p.reproduces("mine.png")
	p.shows("the user's schema again", mine)
	d.xdotool("key i b b Tab Tab Tab Up Up i")
	p.reproduces("builtin:wipe-right,angle=30")
	d.xdotool("key i n Tab Tab Tab Tab Tab Tab Up i")
	p.reproduces("-invert -edge orange")
	d.xdotool("key i Down shift+Tab Up i")
	p.reproduces("-tiles 2")
}

func TestPauseHasASign(t *testing.T) {
	d := newWorkshop(t).withDisplay("320x180")
	p := d.fxdemo("-kiosk red.png")
	p.showsColour(testkit.Red)
	d.xdotool("key space")
	p.await("the sign", func() bool { return where(d.screenshot(), "white").Min.X > 260 })
	d.xdotool("key space")
	p.showsColour(testkit.Red)
}

func TestADriftKeepsAFaceThatCroppingWouldLose(t *testing.T) {
	d := newWorkshop(t).needs("exiftool")
	tall := testkit.Flat(60, 120, testkit.Blue)
	draw.Draw(tall, image.Rect(20, 8, 40, 24), image.NewUniform(testkit.Red), image.Point{}, draw.Src)
	d.write("tall.png", tall)
	d.run("exiftool -q -RegionInfo='{RegionList=[{Area={X=0.5,Y=0.13,W=0.33,H=0.13,Unit=normalized}," +
		"Type=Face}]}' tall.png")
	for _, at := range []string{"0", "4s", "7s"} {
		face := where(d.rendered("-kiosk tall.png red.png -size 60x34 -fit cover -zoom 1.15 -at "+at), "red")
		d.wants("the whole face at "+at, face.Dy() >= 14 && face.Min.Y > 0, true)
	}
}
