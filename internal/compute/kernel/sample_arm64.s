//go:build !purego

#include "go_asm.h"
#include "neon_arm64.h"
#include "textflag.h"

// Loads the two texels above a point and the two below it, and steps on.
#define TEXELS(above, below) \
	ASR  $16, R9, R5;    \
	ASR  $16, R8, R6;    \
	MADD R2, R1, R5, R5; \
	ADD  R6<<2, R5;      \
	ADD  R2, R5, R6;     \
	VLD1 (R5), above;    \
	VLD1 (R6), below;    \
	ADD  R10, R8;        \
	ADD  R11, R9

// a = (a*256 + (b-a)*weight + 128) >> 8, for each byte.
#define LERP(a, b, weight) \
	SHLL_8(a, 16);         \
	SHLL2_8(a, 17);        \
	UMLSL(weight, a, 16);  \
	UMLSL2(weight, a, 17); \
	UMLAL(weight, b, 16);  \
	UMLAL2(weight, b, 17); \
	RSHRN_8(16, a);        \
	RSHRN2_8(17, a)

// Four points' coordinates along one axis, and their step, in 32 bits that wrap.
#define COORDINATES(start, step, points, steps) \
	VDUP start, points.S4; \
	ADD  step, start, R5;  \
	VMOV R5, points.S[1];  \
	ADD  step, R5;         \
	VMOV R5, points.S[2];  \
	ADD  step, R5;         \
	VMOV R5, points.S[3];  \
	LSL  $2, step, R5;     \
	VDUP R5, steps.S4

// func sampleNEON(sums []uint64, pix *uint8, stride int, path *Path, weight uint64)
TEXT ·sampleNEON(SB), NOSPLIT, $0-56
	MOVD  sums_base+0(FP), R0
	MOVD  sums_len+8(FP), R4
	MOVD  pix+24(FP), R1
	MOVD  stride+32(FP), R2
	MOVD  path+40(FP), R3
	MOVD  weight+48(FP), R5
	VDUP  R5, V28.H8
	MOVD  Path_X(R3), R8
	MOVD  Path_Y(R3), R9
	MOVD  Path_StepX(R3), R10
	MOVD  Path_StepY(R3), R11
	MOVD  Path_Ahead(R3), R12
	COORDINATES(R8, R10, V24, V26)
	COORDINATES(R9, R11, V25, V27)
	VMOVQ $0x0505050501010101, $0x0d0d0d0d09090909, V29 // each point's fraction, four times
	VMOVQ $0x7f037f017f027f00, $0x7f077f057f067f04, V30 // two pixels in Lanes
	VMOVQ $0x7f0b7f097f0a7f08, $0x7f0f7f0d7f0e7f0c, V31 // and the other two

loop:
	TEXELS(V0.D[0], V2.D[0]); TEXELS(V0.D[1], V2.D[1]); TEXELS(V1.D[0], V3.D[0]); TEXELS(V1.D[1], V3.D[1])
	ADD    R12, R5
	PRFM   (R5), PLDL2KEEP
	VTBL   V29.B16, [V24.B16], V18.B16
	VTBL   V29.B16, [V25.B16], V19.B16
	VADD   V26.S4, V24.S4, V24.S4
	VADD   V27.S4, V25.S4, V25.S4
	VUZP1  V1.S4, V0.S4, V4.S4 // the left texels above
	VUZP2  V1.S4, V0.S4, V5.S4 // the right ones
	VUZP1  V3.S4, V2.S4, V6.S4
	VUZP2  V3.S4, V2.S4, V7.S4
	LERP(4, 6, 19); LERP(5, 7, 19); LERP(4, 5, 18)
	VTBL   V30.B16, [V4.B16], V0.B16
	VTBL   V31.B16, [V4.B16], V1.B16
	VLD1   (R0), [V2.H8, V3.H8]
	MLA_H8(28, 0, 2); MLA_H8(28, 1, 3)
	VST1.P [V2.H8, V3.H8], 32(R0)
	SUBS   $4, R4
	BNE    loop
	RET

// func resolveNEON(sums []uint64, dst *uint8)
TEXT ·resolveNEON(SB), NOSPLIT, $0-32
	MOVD  sums_base+0(FP), R0
	MOVD  sums_len+8(FP), R4
	MOVD  dst+24(FP), R1
	VMOVQ $0x7f0506047f010200, $0x7f0d0e0c7f090a08, V31 // back in order, with alpha left alone
	VMOVI $255, V3.B16

loop:
	VLD1.P 32(R0), [V0.H8, V1.H8]
	RSHRN_8(0, 2); RSHRN2_8(1, 2)
	VTBX   V31.B16, [V2.B16], V3.B16
	VST1.P [V3.B16], 16(R1)
	SUBS   $4, R4
	BNE    loop
	RET
