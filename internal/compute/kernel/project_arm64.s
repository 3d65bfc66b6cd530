//go:build !purego

#include "go_asm.h"
#include "neon_arm64.h"
#include "textflag.h"

#define XTN2(n, d) OP(0x4e212800, 0, n, d)
#define FCVTZU(n, d) OP(0x6ea1b800, 0, n, d)

// A coordinate of the points, whose numbers are in V31 and whose 1/w is in V2. NaN gives 0.
#define COORDINATE(start, step, limit, n, v) \
	FMUL(31, step, n); FADD(start, n, n); FMUL(2, n, n); FCVTZU(n, n); \
	VUMIN limit.S4, v.S4, v.S4

// Loads the two pixels above a point and the two below it.
#define TEXELS(point, above, below) \
	VMOV V0.S[point], R5; \
	ADD  R5<<2, R1, R5;   \
	ADD  R2<<2, R5, R6;   \
	VLD1 (R5), above;     \
	VLD1 (R6), below

// Mixes four pixels with those on their right, into words: two in low and two in high.
#define ACROSS(first, second, low, high) \
	VUZP1 second.S4, first.S4, V0.S4;     \
	VUZP2 second.S4, first.S4, V1.S4;     \
	UMULL(8, 0, low); UMULL2(8, 0, high); \
	UMLAL(2, 1, low); UMLAL2(2, 1, high)

// a += ((a-b)*weight + 1<<14) >> 15, so the weight is negative and can be a whole one. b is lost.
#define LERP(a, b, nb, weight) \
	VSUB b.H8, a.H8, b.H8;    \
	SQRDMULH_H(weight, nb, nb); \
	VADD b.H8, a.H8, a.H8

// func projectSIMD(dst *uint8, from, groups int, pix *uint8, pitch int, ray *Ray)
TEXT ·projectSIMD(SB), NOSPLIT, $0-48
	MOVD  dst+0(FP), R0
	MOVD  from+8(FP), R7
	MOVD  groups+16(FP), R4
	MOVD  pix+24(FP), R1
	MOVD  pitch+32(FP), R2
	MOVD  ray+40(FP), R3
	MOVD  Ray_Opacity(R3), R8
	MOVD  Ray_StepOpacity(R3), R9
	MOVD  Ray_Ahead(R3), R10
	MOVD  $const_Opaque, R11
	LSL   $1, R7 // these count fours
	ADD   R4<<1, R7, R4
	LSL   $2, R7, R5
	VDUP  R5, V31.S4
	VMOVQ $0x0000000100000000, $0x0000000300000002, V0
	VADD  V0.S4, V31.S4, V31.S4
	SCVTF(31, 31)
	EVERY_LANE($0x40800000, V30) // 4.0
	EVERY_LANE($0x3f800000, V29) // 1.0
	EVERY_LANE(Ray_X(R3), V28); EVERY_LANE(Ray_StepX(R3), V27); EVERY_LANE(Ray_Right(R3), V26); FCVTZU(26, 26)
	EVERY_LANE(Ray_Y(R3), V25); EVERY_LANE(Ray_StepY(R3), V24); EVERY_LANE(Ray_Bottom(R3), V23); FCVTZU(23, 23)
	EVERY_LANE(Ray_W(R3), V22); EVERY_LANE(Ray_StepW(R3), V21)
	VDUP  R2, V20.S4
	VMOVQ $0x0404040400000000, $0x0c0c0c0c08080808, V19 // each point's low byte, four times
	VMOVI $63, V18.B16
	VMOVI $64, V17.B16
	MOVD  Ray_Light(R3), R5
	LSL   $1, R5
	VDUP  R5, V16.H8
	EVERY_LANE($0xff000000, V15)
	VMOVI $0, V14.B16

four:
	FMUL(31, 21, 2); FADD(22, 2, 2); FDIV(2, 29, 2)
	COORDINATE(28, 27, V26, 0, V0)
	COORDINATE(25, 24, V23, 1, V1)
	FADD(30, 31, 31)
	VTBL  V19.B16, [V0.B16], V2.B16
	VTBL  V19.B16, [V1.B16], V3.B16
	VAND  V18.B16, V2.B16, V2.B16
	VAND  V18.B16, V3.B16, V3.B16
	VSUB  V2.B16, V17.B16, V8.B16
	VSUB  V3.B16, V14.B16, V3.B16
	VSHL  $1, V3.B16, V3.B16 // the high bytes of -down<<9
	VUSHR $6, V0.S4, V0.S4
	VUSHR $6, V1.S4, V1.S4
	MLA_S(20, 1, 0)
	TEXELS(0, V4.D[0], V6.D[0]); TEXELS(1, V4.D[1], V6.D[1]); TEXELS(2, V5.D[0], V7.D[0]); TEXELS(3, V5.D[1], V7.D[1])
	ADD   R10, R5
	PRFM  (R5), PLDL2KEEP
	ACROSS(V4, V5, 4, 5)
	ACROSS(V6, V7, 6, 7)
	VZIP1 V3.B16, V14.B16, V0.B16
	VZIP2 V3.B16, V14.B16, V1.B16
	LERP(V4, V6, 6, 0); LERP(V5, V7, 7, 1)
	SQRDMULH_H(16, 4, 4); SQRDMULH_H(16, 5, 5)

	LSR    $1, R7, R5
	MADD   R9, R8, R5, R5
	BIC    R5->63, R5
	CMP    R11, R5
	CSEL   GT, R11, R5, R5
	NEG    R5, R5
	VDUP   R5, V2.H8
	VLD1   (R0), [V3.B16]
	VUXTL  V3.B8, V0.H8
	VUXTL2 V3.B16, V1.H8
	LERP(V0, V4, 4, 2); LERP(V1, V5, 5, 2)
	XTN_H(0, 3); XTN2(1, 3)
	VORR   V15.B16, V3.B16, V3.B16
	VST1.P [V3.B16], 16(R0)
	ADD    $1, R7
	CMP    R4, R7
	BNE    four
	RET
