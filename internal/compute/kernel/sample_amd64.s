//go:build !purego

#include "go_asm.h"
#include "avx2_amd64.h"
#include "textflag.h"

// Shuffles for two points. The first packs each one's fractions into its upper half. The others
// spread one of those, or one of its two texels, over a Color.
TABLE(fractions, 0x0504010080808080, 0x0d0c090880808080)
TABLE(across, 0x0504050405040504, 0x0d0c0d0c0d0c0d0c)
TABLE(down, 0x0706070607060706, 0x0f0e0f0e0f0e0f0e)
TABLE(leftTexel, 0x8003800180028000, 0x800b8009800a8008)
TABLE(rightTexel, 0x8007800580068004, 0x800f800d800e800c)

// Loads the two texels above a point and the two below it. That is quicker than gathering.
#define TEXELS(point, above, below) \
	MOVL         (8*point)(BX), AX; \
	VPBROADCASTQ (SI)(AX*1), above; \
	VPBROADCASTQ (DX)(AX*1), below

#define NEXT(point, place) \
	TEXELS(point, Y2, Y3);       \
	VPBLENDD $place, Y2, Y0, Y0; \
	VPBLENDD $place, Y3, Y1, Y1

// As Color.Lerp. The weight is times -128, since 256 times 128 would not fit. b is lost.
#define LERP(a, b, weight) \
	VPSUBW    b, a, b;      \
	VPMULHRSW weight, b, b; \
	VPADDW    b, a, a

// func sampleSIMD(sums []Color, points *Point, pix *uint8, stride int, last Point, weight, ahead int)
//
// A first loop turns each point into an offset and two fractions, so that the loads of the
// second need not wait.
TEXT ·sampleSIMD(SB), NOSPLIT, $0-72
	MOVQ           sums_len+8(FP), CX
	MOVQ           points+24(FP), BX
	MOVQ           stride+40(FP), AX
	SHLQ           $32, AX
	ADDQ           $4, AX
	VMOVQ          AX, X15
	VPBROADCASTQ   X15, Y15    // the bytes in a step across, and in a step down
	VPBROADCASTQ   last+48(FP), Y0
	VPSLLD         $8, Y0, Y14
	VPCMPEQD       Y1, Y1, Y1
	VPADDD         Y1, Y0, Y13 // the pixel before the last
	VBROADCASTI128 fractions<>(SB), Y12
	VPXOR          Y7, Y7, Y7
	XORQ           AX, AX

split:
	VMOVDQU  (BX)(AX*8), Y0
	VPSRAD   $8, Y0, Y0
	VPMAXSD  Y7, Y0, Y0
	VPMINSD  Y14, Y0, Y0
	VPSRLD   $8, Y0, Y1
	VPMINSD  Y13, Y1, Y1 // the pixels
	VPSLLD   $8, Y1, Y2
	VPSUBD   Y0, Y2, Y2
	VPSLLW   $7, Y2, Y2  // the fractions, times -128
	VPSHUFB  Y12, Y2, Y2
	VPMULLD  Y15, Y1, Y1
	VPSRLQ   $32, Y1, Y0
	VPADDD   Y1, Y0, Y0
	VPBLENDD $0xaa, Y2, Y0, Y0
	VMOVDQU  Y0, (BX)(AX*8)
	ADDQ     $4, AX
	CMPQ     AX, CX
	JB       split

	MOVQ           sums_base+0(FP), DI
	MOVQ           pix+32(FP), SI
	MOVQ           stride+40(FP), AX
	LEAQ           (SI)(AX*1), DX
	MOVQ           ahead+64(FP), R8
	ADDQ           SI, R8
	MOVQ           weight+56(FP), AX
	VMOVQ          AX, X12
	VPBROADCASTW   X12, Y12
	VBROADCASTI128 leftTexel<>(SB), Y11
	VBROADCASTI128 rightTexel<>(SB), Y10
	VBROADCASTI128 across<>(SB), Y9
	VBROADCASTI128 down<>(SB), Y8

loop:
	TEXELS(0, Y0, Y1); NEXT(1, 0x0c); NEXT(2, 0x30); NEXT(3, 0xc0)
	PREFETCHT0 (R8)(AX*1)
	VMOVDQU    (BX), Y6
	VPSHUFB    Y11, Y0, Y2
	VPSHUFB    Y11, Y1, Y3
	VPSHUFB    Y10, Y0, Y0
	VPSHUFB    Y10, Y1, Y1
	VPSHUFB    Y8, Y6, Y5
	VPSHUFB    Y9, Y6, Y6
	LERP(Y2, Y3, Y5); LERP(Y0, Y1, Y5); LERP(Y2, Y0, Y6)
	VPMULLW    Y12, Y2, Y2
	VPADDW     (DI), Y2, Y2
	VMOVDQU    Y2, (DI)
	ADDQ       $32, BX
	ADDQ       $32, DI
	SUBQ       $4, CX
	JNZ        loop
	VZEROUPPER
	RET

// Picks the high byte of each lane of two sums, back in the order 0, 1, 2, 3.
TABLE(highBytes, 0x0f0b0d0907030501, 0)

// func resolveSIMD(dst *uint8, sums []Color, alpha Color)
TEXT ·resolveSIMD(SB), NOSPLIT, $0-40
	MOVQ         dst+0(FP), DI
	MOVQ         sums_base+8(FP), SI
	MOVQ         sums_len+16(FP), CX
	VPBROADCASTQ alpha+32(FP), Y3
	VPSLLW       $8, Y3, Y3
	VPBROADCASTQ highBytes<>(SB), Y1
	EVERY_LANE($0x00800080, X2, Y2)

loop:
	VPADDW  (SI), Y2, Y0
	VPOR    Y3, Y0, Y0
	VPSHUFB Y1, Y0, Y0
	VPERMQ  $0x08, Y0, Y0
	VMOVDQU X0, (DI)
	ADDQ    $32, SI
	ADDQ    $16, DI
	SUBQ    $4, CX
	JNZ     loop
	VZEROUPPER
	RET
