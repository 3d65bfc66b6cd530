package transition3d

import (
	"image"
	"slices"

	"github.com/fxdemo/fxdemo/internal/compute/euler"
	"github.com/fxdemo/fxdemo/quad3d"
)

// A direction is the way in which the first scene's middle leaves.
type direction int

const (
	left direction = iota
	right
	up
	down
)

var directionNames = []string{left: "left", right: "right", up: "up", down: "down"}

func directionNamed(name string) direction { return direction(slices.Index(directionNames, name)) }

func (d direction) vertical() bool { return d >= up }

// sign is 1 if the direction leaves toward the low coordinates, and else -1.
func (d direction) sign() float64 { return float64(1 - 2*(d&1)) }

// measure returns an area's size along the direction, and across it.
func (d direction) measure(area image.Rectangle) (length, breadth float64) {
	if d.vertical() {
		return float64(area.Dy()), float64(area.Dx())
	}
	return float64(area.Dx()), float64(area.Dy())
}

// A planPoint is a place in a turn as seen from above, and as if its direction were
// left. Z goes away from the viewer.
type planPoint struct{ x, z float64 }

// A panel is an upright facet, given by the ends of its plan. Its front is the
// side from which start is on the left.
type panel struct{ start, end planPoint }

// turned returns the panel swung about a hinge. A positive angle brings what is
// right of the hinge nearer.
func (p panel) turned(hinge planPoint, degrees float64) panel {
	sin, cos := euler.Sincos(degrees)
	swing := func(s planPoint) planPoint {
		x, z := s.x-hinge.x, s.z-hinge.z
		return planPoint{hinge.x + float64(x*cos) + float64(z*sin), hinge.z + float64(z*cos) - float64(x*sin)}
	}
	return panel{swing(p.start), swing(p.end)}
}

func (p panel) pushed(z float64) panel {
	return panel{planPoint{p.start.x, p.start.z + z}, planPoint{p.end.x, p.end.z + z}}
}

// faces reports whether the front is seen from a distance before the stage.
func (p panel) faces(eye float64) bool {
	return p.start.x*(eye+p.end.z) < p.end.x*(eye+p.start.z)
}

// place returns the panel's corners on a stage, so that its picture is upright.
func (p panel) place(way direction, length, breadth float64) (placed [4]quad3d.Vec) {
	for i, c := range corners {
		if way.vertical() {
			c.X, c.Y = c.Y, c.X
		}
		end := p.end
		if c.X*way.sign() < 0 {
			end = p.start
		}
		c = quad3d.Vec{X: end.x * way.sign() * length, Y: c.Y * breadth / 2, Z: end.z * length}
		if way.vertical() {
			c.X, c.Y = c.Y, c.X
		}
		placed[i] = c
	}
	return placed
}

// shade returns how dark a lamp above and to the left leaves the panel. It is 0
// face on, and tells apart two faces that are equally turned from the viewer.
func (p panel) shade(way direction) float64 {
	x, z := p.end.x-p.start.x, (p.end.z-p.start.z)*way.sign()
	sinSquared := z * z / (float64(x*x) + float64(z*z))
	if z <= 0 {
		return 0 // quad3d's own shading is enough
	}
	return float64(sinSquared * (0.65 - float64(0.35*sinSquared)))
}
