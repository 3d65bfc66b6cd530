// Package setting binds typed variables to the text that users give for them,
// be it in a flag, a playlist or the inspector.
package setting

import (
	"errors"
	"fmt"
	"image"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"
)

// A Setting is a named variable.
type Setting struct {
	Name string
	Arg  string // what stands for the value in the manual; empty for a switch
	Help string
	Value
}

// A Value reads and writes one variable as text.
type Value struct {
	// Set's error says what is allowed, to follow the setting's name.
	Set func(text string) error
	Get func() string
	// Next, if not nil, returns the value some steps away, for the inspector.
	Next func(steps int) string
	// All and Clear are nil unless it is a List.
	All   func() []string
	Clear func()
}

// Of returns a Value from a parser that reports whether the text was allowed.
func Of[T any](variable *T, allowed string, parse func(string) (T, bool), format func(T) string) Value {
	return Value{
		Set: func(text string) error {
			value, ok := parse(strings.TrimSpace(text))
			if !ok {
				return fmt.Errorf("must be %s, not %q", allowed, text)
			}
			*variable = value
			return nil
		},
		Get: func() string { return format(*variable) },
	}
}

// Bool is a switch.
func Bool(variable *bool) Value {
	v := Of(variable, "true or false", func(text string) (bool, bool) {
		on, err := strconv.ParseBool(text)
		return on, err == nil
	}, strconv.FormatBool)
	v.Next = func(int) string { return strconv.FormatBool(!*variable) }
	return v
}

// Int is a whole number in a range, which the inspector changes by step.
func Int(variable *int, least, most, step int) Value {
	allowed := fmt.Sprintf("a whole number from %d to %d", least, most)
	if least == math.MinInt {
		allowed = "a whole number"
	}
	v := Of(variable, allowed, func(text string) (int, bool) {
		n, err := strconv.Atoi(text)
		return n, err == nil && n >= least && n <= most
	}, strconv.Itoa)
	v.Next = func(steps int) string { return strconv.Itoa(min(most, max(least, *variable+steps*step))) }
	return v
}

// Float is a number in a range, which the inspector changes by step.
func Float(variable *float64, least, most, step float64) Value {
	v := Of(variable, "a number from "+FormatFloat(least)+" to "+FormatFloat(most), func(text string) (float64, bool) {
		n, err := strconv.ParseFloat(text, 64)
		return n, err == nil && n >= least && n <= most
	}, FormatFloat)
	v.Next = func(steps int) string {
		return FormatFloat(min(most, max(least, math.Round((*variable+float64(steps)*step)*1e6)/1e6)))
	}
	return v
}

// FormatFloat writes a number without an exponent.
func FormatFloat(n float64) string { return strconv.FormatFloat(n, 'f', -1, 64) }

// Choice is one of a few words, in any letter case.
func Choice[T ~string](variable *T, choices ...T) Value {
	words := make([]string, len(choices))
	for i, choice := range choices {
		words[i] = string(choice)
	}
	v := Of(variable, "one of "+strings.Join(words, ", "), func(text string) (T, bool) {
		return T(strings.ToLower(text)), slices.Contains(words, strings.ToLower(text))
	}, func(choice T) string { return string(choice) })
	v.Next = func(steps int) string { return Cycle(words, string(*variable), steps) }
	return v
}

// Cycle returns the word some steps after current, going round.
func Cycle(words []string, current string, steps int) string {
	return words[((slices.Index(words, current)+steps)%len(words)+len(words))%len(words)]
}

// Path is the name of a file, taken as it is.
func Path(variable *string) Value {
	return Checked(variable, func(text string) error {
		if text == "" {
			return errors.New("needs a file's name")
		}
		return nil
	})
}

const longest = 10 * 365 * 24 * time.Hour

// Duration is a bare number of milliseconds or Go's form, from least to ten
// years. Warn is told of a bare number that was probably meant as seconds.
func Duration(variable *time.Duration, least time.Duration, warn func(string)) Value {
	allowed := fmt.Sprintf("a time from %v to ten years, such as 5000 (milliseconds), 5s or 1m30s", least)
	return Of(variable, allowed, func(text string) (time.Duration, bool) {
		d, err := time.ParseDuration(strings.ToLower(strings.ReplaceAll(text, " ", "")))
		if number, bareErr := strconv.ParseFloat(text, 64); bareErr == nil {
			d, err = time.ParseDuration(text + "ms")
			if err == nil && d >= least && number > 0 && number < 100 {
				warn(fmt.Sprintf("%s means %[1]s milliseconds: for seconds, write %[1]ss", text))
			}
		}
		return d, err == nil && d >= least && d <= longest
	}, func(d time.Duration) string { return strings.Replace(d.String(), "µ", "u", 1) })
}

// LongestSide bounds a Size.
const LongestSide = 16384

// Size is a width and a height.
func Size(variable *image.Point) Value {
	return Of(variable, fmt.Sprintf("WIDTHxHEIGHT, each from 1 to %d", LongestSide),
		func(text string) (image.Point, bool) {
			first, second, _ := strings.Cut(strings.NewReplacer("X", "x", "×", "x", " ", "").Replace(text), "x")
			width, widthErr := strconv.Atoi(first)
			height, heightErr := strconv.Atoi(second)
			inRange := min(width, height) >= 1 && max(width, height) <= LongestSide
			return image.Pt(width, height), widthErr == nil && heightErr == nil && inRange
		}, func(size image.Point) string { return fmt.Sprintf("%dx%d", size.X, size.Y) })
}
