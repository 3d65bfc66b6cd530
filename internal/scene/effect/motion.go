package effect

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/fxdemo/fxdemo/internal/compute/timing"
	"github.com/fxdemo/fxdemo/internal/draw/beat"
	"github.com/fxdemo/fxdemo/internal/draw/transition"
	"github.com/fxdemo/fxdemo/internal/value/setting"
	"github.com/fxdemo/fxdemo/quad3d"
)

// A stop is a value that jumps to its peak on each beat, written A~B. Most have the same for both.
type stop[T comparable] struct{ rest, peak T }

// A track is the stops that a number passes through, written A..B..C. Most
// have only one. It is never changed in place.
type track []stop[float64]

func only[T comparable](value T) []stop[T] { return []stop[T]{{value, value}} }

func (k track) moves() bool {
	return slices.ContainsFunc(k, func(s stop[float64]) bool { return s != k[0] })
}

func (k track) pulses() bool {
	return slices.ContainsFunc(k, func(s stop[float64]) bool { return s.rest != s.peak })
}

func (k track) varies() bool { return k.least() != k.most() }

func (k track) least() float64 {
	least := math.Inf(1)
	for _, s := range k {
		least = min(least, s.rest, s.peak)
	}
	return least
}

func (k track) most() float64 {
	most := math.Inf(-1)
	for _, s := range k {
		most = max(most, s.rest, s.peak)
	}
	return most
}

// reach returns the furthest that it is from 0.
func (k track) reach() float64 { return max(-k.least(), k.most()) }

// travel returns how far it goes in all, between the beats.
func (k track) travel() (sum float64) {
	for i := 1; i < len(k); i++ {
		sum += math.Abs(k[i].rest - k[i-1].rest)
	}
	return sum
}

// A route is the tracks of an X,Y,Z.
type route [3]track

func routeOf(stops []stop[quad3d.Vec]) (r route) {
	for _, s := range stops {
		r[0] = append(r[0], stop[float64]{s.rest.X, s.peak.X})
		r[1] = append(r[1], stop[float64]{s.rest.Y, s.peak.Y})
		r[2] = append(r[2], stop[float64]{s.rest.Z, s.peak.Z})
	}
	return r
}

func (s *stop[T]) set(text string, one func(*T) setting.Value) error {
	rest, peak, pulses := strings.Cut(text, "~")
	if !pulses {
		peak = rest
	}
	err := cmp.Or(one(&s.rest).Set(rest), one(&s.peak).Set(peak))
	if err != nil && pulses {
		return fmt.Errorf("%w, on each side of the ~", err)
	}
	return err
}

// stops is a setting of one stop, or of several with ".." between them. A nil
// variable reads as the fallback. The studio steps them all together.
func stops[S ~[]stop[T], T comparable](variable *S, one func(*T) setting.Value, fallback ...stop[T]) setting.Value {
	each := func(text func(setting.Value) string) string {
		values, texts := *variable, []string(nil)
		if values == nil {
			values = fallback
		}
		for _, s := range values {
			if texts = append(texts, text(one(&s.rest))); s.peak != s.rest {
				texts[len(texts)-1] += "~" + text(one(&s.peak))
			}
		}
		return strings.Join(texts, "..")
	}
	v := setting.Value{
		Set: func(text string) error {
			if strings.Contains(text, "...") {
				return fmt.Errorf("takes two dots between its values, as in 1..0.5, not %q", text)
			}
			parts := strings.Split(text, "..")
			values := make(S, len(parts))
			for i, part := range parts {
				switch err := values[i].set(part, one); {
				case err != nil && len(parts) > 1:
					return fmt.Errorf("%w, on each side of the dots in %q", err, text)
				case err != nil:
					return err
				}
			}
			*variable = values
			return nil
		},
		Get: func() string { return each(func(v setting.Value) string { return v.Get() }) },
	}
	if all := *variable; len(all) == 1 && all[0].rest == all[0].peak {
		v.Range = one(new(T)).Range
	}
	if one(new(T)).Next != nil {
		v.Next = func(steps int) string { return each(func(v setting.Value) string { return v.Next(steps) }) }
	}
	return v
}

func numbers(k *track, least, most, step float64) setting.Value {
	return stops(k, func(n *float64) setting.Value { return setting.Float(n, least, most, step) })
}

func triples(variable *[]stop[quad3d.Vec], allowed string, fallback quad3d.Vec) setting.Value {
	parse := func(text string) (quad3d.Vec, bool) {
		var v [3]float64
		parts := strings.Split(text, ",")
		ok := len(parts) == len(v)
		for i := 0; ok && i < len(v); i++ {
			var err error
			v[i], err = strconv.ParseFloat(strings.TrimSpace(parts[i]), 64)
			ok = err == nil && math.Abs(v[i]) <= farthest
		}
		return quad3d.Vec{X: v[0], Y: v[1], Z: v[2]}, ok
	}
	format := func(v quad3d.Vec) string {
		return setting.FormatFloat(v.X) + "," + setting.FormatFloat(v.Y) + "," + setting.FormatFloat(v.Z)
	}
	one := func(v *quad3d.Vec) setting.Value { return setting.Of(v, allowed, parse, format) }
	return stops(variable, one, only(fallback)...)
}

func easeSetting(ease *transition.Ease) setting.Setting {
	return setting.Setting{Name: "ease", Arg: "E", Help: "shapes each leg of a value written A..B", Value: ease.Value()}
}

// An animated effect has tracks.
type animated interface {
	all() []track
	following(*beat.Pulse) Effect
}

// Pulses reports whether a setting is written A~B.
func Pulses(e Effect) bool {
	a, ok := e.(animated)
	return ok && slices.ContainsFunc(a.all(), track.pulses)
}

// With returns an effect whose scenes follow a pulse. They read it as they are drawn.
func With(e Effect, pulse *beat.Pulse) Effect {
	if a, ok := e.(animated); ok {
		return a.following(pulse)
	}
	return e
}

// A motion reads tracks at moments of a scene. After its length they stay at their last stops.
type motion struct {
	length    float64 // in the unit of the moments
	perSecond float64 // of that unit
	ease      transition.Ease
	pulse     *beat.Pulse
	// The ease at even steps, and the area under it up to each.
	heights, areas [easeSteps + 1]float64
}

const easeSteps = 256

// newMotion takes a nil pulse for one that stays at rest.
func newMotion(length, perSecond float64, ease transition.Ease, pulse *beat.Pulse) *motion {
	m := &motion{length: length, perSecond: perSecond, ease: ease, pulse: cmp.Or(pulse, new(beat.Pulse))}
	for i := 1; i <= easeSteps; i++ {
		m.heights[i] = ease.At(float64(i) / easeSteps)
		m.areas[i] = m.areas[i-1] + float64((m.heights[i-1]+m.heights[i])/(2*easeSteps))
	}
	return m
}

// leg returns which leg of a track a moment is in, and the share of its time that has gone.
func (m *motion) leg(k track, t float64) (leg int, gone float64) {
	legs := len(k) - 1
	if t >= m.length {
		return legs - 1, 1
	}
	place := float64(max(0, t) / m.length * float64(legs))
	leg = min(int(place), legs-1)
	return leg, place - float64(leg)
}

// The two parts of a stop.
func restOf(s stop[float64]) float64 { return s.rest }
func jumpOf(s stop[float64]) float64 { return s.peak - s.rest }

func (m *motion) beat(t float64) (height, area float64) {
	height, area = m.pulse.At(time.Duration(math.Round(t / m.perSecond * float64(time.Second))))
	return height, float64(area * m.perSecond)
}

func (m *motion) value(k track, t float64) float64 {
	value := m.part(k, restOf, t)
	if k.pulses() {
		height, _ := m.beat(t)
		value += float64(m.part(k, jumpOf, t) * height)
	}
	return value
}

func (m *motion) part(k track, of func(stop[float64]) float64, t float64) float64 {
	if len(k) == 1 {
		return of(k[0])
	}
	leg, gone := m.leg(k, t)
	return of(k[leg]) + float64((of(k[leg+1])-of(k[leg]))*m.ease.At(gone))
}

// total returns how far something has come whose pace is a track. Pace times
// time would jump ahead as the pace rose, and run backward as it fell.
func (m *motion) total(k track, t float64) float64 {
	total := m.totalOf(k, restOf, t)
	if k.pulses() && m.pulse.Grid != nil {
		// The pulse is its mean, and a ripple. That adds up to nothing in a beat, so the jump is taken as it is now.
		_, area := m.beat(t)
		ripple := area - float64(beat.MeanPulse*t)
		total += float64(beat.MeanPulse*m.totalOf(k, jumpOf, t)) + float64(ripple*m.part(k, jumpOf, t))
	}
	return total
}

func (m *motion) totalOf(k track, of func(stop[float64]) float64, t float64) float64 {
	if len(k) == 1 {
		return float64(of(k[0]) * t)
	}
	last, gone := m.leg(k, t)
	var sum float64
	for leg := range last + 1 {
		share := 1.0
		if leg == last {
			share = gone
		}
		sum += float64(of(k[leg])*share) + float64((of(k[leg+1])-of(k[leg]))*m.area(share))
	}
	return float64(sum*m.length/float64(len(k)-1)) + float64(of(k[len(k)-1])*max(0, t-m.length))
}

// area returns that under the ease, up to a share of the time.
func (m *motion) area(share float64) float64 {
	step := min(int(share*easeSteps), easeSteps-1)
	part := float64(share*easeSteps) - float64(step)
	height := m.heights[step] + float64((m.heights[step+1]-m.heights[step])*part/2)
	return m.areas[step] + float64(height*part/easeSteps)
}

func (m *motion) point(r route, t float64) quad3d.Vec {
	return quad3d.Vec{X: m.value(r[0], t), Y: m.value(r[1], t), Z: m.value(r[2], t)}
}

// stillFrom returns when a scene comes to rest, given all of its tracks and those that are paces.
func stillFrom(length time.Duration, all []track, paces ...track) time.Duration {
	goesOn := func(k track) bool { return k[len(k)-1].rest != 0 }
	switch {
	case slices.ContainsFunc(paces, goesOn), slices.ContainsFunc(all, track.pulses):
		return timing.Forever
	case slices.ContainsFunc(all, track.moves):
		return length
	}
	return 0
}
