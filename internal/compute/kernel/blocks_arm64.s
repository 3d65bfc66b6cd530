//go:build !purego

#include "go_asm.h"
#include "neon_arm64.h"
#include "textflag.h"

#define STRIP(argument, first, step) \
	MOVD argument, R5;         \
	MOVD Strip_Pix(R5), first; \
	MOVD Strip_Stride(R5), step

#define STRIP_ARGUMENTS \
	STRIP(dst+0(FP), R0, R8);    \
	STRIP(from+8(FP), R1, R9);   \
	MOVD starts_base+16(FP), R3; \
	MOVD starts_len+24(FP), R4

// Skipping blocks defeats the processor's own prefetching, and a strip is much
// like the next.
#define PREFETCH_BELOW(line, step) \
	ADD  step<<2, line, R16; \
	PRFM (R16), PLDL2KEEP

// func mixBlocksSIMD(dst, from *Strip, starts []int32, stream bool, to *Strip, alphas *uint8)
TEXT ·mixBlocksSIMD(SB), NOSPLIT, $0-64
	STRIP_ARGUMENTS
	STRIP(to+48(FP), R2, R10)
	MOVD  alphas+56(FP), R6
	MIX_CONSTANTS

block:
	MOVWU.P 4(R3), R5
	ADD     R5, R0, R11
	ADD     R5, R1, R12
	ADD     R5, R2, R13
	ADD     R5, R6, R14
	MOVD    $const_BlockHeight, R7

row:
	PREFETCH_BELOW(R12, R9)
	PREFETCH_BELOW(R13, R10)
	VLD1.P 16(R14), [V16.B16]
	VLD4.P (R12)(R9), [V0.B16, V1.B16, V2.B16, V3.B16]
	VLD4.P (R13)(R10), [V4.B16, V5.B16, V6.B16, V7.B16]
	MIX
	VST4.P [V24.B16, V25.B16, V26.B16, V27.B16], (R11)(R8)
	SUBS   $1, R7
	BNE    row
	SUBS   $1, R4
	BNE    block
	RET

#define COPY_ROW \
	PREFETCH_BELOW(R12, R9);                            \
	VLD1.P (R12)(R9), [V0.B16, V1.B16, V2.B16, V3.B16]; \
	VST1.P [V0.B16, V1.B16, V2.B16, V3.B16], (R11)(R8)

// func copyBlocksSIMD(dst, from *Strip, starts []int32, stream bool)
TEXT ·copyBlocksSIMD(SB), NOSPLIT, $0-41
	STRIP_ARGUMENTS

loop:
	MOVWU.P 4(R3), R5
	ADD     R5, R0, R11
	ADD     R5, R1, R12
	COPY_ROW; COPY_ROW; COPY_ROW; COPY_ROW
	SUBS    $1, R4
	BNE     loop
	RET

// func fenceSIMD()
//
// Nothing is written past the cache here.
TEXT ·fenceSIMD(SB), NOSPLIT, $0-0
	RET

// Loads the alpha of one of the four levels in a register into a lane of V0 to V3.
#define WIDE(levels, bit, lane) \
	UBFX $bit, levels, $16, R10; \
	ADD  R2, R10;                \
	VLD1 (R10), lane

#define WIDE4(levels, lane) \
	WIDE(levels, 0, V0.B[lane]); WIDE(levels, 16, V1.B[lane]); WIDE(levels, 32, V2.B[lane]); WIDE(levels, 48, V3.B[lane])

#define WIDE8(even, odd) \
	LDP.P 16(R6), (R8, R9); \
	WIDE4(R8, even);        \
	WIDE4(R9, odd)

// func lookUp16SIMD(alphas []uint8, levels *uint16, table *[65536]uint8, starts []int32)
//
// The table is too big for registers, so lanes are loaded one by one. Four
// vectors fill side by side, and one interleaving store writes the block.
TEXT ·lookUp16SIMD(SB), NOSPLIT, $0-64
	MOVD alphas_base+0(FP), R0
	MOVD levels+24(FP), R1
	MOVD table+32(FP), R2
	MOVD starts_base+40(FP), R3
	MOVD starts_len+48(FP), R4

loop:
	MOVWU.P 4(R3), R5
	ADD     R5<<1, R1, R6
	ADD     R5, R0, R7
	WIDE8(0, 1); WIDE8(2, 3); WIDE8(4, 5); WIDE8(6, 7)
	WIDE8(8, 9); WIDE8(10, 11); WIDE8(12, 13); WIDE8(14, 15)
	VST4    [V0.B16, V1.B16, V2.B16, V3.B16], (R7)
	SUBS    $1, R4
	BNE     loop
	RET

// One instruction reads 64 entries, and VTBX leaves a byte alone when its index
// is beyond them.
#define LOOK_UP(levels, alphas) \
	VTBL levels.B16, [V16.B16, V17.B16, V18.B16, V19.B16], alphas.B16; \
	VSUB V8.B16, levels.B16, levels.B16;                               \
	VTBX levels.B16, [V20.B16, V21.B16, V22.B16, V23.B16], alphas.B16; \
	VSUB V8.B16, levels.B16, levels.B16;                               \
	VTBX levels.B16, [V24.B16, V25.B16, V26.B16, V27.B16], alphas.B16; \
	VSUB V8.B16, levels.B16, levels.B16;                               \
	VTBX levels.B16, [V28.B16, V29.B16, V30.B16, V31.B16], alphas.B16

// func lookUpSIMD(alphas []uint8, levels *uint8, table *[256]uint8, starts []int32)
TEXT ·lookUpSIMD(SB), NOSPLIT, $0-64
	MOVD   alphas_base+0(FP), R0
	MOVD   levels+24(FP), R1
	MOVD   table+32(FP), R2
	MOVD   starts_base+40(FP), R3
	MOVD   starts_len+48(FP), R4
	VLD1.P 64(R2), [V16.B16, V17.B16, V18.B16, V19.B16]
	VLD1.P 64(R2), [V20.B16, V21.B16, V22.B16, V23.B16]
	VLD1.P 64(R2), [V24.B16, V25.B16, V26.B16, V27.B16]
	VLD1   (R2), [V28.B16, V29.B16, V30.B16, V31.B16]
	VMOVI  $64, V8.B16

loop:
	MOVWU.P 4(R3), R5
	ADD     R5, R1, R6
	ADD     R5, R0, R7
	VLD1    (R6), [V0.B16, V1.B16, V2.B16, V3.B16]
	LOOK_UP(V0, V4); LOOK_UP(V1, V5); LOOK_UP(V2, V6); LOOK_UP(V3, V7)
	VST1    [V4.B16, V5.B16, V6.B16, V7.B16], (R7)
	SUBS    $1, R4
	BNE     loop
	RET
