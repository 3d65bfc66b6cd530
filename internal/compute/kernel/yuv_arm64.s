//go:build !purego

#include "go_asm.h"
#include "neon_arm64.h"
#include "textflag.h"

// More instructions, named as in neon_arm64.h.
#define UQSUB(m, n, d)        OP(0x6e202c00, m, n, d)
#define URSHR(bits, n, d)     OP(0x6f002400, (16-bits), n, d)
#define SHLL(n, d)            OP(0x2e213800, 0, n, d)
#define SHLL2(n, d)           OP(0x6e213800, 0, n, d)
#define UADDLP(n, d)          OP(0x6e202800, 0, n, d)
#define UADALP(n, d)          OP(0x6e206800, 0, n, d)
#define SQADD_H(m, n, d)      OP(0x4e600c00, m, n, d)
#define SQSHRUN_H(bits, n, d)  OP(0x2f008400, (16-bits), n, d)
#define SQSHRUN2_H(bits, n, d) OP(0x6f008400, (16-bits), n, d)
#define SMULL_H(m, n, d)      OP(0x0e60c000, m, n, d)
#define SMULL2_H(m, n, d)     OP(0x4e60c000, m, n, d)
#define SMLAL_H(m, n, d)      OP(0x0e608000, m, n, d)
#define SMLAL2_H(m, n, d)     OP(0x4e608000, m, n, d)
#define ADDHN_S(m, n, d)      OP(0x0e604000, m, n, d)
#define ADDHN2_S(m, n, d)     OP(0x4e604000, m, n, d)
#define SHRN_S(bits, n, d)    OP(0x0f008400, (32-bits), n, d)
#define SHRN2_S(bits, n, d)   OP(0x4f008400, (32-bits), n, d)

// Sets every 16-bit lane of a register to a field of what R9 points to.
#define FIELD(offset, v) MOVH (offset)(R9), R16; VDUP R16, v.H8

// A quarter of the smaller of the two rises from a through V1 to b, rounded, or 0.
#define QUARTER(a, b, out, v) \
	UQSUB(a, 1, out);           \
	UQSUB(1, b, 5);             \
	VUMIN V5.B16, v.B16, v.B16; \
	URSHR(2, out, out)

// As split, for the 16 samples of V0, V1 and V2, into V6 and V7.
#define SPLIT \
	QUARTER(0, 2, 3, V3);        \
	QUARTER(2, 0, 4, V4);        \
	VSUB V4.B16, V3.B16, V3.B16; \
	VSUB V3.B16, V1.B16, V6.B16; \
	VADD V3.B16, V1.B16, V7.B16

// func splitRowSIMD(upper, lower, above, below *uint8, row []uint8)
TEXT ·splitRowSIMD(SB), NOSPLIT, $0-56
	MOVD upper+0(FP), R0
	MOVD lower+8(FP), R1
	MOVD above+16(FP), R2
	MOVD below+24(FP), R3
	MOVD row_base+32(FP), R4
	MOVD row_len+40(FP), R5

loop:
	VLD1.P 16(R2), [V0.B16]
	VLD1.P 16(R4), [V1.B16]
	VLD1.P 16(R3), [V2.B16]
	SPLIT
	VST1.P [V6.B16], 16(R0)
	VST1.P [V7.B16], 16(R1)
	SUBS   $16, R5
	BNE    loop
	RET

// func splitColumnsSIMD(dst, row *uint8, count int)
TEXT ·splitColumnsSIMD(SB), NOSPLIT, $0-24
	MOVD dst+0(FP), R0
	MOVD row+8(FP), R1
	MOVD count+16(FP), R2

loop:
	FMOVQ  (R1), F0
	FMOVQ  1(R1), F1
	FMOVQ  2(R1), F2
	SPLIT
	VST2.P [V6.B16, V7.B16], 32(R0)
	ADD    $16, R1
	SUBS   $16, R2
	BNE    loop
	RET

// Converts half of the 16 samples in V0, V1 and V2 into V24, V25 and V26.
#define EIGHT_PIXELS(WIDEN, NARROW) \
	WIDEN(0, 3); WIDEN(1, 4); WIDEN(2, 5);                 \
	SQRDMULH_H(16, 3, 3);                                  \
	VADD V17.H8, V3.H8, V3.H8;                             \
	SQRDMULH_H(19, 4, 6); SQRDMULH_H(20, 5, 7);            \
	SQRDMULH_H(18, 4, 4); SQRDMULH_H(21, 5, 5);            \
	VADD V7.H8, V6.H8, V6.H8;                              \
	SQADD_H(3, 4, 4); SQADD_H(3, 6, 6); SQADD_H(3, 5, 5);  \
	NARROW(6, 4, 24); NARROW(6, 6, 25); NARROW(6, 5, 26)

// func toRGBSIMD(m *ToRGB, dst, first, last *uint8, luma []uint8)
TEXT ·toRGBSIMD(SB), NOSPLIT, $0-56
	MOVD  m+0(FP), R9
	MOVD  dst+8(FP), R0
	MOVD  first+16(FP), R2
	MOVD  last+24(FP), R3
	MOVD  luma_base+32(FP), R1
	MOVD  luma_len+40(FP), R4
	FIELD(ToRGB_luma, V16); FIELD(ToRGB_bias, V17)
	FIELD(ToRGB_first, V18); FIELD(ToRGB_middleOfFirst, V19)
	FIELD(ToRGB_middleOfLast, V20); FIELD(ToRGB_last, V21)
	VMOVI $128, V22.B16
	VMOVI $255, V27.B16

loop:
	VLD1.P 16(R1), [V0.B16]
	VLD1.P 16(R2), [V1.B16]
	VLD1.P 16(R3), [V2.B16]
	VEOR   V22.B16, V0.B16, V0.B16
	VEOR   V22.B16, V1.B16, V1.B16
	VEOR   V22.B16, V2.B16, V2.B16
	EIGHT_PIXELS(SHLL, SQSHRUN_H)
	EIGHT_PIXELS(SHLL2, SQSHRUN2_H)
	VST4.P [V24.B16, V25.B16, V26.B16, V27.B16], 64(R0)
	SUBS   $16, R4
	BNE    loop
	RET

// Weighs the 16-bit lanes of three registers by those of three more, into V7 and V8.
#define WEIGH(a, b, c, byA, byB, byC) \
	SMULL_H(byA, a, 7); SMULL2_H(byA, a, 8); \
	SMLAL_H(byB, b, 7); SMLAL2_H(byB, b, 8); \
	SMLAL_H(byC, c, 7); SMLAL2_H(byC, c, 8)

// Writes the luma of half of the 16 pixels in V0, V1 and V2.
#define LUMA(WIDEN, lanes, to) \
	WIDEN V0.lanes, V4.H8; WIDEN V1.lanes, V5.H8; WIDEN V2.lanes, V6.H8; \
	WEIGH(4, 5, 6, 16, 17, 18);                                          \
	VADD   V25.S4, V7.S4, V7.S4;                                         \
	VADD   V25.S4, V8.S4, V8.S4;                                         \
	SHRN_S(15, 7, 4); SHRN2_S(15, 8, 4); XTN_H(4, 4);                    \
	VST1.P [V4.B8], 8(to)

// Takes 16 pixels of a row, and sums their pairs in V10, V11 and V12.
#define ROW(SUM, from, to) \
	VLD4.P 64(from), [V0.B16, V1.B16, V2.B16, V3.B16]; \
	SUM(0, 10); SUM(1, 11); SUM(2, 12);                \
	LUMA(VUXTL, B8, to);                               \
	LUMA(VUXTL2, B16, to)

#define CHROMA(byA, byB, byC, to) \
	WEIGH(10, 11, 12, byA, byB, byC);                          \
	ADDHN_S(26, 7, 4); ADDHN2_S(26, 8, 4); SQSHRUN_H(1, 4, 4); \
	VST1.P [V4.B8], 8(to)

// func fromRGBSIMD(m *FromRGB, upperLuma, lowerLuma, blue, red, upper, lower *uint8, width int)
TEXT ·fromRGBSIMD(SB), NOSPLIT, $0-64
	MOVD m+0(FP), R9
	MOVD upperLuma+8(FP), R0
	MOVD lowerLuma+16(FP), R1
	MOVD blue+24(FP), R2
	MOVD red+32(FP), R3
	MOVD upper+40(FP), R4
	MOVD lower+48(FP), R5
	MOVD width+56(FP), R6
	FIELD(FromRGB_Luma, V16); FIELD(FromRGB_Luma+2, V17); FIELD(FromRGB_Luma+4, V18)
	FIELD(FromRGB_Blue, V19); FIELD(FromRGB_Blue+2, V20); FIELD(FromRGB_Blue+4, V21)
	FIELD(FromRGB_Red, V22); FIELD(FromRGB_Red+2, V23); FIELD(FromRGB_Red+4, V24)
	EVERY_LANE($const_lumaBias, V25)
	EVERY_LANE($const_chromaBias, V26)

loop:
	ROW(UADDLP, R4, R0)
	ROW(UADALP, R5, R1)
	CHROMA(19, 20, 21, R2)
	CHROMA(22, 23, 24, R3)
	SUBS $16, R6
	BNE  loop
	RET
