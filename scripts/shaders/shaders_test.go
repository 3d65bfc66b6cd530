//go:build linux

package main

import (
	"image"
	"os"
	"regexp"
	"testing"

	"github.com/fxdemo/fxdemo/internal/draw/shader"
	"github.com/fxdemo/fxdemo/internal/testkit"
	"github.com/fxdemo/fxdemo/scripts/shaders/collection"
)

// These tests need npm and Mesa, and fail without them.

func testRig(t *testing.T) *rig {
	r, err := newRig(image.Pt(326, 184))
	testkit.Must(t, err)
	return r
}

// agree fails the test if at any moment two shaders are a mean of a level apart: ours of the
// first source, and Mesa's of the second.
func (r *rig) agree(t *testing.T, name, ours, theirs string) {
	t.Helper()
	program, err := r.open(name, ours)
	testkit.Must(t, err)
	testkit.Must(t, r.use(program, theirs))
	for _, progress := range []float64{0.07, 0.23, 0.41, 0.58, 0.77, 0.94} {
		r.draw(progress)
		r.mesa.Draw(progress)
		if _, mean := testkit.Difference(r.dst, r.mesa.Frame()); mean >= 1 {
			t.Errorf("%s at %g is a mean of %.2f levels from Mesa", name, progress, mean)
		}
	}
	testkit.Must(t, r.ours.Err())
}

// A hash with sin multiplies it by one of these, so that its last bit is noise. With a small
// factor in their place, such a shader can be held to the same mark as the rest.
var hashFactor = regexp.MustCompile(`\b(43758|12345)\.545\d+`)

// Mesa's acos is out by up to 0.0002, which ButterflyWaveScrawler multiplies by 120. Its atan is closer.
const closerAcos = "#define acos(x) atan(sqrt(1. - (x) * (x)), x)\n"

func TestCollectionAgreesWithMesa(t *testing.T) {
	all, err := collection.Load()
	testkit.Must(t, err)
	r := testRig(t)
	for _, c := range all {
		source, prefix := hashFactor.ReplaceAllString(c.Source, "0.6"), ""
		if c.Name == "ButterflyWaveScrawler" {
			prefix = closerAcos
		}
		r.agree(t, c.Name, source, prefix+source)
	}
}

func TestOwnShadersAgreeWithMesa(t *testing.T) {
	r := testRig(t)
	for _, name := range shader.Names() {
		r.agree(t, name, shader.Source(name), shader.Source(name))
	}
}

// The file draws white if all its assertions hold, so Mesa confirms what they expect.
func TestMesaReadsTheLanguageAlike(t *testing.T) {
	source, err := os.ReadFile("../../internal/draw/shader/testdata/language.glsl")
	testkit.Must(t, err)
	testRig(t).agree(t, "language.glsl", string(source), string(source))
}

func TestBuiltinsAgreeWithMesa(t *testing.T) {
	r := testRig(t)
	for _, colour := range []string{
		"radians(p * 50.) + degrees(q * .01)", "sin(p * 9.) * cos(q * 7.)", "tan(p)", "asin(p) + acos(q) - 1.5",
		"atan(p * 5.) * .6", "atan(p, q) * .3", "pow(abs(p), q + 1.)", "exp(p) * exp2(q) - 1.",
		"log(p + 1.1) * .3 + log2(q + 1.1) * .2", "sqrt(abs(p)) - inversesqrt(q + 2.)", "sign(p) * abs(q)",
		"(floor(p * 3.) + ceil(q * 3.) + trunc(p * 5.) + round(q * 4.)) * .1", "fract(p * 3.) - mod(q, .3)",
		"mod(p, q - 1.2)", "min(p, q) + max(p, .2) * clamp(q, -.3, .6)", "mix(p, q, p.x) + mix(q, p, q) * .3",
		"mix(p, q, lessThan(p, q))", "step(p, q) - step(.3, p)", "smoothstep(-.5, .7, p) - smoothstep(p, p + 1., q)",
		"vec3(length(p), distance(p, q), dot(p, q)) - .7", "cross(p, q)", "normalize(p)", "faceforward(p, q, p.zxy)",
		"reflect(p, normalize(q))", "refract(normalize(p), normalize(q), 1.3)", "sinh(p) * tanh(q * 3.) + cosh(q) - 1.3",
		"matrixCompMult(m, transpose(m)) * q", "p * m * m", "(m * mat3(q, p.yzx, p))[int(uv.x * 3.)]",
		"vec3(any(greaterThan(p, q)), all(lessThanEqual(p, q + .5)), not(greaterThanEqual(p, q)).y)",
		"vec3(equal(ivec3(p * 3.), ivec3(q * 3.))) - vec3(notEqual(ivec3(p * 2.), ivec3(0)))",
		"vec3(ivec3(p * 40.) / 7 + ivec3(abs(q) * 40.) % 5) * .1",
		"vec3(gl_FragCoord.xy / resolution, fract(gl_FragCoord.x))",
		"texture2D(s, p.xy).rgb - texture2DProj(s, vec3(uv, 2.)).rgb + texture2DProj(s, vec4(uv, 9., 1.5)).rgb",
	} {
		source := `uniform sampler2D s; uniform vec2 resolution;
			vec4 transition(vec2 uv) {
				vec3 p = vec3(uv, progress) * 1.98 - .99, q = vec3(uv.y * uv.x, 1. - uv.x, uv.y * progress) * 1.9 - .93;
				mat3 m = mat3(p, q, p * q);
				return vec4(.5 + .5 * (` + colour + `), 1.);
			}`
		r.agree(t, colour, source, source)
	}
}
