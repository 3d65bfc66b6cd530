package effect

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/fxdemo/fxdemo/internal/config/setting"
	"github.com/fxdemo/fxdemo/internal/draw/euler"
	"github.com/fxdemo/fxdemo/internal/scene"
	"github.com/fxdemo/fxdemo/quad3d"
)

const farthest = 1e6

var tumble = quad3d.Vec{X: 13, Y: 23, Z: 5}

type shape struct {
	build      func(size float64, pictures ...image.Image) []quad3d.Quad
	faces      int // at most
	aspect     image.Point
	turn, spin quad3d.Vec
}

var shapes = map[string]shape{
	"cube":     {quad3d.Cube, 6, image.Pt(1, 1), quad3d.Vec{}, tumble},
	"carousel": {quad3d.Carousel, 100, image.Pt(4, 3), quad3d.Vec{X: 14}, quad3d.Vec{Y: 16}},
	"cross":    {quad3d.Cross, 3, image.Pt(1, 1), quad3d.Vec{}, tumble},
}

var hiddenNames = []string{quad3d.Depth: "depth", quad3d.Sort: "sort", quad3d.None: "none"}

type quads struct {
	shape, hidden                string
	size, focal, near, far, tilt float64
	turn, spin                   *quad3d.Vec // nil for the shape's own
}

func newQuads() Effect {
	return &quads{shape: "cube", hidden: "depth", size: 300, focal: 1000, near: -1000, far: farthest}
}

func (q quads) Clone() Effect { return &q }

func (q *quads) Settings() []setting.Setting {
	far := setting.Float(&q.far, -farthest, farthest, 0)
	far.Get, far.Next = func() string { return setting.FormatFloat(min(q.far, q.focal)) }, nil
	return []setting.Setting{
		{Name: "shape", Arg: "NAME", Help: "cube, carousel or cross", Value: setting.Choice(&q.shape, "cube", "carousel", "cross")},
		{Name: "size", Arg: "N", Help: "the side, or the carousel's radius; the stage is 600 high", Value: setting.Float(&q.size, 0.001, farthest, 10)},
		{Name: "focal", Arg: "N", Help: "the z of the vanishing point", Value: setting.Float(&q.focal, 1, farthest, 50)},
		{Name: "near", Arg: "Z", Help: "facets that come nearer are not drawn", Value: setting.Float(&q.near, -farthest, farthest, 50)},
		{Name: "far", Arg: "Z", Help: "facets that go farther are not drawn; it follows focal", Value: far},
		{Name: "turn", Arg: "X,Y,Z", Help: "degrees at time 0", Value: angles(&q.turn, q.ownTurn())},
		{Name: "spin", Arg: "X,Y,Z", Help: "degrees a second", Value: angles(&q.spin, shapes[q.shape].spin)},
		{Name: "tilt", Arg: "DEG", Help: "leans the spinning object, top to the front, without a wobble", Value: setting.Float(&q.tilt, -360, 360, 2)},
		{Name: "hidden", Arg: "NAME", Help: "how faces are hidden: depth, sort or none", Value: setting.Choice(&q.hidden, hiddenNames...)},
	}
}

func angles(variable **quad3d.Vec, fallback quad3d.Vec) setting.Value {
	return setting.Of(variable, "three angles in degrees, such as 30,45,0", func(text string) (*quad3d.Vec, bool) {
		var v [3]float64
		parts := strings.Split(text, ",")
		ok := len(parts) == len(v)
		for i := 0; ok && i < len(v); i++ {
			var err error
			v[i], err = strconv.ParseFloat(strings.TrimSpace(parts[i]), 64)
			ok = err == nil && math.Abs(v[i]) <= farthest
		}
		return &quad3d.Vec{X: v[0], Y: v[1], Z: v[2]}, ok
	}, func(v *quad3d.Vec) string {
		v = cmp.Or(v, &fallback)
		return setting.FormatFloat(v.X) + "," + setting.FormatFloat(v.Y) + "," + setting.FormatFloat(v.Z)
	})
}

func (q *quads) Check() error {
	if far := min(q.far, q.focal); q.near >= far {
		return fmt.Errorf("quad3d: near must be less than far and focal (%v), or nothing is drawn", far)
	}
	return nil
}

// ownTurn returns the default of turn. A tilt takes the place of the carousel's.
func (q *quads) ownTurn() quad3d.Vec {
	if q.tilt != 0 {
		return quad3d.Vec{}
	}
	return shapes[q.shape].turn
}

func (q *quads) object() *quad3d.Object {
	turn, spin := q.ownTurn(), shapes[q.shape].spin
	return &quad3d.Object{
		Turn: *cmp.Or(q.turn, &turn), Spin: *cmp.Or(q.spin, &spin), Tilt: q.tilt,
		Focal: q.focal, Near: q.near, Far: q.far, Hidden: quad3d.Hidden(slices.Index(hiddenNames, q.hidden)),
	}
}

func (q *quads) Open(c Context) (scene.Scene, error) {
	shape, object := shapes[q.shape], q.object()
	first, count, plan := 0, shape.faces, [][]showing(nil)
	if len(c.Pictures) > shape.faces && c.Length > 0 {
		object.Quads = shape.model(q.size, make([]*quad3d.Texture, shape.faces))
		var seen int
		plan, seen = planShowings(object, q.shape == "cube" && object.Hidden != quad3d.None, c.Length)
		count = min(max(seen, shape.faces), shape.faces+mostSpares, len(c.Pictures))
		first = max(0, c.Round) % len(c.Pictures) * min(seen, count) % len(c.Pictures)
	}
	textures, err := loadTextures(c, q.shape, first, count)
	if err != nil {
		return nil, err
	}
	object.Quads = shape.model(q.size, textures)
	s := newObjectScene(object, c)
	if len(textures) >= shape.faces { // else so many were left out that it has too few to change
		s.showings = deal(plan, textures)
	}
	return s, nil
}

// model returns the shape's facets, with the textures on them in turn.
func (s shape) model(size float64, textures []*quad3d.Texture) []quad3d.Quad {
	quads := s.build(1, slices.Repeat([]image.Image{image.Black}, min(len(textures), s.faces))...)
	for i := range quads {
		quad := &quads[i]
		quad.Texture = textures[i%len(textures)]
		for k, corner := range quad.Corners {
			quad.Corners[k] = quad3d.Vec{X: corner.X * size, Y: corner.Y * size, Z: corner.Z * size}
		}
	}
	return quads
}

// Drag turns the object about the screen's axes, however it lies at time t.
func (q *quads) Drag(right, down float64, t time.Duration) (name, value string) {
	o, seconds := q.object(), t.Seconds()
	spunX, spunY, spunZ := o.Spin.X*seconds, o.Spin.Y*seconds, o.Spin.Z*seconds
	x, y, z := euler.FromAngles(o.Turn.X+spunX, o.Turn.Y+spunY, o.Turn.Z+spunZ).
		Then(euler.FromAngles(o.Tilt+down, -right, 0)).Then(euler.FromAngles(-o.Tilt, 0, 0)).Angles()
	return "turn", fmt.Sprintf("%.2f,%.2f,%.2f", math.Remainder(x-spunX, 360), math.Remainder(y-spunY, 360), math.Remainder(z-spunZ, 360))
}
