//go:build !purego

#include "go_asm.h"
#include "avx2_amd64.h"
#include "textflag.h"

// Skipping blocks defeats the processor's own prefetching. A strip is much like
// the next, so each kernel prefetches the same block one strip down. A wrong
// guess is harmless.

// Puts the next block's start in AX, from the list at R11.
#define NEXT_BLOCK \
	MOVL (R11), AX; \
	ADDQ $4, R11

#define STRIP(argument, first, step) \
	MOVQ argument, AX;        \
	MOVQ Strip_Pix(AX), first; \
	MOVQ Strip_Stride(AX), step

// The strides of dst and from are in R8 and R9, and that of to in R10.
#define STRIP_ARGUMENTS \
	STRIP(dst+0(FP), DI, R8);     \
	STRIP(from+8(FP), SI, R9);    \
	MOVQ starts_base+16(FP), R11; \
	MOVQ starts_len+24(FP), CX

// Runs LINE on a row of the block, whose dst, from and to are at R12, R13 and R14.
#define ROW(LINE, STORE, alpha) \
	PREFETCHT0 (R13)(R9*4); \
	LINE(STORE, alpha);     \
	ADDQ R8, R12;           \
	ADDQ R9, R13

#define BLOCK(LINE, STORE) \
	NEXT_BLOCK;           \
	LEAQ (DI)(AX*1), R12; \
	LEAQ (SI)(AX*1), R13; \
	LEAQ (DX)(AX*1), R14; \
	ROW(LINE, STORE, 0); ROW(LINE, STORE, 16); ROW(LINE, STORE, 32); ROW(LINE, STORE, 48)

#define CACHED(value, place) PREFETCHT0 (R12)(R8*4); VMOVDQU value, place
#define STREAMED(value, place) VMOVNTDQ value, place

// Runs a kernel's loop. Only aligned rows can be written past the cache, which
// saves reading them first and leaves the cache to the two pictures.
#define BLOCKS(LINE)         \
	MOVQ  DI, AX;            \
	ORQ   R8, AX;            \
	TESTQ $63, AX;           \
	JNZ   cached;            \
	CMPB  stream+40(FP), $0; \
	JEQ   cached;            \
streamed:                    \
	BLOCK(LINE, STREAMED);   \
	DECQ  CX;                \
	JNZ   streamed;          \
	VZEROUPPER;              \
	RET;                     \
cached:                      \
	BLOCK(LINE, CACHED);     \
	DECQ  CX;                \
	JNZ   cached;            \
	VZEROUPPER;              \
	RET

#define MIX_ROW(STORE, alpha) \
	MIX(alpha(BX)(AX*1), (R13), (R14));         \
	STORE(Y3, (R12));                           \
	MIX((alpha+8)(BX)(AX*1), 32(R13), 32(R14)); \
	STORE(Y3, 32(R12));                         \
	PREFETCHT0 (R14)(R10*4);                    \
	ADDQ       R10, R14

#define LOOK_UP_ARGUMENTS \
	MOVQ alphas_base+0(FP), DI;   \
	MOVQ alphas_len+8(FP), R8;    \
	MOVQ levels+24(FP), SI;       \
	MOVQ table+32(FP), BX;        \
	MOVQ starts_base+40(FP), R11; \
	MOVQ starts_len+48(FP), CX

// func mixBlocksSIMD(dst, from *Strip, starts []int32, stream bool, to *Strip, alphas *uint8)
TEXT ·mixBlocksSIMD(SB), NOSPLIT, $0-64
	STRIP_ARGUMENTS
	STRIP(to+48(FP), DX, R10)
	MOVQ alphas+56(FP), BX
	MIX_CONSTANTS
	BLOCKS(MIX_ROW)

#define COPY(STORE, alpha) \
	VMOVDQU (R13), Y0;   \
	VMOVDQU 32(R13), Y1; \
	STORE(Y0, (R12));    \
	STORE(Y1, 32(R12))

// func copyBlocksSIMD(dst, from *Strip, starts []int32, stream bool)
TEXT ·copyBlocksSIMD(SB), NOSPLIT, $0-41
	STRIP_ARGUMENTS
	BLOCKS(COPY)

// func fenceSIMD()
TEXT ·fenceSIMD(SB), NOSPLIT, $0-0
	SFENCE
	RET

// A shuffle reads 16 entries, and gives 0 for an index with its top bit set.
// Adding 0x70 with saturation sets that bit in all but the levels 0 to 15;
// taking 16 from the levels then lines them up with the next 16 entries.
#define SIXTEEN(offset) \
	VBROADCASTI128 offset(BX), Y4; \
	VPADDUSB       Y14, Y0, Y5;    \
	VPADDUSB       Y14, Y1, Y6;    \
	VPSHUFB        Y5, Y4, Y5;     \
	VPSHUFB        Y6, Y4, Y6;     \
	VPOR           Y5, Y2, Y2;     \
	VPOR           Y6, Y3, Y3;     \
	VPSUBB         Y13, Y0, Y0;    \
	VPSUBB         Y13, Y1, Y1

// func lookUpSIMD(alphas []uint8, levels *uint8, table *[256]uint8, starts []int32)
TEXT ·lookUpSIMD(SB), NOSPLIT, $0-64
	LOOK_UP_ARGUMENTS
	ADDQ SI, R8
	EVERY_LANE($0x70707070, X14, Y14)
	EVERY_LANE($0x10101010, X13, Y13)

loop:
	NEXT_BLOCK
	PREFETCHT2 (R8)(AX*1)
	VMOVDQU    (SI)(AX*1), Y0
	VMOVDQU    32(SI)(AX*1), Y1
	VPXOR      Y2, Y2, Y2
	VPXOR      Y3, Y3, Y3
	SIXTEEN(0); SIXTEEN(16); SIXTEEN(32); SIXTEEN(48)
	SIXTEEN(64); SIXTEEN(80); SIXTEEN(96); SIXTEEN(112)
	SIXTEEN(128); SIXTEEN(144); SIXTEEN(160); SIXTEEN(176)
	SIXTEEN(192); SIXTEEN(208); SIXTEEN(224); SIXTEEN(240)
	VMOVDQU    Y2, (DI)(AX*1)
	VMOVDQU    Y3, 32(DI)(AX*1)
	DECQ       CX
	JNZ        loop
	VZEROUPPER
	RET

#define WIDE(pixel) \
	MOVWLZX (2*(pixel))(SI)(AX*2), DX; \
	MOVBLZX (BX)(DX*1), DX;            \
	MOVB    DX, (pixel)(DI)(AX*1)

#define WIDE4(pixel) WIDE(pixel); WIDE(pixel+1); WIDE(pixel+2); WIDE(pixel+3)
#define WIDE16(pixel) WIDE4(pixel); WIDE4(pixel+4); WIDE4(pixel+8); WIDE4(pixel+12)

// func lookUp16SIMD(alphas []uint8, levels *uint16, table *[65536]uint8, starts []int32)
//
// The table is too big for registers, so this is plain loads, and the prefetch.
TEXT ·lookUp16SIMD(SB), NOSPLIT, $0-64
	LOOK_UP_ARGUMENTS
	LEAQ (SI)(R8*2), R8

loop:
	NEXT_BLOCK
	PREFETCHT2 (R8)(AX*2)
	PREFETCHT2 64(R8)(AX*2)
	WIDE16(0); WIDE16(16); WIDE16(32); WIDE16(48)
	DECQ       CX
	JNZ        loop
	RET
