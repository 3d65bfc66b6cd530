// Package tunnel draws the dot tunnel of a DOS listing on an emulated VGA
// screen, byte for byte as the listing does.
package tunnel

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"math/big"
	"sync"
	"sync/atomic"
	"time"

	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/compute/timing"
	"github.com/fxdemo/fxdemo/vga"
)

// maxWork keeps a frame under a tenth of a second or so. It counts dots, each
// as many times as its sprite has pixels.
const maxWork = 20_000_000

// A Tunnel gives the same frames for good, and any number of goroutines may draw it.
type Tunnel struct {
	params   Params
	dac      [256]vga.Color
	shownDAC [256]vga.Color // in the order of Draw's bytes
	*dotCache
	circle []direction
	rings  []ring
	panes  []pane
	layout *atomic.Pointer[layout] // the last one, kept for the next frame
}

// A dotCache is a tunnel's dots, which do not depend on its numbers.
type dotCache struct {
	sprite *image.RGBA // for native dots

	lock   sync.Mutex // guards the rest, which is made when it is first needed
	stamps stamps
	stage  image.Point // that the dots are for
	dots   map[dotKey]*dot
}

type direction struct{ cos, sin float32 }

type ring struct {
	radius, gap int // to the next
	shade       uint8
	stamp       []pixel // what is drawn at each dot
}

// wave is one turn of the sway.
var wave = func() (wave [256]struct{ sin, cos float64 }) {
	for i := range wave {
		wave[i].sin, wave[i].cos = math.Sincos(math.Pi * float64(i) / 128)
	}
	return wave
}()

// New returns a tunnel, or an error that gives a wrong value's allowed range.
func New(p Params) (*Tunnel, error) {
	dac, err := palette(p.Palette)
	if err := cmp.Or(p.check(), err); err != nil {
		return nil, err
	}
	t := &Tunnel{params: p, dac: dac, dotCache: new(dotCache)}
	for i, c := range dac {
		if p.BGRA {
			c.R, c.B = c.B, c.R
		}
		t.shownDAC[i] = c
	}
	if p.Sprite != nil {
		err := pixels.Read(p.Sprite, func(bounds image.Rectangle) {
			t.stamps = newStamps(p.Sprite, &t.dac)
			if longest := max(bounds.Dx(), bounds.Dy()); p.Native && !bounds.Empty() {
				t.sprite = scaled(p.Sprite, min(longest, largestDot), longest)
			}
		})
		if err != nil {
			return nil, fmt.Errorf("tunnel: the sprite %w", err)
		}
	}
	return t.shaped()
}

// With returns a tunnel that has p's nine numbers, and is otherwise as t. The two
// share their dots, so it is quick enough to call at every frame.
func (t *Tunnel) With(p Params) (*Tunnel, error) {
	if t == nil || t.dotCache == nil {
		return New(p)
	}
	if err := p.check(); err != nil {
		return nil, err
	}
	own := &t.params
	p.Sprite, p.Palette, p.SquarePixels = own.Sprite, own.Palette, own.SquarePixels
	p.Native, p.BGRA, p.Fly = own.Native, own.BGRA, own.Fly
	return (&Tunnel{params: p, dac: t.dac, shownDAC: t.shownDAC, dotCache: t.dotCache}).shaped()
}

// shaped works out all that follows from the numbers.
func (t *Tunnel) shaped() (*Tunnel, error) {
	p := &t.params
	t.panes, t.layout = newPanes(p.Count), new(atomic.Pointer[layout])
	for step := 0; step < p.AngleMax; step += p.Precision {
		// The x87 kept 80 bits until the call, so the angle is rounded only once.
		exact := new(big.Rat).SetFloat64(2 * math.Pi)
		angle, _ := exact.Mul(exact, big.NewRat(int64(step), int64(p.AngleMax))).Float64()
		t.circle = append(t.circle, direction{float32(math.Cos(angle)), float32(math.Sin(angle))})
	}
	if work := t.addRings(); work > maxWork {
		return nil, fmt.Errorf("tunnel: a frame would take %d dots, and up to %d are allowed: "+
			"raise precision, or lower depth, angle-max or count", work, maxWork)
	}
	return t, nil
}

// addRings spaces the rings as the listing does, and returns a frame's work.
func (t *Tunnel) addRings() (work int) {
	t.lock.Lock()
	defer t.lock.Unlock()
	p := &t.params
	radius, gap, shade := 30, uint8(2), uint8(darkest)
	for len(t.rings) == 0 || radius < p.Depth+20 {
		stamp := t.stamps.get(radius, shade)
		t.rings = append(t.rings, ring{radius, int(gap), shade, stamp})
		work += p.Count * len(t.circle) * max(1, len(stamp))
		radius += int(gap)
		if radius%p.Density == 0 {
			gap++
		}
		shade = min(shade+1, brightest)
	}
	return work
}

// Frame clears s and draws frame n on it. Frames repeat every 256. It sets the
// DAC only if the tunnel has a palette other than the BIOS's.
func (t *Tunnel) Frame(s *vga.Screen, n int) {
	if t == nil || s == nil {
		return
	}
	clear(s.Pix[:])
	if name := t.params.Palette; name != "" && name != "grey" {
		copy(s.DAC[darkest:brightest+1], t.dac[darkest:])
	}
	t.plot(s, t.poseAfter(float64(n&255)))
}

func (t *Tunnel) plot(s *vga.Screen, pose Pose) {
	swayX, swayY, flight := int(math.Floor(pose.SwayX)), int(math.Floor(pose.SwayY)), t.flight(pose)
	for k, pane := range t.panes {
		for i, ring := range t.rings {
			radius := ring.radius + int(flight*float64(ring.gap))
			lag := t.lag(radius, k)
			centreX := uint16(vga.Width/2 + int(wave[(swayX+lag)&255].cos*pose.AmplitudeX))
			centreY := uint16(vga.Height/2 + int(wave[(swayY+lag)&255].sin*pose.AmplitudeY))
			// A palette may have no dark entry, so a ring comes and goes a dot at a time.
			shown := int(8 * t.opacity(i, flight))
			for n, d := range t.circle {
				if n*5&7 < shown {
					pane.plot(s, coordinate(centreX, radius, d.cos), coordinate(centreY, radius, d.sin), ring.stamp)
				}
			}
		}
	}
}

// lag returns how far on in the sway a ring is. Each pane has its own point of it.
func (t *Tunnel) lag(radius, pane int) int { return t.params.Depth - radius + 256*pane/t.params.Count }

// coordinate returns centre + radius*unit as the listing's 16-bit unsigned.
// The x87 summed without rounding, where a float64 would lose the -1.8e-16 of
// cos 270°. The product alone is exact, so the sum is made in integers.
func coordinate(centre uint16, radius int, unit float32) uint16 {
	product := float64(radius) * float64(unit)
	whole := math.Floor(product)
	sum := int(centre) + int(whole)
	if sum < 0 && whole != product {
		sum++ // C truncates toward zero
	}
	return uint16(sum)
}

// Draw fills dst with the tunnel as it is after elapsed: as a VGA monitor shows
// it, unless it is native.
// A dst that is nil or lacks its pixels is left alone.
func (t *Tunnel) Draw(dst *image.RGBA, elapsed time.Duration) {
	if dst != nil {
		t.Update(dst, dst.Rect, -1, elapsed)
	}
}

// Update is Draw for a stage that lies anywhere in dst's coordinates, and may
// reach beyond dst. Dst shows the moment was, or anything if was is negative.
// It returns an area outside which nothing has changed. A native tunnel is always
// drawn whole.
func (t *Tunnel) Update(dst *image.RGBA, stage image.Rectangle, was, elapsed time.Duration) image.Rectangle {
	if t == nil {
		return image.Rectangle{}
	}
	if t.params.Native {
		whole, part := timing.MulDiv(max(0, int64(elapsed)), timing.Retrace.Steps, int64(timing.Retrace.Per))
		return t.drawNative(dst, stage, t.poseAfter(float64(whole&255)+float64(part)/float64(timing.Retrace.Per)))
	}
	pose := t.poseAfter(float64(vga.Retraces(elapsed) & 255))
	if was < 0 {
		return t.DrawPose(dst, stage, pose)
	}
	screen := vga.Screen{DAC: t.shownDAC, SquarePixels: t.params.SquarePixels}
	before := screen
	t.plot(&screen, pose)
	t.plot(&before, t.poseAfter(float64(vga.Retraces(was)&255)))
	return screen.ScanoutChanged(dst, stage, &before)
}
