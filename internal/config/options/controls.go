package options

import (
	"cmp"
	"slices"
	"strings"

	"github.com/fxdemo/fxdemo/internal/draw/transition"
	"github.com/fxdemo/fxdemo/internal/value/setting"
)

// A Control is a setting that can be changed while a show plays. No other has its Name.
type Control struct {
	setting.Setting
	Label string // is what users know it by
	// Change returns what gives it a value.
	Change       func(text string) Layer
	Usual        string // its value if nothing gives it one
	OfTransition bool
}

// Controls lists the transition, its parameters, and the other options that are in force.
func (o *Options) Controls() []Control {
	var ofTransition, others []Control
	usual, single := New(o.Mode), len(o.Slide.Transitions) == 1 && o.Slide.Transitions[0].Source() != transition.Set
	for _, option := range o.All() {
		hasLaw := option.Name == "smooth" && o.Mode == FadeMode && o.Slide.Transitions[0].HasSchema()
		if !option.Use.Has(Live) || !o.inForce(option) && !hasLaw ||
			option.Name == "size" && (!o.Window.Studio || o.playsList()) {
			continue
		}
		c := Control{
			Setting: setting.Setting{Name: strings.ToLower(option.Key()), Arg: option.Arg, Help: option.Help,
				Value: option.Of(o)},
			Change: func(text string) Layer { return Layer{option.Name: text} },
			Usual:  usual.Get(option.Name), OfTransition: keyOf(option) != "" || option.Name == "smooth",
		}
		switch option.Name {
		case "schema":
			c.Next, c.OfTransition = o.nextSchema, true
			ofTransition = slices.Insert(ofTransition, 0, c)
			continue
		case "smooth":
			c.Value = setting.Bool(new(!o.anyTransition(func(_, resolved transition.Spec) bool { return resolved.Classic() })))
			if o.Mode == FadeMode {
				c.Change = o.changeLaw
			}
		case "background":
			c.Next = func(steps int) string { return o.cycle(option.Name, c.Choices, c.Get(), steps) }
		case "MS":
			c.Name, c.OfTransition = "length", true
		case "size":
			c = o.shape()
		}
		switch c.Label = c.Name; {
		case !c.OfTransition:
			others = append(others, c)
		case !single || keyOf(option) == "" || option.Name == "SPEED":
			ofTransition = append(ofTransition, c)
		}
	}
	if single {
		ofTransition = append(ofTransition, o.parameters()...)
	}
	return append(ofTransition, others...)
}

// changeLaw also takes out of a fade's text the keys that would keep the other law.
func (o *Options) changeLaw(smooth string) Layer {
	written := o.Slide.Transitions[0]
	changed := written.Without("speed")
	if smooth == "false" {
		changed = written.OnlySchema()
	}
	if changed == written {
		return Layer{"smooth": smooth}
	}
	return Layer{"smooth": smooth, "schema": changed.String()}
}

// parameters returns the transition's keys. One that has a flag changes that, unless the text has it. Of the
// looks that rule one another out, the one that is changed wins.
func (o *Options) parameters() (controls []Control) {
	written := o.Slide.Transitions[0]
	resolved := o.Slide.Resolve(written)
	for _, p := range written.Params() {
		if p.Name == "speed" && !p.Uniform && !written.Classic() || !resolved.Unstyled().Takes(p.Name) {
			continue
		}
		option := o.Option(p.Name)
		isFlag := option != nil && keyOf(option) == p.Name && option.AppliesTo(o.Mode) && !p.Uniform && !written.Has(p.Name)
		change := func(text string) Layer {
			changed, err := written.WithInstead(p.Name, text)
			switch {
			case err != nil: // which the layer then gives
				return Layer{"schema": written.Without(p.Name).String() + "," + p.Name + "=" + text}
			case !isFlag:
				return Layer{"schema": changed.String()}
			case changed.Without(p.Name) != written:
				return Layer{p.Name: text, "schema": changed.Without(p.Name).String()}
			}
			return Layer{p.Name: text}
		}
		c := Control{resolved.Setting(p.Name), p.Name, change, p.Default, true}
		switch {
		case p.Uniform: // which may be called anything
			c.Name = "uniform " + p.Name
		case p.Name == "schema":
			c.Name, c.Label = "steering", "steered by"
		}
		controls = append(controls, c)
	}
	return controls
}

// shapes are the stages that the studio offers, after the one that it has.
var (
	shapeNames = []string{"as it is", "16:9", "4:3", "1:1", "4:5", "9:16"}
	shapeSizes = []string{"1920x1080", "1440x1080", "1080x1080", "1080x1350", "1080x1920"}
)

// shape is the size as a control.
func (o *Options) shape() Control {
	natural := o.Stage.Natural
	sizes, name := slices.Concat([]string{setting.Size(&natural).Get()}, shapeSizes), shapeNames[0]
	if i := slices.Index(sizes, o.Get("size")); i >= 0 {
		name = shapeNames[i]
	} else if o.given["size"] {
		name = o.Get("size")
	}
	v := setting.Choice(&name, shapeNames...)
	return Control{
		Setting: setting.Setting{Name: "format", Help: "the stage's shape, here and in exports", Value: v},
		Change:  func(text string) Layer { return Layer{"size": sizes[max(0, slices.Index(shapeNames, text))]} },
		Usual:   shapeNames[0],
	}
}

// nextSchema steps through the names, and keeps the look.
func (o *Options) nextSchema(steps int) string {
	if len(o.Slide.Transitions) != 1 {
		return o.cycle("schema", transition.Names(), "", steps)
	}
	spec := o.Slide.Transitions[0]
	current := spec.Name
	if spec.String() == cmp.Or(o.beneath, o).Get("schema") {
		current = spec.String()
	}
	next := o.cycle("schema", transition.Names(), current, steps)
	if next == "" {
		return ""
	}
	chosen := transition.MustParse(next)
	for _, name := range spec.Portable().Given() {
		if !slices.ContainsFunc(chosen.Params(), func(p transition.Param) bool { return p.Name == name && p.Uniform }) {
			chosen = chosen.WithDefault(name, spec.Get(name))
		}
	}
	return chosen.String()
}

// cycle returns the choice some steps on. The user's own value stays among the choices, as the empty text that
// lifts a live setting.
func (o *Options) cycle(name string, choices []string, current string, steps int) string {
	if !slices.Contains(choices, cmp.Or(o.beneath, o).Get(name)) {
		choices = append([]string{""}, choices...)
		if !slices.Contains(choices, current) {
			current = ""
		}
	}
	return setting.Cycle(choices, current, steps)
}
