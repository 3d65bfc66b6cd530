package kernel

import "math"

// This file is the table of a shader's arithmetic. Each function named op... is
// one operation on one lane. scripts/shaders/kernels reads it, and writes the Op
// constants, the plain Go loops, and the same steps in AVX2 and in NEON.
//
// So that all three give the same bits, a function has no branch, and each product
// is wrapped in float32(), which keeps Go from fusing it with a sum. No operation
// shows the sign of a zero or the bits of a NaN, on which processors differ.
// Truth is 1 or 0. The parameters a, b and c are registers, and k, m and n are an
// instruction's own numbers.

//go:generate go run ../../../scripts/shaders/kernels

// opMove is a.
func opMove(a float32) float32 { return a }

// opAdd is a + b.
func opAdd(a, b float32) float32 { return a + b }

// opSub is a - b.
func opSub(a, b float32) float32 { return a - b }

// opMul is a × b.
func opMul(a, b float32) float32 { return float32(a * b) }

// opMulAdd is a × b + c, rounded twice.
func opMulAdd(a, b, c float32) float32 { return float32(a*b) + c }

// opAffine is (a + k) × m + n.
func opAffine(a, k, m, n float32) float32 { return float32((a+k)*m) + n }

// opLinear is a × k + b × m + n.
func opLinear(a, b, k, m, n float32) float32 { return float32(a*k) + float32(b*m) + n }

// opDiv is a / b, where -0 counts as 0.
func opDiv(a, b float32) float32 { return a / (b + 0) }

// opMin is the lesser, or b if either is NaN.
func opMin(a, b float32) float32 { return choose(a < b, a, b) }

// opMax is the greater, or b if either is NaN.
func opMax(a, b float32) float32 { return choose(b < a, a, b) }

// opClamp is a, kept from b to c. NaN gives b.
func opClamp(a, b, c float32) float32 { return opMin(opMax(a, b), c) }

// opAbs is a without its sign.
func opAbs(a float32) float32 { return math.Float32frombits(math.Float32bits(a) & 0x7fffffff) }

// opFloor is a, rounded down.
func opFloor(a float32) float32 { return float32(math.Floor(float64(a))) }

// opTrunc is a, rounded towards 0.
func opTrunc(a float32) float32 { return float32(math.Trunc(float64(a))) }

// opFract is how far a is above its floor.
func opFract(a float32) float32 { return a - opFloor(a) }

// opSqrt is the square root of a.
func opSqrt(a float32) float32 { return float32(math.Sqrt(float64(a))) }

// opLess is a < b.
func opLess(a, b float32) float32 { return choose(a < b, 1, 0) }

// opAtMost is a <= b.
func opAtMost(a, b float32) float32 { return choose(a <= b, 1, 0) }

// opEqual is a == b.
func opEqual(a, b float32) float32 { return choose(a == b, 1, 0) }

// opSelect is b if a is true, and else c. The other may be anything, even NaN.
func opSelect(a, b, c float32) float32 { return choose(a == 0, c, b) }

// opMix goes from a to b as c goes from 0 to 1, and is exact at both ends.
func opMix(a, b, c float32) float32 { return float32(a*(1-c)) + float32(b*c) }

// opSmooth rises smoothly from 0 to 1 as (a - b) × c does.
func opSmooth(a, b, c float32) float32 {
	t := opClamp(float32((a-b)*c), 0, 1)
	return float32(float32(t*t) * (3 - (t + t)))
}

// rounder, added to a small number, rounds it and leaves it in the lowest bits.
const rounder = 3 << 22

// opSin is the sine of a. Beyond ±200,000 it is only noise from -1 to 1.
func opSin(a float32) float32 {
	halfTurns := float32(a*(1/math.Pi)) + rounder
	return sineBeyond(a, halfTurns-rounder, halfTurns)
}

// opCos is the cosine of a, as far as opSin goes.
func opCos(a float32) float32 {
	halfTurns := float32(a*(1/math.Pi)) + 0.5 + rounder
	return sineBeyond(a, halfTurns-rounder-0.5, halfTurns)
}

// sineBeyond is the sine of a - kπ, negated if the lowest bit of parity is set.
// π is taken off in three parts, whose products with k lose next to nothing.
func sineBeyond(a, k, parity float32) float32 {
	r := a - float32(k*3.140625) - float32(k*9.67502594e-4) - float32(k*1.50995799e-7)
	s := float32(r * r)
	p := opMulAdd(opMulAdd(opMulAdd(s, 2.5992e-6, -1.98057409e-4), s, 8.3330052e-3), s, -0.166666566)
	sine := opMulAdd(p, float32(s*r), r)
	return opClamp(math.Float32frombits(math.Float32bits(sine)^math.Float32bits(parity)<<31), -1, 1)
}

// opExp2 is 2 to the power a. It is 0 below -126, and for NaN.
func opExp2(a float32) float32 {
	x := opClamp(a, -127, 128)
	whole := opFloor(x)
	f := x - whole
	p := opMulAdd(opMulAdd(opMulAdd(f, 1.86713098e-3, 9.01702778e-3), f, 5.57999156e-2), f, 0.240164449)
	scale := math.Float32frombits(math.Float32bits(whole+(rounder+127)) << 23)
	return float32(opMulAdd(opMulAdd(p, f, 0.693151312), f, 1) * scale)
}

// LogOfZero stands for the logarithm of what is not above 0. It is finite, so that
// a power of 0 can be bounded like any other.
const LogOfZero = -1e20

// opLog2 is the logarithm of a to base 2.
func opLog2(a float32) float32 {
	const one, rootOfHalf = 0x3f800000, 0x3f3504f3
	split := math.Float32bits(a) + (one - rootOfHalf)
	m := math.Float32frombits(split&0x7fffff + rootOfHalf) // from √½ to √2
	r := (m - 1) / (m + 1)
	s := float32(r * r)
	p := opMulAdd(opMulAdd(s, 0.598980636, 0.961470614), s, 2.88539129)
	return choose(0 < a, opMulAdd(p, r, float32(int32(split>>23))-127), LogOfZero)
}

// opAtan is the angle of the point (b, a), from -π to π. It is never NaN.
func opAtan(a, b float32) float32 {
	y, x := opAbs(a), opAbs(b)
	steep, r := x < y, opMax(opMin(x, y)/opMax(y, x), 0)
	s := float32(r * r)
	p := opMulAdd(opMulAdd(opMulAdd(s, 7.3738917e-3, -3.55195274e-2), s, 8.21673457e-2), s, -0.13398777)
	eighth := opMulAdd(opMulAdd(opMulAdd(p, s, 0.198618502), s, -0.333253943), float32(s*r), r)
	quarter := choose(steep, math.Pi/2-eighth, eighth)
	half := choose(b < 0, math.Pi-quarter, quarter)
	return choose(a < 0, 0-half, half)
}

// opByte0 is the first byte of the pixel a, from 0 to 1.
func opByte0(a float32) float32 { return share(math.Float32bits(a)) }

// opByte1 is its second byte.
func opByte1(a float32) float32 { return share(math.Float32bits(a) >> 8) }

// opByte2 is its third byte.
func opByte2(a float32) float32 { return share(math.Float32bits(a) >> 16) }

func share(bits uint32) float32 { return float32(float32(int32(bits&0xff)) * (1.0 / 255)) }

// opLevel is the first two bytes of the pixel a, from 0 to 65535.
func opLevel(a float32) float32 { return float32(int32(math.Float32bits(a) & 0xffff)) }

// opPack is the pixel whose first three bytes are a, b and c, each from 0 to 1.
func opPack(a, b, c float32) float32 {
	return math.Float32frombits(nearestByte(a) | nearestByte(b)<<8 | nearestByte(c)<<16)
}

// nearestByte has the byte in its lowest bits, and no other bit below the 24th.
func nearestByte(a float32) uint32 {
	return math.Float32bits(opMulAdd(opClamp(a, 0, 1), 255, 1<<23))
}

func choose(condition bool, yes, no float32) float32 {
	if condition {
		return yes
	}
	return no
}
