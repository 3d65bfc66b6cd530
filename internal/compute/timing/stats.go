package timing

import (
	"fmt"
	"time"
)

const bucketWidth = 10 * time.Microsecond

// Stats sums up what frames cost, in fixed memory: a kiosk draws billions.
type Stats struct {
	frames         int64
	total, slowest time.Duration
	buckets        [250 * time.Millisecond / bucketWidth]int64
}

// Add records one frame.
func (s *Stats) Add(cost time.Duration) {
	s.frames++
	s.total += cost
	s.slowest = max(s.slowest, cost)
	if bucket := int(cost / bucketWidth); bucket < len(s.buckets) {
		s.buckets[bucket]++
	}
}

// String returns the line that -bench and -stats print.
func (s *Stats) String() string {
	p99, seen := s.slowest, int64(0)
	for bucket, frames := range s.buckets {
		if seen += frames; seen*100 >= s.frames*99 {
			p99 = min(p99, time.Duration(bucket+1)*bucketWidth)
			break
		}
	}
	mean := s.total / time.Duration(max(1, s.frames))
	return fmt.Sprintf("frames=%d mean_ms=%.3f p99_ms=%.3f", s.frames, mean.Seconds()*1000, p99.Seconds()*1000)
}
