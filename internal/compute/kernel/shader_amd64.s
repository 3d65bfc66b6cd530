//go:build !purego

#include "textflag.h"
#include "go_asm.h"
#include "avx2_amd64.h"

// runShader calls a kernel for each instruction, with
//
//	DI          the result
//	SI, BX, DX  the operands
//	R8, R9, R10 their steps, in lanes
//	CX          the rows
//	R11, R13    the Instruction and the Batch
//
// A kernel must keep R11, R12 and R13.

// ROWS is the whole of an arithmetic kernel, whose BODY does 16 lanes.
#define ROWS(BODY) \
row: \
	BODY(0) \
	BODY(64) \
	BODY(128) \
	BODY(192) \
	ADDQ $256, DI \
	LEAQ (SI)(R8*4), SI \
	LEAQ (BX)(R9*4), BX \
	LEAQ (DX)(R10*4), DX \
	DECQ CX \
	JNZ  row \
	RET

#include "shader_table_amd64.h"

#define REGISTER(field, r) \
	MOVL (field)(R11), r \
	LEAQ (AX)(r*4), r

// func runShader(s *Batch, code *Instruction, count int)
TEXT ·runShader(SB), NOSPLIT, $8-24
	MOVQ s+0(FP), R13
	MOVQ code+8(FP), R11
	MOVQ count+16(FP), R12

next:
	MOVQ    Batch_Memory(R13), AX
	REGISTER(Instruction_Dst, DI)
	REGISTER(Instruction_Src, SI)
	REGISTER(Instruction_Src+4, BX)
	REGISTER(Instruction_Src+8, DX)
	MOVL    Instruction_Step(R11), R8
	MOVL    Instruction_Step+4(R11), R9
	MOVL    Instruction_Step+8(R11), R10
	MOVQ    Batch_Rows(R13), CX
	MOVBLZX Instruction_Op(R11), R14
	LEAQ    kernels<>(SB), AX
	MOVQ    (AX)(R14*8), AX
	CALL    AX
	ADDQ    $Instruction__size, R11
	DECQ    R12
	JNZ     next
	VZEROUPPER
	RET

// TEXTURE points r at the instruction's texture.
#define TEXTURE(r) \
	MOVBLZX Instruction_Texture(R11), r \
	IMULQ   $Texture__size, r \
	ADDQ    Batch_Textures(R13), r

// OWN points r at the batch's first pixel in that texture, and loads its stride.
#define OWN(r, stride) \
	TEXTURE(AX) \
	MOVQ  Texture_stride(AX), stride \
	MOVQ  Batch_Y(R13), r \
	IMULQ stride, r \
	ADDQ  Texture_pix(AX), r \
	MOVQ  Batch_X(R13), AX \
	LEAQ  (r)(AX*4), r

TEXT fetch<>(SB), NOSPLIT|NOFRAME, $0
	OWN(SI, R8)
	MOVQ  $256, R9
	VPXOR Y0, Y0, Y0
	MOVQ  SI, DX
	MOVQ  R8, R10
	JMP   copy<>(SB)

TEXT store<>(SB), NOSPLIT|NOFRAME, $0
	OWN(DI, R9)
	SHLQ     $2, R8
	VPCMPEQD Y0, Y0, Y0
	VPSLLD   $24, Y0, Y0
	MOVQ     DI, DX
	MOVQ     R9, R10
	JMP      copy<>(SB)

// The processor does not foresee a walk down a narrow batch, so each line of the
// texture asks for its place in the batch to the right.
#define LINE(at) \
	PREFETCHT1 (256+at)(DX) \
	VPOR       (at)(SI), Y0, Y1 \
	VPOR       (32+at)(SI), Y0, Y2 \
	VMOVDQU    Y1, (at)(DI) \
	VMOVDQU    Y2, (32+at)(DI)

// copy goes from SI to DI with strides R8 and R9, and sets the bits of Y0. DX and
// R10 are whichever of the two is the texture.
TEXT copy<>(SB), NOSPLIT|NOFRAME, $0
	MOVQ Batch_Width(R13), BX

row:
	CMPQ BX, $const_Lanes
	JNE  narrow
	LINE(0)
	LINE(64)
	LINE(128)
	LINE(192)

copied:
	ADDQ R8, SI
	ADDQ R9, DI
	ADDQ R10, DX
	DECQ CX
	JNZ  row
	RET

narrow:
	MOVQ BX, AX

pixel:
	VMOVD -4(SI)(AX*4), X1
	VPOR  X0, X1, X1
	VMOVD X1, -4(DI)(AX*4)
	DECQ  AX
	JNZ   pixel
	JMP   copied

#define SPREAD(at) \
	VBROADCASTSS (SI), Y0 \
	VMOVUPS      Y0, (at)(DI) \
	VMOVUPS      Y0, (32+at)(DI)

TEXT spread<>(SB), NOSPLIT|NOFRAME, $0
	MOVQ Batch_FirstLane(R13), AX
	LEAQ (SI)(AX*4), SI
	MOVQ $1, R8
	ROWS(SPREAD)

// LOCATE is textureAxis.locate.
#define LOCATE(coordinates, scale, bias, most, lastPair, pixel, beyond) \
	VMULPS     (coordinates)(AX*1), scale, beyond \
	VADDPS     bias, beyond, beyond \
	VMAXPS     Y15, beyond, beyond \
	VMINPS     most, beyond, beyond \
	VCVTTPS2DQ beyond, beyond \
	VPSRLD     $8, beyond, pixel \
	VPMINSD    lastPair, pixel, pixel \
	VPSLLD     $8, pixel, Y4 \
	VPSUBD     Y4, beyond, beyond

// FIRSTPAIR puts a lane's two upper pixels in top, and the lower in bottom. PAIR does so in one quarter.
#define FIRSTPAIR(lane, top, bottom) \
	MOVL  (4*lane)(R14)(AX*1), R8 \
	VPBROADCASTQ (R9)(R8*1), top \
	VPBROADCASTQ (R10)(R8*1), bottom

#define PAIR(lane, quarter, top, bottom) \
	FIRSTPAIR(lane, Y4, Y5) \
	VPBLENDD $(3<<(2*quarter)), Y4, top, top \
	VPBLENDD $(3<<(2*quarter)), Y5, bottom, bottom

// WEIGH weighs one byte of the four pixels, if it is wanted. Each word of top and
// bottom has two bytes of a pixel, and PICK leaves one of them.
#define WEIGH(k, PICK, top, bottom, skip) \
	MOVL      (Instruction_Dst+4*k)(R11), R8 \
	TESTL     R8, R8 \
	JZ        skip \
	PICK(top, Y8) \
	PICK(bottom, Y9) \
	VPMADDWD  Y6, Y8, Y8 \
	VPMADDWD  Y7, Y9, Y9 \
	VPADDD    Y9, Y8, Y8 \
	VCVTDQ2PS Y8, Y8 \
	VMULPS    Y12, Y8, Y8 \
	VMOVUPS   Y8, (DI)(R8*4) \
skip:

#define LOW(words, y) VPAND Y13, words, y
#define HIGH(words, y) VPSRLW $8, words, y

TABLE(pairUp, 0x0706030205040100, 0x0f0e0b0a0d0c0908)

// sample takes each row in two passes, since one would be too long a chain for the
// processor to overlap. The first leaves offsets and weights in the batch's taps.
TEXT sample<>(SB), NOSPLIT|NOFRAME, $0
	TEXTURE(DX)
	MOVQ    Batch_Memory(R13), DI
	MOVQ    Texture_pix(DX), R9
	MOVLQSX (Texture_y+textureAxis_next)(DX), R10
	ADDQ    R9, R10
	VPXOR   Y15, Y15, Y15
	LEAQ    (Batch_taps+63)(R13), R14
	ANDQ    $~63, R14

row:
	VBROADCASTSS (Texture_x+textureAxis_scale)(DX), Y5
	VBROADCASTSS (Texture_x+textureAxis_bias)(DX), Y6
	VBROADCASTSS (Texture_x+textureAxis_most)(DX), Y7
	VPBROADCASTD (Texture_x+textureAxis_lastPair)(DX), Y8
	VBROADCASTSS (Texture_y+textureAxis_scale)(DX), Y9
	VBROADCASTSS (Texture_y+textureAxis_bias)(DX), Y10
	VBROADCASTSS (Texture_y+textureAxis_most)(DX), Y11
	VPBROADCASTD (Texture_y+textureAxis_lastPair)(DX), Y12
	VPBROADCASTD Texture_stride(DX), Y13
	EVERY_LANE($0x8000, X14, Y14)
	XORL         AX, AX

locate:
	LOCATE(SI, Y5, Y6, Y7, Y8, Y0, Y1)
	LOCATE(BX, Y9, Y10, Y11, Y12, Y2, Y3)
	VPMULLD  Y13, Y2, Y2
	VPSLLD   $2, Y0, Y0
	VPADDD   Y2, Y0, Y0
	VMOVDQU  Y0, (R14)(AX*1)
	VPSLLD   $7, Y1, Y4                     // each lane has two words: 128 times the left share, and the right
	VPSLLD   $23, Y1, Y1
	VPSUBD   Y4, Y14, Y4
	VPOR     Y4, Y1, Y1
	VPSLLD   $7, Y3, Y4                     // 128 times the lower share, in both
	VPSLLD   $23, Y3, Y3
	VPOR     Y4, Y3, Y3
	VPMULHUW Y1, Y3, Y3
	VPSRLW   $1, Y1, Y1
	VPSUBW   Y3, Y1, Y1
	VMOVDQU  Y1, 256(R14)(AX*1)
	VMOVDQU  Y3, 512(R14)(AX*1)
	ADDL     $32, AX
	CMPL     AX, $256
	JNE      locate

	EVERY_LANE($0x34808081, X12, Y12)         // 1/255/2^14
	EVERY_LANE($0x00ff00ff, X13, Y13)
	VBROADCASTI128 pairUp<>(SB), Y14
	XORL           AX, AX

weigh:
	FIRSTPAIR(0, Y0, Y2)
	PREFETCHT1 256(R10)(R8*1)
	PAIR(1, 1, Y0, Y2)
	PAIR(4, 2, Y0, Y2)
	PAIR(5, 3, Y0, Y2)
	FIRSTPAIR(2, Y1, Y3)
	PAIR(3, 1, Y1, Y3)
	PAIR(6, 2, Y1, Y3)
	PAIR(7, 3, Y1, Y3)
	VPSHUFB Y14, Y0, Y0
	VPSHUFB Y14, Y1, Y1
	VPSHUFB Y14, Y2, Y2
	VPSHUFB Y14, Y3, Y3
	VSHUFPS $0x88, Y1, Y0, Y4               // the first two bytes of each pixel
	VSHUFPS $0x88, Y3, Y2, Y5
	VSHUFPS $0xdd, Y1, Y0, Y0               // the last two
	VSHUFPS $0xdd, Y3, Y2, Y2
	VMOVDQU 256(R14)(AX*1), Y6
	VMOVDQU 512(R14)(AX*1), Y7
	WEIGH(0, LOW, Y4, Y5, no0)
	WEIGH(1, HIGH, Y4, Y5, no1)
	WEIGH(2, LOW, Y0, Y2, no2)
	WEIGH(3, HIGH, Y0, Y2, no3)
	ADDQ    $32, DI
	ADDL    $32, AX
	CMPL    AX, $256
	JNE     weigh

	MOVL Instruction_Step(R11), AX
	LEAQ (SI)(AX*4), SI
	MOVL Instruction_Step+4(R11), AX
	LEAQ (BX)(AX*4), BX
	DECQ CX
	JNZ  row
	RET
