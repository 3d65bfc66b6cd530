package schema

import (
	"errors"
	"fmt"
	"image"
	"math"
	"slices"
	"strconv"
	"strings"
)

// Prefix marks a built-in where a file could stand, as in "builtin:iris".
const Prefix = "builtin:"

// Picture names the built-in that [FromBrightness] makes of the second picture.
const Picture = "picture"

const mostRepeats = 1000

// A recipe is a built-in and its parameters.
type recipe struct {
	builtin
	angle, x, y float64
	repeat      image.Point
	seed        int64
}

// Check returns what is wrong with a built-in's text, such as "iris,x=0.2". The
// error reads on from the name of the setting that holds it.
func Check(text string) error {
	if text == Picture {
		return nil
	}
	_, err := parse(text)
	if err != nil {
		return fmt.Errorf("cannot be %q: %w", Prefix+text, err)
	}
	return nil
}

// Builtin computes a built-in schema, from its name and any parameters, at a
// size that is not empty.
func Builtin(text string, size image.Point) (*image.Gray16, error) {
	r, err := parse(text)
	if err != nil {
		return nil, fmt.Errorf("cannot compute the schema %q: %w", text, err)
	}
	return r.draw(size), nil
}

func parse(text string) (recipe, error) {
	parts := strings.Split(text, ",")
	r, i := recipe{x: 0.5, y: 0.5, repeat: image.Pt(1, 1)}, slices.Index(Names(), parts[0])
	switch {
	case text == Picture:
		return r, errors.New("it is the brightness of the second picture, which a size does not give")
	case parts[0] == Picture:
		return r, errors.New(Picture + " takes no parameters")
	case i < 0:
		return r, fmt.Errorf("the built-ins are %s and %s", strings.Join(Names(), ", "), Picture)
	}
	r.builtin = builtins[i]
	var given []string
	for _, part := range parts[1:] {
		key, value, _ := strings.Cut(strings.TrimSpace(part), "=")
		if slices.Contains(given, key) {
			return r, fmt.Errorf("%s is given twice", key)
		}
		if given = append(given, key); !r.set(key, value) {
			return r, fmt.Errorf("%q is wrong: %s takes %s", part, r.name, r.parameters())
		}
	}
	return r, nil
}

func (r *recipe) parameters() string {
	list := fmt.Sprintf("angle=DEGREES, x= and y= (0 to 1), repeat=N or repeat=NxM (1 to %d)", mostRepeats)
	if r.random {
		list += ", seed=N"
	}
	return list
}

// set reports whether a parameter is a good one.
func (r *recipe) set(key, value string) bool {
	number := func(into *float64, least, most float64) bool {
		var err error
		*into, err = strconv.ParseFloat(value, 64)
		return err == nil && *into >= least && *into <= most
	}
	count := func(into *int, text string) bool {
		var err error
		*into, err = strconv.Atoi(text)
		return err == nil && *into >= 1 && *into <= mostRepeats
	}
	switch key {
	case "angle":
		return number(&r.angle, -math.MaxFloat64, math.MaxFloat64)
	case "x":
		return number(&r.x, 0, 1)
	case "y":
		return number(&r.y, 0, 1)
	case "repeat":
		across, down, both := strings.Cut(value, "x")
		if !both {
			down = across
		}
		return count(&r.repeat.X, across) && count(&r.repeat.Y, down)
	case "seed":
		var err error
		r.seed, err = strconv.ParseInt(value, 10, 64)
		return err == nil && r.random
	}
	return false
}

// draw treats each repeat as a stage of its own, turned about its centre.
func (r *recipe) draw(size image.Point) *image.Gray16 {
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
			offset := math.Mod(float64(i)+0.5, period) - period*centre
			x, y := offset*right, offset*down
			points[i] = point{x / unit, y / unit, (x + math.Abs(period*right)/2) / wide, (y + math.Abs(period*down)/2) / high}
		}
		return points
	}
	columns, rows := shares(size.X, width, r.x, cos, -sin), shares(size.Y, height, r.y, sin, cos)
	if r.mirrored && sin == 0 && r.x == 0.5 && r.repeat.X == 1 && size.X%2 == 0 {
		columns = columns[:size.X/2]
	}
	f := newField(columns, wide/unit, high/unit, r.seed)
	return spreadRows(size, len(columns), func(turns []float32, y int) {
		f.row, f.turns = rows[y], turns
		r.turn(f)
	})
}
