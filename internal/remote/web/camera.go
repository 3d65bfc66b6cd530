package web

import (
	"bytes"
	"image"
	"image/jpeg"
	"net/http"
	"time"

	"github.com/fxdemo/fxdemo/internal/media/picture"
	"github.com/fxdemo/fxdemo/internal/remote"
)

const (
	shortestRest = 400 * time.Millisecond
	longestFade  = 2500 * time.Millisecond // that a shot waits out, since a fade may need every core
	restPerWork  = 4                       // so shots take a fifth of a core at most
)

var smallShot = image.Pt(960, 960)

// A camera takes one shot at a time, with a rest after each, and gives it to
// everyone who was waiting. So a shot is never older than the request for it.
type camera struct {
	turn   chan struct{}
	rested time.Time
	shots  [2]shot // whole and small
}

type shot struct {
	taken time.Time
	jpeg  []byte
}

func (s *Server) screenshot(w http.ResponseWriter, r *http.Request) error {
	content, err := s.camera.shoot(r, s.screen)
	if err != nil {
		return err
	}
	return replyImage(w, "image/jpeg", content)
}

func (c *camera) shoot(r *http.Request, screen *remote.Screen) ([]byte, error) {
	asked, last, small := time.Now(), &c.shots[0], r.URL.Query().Has("small")
	if small {
		last = &c.shots[1]
	}
	select {
	case c.turn <- struct{}{}:
		defer func() { <-c.turn }()
	case <-r.Context().Done():
		return nil, r.Context().Err()
	}
	if last.taken.After(asked) {
		return last.jpeg, nil
	}
	time.Sleep(time.Until(c.rested))
	for deadline := time.Now().Add(longestFade); screen.Status().Fading && time.Now().Before(deadline); {
		time.Sleep(20 * time.Millisecond)
	}
	taken := time.Now()
	frame := screen.NextPicture()
	if small {
		frame = picture.FromImage(frame).Scaled(picture.Shrunk(frame.Rect.Size(), smallShot))
	}
	var encoded bytes.Buffer
	if err := jpeg.Encode(&encoded, frame, &jpeg.Options{Quality: 85}); err != nil {
		return nil, err
	}
	*last, c.rested = shot{taken, encoded.Bytes()}, time.Now().Add(max(shortestRest, restPerWork*time.Since(taken)))
	return last.jpeg, nil
}
