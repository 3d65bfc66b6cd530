package builtin

import (
	"math"

	"github.com/fxdemo/fxdemo/internal/compute/kernel"
	"github.com/fxdemo/fxdemo/internal/glsl/ir"
)

func scaled(factor float32) func(b *ir.Builder, x vector) ir.Value {
	return func(b *ir.Builder, x vector) ir.Value { return b.Mul(x[0], b.Number(factor)) }
}

func tan(b *ir.Builder, x vector) ir.Value {
	return b.Div(b.Do(kernel.OpSin, x[0]), b.Do(kernel.OpCos, x[0]))
}

// leg returns the cosine of an angle whose sine is x, or 0 if rounding has taken x past 1.
func leg(b *ir.Builder, x ir.Value) ir.Value {
	return b.Do(kernel.OpSqrt, b.Do(kernel.OpMax, b.Mul(b.Sub(ir.One, x), b.Add(ir.One, x)), ir.Zero))
}

func atan(b *ir.Builder, x vector) ir.Value {
	if len(x) == 1 {
		return b.Do(kernel.OpAtan, x[0], ir.One)
	}
	return b.Do(kernel.OpAtan, x...)
}

// pow multiplies if it can, which is quicker, and right for a negative base too.
func pow(b *ir.Builder, x vector) ir.Value {
	switch n, known := b.Constant(x[1]); {
	case known && n == 0.5:
		return b.Do(kernel.OpSqrt, b.Do(kernel.OpMax, x[0], ir.Zero))
	case known && n == 1:
		return x[0]
	case known && 1 < n && n <= 16 && n == float32(int(n)):
		half := pow(b, vector{x[0], b.Number(float32(int(n) / 2))})
		if int(n)%2 == 1 {
			return b.Mul(b.Mul(half, half), x[0])
		}
		return b.Mul(half, half)
	}
	return b.Do(kernel.OpExp2, b.Mul(b.Do(kernel.OpLog2, x[0]), x[1]))
}

func exp(b *ir.Builder, x vector) ir.Value {
	return b.Do(kernel.OpExp2, b.Mul(x[0], b.Number(math.Log2E)))
}

func log(b *ir.Builder, x vector) ir.Value {
	return b.Mul(b.Do(kernel.OpLog2, x[0]), b.Number(math.Ln2))
}

func inverseSqrt(b *ir.Builder, x vector) ir.Value { return b.Div(ir.One, b.Do(kernel.OpSqrt, x[0])) }

func hyperbolic(join kernel.Op) func(b *ir.Builder, x vector) ir.Value {
	return func(b *ir.Builder, x vector) ir.Value {
		e := exp(b, x)
		return b.Mul(b.Do(join, e, b.Div(ir.One, e)), b.Number(0.5))
	}
}

func tanh(b *ir.Builder, x vector) ir.Value {
	return b.Sub(ir.One, b.Div(b.Number(2), b.Add(exp(b, vector{b.Add(x[0], x[0])}), ir.One)))
}

func sign(b *ir.Builder, x vector) ir.Value {
	return b.Sub(b.Less(ir.Zero, x[0]), b.Less(x[0], ir.Zero))
}

func ceil(b *ir.Builder, x vector) ir.Value {
	return b.Sub(ir.Zero, b.Do(kernel.OpFloor, b.Sub(ir.Zero, x[0])))
}

func round(b *ir.Builder, x vector) ir.Value { return b.Do(kernel.OpFloor, b.Add(x[0], b.Number(0.5))) }

func mod(b *ir.Builder, x vector) ir.Value {
	return b.Sub(x[0], b.Mul(x[1], b.Do(kernel.OpFloor, b.Div(x[0], x[1]))))
}

func smoothstep(b *ir.Builder, x vector) ir.Value {
	return b.Do(kernel.OpSmooth, x[2], x[0], b.Div(ir.One, b.Sub(x[1], x[0])))
}

func length(b *ir.Builder, x vector) vector {
	if len(x) == 1 {
		return do(b, kernel.OpAbs, x)
	}
	return vector{b.Do(kernel.OpSqrt, b.Dot(x, x))}
}

func cross(b *ir.Builder, args []vector) vector {
	x, y := args[0], args[1]
	minor := func(i, k int) ir.Value { return b.Sub(b.Mul(x[i], y[k]), b.Mul(y[i], x[k])) }
	return vector{minor(1, 2), minor(2, 0), minor(0, 1)}
}

func faceForward(b *ir.Builder, args []vector) vector {
	facing := b.Less(b.Dot(args[2], args[1]), ir.Zero)
	return Each(func(n vector) ir.Value { return b.Select(facing, n[0], b.Sub(ir.Zero, n[0])) }, args[0])
}

func reflect(b *ir.Builder, args []vector) vector {
	incident, normal := args[0], args[1]
	along := b.Dot(normal, incident)
	return do(b, kernel.OpSub, incident, do(b, kernel.OpMul, vector{b.Add(along, along)}, normal))
}

func refract(b *ir.Builder, args []vector) vector {
	incident, normal, eta := args[0], args[1], args[2][0]
	along := b.Dot(normal, incident)
	k := b.Sub(ir.One, b.Mul(b.Mul(eta, eta), b.Sub(ir.One, b.Mul(along, along))))
	bend := b.Add(b.Mul(eta, along), b.Do(kernel.OpSqrt, k))
	return Each(func(x vector) ir.Value {
		return b.Select(b.Less(k, ir.Zero), ir.Zero, b.Sub(b.Mul(eta, x[0]), b.Mul(bend, x[1])))
	}, incident, normal)
}

func transpose(_ *ir.Builder, args []vector) vector { return Transpose(args[0]) }

// Transpose returns a square matrix row by row.
func Transpose(m []ir.Value) []ir.Value {
	n, rows := int(math.Sqrt(float64(len(m)))), make(vector, len(m))
	for i := range rows {
		rows[i] = m[i%n*n+i/n]
	}
	return rows
}

func texture(b *ir.Builder, args []vector) vector {
	number, _ := b.Constant(args[0][0])
	place := args[1]
	if len(place) > 2 {
		place = do(b, kernel.OpDiv, place[:2], place[len(place)-1:])
	}
	return b.Sample(int(number), place[0], place[1])
}
