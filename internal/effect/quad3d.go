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

	"github.com/fxdemo/fxdemo/assets"
	"github.com/fxdemo/fxdemo/internal/euler"
	"github.com/fxdemo/fxdemo/internal/picture"
	"github.com/fxdemo/fxdemo/internal/setting"
	"github.com/fxdemo/fxdemo/quad3d"
)

const farthest = 1e6

var tumble = quad3d.Vec{X: 13, Y: 23, Z: 5}

var shapes = map[string]struct {
	build      func(size float64, pictures ...image.Image) []quad3d.Quad
	faces      int // pictures beyond these are not read
	aspect     image.Point
	turn, spin quad3d.Vec
}{
	"cube":     {quad3d.Cube, 6, image.Pt(1, 1), quad3d.Vec{}, tumble},
	"carousel": {quad3d.Carousel, 100, image.Pt(4, 3), quad3d.Vec{X: 14}, quad3d.Vec{Y: 16}},
	"cross":    {quad3d.Cross, 3, image.Pt(1, 1), quad3d.Vec{}, tumble},
}

var hiddenNames = []string{quad3d.Depth: "depth", quad3d.Sort: "sort", quad3d.None: "none"}

type quads struct {
	shape, hidden          string
	size, focal, near, far float64
	turn, spin             *quad3d.Vec // nil for the shape's own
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
		{Name: "turn", Arg: "X,Y,Z", Help: "degrees at time 0", Value: angles(&q.turn, shapes[q.shape].turn)},
		{Name: "spin", Arg: "X,Y,Z", Help: "degrees a second", Value: angles(&q.spin, shapes[q.shape].spin)},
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

func (q *quads) object() *quad3d.Object {
	shape := shapes[q.shape]
	return &quad3d.Object{
		Turn: *cmp.Or(q.turn, &shape.turn), Spin: *cmp.Or(q.spin, &shape.spin),
		Focal: q.focal, Near: q.near, Far: q.far, Hidden: quad3d.Hidden(slices.Index(hiddenNames, q.hidden)),
	}
}

func (q *quads) Open(c Context) (Scene, error) {
	type modelKey struct{ shape string }
	shape := shapes[q.shape]
	unitModel, err := picture.Remember(c.Cache, modelKey{q.shape}, c.Pictures, func() ([]quad3d.Quad, error) {
		if len(c.Pictures) == 0 {
			return shape.build(1, picture.Sample(assets.Fond1).Values(), picture.Sample(assets.Fond2).Values()), nil
		}
		// Enough pixels for a face that fills most of the screen, and fewer on a crowded carousel.
		side := max(c.Stage.Y*4/5, 864) * 6 / max(6, min(len(c.Pictures), shape.faces))
		var faces []image.Image
		for i := 0; i < len(c.Pictures) && len(faces) < shape.faces; i++ {
			p, err := c.Load(c.Pictures[i])
			if err != nil {
				return nil, err
			}
			if p != nil {
				middle := picture.Centred(shape.aspect, image.Rectangle{Max: p.Size})
				faces = append(faces, p.Fit(picture.Shrunk(middle.Size(), image.Pt(2*side, side)), picture.Cover))
			}
		}
		if len(faces) == 0 {
			return nil, fmt.Errorf("quad3d: none of the %s's pictures can be used", q.shape)
		}
		return shape.build(1, faces...), nil
	})
	object := q.object()
	for _, quad := range unitModel {
		for i, corner := range quad.Corners {
			quad.Corners[i] = quad3d.Vec{X: corner.X * q.size, Y: corner.Y * q.size, Z: corner.Z * q.size}
		}
		object.Quads = append(object.Quads, quad)
	}
	return object, err
}

// Drag turns the object about the screen's axes, however it lies at time t.
func (q *quads) Drag(right, down float64, t time.Duration) (name, value string) {
	o, seconds := q.object(), t.Seconds()
	spunX, spunY, spunZ := o.Spin.X*seconds, o.Spin.Y*seconds, o.Spin.Z*seconds
	x, y, z := euler.FromAngles(o.Turn.X+spunX, o.Turn.Y+spunY, o.Turn.Z+spunZ).Then(euler.FromAngles(down, -right, 0)).Angles()
	return "turn", fmt.Sprintf("%.2f,%.2f,%.2f", math.Remainder(x-spunX, 360), math.Remainder(y-spunY, 360), math.Remainder(z-spunZ, 360))
}
