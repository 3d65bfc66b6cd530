//go:build !purego

#include "go_asm.h"
#include "textflag.h"

#define FOUR(name, value) \
	DATA name<>+0(SB)/8, value;  \
	DATA name<>+8(SB)/8, value;  \
	DATA name<>+16(SB)/8, value; \
	DATA name<>+24(SB)/8, value; \
	GLOBL name<>(SB), RODATA|NOPTR, $32

FOUR(half, $0.5)
FOUR(one, $1.0)
FOUR(three, $3.0)
FOUR(white, $65535.0)
FOUR(along, $1.6)
FOUR(aside, $1.2)
FOUR(shiftX, $3.7)
FOUR(shiftY, $1.3)
FOUR(tiny, $1e-300)
FOUR(tanEighth, $0.41421356237309503)
FOUR(quarterPi, $0.7853981633974483)
FOUR(halfPi, $1.5707963267948966)
FOUR(pi, $3.141592653589793)
FOUR(sign, $0x8000000000000000)
FOUR(hashX, $0x9e3779b19e3779b1)
FOUR(hashY, $0x85ebca7785ebca77)
FOUR(hashAdd, $0x2545f4912545f491)
FOUR(hashFirst, $0x2c1b3c6d2c1b3c6d)
FOUR(hashSecond, $0x297a2d39297a2d39)
FOUR(bigEndian, $0x0c0d080904050001)

#define TURNS \
	MOVQ turns_base+16(FP), SI; \
	MOVQ turns_len+24(FP), CX

#define RANKING \
	MOVQ         r+0(FP), DX;             \
	VBROADCASTSD ranking_first(DX), Y14;  \
	VBROADCASTSD ranking_scale(DX), Y13;  \
	TURNS

#define REDUCE(OP, wide, narrow, other) \
	OP           other, wide, wide;  \
	VEXTRACTF128 $1, wide, X4;       \
	OP           X4, narrow, narrow; \
	VPERMILPS    $0x4e, narrow, X4;  \
	OP           X4, narrow, narrow; \
	VPERMILPS    $0xb1, narrow, X4;  \
	OP           X4, narrow, narrow

// func extendAVX2(first, last *float32, turns []float32)
TEXT ·extendAVX2(SB), NOSPLIT, $0-40
	MOVQ         first+0(FP), AX
	MOVQ         last+8(FP), BX
	TURNS
	VBROADCASTSS (AX), Y0
	VBROADCASTSS (AX), Y1
	VBROADCASTSS (BX), Y2
	VBROADCASTSS (BX), Y3

loop:
	VMINPS (SI), Y0, Y0
	VMINPS 32(SI), Y1, Y1
	VMAXPS (SI), Y2, Y2
	VMAXPS 32(SI), Y3, Y3
	ADDQ   $64, SI
	SUBQ   $16, CX
	JNZ    loop
	REDUCE(VMINPS, Y0, X0, Y1)
	REDUCE(VMAXPS, Y2, X2, Y3)
	VMOVSS X0, (AX)
	VMOVSS X2, (BX)
	VZEROUPPER
	RET

// Leaves four turns' positions in Y0, and their bins in X1 and in R8 to R11.
#define POSITIONS \
	VCVTPS2PD   (SI), Y0;    \
	VSUBPD      Y14, Y0, Y0; \
	VMULPD      Y13, Y0, Y0; \
	VCVTTPD2DQY Y0, X1;      \
	VMOVQ       X1, R9;      \
	VPEXTRQ     $1, X1, R11; \
	MOVBLZX     R9, R8;      \
	MOVBLZX     R11, R10;    \
	SHRQ        $32, R9;     \
	SHRQ        $32, R11;    \
	MOVBLZX     R9, R9;      \
	MOVBLZX     R11, R11;    \
	ADDQ        $16, SI

// func countAVX2(r *ranking, counts *counters, turns []float32)
TEXT ·countAVX2(SB), NOSPLIT, $0-40
	RANKING
	MOVQ counts+8(FP), DI

loop:
	POSITIONS
	INCL (DI)(R8*4)
	INCL 1024(DI)(R9*4)
	INCL 2048(DI)(R10*4)
	INCL 3072(DI)(R11*4)
	SUBQ $4, CX
	JNZ  loop
	VZEROUPPER
	RET

// func writeAVX2(r *ranking, pix *uint8, turns []float32)
TEXT ·writeAVX2(SB), NOSPLIT, $0-40
	RANKING
	MOVQ    pix+8(FP), DI
	VMOVUPD one<>(SB), Y12

loop:
	POSITIONS
	VMOVUPD     ranking_below(DX)(R8*8), X2 // with the next bin's
	VMOVUPD     ranking_below(DX)(R9*8), X3
	VINSERTF128 $1, ranking_below(DX)(R10*8), Y2, Y2
	VINSERTF128 $1, ranking_below(DX)(R11*8), Y3, Y3
	VUNPCKLPD   Y3, Y2, Y4
	VUNPCKHPD   Y3, Y2, Y5
	VSUBPD      Y4, Y5, Y5
	VCVTDQ2PD   X1, Y1
	VSUBPD      Y1, Y0, Y0
	VMULPD      Y5, Y0, Y0
	VADDPD      Y4, Y0, Y0                  // the ranks
	VSUBPD      Y0, Y12, Y0
	VMULPD      white<>(SB), Y0, Y0
	VADDPD      half<>(SB), Y0, Y0
	VCVTTPD2DQY Y0, X0
	VPSHUFB     bigEndian<>(SB), X0, X0
	VMOVQ       X0, (DI)
	ADDQ        $8, DI
	SUBQ        $4, CX
	JNZ         loop
	VZEROUPPER
	RET

// Takes in the next odd and even terms, as two chains that do not wait for each other.
#define TERMS(offset) \
	VBROADCASTSD offset(BX), Y10;     \
	VBROADCASTSD (offset+8)(BX), Y11; \
	VFMADD213PD  Y10, Y7, Y8;         \
	VFMADD213PD  Y11, Y7, Y9

// Makes the angle a constant less itself, in the lanes where a mask is negative.
#define REFLECT(constant, mask) \
	VMOVUPD   constant<>(SB), Y9; \
	VSUBPD    Y8, Y9, Y9;         \
	VBLENDVPD mask, Y9, Y8, Y8

// func arctangentsAVX2(angles []float64, ys, xs *float64, terms *[20]float64)
TEXT ·arctangentsAVX2(SB), NOSPLIT, $0-48
	MOVQ    angles_base+0(FP), DI
	MOVQ    angles_len+8(FP), CX
	MOVQ    ys+24(FP), DX
	MOVQ    xs+32(FP), SI
	MOVQ    terms+40(FP), BX
	VMOVUPD sign<>(SB), Y14
	XORQ    AX, AX

loop:
	VANDNPD      (SI)(AX*8), Y14, Y0
	VANDNPD      (DX)(AX*8), Y14, Y1
	VMINPD       Y0, Y1, Y2
	VMAXPD       Y0, Y1, Y3
	VMAXPD       tiny<>(SB), Y3, Y3
	VSUBPD       Y1, Y0, Y0          // negative where it is steep
	VMULPD       tanEighth<>(SB), Y3, Y1
	VCMPPD       $1, Y2, Y1, Y1      // where it is nearer the diagonal, it is measured from that
	VANDPD       Y1, Y3, Y4
	VANDPD       Y1, Y2, Y5
	VSUBPD       Y4, Y2, Y2
	VADDPD       Y5, Y3, Y3
	VDIVPD       Y3, Y2, Y2          // t
	VMULPD       Y2, Y2, Y6
	VMULPD       Y6, Y6, Y7
	VBROADCASTSD (BX), Y8
	VBROADCASTSD 8(BX), Y9
	TERMS(16); TERMS(32); TERMS(48); TERMS(64); TERMS(80); TERMS(96); TERMS(112); TERMS(128); TERMS(144)
	VFMADD213PD  Y9, Y6, Y8
	VANDPD       quarterPi<>(SB), Y1, Y1
	VFMADD213PD  Y1, Y2, Y8
	REFLECT(halfPi, Y0)
	VMOVUPD      (SI)(AX*8), Y0
	REFLECT(pi, Y0)
	VANDPD       (DX)(AX*8), Y14, Y1
	VORPD        Y1, Y8, Y8
	VMOVUPD      Y8, (DI)(AX*8)
	ADDQ         $4, AX
	CMPQ         AX, CX
	JB           loop
	VZEROUPPER
	RET

#define STIR(h, bits) \
	VPSRLD $bits, h, Y15; \
	VPXOR  Y15, h, h

// Finishes the hashes of a left and a right corner, in the two halves of h.
#define HASH(h) \
	VPADDD  hashAdd<>(SB), h, h;    \
	STIR(h, 15);                    \
	VPMULLD hashFirst<>(SB), h, h;  \
	STIR(h, 13);                    \
	VPMULLD hashSecond<>(SB), h, h; \
	STIR(h, 16)

#define SLOPE(xs, ys, u, v, out) \
	VCVTDQ2PD xs, out;     \
	VCVTDQ2PD ys, Y15;     \
	VMULPD    u, out, out; \
	VMULPD    v, Y15, Y15; \
	VADDPD    Y15, out, out

#define SLOPES(h, low, v, left, right) \
	VPSLLD       $16, h, Y12;       \
	VPSRAD       $16, Y12, Y12;     \
	VPSRAD       $16, h, h;         \
	SLOPE(X12, low, Y2, v, left);   \
	VEXTRACTI128 $1, Y12, X12;      \
	VEXTRACTI128 $1, h, low;        \
	SLOPE(X12, low, Y4, v, right)

#define EASE(u) \
	VADDPD  u, u, Y4;        \
	VMOVUPD three<>(SB), Y5; \
	VSUBPD  Y4, Y5, Y5;      \
	VMULPD  u, u, u;         \
	VMULPD  Y5, u, u

// func layerAVX2(sums []float64, xs, ys *float64, strength float64, hashes *[4]uint32, salt int32)
//
// Adds one layer of noise to the sums, and turns the points for the next. One
// loop would be too long a chain for the processor to overlap with its next turn.
TEXT ·layerAVX2(SB), NOSPLIT, $0-60
	MOVQ         sums_base+0(FP), DI
	MOVQ         sums_len+8(FP), CX
	MOVQ         xs+24(FP), SI
	MOVQ         ys+32(FP), DX
	VBROADCASTSD strength+40(FP), Y14
	MOVL         salt+56(FP), AX
	VMOVD        AX, X13
	VPBROADCASTD X13, X13
	XORQ         AX, AX
	MOVQ         hashes+48(FP), BX

corners:
	VROUNDPD    $9, (SI)(AX*8), Y6
	VROUNDPD    $9, (DX)(AX*8), Y7
	VCVTTPD2DQY Y6, X6
	VCVTTPD2DQY Y7, X7
	VPADDD      X13, X6, X6
	VPMULLD     hashX<>(SB), X6, X6
	VPMULLD     hashY<>(SB), X7, X7
	VPADDD      hashX<>(SB), X6, X8
	VINSERTI128 $1, X8, Y6, Y8         // the left and the right column
	VINSERTI128 $1, X7, Y7, Y6         // the upper row
	VPADDD      hashY<>(SB), Y6, Y7    // the lower
	VPXOR       Y8, Y6, Y6
	VPXOR       Y8, Y7, Y7
	HASH(Y6); HASH(Y7)
	VMOVDQU     Y6, (BX)
	VMOVDQU     Y7, 32(BX)
	ADDQ        $64, BX
	ADDQ        $4, AX
	CMPQ        AX, CX
	JB          corners
	XORQ        AX, AX
	MOVQ        hashes+48(FP), BX

loop:
	VMOVUPD     (SI)(AX*8), Y0
	VMOVUPD     (DX)(AX*8), Y1
	VROUNDPD    $9, Y0, Y6
	VROUNDPD    $9, Y1, Y7
	VSUBPD      Y6, Y0, Y2             // u
	VSUBPD      Y7, Y1, Y3             // v
	VMULPD      along<>(SB), Y0, Y4
	VMULPD      aside<>(SB), Y1, Y5
	VMULPD      aside<>(SB), Y0, Y0
	VMULPD      along<>(SB), Y1, Y1
	VSUBPD      Y5, Y4, Y4
	VADDPD      Y1, Y0, Y0
	VADDPD      shiftX<>(SB), Y4, Y4
	VADDPD      shiftY<>(SB), Y0, Y0
	VMOVUPD     Y4, (SI)(AX*8)
	VMOVUPD     Y0, (DX)(AX*8)
	VSUBPD      one<>(SB), Y2, Y4
	VSUBPD      one<>(SB), Y3, Y5
	VMOVDQU     (BX), Y6
	VMOVDQU     32(BX), Y7
	ADDQ        $64, BX
	SLOPES(Y6, X6, Y3, Y8, Y9)         // a and b
	SLOPES(Y7, X7, Y5, Y10, Y11)       // c and d
	EASE(Y2); EASE(Y3)
	VSUBPD      Y8, Y9, Y0
	VSUBPD      Y8, Y10, Y1
	VSUBPD      Y9, Y8, Y4
	VSUBPD      Y10, Y4, Y4
	VADDPD      Y11, Y4, Y4
	VMULPD      Y2, Y0, Y0
	VMULPD      Y3, Y1, Y1
	VMULPD      Y2, Y4, Y4
	VMULPD      Y3, Y4, Y4
	VADDPD      Y8, Y0, Y0
	VADDPD      Y1, Y0, Y0
	VADDPD      Y4, Y0, Y0
	VMULPD      Y14, Y0, Y0
	VADDPD      (DI)(AX*8), Y0, Y0
	VMOVUPD     Y0, (DI)(AX*8)
	ADDQ        $4, AX
	CMPQ        AX, CX
	JB          loop
	VZEROUPPER
	RET
