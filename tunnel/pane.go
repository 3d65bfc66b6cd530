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

func newPanes(count int) []pane {
	rows := int(math.Round(math.Sqrt(float64(count))))
	zoom := 512 / ((count+rows-1)/rows + 1)
	var panes []pane
	for row := range rows {
		columns := (count + row) / rows
		for column := range columns {
			area := image.Rect(vga.Width*column/columns, vga.Height*row/rows, vga.Width*(column+1)/columns, vga.Height*(row+1)/rows)
			if count > 1 {
				area = area.Inset(2)
			}
			panes = append(panes, pane{area, zoom})
		}
	}
	return panes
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
