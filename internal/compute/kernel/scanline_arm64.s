//go:build !purego

#include "go_asm.h"
#include "neon_arm64.h"
#include "textflag.h"

// Puts the Scanline in R3, the first span in R8, and the end of the spans in R9.
#define SPANS \
	MOVD l+0(FP), R3;                \
	MOVD spans_base+8(FP), R8;       \
	MOVD spans_len+16(FP), R9;       \
	MOVD $Span__size, R5;            \
	MADD R5, R8, R9, R9;             \
	MOVD Scanline_faces(R3), R10;    \
	MOVD $Face__size, R11

// Puts a span's face in R1.
#define FACE(span) MOVW Span_Face(span), R1; MADD R11, R10, R1, R1

// The eight samples are the lanes of two registers: their xs in V30 and V31, and ys in V28 and V29.
#define SAMPLES \
	MOVD $·sampleX(SB), R5;      \
	VLD1 (R5), [V30.S4, V31.S4]; \
	MOVD $·sampleY(SB), R5;      \
	VLD1 (R5), [V28.S4, V29.S4]; \
	EVERY_LANE(Scanline_y(R3), V0); SCVTF(0, 0); FADD(0, 28, 28); FADD(0, 29, 29)

// Widens the starts and the ends to an edge, which is in V4 to V7. Above or below the
// edge its x is NaN, which the last two instructions pass over.
#define CROSS(xs, ys, starts, ends) \
	FSUB(4, ys, 8); FMUL(7, 8, 8); FADD(6, 8, 8); FSUB(xs, 8, 8); \
	FCMGT(ys, 4, 9); FCMGE(5, ys, 10);                            \
	VORR V9.B16, V8.B16, V8.B16;                                  \
	VORR V10.B16, V8.B16, V8.B16;                                 \
	FMINNM(8, starts, starts); FMAXNM(8, ends, ends)

// Makes them whole pixels, and widens V4 and V5 to them. A sample that has no pixel widens nothing.
#define ROUND(starts, ends, STARTS, ENDS) \
	FMAXNM(27, starts, starts); FRINTP(starts, starts); \
	FMINNM(26, ends, ends); FRINTP(ends, ends);         \
	FCMGE(ends, starts, 8);                             \
	VORR V8.B16, STARTS.B16, V9.B16;                    \
	VORR V8.B16, ENDS.B16, V10.B16;                     \
	FMINNM(9, 4, 4); FMAXNM(10, 5, 5);                  \
	FCVTZS(starts, starts); FCVTZS(ends, ends)

// func scanSIMD(l *Scanline, spans []Span)
TEXT ·scanSIMD(SB), NOSPLIT, $0-32
	SPANS
	SAMPLES
	EVERY_LANE(Scanline_left(R3), V27); SCVTF(27, 27)
	EVERY_LANE(Scanline_right(R3), V26); SCVTF(26, 26)

span:
	FACE(R8)
	MOVW Face_Sides(R1), R4
	ADD  $Face_Edges, R1
	VMOV V26.B16, V0.B16; VMOV V26.B16, V1.B16 // the starts
	VMOV V27.B16, V2.B16; VMOV V27.B16, V3.B16 // the ends

edge:
	VLD4R.P 16(R1), [V4.S4, V5.S4, V6.S4, V7.S4]
	CROSS(30, 28, 0, 2); CROSS(31, 29, 1, 3)
	SUBS    $1, R4
	BNE     edge

	VMOV  V26.B16, V4.B16
	VMOV  V27.B16, V5.B16
	ROUND(0, 2, V0, V2); ROUND(1, 3, V1, V3)
	FMINV(4, 4); FMAXV(5, 5); FCVTZS(4, 4); FCVTZS(5, 5)
	VST1  [V0.S4, V1.S4, V2.S4, V3.S4], (R8)
	FMOVS F4, Span_From(R8)
	FMOVS F5, Span_To(R8)
	ADD   $Span__size, R8
	CMP   R8, R9
	BNE   span
	RET

// Puts a span's length in R4, its first pixel in R2, counted from left, its offset in R7 and its masks in R0.
#define EXTENT(span) \
	MOVW Span_From(span), R2;    \
	MOVW Span_To(span), R4;      \
	MOVW Span_offset(span), R7;  \
	MOVW Scanline_left(R3), R5;  \
	MOVD Scanline_masks(R3), R0; \
	SUB  R2, R4;                 \
	SUB  R5, R2;                 \
	ADD  R7, R0

// Loads a plane's value, its change across and its change down.
#define PLANE(plane, at, perX, perY) ADD $(plane), R1, R5; VLD3R (R5), [at.S4, perX.S4, perY.S4]

#define DEPTHS_AT_ROW(xs, ys, to) FSUB(21, ys, to); FMUL(24, to, to); FADD(22, to, to); FMUL(23, xs, 8); FADD(8, to, to)

// Finds the samples of the pixel in V16 that are inside the face and nearest, and keeps their depths.
#define TEST(starts, ends, row, nearest, mask) \
	FCMGE(starts, 16, 8); FCMGT(16, ends, 9);                                 \
	VAND V8.B16, V9.B16, mask.B16;                                            \
	FADD(row, 10, 8); FMAXNM(18, 8, 8); FCMGE(nearest, 8, 9); FMUL(19, 8, 8); \
	VAND V9.B16, mask.B16, mask.B16;                                          \
	VAND mask.B16, V8.B16, V8.B16; FMAXNM(8, nearest, nearest)

// func coverNearestSIMD(l *Scanline, spans []Span, bias float32)
TEXT ·coverNearestSIMD(SB), NOSPLIT, $0-36
	SPANS
	SAMPLES
	EVERY_LANE($0x3f800000, V17) // 1.0
	EVERY_LANE(bias+32(FP), V19)
	VMOVI $0, V18.B16
	VMOVQ $0x0008000400020001, $0x0080004000200010, V25 // each sample's bit

span:
	FACE(R8)
	EXTENT(R8)
	MOVD Scanline_depths(R3), R5
	ADD  R2<<5, R5, R2
	VLD1 (R8), [V0.S4, V1.S4, V2.S4, V3.S4]
	SCVTF(0, 0); SCVTF(1, 1); SCVTF(2, 2); SCVTF(3, 3)
	EVERY_LANE(Span_From(R8), V16); SCVTF(16, 16)
	EVERY_LANE(Face_X(R1), V20); EVERY_LANE(Face_Y(R1), V21)
	PLANE(Face_Depth, V22, V23, V24)
	DEPTHS_AT_ROW(30, 28, 26); DEPTHS_AT_ROW(31, 29, 27)

pixel: // an empty span has one, with no sample
	FSUB(20, 16, 10); FMUL(23, 10, 10)
	VLD1   (R2), [V6.S4, V7.S4]
	TEST(0, 2, 26, 6, V4); TEST(1, 3, 27, 7, V5)
	VST1.P [V6.S4, V7.S4], 32(R2)
	VUZP1  V5.H8, V4.H8, V4.H8
	VAND   V25.B16, V4.B16, V4.B16
	VADDV  V4.H8, V4
	VST1.P V4.B[0], 1(R0)
	FADD(17, 16, 16)
	SUBS   $1, R4
	BGT    pixel
	ADD    $Span__size, R8
	CMP    R8, R9
	BNE    span
	RET

// Turns the four masks in V0 into how many samples each has, as floats.
#define COUNT \
	VCNT  V0.B8, V0.B8; \
	VUXTL V0.B8, V0.H8; \
	VUXTL V0.H4, V0.S4; \
	SCVTF(0, 0)

#define SUMS \
	MOVD Scanline_sums(R3), R12;      \
	MOVD (Scanline_sums+24)(R3), R13; \
	MOVD (Scanline_sums+48)(R3), R14; \
	MOVD Scanline_taken(R3), R15;     \
	EVERY_LANE($255, V31);            \
	VMOVI $0, V30.B16

// Takes the next channel of the pixels in V1 into V3, as floats, and loads its sums from R5 into V5.
#define NEXT_CHANNEL(sums) \
	VAND  V31.B16, V1.B16, V3.B16; \
	VUSHR $8, V1.S4, V1.S4;        \
	SCVTF(3, 3);                   \
	ADD   R2<<2, sums, R5;         \
	VLD1  (R5), [V5.S4]

#define SHADE(at, perX, sums) \
	NEXT_CHANNEL(sums);                                                    \
	FMUL(4, perX, 2); FADD(at, 2, 2); FMAXNM(30, 2, 2); FMINNM(29, 2, 2); \
	FMUL(3, 2, 2); FMUL(0, 2, 2); FADD(5, 2, 2);                           \
	VST1 [V2.S4], (R5)

// func shadeSIMD(l *Scanline, spans []Span)
//
// Each lane is one of four pixels. Past a span's end the masks are 0, which adds nothing.
TEXT ·shadeSIMD(SB), NOSPLIT, $0-32
	SPANS
	SUMS
	EVERY_LANE($0x3f800000, V29) // 1.0
	EVERY_LANE($0x40800000, V28) // 4.0
	EVERY_LANE(Scanline_y(R3), V27); SCVTF(27, 27)
	VMOVQ $0x0000000100000000, $0x0000000300000002, V26

span:
	SUB   $Span__size, R9
	FACE(R9)
	EXTENT(R9)
	MOVD  Scanline_texels(R3), R5
	ADD   R7<<2, R5, R7
	MOVBU Face_Textured(R1), R6
	EVERY_LANE(Face_Y(R1), V2); FSUB(2, 27, 2)
	PLANE(Face_Color, V16, V17, V18); FMUL(2, 18, 18); FADD(16, 18, 16)
	PLANE(Face_Color+Plane__size, V19, V20, V21); FMUL(2, 21, 21); FADD(19, 21, 19)
	PLANE(Face_Color+2*Plane__size, V22, V23, V24); FMUL(2, 24, 24); FADD(22, 24, 22)
	EVERY_LANE(Span_From(R9), V4)
	VADD  V26.S4, V4.S4, V4.S4
	SCVTF(4, 4); EVERY_LANE(Face_X(R1), V2); FSUB(2, 4, 4)

four:
	MOVWU.P 4(R0), R16
	MOVWU   (R15)(R2), R17
	ORR     R16, R17, R5
	MOVW    R5, (R15)(R2)
	BIC     R17, R16
	FMOVD   R16, F0
	COUNT
	VMOVI   $255, V1.B16
	CBZ     R6, colour
	VLD1.P  16(R7), [V1.S4]

colour:
	SHADE(16, 17, R12); SHADE(19, 20, R13); SHADE(22, 23, R14)
	FADD(28, 4, 4)
	ADD  $4, R2
	SUBS $4, R4
	BGT  four
	CMP  R8, R9
	BNE  span
	RET

#define RESOLVE(sums, shift) \
	NEXT_CHANNEL(sums);                                         \
	VST1  [V30.S4], (R5);                                       \
	FMUL(0, 3, 3); FADD(5, 3, 3); FADD(28, 3, 3); FCVTZS(3, 3); \
	VUSHR $3, V3.S4, V3.S4;                                     \
	VSHL  $shift, V3.S4, V3.S4;                                 \
	VORR  V3.B16, V4.B16, V4.B16

// func resolveSamplesSIMD(l *Scanline, row *uint8, pixels int)
TEXT ·resolveSamplesSIMD(SB), NOSPLIT, $0-24
	MOVD l+0(FP), R3
	MOVD row+8(FP), R0
	MOVD pixels+16(FP), R4
	SUMS
	EVERY_LANE($0x40800000, V28) // 4.0
	EVERY_LANE($0x41000000, V27) // 8.0
	MOVD $0, R2

four:
	MOVWU (R15)(R2), R16
	CBZ   R16, next
	MOVW  ZR, (R15)(R2)
	MVN   R16, R16
	FMOVD R16, F0
	COUNT
	VLD1  (R0), [V1.S4]
	FCMGT(0, 27, 4)
	VORR  V1.B16, V4.B16, V4.B16
	VUSHR $24, V4.S4, V4.S4
	VSHL  $24, V4.S4, V4.S4 // opaque where any sample is taken
	RESOLVE(R12, 0); RESOLVE(R13, 8); RESOLVE(R14, 16)
	VST1  [V4.S4], (R0)

next:
	ADD $16, R0
	ADD $4, R2
	CMP R2, R4
	BNE four
	RET
