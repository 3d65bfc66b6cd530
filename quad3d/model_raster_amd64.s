//go:build !purego

#include "go_asm.h"
#include "textflag.h"

#define BYTES(name, eight) DATA name<>+0(SB)/8, $eight; GLOBL name<>(SB), RODATA|NOPTR, $8

// Spans are found with the long side's four samples in a vector's lower half, and the short one's in its upper.
BYTES(spanRows, 0x0302010003020100)
BYTES(spanSides, 0x0101010100000000)
BYTES(spanEighths, 0x0307010503070105) // 8 less sampleEighths

// Keys are made with a sample in each lane, whose upper half is its nearness.
BYTES(keyStarts, 0x0303020201010000)
BYTES(keyEnds, 0x0707060605050404)
BYTES(keyEighths, 0x0500010007000300)

#define EVERY_LANE(value, x, y) MOVL value, AX; VMOVD AX, x; VPBROADCASTD x, y

// Offers the keys in Y3 to a pixel, at the samples where Y0 is less than Y1. Keys are
// in the same order as floats, which have an instruction for the greater.
#define PIXEL(offset) \
	VPCMPGTD Y0, Y1, Y4;         \
	VPAND    Y3, Y4, Y4;         \
	VMAXPD   offset(BX), Y4, Y4; \
	VMOVDQU  Y4, offset(BX);     \
	VPSUBD   Y15, Y0, Y0;        \
	VPADDQ   Y2, Y3, Y3

// func fillVector(keep **cover, covers []*cover, keys *sampleKeys, left, right, row int32) (kept int)
//
// A first loop finds the spans, so that the second need not wait for them. Each cover gets 64 bytes
// of the frame: its samples' starts and negative ends, and then the least of each, four times.
TEXT ·fillVector(SB), 0, $2080-64
	MOVQ        covers_base+8(FP), DI
	MOVQ        covers_len+16(FP), R8
	LEAQ        (DI)(R8*8), R8
	LEAQ        31(SP), R9
	ANDQ        $-32, R9
	VPCMPEQD    Y15, Y15, Y15
	EVERY_LANE(row+48(FP), X14, Y14)
	LEAL        const_modelSamples(AX), R11
	VPMOVZXBD   spanRows<>(SB), Y0
	VPADDD      Y0, Y14, Y14
	VPBLENDD    $0x0f, Y15, Y14, Y13 // the long side has no middle
	VPMOVZXBD   spanSides<>(SB), Y12
	VPSLLD      $31, Y12, Y11        // the sign of the ends
	VPMOVZXBD   spanEighths<>(SB), Y10
	VCVTDQ2PS   Y10, Y10
	EVERY_LANE($0x3e000000, X0, Y0)  // 0.125
	VMULPS      Y0, Y10, Y10
	EVERY_LANE(left+40(FP), X9, Y9)
	EVERY_LANE(right+44(FP), X8, Y8)
	VCVTDQ2PS   Y9, Y9
	VCVTDQ2PS   Y8, Y8
	VBLENDPS    $0x0f, Y8, Y9, Y7
	VXORPS      Y11, Y7, Y7          // a span that widens no other
	VPSUBD      Y15, Y12, Y12        // each lane's side, but for 1 less above the middle
	MOVQ        DI, DX
	MOVQ        R9, R10

span:
	MOVQ         (DX), SI
	VPBROADCASTD cover_top(SI), Y0
	VPBROADCASTD cover_middle(SI), Y1
	VPBROADCASTD cover_bottom(SI), Y2
	VPCMPGTD     Y13, Y1, Y3 // above the middle
	VPCMPGTD     Y14, Y0, Y4
	VPCMPGTD     Y14, Y2, Y2
	VPANDN       Y2, Y4, Y4  // within the triangle's rows
	VBLENDVPS    Y3, Y0, Y1, Y0
	VPADDD       Y3, Y12, Y3
	VPSUBD       Y0, Y14, Y0
	VCVTDQ2PS    Y0, Y0
	VPERMPS      cover_lean(SI), Y3, Y1
	VPERMPS      cover_x(SI), Y3, Y2
	VMULPS       Y1, Y0, Y0
	VADDPS       Y2, Y0, Y0
	VADDPS       Y10, Y0, Y0
	VMAXPS       Y9, Y0, Y0
	VMINPS       Y8, Y0, Y0
	VPERM2F128   $1, Y0, Y0, Y1
	VXORPS       Y11, Y0, Y0
	VXORPS       Y11, Y1, Y1
	VMINPS       Y1, Y0, Y0
	VBLENDVPS    Y4, Y0, Y7, Y0
	VCVTTPS2DQ   Y0, Y0
	VMOVDQU      Y0, (R10)
	VPSHUFD      $0x4e, Y0, Y1
	VPMINSD      Y1, Y0, Y0
	VPSHUFD      $0xb1, Y0, Y1
	VPMINSD      Y1, Y0, Y0
	VMOVDQU      Y0, 32(R10)
	ADDQ         $64, R10
	ADDQ         $8, DX
	CMPQ         DX, R8
	JNE          span

	MOVL      left+40(FP), AX
	MOVQ      keys+32(FP), DX
	SHLQ      $5, AX
	SUBQ      AX, DX
	VPMOVZXBD keyStarts<>(SB), Y13
	VPMOVZXBD keyEnds<>(SB), Y12
	VPMOVZXBD keyEighths<>(SB), Y10
	VPERMD    Y14, Y13, Y14
	VPSLLQ    $32, Y14, Y14
	VPSLLD    $31, Y15, Y11 // makes a comparison unsigned
	VPXOR     Y9, Y9, Y9
	MOVQ      keep+0(FP), R12
	XORL      R10, R10

cover:
	MOVQ         (DI), SI
	MOVL         32(R9), BX
	MOVL         48(R9), CX
	ADDL         BX, CX
	SHLQ         $5, BX
	ADDQ         DX, BX
	VPBROADCASTD 32(R9), Y0
	VPBROADCASTD cover_perEighth(SI), Y2
	VPBROADCASTD cover_perRow(SI), Y4
	VPBROADCASTQ cover_number(SI), Y5
	VPSLLQ       $35, Y0, Y3
	VPADDD       Y10, Y3, Y3
	VPMULLD      Y2, Y3, Y3
	VPMULLD      Y14, Y4, Y4
	VPADDD       Y5, Y4, Y4
	VPADDD       Y4, Y3, Y3
	VPSLLQ       $35, Y2, Y2
	VPERMD       (R9), Y13, Y4
	VPERMD       (R9), Y12, Y1
	VPADDD       Y4, Y1, Y1
	VPSUBD       Y4, Y0, Y0
	VPMINSD      Y9, Y1, Y1
	VPXOR        Y11, Y0, Y0 // how far into its span each sample is
	VPSUBD       Y1, Y11, Y1 // and the span's length

pixels:
	PIXEL(0); PIXEL(32); PIXEL(64); PIXEL(96)
	ADDQ $128, BX
	ADDL $4, CX
	JLT  pixels

	MOVQ    SI, (R12)(R10*8)
	LEAQ    1(R10), AX
	CMPL    R11, cover_bottom(SI)
	CMOVQLT AX, R10
	ADDQ    $64, R9
	ADDQ    $8, DI
	CMPQ    DI, R8
	JNE     cover
	MOVQ    R10, kept+56(FP)
	VZEROUPPER
	RET

// Adds a sample's changes and its value to those of its pixel.
#define SAMPLE(key, sample, changes, value) \
	MOVL   (key+8*sample)(SI), AX;                       \
	VPADDD shader_perEighth(BX)(AX*8), changes, changes; \
	VPADDD (shader_at+16*sample)(BX)(AX*8), value, value

#define SAMPLES(key, changes, value) \
	MOVL    key(SI), AX;                         \
	VMOVDQU shader_perEighth(BX)(AX*8), changes; \
	VMOVDQU shader_at(BX)(AX*8), value;          \
	SAMPLE(key, 1, changes, value); SAMPLE(key, 2, changes, value); SAMPLE(key, 3, changes, value)

// func shadeVector(pixels *uint8, keys []sampleKeys, shaders *shader, left, row int32)
TEXT ·shadeVector(SB), NOSPLIT, $0-48
	MOVQ     pixels+0(FP), DI
	MOVQ     keys_base+8(FP), SI
	MOVQ     keys_len+16(FP), CX
	MOVQ     shaders+32(FP), BX
	LEAQ     (DI)(CX*4), CX
	VPXOR    Y13, Y13, Y13
	EVERY_LANE(row+44(FP), X11, Y11)
	VPBLENDD $0x88, Y13, Y11, Y11
	EVERY_LANE($8, X14, Y14)
	EVERY_LANE(left+40(FP), X15, Y15)
	VPSLLD   $3, Y15, Y15
	VPBLENDD $0x0f, Y13, Y14, Y0
	VPADDD   Y0, Y15, Y15 // the two pixels' eighths
	VPADDD   Y14, Y14, Y14

pair:
	VMOVDQU      (SI), Y0
	VPOR         32(SI), Y0, Y0
	VPTEST       Y0, Y0
	JZ           next
	SAMPLES(0, Y0, X1)
	SAMPLES(32, Y2, X3)
	VMOVDQU      Y13, (SI)
	VMOVDQU      Y13, 32(SI)
	VINSERTI128  $1, X3, Y1, Y1
	VINSERTI128  $1, X2, Y0, Y3
	VPERM2I128   $0x31, Y2, Y0, Y0
	VPMOVZXBD    (DI), Y2
	VPSHUFD      $0xff, Y0, Y4
	VPMULLD      Y15, Y3, Y3
	VPMULLD      Y11, Y0, Y0
	VPMULLD      Y4, Y2, Y2
	VPADDD       Y3, Y1, Y1
	VPADDD       Y2, Y0, Y0
	VPADDD       Y1, Y0, Y0
	VPSRLD       $(const_colourBits+2), Y0, Y0
	VEXTRACTI128 $1, Y0, X1
	VPACKUSDW    X1, X0, X0
	VPACKUSWB    X0, X0, X0
	VMOVQ        X0, (DI)

next:
	VPADDD Y14, Y15, Y15
	ADDQ   $64, SI
	ADDQ   $8, DI
	CMPQ   DI, CX
	JNE    pair
	VZEROUPPER
	RET

#define FOUR(name, at, value) \
	DATA name<>+(at)(SB)/8, $(value); \
	DATA name<>+(at+8)(SB)/8, $(value)

// For each sample, four times: its eighths, and then its row.
FOUR(places, 0, 0x300000003); FOUR(places, 16, 0x700000007); FOUR(places, 32, 0x100000001); FOUR(places, 48, 0x500000005)
FOUR(places, 64, 0); FOUR(places, 80, 0x100000001); FOUR(places, 96, 0x200000002); FOUR(places, 112, 0x300000003)
GLOBL places<>(SB), RODATA|NOPTR, $128

// A corner's three channels in its light, and its nearness.
#define CORNER(k, to) \
	VPMOVZXBD    (k*corner__size+corner_colour)(SI), to;            \
	VPBROADCASTD (k*corner__size+corner_shine+shine_light)(SI), X3; \
	VPBROADCASTD (k*corner__size+corner_shine+shine_gleam)(SI), X4; \
	VPMULLD      X3, to, to;                                        \
	VPBROADCASTD (k*corner__size+corner_nearness)(SI), X3;          \
	VPADDD       X4, to, to;                                        \
	VPMINSD      X15, to, to;                                       \
	VPBLENDD     $8, X3, to, to

// One part of the ramps, in the low half of each lane.
#define PART(i, to) \
	VBROADCASTSD (basis_second+8*i)(SI), to; \
	VBROADCASTSD (basis_third+8*i)(SI), Y6;  \
	VMULPD       Y1, to, to;                 \
	VMULPD       Y2, Y6, Y6;                 \
	VADDPD       Y6, to, to;                 \
	VADDPD       Y14, to, to

#define TWO_SAMPLES(offset) \
	VPMULLD places<>+offset(SB), Y1, Y3;      \
	VPMULLD places<>+(64+offset)(SB), Y2, Y4; \
	VPADDD  Y0, Y3, Y3;                       \
	VPADDD  Y4, Y3, Y3;                       \
	VMOVDQU Y3, (shader_at+offset)(DI)

DATA constants<>+0(SB)/8, $0x4338000000000000 // rounder
DATA constants<>+8(SB)/4, $const_brightest
DATA constants<>+12(SB)/4, $const_halfLevel
GLOBL constants<>(SB), RODATA|NOPTR, $16

// func rampsVector(to *shader, t *cover, s *basis)
TEXT ·rampsVector(SB), NOSPLIT, $0-24
	MOVQ         to+0(FP), DI
	MOVQ         t+8(FP), DX
	MOVQ         s+16(FP), SI
	VBROADCASTSD constants<>+0(SB), Y14
	VPBROADCASTD constants<>+8(SB), X15
	CORNER(0, X0); CORNER(1, X1); CORNER(2, X2)
	VPSUBD       X0, X1, X1
	VPSUBD       X0, X2, X2
	VCVTDQ2PD    X1, Y1
	VCVTDQ2PD    X2, Y2
	PART(0, Y3); PART(1, Y4); PART(2, Y5)
	VSHUFPS      $0x88, Y3, Y3, Y3
	VSHUFPS      $0x88, Y5, Y4, Y4
	VPERMQ       $0xd8, Y3, Y3
	VPERMQ       $0x88, Y4, Y1 // the change with each eighth, twice
	VPERMQ       $0xdd, Y4, Y2 // and with each row
	VPBROADCASTD basis_eighths(SI), X4
	VPBROADCASTD basis_row(SI), X5
	VPMULLD      X1, X4, X4
	VPMULLD      X2, X5, X5
	VPADDD       X3, X0, X0
	VPSUBD       X4, X0, X0
	VPSUBD       X5, X0, X0
	VPEXTRD      $3, X0, cover_nearness(DX)
	VPEXTRD      $3, X1, cover_perEighth(DX)
	VPEXTRD      $3, X2, cover_perRow(DX)

	// Alpha takes the place of nearness.
	VPBROADCASTD constants<>+12(SB), X3
	VPADDD       X3, X0, X0
	VPXOR        Y3, Y3, Y3
	VPBLENDD     $0x08, X15, X0, X0
	VPBLENDD     $0x88, Y3, Y1, Y1
	VPBLENDD     $0x88, Y3, Y2, Y2
	VINSERTI128  $1, X0, Y0, Y0
	VMOVDQU      X1, shader_perEighth(DI)
	VMOVDQU      X2, shader_perRow(DI)
	TWO_SAMPLES(0)
	TWO_SAMPLES(32)
	VZEROUPPER
	RET
