//go:build !purego

#include "go_asm.h"
#include "neon_arm64.h"
#include "textflag.h"

// Both factors must be signed, so 128 is taken from each byte and given back at the end.
#define FLIP \
	VEOR V31.B16, V0.B16, V0.B16; \
	VEOR V31.B16, V1.B16, V1.B16; \
	VEOR V31.B16, V2.B16, V2.B16; \
	VEOR V31.B16, V3.B16, V3.B16

#define ZERO(a, b) VMOVI $0, a.B16; VMOVI $0, b.B16
#define WEIGH(bytes, low, high) SMLAL(4, bytes, low); SMLAL2(4, bytes, high)
#define ROUND(bytes, low, high) SQRSHRN(6, low, bytes); SQRSHRN2(6, high, bytes)

// func convolveSIMD(dst, src *Lines, bytes int, windows []Window, taps int)
TEXT ·convolveSIMD(SB), NOSPLIT, $0-56
	LINES
	MOVD  bytes+16(FP), R10
	MOVD  windows_base+24(FP), R11
	MOVD  windows_len+32(FP), R3
	MOVD  taps+48(FP), R4
	VMOVI $128, V31.B16

line:
	MOVW Window_First(R11), R12
	MADD R9, R1, R12, R12
	MOVD R0, R6
	MOVD R10, R7

across:
	MOVD R12, R13
	ADD  $Window_Weights, R11, R14
	MOVD R4, R5
	ZERO(V16, V17); ZERO(V18, V19); ZERO(V20, V21); ZERO(V22, V23)

tap:
	VLD1R.P 1(R14), [V4.B16]
	VLD1.P  (R13)(R9), [V0.B16, V1.B16, V2.B16, V3.B16]
	FLIP
	WEIGH(0, 16, 17); WEIGH(1, 18, 19); WEIGH(2, 20, 21); WEIGH(3, 22, 23)
	SUBS    $1, R5
	BNE     tap
	ADD     R9, R13
	PRFM    (R13), PLDL1KEEP // for the windows to come
	ROUND(0, 16, 17); ROUND(1, 18, 19); ROUND(2, 20, 21); ROUND(3, 22, 23)
	FLIP
	VST1.P  [V0.B16, V1.B16, V2.B16, V3.B16], 64(R6)
	ADD     $64, R12
	SUBS    $64, R7
	BNE     across
	ADD     R8, R0
	ADD     $Window__size, R11
	SUBS    $1, R3
	BNE     line
	RET

// func transposeSIMD(dst, src *Lines, width, height int)
TEXT ·transposeSIMD(SB), NOSPLIT, $0-32
	LINES
	MOVD height+24(FP), R4

down:
	MOVD width+16(FP), R3
	MOVD R0, R6
	MOVD R1, R7

across:
	MOVD   R7, R5
	VLD1.P (R5)(R9), [V0.S4]
	VLD1.P (R5)(R9), [V1.S4]
	VLD1.P (R5)(R9), [V2.S4]
	VLD1   (R5), [V3.S4]
	VZIP1  V1.S4, V0.S4, V4.S4
	VZIP2  V1.S4, V0.S4, V5.S4
	VZIP1  V3.S4, V2.S4, V6.S4
	VZIP2  V3.S4, V2.S4, V7.S4
	VZIP1  V6.D2, V4.D2, V0.D2
	VZIP2  V6.D2, V4.D2, V1.D2
	VZIP1  V7.D2, V5.D2, V2.D2
	VZIP2  V7.D2, V5.D2, V3.D2
	VST1.P [V0.S4], (R6)(R8)
	VST1.P [V1.S4], (R6)(R8)
	VST1.P [V2.S4], (R6)(R8)
	VST1.P [V3.S4], (R6)(R8)
	ADD    $16, R7
	SUBS   $4, R3
	BNE    across
	ADD    $16, R0
	ADD    R9<<2, R1
	SUBS   $4, R4
	BNE    down
	RET
