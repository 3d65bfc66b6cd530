// Package setting binds typed variables to the text that users give for them,
// be it in a flag, a playlist or the studio.
package setting

import (
	"cmp"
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

// A Value reads and writes one variable as text, and says enough of it for a control to be drawn.
type Value struct {
	// Set's error says what is allowed, to follow the setting's name.
	Set func(text string) error
	Get func() string
	// The rest may be nil.

	// Next returns the value some steps away, for a key.
	Next    func(steps int) string
	Range   *Range   // of a number, or of each of several that colons part
	Choices []string // every word that it takes, or the usual ones
	IsPath  func(text string) bool
	// Doubt returns a warning of a text that is allowed, and was probably not meant.
	Doubt func(text string) string
	// All and Clear are a List's.
	All   func() []string
	Clear func()
}

// A Range is how far a slider goes, and by what steps.
type Range struct{ Least, Most, Step float64 }

// Round takes off a number what adding steps has left in its last digits.
func (r Range) Round(n float64) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(n, 'f', max(6, 2-int(math.Log10(cmp.Or(r.Step, 1)))), 64), 64)
	return rounded + 0 // which is not -0
}

// An Optional is a value, and whether the user gave it.
type Optional[T any] struct {
	Value T
	Given bool
}

// Or returns the value if it was given, and else another.
func (o Optional[T]) Or(other T) T {
	if o.Given {
		return o.Value
	}
	return other
}

// Marking returns v, which also sets given when it is set.
func (v Value) Marking(given *bool) Value {
	set := v.Set
	v.Set = func(text string) error {
		err := set(text)
		*given = *given || err == nil
		return err
	}
	return v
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
	v.Choices = []string{"false", "true"}
	return v
}

// Int is a whole number in a range, which the studio changes by step.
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
	v.Range = &Range{float64(least), float64(most), float64(step)}
	return v
}

// Float is a number in a range, which the studio changes by step.
func Float(variable *float64, least, most, step float64) Value {
	v := Of(variable, "a number from "+FormatFloat(least)+" to "+FormatFloat(most), func(text string) (float64, bool) {
		n, err := strconv.ParseFloat(text, 64)
		return n, err == nil && n >= least && n <= most
	}, FormatFloat)
	v.Range = &Range{least, most, step}
	v.Next = func(steps int) string {
		return FormatFloat(min(most, max(least, v.Range.Round(*variable+float64(steps)*step))))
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
	return v.Among(words...)
}

// Among returns v with some choices, through which it steps.
func (v Value) Among(choices ...string) Value {
	v.Choices, v.Next = choices, func(steps int) string { return Cycle(choices, v.Get(), steps) }
	return v
}

// Cycle returns the word some steps after current, going round.
func Cycle(words []string, current string, steps int) string {
	return words[((slices.Index(words, current)+steps)%len(words)+len(words))%len(words)]
}

// Path is the name of a file, taken as it is.
func Path(variable *string) Value {
	v := Checked(variable, func(text string) error {
		if text == "" {
			return errors.New("needs a file's name")
		}
		return nil
	})
	v.IsPath = func(string) bool { return true }
	return v
}

const longest = 10 * 365 * 24 * time.Hour

// Duration is a bare number of milliseconds or Go's form, from least to ten years.
func Duration(variable *time.Duration, least time.Duration) Value {
	allowed := fmt.Sprintf("a time from %v to ten years, such as 5000 (milliseconds), 5s or 1m30s", least)
	v := Of(variable, allowed, func(text string) (time.Duration, bool) {
		d, err := time.ParseDuration(strings.ToLower(strings.ReplaceAll(text, " ", "")))
		if _, bareErr := strconv.ParseFloat(text, 64); bareErr == nil {
			d, err = time.ParseDuration(text + "ms")
		}
		return d, err == nil && d >= least && d <= longest
	}, func(d time.Duration) string { return strings.Replace(d.String(), "µ", "u", 1) })
	v.Next = func(steps int) string { // by tenths of a second, and by seconds from ten on
		step := 100 * time.Millisecond
		if *variable+time.Duration(steps) > 10*time.Second {
			step = time.Second
		}
		return min(longest, max(least, variable.Round(step)+time.Duration(steps)*step)).String()
	}
	v.Doubt = func(text string) string {
		if number, _ := strconv.ParseFloat(strings.TrimSpace(text), 64); number > 0 && number < 100 {
			return fmt.Sprintf("%s means %[1]s milliseconds: for seconds, write %[1]ss", strings.TrimSpace(text))
		}
		return ""
	}
	return v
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
