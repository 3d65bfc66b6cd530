package tunnel

import (
	"image"
	"math"

	"github.com/fxdemo/fxdemo/internal/compute/euler"
	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/vga"
)

// A layout is a native tunnel's panes and dots for one size of stage.
type layout struct {
	stage image.Point
	panes []image.Rectangle
	scale float64 // real pixels to one of the listing's
	steps int     // dots for each ring, which in flight grows and brightens
	dots  []*dot
}

const flightSteps = 4

func (t *Tunnel) layOut(stage image.Point) *layout {
	if l := t.layout.Load(); l != nil && l.stage == stage {
		return l
	}
	l := &layout{stage: stage, panes: nativePanes(t.params.Count, stage)}
	// With the same diagonal, the rings pass the corners of any shape as they do VGA's.
	for _, pane := range l.panes {
		l.scale += diagonal(pane.Dx(), pane.Dy()) / diagonal(vga.Width, vga.Height) / float64(len(l.panes))
	}
	l.steps = 1
	if t.params.Fly {
		l.steps = flightSteps
	}
	t.lock.Lock()
	defer t.lock.Unlock()
	if t.stage != stage {
		t.stage, t.dots = stage, map[dotKey]*dot{}
	}
	for i, ring := range t.rings {
		for step := range l.steps {
			flight := float64(step) / float64(l.steps)
			key := dotKey{
				scale: l.scale, radius: min(ring.radius+int(flight*float64(ring.gap)), fullSizeFrom),
				shade: min(float64(ring.shade)+flight, brightest), opacity: t.opacity(i, flight),
			}
			if t.dots[key] == nil {
				t.dots[key] = t.newDot(key)
			}
			l.dots = append(l.dots, t.dots[key])
		}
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

func (t *Tunnel) drawNative(dst *image.RGBA, stage image.Rectangle, pose Pose) image.Rectangle {
	if !pixels.Drawable(dst) || !pixels.Bounded(stage) {
		return image.Rectangle{}
	}
	l, area, flight := t.layOut(stage.Size()), stage.Intersect(dst.Rect), t.flight(pose)
	pixels.Blacken(dst, area)
	for k, pane := range l.panes {
		clip := pane.Add(stage.Min).Intersect(area)
		if clip.Empty() {
			continue
		}
		for i, ring := range t.rings {
			grown := float64(flight * float64(ring.gap))
			lag := float64(t.lag(ring.radius, k)) - grown
			_, across := euler.Sincos((pose.SwayX + lag) * 360 / 256)
			down, _ := euler.Sincos((pose.SwayY + lag) * 360 / 256)
			x := float64(float64(pane.Min.X+pane.Max.X)/2) + float64(across*pose.AmplitudeX*l.scale)
			y := float64(float64(pane.Min.Y+pane.Max.Y)/2) + float64(down*pose.AmplitudeY*l.scale)
			radius, dot := (float64(ring.radius)+grown)*l.scale, l.dots[i*l.steps+int(flight*float64(l.steps))]
			for _, d := range t.circle {
				dot.draw(dst, &clip, stage.Min, x+float64(radius*float64(d.cos)), y+float64(radius*float64(d.sin)))
			}
		}
	}
	return area
}
