//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// Spreads eight alphas, each over the two 16-bit halves of its pixel.
DATA spread<>+0(SB)/8, $0x8001800180008000
DATA spread<>+8(SB)/8, $0x8003800380028002
DATA spread<>+16(SB)/8, $0x8005800580048004
DATA spread<>+24(SB)/8, $0x8007800780068006
GLOBL spread<>(SB), RODATA|NOPTR, $32

DATA redBlue<>+0(SB)/8, $0x0704050603000102
DATA redBlue<>+8(SB)/8, $0x0f0c0d0e0b08090a
GLOBL redBlue<>(SB), RODATA|NOPTR, $16

// func mixAVX2(dst, from, to, alphas *uint8, pixels int)
//
// Even and odd bytes are mixed apart, in 16-bit lanes. The products wrap, but
// their high bytes are right modulo 256, which is all that the last sum needs.
TEXT ·mixAVX2(SB), NOSPLIT, $0-40
	MOVQ     dst+0(FP), DI
	MOVQ     from+8(FP), SI
	MOVQ     to+16(FP), DX
	MOVQ     alphas+24(FP), BX
	MOVQ     pixels+32(FP), CX
	VMOVDQU  spread<>(SB), Y14
	VPCMPEQW Y13, Y13, Y13
	VPSRLW   $8, Y13, Y13          // 255 in every lane
	XORQ     AX, AX

loop:
	VPBROADCASTQ (BX)(AX*1), Y0
	VPSHUFB      Y14, Y0, Y0
	VPCMPEQW     Y13, Y0, Y1
	VPSUBW       Y1, Y0, Y0        // 255 becomes 256
	VMOVDQU      (SI)(AX*4), Y1
	VMOVDQU      (DX)(AX*4), Y2
	VPAND        Y13, Y1, Y3
	VPAND        Y13, Y2, Y4
	VPSRLW       $8, Y1, Y5
	VPSRLW       $8, Y2, Y6
	VPSUBW       Y4, Y3, Y3        // from - to
	VPSUBW       Y6, Y5, Y5
	VPMULLW      Y0, Y3, Y3        // * alpha
	VPMULLW      Y0, Y5, Y5
	VPADDW       Y13, Y3, Y3       // + 255
	VPADDW       Y13, Y5, Y5
	VPSRLW       $8, Y3, Y3        // >> 8, back in its own byte
	VPANDN       Y5, Y13, Y5
	VPOR         Y5, Y3, Y3
	VPADDB       Y2, Y3, Y3        // + to
	VMOVDQU      Y3, (DI)(AX*4)
	ADDQ         $8, AX
	CMPQ         AX, CX
	JB           loop
	VZEROUPPER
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

// func lookUpAVX2(alphas, levels *uint8, table *[256]uint8, pixels int)
TEXT ·lookUpAVX2(SB), NOSPLIT, $0-32
	MOVQ         alphas+0(FP), DI
	MOVQ         levels+8(FP), SI
	MOVQ         table+16(FP), BX
	MOVQ         pixels+24(FP), CX
	MOVQ         $0x70, AX
	VMOVQ        AX, X14
	VPBROADCASTB X14, Y14
	MOVQ         $16, AX
	VMOVQ        AX, X13
	VPBROADCASTB X13, Y13
	XORQ         AX, AX

loop:
	VMOVDQU (SI)(AX*1), Y0
	VMOVDQU 32(SI)(AX*1), Y1
	VPXOR   Y2, Y2, Y2
	VPXOR   Y3, Y3, Y3
	SIXTEEN(0); SIXTEEN(16); SIXTEEN(32); SIXTEEN(48)
	SIXTEEN(64); SIXTEEN(80); SIXTEEN(96); SIXTEEN(112)
	SIXTEEN(128); SIXTEEN(144); SIXTEEN(160); SIXTEEN(176)
	SIXTEEN(192); SIXTEEN(208); SIXTEEN(224); SIXTEEN(240)
	VMOVDQU Y2, (DI)(AX*1)
	VMOVDQU Y3, 32(DI)(AX*1)
	ADDQ    $64, AX
	CMPQ    AX, CX
	JB      loop
	VZEROUPPER
	RET

// func lookUpAVX512(alphas, levels *uint8, table *[256]uint8, pixels int)
TEXT ·lookUpAVX512(SB), NOSPLIT, $0-32
	MOVQ      alphas+0(FP), DI
	MOVQ      levels+8(FP), SI
	MOVQ      table+16(FP), BX
	MOVQ      pixels+24(FP), CX
	VMOVDQU64 (BX), Z4
	VMOVDQU64 64(BX), Z5
	VMOVDQU64 128(BX), Z6
	VMOVDQU64 192(BX), Z7
	XORQ      AX, AX

loop:
	VMOVDQU64 (SI)(AX*1), Z0
	VMOVDQA64 Z0, Z1
	VPMOVB2M  Z0, K1
	VPERMI2B  Z5, Z4, Z0           // as if every level were under 128
	VPERMI2B  Z7, Z6, Z1           // as if none were
	VMOVDQU8  Z1, K1, Z0
	VMOVDQU64 Z0, (DI)(AX*1)
	ADDQ      $64, AX
	CMPQ      AX, CX
	JB        loop
	VZEROUPPER
	RET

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

// 0, 1, 2 and 3, each in the four lanes of a pixel.
DATA count<>+0(SB)/8, $0x0000000000000000
DATA count<>+8(SB)/8, $0x0001000100010001
DATA count<>+16(SB)/8, $0x0002000200020002
DATA count<>+24(SB)/8, $0x0003000300030003
GLOBL count<>(SB), RODATA|NOPTR, $32

// Loads the two texels above a point and the two below it, and steps on.
#define TEXELS(above, below) \
	MOVQ         R9, AX;            \
	MOVQ         R8, BX;            \
	SHRQ         $16, AX;           \
	SHRQ         $16, BX;           \
	IMULQ        DX, AX;            \
	LEAQ         (AX)(BX*4), AX;    \
	VPBROADCASTQ (SI)(AX*1), above; \
	VPBROADCASTQ (R12)(AX*1), below; \
	ADDQ         R10, R8;           \
	ADDQ         R11, R9

#define NEXT(place) \
	TEXELS(Y2, Y3);              \
	VPBLENDD $place, Y2, Y0, Y0; \
	VPBLENDD $place, Y3, Y1, Y1

// a = lerp(a, b, weight), and b is lost.
#define LERP(a, b, weight) \
	VPSUBW  a, b, b;      \
	VPMULLW weight, b, b; \
	VPSLLW  $8, a, a;     \
	VPADDW  Y12, a, a;    \
	VPADDW  b, a, a;      \
	VPSRLW  $8, a, a

// The fractions of four points' coordinates, and their step, in 16 bits that wrap.
#define FRACTIONS(start, step, fractions, steps) \
	VPBROADCASTW start(BX), fractions;     \
	VPBROADCASTW step(BX), steps;          \
	VPMULLW      count<>(SB), steps, Y0;   \
	VPADDW       Y0, fractions, fractions; \
	VPSLLW       $2, steps, steps

// func sampleAVX2(sums *uint64, pix *uint8, stride int, path *Path, weight uint64, pixels int)
TEXT ·sampleAVX2(SB), NOSPLIT, $0-48
	MOVQ         sums+0(FP), DI
	MOVQ         pix+8(FP), SI
	MOVQ         stride+16(FP), DX
	MOVQ         path+24(FP), BX
	MOVQ         weight+32(FP), AX
	MOVQ         pixels+40(FP), CX
	LEAQ         (SI)(DX*1), R12
	MOVQ         Path_X(BX), R8
	MOVQ         Path_Y(BX), R9
	MOVQ         Path_StepX(BX), R10
	MOVQ         Path_StepY(BX), R11
	FRACTIONS(Path_X, Path_StepX, Y8, Y10)
	FRACTIONS(Path_Y, Path_StepY, Y9, Y11)
	VMOVQ        AX, X14
	VPBROADCASTW X14, Y14
	VPCMPEQW     Y13, Y13, Y13
	VPSRLW       $15, Y13, Y12
	VPSLLW       $7, Y12, Y12          // 128 in every lane
	VPSRLW       $8, Y13, Y13          // 255 in every lane

loop:
	TEXELS(Y0, Y1); NEXT(0x0c); NEXT(0x30); NEXT(0xc0)
	VPSRLW   $8, Y8, Y6
	VPSRLW   $8, Y9, Y7
	VPADDW   Y10, Y8, Y8
	VPADDW   Y11, Y9, Y9
	VPSRLW   $8, Y0, Y2                // green and alpha
	VPSRLW   $8, Y1, Y3
	VPAND    Y13, Y0, Y0               // red and blue
	VPAND    Y13, Y1, Y1
	LERP(Y0, Y1, Y7)
	LERP(Y2, Y3, Y7)
	VPSLLQ   $32, Y2, Y4
	VPSRLQ   $32, Y0, Y5
	VPBLENDD $0xaa, Y4, Y0, Y4         // the left texels
	VPBLENDD $0xaa, Y2, Y5, Y5         // the right ones
	LERP(Y4, Y5, Y6)
	VPMULLW  Y14, Y4, Y4
	VPADDW   (DI), Y4, Y4
	VMOVDQU  Y4, (DI)
	ADDQ     $32, DI
	SUBQ     $4, CX
	JNZ      loop
	VZEROUPPER
	RET
