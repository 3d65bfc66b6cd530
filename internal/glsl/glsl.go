// Package glsl compiles a shader in the GL Transition format for the CPU. Each pass is a package:
//
//	scan        text to tokens
//	preprocess  # lines and macros
//	parse       tokens to a tree (syntax)
//	check       names and types (types, builtin)
//	lower       the tree to operations on single floats (ir)
//	specialise  that code to the little of it that a part of a frame needs
//	machine     registers, and the kernels that run it
//
// This package knows the format: what a shader is given, where its defaults are
// written, and how its function makes a pixel.
package glsl

import (
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/fxdemo/fxdemo/internal/glsl/check"
	"github.com/fxdemo/fxdemo/internal/glsl/parse"
	"github.com/fxdemo/fxdemo/internal/glsl/preprocess"
	"github.com/fxdemo/fxdemo/internal/glsl/scan"
	"github.com/fxdemo/fxdemo/internal/glsl/syntax"
	"github.com/fxdemo/fxdemo/internal/glsl/token"
	"github.com/fxdemo/fxdemo/internal/glsl/types"
)

// MaxSource is how many bytes a shader's file may have.
const MaxSource = 256 << 10

// prelude is what every shader is given. A shader may declare its uniforms again.
const prelude = `
uniform float progress, ratio;
uniform vec2 resolution;
uniform sampler2D from, to;
vec4 getFromColor(vec2 uv) { return texture2D(from, uv); }
vec4 getToColor(vec2 uv) { return texture2D(to, uv); }

uniform vec4 gl_FragCoord;
const bool gl_FrontFacing = true;
const struct gl_DepthRangeParameters { float near, far, diff; } gl_DepthRange = gl_DepthRangeParameters(0, 1, 1);
const int gl_MaxVertexAttribs = 8, gl_MaxVertexUniformVectors = 128, gl_MaxVaryingVectors = 8,
	gl_MaxVertexTextureImageUnits = 0, gl_MaxCombinedTextureImageUnits = 16, gl_MaxTextureImageUnits = 16,
	gl_MaxFragmentUniformVectors = 256, gl_MaxDrawBuffers = 1;
`

// A Shader is a file that has been checked. Nothing changes it.
type Shader struct {
	token.File
	Help     string    // its first comment, unless that only names an author or a licence
	Uniforms []Uniform // its own, in the order of the file

	code       []syntax.Stmt
	given      []*syntax.Var // the prelude's uniforms, each time that they are declared
	own        []*syntax.Var
	transition *syntax.Function
}

// Parse reads and checks a shader. Its error is a *token.Error.
func Parse(name string, source []byte) (*Shader, error) {
	s := &Shader{File: token.File{Name: name}}
	if len(source) > MaxSource {
		return nil, s.Errorf(1, "the file is larger than %d kB", MaxSource>>10)
	}
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), source) // what it cannot read becomes U+FFFD
	s.Text = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u00a0", " ").Replace(string(text))
	if err := s.Catch(s.parse); err != nil {
		return nil, err
	}
	return s, nil
}

func (s *Shader) parse() {
	tokens, _ := scan.Tokens(prelude, 0)
	given := parse.File(tokens)

	tokens, comments := scan.Tokens(s.Text, 1)
	macros := preprocess.New(s.Text)
	own := parse.File(macros.Run(tokens))

	checker := check.New()
	checker.File(given)
	checker.File(own)

	s.code, s.transition = slices.Concat(given, own), entry(own, tokens[len(tokens)-1].Pos)
	r := reader{Shader: s, comments: comments, macros: macros, checker: checker}
	r.read()
}

// entry finds the function that draws a pixel.
func entry(file []syntax.Stmt, end token.Pos) *syntax.Function {
	for _, statement := range file {
		f, ok := statement.(*syntax.Function)
		if !ok || f.Body == nil || token.Suggest(f.Name, []string{"transition"}) == "" {
			continue
		}
		if end = f.Place(); f.Name == "transition" && f.Type == types.Vector(types.KindFloat, 4) && len(f.Parameters) == 1 &&
			f.Parameters[0].Vars[0].Type == types.Vector(types.KindFloat, 2) {
			return f
		}
	}
	token.Fail(end, "a GL transition must define vec4 transition(vec2 uv)")
	return nil
}
