//go:build !purego

#include "go_asm.h"
#include "avx2_amd64.h"
#include "textflag.h"

// Puts the Scanline in BX, the first span in R8, and the end of the spans in R9.
#define SPANS \
	MOVQ   l+0(FP), BX;                \
	MOVQ   spans_base+8(FP), R8;       \
	MOVQ   spans_len+16(FP), R9;       \
	IMUL3Q $Span__size, R9, R9;        \
	ADDQ   R8, R9

// Puts a span's face in SI.
#define FACE(span) \
	MOVL   Span_Face(span), SI; \
	IMUL3Q $Face__size, SI, SI; \
	ADDQ   Scanline_faces(BX), SI

#define AS_FLOATS(place, y) VPBROADCASTD place, y; VCVTDQ2PS y, y

// Leaves the least or the greatest lane in the first.
#define ACROSS_LANES(INSTRUCTION, y, x) \
	VEXTRACTI128 $1, y, X5;    \
	INSTRUCTION  X5, x, x;     \
	VPSHUFD      $0x4e, x, X5; \
	INSTRUCTION  X5, x, x;     \
	VPSHUFD      $0xb1, x, X5; \
	INSTRUCTION  X5, x, x

// func scanSIMD(l *Scanline, spans []Span)
//
// Each lane is one of the eight samples.
TEXT ·scanSIMD(SB), NOSPLIT, $0-32
	SPANS
	AS_FLOATS(Scanline_y(BX), Y15)
	VADDPS       ·sampleY(SB), Y15, Y15
	VMOVUPS      ·sampleX(SB), Y14
	VPBROADCASTD Scanline_left(BX), Y11
	VPBROADCASTD Scanline_right(BX), Y10
	VCVTDQ2PS    Y11, Y13
	VCVTDQ2PS    Y10, Y12

span:
	FACE(R8)
	MOVL    Face_Sides(SI), CX
	VMOVAPS Y12, Y0 // the starts
	VMOVAPS Y13, Y1 // the ends

edge:
	VBROADCASTSS (Face_Edges+Edge_Top)(SI), Y2
	VBROADCASTSS (Face_Edges+Edge_Bottom)(SI), Y3
	VBROADCASTSS (Face_Edges+Edge_X)(SI), Y4
	VBROADCASTSS (Face_Edges+Edge_Slope)(SI), Y5
	VSUBPS       Y2, Y15, Y6
	VCMPPS       $9, Y2, Y15, Y2
	VCMPPS       $5, Y3, Y15, Y3
	VMULPS       Y5, Y6, Y6
	VORPS        Y3, Y2, Y2
	VADDPS       Y4, Y6, Y6
	VSUBPS       Y14, Y6, Y6
	VORPS        Y2, Y6, Y6 // NaN above or below the edge, which these two pass over
	VMINPS       Y0, Y6, Y0
	VMAXPS       Y1, Y6, Y1
	ADDQ         $Edge__size, SI
	DECL         CX
	JNZ          edge

	VMAXPS     Y13, Y0, Y0
	VMINPS     Y12, Y1, Y1
	VROUNDPS   $2, Y0, Y0
	VROUNDPS   $2, Y1, Y1
	VCVTTPS2DQ Y0, Y0
	VCVTTPS2DQ Y1, Y1
	VMOVDQU    Y0, Span_starts(R8)
	VMOVDQU    Y1, Span_ends(R8)
	VPCMPGTD   Y0, Y1, Y2
	VBLENDVPS  Y2, Y0, Y10, Y0 // a sample that has no pixel widens nothing
	VBLENDVPS  Y2, Y1, Y11, Y1
	ACROSS_LANES(VPMINSD, Y0, X0)
	ACROSS_LANES(VPMAXSD, Y1, X1)
	VMOVD      X0, Span_From(R8)
	VMOVD      X1, Span_To(R8)
	ADDQ       $Span__size, R8
	CMPQ       R8, R9
	JNE        span
	VZEROUPPER
	RET

// Puts a span's length in CX, its first pixel in DX, counted from left, and its masks in DI.
#define EXTENT(span) \
	MOVL Span_From(span), DX;    \
	MOVL Span_To(span), CX;      \
	MOVL Span_offset(span), DI;  \
	SUBL DX, CX;                 \
	SUBL Scanline_left(BX), DX;  \
	ADDQ Scanline_masks(BX), DI

// As Plane.atRow, and keeps the change across.
#define AT_ROW(plane, ys, at, perX) \
	VBROADCASTSS (plane+Plane_PerY)(SI), at;   \
	VBROADCASTSS (plane+Plane_At)(SI), perX;   \
	VMULPS       ys, at, at;                   \
	VADDPS       perX, at, at;                 \
	VBROADCASTSS (plane+Plane_PerX)(SI), perX

// Finds the samples of the pixel in Y10 that are inside the face and nearest, and keeps their depths.
#define TEST(pixel) \
	VPCMPGTD  Y10, Y0, Y2;             \
	VPCMPGTD  Y10, Y1, Y3;             \
	VPANDN    Y3, Y2, Y2;              \
	VCVTDQ2PS Y10, Y4;                 \
	VSUBPS    Y7, Y4, Y4;              \
	VMULPS    Y8, Y4, Y4;              \
	VADDPS    Y9, Y4, Y4;              \
	VMAXPS    Y11, Y4, Y4;             \
	VMOVUPS   (32*pixel)(DX), Y5;      \
	VCMPPS    $2, Y4, Y5, Y3;          \
	VMULPS    Y13, Y4, Y4;             \
	VANDPS    Y2, Y3, Y3;              \
	VANDPS    Y2, Y4, Y4;              \
	VMAXPS    Y5, Y4, Y5;              \
	VMOVUPS   Y5, (32*pixel)(DX);      \
	VMOVMSKPS Y3, AX;                  \
	MOVB      AX, pixel(DI);           \
	VPSUBD    Y12, Y10, Y10

// func coverNearestSIMD(l *Scanline, spans []Span, bias float32)
TEXT ·coverNearestSIMD(SB), NOSPLIT, $0-36
	SPANS
	AS_FLOATS(Scanline_y(BX), Y15)
	VADDPS       ·sampleY(SB), Y15, Y15
	VMOVUPS      ·sampleX(SB), Y14
	VBROADCASTSS bias+32(FP), Y13
	VPCMPEQD     Y12, Y12, Y12
	VXORPS       Y11, Y11, Y11

span:
	FACE(R8)
	EXTENT(R8)
	SHLQ         $5, DX
	ADDQ         Scanline_depths(BX), DX
	VBROADCASTSS Face_Y(SI), Y2
	VBROADCASTSS Face_X(SI), Y7
	VSUBPS       Y2, Y15, Y2
	AT_ROW(Face_Depth, Y2, Y9, Y8)
	VMULPS       Y8, Y14, Y2
	VADDPS       Y2, Y9, Y9
	VPBROADCASTD Span_From(R8), Y10
	VMOVDQU      Span_starts(R8), Y0
	VMOVDQU      Span_ends(R8), Y1

pixels: // four at a time, so that a short span's end is easier to guess. Past it they have no sample
	TEST(0); TEST(1); TEST(2); TEST(3)
	ADDQ $128, DX
	ADDQ $4, DI
	SUBL $4, CX
	JGT  pixels
	ADDQ $Span__size, R8
	CMPQ R8, R9
	JNE  span
	VZEROUPPER
	RET

TABLE(counting, 0x0706050403020100, 0)
TABLE(bitCounts, 0x0302020102010100, 0x0403030203020201)

// Turns eight masks into how many samples each has, as floats. X14 has the low half of each byte set.
#define COUNT(x, y) \
	VPSRLW    $4, x, X2;           \
	VPAND     X14, x, x;           \
	VPAND     X14, X2, X2;         \
	VMOVDQU   bitCounts<>(SB), X3; \
	VPSHUFB   x, X3, x;            \
	VPSHUFB   X2, X3, X2;          \
	VPADDB    X2, x, x;            \
	VPMOVZXBD x, y;                \
	VCVTDQ2PS y, y

#define SUMS \
	MOVQ Scanline_sums(BX), R10;      \
	MOVQ (Scanline_sums+24)(BX), R11; \
	MOVQ (Scanline_sums+48)(BX), R12; \
	MOVQ Scanline_taken(BX), R13;     \
	EVERY_LANE($0x0f0f0f0f, X14, Y14); \
	EVERY_LANE($255, X13, Y13)

// Takes the next channel of the pixels in Y1 into Y3, as floats.
#define NEXT_CHANNEL VPAND Y13, Y1, Y3; VPSRLD $8, Y1, Y1; VCVTDQ2PS Y3, Y3

#define SHADE(at, perX, sums) \
	NEXT_CHANNEL;                 \
	VMULPS  Y4, perX, Y2;         \
	VADDPS  at, Y2, Y2;           \
	VMAXPS  Y12, Y2, Y2;          \
	VMINPS  Y11, Y2, Y2;          \
	VMULPS  Y3, Y2, Y2;           \
	VMULPS  Y0, Y2, Y2;           \
	VADDPS  (sums)(DX*4), Y2, Y2; \
	VMOVUPS Y2, (sums)(DX*4)

// func shadeSIMD(l *Scanline, spans []Span)
//
// Each lane is one of eight pixels. Past a span's end the masks are 0, which adds nothing.
TEXT ·shadeSIMD(SB), NOSPLIT, $0-32
	SPANS
	SUMS
	VXORPS Y12, Y12, Y12
	EVERY_LANE($0x3f800000, X11, Y11) // 1.0

span:
	SUBQ         $Span__size, R9
	FACE(R9)
	EXTENT(R9)
	MOVL         Span_offset(R9), R14
	SHLQ         $2, R14
	ADDQ         Scanline_texels(BX), R14
	AS_FLOATS(Scanline_y(BX), Y2)
	VBROADCASTSS Face_Y(SI), Y3
	VSUBPS       Y3, Y2, Y2
	AT_ROW(Face_Color, Y2, Y5, Y6)
	AT_ROW(Face_Color+Plane__size, Y2, Y7, Y8)
	AT_ROW(Face_Color+2*Plane__size, Y2, Y9, Y10)
	VPBROADCASTD Span_From(R9), Y15
	VPMOVZXBD    counting<>(SB), Y2
	VPADDD       Y2, Y15, Y15

eight:
	VMOVQ        (DI), X0
	VMOVQ        (R13)(DX*1), X1
	VPOR         X0, X1, X2
	VPANDN       X0, X1, X0
	VMOVQ        X2, (R13)(DX*1)
	COUNT(X0, Y0)
	VBROADCASTSS Face_X(SI), Y3
	VCVTDQ2PS    Y15, Y4
	VSUBPS       Y3, Y4, Y4
	VPCMPEQD     Y1, Y1, Y1
	CMPB         Face_Textured(SI), $0
	JEQ          colour
	VMOVDQU      (R14), Y1

colour:
	SHADE(Y5, Y6, R10); SHADE(Y7, Y8, R11); SHADE(Y9, Y10, R12)
	VPSRLD $7, Y13, Y2
	VPSLLD $3, Y2, Y2
	VPADDD Y2, Y15, Y15 // eight on
	ADDQ   $8, DI
	ADDQ   $32, R14
	ADDQ   $8, DX
	SUBL   $8, CX
	JGT    eight
	CMPQ   R8, R9
	JNE    span
	VZEROUPPER
	RET

// Adds a channel's sums to Y3, clears them, and puts their mean in its place in Y4.
#define MEAN(sums, shift) \
	VADDPS     (sums)(DX*4), Y3, Y3; \
	VMOVUPS    Y12, (sums)(DX*4);    \
	VADDPS     Y11, Y3, Y3;          \
	VCVTTPS2DQ Y3, Y3;               \
	VPSRLD     $3, Y3, Y3;           \
	VPSLLD     $shift, Y3, Y3;       \
	VPOR       Y3, Y4, Y4

#define RESOLVE(sums, shift) NEXT_CHANNEL; VMULPS Y0, Y3, Y3; MEAN(sums, shift)

// func resolveSamplesSIMD(l *Scanline, row *uint8, pixels int)
TEXT ·resolveSamplesSIMD(SB), NOSPLIT, $0-24
	MOVQ   l+0(FP), BX
	MOVQ   row+8(FP), DI
	MOVQ   pixels+16(FP), CX
	SUMS
	VXORPS Y12, Y12, Y12
	EVERY_LANE($0x40800000, X11, Y11) // 4.0
	XORQ   DX, DX

eight:
	MOVQ      (R13)(DX*1), AX
	TESTQ     AX, AX
	JZ        next
	CMPQ      AX, $-1
	JEQ       covered
	VPMOVZXBD (R13)(DX*1), Y4
	MOVQ      $0, (R13)(DX*1)
	NOTQ      AX
	VMOVQ     AX, X0
	COUNT(X0, Y0)
	VMOVDQU   (DI)(DX*4), Y1
	VPCMPGTD  Y12, Y4, Y4
	VPOR      Y1, Y4, Y4
	VPSRLD    $24, Y4, Y4
	VPSLLD    $24, Y4, Y4 // opaque where any sample is taken
	RESOLVE(R10, 0); RESOLVE(R11, 8); RESOLVE(R12, 16)
	VMOVDQU   Y4, (DI)(DX*4)

next:
	ADDQ $8, DX
	CMPQ DX, CX
	JB   eight
	VZEROUPPER
	RET

covered: // nothing is left of the row's own pixels
	MOVQ    $0, (R13)(DX*1)
	VPSLLD  $24, Y13, Y4
	VMOVAPS Y12, Y3; MEAN(R10, 0)
	VMOVAPS Y12, Y3; MEAN(R11, 8)
	VMOVAPS Y12, Y3; MEAN(R12, 16)
	VMOVDQU Y4, (DI)(DX*4)
	JMP     next
