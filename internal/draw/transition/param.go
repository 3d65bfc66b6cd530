package transition

import (
	"fmt"
	"image/color"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/image/colornames"

	"github.com/fxdemo/fxdemo/internal/value/setting"
)

// A Param is a key that a kind takes. The text, the help, the controls and the tests all read it.
type Param struct {
	Name, Arg, Help string // Arg is empty for a switch
	Default         string
	Uniform         bool                 // it is a shader's own, and means nothing to another transition
	variable        func() setting.Value // returns a new one, of the parameter's type and range

	own      bool   // like a uniform, it means nothing to another kind
	picture  bool   // it names one
	smooth   bool   // it chooses the smooth law
	group    string // of those in a group, only one may leave its default
	ofSchema bool   // it applies to a shader only if a schema steers that
}

// value returns a variable that holds a text, and says if the text is wrong.
func (p Param) value(text string) (setting.Value, error) {
	v := p.variable()
	err := v.Set(text)
	if err != nil {
		words := v.Choices
		if p.Arg == "COLOUR" {
			words = colornames.Names
		}
		err = suggest(fmt.Errorf("%s %w", p.Name, err), strings.TrimSpace(text), words)
	}
	return v, err
}

func number(name string, usual float64, within setting.Range, help string) Param {
	return Param{Name: name, Arg: "N", Help: help, Default: setting.FormatFloat(usual), variable: func() setting.Value {
		return setting.Float(new(float64), within.Least, within.Most, within.Step)
	}}
}

func whole(name string, usual, least, most, step int, help string) Param {
	return Param{Name: name, Arg: "N", Help: help, Default: strconv.Itoa(usual), variable: func() setting.Value {
		return setting.Int(new(int), least, most, step)
	}}
}

func toggle(name, help string) Param {
	return Param{Name: name, Help: help, Default: "false", variable: func() setting.Value {
		return setting.Bool(new(bool))
	}}
}

// choice is one of some words, of which the first is the default.
func choice(name, help string, words ...string) Param {
	arg := strings.ToUpper(name[:1])
	return Param{Name: name, Arg: arg, Help: help, Default: words[0], variable: func() setting.Value {
		return setting.Choice(new(string), words...)
	}}
}

// colour is a CSS name or #rgb, as it was written, or none. A key steps through the usual ones.
func colour(name, help string, usual ...string) Param {
	return Param{Name: name, Arg: "COLOUR", Help: help, Default: "none", variable: func() setting.Value {
		return setting.Of(new(string), "none or "+setting.Colours, func(text string) (string, bool) {
			_, ok := setting.ParseColour(text)
			return text, ok || text == "none"
		}, func(text string) string { return text }).Among(append([]string{"none"}, usual...)...)
	}}
}

// easing is the parameter of every kind. Its default is the kind's own timing.
func easing(usual string) Param {
	return Param{
		Name: "ease", Arg: "E", Help: "linear, ease, ease-in, ease-out, ease-in-out or a Bézier a:b:c:d", Default: usual,
		variable: func() setting.Value { return new(Ease).Value() }, smooth: true,
	}
}

// anyText stands for a parameter that is not yet known.
func anyText(name string) Param {
	return Param{Name: name, variable: func() setting.Value {
		return setting.Of(new(string), "some text", func(text string) (string, bool) {
			return text, text != "" && !strings.Contains(text, "\x00")
		}, func(text string) string { return text })
	}}
}

// Number returns the value of a parameter that is one.
func (s Spec) Number(name string) float64 {
	n, _ := strconv.ParseFloat(s.Get(name), 64) // it has been checked, or the kind lacks it
	return n
}

// On returns the value of a switch.
func (s Spec) On(name string) bool { return s.Get(name) == "true" }

// Colour returns the value of a parameter that is one, and whether it is any but none.
func (s Spec) Colour(name string) (color.RGBA, bool) { return setting.ParseColour(s.Get(name)) }

// Ease returns the transition's timing.
func (s Spec) Ease() Ease {
	text := s.Get("ease")
	if s.isUniform("ease") {
		text = "linear"
	}
	ease, _ := ParseEase(text)
	return ease
}

// Setting returns one of the parameters with its value, in a variable of its own.
func (s Spec) Setting(name string) setting.Setting {
	p, _ := s.kind.param(name)
	value, _ := p.value(s.Get(name))
	return setting.Setting{Name: p.Name, Arg: p.Arg, Help: p.Help, Value: value}
}

// Params lists those that it takes.
func (s Spec) Params() []Param { return s.kind.params }

// Params lists one of each name that the built-in kinds and the files take, for the help.
func Params() (params []Param) {
	for _, k := range append(slices.Clip(kinds), videoKind, &kind{params: shaderParams}) {
		for _, p := range k.params {
			if !slices.ContainsFunc(params, func(other Param) bool { return other.Name == p.Name }) {
				params = append(params, p)
			}
		}
	}
	return params
}

// suggest adds to an error the choice that is nearest to a wrong word.
func suggest(err error, word string, choices []string) error {
	if nearest := setting.Nearest(word, choices); nearest != "" {
		return fmt.Errorf("%w; did you mean %s?", err, nearest)
	}
	return err
}
