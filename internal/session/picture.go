package session

import (
	"image"
	"time"

	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/compute/timing"
)

// stillAfter is how long without a frame means that nothing is moving.
const stillAfter = 50 * time.Millisecond

// Picture draws what the show shows, in R, G, B, A and with its corner at 0, 0.
func (s *Session) Picture() *image.RGBA {
	s.lock.Lock()
	view := s.show.Facts(s.moment).View
	picture := view.Canvas()
	s.show.Draw(picture, timing.Never, s.moment)
	s.drawn = timing.Never
	s.lock.Unlock()
	return plain(picture, view)
}

// NextPicture is Picture for a goroutine that does not draw. While the show moves
// it copies the next frame, which drawing one more would make late.
func (s *Session) NextPicture() *image.RGBA {
	view, copied := s.Status().View, make(chan struct{})
	picture := view.Canvas()
	pixels.Blacken(picture, picture.Rect) // fresh memory is slow the first time, so that is not left to a frame
	s.lock.Lock()
	s.waiting[picture] = copied
	s.lock.Unlock()
	select {
	case <-copied:
		return plain(picture, view)
	case <-time.After(stillAfter):
	}
	s.lock.Lock()
	delete(s.waiting, picture)
	s.lock.Unlock()
	return s.Picture()
}

func plain(frame *image.RGBA, view pixels.View) *image.RGBA {
	frame.Rect = frame.Rect.Sub(frame.Rect.Min)
	return view.Order(frame)
}

// handOut copies a frame for those who wait in NextPicture.
func (s *Session) handOut(frame *image.RGBA) {
	for picture, copied := range s.waiting {
		if picture.Rect == frame.Rect {
			pixels.Copy(picture, frame, frame.Rect)
			delete(s.waiting, picture)
			close(copied)
		}
	}
}
