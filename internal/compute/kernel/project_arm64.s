//go:build !purego

#include "go_asm.h"
#include "neon_arm64.h"
#include "textflag.h"

// A coordinate of the points, whose numbers are in V31 and whose 1/w is in V2.
#define COORDINATE(start, step, low, high, scale, to) \
	FMUL(31, step, to); FADD(start, to, to); FMUL(2, to, to); \
	FMAXNM(low, to, to); FMINNM(high, to, to);                \
	FRINTM(to, 3); FSUB(3, to, to);                           \
	FMUL(scale, to, to); FADD(26, to, to); FCVTZS(to, to)

// func projectSIMD(points []Point, p *Projection, n int32)
TEXT ·projectSIMD(SB), NOSPLIT, $0-36
	MOVD  points_base+0(FP), R0
	MOVD  points_len+8(FP), R4
	MOVD  p+24(FP), R3
	EVERY_LANE(n+32(FP), V31)
	VMOVQ $0x0000000100000000, $0x0000000300000002, V0
	VADD  V0.S4, V31.S4, V31.S4
	SCVTF(31, 31)
	EVERY_LANE($0x40800000, V30) // 4.0
	EVERY_LANE($0x3f800000, V29) // 1.0
	EVERY_LANE(Projection_MinU(R3), V4); EVERY_LANE(Projection_MaxU(R3), V5)
	EVERY_LANE(Projection_MinV(R3), V6); EVERY_LANE(Projection_MaxV(R3), V7)
	EVERY_LANE(Projection_Offset(R3), V26)
	EVERY_LANE(Projection_U(R3), V16); EVERY_LANE(Projection_StepU(R3), V17); EVERY_LANE(Projection_ScaleX(R3), V18)
	EVERY_LANE(Projection_V(R3), V19); EVERY_LANE(Projection_StepV(R3), V20); EVERY_LANE(Projection_ScaleY(R3), V21)
	EVERY_LANE(Projection_W(R3), V22); EVERY_LANE(Projection_StepW(R3), V23)

loop:
	FMUL(31, 23, 2); FADD(22, 2, 2); FDIV(2, 29, 2)
	COORDINATE(16, 17, 4, 5, 18, 0)
	COORDINATE(19, 20, 6, 7, 21, 1)
	VST2.P [V0.S4, V1.S4], 32(R0)
	FADD(30, 31, 31)
	SUBS   $4, R4
	BNE    loop
	RET
