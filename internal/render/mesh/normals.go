package mesh

import (
	"math"

	"github.com/fxdemo/fxdemo/internal/render/vec"
)

// A smoother gives normals to corners that have none: faces that meet at a
// gentle angle, in one smoothing group, are lit as one curve.
type smoother struct {
	*Source
	faceNormals []vec.Vec // each face's normal
	areas       []float64
	// The faces at point p are around[starts[p]:starts[p+1]].
	starts, around []int32
}

func newSmoother(f *Source) *smoother {
	s := &smoother{Source: f, starts: make([]int32, len(f.Points)+1), around: make([]int32, len(f.Corners))}
	for _, c := range f.Corners {
		s.starts[c.Point]++
	}
	for p := range f.Points {
		s.starts[p+1] += s.starts[p]
	}
	for i, face := range f.Faces {
		own := f.Corners[face.Start:face.End]
		var sum, last vec.Vec
		for _, c := range own {
			s.starts[c.Point]--
			s.around[s.starts[c.Point]] = int32(i)
			spoke := f.Points[c.Point].Minus(f.Points[own[0].Point])
			sum, last = sum.Plus(1, last.Cross(spoke)), spoke
		}
		s.faceNormals, s.areas = append(s.faceNormals, sum.Unit()), append(s.areas, math.Sqrt(sum.Dot(sum)))
	}
	return s
}

// normal returns the normal at a corner of a face, on the face's front.
func (s *smoother) normal(face int, c Corner) vec.Vec {
	const (
		gentle  = 0.84 // the cosine of 33°, which rounds a cylinder of 12 sides
		busiest = 64   // faces at a point; where more meet, each keeps its own normal
	)
	facing := s.faceNormals[face]
	if c.Normal >= 0 && s.Normals[c.Normal] != (vec.Vec{}) {
		return s.Normals[c.Normal].Times(math.Copysign(1, s.Normals[c.Normal].Dot(facing)))
	}
	around := s.around[s.starts[c.Point]:s.starts[c.Point+1]]
	group := s.Faces[face].Group
	if group == 0 || len(around) > busiest {
		return facing
	}
	var sum vec.Vec
	for _, other := range around {
		if s.faceNormals[other].Dot(facing) > gentle && s.Faces[other].Group == group {
			sum = sum.Plus(s.areas[other], s.faceNormals[other]) // by area, so that a bevel does not bend a wide face
		}
	}
	return sum.Unit()
}
