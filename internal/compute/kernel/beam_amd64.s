//go:build !purego

#include "go_asm.h"
#include "avx2_amd64.h"
#include "textflag.h"

// func stretchSIMD(dst, src *Beams, taps []Tap)
TEXT ·stretchSIMD(SB), NOSPLIT, $0-40
	MOVQ dst+0(FP), DI
	MOVQ src+8(FP), SI
	MOVQ taps_base+16(FP), BX
	MOVQ taps_len+24(FP), CX

pixel:
	MOVL         Tap_First(BX), AX
	SHLQ         $5, AX
	VBROADCASTSS Tap_Weights(BX), Y0
	VBROADCASTSS (Tap_Weights+4)(BX), Y1
	VBROADCASTSS (Tap_Weights+8)(BX), Y2
	VMULPS       (SI)(AX*1), Y0, Y0
	VMULPS       32(SI)(AX*1), Y1, Y1
	VMULPS       64(SI)(AX*1), Y2, Y2
	VADDPS       Y1, Y0, Y0
	VADDPS       Y2, Y0, Y0
	VMOVUPS      Y0, (DI)
	ADDQ         $32, DI
	ADDQ         $Tap__size, BX
	DECQ         CX
	JNZ          pixel
	VZEROUPPER
	RET

// Puts a line's two weights in the halves of a register.
#define WEIGHTS(offset, y) \
	VBROADCASTSS offset(DX), y;      \
	VBROADCASTSS (offset+4)(DX), Y0; \
	VBLENDPS     $0xf0, Y0, y, y

#define BEAMS(offset, y) \
	VMULPS offset(R8)(AX*8), Y10, y;   \
	VMULPS offset(R9)(AX*8), Y11, Y4;  \
	VMULPS offset(R10)(AX*8), Y12, Y5; \
	VADDPS Y4, y, y;                   \
	VADDPS Y5, y, y

// Leaves the levels of two pixels in the halves of a.
#define LEVELS(a, b) \
	VPERM2F128 $0x21, b, a, Y4; \
	VBLENDPS   $0xf0, b, a, a;  \
	VADDPS     Y4, a, a;        \
	VSQRTPS    a, a;            \
	VADDPS     Y13, a, a;       \
	VCVTTPS2DQ a, a

// func exposeSIMD(dst []uint8, above, own, below *Beams, weights *[3][2]float32)
TEXT ·exposeSIMD(SB), NOSPLIT, $0-56
	MOVQ dst_base+0(FP), DI
	MOVQ dst_len+8(FP), CX
	MOVQ above+24(FP), R8
	MOVQ own+32(FP), R9
	MOVQ below+40(FP), R10
	MOVQ weights+48(FP), DX
	WEIGHTS(0, Y10); WEIGHTS(8, Y11); WEIGHTS(16, Y12)
	EVERY_LANE($0x3f000000, X13, Y13) // a half
	EVERY_LANE($0xff000000, X14, Y14)
	XORQ AX, AX

four:
	BEAMS(0, Y0); BEAMS(32, Y1); BEAMS(64, Y2); BEAMS(96, Y3)
	LEVELS(Y0, Y2); LEVELS(Y1, Y3)
	VPACKSSDW    Y1, Y0, Y0
	VEXTRACTI128 $1, Y0, X1
	VPACKUSWB    X1, X0, X0
	VPOR         X14, X0, X0
	VMOVDQU      X0, (DI)(AX*1)
	ADDQ         $16, AX
	CMPQ         AX, CX
	JB           four
	VZEROUPPER
	RET
