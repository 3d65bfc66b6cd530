//go:build !purego

#include "go_asm.h"
#include "textflag.h"

#define EVERY_LANE(name, value) \
	DATA name<>+0(SB)/8, $value;  \
	DATA name<>+8(SB)/8, $value;  \
	DATA name<>+16(SB)/8, $value; \
	DATA name<>+24(SB)/8, $value; \
	GLOBL name<>(SB), RODATA|NOPTR, $32

EVERY_LANE(sign, 0x8000000000000000)
EVERY_LANE(size, 0x7fffffffffffffff)
EVERY_LANE(zero, 0)
EVERY_LANE(one, 1.0)
EVERY_LANE(four, 4.0)
EVERY_LANE(minusHalf, -0.5)
EVERY_LANE(tieBreak, 1e-4)
EVERY_LANE(most, 1e9)
EVERY_LANE(least, -1e9)

// Loads two numbers that lie together from each of four places.
#define LOAD(a, b, c, d, first, second) \
	VMOVUPD     a, X14;          \
	VMOVUPD     b, X15;          \
	VINSERTF128 $1, c, Y14, Y14; \
	VINSERTF128 $1, d, Y15, Y15; \
	VUNPCKLPD   Y15, Y14, first; \
	VUNPCKHPD   Y15, Y14, second

#define FACETS(field, first, second) LOAD((field)(R8), (field)(R9), (field)(R10), (field)(R11), first, second)

#define STORE(field, first, second) \
	VUNPCKLPD    second, first, Y14;               \
	VUNPCKHPD    second, first, Y15;               \
	VMOVUPD      X14, (field)(DI);                 \
	VMOVUPD      X15, (field+hit__size)(DI);       \
	VEXTRACTF128 $1, Y14, (field+2*hit__size)(DI); \
	VEXTRACTF128 $1, Y15, (field+3*hit__size)(DI)

#define MAD(a, b, c, to) VMULPD a, b, Y14; VADDPD c, Y14, to

#define CROSS(ax, ay, bx, by, to) VMULPD ax, by, Y14; VMULPD ay, bx, Y15; VSUBPD Y15, Y14, to

// Sets Y0 and Y1 to four spots' places from their facets' origins, Y2 and Y3 to the twists, and Y4 and Y5 to across.
#define SPOTS \
	MOVQ   (SI), R8;                \
	MOVQ   spot__size(SI), R9;      \
	MOVQ   (2*spot__size)(SI), R10; \
	MOVQ   (3*spot__size)(SI), R11; \
	LOAD(spot_x(SI), (spot_x+spot__size)(SI), (spot_x+2*spot__size)(SI), (spot_x+3*spot__size)(SI), Y0, Y1); \
	FACETS(facet_origin, Y2, Y3);   \
	VSUBPD Y2, Y0, Y0;              \
	VSUBPD Y3, Y1, Y1;              \
	FACETS(facet_twist, Y2, Y3);    \
	FACETS(facet_across, Y4, Y5)

#define FROM_THE_START \
	MOVQ hits+0(FP), DI;       \
	MOVQ spots_base+8(FP), SI; \
	XORL CX, CX

#define NEXT_FOUR(loop) \
	ADDQ $(4*spot__size), SI;  \
	ADDQ $(4*hit__size), DI;   \
	ADDQ $4, CX;               \
	CMPQ CX, spots_len+16(FP); \
	JLT  loop

// func locateVector(hits *hit, spots []spot) (solved uint64)
TEXT ·locateVector(SB), NOSPLIT, $0-40
	FROM_THE_START

roots:
	SPOTS
	FACETS(facet_area, Y6, Y7)
	CROSS(Y0, Y1, Y2, Y3, Y8)
	VADDPD  Y6, Y8, Y8 // b
	CROSS(Y0, Y1, Y4, Y5, Y9)
	VMULPD  four<>(SB), Y7, Y7
	CROSS(Y8, Y7, Y9, Y8, Y6)
	VANDPD  size<>(SB), Y6, Y6
	VSQRTPD Y6, Y6
	VCMPPD  $1, zero<>(SB), Y8, Y7
	VANDPD  sign<>(SB), Y7, Y7
	VXORPD  Y7, Y6, Y6
	VADDPD  Y8, Y6, Y6
	VMULPD  minusHalf<>(SB), Y6, Y6
	VDIVPD  Y6, Y9, Y13
	VMOVUPD Y13, (DI) // v waits there for the next loop
	NEXT_FOUR(roots)

	FROM_THE_START
	XORL DX, DX

along:
	SPOTS
	VMOVUPD (DI), Y13
	FACETS(facet_down, Y6, Y7)
	MAD(Y13, Y2, Y4, Y4)
	MAD(Y13, Y3, Y5, Y5) // du
	VANDPD    size<>(SB), Y4, Y8
	VANDPD    size<>(SB), Y5, Y9
	VCMPPD    $1, Y8, Y9, Y8
	VBLENDVPD Y8, Y0, Y1, Y0
	VBLENDVPD Y8, Y6, Y7, Y1
	VBLENDVPD Y8, Y4, Y5, Y8
	VMULPD    Y13, Y1, Y1
	VSUBPD    Y1, Y0, Y0
	VDIVPD    Y8, Y0, Y12 // u

	// choose
	VCMPPD    $14, zero<>(SB), Y12, Y0
	VCMPPD    $14, zero<>(SB), Y13, Y1
	VCMPPD    $2, one<>(SB), Y12, Y8
	VCMPPD    $2, one<>(SB), Y13, Y9
	VANDPD    Y1, Y0, Y0
	VANDPD    Y9, Y8, Y8
	VANDPD    Y8, Y0, Y0
	VMOVMSKPD Y0, AX
	SHLQ      CX, AX
	ORQ       AX, DX

	// differentiate
	MAD(Y12, Y2, Y6, Y6)
	MAD(Y12, Y3, Y7, Y7) // dv
	CROSS(Y4, Y5, Y6, Y7, Y0)
	VMOVUPD one<>(SB), Y1
	VDIVPD  Y0, Y1, Y0
	VMAXPD  least<>(SB), Y0, Y0
	VMINPD  most<>(SB), Y0, Y0
	VXORPD  sign<>(SB), Y0, Y1
	VMULPD  Y0, Y7, Y7
	VMULPD  Y1, Y6, Y6
	VMULPD  Y1, Y5, Y5
	VMULPD  Y0, Y4, Y4
	STORE(hit_u, Y12, Y7)
	STORE(hit_u+slope_perY, Y6, Y13)
	STORE(hit_v+slope_perX, Y5, Y4)
	FACETS(facet_origin+Vec_Z, Y0, Y9)
	FACETS(facet_across+Vec_Z, Y1, Y9)
	FACETS(facet_down+Vec_Z, Y2, Y9)
	FACETS(facet_twist+Vec_Z, Y3, Y9)
	FACETS(facet_order, Y8, Y9)
	VMULPD tieBreak<>(SB), Y8, Y8
	MAD(Y13, Y3, Y1, Y1)
	MAD(Y13, Y2, Y0, Y0)
	MAD(Y12, Y3, Y2, Y2)
	MAD(Y12, Y1, Y0, Y0)
	VSUBPD  Y8, Y0, Y0
	VMULPD  Y2, Y5, Y5
	VMULPD  Y2, Y4, Y4
	MAD(Y1, Y7, Y5, Y5)
	MAD(Y1, Y6, Y4, Y4)
	STORE(hit_z, Y0, Y5)
	STORE(hit_z+slope_perX, Y5, Y4)
	NEXT_FOUR(along)
	MOVQ DX, solved+32(FP)
	VZEROUPPER
	RET
