package obj

import (
	"cmp"
	"image"
	"image/color"
	"path"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/image/draw"

	"github.com/fxdemo/fxdemo/internal/render/mesh"
	"github.com/fxdemo/fxdemo/internal/render/vec"
)

// A textureMap is a statement such as map_Kd.
type textureMap struct {
	file      string
	levels    levels
	transform mesh.Transform
}

// levels say how a map's values are read. Their zero leaves them as they are.
type levels struct {
	base, extraGain float64
	channel         string // r, g, b, m for alpha or l for luminance
}

// mapOptions gives the most numbers that each option takes, or 0 if it takes a word. Those that readMap passes
// over tune a renderer of 1995, or concern other maps. The last one is not in the specification.
var mapOptions = map[string]int{
	"-blendu": 0, "-blendv": 0, "-bm": 1, "-boost": 1, "-cc": 0, "-clamp": 0, "-imfchan": 0, "-mm": 2,
	"-o": 3, "-s": 3, "-t": 3, "-texres": 1, "-type": 0, "-colorspace": 0,
}

var (
	word       = regexp.MustCompile(`\S+`)
	optionName = regexp.MustCompile(`^-[A-Za-z][\w-]*$`)
	extension  = regexp.MustCompile(`\.[A-Za-z]{2}\w*"?$`)
)

// readMap reads a file's name, which may have spaces, with any options before and after it.
func readMap(text, folder string) textureMap {
	m := textureMap{transform: plainTransform}
	words, places := word.FindAllString(text, mostWords), word.FindAllStringIndex(text, mostWords)
	last := len(words) - 1 // the name goes at least this far, if it has an extension
	for last >= 0 && !extension.MatchString(words[last]) {
		last--
	}
	first, end := 0, cmp.Or(last+1, len(words))
	for first < end-1 && optionName.MatchString(words[first]) {
		first += m.readOption(words[first : end-1])
	}
	for end = max(first, last) + 1; end < len(words) && !optionName.MatchString(words[end]); {
		end++
	}
	for at := end; at < len(words); {
		at += m.readOption(words[at:])
	}
	if first >= len(words) {
		return m
	}
	switch name := fileName(text[places[first][0]:places[end-1][1]]); {
	case name == ".":
	case path.IsAbs(name) || strings.Contains(name, ":/"):
		m.file = name
	default:
		m.file = path.Join(folder, name)
	}
	return m
}

const mostWords = 200

// readOption returns how many words an option and its values are. One that is not known takes any numbers that
// follow it, or else a word.
func (m *textureMap) readOption(words []string) (used int) {
	option := strings.ToLower(words[0])
	most, known := mapOptions[option]
	if !known {
		most = len(words)
	}
	var numbers []float64
	for _, value := range words[1:min(1+most, len(words))] {
		n, err := readNumber([]byte(value))
		if err != nil {
			break
		}
		numbers = append(numbers, n)
	}
	switch option {
	case "-o":
		copy(m.transform.Offset[:], numbers)
	case "-s":
		copy(m.transform.Scale[:], numbers)
	case "-mm":
		given := []float64{0, 1}
		copy(given, numbers)
		m.levels.base, m.levels.extraGain = given[0], given[1]-1
	}
	if len(numbers) > 0 || len(words) == 1 || optionName.MatchString(words[1]) || strings.Contains(words[1], "/") {
		return 1 + len(numbers)
	}
	switch value := strings.ToLower(words[1]); option {
	case "-clamp":
		m.transform.Clamped = value == "on"
	case "-imfchan":
		m.levels.channel = value
	}
	return 2
}

// A Recipe says how a material's picture and its mask are made one.
type Recipe struct{ picture, mask levels }

// Combine returns a picture whose alpha is multiplied by a mask, which may be nil. Without a picture it has a
// plain colour.
func (r Recipe) Combine(picture, mask *image.RGBA, plain color.RGBA) *image.RGBA {
	if mask == nil && r.picture.base == 0 && r.picture.extraGain == 0 {
		return picture
	}
	var size image.Point
	for _, img := range []*image.RGBA{picture, mask} {
		if img != nil {
			size = image.Pt(max(size.X, img.Bounds().Dx()), max(size.Y, img.Bounds().Dy()))
		}
	}
	stretched := func(img *image.RGBA, missing color.RGBA) *image.RGBA {
		result := image.NewRGBA(image.Rectangle{Max: size})
		if img == nil {
			draw.Draw(result, result.Rect, image.NewUniform(missing), image.Point{}, draw.Src)
		} else {
			draw.ApproxBiLinear.Scale(result, result.Rect, img, img.Bounds(), draw.Src, nil)
		}
		return result
	}
	plain.A = 255
	result, cover := stretched(picture, plain), stretched(mask, color.RGBA{255, 255, 255, 255})
	if picture == nil {
		r.picture = levels{}
	}
	if mask == nil {
		r.mask = levels{}
	}
	// The specification's default is luminance, but programs write a mask's alpha if it has one.
	channel := slices.Index([]string{"r", "g", "b", "m"}, r.mask.channel)
	if r.mask.channel == "" && !cover.Opaque() {
		channel = 3
	}
	for i := 0; i < len(result.Pix); i += 4 {
		p, c := result.Pix[i:i+4], cover.Pix[i:i+4]
		opacity := float64(299*int(c[0])+587*int(c[1])+114*int(c[2])) / 1000
		if channel >= 0 {
			opacity = float64(c[channel])
		}
		opacity = r.mask.apply(opacity, 255) / 255
		for k := range 3 {
			p[k] = uint8(vec.Mad(r.picture.apply(float64(p[k]), float64(p[3])), opacity, 0.5))
		}
		p[3] = uint8(vec.Mad(float64(p[3]), opacity, 0.5))
	}
	return result
}

// apply takes and returns a value from 0 to full.
func (l *levels) apply(value, full float64) float64 {
	return vec.Clamp(vec.Mad(value, 1+l.extraGain, float64(l.base*full)), 0, full)
}
