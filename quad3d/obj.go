package quad3d

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"image/color"
	"io"
	"math"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	mostFaces   = 1_000_000
	mostCorners = 6 * mostFaces // of all faces together; also the most of each kind of vertex
	longestLine = 1 << 20
)

// ReadOBJ reads a Wavefront model of up to a million faces, and gives it a Size
// of 300. Its y goes up and its z toward the viewer, as Blender exports them.
//
// ReadFile, which may be nil, is given the name of each material library, with
// slashes. What cannot be had from those is a warning, and the faces are then
// grey. An error or a warning starts with its line, if it has one.
func ReadOBJ(obj io.Reader, readFile func(name string) ([]byte, error)) (m *Model, warnings []error, err error) {
	f := &objFile{material: -1, uses: map[string]int32{}}
	if err := readStatements(obj, f.statement); err != nil {
		return nil, nil, err
	}
	if err := f.checkIndices(); err != nil {
		return nil, nil, err
	}
	materials, warnings := f.readMaterials(readFile)
	m = &Model{Size: 300}
	m.mesh, err = f.build(materials)
	if err != nil {
		return nil, nil, err
	}
	for _, material := range materials {
		m.Materials = append(m.Materials, material.Material)
	}
	return m, warnings, nil
}

// An objFile is what a file says, in our axes.
type objFile struct {
	points, normals []Vec
	places          [][2]float64 // in the picture
	tints           []color.RGBA // empty, or one for each point up to the last that has one
	faces           []objFace
	corners         []objCorner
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

type objFace struct {
	start, end int32 // of its corners
	material   int32
	flat       bool
	line       int
}

// An objCorner has the indices of a point, a place and a normal. Those that it lacks are -1.
type objCorner [3]int32

var indexNames = [3]string{"vertex", "texture vertex", "normal"}

func (f *objFile) counts() [3]int { return [3]int{len(f.points), len(f.places), len(f.normals)} }

// readStatements splits a file into statements, joining continued lines. The
// rest is only valid during the call.
func readStatements(file io.Reader, do func(line int, keyword string, rest []byte) error) error {
	lines := bufio.NewScanner(transform.NewReader(file, unicode.BOMOverride(transform.Nop)))
	lines.Buffer(nil, longestLine)
	lines.Split(scanLines)
	var statement []byte
	number, first := 0, 1
	for more := true; more; {
		more = lines.Scan()
		number++
		statement = append(statement, bytes.TrimSpace(lines.Bytes())...)
		if errors.Is(lines.Err(), bufio.ErrTooLong) || len(statement) > longestLine {
			return fmt.Errorf("line %d: it is over %d MB long", first, longestLine>>20)
		}
		if more && bytes.HasSuffix(statement, []byte{'\\'}) && statement[0] != '#' {
			statement[len(statement)-1] = ' '
			continue
		}
		keyword, rest := cutField(statement)
		if err := do(first, strings.ToLower(string(keyword)), rest); err != nil {
			return fmt.Errorf("line %d: %w", first, err)
		}
		statement, first = statement[:0], number+1
	}
	return lines.Err()
}

// scanLines also ends a line at a lone CR, as the old Mac OS did.
func scanLines(data []byte, atEOF bool) (advance int, line []byte, err error) {
	end := bytes.IndexAny(data, "\r\n")
	if end >= 0 && end+1 < len(data) && data[end] == '\r' && data[end+1] != '\n' {
		return end + 1, data[:end], nil
	}
	return bufio.ScanLines(data, atEOF)
}

func cutField(text []byte) (field, rest []byte) {
	for i, c := range text {
		if c <= ' ' {
			return text[:i], bytes.TrimSpace(text[i:])
		}
	}
	return text, nil
}

// uncommented is for statements that hold no name, since names may have a #.
func uncommented(text []byte) []byte {
	text, _, _ = bytes.Cut(text, []byte{'#'})
	return text
}

// readNumbers fills as much of into as the text has numbers for, which is at least least.
func readNumbers(into []float64, text []byte, least int) (count int, _ error) {
	for text = uncommented(text); len(text) > 0 && count < len(into); count++ {
		var field []byte
		field, text = cutField(text)
		n, err := strconv.ParseFloat(string(field), 64)
		switch {
		case err != nil && bytes.ContainsRune(field, ','):
			return 0, fmt.Errorf("%.40q is not a number: decimals take a point, not a comma", field)
		case err != nil || !(math.Abs(n) < 1e30):
			return 0, fmt.Errorf("%.40q is not a number", field)
		}
		into[count] = n
	}
	if count < least {
		return 0, fmt.Errorf("it has %d numbers, and needs %d", count, least)
	}
	return count, nil
}

// colourOf takes channels from 0 to 1, or bytes if one is well past that.
func colourOf(r, g, b float64) color.RGBA {
	scale := 255.0
	if max(r, g, b) >= 2 {
		scale = 1
	}
	channel := func(v float64) uint8 { return uint8(clamp(mad(v, scale, 0.5), 0, 255)) }
	return color.RGBA{channel(r), channel(g), channel(b), 255}
}

// statement passes over what does not change the picture, such as groups, and
// what is not drawn, such as lines and curves.
func (f *objFile) statement(line int, keyword string, rest []byte) (err error) {
	var n [6]float64
	switch keyword {
	case "v":
		var count int
		count, err = readNumbers(n[:], rest, 3)
		if count == 6 {
			for len(f.tints) < len(f.points) {
				f.tints = append(f.tints, plainMaterial.Color)
			}
			f.tints = append(f.tints, colourOf(n[3], n[4], n[5]))
		}
		f.points = append(f.points, Vec{n[0], -n[1], -n[2]})
	case "vt":
		_, err = readNumbers(n[:2], rest, 1)
		f.places = append(f.places, [2]float64{n[0], n[1]})
	case "vn":
		// Exporters write NaN for the normal of a face with no area. A zero one is worked out anew.
		if _, err := readNumbers(n[:3], rest, 3); err != nil {
			clear(n[:])
		}
		f.normals = append(f.normals, Vec{n[0], -n[1], -n[2]}.unit())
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
	if max(len(f.points), len(f.places), len(f.normals), len(f.corners), len(f.libraries)) > mostCorners {
		return fmt.Errorf("the model has over %d vertices or corners, which is the limit", mostCorners)
	}
	return err
}

func (f *objFile) face(line int, text []byte) error {
	if len(f.faces) == mostFaces {
		return fmt.Errorf("the model has over %d faces, which is the limit: simplify it", mostFaces)
	}
	start := len(f.corners)
	for len(text) > 0 {
		var field []byte
		field, text = cutField(text)
		c, err := f.corner(field)
		if err != nil {
			return err
		}
		f.corners = append(f.corners, c)
	}
	if count := len(f.corners) - start; count < 3 {
		return fmt.Errorf("a face needs 3 corners, and this has %d", count)
	}
	if f.material < 0 {
		if _, known := f.uses[f.current.name]; !known {
			f.uses[f.current.name], f.used = int32(len(f.used)), append(f.used, f.current)
		}
		f.material = f.uses[f.current.name]
	}
	f.faces = append(f.faces, objFace{int32(start), int32(len(f.corners)), f.material, f.flat, line})
	return nil
}

// corner reads V, V/T, V//N or V/T/N. A negative index counts back from the latest.
func (f *objFile) corner(field []byte) (objCorner, error) {
	c, rest := objCorner{-1, -1, -1}, field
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
		c[kind] = int32(index - 1)
	}
	return c, nil
}

// checkIndices waits for the end, since a face may come before its vertices.
func (f *objFile) checkIndices() error {
	if len(f.faces) == 0 {
		return errors.New("it has no faces, so it is not a Wavefront model that can be drawn")
	}
	counts := f.counts()
	for _, face := range f.faces {
		for _, c := range f.corners[face.start:face.end] {
			for kind, index := range c {
				if int(index) >= counts[kind] {
					return fmt.Errorf("line %d: there is no %s %d: the file has %d",
						face.line, indexNames[kind], index+1, counts[kind])
				}
			}
		}
	}
	return nil
}
