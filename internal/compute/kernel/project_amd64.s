//go:build !purego

#include "go_asm.h"
#include "avx2_amd64.h"
#include "textflag.h"

// Unpacking works within each half of a register, so eight points are numbered in this order.
TABLE(order, 0x0706030205040100, 0)

// A coordinate of the points, whose numbers are in Y15 and whose 1/w is in Y2.
#define COORDINATE(start, step, low, high, scale, to) \
	VMULPS       Y15, step, to; \
	VADDPS       start, to, to; \
	VMULPS       Y2, to, to;    \
	VBROADCASTSS low, Y3;       \
	VMAXPS       Y3, to, to;    \
	VBROADCASTSS high, Y3;      \
	VMINPS       Y3, to, to;    \
	VROUNDPS     $1, to, Y3;    \
	VSUBPS       Y3, to, to;    \
	VMULPS       scale, to, to; \
	VADDPS       Y12, to, to;   \
	VCVTTPS2DQ   to, to

// func projectSIMD(points []Point, p *Projection, n int32)
TEXT ·projectSIMD(SB), NOSPLIT, $0-36
	MOVQ         points_base+0(FP), DI
	MOVQ         points_len+8(FP), CX
	MOVQ         p+24(FP), BX
	EVERY_LANE(n+32(FP), X15, Y15)
	VPMOVZXBD    order<>(SB), Y0
	VPADDD       Y0, Y15, Y15
	VCVTDQ2PS    Y15, Y15
	EVERY_LANE($0x41000000, X14, Y14) // 8.0
	EVERY_LANE($0x3f800000, X13, Y13) // 1.0
	VBROADCASTSS Projection_Offset(BX), Y12
	VBROADCASTSS Projection_ScaleX(BX), Y10
	VBROADCASTSS Projection_ScaleY(BX), Y11
	VBROADCASTSS Projection_U(BX), Y4
	VBROADCASTSS Projection_V(BX), Y5
	VBROADCASTSS Projection_W(BX), Y6
	VBROADCASTSS Projection_StepU(BX), Y7
	VBROADCASTSS Projection_StepV(BX), Y8
	VBROADCASTSS Projection_StepW(BX), Y9

loop:
	VMULPS     Y15, Y9, Y2
	VADDPS     Y6, Y2, Y2
	VDIVPS     Y2, Y13, Y2
	COORDINATE(Y4, Y7, Projection_MinU(BX), Projection_MaxU(BX), Y10, Y0)
	COORDINATE(Y5, Y8, Projection_MinV(BX), Projection_MaxV(BX), Y11, Y1)
	VPUNPCKLDQ Y1, Y0, Y2
	VPUNPCKHDQ Y1, Y0, Y3
	VMOVDQU    Y2, (DI)
	VMOVDQU    Y3, 32(DI)
	VADDPS     Y14, Y15, Y15
	ADDQ       $64, DI
	SUBQ       $8, CX
	JNZ        loop
	VZEROUPPER
	RET
