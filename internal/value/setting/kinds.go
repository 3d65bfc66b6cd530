package setting

import (
	"encoding/hex"
	"image/color"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/image/colornames"
)

// Checked is text that is kept as it is, if check allows it.
func Checked(variable *string, check func(string) error) Value {
	return Value{
		Set: func(text string) error {
			err := check(text)
			if err == nil {
				*variable = text
			}
			return err
		},
		Get: func() string { return *variable },
	}
}

// List is a value that may be given several times. Each Set adds to it.
func List[T any](variable *[]T, one func(*T) Value) Value {
	all := func() (texts []string) {
		for _, element := range *variable {
			texts = append(texts, one(&element).Get())
		}
		return texts
	}
	return Value{
		Set: func(text string) error {
			var element T
			err := one(&element).Set(text)
			if err == nil {
				*variable = append(*variable, element)
			}
			return err
		},
		Get: func() string { return strings.Join(all(), ", ") }, All: all, Clear: func() { *variable = nil },
		IsPath: one(new(T)).IsPath,
	}
}

// Colours says what ParseColour takes.
const Colours = "a colour, such as #f80, #ff8800 or orange"

// ParseColour reads #rgb, #rrggbb or a CSS name, in any letter case.
func ParseColour(text string) (color.RGBA, bool) {
	text = strings.ToLower(strings.TrimSpace(text))
	if text == "rebeccapurple" { // the one that CSS added to SVG's
		text = "#639"
	}
	digits, isHex := strings.CutPrefix(text, "#")
	if !isHex {
		c, known := colornames.Map[text]
		return c, known
	}
	if len(digits) == 3 {
		digits = string([]byte{digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]})
	}
	rgb, err := hex.DecodeString(digits)
	if err != nil || len(rgb) != 3 {
		return color.RGBA{}, false
	}
	return color.RGBA{rgb[0], rgb[1], rgb[2], 255}, true
}

// Beside returns a path that was typed in a file, on whichever system, as one from the working folder.
func Beside(file, typed string) string {
	typed = strings.ReplaceAll(typed, `\`, "/")
	if rest, inHome := strings.CutPrefix(typed, "~/"); inHome {
		home, _ := os.UserHomeDir() // with none, the file is not found
		return filepath.Join(home, rest)
	}
	switch path := filepath.FromSlash(typed); {
	case filepath.VolumeName(path) != "":
		return path
	case strings.HasPrefix(typed, "/"): // on Windows, from the root of the file's own drive
		return filepath.VolumeName(file) + path
	default:
		return filepath.Join(filepath.Dir(file), path)
	}
}
