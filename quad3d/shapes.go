package quad3d

import (
	"image"
	"image/color"
	"math"

	"github.com/fxdemo/fxdemo/internal/compute/euler"
)

var plainColors = []color.RGBA{
	{231, 76, 60, 255}, {52, 152, 219, 255}, {241, 196, 15, 255}, {46, 204, 113, 255}, {236, 240, 241, 255},
	{155, 89, 182, 255},
}

// Cube returns a cube about the origin. Its faces take the pictures in the order
// front, right, back, left, top, bottom, each upright and cropped to a square.
// Fewer pictures repeat, and none gives plain colours.
func Cube(side float64, pictures ...image.Image) []Quad {
	return squares(side, side/2, pictures, []Vec{{}, {Y: -90}, {Y: 180}, {Y: 90}, {X: -90}, {X: 90}})
}

// Cross returns three squares that cut through each other at the origin: the
// model that sorting cannot draw. They take pictures as a [Cube] does.
func Cross(side float64, pictures ...image.Image) []Quad {
	return squares(side, 0, pictures, []Vec{{}, {Y: -90}, {X: -90}})
}

// squares returns a square panel for each turn.
func squares(side, distance float64, pictures []image.Image, turns []Vec) []Quad {
	quads := textured(len(turns), pictures, 1)
	for i, turn := range turns {
		quads[i].Corners = panel(side, side, distance, turn)
	}
	return quads
}

// Carousel returns a ring of 4:3 panels about the y axis, facing out, with the
// first in front and the next to its right. There is one for each picture; fewer
// than six pictures repeat evenly, and none gives plain colours.
func Carousel(radius float64, pictures ...image.Image) []Quad {
	each := max(1, len(pictures))
	count := (5 + each) / each * each
	quads := textured(count, pictures, 4.0/3)
	step := 360 / float64(count)
	edge := euler.FromAngles(0, step/2, 0).Apply(0, 0, radius) // where two panels would meet
	width := 2 * 0.92 * edge[0]
	for i := range quads {
		quads[i].Corners = panel(width, width*0.75, edge[2], Vec{Y: -step * float64(i)})
	}
	return quads
}

// panel returns a rectangle that faces the viewer from a distance, then is turned.
func panel(width, height, distance float64, turn Vec) (corners [4]Vec) {
	rotation := euler.FromAngles(turn.X, turn.Y, turn.Z)
	for i, side := range [4][2]float64{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}} {
		p := rotation.Apply(side[0]*width/2, side[1]*height/2, -distance)
		corners[i] = Vec{p[0], p[1], p[2]}
	}
	return corners
}

// textured returns quads that show the middles of the pictures, in turn.
func textured(count int, pictures []image.Image, aspect float64) []Quad {
	quads := make([]Quad, count)
	for i := range quads {
		switch {
		case len(pictures) == 0:
			quads[i].Color = plainColors[i%len(plainColors)]
		case i >= len(pictures):
			quads[i] = quads[i-len(pictures)]
		default:
			quads[i].Texture = newTexture(pictures[i], func(whole image.Rectangle) image.Rectangle {
				size := image.Pt(
					min(whole.Dx(), int(math.Ceil(float64(whole.Dy())*aspect))),
					min(whole.Dy(), int(math.Ceil(float64(whole.Dx())/aspect))))
				return image.Rectangle{Max: size}.Add(whole.Min.Add(whole.Size().Sub(size).Div(2)))
			})
		}
	}
	return quads
}
