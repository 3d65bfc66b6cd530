//go:build !purego

#include "go_asm.h"
#include "avx2_amd64.h"
#include "textflag.h"

TABLE(counting, 0x0706050403020100, 0)
TABLE(one, 0x3f800000, 0)
TABLE(pairs, 0x0703060205010400, 0x0f0b0e0a0d090c08)  // each channel of a pixel with that of the next
TABLE(across, 0x0100010001000100, 0x0504050405040504) // the first word of two points' weights, four times
TABLE(down, 0x0302030203020302, 0x0706070607060706)   // and the second

#define LERP(a, b, weight) VPSUBW a, b, b; VPMULHRSW weight, b, b; VPADDW b, a, a

// A coordinate of the points, whose numbers are in Y15 and whose 1/w is in Y2.
#define COORDINATE(start, step, limit, to) \
	VMULPS     Y15, step, to; \
	VADDPS     start, to, to; \
	VMULPS     Y2, to, to;    \
	VMAXPS     Y3, to, to;    \
	VMINPS     limit, to, to; \
	VCVTTPS2DQ to, to

// Loads the two pixels above a point and the two below it.
#define TEXELS(point, above, below) \
	MOVL         (4*(point))(R8), AX; \
	VPBROADCASTQ (SI)(AX*4), above;   \
	VPBROADCASTQ (DX)(AX*4), below

#define NEXT(point, place, above) \
	TEXELS(point, Y2, Y3);             \
	VPBLENDD $place, Y2, above, above; \
	VPBLENDD $place, Y3, Y1, Y1

// Reads two points in each half of a register, as words.
#define FOUR(point, acrossWords, downWords, to) \
	TEXELS(point, to, Y1);          \
	PREFETCHT0 (R13)(AX*4);         \
	NEXT(point+1, 0x0c, to);        \
	NEXT(point+4, 0x30, to);        \
	PREFETCHT0 (R13)(AX*4);         \
	NEXT(point+5, 0xc0, to);        \
	VPSHUFB    acrossWords, Y0, Y2; \
	VPSHUFB    downWords, Y0, Y3;   \
	VPSHUFB    Y15, to, to;         \
	VPSHUFB    Y15, Y1, Y1;         \
	VPMADDUBSW Y2, to, to;          \
	VPMADDUBSW Y2, Y1, Y1;          \
	LERP(to, Y1, Y3);               \
	VPMULHRSW  Y10, to, to

// func projectSIMD(dst *uint8, from, groups int, pix *uint8, pitch int, ray *Ray)
//
// A first loop works out where every point is read, so that the second need not wait for
// a division. Each group gets 64 bytes of the frame: its offsets, and then its weights.
TEXT ·projectSIMD(SB), 0, $2144-48
	MOVQ         from+8(FP), R11
	MOVQ         groups+16(FP), R10
	MOVQ         ray+40(FP), BX
	LEAQ         31(SP), R8
	ANDQ         $-32, R8
	SHLQ         $6, R10
	ADDQ         R8, R10
	EVERY_LANE($0x020000ff, X0, Y0)
	VMOVDQU      Y0, (R10)
	EVERY_LANE($64, X0, Y0)
	VMOVDQU      Y0, 32(R10)
	EVERY_LANE(R11, X15, Y15)
	VPSLLD       $3, Y15, Y15
	VPMOVZXBD    counting<>(SB), Y0
	VPADDD       Y0, Y15, Y15
	VCVTDQ2PS    Y15, Y15
	EVERY_LANE($0x41000000, X14, Y14) // 8.0
	EVERY_LANE(pitch+32(FP), X13, Y13)
	EVERY_LANE($0x003f003f, X12, Y12)
	VBROADCASTSS Ray_X(BX), Y4
	VBROADCASTSS Ray_Y(BX), Y5
	VBROADCASTSS Ray_W(BX), Y6
	VBROADCASTSS Ray_StepX(BX), Y7
	VBROADCASTSS Ray_StepY(BX), Y8
	VBROADCASTSS Ray_StepW(BX), Y9
	VBROADCASTSS Ray_Right(BX), Y10
	VBROADCASTSS Ray_Bottom(BX), Y11
	VPXOR        Y3, Y3, Y3
	MOVQ         R8, R9

aim:
	VMULPS       Y15, Y9, Y2
	VADDPS       Y6, Y2, Y2
	VBROADCASTSS one<>(SB), Y0
	VDIVPS       Y2, Y0, Y2
	COORDINATE(Y4, Y7, Y10, Y0)
	COORDINATE(Y5, Y8, Y11, Y1)
	VADDPS       Y14, Y15, Y15
	VPSLLD       $16, Y1, Y2
	VPBLENDW     $0x55, Y0, Y2, Y2
	VPAND        Y12, Y2, Y2
	VPMULLW      (R10), Y2, Y2
	VPADDW       32(R10), Y2, Y2 // the bytes 64-right and right, and the word down<<9
	VPSRLD       $6, Y0, Y0
	VPSRLD       $6, Y1, Y1
	VPMULLD      Y13, Y1, Y1
	VPADDD       Y1, Y0, Y0
	VMOVDQU      Y0, (R9)
	VMOVDQU      Y2, 32(R9)
	ADDQ         $64, R9
	CMPQ         R9, R10
	JNE          aim

	MOVQ           dst+0(FP), DI
	MOVQ           pix+24(FP), SI
	MOVQ           pitch+32(FP), DX
	LEAQ           (SI)(DX*4), DX
	MOVQ           Ray_Ahead(BX), R13
	ADDQ           SI, R13
	MOVQ           Ray_StepOpacity(BX), R12
	IMULQ          R12, R11
	ADDQ           Ray_Opacity(BX), R11
	VBROADCASTI128 pairs<>(SB), Y15
	VBROADCASTI128 across<>(SB), Y14
	VBROADCASTI128 down<>(SB), Y13
	EVERY_LANE($0x08080808, X0, Y0)
	VPADDB         Y0, Y14, Y12
	VPADDB         Y0, Y13, Y11
	VPBROADCASTW   Ray_Light(BX), Y10
	VPADDW         Y10, Y10, Y10
	EVERY_LANE($0xff000000, X9, Y9)
	VPXOR          Y8, Y8, Y8

read:
	VMOVDQU 32(R8), Y0
	FOUR(0, Y14, Y13, Y4)
	FOUR(2, Y12, Y11, Y5)
	CMPQ    R11, $const_Opaque
	JLT     over

write:
	VPACKUSWB Y5, Y4, Y4
	VPOR      Y9, Y4, Y4
	VMOVDQU   Y4, (DI)
	ADDQ      R12, R11
	ADDQ      $32, DI
	ADDQ      $64, R8
	CMPQ      R8, R10
	JNE       read
	VZEROUPPER
	RET

over:
	XORL         AX, AX
	TESTQ        R11, R11
	CMOVQGT      R11, AX
	VMOVD        AX, X3
	VPBROADCASTW X3, Y3
	VMOVDQU      (DI), Y1
	VPUNPCKLBW   Y8, Y1, Y0
	VPUNPCKHBW   Y8, Y1, Y1
	LERP(Y0, Y4, Y3)
	LERP(Y1, Y5, Y3)
	VMOVDQA      Y0, Y4
	VMOVDQA      Y1, Y5
	JMP          write
