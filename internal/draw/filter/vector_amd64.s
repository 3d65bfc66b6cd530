//go:build !purego

#include "go_asm.h"
#include "textflag.h"

#define LINES_STRIDE 24 // in a blend.Lines

#define EVERY_LANE(value, x, y) MOVL value, AX; VMOVD AX, x; VPBROADCASTD x, y

// Y15 has 1 in every byte. The mean is left in b.
#define MEAN_DOWN(a, b) \
	VPXOR  a, b, Y14;     \
	VPAVGB a, b, b;       \
	VPAND  Y15, Y14, Y14; \
	VPSUBB Y14, b, b

#define QUARTER_WAY(a, b) MEAN_DOWN(a, b); VPAVGB a, b, b

#define TWO_ROWS(first, second) \
	MOVQ dst_base+0(FP), DI; \
	MOVQ dst_len+8(FP), CX;  \
	MOVQ first, SI;          \
	MOVQ second, DX;         \
	EVERY_LANE($0x01010101, X15, Y15); \
	XORQ AX, AX

DATA count<>+0(SB)/8, $0x0706050403020100
GLOBL count<>(SB), RODATA|NOPTR, $8

// Pairs each channel of a pixel with that of the next, for two points.
DATA pairs<>+0(SB)/8, $0x0703060205010400
DATA pairs<>+8(SB)/8, $0x0f0b0e0a0d090c08
GLOBL pairs<>(SB), RODATA|NOPTR, $16

// As place: the coordinate c becomes the pixel, and fraction is set.
#define PLACE(c, fraction, end, beforeLast) \
	VPABSD  c, c;             \
	VPSUBD  c, end, c;        \
	VPABSD  c, c;             \
	VPSUBD  c, end, c;        \
	VPABSD  c, c;             \
	VPMINSD end, c, fraction; \
	VPSRLD  $6, fraction, c;  \
	VPMINSD beforeLast, c, c; \
	VPSLLD  $6, c, Y4;        \
	VPSUBD  Y4, fraction, fraction

// Works out where eight pixels are read, into the frame at R10: their offsets, and
// 256 bytes on, their weights. Those are the bytes 64-right and right, and the word -down<<9.
#define AIM(first, columns) \
	VPMOVZXBD first(R13), Y0;          \
	VPCMPEQD  Y15, Y0, Y1;             \
	VPSUBD    Y0, Y14, Y0;             \
	VPADDD    Y1, Y0, Y0;              /* share */ \
	VPSLLD    $16, Y0, Y1;             \
	VPSRLD    $16, Y1, Y0;             \
	VPMADDWD  (4*first)(R12), Y0, Y0;  \
	VPMADDWD  (4*first)(R12), Y1, Y1;  \
	VPSRAVD   Y13, Y0, Y0;             \
	VPSRAVD   Y13, Y1, Y1;             \
	VPADDD    columns, Y0, Y0;         \
	VPADDD    Y5, Y1, Y1;              \
	PLACE(Y0, Y2, Y12, Y10);           \
	PLACE(Y1, Y3, Y11, Y9);            \
	VPMULLD   Y8, Y1, Y1;              \
	VPSLLD    $2, Y0, Y0;              \
	VPADDD    Y1, Y0, Y0;              \
	VMOVDQU   Y0, (4*first)(R10);      \
	VPSLLD    $8, Y2, Y0;              \
	VPSLLD    $25, Y3, Y3;             \
	VPSUBD    Y2, Y0, Y0;              \
	VPSUBD    Y3, Y0, Y0;              \
	VPADDD    Y7, Y0, Y0;              \
	VMOVDQU   Y0, (256+4*first)(R10)

// Loads the two pixels above a point and the two below it.
#define TEXELS(point, above, below) \
	MOVL         (4*(point))(R10), AX; \
	VPBROADCASTQ (SI)(AX*1), above;    \
	VPBROADCASTQ (DX)(AX*1), below

#define NEXT(point, place) \
	TEXELS(point, Y2, Y3);       \
	VPBLENDD $place, Y2, Y0, Y0; \
	VPBLENDD $place, Y3, Y1, Y1

// Reads two points in each half of a register, as words.
#define FOUR(point, UNPACK, out) \
	TEXELS(point, Y0, Y1); NEXT(point+1, 0x0c); NEXT(point+4, 0x30); NEXT(point+5, 0xc0); \
	UNPACK     Y4, Y4, Y2;    \
	VPSHUFLW   $0, Y2, Y3;    \
	VPSHUFHW   $0, Y3, Y3;    /* across */ \
	VPSHUFLW   $0x55, Y2, Y2; \
	VPSHUFHW   $0x55, Y2, Y2; /* down */ \
	VPSHUFB    pairsTwice-64(SP), Y0, Y0; \
	VPSHUFB    pairsTwice-64(SP), Y1, Y1; \
	VPMADDUBSW Y3, Y0, Y0;    \
	VPMADDUBSW Y3, Y1, Y1;    \
	VPSUBW     Y1, Y0, Y1;    \
	VPMULHRSW  Y2, Y1, Y1;    \
	VPADDW     Y1, Y0, Y0;    \
	VPMULHRSW  overSixtyFour-32(SP), Y0, out

#define READ(first) \
	VMOVDQU    (256+4*first)(R10), Y4; \
	FOUR(first, VPUNPCKLDQ, Y5);       \
	FOUR(first+2, VPUNPCKHDQ, Y6);     \
	PREFETCHT0 (R14)(AX*1);            \
	VPACKUSWB  Y6, Y5, Y5;             \
	VMOVDQU    Y5, (4*first)(R13)

// func bendVector(dst *blend.Lines, src *source, pushes *push, alphas *uint8, starts []int32)
TEXT ·bendVector(SB), 0, $704-56
	MOVQ         dst+0(FP), AX
	MOVQ         (AX), DI
	MOVQ         LINES_STRIDE(AX), R8
	MOVQ         src+8(FP), BX
	MOVQ         starts_base+32(FP), R11
	MOVQ         starts_len+40(FP), CX
	MOVQ         source_pix(BX), SI
	MOVL         source_stride(BX), AX
	LEAQ         (SI)(AX*1), DX
	LEAQ         (DX)(AX*4), R14 // the next strip reads much the same, four rows down
	VBROADCASTI128 pairs<>(SB), Y0
	VMOVDQU      Y0, pairsTwice-64(SP)
	EVERY_LANE($0x02000200, X0, Y0)
	VMOVDQU      Y0, overSixtyFour-32(SP)
	EVERY_LANE($512, X0, Y0)
	VMOVDQU      Y0, eightOn-96(SP)
	EVERY_LANE($255, X15, Y15)
	VPBROADCASTD source_still(BX), Y14
	VPBROADCASTD source_shift(BX), Y13
	VPBROADCASTD source_lastX(BX), Y10
	VPBROADCASTD source_lastY(BX), Y9
	VPSLLD       $6, Y10, Y12
	VPSLLD       $6, Y9, Y11
	VPCMPEQD     Y0, Y0, Y0
	VPADDD       Y0, Y10, Y10
	VPADDD       Y0, Y9, Y9
	VPBROADCASTD source_stride(BX), Y8
	EVERY_LANE($64, X7, Y7)

block:
	MOVL         (R11), R9
	MOVQ         pushes+16(FP), R12
	MOVQ         alphas+24(FP), R13
	LEAQ         (R12)(R9*4), R12
	ADDQ         R9, R13
	VPBROADCASTD (R11), Y6
	VPMOVZXBD    count<>(SB), Y0
	VPSLLD       $4, Y6, Y6
	VPSLLD       $6, Y0, Y0
	VPADDD       Y0, Y6, Y6 // the first eight columns, in 64ths
	VPADDD       eightOn-96(SP), Y6, Y0
	VMOVDQU      Y0, lastEight-128(SP)
	VPBROADCASTD source_top(BX), Y5
	VPSLLD       $6, Y5, Y5
	LEAQ         aimed-704(SP), R10
	MOVQ         $4, R15

aim:
	PREFETCHT0 (R12)(R8*4)
	AIM(0, Y6); AIM(8, lastEight-128(SP))
	VPADDD     Y7, Y5, Y5
	ADDQ       $64, R10
	ADDQ       $64, R12
	ADDQ       $16, R13
	DECQ       R15
	JNZ        aim

	LEAQ aimed-704(SP), R10
	LEAQ (DI)(R9*1), R13
	MOVQ $4, R9

read:
	READ(0); READ(8)
	ADDQ $64, R10
	ADDQ R8, R13
	DECQ R9
	JNZ  read

	ADDQ $4, R11
	DECQ CX
	JNZ  block
	VZEROUPPER
	RET

// func addRowVector(sums []uint16, row *uint8)
TEXT ·addRowVector(SB), NOSPLIT, $0-32
	MOVQ sums_base+0(FP), DI
	MOVQ sums_len+8(FP), CX
	MOVQ row+24(FP), SI
	XORQ AX, AX

loop:
	VPMOVZXBW (SI)(AX*1), Y0
	VPADDW    (DI)(AX*2), Y0, Y0
	VMOVDQU   Y0, (DI)(AX*2)
	ADDQ      $16, AX
	CMPQ      AX, CX
	JB        loop
	VZEROUPPER
	RET

// func halveVector(dst []uint8, above, below *uint8)
TEXT ·halveVector(SB), NOSPLIT, $0-40
	TWO_ROWS(above+24(FP), below+32(FP))

loop:
	VMOVDQU (SI)(AX*2), Y0
	VMOVDQU 32(SI)(AX*2), Y1
	MEAN_DOWN((DX)(AX*2), Y0)
	MEAN_DOWN(32(DX)(AX*2), Y1)
	VSHUFPS $0x88, Y1, Y0, Y2
	VSHUFPS $0xdd, Y1, Y0, Y3
	VPAVGB  Y3, Y2, Y2
	VPERMQ  $0xd8, Y2, Y2
	VMOVDQU Y2, (DI)(AX*1)
	ADDQ    $32, AX
	CMPQ    AX, CX
	JB      loop
	VZEROUPPER
	RET

#define BETWEEN_ROWS(offset, out) \
	VMOVDQU offset(SI)(AX*1), Y3;  \
	VMOVDQU offset(DX)(AX*1), out; \
	QUARTER_WAY(Y3, out)

// func enlargeVector(dst []uint8, near, far *uint8)
TEXT ·enlargeVector(SB), NOSPLIT, $0-40
	TWO_ROWS(near+24(FP), far+32(FP))
	SHRQ $1, CX

loop:
	BETWEEN_ROWS(0, Y0); BETWEEN_ROWS(4, Y1); BETWEEN_ROWS(8, Y2)
	QUARTER_WAY(Y1, Y0)
	QUARTER_WAY(Y1, Y2)
	VPUNPCKLDQ Y2, Y0, Y3
	VPUNPCKHDQ Y2, Y0, Y4
	VPERM2I128 $0x20, Y4, Y3, Y0
	VPERM2I128 $0x31, Y4, Y3, Y1
	VMOVDQU    Y0, (DI)(AX*2)
	VMOVDQU    Y1, 32(DI)(AX*2)
	ADDQ       $32, AX
	CMPQ       AX, CX
	JB         loop
	VZEROUPPER
	RET

// With s as the byte squared, lightOf is s*s>>13 + s + 2048. This leaves out the 2048.
#define LIGHT(pixels, out) \
	VPMOVZXBD pixels, out;   \
	VPMULLW   out, out, out; \
	VPMULLD   out, out, Y4;  \
	VPSRLD    $const_lightShift, Y4, Y4; \
	VPADDD    Y4, out, out

// func illuminateVector(sums []light, from, to *blend.Lines)
TEXT ·illuminateVector(SB), NOSPLIT, $0-40
	MOVQ  sums_base+0(FP), DI
	MOVQ  sums_len+8(FP), CX
	MOVQ  from+24(FP), SI
	MOVQ  to+32(FP), DX
	MOVQ  LINES_STRIDE(SI), R8
	MOVQ  LINES_STRIDE(DX), R9
	MOVQ  (SI), SI
	MOVQ  (DX), DX
	EVERY_LANE($(4*2048+2), X15, Y15)
	VPXOR Y5, Y5, Y5

loop:
	LIGHT((SI), Y0); LIGHT((SI)(R8*1), Y1); LIGHT((DX), Y2); LIGHT((DX)(R9*1), Y3)
	VPADDD     Y1, Y0, Y0
	VPADDD     Y3, Y2, Y2
	VPERM2I128 $0x21, Y2, Y0, Y1
	VPBLENDD   $0xf0, Y2, Y0, Y0
	VPADDD     Y1, Y0, Y0
	VPADDD     Y15, Y0, Y0
	VPSRLD     $2, Y0, Y0
	VPADDD     Y0, Y5, Y5
	VMOVDQU    Y5, (DI)
	ADDQ       $8, SI
	ADDQ       $8, DX
	ADDQ       $32, DI
	DECQ       CX
	JNZ        loop
	VZEROUPPER
	RET

// func defocusVector(from, to *uint8, sums *light, alphas []uint8, discs *[256]disc)
TEXT ·defocusVector(SB), NOSPLIT, $0-56
	MOVQ  from+0(FP), DI
	MOVQ  to+8(FP), DX
	MOVQ  sums+16(FP), SI
	MOVQ  alphas_base+24(FP), R8
	MOVQ  alphas_len+32(FP), CX
	MOVQ  discs+48(FP), R9
	EVERY_LANE($const_lightLift, X15, Y15)
	VCVTDQ2PS Y15, Y15
	EVERY_LANE($0x3f000000, X14, Y14) // 0.5
	EVERY_LANE($128, X13, Y13)
	VPXOR Y12, Y12, Y12

pixel:
	MOVBLZX (R8), BX
	IMULQ   $disc__size, BX
	ADDQ    R9, BX
	MOVQ    (disc_chords+8)(BX), R11
	TESTQ   R11, R11
	JZ      next
	MOVQ    disc_chords(BX), R10
	VPXOR   Y0, Y0, Y0

chord:
	MOVLQSX      chord_left(R10), R12
	MOVLQSX      chord_right(R10), R13
	VPBROADCASTD chord_weight(R10), Y2
	VMOVDQU      32(SI)(R13*1), Y1
	VPSUBD       (SI)(R12*1), Y1, Y1
	NEGQ         R12
	NEGQ         R13
	VPADDD       32(SI)(R12*1), Y1, Y1
	VPSUBD       (SI)(R13*1), Y1, Y1
	VPMULLD      Y2, Y1, Y1
	VPADDD       Y1, Y0, Y0
	ADDQ         $chord__size, R10
	DECQ         R11
	JNZ          chord

	VBROADCASTSS disc_scale(BX), Y1
	VPBROADCASTD disc_share(BX), Y2
	VCVTDQ2PS    Y0, Y0
	VMULPS       Y1, Y0, Y0
	VSQRTPS      Y0, Y0
	VSUBPS       Y15, Y0, Y0
	VMAXPS       Y12, Y0, Y0
	VSQRTPS      Y0, Y0
	VADDPS       Y14, Y0, Y0
	VCVTTPS2DQ   Y0, Y0
	VMOVD        (DI), X1
	VPINSRD      $1, (DX), X1, X1
	VPMOVZXBD    X1, Y1
	VPSUBD       Y1, Y0, Y0
	VPMADDWD     Y2, Y0, Y0
	VPADDD       Y13, Y0, Y0
	VPSRAD       $8, Y0, Y0
	VPADDD       Y1, Y0, Y0
	VPACKUSDW    Y0, Y0, Y0
	VPACKUSWB    Y0, Y0, Y0
	VEXTRACTI128 $1, Y0, X1
	VMOVD        X0, (DI)
	VMOVD        X1, (DX)

next:
	ADDQ $4, DI
	ADDQ $4, DX
	ADDQ $32, SI
	INCQ R8
	DECQ CX
	JNZ  pixel
	VZEROUPPER
	RET
