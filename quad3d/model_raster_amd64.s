//go:build !purego

#include "go_asm.h"
#include "textflag.h"

DATA rows<>+0(SB)/8, $0
DATA rows<>+8(SB)/8, $1
DATA rows<>+16(SB)/8, $2
DATA rows<>+24(SB)/8, $3
GLOBL rows<>(SB), RODATA|NOPTR, $32

// sampleEighths
DATA eighths<>+0(SB)/8, $3
DATA eighths<>+8(SB)/8, $7
DATA eighths<>+16(SB)/8, $1
DATA eighths<>+24(SB)/8, $5
GLOBL eighths<>(SB), RODATA|NOPTR, $32

// to += wide * narrow, for factors of 64 and 32 bits. Y0 and Y1 are lost.
#define MULADD(wide, narrow, to) \
	VPSRLQ   $32, wide, Y0;    \
	VPMULUDQ narrow, wide, Y1; \
	VPMULUDQ narrow, Y0, Y0;   \
	VPSLLQ   $32, Y0, Y0;      \
	VPADDQ   Y1, to, to;       \
	VPADDQ   Y0, to, to

// A value at the rows in Y15, and its change with each row of pixels.
#define LINE(start, perRow, value, step) \
	VPBROADCASTQ start(SI), value; \
	VPBROADCASTQ perRow(SI), step; \
	MULADD(step, Y15, value);      \
	VPSLLQ       $2, step, step

// Offers the keys in Y3 to the pixel, whose x is in Y2, from Y0 up to Y1.
#define PIXEL(offset) \
	VPCMPGTD  Y2, Y0, Y4;         \
	VPCMPGTD  Y2, Y1, Y5;         \
	VPANDN    Y5, Y4, Y4;         \
	VMOVDQU   offset(BX), Y6;     \
	VPCMPGTQ  Y3, Y6, Y5;         \
	VPAND     Y5, Y4, Y4;         \
	VBLENDVPD Y4, Y3, Y6, Y6;     \
	VMOVDQU   Y6, offset(BX);     \
	VPSUBD    Y7, Y2, Y2;         \
	VPADDQ    Y8, Y3, Y3

// func fillAVX2(t *cover, keys *sampleKeys, width int64)
TEXT ·fillAVX2(SB), NOSPLIT, $128-24
	MOVQ         t+0(FP), SI
	MOVQ         keys+8(FP), DI
	MOVQ         width+16(FP), DX
	MOVQ         cover_top(SI), R8 // the first row of this row of pixels
	ANDQ         $-4, R8
	SHLQ         $5, DX
	MOVQ         R8, AX
	SHRQ         $2, AX
	IMULQ        DX, AX
	ADDQ         AX, DI
	VMOVQ        R8, X15
	VPBROADCASTQ X15, Y15
	VPADDQ       rows<>(SB), Y15, Y15

	// The three sides and the keys, whose steps wait on the stack.
	LINE(cover_long+side_x, cover_long+side_step, Y14, Y2)
	LINE(cover_upper+side_x, cover_upper+side_step, Y13, Y3)
	LINE(cover_lower+side_x, cover_lower+side_step, Y12, Y4)
	LINE(cover_keys+ramp_at, cover_keys+ramp_perRow, Y11, Y5)
	VMOVDQU      Y2, 0(SP)
	VMOVDQU      Y3, 32(SP)
	VMOVDQU      Y4, 64(SP)
	VMOVDQU      Y5, 96(SP)
	VMOVDQU      eighths<>(SB), Y2
	VPBROADCASTQ cover_keys+ramp_perEighth(SI), Y8
	MULADD(Y8, Y2, Y11)
	VPSLLQ       $3, Y8, Y8
	VMOVQ        X8, R9
	VPSLLQ       $29, Y2, Y2
	VPSUBQ       Y2, Y14, Y14
	VPSUBQ       Y2, Y13, Y13
	VPSUBQ       Y2, Y12, Y12
	VPCMPEQD     Y7, Y7, Y7
	VPBROADCASTD width+16(FP), Y9
	VPSLLQ       $2, Y7, Y10 // -4

row:
	// Each sample's span goes from Y0 up to Y1, in both halves of its lane.
	VPBROADCASTQ cover_middle(SI), Y0
	VPCMPGTQ     Y15, Y0, Y0
	VBLENDVPD    Y0, Y13, Y12, Y2
	VPMINSD      Y14, Y2, Y0
	VPMAXSD      Y14, Y2, Y1
	VPSHUFD      $0xf5, Y0, Y0
	VPSHUFD      $0xf5, Y1, Y1
	VPXOR        Y2, Y2, Y2
	VPMAXSD      Y2, Y0, Y0
	VPMINSD      Y9, Y1, Y1

	// A row above the top or from the bottom on has an empty span.
	VPBROADCASTQ cover_top(SI), Y2
	VPBROADCASTQ cover_bottom(SI), Y3
	VPCMPGTQ     Y15, Y2, Y2
	VPCMPGTQ     Y15, Y3, Y3
	VPANDN       Y3, Y2, Y2
	VPAND        Y2, Y1, Y1
	VBLENDVPD    Y2, Y0, Y9, Y0

	// The pixels go from the least start, AX, up to the greatest end, CX.
	VPERM2I128 $1, Y0, Y0, Y2
	VPERM2I128 $1, Y1, Y1, Y3
	VPMINSD    Y0, Y2, Y2
	VPMAXSD    Y1, Y3, Y3
	VPSHUFD    $0x4e, Y2, Y4
	VPSHUFD    $0x4e, Y3, Y5
	VPMINSD    Y4, Y2, Y2
	VPMAXSD    Y5, Y3, Y3
	VMOVD      X2, AX
	VMOVD      X3, CX
	SUBL       AX, CX
	JLE        next
	MOVQ         AX, BX
	SHLQ         $5, BX
	ADDQ         DI, BX
	IMULQ        R9, AX
	VMOVQ        AX, X3
	VPBROADCASTQ X3, Y3
	VPADDQ       Y11, Y3, Y3

pixels:
	PIXEL(0); PIXEL(32); PIXEL(64); PIXEL(96)
	ADDQ $128, BX
	SUBL $4, CX
	JG   pixels

next:
	VPADDQ 0(SP), Y14, Y14
	VPADDQ 32(SP), Y13, Y13
	VPADDQ 64(SP), Y12, Y12
	VPADDQ 96(SP), Y11, Y11
	VPSUBQ Y10, Y15, Y15
	ADDQ   DX, DI
	ADDQ   $4, R8
	CMPQ   R8, cover_bottom(SI)
	JL     row
	VZEROUPPER
	RET

// A sample's place in its pixel: its eighths four times, and then its row four times.
#define PLACE(sample, to) \
	VPBROADCASTD eighths<>+8*sample(SB), X0; \
	VPBROADCASTD rows<>+8*sample(SB), X1;    \
	VINSERTI128  $1, X1, Y0, to

// Adds a sample's colour to the halves of Y0 and to X1.
#define SAMPLE(sample, place) \
	MOVL    8*sample(SI), AX;                   \
	ANDL    $const_numberMask, AX;              \
	SHLQ    $6, AX;                             \
	VPADDD  Y15, place, Y2;                     \
	VPMULLD shader_perEighth(BX)(AX*1), Y2, Y2; \
	VPADDD  shader_at(BX)(AX*1), X1, X1;        \
	VPADDD  Y2, Y0, Y0

// func shadeAVX2(pixels *uint8, keys *sampleKeys, shaders *shader, width int, row int32)
TEXT ·shadeAVX2(SB), NOSPLIT, $0-36
	MOVQ         pixels+0(FP), DI
	MOVQ         keys+8(FP), SI
	MOVQ         shaders+16(FP), BX
	MOVQ         width+24(FP), CX
	PLACE(0, Y10); PLACE(1, Y11); PLACE(2, Y12); PLACE(3, Y13)
	MOVL         row+32(FP), AX
	VMOVD        AX, X15
	VPBROADCASTD X15, Y15
	VPXOR        Y0, Y0, Y0
	VPBLENDD     $0x0f, Y0, Y15, Y15 // the pixel's place
	VPCMPEQD     Y0, Y0, Y0
	VPSRLD       $31, X0, X14
	VPSLLD       $2, X14, X7         // modelSamples
	VPSLLD       $3, X14, X14        // the step to the next pixel
	VPSRLQ       $(64-const_numberBits), Y0, Y9
	VPSRLQ       $1, Y0, Y8
	VPANDN       Y8, Y9, Y8          // noKeys
	MOVL         $0x0c080400, AX
	VMOVD        AX, X6              // picks the low byte of each channel

pixel:
	VPTEST (SI), Y9
	JZ     next
	VPXOR  Y0, Y0, Y0
	VPXOR  X1, X1, X1
	SAMPLE(0, Y10); SAMPLE(1, Y11); SAMPLE(2, Y12); SAMPLE(3, Y13)
	VMOVDQU      Y8, (SI)
	VEXTRACTI128 $1, Y0, X2
	VPADDD       X2, X0, X0
	VPADDD       X1, X0, X0
	VPSHUFD      $0xff, X1, X1
	VPSUBD       X1, X7, X1
	VPSLLD       $const_colourBits, X1, X1
	VPMOVZXBD    (DI), X2
	VPMULLD      X1, X2, X2
	VPADDD       X2, X0, X0
	VPSRLD       $(const_colourBits+2), X0, X0
	VPSHUFB      X6, X0, X0
	VMOVD        X0, AX
	ORL          $0xff000000, AX
	MOVL         AX, (DI)

next:
	VPADDD Y14, Y15, Y15
	ADDQ   $32, SI
	ADDQ   $4, DI
	DECQ   CX
	JNZ    pixel
	VZEROUPPER
	RET
