package transition3d

import (
	"bytes"
	"image"
	"image/color"
	"math"
	"time"

	"github.com/fxdemo/fxdemo/internal/compute/kernel"
	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/compute/timing"
)

// Through has each tile's square pass through a colour, which it is at half its turn.
func (t *Grid) Through(c color.RGBA) {
	t.setTint(c, func(turned float64) float64 { return 1 - math.Abs(float64(2*turned)-1) })
}

// Glow has a colour shine through the gaps round the turning tiles, and light their faces.
func (t *Grid) Glow(c color.RGBA) {
	t.setTint(c, func(turned float64) float64 { return 0.4 * swell(turned) })
	t.background = t.tint
}

// plain returns a picture of one colour, all of whose rows are the same memory.
func plain(c color.RGBA, bounds image.Rectangle) *image.RGBA {
	return &image.RGBA{Pix: bytes.Repeat([]uint8{c.R, c.G, c.B, c.A}, bounds.Dx()), Rect: bounds}
}

func (t *Grid) setTint(c color.RGBA, tintAt func(turned float64) float64) {
	t.tint, t.tintAt = plain(c, t.background.Rect), tintAt
}

// colour tints the tiles that Mix has just drawn turning.
func (t *Grid) colour(dst *image.RGBA, was time.Duration, before, now float64) {
	for _, row := range t.rows {
		for x := range row {
			turned, area := t.turned(&row[x], now), row[x].area
			if turned == 0 || turned == 1 || was != timing.Never && t.turned(&row[x], before) == turned {
				continue
			}
			alpha := uint8(255 * t.tintAt(turned))
			for y := area.Min.Y; y < area.Max.Y; y++ {
				row := pixels.Row(dst, y, area.Min.X, area.Max.X)
				kernel.MixEvenly(row, t.tint.Pix, row, alpha)
			}
		}
	}
}
