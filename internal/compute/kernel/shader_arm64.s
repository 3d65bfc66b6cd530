//go:build !purego

#include "textflag.h"
#include "go_asm.h"
#include "neon_arm64.h"

// runShader calls a kernel for each instruction, with
//
//	R0          the result
//	R1, R2, R3  the operands
//	R4, R5, R6  their steps, in lanes
//	R7          the rows
//	R19, R21    the Instruction and the Batch
//
// A kernel must keep R19, R20 and R21.

#define FCMEQ(m, n, d) OP(0x4e20e400, m, n, d)
#define FRINTZ(n, d)   OP(0x4ea19800, 0, n, d)
#define FCVTZU(n, d)   OP(0x6ea1b800, 0, n, d)

// ROWS is the whole of an arithmetic kernel, whose BODY does the 8 lanes at R8.
#define ROWS(BODY) \
row: \
	MOVD $0, R8 \
lanes: \
	BODY \
	ADD  $32, R8 \
	TBZ  $8, R8, lanes \
	ADD  R4<<2, R1 \
	ADD  R5<<2, R2 \
	ADD  R6<<2, R3 \
	SUB  $1, R7 \
	CBNZ R7, row \
	RET

#define LOAD(operand, first, second) \
	ADD   R8, operand, R9 \
	FLDPQ (R9), (first, second)

#include "shader_table_arm64.h"

#define REGISTER(field, r) \
	MOVWU (field)(R19), r \
	ADD   r<<2, R8, r

// func runShader(s *Batch, code *Instruction, count int)
TEXT ·runShader(SB), NOSPLIT, $16-24
	MOVD s+0(FP), R21
	MOVD code+8(FP), R19
	MOVD count+16(FP), R20

next:
	MOVD  Batch_Memory(R21), R8
	REGISTER(Instruction_Dst, R0)
	REGISTER(Instruction_Src, R1)
	REGISTER(Instruction_Src+4, R2)
	REGISTER(Instruction_Src+8, R3)
	MOVWU Instruction_Step(R19), R4
	MOVWU Instruction_Step+4(R19), R5
	MOVWU Instruction_Step+8(R19), R6
	MOVD  Batch_Rows(R21), R7
	MOVBU Instruction_Op(R19), R9
	MOVD  $kernels<>(SB), R8
	MOVD  (R8)(R9<<3), R8
	CALL  (R8)
	ADD   $Instruction__size, R19
	SUB   $1, R20
	CBNZ  R20, next
	RET

// TEXTURE points R10 at the instruction's texture.
#define TEXTURE \
	MOVBU Instruction_Texture(R19), R8 \
	MOVD  $Texture__size, R9 \
	MOVD  Batch_Textures(R21), R10 \
	MADD  R8, R10, R9, R10

// OWN points r at the batch's first pixel in that texture, and loads its stride.
#define OWN(r, stride) \
	TEXTURE \
	MOVD Texture_stride(R10), stride \
	MOVD Texture_pix(R10), r \
	MOVD Batch_Y(R21), R8 \
	MADD R8, r, stride, r \
	MOVD Batch_X(R21), R8 \
	ADD  R8<<2, r

TEXT fetch<>(SB), NOSPLIT|NOFRAME, $0
	OWN(R1, R4)
	MOVD $256, R5
	EVERY_LANE($0, V4)
	JMP  copy<>(SB)

TEXT store<>(SB), NOSPLIT|NOFRAME, $0
	OWN(R0, R5)
	LSL $2, R4
	EVERY_LANE($0xff000000, V4)
	JMP copy<>(SB)

// copy goes from R1 to R0 with strides R4 and R5, and sets the bits of V4. The
// processor does not foresee a walk down a narrow batch, so each line asks for its
// place in the batch to the right.
TEXT copy<>(SB), NOSPLIT|NOFRAME, $0
row:
	MOVD Batch_Width(R21), R8
	MOVD R0, R9
	MOVD R1, R10

line:
	CMP    $16, R8
	BLT    pixel
	PRFM   256(R10), PLDL2KEEP
	VLD1.P 64(R10), [V0.S4, V1.S4, V2.S4, V3.S4]
	VORR   V4.B16, V0.B16, V0.B16
	VORR   V4.B16, V1.B16, V1.B16
	VORR   V4.B16, V2.B16, V2.B16
	VORR   V4.B16, V3.B16, V3.B16
	VST1.P [V0.S4, V1.S4, V2.S4, V3.S4], 64(R9)
	SUB    $16, R8
	B      line

pixel:
	CBZ     R8, copied
	FMOVS.P 4(R10), F0
	VORR    V4.B16, V0.B16, V0.B16
	FMOVS.P F0, 4(R9)
	SUB     $1, R8
	B       pixel

copied:
	ADD  R4, R1
	ADD  R5, R0
	SUB  $1, R7
	CBNZ R7, row
	RET

#define SPREAD \
	VLD1R   (R1), [V0.S4] \
	FSTPQ.P (F0, F0), 32(R0)

TEXT spread<>(SB), NOSPLIT|NOFRAME, $0
	MOVD Batch_FirstLane(R21), R8
	ADD  R8<<2, R1
	MOVD $1, R4
	ROWS(SPREAD)

// AXIS loads a textureAxis, with most as a whole number.
#define AXIS(axis, scale, bias, most, lastPair, m) \
	ADD   $(axis+textureAxis_scale), R10, R8 \
	VLD4R (R8), [scale.S4, bias.S4, most.S4, lastPair.S4] \
	FCVTZU(m, m)

// LOCATE is textureAxis.locate, on the register numbered b. The conversion makes 0
// of what is negative or NaN.
#define LOCATE(scale, bias, most, lastPair, pixel, beyond, b) \
	FMUL(scale, b, b) \
	FADD(bias, b, b) \
	FCVTZU(b, b) \
	VUMIN most.S4, beyond.S4, beyond.S4 \
	VUSHR $8, beyond.S4, pixel.S4 \
	VUMIN lastPair.S4, pixel.S4, pixel.S4 \
	VSHL  $8, pixel.S4, V4.S4 \
	VSUB  V4.S4, beyond.S4, beyond.S4

// PAIR puts a lane's two upper pixels in a half of top, and the lower in bottom.
#define PAIR(lane, half, top, bottom) \
	VMOV V0.S[lane], R9 \
	ADD  R11, R9 \
	VLD1 (R9), top.D[half] \
	ADD  R12, R9 \
	VLD1 (R9), bottom.D[half]

// WEIGH weighs one byte of the four pixels, if it is wanted.
#define WEIGH(k, picker, skip) \
	MOVWU (Instruction_Dst+4*k)(R19), R9 \
	CBZ   R9, skip \
	VTBL  picker.B16, [V12.B16], V8.B16 \
	VTBL  picker.B16, [V13.B16], V9.B16 \
	VTBL  picker.B16, [V14.B16], V10.B16 \
	VTBL  picker.B16, [V15.B16], V11.B16 \
	MUL_S(4, 8, 8) \
	MLA_S(5, 9, 8) \
	MLA_S(6, 10, 8) \
	MLA_S(7, 11, 8) \
	SCVTF(8, 8) \
	FMUL(26, 8, 8) \
	ADD   R9<<2, R0, R9 \
	FMOVQ F8, (R9) \
skip:

TEXT sample<>(SB), NOSPLIT|NOFRAME, $0
	TEXTURE
	AXIS(Texture_x, V16, V17, V18, V19, 18)
	AXIS(Texture_y, V20, V21, V22, V23, 22)
	MOVD  Batch_Memory(R21), R0
	MOVD  Texture_pix(R10), R11
	MOVWU (Texture_y+textureAxis_next)(R10), R12
	VDUP  R12, V24.S4
	EVERY_LANE($256, V25)
	EVERY_LANE($0x34808081, V26)                      // 1/255/2^14
	VMOVQ $0x8080800480808000, $0x8080800c80808008, V28 // picks the first byte of each lane
	EVERY_LANE($1, V27)
	VADD  V27.S4, V28.S4, V29.S4
	VADD  V27.S4, V29.S4, V30.S4
	VADD  V27.S4, V30.S4, V31.S4

row:
	MOVD R1, R13
	MOVD R2, R14
	MOVD $(const_Lanes/4), R8

lanes:
	VLD1.P 16(R13), [V1.S4]
	VLD1.P 16(R14), [V3.S4]
	LOCATE(16, 17, V18, V19, V0, V1, 1)
	LOCATE(20, 21, V22, V23, V2, V3, 3)
	VSHL   $2, V0.S4, V0.S4
	MLA_S(24, 2, 0)
	PAIR(0, 0, V8, V10)
	PAIR(1, 1, V8, V10)
	PAIR(2, 0, V9, V11)
	PAIR(3, 1, V9, V11)
	PRFM   256(R9), PLDL2KEEP
	VUZP1  V9.S4, V8.S4, V12.S4 // upper left, upper right, lower left, lower right
	VUZP2  V9.S4, V8.S4, V13.S4
	VUZP1  V11.S4, V10.S4, V14.S4
	VUZP2  V11.S4, V10.S4, V15.S4
	VSUB   V1.S4, V25.S4, V2.S4 // their weights, in V4 to V7
	MUL_S(3, 2, 6)
	MUL_S(3, 1, 7)
	VUSHR  $2, V6.S4, V6.S4
	VUSHR  $2, V7.S4, V7.S4
	VSHL   $6, V2.S4, V4.S4
	VSHL   $6, V1.S4, V5.S4
	VSUB   V6.S4, V4.S4, V4.S4
	VSUB   V7.S4, V5.S4, V5.S4
	WEIGH(0, V28, no0)
	WEIGH(1, V29, no1)
	WEIGH(2, V30, no2)
	WEIGH(3, V31, no3)
	ADD    $16, R0
	SUB    $1, R8
	CBNZ   R8, lanes
	ADD    R4<<2, R1
	ADD    R5<<2, R2
	SUB    $1, R7
	CBNZ   R7, row
	RET
