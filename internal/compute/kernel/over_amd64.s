//go:build !purego

#include "avx2_amd64.h"
#include "textflag.h"

// Puts a pixel's last byte in both of its 16-bit halves.
TABLE(alphas, 0x8007800780038003, 0x800f800f800b800b)

#define DIVIDE(y) VPADDW Y14, y, y; VPMULHUW Y15, y, y // by 255

// As scaled, with even and odd bytes apart.
#define SCALE(shares, y) \
	VPSRLW  $8, y, Y3;      \
	VPAND   Y13, y, y;      \
	VPMULLW shares, Y3, Y3; \
	VPMULLW shares, y, y;   \
	DIVIDE(Y3); DIVIDE(y);  \
	VPSLLW  $8, Y3, Y3;     \
	VPOR    Y3, y, y

// func overSIMD(dst []uint8, src *uint8, opacity uint8)
TEXT ·overSIMD(SB), NOSPLIT, $0-33
	MOVQ           dst_base+0(FP), DI
	MOVQ           dst_len+8(FP), CX
	MOVQ           src+24(FP), SI
	MOVBLZX        opacity+32(FP), AX
	VMOVD          AX, X11
	VPBROADCASTW   X11, Y11
	VBROADCASTI128 alphas<>(SB), Y12
	EVERY_LANE($0x00ff00ff, X13, Y13)
	EVERY_LANE($0x00800080, X14, Y14)
	EVERY_LANE($0x01010101, X15, Y15)
	XORQ           AX, AX

loop:
	VMOVDQU (SI)(AX*1), Y0
	VMOVDQU (DI)(AX*1), Y1
	SCALE(Y11, Y0)
	VPSHUFB Y12, Y0, Y2
	VPXOR   Y13, Y2, Y2
	SCALE(Y2, Y1)
	VPADDB  Y0, Y1, Y1
	VMOVDQU Y1, (DI)(AX*1)
	ADDQ    $32, AX
	CMPQ    AX, CX
	JB      loop
	VZEROUPPER
	RET
