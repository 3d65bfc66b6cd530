//go:build !purego

#include "textflag.h"

// a = a*256 + (b-a)*weight. The product wraps, but the sum is right. b is lost.
#define MIX(a, b, weight) \
	VPSUBW  a, b, b;      \
	VPMULLW weight, b, b; \
	VPSLLW  $8, a, a;     \
	VPADDW  b, a, a

// func dissolveAVX2(dst, src *uint8, shares []uint8, weight int)
TEXT ·dissolveAVX2(SB), NOSPLIT, $0-48
	MOVQ         dst+0(FP), DI
	MOVQ         src+8(FP), SI
	MOVQ         shares_base+16(FP), BX
	MOVQ         shares_len+24(FP), CX
	MOVQ         weight+40(FP), AX
	VMOVD        AX, X12
	VPBROADCASTW X12, Y12
	VPCMPEQW     Y13, Y13, Y13
	VPSLLD       $24, Y13, Y14 // opaque
	VPSRLW       $8, Y13, Y13  // the even bytes

loop:
	VPMOVZXBD (BX), Y0
	VPMULLW   Y12, Y0, Y0
	VPSRLW    $7, Y0, Y0
	VPSLLD    $16, Y0, Y1
	VPOR      Y1, Y0, Y0
	VMOVDQU   (DI), Y1
	VMOVDQU   (SI), Y2
	VPSRLW    $8, Y1, Y3
	VPSRLW    $8, Y2, Y4
	VPAND     Y13, Y1, Y1
	VPAND     Y13, Y2, Y2
	MIX(Y1, Y2, Y0)
	MIX(Y3, Y4, Y0)
	VPSRLW    $8, Y1, Y1
	VPANDN    Y3, Y13, Y3
	VPOR      Y14, Y1, Y1
	VPOR      Y3, Y1, Y1
	VMOVDQU   Y1, (DI)
	ADDQ      $32, DI
	ADDQ      $32, SI
	ADDQ      $8, BX
	SUBQ      $8, CX
	JNZ       loop
	VZEROUPPER
	RET
