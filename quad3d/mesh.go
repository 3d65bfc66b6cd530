package quad3d

import (
	"errors"
	"fmt"
	"math"
)

// This file turns a file's faces into triangles that can be lit.

func (f *objFile) build(materials []material) (*mesh, error) {
	if !f.centre() {
		return nil, errors.New("all its faces are at one point")
	}
	count := len(f.corners) - 2*len(f.faces)
	m := &mesh{
		faces: len(f.faces), points: f.points, tints: f.tints,
		triangles: make([]triangle, 0, count), places: make([][3][2]float32, 0, count),
	}
	for len(m.tints) > 0 && len(m.tints) < len(m.points) {
		m.tints = append(m.tints, plainMaterial.Color)
	}
	s := newSmoother(f)
	var cutter earCutter
	type corner struct {
		normal int32
		place  [2]float32
	}
	var corners []corner
	known := make([]int32, len(f.points)) // the latest normal at each point, which a smooth surface uses again
	for i, face := range f.faces {
		own, facing := f.corners[face.start:face.end], s.facings[i]
		corners, cutter.outline = corners[:0], cutter.outline[:0]
		for _, c := range own {
			x, y := flatten(f.points[c[0]], facing)
			cutter.outline = append(cutter.outline, ear{x: x, y: y})
			// A face with no place in the picture takes it as if projected on its side of the model's box.
			u, v := x+0.5, y+0.5
			if look := &materials[face.material]; c[1] >= 0 {
				u = mad(f.places[c[1]][0], look.scale[0], look.offset[0])
				v = 1 - mad(f.places[c[1]][1], look.scale[1], look.offset[1])
			}
			n := s.normal(i, c)
			normal := [3]float32{float32(n.X), float32(n.Y), float32(n.Z)}
			if len(m.normals) == 0 || m.normals[known[c[0]]] != normal {
				known[c[0]], m.normals = int32(len(m.normals)), append(m.normals, normal)
			}
			place := [2]float32{float32(clamp(u, -1e6, 1e6)), float32(clamp(v, -1e6, 1e6))}
			corners = append(corners, corner{known[c[0]], place})
		}
		finished := cutter.cut(func(a, b, c int) {
			m.triangles = append(m.triangles, triangle{
				points:   [3]int32{own[a][0], own[b][0], own[c][0]},
				normals:  [3]int32{corners[a].normal, corners[b].normal, corners[c].normal},
				material: face.material,
			})
			m.places = append(m.places, [3][2]float32{corners[a].place, corners[b].place, corners[c].place})
		})
		if !finished {
			return nil, fmt.Errorf("line %d: the concave faces have too many corners: export triangles", face.line)
		}
	}
	m.markEnclosed()
	return m, nil
}

// centre fits the points that faces use into a box of side 1, and reports whether
// they have any size. The others go to the middle, where they bound nothing.
func (f *objFile) centre() bool {
	used := make([]bool, len(f.points))
	low := f.points[f.corners[0][0]]
	high := low
	for _, c := range f.corners {
		p := f.points[c[0]]
		used[c[0]] = true
		low = Vec{min(low.X, p.X), min(low.Y, p.Y), min(low.Z, p.Z)}
		high = Vec{max(high.X, p.X), max(high.Y, p.Y), max(high.Z, p.Z)}
	}
	size := high.minus(low)
	middle, longest := low.plus(0.5, size), max(size.X, size.Y, size.Z)
	for i, p := range f.points {
		p = p.minus(middle)
		f.points[i] = Vec{}
		if used[i] {
			f.points[i] = Vec{p.X / longest, p.Y / longest, p.Z / longest}
		}
	}
	return longest > 0
}

// flatten returns a point as it is seen, with y down, from the side of the box that a face is turned to.
func flatten(p, facing Vec) (x, y float64) {
	switch across, up, deep := math.Abs(facing.X), math.Abs(facing.Y), math.Abs(facing.Z); {
	case deep >= across && deep >= up:
		return float64(p.X * math.Copysign(1, -facing.Z)), p.Y
	case across >= up:
		return float64(p.Z * math.Copysign(1, facing.X)), p.Y
	}
	return p.X, float64(p.Z * math.Copysign(1, facing.Y))
}

// A smoother gives normals to corners that have none: faces that meet at a
// gentle angle are lit as one curve.
type smoother struct {
	*objFile
	facings []Vec // each face's normal
	areas   []float64
	// The faces at point p are around[starts[p]:starts[p+1]].
	starts, around []int32
}

func newSmoother(f *objFile) *smoother {
	s := &smoother{objFile: f, starts: make([]int32, len(f.points)+1), around: make([]int32, len(f.corners))}
	for _, c := range f.corners {
		s.starts[c[0]]++
	}
	for p := range f.points {
		s.starts[p+1] += s.starts[p]
	}
	for i, face := range f.faces {
		own := f.corners[face.start:face.end]
		var sum, last Vec
		for _, c := range own {
			s.starts[c[0]]--
			s.around[s.starts[c[0]]] = int32(i)
			spoke := f.points[c[0]].minus(f.points[own[0][0]])
			sum, last = sum.plus(1, last.cross(spoke)), spoke
		}
		s.facings, s.areas = append(s.facings, sum.unit()), append(s.areas, math.Sqrt(sum.dot(sum)))
	}
	return s
}

// normal returns the normal at a corner of a face, on the face's front.
func (s *smoother) normal(face int, c objCorner) Vec {
	const (
		gentle  = 0.84 // the cosine of 33°, which rounds a cylinder of 12 sides
		busiest = 64   // faces at a point; where more meet, each keeps its own normal
	)
	facing := s.facings[face]
	if c[2] >= 0 && s.normals[c[2]] != (Vec{}) {
		return s.normals[c[2]].times(math.Copysign(1, s.normals[c[2]].dot(facing)))
	}
	around := s.around[s.starts[c[0]]:s.starts[c[0]+1]]
	if s.faces[face].flat || len(around) > busiest {
		return facing
	}
	var sum Vec
	for _, other := range around {
		if s.facings[other].dot(facing) > gentle {
			sum = sum.plus(s.areas[other], s.facings[other]) // by area, so that a bevel does not bend a wide face
		}
	}
	return sum.unit()
}

// markEnclosed finds the connected surfaces that are closed and face outward.
// Their backs cannot be seen from outside, which halves the drawing.
func (m *mesh) markEnclosed() {
	parents := make([]int32, len(m.points))
	for p := range parents {
		parents[p] = int32(p)
	}
	root := func(p int32) int32 {
		for parents[p] != p {
			parents[p] = parents[parents[p]]
			p = parents[p]
		}
		return p
	}
	for _, t := range m.triangles {
		first := root(t.points[0])
		parents[root(t.points[1])] = first
		parents[root(t.points[2])] = first
	}
	// A closed surface has each edge once in each direction, so their hashes cancel.
	hash := func(from, to int32) uint64 {
		h := (uint64(from)<<32 | uint64(to)) * 0x9e3779b97f4a7c15
		h = (h ^ h>>32) * 0xd6e8feb86659fd93
		return h ^ h>>32
	}
	edges, volumes := make([]uint64, len(m.points)), make([]float64, len(m.points))
	for _, t := range m.triangles {
		p, surface := t.points, root(t.points[0])
		for k := range p {
			edges[surface] += hash(p[k], p[(k+1)%3]) - hash(p[(k+1)%3], p[k])
		}
		volumes[surface] += m.points[p[0]].dot(m.points[p[1]].cross(m.points[p[2]]))
	}
	for i, t := range m.triangles {
		surface := root(t.points[0])
		m.triangles[i].enclosed = edges[surface] == 0 && volumes[surface] > 0
	}
}
