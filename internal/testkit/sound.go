package testkit

import (
	"encoding/binary"
	"math"
	"math/cmplx"
	"os/exec"
	"strings"
	"testing"
)

const soundRate = 48000

// A Sound is one channel, at 48 kHz.
type Sound []float32

// Left returns the left side of stereo in little-endian 32-bit floats.
func Left(stereo []byte) (s Sound) {
	for ; len(stereo) >= 8; stereo = stereo[8:] {
		s = append(s, math.Float32frombits(binary.LittleEndian.Uint32(stereo)))
	}
	return s
}

// Seconds returns how long a sound lasts.
func (s Sound) Seconds() float64 { return float64(len(s)) / soundRate }

// Level returns the amplitude of one frequency, in the 50 ms around a moment.
func (s Sound) Level(hertz, seconds float64) float64 {
	const window = soundRate / 20
	first := int(seconds*soundRate) - window/2
	var sum complex128
	for i := max(0, first); i < min(len(s), first+window); i++ {
		hann := 1 - math.Cos(2*math.Pi*float64(i-first)/window)
		sum += cmplx.Rect(hann*float64(s[i]), 2*math.Pi*hertz*float64(i)/soundRate)
	}
	return 2 * cmplx.Abs(sum) / window
}

// FFmpeg runs ffmpeg, whose arguments have no spaces, and returns what it prints.
// It skips the test if there is no ffmpeg.
func FFmpeg(t testing.TB, args string) []byte {
	t.Helper()
	if _, err := exec.LookPath("ffmpeg"); err != nil {
		t.Skip("ffmpeg is not installed: scripts/test installs it")
	}
	var messages strings.Builder
	ffmpeg := exec.Command("ffmpeg", strings.Fields("-nostdin -v error -y "+args)...)
	ffmpeg.Stderr = &messages
	output, err := ffmpeg.Output()
	if err != nil {
		t.Fatalf("ffmpeg %s: %v\n%s", args, err, &messages)
	}
	return output
}

// Hear returns the left side of a file's sound.
func Hear(t testing.TB, path string) Sound {
	t.Helper()
	return Left(FFmpeg(t, "-i "+path+" -map 0:a:0 -ac 2 -ar 48000 -f f32le -"))
}
