package schema

import (
	"errors"
	"fmt"
	"image"
	"math"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/fxdemo/fxdemo/internal/compute/parallel"
	"github.com/fxdemo/fxdemo/internal/value/setting"
)

// Prefix marks a built-in where a file could stand, as in "builtin:iris".
const Prefix = "builtin:"

// Picture names the built-in that [FromBrightness] makes of the second picture.
const Picture = "picture"

const mostRepeats = 1000

// A Recipe is a built-in and its parameters. It is comparable.
type Recipe struct {
	index       int // among the builtins
	angle, x, y float64
	repeat      image.Point
	seed        int
}

// NewRecipe returns a built-in with no parameters, or nil if there is none of that name.
func NewRecipe(name string) *Recipe {
	i := slices.Index(Names(), name)
	if i < 0 {
		return nil
	}
	return &Recipe{index: i, x: 0.5, y: 0.5, repeat: image.Pt(1, 1)}
}

// Settings returns the parameters that r takes, bound to it.
func (r *Recipe) Settings() []setting.Setting {
	angle := setting.Of(&r.angle, "a number of degrees", func(text string) (float64, bool) {
		degrees, err := strconv.ParseFloat(text, 64)
		return degrees, err == nil && math.Abs(degrees) <= math.MaxFloat64
	}, setting.FormatFloat)
	turn := setting.Float(&r.angle, -360, 360, 15)
	angle.Next, angle.Range = turn.Next, turn.Range
	repeat := setting.Of(&r.repeat, fmt.Sprintf("N or NxM, from 1 to %d", mostRepeats), parseRepeat, formatRepeat)
	repeat.Next, repeat.Range = setting.Int(&r.repeat.X, 1, 100, 1).Next, &setting.Range{Least: 1, Most: 20, Step: 1}
	settings := []setting.Setting{
		{Name: "angle", Arg: "DEG", Help: "turns it clockwise", Value: angle},
		{Name: "x", Arg: "X", Help: "its centre, from 0 (left) to 1", Value: setting.Float(&r.x, 0, 1, 0.05)},
		{Name: "y", Arg: "Y", Help: "its centre, from 0 (top) to 1", Value: setting.Float(&r.y, 0, 1, 0.05)},
		{Name: "repeat", Arg: "N|NxM", Help: "so many copies each way", Value: repeat},
	}
	if builtins[r.index].random {
		seed := setting.Int(&r.seed, math.MinInt, math.MaxInt, 1)
		seed.Range = &setting.Range{Most: 50, Step: 1}
		settings = append(settings, setting.Setting{Name: "seed", Arg: "N", Help: "another random pattern", Value: seed})
	}
	return settings
}

func parseRepeat(text string) (repeat image.Point, ok bool) {
	if !strings.Contains(text, "x") {
		text += "x" + text
	}
	err := setting.Size(&repeat).Set(text)
	return repeat, err == nil && max(repeat.X, repeat.Y) <= mostRepeats
}

func formatRepeat(repeat image.Point) string {
	if repeat.X == repeat.Y {
		return strconv.Itoa(repeat.X)
	}
	return setting.Size(&repeat).Get()
}

// Builtin computes a built-in schema from a text such as "iris,x=0.2", as package
// luma takes it, at a size that is not empty.
func Builtin(text string, size image.Point) (*image.Gray16, error) {
	r, err := parse(text)
	if err != nil {
		return nil, fmt.Errorf("cannot compute the schema %q: %w", text, err)
	}
	return r.Draw(size), nil
}

func parse(text string) (*Recipe, error) {
	parts := strings.Split(text, ",")
	r := NewRecipe(parts[0])
	switch {
	case parts[0] == Picture:
		return nil, errors.New("it is the brightness of the second picture, which a size does not give")
	case r == nil:
		return nil, fmt.Errorf("the built-ins are %s and %s", strings.Join(Names(), ", "), Picture)
	}
	var names []string
	values := map[string]setting.Value{}
	for _, s := range r.Settings() {
		names, values[s.Name] = append(names, s.Name), s.Value
	}
	for _, part := range parts[1:] {
		name, text, _ := strings.Cut(strings.TrimSpace(part), "=")
		value, ok := values[name]
		if !ok {
			return nil, fmt.Errorf("%q is wrong: %s takes %s, once each", part, parts[0], strings.Join(names, ", "))
		}
		if err := value.Set(text); err != nil {
			return nil, fmt.Errorf("%s %w", name, err)
		}
		delete(values, name)
	}
	return r, nil
}

// Draw computes the schema at a size that is not empty. Each repeat is a stage of
// its own, turned about its centre.
func (r Recipe) Draw(size image.Point) *image.Gray16 {
	b := builtins[r.index]
	width, height := float64(size.X)/float64(r.repeat.X), float64(size.Y)/float64(r.repeat.Y)
	unit := min(width, height)
	sin, cos := math.Sincos(math.Mod(r.angle, 360) * math.Pi / 180)
	if math.Mod(r.angle, 90) == 0 {
		sin, cos = math.Round(sin), math.Round(cos)
	}
	wide, high := math.Abs(width*cos)+math.Abs(height*sin), math.Abs(width*sin)+math.Abs(height*cos)

	// A point is its column's share plus its row's, each along a turned axis.
	shares := func(pixels int, period, centre, right, down float64) []point {
		points := make([]point, pixels)
		for i := range points {
			offset := math.Mod(float64(i)+0.5, period) - float64(period*centre)
			x, y := float64(offset*right), float64(offset*down)
			u, v := (x+math.Abs(period*right)/2)/wide, (y+math.Abs(period*down)/2)/high
			points[i] = point{x / unit, y / unit, u, v}
		}
		return points
	}
	columns, rows := shares(size.X, width, r.x, cos, -sin), shares(size.Y, height, r.y, sin, cos)
	turns := make([]float32, size.X*size.Y)
	crew := parallel.Crew{NewPainter: func() parallel.Painter {
		f := newField(wide/unit, high/unit, int64(r.seed))
		return func(top, bottom int) {
			for y := top; y < bottom; y++ {
				for x, column := range columns {
					turns[y*size.X+x] = float32(b.turn(f, column.plus(rows[y])))
				}
			}
		}
	}}
	crew.Draw(size.Y, runtime.GOMAXPROCS(0))
	return equalise(size, turns)
}
