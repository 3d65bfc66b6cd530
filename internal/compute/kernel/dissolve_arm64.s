//go:build !purego

#include "neon_arm64.h"
#include "textflag.h"

// a = (a*256 + (b-a)*weight) >> 8, for eight bytes. The product wraps, but the sum is right.
#define MIX(a, A, B) \
	VUXTL A.B8, V16.H8;           \
	VUXTL B.B8, V17.H8;           \
	VSUB  V16.H8, V17.H8, V17.H8; \
	SHLL_8(a, 16);                \
	MLA_H8(18, 17, 16);           \
	VUZP2 V16.B16, V16.B16, A.B16

// func dissolveNEON(dst, src *uint8, shares []uint8, weight int)
TEXT ·dissolveNEON(SB), NOSPLIT, $0-48
	MOVD dst+0(FP), R0
	MOVD src+8(FP), R1
	MOVD shares_base+16(FP), R2
	MOVD shares_len+24(FP), R3
	MOVD weight+40(FP), R4
	VDUP R4, V20.H8

loop:
	VLD1.P 8(R2), [V19.B8]
	VUXTL  V19.B8, V19.H8
	VMOVI  $0, V18.B16
	MLA_H8(20, 19, 18)
	VUSHR  $7, V18.H8, V18.H8
	VLD4   (R0), [V0.B8, V1.B8, V2.B8, V3.B8]
	VLD4.P 32(R1), [V4.B8, V5.B8, V6.B8, V7.B8]
	MIX(0, V0, V4); MIX(1, V1, V5); MIX(2, V2, V6)
	VMOVI  $255, V3.B8
	VST4.P [V0.B8, V1.B8, V2.B8, V3.B8], 32(R0)
	SUBS   $8, R3
	BNE    loop
	RET
