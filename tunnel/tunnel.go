// Package tunnel draws the dot tunnel of a DOS listing on an emulated VGA
// screen, byte for byte as the listing does.
package tunnel

import (
	"fmt"
	"image"
	"math"
	"math/big"
	"sync/atomic"
	"time"

	"github.com/fxdemo/fxdemo/internal/draw/pixels"
	"github.com/fxdemo/fxdemo/vga"
)

// maxWork keeps a frame under a tenth of a second or so. It counts dots, each
// as many times as its sprite has pixels.
const maxWork = 20_000_000

// A Tunnel gives the same frames for good, and any number of goroutines may draw it.
type Tunnel struct {
	params       Params
	dac          [256]vga.Color
	shownDAC     [256]vga.Color // in the order of Draw's bytes
	swayX, swayY [256]int
	circle       []direction
	rings        []ring
	panes        []pane

	sprite *image.RGBA             // for native dots
	layout *atomic.Pointer[layout] // the last one, kept for the next frame
}

type direction struct{ cos, sin float32 }

type ring struct {
	radius int
	shade  uint8
	stamp  []pixel // what is drawn at each dot
}

// New returns a tunnel, or an error that gives a wrong value's allowed range.
func New(p Params) (*Tunnel, error) {
	if err := p.check(); err != nil {
		return nil, err
	}
	t := &Tunnel{params: p, panes: newPanes(p.Count), layout: new(atomic.Pointer[layout])}
	var err error
	if t.dac, err = palette(p.Palette); err != nil {
		return nil, err
	}
	for i, c := range t.dac {
		if p.BGRA {
			c.R, c.B = c.B, c.R
		}
		t.shownDAC[i] = c
	}
	for i := range 256 {
		sin, cos := math.Sincos(math.Pi * float64(i) / 128)
		t.swayX[i], t.swayY[i] = int(cos*float64(p.AmplitudeX)), int(sin*float64(p.AmplitudeY))
	}
	for step := 0; step < p.AngleMax; step += p.Precision {
		// The x87 kept 80 bits until the call, so the angle is rounded only once.
		exact := new(big.Rat).SetFloat64(2 * math.Pi)
		angle, _ := exact.Mul(exact, big.NewRat(int64(step), int64(p.AngleMax))).Float64()
		t.circle = append(t.circle, direction{float32(math.Cos(angle)), float32(math.Sin(angle))})
	}

	work := 0
	if p.Sprite == nil {
		work = t.addRings(stamps{})
	} else if err := pixels.Read(p.Sprite, func(bounds image.Rectangle) {
		work = t.addRings(newStamps(p.Sprite, &t.dac))
		if longest := max(bounds.Dx(), bounds.Dy()); p.Native && !bounds.Empty() {
			t.sprite = scaled(p.Sprite, min(longest, largestDot), longest)
		}
	}); err != nil {
		return nil, fmt.Errorf("tunnel: the sprite %w", err)
	}
	if work > maxWork {
		return nil, fmt.Errorf("tunnel: a frame would take %d dots, and up to %d are allowed: raise precision, or lower depth, angle-max or count", work, maxWork)
	}
	return t, nil
}

// addRings spaces the rings as the listing does, and returns a frame's work.
func (t *Tunnel) addRings(stamps stamps) (work int) {
	p := &t.params
	radius, gap, shade := 30, uint8(2), uint8(darkest)
	for len(t.rings) == 0 || radius < p.Depth+20 {
		stamp := stamps.get(radius, shade)
		t.rings, work = append(t.rings, ring{radius, shade, stamp}), work+p.Count*len(t.circle)*max(1, len(stamp))
		if radius += int(gap); radius%p.Density == 0 {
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
	t.plot(s, n)
}

func (t *Tunnel) plot(s *vga.Screen, n int) {
	p := &t.params
	for k, pane := range t.panes {
		for _, ring := range t.rings {
			lag := t.lag(ring, k)
			centreX := uint16(vga.Width/2 + t.swayX[(n*p.MoveX+lag)&255])
			centreY := uint16(vga.Height/2 + t.swayY[(n*p.MoveY+lag)&255])
			for _, d := range t.circle {
				pane.plot(s, coordinate(centreX, ring.radius, d.cos), coordinate(centreY, ring.radius, d.sin), ring.stamp)
			}
		}
	}
}

// lag returns how far on in the sway a ring is. Each pane has its own point of it.
func (t *Tunnel) lag(r ring, pane int) int {
	return t.params.Depth - r.radius + 256*pane/t.params.Count
}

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
		return t.drawNative(dst, stage, elapsed)
	}
	screen := vga.Screen{DAC: t.shownDAC, SquarePixels: t.params.SquarePixels}
	t.plot(&screen, vga.Retraces(elapsed))
	if was < 0 {
		return screen.ScanoutChanged(dst, stage, nil)
	}
	before := vga.Screen{DAC: t.shownDAC, SquarePixels: t.params.SquarePixels}
	t.plot(&before, vga.Retraces(was))
	return screen.ScanoutChanged(dst, stage, &before)
}
