// Package scenetest checks scenes against their contract.
package scenetest

import (
	"bytes"
	"image"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/compute/timing"
	"github.com/fxdemo/fxdemo/internal/testkit"
)

// A Scene is a scene.Scene. It is declared again so that the packages under
// package scene can be tested with this one.
type Scene interface {
	Draw(dst *image.RGBA, was, t time.Duration) []image.Rectangle
	Until(t time.Duration) time.Duration
}

// Frame returns a moment of a scene, drawn afresh over noise.
func Frame(s Scene, view pixels.View, t time.Duration) *image.RGBA {
	dst := testkit.Noise(view.Tile.Dx(), view.Tile.Dy(), 99)
	dst.Rect = view.Tile
	s.Draw(dst, timing.Never, t)
	return dst
}

// Contract draws seeded moments up to length over one another, near and far
// apart. Each must equal the moment drawn afresh, change nothing outside the
// rectangles returned, and last for as long as Until says.
func Contract(t *testing.T, s Scene, view pixels.View, length time.Duration) {
	t.Helper()
	random := rand.New(rand.NewPCG(1, 2))
	was := time.Duration(0)
	dst := Frame(s, view, was)
	for i := range 48 {
		moment := time.Duration(random.Int64N(int64(length) + 1))
		if i%3 != 0 {
			moment = min(length, was+moment/30)
		}
		expected := &image.RGBA{Pix: slices.Clone(dst.Pix), Stride: dst.Stride, Rect: dst.Rect}
		for _, changed := range s.Draw(dst, was, moment) {
			if !changed.In(dst.Rect) {
				t.Fatalf("from %v to %v it reports %v, outside %v", was, moment, changed, dst.Rect)
			}
			pixels.Copy(expected, dst, changed)
		}
		if !bytes.Equal(expected.Pix, dst.Pix) {
			t.Fatalf("from %v to %v it changes pixels that it does not report", was, moment)
		}
		if until := min(s.Until(moment), length); until > moment && !bytes.Equal(Frame(s, view, until-1).Pix, dst.Pix) {
			t.Fatalf("%v does not last until %v", moment, until)
		}
		if !bytes.Equal(Frame(s, view, moment).Pix, dst.Pix) {
			t.Fatalf("%v drawn over %v differs from it drawn afresh", moment, was)
		}
		was = moment
	}
}

// Views checks that a wall's tiles, in a screen's byte order, show what the
// whole stage shows at some moments.
func Views[S Scene](t *testing.T, open func(pixels.View) S, stage image.Point, moments ...time.Duration) {
	t.Helper()
	whole, middle := open(pixels.Whole(stage)), stage.Div(2)
	for _, corner := range []image.Point{{}, {X: stage.X}, {Y: stage.Y}, stage} {
		view := pixels.View{Stage: stage, Tile: image.Rectangle{Min: corner, Max: middle}.Canon(), BGRA: true}
		tile := open(view)
		for _, moment := range moments {
			if !bytes.Equal(Frame(tile, view, moment).Pix, view.Adopt(Frame(whole, pixels.Whole(stage), moment)).Pix) {
				t.Fatalf("at %v the tile %v differs from the whole stage", moment, view.Tile)
			}
		}
	}
}
