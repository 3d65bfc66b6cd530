package main

// A target is a set of vector instructions. In its templates, {0}, {1} and {2} are the
// numbers of the operands' registers, {d} is the result's, and {n} is the step's number.
type target struct {
	registers    int
	parameters   string            // of a kernel's macro
	instructions map[string]string // by a type and an operator, or by a function of the table
	// A kernel works on two vectors at once. These templates deal with both: the second's
	// result is in {e}.
	load  [3]string
	store string
	data  string // what a constant needs outside the kernel
}

var avx2 = &target{
	registers:  16,
	parameters: "(at)",
	load: [3]string{
		"VMOVUPS (at)(SI), Y{d}; VMOVUPS (32+at)(SI), Y{e}",
		"VMOVUPS (at)(BX), Y{d}; VMOVUPS (32+at)(BX), Y{e}",
		"VMOVUPS (at)(DX), Y{d}; VMOVUPS (32+at)(DX), Y{e}",
	},
	store: "VMOVUPS Y{d}, (at)(DI); VMOVUPS Y{e}, (32+at)(DI)",
	data:  "DATA bits{x}<>(SB)/4, $0x{x}; GLOBL bits{x}<>(SB), RODATA|NOPTR, $4\n",
	instructions: map[string]string{
		"constant":       "VBROADCASTSS bits{x}<>(SB), Y{d}",
		"number":         "VBROADCASTSS Instruction_Numbers+{n}(R11), Y{d}",
		"float32 +":      "VADDPS Y{1}, Y{0}, Y{d}",
		"float32 -":      "VSUBPS Y{1}, Y{0}, Y{d}",
		"float32 *":      "VMULPS Y{1}, Y{0}, Y{d}",
		"float32 /":      "VDIVPS Y{1}, Y{0}, Y{d}",
		"float32 ==":     "VCMPPS $0, Y{1}, Y{0}, Y{d}",
		"float32 <":      "VCMPPS $1, Y{1}, Y{0}, Y{d}",
		"float32 <=":     "VCMPPS $2, Y{1}, Y{0}, Y{d}",
		"uint32 +":       "VPADDD Y{1}, Y{0}, Y{d}",
		"uint32 &":       "VPAND Y{1}, Y{0}, Y{d}",
		"uint32 |":       "VPOR Y{1}, Y{0}, Y{d}",
		"uint32 ^":       "VPXOR Y{1}, Y{0}, Y{d}",
		"uint32 <<":      "VPSLLD ${n}, Y{0}, Y{d}",
		"uint32 >>":      "VPSRLD ${n}, Y{0}, Y{d}",
		"float32(int32)": "VCVTDQ2PS Y{0}, Y{d}",
		"choose":         "VBLENDVPS Y{0}, Y{1}, Y{2}, Y{d}",
		"opMin":          "VMINPS Y{1}, Y{0}, Y{d}",
		"opMax":          "VMAXPS Y{1}, Y{0}, Y{d}",
		"opFloor":        "VROUNDPS $9, Y{0}, Y{d}",
		"opTrunc":        "VROUNDPS $11, Y{0}, Y{d}",
		"opSqrt":         "VSQRTPS Y{0}, Y{d}",
	},
}

// NEON's own minimum and maximum treat NaN otherwise, and are not used.
var neon = &target{
	registers: 32,
	load:      [3]string{"LOAD(R1, F{d}, F{e})", "LOAD(R2, F{d}, F{e})", "LOAD(R3, F{d}, F{e})"},
	store:     "FSTPQ.P (F{d}, F{e}), 32(R0)",
	instructions: map[string]string{
		"constant":       "EVERY_LANE($0x{x}, V{d})",
		"number":         "MOVW Instruction_Numbers+{n}(R19), R8; VDUP R8, V{d}.S4",
		"float32 +":      "FADD({1}, {0}, {d})",
		"float32 -":      "FSUB({1}, {0}, {d})",
		"float32 *":      "FMUL({1}, {0}, {d})",
		"float32 /":      "FDIV({1}, {0}, {d})",
		"float32 ==":     "FCMEQ({1}, {0}, {d})",
		"float32 <":      "FCMGT({0}, {1}, {d})",
		"float32 <=":     "FCMGE({0}, {1}, {d})",
		"uint32 +":       "VADD V{1}.S4, V{0}.S4, V{d}.S4",
		"uint32 &":       "VAND V{1}.B16, V{0}.B16, V{d}.B16",
		"uint32 |":       "VORR V{1}.B16, V{0}.B16, V{d}.B16",
		"uint32 ^":       "VEOR V{1}.B16, V{0}.B16, V{d}.B16",
		"uint32 <<":      "VSHL ${n}, V{0}.S4, V{d}.S4",
		"uint32 >>":      "VUSHR ${n}, V{0}.S4, V{d}.S4",
		"float32(int32)": "SCVTF({0}, {d})",
		"choose":         "VBSL V{2}.B16, V{1}.B16, V{d}.B16", // the result takes the mask's register
		"opFloor":        "FRINTM({0}, {d})",
		"opTrunc":        "FRINTZ({0}, {d})",
		"opSqrt":         "FSQRT({0}, {d})",
	},
}
