package shader

import (
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
)

// A writer makes random GLSL, and beside it closures that do the same for one pixel in float64.
type writer struct {
	*rand.Rand
	functions []statement
	loops     int // that are open
	counters  int // that have been named
}

func newWriter(seed int) *writer { return &writer{Rand: rand.New(rand.NewPCG(uint64(seed), 7))} }

// A pixel has the variables: an array, then a global.
type pixel struct {
	v      [4]float64
	global *float64
}

type expression struct {
	text string
	of   func(*pixel) float64
}

type jump int

const (
	onwards jump = iota
	breaks
	continues
	returns
)

// A statement that returns leaves the result in the pixel's first variable.
type statement struct {
	text string
	run  func(*pixel) jump
}

func truth(b bool) float64 {
	if b {
		return 1
	}
	return 0
}

// A form is an expression with holes, and what it does.
type form struct {
	text string
	of   func(x, y, z float64) float64
}

// exact forms keep to small multiples of 1/8, which neither precision rounds.
var exact = []form{
	{"(X + Y)", func(x, y, _ float64) float64 { return x + y }},
	{"(X - Y)", func(x, y, _ float64) float64 { return x - y }},
	{"(mod(X, 8.) * floor(mod(Y, 5.) - 2.))", func(x, y, _ float64) float64 {
		return mod(x, 8) * math.Floor(mod(y, 5)-2)
	}},
	{"min(X, Y)", func(x, y, _ float64) float64 { return min(x, y) }},
	{"abs(-X)", func(x, _, _ float64) float64 { return math.Abs(x) }},
	{"fract(X)", func(x, _, _ float64) float64 { return mod(x, 1) }},
	{"float(int(X) / 3)", func(x, _, _ float64) float64 { return float64(int(x) / 3) }},
	{"mix(X, Y, step(Z, 2.))", func(x, y, z float64) float64 { return x + (y-x)*truth(z <= 2) }},
	{"dot(vec3(X, Y, Z).zx, vec2(1, -1))", func(x, _, z float64) float64 { return z - x }},
}

// smooth forms have no step, at which the last bit would matter.
var smooth = []form{
	{"(X * Y - Z)", func(x, y, z float64) float64 { return x*y - z }},
	{"((1. - X) * .75 + Y)", func(x, y, _ float64) float64 { return (1-x)*0.75 + y }},
	{"(X / (1. + abs(Y)))", func(x, y, _ float64) float64 { return x / (1 + math.Abs(y)) }},
	{"sin(X * 3.)", func(x, _, _ float64) float64 { return math.Sin(3 * x) }},
	{"tan(cos(X))", func(x, _, _ float64) float64 { return math.Tan(math.Cos(x)) }},
	{"asin(.9 * sin(X))", func(x, _, _ float64) float64 { return math.Asin(0.9 * math.Sin(x)) }},
	{"acos(.9 * tanh(X))", func(x, _, _ float64) float64 { return math.Acos(0.9 * math.Tanh(x)) }},
	{"atan(abs(X) + .5, Y)", func(x, y, _ float64) float64 { return math.Atan2(math.Abs(x)+0.5, y) }},
	{"exp(-abs(X))", func(x, _, _ float64) float64 { return math.Exp(-math.Abs(x)) }},
	{"log(.5 + abs(X))", func(x, _, _ float64) float64 { return math.Log(0.5 + math.Abs(x)) }},
	{"pow(.5 + abs(X), sin(Y))", func(x, y, _ float64) float64 { return math.Pow(0.5+math.Abs(x), math.Sin(y)) }},
	{"pow(sin(X), 5.)", func(x, _, _ float64) float64 { return math.Pow(math.Sin(x), 5) }},
	{"clamp(X, -.5, abs(Y))", func(x, y, _ float64) float64 { return min(max(x, -0.5), math.Abs(y)) }},
	{"mix(X, Y, cos(Z))", func(x, y, z float64) float64 { return x + (y-x)*math.Cos(z) }},
	{"length(vec3(X, Y, Z))", func(x, y, z float64) float64 { return math.Sqrt(x*x + y*y + z*z) }},
	{"(mat2(X, 1, Y, 2) * vec2(.5, Z)).x", func(x, y, z float64) float64 { return x/2 + y*z }},
	{"smoothstep(1., -1., X)", func(x, _, _ float64) float64 {
		t := min(max((1-x)/2, 0), 1)
		return t * t * (3 - 2*t)
	}},
}

func mod(x, y float64) float64 { return x - y*math.Floor(x/y) }

func (w *writer) expression(forms []form, depth int) expression {
	if depth == 0 || w.IntN(6) == 0 {
		switch i := w.IntN(7); i {
		case 4:
			return expression{"global", func(p *pixel) float64 { return *p.global }}
		case 5, 6:
			x := float64(w.IntN(32)) / 8
			return expression{fmt.Sprintf("%.3f", x), func(*pixel) float64 { return x }}
		default:
			return expression{fmt.Sprintf("v[%d]", i), func(p *pixel) float64 { return p.v[i] }}
		}
	}
	f := forms[w.IntN(len(forms))]
	x, y, z := w.expression(forms, depth-1), w.expression(forms, depth-1), w.expression(forms, depth-1)
	return expression{
		strings.NewReplacer("X", x.text, "Y", y.text, "Z", z.text).Replace(f.text),
		func(p *pixel) float64 { return f.of(x.of(p), y.of(p), z.of(p)) },
	}
}

// condition may call a function, whose effects then hang on && and ||.
func (w *writer) condition(depth int) expression {
	x, y := w.expression(exact, 1), w.expression(exact, 1)
	switch kind := w.IntN(6); {
	case kind == 0 && len(w.functions) > 0:
		i := w.IntN(len(w.functions))
		f := w.functions[i]
		return expression{fmt.Sprintf("f%d(v) > 4.", i), func(p *pixel) float64 {
			callee := *p
			f.run(&callee)
			result := callee.v[0]
			if i%2 == 0 { // which has inout
				p.v = callee.v
			}
			return truth(result > 4)
		}}
	case kind == 1 && depth > 0:
		x, y = w.condition(depth-1), w.condition(depth-1)
		return expression{"(" + x.text + " && " + y.text + ")", func(p *pixel) float64 {
			return truth(x.of(p) != 0 && y.of(p) != 0)
		}}
	case kind == 2 && depth > 0:
		x, y = w.condition(depth-1), w.condition(depth-1)
		return expression{"(!(" + x.text + ") || " + y.text + ")", func(p *pixel) float64 {
			return truth(x.of(p) == 0 || y.of(p) != 0)
		}}
	}
	return expression{x.text + " < " + y.text, func(p *pixel) float64 { return truth(x.of(p) < y.of(p)) }}
}

func (w *writer) block(depth int) statement {
	var list []statement
	text := "{\n"
	for range 1 + w.IntN(3) {
		list = append(list, w.statement(depth))
		text += list[len(list)-1].text + "\n"
	}
	return statement{text + "}", func(p *pixel) jump {
		for _, s := range list {
			if j := s.run(p); j != onwards {
				return j
			}
		}
		return onwards
	}}
}

func (w *writer) statement(depth int) statement {
	x, at := w.expression(exact, 2), w.expression(exact, w.IntN(2))
	switch kind := w.IntN(8); {
	case kind < 2 && depth > 0:
		c, then, otherwise := w.condition(2), w.block(depth-1), w.block(depth-1)
		return statement{"if (" + c.text + ") " + then.text + " else " + otherwise.text, func(p *pixel) jump {
			if c.of(p) != 0 {
				return then.run(p)
			}
			return otherwise.run(p)
		}}
	case kind < 4 && depth > 0:
		return w.loop(depth, at)
	case kind == 4:
		c, j := w.condition(1), returns
		if w.loops > 0 {
			j = breaks + jump(w.IntN(3))
		}
		text := []string{breaks: "break;", "continue;", "return v[0];"}[j]
		return statement{"if (" + c.text + ") " + text, func(p *pixel) jump {
			return j * jump(c.of(p))
		}}
	case kind == 5:
		return statement{"global = mod(global + " + x.text + ", 16.);", func(p *pixel) jump {
			*p.global = mod(*p.global+x.of(p), 16)
			return onwards
		}}
	}
	return statement{"v[int(mod(" + at.text + ", 4.))] = mod(" + x.text + ", 16.);", func(p *pixel) jump {
		p.v[int(mod(at.of(p), 4))] = mod(x.of(p), 16)
		return onwards
	}}
}

// loop goes round up to five times. How often may be constant, or change as it goes.
func (w *writer) loop(depth int, limit expression) statement {
	w.loops, w.counters = w.loops+1, w.counters+1
	name, kind, body := fmt.Sprint("i", w.counters), w.IntN(3), w.block(depth-1)
	w.loops--
	text := []string{
		"for (int I = 0; I < N; I++) BODY", "{ int I = -1; while (++I < N) BODY }", "{ int I = 0; do BODY while (++I < N); }",
	}[kind]
	text = strings.NewReplacer("I", name, "N", "int(mod("+limit.text+", 6.))", "BODY", body.text).Replace(text)
	return statement{text, func(p *pixel) jump {
		for i := 0; kind == 2 && i == 0 || i < int(mod(limit.of(p), 6)); i++ {
			switch body.run(p) {
			case breaks:
				return onwards
			case returns:
				return returns
			}
		}
		return onwards
	}}
}

const inputs = "float v[4] = float[](floor(uv.x * 128.) / 8., floor(uv.y * 32.) / 2., progress * 4., 3.);\n"

func inputsAt(x, y int) *pixel {
	return &pixel{[4]float64{float64(x) / 8, float64(31-y) / 2, 2, 3}, new(float64)}
}

// program returns a shader whose colour is three of the variables, in eighths.
func (w *writer) program() statement {
	text := "float global = 0.;\n"
	for i := range 3 {
		f := w.block(1 + i)
		text += fmt.Sprintf("float f%d(%s float v[4]) { %s return v[0]; }\n", i, []string{"inout", "in"}[i%2], f.text)
		w.functions = append(w.functions, f)
	}
	text += function(inputs + "f2(v);\nreturn vec4(vec3(v[0], mod(v[1] + v[2] + v[3], 16.), global) * 8. / 255., 1.);")
	return statement{text, w.functions[2].run}
}

var randomSize = image.Pt(128, 32)

func TestRandomControlFlowIsThatOfOnePixelAtATime(t *testing.T) {
	t.Parallel()
	for seed := range 100 {
		program := newWriter(seed).program()
		got := frame(t, compile(t, program.text), randomSize, Settings{}, 500)
		for i := seed % 13; i < randomSize.X*randomSize.Y; i += 13 {
			x, y := i%randomSize.X, i/randomSize.X
			p := inputsAt(x, y)
			program.run(p)
			c, want := got.RGBAAt(x, y), [3]float64{8 * p.v[0], 8 * mod(p.v[1]+p.v[2]+p.v[3], 16), 8 * *p.global}
			if [3]float64{float64(c.R), float64(c.G), float64(c.B)} != want {
				t.Fatalf("seed %d at %d, %d gives %v, want %v:\n%s", seed, x, y, c, want, program.text)
			}
		}
	}
}

func TestRandomExpressionsAreRight(t *testing.T) {
	t.Parallel()
	for seed := range 120 {
		e := newWriter(seed).expression(smooth, 4)
		source := "float global = 0.;" + function(inputs+"v[0] /= 8.; v[1] /= 8.; float x = "+e.text+";\n"+
			"return vec4(.5 + .5 * sin(vec3(x, 16. * x, 0)), 1.);")
		got := frame(t, compile(t, source), randomSize, Settings{}, 500)
		for i := seed % 29; i < randomSize.X*randomSize.Y; i += 29 {
			x, y := i%randomSize.X, i/randomSize.X
			p := inputsAt(x, y)
			p.v[0], p.v[1] = p.v[0]/8, p.v[1]/8
			c, want := got.RGBAAt(x, y), e.of(p)
			if math.Abs(float64(c.R)-127.5*(1+math.Sin(want))) > 1 || math.Abs(float64(c.G)-127.5*(1+math.Sin(16*want))) > 1 {
				t.Fatalf("seed %d at %d, %d gives %v for %g:\n%s", seed, x, y, c, want, e.text)
			}
		}
	}
}
