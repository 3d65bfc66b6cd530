package machine

import (
	"encoding/binary"
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/fxdemo/fxdemo/internal/compute/kernel"
	"github.com/fxdemo/fxdemo/internal/glsl/ir"
	"github.com/fxdemo/fxdemo/internal/testkit"
)

// randomCode returns straight code that uses any arithmetic, and often meets infinity and NaN.
func randomCode(r *rand.Rand) *ir.Program {
	b := ir.NewBuilder()
	values := append([]ir.Value{ir.U, ir.V, ir.Time}, b.Sample(ir.FromTexture, ir.U, ir.V)[r.IntN(3)])
	pick := func() ir.Value {
		switch r.IntN(8) {
		case 0:
			return b.Number([]float32{0, 1, -1, 0.5, 2, 7, 40, 1e30}[r.IntN(8)])
		case 1:
			return b.Number(float32(r.NormFloat64()))
		case 2, 3:
			return values[r.IntN(len(values))]
		}
		return values[max(0, len(values)-1-r.IntN(4))]
	}
	for range 3 + r.IntN(40) {
		op := kernel.OpAdd + kernel.Op(r.IntN(int(kernel.OpAtan-kernel.OpAdd)+1))
		switch op {
		case kernel.OpMulAdd, kernel.OpAffine, kernel.OpLinear: // which only a plan makes, of these
			for range 3 {
				values = append(values, b.Do(kernel.OpAdd+kernel.Op(r.IntN(3)), pick(), pick()))
			}
		case kernel.OpSelect:
			values = append(values, b.Select(b.Less(pick(), pick()), pick(), pick()))
		default:
			values = append(values, b.Do(op, []ir.Value{pick(), pick(), pick()}[:op.Operands()]...))
		}
	}
	magnified := b.Do(kernel.OpFract, b.Mul(pick(), b.Number(4096))) // so that the last bits show
	return b.Finish(b.Pack(values[len(values)-1], pick(), magnified))
}

// Specialising, sorting by rate, fusing and sharing registers must not change a byte.
func TestDrawingIsThatOfOnePixelAtATime(t *testing.T) {
	const width, height = 150, 40
	r, from, dst := rand.New(rand.NewPCG(3, 4)), testkit.Noise(width, height, 1), testkit.Noise(width, height, 2)
	frame := &Frame{Stage: image.Pt(2000, 900), Textures: make([]kernel.Texture, ir.FixedTextures)}
	frame.Textures[ir.FromTexture] = kernel.NewTexture(from.Pix, from.Stride, width, height)
	frame.Textures[ir.FrameTexture] = kernel.NewTexture(dst.Pix, dst.Stride, width, height)
	var m Machine
	for range 3000 {
		program := randomCode(r)
		frame.Corner, frame.Time = image.Pt(r.IntN(2000-width), r.IntN(900-height)), r.Float32()
		m.Draw(program, frame, dst.Rect)
		values := make([]float32, len(program.Code))
		for range 60 {
			x, y := min(r.IntN(width+20), width-1), max(0, r.IntN(height+5)-5)
			values[ir.U], values[ir.V], values[ir.Time] = frame.u(x), frame.v(y), frame.Time
			for i, in := range program.Code {
				switch _, channel := in.Texture(); {
				case in.Op == ir.Constant:
					values[i] = in.Number()
				case in.Op == kernel.OpSample:
					values[i] = float32(from.Pix[from.PixOffset(x, y)+channel]) * (1.0 / 255)
				case in.Arithmetic():
					values[i] = in.Op.Of(values[in.Args[0]], values[in.Args[1]], values[in.Args[2]])
				}
			}
			got := binary.LittleEndian.Uint32(dst.Pix[dst.PixOffset(x, y):])
			want := math.Float32bits(values[program.Result]) | 0xff<<24
			if got != want {
				t.Fatalf("at u=%g v=%g time=%g: got %x, want %x of\n%s", frame.u(x), frame.v(y), frame.Time, got, want, program)
			}
		}
	}
}
