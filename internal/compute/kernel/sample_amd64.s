//go:build !purego

#include "go_asm.h"
#include "lerp_amd64.h"
#include "textflag.h"

// 0, 1, 2 and 3, each in the four lanes of a pixel.
DATA count<>+0(SB)/8, $0x0000000000000000
DATA count<>+8(SB)/8, $0x0001000100010001
DATA count<>+16(SB)/8, $0x0002000200020002
DATA count<>+24(SB)/8, $0x0003000300030003
GLOBL count<>(SB), RODATA|NOPTR, $32

// Shuffles that spread one of a point's two texels over its Lanes.
DATA leftTexel<>+0(SB)/8, $0x8003800180028000
DATA leftTexel<>+8(SB)/8, $0x800b8009800a8008
GLOBL leftTexel<>(SB), RODATA|NOPTR, $16
DATA rightTexel<>+0(SB)/8, $0x8007800580068004
DATA rightTexel<>+8(SB)/8, $0x800f800d800e800c
GLOBL rightTexel<>(SB), RODATA|NOPTR, $16

// Loads the two texels above a point and the two below it, and steps on.
#define TEXELS(above, below) \
	MOVQ         R9, AX;            \
	MOVQ         R8, BX;            \
	SHRQ         $16, AX;           \
	SHRQ         $16, BX;           \
	IMULQ        DX, AX;            \
	LEAQ         (AX)(BX*4), AX;    \
	VPBROADCASTQ (SI)(AX*1), above; \
	VPBROADCASTQ (R12)(AX*1), below; \
	PREFETCHT0   (R13)(AX*1);       \
	ADDQ         R10, R8;           \
	ADDQ         R11, R9

#define NEXT(place) \
	TEXELS(Y2, Y3);              \
	VPBLENDD $place, Y2, Y0, Y0; \
	VPBLENDD $place, Y3, Y1, Y1

// The fractions of four points' coordinates, and their step, in 16 bits that wrap.
#define FRACTIONS(start, step, fractions, steps) \
	VPBROADCASTW start(BX), fractions;     \
	VPBROADCASTW step(BX), steps;          \
	VPMULLW      count<>(SB), steps, Y0;   \
	VPADDW       Y0, fractions, fractions; \
	VPSLLW       $2, steps, steps

// func sampleAVX2(sums *uint64, pix *uint8, stride int, path *Path, weight uint64, pixels int)
TEXT ·sampleAVX2(SB), NOSPLIT, $0-48
	MOVQ         sums+0(FP), DI
	MOVQ         pix+8(FP), SI
	MOVQ         stride+16(FP), DX
	MOVQ         path+24(FP), BX
	MOVQ         weight+32(FP), AX
	MOVQ         pixels+40(FP), CX
	LEAQ         (SI)(DX*1), R12
	MOVQ         Path_Ahead(BX), R13
	ADDQ         SI, R13
	MOVQ         Path_X(BX), R8
	MOVQ         Path_Y(BX), R9
	MOVQ         Path_StepX(BX), R10
	MOVQ         Path_StepY(BX), R11
	FRACTIONS(Path_X, Path_StepX, Y8, Y10)
	FRACTIONS(Path_Y, Path_StepY, Y9, Y11)
	VMOVQ        AX, X14
	VPBROADCASTW X14, Y14
	VPCMPEQW     Y3, Y3, Y3
	VPSRLW       $8, Y3, Y3
	VPSLLW       $7, Y3, Y15           // keeps 8 bits of a fraction out of 1<<15
	VBROADCASTI128 leftTexel<>(SB), Y12
	VBROADCASTI128 rightTexel<>(SB), Y13

loop:
	TEXELS(Y0, Y1); NEXT(0x0c); NEXT(0x30); NEXT(0xc0)
	VPSRLW   $1, Y8, Y6
	VPSRLW   $1, Y9, Y7
	VPAND    Y15, Y6, Y6
	VPAND    Y15, Y7, Y7
	VPADDW   Y10, Y8, Y8
	VPADDW   Y11, Y9, Y9
	VPSHUFB  Y12, Y0, Y4
	VPSHUFB  Y12, Y1, Y5
	VPSHUFB  Y13, Y0, Y0
	VPSHUFB  Y13, Y1, Y1
	LERP(Y4, Y5, Y7)
	LERP(Y0, Y1, Y7)
	LERP(Y4, Y0, Y6)
	VPMULLW  Y14, Y4, Y4
	VPADDW   (DI), Y4, Y4
	VMOVDQU  Y4, (DI)
	ADDQ     $32, DI
	SUBQ     $4, CX
	JNZ      loop
	VZEROUPPER
	RET

// Picks the high byte of each lane of two pixels, back in the order 0, 1, 2, 3.
DATA highBytes<>+0(SB)/8, $0x0f0b0d0907030501
GLOBL highBytes<>(SB), RODATA|NOPTR, $8

// func resolveAVX2(dst *uint8, sums *uint64, pixels int)
TEXT ·resolveAVX2(SB), NOSPLIT, $0-24
	MOVQ         dst+0(FP), DI
	MOVQ         sums+8(FP), SI
	MOVQ         pixels+16(FP), CX
	VPBROADCASTQ highBytes<>(SB), Y1
	VPCMPEQW     Y2, Y2, Y2
	VPSLLD       $24, X2, X3 // opaque
	VPSRLW       $15, Y2, Y2
	VPSLLW       $7, Y2, Y2  // 128 in every lane

loop:
	VPADDW  (SI), Y2, Y0
	VPSHUFB Y1, Y0, Y0
	VPERMQ  $0x08, Y0, Y0
	VPOR    X3, X0, X0
	VMOVDQU X0, (DI)
	ADDQ    $32, SI
	ADDQ    $16, DI
	SUBQ    $4, CX
	JNZ     loop
	VZEROUPPER
	RET
