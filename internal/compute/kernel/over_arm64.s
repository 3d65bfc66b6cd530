//go:build !purego

#include "neon_arm64.h"
#include "textflag.h"

#define URSRA_H(bits, n, d) OP(0x6f003400, (32-bits), n, d)

// As scaled, for one channel of 16 pixels.
#define SCALE(shares, v) \
	UMULL(shares, v, 20); UMULL2(shares, v, 21); \
	URSRA_H(8, 20, 20); URSRA_H(8, 21, 21);      \
	RSHRN(8, 20, v); RSHRN2(8, 21, v)

// func overSIMD(dst []uint8, src *uint8, opacity uint8)
TEXT ·overSIMD(SB), NOSPLIT, $0-33
	MOVD  dst_base+0(FP), R0
	MOVD  dst_len+8(FP), R2
	MOVD  src+24(FP), R1
	MOVBU opacity+32(FP), R3
	VDUP  R3, V16.B16
	VMOVI $255, V31.B16

loop:
	VLD4.P 64(R1), [V0.B16, V1.B16, V2.B16, V3.B16]
	VLD4   (R0), [V4.B16, V5.B16, V6.B16, V7.B16]
	SCALE(16, 0); SCALE(16, 1); SCALE(16, 2); SCALE(16, 3)
	VEOR   V31.B16, V3.B16, V17.B16
	SCALE(17, 4); SCALE(17, 5); SCALE(17, 6); SCALE(17, 7)
	VADD   V0.B16, V4.B16, V4.B16
	VADD   V1.B16, V5.B16, V5.B16
	VADD   V2.B16, V6.B16, V6.B16
	VADD   V3.B16, V7.B16, V7.B16
	VST4.P [V4.B16, V5.B16, V6.B16, V7.B16], 64(R0)
	SUBS   $64, R2
	BNE    loop
	RET
