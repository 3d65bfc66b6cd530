package builtin

import (
	"math"

	"github.com/fxdemo/fxdemo/internal/compute/kernel"
	"github.com/fxdemo/fxdemo/internal/glsl/ir"
)

// table follows chapter 8 of the GLSL ES 1.00 specification, and ends with what the
// desktop adds. Pictures have no mipmaps, so a bias or a level of detail changes nothing.
var table = map[string]row{
	"radians": {"F:F", each(scaled(math.Pi / 180))},
	"degrees": {"F:F", each(scaled(180 / math.Pi))},
	"sin":     {"F:F", op(kernel.OpSin)},
	"cos":     {"F:F", op(kernel.OpCos)},
	"tan":     {"F:F", each(tan)},
	"asin":    {"F:F", each(func(b *ir.Builder, x vector) ir.Value { return b.Do(kernel.OpAtan, x[0], leg(b, x[0])) })},
	"acos":    {"F:F", each(func(b *ir.Builder, x vector) ir.Value { return b.Do(kernel.OpAtan, leg(b, x[0]), x[0]) })},
	"atan":    {"F:F F:FF", each(atan)},

	"pow":         {"F:FF", each(pow)},
	"exp":         {"F:F", each(exp)},
	"log":         {"F:F", each(log)},
	"exp2":        {"F:F", op(kernel.OpExp2)},
	"log2":        {"F:F", op(kernel.OpLog2)},
	"sqrt":        {"F:F", op(kernel.OpSqrt)},
	"inversesqrt": {"F:F", each(inverseSqrt)},

	"abs":        {"F:F I:I", op(kernel.OpAbs)},
	"sign":       {"F:F I:I", each(sign)},
	"floor":      {"F:F", op(kernel.OpFloor)},
	"ceil":       {"F:F", each(ceil)},
	"fract":      {"F:F", op(kernel.OpFract)},
	"mod":        {"F:FF V:Vf", each(mod)},
	"min":        {"F:FF V:Vf I:II J:Ji", op(kernel.OpMin)},
	"max":        {"F:FF V:Vf I:II J:Ji", op(kernel.OpMax)},
	"clamp":      {"F:FFF V:Vff I:III J:Jii", op(kernel.OpClamp)},
	"mix":        {"F:FFF V:VVf f:ffb V:VVB", op(kernel.OpMix)},
	"step":       {"F:FF V:fV", op(kernel.OpAtMost)},
	"smoothstep": {"F:FFF V:ffV", each(smoothstep)},

	"length":      {"f:F", func(b *ir.Builder, x []vector) vector { return length(b, x[0]) }},
	"distance":    {"f:FF", func(b *ir.Builder, x []vector) vector { return length(b, do(b, kernel.OpSub, x...)) }},
	"dot":         {"f:FF", func(b *ir.Builder, x []vector) vector { return vector{b.Dot(x[0], x[1])} }},
	"cross":       {"3:33", cross},
	"normalize":   {"F:F", func(b *ir.Builder, x []vector) vector { return do(b, kernel.OpDiv, x[0], length(b, x[0])) }},
	"faceforward": {"F:FFF", faceForward},
	"reflect":     {"F:FF", reflect},
	"refract":     {"F:FFf", refract},

	"matrixCompMult":   {"M:MM", op(kernel.OpMul)},
	"lessThan":         {"B:VV B:JJ", comparison("<")},
	"lessThanEqual":    {"B:VV B:JJ", comparison("<=")},
	"greaterThan":      {"B:VV B:JJ", comparison(">")},
	"greaterThanEqual": {"B:VV B:JJ", comparison(">=")},
	"equal":            {"B:VV B:JJ B:BB", comparison("==")},
	"notEqual":         {"B:VV B:JJ B:BB", comparison("!=")},
	"any":              {"b:B", reduce((*ir.Builder).Or)},
	"all":              {"b:B", reduce((*ir.Builder).And)},
	"not":              {"B:B", each(func(b *ir.Builder, x vector) ir.Value { return b.Not(x[0]) })},

	"texture2D":     {"4:s2 4:s2f", texture},
	"texture2DProj": {"4:s3 4:s3f 4:s4 4:s4f", texture},

	"texture":      {"4:s2 4:s2f", texture},
	"texture2DLod": {"4:s2f", texture},
	"textureLod":   {"4:s2f", texture},
	"trunc":        {"F:F", op(kernel.OpTrunc)},
	"round":        {"F:F", each(round)},
	"sinh":         {"F:F", each(hyperbolic(kernel.OpSub))},
	"cosh":         {"F:F", each(hyperbolic(kernel.OpAdd))},
	"tanh":         {"F:F", each(tanh)},
	"transpose":    {"M:M", transpose},
}

// each makes a body of a function that is given one component of each argument.
func each(f func(b *ir.Builder, x vector) ir.Value) body {
	return func(b *ir.Builder, args []vector) vector {
		return Each(func(x vector) ir.Value { return f(b, x) }, args...)
	}
}

func do(b *ir.Builder, op kernel.Op, args ...vector) vector {
	return Each(func(x vector) ir.Value { return b.Do(op, x...) }, args...)
}

func op(op kernel.Op) body {
	return func(b *ir.Builder, args []vector) vector { return do(b, op, args...) }
}

func comparison(operator string) body {
	return each(func(b *ir.Builder, x vector) ir.Value { return b.Compare(operator, x[0], x[1]) })
}

func reduce(join func(b *ir.Builder, x, y ir.Value) ir.Value) body {
	return func(b *ir.Builder, args []vector) vector {
		result := args[0][0]
		for _, x := range args[0][1:] {
			result = join(b, result, x)
		}
		return vector{result}
	}
}
