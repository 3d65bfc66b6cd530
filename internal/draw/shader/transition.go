package shader

import (
	"fmt"
	"image"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"github.com/fxdemo/fxdemo/internal/compute/kernel"
	"github.com/fxdemo/fxdemo/internal/compute/parallel"
	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/draw/move"
	"github.com/fxdemo/fxdemo/internal/glsl"
	"github.com/fxdemo/fxdemo/internal/glsl/ir"
	"github.com/fxdemo/fxdemo/internal/glsl/machine"
	"github.com/fxdemo/fxdemo/internal/glsl/specialise"
	"github.com/fxdemo/fxdemo/internal/glsl/token"
)

// A core takes a patch of the frame at a time.
const patchWidth, patchHeight = 8 * machine.CellWidth, 8 * machine.CellHeight

// A Transition is a program that is ready to draw on one view. It has the Mix and Until of
// transition.Transition, and only one goroutine may use it at a time.
type Transition struct {
	*move.Move
	program *Program
	view    pixels.View
	setup   *glsl.Setup
	code    *ir.Program
	err     error

	frame       machine.Frame
	specialiser specialise.Specialiser
	now         ir.Program // the code for this frame
	patches     []image.Rectangle
	crew        parallel.Crew
	runaway     atomic.Int32 // the token.Pos of a loop that has not ended

	budget      time.Duration // for a frame, unless it is 0
	work, drawn atomic.Int64  // in this frame: machine.Machine's Work, and patches
}

func newTransition(p *Program, view pixels.View, setup *glsl.Setup, code *ir.Program, frame machine.Frame) *Transition {
	t := &Transition{program: p, view: view, setup: setup, code: code, frame: frame}
	t.Move, t.crew.Height, t.crew.NewPainter = move.Of(t.draw), 1, t.newPainter
	for y := 0; y < view.Tile.Dy(); y += patchHeight {
		for x := 0; x < view.Tile.Dx(); x += patchWidth {
			t.patches = append(t.patches, image.Rect(x, y, x+patchWidth, y+patchHeight).Intersect(t.whole()))
		}
	}
	return t
}

func (t *Transition) whole() image.Rectangle { return image.Rectangle{Max: t.view.Tile.Size()} }

// Err returns the *Error of a loop that ran away, or says that a frame was over its budget. From the frame in which
// that happens, the transition is a crossfade, steered as before.
func (t *Transition) Err() error { return t.err }

func (t *Transition) draw(dst, from, to *image.RGBA, progress float64) {
	cost, err := t.try(dst, from, to, progress)
	if err == nil && int(t.drawn.Load()) < len(t.patches) {
		err = fmt.Errorf("%s: a frame takes about %v of CPU, which is too slow to play, though not to export",
			t.program.shader.Name, cost.Round(time.Second))
	}
	if err != nil {
		t.err, t.budget = err, 0
		t.code, _ = crossfade().Program(t.setup)
		t.draw(dst, from, to, progress)
	}
}

// try draws as much of a frame as the budget allows, and estimates the CPU time of all of it.
func (t *Transition) try(dst, from, to *image.RGBA, progress float64) (cost time.Duration, err error) {
	t.work.Store(0)
	t.drawn.Store(0)
	size, textures := t.view.Tile.Size(), t.frame.Textures
	texture := func(p *image.RGBA) kernel.Texture { return kernel.NewTexture(p.Pix, p.Stride, size.X, size.Y) }
	textures[ir.FromTexture], textures[ir.ToTexture], textures[ir.FrameTexture] = texture(from), texture(to), texture(dst)
	t.frame.Time = float32(progress)
	t.specialiser.Run(&t.now, t.code, t.frame.Inputs(t.whole()))
	t.crew.Draw(len(t.patches), min(runtime.GOMAXPROCS(0), len(t.patches)))
	var none kernel.Texture // so the pictures are not kept
	textures[ir.FromTexture], textures[ir.ToTexture], textures[ir.FrameTexture] = none, none, none

	if pos := token.Pos(t.runaway.Swap(0)); pos != 0 {
		err = t.program.shader.Errorf(pos, "this loop does not end within %d operations for a pixel", machine.MaxSteps)
	}
	return t.spent() * time.Duration(len(t.patches)) / time.Duration(max(1, t.drawn.Load())), err
}

var crossfade = sync.OnceValue(func() *glsl.Shader {
	const source = "vec4 transition(vec2 uv) { return mix(getFromColor(uv), getToColor(uv), progress); }"
	shader, _ := glsl.Parse("crossfade", []byte(source))
	return shader
})

func (t *Transition) newPainter() parallel.Painter {
	m := new(machine.Machine)
	return func(patch, _ int) {
		if t.runaway.Load() != 0 || t.budget > 0 && t.spent() > t.budget {
			return
		}
		if m.Work = 0; !m.Draw(&t.now, &t.frame, t.patches[patch]) {
			t.runaway.CompareAndSwap(0, int32(m.Runaway))
		}
		t.work.Add(m.Work)
		t.drawn.Add(1)
	}
}

// spent counts operations, so it gives the same answer on any machine, however busy.
func (t *Transition) spent() time.Duration {
	const addition = 65 // picoseconds for a pixel, with AVX2 at about 3 GHz
	return time.Duration(t.work.Load() * addition / 1000)
}

// Cost draws a few moments, and estimates the CPU time of the slowest frame, on all cores together.
// A loop that runs away at one of those moments shows in Err.
func (t *Transition) Cost() (slowest time.Duration) {
	const enough = 200 * time.Millisecond // of a frame, to judge the rest by
	dst, picture := t.view.Canvas(), t.view.Canvas()
	for i := range picture.Pix {
		picture.Pix[i] = uint8(i * 7)
	}
	defer func(budget time.Duration) { t.budget = budget }(t.budget)
	t.budget = enough
	for _, progress := range []float64{0.1, 0.3, 0.49, 0.7, 0.9} {
		cost, err := t.try(dst, picture, picture, progress)
		if slowest = max(slowest, cost); err != nil {
			t.err = err
			break
		}
	}
	return slowest
}
