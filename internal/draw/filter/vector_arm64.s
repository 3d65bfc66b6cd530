//go:build !purego

#include "go_asm.h"
#include "textflag.h"

#define LINES_STRIDE 24 // in a blend.Lines

// Go's assembler lacks these instructions. Their operands are register numbers,
// destination last. They work on 32-bit lanes unless they end in B or H, which is
// then what the sources hold. A 2 means the upper half.
#define OP(code, m, n, d)   WORD $(code | (m<<16) | (n<<5) | d)
#define ABS(n, d)           OP(0x4ea0b800, 0, n, d)
#define SABD(m, n, d)       OP(0x4ea07400, m, n, d)
#define SSHL(m, n, d)       OP(0x4ea04400, m, n, d)
#define SSHR(bits, n, d)    OP(0x4f000400, (64-bits), n, d)
#define VMUL(m, n, d)       OP(0x4ea09c00, m, n, d)
#define VMLA(m, n, d)       OP(0x4ea09400, m, n, d)
#define UMULL_B(m, n, d)    OP(0x2e20c000, m, n, d)
#define UMULL2_B(m, n, d)   OP(0x6e20c000, m, n, d)
#define UMLAL_B(m, n, d)    OP(0x2e208000, m, n, d)
#define UMLAL2_B(m, n, d)   OP(0x6e208000, m, n, d)
#define UMULL_H(m, n, d)    OP(0x2e60c000, m, n, d)
#define UMULL2_H(m, n, d)   OP(0x6e60c000, m, n, d)
#define SQRDMULH_H(m, n, d) OP(0x6e60b400, m, n, d)
#define RSHRN_H(bits, n, d)  OP(0x0f008c00, (16-bits), n, d)
#define RSHRN2_H(bits, n, d) OP(0x4f008c00, (16-bits), n, d)
#define XTN_H(n, d)         OP(0x0e212800, 0, n, d)
#define UHADD_B(m, n, d)    OP(0x6e200400, m, n, d)
#define URHADD_B(m, n, d)   OP(0x6e201400, m, n, d)
#define SCVTF(n, d)         OP(0x4e21d800, 0, n, d)
#define FCVTZS(n, d)        OP(0x4ea1b800, 0, n, d)
#define FSQRT(n, d)         OP(0x6ea1f800, 0, n, d)
#define FMUL(m, n, d)       OP(0x6e20dc00, m, n, d)
#define FADD(m, n, d)       OP(0x4e20d400, m, n, d)
#define FSUB(m, n, d)       OP(0x4ea0d400, m, n, d)
#define FMAX(m, n, d)       OP(0x4e20f400, m, n, d)

#define EVERY_LANE(value, v) MOVW value, R16; VDUP R16, v.S4

#define QUARTER_WAY(a, b) UHADD_B(a, b, b); URHADD_B(a, b, b)

#define TWO_ROWS(first, second) \
	MOVD dst_base+0(FP), R0; \
	MOVD dst_len+8(FP), R3;  \
	MOVD first, R1;          \
	MOVD second, R2

// As place: the coordinate, in register n or v, becomes the pixel, and fraction is set.
#define PLACE(n, v, fraction, nEnd, end, beforeLast) \
	ABS(n, n);                         \
	SABD(nEnd, n, n);                  \
	SABD(nEnd, n, n);                  \
	VUMIN end.S4, v.S4, fraction.S4;   \
	VUSHR $6, fraction.S4, v.S4;       \
	VUMIN beforeLast.S4, v.S4, v.S4;   \
	VSHL  $6, v.S4, V4.S4;             \
	VSUB  V4.S4, fraction.S4, fraction.S4

// Loads the two pixels above a point and the two below it.
#define TEXELS(point, above, below) \
	VMOV V0.S[point], R16; \
	ADD  R1, R16;          \
	ADD  R2, R16, R17;     \
	VLD1 (R16), above;     \
	VLD1 (R17), below

// Mixes four pixels with those on their right, into words: two in low and two in high.
#define ACROSS(first, second, low, high) \
	VUZP1 second.S4, first.S4, V0.S4;     \
	VUZP2 second.S4, first.S4, V1.S4;     \
	UMULL_B(8, 0, low); UMULL2_B(8, 0, high); \
	UMLAL_B(2, 1, low); UMLAL2_B(2, 1, high)

// func bendVector(dst *blend.Lines, src *source, pushes *push, alphas *uint8, starts []int32)
TEXT ·bendVector(SB), NOSPLIT, $0-56
	MOVD  dst+0(FP), R0
	MOVD  LINES_STRIDE(R0), R8
	MOVD  (R0), R0
	MOVD  src+8(FP), R9
	MOVD  pushes+16(FP), R10
	MOVD  alphas+24(FP), R11
	MOVD  starts_base+32(FP), R3
	MOVD  starts_len+40(FP), R4
	MOVD  source_pix(R9), R1
	MOVW  source_stride(R9), R2
	VDUP  R2, V31.S4
	EVERY_LANE($255, V30)
	EVERY_LANE(source_still(R9), V29)
	MOVW  source_shift(R9), R5
	NEG   R5, R5
	VDUP  R5, V28.S4
	EVERY_LANE(source_lastX(R9), V25)
	EVERY_LANE(source_lastY(R9), V24)
	VSHL  $6, V25.S4, V27.S4
	VSHL  $6, V24.S4, V26.S4
	EVERY_LANE($1, V0)
	VSUB  V0.S4, V25.S4, V25.S4
	VSUB  V0.S4, V24.S4, V24.S4
	VMOVI $64, V23.B16
	EVERY_LANE($256, V22)
	VMOVQ $0x0000004000000000, $0x000000c000000080, V21 // four columns, in 64ths
	VMOVQ $0x0404040400000000, $0x0c0c0c0c08080808, V20 // each point's fraction, four times
	VMOVI $0, V19.B16

block:
	MOVWU.P 4(R3), R5
	ADD     R5<<2, R10, R12
	ADD     R5, R11, R13
	ADD     R5, R0, R14
	MOVW    source_top(R9), R6
	ADD     $4, R6, R7

row:
	LSL  $6, R6, R16
	VDUP R16, V17.S4
	LSL  $4, R5, R16
	VDUP R16, V16.S4
	VADD V21.S4, V16.S4, V16.S4
	MOVD $4, R15

four:
	FMOVS.P 4(R13), F2
	VLD1.P  16(R12), [V1.S4]
	VUXTL   V2.B8, V2.H8
	VUXTL   V2.H4, V2.S4
	VCMEQ   V30.S4, V2.S4, V3.S4
	VSUB    V2.S4, V29.S4, V2.S4
	VADD    V3.S4, V2.S4, V2.S4 // share
	VSHL    $16, V1.S4, V0.S4
	SSHR(16, 0, 0); VMUL(2, 0, 0); SSHL(28, 0, 0)
	SSHR(16, 1, 1); VMUL(2, 1, 1); SSHL(28, 1, 1)
	VADD    V16.S4, V0.S4, V0.S4
	VADD    V17.S4, V1.S4, V1.S4
	VADD    V22.S4, V16.S4, V16.S4
	PLACE(0, V0, V2, 27, V27, V25)
	PLACE(1, V1, V3, 26, V26, V24)
	VSHL    $2, V0.S4, V0.S4
	VMLA(31, 1, 0)
	TEXELS(0, V4.D[0], V6.D[0]); TEXELS(1, V4.D[1], V6.D[1]); TEXELS(2, V5.D[0], V7.D[0]); TEXELS(3, V5.D[1], V7.D[1])
	VTBL    V20.B16, [V2.B16], V2.B16
	VSUB    V2.B16, V23.B16, V8.B16
	ACROSS(V4, V5, 10, 11); ACROSS(V6, V7, 12, 13)
	VTBL    V20.B16, [V3.B16], V3.B16
	VADD    V3.B16, V3.B16, V3.B16
	VSUB    V3.B16, V19.B16, V3.B16
	VZIP1   V3.B16, V19.B16, V4.B16 // -down<<9
	VZIP2   V3.B16, V19.B16, V5.B16
	VSUB    V12.H8, V10.H8, V12.H8
	VSUB    V13.H8, V11.H8, V13.H8
	SQRDMULH_H(4, 12, 12); SQRDMULH_H(5, 13, 13)
	VADD    V12.H8, V10.H8, V10.H8
	VADD    V13.H8, V11.H8, V11.H8
	RSHRN_H(6, 10, 0); RSHRN2_H(6, 11, 0)
	VST1.P  [V0.B16], 16(R14)
	SUBS    $1, R15
	BNE     four

	SUB  $64, R14
	ADD  R8, R14
	ADD  $1, R6
	CMP  R7, R6
	BNE  row
	SUBS $1, R4
	BNE  block
	RET

// func addRowVector(sums []uint16, row *uint8)
TEXT ·addRowVector(SB), NOSPLIT, $0-32
	MOVD sums_base+0(FP), R0
	MOVD sums_len+8(FP), R3
	MOVD row+24(FP), R1

loop:
	VLD1.P  16(R1), [V2.B16]
	VLD1    (R0), [V0.H8, V1.H8]
	VUADDW  V2.B8, V0.H8, V0.H8
	VUADDW2 V2.B16, V1.H8, V1.H8
	VST1.P  [V0.H8, V1.H8], 32(R0)
	SUBS    $16, R3
	BNE     loop
	RET

// func halveVector(dst []uint8, above, below *uint8)
TEXT ·halveVector(SB), NOSPLIT, $0-40
	TWO_ROWS(above+24(FP), below+32(FP))

loop:
	VLD2.P 32(R1), [V0.S4, V1.S4]
	VLD2.P 32(R2), [V2.S4, V3.S4]
	UHADD_B(2, 0, 0); UHADD_B(3, 1, 1); URHADD_B(1, 0, 0)
	VST1.P [V0.B16], 16(R0)
	SUBS   $16, R3
	BNE    loop
	RET

#define BETWEEN_ROWS(offset, n, f) \
	FMOVQ offset(R1), F3; \
	FMOVQ offset(R2), f;  \
	QUARTER_WAY(3, n)

// func enlargeVector(dst []uint8, near, far *uint8)
TEXT ·enlargeVector(SB), NOSPLIT, $0-40
	TWO_ROWS(near+24(FP), far+32(FP))

loop:
	BETWEEN_ROWS(0, 0, F0); BETWEEN_ROWS(4, 2, F2); BETWEEN_ROWS(8, 1, F1)
	QUARTER_WAY(2, 0); QUARTER_WAY(2, 1)
	VST2.P [V0.S4, V1.S4], 32(R0)
	ADD    $16, R1
	ADD    $16, R2
	SUBS   $32, R3
	BNE    loop
	RET

// With s as the byte squared, lightOf is s*s>>13 + s + 2048. This adds all but the
// 2048 to V0, for two pixels.
#define LIGHT(row) \
	FMOVD.P 8(row), F1;                       \
	UMULL_B(1, 1, 1);                         \
	UMULL_H(1, 1, 2); UMULL2_H(1, 1, 3);      \
	VUSRA   $const_lightShift, V2.S4, V0.S4;  \
	VUSRA   $const_lightShift, V3.S4, V0.S4;  \
	VUADDW  V1.H4, V0.S4, V0.S4;              \
	VUADDW2 V1.H8, V0.S4, V0.S4

#define MEAN_LIGHT(above, below, sum) \
	VMOV  V31.B16, V0.B16;      \
	LIGHT(above); LIGHT(below); \
	VUSRA $2, V0.S4, sum.S4

// func illuminateVector(sums []light, from, to *blend.Lines)
TEXT ·illuminateVector(SB), NOSPLIT, $0-40
	MOVD  sums_base+0(FP), R0
	MOVD  sums_len+8(FP), R5
	MOVD  from+24(FP), R1
	MOVD  to+32(FP), R3
	MOVD  LINES_STRIDE(R1), R2
	MOVD  LINES_STRIDE(R3), R4
	MOVD  (R1), R1
	MOVD  (R3), R3
	ADD   R1, R2
	ADD   R3, R4
	EVERY_LANE($(4*2048+2), V31)
	VMOVI $0, V4.B16
	VMOVI $0, V5.B16

loop:
	MEAN_LIGHT(R1, R2, V4); MEAN_LIGHT(R3, R4, V5)
	VST1.P [V4.S4, V5.S4], 32(R0)
	SUBS   $1, R5
	BNE    loop
	RET

// Adds or takes away the sum at R16, in V2 and V3.
#define SUM(INSTRUCTION) \
	VLD1        (R16), [V4.S4, V5.S4]; \
	INSTRUCTION V4.S4, V2.S4, V2.S4;   \
	INSTRUCTION V5.S4, V3.S4, V3.S4

#define EXPOSE(n, v, dst) \
	SCVTF(n, n); FMUL(6, n, n); FSQRT(n, n);     \
	FSUB(31, n, n); FMAX(28, n, n); FSQRT(n, n); \
	FADD(30, n, n); FCVTZS(n, n);                \
	FMOVS (dst), F2;                             \
	VUXTL V2.B8, V2.H8;                          \
	VUXTL V2.H4, V2.S4;                          \
	VSUB  V2.S4, v.S4, v.S4;                     \
	VMUL(7, n, n);                               \
	VADD  V29.S4, v.S4, v.S4;                    \
	SSHR(8, n, n);                               \
	VADD  V2.S4, v.S4, V2.S4;                    \
	VUZP1 V2.H8, V2.H8, V2.H8;                   \
	XTN_H(2, 2);                                 \
	FMOVS F2, (dst)

// func defocusVector(from, to *uint8, sums *light, alphas []uint8, discs *[256]disc)
TEXT ·defocusVector(SB), NOSPLIT, $0-56
	MOVD  from+0(FP), R0
	MOVD  to+8(FP), R1
	MOVD  sums+16(FP), R2
	MOVD  alphas_base+24(FP), R3
	MOVD  alphas_len+32(FP), R4
	MOVD  discs+48(FP), R5
	MOVD  $disc__size, R6
	EVERY_LANE($const_lightLift, V31); SCVTF(31, 31)
	EVERY_LANE($0x3f000000, V30) // 0.5
	EVERY_LANE($128, V29)
	VMOVI $0, V28.B16

pixel:
	MOVBU.P 1(R3), R7
	MADD    R6, R5, R7, R7
	ADD     $const_lightBytes, R2, R12
	LDP     disc_chords(R7), (R8, R9)
	CBZ     R9, next
	VMOVI   $0, V0.B16
	VMOVI   $0, V1.B16

chord:
	LDPSW.P  8(R8), (R10, R11) // left and right
	VLD1R.P  4(R8), [V6.S4]    // weight
	ADD      R11, R12, R16
	VLD1     (R16), [V2.S4, V3.S4]
	ADD      R10, R2, R16; SUM(VSUB)
	SUB      R10, R12, R16; SUM(VADD)
	SUB      R11, R2, R16; SUM(VSUB)
	VMLA(6, 2, 0); VMLA(6, 3, 1)
	SUBS     $1, R9
	BNE      chord

	EVERY_LANE(disc_scale(R7), V6)
	EVERY_LANE(disc_share(R7), V7)
	EXPOSE(0, V0, R0); EXPOSE(1, V1, R1)

next:
	ADD  $4, R0
	ADD  $4, R1
	MOVD R12, R2
	SUBS $1, R4
	BNE  pixel
	RET
