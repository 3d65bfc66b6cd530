package effect

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/fxdemo/fxdemo/internal/compute/euler"
	"github.com/fxdemo/fxdemo/internal/compute/timing"
	"github.com/fxdemo/fxdemo/internal/draw/beat"
	"github.com/fxdemo/fxdemo/internal/draw/transition"
	"github.com/fxdemo/fxdemo/internal/media/model"
	"github.com/fxdemo/fxdemo/internal/scene"
	"github.com/fxdemo/fxdemo/internal/value/setting"
	"github.com/fxdemo/fxdemo/quad3d"
)

const (
	farthest  = 1e6
	leastSize = 0.001
	usualNear = -1000
)

var (
	tumble      = quad3d.Vec{X: 13, Y: 23, Z: 5}
	shapeNames  = []string{"cube", "carousel", "cross", "tunnel"}
	hiddenNames = []string{quad3d.Depth: "depth", quad3d.Sort: "sort", quad3d.None: "none", quad3d.Back: "back"}
)

type quads struct {
	shape, hidden, up            string
	size, focal, near, far, tilt track
	turn, spin, at               []stop[quad3d.Vec] // nil for the shape's own
	ease                         transition.Ease
	pulse                        *beat.Pulse
}

func newQuads() Effect {
	return &quads{
		shape: "cube", hidden: "depth", up: "auto",
		size: only[float64](300), focal: only[float64](1000), near: only[float64](usualNear),
		far: only[float64](farthest), tilt: only[float64](0),
	}
}

func (q quads) Clone() Effect { return &q }

func (q quads) following(pulse *beat.Pulse) Effect {
	q.pulse = pulse
	return &q
}

func (q *quads) Settings() []setting.Setting {
	far := numbers(&q.far, -farthest, farthest, 0)
	far.Next = nil
	if q.far.least() >= q.focal.most() {
		far.Get = numbers(&q.focal, 0, 0, 0).Get
	}
	const angles = "three angles in degrees, such as 30,45,0"
	turn, spin := q.own()
	return []setting.Setting{
		{Name: "shape", Arg: "NAME", Value: shapeSetting(&q.shape),
			Help: "cube, carousel, cross, tunnel, or a Wavefront model as FILE.obj"},
		{Name: "up", Arg: "AXIS", Value: setting.Choice(&q.up, "auto", "y", "z"),
			Help: "which axis of a model points up: y or z; auto is z only if Tinkercad wrote it"},
		{Name: "size", Arg: "N", Value: numbers(&q.size, 0, farthest, 10),
			Help: "the side, a model's longest, or the carousel's radius; the stage is 600 high"},
		{Name: "focal", Arg: "N", Help: "the z of the vanishing point", Value: numbers(&q.focal, 1, farthest, 50)},
		{Name: "near", Arg: "Z", Value: numbers(&q.near, -farthest, farthest, 50),
			Help: "facets that come nearer are not drawn"},
		{Name: "far", Arg: "Z", Help: "facets that go farther are not drawn; it follows focal", Value: far},
		{Name: "at", Arg: "X,Y,Z", Value: triples(&q.at, "three distances, such as 200,0,-50", quad3d.Vec{}),
			Help: "where its centre is: to the right, down and away"},
		{Name: "turn", Arg: "X,Y,Z", Help: "degrees at time 0", Value: triples(&q.turn, angles, turn)},
		{Name: "spin", Arg: "X,Y,Z", Help: "degrees a second", Value: triples(&q.spin, angles, spin)},
		{Name: "tilt", Arg: "DEG", Value: numbers(&q.tilt, -360, 360, 2),
			Help: "leans the spinning object, top to the front, without a wobble"},
		{Name: "hidden", Arg: "NAME", Value: setting.Choice(&q.hidden, hiddenNames...),
			Help: "how faces are hidden: depth, sort, none, or back to leave out those that look away"},
		easeSetting(&q.ease),
	}
}

func shapeSetting(shape *string) setting.Value {
	allowed := "one of " + strings.Join(shapeNames, ", ") + ", or a file whose name ends in .obj"
	v := setting.Of(shape, allowed, func(text string) (string, bool) {
		if model.IsName(text) {
			return text, true
		}
		return strings.ToLower(text), slices.Contains(shapeNames, strings.ToLower(text))
	}, func(text string) string { return text })
	v.IsPath = model.IsName
	if model.IsName(*shape) { // there would be no way back to it
		return v
	}
	return v.Among(shapeNames...)
}

func (q *quads) Check() error {
	switch far := min(q.far.most(), q.focal.most()); {
	case q.size.most() < leastSize:
		return fmt.Errorf("quad3d: size must be at least %v, or nothing is drawn", leastSize)
	case q.shape == "tunnel" && (q.near.varies() || q.near[0].rest != usualNear || q.far.least() < q.focal.most()):
		return errors.New("quad3d: near and far do not apply to the tunnel, which fades into the distance")
	case q.near.least() >= far:
		return fmt.Errorf("quad3d: near must be less than far and focal (%v), or nothing is drawn", far)
	}
	return nil
}

// own returns the defaults of turn and spin. A tilt takes the place of the carousel's turn.
func (q *quads) own() (turn, spin quad3d.Vec) {
	switch {
	case model.IsName(q.shape):
		return quad3d.Vec{}, quad3d.Vec{Y: 30} // upright, as a logo or a figure should be
	case q.shape == "carousel" && q.tilt.reach() == 0:
		return quad3d.Vec{X: 14}, quad3d.Vec{Y: 16}
	case q.shape == "carousel":
		return quad3d.Vec{}, quad3d.Vec{Y: 16}
	case q.shape == "tunnel":
		return quad3d.Vec{}, quad3d.Vec{}
	}
	return quad3d.Vec{}, tumble
}

// A choreography is an object's settings at every moment.
type choreography struct {
	*motion                      // in seconds
	size, focal, near, far, tilt track
	turn, spin, at               route
	hidden                       quad3d.Hidden
}

func (q *quads) choreography(span time.Duration) *choreography {
	or := func(stops []stop[quad3d.Vec], fallback quad3d.Vec) route {
		if stops == nil {
			stops = only(fallback)
		}
		return routeOf(stops)
	}
	turn, spin := q.own()
	return &choreography{
		motion: newMotion(span.Seconds(), 1, q.ease, q.pulse),
		size:   q.size, focal: q.focal, near: q.near, far: q.far, tilt: q.tilt,
		turn: or(q.turn, turn), spin: or(q.spin, spin), at: or(q.at, quad3d.Vec{}),
		hidden: quad3d.Hidden(slices.Index(hiddenNames, q.hidden)),
	}
}

func (c *choreography) all() []track {
	return slices.Concat([]track{c.size, c.focal, c.near, c.far, c.tilt}, c.turn[:], c.spin[:], c.at[:])
}

// moves reports whether anything changes but by a steady spin.
func (c *choreography) moves() bool { return slices.ContainsFunc(c.all(), track.varies) }

func (q *quads) all() []track { return q.choreography(0).all() }

func (q *quads) Moves() bool { return slices.ContainsFunc(q.all(), track.moves) }

func (q *quads) Solid() bool { return q.shape != "tunnel" }

// pose sets an object as it is at t, with no spin of its own, and returns its size.
func (c *choreography) pose(o *quad3d.Object, t time.Duration) (size float64) {
	s := t.Seconds()
	turned := func(axis int) float64 { return c.value(c.turn[axis], s) + c.total(c.spin[axis], s) }
	o.Turn, o.Tilt = quad3d.Vec{X: turned(0), Y: turned(1), Z: turned(2)}, c.value(c.tilt, s)
	o.Focal, o.Near, o.Far = c.value(c.focal, s), c.value(c.near, s), c.value(c.far, s)
	o.Position, o.Hidden = c.point(c.at, s), c.hidden
	return c.value(c.size, s)
}

func (q *quads) Open(c Context) (scene.Scene, error) {
	moves := q.choreography(c.Span)
	s := newObjectScene(c, stillFrom(c.Span, moves.all(), moves.spin[:]...))
	var err error
	switch {
	case model.IsName(q.shape):
		s.arrange, err = openModel(c, q.shape, q.up, moves)
	case q.shape == "tunnel":
		s.rest = timing.Forever
		s.arrange, err = openCorridor(c, moves)
	default:
		s.arrange, err = openShape(c, q.shape, moves)
	}
	if err != nil {
		return nil, err
	}
	return s, nil
}

// Drag turns the object about the screen's axes, however it lies at time t.
func (q *quads) Drag(right, down float64, t, span time.Duration) (name, value string) {
	var o quad3d.Object
	moves := q.choreography(span)
	moves.pose(&o, t)
	x, y, z := euler.FromAngles(o.Turn.X, o.Turn.Y, o.Turn.Z).
		Then(euler.FromAngles(o.Tilt+down, -right, 0)).Then(euler.FromAngles(-o.Tilt, 0, 0)).Angles()
	var stops []string
	for i := range moves.turn[0] {
		// Each stop is turned alike, so that whole turns between them stay.
		var rest, peak []any
		for axis, by := range [...]float64{x - o.Turn.X, y - o.Turn.Y, z - o.Turn.Z} {
			k := moves.turn[axis]
			first := math.Remainder(k[0].rest+by, 360)
			rest, peak = append(rest, first+k[i].rest-k[0].rest), append(peak, first+k[i].peak-k[0].rest)
		}
		if stops = append(stops, fmt.Sprintf("%.2f,%.2f,%.2f", rest...)); !slices.Equal(rest, peak) {
			stops[i] += fmt.Sprintf("~%.2f,%.2f,%.2f", peak...)
		}
	}
	return "turn", strings.Join(stops, "..")
}
