//go:build !purego

#include "go_asm.h"
#include "avx2_amd64.h"
#include "textflag.h"

#define SPLIT_CONSTANTS \
	EVERY_LANE($0x7f7f7f7f, X14, Y14); \
	VPXOR Y15, Y15, Y15

// A quarter of the smaller of the two rises from a through Y1 to b, rounded, or 0.
#define QUARTER(a, b, out) \
	VPSUBUSB a, Y1, out;    \
	VPSUBUSB Y1, b, Y5;     \
	VPMINUB  Y5, out, out;  \
	VPSRLW   $1, out, out;  \
	VPAND    Y14, out, out; \
	VPAVGB   Y15, out, out

// As split, for 32 samples, into Y0 and Y2.
#define SPLIT(before, sample, after) \
	VMOVDQU before, Y0;  \
	VMOVDQU sample, Y1;  \
	VMOVDQU after, Y2;   \
	QUARTER(Y0, Y2, Y3); \
	QUARTER(Y2, Y0, Y4); \
	VPSUBB  Y4, Y3, Y3;  \
	VPSUBB  Y3, Y1, Y0;  \
	VPADDB  Y3, Y1, Y2

// func splitRowSIMD(upper, lower, above, below *uint8, row []uint8)
TEXT ·splitRowSIMD(SB), NOSPLIT, $0-56
	MOVQ upper+0(FP), DI
	MOVQ lower+8(FP), DX
	MOVQ above+16(FP), R8
	MOVQ below+24(FP), R9
	MOVQ row_base+32(FP), SI
	MOVQ row_len+40(FP), CX
	SPLIT_CONSTANTS
	XORQ AX, AX

loop:
	SPLIT((R8)(AX*1), (SI)(AX*1), (R9)(AX*1))
	VMOVDQU Y0, (DI)(AX*1)
	VMOVDQU Y2, (DX)(AX*1)
	ADDQ    $32, AX
	CMPQ    AX, CX
	JB      loop
	VZEROUPPER
	RET

// func splitColumnsSIMD(dst, row *uint8, count int)
TEXT ·splitColumnsSIMD(SB), NOSPLIT, $0-24
	MOVQ dst+0(FP), DI
	MOVQ row+8(FP), SI
	MOVQ count+16(FP), CX
	SPLIT_CONSTANTS
	XORQ AX, AX

loop:
	SPLIT((SI)(AX*1), 1(SI)(AX*1), 2(SI)(AX*1))
	VPUNPCKLBW   Y2, Y0, Y3
	VPUNPCKHBW   Y2, Y0, Y4
	VMOVDQU      X3, (DI)(AX*2)
	VMOVDQU      X4, 16(DI)(AX*2)
	VEXTRACTI128 $1, Y3, 32(DI)(AX*2)
	VEXTRACTI128 $1, Y4, 48(DI)(AX*2)
	ADDQ         $32, AX
	CMPQ         AX, CX
	JB           loop
	VZEROUPPER
	RET

// Loads 16 samples as (sample-128) << 8.
#define CENTRED(samples, out) \
	VPMOVZXBW samples, out; \
	VPSLLW    $8, out, out; \
	VPXOR     Y15, out, out

// func toRGBSIMD(m *ToRGB, dst, first, last *uint8, luma []uint8)
TEXT ·toRGBSIMD(SB), NOSPLIT, $0-56
	MOVQ         m+0(FP), BX
	MOVQ         dst+8(FP), DI
	MOVQ         first+16(FP), R8
	MOVQ         last+24(FP), R9
	MOVQ         luma_base+32(FP), SI
	MOVQ         luma_len+40(FP), CX
	VPBROADCASTW ToRGB_luma(BX), Y8
	VPBROADCASTW ToRGB_bias(BX), Y9
	VPBROADCASTW ToRGB_first(BX), Y10
	VPBROADCASTW ToRGB_middleOfFirst(BX), Y11
	VPBROADCASTW ToRGB_middleOfLast(BX), Y12
	VPBROADCASTW ToRGB_last(BX), Y13
	EVERY_LANE($0x00ff00ff, X14, Y14)
	EVERY_LANE($0x80008000, X15, Y15)
	XORQ         AX, AX

loop:
	CENTRED((SI)(AX*1), Y0); CENTRED((R8)(AX*1), Y1); CENTRED((R9)(AX*1), Y2)
	VPMULHRSW  Y8, Y0, Y0
	VPADDW     Y9, Y0, Y0
	VPMULHRSW  Y11, Y1, Y3
	VPMULHRSW  Y12, Y2, Y4
	VPMULHRSW  Y10, Y1, Y1
	VPMULHRSW  Y13, Y2, Y2
	VPADDW     Y4, Y3, Y3
	VPADDSW    Y0, Y1, Y1
	VPADDSW    Y0, Y3, Y3
	VPADDSW    Y0, Y2, Y2
	VPSRAW     $6, Y1, Y1
	VPSRAW     $6, Y3, Y3
	VPSRAW     $6, Y2, Y2
	VPACKUSWB  Y2, Y1, Y1       // first and third bytes
	VPACKUSWB  Y14, Y3, Y3      // middle ones and alpha
	VPUNPCKLBW Y3, Y1, Y0
	VPUNPCKHBW Y3, Y1, Y1
	VPUNPCKLWD Y1, Y0, Y2
	VPUNPCKHWD Y1, Y0, Y3
	VPERM2I128 $0x20, Y3, Y2, Y0
	VPERM2I128 $0x31, Y3, Y2, Y1
	VMOVDQU    Y0, (DI)(AX*4)
	VMOVDQU    Y1, 32(DI)(AX*4)
	ADDQ       $16, AX
	CMPQ       AX, CX
	JB         loop
	VZEROUPPER
	RET

// Sets two registers to the weights of a pixel's first and third bytes, and of its middle one.
#define WEIGHTS(field, xOuter, outer, xMiddle, middle) \
	MOVWLZX      (field+4)(BX), AX; \
	SHLL         $16, AX;           \
	MOVW         field(BX), AX;     \
	VMOVD        AX, xOuter;        \
	VPBROADCASTD xOuter, outer;     \
	MOVWLZX      (field+2)(BX), AX; \
	VMOVD        AX, xMiddle;       \
	VPBROADCASTD xMiddle, middle

// Weighs the pairs of bytes in outer and in middle, which is lost, and leaves a rounded level in out.
#define WEIGH(outer, middle, byOuter, byMiddle, bias, bits, out) \
	VPMADDWD byOuter, outer, out;      \
	VPMADDWD byMiddle, middle, middle; \
	VPADDD   bias, out, out;           \
	VPADDD   middle, out, out;         \
	VPSRLD   $bits, out, out

// Takes eight columns of both rows. It leaves their luma in luma, as 16-bit lanes with four of the upper row and
// then four of the lower, and the sums of their bytes in outer and middle.
#define COLUMNS(offset, luma, outer, middle) \
	VMOVDQU   offset(SI)(AX*8), Y0;         \
	VMOVDQU   offset(DX)(AX*8), Y1;         \
	VPSRLW    $8, Y0, Y2;                   \
	VPSRLW    $8, Y1, luma;                 \
	VPAND     Y15, Y0, Y0;                  \
	VPAND     Y15, Y1, Y1;                  \
	VPADDW    Y0, Y1, outer;                \
	VPADDW    Y2, luma, middle;             \
	WEIGH(Y0, Y2, Y9, Y10, (SP), 15, Y0);   \
	WEIGH(Y1, luma, Y9, Y10, (SP), 15, Y1); \
	VPACKUSDW Y1, Y0, luma

// The order that puts the rows of luma apart, and that of chroma samples.
DATA lumaOrder<>+0(SB)/8, $0x0000000400000000
DATA lumaOrder<>+8(SB)/8, $0x0000000600000002
DATA lumaOrder<>+16(SB)/8, $0x0000000500000001
DATA lumaOrder<>+24(SB)/8, $0x0000000700000003
GLOBL lumaOrder<>(SB), RODATA|NOPTR, $32
TABLE(chromaOrder, 0x0b0a030209080100, 0x0f0e07060d0c0504)

// func fromRGBSIMD(m *FromRGB, upperLuma, lowerLuma, blue, red, upper, lower *uint8, width int)
TEXT ·fromRGBSIMD(SB), NOSPLIT, $64-64
	MOVQ    m+0(FP), BX
	MOVQ    upperLuma+8(FP), R8
	MOVQ    lowerLuma+16(FP), R9
	MOVQ    blue+24(FP), R10
	MOVQ    red+32(FP), R11
	MOVQ    upper+40(FP), SI
	MOVQ    lower+48(FP), DX
	MOVQ    width+56(FP), CX
	SHRQ    $1, CX
	EVERY_LANE($const_lumaBias, X0, Y0)
	VMOVDQU Y0, (SP)
	EVERY_LANE($const_chromaBias, X0, Y0)
	VMOVDQU Y0, 32(SP)
	WEIGHTS(FromRGB_Luma, X9, Y9, X10, Y10)
	WEIGHTS(FromRGB_Blue, X11, Y11, X12, Y12)
	WEIGHTS(FromRGB_Red, X13, Y13, X14, Y14)
	EVERY_LANE($0x00ff00ff, X15, Y15)
	XORQ    AX, AX

loop:
	COLUMNS(0, Y3, Y5, Y6)
	COLUMNS(32, Y4, Y7, Y8)
	VPACKUSWB    Y4, Y3, Y3
	VMOVDQU      lumaOrder<>(SB), Y0
	VPERMD       Y3, Y0, Y3
	VMOVDQU      X3, (R8)(AX*2)
	VEXTRACTI128 $1, Y3, (R9)(AX*2)

	VPHADDD      Y7, Y5, Y5 // no sum carries into its neighbour
	VPHADDD      Y8, Y6, Y6
	VMOVDQA      Y6, Y7
	WEIGH(Y5, Y6, Y11, Y12, 32(SP), 17, Y0)
	WEIGH(Y5, Y7, Y13, Y14, 32(SP), 17, Y1)
	VPACKUSDW    Y1, Y0, Y0
	VEXTRACTI128 $1, Y0, X1
	VPACKUSWB    X1, X0, X0
	VPSHUFB      chromaOrder<>(SB), X0, X0
	VMOVQ        X0, (R10)(AX*1)
	VMOVHPS      X0, (R11)(AX*1)
	ADDQ         $8, AX
	CMPQ         AX, CX
	JB           loop
	VZEROUPPER
	RET
