package mesh

import (
	"errors"
	"fmt"
	"image/color"
	"math"

	"github.com/fxdemo/fxdemo/internal/render/vec"
)

// A Source is a surface as a file describes it. Its faces may have any number of corners.
type Source struct {
	Points, Normals []vec.Vec
	UVs             [][2]float64 // with v going up
	Colors          []color.RGBA // empty, or one for each point, with no alpha if it has none
	Faces           []Face
	Corners         []Corner
	Transforms      []Transform // for each material
}

// A Face has the Corners from Start up to End, anticlockwise as seen from its front.
type Face struct {
	Start, End int32
	Material   int32
	Group      int32 // it is smoothed only into its own, and not at all if that is 0
	Line       int   // of the file, for errors
}

// A Corner is indices into a Source. It may lack a UV and a normal, which are then -1.
type Corner struct{ Point, UV, Normal int32 }

// A Transform moves and repeats a material's picture.
type Transform struct {
	Offset, Scale [2]float64
	Clamped       bool // it does not repeat
}

// Build cuts the faces into triangles that can be lit. The mesh takes over the source's memory.
func (f *Source) Build() (*Mesh, error) {
	if !f.centre() {
		return nil, errors.New("all its faces are at one point")
	}
	m := &Mesh{Faces: len(f.Faces), points: f.Points, colors: f.Colors}
	m.triangles = make([]triangle, 0, len(f.Corners)-2*len(f.Faces))
	s := newSmoother(f)
	painted := f.paintedMaterials()
	var cutter earCutter
	var corners []corner
	known := make([]int32, len(f.Points)) // the latest normal at each point, which a smooth surface uses again
	for i, face := range f.Faces {
		corners, cutter.outline = corners[:0], cutter.outline[:0]
		for _, c := range f.Corners[face.Start:face.End] {
			x, y := flatten(f.Points[c.Point], s.faceNormals[i])
			cutter.outline = append(cutter.outline, ear{x: x, y: y})
			// A face with no place in the picture takes it as if projected on its side of the model's box.
			u, v := x+0.5, y+0.5
			if t := &f.Transforms[face.Material]; c.UV >= 0 {
				u, v = vec.Mad(f.UVs[c.UV][0], t.Scale[0], t.Offset[0]), 1-vec.Mad(f.UVs[c.UV][1], t.Scale[1], t.Offset[1])
			}
			if normal := s.normal(i, c); len(m.normals) == 0 || m.normals[known[c.Point]] != normal {
				known[c.Point], m.normals = int32(len(m.normals)), append(m.normals, normal)
			}
			u, v = vec.Clamp(u, -1e6, 1e6), vec.Clamp(v, -1e6, 1e6)
			corners = append(corners, corner{c.Point, known[c.Point], float32(u), float32(v)})
		}
		finished := cutter.cut(func(a, b, c int) {
			t := triangle{corners: [3]corner{corners[a], corners[b], corners[c]}, material: face.Material}
			t.clamped, t.painted = f.Transforms[face.Material].Clamped, painted[face.Material]
			m.triangles = append(m.triangles, t)
		})
		if !finished {
			return nil, fmt.Errorf("line %d: the concave faces have too many corners: export triangles", face.Line)
		}
	}
	m.markEnclosed()
	return m, nil
}

// paintedMaterials reports, for each material, whether the points of its faces have colours of their own. If those are
// all white they have none: programs write that for a layer of colours that was never painted.
func (f *Source) paintedMaterials() []bool {
	painted := make([]bool, len(f.Transforms))
	for i := 0; i < len(f.Faces) && len(f.Colors) > 0; i++ {
		face := &f.Faces[i]
		for _, corner := range f.Corners[face.Start:face.End] {
			c := f.Colors[corner.Point]
			painted[face.Material] = painted[face.Material] || c.A > 0 && c.R&c.G&c.B < 255
		}
	}
	return painted
}

// centre fits the points that faces use into a box of side 1, and reports whether
// they have any size. The others go to the middle, where they bound nothing.
func (f *Source) centre() bool {
	used := make([]bool, len(f.Points))
	low := f.Points[f.Corners[0].Point]
	high := low
	for _, c := range f.Corners {
		p := f.Points[c.Point]
		used[c.Point] = true
		low = vec.Vec{X: min(low.X, p.X), Y: min(low.Y, p.Y), Z: min(low.Z, p.Z)}
		high = vec.Vec{X: max(high.X, p.X), Y: max(high.Y, p.Y), Z: max(high.Z, p.Z)}
	}
	size := high.Minus(low)
	middle, longest := low.Plus(0.5, size), max(size.X, size.Y, size.Z)
	for i, p := range f.Points {
		p = p.Minus(middle)
		f.Points[i] = vec.Vec{}
		if used[i] {
			f.Points[i] = vec.Vec{X: p.X / longest, Y: p.Y / longest, Z: p.Z / longest}
		}
	}
	return longest > 0
}

// flatten returns a point as it is seen, with y down, from the side of the box that a face is turned to.
func flatten(p, facing vec.Vec) (x, y float64) {
	switch across, up, deep := math.Abs(facing.X), math.Abs(facing.Y), math.Abs(facing.Z); {
	case deep >= across && deep >= up:
		return float64(p.X * math.Copysign(1, -facing.Z)), p.Y
	case across >= up:
		return float64(p.Z * math.Copysign(1, facing.X)), p.Y
	}
	return p.X, float64(p.Z * math.Copysign(1, facing.Y))
}
