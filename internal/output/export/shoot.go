package export

import (
	"cmp"
	"context"
	"time"

	"github.com/fxdemo/fxdemo/internal/compute/timing"
	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/show"
)

// shots are the moments to draw.
type shots struct {
	count  int64
	at     func(i int64) time.Duration
	length time.Duration // of the whole, or 0 if it has no end
	ends   time.Duration // how long it takes to come out of black, and to go back
}

func (j Job) plan(s show.Timeline) (shots, error) {
	if j.Show.Chosen {
		t, err := s.Chosen(j.Show)
		return shots{1, func(int64) time.Duration { return t }, s.Length, j.Show.Ends.Value}, err
	}
	length := cmp.Or(j.Show.For, s.Length, 10*time.Second) // only -bench gets here with neither
	if j.Sheet {
		spacing := timing.Rate{Steps: sheetCells - 1, Per: length}
		return shots{sheetCells, spacing.Start, length, j.Show.Ends.Value}, nil
	}
	rate := j.frameRate(s)
	count := rate.Step(length-1) + 1
	if (length != s.Length || !s.Ends()) && !j.Show.Ends.Given {
		return shots{count, rate.Start, length, 0}, nil
	}
	// The end is always shown. A sequence adds it; where frames have a duration,
	// it takes the last one's place, so that the whole lasts as long as it should.
	if j.Target != options.ToGIF && j.Target != options.ToVideo {
		count++
	}
	return shots{count, func(i int64) time.Duration {
		if i == count-1 {
			return length
		}
		return rate.Start(i)
	}, length, j.Show.Ends.Value}, nil
}

// A showError is the show's failure, and not the sink's.
type showError struct{ error }

func (e showError) Unwrap() error { return e.error }

// shoot hands each frame to take, and mixes the sound between them if track is not nil.
func (j Job) shoot(ctx context.Context, s show.Show, shots shots, track *soundtrack, take func(frame) error) error {
	c := j.newCamera(ctx, s)
	for i := range shots.count {
		moment := shots.at(i)
		if track != nil {
			if err := track.mixUntil(moment, shots, c.heard); err != nil {
				return err
			}
		}
		t, err := c.tick(moment)
		if err != nil {
			return err
		}
		start := time.Now()
		f := c.frame(t, shots.light(moment))
		f.t, f.cost = c.facts.Local(moment), time.Since(start)
		if err := take(f); err != nil {
			return err
		}
	}
	_, err := c.tick(shots.at(shots.count - 1)) // a decoder may have died in the last Draw
	if err == nil && track != nil {
		err = track.mixUntil(track.length, shots, c.heard)
	}
	return err
}

// light returns how bright a moment is, from 0 at either end of the whole to 1.
func (s shots) light(moment time.Duration) float64 {
	fromEnd := moment
	if s.length > 0 {
		fromEnd = max(0, min(fromEnd, s.length-fromEnd))
	}
	if fromEnd >= s.ends {
		return 1
	}
	u := float64(fromEnd) / float64(s.ends)
	return u * u * (3 - 2*u)
}
