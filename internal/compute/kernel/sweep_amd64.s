//go:build !purego

#include "go_asm.h"
#include "lerp_amd64.h"
#include "textflag.h"

#define FOUR(name, at, a, b, c, d) \
	DATA name<>+(at+0)(SB)/8, $a;  \
	DATA name<>+(at+8)(SB)/8, $b;  \
	DATA name<>+(at+16)(SB)/8, $c; \
	DATA name<>+(at+24)(SB)/8, $d

// Lists of 32-bit numbers: 0 to 15, and two that zip vectors.
FOUR(counting, 0, 0x100000000, 0x300000002, 0x500000004, 0x700000006)
FOUR(counting, 32, 0x900000008, 0xb0000000a, 0xd0000000c, 0xf0000000e)
GLOBL counting<>(SB), RODATA|NOPTR, $64
FOUR(zipLow, 0, 0x1000000000, 0x1100000001, 0x1200000002, 0x1300000003)
FOUR(zipLow, 32, 0x1400000004, 0x1500000005, 0x1600000006, 0x1700000007)
GLOBL zipLow<>(SB), RODATA|NOPTR, $64
FOUR(zipHigh, 0, 0x1800000008, 0x1900000009, 0x1a0000000a, 0x1b0000000b)
FOUR(zipHigh, 32, 0x1c0000000c, 0x1d0000000d, 0x1e0000000e, 0x1f0000000f)
GLOBL zipHigh<>(SB), RODATA|NOPTR, $64

// Packing two vectors of sums leaves pairs of pixels in turn from each, and their bytes in the order of Lanes.
FOUR(pairs, 0, 0, 2, 4, 6)
FOUR(pairs, 32, 1, 3, 5, 7)
GLOBL pairs<>(SB), RODATA|NOPTR, $64
DATA channels<>+0(SB)/8, $0x0705060403010200
DATA channels<>+8(SB)/8, $0x0f0d0e0c0b090a08
GLOBL channels<>(SB), RODATA|NOPTR, $16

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
#define COUNTING   Z22
#define XS         Z23
#define YS         Z24
#define X_STEPS    Z25
#define Y_STEPS    Z26

// Sets a mask to the first 16 of so many pixels.
#define MASK(pixels, mask) \
	VPBROADCASTD pixels, Z12; \
	VPCMPGTD     COUNTING, Z12, mask

// Sets the coordinates of the first 16 points along one axis, and their step.
#define AXIS(field, stepField, points, steps) \
	VPBROADCASTD     stepField(BX), steps;    \
	VPMULLD          COUNTING, steps, points; \
	VPADDD.BCST      field(BX), points, points; \
	VPSLLD           $4, steps, steps

// Sets low to the least coordinate of the first 16 points, and step to that of 16.
#define LOWEST(field, stepField, low, step) \
	MOVQ   stepField(BX), step; \
	IMUL3Q $15, step, low;      \
	MOVQ   low, AX;             \
	SARQ   $63, AX;             \
	ANDQ   AX, low;             \
	ADDQ   field(BX), low;      \
	SHLQ   $4, step

// Sets corner to the least whole coordinate of the next points, which does not count
// those past the path's end, and counts theirs from there.
#define CORNER(low, least, points, corner, whole) \
	MOVQ         least(R14), corner; \
	CMPQ         low, corner;        \
	CMOVQGT      low, corner;        \
	SARQ         $16, corner;        \
	VPBROADCASTD corner, Z12;        \
	VPSRLD       $16, points, whole; \
	VPSUBD       Z12, whole, whole

// Takes each point's two texels from the row at R12, and steps down.
#define WINDOW(left, right) \
	VMOVDQU32  (R12), left;     \
	VMOVDQU32  64(R12), Z12;    \
	VMOVDQA32  left, right;     \
	VPERMT2D   Z12, Z2, left;   \
	VPERMT2D   Z12, Z8, right;  \
	ADDQ       DX, R12

// Puts the offsets in pix of the next points in the half of the stack's frame at R8.
// Those past the path's end get 0.
#define OFFSETS(mask) \
	VPSRLD    $16, XS, Z2;      \
	VPSRLD    $16, YS, Z3;      \
	VPSLLD    $2, Z2, Z2;       \
	VPMULLD   Z27, Z3, Z3;      \
	VPADDD.Z  Z3, Z2, mask, Z2; \
	VMOVDQU32 Z2, (R8)

// Loads the two texels above a point and the two below it, by the offsets at R9. That
// is quicker than the gathering instructions.
#define TEXELS(point, above, below) \
	MOVL         (4*(point))(R9), AX; \
	VPBROADCASTQ (SI)(AX*1), above;   \
	VPBROADCASTQ (R12)(AX*1), below;  \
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
	VPERMT2D  others, Z28, left; \
	VPERMT2D  others, Z29, right

// Leaves the even bytes of 16 pixels where they are, and moves out the odd ones.
#define SPLIT(even, odd) \
	VPSRLW $8, even, odd; \
	VPANDD EVEN_BYTES, even, even

// Takes the fractions of the next points into Z0 and Z1, and steps on.
#define FRACTIONS \
	VPSHUFB FRACTION, XS, Z0; \
	VPSHUFB FRACTION, YS, Z1; \
	VPSRLW  $1, Z0, Z0;       \
	VPSRLW  $1, Z1, Z1;       \
	VPADDD  X_STEPS, XS, XS;  \
	VPADDD  Y_STEPS, YS, YS

// Turns the texels above the points, in Z4 and Z5, and those below, in Z6 and Z7, into
// weighted colours: even bytes in Z4, and odd ones in Z8.
#define MIX \
	SPLIT(Z4, Z8); SPLIT(Z6, Z10); LERP(Z4, Z6, Z1); LERP(Z8, Z10, Z1); \
	SPLIT(Z5, Z9); SPLIT(Z7, Z11); LERP(Z5, Z7, Z1); LERP(Z9, Z11, Z1); \
	LERP(Z4, Z5, Z0); LERP(Z8, Z9, Z0);                                 \
	VPMULLW WEIGHT, Z4, Z4;                                             \
	VPMULLW WEIGHT, Z8, Z8

#define BY_WINDOWS(STORE) \
	LOWEST(Path_X, Path_StepX, R8, R10); \
	LOWEST(Path_Y, Path_StepY, R9, R11); \
window:                                  \
	CORNER(R8, sweep_left, XS, AX, Z2);  \
	CORNER(R9, sweep_top, YS, BX, Z3);   \
	LEAQ       (SI)(AX*4), R12;          \
	MOVQ       sweep_drop(R14), AX;      \
	ADDQ       R9, AX;                   \
	CMPQ       AX, sweep_bottom(R14);    \
	CMOVQGT    sweep_bottom(R14), AX;    \
	SARQ       $16, AX;                  \
	SUBQ       BX, AX;                   /* how many rows the points cross */ \
	IMULQ      DX, BX;                   \
	ADDQ       BX, R12;                  \
	ADDQ       R10, R8;                  \
	ADDQ       R11, R9;                  \
	PREFETCHT0 (R12)(R13*1);             \
	PREFETCHT0 64(R12)(R13*1);           \
	VPADDD     ONE, Z2, Z8;              \
	WINDOW(Z4, Z5);                      \
	WINDOW(Z6, Z7);                      \
	TESTQ      AX, AX;                   \
	JEQ        mix;                      \
row:                                     \
	VPTESTMD   Z3, Z3, K2;               /* the points that are lower still */ \
	VPSUBUSW   ONE, Z3, Z3;              \
	PREFETCHT0 (R12)(R13*1);             \
	WINDOW(Z10, Z11);                    \
	VMOVDQA32  Z6, K2, Z4;               \
	VMOVDQA32  Z7, K2, Z5;               \
	VMOVDQA32  Z10, K2, Z6;              \
	VMOVDQA32  Z11, K2, Z7;              \
	DECQ       AX;                       \
	JNZ        row;                      \
mix:                                     \
	FRACTIONS;                           \
	MIX;                                 \
	STORE;                               \
	SUBQ       $16, CX;                  \
	JLE        done;                     \
	CMPQ       CX, $16;                  \
	JGE        window;                   \
	MASK(CX, K1);                        \
	JMP        window

// Offsets are worked out a turn ahead, so that the loads need not wait for them.
#define ONE_BY_ONE(STORE) \
	VPBROADCASTD DX, Z27;                              \
	VPADDD       COUNTING, COUNTING, Z28;              \
	VPADDD       ONE, Z28, Z29;                        \
	LEAQ         (SI)(DX*1), R12;                      \
	ADDQ         SI, R13;                              \
	LEAQ         63(SP), R8;                           \
	ANDQ         $-64, R8;                             \
	LEAQ         64(R8), R9;                           \
	OFFSETS(K1);                                       \
points:                                                \
	XCHGQ        R8, R9;                               \
	FRACTIONS;                                         \
	SUBQ         $16, CX;                              \
	MASK(CX, K3);                                      \
	OFFSETS(K3);                                       \
	FOUR_POINTS(0, Y4, Y6); FOUR_POINTS(4, Y8, Y9);    \
	VINSERTI64X4 $1, Y8, Z4, Z4;                       \
	VINSERTI64X4 $1, Y9, Z6, Z6;                       \
	FOUR_POINTS(8, Y10, Y11); FOUR_POINTS(12, Y8, Y9); \
	VINSERTI64X4 $1, Y8, Z10, Z10;                     \
	VINSERTI64X4 $1, Y9, Z11, Z11;                     \
	UNZIP(Z4, Z10, Z5);                                \
	UNZIP(Z6, Z11, Z7);                                \
	MIX;                                               \
	STORE;                                             \
	KMOVW        K3, K1;                               \
	TESTQ        CX, CX;                               \
	JGT          points

// Runs STORE on the colours of each 16 points, of which K1 has those on the path.
#define SWEEP(STORE) \
	MOVQ            dst+0(FP), DI;                 \
	MOVQ            pix+8(FP), SI;                 \
	MOVQ            stride+16(FP), DX;             \
	MOVQ            path+24(FP), BX;               \
	MOVQ            pixels+40(FP), CX;             \
	MOVQ            s+48(FP), R14;                 \
	MOVQ            Path_Ahead(BX), R13;           \
	VMOVDQU32       counting<>(SB), COUNTING;      \
	AXIS(Path_X, Path_StepX, XS, X_STEPS);         \
	AXIS(Path_Y, Path_StepY, YS, Y_STEPS);         \
	MOVQ            weight+32(FP), AX;             \
	VPBROADCASTW    AX, WEIGHT;                    \
	VPBROADCASTD    constants<>+0(SB), EVEN_BYTES; \
	VPBROADCASTD    constants<>+4(SB), HALFWAY;    \
	VPBROADCASTD    constants<>+8(SB), OPAQUE;     \
	VPBROADCASTD    constants<>+12(SB), ONE;       \
	VBROADCASTI32X4 fraction<>(SB), FRACTION;      \
	MASK(CX, K1);                                  \
	CMPB            sweep_windows(R14), $0;        \
	JEQ             apart;                         \
	BY_WINDOWS(STORE);                             \
apart:                                             \
	ONE_BY_ONE(STORE);                             \
done:                                              \
	VZEROUPPER;                                    \
	RET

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
TEXT ·sampleAVX512(SB), NOSPLIT, $192-56
	SWEEP(ADD_TO_SUMS)

// func paintPathAVX512(dst, pix *uint8, stride int, path *Path, weight uint64, pixels int, s *sweep)
TEXT ·paintPathAVX512(SB), NOSPLIT, $192-56
	SWEEP(WRITE_PIXELS)

// func resolveAVX512(dst *uint8, sums *uint64, pixels int)
TEXT ·resolveAVX512(SB), NOSPLIT, $0-24
	MOVQ         dst+0(FP), DI
	MOVQ         sums+8(FP), SI
	MOVQ         pixels+16(FP), CX
	VPBROADCASTD constants<>+4(SB), HALFWAY
	VPBROADCASTD constants<>+8(SB), OPAQUE
	VMOVDQU64    pairs<>(SB), Z2
	VBROADCASTI32X4 channels<>(SB), Z3
	VMOVDQU32    counting<>(SB), COUNTING

loop:
	MASK(CX, K1)
	KSHIFTRW    $8, K1, K2
	VMOVDQU64.Z (SI), K1, Z0
	VMOVDQU64.Z 64(SI), K2, Z1
	VPADDW      HALFWAY, Z0, Z0
	VPADDW      HALFWAY, Z1, Z1
	VPSRLW      $8, Z0, Z0
	VPSRLW      $8, Z1, Z1
	VPACKUSWB   Z1, Z0, Z0
	VPERMQ      Z0, Z2, Z0
	VPSHUFB     Z3, Z0, Z0
	VPORD       OPAQUE, Z0, Z0
	VMOVDQU32   Z0, K1, (DI)
	ADDQ        $128, SI
	ADDQ        $64, DI
	SUBQ        $16, CX
	JGT         loop
	VZEROUPPER
	RET
