//go:build !purego

#include "go_asm.h"
#include "avx2_amd64.h"
#include "textflag.h"

#define SET(pairs, sums) VPMADDUBSW Y14, pairs, sums
#define ADD(pairs, sums) VPMADDUBSW Y14, pairs, pairs; VPADDW pairs, sums, sums

#define WEIGH(SUM, offset, low, high) \
	VMOVDQU    offset(R13), Y4;       \
	VMOVDQU    offset(R13)(R9*1), Y5; \
	VPUNPCKLBW Y5, Y4, Y6;            \
	VPUNPCKHBW Y5, Y4, Y4;            \
	SUM(Y6, low);                     \
	SUM(Y4, high)

// Weighs 64 bytes of the line at R13 and of the next, and steps on.
#define TWO_LINES(SUM, weights) \
	VPBROADCASTW weights, Y14; \
	WEIGH(SUM, 0, Y0, Y1);     \
	WEIGH(SUM, 32, Y2, Y3);    \
	LEAQ (R13)(R9*2), R13

#define ROUND(offset, low, high) \
	VPMULHRSW Y15, low, low;   \
	VPMULHRSW Y15, high, high; \
	VPACKUSWB high, low, low;  \
	VMOVDQU   low, offset(DI)(AX*1)

// func convolveSIMD(dst, src *Lines, bytes int, windows []Window, taps int)
TEXT ·convolveSIMD(SB), NOSPLIT, $0-56
	LINES
	MOVQ bytes+16(FP), R10
	MOVQ windows_base+24(FP), R11
	MOVQ windows_len+32(FP), CX
	MOVQ taps+48(FP), DX
	EVERY_LANE($(32768/const_WeightUnit*0x10001), X15, Y15)

line:
	MOVLQSX Window_First(R11), R12
	IMULQ   R9, R12
	ADDQ    SI, R12
	XORQ    AX, AX

across:
	LEAQ (R12)(AX*1), R13
	TWO_LINES(SET, Window_Weights(R11))
	TWO_LINES(ADD, (Window_Weights+2)(R11))
	TWO_LINES(ADD, (Window_Weights+4)(R11))
	MOVQ $6, R14
	CMPQ R14, DX
	JEQ  finish

more:
	TWO_LINES(ADD, Window_Weights(R11)(R14*1))
	ADDQ $2, R14
	CMPQ R14, DX
	JB   more

finish:
	PREFETCHT0 (R13)(R9*1) // for the windows to come
	PREFETCHT0 (R13)(R9*2)
	ROUND(0, Y0, Y1); ROUND(32, Y2, Y3)
	ADDQ       $64, AX
	CMPQ       AX, R10
	JB         across
	ADDQ       R8, DI
	ADDQ       $Window__size, R11
	DECQ       CX
	JNZ        line
	VZEROUPPER
	RET

// Turns four columns of eight rows into four lines. The rows are at R12 and R13,
// four each, and R10 and R11 are three strides of dst and of src.
#define FOUR_COLUMNS(offset) \
	VMOVDQU     offset(R12), X0;                \
	VMOVDQU     offset(R12)(R9*1), X1;          \
	VMOVDQU     offset(R12)(R9*2), X2;          \
	VMOVDQU     offset(R12)(R11*1), X3;         \
	VINSERTI128 $1, offset(R13), Y0, Y0;        \
	VINSERTI128 $1, offset(R13)(R9*1), Y1, Y1;  \
	VINSERTI128 $1, offset(R13)(R9*2), Y2, Y2;  \
	VINSERTI128 $1, offset(R13)(R11*1), Y3, Y3; \
	VPUNPCKLDQ  Y1, Y0, Y4;                     \
	VPUNPCKHDQ  Y1, Y0, Y5;                     \
	VPUNPCKLDQ  Y3, Y2, Y6;                     \
	VPUNPCKHDQ  Y3, Y2, Y7;                     \
	VPUNPCKLQDQ Y6, Y4, Y0;                     \
	VPUNPCKHQDQ Y6, Y4, Y1;                     \
	VPUNPCKLQDQ Y7, Y5, Y2;                     \
	VPUNPCKHQDQ Y7, Y5, Y3;                     \
	VMOVDQU     Y0, (R14);                      \
	VMOVDQU     Y1, (R14)(R8*1);                \
	VMOVDQU     Y2, (R14)(R8*2);                \
	VMOVDQU     Y3, (R14)(R10*1);               \
	LEAQ        (R14)(R8*4), R14

// func transposeSIMD(dst, src *Lines, width, height int)
TEXT ·transposeSIMD(SB), NOSPLIT, $0-32
	LINES
	MOVQ height+24(FP), DX
	LEAQ (R8)(R8*2), R10
	LEAQ (R9)(R9*2), R11

down:
	MOVQ width+16(FP), CX
	MOVQ SI, R12
	LEAQ (SI)(R9*4), R13
	MOVQ DI, R14

across:
	FOUR_COLUMNS(0); FOUR_COLUMNS(16)
	ADDQ $32, R12
	ADDQ $32, R13
	SUBQ $8, CX
	JNZ  across
	LEAQ (SI)(R9*8), SI
	ADDQ $32, DI
	SUBQ $8, DX
	JNZ  down
	VZEROUPPER
	RET
