package quad3d

import (
	"image"
	"image/color"
	"image/draw"
	"io"
	"math"
	"time"

	"github.com/fxdemo/fxdemo/internal/compute/euler"
	"github.com/fxdemo/fxdemo/internal/compute/pixels"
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
	ZUp       bool       // its file has z up, and not y. ReadOBJ sets it if the file says that Tinkercad wrote it

	mesh    *mesh.Mesh
	readZUp bool // as the mesh was made
}

// A Material is the colour or the picture of some of a model's faces.
type Material struct {
	Color color.RGBA
	// Transparency goes from 0, which is opaque, to 1. The Texture's own adds to it.
	Transparency float64
	// Picture is the file that the material names, or empty. It is written with
	// slashes, and is relative to the model's folder unless it is absolute.
	Picture string
	// Mask is likewise a file that says where the material is opaque, if the
	// Picture's own alpha does not.
	Mask string
	// Texture, if not nil, takes the place of Color. It is the caller's to set.
	Texture *Texture

	recipe obj.Recipe
}

// NewTexture makes one from the pictures that Picture and Mask name, as the
// material's library says. Either may be nil.
func (m Material) NewTexture(picture, mask image.Image) *Texture {
	copyOf := func(img image.Image) (copied *image.RGBA) {
		_ = pixels.Read(img, func(whole image.Rectangle) { // an error leaves none
			made := image.NewRGBA(whole.Sub(whole.Min))
			draw.Draw(made, made.Rect, img, whole.Min, draw.Src)
			copied = made
		})
		return copied
	}
	return NewTexture(m.recipe.Combine(copyOf(picture), copyOf(mask), m.Color))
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
// of 300. Its y goes up and its z toward the viewer, as Blender exports them, unless it has ZUp.
//
// ReadFile, which may be nil, is given the name of each material library, with
// slashes. What cannot be had from those is a warning, and the faces are then
// grey. So is a normal or a texture vertex that is named and missing. An error or a warning starts with its line, if
// it has one.
func ReadOBJ(file io.Reader, readFile func(name string) ([]byte, error)) (m *Model, warnings []error, err error) {
	read, err := obj.Read(file, readFile)
	if err != nil {
		return nil, nil, err
	}
	m = &Model{Size: 300, ZUp: read.ZUp, mesh: read.Mesh, readZUp: read.ZUp}
	for _, material := range read.Materials {
		m.Materials = append(m.Materials, Material{
			Color: material.Color, Transparency: material.Transparency,
			Picture: material.Picture, Mask: material.Mask, recipe: material.Recipe,
		})
	}
	return m, read.Warnings, nil
}

func (f *frame) drawModel(o *Object, t time.Duration) image.Rectangle {
	m := o.Model
	f.materials = f.materials[:0]
	for _, material := range m.Materials {
		f.materials = append(f.materials, mesh.Material{
			Color: material.Color, Texture: material.Texture.inner(), Transparency: material.Transparency,
		})
	}
	focal, near, far := o.limits()
	eye, zoom := focal+o.Position.Z, focal
	if !o.TruePerspective {
		// Near the vanishing point the eye stops short, or it would end up inside the model.
		eye = max(vec.Mad(0.5, math.Abs(m.Size), focal-o.Position.Z), 1.25*math.Abs(m.Size))
		zoom, far = eye*(1-o.Position.Z/focal), min(far, focal)
	}
	rotation := o.rotation(t)
	if m.ZUp && !m.readZUp {
		rotation = euler.FromAngles(-90, 0, 0).Then(rotation)
	} else if m.readZUp && !m.ZUp {
		rotation = euler.FromAngles(90, 0, 0).Then(rotation)
	}
	return m.mesh.Draw(f.Canvas, &mesh.View{
		Rotation: rotation, Size: m.Size, Position: vec.Vec(o.Position),
		Eye: eye, Zoom: zoom * float64(f.Stage.Dy()) / stageHeight, Near: near, Far: far,
		DepthTest: o.Hidden != None, MeanDepth: o.Hidden == Sort, CullBacks: o.Hidden == Back,
		Materials: f.materials, BGRA: m.BGRA,
	})
}
