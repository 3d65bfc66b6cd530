//go:build !purego

#include "go_asm.h"
#include "neon_arm64.h"
#include "textflag.h"

// Splits four coordinates, in register n or v, into their pixels there and their fractions times -128.
#define SPLIT(n, v, end, beforeLast, fraction) \
	SSHR_S(8, n, n); SMAX_S(23, n, n);      \
	VUMIN end.S4, v.S4, fraction.S4;        \
	VUSHR $8, fraction.S4, v.S4;            \
	VUMIN beforeLast.S4, v.S4, v.S4;        \
	VSHL  $8, v.S4, V4.S4;                  \
	VSUB  fraction.S4, V4.S4, fraction.S4;  \
	VSHL  $7, fraction.S4, fraction.S4

// Loads the two texels above a point and the two below it.
#define TEXELS(point, above, below) \
	VMOV V0.S[point], R5; \
	VMOV V1.S[point], R6; \
	MADD R2, R1, R6, R6;  \
	ADD  R5<<2, R6, R5;   \
	ADD  R2, R5, R6;      \
	VLD1 (R5), above;     \
	VLD1 (R6), below

// As Color.Lerp. The weight is times -128, since 256 times 128 would not fit. b is lost.
#define LERP(a, b, nb, weight) \
	VSUB b.H8, a.H8, b.H8;      \
	SQRDMULH_H(weight, nb, nb); \
	VADD b.H8, a.H8, a.H8

// Adds two points to their sums.
#define TWO_POINTS(above, below, fractions, sums) \
	VTBL V22.B16, [above.B16], V8.B16;     \
	VTBL V22.B16, [below.B16], V9.B16;     \
	VTBL V21.B16, [above.B16], V10.B16;    \
	VTBL V21.B16, [below.B16], V11.B16;    \
	VTBL fractions.B16, [V2.B16], V12.B16; \
	VTBL fractions.B16, [V3.B16], V13.B16; \
	LERP(V8, V9, 9, 13); LERP(V10, V11, 11, 13); LERP(V8, V10, 10, 12); \
	MLA_H(28, 8, sums)

// func sampleSIMD(sums []Color, points *Point, pix *uint8, stride int, last Point, weight, ahead int)
TEXT ·sampleSIMD(SB), NOSPLIT, $0-72
	MOVD  sums_base+0(FP), R0
	MOVD  sums_len+8(FP), R4
	MOVD  points+24(FP), R3
	MOVD  pix+32(FP), R1
	MOVD  stride+40(FP), R2
	MOVD  ahead+64(FP), R7
	MOVD  weight+56(FP), R5
	VDUP  R5, V28.H8
	MOVD  last+48(FP), R5
	VDUP  R5, V25.S4
	LSR   $32, R5
	VDUP  R5, V24.S4
	VSHL  $8, V25.S4, V27.S4
	VSHL  $8, V24.S4, V26.S4
	EVERY_LANE($1, V0)
	VSUB  V0.S4, V25.S4, V25.S4
	VSUB  V0.S4, V24.S4, V24.S4
	VMOVI $0, V23.B16
	VMOVQ $0x7f037f017f027f00, $0x7f0b7f097f0a7f08, V22 // two points' left texels, as Colors
	VMOVQ $0x7f077f057f067f04, $0x7f0f7f0d7f0e7f0c, V21 // and their right ones
	VMOVQ $0x0100010001000100, $0x0504050405040504, V20 // the first two fractions, each in four lanes
	VMOVQ $0x0908090809080908, $0x0d0c0d0c0d0c0d0c, V19 // and the others

loop:
	VLD2.P 32(R3), [V0.S4, V1.S4]
	SPLIT(0, V0, V27, V25, V2)
	SPLIT(1, V1, V26, V24, V3)
	TEXELS(0, V4.D[0], V6.D[0]); TEXELS(1, V4.D[1], V6.D[1]); TEXELS(2, V5.D[0], V7.D[0]); TEXELS(3, V5.D[1], V7.D[1])
	ADD    R7, R5, R6
	PRFM   (R6), PLDL2KEEP
	VLD1   (R0), [V14.H8, V15.H8]
	TWO_POINTS(V4, V6, V20, 14)
	TWO_POINTS(V5, V7, V19, 15)
	VST1.P [V14.H8, V15.H8], 32(R0)
	SUBS   $4, R4
	BNE    loop
	RET

// func resolveSIMD(dst *uint8, sums []Color, alpha Color)
TEXT ·resolveSIMD(SB), NOSPLIT, $0-40
	MOVD  dst+0(FP), R1
	MOVD  sums_base+8(FP), R0
	MOVD  sums_len+16(FP), R4
	MOVD  alpha+32(FP), R5
	LSR   $24, R5
	VDUP  R5, V30.S4
	VMOVQ $0x0705060403010200, $0x0f0d0e0c0b090a08, V31 // back in the order 0, 1, 2, 3

loop:
	VLD1.P 32(R0), [V0.H8, V1.H8]
	RSHRN(8, 0, 2); RSHRN2(8, 1, 2)
	VTBL   V31.B16, [V2.B16], V2.B16
	VORR   V30.B16, V2.B16, V2.B16
	VST1.P [V2.B16], 16(R1)
	SUBS   $4, R4
	BNE    loop
	RET
