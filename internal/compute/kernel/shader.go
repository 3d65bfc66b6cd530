package kernel

import (
	"encoding/binary"
	"math"
)

// Lanes is how many pixels are in a row of a shader's register.
const Lanes = 64

// An Op is an operation on every lane of a register. These four move pixels about.
// The rest, from shader_table.go, are arithmetic.
type Op uint8

const (
	// OpFetch reads the batch's own pixels from a texture, each into the bits of a lane.
	OpFetch Op = iota
	// OpStore writes the pixels a to the batch's place in a texture, and makes them opaque.
	OpStore
	// OpSample reads a texture at (a, b), bilinearly and clamped to its edge. (0, 0) is its
	// bottom left corner and (1, 1) its top right. Each byte goes to its own Dst, from 0 to 1.
	OpSample
	// OpSpread fills each row with one lane of a, from the batch's FirstLane on.
	OpSpread

	firstArithmetic
)

// An Instruction is an Op on registers, which are places in a Batch's memory. The
// rows of a result follow one another. A result may take the place of an operand.
type Instruction struct {
	Op      Op
	Texture uint8
	Dst     [4]int32 // only OpSample has more than one, and leaves out those that are 0
	Src     [3]int32
	Step    [3]int32 // from one row of an operand to the next: Lanes, or 0 if all are alike
	Numbers [3]float32
}

// A Batch is a few rows of up to Lanes pixels, and what a shader needs to draw them.
type Batch struct {
	Memory      []float32
	Textures    []Texture
	X, Y        int // of its first pixel, in a texture that is fetched or stored
	Width, Rows int // the lanes beyond the width are worked out, but never fetched or stored
	FirstLane   int

	// The working space of OpSample in AVX2, with room to align it.
	taps [3*Lanes + 16]uint32 //nolint:unused // only assembly uses it
}

// A Texture is a picture of four bytes a pixel, of less than 2 GB.
type Texture struct {
	pix    []uint8
	stride int
	x, y   textureAxis
}

// A textureAxis turns a coordinate into a place in 256ths of a pixel, from the
// centre of the first pixel.
type textureAxis struct {
	scale, bias, most float32
	lastPair          int32 // the last pixel that has one after it
	next              int32 // bytes to the pixel after, or 0 if there is only one
}

// NewTexture returns the texture of a picture that is not empty.
func NewTexture(pix []uint8, stride, width, height int) Texture {
	axis := func(pixels, step int, scale, bias float32) textureAxis {
		const centre = -128 + 0.5 // the half rounds
		return textureAxis{
			scale: scale, bias: bias + centre, most: float32(256 * (pixels - 1)),
			lastPair: int32(max(0, pixels-2)), next: int32(min(1, pixels-1) * step),
		}
	}
	return Texture{
		pix: pix[:(height-1)*stride+4*width], stride: stride,
		x: axis(width, 4, float32(256*width), 0),
		y: axis(height, stride, float32(-256*height), float32(256*height)),
	}
}

// Run does each instruction on all of the batch. Only plain Go checks that the
// registers are in its memory, and the batch in its textures.
func (s *Batch) Run(code []Instruction) {
	if useSIMD && len(code) > 0 && !s.narrow() {
		runShader(s, &code[0], len(code))
	} else {
		s.runPlain(code)
	}
}

//go:noescape
func runShader(s *Batch, code *Instruction, count int)

// narrow reports a texture that is one pixel wide. The assembly reads pixels in pairs.
func (s *Batch) narrow() bool {
	for i := range s.Textures {
		if t := &s.Textures[i]; t.x.next == 0 && t.pix != nil {
			return true
		}
	}
	return false
}

func (s *Batch) runPlain(code []Instruction) {
	for i := range code {
		in := &code[i]
		for row := range s.Rows {
			operand := func(k int) *[Lanes]float32 { return s.row(in.Src[k], row*int(in.Step[k])) }
			dst := s.row(in.Dst[0], row*Lanes)
			switch in.Op {
			case OpFetch:
				for x, pix := 0, s.own(in, row); x < s.Width; x++ {
					dst[x] = math.Float32frombits(binary.LittleEndian.Uint32(pix[4*x:]))
				}
			case OpStore:
				pix := s.own(in, row)
				for x, pixel := range operand(0)[:s.Width] {
					binary.LittleEndian.PutUint32(pix[4*x:], math.Float32bits(pixel)|0xff<<24)
				}
			case OpSample:
				s.sample(in, row, operand(0), operand(1))
			case OpSpread:
				value := s.Memory[int(in.Src[0])+s.FirstLane+row]
				for x := range dst {
					dst[x] = value
				}
			default:
				in.onRow(dst, operand(0), operand(1), operand(2))
			}
		}
	}
}

func (s *Batch) row(register int32, offset int) *[Lanes]float32 {
	return (*[Lanes]float32)(s.Memory[int(register)+offset:])
}

// own returns a row of the batch's own pixels in an instruction's texture.
func (s *Batch) own(in *Instruction, row int) []uint8 {
	t := &s.Textures[in.Texture]
	return t.pix[(s.Y+row)*t.stride+4*s.X:][:4*s.Width]
}

// sample weighs four pixels in 14 bits. The weights' sum is exact, so a flat
// colour stays as it is.
func (s *Batch) sample(in *Instruction, row int, u, v *[Lanes]float32) {
	t := &s.Textures[in.Texture]
	for lane := range Lanes {
		x, right := t.x.locate(u[lane])
		y, down := t.y.locate(v[lane])
		top := t.pix[y*t.stride+4*x:]
		bottom := top[t.y.next:]
		c, d := (256-right)*down>>2, right*down>>2
		a, b := (256-right)<<6-c, right<<6-d
		for k, dst := range in.Dst {
			if dst != 0 {
				next := k + int(t.x.next)
				sum := a*int32(top[k]) + b*int32(top[next]) + c*int32(bottom[k]) + d*int32(bottom[next])
				s.Memory[int(dst)+row*Lanes+lane] = float32(sum) * (1.0 / 255 / (1 << 14))
			}
		}
	}
}

// locate returns a pixel, and how many 256ths of the way to the next a coordinate is.
func (a *textureAxis) locate(coordinate float32) (pixel int, beyond int32) {
	place := int32(opClamp(opMulAdd(coordinate, a.scale, a.bias), 0, a.most))
	first := min(place>>8, a.lastPair)
	return int(first), place - first<<8
}
