package machine

import (
	"github.com/fxdemo/fxdemo/internal/compute/kernel"
	"github.com/fxdemo/fxdemo/internal/glsl/ir"
)

// Loading and storing are what a kernel spends its time on. So a chain of sums and products
// is given to one kernel, with its constants in the instruction. It rounds as the chain did.

// fuse writes an instruction together with those that only it uses, if a kernel can do that.
func (p *plan) fuse(in *ir.Inst, dst int32) bool {
	emit := func(op kernel.Op, k, m, n float32, args ...ir.Value) bool {
		out := p.emit(perPixel, &ir.Inst{Op: op}, dst)
		out.Numbers[0], out.Numbers[1], out.Numbers[2] = k, m, n
		p.operands(out, args...)
		return true
	}
	// in is sign × x + n, where x is an instruction that is not written yet.
	x, sign, n := in, float32(1), float32(0)
	if v, s, constant, ok := p.shifted(in); ok {
		if x, sign, n = p.absorbed(v), s, constant; x == nil {
			return false
		}
	}
	if v, m, ok := p.scaled(x); ok {
		if w, s, k, ok := p.shifted(p.absorbed(v)); ok {
			return emit(kernel.OpAffine, s*k, s*sign*m, n, w)
		}
		return emit(kernel.OpAffine, 0, sign*m, n, v)
	}
	if x.Op != kernel.OpAdd && x.Op != kernel.OpSub {
		return false
	}
	a, k := p.term(x.Args[0])
	b, m := p.term(x.Args[1])
	if x != in || a != x.Args[0] || b != x.Args[1] {
		if x.Op == kernel.OpSub {
			m = -m
		}
		return emit(kernel.OpLinear, sign*k, sign*m, n, a, b)
	}
	for i, v := range x.Args[:2] {
		if product := p.absorbed(v); x.Op == kernel.OpAdd && product != nil && product.Op == kernel.OpMul {
			return emit(kernel.OpMulAdd, 0, 0, 0, product.Args[0], product.Args[1], x.Args[1-i])
		}
	}
	return false
}

// absorbed returns a value's instruction if its one use may do that for itself, or else nil.
func (p *plan) absorbed(v ir.Value) *ir.Inst {
	if h := &p.homes[v]; h.uses != 1 || h.rate != perPixel || h.batch != 0 {
		return nil // the last is so of what a loop takes from outside
	}
	return &p.source[v]
}

// withConstant returns an instruction's other operand, if one of its two is a constant.
func (p *plan) withConstant(in *ir.Inst) (v ir.Value, constant float32, first, ok bool) {
	for i, argument := range in.Args[:2] {
		if p.source[argument].Op == ir.Constant {
			return in.Args[1-i], p.source[argument].Number(), i == 0, true
		}
	}
	return 0, 0, false, false
}

// shifted matches sign × v + constant.
func (p *plan) shifted(in *ir.Inst) (v ir.Value, sign, constant float32, ok bool) {
	if in == nil || in.Op != kernel.OpAdd && in.Op != kernel.OpSub {
		return 0, 0, 0, false
	}
	v, constant, first, ok := p.withConstant(in)
	switch {
	case in.Op == kernel.OpAdd:
		return v, 1, constant, ok
	case first:
		return v, -1, constant, ok
	}
	return v, 1, -constant, ok
}

// scaled matches v × constant.
func (p *plan) scaled(in *ir.Inst) (v ir.Value, constant float32, ok bool) {
	if in != nil && in.Op == kernel.OpMul {
		v, constant, _, ok = p.withConstant(in)
	}
	return v, constant, ok
}

// term returns a value as another times a constant, which may be 1.
func (p *plan) term(v ir.Value) (ir.Value, float32) {
	if factor, constant, ok := p.scaled(p.absorbed(v)); ok {
		return factor, constant
	}
	return v, 1
}
