package machine

import (
	"slices"

	"github.com/fxdemo/fxdemo/internal/compute/kernel"
	"github.com/fxdemo/fxdemo/internal/glsl/ir"
	"github.com/fxdemo/fxdemo/internal/glsl/token"
)

const lanes = kernel.Lanes

// A rate is what a value changes with.
type rate uint8

const (
	never     rate = iota
	perColumn      // it is worked out for one row of a block, and serves them all
	perRow         // it is worked out with a row of the block in each lane
	perPixel  = perColumn | perRow
)

// A plan is a program as the kernels run it: sorted by rate, and with registers.
type plan struct {
	code    [perPixel + 1][]kernel.Instruction
	numbers []number // for the constants' code to spread
	loops   []loop   // in the order of their ends
	rows    int      // of a batch
	memory  int      // how many lanes it needs

	source []ir.Inst
	homes  []home
	free   []int32
}

type number struct {
	register int32
	value    float32
}

// A loop is a part of the pixels' code.
type loop struct {
	start, end int
	running    int32 // the register that says which lanes are
	pos        token.Pos
	turns      int // that it has made since it was entered
}

// A home is where a value is kept.
type home struct {
	rate
	line  int32 // its one row of lanes, unless it changes with each pixel
	batch int32 // the register with all of a batch's lanes, while it has one
	uses  int32
}

// The first lines of memory. No result goes to the first, which holds ir.Zero.
const (
	uLine = (1 + iota) * lanes
	vLine
	firstLine
)

func (p *plan) make(program *ir.Program) {
	for r := range p.code {
		p.code[r] = slices.Grow(p.code[r][:0], len(program.Code)+1)
	}
	p.numbers, p.loops, p.free = p.numbers[:0], p.loops[:0], p.free[:0]
	p.source, p.rows, p.memory = program.Code, CellHeight, firstLine
	// Long code may need many registers, and in a loop each lane waits for the slowest.
	if len(p.source) > 4000 || slices.ContainsFunc(p.source, func(in ir.Inst) bool { return in.Op == ir.Loop }) {
		p.rows /= 4
	}
	p.sort(program)
	p.lines(program)
	p.allocate(program)
}

// sort finds each value's rate, and returns about what a pixel costs.
func (p *plan) sort(program *ir.Program) (cost int) {
	p.homes = slices.Grow(p.homes[:0], len(program.Code))[:len(program.Code)]
	clear(p.homes)
	for v := range program.Code {
		in, h := &program.Code[v], &p.homes[v]
		switch {
		case in.Op == ir.Constant:
		case v == int(ir.U):
			h.rate, h.line = perColumn, uLine
		case v == int(ir.V):
			h.rate, h.line = perRow, vLine
		case in.Op == kernel.OpFetch || in.Op >= kernel.Ops:
			h.rate = perPixel
			fallthrough
		default:
			a, b, c := &p.homes[in.Args[0]], &p.homes[in.Args[1]], &p.homes[in.Args[2]]
			a.uses, b.uses, c.uses = a.uses+1, b.uses+1, c.uses+1
			if h.rate = max(h.rate, a.rate|b.rate|c.rate, perColumn); h.rate == perPixel {
				cost += min(1+costs[in.Op], 8) // the bytes of a sample share its cost
			}
		}
	}
	return cost
}

// lines writes the code for all but the pixels.
func (p *plan) lines(program *ir.Program) {
	for v := ir.One; int(v) < len(program.Code); v++ {
		in, h := &program.Code[v], &p.homes[v]
		if h.rate == perPixel || h.line != 0 {
			continue
		}
		h.line, p.memory = int32(p.memory), p.memory+lanes
		if in.Op == ir.Constant {
			p.numbers = append(p.numbers, number{h.line, in.Number()})
			p.emit(never, &ir.Inst{Op: kernel.OpSpread}, h.line).Src[0] = h.line
			continue
		}
		out := p.emit(h.rate, in, h.line)
		for k, argument := range in.Args {
			out.Src[k] = p.homes[argument].line
		}
	}
}

// emit adds an instruction, whose operands are for the caller to set.
func (p *plan) emit(r rate, in *ir.Inst, dst int32) *kernel.Instruction {
	p.code[r] = append(p.code[r], kernel.Instruction{})
	out, texture, channel := &p.code[r][len(p.code[r])-1], int(in.Data), 0
	if in.Op == kernel.OpSample {
		texture, channel = in.Texture()
	}
	out.Op, out.Texture, out.Dst[channel] = in.Op, uint8(texture), dst
	return out
}

// allocate writes the pixels' code backwards. That way a value is first met at its last use,
// where it takes a register, and gives that up at the instruction that makes it.
func (p *plan) allocate(program *ir.Program) {
	p.operands(p.emit(perPixel, &ir.Inst{Op: kernel.OpStore, Data: ir.FrameTexture}, 0), program.Result)
	for v := ir.Value(len(program.Code) - 1); v >= 0; v-- {
		in, h := &program.Code[v], &p.homes[v]
		switch {
		case in.Op == ir.Repeat:
			p.enterLoop(v)
		case in.Op == ir.Next:
			p.operands(p.emit(perPixel, &ir.Inst{Op: kernel.OpMove}, p.register(in.Args[0])), in.Args[1])
		case in.Op == ir.Loop:
			p.leaveLoop()
		case h.batch != 0:
			p.define(in, h)
		}
	}
	code := p.code[perPixel]
	slices.Reverse(code)
	slices.Reverse(p.loops)
	for i := range p.loops {
		p.loops[i].start, p.loops[i].end = len(code)-p.loops[i].start, len(code)-p.loops[i].end
	}
}

// define writes the instruction that gives a value its register's contents.
func (p *plan) define(in *ir.Inst, h *home) {
	dst := h.batch
	p.free, h.batch = append(p.free, dst), 0
	switch {
	case h.rate == perRow:
		p.emit(perPixel, &ir.Inst{Op: kernel.OpSpread}, dst).Src[0] = h.line
	case in.Op == ir.Carry || in.Op == ir.Exit:
		p.operands(p.emit(perPixel, &ir.Inst{Op: kernel.OpMove}, dst), in.Args[0])
	case in.Op == kernel.OpSample:
		p.operands(p.emit(perPixel, in, dst), in.Args[:]...)
		p.joinSamples(dst)
	case !p.fuse(in, dst):
		p.operands(p.emit(perPixel, in, dst), in.Args[:]...)
	}
}

// joinSamples makes one read of the last two, if they are bytes of the same place.
func (p *plan) joinSamples(dst int32) {
	code := p.code[perPixel]
	this, next := &code[len(code)-1], &code[len(code)-2]
	if next.Op != kernel.OpSample || next.Texture != this.Texture || next.Src != this.Src ||
		slices.Contains(next.Src[:], dst) { // the second reads where the first says, though the register is the same
		return
	}
	joined := next.Dst
	for k, register := range this.Dst {
		if register != 0 && joined[k] != 0 {
			return
		}
		joined[k] |= register
	}
	next.Dst, p.code[perPixel] = joined, code[:len(code)-1]
}

func (p *plan) operands(out *kernel.Instruction, args ...ir.Value) {
	for k, v := range args {
		if h := &p.homes[v]; h.rate >= perRow {
			out.Src[k], out.Step[k] = p.register(v), lanes
		} else {
			out.Src[k] = h.line
		}
	}
}

func (p *plan) register(v ir.Value) int32 {
	h := &p.homes[v]
	switch last := len(p.free) - 1; {
	case h.batch != 0:
	case last >= 0:
		h.batch, p.free = p.free[last], p.free[:last]
	default:
		h.batch, p.memory = int32(p.memory), p.memory+p.rows*lanes
	}
	return h.batch
}

// enterLoop meets the end of a loop. What the loop uses from before it must last through every turn.
func (p *plan) enterLoop(repeat ir.Value) {
	code := p.source
	start := code[repeat].Args[1]
	for code[start].Op != ir.Loop {
		start = code[start].Args[2]
	}
	for _, in := range code[start:repeat] {
		for _, v := range in.Args {
			if v < start && p.homes[v].rate >= perRow {
				p.register(v)
			}
		}
	}
	running, pos := p.register(code[repeat].Args[0]), token.Pos(code[repeat].Data)
	p.loops = append(p.loops, loop{start: -1, end: len(p.code[perPixel]), running: running, pos: pos})
}

// leaveLoop meets the start of the innermost loop.
func (p *plan) leaveLoop() {
	i := len(p.loops) - 1
	for p.loops[i].start >= 0 {
		i--
	}
	p.loops[i].start = len(p.code[perPixel])
}
