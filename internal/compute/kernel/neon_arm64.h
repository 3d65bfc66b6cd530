// Go's assembler lacks these instructions. Their operands are register numbers, destination
// last. They work on bytes or on floats, unless _H or _S says that the sources have lanes of
// 16 or 32 bits. A 2 means the upper half.
#define OP(code, m, n, d)    WORD $(code | (m<<16) | (n<<5) | d)
#define UMULL(m, n, d)       OP(0x2e20c000, m, n, d)
#define UMULL2(m, n, d)      OP(0x6e20c000, m, n, d)
#define UMLAL(m, n, d)       OP(0x2e208000, m, n, d)
#define UMLAL2(m, n, d)      OP(0x6e208000, m, n, d)
#define SMLAL(m, n, d)       OP(0x0e208000, m, n, d)
#define SMLAL2(m, n, d)      OP(0x4e208000, m, n, d)
#define UHADD(m, n, d)       OP(0x6e200400, m, n, d)
#define URHADD(m, n, d)      OP(0x6e201400, m, n, d)
#define ADDHN(m, n, d)       OP(0x0e204000, m, n, d)
#define ADDHN2(m, n, d)      OP(0x4e204000, m, n, d)
#define RSHRN(bits, n, d)    OP(0x0f008c00, (16-bits), n, d)
#define RSHRN2(bits, n, d)   OP(0x4f008c00, (16-bits), n, d)
#define SQRSHRN(bits, n, d)  OP(0x0f009c00, (16-bits), n, d)
#define SQRSHRN2(bits, n, d) OP(0x4f009c00, (16-bits), n, d)
#define UMULL_H(m, n, d)     OP(0x2e60c000, m, n, d)
#define UMULL2_H(m, n, d)    OP(0x6e60c000, m, n, d)
#define MLA_H(m, n, d)       OP(0x4e609400, m, n, d)
#define SQRDMULH_H(m, n, d)  OP(0x6e60b400, m, n, d)
#define XTN_H(n, d)          OP(0x0e212800, 0, n, d)
#define MUL_S(m, n, d)       OP(0x4ea09c00, m, n, d)
#define MLA_S(m, n, d)       OP(0x4ea09400, m, n, d)
#define SMAX_S(m, n, d)      OP(0x4ea06400, m, n, d)
#define SSHR_S(bits, n, d)   OP(0x4f000400, (64-bits), n, d)
#define SCVTF(n, d)          OP(0x4e21d800, 0, n, d)
#define FCVTZS(n, d)         OP(0x4ea1b800, 0, n, d)
#define FADD(m, n, d)        OP(0x4e20d400, m, n, d)
#define FSUB(m, n, d)        OP(0x4ea0d400, m, n, d)
#define FMUL(m, n, d)        OP(0x6e20dc00, m, n, d)
#define FDIV(m, n, d)        OP(0x6e20fc00, m, n, d)
#define FMINNM(m, n, d)      OP(0x4ea0c400, m, n, d)
#define FMAXNM(m, n, d)      OP(0x4e20c400, m, n, d)
#define FMINV(n, d)          OP(0x6eb0f800, 0, n, d)
#define FMAXV(n, d)          OP(0x6e30f800, 0, n, d)
#define FCMGE(m, n, d)       OP(0x6e20e400, m, n, d)
#define FCMGT(m, n, d)       OP(0x6ea0e400, m, n, d)
#define FRINTM(n, d)         OP(0x4e219800, 0, n, d)
#define FRINTP(n, d)         OP(0x4ea18800, 0, n, d)
#define FSQRT(n, d)          OP(0x6ea1f800, 0, n, d)

// Sets every 32-bit lane of a register, by way of R16.
#define EVERY_LANE(value, v) MOVW value, R16; VDUP R16, v.S4

// Puts the Lines dst in R0 and R8, and src in R1 and R9.
#define LINES \
	MOVD dst+0(FP), R2;        \
	MOVD Lines_Pix(R2), R0;    \
	MOVD Lines_Stride(R2), R8; \
	MOVD src+8(FP), R2;        \
	MOVD Lines_Pix(R2), R1;    \
	MOVD Lines_Stride(R2), R9

#define MIX_CONSTANTS \
	VMOVI $0, V30.B16;   \
	VMOVI $255, V31.B16; \
	VUSHR $8, V31.H8, V29.H8

// out = (from*alpha + to*(256-alpha) + 255) >> 8, for one channel of 16 pixels.
#define CHANNEL(from, to, out) \
	UMULL(16, from, 20);  \
	UMULL2(16, from, 21); \
	UMLAL(17, to, 20);    \
	UMLAL2(17, to, 21);   \
	ADDHN(29, 20, out);   \
	ADDHN2(29, 21, out)

// A weight of 256 does not fit a byte, so the alphas 0 and 255 pick a side.
#define ENDS(from, to, out) \
	VBIT V18.B16, to.B16, out.B16; \
	VBIT V19.B16, from.B16, out.B16

// As mix, for 16 pixels by channel: V0 to V3 over V4 to V7, by the alphas in V16, into V24 to V27.
#define MIX \
	VSUB  V16.B16, V30.B16, V17.B16;      \
	VCMEQ V30.B16, V16.B16, V18.B16;      \
	VCMEQ V31.B16, V16.B16, V19.B16;      \
	CHANNEL(0, 4, 24); ENDS(V0, V4, V24); \
	CHANNEL(1, 5, 25); ENDS(V1, V5, V25); \
	CHANNEL(2, 6, 26); ENDS(V2, V6, V26); \
	CHANNEL(3, 7, 27); ENDS(V3, V7, V27)
