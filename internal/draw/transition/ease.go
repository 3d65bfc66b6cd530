package transition

import (
	"image"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/fxdemo/fxdemo/internal/draw/move"
	"github.com/fxdemo/fxdemo/internal/value/setting"
)

// An Ease maps time to progress by a cubic Bézier from 0,0 to 1,1, as in CSS. These
// are its two control points, x before y. The zero value is linear.
type Ease [4]float64

// The named curves, from CSS Easing Functions.
var (
	easeNames = []string{"linear", "ease", "ease-in", "ease-out", "ease-in-out"}
	eases     = []Ease{{}, {0.25, 0.1, 0.25, 1}, {0.42, 0, 1, 1}, {0, 0, 0.58, 1}, {0.42, 0, 0.58, 1}}
)

// ParseEase reads a CSS name, or a:b:c:d with all four from 0 to 1.
func ParseEase(text string) (e Ease, ok bool) {
	if i := slices.Index(easeNames, strings.ToLower(text)); i >= 0 {
		return eases[i], true
	}
	numbers := strings.Split(text, ":")
	if len(numbers) != len(e) {
		return e, false
	}
	for i, number := range numbers {
		if setting.Float(&e[i], 0, 1, 0).Set(number) != nil {
			return e, false
		}
	}
	return e, true
}

func (e Ease) String() string {
	if i := slices.Index(eases, e); i >= 0 {
		return easeNames[i]
	}
	var numbers []string
	for _, n := range e {
		numbers = append(numbers, strconv.FormatFloat(n, 'f', -1, 64))
	}
	return strings.Join(numbers, ":")
}

// Value binds e to its text.
func (e *Ease) Value() setting.Value {
	allowed := strings.Join(easeNames, ", ") + " or a Bézier a:b:c:d with all four from 0 to 1"
	return setting.Of(e, allowed, ParseEase, Ease.String).Among(easeNames...)
}

func (e Ease) linear() bool { return e[0] == e[1] && e[2] == e[3] }

// At returns the progress at a share of the time, both from 0 to 1.
func (e Ease) At(share float64) float64 {
	if share <= 0 || share >= 1 || e.linear() {
		return min(1, max(0, share))
	}
	// Halving never fails, where Newton's method does at a flat end.
	low, high := 0.0, 1.0
	for range 52 {
		if middle := (low + high) / 2; bezier(e[0], e[2], middle) < share {
			low = middle
		} else {
			high = middle
		}
	}
	return bezier(e[1], e[3], high)
}

// bezier wraps each product that feeds a sum, so that arm64 cannot fuse the two
// and round differently.
func bezier(first, second, t float64) float64 {
	rest := 1 - t
	return float64(3*rest*t*(float64(rest*first)+float64(t*second))) + float64(t*t*t)
}

// moment returns the moment at which a steady transition has come as far.
func (e Ease) moment(elapsed, total time.Duration) time.Duration {
	if elapsed <= 0 || elapsed >= total {
		return elapsed
	}
	return time.Duration(float64(total) * e.At(float64(elapsed)/float64(total)))
}

// apply lays e over a transition that goes at a steady pace.
func (e Ease) apply(steady Transition) Transition {
	if e.linear() {
		return steady
	}
	if _, ok := steady.(Schematic); ok {
		return easedSchematic{eased{steady, e}}
	}
	return eased{steady, e}
}

type eased struct {
	steady Transition
	ease   Ease
}

func (e eased) Mix(dst, from, to *image.RGBA, was, elapsed, total time.Duration) []image.Rectangle {
	return e.steady.Mix(dst, from, to, e.ease.moment(was, total), e.ease.moment(elapsed, total), total)
}

func (eased) Until(elapsed, total time.Duration) time.Duration { return move.Until(elapsed, total) }

func (e eased) Alpha(dst *image.Alpha, elapsed, total time.Duration) {
	e.steady.(Masker).Alpha(dst, e.ease.moment(elapsed, total), total)
}

type easedSchematic struct{ eased }

func (e easedSchematic) Level(x, y int) uint16 { return e.steady.(Schematic).Level(x, y) }
