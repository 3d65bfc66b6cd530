//go:build !purego

#include "go_asm.h"
#include "neon_arm64.h"
#include "textflag.h"

// Weighs V0 to V5, which are three pixels' beams, by V16 to V21. The sums are left in V0 and V1.
#define WEIGH \
	FMUL(16, 0, 0); FMUL(17, 1, 1); FMUL(18, 2, 2); FMUL(19, 3, 3); FMUL(20, 4, 4); FMUL(21, 5, 5); \
	FADD(2, 0, 0); FADD(3, 1, 1); FADD(4, 0, 0); FADD(5, 1, 1)

#define TWICE(lane, a, b) VDUP V6.S[lane], a.S4; VDUP V6.S[lane], b.S4

// func stretchSIMD(dst, src *Beams, taps []Tap)
TEXT ·stretchSIMD(SB), NOSPLIT, $0-40
	MOVD dst+0(FP), R0
	MOVD src+8(FP), R1
	MOVD taps_base+16(FP), R2
	MOVD taps_len+24(FP), R3

pixel:
	MOVWU  Tap_First(R2), R4
	VLD1.P Tap__size(R2), [V6.S4]
	ADD    R4<<5, R1, R4
	TWICE(1, V16, V17); TWICE(2, V18, V19); TWICE(3, V20, V21)
	VLD1.P 64(R4), [V0.S4, V1.S4, V2.S4, V3.S4]
	VLD1   (R4), [V4.S4, V5.S4]
	WEIGH
	VST1.P [V0.S4, V1.S4], 32(R0)
	SUBS   $1, R3
	BNE    pixel
	RET

#define LEVELS(v) \
	VLD1.P 32(R2), [V0.S4, V1.S4]; \
	VLD1.P 32(R3), [V2.S4, V3.S4]; \
	VLD1.P 32(R4), [V4.S4, V5.S4]; \
	WEIGH;                         \
	FADD(1, 0, 0); FSQRT(0, 0); FADD(22, 0, 0); FMINNM(23, 0, 0); FCVTZS(0, v)

// func exposeSIMD(dst []uint8, above, own, below *Beams, weights *[3][2]float32)
TEXT ·exposeSIMD(SB), NOSPLIT, $0-56
	MOVD    dst_base+0(FP), R0
	MOVD    dst_len+8(FP), R1
	MOVD    above+24(FP), R2
	MOVD    own+32(FP), R3
	MOVD    below+40(FP), R4
	MOVD    weights+48(FP), R5
	VLD4R.P 16(R5), [V16.S4, V17.S4, V18.S4, V19.S4]
	VLD2R   (R5), [V20.S4, V21.S4]
	EVERY_LANE($0x3f000000, V22) // a half
	EVERY_LANE($0x437f0000, V23) // 255
	EVERY_LANE($0xff000000, V28)

four:
	LEVELS(24); LEVELS(25); LEVELS(26); LEVELS(27)
	VUZP1  V25.H8, V24.H8, V24.H8
	VUZP1  V27.H8, V26.H8, V26.H8
	VUZP1  V26.B16, V24.B16, V24.B16
	VORR   V28.B16, V24.B16, V24.B16
	VST1.P [V24.B16], 16(R0)
	SUBS   $16, R1
	BNE    four
	RET
