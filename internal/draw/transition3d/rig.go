package transition3d

import (
	"image"
	"image/color"

	"github.com/fxdemo/fxdemo/quad3d"
)

var sideColor = color.RGBA{205, 205, 205, 255} // grey, and so the same in either byte order

// A rig is the panels of one frame, and the camera that sees them.
type rig struct {
	way             direction
	stage           image.Rectangle
	length, breadth float64 // of the stage, in quad3d's units
	object          quad3d.Object
	halves          [2]image.RGBA
	floor           floor
}

func (s *rig) build(stage image.Rectangle) {
	length, breadth := s.way.measure(stage)
	s.stage, s.length, s.breadth = stage, length*unit(stage), breadth*unit(stage)
	s.object = quad3d.Object{TruePerspective: true, Hidden: quad3d.None, Focal: eyeDistance * s.length}
	s.floor = make(floor, stage.Dx())
}

// add puts a panel in, if its front is seen. With no picture it is the card's thin side.
func (s *rig) add(p panel, picture *image.RGBA, darken float64) {
	if p.faces(eyeDistance) {
		s.object.Quads = append(s.object.Quads, quad3d.Quad{
			Corners: p.place(s.way, s.length, s.breadth), Live: picture, Color: sideColor,
			Darken: max(darken, p.shade(s.way)),
		})
	}
}

// halve cuts a picture between two pixels, into the plan's left and right, and
// returns the x of the cut.
func (s *rig) halve(picture *image.RGBA) float64 {
	low, high := s.stage, s.stage
	if middle := s.stage.Min.Add(s.stage.Size().Div(2)); s.way.vertical() {
		low.Max.Y, high.Min.Y = middle.Y, middle.Y
	} else {
		low.Max.X, high.Min.X = middle.X, middle.X
	}
	if s.way.sign() < 0 {
		low, high = high, low
	}
	s.halves = [2]image.RGBA{crop(picture, low), crop(picture, high)}
	part, _ := s.way.measure(low)
	whole, _ := s.way.measure(s.stage)
	return part/whole - 0.5
}

func (s *rig) draw(dst, background *image.RGBA) {
	s.object.Redraw(dst, background, s.stage, s.stage, 0)
	if !s.way.vertical() { // else the panels do not stand on anything
		s.floor.reflect(dst, &s.object)
	}
}
