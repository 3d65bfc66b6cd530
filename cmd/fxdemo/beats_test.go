//go:build linux

package main

import (
	"encoding/json"
	"fmt"
	"image"
	"image/color"
	"math"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"testing"

	"github.com/fxdemo/fxdemo/internal/testkit"
)

// song writes what a band plays, and returns its true beats.
func (d *desk) song(name string, band testkit.Band) []float64 {
	sound, beats := band.Play()
	testkit.Write(d.t, d.folder, name, sound.WAV())
	return beats
}

// changes returns when a video of black and white passes through grey, in seconds.
func (d *desk) changes(name string, fps float64) (moments []float64) {
	levels := testkit.FFmpeg(d.t, "-i "+filepath.Join(d.folder, name)+" -vf scale=1:1 -pix_fmt gray -f rawvideo -")
	for i := 1; i < len(levels); i++ {
		before, now := float64(levels[i-1])-127.5, float64(levels[i])-127.5
		if share := before / (before - now); math.Abs(now-before) > 200 { // a cut is seen with its frame
			moments = append(moments, float64(i)/fps)
		} else if before*now < 0 {
			moments = append(moments, (float64(i-1)+share)/fps)
		}
	}
	return moments
}

// strike returns the moment near another at which a sound most suddenly grows.
func strike(sound testkit.Sound, near float64) (moment float64) {
	energy := func(from, to float64) (sum float64) {
		for _, sample := range sound[int(from*48000):int(to*48000)] {
			sum += float64(sample * sample)
		}
		return sum
	}
	most := 0.0
	for t := near - 0.08; t < near+0.08; t += 0.001 {
		if growth := energy(t, t+0.01) / (energy(t-0.02, t) + 0.1); growth > most {
			moment, most = t, growth
		}
	}
	return moment
}

func TestChangesFallOnTheBeatsOfSongsThatGoRound(t *testing.T) {
	d := newWorkshop(t).needs("ffmpeg")
	d.write("black.png", testkit.Flat(16, 16, testkit.Black))
	first := d.song("1.wav", testkit.Band{BPM: 126, Length: 14, Start: 0.4, Drift: 0.03})
	second := d.song("2.wav", testkit.Band{BPM: 97, Length: 12, Start: 0.9, Swing: 0.15})
	d.run("ffmpeg -v error -i 1.wav 1.mp3")
	var truth []float64 // the first song plays for 12 s, of which it shares one
	for lap := 0.0; lap < 40; lap += 23 {
		for start, beats := range map[float64][]float64{lap - 2: first[4:], lap + 11: second} {
			for _, beat := range beats {
				truth = append(truth, start+beat)
			}
		}
	}
	slices.Sort(truth)
	const show = "-kiosk black.png white.png -size 16x16 -fit cover -schema builtin:crossfade " +
		"-music 1.mp3 -music 2.wav -music-start 2s -beats 2 "
	for name, over := range map[string]string{"fades.mp4": "", "cuts.mp4": "-over 0 "} {
		d.fxdemo(show + over + "-for 32s -fps 30 -o " + name).ends(0)
		changes, heard := d.changes(name, 30), d.hear(name)
		if len(changes) < 28 || len(changes) > 31 {
			t.Errorf("%s changes at %.2f", name, changes)
		}
		for _, change := range changes {
			crossing := math.Abs(change-11.5) < 0.5 || change > 31 // where the sound is not one song's
			if math.Abs(testkit.Nearest(truth, change)) > 0.025 || !crossing && math.Abs(strike(heard, change)-change) > 0.03 {
				t.Errorf("%s changes at %.3f s, which is %.3f from a beat and %.3f from a drum",
					name, change, testkit.Nearest(truth, change), change-strike(heard, change))
			}
		}
	}
	late := d.changes("fades.mp4", 30)[25]
	if grey, _, _, _ := d.rendered(fmt.Sprintf("%s-at %fs", show, late)).At(8, 8).RGBA(); grey>>8 < 120 || grey>>8 > 135 {
		t.Errorf("a still in the middle of a fade is at %d", grey>>8)
	}
}

func TestCheckGivesTemposAndAsksForOne(t *testing.T) {
	d := newWorkshop(t).needs("ffmpeg")
	d.song("a.wav", testkit.Band{BPM: 112, Length: 15, Start: 1.5})
	d.run(ffmpeg + "anoisesrc=d=12:seed=1 hiss.wav")
	var report struct {
		Songs []struct {
			Path  string
			BPM   float64
			First float64 `json:"first_beat"`
		}
	}
	printed := contentOf(d.fxdemo("-check red.png -music a.wav -music hiss.wav -json").ends(0).stdout)
	testkit.Must(t, json.Unmarshal([]byte(printed), &report))
	if s := report.Songs; len(s) != 2 || math.Abs(s[0].BPM-112) > 0.05 || math.Abs(s[0].First-1.5) > 0.01 ||
		s[1].BPM != 0 {
		t.Errorf("it lists %+v", s)
	}
	d.text("a.toml", `beats = 4
		ends = 0
		scene = [{pictures = "red.png"}, {pictures = "blue.png", beats = 2, over = 0}, {title = "End", hold = "1s"}]`)
	d.fxdemo("-check a.toml -bpm 150").ends(0).reports("a.toml",
		"a video lasts 5.6s", "0:01.600 starts blue.png", "0:02.000 starts line 3 (End)")
	d.fxdemo("-check a.toml").ends(1).says("need music, or a tempo")
	d.fxdemo("-check a.toml -music hiss.wav").ends(1).says("no steady beat: give its tempo with -bpm")
	d.fxdemo("-kiosk a.toml -music hiss.wav -size 16x16 -o a.gif").ends(1).says("hiss.wav: it has no steady beat")
	d.fxdemo("-kiosk a.toml -music hiss.wav -bpm 90 -size 16x16 -o a.gif").ends(0)
	d.fxdemo("-kiosk a.toml -music a.wav -music-start 1m -size 16x16 -o a.mp4").ends(1).says("past its end")
}

func TestAValuePulsesOnTheShowsBeats(t *testing.T) {
	d := newWorkshop(t)
	const still = " spin=0,0,0 turn=20,30,0 -size 64x48 "
	small, large := d.rendered("-quad3d size=200"+still+"-at 0"), d.rendered("-quad3d size=300"+still+"-at 0")
	d.resembles("on a beat", d.rendered("-quad3d size=200~300 -bpm 100"+still+"-at 1800"), large, 0, 0)
	d.resembles("before one", d.rendered("-quad3d size=200~300 -bpm 100"+still+"-at 1799"), small, 16, 0.1)
	d.text("a.toml", `bpm = 100
		size = "64x48"
		over = 0
		scene = [{title = "First", hold = "1s"}, {quad3d = {size = "200~300", spin = "0,0,0", turn = "20,30,0"}}]`)
	d.resembles("in a scene that starts off the beat", d.rendered("-kiosk a.toml -at 1200"), large, 0, 0)
}

// loudness returns what ffmpeg measures in some seconds of a file: LUFS, and the true peak in dB.
func (d *desk) loudness(name, part string) (lufs, peak float64) {
	report := contentOf(d.run("ffmpeg -nostats " + part + " -i " + name + " -vn -af ebur128=peak=true -f null -").stderr)
	found := regexp.MustCompile(`(?s)Summary:.*? I: +(\S+) LUFS.*Peak: +(\S+)`).FindStringSubmatch(report)
	lufs, _ = strconv.ParseFloat(found[1], 64)
	peak, _ = strconv.ParseFloat(found[2], 64)
	return lufs, peak
}

func TestSongsAndClipsAreBroughtToOneLoudness(t *testing.T) {
	d := newWorkshop(t).needs("ffmpeg")
	d.song("band.wav", testkit.Band{BPM: 120, Length: 6})
	d.run("set -e; ffmpeg -v error -i band.wav -af volume=-18dB 1.flac;" + ffmpeg + "anoisesrc=d=6:c=pink:seed=1 2.flac;" +
		ffmpeg + "color=s=16x16:d=6 -f lavfi -i 'sine=300:d=6,volume=if(lt(t\\,3)\\,4\\,0.2):eval=frame' a.mp4")
	d.text("clips.toml", `sound = true
		over = 0
		scene = [{pictures = "a.mp4", end = "2.8s"}, {pictures = "a.mp4", start = "3.2s"},
			{pictures = "a.mp4", start = "3.2s", gain = -6}]`)
	const small = " -size 16x16 -fps 5 -loudness -16 -o "
	d.fxdemo("-kiosk red.png -music 1.flac -music 2.flac -for 11s" + small + "songs.mp4").ends(0)
	d.fxdemo("-kiosk clips.toml" + small + "clips.webm").ends(0)
	for _, c := range []struct {
		name, part string
		want       float64
	}{
		{"songs.mp4", "-t 5", -16}, {"songs.mp4", "-ss 6 -t 3", -16},
		{"clips.webm", "-t 2.5", -16}, {"clips.webm", "-ss 3 -t 2.5", -16}, {"clips.webm", "-ss 5.8", -22},
	} {
		// The band is nearly all drums, which the limiter takes more from than from real songs.
		if lufs, peak := d.loudness(c.name, c.part); math.Abs(lufs-c.want) > 0.75 || peak >= 0 {
			t.Errorf("%+v is at %v LUFS, with a peak of %v dB", c, lufs, peak)
		}
	}
}

func TestAWindowLevelsItsMusic(t *testing.T) {
	d := newWall(t).needs("ffmpeg").withSpeaker()
	d.run(ffmpeg + "sine=400:d=20:r=8000 song.wav")
	// A sine on both sides is as many LUFS as dBFS, and K-weighting takes 0.7 dB off this one.
	d.fxdemo("-kiosk 1.png -music song.wav -loudness -12").plays("the music", math.Pow(10, -11.3/20), 0)
}

func TestAStingerHoldsWithItsLogoAndItsSound(t *testing.T) {
	d := newWorkshop(t).needs("ffmpeg")
	d.write("mark.png", testkit.Flat(400, 50, testkit.Red))
	d.run(ffmpeg + "sine=400:d=0.6 whoosh.wav")
	showsThrough := func(frame image.Image) bool {
		return string(testkit.RGB(over(testkit.Flat(60, 40, testkit.Black), frame))) !=
			string(testkit.RGB(over(testkit.Flat(60, 40, testkit.White), frame)))
	}
	const stinger = "-stinger blue builtin:wipe-left 1200 -size 60x40 -logo mark.png "
	for hold, want := range map[string][2]int{"": {24, 36}, "-hold 0": {30, 30}, "-hold 800ms": {10, 50}} {
		frames := d.frames(stinger+hold, "50")
		if slices.ContainsFunc(frames[want[0]:want[1]+1], showsThrough) ||
			!showsThrough(frames[want[0]-3]) || !showsThrough(frames[want[1]+3]) {
			t.Errorf("with %q it is not covered just from frame %d to %d", hold, want[0], want[1])
		}
		logo := image.Rectangle{}
		for i := range 60 * 40 {
			if color.RGBAModel.Convert(frames[30].At(i%60, i/60)) != testkit.Blue {
				logo = logo.Union(image.Rect(i%60, i/60, i%60+1, i/60+1))
			}
		}
		if logo.Min.X != 12 || logo.Max.X != 48 || logo.Min.Y < 17 || logo.Max.Y > 23 {
			t.Errorf("the logo is at %v", logo)
		}
	}
	for _, name := range []string{"a.webm", "a.mov"} {
		d.fxdemo(stinger + "-fps 10 -music whoosh.wav -o " + name).ends(0).says("transition point: 600 ms")
		heard := d.hear(name)
		if !near(heard.Level(400, 0.1), loud) || !near(heard.Level(400, 0.55), loud) || !near(heard.Level(400, 0.8), 0) {
			t.Errorf("%s does not have its sound once and whole", name)
		}
	}
}
