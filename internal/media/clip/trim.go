package clip

import (
	"fmt"
	"time"
)

// Trim returns the part of a video that begins some way in and lasts so long. To
// Open it is a clip like any other. A GIF is never trimmed.
func (i Info) Trim(start, length time.Duration) (Info, error) {
	switch {
	case i.starts != nil || length == i.Length:
		return i, nil
	case start >= i.Length:
		return i, fmt.Errorf("its start, %v, is past its end, %v", start, i.Length.Round(time.Second/100))
	}
	i.origin += start.Seconds()
	i.trimmed += start
	i.Length, i.frameTimes = length, steady(i.frames, i.per, length)
	return i, nil
}

// Origin returns the first frame's timestamp, by which its sound is found.
func (i Info) Origin() time.Duration { return time.Duration(i.origin * float64(time.Second)) }
