package transition

import (
	"image"
	"image/draw"
	"time"

	"github.com/fxdemo/fxdemo/internal/compute/kernel"
	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/draw/move"
)

// Layouts are OBS's: the matte is the whole frame, its right half or its lower half. The other half is an overlay.
var Layouts = []string{"mask", "beside", "stacked"}

var videoKind = &kind{source: Video, open: newTrackMatte, params: []Param{
	invert, easing("linear"),
	choice("layout", "of a video: mask, beside or stacked, if it cannot be told", append([]string{"auto"}, Layouts...)...),
}}

// A Film returns a video's frame at elapsed of total, with the tile's bounds. A matte's is in R, G, B, A, and
// an overlay's is premultiplied and in the view's order. The frame is good until the next call.
type Film func(elapsed, total time.Duration) *image.RGBA

// A trackMatte shows FROM where its video is black, and TO where it is white.
type trackMatte struct {
	frame, overlay Film
	invert         bool
	alphas         []uint8 // of a row
	whole          [1]image.Rectangle
}

func newTrackMatte(s Spec, stage Stage) Transition {
	tile := stage.View.Tile
	return &trackMatte{stage.Matte, stage.Overlay, s.On("invert"), make([]uint8, tile.Dx()), [1]image.Rectangle{tile}}
}

// Mix always draws afresh, since a video that is late may catch up within a moment.
func (m *trackMatte) Mix(dst, from, to *image.RGBA, _, elapsed, total time.Duration) []image.Rectangle {
	frame, left, right := m.frameAt(elapsed, total), dst.Rect.Min.X, dst.Rect.Max.X
	for y := dst.Rect.Min.Y; y < dst.Rect.Max.Y; y++ {
		m.read(m.alphas, frame, y, elapsed < total)
		row := pixels.Row(dst, y, left, right)
		kernel.Mix(row, pixels.Row(from, y, left, right), pixels.Row(to, y, left, right), m.alphas)
	}
	if frame != nil && m.overlay != nil {
		draw.Draw(dst, dst.Rect, m.overlay(elapsed, total), dst.Rect.Min, draw.Over)
	}
	return m.whole[:]
}

func (*trackMatte) Until(elapsed, total time.Duration) time.Duration {
	return move.Until(elapsed, total)
}

func (m *trackMatte) Alpha(dst *image.Alpha, elapsed, total time.Duration) {
	frame := m.frameAt(elapsed, total)
	for y := dst.Rect.Min.Y; y < dst.Rect.Max.Y; y++ {
		m.read(dst.Pix[dst.PixOffset(dst.Rect.Min.X, y):][:dst.Rect.Dx()], frame, y, elapsed < total)
	}
}

// frameAt returns nil at the ends, which are exact whatever the video shows.
func (m *trackMatte) frameAt(elapsed, total time.Duration) *image.RGBA {
	if elapsed <= 0 || elapsed >= total {
		return nil
	}
	return m.frame(elapsed, total)
}

// read turns a row's brightness into FROM's alphas. With no frame, it is all FROM or all TO.
func (m *trackMatte) read(alphas []uint8, frame *image.RGBA, y int, allFrom bool) {
	if frame == nil {
		clear(alphas)
		for x := 0; allFrom && x < len(alphas); x++ {
			alphas[x] = 255
		}
		return
	}
	flip := uint8(255)
	if m.invert {
		flip = 0
	}
	row := pixels.Row(frame, y, frame.Rect.Min.X, frame.Rect.Max.X)
	for x := range alphas {
		// One product sums Rec. 709's 54 R + 183 G + 19 B in its top 16 bits.
		channels := kernel.Load(row[4*x : 4*x+4])
		alphas[x] = uint8((channels*(54<<48|19<<32|183<<16)+128<<48)>>56) ^ flip
	}
}
