package transition

import (
	"image"
	"slices"
	"sync"
	"time"

	"golang.org/x/image/colornames"

	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/compute/timing"
	"github.com/fxdemo/fxdemo/internal/draw/move"
	"github.com/fxdemo/fxdemo/internal/draw/shader"
)

// shaderPrefix starts the names of our own shaders.
const shaderPrefix = "shader:"

var (
	steering = source("schema", "of a shader: a schema, which gives each pixel its own progress")

	// shaderParams are those that a shader takes, unless a uniform has the name.
	shaderParams = []Param{
		easing("linear"), steering,
		ofSchema(number("softness", steeredSoftness, share(0.02), softness.Help)), ofSchema(invert),
	}
)

// steeredSoftness leaves a shader room to show.
const steeredSoftness = 0.5

func ofSchema(p Param) Param {
	p.ofSchema = true
	return p
}

// ownShaders returns a kind for each embedded file. It is compiled when it is first named.
func ownShaders() (kinds []*kind) {
	for _, name := range shader.Names() {
		compile := sync.OnceValue(func() *kind { return shaderKind(shaderPrefix+name, shader.Own(name)) })
		kinds = append(kinds, &kind{name: shaderPrefix + name, compile: compile})
	}
	return kinds
}

// shaderKind returns the kind that a program is. A file's has no name.
func shaderKind(name string, program *shader.Program) *kind {
	k := &kind{name: name, help: program.Help(), source: Shader, whole: !program.Local(), program: program}
	for _, u := range program.Uniforms() {
		k.params = append(k.params, uniform(u))
	}
	for _, p := range shaderParams {
		if !slices.ContainsFunc(k.params, func(u Param) bool { return u.Name == p.Name }) {
			k.params = append(k.params, p)
		}
	}
	return k
}

func (s Spec) isUniform(name string) bool {
	p, _ := s.kind.param(name)
	return p.Uniform
}

// steered reports whether it is a shader that has been given a schema.
func (s Spec) steered() bool {
	return s.Source() == Shader && !s.isUniform(steering.Name) && s.Get(steering.Name) != steering.Default
}

// A shaded is a shader that is open.
type shaded struct {
	*shader.Transition
	report func(error) // nil once it has been called
}

func (s Spec) openShader(stage Stage) (*shaded, error) {
	settings := shader.Settings{
		Values: map[string][]float64{}, Pictures: stage.Samplers, Levels: stage.Levels, Softness: steeredSoftness,
		Budget: stage.Budget,
	}
	if !s.isUniform("softness") {
		settings.Softness = s.Number("softness")
	}
	for _, u := range s.kind.program.Uniforms() {
		if s.Has(u.Name) && u.Kind != shader.Sampler {
			settings.Values[u.Name], _ = Numbers(s.Get(u.Name), len(u.Default)) // it has been checked
		}
	}
	t, err := s.kind.program.Open(stage.View, settings)
	return &shaded{t, stage.Report}, err
}

func (s *shaded) Mix(dst, from, to *image.RGBA, was, elapsed, total time.Duration) []image.Rectangle {
	changed := s.Transition.Mix(dst, from, to, was, elapsed, total)
	if err := s.Err(); err != nil && s.report != nil {
		s.report(err)
		s.report = nil
	}
	return changed
}

// Cost estimates the CPU time of a shader's slowest frame, and finds a loop that runs away.
func (s Spec) Cost(stage Stage) (time.Duration, error) {
	t, err := s.openShader(stage)
	if err != nil {
		return 0, err
	}
	return t.Cost(), t.Err()
}

// A shaderMask gives a shader an alpha. It draws red to green, and takes away what black to black draws,
// so that the shader's own light and paint do not count. The alpha is red's share of the rest.
type shaderMask struct {
	*shaded
	view                           pixels.View
	red, green, black, drawn, dark *image.RGBA // made when the alpha is first asked for
}

func (m *shaderMask) Alpha(dst *image.Alpha, elapsed, total time.Duration) {
	if m.red == nil {
		m.red, m.green, m.black = m.view.Plain(colornames.Red), m.view.Plain(colornames.Lime), m.view.Plain(colornames.Black)
		m.drawn, m.dark = m.view.Canvas(), m.view.Canvas()
	}
	m.Mix(m.drawn, m.red, m.green, timing.Never, elapsed, total)
	m.Mix(m.dark, m.black, m.black, timing.Never, elapsed, total)
	m.view.Order(m.drawn)
	m.view.Order(m.dark)
	unseen := 255 * (1 - move.Progress(elapsed, total)) // where neither picture shows, it crossfades
	for y := range dst.Rect.Dy() {
		drawn, dark, row := m.drawn.Pix[y*m.drawn.Stride:], m.dark.Pix[y*m.dark.Stride:], dst.Pix[y*dst.Stride:]
		for x := range dst.Rect.Dx() {
			row[x] = redShare(int(drawn[4*x])-int(dark[4*x]), int(drawn[4*x+1])-int(dark[4*x+1]), uint8(unseen))
		}
	}
}

// A steeredShader also has a schema to show.
type steeredShader struct {
	*shaderMask
	levels *image.Gray16
}

func (s steeredShader) Level(x, y int) uint16 {
	if !image.Pt(x, y).In(s.view.Tile) {
		return 0
	}
	return s.levels.Gray16At(x, y).Y
}

func newShader(s Spec, stage Stage) (Transition, error) {
	t, err := s.openShader(stage)
	mask := &shaderMask{shaded: t, view: stage.View}
	if stage.Levels != nil {
		return steeredShader{mask, stage.Levels}, err
	}
	return mask, err
}
