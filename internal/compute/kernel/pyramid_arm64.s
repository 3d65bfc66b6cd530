//go:build !purego

#include "go_asm.h"
#include "neon_arm64.h"
#include "textflag.h"

#define QUARTER_WAY(a, b) UHADD(a, b, b); URHADD(a, b, b)

#define TWO_ROWS(first, second) \
	MOVD dst_base+0(FP), R0; \
	MOVD dst_len+8(FP), R3;  \
	MOVD first, R1;          \
	MOVD second, R2

// func halveSIMD(dst []uint8, above, below *uint8)
TEXT ·halveSIMD(SB), NOSPLIT, $0-40
	TWO_ROWS(above+24(FP), below+32(FP))

loop:
	VLD2.P 32(R1), [V0.S4, V1.S4]
	VLD2.P 32(R2), [V2.S4, V3.S4]
	UHADD(2, 0, 0); UHADD(3, 1, 1); URHADD(1, 0, 0)
	VST1.P [V0.B16], 16(R0)
	SUBS   $16, R3
	BNE    loop
	RET

#define BETWEEN_ROWS(offset, n, f) \
	FMOVQ offset(R1), F3; \
	FMOVQ offset(R2), f;  \
	QUARTER_WAY(3, n)

// func doubleSIMD(dst []uint8, near, far *uint8)
TEXT ·doubleSIMD(SB), NOSPLIT, $0-40
	TWO_ROWS(near+24(FP), far+32(FP))

loop:
	BETWEEN_ROWS(0, 0, F0); BETWEEN_ROWS(4, 2, F2); BETWEEN_ROWS(8, 1, F1)
	QUARTER_WAY(2, 0); QUARTER_WAY(2, 1)
	VST2.P [V0.S4, V1.S4], 32(R0)
	ADD    $16, R1
	ADD    $16, R2
	SUBS   $32, R3
	BNE    loop
	RET
