package player

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"image/color"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/draw/schema"
	"github.com/fxdemo/fxdemo/internal/draw/transition"
	"github.com/fxdemo/fxdemo/internal/output/dialog"
	"github.com/fxdemo/fxdemo/internal/output/ui"
	"github.com/fxdemo/fxdemo/internal/value/setting"
)

// This file gives each of a show's settings the widget that suits what it says of itself.

func (p *player) allControls() []options.Control {
	if p.controlled != p.status.Settings {
		p.controlled, p.controls = p.status.Settings, p.status.Settings.Controls()
	}
	return p.controls
}

// control returns one of the show's, or nil.
func (p *player) control(name string) *options.Control {
	all := p.allControls()
	if i := slices.IndexFunc(all, func(c options.Control) bool { return c.Name == name }); i >= 0 {
		return &all[i]
	}
	return nil
}

// choose moves the keys' attention through the controls that they can change.
func (p *player) choose(steps int) {
	var names []string
	for _, c := range p.allControls() {
		switch numbers := numbersOf(c, c.Get()); {
		case len(numbers) > 1:
			for i := range numbers {
				names = append(names, c.Name+partName(i, len(numbers)))
			}
		case c.Name != "view" && (c.Next != nil || numbers != nil):
			names = append(names, c.Name)
		}
	}
	if !slices.Contains(names, p.chosen) {
		steps = max(steps, 0)
	}
	if len(names) > 0 {
		p.chosen = setting.Cycle(names, p.chosen, steps)
	}
	p.open, p.reveal = true, true
}

func (p *player) adjustChosen(steps int) {
	if p.open && p.chosen == "" {
		p.choose(1)
	}
	if c := p.control(p.chosen); p.open && c != nil && c.Next != nil {
		p.adjust(p.chosen, steps)
	} else if p.open { // its slider knows its steps
		p.nudge = steps
		p.compose(ui.Input{})
		p.nudge = 0
	}
}

func partName(i, count int) string {
	if count <= 4 {
		return " " + "xyzw"[i:i+1]
	}
	return fmt.Sprint(" ", i+1)
}

// adjust moves a control by some steps, if this show has it.
func (p *player) adjust(name string, steps int) {
	c := p.control(name)
	if c == nil || c.Next == nil {
		return
	}
	value := c.Next(steps)
	if p.set(c.Change(value)) && !p.open {
		p.say(c.Label + " " + cmp.Or(value, "as given"))
	}
	p.chosen, p.reveal = name, true
}

// ownKeys are those that change a control without Tab.
var ownKeys = map[string]string{"smooth": "L", "invert": "N", "hidden": "D"}

func (p *player) drawControls(rest *image.Rectangle) {
	u, all := &p.ui, p.allControls()
	*rest = ui.Pad(*rest, u.Em, 0)
	if songs := p.status.Settings.Show.Music; len(songs) > 0 && p.attended() {
		p.drawMusic(ui.CutTop(rest, u.Units(2.25)), songs)
	}
	for i, c := range all {
		if i > 0 && all[i-1].OfTransition && !c.OfTransition {
			u.Fill(ui.Middle(ui.CutTop(rest, u.Em), rest.Dx(), u.Units(0.07)), 0, ui.Raised)
		}
		if c.Name != "schema" && c.Name != "view" {
			p.drawControl(rest, c)
		}
	}
	ui.CutTop(rest, u.Units(0.5))
}

func (p *player) drawMusic(row image.Rectangle, songs []string) {
	u, name := &p.ui, filepath.Base(songs[0])
	if len(songs) > 1 {
		name += fmt.Sprintf(" and %d more", len(songs)-1)
	}
	if u.Button(ui.CutRight(&row, row.Dy()), ui.Button{Icon: "close", Hint: "No music"}) {
		p.load(func() opening {
			silent := p.command().Reopened()
			_ = silent.Set("music") // which empties the list
			return func(context.Context) (*options.Options, error) { return silent, silent.Agree() }
		}, nil)
	}
	u.Icon(ui.CutLeft(&row, u.Units(1.2)), "song", ui.Accent)
	u.Text(ui.Pad(row, u.Units(0.5), 0), u.Plain(), name)
}

// row cuts one off a column, writes its label, and returns the room for its widget.
func (p *player) row(rest *image.Rectangle, c options.Control, part string) image.Rectangle {
	u, ink, key := &p.ui, ui.Dim, "Tab to it, then Up and Down"
	row := ui.CutTop(rest, u.Units(2.25))
	if c.Next == nil && numbersOf(c, c.Get()) == nil {
		key = ""
	}
	u.Hint(row, sentence(cmp.Or(c.Help, c.Label)), cmp.Or(ownKeys[c.Name], key))
	if p.chosen == c.Name+part {
		if ink = ui.Accent; p.reveal {
			u.Reveal(row)
			p.reveal = false
		}
	}
	u.Text(ui.CutLeft(&row, u.Units(7.2)), u.Plain().In(ink), sentence(c.Label)+part)
	return ui.Pad(row, 0, u.Units(0.17))
}

func (p *player) drawControl(rest *image.Rectangle, c options.Control) {
	u, value := &p.ui, c.Get()
	change := func(text string) {
		if text != value {
			p.set(c.Change(text))
		}
	}
	numbers := numbersOf(c, value)
	if len(numbers) > 1 {
		for i, n := range numbers {
			part := partName(i, len(numbers))
			p.drawNumber(p.row(rest, c, part), c.Name+part, scaleOf(c, i), n, func(text string) {
				parts := strings.Fields(strings.Trim(fmt.Sprint(numbers), "[]"))
				parts[i] = text
				change(strings.Join(parts, separatorOf(c)))
			})
		}
		return
	}
	area := p.row(rest, c, "")
	if c.IsPath != nil {
		p.targets = append(p.targets, target{area, func(paths []string) { change(paths[0]) }})
	}
	length, notTime := time.ParseDuration(value)
	switch {
	case slices.Equal(c.Choices, []string{"false", "true"}):
		if u.Switch(c.Name, area, value == "true") {
			change(strconv.FormatBool(value != "true"))
		}
	case strings.HasPrefix(c.Arg, "COLOUR"):
		swatch, name := colourOf(cmp.Or(value, "black"))
		u.Colour(c.Name, area, swatch, name, c.Usual, change)
	case c.Choices != nil || c.IsPath != nil:
		p.drawList(area, c, change)
	case c.Arg == "D" && notTime == nil:
		p.drawNumber(area, c.Name, seconds, length.Seconds(), func(text string) {
			if _, err := strconv.ParseFloat(text, 64); err == nil {
				text += "s"
			}
			change(text)
		})
	case len(numbers) == 1:
		p.drawNumber(area, c.Name, scaleOf(c, 0), numbers[0], change)
	default: // such as a number that moves
		if text, entered := u.Field(c.Name, area, value, ui.Solid); entered {
			change(text)
		}
	}
}

func (p *player) drawList(area image.Rectangle, c options.Control, change func(string)) {
	const none, other = "none", "Choose a file…"
	values, shown := slices.Clone(c.Choices), func(value string) string {
		return cmp.Or(strings.TrimPrefix(value[strings.LastIndexAny(value, `/\`)+1:], schema.Prefix), none)
	}
	if values == nil {
		values = []string{""}
	}
	if c.IsPath != nil && p.attended() {
		values = slices.Insert(values, 0, other)
	}
	names := make([]string, len(values))
	for i, value := range values {
		names[i] = shown(value)
	}
	p.ui.List(c.Name, area, shown(c.Get()), names, func(i int) {
		if values[i] != other {
			change(values[i])
			return
		}
		p.ask(dialog.Request{Title: "Choose a file: " + c.Label, Suggestion: p.folder()}, func(paths []string, _ bool) {
			if now := p.control(c.Name); now != nil { // the others may have changed meanwhile
				p.set(now.Change(paths[0]))
			}
		})
	})
}

// colourOf returns what a value looks like, if it is a colour, and what to call it.
func colourOf(value string) (color.RGBA, string) {
	if c, ok := setting.ParseColour(value); ok {
		return c, value
	}
	n, ok := transition.Numbers(value, max(3, strings.Count(value, ":")+1))
	if !ok {
		return color.RGBA{}, filepath.Base(value)
	}
	level := func(share float64) uint8 { return uint8(math.Round(255 * min(1, max(0, share)))) }
	c := color.RGBA{level(n[0]), level(n[1]), level(n[2]), 255}
	return c, fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B)
}

func separatorOf(c options.Control) string {
	if strings.Contains(c.Arg, ",") {
		return ","
	}
	return ":"
}

// numbersOf returns those of a value that is nothing else.
func numbersOf(c options.Control, value string) []float64 {
	if c.Choices != nil || strings.HasPrefix(c.Arg, "COLOUR") {
		return nil
	}
	separator := separatorOf(c)
	numbers, ok := transition.Numbers(strings.ReplaceAll(value, separator, ":"), strings.Count(c.Arg, separator)+1)
	if !ok {
		return nil
	}
	return numbers
}

// A scale is how a slider's length is shared among values.
type scale struct {
	setting.Range
	curve float64 // more than 1 gives small values more of it
	unit  string
}

var seconds = scale{setting.Range{Least: 0.1, Most: 20, Step: 0.1}, 2.2, " s"}

// scaleOf returns that of one of a control's numbers. If it has no range that a slider could cover, that is
// fifty steps each way from the usual value.
func scaleOf(c options.Control, part int) scale {
	const mostSteps = 1000
	r, usual := setting.Range{Least: -math.MaxFloat64, Most: math.MaxFloat64, Step: 5}, 0.0
	if numbers := numbersOf(c, c.Usual); part < len(numbers) {
		usual = numbers[part]
	}
	if now := numbersOf(c, c.Get()); c.Range != nil {
		r = *c.Range
	} else if c.Next != nil && len(now) == 1 {
		next, _ := strconv.ParseFloat(c.Next(1), 64)
		r.Least, r.Step = min(0, 2*usual), next-now[0]
	}
	if r.Step <= 0 {
		r.Step = max(1, math.Abs(usual)/20)
	}
	if (r.Most-r.Least)/r.Step > mostSteps {
		r.Least, r.Most = max(r.Least, usual-50*r.Step), min(r.Most, usual+50*r.Step)
	}
	return scale{Range: r, curve: 1}
}

// drawNumber draws a slider, and its value, which can be typed over.
func (p *player) drawNumber(area image.Rectangle, id string, s scale, n float64, change func(string)) {
	u, span := &p.ui, max(s.Most-s.Least, s.Step)
	shown := strconv.FormatFloat(n, 'g', 4, 64)
	if math.Abs(n) >= 1e4 {
		shown = strconv.FormatFloat(n, 'f', 0, 64)
	}
	if text, entered := u.Field(id+" field", ui.CutRight(&area, u.Units(3.6)), shown+s.unit, ui.Quiet); entered &&
		text != shown+s.unit {
		change(strings.TrimSpace(strings.TrimSuffix(text, s.unit)))
	}
	if p.nudge != 0 && p.chosen == id {
		change(setting.FormatFloat(s.Round(n + float64(p.nudge)*s.Step)))
	}
	share, dragged := u.Slider(id, area, math.Pow(max(0, n-s.Least)/span, 1/s.curve))
	if to := s.Round(math.Round((s.Least+math.Pow(share, s.curve)*span)/s.Step) * s.Step); dragged && to != n {
		change(setting.FormatFloat(min(s.Most, max(s.Least, to))))
	}
}
