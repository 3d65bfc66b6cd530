// Package parallel shares the rows of a frame among cores, without allocating.
package parallel

import (
	"cmp"
	"fmt"
	"image"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"
)

// Height is how many rows a core usually takes at a time.
const Height = 16

// Cores returns how many cores are worth using on a frame, if each is to have about so many pixels.
func Cores(size image.Point, pixelsEach int) int {
	return min(runtime.GOMAXPROCS(0), 1+size.X*size.Y/pixelsEach)
}

// A Painter draws the rows from top up to bottom, with working space of its own.
type Painter func(top, bottom int)

// A Crew draws one frame at a time. It must not be copied once it has.
type Crew struct {
	NewPainter func() Painter
	Height     int // if not the usual

	workers  []func()
	rows     int
	nextRow  atomic.Int64
	finished sync.WaitGroup
	failure  atomic.Value // a worker's panic
}

// Draw has every row drawn once, on a number of cores that is at least 1. A painter's panic is raised again
// in the caller, who may recover from it, as the plug-in does.
func (c *Crew) Draw(rows, cores int) {
	for len(c.workers) < cores {
		paint := c.NewPainter()
		c.workers = append(c.workers, func() { c.work(paint) })
	}
	c.rows = rows
	c.nextRow.Store(0)
	c.finished.Add(cores)
	for _, worker := range c.workers[1:cores] {
		go worker()
	}
	c.workers[0]()
	c.finished.Wait()
	if failure := c.failure.Load(); failure != nil {
		c.failure = atomic.Value{}
		panic(failure)
	}
}

func (c *Crew) work(paint Painter) {
	defer c.finished.Done()
	defer func() {
		if failure := recover(); failure != nil {
			c.failure.Store(fmt.Sprintf("%v\n%s", failure, debug.Stack()))
		}
	}()
	for height := cmp.Or(c.Height, Height); ; {
		top := int(c.nextRow.Add(int64(height))) - height
		if top >= c.rows {
			return
		}
		paint(top, min(top+height, c.rows))
	}
}
