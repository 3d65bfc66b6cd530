//go:build !purego

#include "go_asm.h"
#include "avx2_amd64.h"
#include "textflag.h"

// Y15 has 1 in every byte. The mean is left in b.
#define MEAN_DOWN(a, b) \
	VPXOR  a, b, Y14;     \
	VPAVGB a, b, b;       \
	VPAND  Y15, Y14, Y14; \
	VPSUBB Y14, b, b

#define QUARTER_WAY(a, b) MEAN_DOWN(a, b); VPAVGB a, b, b

#define TWO_ROWS(first, second) \
	MOVQ dst_base+0(FP), DI; \
	MOVQ dst_len+8(FP), CX;  \
	MOVQ first, SI;          \
	MOVQ second, DX;         \
	EVERY_LANE($0x01010101, X15, Y15); \
	XORQ AX, AX

// func halveSIMD(dst []uint8, above, below *uint8)
TEXT ·halveSIMD(SB), NOSPLIT, $0-40
	TWO_ROWS(above+24(FP), below+32(FP))

loop:
	VMOVDQU (SI)(AX*2), Y0
	VMOVDQU 32(SI)(AX*2), Y1
	MEAN_DOWN((DX)(AX*2), Y0)
	MEAN_DOWN(32(DX)(AX*2), Y1)
	VSHUFPS $0x88, Y1, Y0, Y2
	VSHUFPS $0xdd, Y1, Y0, Y3
	VPAVGB  Y3, Y2, Y2
	VPERMQ  $0xd8, Y2, Y2
	VMOVDQU Y2, (DI)(AX*1)
	ADDQ    $32, AX
	CMPQ    AX, CX
	JB      loop
	VZEROUPPER
	RET

#define BETWEEN_ROWS(offset, out) \
	VMOVDQU offset(SI)(AX*1), Y3;  \
	VMOVDQU offset(DX)(AX*1), out; \
	QUARTER_WAY(Y3, out)

// func doubleSIMD(dst []uint8, near, far *uint8)
TEXT ·doubleSIMD(SB), NOSPLIT, $0-40
	TWO_ROWS(near+24(FP), far+32(FP))
	SHRQ $1, CX

loop:
	BETWEEN_ROWS(0, Y0); BETWEEN_ROWS(4, Y1); BETWEEN_ROWS(8, Y2)
	QUARTER_WAY(Y1, Y0)
	QUARTER_WAY(Y1, Y2)
	VPUNPCKLDQ Y2, Y0, Y3
	VPUNPCKHDQ Y2, Y0, Y4
	VPERM2I128 $0x20, Y4, Y3, Y0
	VPERM2I128 $0x31, Y4, Y3, Y1
	VMOVDQU    Y0, (DI)(AX*2)
	VMOVDQU    Y1, 32(DI)(AX*2)
	ADDQ       $32, AX
	CMPQ       AX, CX
	JB         loop
	VZEROUPPER
	RET
