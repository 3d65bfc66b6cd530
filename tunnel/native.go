package tunnel

import (
	"image"
	"math"
	"time"

	"github.com/fxdemo/fxdemo/internal/draw/euler"
	"github.com/fxdemo/fxdemo/internal/draw/pixels"
	"github.com/fxdemo/fxdemo/internal/draw/timing"
	"github.com/fxdemo/fxdemo/vga"
)

// A layout is a native tunnel's panes and dots for one size of stage.
type layout struct {
	stage image.Point
	panes []image.Rectangle
	scale float64 // real pixels to one of the listing's
	dots  []*dot  // for each ring
}

func (t *Tunnel) layOut(stage image.Point) *layout {
	if l := t.layout.Load(); l != nil && l.stage == stage {
		return l
	}
	l := &layout{stage: stage, panes: nativePanes(t.params.Count, stage)}
	// With the same diagonal, the rings pass the corners of any shape as they do VGA's.
	for _, pane := range l.panes {
		l.scale += diagonal(pane.Dx(), pane.Dy()) / diagonal(vga.Width, vga.Height) / float64(len(l.panes))
	}
	made := map[[2]int]*dot{}
	for _, ring := range t.rings {
		radius := min(ring.radius, fullSizeFrom)
		key := [2]int{radius, int(ring.shade)}
		if made[key] == nil {
			made[key] = t.newDot(float64(radius)/fullSizeFrom, ring.shade, l.scale)
		}
		l.dots = append(l.dots, made[key])
	}
	t.layout.Store(l)
	return l
}

func diagonal(width, height int) float64 {
	return math.Sqrt(float64(int64(width)*int64(width) + int64(height)*int64(height)))
}

// nativePanes divides a stage as VGA's is, but turned if it is upright.
func nativePanes(count int, stage image.Point) []image.Rectangle {
	gap := min(stage.X, stage.Y) / vga.Height
	if stage.X >= stage.Y {
		return divide(stage, count, gap)
	}
	panes := divide(image.Pt(stage.Y, stage.X), count, gap)
	for i, p := range panes {
		panes[i] = image.Rect(p.Min.Y, p.Min.X, p.Max.Y, p.Max.X)
	}
	return panes
}

func (t *Tunnel) drawNative(dst *image.RGBA, stage image.Rectangle, elapsed time.Duration) image.Rectangle {
	if !pixels.Drawable(dst) || !pixels.Bounded(stage) {
		return image.Rectangle{}
	}
	p, l, area := &t.params, t.layOut(stage.Size()), stage.Intersect(dst.Rect)
	pixels.Blacken(dst, area)
	whole, part := timing.MulDiv(max(0, int64(elapsed)), timing.Retrace.Steps, int64(timing.Retrace.Per))
	retraces := float64(whole&255) + float64(part)/float64(timing.Retrace.Per)
	// A move of 255 steps is one step back, and glides the short way.
	sway := func(move, lag int) (sin, cos float64) {
		return euler.Sincos((float64(retraces*float64(int8(move))) + float64(lag)) * 360 / 256)
	}
	for k, pane := range l.panes {
		clip := pane.Add(stage.Min).Intersect(area)
		if clip.Empty() {
			continue
		}
		for i, ring := range t.rings {
			lag := t.lag(ring, k)
			_, across := sway(p.MoveX, lag)
			down, _ := sway(p.MoveY, lag)
			x := float64(float64(pane.Min.X+pane.Max.X)/2) + float64(across*float64(p.AmplitudeX)*l.scale)
			y := float64(float64(pane.Min.Y+pane.Max.Y)/2) + float64(down*float64(p.AmplitudeY)*l.scale)
			radius := float64(ring.radius) * l.scale
			for _, d := range t.circle {
				l.dots[i].draw(dst, &clip, stage.Min, x+float64(radius*float64(d.cos)), y+float64(radius*float64(d.sin)))
			}
		}
	}
	return area
}
