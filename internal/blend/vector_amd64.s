//go:build !purego

#include "textflag.h"

// Skipping blocks defeats the processor's own prefetching. A row is much like
// the next, so each kernel prefetches the same block one row down, taking rows
// to be packed. A wrong guess is harmless. Prefetching to the second level
// keeps more reads in flight than to the first, and measures a third faster.

// Runs a kernel's loop. A row that is aligned is written past the cache, which
// saves reading it first and leaves the cache to the two pictures.
#define BLOCKS(BLOCK, UNALIGNED) \
	TESTQ $63, DI;    \
	JNZ   cached;     \
streamed:             \
	NEXT_BLOCK;       \
	BLOCK(VMOVNTDQ);  \
	DECQ  CX;         \
	JNZ   streamed;   \
	VZEROUPPER;       \
	RET;              \
cached:               \
	NEXT_BLOCK;       \
	PREFETCH_BLOCK(R8); \
	BLOCK(UNALIGNED); \
	DECQ  CX;         \
	JNZ   cached;     \
	VZEROUPPER;       \
	RET

// Puts the next block's first pixel in AX, from the list at R11.
#define NEXT_BLOCK \
	MOVL (R11), AX; \
	ADDQ $4, R11

#define PREFETCH_BLOCK(row) \
	PREFETCHT2 (row)(AX*4);    \
	PREFETCHT2 64(row)(AX*4);  \
	PREFETCHT2 128(row)(AX*4); \
	PREFETCHT2 192(row)(AX*4)

// Spreads 16 alphas, each over the two 16-bit halves of its pixel.
DATA spread<>+0(SB)/8, $0x8001800180008000
DATA spread<>+8(SB)/8, $0x8003800380028002
DATA spread<>+16(SB)/8, $0x8005800580048004
DATA spread<>+24(SB)/8, $0x8007800780068006
DATA spread<>+32(SB)/8, $0x8009800980088008
DATA spread<>+40(SB)/8, $0x800b800b800a800a
DATA spread<>+48(SB)/8, $0x800d800d800c800c
DATA spread<>+56(SB)/8, $0x800f800f800e800e
GLOBL spread<>(SB), RODATA|NOPTR, $64

// Even and odd bytes are mixed apart, in 16-bit lanes. The products wrap, but
// their high bytes are right modulo 256, which is all that the last sum needs.
// The comments in MIX8 go for MIX16 too.
#define MIX8(pixel, STORE) \
	VPBROADCASTQ pixel(BX)(AX*1), Y0;     \
	VPSHUFB      Y14, Y0, Y0;             \
	VPCMPEQW     Y13, Y0, Y1;             \
	VPSUBW       Y1, Y0, Y0;              /* 255 becomes 256 */ \
	VMOVDQU      (4*pixel)(SI)(AX*4), Y1; \
	VMOVDQU      (4*pixel)(DX)(AX*4), Y2; \
	VPAND        Y13, Y1, Y3;             \
	VPAND        Y13, Y2, Y4;             \
	VPSRLW       $8, Y1, Y5;              \
	VPSRLW       $8, Y2, Y6;              \
	VPSUBW       Y4, Y3, Y3;              /* from - to */ \
	VPSUBW       Y6, Y5, Y5;              \
	VPMULLW      Y0, Y3, Y3;              /* times alpha */ \
	VPMULLW      Y0, Y5, Y5;              \
	VPADDW       Y13, Y3, Y3;             /* + 255 */ \
	VPADDW       Y13, Y5, Y5;             \
	VPSRLW       $8, Y3, Y3;              /* >> 8, back in its own byte */ \
	VPANDN       Y5, Y13, Y5;             \
	VPOR         Y5, Y3, Y3;              \
	VPADDB       Y2, Y3, Y3;              /* + to */ \
	STORE        Y3, (4*pixel)(DI)(AX*4)

#define MIX16(pixel, STORE) \
	PREFETCHT2      (4*pixel)(R9)(AX*4);     \
	PREFETCHT2      (4*pixel)(R10)(AX*4);    \
	VBROADCASTI32X4 pixel(BX)(AX*1), Z0;     \
	VPSHUFB         Z14, Z0, Z0;             \
	VPCMPEQW        Z13, Z0, K1;             \
	VPSUBW          Z12, Z0, K1, Z0;         \
	VMOVDQU64       (4*pixel)(SI)(AX*4), Z1; \
	VMOVDQU64       (4*pixel)(DX)(AX*4), Z2; \
	VPANDD          Z13, Z1, Z3;             \
	VPANDD          Z13, Z2, Z4;             \
	VPSRLW          $8, Z1, Z5;              \
	VPSRLW          $8, Z2, Z6;              \
	VPSUBW          Z4, Z3, Z3;              \
	VPSUBW          Z6, Z5, Z5;              \
	VPMULLW         Z0, Z3, Z3;              \
	VPMULLW         Z0, Z5, Z5;              \
	VPADDW          Z13, Z3, Z3;             \
	VPADDW          Z13, Z5, Z5;             \
	VPSRLW          $8, Z3, Z3;              \
	VPTERNLOGD      $0xf4, Z13, Z5, Z3;      \
	VPADDB          Z2, Z3, Z3;              \
	STORE           Z3, (4*pixel)(DI)(AX*4)

#define MIX_AVX2(S) \
	PREFETCH_BLOCK(R9); MIX8(0, S); MIX8(8, S); MIX8(16, S); MIX8(24, S); \
	PREFETCH_BLOCK(R10); MIX8(32, S); MIX8(40, S); MIX8(48, S); MIX8(56, S)

#define MIX_AVX512(S) MIX16(0, S); MIX16(16, S); MIX16(32, S); MIX16(48, S)

#define MIX_ARGUMENTS \
	MOVQ dst_base+0(FP), DI;     \
	MOVQ dst_len+8(FP), R8;      \
	MOVQ from+24(FP), SI;        \
	MOVQ to+32(FP), DX;          \
	MOVQ alphas+40(FP), BX;      \
	MOVQ starts_base+48(FP), R11; \
	MOVQ starts_len+56(FP), CX;  \
	LEAQ (SI)(R8*1), R9;         \
	LEAQ (DX)(R8*1), R10;        \
	ADDQ DI, R8

#define LOOK_UP_ARGUMENTS \
	MOVQ alphas_base+0(FP), DI;   \
	MOVQ alphas_len+8(FP), R8;    \
	MOVQ levels+24(FP), SI;       \
	MOVQ table+32(FP), BX;        \
	MOVQ starts_base+40(FP), R11; \
	MOVQ starts_len+48(FP), CX

// func mixAVX2(dst []uint8, from, to, alphas *uint8, starts []int32)
TEXT ·mixAVX2(SB), NOSPLIT, $0-72
	MIX_ARGUMENTS
	VMOVDQU  spread<>(SB), Y14
	VPCMPEQW Y13, Y13, Y13
	VPSRLW   $8, Y13, Y13 // 255 in every lane
	BLOCKS(MIX_AVX2, VMOVDQU)

// func mixAVX512(dst []uint8, from, to, alphas *uint8, starts []int32)
TEXT ·mixAVX512(SB), NOSPLIT, $0-72
	MIX_ARGUMENTS
	VMOVDQU64  spread<>(SB), Z14
	VPTERNLOGD $0xff, Z12, Z12, Z12 // -1 in every lane
	VPSRLW     $8, Z12, Z13         // 255
	BLOCKS(MIX_AVX512, VMOVDQU64)

#define COPY16(offset, STORE) \
	PREFETCHT2 offset(R9)(AX*4);          \
	VMOVDQU    offset(SI)(AX*4), Y0;      \
	VMOVDQU    (offset+32)(SI)(AX*4), Y1; \
	STORE      Y0, offset(DI)(AX*4);      \
	STORE      Y1, (offset+32)(DI)(AX*4)

#define COPY(S) COPY16(0, S); COPY16(64, S); COPY16(128, S); COPY16(192, S)

// func copyAVX2(dst []uint8, src *uint8, starts []int32)
TEXT ·copyAVX2(SB), NOSPLIT, $0-56
	MOVQ dst_base+0(FP), DI
	MOVQ dst_len+8(FP), R8
	MOVQ src+24(FP), SI
	MOVQ starts_base+32(FP), R11
	MOVQ starts_len+40(FP), CX
	LEAQ (SI)(R8*1), R9
	ADDQ DI, R8
	BLOCKS(COPY, VMOVDQU)

// func fence()
TEXT ·fence(SB), NOSPLIT, $0-0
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

// func lookUpAVX2(alphas []uint8, levels *uint8, table *[256]uint8, starts []int32)
TEXT ·lookUpAVX2(SB), NOSPLIT, $0-64
	LOOK_UP_ARGUMENTS
	ADDQ         SI, R8
	MOVQ         $0x70, AX
	VMOVQ        AX, X14
	VPBROADCASTB X14, Y14
	MOVQ         $16, AX
	VMOVQ        AX, X13
	VPBROADCASTB X13, Y13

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

// func lookUpAVX512(alphas []uint8, levels *uint8, table *[256]uint8, starts []int32)
TEXT ·lookUpAVX512(SB), NOSPLIT, $0-64
	LOOK_UP_ARGUMENTS
	ADDQ      SI, R8
	VMOVDQU64 (BX), Z4
	VMOVDQU64 64(BX), Z5
	VMOVDQU64 128(BX), Z6
	VMOVDQU64 192(BX), Z7

loop:
	NEXT_BLOCK
	PREFETCHT2 (R8)(AX*1)
	VMOVDQU64  (SI)(AX*1), Z0
	VMOVDQA64  Z0, Z1
	VPMOVB2M   Z0, K1
	VPERMI2B   Z5, Z4, Z0 // as if every level were under 128
	VPERMI2B   Z7, Z6, Z1 // as if none were
	VMOVDQU8   Z1, K1, Z0
	VMOVDQU64  Z0, (DI)(AX*1)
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

// func lookUpWideAMD64(alphas []uint8, levels *uint16, table *[65536]uint8, starts []int32)
//
// The table is too big for registers, so this is plain loads, and the prefetch.
TEXT ·lookUpWideAMD64(SB), NOSPLIT, $0-64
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

DATA redBlue<>+0(SB)/8, $0x0704050603000102
DATA redBlue<>+8(SB)/8, $0x0f0c0d0e0b08090a
GLOBL redBlue<>(SB), RODATA|NOPTR, $16

// func swapAVX2(dst, src *uint8, bytes int)
TEXT ·swapAVX2(SB), NOSPLIT, $0-24
	MOVQ           dst+0(FP), DI
	MOVQ           src+8(FP), SI
	MOVQ           bytes+16(FP), CX
	VBROADCASTI128 redBlue<>(SB), Y2
	XORQ           AX, AX

loop:
	VMOVDQU (SI)(AX*1), Y0
	VMOVDQU 32(SI)(AX*1), Y1
	VPSHUFB Y2, Y0, Y0
	VPSHUFB Y2, Y1, Y1
	VMOVDQU Y0, (DI)(AX*1)
	VMOVDQU Y1, 32(DI)(AX*1)
	ADDQ    $64, AX
	CMPQ    AX, CX
	JB      loop
	VZEROUPPER
	RET
