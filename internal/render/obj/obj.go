// Package obj reads Wavefront models and their material libraries.
package obj

import (
	"bytes"
	"errors"
	"fmt"
	"image/color"
	"io"
	"strconv"

	"github.com/fxdemo/fxdemo/internal/render/mesh"
	"github.com/fxdemo/fxdemo/internal/render/vec"
)

const (
	mostFaces   = 1_000_000
	mostCorners = 6 * mostFaces // of all faces together; also the most of each kind of vertex
)

// A Model is what a file holds.
type Model struct {
	Mesh      *mesh.Mesh
	Materials []Material // those that its faces use, in the order of first use
	Warnings  []error
}

// Read is quad3d.ReadOBJ, which gives the contract.
func Read(file io.Reader, readFile func(name string) ([]byte, error)) (m Model, err error) {
	f := &parser{material: -1, uses: map[string]int32{}}
	if err := readStatements(file, f.statement); err != nil {
		return m, err
	}
	if err := f.checkIndices(); err != nil {
		return m, err
	}
	if len(f.Colors) > 0 {
		f.colourTheRest()
	}
	m.Materials, m.Warnings = f.readMaterials(readFile)
	for _, material := range m.Materials {
		f.Transforms = append(f.Transforms, material.transform)
	}
	m.Mesh, err = f.Build()
	return m, err
}

// A parser gathers what a file says, in our axes.
type parser struct {
	mesh.Source
	libraries, used []mention
	uses            map[string]int32 // the index in used of each name

	// What holds for the next face.
	current  mention
	material int32 // negative until a face has used current
	flat     bool
}

// A mention is a name, and the line that gives it.
type mention struct {
	name string
	line int
}

var indexNames = [3]string{"vertex", "texture vertex", "normal"}

func (f *parser) counts() [3]int { return [3]int{len(f.Points), len(f.UVs), len(f.Normals)} }

// colourOf takes channels from 0 to 1, or bytes if one is well past that.
func colourOf(r, g, b float64) color.RGBA {
	scale := 255.0
	if max(r, g, b) >= 2 {
		scale = 1
	}
	channel := func(v float64) uint8 { return uint8(vec.Clamp(vec.Mad(v, scale, 0.5), 0, 255)) }
	return color.RGBA{channel(r), channel(g), channel(b), 255}
}

// statement passes over what does not change the picture, such as groups, and
// what is not drawn, such as lines and curves.
func (f *parser) statement(line int, keyword string, rest []byte) (err error) {
	var n [6]float64
	switch keyword {
	case "v":
		var count int
		count, err = readNumbers(n[:], rest, 3)
		if count == 6 {
			f.colourTheRest()
			f.Colors = append(f.Colors, colourOf(n[3], n[4], n[5]))
		}
		f.Points = append(f.Points, vec.Vec{X: n[0], Y: -n[1], Z: -n[2]})
	case "vt":
		_, err = readNumbers(n[:2], rest, 1)
		f.UVs = append(f.UVs, [2]float64{n[0], n[1]})
	case "vn":
		// Exporters write NaN for the normal of a face with no area. A zero one is worked out anew.
		if _, err := readNumbers(n[:3], rest, 3); err != nil {
			clear(n[:])
		}
		f.Normals = append(f.Normals, vec.Vec{X: n[0], Y: -n[1], Z: -n[2]}.Unit())
	case "f":
		err = f.face(line, uncommented(rest))
	case "s":
		group, _ := cutField(rest)
		f.flat = string(group) == "off" || string(group) == "0"
	case "usemtl":
		f.current, f.material = mention{string(rest), line}, -1
	case "mtllib":
		f.libraries = append(f.libraries, mention{string(rest), line})
	}
	if max(len(f.Points), len(f.UVs), len(f.Normals), len(f.Corners), len(f.libraries)) > mostCorners {
		return fmt.Errorf("the model has over %d vertices or corners, which is the limit", mostCorners)
	}
	return err
}

// colourTheRest gives the points so far a colour, if they have none.
func (f *parser) colourTheRest() {
	for len(f.Colors) < len(f.Points) {
		f.Colors = append(f.Colors, mesh.Grey)
	}
}

func (f *parser) face(line int, text []byte) error {
	if len(f.Faces) == mostFaces {
		return fmt.Errorf("the model has over %d faces, which is the limit: simplify it", mostFaces)
	}
	start := len(f.Corners)
	for len(text) > 0 {
		var field []byte
		field, text = cutField(text)
		c, err := f.corner(field)
		if err != nil {
			return err
		}
		f.Corners = append(f.Corners, c)
	}
	if count := len(f.Corners) - start; count < 3 {
		return fmt.Errorf("a face needs 3 corners, and this has %d", count)
	}
	if f.material < 0 {
		if _, known := f.uses[f.current.name]; !known {
			f.uses[f.current.name], f.used = int32(len(f.used)), append(f.used, f.current)
		}
		f.material = f.uses[f.current.name]
	}
	f.Faces = append(f.Faces, mesh.Face{
		Start: int32(start), End: int32(len(f.Corners)), Material: f.material, Flat: f.flat, Line: line,
	})
	return nil
}

// corner reads V, V/T, V//N or V/T/N. A negative index counts back from the latest.
func (f *parser) corner(field []byte) (c mesh.Corner, _ error) {
	indices, rest := [3]int32{-1, -1, -1}, field
	for kind, count := range f.counts() {
		var digits []byte
		digits, rest, _ = bytes.Cut(rest, []byte{'/'})
		if len(digits) == 0 && kind > 0 {
			continue
		}
		index, err := strconv.Atoi(string(digits))
		switch {
		case err != nil || kind == 2 && len(rest) > 0:
			return c, fmt.Errorf("%.40q is not a corner, such as 1, 1/2, 1//3 or 1/2/3", field)
		case index == 0:
			return c, fmt.Errorf("there is no %s 0: they count from 1", indexNames[kind])
		case index < -count || index > mostCorners:
			return c, fmt.Errorf("there is no %s %d: %d come before this line", indexNames[kind], index, count)
		case index < 0:
			index += count + 1
		}
		indices[kind] = int32(index - 1)
	}
	return mesh.Corner{Point: indices[0], UV: indices[1], Normal: indices[2]}, nil
}

// checkIndices waits for the end, since a face may come before its vertices.
func (f *parser) checkIndices() error {
	if len(f.Faces) == 0 {
		return errors.New("it has no faces, so it is not a Wavefront model that can be drawn")
	}
	counts := f.counts()
	for _, face := range f.Faces {
		for _, c := range f.Corners[face.Start:face.End] {
			for kind, index := range [3]int32{c.Point, c.UV, c.Normal} {
				if int(index) >= counts[kind] {
					return fmt.Errorf("line %d: there is no %s %d: the file has %d",
						face.Line, indexNames[kind], index+1, counts[kind])
				}
			}
		}
	}
	return nil
}
