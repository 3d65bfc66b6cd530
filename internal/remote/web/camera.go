package web

import (
	"bytes"
	"encoding/json"
	"image"
	"image/jpeg"
	"net/http"
	"net/url"
	"path/filepath"
	"time"

	"github.com/fxdemo/fxdemo/internal/media/picture"
	"github.com/fxdemo/fxdemo/internal/remote"
	"github.com/fxdemo/fxdemo/internal/session"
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
	of    session.Status
}

func (s *Server) screenshot(w http.ResponseWriter, r *http.Request) error {
	taken, err := s.camera.shoot(r, s.screen)
	if err != nil {
		return err
	}
	// The page hides what is in the picture, which need not be what plays by the time of the tap.
	paths, files := []string{taken.of.Path, taken.of.Partner}, []file{}
	if taken.of.Fading {
		before := s.history.before(taken.of.State.State)
		paths = append(before[:], paths...)
	}
	for _, path := range paths {
		if path != "" {
			files = append(files, file{ID: remote.IDOf(path), Name: filepath.Base(path)})
		}
	}
	shows, _ := json.Marshal(map[string]any{"scene": taken.of.Scene, "files": files}) // it is plain data
	w.Header().Set("Fxdemo-Shows", url.PathEscape(string(shows)))
	return replyImage(w, "image/jpeg", taken.jpeg)
}

func (c *camera) shoot(r *http.Request, screen *remote.Screen) (shot, error) {
	asked, last, small := time.Now(), &c.shots[0], r.URL.Query().Has("small")
	if small {
		last = &c.shots[1]
	}
	select {
	case c.turn <- struct{}{}:
		defer func() { <-c.turn }()
	case <-r.Context().Done():
		return shot{}, r.Context().Err()
	}
	if last.taken.After(asked) {
		return *last, nil
	}
	time.Sleep(time.Until(c.rested))
	for deadline := time.Now().Add(longestFade); screen.Status().Fading && time.Now().Before(deadline); {
		time.Sleep(20 * time.Millisecond)
	}
	taken, before := time.Now(), screen.Status()
	frame := screen.NextPicture()
	status := screen.Status()
	status.Fading = status.Fading || before.Fading || status.Path != before.Path // the frame may be of either
	if small {
		frame = picture.FromImage(frame).Scaled(picture.Shrunk(frame.Rect.Size(), smallShot))
	}
	var encoded bytes.Buffer
	if err := jpeg.Encode(&encoded, frame, &jpeg.Options{Quality: 85}); err != nil {
		return shot{}, err
	}
	*last = shot{taken, encoded.Bytes(), status}
	c.rested = time.Now().Add(max(shortestRest, restPerWork*time.Since(taken)))
	return *last, nil
}
