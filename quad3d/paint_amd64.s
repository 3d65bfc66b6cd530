//go:build !purego

#include "go_asm.h"
#include "textflag.h"

#define TABLE(name, a, b, c, d) \
	DATA name<>+0(SB)/8, $a;  \
	DATA name<>+8(SB)/8, $b;  \
	DATA name<>+16(SB)/8, $c; \
	DATA name<>+24(SB)/8, $d; \
	GLOBL name<>(SB), RODATA|NOPTR, $32

#define TWICE(name, low, high) TABLE(name, low, high, low, high)
#define EVERY(name, value) TABLE(name, value, value, value, value)

TABLE(counting, 0x100000000, 0x300000002, 0x500000004, 0x700000006)
EVERY(one, 1.0)
EVERY(overOne, 1.000000000001) // so that a product that should be whole is not cut to the number below
EVERY(half, 0.5)
EVERY(whole, 65536.0)
EVERY(rowsAhead, 8.0)
EVERY(fractions, 0xff00ff00ff00ff00)
EVERY(halfway, 0x0080008000800080)
EVERY(opaque, 0xff000000ff000000)

// Shuffles that spread two points' texels, or their fractions, over four words each.
TWICE(leftTexels, 0x8003800280018000, 0x800b800a80098008)
TWICE(rightTexels, 0x8007800680058004, 0x800f800e800d800c)
TWICE(firstAcross, 0x0100010001000100, 0x0504050405040504)
TWICE(firstDown, 0x0302030203020302, 0x0706070607060706)
TWICE(secondAcross, 0x0908090809080908, 0x0d0c0d0c0d0c0d0c)
TWICE(secondDown, 0x0b0a0b0a0b0a0b0a, 0x0f0e0f0e0f0e0f0e)

// The frame has a part for each of 2*mostTaps taps: 64 bytes for each eight points, which are their
// offsets and their fractions, and then where those are read.
#define ABOVE  (8*const_patchRun)
#define BELOW  (ABOVE+8)
#define AHEAD  (ABOVE+16)
#define WEIGHT (ABOVE+24)
#define PART   (ABOVE+32)

// Loads the two texels above a point and the two below it.
#define TEXELS(point, above, below) \
	MOVL         (4*(point))(R8)(R10*8), AX; \
	VPBROADCASTQ (SI)(AX*4), above;          \
	VPBROADCASTQ (DX)(AX*4), below;          \
	PREFETCHT0   (BX)(AX*4)

#define NEXT(point, place) \
	TEXELS(point, Y2, Y3);       \
	VPBLENDD $place, Y2, Y0, Y0; \
	VPBLENDD $place, Y3, Y1, Y1

// a += ((b-a)*weight + 1<<14) >> 15, which rounds as blend.Bilinear does. b is lost.
#define LERP(a, b, weight) \
	VPSUBW    a, b, b;      \
	VPMULHRSW weight, b, b; \
	VPADDW    b, a, a

// Adds two points in each half of a register to their sums.
#define FOUR(point, across, down, sums) \
	TEXELS(point, Y0, Y1); NEXT(point+1, 0x0c); NEXT(point+4, 0x30); NEXT(point+5, 0xc0); \
	VPSHUFB down, Y5, Y4;   \
	VPSHUFB Y15, Y0, Y2;    \
	VPSHUFB Y15, Y1, Y3;    \
	VPSHUFB Y14, Y0, Y0;    \
	VPSHUFB Y14, Y1, Y1;    \
	LERP(Y2, Y3, Y4);       \
	LERP(Y0, Y1, Y4);       \
	VPSHUFB across, Y5, Y4; \
	LERP(Y2, Y0, Y4);       \
	VPMULLW Y6, Y2, Y2;     \
	VPADDW  Y2, sums, sums

// func paintVector(row []uint8, taps []tap, first, last *hit)
TEXT ·paintVector(SB), 0, $4384-64
	MOVQ         row_len+8(FP), CX
	SHRQ         $2, CX
	MOVQ         taps_base+24(FP), SI
	MOVQ         taps_len+32(FP), R11
	MOVQ         first+48(FP), AX
	MOVQ         last+56(FP), BX
	LEAQ         31(SP), R9
	ANDQ         $-32, R9
	IMUL3Q       $PART, R11, R11
	ADDQ         R9, R11
	VMOVSD       (hit_u+slope_perY)(AX), X14
	VMOVHPD      (hit_v+slope_perY)(AX), X14, X14
	VMULPD       rowsAhead<>(SB), X14, X14
	VMOVSD       hit_u(AX), X15
	VMOVSD       hit_u(BX), X0
	VMOVHPD      hit_v(AX), X15, X15
	VMOVHPD      hit_v(BX), X0, X0
	VINSERTF128  $1, X0, Y15, Y15 // u and v at both ends
	LEAQ         -1(CX), AX
	VXORPD       Y12, Y12, Y12
	VCVTSI2SDQ   AX, X12, X13
	VMOVSD       overOne<>(SB), X0
	VDIVSD       X13, X0, X13
	VMOVDDUP     X13, X13
	VMOVDQU      counting<>(SB), Y11
	VMOVDQU      fractions<>(SB), Y10
	MOVQ         R9, R8

tap:
	// As aim does.
	MOVQ           tap_level(SI), BX
	VBROADCASTSD   tap_du(SI), Y0
	VBROADCASTSD   tap_dv(SI), Y1
	VBROADCASTF128 level_width(BX), Y2
	VBLENDPD       $0x0a, Y1, Y0, Y0
	VADDPD         Y15, Y0, Y0
	VMAXPD         Y12, Y0, Y0
	VMINPD         one<>(SB), Y0, Y0
	VMULPD         Y2, Y0, Y0
	VADDPD         half<>(SB), Y0, Y0
	VMULPD         whole<>(SB), Y0, Y0
	VROUNDPD       $3, Y0, Y0
	VEXTRACTF128   $1, Y0, X1
	VSUBPD         X0, X1, X1
	VMULPD         X13, X1, X1
	VCVTTPD2DQX    X0, X0
	VCVTTPD2DQX    X1, X1
	VMULPD         X14, X2, X2
	VCVTTPD2DQX    X2, X2
	MOVQ           level_stride(BX), DX
	MOVQ           level_pix(BX), AX
	MOVQ           AX, ABOVE(R8)
	ADDQ           DX, AX
	MOVQ           AX, BELOW(R8)
	VMOVQ          X2, R10
	MOVLQSX        R10, DI
	SARQ           $32, R10
	IMULQ          DX, R10
	LEAQ           (AX)(DI*4), AX
	ADDQ           R10, AX
	MOVQ           AX, AHEAD(R8)
	MOVQ           tap_weight(SI), AX
	MOVQ           AX, WEIGHT(R8)
	MOVQ           (level_pix+8)(BX), AX
	SUBQ           DX, AX
	LEAQ           -8(AX), AX
	VMOVQ          AX, X9
	VPBROADCASTD   X9, Y9
	VPBROADCASTD   level_stride(BX), Y8
	VPSRLD         $2, Y9, Y9 // the last offset that can be read, for points past the end
	VPSRLD         $2, Y8, Y8
	VMOVSHDUP      X0, X2
	VMOVSHDUP      X1, X3
	VPBROADCASTD   X0, Y0
	VPBROADCASTD   X1, Y1
	VPBROADCASTD   X2, Y2
	VPBROADCASTD   X3, Y3
	VPMULLD        Y11, Y1, Y4
	VPMULLD        Y11, Y3, Y5
	VPADDD         Y4, Y0, Y0
	VPADDD         Y5, Y2, Y2
	VPSLLD         $3, Y1, Y1
	VPSLLD         $3, Y3, Y3
	XORL           R10, R10

points:
	VPSRLD   $16, Y0, Y4
	VPSRLD   $16, Y2, Y5
	VPMULLD  Y8, Y5, Y5
	VPADDD   Y5, Y4, Y4
	VPMINUD  Y9, Y4, Y4
	VPSLLD   $16, Y2, Y5
	VPBLENDW $0x55, Y0, Y5, Y5
	VPAND    Y10, Y5, Y5
	VPSRLW   $1, Y5, Y5
	VMOVDQU  Y4, (R8)(R10*8)
	VMOVDQU  Y5, 32(R8)(R10*8)
	VPADDD   Y1, Y0, Y0
	VPADDD   Y3, Y2, Y2
	ADDQ     $8, R10
	CMPQ     R10, CX
	JLT      points
	ADDQ     $tap__size, SI
	ADDQ     $PART, R8
	CMPQ     R8, R11
	JNE      tap

	MOVQ    row_base+0(FP), DI
	VMOVDQU leftTexels<>(SB), Y15
	VMOVDQU rightTexels<>(SB), Y14
	VMOVDQU firstAcross<>(SB), Y13
	VMOVDQU firstDown<>(SB), Y12
	VMOVDQU secondAcross<>(SB), Y11
	VMOVDQU secondDown<>(SB), Y10
	XORL    R10, R10

eight:
	VMOVDQU halfway<>(SB), Y8
	VMOVDQA Y8, Y9
	MOVQ    R9, R8

read:
	MOVQ         ABOVE(R8), SI
	MOVQ         BELOW(R8), DX
	MOVQ         AHEAD(R8), BX
	VPBROADCASTW WEIGHT(R8), Y6
	VMOVDQU      32(R8)(R10*8), Y5
	FOUR(0, Y13, Y12, Y8)
	FOUR(2, Y11, Y10, Y9)
	ADDQ         $PART, R8
	CMPQ         R8, R11
	JNE          read
	VPSRLW       $8, Y8, Y8
	VPSRLW       $8, Y9, Y9
	VPACKUSWB    Y9, Y8, Y8
	VPOR         opaque<>(SB), Y8, Y8
	SUBQ         $8, CX
	JLT          rest
	VMOVDQU      Y8, (DI)(R10*4)
	LEAQ         8(R10), R10
	JGT          eight
	VZEROUPPER
	RET

rest:
	ADDQ         $8, CX
	VMOVQ        CX, X0
	VPBROADCASTD X0, Y0
	VPCMPGTD     counting<>(SB), Y0, Y0
	VPMASKMOVD   Y8, Y0, (DI)(R10*4)
	VZEROUPPER
	RET
