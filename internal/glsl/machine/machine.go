// Package machine runs a program over the pixels of a frame, on one core.
//
// It cuts an area up, and specialises the program for each part, for as long as that
// pays. A part is drawn in blocks of 64 by 64 pixels, and a block in batches of some
// rows. Each instruction is done for a whole batch: that is long enough for choosing a
// kernel to cost little, and short enough for the registers to stay in the cache.
package machine

import (
	"image"
	"math"
	"slices"

	"github.com/fxdemo/fxdemo/internal/compute/kernel"
	"github.com/fxdemo/fxdemo/internal/glsl/ir"
	"github.com/fxdemo/fxdemo/internal/glsl/specialise"
	"github.com/fxdemo/fxdemo/internal/glsl/token"
)

// MaxSteps is how many operations a pixel may take in loops.
const MaxSteps = 100_000

// The size of a cell, which is the smallest part that an area is cut into.
const (
	CellWidth  = lanes
	CellHeight = 16
)

// A Frame is what a program is run on. Places in it are counted from the corner of
// its textures, which may be only a tile of the stage.
type Frame struct {
	Textures []kernel.Texture
	Stage    image.Point // its size
	Corner   image.Point // of the tile, on the stage
	Time     float32
	// Levels returns the range of the schema in an area of whole cells. It is nil if there is none.
	Levels func(area image.Rectangle) specialise.Range
}

func (f *Frame) u(x int) float32 { return (float32(f.Corner.X+x) + 0.5) / float32(f.Stage.X) }

func (f *Frame) v(y int) float32 { return (float32(f.Stage.Y-f.Corner.Y-y) - 0.5) / float32(f.Stage.Y) }

// Inputs returns the ranges of a program's inputs in an area.
func (f *Frame) Inputs(area image.Rectangle) specialise.Inputs {
	in := specialise.Inputs{
		U:    specialise.Range{Low: f.u(area.Min.X), High: f.u(area.Max.X - 1)},
		V:    specialise.Range{Low: f.v(area.Max.Y - 1), High: f.v(area.Min.Y)},
		Time: specialise.Exactly(f.Time),
	}
	if f.Levels != nil {
		in.Level = f.Levels(area)
	}
	return in
}

// A Machine is one core's working space. It grows with the programs that it meets.
type Machine struct {
	// Work adds up what has been drawn, in units of one addition for one pixel.
	Work int64
	// Runaway is the place of a loop that took more than MaxSteps, once Draw has failed.
	Runaway token.Pos

	specialiser specialise.Specialiser
	parts       [16]ir.Program // for ever smaller areas
	plan        plan
	batch       kernel.Batch
	steps       [lanes][lanes]int32 // of each pixel of the batch
}

// Draw stores a program's pixels for an area that starts at the corner of a cell. It gives
// up, and returns false, if a loop runs away.
func (m *Machine) Draw(program *ir.Program, f *Frame, area image.Rectangle) bool {
	m.batch.Textures = f.Textures
	return m.divide(program, f, area, 0)
}

const (
	// Specialising an instruction takes about as long as an addition does for so many pixels.
	specialising = 400
	// An area is cut up if drawing it would take this many times as long as specialising for it.
	worthCutting = 36
)

func (m *Machine) divide(whole *ir.Program, f *Frame, area image.Rectangle, depth int) bool {
	program := &m.parts[depth]
	undecided := m.specialiser.Run(program, whole, f.Inputs(area))
	m.Work += int64(specialising * len(whole.Code))

	first, second := halve(area, undecided)
	if second.Empty() || depth+1 == len(m.parts) ||
		m.plan.sort(program)*area.Dx()*area.Dy() < worthCutting*specialising*len(program.Code) {
		m.plan.make(program)
		return m.blocks(f, area)
	}
	return m.divide(program, f, first, depth+1) && m.divide(program, f, second, depth+1)
}

// halve cuts an area between two cells, along one of some axes. If it cannot, the second part is empty.
func halve(area image.Rectangle, axes specialise.Axes) (first, second image.Rectangle) {
	columns, rows := (area.Dx()+CellWidth-1)/CellWidth, (area.Dy()+CellHeight-1)/CellHeight
	first, second = area, area
	switch across, down := axes&specialise.Across != 0 && columns > 1, axes&specialise.Down != 0 && rows > 1; {
	case across && (!down || 2*columns > rows):
		first.Max.X = area.Min.X + columns/2*CellWidth
		second.Min.X = first.Max.X
	case down:
		first.Max.Y = area.Min.Y + rows/2*CellHeight
		second.Min.Y = first.Max.Y
	default:
		second = image.Rectangle{}
	}
	return first, second
}

// blocks runs the plan over an area.
func (m *Machine) blocks(f *Frame, area image.Rectangle) bool {
	p, s := &m.plan, &m.batch
	if len(s.Memory) < p.memory {
		s.Memory = make([]float32, max(2*p.memory, 1<<14))
	}
	for _, n := range p.numbers {
		s.Memory[n.register] = n.value
	}
	m.once(p.code[never])
	for top := area.Min.Y; top < area.Max.Y; top += lanes {
		bottom := min(top+lanes, area.Max.Y)
		for i := range bottom - top {
			s.Memory[vLine+i] = f.v(top + i)
		}
		m.once(p.code[perRow])
		for s.X = area.Min.X; s.X < area.Max.X; s.X += lanes {
			s.Width = min(lanes, area.Max.X-s.X)
			for i := range lanes {
				s.Memory[uLine+i] = f.u(s.X + i)
			}
			m.once(p.code[perColumn])
			for s.Y = top; s.Y < bottom; s.Y += p.rows {
				if s.Rows, s.FirstLane = min(p.rows, bottom-s.Y), s.Y-top; !m.pixels() {
					return false
				}
			}
		}
	}
	m.Work += int64(cost(p.code[perPixel]) * area.Dx() * area.Dy())
	return true
}

// once runs code on one line of lanes.
func (m *Machine) once(code []kernel.Instruction) {
	m.batch.Rows, m.batch.FirstLane = 1, 0
	m.batch.Run(code)
}

// pixels runs the pixels' code on the batch. Each loop goes round until no lane is running.
func (m *Machine) pixels() bool {
	code, loops := m.plan.code[perPixel], m.plan.loops
	at, steps := 0, 0 // of the whole batch, which no pixel can have passed
	for i := 0; i < len(loops); {
		l := &loops[i]
		m.batch.Run(code[at:l.end])
		if !m.running(l) {
			at, l.turns, i = l.end, 0, i+1
			continue
		}
		if l.turns, steps = l.turns+1, steps+l.end-l.start; steps > MaxSteps && m.charge(l, steps) {
			m.Runaway = slices.MaxFunc(loops, func(a, b loop) int { return a.turns - b.turns }).pos
			return false
		}
		m.Work += int64(cost(code[l.start:l.end]) * m.batch.Width * m.batch.Rows)
		for at = l.start; i > 0 && loops[i-1].end > at; { // the loops within it come again
			i--
		}
	}
	m.batch.Run(code[at:])
	return true
}

// charge counts a turn against each pixel that takes it, and reports whether one has had too many. Counting
// starts only when the batch has passed the limit, since it is slow.
func (m *Machine) charge(l *loop, steps int) (over bool) {
	turn := l.end - l.start
	if steps-turn <= MaxSteps {
		clear(m.steps[:])
	}
	for row := range m.batch.Rows {
		for i, lane := range m.batch.Memory[int(l.running)+row*lanes:][:m.batch.Width] {
			if math.Float32bits(lane)<<1 != 0 {
				m.steps[row][i] += int32(turn)
				over = over || m.steps[row][i] > MaxSteps
			}
		}
	}
	return over
}

func (m *Machine) running(l *loop) bool {
	for row := range m.batch.Rows {
		for _, lane := range m.batch.Memory[int(l.running)+row*lanes:][:m.batch.Width] {
			if math.Float32bits(lane)<<1 != 0 {
				return true
			}
		}
	}
	return false
}

// costs are how much longer than an addition some kernels take.
var costs = [ir.Exit + 1]int{
	kernel.OpFetch: 3, kernel.OpStore: 3, kernel.OpSample: 22, kernel.OpPack: 3,
	kernel.OpDiv: 1, kernel.OpSqrt: 2, kernel.OpSelect: 1, kernel.OpMix: 1, kernel.OpSmooth: 2,
	kernel.OpSin: 7, kernel.OpCos: 7, kernel.OpExp2: 5, kernel.OpLog2: 5, kernel.OpAtan: 10,
}

func cost(code []kernel.Instruction) (sum int) {
	for i := range code {
		sum += 1 + costs[code[i].Op]
	}
	return sum
}
