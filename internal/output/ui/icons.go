package ui

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"strings"
)

// An Icon is the name of a small drawing.
type Icon string

// icons are strokes on a grid of 24, as x,y points. One that starts with * is filled too, and one that starts
// with o is an arc: its centre, its radius, and its first and last degrees.
var icons = map[Icon]string{
	"play": "*8,5 19,12 8,19 8,5", "pause": "*7,6 9,6 9,18 7,18 7,6 | *15,6 17,6 17,18 15,18 15,6",
	"back": "6,7 6,17 | *18,7 10,12 18,17 18,7", "on": "18,7 18,17 | *6,7 14,12 6,17 6,7",
	"loop": "o 9,11 4,0 180,270 | 9,7 19,7 | 16,4 19,7 16,10 | o 15,13 4,0 0,90 | 15,17 5,17 | 8,14 5,17 8,20",
	"swap": "5,8 19,8 | 15,4 19,8 15,12 | 19,16 5,16 | 9,12 5,16 9,20",
	"undo": "9,5 5,9 9,13 | 5,9 14,9 | o 14,14 5,0 -90,90 | 14,19 10,19",
	"redo": "15,5 19,9 15,13 | 19,9 10,9 | o 10,14 5,0 90,270 | 10,19 14,19",
	"open": "3,6 9,6 11,8.5 21,8.5 21,19 3,19 3,6", "close": "6,6 18,18 | 18,6 6,18",
	"export": "12,15 12,4 | 8,8 12,4 16,8 | 5,13 5,20 19,20 19,13", "save": "6,4 18,4 18,20 12,15.5 6,20 6,4",
	"help": "o 12,8.5 3.7,0 -180,50 | 14.4,11.3 12,13.3 12,14.6 | 12,19 12,19.1",
	"down": "7,10 12,15 17,10", "left": "14,6 8,12 14,18", "right": "10,6 16,12 10,18",
	"tune":    "4,7 20,7 | 4,17 20,17 | *o 9,7 2,0 0,360 | *o 15,17 2,0 0,360",
	"full":    "4,9 4,4 9,4 | 15,4 20,4 20,9 | 20,15 20,20 15,20 | 9,20 4,20 4,15",
	"warning": "12,4 21,19.5 3,19.5 12,4 | 12,10 12,13.3 | 12,16.5 12,16.6", "tick": "5,12.5 10,17.5 19,7",
	"song": "9,17 9,6 19,4 19,15 | *o 6.5,17.5 2.3,0 0,360 | *o 16.5,15.5 2.3,0 0,360",
}

type point struct{ x, y float64 }

type stroke struct {
	points []point
	filled bool
}

func strokesOf(icon Icon) (strokes []stroke) {
	for text := range strings.SplitSeq(icons[icon], " | ") {
		text, filled := strings.CutPrefix(text, "*")
		text, isArc := strings.CutPrefix(text, "o ")
		var points []point
		for pair := range strings.FieldsSeq(text) {
			var p point
			_, _ = fmt.Sscanf(pair, "%g,%g", &p.x, &p.y) // they are the program's own
			points = append(points, p)
		}
		if isArc {
			centre, radius, degrees := points[0], points[1].x, points[2]
			points = nil
			for i := range 25 {
				sin, cos := math.Sincos((degrees.x + (degrees.y-degrees.x)*float64(i)/24) * math.Pi / 180)
				points = append(points, point{centre.x + radius*cos, centre.y + radius*sin})
			}
		}
		strokes = append(strokes, stroke{points, filled})
	}
	return strokes
}

// distance returns how far a point is from a stroke's line, or 0 within one that is filled.
func (s stroke) distance(p point) float64 {
	nearest, inside := math.Inf(1), false
	for i, b := range s.points[1:] {
		a := s.points[i]
		dx, dy := b.x-a.x, b.y-a.y
		along := min(1, max(0, ((p.x-a.x)*dx+(p.y-a.y)*dy)/(dx*dx+dy*dy)))
		nearest = min(nearest, math.Hypot(p.x-a.x-along*dx, p.y-a.y-along*dy))
		if (a.y > p.y) != (b.y > p.y) && p.x < a.x+(p.y-a.y)*dx/dy {
			inside = !inside
		}
	}
	if inside && s.filled {
		return 0
	}
	return nearest
}

// Icon draws one in the middle of an area.
func (u *UI) Icon(area image.Rectangle, icon Icon, c color.RGBA) {
	side := min(u.Units(1.4), area.Dx(), area.Dy())
	mask := remember(&u.masks, maskKey{'i', string(icon), side}, func() *image.Alpha {
		strokes, scale := strokesOf(icon), float64(side)/24
		return coverage(side, func(x, y float64) float64 {
			nearest := math.Inf(1)
			for _, s := range strokes {
				nearest = min(nearest, s.distance(point{x / scale, y / scale}))
			}
			return (nearest - 1) * scale
		})
	})
	u.add(shape{area: Middle(area, side, side), colour: c, mask: mask, label: string(icon)})
}
