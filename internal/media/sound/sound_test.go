package sound

import (
	"errors"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/fxdemo/fxdemo/internal/draw/mix"
	"github.com/fxdemo/fxdemo/internal/host/disk"
	"github.com/fxdemo/fxdemo/internal/media/clip"
	"github.com/fxdemo/fxdemo/internal/testkit"
)

// hear mixes so many seconds from a moment on.
func hear(t *testing.T, from time.Duration, seconds float64, cues func(time.Duration) []mix.Cue) testkit.Sound {
	t.Helper()
	var mixer mix.Mixer
	var data []byte
	for at := mix.Frames(from); float64(at-mix.Frames(from)) < seconds*mix.Rate; at += mix.BlockSize {
		block, err := mixer.Mix(at, cues(mix.Duration(at)), mix.Levels{Music: 1, Clips: 1})
		testkit.Must(t, err)
		data = block.Append(data)
	}
	return testkit.Left(data)
}

func hearPart(t *testing.T, p part, from time.Duration, seconds float64) testkit.Sound {
	t.Helper()
	track := open(t.Context(), p, 0, true)
	defer track.Close()
	return hear(t, from, seconds, func(time.Duration) []mix.Cue { return []mix.Cue{{Source: track}} })
}

// onset returns when a sound first is loud, in seconds.
func onset(s testkit.Sound) float64 {
	return float64(slices.IndexFunc(s, func(sample float32) bool { return sample > 0.1 })) / mix.Rate
}

// beep is silent but for a tone from 3 s on.
const beep = `-f lavfi -i aevalsrc=0.5*sin(2*PI*1000*t)*gte(t\,3):d=4`

func TestAClipsSoundKeepsToItsTimestamps(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, c := range map[string]struct {
		args string
		beep float64
	}{
		"plain.mp4":    {beep, 3},
		"opus.webm":    {beep, 3},
		"8k.mov":       {beep + ":s=8000 -c:a pcm_s16le", 3},
		"surround.mp4": {beep + " -af pan=5.1|FC=c0", 3},
		"late.mp4":     {"-itsoffset 0.5 " + beep, 3.5},
		"gap.mkv":      {beep + ` -af aselect=not(between(t\,1.5\,2)) -c:a flac`, 3},
	} {
		testkit.FFmpeg(t, "-f lavfi -i color=s=16x16:d=5 "+c.args+" "+name)
		for _, origin := range []time.Duration{0, 1200 * time.Millisecond} {
			got := onset(hearPart(t, part{path: name, clip: true, origin: origin}, 0, 4))
			if want := c.beep - origin.Seconds(); math.Abs(got-want) > 0.01 {
				t.Errorf("%s from %v beeps at %.3f s, want %.3f", name, origin, got, want)
			}
		}
	}
}

func TestALoopIsInStepAfterAnHourAndDoesNotClick(t *testing.T) {
	t.Chdir(t.TempDir())
	testkit.FFmpeg(t, `-f lavfi -i aevalsrc=0.5*gte(t\,3):d=4:s=48000 -c:a pcm_s16le step.mov`)
	p := part{path: "step.mov", clip: true, loop: true}
	p.origin, p.length = 2500*time.Millisecond, 1200*time.Millisecond
	heard := hearPart(t, p, time.Hour, 2.4)
	if first, second := onset(heard), onset(heard[mix.Rate*13/10:]); first != 0.5 || second != 0.4 {
		t.Errorf("it steps at %v s, and %v s after 1.3 s", first, second)
	}
	for i := mix.Rate; i < mix.Rate*3/2; i++ {
		if math.Abs(float64(heard[i]-heard[i-1])) > 0.002 {
			t.Fatalf("at the join, %v follows %v", heard[i], heard[i-1])
		}
	}
}

func TestATrackGoesBack(t *testing.T) {
	t.Chdir(t.TempDir())
	testkit.FFmpeg(t, "-f lavfi -i aevalsrc=t/10|t/10:d=9:s=48000 -c:a pcm_f32le ramp.wav")
	track := open(t.Context(), part{path: "ramp.wav"}, 0, true)
	defer track.Close()
	for _, seconds := range []float64{1, 0.75, 2.5, 8, 2, 0} {
		var frame [1]mix.Frame
		ok, err := track.Read(frame[:], int64(seconds*mix.Rate))
		if !ok || err != nil || math.Abs(float64(frame[0][0])*10-seconds) > 1e-4 {
			t.Errorf("at %v s it has %v, %v, %v", seconds, frame, ok, err)
		}
		if len(track.held) > mix.Rate {
			t.Errorf("it holds %d frames", len(track.held))
		}
	}
}

func TestOnlyAClipThatIsHeardHasATrack(t *testing.T) {
	t.Chdir(t.TempDir())
	const picture = "-f lavfi -i color=s=16x16:d=4 "
	testkit.FFmpeg(t, picture+"mute.mp4")
	testkit.FFmpeg(t, picture+beep+" beep.mp4")
	for _, c := range []struct {
		path   string
		length time.Duration
		heard  bool
	}{{"mute.mp4", 4 * time.Second, false}, {"beep.mp4", 4 * time.Second, true}, {"beep.mp4", 2 * time.Second, false}} {
		info, err := clip.Probe(t.Context(), c.path)
		testkit.Must(t, err)
		info, _ = info.Trim(0, c.length)
		track, err := OpenClip(t.Context(), c.path, info, clip.Options{})
		if track != nil != c.heard || err != nil {
			t.Errorf("%+v: %v, %v", c, track, err)
		}
		track.Close()
	}
}

func songs(t *testing.T) {
	t.Helper()
	t.Chdir(t.TempDir())
	testkit.Write(t, "songs", "cover.jpg", []byte("not a song"))
	testkit.FFmpeg(t, "-f lavfi -i sine=400:d=4 songs/2.flac")
	testkit.FFmpeg(t, "-f lavfi -i sine=1000:d=4:r=22050 songs/10.WAV")
}

func TestSongsFollowOneAnotherAndGoRound(t *testing.T) {
	songs(t)
	album, problems := Measure(t.Context(), []string{"songs"})
	if album.Length() != 7*time.Second || problems != nil {
		t.Fatalf("the album is %v, with %v", album, problems)
	}
	music := album.Play(t.Context())
	defer music.Close()
	heard := hear(t, 700*time.Second, 9, music.Cues)
	whole := heard.Level(400, 1)
	for seconds, want := range map[float64][2]float64{2.9: {1, 0}, 3.5: {0.707, 0.707}, 6.9: {0, 1}, 7.1: {1, 0}} {
		first, second := heard.Level(400, seconds)/whole, heard.Level(1000, seconds)/whole
		if !(math.Abs(first-want[0]) < 0.02 && math.Abs(second-want[1]) < 0.02) {
			t.Errorf("at %v s the songs are at %.3f and %.3f, want %v", seconds, first, second, want)
		}
	}
	if len(music.tracks) != 1 {
		t.Errorf("%d songs are open", len(music.tracks))
	}
}

func TestUntidySongsPlay(t *testing.T) {
	t.Chdir(t.TempDir())
	low, high := testkit.FFmpeg(t, "-f lavfi -i sine=400:d=1 -f mp3 -"),
		testkit.FFmpeg(t, "-f lavfi -i sine=1000:d=1:r=22050 -ac 2 -f mp3 -")
	for name, content := range map[string][]byte{
		"joined.mp3": slices.Concat(low, high),
		"zeros.mp3":  slices.Concat(high, high, make([]byte, 4096)),
		"piped.wav":  testkit.FFmpeg(t, "-f lavfi -i sine=1000:d=2 -f wav -"),
	} {
		album, problems := Measure(t.Context(), []string{testkit.Write(t, ".", name, content)})
		if math.Abs(album.Length().Seconds()-2) > 0.2 || problems != nil {
			t.Fatalf("%s is %v, with %v", name, album, problems)
		}
		if got := hear(t, 0, 2, album.Play(t.Context()).Cues).Level(1000, 1.7); got < 0.05 {
			t.Errorf("%s ends as loud as %.3f", name, got)
		}
	}
}

func TestWhatIsNoSongIsNamed(t *testing.T) {
	songs(t)
	testkit.Must(t, os.Mkdir("empty", 0o777))
	testkit.Write(t, ".", "list.mp3", []byte("#EXTM3U\nsongs/2.flac\n"))
	album, problems := Measure(t.Context(), []string{"lost.mp3", "empty", "list.mp3", "songs/2.flac"})
	if len(album) != 1 || len(problems) != 3 {
		t.Fatalf("the album is %v, with %v", album, problems)
	}
	for i, want := range []string{"lost.mp3: no such file", "empty: it has no songs", "list.mp3: it has no sound"} {
		testkit.WantError(t, problems[i], want)
	}
	t.Setenv("PATH", "")
	_, problems = Measure(t.Context(), []string{"songs/10.WAV"})
	testkit.WantError(t, problems[0], "apt install ffmpeg")
}

func TestASongThatIsCutShortIsRefused(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"a.flac", "a.mp3", "a.m4a", "a.mka"} {
		path := filepath.Join(t.TempDir(), name)
		testkit.FFmpeg(t, "-f lavfi -i anoisesrc=d=8:r=16000:seed=1 -movflags +faststart "+path)
		testkit.Must(t, os.Truncate(path, disk.StampOf(path).Size()*2/3+7))
		_, problems := Measure(t.Context(), []string{path})
		testkit.WantError(t, errors.Join(problems...), "truncated song")
	}
}
