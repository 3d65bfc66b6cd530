package options

import (
	"cmp"
	"errors"
	"fmt"
	"image/color"
	"io/fs"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/fxdemo/fxdemo/internal/config/setting"
	"github.com/fxdemo/fxdemo/internal/draw/schema"
	"github.com/fxdemo/fxdemo/internal/draw/transition3d"
)

// This file is for the names of schemas and backgrounds, which may be files.

// Builtin returns the text in "builtin:TEXT", if a schema is written so.
func Builtin(schemaName string) (string, bool) { return strings.CutPrefix(schemaName, schema.Prefix) }

// Turn returns the text in "3d:TEXT", if a schema is written so.
func Turn(schemaName string) (string, bool) {
	return strings.CutPrefix(schemaName, transition3d.Prefix)
}

// IsFile reports whether a schema's name is a path.
func IsFile(schemaName string) bool {
	return !strings.HasPrefix(schemaName, schema.Prefix) && !isTurn(schemaName)
}

func isTurn(schemaName string) bool { return strings.HasPrefix(schemaName, transition3d.Prefix) }

// Classic reports whether fades follow the article's law.
func (o *Options) Classic() bool { return !o.Smooth && !o.turns() }

// turns reports whether every fade is a 3D turn, to which no law applies.
func (o *Options) turns() bool {
	return len(o.Schemas) > 0 && !slices.ContainsFunc(o.Schemas, func(name string) bool { return !isTurn(name) })
}

// NamedSchemas lists the schemas that need no file.
func NamedSchemas() (names []string) {
	for _, name := range append(schema.Names(), schema.Picture) {
		names = append(names, schema.Prefix+name)
	}
	for _, name := range transition3d.Names() {
		names = append(names, transition3d.Prefix+name)
	}
	return names
}

// WithCure adds advice to the error of a missing file that has a built-in's name.
func WithCure(path string, err error) error {
	typed := filepath.Base(path)
	bare, _, _ := strings.Cut(typed, ",")
	for _, name := range NamedSchemas() {
		if prefix, ok := strings.CutSuffix(name, ":"+bare); ok && errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("%w; for the built-in schema, write %s:%s", err, prefix, typed)
		}
	}
	return err
}

func checkSchema(name string) error {
	if text, ok := Builtin(name); ok {
		return schema.Check(text)
	}
	if text, ok := Turn(name); ok {
		return transition3d.Check(text)
	}
	if name == "" {
		return errors.New("needs a file's name, or builtin:NAME")
	}
	return nil
}

func (o *Options) schemas() setting.Value {
	v := setting.List(&o.Schemas, func(name *string) setting.Value { return setting.Checked(name, checkSchema) })
	v.Next = func(steps int) string {
		if name, _, _ := strings.Cut(v.Get(), ","); v.Get() != o.underneath("schema") {
			return o.inRound("schema", NamedSchemas(), name, steps)
		}
		return o.inRound("schema", NamedSchemas(), v.Get(), steps)
	}
	return v
}

// underneath returns an option's value beneath the live layer.
func (o *Options) underneath(name string) string { return cmp.Or(o.beneath, o).Get(name) }

// inRound returns the choice some steps on. The user's own value stays in the
// round, as the empty text that lifts a live setting.
func (o *Options) inRound(name string, choices []string, current string, steps int) string {
	if !slices.Contains(choices, o.underneath(name)) {
		if choices = append([]string{""}, choices...); !slices.Contains(choices, current) {
			current = ""
		}
	}
	return setting.Cycle(choices, current, steps)
}

// parameters returns the schema's parameters as options that change its text.
func (o *Options) parameters() (found []Option) {
	if len(o.Schemas) != 1 || IsFile(o.Schemas[0]) {
		return nil
	}
	number := func(least, most, step float64) func(string, int) string {
		return func(current string, steps int) string {
			first, _, _ := strings.Cut(current, "x")
			n, _ := strconv.ParseFloat(first, 64)
			return setting.Float(&n, least, most, step).Next(steps)
		}
	}
	for _, p := range []struct {
		key, usual string
		next       func(current string, steps int) string
	}{
		{"angle", "0", number(-360, 360, 15)},
		{"x", "0.5", number(0, 1, 0.05)},
		{"y", "0.5", number(0, 1, 0.05)},
		{"repeat", "1", number(1, 100, 1)},
		{"seed", "0", number(0, 1e6, 1)},
		{"direction", "left", func(current string, steps int) string {
			return setting.Cycle([]string{"left", "up", "right", "down"}, current, steps)
		}},
	} {
		current := p.usual
		others := slices.DeleteFunc(strings.Split(o.Schemas[0], ","), func(part string) bool {
			value, is := strings.CutPrefix(strings.TrimSpace(part), p.key+"=")
			if is {
				current = value
			}
			return is
		})
		with := func(value string) string { return strings.Join(others, ",") + "," + p.key + "=" + value }
		if checkSchema(with(p.usual)) == nil {
			found = append(found, Option{Sets: "schema", Setting: setting.Setting{Name: "schema." + p.key, Value: setting.Value{
				Get: func() string { return current }, Next: func(steps int) string { return with(p.next(current, steps)) },
			}}})
		}
	}
	return found
}

// BackgroundColour returns the background, unless it is a picture. It is black by default.
func (o *Options) BackgroundColour() (color.RGBA, bool) {
	return setting.ParseColour(cmp.Or(o.Background, "black"))
}

func checkBackground(text string) error {
	if _, isColour := setting.ParseColour(text); !isColour && (text == "" || text[0] == '#' && filepath.Ext(text) == "") {
		return fmt.Errorf("must be a picture or %s, not %q", setting.Colours, text)
	}
	return nil
}

func (o *Options) background() setting.Value {
	v := setting.Checked(&o.Background, checkBackground)
	v.Next = func(steps int) string {
		return o.inRound("background", []string{"midnightblue", "darkslategray", "gray", "white"}, o.Background, steps)
	}
	return v
}

func (o *Options) edge() setting.Value {
	v := setting.Checked(&o.Edge, func(text string) error {
		if _, isColour := setting.ParseColour(text); !isColour && text != "none" {
			return fmt.Errorf("must be none or %s, not %q", setting.Colours, text)
		}
		return nil
	})
	v.Next = func(steps int) string {
		return o.inRound("edge", []string{"none", "orange", "gold", "white", "deepskyblue", "magenta"}, o.Edge, steps)
	}
	return v
}
