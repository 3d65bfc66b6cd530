package obj

import (
	"bytes"
	"fmt"
	"image/color"
	"path"
	"regexp"
	"strconv"
	"strings"

	"github.com/fxdemo/fxdemo/internal/render/mesh"
)

// A Material is what a library says of one name.
type Material struct {
	Color     color.RGBA
	Picture   string // with slashes, and relative to the model's folder unless it is absolute
	transform mesh.Transform
}

var plainMaterial = Material{Color: mesh.Grey, transform: mesh.Transform{Scale: [2]float64{1, 1}}}

const mostWarnings = 20

// readMaterials returns the material of each name that is used.
func (f *parser) readMaterials(readFile func(string) ([]byte, error)) (materials []Material, warnings []error) {
	defined, asked := map[string]*Material{}, map[string]bool{}
	read := func(name string) error {
		content, err := readFile(name)
		if err != nil {
			return err
		}
		if err := readLibrary(content, path.Dir(name), defined); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		return nil
	}
	for _, library := range f.libraries {
		if readFile == nil || asked[library.name] || len(warnings) == mostWarnings {
			continue
		}
		asked[library.name] = true
		for _, name := range libraryNames(library.name) {
			if err := read(name); err != nil {
				warnings = append(warnings, fmt.Errorf("line %d: %w", library.line, err))
			}
		}
	}
	explained := len(warnings) > 0 || readFile == nil || len(f.libraries) == 0
	for _, use := range f.used {
		m := defined[materialName(use.name)]
		if m == nil {
			m = &plainMaterial
		}
		unnamed := use.name == "" || use.name == "None" || use.name == "(null)" // as Blender says it
		if m == &plainMaterial && !unnamed && !explained && len(warnings) < mostWarnings {
			warnings = append(warnings, fmt.Errorf("line %d: no library has the material %.40q", use.line, use.name))
		}
		materials = append(materials, *m)
	}
	return materials, warnings
}

var (
	libraryName = regexp.MustCompile(`(?i)\S.*?(\.mtl"?(\s|$)|$)`)
	comment     = regexp.MustCompile(`\s+#(\s.*|$)`) // "Material #25" is a name
)

func materialName(text string) string { return comment.ReplaceAllString(text, "") }

// libraryNames splits after each .mtl, since names have spaces in them too.
func libraryNames(text string) []string {
	names := libraryName.FindAllString(materialName(text), mostWarnings)
	for i, name := range names {
		names[i] = fileName(name)
	}
	return names
}

// fileName reads a path as any system writes it.
func fileName(text string) string {
	return path.Clean(strings.ReplaceAll(strings.Trim(strings.TrimSpace(text), `"`), `\`, "/"))
}

// readLibrary adds a library's materials, and returns its first mistake.
func readLibrary(content []byte, folder string, defined map[string]*Material) error {
	m := new(Material)
	var mistake error
	err := readStatements(bytes.NewReader(content), func(line int, keyword string, rest []byte) error {
		switch keyword {
		case "newmtl":
			m = new(plainMaterial)
			defined[materialName(string(rest))] = m
		case "kd":
			var n [3]float64
			switch count, err := readNumbers(n[:], rest, 1); {
			case count == 3:
				m.Color = colourOf(n[0], n[1], n[2])
			case err == nil:
				m.Color = colourOf(n[0], n[0], n[0])
			case mistake == nil:
				mistake = fmt.Errorf("line %d: %w", line, err)
			}
		case "map_kd":
			m.readPicture([]byte(materialName(string(rest))), folder)
		}
		return nil
	})
	if err != nil {
		return err
	}
	return mistake
}

// mapOptions gives the most values that each option before a picture's name takes.
var mapOptions = map[string]int{
	"-blendu": 1, "-blendv": 1, "-bm": 1, "-boost": 1, "-cc": 1, "-clamp": 1, "-imfchan": 1, "-texres": 1, "-type": 1,
	"-mm": 2, "-o": 3, "-s": 3, "-t": 3,
}

func (m *Material) readPicture(text []byte, folder string) {
	for {
		option, rest := cutField(text)
		most := mapOptions[string(option)]
		if most == 0 {
			break
		}
		for i := range most {
			field, after := cutField(rest)
			n, err := strconv.ParseFloat(string(field), 64)
			if i > 0 && (err != nil || len(after) == 0) {
				break
			}
			rest = after
			switch {
			case i == 2 || err != nil:
			case string(option) == "-o":
				m.transform.Offset[i] = n
			case string(option) == "-s":
				m.transform.Scale[i] = n
			}
		}
		text = rest
	}
	switch name := fileName(string(text)); {
	case name == ".":
	case path.IsAbs(name) || strings.Contains(name, ":/"):
		m.Picture = name
	default:
		m.Picture = path.Join(folder, name)
	}
}
