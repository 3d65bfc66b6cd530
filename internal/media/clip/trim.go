package clip

import (
	"fmt"
	"image"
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
	i.Length, i.frameTimes = length, steady(i.rate, length)
	return i, nil
}

// Origin returns the first frame's timestamp, by which its sound is found.
func (i Info) Origin() time.Duration { return time.Duration(i.origin * float64(time.Second)) }

// Crop returns a part of each frame as a clip of its own. The part is given in halves of the frame.
func (i Info) Crop(halves image.Rectangle) Info {
	const crop = "crop=iw*%d/2:ih*%d/2:iw*%d/2:ih*%d/2,"
	i.source.filters += fmt.Sprintf(crop, halves.Dx(), halves.Dy(), halves.Min.X, halves.Min.Y)
	i.source.size = image.Pt(i.source.size.X*halves.Dx()/2, i.source.size.Y*halves.Dy()/2)
	i.Size = image.Pt(max(1, i.Size.X*halves.Dx()/2), max(1, i.Size.Y*halves.Dy()/2))
	return i
}
