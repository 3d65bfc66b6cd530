package ui

import (
	"fmt"
	"image"
	"image/color"
	"math"
)

// The palette has a row of greys, and then hues from pale to dark.
const paletteColumns, paletteRows = 12, 6

func paletteColour(column, row int) color.RGBA {
	if row == 0 {
		grey := uint8(255 - 255*column/(paletteColumns-1))
		return color.RGBA{grey, grey, grey, 255}
	}
	saturation, value := min(1, 0.33*float64(row)+0.01), min(1, 1.9-0.3*float64(row))
	channel := func(offset float64) uint8 {
		k := math.Mod(offset+6*float64(column)/paletteColumns, 6)
		return uint8(math.Round(255 * value * (1 - saturation*max(0, min(k, 4-k, 1)))))
	}
	return color.RGBA{channel(5), channel(3), channel(1), 255}
}

// Colour draws a box that opens on a palette, with a field for any other and a button for the usual one. The
// swatch may be transparent, for none. Choose is told of a colour as text.
func (u *UI) Colour(id string, area image.Rectangle, swatch color.RGBA, current, usual string, choose func(string)) {
	cell, row := u.Units(1.55), u.Units(2)
	size := image.Pt(paletteColumns*cell, paletteRows*cell+row+u.Units(0.4))
	inside := u.Popup(id, area, size, func(card image.Rectangle) (done bool) {
		pick := func(text string, picked bool) {
			if picked {
				choose(text)
				done = true
			}
		}
		for i := range paletteColumns * paletteRows {
			at, c := image.Pt(i%paletteColumns, i/paletteColumns), paletteColour(i%paletteColumns, i/paletteColumns)
			place, name := image.Rect(0, 0, cell, cell).Add(card.Min).Add(at.Mul(cell)), fmt.Sprintf("#%02x%02x%02x", c.R,
				c.G, c.B)
			touch := u.Touch(id+name, place)
			if touch.Hot || c == swatch {
				u.Fill(place, u.Units(0.35), Bright)
			}
			u.Fill(place.Inset(u.Units(0.12)), u.Units(0.25), c)
			pick(name, touch.Clicked)
		}
		last, reset := CutBottom(&card, row), Button{Text: "Reset"}
		pick(usual, u.Button(CutRight(&last, u.ButtonWidth(reset)), reset))
		u.Fill(last, u.Units(0.45), Panel)
		pick(u.Field(id+" field", last.Inset(u.Units(0.07)), current, Solid))
		return done
	})
	if swatch.A > 0 {
		chip := Middle(CutLeft(&inside, u.Em), u.Em, u.Em)
		u.Fill(chip.Inset(-u.Units(0.07)), u.Em, Faint)
		u.Fill(chip, u.Em, swatch)
		CutLeft(&inside, u.Units(0.5))
	}
	u.Text(inside, u.Plain(), current)
}
