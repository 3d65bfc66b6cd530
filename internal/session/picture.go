package session

import (
	"image"
	"time"

	"github.com/fxdemo/fxdemo/internal/pixels"
	"github.com/fxdemo/fxdemo/internal/scene"
)

// stillAfter is how long without a frame means that nothing is moving.
const stillAfter = 50 * time.Millisecond

// Picture returns what the show shows, in R, G, B, A and with its corner at 0, 0.
// While the show moves it copies a frame, since drawing one more would make the
// next late.
func (s *Session) Picture() *image.RGBA {
	view, copied := s.Status().View, make(chan struct{})
	picture := view.Canvas()
	pixels.Blacken(picture, picture.Rect) // fresh memory is slow the first time, so that is not left to a frame
	s.lock.Lock()
	s.waiting[picture] = copied
	s.lock.Unlock()
	select {
	case <-copied:
	case <-time.After(stillAfter):
	}

	s.lock.Lock()
	if s.waiting[picture] != nil {
		delete(s.waiting, picture)
		if now := s.show.Facts(s.moment).View; now != view {
			view, picture = now, now.Canvas()
		}
		s.show.Draw(picture, scene.Never, s.moment)
		s.drawn = scene.Never
	}
	s.lock.Unlock()
	picture.Rect = picture.Rect.Sub(picture.Rect.Min)
	return view.Order(picture)
}

// handOut copies a frame for those who wait in Picture.
func (s *Session) handOut(frame *image.RGBA) {
	for picture, copied := range s.waiting {
		if picture.Rect == frame.Rect {
			scene.Copy(picture, frame, frame.Rect)
			delete(s.waiting, picture)
			close(copied)
		}
	}
}
