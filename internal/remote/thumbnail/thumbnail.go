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

	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/compute/timing"
	"github.com/fxdemo/fxdemo/internal/host/timeout"
	"github.com/fxdemo/fxdemo/internal/host/transient"
	"github.com/fxdemo/fxdemo/internal/media/clip"
	"github.com/fxdemo/fxdemo/internal/media/pdf"
	"github.com/fxdemo/fxdemo/internal/media/picture"
	"github.com/fxdemo/fxdemo/internal/value/filetype"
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

// A Kind is how a file is read.
type Kind int

// The kinds.
const (
	Picture Kind = iota
	Clip
	PDF
)

// KindOf returns the kind that a show takes a file for.
func KindOf(name string) Kind {
	switch {
	case filetype.IsVideo(name):
		return Clip
	case pdf.Is(name):
		return PDF
	}
	return Picture
}

// Make decodes a picture, the start of a clip or a PDF's first page, and returns it
// as a JPEG. Its errors name the file.
func Make(ctx context.Context, path string, kind Kind) ([]byte, error) {
	select {
	case turn <- struct{}{}:
		defer func() { <-turn }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	ctx, cancel := context.WithTimeout(ctx, longestWork)
	defer cancel()
	small, err := timeout.Decode(ctx, path, func() (*image.RGBA, error) {
		switch kind {
		case Clip:
			return ofClip(ctx, path)
		case PDF:
			page, err := pdf.Read(ctx, path, 1, square)
			return page.Picture, err
		default:
			return ofPicture(ctx, path)
		}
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
		const tooLarge = "%s: a %s may have %d megapixels: convert it to JPEG"
		return nil, transient.Mark(fmt.Errorf(tooLarge, path, header.Format, MostWhole/1_000_000)) // a show plays it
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
