// Package thumbnail makes small pictures of photos and clips, one at a time, so
// that however many are asked for, the show keeps its processor and its memory.
package thumbnail

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/jpeg"
	"slices"
	"time"

	"github.com/fxdemo/fxdemo/internal/draw/pixels"
	"github.com/fxdemo/fxdemo/internal/draw/timing"
	"github.com/fxdemo/fxdemo/internal/host/timeout"
	"github.com/fxdemo/fxdemo/internal/media/clip"
	"github.com/fxdemo/fxdemo/internal/media/picture"
)

const (
	// Side is that of the square that a thumbnail fills.
	Side = 320
	// MostWhole is the most pixels in a format that the show decodes whole.
	MostWhole = 64_000_000

	longestWork = time.Minute
)

var (
	square = image.Pt(Side, Side)
	turn   = make(chan struct{}, 1)
)

// Make decodes a picture, or else the start of a clip, and returns it as a JPEG.
// Its errors name the file.
func Make(ctx context.Context, path string, isClip bool) ([]byte, error) {
	select {
	case turn <- struct{}{}:
		defer func() { <-turn }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	ctx, cancel := context.WithTimeout(ctx, longestWork)
	defer cancel()
	small, err := timeout.Decode(ctx, path, func() (*image.RGBA, error) {
		if isClip {
			return ofClip(ctx, path)
		}
		return ofPicture(ctx, path)
	})
	if err != nil {
		return nil, err
	}
	var encoded bytes.Buffer
	err = jpeg.Encode(&encoded, small, &jpeg.Options{Quality: 78})
	return bytes.Clone(encoded.Bytes()), err
}

func ofPicture(ctx context.Context, path string) (*image.RGBA, error) {
	header, err := picture.Probe(path)
	if err != nil {
		return nil, err
	}
	pixels := header.Size.X * header.Size.Y
	if pixels > MostWhole && !slices.Contains([]string{"JPEG", "HEIC", "AVIF", "WebP", "TIFF"}, header.Format) {
		return nil, fmt.Errorf("%s: a %s may have %d megapixels: convert it to JPEG", path, header.Format, MostWhole/1_000_000)
	}
	p, err := picture.Preview(ctx, path, square)
	if err != nil {
		return nil, err
	}
	return p.Fit(square, picture.Cover), nil
}

func ofClip(ctx context.Context, path string) (*image.RGBA, error) {
	info, err := clip.Probe(ctx, path)
	if err != nil {
		return nil, err
	}
	view := pixels.Whole(square)
	playing, err := clip.Open(ctx, path, info, view, clip.Options{Fit: picture.Cover, Wait: true})
	if err != nil {
		return nil, err
	}
	defer playing.Close()
	frame := view.Canvas()
	playing.Draw(frame, timing.Never, 0)
	return frame, nil
}
