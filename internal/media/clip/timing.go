package clip

import (
	"math"
	"sort"
	"time"
)

// Early is how much sooner a frame shows than it is due, so that an export at the
// clip's own rate never misses one by a rounding.
const Early = 100 * time.Microsecond

// A frameTimes tells when frames show. Their numbers run on from lap to lap.
type frameTimes struct {
	rate       // at which ffmpeg gives them
	count  int // in a lap
	length time.Duration
	starts []time.Duration // of a GIF's frames, which keep no rate
}

func steady(r rate, length time.Duration) *frameTimes {
	if !r.playable() {
		r = rate{maxRate, 1}
	}
	// Matroska rounds a length to milliseconds.
	count := math.Ceil((length - 2*time.Millisecond).Seconds() * r.hertz())
	return &frameTimes{rate: r, count: max(1, int(count)), length: length}
}

func (t *frameTimes) start(frame int) time.Duration {
	lap, frame := time.Duration(frame/t.count)*t.length-Early, frame%t.count
	if t.starts != nil {
		return lap + t.starts[frame]
	}
	return lap + time.Duration(float64(frame)*float64(t.per)/float64(t.frames)*1e9)
}

func (t *frameTimes) frameAt(moment time.Duration) int {
	moment = min(max(0, moment), math.MaxInt64/2)
	first := int((moment+Early)/t.length) * t.count
	return first + sort.Search(t.count, func(i int) bool { return t.start(first+i) > moment }) - 1
}
