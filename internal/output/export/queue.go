package export

import (
	"image"
	"runtime"
	"sync"
)

// queueMemory is about what the frames that are being compressed may take, in bytes.
const queueMemory = 512 << 20

// A queue compresses frames on every core, and hands back their bytes in order.
type queue struct {
	write   func(compressed []byte) error // is called by add and drain
	most    int
	waiting []chan compressed
	spare   sync.Pool
	size    image.Point
}

type compressed struct {
	data []byte
	err  error
}

func newQueue(size image.Point, write func([]byte) error) *queue {
	const bytesEach = 12 // of a pixel: its copy, and a buffer that grows by doubling
	// With a frame to spare for each core, none is idle while the oldest is waited for.
	most := min(2*runtime.GOMAXPROCS(0), queueMemory/(bytesEach*size.X*size.Y))
	return &queue{write: write, most: max(1, most), size: size}
}

// add calls fill with a picture that holds anything, and then has that compressed in the background.
func (q *queue) add(fill func(*image.RGBA), compress func(*image.RGBA) ([]byte, error)) error {
	if err := q.drain(q.most - 1); err != nil {
		return err
	}
	picture, ok := q.spare.Get().(*image.RGBA)
	if !ok {
		picture = image.NewRGBA(image.Rectangle{Max: q.size})
	}
	fill(picture)
	result := make(chan compressed, 1)
	q.waiting = append(q.waiting, result)
	go func() {
		data, err := compress(picture)
		q.spare.Put(picture)
		result <- compressed{data, err}
	}()
	return nil
}

// drain writes frames until so many are left.
func (q *queue) drain(left int) error {
	for len(q.waiting) > left {
		oldest := <-q.waiting[0]
		q.waiting = q.waiting[1:]
		if oldest.err != nil {
			return oldest.err
		}
		if err := q.write(oldest.data); err != nil {
			return err
		}
	}
	return nil
}
