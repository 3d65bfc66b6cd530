package quad3d

import (
	"image"
	"image/color"
	"io"
	"math"
	"time"

	"github.com/fxdemo/fxdemo/internal/render/mesh"
	"github.com/fxdemo/fxdemo/internal/render/obj"
	"github.com/fxdemo/fxdemo/internal/render/vec"
)

// A Model is a lit surface of many faces, as [ReadOBJ] gives it. A copy shares
// the faces, which never change, so copying is the way to vary one.
//
// It is seen through a camera that agrees with the tutorial's perspective at the
// model's centre and at its front. The tutorial's own bends straight lines, so
// lettering would sink into the plate that it stands on.
type Model struct {
	Size      float64    // of its longest side
	Materials []Material // those that its faces use, in the order of first use
	BGRA      bool       // drawing swaps red and blue, as most windows' memory has them

	mesh *mesh.Mesh
}

// A Material is the colour or the picture of some of a model's faces.
type Material struct {
	Color color.RGBA
	// Picture is the file that the material names, or empty. It is written with
	// slashes, and is relative to the model's folder unless it is absolute.
	Picture string
	// Texture, if not nil, takes the place of Color. It is the caller's to set.
	Texture *Texture
}

// Faces returns how many faces the model's file has.
func (m *Model) Faces() int {
	if m == nil || m.mesh == nil {
		return 0
	}
	return m.mesh.Faces
}

// Bytes returns how much memory the model's faces take. Its textures are not counted.
func (m *Model) Bytes() int {
	if m == nil || m.mesh == nil {
		return 0
	}
	return m.mesh.Bytes()
}

// ReadOBJ reads a Wavefront model of up to a million faces, and gives it a Size
// of 300. Its y goes up and its z toward the viewer, as Blender exports them.
//
// ReadFile, which may be nil, is given the name of each material library, with
// slashes. What cannot be had from those is a warning, and the faces are then
// grey. An error or a warning starts with its line, if it has one.
func ReadOBJ(file io.Reader, readFile func(name string) ([]byte, error)) (m *Model, warnings []error, err error) {
	read, err := obj.Read(file, readFile)
	if err != nil {
		return nil, nil, err
	}
	m = &Model{Size: 300, mesh: read.Mesh}
	for _, material := range read.Materials {
		m.Materials = append(m.Materials, Material{Color: material.Color, Picture: material.Picture})
	}
	return m, read.Warnings, nil
}

func (f *frame) drawModel(o *Object, t time.Duration) image.Rectangle {
	m := o.Model
	f.materials = f.materials[:0]
	for _, material := range m.Materials {
		f.materials = append(f.materials, mesh.Material{Color: material.Color, Texture: material.Texture.inner()})
	}
	focal, near, far := o.limits()
	eye, zoom := focal+o.Position.Z, focal
	if !o.TruePerspective {
		// Near the vanishing point the eye stops short, or it would end up inside the model.
		eye = max(vec.Mad(0.5, math.Abs(m.Size), focal-o.Position.Z), 1.25*math.Abs(m.Size))
		zoom, far = eye*(1-o.Position.Z/focal), min(far, focal)
	}
	return m.mesh.Draw(f.Canvas, &mesh.View{
		Rotation: o.rotation(t), Size: m.Size, Position: vec.Vec(o.Position),
		Eye: eye, Zoom: zoom * float64(f.Stage.Dy()) / stageHeight, Near: near, Far: far,
		DepthTest: o.Hidden != None, MeanDepth: o.Hidden == Sort, CullBacks: o.Hidden == Back,
		Materials: f.materials, BGRA: m.BGRA,
	})
}
