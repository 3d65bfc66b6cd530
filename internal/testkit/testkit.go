// Package testkit holds what the tests of several packages share.
package testkit

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"flag"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"testing"

	"pgregory.net/rapid"
)

// Must stops the test on an error.
func Must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// WantError fails the test unless err mentions text.
func WantError(t testing.TB, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Errorf("got the error %v, want one with %q", err, text)
	}
}

// Property checks a property on the same cases at every run, unless
// -rapid.seed asks for others.
func Property(t *testing.T, property func(*rapid.T)) {
	t.Helper()
	Must(t, seed())
	rapid.Check(t, property)
}

var seed = sync.OnceValue(func() (err error) {
	if flag.Lookup("rapid.seed").Value.String() == "0" {
		err = flag.Set("rapid.seed", "1")
	}
	return cmp.Or(err, flag.Set("rapid.nofailfile", "true"))
})

// Racing reports whether the race detector is built in.
func Racing() bool {
	info, ok := debug.ReadBuildInfo()
	return ok && slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
}

// Rows returns the fields of each line of a reference file, less its comments.
func Rows(t testing.TB, path string) [][]string {
	t.Helper()
	content, err := os.ReadFile(path)
	Must(t, err)
	var rows [][]string
	for line := range strings.Lines(string(content)) {
		if !strings.HasPrefix(line, "#") {
			rows = append(rows, strings.Fields(line))
		}
	}
	return rows
}

// Hash returns a SHA-256 in hexadecimal.
func Hash(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}

// RGB returns a picture as R, G, B bytes, top row first.
func RGB(img image.Image) []byte {
	rgba := image.NewRGBA(img.Bounds())
	draw.Draw(rgba, rgba.Rect, img, rgba.Rect.Min, draw.Src)
	rgb := make([]byte, 0, len(rgba.Pix)/4*3)
	for i := 0; i < len(rgba.Pix); i += 4 {
		rgb = append(rgb, rgba.Pix[i:i+3]...)
	}
	return rgb
}

// Difference returns the largest and the mean gap between the channels of two
// pictures. Pictures of different sizes are as far apart as can be.
func Difference(a, b image.Image) (largest int, mean float64) {
	if a.Bounds().Size() != b.Bounds().Size() {
		return 255, 255
	}
	first, second, sum := RGB(a), RGB(b), 0
	for i := range first {
		gap := int(max(first[i], second[i]) - min(first[i], second[i]))
		largest, sum = max(largest, gap), sum+gap
	}
	return largest, float64(sum) / float64(len(first))
}

// Flat returns a picture of one colour.
func Flat(width, height int, c color.Color) *image.RGBA {
	img := image.NewRGBA(image.Rect(0, 0, width, height))
	draw.Draw(img, img.Rect, image.NewUniform(c), image.Point{}, draw.Src)
	return img
}

// Random returns n bytes that depend only on the seed.
func Random(n int, seed byte) []byte {
	data := make([]byte, n)
	_, _ = rand.NewChaCha8([32]byte{seed}).Read(data) // never fails
	return data
}

// Noise returns an opaque picture of random colours.
func Noise(width, height int, seed byte) *image.RGBA {
	img := &image.RGBA{Pix: Random(4*width*height, seed), Stride: 4 * width, Rect: image.Rect(0, 0, width, height)}
	for i := 3; i < len(img.Pix); i += 4 {
		img.Pix[i] = 255
	}
	return img
}

// PNG returns a picture encoded as PNG.
func PNG(t testing.TB, img image.Image) []byte {
	t.Helper()
	var encoded bytes.Buffer
	Must(t, png.Encode(&encoded, img))
	return encoded.Bytes()
}

// Write makes a file and the folders above it, and returns its path.
func Write(t testing.TB, folder, name string, content []byte) string {
	t.Helper()
	path := filepath.Join(folder, name)
	Must(t, os.MkdirAll(filepath.Dir(path), 0o777))
	Must(t, os.WriteFile(path, content, 0o666))
	return path
}

// The colours that tests tell pictures apart by.
var (
	Black = color.RGBA{0, 0, 0, 255}
	White = color.RGBA{255, 255, 255, 255}
	Red   = color.RGBA{255, 0, 0, 255}
	Green = color.RGBA{0, 255, 0, 255}
	Blue  = color.RGBA{0, 0, 255, 255}
)

// A Buffer collects what several goroutines write.
type Buffer struct {
	lock sync.Mutex
	text []byte
}

func (b *Buffer) Write(text []byte) (int, error) {
	b.lock.Lock()
	defer b.lock.Unlock()
	b.text = append(b.text, text...)
	return len(text), nil
}

func (b *Buffer) String() string {
	b.lock.Lock()
	defer b.lock.Unlock()
	return string(b.text)
}
