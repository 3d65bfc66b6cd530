//go:build !purego

#include "go_asm.h"
#include "neon_arm64.h"
#include "textflag.h"

// With s as the byte squared, lightOf is s*s>>13 + s + 2048. This adds all but the
// 2048 to V0, for two pixels.
#define LIGHT(row) \
	FMOVD.P 8(row), F1;                       \
	UMULL(1, 1, 1);                         \
	UMULL_H(1, 1, 2); UMULL2_H(1, 1, 3);      \
	VUSRA   $const_lightShift, V2.S4, V0.S4;  \
	VUSRA   $const_lightShift, V3.S4, V0.S4;  \
	VUADDW  V1.H4, V0.S4, V0.S4;              \
	VUADDW2 V1.H8, V0.S4, V0.S4

#define MEAN_LIGHT(above, below, sum) \
	VMOV  V31.B16, V0.B16;      \
	LIGHT(above); LIGHT(below); \
	VUSRA $2, V0.S4, sum.S4

// func sumLightSIMD(sums []Light, from, to *Lines)
TEXT ·sumLightSIMD(SB), NOSPLIT, $0-40
	MOVD  sums_base+0(FP), R0
	MOVD  sums_len+8(FP), R5
	MOVD  from+24(FP), R1
	MOVD  to+32(FP), R3
	MOVD  Lines_Stride(R1), R2
	MOVD  Lines_Stride(R3), R4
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
	FSUB(31, n, n); FMAXNM(28, n, n); FSQRT(n, n); \
	FADD(30, n, n); FCVTZS(n, n);                \
	FMOVS (dst), F2;                             \
	VUXTL V2.B8, V2.H8;                          \
	VUXTL V2.H4, V2.S4;                          \
	VSUB  V2.S4, v.S4, v.S4;                     \
	MUL_S(7, n, n);                               \
	VADD  V29.S4, v.S4, v.S4;                    \
	SSHR_S(8, n, n);                               \
	VADD  V2.S4, v.S4, V2.S4;                    \
	VUZP1 V2.H8, V2.H8, V2.H8;                   \
	XTN_H(2, 2);                                 \
	FMOVS F2, (dst)

// func defocusSIMD(from, to *uint8, sums *Light, alphas []uint8, discs *[256]Disc)
TEXT ·defocusSIMD(SB), NOSPLIT, $0-56
	MOVD  from+0(FP), R0
	MOVD  to+8(FP), R1
	MOVD  sums+16(FP), R2
	MOVD  alphas_base+24(FP), R3
	MOVD  alphas_len+32(FP), R4
	MOVD  discs+48(FP), R5
	MOVD  $Disc__size, R6
	EVERY_LANE($const_lightLift, V31); SCVTF(31, 31)
	EVERY_LANE($0x3f000000, V30) // 0.5
	EVERY_LANE($128, V29)
	VMOVI $0, V28.B16

pixel:
	MOVBU.P 1(R3), R7
	MADD    R6, R5, R7, R7
	ADD     $const_lightBytes, R2, R12
	LDP     Disc_chords(R7), (R8, R9)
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
	MLA_S(6, 2, 0); MLA_S(6, 3, 1)
	SUBS     $1, R9
	BNE      chord

	EVERY_LANE(Disc_scale(R7), V6)
	EVERY_LANE(Disc_opacity(R7), V7)
	EXPOSE(0, V0, R0); EXPOSE(1, V1, R1)

next:
	ADD  $4, R0
	ADD  $4, R1
	MOVD R12, R2
	SUBS $1, R4
	BNE  pixel
	RET
