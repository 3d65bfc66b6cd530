//go:build !purego

#include "go_asm.h"
#include "avx2_amd64.h"
#include "textflag.h"

// Spreads eight alphas, each over the two 16-bit halves of its pixel.
DATA ·spreadAlphas+0(SB)/8, $0x8001800180008000
DATA ·spreadAlphas+8(SB)/8, $0x8003800380028002
DATA ·spreadAlphas+16(SB)/8, $0x8005800580048004
DATA ·spreadAlphas+24(SB)/8, $0x8007800780068006
GLOBL ·spreadAlphas(SB), RODATA|NOPTR, $32

// func mixSIMD(dst, from, to *uint8, alphas []uint8)
TEXT ·mixSIMD(SB), NOSPLIT, $0-48
	MOVQ dst+0(FP), DI
	MOVQ from+8(FP), SI
	MOVQ to+16(FP), DX
	MOVQ alphas_base+24(FP), BX
	MOVQ alphas_len+32(FP), CX
	MIX_CONSTANTS
	XORQ AX, AX

loop:
	MIX((BX)(AX*1), (SI)(AX*4), (DX)(AX*4))
	VMOVDQU Y3, (DI)(AX*4)
	ADDQ    $8, AX
	CMPQ    AX, CX
	JB      loop
	VZEROUPPER
	RET

TABLE(redBlue, 0x0704050603000102, 0x0f0c0d0e0b08090a)

// func swapSIMD(dst, src *uint8, bytes int)
TEXT ·swapSIMD(SB), NOSPLIT, $0-24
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

// func lightenSIMD(dst, src *Lines, bytes, rows int)
TEXT ·lightenSIMD(SB), NOSPLIT, $0-32
	LINES
	MOVQ bytes+16(FP), DX
	MOVQ rows+24(FP), CX

row:
	XORQ AX, AX

pixels:
	VMOVDQU (DI)(AX*1), X0
	VPMAXUB (SI)(AX*1), X0, X0
	VMOVDQU X0, (DI)(AX*1)
	ADDQ    $16, AX
	CMPQ    AX, DX
	JB      pixels
	ADDQ    R8, DI
	ADDQ    R9, SI
	DECQ    CX
	JNZ     row
	RET

// func addRowSIMD(sums []uint16, row *uint8)
TEXT ·addRowSIMD(SB), NOSPLIT, $0-32
	MOVQ sums_base+0(FP), DI
	MOVQ sums_len+8(FP), CX
	MOVQ row+24(FP), SI
	XORQ AX, AX

loop:
	VPMOVZXBW (SI)(AX*1), Y0
	VPADDW    (DI)(AX*2), Y0, Y0
	VMOVDQU   Y0, (DI)(AX*2)
	ADDQ      $16, AX
	CMPQ      AX, CX
	JB        loop
	VZEROUPPER
	RET
