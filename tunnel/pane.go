package tunnel

import (
	"image"
	"math"

	"github.com/fxdemo/fxdemo/vga"
)

// A pane is the part of the screen that one tunnel has. Tunnels drawn over each
// other would be a mere cloud of dots.
type pane struct {
	image.Rectangle
	zoom int // out of 256
}

func newPanes(count int) (panes []pane) {
	rows := rowsOf(count)
	for _, area := range divide(image.Pt(vga.Width, vga.Height), count, 2) {
		panes = append(panes, pane{area, 512 / ((count+rows-1)/rows + 1)})
	}
	return panes
}

func rowsOf(count int) int { return int(math.Round(math.Sqrt(float64(count)))) }

// divide cuts a screen into rows of areas, each with a margin if there are several.
func divide(screen image.Point, count, margin int) (areas []image.Rectangle) {
	rows := rowsOf(count)
	for row := range rows {
		columns := (count + row) / rows
		for column := range columns {
			left, right := screen.X*column/columns, screen.X*(column+1)/columns
			area := image.Rect(left, screen.Y*row/rows, right, screen.Y*(row+1)/rows)
			if count > 1 {
				area = area.Inset(margin)
			}
			areas = append(areas, area)
		}
	}
	return areas
}

// plot stamps a dot, given where the listing would put it on a whole screen.
func (p pane) plot(s *vga.Screen, x, y uint16, stamp []pixel) {
	dotX := (p.Min.X+p.Max.X)/2 + (int(int16(x))-vga.Width/2)*p.zoom>>8
	dotY := (p.Min.Y+p.Max.Y)/2 + (int(int16(y))-vga.Height/2)*p.zoom>>8
	for _, offset := range stamp {
		if at := image.Pt(dotX+int(offset.x), dotY+int(offset.y)); at.In(p.Rectangle) {
			s.Pix[at.Y*vga.Width+at.X] = offset.index
		}
	}
}
