package sound

import (
	"bytes"
	"errors"
	"math"
	"os"
	"slices"
	"strings"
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

// encode runs ffmpeg in a new folder, for which @ stands, and returns that.
func encode(t *testing.T, args string) (folder string) {
	t.Helper()
	folder = t.TempDir() + "/"
	testkit.FFmpeg(t, strings.ReplaceAll(args, "@", folder))
	return folder
}

func TestAClipsSoundKeepsToItsTimestamps(t *testing.T) {
	t.Parallel()
	in := encode(t, "-f lavfi -i color=s=16x16:d=5 "+beep+" "+beep+":s=8000 -itsoffset 0.5 "+beep+`
		-map 0 -map 1 @plain.mp4 -map 0 -map 1 @opus.webm -map 0 -map 2 -c:a pcm_s16le @8k.mov
		-map 0 -map 1 -af pan=5.1|FC=c0 @surround.mp4 -map 0 -map 3 @late.mp4
		-map 0 -map 1 -af aselect=not(between(t\,1.5\,2)) -c:a flac @gap.mkv`)
	for name, beep := range map[string]float64{
		"plain.mp4": 3, "opus.webm": 3, "8k.mov": 3, "surround.mp4": 3, "late.mp4": 3.5, "gap.mkv": 3,
	} {
		for _, origin := range []time.Duration{0, 1200 * time.Millisecond} {
			got := onset(hearPart(t, part{path: in + name, clip: true, origin: origin}, 0, 4))
			if want := beep - origin.Seconds(); math.Abs(got-want) > 0.01 {
				t.Errorf("%s from %v beeps at %.3f s, want %.3f", name, origin, got, want)
			}
		}
	}
}

func TestALoopIsInStepAfterAnHourAndDoesNotClick(t *testing.T) {
	t.Parallel()
	in := encode(t, `-f lavfi -i aevalsrc=0.5*gte(t\,3):d=4:s=48000 -c:a pcm_s16le @step.mov`)
	p := part{path: in + "step.mov", clip: true, loop: true}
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
	t.Parallel()
	in := encode(t, "-f lavfi -i aevalsrc=t/10|t/10:d=9:s=48000 -c:a pcm_f32le @ramp.wav")
	track := open(t.Context(), part{path: in + "ramp.wav"}, 0, true)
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
	t.Parallel()
	in := encode(t, "-f lavfi -i color=s=16x16:d=4 "+beep+" @beep.mp4 -an @mute.mp4 -an @mute.ts")
	for _, c := range []struct {
		name                string
		start, length, beep int // in seconds
		loop                bool
	}{
		{"mute.mp4", 0, 4, 0, false}, {"mute.ts", 0, 4, 0, false}, {"beep.mp4", 0, 2, 0, false}, {"beep.mp4", 0, 2, 0, true},
		{"beep.mp4", 0, 4, 3, false}, {"beep.mp4", 2, 2, 1, true},
	} {
		info, err := clip.Probe(t.Context(), in+c.name)
		testkit.Must(t, err)
		info, _ = info.Trim(time.Duration(c.start)*time.Second, time.Duration(c.length)*time.Second)
		track, err := OpenClip(t.Context(), in+c.name, info, clip.Options{Wait: true, Loop: c.loop})
		if track != nil != (c.beep > 0) || err != nil {
			t.Fatalf("%+v: %v, %v", c, track, err)
		}
		if track != nil {
			got := onset(hear(t, 0, 3.5, func(time.Duration) []mix.Cue { return []mix.Cue{{Source: track}} }))
			if math.Abs(got-float64(c.beep)) > 0.01 {
				t.Errorf("%+v beeps at %.3f s", c, got)
			}
		}
		track.Close()
	}
}

func TestTheDefaultTrackPlaysOrElseTheFirstThatCan(t *testing.T) {
	t.Parallel()
	const both = " -map 0 -map 1 -c:a:0 pcm_s16be -c:a:1 pcm_s16le "
	in := encode(t, "-f lavfi -i sine=400:d=1 -f lavfi -i sine=1000:d=1"+
		both+"-disposition:a:0 0 -disposition:a:1 default @second.mka"+both+"-disposition:a:0 default @both.mov"+
		" -map 0 -c:a pcm_s16be @one.mov")
	for _, name := range []string{"both.mov", "one.mov"} { // as recent iPhones name a codec that ffmpeg lacks
		content, err := os.ReadFile(in + name)
		testkit.Must(t, err)
		testkit.Write(t, in, name, bytes.Replace(content, []byte("twos"), []byte("apac"), 1))
	}
	for _, p := range []part{{path: in + "second.mka"}, {path: in + "both.mov", clip: true}} {
		if heard := hearPart(t, p, 0, 1); heard.Level(1000, 0.5) < 0.05 || heard.Level(400, 0.5) > 0.001 {
			t.Errorf("%s plays the wrong track", p.path)
		}
	}
	_, problems := Songs{Paths: []string{in + "one.mov"}}.Measure(t.Context())
	testkit.WantError(t, errors.Join(problems...), "ffmpeg has no decoder for its sound, which is ap")
}

func TestSongsFollowOneAnotherAndGoRound(t *testing.T) {
	t.Parallel()
	songs := encode(t, "-f lavfi -i sine=400:d=4 -f lavfi -i sine=1000:d=4:r=22050 -map 0 @2.flac -map 1 @10.WAV")
	testkit.Write(t, songs, "cover.jpg", []byte("not a song"))
	testkit.Write(t, songs, "all.m3u", []byte("2.flac"))
	album, problems := Songs{Paths: []string{songs}}.Measure(t.Context())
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
	t.Parallel()
	low, high := testkit.FFmpeg(t, "-f lavfi -i sine=400:d=1 -f mp3 -"),
		testkit.FFmpeg(t, "-f lavfi -i sine=1000:d=1:r=22050 -ac 2 -f mp3 -")
	for name, content := range map[string][]byte{
		"joined.mp3": slices.Concat(low, high),
		"zeros.mp3":  slices.Concat(high, high, make([]byte, 4096)),
		"piped.wav":  testkit.FFmpeg(t, "-f lavfi -i sine=1000:d=2 -f wav -"),
	} {
		album, problems := Songs{Paths: []string{testkit.Write(t, t.TempDir(), name, content)}}.Measure(t.Context())
		if math.Abs(album.Length().Seconds()-2) > 0.2 || problems != nil {
			t.Fatalf("%s is %v, with %v", name, album, problems)
		}
		if got := hear(t, 0, 2, album.Play(t.Context()).Cues).Level(1000, 1.7); got < 0.05 {
			t.Errorf("%s ends as loud as %.3f", name, got)
		}
	}
}

func TestLessCommonFormatsAreSongs(t *testing.T) {
	t.Parallel()
	in := encode(t, "-f lavfi -i sine=d=1:r=48000 @a.au @a.tta @a.mp2 -strict -2 @a.dts @a.ra @a.voc @a.nut")
	album, problems := Songs{Paths: []string{in, in + "a.voc", in + "a.nut"}}.Measure(t.Context())
	if len(album) != 7 || problems != nil {
		t.Errorf("the album is %v, with %v", album, problems)
	}
}

func TestWhatIsNoSongIsNamedWithItsReason(t *testing.T) {
	t.Parallel()
	in := encode(t, "-f lavfi -i sine=d=1 -f lavfi -i color=s=16x16:d=1 -map 0 @a.m4a -map 1 @mute.mp4")
	song, err := os.ReadFile(in + "a.m4a")
	testkit.Must(t, err)
	start, end := bytes.Index(song, []byte("mdat"))+4, bytes.LastIndex(song, []byte("moov"))-4
	testkit.Must(t, os.Mkdir(in+"folder", 0o777))
	for name, content := range map[string]string{
		"list.mp3": "ffconcat version 1.0\nfile a.m4a\n", "empty.mp3": "", "words.wav": "hello",
		"locked.m4a": string(slices.Concat(song[:start], bytes.Repeat([]byte{0x55}, end-start), song[end:])),
	} {
		testkit.Write(t, in, name, []byte(content))
	}
	for name, want := range map[string]string{
		"lost.mp3": "no such file", "folder": "it has no songs", "mute.mp4": "it has no sound",
		"list.mp3": "not a song: ffmpeg takes it for another kind", "empty.mp3": "the file is empty",
		"words.wav": "not a song that ffmpeg can open: ", "locked.m4a": "its sound is damaged or locked",
	} {
		album, problems := Songs{Paths: []string{in + name, in + "a.m4a"}}.Measure(t.Context())
		if len(album) != 1 || len(problems) != 1 {
			t.Fatalf("with %s the album is %v, with %v", name, album, problems)
		}
		testkit.WantError(t, problems[0], name+": "+want)
	}
}

func TestWithoutFFmpeg(t *testing.T) {
	t.Setenv("PATH", "")
	_, problems := Songs{Paths: []string{testkit.Write(t, t.TempDir(), "a.wav", []byte("song"))}}.Measure(t.Context())
	testkit.WantError(t, problems[0], "apt install ffmpeg")
}

func TestASongThatIsCutShortIsRefused(t *testing.T) {
	t.Parallel()
	in := encode(t, "-f lavfi -i anoisesrc=d=8:r=16000:seed=1 @a.flac @a.mp3 -movflags +faststart @a.m4a @a.mka")
	for _, name := range []string{"a.flac", "a.mp3", "a.m4a", "a.mka"} {
		path := in + name
		testkit.Must(t, os.Truncate(path, disk.StampOf(path).Size()*2/3+7))
		_, problems := Songs{Paths: []string{path}}.Measure(t.Context())
		testkit.WantError(t, errors.Join(problems...), "truncated song")
	}
}
