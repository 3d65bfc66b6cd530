//go:build !purego

#include "go_asm.h"
#include "avx2_amd64.h"
#include "textflag.h"

// With s as the byte squared, lightOf is s*s>>13 + s + 2048. This leaves out the 2048.
#define LIGHT(pixels, out) \
	VPMOVZXBD pixels, out;   \
	VPMULLW   out, out, out; \
	VPMULLD   out, out, Y4;  \
	VPSRLD    $const_lightShift, Y4, Y4; \
	VPADDD    Y4, out, out

// func sumLightSIMD(sums []Light, from, to *Lines)
TEXT ·sumLightSIMD(SB), NOSPLIT, $0-40
	MOVQ  sums_base+0(FP), DI
	MOVQ  sums_len+8(FP), CX
	MOVQ  from+24(FP), SI
	MOVQ  to+32(FP), DX
	MOVQ  Lines_Stride(SI), R8
	MOVQ  Lines_Stride(DX), R9
	MOVQ  (SI), SI
	MOVQ  (DX), DX
	EVERY_LANE($(4*2048+2), X15, Y15)
	VPXOR Y5, Y5, Y5

loop:
	LIGHT((SI), Y0); LIGHT((SI)(R8*1), Y1); LIGHT((DX), Y2); LIGHT((DX)(R9*1), Y3)
	VPADDD     Y1, Y0, Y0
	VPADDD     Y3, Y2, Y2
	VPERM2I128 $0x21, Y2, Y0, Y1
	VPBLENDD   $0xf0, Y2, Y0, Y0
	VPADDD     Y1, Y0, Y0
	VPADDD     Y15, Y0, Y0
	VPSRLD     $2, Y0, Y0
	VPADDD     Y0, Y5, Y5
	VMOVDQU    Y5, (DI)
	ADDQ       $8, SI
	ADDQ       $8, DX
	ADDQ       $32, DI
	DECQ       CX
	JNZ        loop
	VZEROUPPER
	RET

// func defocusSIMD(from, to *uint8, sums *Light, alphas []uint8, discs *[256]Disc)
TEXT ·defocusSIMD(SB), NOSPLIT, $0-56
	MOVQ  from+0(FP), DI
	MOVQ  to+8(FP), DX
	MOVQ  sums+16(FP), SI
	MOVQ  alphas_base+24(FP), R8
	MOVQ  alphas_len+32(FP), CX
	MOVQ  discs+48(FP), R9
	EVERY_LANE($const_lightLift, X15, Y15)
	VCVTDQ2PS Y15, Y15
	EVERY_LANE($0x3f000000, X14, Y14) // 0.5
	EVERY_LANE($128, X13, Y13)
	VPXOR Y12, Y12, Y12

pixel:
	MOVBLZX (R8), BX
	IMULQ   $Disc__size, BX
	ADDQ    R9, BX
	MOVQ    (Disc_chords+8)(BX), R11
	TESTQ   R11, R11
	JZ      next
	MOVQ    Disc_chords(BX), R10
	VPXOR   Y0, Y0, Y0

chord:
	MOVLQSX      chord_left(R10), R12
	MOVLQSX      chord_right(R10), R13
	VPBROADCASTD chord_weight(R10), Y2
	VMOVDQU      32(SI)(R13*1), Y1
	VPSUBD       (SI)(R12*1), Y1, Y1
	NEGQ         R12
	NEGQ         R13
	VPADDD       32(SI)(R12*1), Y1, Y1
	VPSUBD       (SI)(R13*1), Y1, Y1
	VPMULLD      Y2, Y1, Y1
	VPADDD       Y1, Y0, Y0
	ADDQ         $chord__size, R10
	DECQ         R11
	JNZ          chord

	VBROADCASTSS Disc_scale(BX), Y1
	VPBROADCASTD Disc_opacity(BX), Y2
	VCVTDQ2PS    Y0, Y0
	VMULPS       Y1, Y0, Y0
	VSQRTPS      Y0, Y0
	VSUBPS       Y15, Y0, Y0
	VMAXPS       Y12, Y0, Y0
	VSQRTPS      Y0, Y0
	VADDPS       Y14, Y0, Y0
	VCVTTPS2DQ   Y0, Y0
	VMOVD        (DI), X1
	VPINSRD      $1, (DX), X1, X1
	VPMOVZXBD    X1, Y1
	VPSUBD       Y1, Y0, Y0
	VPMADDWD     Y2, Y0, Y0
	VPADDD       Y13, Y0, Y0
	VPSRAD       $8, Y0, Y0
	VPADDD       Y1, Y0, Y0
	VPACKUSDW    Y0, Y0, Y0
	VPACKUSWB    Y0, Y0, Y0
	VEXTRACTI128 $1, Y0, X1
	VMOVD        X0, (DI)
	VMOVD        X1, (DX)

next:
	ADDQ $4, DI
	ADDQ $4, DX
	ADDQ $32, SI
	INCQ R8
	DECQ CX
	JNZ  pixel
	VZEROUPPER
	RET
