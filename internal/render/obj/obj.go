// Package obj reads Wavefront models and their material libraries.
package obj

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image/color"
	"io"
	"math"
	"regexp"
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
	ZUp       bool // the file has z up, and the mesh has been stood upright
}

// Read is quad3d.ReadOBJ, which gives the contract.
func Read(file io.Reader, readFile func(name string) ([]byte, error)) (m Model, err error) {
	f := &parser{material: -1, uses: map[string]int32{}, group: -1, groups: map[string]int32{"off": 0, "0": 0},
		mistakes: map[[2]int]error{}}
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
	if m.ZUp = f.zUp; f.lacking != nil {
		m.Warnings = append(m.Warnings, f.lacking)
	}
	m.Mesh, err = f.Build()
	return m, err
}

// A parser gathers what a file says, in our axes.
type parser struct {
	mesh.Source
	libraries, used  []mention
	uses             map[string]int32 // the index in used of each name
	groups           map[string]int32
	zUp, byteColours bool

	// A vertex that cannot be read is NaN, and matters only if a face uses it.
	mistakes     map[[2]int]error // of the first few, by their kind and index
	firstMistake error
	lacking      error // the first texture vertex or normal that is named and missing

	// What holds for the next face.
	current  mention
	material int32 // negative until a face has used current
	group    int32 // negative until the file names one
}

// A mention is a name, and the line that gives it.
type mention struct {
	name string
	line int
}

var indexNames = [3]string{"vertex", "texture vertex", "normal"}

func (f *parser) counts() [3]int { return [3]int{len(f.Points), len(f.UVs), len(f.Normals)} }

// colourOf takes channels from 0 to 1, or bytes if one is well past that.
func colourOf(r, g, b float64) color.RGBA { return scaled(r, g, b, max(r, g, b) >= 2) }

func scaled(r, g, b float64, isBytes bool) color.RGBA {
	scale := 255.0
	if isBytes {
		scale = 1
	}
	channel := func(v float64) uint8 { return uint8(vec.Clamp(vec.Mad(v, scale, 0.5), 0, 255)) }
	return color.RGBA{channel(r), channel(g), channel(b), 255}
}

// addColour has one scale for the whole file, since among bytes "1 1 1" is nearly black.
func (f *parser) addColour(r, g, b float64) {
	if f.colourTheRest(); !f.byteColours && max(r, g, b) >= 2 {
		f.byteColours = true
		for i, c := range f.Colors {
			f.Colors[i] = color.RGBA{c.R / 255, c.G / 255, c.B / 255, c.A}
		}
	}
	f.Colors = append(f.Colors, scaled(r, g, b, f.byteColours))
}

// statement passes over what does not change the picture, such as groups, and
// what is not drawn, such as lines and curves.
func (f *parser) statement(line int, keyword string, rest []byte) (err error) {
	var n [6]float64
	switch keyword {
	case "#":
		f.zUp = f.zUp || len(f.Points) == 0 && bytes.HasPrefix(rest, []byte("Object Export From Tinkercad"))
	case "v":
		if count, err := readNumbers(n[:], rest, 3); count == 6 {
			f.addColour(n[3], n[4], n[5])
		} else if count < 3 {
			n[0] = f.mistake(0, line, err)
		}
		f.Points = append(f.Points, f.vector(n[0], n[1], n[2]))
	case "vt":
		if _, err := readNumbers(n[:2], rest, 1); err != nil && !undefined.Match(rest) {
			n[0] = f.mistake(1, line, err)
		}
		f.UVs = append(f.UVs, [2]float64{n[0], n[1]})
	case "vn":
		// Exporters write NaN for the normal of a face with no area. A zero one is worked out anew.
		if _, err := readNumbers(n[:3], rest, 3); err != nil {
			clear(n[:])
		}
		f.Normals = append(f.Normals, f.vector(n[0], n[1], n[2]).Unit())
	case "f":
		err = f.face(line, uncommented(rest))
	case "s":
		name, _ := cutField(bytes.ToLower(rest))
		if _, known := f.groups[string(name)]; !known {
			f.groups[string(name)] = int32(len(f.groups))
		}
		f.group = f.groups[string(name)]
	case "usemtl":
		f.current, f.material = mention{string(rest), line}, -1
	case "mtllib":
		f.libraries = append(f.libraries, mention{string(rest), line})
	}
	if max(len(f.Points), len(f.UVs), len(f.Normals), len(f.Corners), len(f.libraries), len(f.groups)) > mostCorners {
		return fmt.Errorf("the model has over %d vertices or corners, which is the limit", mostCorners)
	}
	return err
}

// undefined is how C's libraries print what is left of dividing by 0, as for a face with no area.
var undefined = regexp.MustCompile(`(?i)nan|in[df]`)

// vector turns the file's axes into ours.
func (f *parser) vector(x, y, z float64) vec.Vec {
	if f.zUp {
		return vec.Vec{X: x, Y: -z, Z: y}
	}
	return vec.Vec{X: x, Y: -y, Z: -z}
}

// mistake notes one in the next vertex of a kind, and returns NaN.
func (f *parser) mistake(kind, line int, err error) float64 {
	if len(f.mistakes) < 1000 {
		err = fmt.Errorf("line %d: %w", line, err)
		f.mistakes[[2]int{kind, f.counts()[kind]}], f.firstMistake = err, cmp.Or(f.firstMistake, err)
	}
	return math.NaN()
}

// colourTheRest gives the points so far no colour, if they have none.
func (f *parser) colourTheRest() {
	for len(f.Colors) < len(f.Points) {
		f.Colors = append(f.Colors, color.RGBA{})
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
	if count := len(f.Corners) - start; count == 2 { // a loose edge, which like a line is not drawn
		f.Corners = f.Corners[:start]
		return nil
	} else if count < 2 {
		return fmt.Errorf("a face needs 3 corners, and this has %d", count)
	}
	if f.material < 0 {
		if _, known := f.uses[f.current.name]; !known {
			f.uses[f.current.name], f.used = int32(len(f.used)), append(f.used, f.current)
		}
		f.material = f.uses[f.current.name]
	}
	f.Faces = append(f.Faces, mesh.Face{
		Start: int32(start), End: int32(len(f.Corners)), Material: f.material, Group: f.group, Line: line,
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
		case kind > 0 && (index == 0 || index < -count || index > mostCorners):
			index = mostCorners + 1 // which checkIndices finds missing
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
		return cmp.Or(f.firstMistake, errors.New("it has no faces, so it is not a Wavefront model that can be drawn"))
	}
	counts := f.counts()
	for _, face := range f.Faces {
		for i := face.Start; i < face.End; i++ {
			c := &f.Corners[i]
			for kind, index := range [3]*int32{&c.Point, &c.UV, &c.Normal} {
				switch at := int(*index); {
				case at >= counts[kind] && kind == 0:
					return fmt.Errorf("line %d: there is no vertex %d: the file has %d", face.Line, at+1, counts[kind])
				case at >= counts[kind]:
					if *index = -1; f.lacking == nil {
						f.lacking = fmt.Errorf("line %d: it names a %s that the file lacks; working those out from the shape",
							face.Line, indexNames[kind])
					}
				case kind == 0 && math.IsNaN(f.Points[at].X), kind == 1 && at >= 0 && math.IsNaN(f.UVs[at][0]):
					return cmp.Or(f.mistakes[[2]int{kind, at}],
						fmt.Errorf("line %d: its %s %d is not a number", face.Line, indexNames[kind], at+1))
				}
			}
		}
	}
	return nil
}
