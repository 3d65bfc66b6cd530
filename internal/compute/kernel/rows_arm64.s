//go:build !purego

#include "go_asm.h"
#include "neon_arm64.h"
#include "textflag.h"

// func mixSIMD(dst, from, to *uint8, alphas []uint8)
TEXT ·mixSIMD(SB), NOSPLIT, $0-48
	MOVD dst+0(FP), R0
	MOVD from+8(FP), R1
	MOVD to+16(FP), R2
	MOVD alphas_base+24(FP), R3
	MOVD alphas_len+32(FP), R4
	MIX_CONSTANTS

loop:
	VLD1.P 16(R3), [V16.B16]
	VLD4.P 64(R1), [V0.B16, V1.B16, V2.B16, V3.B16]
	VLD4.P 64(R2), [V4.B16, V5.B16, V6.B16, V7.B16]
	MIX
	VST4.P [V24.B16, V25.B16, V26.B16, V27.B16], 64(R0)
	SUBS   $16, R4
	BNE    loop
	RET

// func swapSIMD(dst, src *uint8, bytes int)
TEXT ·swapSIMD(SB), NOSPLIT, $0-24
	MOVD dst+0(FP), R0
	MOVD src+8(FP), R1
	MOVD bytes+16(FP), R2

loop:
	VLD4.P 64(R1), [V0.B16, V1.B16, V2.B16, V3.B16]
	VMOV   V0.B16, V4.B16
	VMOV   V2.B16, V0.B16
	VMOV   V4.B16, V2.B16
	VST4.P [V0.B16, V1.B16, V2.B16, V3.B16], 64(R0)
	SUBS   $64, R2
	BNE    loop
	RET

// func lightenSIMD(dst, src *Lines, bytes, rows int)
TEXT ·lightenSIMD(SB), NOSPLIT, $0-32
	LINES
	MOVD bytes+16(FP), R2
	MOVD rows+24(FP), R3
	SUB  R2, R8
	SUB  R2, R9

row:
	MOVD R2, R4

pixels:
	VLD1   (R0), [V0.B16]
	VLD1.P 16(R1), [V1.B16]
	VUMAX  V1.B16, V0.B16, V0.B16
	VST1.P [V0.B16], 16(R0)
	SUBS   $16, R4
	BNE    pixels
	ADD    R8, R0
	ADD    R9, R1
	SUBS   $1, R3
	BNE    row
	RET

// func addRowSIMD(sums []uint16, row *uint8)
TEXT ·addRowSIMD(SB), NOSPLIT, $0-32
	MOVD sums_base+0(FP), R0
	MOVD sums_len+8(FP), R3
	MOVD row+24(FP), R1

loop:
	VLD1.P  16(R1), [V2.B16]
	VLD1    (R0), [V0.H8, V1.H8]
	VUADDW  V2.B8, V0.H8, V0.H8
	VUADDW2 V2.B16, V1.H8, V1.H8
	VST1.P  [V0.H8, V1.H8], 32(R0)
	SUBS    $16, R3
	BNE     loop
	RET
