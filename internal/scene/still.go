package scene

import (
	"image"
	"image/color"
	"time"

	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/compute/timing"
)

// A Still is a scene that never changes.
type Still struct {
	Picture *image.RGBA // as it is drawn: the tile, in the screen's order
	whole   [1]image.Rectangle
}

// NewStill takes over a picture of the whole stage.
func NewStill(picture *image.RGBA, view pixels.View) *Still {
	return &Still{Picture: view.Adopt(picture)}
}

// Plain returns a scene of one opaque colour.
func Plain(c color.RGBA, view pixels.View) *Still { return &Still{Picture: view.Plain(c)} }

// Draw copies the picture, unless it is there already.
func (s *Still) Draw(dst *image.RGBA, was, _ time.Duration) []image.Rectangle {
	if was != timing.Never {
		return nil
	}
	pixels.Copy(dst, s.Picture, dst.Rect)
	s.whole[0] = dst.Rect
	return s.whole[:]
}

// Until returns Forever.
func (*Still) Until(time.Duration) time.Duration { return timing.Forever }
