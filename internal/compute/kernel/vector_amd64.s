//go:build !purego

#include "go_asm.h"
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
	MOVQ strip_pix(AX), first; \
	MOVQ strip_stride(AX), step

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

#define CACHED_Y(value, place) PREFETCHT0 (R12)(R8*4); VMOVDQU value, place
#define CACHED_Z(value, place) PREFETCHT0 (R12)(R8*4); VMOVDQU64 value, place
#define STREAMED(value, place) VMOVNTDQ value, place

// Runs a kernel's loop. Only aligned rows can be written past the cache, which
// saves reading them first and leaves the cache to the two pictures.
#define BLOCKS(LINE, CACHED) \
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
#define MIX8(STORE, alpha, offset) \
	VPBROADCASTQ alpha(BX)(AX*1), Y0;     \
	VPSHUFB      Y14, Y0, Y0;             \
	VPCMPEQW     Y13, Y0, Y1;             \
	VPSUBW       Y1, Y0, Y0;              /* 255 becomes 256 */ \
	VMOVDQU      offset(R13), Y1;         \
	VMOVDQU      offset(R14), Y2;         \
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
	STORE(Y3, offset(R12))

#define MIX16(STORE, alpha) \
	VBROADCASTI32X4 alpha(BX)(AX*1), Z0;     \
	VPSHUFB         Z14, Z0, Z0;             \
	VPCMPEQW        Z13, Z0, K1;             \
	VPSUBW          Z12, Z0, K1, Z0;         \
	VMOVDQU64       (R13), Z1;               \
	VMOVDQU64       (R14), Z2;               \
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
	STORE(Z3, (R12))

#define NEXT_TO PREFETCHT0 (R14)(R10*4); ADDQ R10, R14
#define MIX_AVX2(STORE, alpha) MIX8(STORE, alpha, 0); MIX8(STORE, (alpha+8), 32); NEXT_TO
#define MIX_AVX512(STORE, alpha) MIX16(STORE, alpha); NEXT_TO

#define MIX_ARGUMENTS \
	STRIP_ARGUMENTS;           \
	STRIP(to+48(FP), DX, R10); \
	MOVQ alphas+56(FP), BX

#define LOOK_UP_ARGUMENTS \
	MOVQ alphas_base+0(FP), DI;   \
	MOVQ alphas_len+8(FP), R8;    \
	MOVQ levels+24(FP), SI;       \
	MOVQ table+32(FP), BX;        \
	MOVQ starts_base+40(FP), R11; \
	MOVQ starts_len+48(FP), CX

// func mixAVX2(dst, from *strip, starts []int32, stream bool, to *strip, alphas *uint8)
TEXT ·mixAVX2(SB), NOSPLIT, $0-64
	MIX_ARGUMENTS
	VMOVDQU  spread<>(SB), Y14
	VPCMPEQW Y13, Y13, Y13
	VPSRLW   $8, Y13, Y13 // 255 in every lane
	BLOCKS(MIX_AVX2, CACHED_Y)

// func mixAVX512(dst, from *strip, starts []int32, stream bool, to *strip, alphas *uint8)
TEXT ·mixAVX512(SB), NOSPLIT, $0-64
	MIX_ARGUMENTS
	VMOVDQU64  spread<>(SB), Z14
	VPTERNLOGD $0xff, Z12, Z12, Z12 // -1 in every lane
	VPSRLW     $8, Z12, Z13         // 255
	BLOCKS(MIX_AVX512, CACHED_Z)

#define COPY(STORE, alpha) \
	VMOVDQU (R13), Y0;   \
	VMOVDQU 32(R13), Y1; \
	STORE(Y0, (R12));    \
	STORE(Y1, 32(R12))

// func copyAVX2(dst, from *strip, starts []int32, stream bool)
TEXT ·copyAVX2(SB), NOSPLIT, $0-41
	STRIP_ARGUMENTS
	BLOCKS(COPY, CACHED_Y)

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

#define CURVE32(pixel) \
	PREFETCHT0 (2*pixel)(R8)(AX*2);     \
	VMOVDQU64  (2*pixel)(SI)(AX*2), Z0; \
	VPSUBUSW   Z8, Z0, Z0;              \
	VPMINUW    Z9, Z0, Z0;              /* k */ \
	VPSLLVW    Z12, Z0, Z1;             \
	VPMULHUW   Z11, Z1, Z2;             \
	VPSUBUSW   Z1, Z10, Z1;             \
	VPSUBUSW   Z2, Z1, Z1;              /* u */ \
	VPMULHUW   Z1, Z1, Z2;              \
	VPSRLW     $1, Z1, Z1;              \
	VPSUBW     Z1, Z13, Z1;             \
	VPMULHUW   Z2, Z1, Z1;              /* u*u*(3-2*u), out of 1<<14 */ \
	VPSRLW     $6, Z1, Z1;              \
	VPMINUW    Z14, Z1, Z1;             /* the guess */ \
	VPTESTMW   Z24, Z1, K1;             \
	VPTESTMW   Z25, Z1, K2;             \
	VMOVDQA64  Z1, Z2;                  \
	VMOVDQA64  Z1, Z3;                  \
	VMOVDQA64  Z1, Z4;                  \
	VMOVDQA64  Z1, Z5;                  \
	VPERMI2W   Z17, Z16, Z2;            /* its entry, in each quarter of the table */ \
	VPERMI2W   Z19, Z18, Z3;            \
	VPERMI2W   Z21, Z20, Z4;            \
	VPERMI2W   Z23, Z22, Z5;            \
	VMOVDQU16  Z3, K1, Z2;              \
	VMOVDQU16  Z5, K1, Z4;              \
	VMOVDQU16  Z4, K2, Z2;              \
	VPCMPUW    $1, Z2, Z0, K1;          \
	VPADDW     Z26, Z1, K1, Z1;         /* one more where k is less */ \
	VPMOVWB    Z1, Y1;                  \
	VMOVDQU    Y1, pixel(DI)(AX*1)

#define WORDS(value, register) MOVL $value, AX; VPBROADCASTW AX, register

// func lookUpCurveAVX512(alphas []uint8, levels *uint16, table *curve, starts []int32)
TEXT ·lookUpCurveAVX512(SB), NOSPLIT, $0-64
	LOOK_UP_ARGUMENTS
	LEAQ         (SI)(R8*2), R8
	VMOVDQU64    (BX), Z16
	VMOVDQU64    64(BX), Z17
	VMOVDQU64    128(BX), Z18
	VMOVDQU64    192(BX), Z19
	VMOVDQU64    256(BX), Z20
	VMOVDQU64    320(BX), Z21
	VMOVDQU64    384(BX), Z22
	VMOVDQU64    448(BX), Z23
	VPBROADCASTW curve_first(BX), Z8
	VPBROADCASTW curve_last(BX), Z9
	VPBROADCASTW curve_top(BX), Z10
	VPBROADCASTW curve_slope(BX), Z11
	VPBROADCASTW curve_shift(BX), Z12
	WORDS(0xc000, Z13); WORDS(255, Z14); WORDS(64, Z24); WORDS(128, Z25); WORDS(1, Z26)

loop:
	NEXT_BLOCK
	CURVE32(0); CURVE32(32)
	DECQ CX
	JNZ  loop
	VZEROUPPER
	RET

// Unpacking works within quarters of a register, so a block is transposed first.
DATA transposed<>+0(SB)/8, $0x0d0905010c080400
DATA transposed<>+8(SB)/8, $0x0f0b07030e0a0602
GLOBL transposed<>(SB), RODATA|NOPTR, $16

#define CHANNEL(offset, out) \
	VMOVDQU64 offset(BX), out;           \
	VMOVDQU64 (offset+128)(BX), Z4;      \
	VPERMT2B  (offset+64)(BX), Z0, out;  \
	VPERMT2B  (offset+192)(BX), Z0, Z4;  \
	VMOVDQU8  Z4, K1, out

#define TWO_ROWS(UNPACK) \
	UNPACK     Z2, Z1, Z4;     \
	UNPACK     Z9, Z3, Z5;     \
	VPUNPCKLWD Z5, Z4, Z6;     \
	VPUNPCKHWD Z5, Z4, Z7;     \
	VMOVDQU64  Z6, (AX);       \
	VMOVDQU64  Z7, (AX)(R8*1); \
	LEAQ       (AX)(R8*2), AX

// func paintAVX512(dst *strip, alphas *uint8, starts []int32, channels *[3][256]uint8)
TEXT ·paintAVX512(SB), NOSPLIT, $0-48
	STRIP(dst+0(FP), DI, R8)
	MOVQ       alphas+8(FP), SI
	MOVQ       starts_base+16(FP), R11
	MOVQ       starts_len+24(FP), CX
	MOVQ       channels+40(FP), BX
	VPMOVZXBD  transposed<>(SB), Z8
	VPTERNLOGD $0xff, Z9, Z9, Z9 // opaque

loop:
	NEXT_BLOCK
	VPERMD   (SI)(AX*1), Z8, Z0
	VPMOVB2M Z0, K1
	CHANNEL(0, Z1); CHANNEL(256, Z2); CHANNEL(512, Z3)
	ADDQ     DI, AX
	TWO_ROWS(VPUNPCKLBW); TWO_ROWS(VPUNPCKHBW)
	DECQ     CX
	JNZ      loop
	VZEROUPPER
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
