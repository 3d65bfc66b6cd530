// Package monitor shows a VGA screen on a stage of any size.
package monitor

import (
	"image"

	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/vga"
)

// A Kind is a way to show the screen.
type Kind string

// The kinds.
const (
	None  Kind = "none"
	Sharp Kind = "vga"
	Tube  Kind = "crt"
)

// A Monitor shows screens of one shape on a view, as large as they fit and on black.
type Monitor struct {
	view          pixels.View
	tube          *tube // nil if it is sharp
	screen, shown vga.Screen
}

// New returns a monitor of a kind other than None.
func New(kind Kind, view pixels.View, squarePixels bool) *Monitor {
	m := &Monitor{view: view, screen: vga.Screen{SquarePixels: squarePixels}}
	if kind == Tube {
		m.tube = newTube(m.screen.Place(image.Rectangle{Max: view.Stage}), view.Tile)
	}
	return m
}

// Show draws a screen's memory through its DAC, and returns the area drawn. Unless afresh, dst holds the last.
func (m *Monitor) Show(dst *image.RGBA, screen *vga.Screen, afresh bool) (drawn image.Rectangle) {
	m.screen.Pix, m.screen.DAC = screen.Pix, screen.DAC
	if m.view.BGRA {
		for i, c := range m.screen.DAC {
			m.screen.DAC[i] = vga.Color{R: c.B, G: c.G, B: c.R}
		}
	}
	stage := image.Rectangle{Max: m.view.Stage}
	switch {
	case m.tube == nil && afresh:
		drawn = m.screen.ScanoutChanged(dst, stage, nil)
	case m.tube == nil:
		drawn = m.screen.ScanoutChanged(dst, stage, &m.shown)
	case afresh:
		pixels.Blacken(dst, dst.Rect)
		m.tube.scan(dst, &m.screen)
		drawn = dst.Rect
	case m.screen != m.shown:
		m.tube.scan(dst, &m.screen)
		drawn = m.tube.area
	}
	m.shown = m.screen
	return drawn
}
