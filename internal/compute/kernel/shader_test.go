package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

const testRows = 3

// awkward returns a number, and often one at which processors might differ.
func awkward(r *rand.Rand) float32 {
	switch r.IntN(4) {
	case 0:
		odd := []float64{0, math.Copysign(0, -1), 1, -1, 0.5, 1e-40, 3e38, math.Inf(1), math.Inf(-1), math.NaN()}
		return float32(odd[r.IntN(len(odd))])
	case 1:
		return math.Float32frombits(r.Uint32())
	case 2:
		return r.Float32()*300 - 150
	}
	return r.Float32()*1.2 - 0.1
}

func TestShaderKernelsMatchPlainGo(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for op := range Ops {
		for range 60 {
			width, height := 2+r.IntN(2*Lanes), testRows+r.IntN(5)
			if op == OpSample {
				height = 1 + r.IntN(9)
			}
			stride := 4*width + r.IntN(9)
			pix, memory := make([]uint8, (height-1)*stride+4*width), make([]float32, 8*testRows*Lanes)
			for i := range pix {
				pix[i] = uint8(r.Uint32())
			}
			for i := range memory {
				memory[i] = awkward(r)
			}
			in := Instruction{Op: op, Texture: 1, Numbers: [3]float32{awkward(r), awkward(r), awkward(r)}}
			for k := range in.Src {
				in.Src[k], in.Step[k] = int32((1+k)*testRows*Lanes), int32(r.IntN(2)*Lanes)
			}
			for k := range in.Dst {
				in.Dst[k] = int32((4 + k) * testRows * Lanes * r.IntN(2))
			}
			if in.Step[0] != 0 && op != OpSpread && r.IntN(2) == 0 {
				in.Dst[0] = in.Src[0]
			}
			plain := Batch{Memory: memory, Rows: 1 + r.IntN(testRows), FirstLane: r.IntN(9), X: r.IntN(width)}
			plain.Width, plain.Y = min(Lanes, width-plain.X), max(0, height-testRows)
			plain.Textures = []Texture{{}, NewTexture(pix, stride, width, height)}
			fast := plain
			fast.Memory = slices.Clone(memory)
			fast.Textures = []Texture{{}, NewTexture(slices.Clone(pix), stride, width, height)}
			plain.runPlain([]Instruction{in})
			fast.Run([]Instruction{in})
			for i, want := range memory {
				if got := fast.Memory[i]; math.Float32bits(got) != math.Float32bits(want) && (got == got || want == want) {
					t.Fatalf("%s: lane %d is %g, want %g", op.Name(), i, got, want)
				}
			}
			if !slices.Equal(pix, fast.Textures[1].pix) {
				t.Fatalf("%s: the textures differ", op.Name())
			}
		}
	}
}

func TestShaderFunctionsAreAccurate(t *testing.T) {
	for _, c := range []struct {
		op        Op
		truth     func(a float64) float64
		low, high float64
	}{
		{OpSin, math.Sin, -1000, 1000},
		{OpCos, math.Cos, -1000, 1000},
		{OpExp2, math.Exp2, -100, 100},
		{OpLog2, math.Log2, 1e-6, 3},
		{OpLog2, math.Log2, 3, 1e30},
		{OpAtan, func(a float64) float64 { return math.Atan2(a, -0.75) }, -30, 30},
	} {
		for i := range 20001 {
			a := float32(c.low + (c.high-c.low)*float64(i)/20000)
			got, want := float64(c.op.Of(a, -0.75, 0)), c.truth(float64(a))
			if math.Abs(got-want) > 5e-7*max(1, math.Abs(want)) {
				t.Fatalf("%s(%g) = %g, want %g", c.op.Name(), a, got, want)
			}
		}
	}
	// Shaders count on these being exact.
	got := []float32{opSin(0), opSin(math.Pi / 2), opCos(0), opCos(math.Pi), opExp2(3), opLog2(1), opLog2(8), opAtan(0, 0)}
	if want := []float32{0, 1, 1, -1, 8, 0, 3, 0}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func BenchmarkShaderKernels(b *testing.B) {
	const rows = 8
	s := Batch{Memory: make([]float32, 8*rows*Lanes), Rows: rows, Width: Lanes}
	s.Textures = []Texture{NewTexture(make([]uint8, 4*Lanes*rows), 4*Lanes, Lanes, rows)}
	for i := range s.Memory {
		s.Memory[i] = float32(1+i%Lanes) / Lanes
	}
	for op := range Ops {
		in := Instruction{
			Op: op, Dst: [4]int32{3 * rows * Lanes, 4 * rows * Lanes, 5 * rows * Lanes},
			Src: [3]int32{0, rows * Lanes, 2 * rows * Lanes}, Step: [3]int32{Lanes, Lanes, Lanes},
		}
		code := slices.Repeat([]Instruction{in}, 20)
		b.Run(op.Name(), func(b *testing.B) {
			for b.Loop() {
				s.Run(code)
			}
			b.ReportMetric(b.Elapsed().Seconds()*1000/float64(b.N*len(code)*rows*Lanes)*1920*1080, "ms/1080p")
		})
	}
}
