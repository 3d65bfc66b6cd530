package obj

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image/color"
	"math"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/fxdemo/fxdemo/internal/render/mesh"
	"github.com/fxdemo/fxdemo/internal/render/vec"
)

// A Material is what a library says of one name.
type Material struct {
	Color        color.RGBA
	Transparency float64
	// These have slashes, and are relative to the model's folder unless they are absolute.
	Picture, Mask string
	Recipe        Recipe
}

// A definition is a material as it is written.
type definition struct {
	colour           color.RGBA
	dissolve, tr     float64 // negative if they are not given
	picture, opacity textureMap
}

var (
	plainTransform = mesh.Transform{Scale: [2]float64{1, 1}}
	plainMaterial  = definition{colour: mesh.Grey, dissolve: -1, tr: -1, picture: textureMap{transform: plainTransform}}
)

// material settles what programs disagree about.
func (d *definition) material() (Material, mesh.Transform) {
	m := Material{Color: d.colour, Picture: d.picture.file, Mask: d.opacity.file}
	m.Recipe = Recipe{d.picture.levels, d.opacity.levels}
	switch {
	case d.dissolve == 0 && m.Mask != "": // the old Blender leaves it all to the mask in this way
	case d.dissolve >= 0:
		m.Transparency = 1 - d.dissolve
	case d.tr > 0 && d.tr < 1: // some take Tr for d, and mean opaque by 1
		m.Transparency = d.tr
	}
	if own := d.opacity.levels; m.Mask == m.Picture && (own == levels{} || own == levels{channel: "m"}) {
		m.Mask = "" // the picture's alpha counts already
	}
	if m.Picture == "" && m.Mask != "" {
		return m, d.opacity.transform
	}
	return m, d.picture.transform
}

const mostWarnings = 20

// ErrPlain ends each warning about materials.
var ErrPlain = errors.New("using plain colours")

// readMaterials returns the material of each name that is used.
func (f *parser) readMaterials(readFile func(string) ([]byte, error)) (materials []Material, warnings []error) {
	defined, asked := map[string]*definition{}, map[string]bool{}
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
				warnings = append(warnings, fmt.Errorf("line %d: %w; %w", library.line, err, ErrPlain))
			}
		}
	}
	explained := len(warnings) > 0 || readFile == nil || len(f.libraries) == 0
	for _, use := range f.used {
		m := defined[nameIn(use.name)]
		if m == nil {
			m = &plainMaterial
		}
		unnamed := use.name == "" || use.name == "None" || use.name == "(null)" // as Blender says it
		if m == &plainMaterial && !unnamed && !explained && len(warnings) < mostWarnings {
			warnings = append(warnings, fmt.Errorf("line %d: no library has the material %.40q; %w", use.line, use.name,
				ErrPlain))
		}
		material, transform := m.material()
		materials, f.Transforms = append(materials, material), append(f.Transforms, transform)
	}
	// Nobody makes a model that cannot be seen: its program has taken d for Tr.
	if !slices.ContainsFunc(materials, func(m Material) bool { return m.Transparency < 1 }) {
		for i := range materials {
			materials[i].Transparency = 0
		}
	}
	return materials, warnings
}

var (
	libraryName = regexp.MustCompile(`(?i)\S.*?(\.mtl"?(\s|$)|$)`)
	comment     = regexp.MustCompile(`\s+#(\s.*|$)`) // "Material #25" is a name
)

// nameIn returns a name without its comment, or the backslashes that escape its spaces.
func nameIn(text string) string {
	return strings.ReplaceAll(comment.ReplaceAllString(text, ""), `\ `, " ")
}

// libraryNames splits after each .mtl, since names have spaces in them too.
func libraryNames(text string) []string {
	names := libraryName.FindAllString(nameIn(text), mostWarnings)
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
func readLibrary(content []byte, folder string, defined map[string]*definition) error {
	m, linear := new(definition), false
	var mistake error
	err := readStatements(bytes.NewReader(content), func(line int, keyword string, rest []byte) (err error) {
		switch keyword {
		case "#":
			linear = linear || line == 1 && bytes.HasPrefix(rest, []byte("Blender "))
		case "newmtl":
			m = new(plainMaterial)
			defined[nameIn(string(rest))] = m
		case "kd":
			err = m.readColour(rest, linear)
		case "d":
			err = readShare(&m.dissolve, rest)
		case "tr":
			err = readShare(&m.tr, rest)
		case "map_kd":
			m.picture = readMap(nameIn(string(rest)), folder)
		case "map_d":
			m.opacity = readMap(nameIn(string(rest)), folder)
		}
		if err != nil && mistake == nil {
			mistake = fmt.Errorf("line %d: %w", line, err)
		}
		return nil
	})
	return cmp.Or(err, mistake)
}

// readColour takes one in sRGB, or in linear light as Blender writes it.
func (d *definition) readColour(text []byte, linear bool) error {
	var n [3]float64
	count, err := readNumbers(n[:], text, 1)
	if err != nil {
		return err
	}
	if count < 3 {
		n[1], n[2] = n[0], n[0]
	}
	for i := 0; linear && i < 3; i++ {
		if n[i] = min(n[i], 1); n[i] > 0.0031308 {
			n[i] = vec.Mad(1.055, math.Pow(n[i], 1/2.4), -0.055)
		} else {
			n[i] *= 12.92
		}
	}
	d.colour = colourOf(n[0], n[1], n[2])
	return nil
}

// readShare reads a number from 0 to 1. A halo is that clear only where it faces the viewer, and is given its mean
// over a ball.
func readShare(share *float64, text []byte) error {
	var n [1]float64
	text, halo := bytes.CutPrefix(text, []byte("-halo"))
	if _, err := readNumbers(n[:], bytes.TrimSpace(text), 1); err != nil {
		return err
	}
	if *share = vec.Clamp(n[0], 0, 1); halo {
		*share = 1 - (1-*share)/1.5
	}
	return nil
}
