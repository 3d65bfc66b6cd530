//go:build !purego

#include "go_asm.h"
#include "textflag.h"

#define LINES \
	MOVQ dst+0(FP), AX;        \
	MOVQ Lines_Pix(AX), DI;    \
	MOVQ Lines_Stride(AX), R8; \
	MOVQ src+8(FP), AX;        \
	MOVQ Lines_Pix(AX), SI;    \
	MOVQ Lines_Stride(AX), R9

// For each 64 bytes of each filter's line, runs PAIR on every two lines of src.
// Those are at R13 and R9 further, and PAIR steps on.
#define CONVOLVE(unit, PAIR, FINISH) \
	LINES;                                  \
	MOVQ         bytes+16(FP), R10;         \
	MOVQ         filters_base+24(FP), R11;  \
	MOVQ         filters_len+32(FP), CX;    \
	MOVQ         taps+48(FP), DX;           \
	MOVL         $(32768/const_FilterUnit), AX; \
	VMOVD        AX, X15;                   \
	VPBROADCASTW X15, unit;                 \
line:                                       \
	MOVLQSX      Filter_First(R11), R12;    \
	IMULQ        R9, R12;                   \
	ADDQ         SI, R12;                   \
	XORQ         AX, AX;                    \
across:                                     \
	LEAQ         (R12)(AX*1), R13;          \
	PAIR(SET, Filter_Weights(R11));         \
	PAIR(ADD, (Filter_Weights+2)(R11));     \
	PAIR(ADD, (Filter_Weights+4)(R11));     \
	MOVQ         $6, R14;                   \
	CMPQ         R14, DX;                   \
	JEQ          finish;                    \
pair:                                       \
	PAIR(ADD, Filter_Weights(R11)(R14*1));  \
	ADDQ         $2, R14;                   \
	CMPQ         R14, DX;                   \
	JB           pair;                      \
finish:                                     \
	PREFETCHT0   (R13)(R9*1);               /* for the filters to come */ \
	PREFETCHT0   (R13)(R9*2);               \
	FINISH;                                 \
	ADDQ         $64, AX;                   \
	CMPQ         AX, R10;                   \
	JB           across;                    \
	ADDQ         R8, DI;                    \
	ADDQ         $Filter__size, R11;        \
	DECQ         CX;                        \
	JNZ          line;                      \
	VZEROUPPER;                             \
	RET

#define SET(weights, pairs, sums) VPMADDUBSW weights, pairs, sums
#define ADD(weights, pairs, sums) VPMADDUBSW weights, pairs, pairs; VPADDW pairs, sums, sums

#define WEIGH(SUM, LOAD, offset, a, b, c, weights, low, high) \
	LOAD       offset(R13), a;       \
	LOAD       offset(R13)(R9*1), b; \
	VPUNPCKLBW b, a, c;              \
	VPUNPCKHBW b, a, a;              \
	SUM(weights, c, low);            \
	SUM(weights, a, high)

#define ROUND(STORE, offset, unit, low, high) \
	VPMULHRSW unit, low, low;   \
	VPMULHRSW unit, high, high; \
	VPACKUSWB high, low, low;   \
	STORE     low, offset(DI)(AX*1)

#define PAIR_Z(SUM, weights) \
	VPBROADCASTW weights, Z14;                         \
	WEIGH(SUM, VMOVDQU64, 0, Z4, Z5, Z6, Z14, Z0, Z1); \
	LEAQ (R13)(R9*2), R13

#define PAIR_Y(SUM, weights) \
	VPBROADCASTW weights, Y14;                        \
	WEIGH(SUM, VMOVDQU, 0, Y4, Y5, Y6, Y14, Y0, Y1);  \
	WEIGH(SUM, VMOVDQU, 32, Y4, Y5, Y6, Y14, Y2, Y3); \
	LEAQ (R13)(R9*2), R13

#define FINISH_Z ROUND(VMOVDQU64, 0, Z15, Z0, Z1)
#define FINISH_Y ROUND(VMOVDQU, 0, Y15, Y0, Y1); ROUND(VMOVDQU, 32, Y15, Y2, Y3)

// func convolveAVX2(dst, src *Lines, bytes int, filters []Filter, taps int)
TEXT ·convolveAVX2(SB), NOSPLIT, $0-56
	CONVOLVE(Y15, PAIR_Y, FINISH_Y)

// func convolveAVX512(dst, src *Lines, bytes int, filters []Filter, taps int)
TEXT ·convolveAVX512(SB), NOSPLIT, $0-56
	CONVOLVE(Z15, PAIR_Z, FINISH_Z)

#define SHIFT(STORE, offset) \
	WEIGH(SET, VMOVDQU, offset, Y4, Y5, Y6, Y12, Y0, Y1);      \
	WEIGH(ADD, VMOVDQU, (offset+8), Y4, Y5, Y6, Y13, Y0, Y1);  \
	WEIGH(ADD, VMOVDQU, (offset+16), Y4, Y5, Y6, Y14, Y0, Y1); \
	ROUND(STORE, offset, Y15, Y0, Y1)

#define SHIFT_ROW(STORE, loop) \
loop:                                  \
	LEAQ       (SI)(AX*1), R13;        \
	PREFETCHT0 (R13)(R11*1);           \
	SHIFT(STORE, 0); SHIFT(STORE, 32); \
	ADDQ       $64, AX;                \
	CMPQ       AX, R10;                \
	JB         loop;                   \
	JMP        next

// func shiftAVX2(dst, src *Lines, bytes, rows int, weights *[MostTaps]int8)
TEXT ·shiftAVX2(SB), NOSPLIT, $0-40
	LINES
	MOVQ         R9, R11
	MOVQ         $4, R9
	MOVQ         bytes+16(FP), R10
	MOVQ         rows+24(FP), CX
	MOVQ         weights+32(FP), AX
	VPBROADCASTW (AX), Y12
	VPBROADCASTW 2(AX), Y13
	VPBROADCASTW 4(AX), Y14
	MOVL         $(32768/const_FilterUnit), AX
	VMOVD        AX, X15
	VPBROADCASTW X15, Y15

row:
	XORQ  AX, AX
	TESTQ $63, DI
	JNZ   cached
	SHIFT_ROW(VMOVNTDQ, streamed)
	SHIFT_ROW(VMOVDQU, cached)

next:
	ADDQ R8, DI
	ADDQ R11, SI
	DECQ CX
	JNZ  row
	SFENCE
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

// func transposeAVX2(dst, src *Lines, width, height int)
TEXT ·transposeAVX2(SB), NOSPLIT, $0-32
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
