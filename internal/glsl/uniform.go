package glsl

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/fxdemo/fxdemo/internal/compute/kernel"
	"github.com/fxdemo/fxdemo/internal/glsl/check"
	"github.com/fxdemo/fxdemo/internal/glsl/parse"
	"github.com/fxdemo/fxdemo/internal/glsl/preprocess"
	"github.com/fxdemo/fxdemo/internal/glsl/scan"
	"github.com/fxdemo/fxdemo/internal/glsl/syntax"
	"github.com/fxdemo/fxdemo/internal/glsl/token"
	"github.com/fxdemo/fxdemo/internal/glsl/types"
)

// How many uniforms a shader may have, and how many of them may be samplers.
const (
	MaxUniforms = 1024
	MaxSamplers = 16
)

// A Uniform is a scalar, a vector, a matrix or a sampler that is set from outside. As
// in OpenGL, an array or a struct is listed by its parts: weights[0], light.colour.
type Uniform struct {
	Name      string
	Type      *types.Type
	Default   []float32
	Low, High float64 // the range that its comment gives; both are 0 if it gives none
	Help      string
}

// A reader finds what a shader's comments say of its uniforms. In full that is
//
//	uniform float strength; // = 0.5; // 0..2 how far the picture bends
type reader struct {
	*Shader
	comments []token.Token
	macros   *preprocess.Preprocessor
	checker  *check.Checker
	samplers int
}

func (r *reader) read() {
	if len(r.comments) > 0 && strings.TrimSpace(r.Text[:r.comments[0].Pos-1]) == "" {
		r.Help = help(r.comments[0].Text)
	}
	for _, statement := range r.code {
		d, ok := statement.(*syntax.Declaration)
		for i := 0; ok && i < len(d.Vars) && d.Vars[i].Uniform; i++ {
			v := d.Vars[i]
			repeats := func(given *syntax.Var) bool { return given.Name == v.Name && given.Type == v.Type }
			if v.Pos == 0 || slices.ContainsFunc(r.given, repeats) {
				r.given = append(r.given, v)
			} else {
				r.own = append(r.own, v)
				r.list(v.Pos, r.describe(d, i))
			}
		}
	}
}

// list adds a uniform, or else its parts.
func (r *reader) list(pos token.Pos, u Uniform) {
	part := func(name string, t *types.Type, offset int) {
		r.list(pos, Uniform{u.Name + name, t, u.Default[offset:][:t.Size:t.Size], u.Low, u.High, u.Help})
	}
	switch u.Type.Kind {
	case types.KindArray:
		for i := range u.Type.Len {
			part(fmt.Sprintf("[%d]", i), u.Type.Element, i*u.Type.Element.Size)
		}
	case types.KindStruct:
		for _, f := range u.Type.Fields {
			part("."+f.Name, f.Type, f.Offset)
		}
	default:
		if r.Uniforms = append(r.Uniforms, u); u.Type.Opaque {
			r.samplers++
		}
	}
	if len(r.Uniforms) > MaxUniforms || r.samplers > MaxSamplers || len(u.Name) > MaxUniforms {
		token.Fail(pos, "a shader may have %d uniforms, of which %d may be samplers", MaxUniforms, MaxSamplers)
	}
}

// describe reads the comments of one name in a declaration: those that follow the name,
// then those that follow the whole on its last line, and for help the one above.
func (r *reader) describe(d *syntax.Declaration, i int) Uniform {
	v, next := d.Vars[i], d.End
	if i+1 < len(d.Vars) {
		next = d.Vars[i+1].Pos
	}
	u := Uniform{Name: v.Name, Type: v.Type, Default: v.Constant}
	for k := r.commentAfter(v.Pos); k < r.commentAfter(next); k++ {
		r.comment(&u, r.comments[k])
	}
	const most = 3 // comments after the whole
	for k, end := r.commentAfter(d.End), d.End+1; k < min(len(r.comments), r.commentAfter(d.End)+most); k++ {
		if end > r.comments[k].Pos || strings.TrimLeft(r.Text[end-1:r.comments[k].Pos-1], " \t;") != "" {
			break
		}
		r.comment(&u, r.comments[k])
		end = r.comments[k].After()
	}
	if k := r.commentAfter(d.Place()) - 1; u.Help == "" && k >= 0 && r.comments[k].First && r.comments[k].Pos > 1 &&
		strings.Trim(r.Text[r.comments[k].After()-1:d.Place()-1], " \t") == "\n" {
		u.Help = help(r.comments[k].Text)
	}
	given := slices.IndexFunc(r.given, func(given *syntax.Var) bool { return given.Name == v.Name })
	if u.Default == nil && given >= 0 { // it would be left at 0
		token.Fail(v.Pos, "%s is given as %s, not as %s", v.Name, r.given[given].Type, v.Type)
	}
	if u.Default == nil {
		u.Default = make([]float32, u.Type.Size)
	}
	if low, high := slices.Min(u.Default), slices.Max(u.Default); !(-math.MaxFloat32 <= low && high <= math.MaxFloat32) {
		token.Fail(v.Pos, "the default of %s is not a finite number", v.Name)
	}
	return u
}

func (r *reader) commentAfter(pos token.Pos) int {
	i, _ := slices.BinarySearchFunc(r.comments, pos, func(c token.Token, pos token.Pos) int { return int(c.Pos - pos) })
	return i
}

var (
	defaultMark = regexp.MustCompile(`^/[/*](?:.*?//)??[\s;]*(?i:default\s*)?=`)
	defaultEnd  = regexp.MustCompile(`;|//|/\*|\*/|$`)
	rangeOf     = regexp.MustCompile(`[\[(]?(-?\d*\.?\d+) ?\.\. ?(-?\d*\.?\d+)[\])]?`)
	credit      = regexp.MustCompile(`(?i)^(authors?|licen[cs]e|copyright)\b`)
)

func (r *reader) comment(u *Uniform, comment token.Token) {
	const longest = 2000 // bytes of a comment that are read
	text := comment.Text[:min(len(comment.Text), longest)]
	if at := rangeOf.FindStringSubmatchIndex(text); at != nil {
		low, _ := strconv.ParseFloat(text[at[2]:at[3]], 64)
		if high, _ := strconv.ParseFloat(text[at[4]:at[5]], 64); low < high && high-low < 1e30 && u.Low == u.High {
			u.Low, u.High, text = low, high, text[:at[0]]+";"+text[at[1]:]
		}
	}
	if start := len(defaultMark.FindString(text)); start > 0 {
		if u.Default != nil {
			return
		}
		end := start + defaultEnd.FindStringIndex(text[start:])[0]
		if !u.Type.Opaque {
			end = start + r.value(u, text[start:end], comment.Pos+token.Pos(start))
		}
		text = text[end:]
	}
	u.Help = cmp.Or(u.Help, help(text))
}

// value reads a default, and returns its length. It is the longest constant with which the
// text starts, since a remark may follow.
func (r *reader) value(u *Uniform, text string, pos token.Pos) (length int) {
	tokens, _ := scan.Tokens(text, pos)
	var x syntax.Expr
	_ = token.File{}.Catch(func() { // the first mistake is where the remark starts
		open, end := 0, len(tokens)-1
		for n, t := range tokens[:end] {
			if opens(t) {
				open++
			} else if t.Text == ")" || t.Text == "]" {
				open--
			}
			if open != 0 || t.Kind == token.Symbol && t.Text != ")" || t.Kind == token.Name && opens(tokens[n+1]) {
				continue
			}
			candidate := parse.Expression(r.macros.Run(append(tokens[:n+1:n+1], tokens[end])))
			if value := r.checker.Value(candidate); value != nil {
				x, u.Default, length = candidate, value, int(t.After()-pos)
			}
		}
	})
	if x == nil || decimalComma.MatchString(text[length:]) || dashedRemark.MatchString(text) {
		token.Fail(max(pos, tokens[0].Pos), "the default of %s must be a constant %s, as GLSL writes it", u.Name, u.Type)
	}
	switch given := x.Info().Type; {
	case given.Is(u.Type):
	case given.Basic() && u.Type.Basic() && (given.Size == u.Type.Size || given.Size == 1 && !u.Type.IsMatrix()):
		u.Default = slices.Repeat(u.Default, u.Type.Size/given.Size)
	default:
		token.Fail(tokens[0].Pos, "this default is %s, but %s is %s", given, u.Name, u.Type)
	}
	for i, number := range u.Default {
		u.Default[i] = convert(u.Type, number)
	}
	return length
}

func opens(t token.Token) bool { return t.Text == "(" || t.Text == "[" }

var (
	decimalComma = regexp.MustCompile(`^, ?[-.\d]`)
	// dashedRemark matches "0.5 - 1.0 is the most", which could be a difference.
	dashedRemark = regexp.MustCompile(`^\s*-?[\d.]+ - [\d.]+\s+\pL`)
)

// convert returns a number as a component of a type would hold it.
func convert(t *types.Type, number float32) float32 {
	switch {
	case t.Kind == types.KindInt:
		return kernel.OpTrunc.Of(number, 0, 0)
	case t.Kind == types.KindBool && number != 0:
		return 1
	}
	return number
}

// help returns the first line that says anything in a comment, unless it is a credit.
func help(comment string) string {
	line, _, _ := strings.Cut(strings.TrimLeft(comment, "/*;:,- \t\n"), "\n")
	if line = strings.TrimRight(line, "/*; \t"); credit.MatchString(line) || strings.HasPrefix(line, "uniform ") {
		return ""
	}
	return token.Printable(line)
}
