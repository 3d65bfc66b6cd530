//go:build linux

package main

import (
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/fxdemo/fxdemo/internal/testkit"
)

// Each sound is one tone, and sine makes them all this loud on each side.
const (
	firstSong, secondSong, speech = 400.0, 700.0, 2000.0
	loud                          = 0.125 * math.Sqrt2 / 2
	ducked                        = loud * 0.251
)

func (d *desk) hear(name string) testkit.Sound {
	return testkit.Hear(d.t, filepath.Join(d.folder, name))
}

func near(got, want float64) bool { return math.Abs(got-want) <= 0.002+want/10 }

func TestAVideoWithSpeechAndTwoSongs(t *testing.T) {
	d := newWorkshop(t).needs("ffmpeg")
	// The toast turns from green to blue, and starts to speak, at 3 s.
	d.run("set -e; mkdir songs;" + ffmpeg + "sine=400:d=8 songs/1.flac;" + ffmpeg + "sine=700:d=8:r=22050 songs/2.wav;" +
		ffmpeg + "color=lime:s=64x36:d=3 -f lavfi -i color=blue:s=64x36:d=6 -f lavfi -i sine=2000:d=6 " +
		"-filter_complex '[0][1]concat;[2]adelay=3000' toast.mp4;" +
		ffmpeg + "color=yellow:s=64x36:d=3 -f lavfi -i anullsrc=d=3 silent.mp4")
	d.text("party.toml", `music = "songs"
		hold = "music"
		sound = true
		ends = 0
		over = "1s"
		schema = "builtin:crossfade"
		size = "64x36"
		scene = [{pictures = "red.png"}, {pictures = "toast.mp4", start = "1.5s", end = "5.5s"},
			{pictures = ["silent.mp4", "white.png"]}]`)
	d.fxdemo("-check party.toml").ends(0).reports("party.toml",
		"a video lasts 15s", "0:04.500 starts toast.mp4", "0:07.500 starts silent.mp4", "0:09.500 starts white.png")
	d.fxdemo("-kiosk party.toml -sheet -o sheet.png").ends(0)
	for _, name := range []string{"a.mp4", "a.webm"} {
		d.fxdemo("-kiosk party.toml -fps 4 -quality draft -o " + name).ends(0)
		heard := d.hear(name)
		for _, want := range []struct{ seconds, first, second, speech float64 }{
			{2, loud, 0, 0}, {5.95, ducked, 0, 0}, {6.05, ducked, 0, loud},
			{7.5, ducked * 0.707, ducked * 0.707, loud}, {8, 0, loud / 2, loud * 0.707}, {9, 0, loud, 0},
			{14, 0, loud / 2, 0},
		} {
			at := func(hertz float64) float64 { return heard.Level(hertz, want.seconds) }
			if !near(at(firstSong), want.first) || !near(at(secondSong), want.second) || !near(at(speech), want.speech) {
				t.Errorf("%s has %.3f, %.3f and %.3f, want %+v", name, at(firstSong), at(secondSong), at(speech), want)
			}
		}
		if math.Abs(heard.Seconds()-15) > 0.03 {
			t.Errorf("%s has %.3f s of sound", name, heard.Seconds())
		}
	}
	d.wants("just before the speech", hue(d.rendered("-kiosk party.toml -at 5970"), 9, 9), "green")
	d.wants("just after its start", hue(d.rendered("-kiosk party.toml -at 6030"), 9, 9), "blue")
	d.run("ffmpeg -v error -i a.mp4 f%02d.bmp")
	for name, want := range map[string]string{"f01": "red", "f24": "green", "f26": "blue", "f60": "white"} {
		d.wants(name, hue(d.load(name+".bmp"), 9, 9), want)
	}
}

func TestAClipThatOverlapsKeepsMoving(t *testing.T) {
	d := newWorkshop(t).needs("ffmpeg")
	d.run(ffmpeg + "color=red:s=64x36:r=20:d=2 -f lavfi -i color=lime:s=64x36:r=20:d=0.5 -lavfi concat clip.mp4")
	frames := d.frames("-kiosk clip.mp4 blue.png -size 64x36 -over 1s -hold 1s -ends 0 -overlap -view from", "4")
	d.wants("frames", len(frames), 15)
	d.wants("what fades out", story(frames[6:10]), "red green")
}

func TestCheckNamesTrimsThatDoNotFit(t *testing.T) {
	d := newWorkshop(t).needs("ffmpeg")
	d.run(ffmpeg + "color=s=16x16:d=5 a.mp4")
	d.text("trims.toml", `overlap = true
		scene = [{pictures = "a.mp4", end = "9s"},
			{pictures = "a.mp4", start = "2s"},
			{pictures = "a.mp4", start = "6s"},
			{pictures = "red.png", start = "1s"}]`)
	report := d.fxdemo("-check trims.toml").ends(1)
	for _, want := range []string{
		"line 2: end, 9s, is past the end of a.mp4, which lasts 5s",
		"line 3: a.mp4 plays for 3s, which is shorter than its fades, 4s",
		"line 4: start, 6s, is past", "line 5: start and end trim videos",
	} {
		report.says(want)
	}
	d.fxdemo("-kiosk trims.toml -size 16x16 -sheet -o sheet.png").ends(1).says("a.mp4: its start, 6s, is past its end")
	d.text("back.toml", `scene = [{pictures = "a.mp4", start = "3s", end = "2s"}]`)
	d.fxdemo("-check back.toml").ends(1).says("line 1: end, 2s, must be after start, 3s")
}

// withSpeaker has SDL record what it plays.
func (d *desk) withSpeaker() *desk {
	d.env = append(d.env, "SDL_AUDIODRIVER=disk", "SDL_DISKAUDIOFILE=speaker.raw")
	return d
}

// plays waits until the speaker gives the song and the speech at those levels, for
// a third of a second if it is to be silent: a busy machine leaves shorter gaps.
func (p *process) plays(what string, song, clip float64) {
	p.t.Helper()
	recording := filepath.Join(p.folder, "speaker.raw")
	from := len(contentOf(recording)) / 8 * 8
	p.await(what, func() bool {
		heard, run := testkit.Left([]byte(contentOf(recording))[from:]), 0
		for at := 0.05; at < heard.Seconds()-0.05; at += 0.05 {
			run++
			if !near(heard.Level(firstSong, at), song) || !near(heard.Level(speech, at), clip) {
				run = 0
			}
			if run > 0 && song+clip > 0 || run == 7 {
				return true
			}
		}
		return false
	})
}

func TestAWindowPlaysTheSameMix(t *testing.T) {
	d := newWall(t).needs("ffmpeg").withSpeaker()
	d.run("set -e; echo words >bad.mp3;" + ffmpeg + "sine=400:d=20:r=8000 song.wav;" +
		ffmpeg + "color=s=32x18:r=1:d=300 -f lavfi -i sine=2000:d=300:r=8000 -c:a pcm_s16le toast.mov")
	c := d.remote("1.png toast.mov -sound -music bad.mp3 -music song.wav")
	c.says("bad.mp3: not a song")
	c.plays("the music", loud, 0)
	for _, step := range []struct {
		call, body string
		song, clip float64
	}{
		{"next", "", ducked, loud}, {"pause", "", 0, 0}, {"play", "", ducked, loud},
		{"previous", "", loud, 0}, {"sleep", "", 0, 0}, {"wake", "", loud, 0},
		{"settings", `{"volume": "50"}`, loud / 4, 0},
	} {
		c.gets(200, "POST "+step.call, step.body)
		c.plays(step.call, step.song, step.clip)
	}
	c.reports(`"audible":true,"volume":50`)
	c.signal(syscall.SIGTERM).ends(0)
}

func TestASoundDeviceIsOpenedOnlyForSoundAndMayBeMissing(t *testing.T) {
	d := newWall(t).needs("ffmpeg").withSpeaker()
	d.run(ffmpeg + "sine=400:d=2 song.wav")
	d.fxdemo("-kiosk 1.png -for 300").ends(0)
	if _, err := os.Stat(filepath.Join(d.folder, "speaker.raw")); err == nil {
		t.Error("a silent show opened the device")
	}
	d.fxdemo("-tunnel -size 64x48 -music song.wav").plays("a fixed show's music", loud, 0)
	p := d.start("SDL_AUDIODRIVER=alsa AUDIODEV=none exec fxdemo -kiosk 1.png -music song.wav")
	p.says("the show goes on")
	p.showsColour(testkit.Red)
	lines := strings.Split(strings.TrimSpace(contentOf(p.stderr)), "\n")
	lines = slices.DeleteFunc(lines, func(line string) bool { return strings.Contains(line, "scenes to play") })
	if len(lines) != 1 {
		t.Errorf("it says %q", lines)
	}
}

func TestMQTTSetsTheVolume(t *testing.T) {
	b := newBroker(t)
	b.serve()
	b.withSpeaker().text("show.toml", "sound = true\nvolume = 80\nscene = [{pictures = '1.png'}]")
	heard := b.client("sub", "-v -t '#'")
	p := b.start("FXDEMO_MQTT_PASSWORD=secret STATE_DIRECTORY=state exec fxdemo -kiosk show.toml -name hall " +
		"-mqtt mqtt://frame@127.0.0.1:" + strconv.Itoa(b.port))
	heard.says(`"command_topic":"fxdemo/hall/volume"`)
	heard.says(`"volume":80`)
	b.client("pub", "-t fxdemo/hall/volume -m 35.0").ends(0)
	heard.says(`"volume":35`)
	b.client("pub", "-t fxdemo/hall/volume -m 101").ends(0)
	p.says("from 0 to 100")
}

// withPulse starts a sound server, which records what it plays, and can be started again.
func (d *desk) withPulse() *process {
	d.needs("pulseaudio")
	socket := filepath.Join(d.folder, "s")
	d.env = append(d.env, "SDL_AUDIODRIVER=pulseaudio", "PULSE_SERVER=unix:"+socket)
	server := d.start("HOME=$PWD XDG_RUNTIME_DIR=$PWD DBUS_SESSION_BUS_ADDRESS=unix:path=$PWD/none " +
		"exec pulseaudio -n --exit-idle-time=-1 --use-pid-file=no " +
		"-L 'module-native-protocol-unix auth-anonymous=1 socket=" + socket + "' -L 'module-null-sink sink_name=out'")
	server.await("the server", func() bool { return exec.Command("pactl", "-s", "unix:"+socket, "info").Run() == nil })
	d.start("exec parec -d out.monitor --latency-msec=50 --format=float32le --rate=48000 --channels=2 >speaker.raw")
	return server
}

func TestSoundComesBackWithItsServerAndNeverHoldsUpQuitting(t *testing.T) {
	d := newWall(t).needs("ffmpeg")
	d.run(ffmpeg + "sine=400:d=20:r=8000 song.wav")
	server := d.withPulse()
	p := d.fxdemo("-kiosk 1.png -music song.wav")
	p.plays("the music", loud, 0)
	server.signal(syscall.SIGTERM).ends(0)
	p.says("no sound (the device was lost)")
	d.run("rm speaker.raw")
	server = d.withPulse()
	p.says("the sound is back")
	p.plays("the music again", loud, 0)
	server.signal(syscall.SIGSTOP)
	p.signal(syscall.SIGTERM).ends(0)
}
