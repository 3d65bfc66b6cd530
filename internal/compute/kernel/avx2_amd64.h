// Sets every 32-bit lane of a register, by way of AX.
#define EVERY_LANE(value, x, y) MOVL value, AX; VMOVD AX, x; VPBROADCASTD x, y

// Defines 16 constant bytes.
#define TABLE(name, low, high) \
	DATA name<>+0(SB)/8, $low;  \
	DATA name<>+8(SB)/8, $high; \
	GLOBL name<>(SB), RODATA|NOPTR, $16

// Puts the Lines dst in DI and R8, and src in SI and R9.
#define LINES \
	MOVQ dst+0(FP), AX;        \
	MOVQ Lines_Pix(AX), DI;    \
	MOVQ Lines_Stride(AX), R8; \
	MOVQ src+8(FP), AX;        \
	MOVQ Lines_Pix(AX), SI;    \
	MOVQ Lines_Stride(AX), R9

#define MIX_CONSTANTS \
	VMOVDQU  ·spreadAlphas(SB), Y14; \
	VPCMPEQW Y13, Y13, Y13;          \
	VPSRLW   $8, Y13, Y13

// As mix, for eight pixels, into Y3. Even and odd bytes are mixed apart, in 16-bit lanes. The
// products wrap, but their high bytes are right modulo 256, which is all that the last sum needs.
#define MIX(alphas, from, to) \
	VPBROADCASTQ alphas, Y0;  \
	VPSHUFB      Y14, Y0, Y0; \
	VPCMPEQW     Y13, Y0, Y1; \
	VPSUBW       Y1, Y0, Y0;  /* 255 becomes 256 */ \
	VMOVDQU      from, Y1;    \
	VMOVDQU      to, Y2;      \
	VPAND        Y13, Y1, Y3; \
	VPAND        Y13, Y2, Y4; \
	VPSRLW       $8, Y1, Y5;  \
	VPSRLW       $8, Y2, Y6;  \
	VPSUBW       Y4, Y3, Y3;  /* from - to */ \
	VPSUBW       Y6, Y5, Y5;  \
	VPMULLW      Y0, Y3, Y3;  /* times alpha */ \
	VPMULLW      Y0, Y5, Y5;  \
	VPADDW       Y13, Y3, Y3; /* + 255 */ \
	VPADDW       Y13, Y5, Y5; \
	VPSRLW       $8, Y3, Y3;  /* >> 8, back in its own byte */ \
	VPANDN       Y5, Y13, Y5; \
	VPOR         Y5, Y3, Y3;  \
	VPADDB       Y2, Y3, Y3   /* + to */
