//go:build !purego

#include "go_asm.h"
#include "textflag.h"

#define FOUR(name, at, a, b, c, d) \
	DATA name<>+(at+0)(SB)/8, $a;  \
	DATA name<>+(at+8)(SB)/8, $b;  \
	DATA name<>+(at+16)(SB)/8, $c; \
	DATA name<>+(at+24)(SB)/8, $d

// Lists of 32-bit numbers: 0 to 15; the even ones to 30; and two that zip vectors.
FOUR(counting, 0, 0x100000000, 0x300000002, 0x500000004, 0x700000006)
FOUR(counting, 32, 0x900000008, 0xb0000000a, 0xd0000000c, 0xf0000000e)
GLOBL counting<>(SB), RODATA|NOPTR, $64
FOUR(evens, 0, 0x200000000, 0x600000004, 0xa00000008, 0xe0000000c)
FOUR(evens, 32, 0x1200000010, 0x1600000014, 0x1a00000018, 0x1e0000001c)
GLOBL evens<>(SB), RODATA|NOPTR, $64
FOUR(zipLow, 0, 0x1000000000, 0x1100000001, 0x1200000002, 0x1300000003)
FOUR(zipLow, 32, 0x1400000004, 0x1500000005, 0x1600000006, 0x1700000007)
GLOBL zipLow<>(SB), RODATA|NOPTR, $64
FOUR(zipHigh, 0, 0x1800000008, 0x1900000009, 0x1a0000000a, 0x1b0000000b)
FOUR(zipHigh, 32, 0x1c0000000c, 0x1d0000000d, 0x1e0000000e, 0x1f0000000f)
GLOBL zipHigh<>(SB), RODATA|NOPTR, $64

// Picks the high byte of each lane of 16 pixels, back in the order 0, 1, 2, 3.
FOUR(highBytes, 0, 0x0f0b0d0907030501, 0x1f1b1d1917131511, 0x2f2b2d2927232521, 0x3f3b3d3937333531)
FOUR(highBytes, 32, 0x4f4b4d4947434541, 0x5f5b5d5957535551, 0x6f6b6d6967636561, 0x7f7b7d7977737571)
GLOBL highBytes<>(SB), RODATA|NOPTR, $64

// Puts a coordinate's first 8 bits of fraction at the top of both its halves.
DATA fraction<>+0(SB)/8, $0x0580058001800180
DATA fraction<>+8(SB)/8, $0x0d800d8009800980
GLOBL fraction<>(SB), RODATA|NOPTR, $16

DATA constants<>+0(SB)/4, $0x00ff00ff
DATA constants<>+4(SB)/4, $0x00800080
DATA constants<>+8(SB)/4, $0xff000000
DATA constants<>+12(SB)/4, $1
GLOBL constants<>(SB), RODATA|NOPTR, $16

#define EVEN_BYTES Z16
#define HALFWAY    Z17
#define OPAQUE     Z18
#define ONE        Z19
#define FRACTION   Z20
#define WEIGHT     Z21

// Sets K1 to the next pixels, of which CX are left.
#define NEXT_PIXELS \
	MOVL    $16, AX;    \
	CMPQ    CX, AX;     \
	CMOVQLT CX, AX;     \
	XORL    BX, BX;     \
	BTSL    AX, BX;     \
	DECL    BX;         \
	KMOVW   BX, K1

// Sets low to the least coordinate of the first 16 points, step to that of 16,
// and offsets to each point's distance from low.
#define AXIS(field, stepField, low, step, offsets) \
	MOVQ         stepField(BX), step;              \
	VPBROADCASTD step, offsets;                    \
	VPMULLD      counting<>(SB), offsets, offsets; \
	IMUL3Q       $15, step, low;                   \
	MOVQ         low, AX;                          \
	SARQ         $63, AX;                          \
	ANDQ         AX, low;                          \
	VPBROADCASTD low, Z0;                          \
	VPSUBD       Z0, offsets, offsets;             \
	ADDQ         field(BX), low;                   \
	SHLQ         $4, step

// Sets corner to the least whole coordinate of the next points, which does not count
// those past the path's end. Theirs are from there: exact, and in whole pixels.
#define POINTS(low, step, least, offsets, corner, exact, whole) \
	MOVQ         least(R14), corner;    \
	CMPQ         low, corner;           \
	CMOVQGT      low, corner;           \
	ANDQ         $-65536, corner;       \
	MOVQ         low, R12;              \
	SUBQ         corner, R12;           \
	VPBROADCASTD R12, exact;            \
	VPADDD       offsets, exact, exact; \
	VPSRLD       $16, exact, whole;     \
	SARQ         $16, corner;           \
	ADDQ         step, low

// Takes each point's two texels from the row at R12, and steps down.
#define WINDOW(left, right) \
	VMOVDQU32  (R12), left;     \
	VMOVDQU32  64(R12), Z12;    \
	VMOVDQA32  left, right;     \
	VPERMT2D   Z12, Z2, left;   \
	VPERMT2D   Z12, Z8, right;  \
	ADDQ       DX, R12

// Loads the two texels above a point and the two below it, from R12 and BX. The
// points' offsets are on the stack. That is quicker than the gathering instructions.
#define TEXELS(point, above, below) \
	MOVL         (4*(point))(SP), AX;  \
	VPBROADCASTQ (R12)(AX*1), above;   \
	VPBROADCASTQ (BX)(AX*1), below;    \
	PREFETCHT0   (R13)(AX*1)

#define ANOTHER(point, place, above, below) \
	TEXELS(point, Y2, Y3);             \
	VPBLENDD $place, Y2, above, above; \
	VPBLENDD $place, Y3, below, below

#define FOUR_POINTS(first, above, below) \
	TEXELS(first, above, below);          \
	ANOTHER(first+1, 0x0c, above, below); \
	ANOTHER(first+2, 0x30, above, below); \
	ANOTHER(first+3, 0xc0, above, below)

// Turns the pairs of texels in left and others into the left ones and the right ones.
#define UNZIP(left, others, right) \
	VMOVDQA32 left, right;      \
	VPERMT2D  others, Z8, left; \
	VPERMT2D  others, Z9, right

// Leaves the even bytes of 16 pixels where they are, and moves out the odd ones.
#define SPLIT(even, odd) \
	VPSRLW $8, even, odd; \
	VPANDD EVEN_BYTES, even, even

// a += ((b-a)*weight + 1<<14) >> 15, which rounds as lerp does. b is lost.
#define LERP(a, b, weight) \
	VPSUBW    a, b, b;      \
	VPMULHRSW weight, b, b; \
	VPADDW    b, a, a

// Runs STORE on the weighted colours of each 16 points: even bytes in Z4, odd in Z8.
// Before that, Z4 and Z5 have the texels above each point, and Z6 and Z7 those below.
#define SWEEP(STORE) \
	MOVQ            dst+0(FP), DI;                   \
	MOVQ            pix+8(FP), SI;                   \
	MOVQ            stride+16(FP), DX;               \
	MOVQ            path+24(FP), BX;                 \
	MOVQ            pixels+40(FP), CX;               \
	MOVQ            s+48(FP), R14;                   \
	MOVQ            Path_Ahead(BX), R13;             \
	AXIS(Path_X, Path_StepX, R8, R10, Z22);          \
	AXIS(Path_Y, Path_StepY, R9, R11, Z23);          \
	MOVQ            weight+32(FP), AX;               \
	VPBROADCASTW    AX, WEIGHT;                      \
	VPBROADCASTD    constants<>+0(SB), EVEN_BYTES;   \
	VPBROADCASTD    constants<>+4(SB), HALFWAY;      \
	VPBROADCASTD    constants<>+8(SB), OPAQUE;       \
	VPBROADCASTD    constants<>+12(SB), ONE;         \
	VBROADCASTI32X4 fraction<>(SB), FRACTION;        \
	KXNORW          K1, K1, K1;                      \
points:                                              \
	CMPQ            CX, $16;                         \
	JGE             whole;                           \
	NEXT_PIXELS;                                     \
whole:                                               \
	POINTS(R8, R10, sweep_left, Z22, AX, Z0, Z2);    \
	POINTS(R9, R11, sweep_top, Z23, BX, Z1, Z3);     \
	IMULQ           DX, BX;                          \
	LEAQ            (SI)(AX*4), R12;                 \
	ADDQ            BX, R12;                         \
	MOVQ            sweep_rows(R14), AX;             \
	TESTQ           AX, AX;                          \
	JLT             gather;                          \
	PREFETCHT0      (R12)(R13*1);                    \
	PREFETCHT0      64(R12)(R13*1);                  \
	VPADDD          ONE, Z2, Z8;                     \
	WINDOW(Z4, Z5);                                  \
	WINDOW(Z6, Z7);                                  \
	TESTQ           AX, AX;                          \
	JEQ             mix;                             \
	VMOVDQA32       ONE, Z9;                         \
row:                                                 \
	VPCMPD          $5, Z9, Z3, K2;                  /* the points that are lower still */ \
	PREFETCHT0      (R12)(R13*1);                    \
	WINDOW(Z10, Z11);                                \
	VMOVDQA32       Z6, K2, Z4;                      \
	VMOVDQA32       Z7, K2, Z5;                      \
	VMOVDQA32       Z10, K2, Z6;                     \
	VMOVDQA32       Z11, K2, Z7;                     \
	VPADDD          ONE, Z9, Z9;                     \
	DECQ            AX;                              \
	JNZ             row;                             \
mix:                                                 \
	VPSHUFB         FRACTION, Z0, Z0;                \
	VPSHUFB         FRACTION, Z1, Z1;                \
	VPSRLW          $1, Z0, Z0;                      \
	VPSRLW          $1, Z1, Z1;                      \
	SPLIT(Z4, Z8); SPLIT(Z5, Z9); SPLIT(Z6, Z10); SPLIT(Z7, Z11); \
	LERP(Z4, Z6, Z1); LERP(Z8, Z10, Z1);             \
	LERP(Z5, Z7, Z1); LERP(Z9, Z11, Z1);             \
	LERP(Z4, Z5, Z0); LERP(Z8, Z9, Z0);              \
	VPMULLW         WEIGHT, Z4, Z4;                  \
	VPMULLW         WEIGHT, Z8, Z8;                  \
	STORE;                                           \
	SUBQ            $16, CX;                         \
	JGT             points;                          \
	VZEROUPPER;                                      \
	RET;                                             \
gather:                                              \
	VPBROADCASTD    DX, Z4;                          \
	VPMULLD         Z4, Z3, Z3;                      \
	VPSLLD          $2, Z2, Z2;                      \
	VPADDD.Z        Z3, Z2, K1, Z2;                  \
	VMOVDQU32       Z2, (SP);                        \
	LEAQ            (R12)(DX*1), BX;                 \
	ADDQ            R12, R13;                        \
	FOUR_POINTS(0, Y4, Y6); FOUR_POINTS(4, Y8, Y9);  \
	VINSERTI64X4    $1, Y8, Z4, Z4;                  \
	VINSERTI64X4    $1, Y9, Z6, Z6;                  \
	FOUR_POINTS(8, Y10, Y11); FOUR_POINTS(12, Y8, Y9); \
	VINSERTI64X4    $1, Y8, Z10, Z10;                \
	VINSERTI64X4    $1, Y9, Z11, Z11;                \
	SUBQ            R12, R13;                        \
	VMOVDQU32       evens<>(SB), Z8;                 \
	VPADDD          ONE, Z8, Z9;                     \
	UNZIP(Z4, Z10, Z5);                              \
	UNZIP(Z6, Z11, Z7);                              \
	JMP             mix

#define ADD_EIGHT(zip, offset, mask) \
	VMOVDQU32   zip<>(SB), Z5;        \
	VPERMI2D    Z8, Z4, Z5;           \
	VMOVDQU64.Z offset(DI), mask, Z6; \
	VPADDW      Z6, Z5, Z5;           \
	VMOVDQU64   Z5, mask, offset(DI)

#define ADD_TO_SUMS \
	KSHIFTRW $8, K1, K2;        \
	ADD_EIGHT(zipLow, 0, K1);   \
	ADD_EIGHT(zipHigh, 64, K2); \
	ADDQ     $128, DI

#define WRITE_PIXELS \
	VPADDW     HALFWAY, Z4, Z4;            \
	VPADDW     HALFWAY, Z8, Z8;            \
	VPSRLW     $8, Z4, Z4;                 \
	VPTERNLOGD $0xf4, EVEN_BYTES, Z8, Z4;  /* Z4 | Z8&^EVEN_BYTES */ \
	VPORD      OPAQUE, Z4, Z4;             \
	VMOVDQU32  Z4, K1, (DI);               \
	ADDQ       $64, DI

// func sampleAVX512(dst *uint64, pix *uint8, stride int, path *Path, weight uint64, pixels int, s *sweep)
TEXT ·sampleAVX512(SB), NOSPLIT, $64-56
	SWEEP(ADD_TO_SUMS)

// func paintPathAVX512(dst, pix *uint8, stride int, path *Path, weight uint64, pixels int, s *sweep)
TEXT ·paintPathAVX512(SB), NOSPLIT, $64-56
	SWEEP(WRITE_PIXELS)

// func resolveAVX512(dst *uint8, sums *uint64, pixels int)
TEXT ·resolveAVX512(SB), NOSPLIT, $0-24
	MOVQ         dst+0(FP), DI
	MOVQ         sums+8(FP), SI
	MOVQ         pixels+16(FP), CX
	VPBROADCASTD constants<>+4(SB), HALFWAY
	VPBROADCASTD constants<>+8(SB), OPAQUE
	VMOVDQU64    highBytes<>(SB), Z2

loop:
	NEXT_PIXELS
	KSHIFTRW    $8, K1, K2
	VMOVDQU64.Z (SI), K1, Z0
	VMOVDQU64.Z 64(SI), K2, Z1
	VPADDW      HALFWAY, Z0, Z0
	VPADDW      HALFWAY, Z1, Z1
	VPERMT2B    Z1, Z2, Z0
	VPORD       OPAQUE, Z0, Z0
	VMOVDQU32   Z0, K1, (DI)
	ADDQ        $128, SI
	ADDQ        $64, DI
	SUBQ        $16, CX
	JGT         loop
	VZEROUPPER
	RET
