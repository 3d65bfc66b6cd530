package effect

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/fxdemo/fxdemo/internal/compute/timing"
	"github.com/fxdemo/fxdemo/internal/draw/transition"
	"github.com/fxdemo/fxdemo/internal/value/setting"
	"github.com/fxdemo/fxdemo/quad3d"
)

// A track is the values that a number passes through, written A..B..C. Most
// have only one. It is never changed in place.
type track []float64

func (k track) moves() bool { return slices.Min(k) != slices.Max(k) }

// reach returns the furthest that it is from 0.
func (k track) reach() float64 { return max(-slices.Min(k), slices.Max(k)) }

// travel returns how far it goes in all.
func (k track) travel() (sum float64) {
	for i := 1; i < len(k); i++ {
		sum += math.Abs(k[i] - k[i-1])
	}
	return sum
}

// A route is the tracks of an X,Y,Z.
type route [3]track

func routeOf(stops []quad3d.Vec) (r route) {
	for _, v := range stops {
		r = route{append(r[0], v.X), append(r[1], v.Y), append(r[2], v.Z)}
	}
	return r
}

// stops is a setting of one value, or of several with ".." between them. A nil
// variable reads as the fallback. The inspector steps them all together.
func stops[S ~[]T, T any](variable *S, one func(*T) setting.Value, fallback ...T) setting.Value {
	each := func(text func(setting.Value) string) string {
		values, texts := *variable, []string(nil)
		if values == nil {
			values = fallback
		}
		for _, value := range values {
			texts = append(texts, text(one(&value)))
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
				switch err := one(&values[i]).Set(part); {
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
	if len(*variable) == 1 {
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

func triples(variable *[]quad3d.Vec, allowed string, fallback quad3d.Vec) setting.Value {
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
	return stops(variable, func(v *quad3d.Vec) setting.Value { return setting.Of(v, allowed, parse, format) }, fallback)
}

func easeSetting(ease *transition.Ease) setting.Setting {
	return setting.Setting{Name: "ease", Arg: "E", Help: "shapes each leg of a value written A..B", Value: ease.Value()}
}

// A motion reads tracks at moments of a scene. After its length they stay at their last values.
type motion struct {
	length float64 // in the unit of the moments
	ease   transition.Ease
	// The ease at even steps, and the area under it up to each.
	heights, areas [easeSteps + 1]float64
}

const easeSteps = 256

func newMotion(length float64, ease transition.Ease) *motion {
	m := &motion{length: length, ease: ease}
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

func (m *motion) value(k track, t float64) float64 {
	if len(k) == 1 {
		return k[0]
	}
	leg, gone := m.leg(k, t)
	return k[leg] + float64((k[leg+1]-k[leg])*m.ease.At(gone))
}

// total returns how far something has come whose pace is a track. Pace times
// time would jump ahead as the pace rose, and run backward as it fell.
func (m *motion) total(k track, t float64) float64 {
	if len(k) == 1 {
		return float64(k[0] * t)
	}
	last, gone := m.leg(k, t)
	var sum float64
	for leg := range last + 1 {
		share := 1.0
		if leg == last {
			share = gone
		}
		sum += float64(k[leg]*share) + float64((k[leg+1]-k[leg])*m.area(share))
	}
	return float64(sum*m.length/float64(len(k)-1)) + float64(k[len(k)-1]*max(0, t-m.length))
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

// restOf returns when a scene comes to rest, given its paces and whether anything else moves.
func restOf(length time.Duration, moves bool, paces ...track) time.Duration {
	switch {
	case slices.ContainsFunc(paces, func(k track) bool { return k[len(k)-1] != 0 }):
		return timing.Forever
	case moves:
		return length
	}
	return 0
}
