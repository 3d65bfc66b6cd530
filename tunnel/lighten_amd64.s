//go:build !purego

#include "textflag.h"

// func lightenSSE2(dst *uint8, dstStride int, src *uint8, srcStride, width, rows int)
TEXT ·lightenSSE2(SB), NOSPLIT, $0-48
	MOVQ dst+0(FP), DI
	MOVQ dstStride+8(FP), R8
	MOVQ src+16(FP), SI
	MOVQ srcStride+24(FP), R9
	MOVQ width+32(FP), DX
	MOVQ rows+40(FP), CX

row:
	XORQ AX, AX

pixels:
	MOVOU  (DI)(AX*1), X0
	MOVOU  (SI)(AX*1), X1
	PMAXUB X1, X0
	MOVOU  X0, (DI)(AX*1)
	ADDQ   $16, AX
	CMPQ   AX, DX
	JB     pixels
	ADDQ   R8, DI
	ADDQ   R9, SI
	DECQ   CX
	JNZ    row
	RET
