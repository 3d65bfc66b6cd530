package transition

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/fxdemo/fxdemo/internal/draw/schema"
	"github.com/fxdemo/fxdemo/internal/draw/shader"
	"github.com/fxdemo/fxdemo/internal/value/setting"
)

// This file makes a shader's uniforms parameters like any other.

var colourName = regexp.MustCompile(`(?i)colou?r|tint`)

func uniform(u shader.Uniform) (p Param) {
	switch size := len(u.Default); {
	case u.Kind == shader.Sampler:
		p = source(u.Name, u.Help)
	case u.Kind == shader.Bool && size == 1:
		p = toggle(u.Name, u.Help)
		p.Default = strconv.FormatBool(u.Default[0] != 0)
	default:
		p = Param{Name: u.Name, Arg: "N" + strings.Repeat(":N", size-1), Help: u.Help, Default: joinNumbers(u.Default)}
		p.variable = func() setting.Value { return numbers(u) }
		if takesColour(u) && colourName.MatchString(u.Name) {
			p.Arg = "COLOUR"
		}
	}
	p.Uniform = true
	return p
}

func takesColour(u shader.Uniform) bool { return u.Type == "vec3" || u.Type == "vec4" }

// numbers is a uniform's value. Its range is only a slider's, and a word stays as it was written.
func numbers(u shader.Uniform) setting.Value {
	size, noun := len(u.Default), "number"
	if u.Kind != shader.Float {
		noun = "whole number"
	}
	allowed := "a " + noun
	if size > 1 {
		allowed = fmt.Sprintf("%d %ss, as in %s", size, noun, joinNumbers(u.Default))
	}
	if takesColour(u) {
		allowed += ", or " + setting.Colours
	}
	v := setting.Of(new(string), allowed, func(text string) (string, bool) {
		if _, isColour := setting.ParseColour(text); isColour {
			return text, takesColour(u)
		}
		if directions[strings.ToLower(text)] != nil {
			return strings.ToLower(text), u.Type == "vec2"
		}
		given, ok := Numbers(text, size)
		fraction := func(n float64) bool { return n != math.Trunc(n) }
		return joinNumbers(given), ok && (u.Kind == shader.Float || !slices.ContainsFunc(given, fraction))
	}, func(text string) string { return text })
	v.Range = &setting.Range{Least: u.Low, Most: u.High, Step: u.Step}
	v.Next = func(steps int) string {
		next, _ := Numbers(v.Get(), size)
		for i, n := range next {
			next[i] = min(max(n, u.High), max(min(n, u.Low), v.Range.Round(n+float64(steps)*u.Step)))
		}
		return joinNumbers(next)
	}
	return v
}

// directions are words for a vec2, whose y points up.
var directions = map[string][]float64{"left": {-1, 0}, "right": {1, 0}, "up": {0, 1}, "down": {0, -1}}

// Numbers reads so many that colons part, or one that stands for all, or a colour, a direction or a switch.
func Numbers(text string, size int) (numbers []float64, ok bool) {
	if directions[text] != nil {
		return slices.Clone(directions[text]), size == 2
	}
	if c, isColour := setting.ParseColour(text); isColour && size <= 4 {
		return []float64{float64(c.R) / 255, float64(c.G) / 255, float64(c.B) / 255, 1}[:size], true
	}
	for part := range strings.SplitSeq(strings.NewReplacer("true", "1", "false", "0").Replace(text), ":") {
		n, err := strconv.ParseFloat(strings.TrimSpace(part), 64)
		if err != nil || !(math.Abs(n) <= math.MaxFloat32) {
			return nil, false
		}
		numbers = append(numbers, n)
	}
	if len(numbers) == 1 {
		return slices.Repeat(numbers, size), true
	}
	return numbers, len(numbers) == size
}

func joinNumbers(numbers []float64) string {
	texts := make([]string, len(numbers))
	for i, n := range numbers {
		texts[i] = setting.FormatFloat(n)
	}
	return strings.Join(texts, ":")
}

// source is a picture, a built-in schema or a preset of one.
func source(name, help string) Param {
	const none = "none"
	return Param{Name: name, Arg: "NAME", Help: help, Default: none, picture: true, variable: func() setting.Value {
		choices := []string{none}
		for _, name := range append(schema.Names(), "picture") {
			choices = append(choices, schema.Prefix+name)
		}
		v := setting.Of(new(string), "a picture's file, a builtin: schema or a preset of one",
			func(text string) (string, bool) {
				if lower := strings.ToLower(text); slices.Contains(choices, lower) {
					return lower, true
				}
				return text, namesFile(text) && !strings.Contains(text, "\x00")
			}, func(text string) string { return text }).Among(choices...)
		v.IsPath = namesFile
		return v
	}}
}
