package review

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/fxdemo/fxdemo/internal/draw/wipe"
	"github.com/fxdemo/fxdemo/internal/media/picture"
)

// usualSpeed is the classic law's, where none is given.
const usualSpeed = 50

// A Use is how a schema is going to be played, as far as that is known.
type Use struct {
	Smooth bool // never under the classic law
	Speed  int  // under the classic law at this speed, or 0 if it may be either
	Invert bool
}

// Schema is how a picture steers a classic fade. The times are shares of the fade's, at which the mean alpha
// has made that much of its change.
type Schema struct {
	Levels         int     `json:"levels"`
	Speed          int     `json:"speed"`
	TenthDone      float64 `json:"tenth_done"`
	HalfDone       float64 `json:"half_done"`
	NineTenthsDone float64 `json:"nine_tenths_done"`
}

func (s *Schema) String() string {
	levels := fmt.Sprintf("%d levels", s.Levels)
	if s.Levels == 1 {
		levels = "1 level"
	}
	return fmt.Sprintf("%s; 10/50/90%% done at %.0f/%.0f/%.0f%% of the time",
		levels, 100*s.TenthDone, 100*s.HalfDone, 100*s.NineTenthsDone)
}

// AsSchema returns the review of a file as a schema, in all but its shape. The picture must be as picture.Load
// reads it.
func AsSchema(path string, pic *picture.Picture, use Use) *File {
	f, p := Picture(path, pic.Header), newPlane(pic.Values())
	pace := newPace(p.histogram, use)
	f.Schema = &Schema{p.levels, pace.speed, pace.done(0.1), pace.done(0.5), pace.done(0.9)}
	switch {
	case p.flat:
		f.Add(Warning, "flat", "it is one colour, so it gives a plain crossfade: paint a gradient")
		return f
	case p.levels == 1:
		f.Add(Warning, "no-red", "only the red channel steers a fade, and here it is flat: paint it in grey")
		return f
	case p.coloured > 0:
		f.Add(Warning, "not-grey", "only red counts, and %s of it is not grey: convert it to greyscale",
			percent(float64(p.coloured)/float64(len(p.reds))))
	}
	f.judgeSurface(pic, p)

	// Nearly every map made for another program is so, and plays well with -smooth. That is no fault
	// unless the classic law was asked for.
	verdict := OK
	if use.Speed > 0 {
		verdict = Warning
	}
	switch {
	case use.Smooth:
	case f.Schema.NineTenthsDone < Early:
		f.Add(verdict, "smooth-only", "a classic fade is over early: use -smooth, or darken most of it to below 10")
	case pace.gone(0.05) == pace.gone(0.95):
		f.Add(verdict, "smooth-only", "the classic law cannot tell its levels apart: use -smooth")
	}
	return f
}

// judgeSurface looks for the flaws that show along a fade's edge.
func (f *File) judgeSurface(pic *picture.Picture, p *plane) {
	rows, columns := p.lines()
	switch bands := p.bands(rows, columns); {
	case compressed(pic):
		f.Add(Warning, "lossy", "%s compression makes a fade's edge ragged: export the original as PNG", pic.Format)
	case blocky(rows) || blocky(columns):
		f.Add(Warning, "lossy", "a fade shows its 8x8 JPEG blocks: export the original as PNG")
	case bands > 0:
		f.Add(Warning, "banding", "a gradient in %d steps makes the fade jump: paint it with 256 levels or more", bands)
	}
	count, first := p.specks(rows)
	switch count {
	case 0:
		return
	case 1:
		f.Add(Warning, "specks", "a stray pixel at %d,%d changes out of turn: paint it out", first.X, first.Y)
	default:
		f.Add(Warning, "specks", "%d stray pixels change out of turn, the first at %d,%d: use a median filter",
			count, first.X, first.Y)
	}
	f.Findings[len(f.Findings)-1].At = &first
}

func percent(share float64) string {
	if share < 0.01 {
		return "under 1%"
	}
	return fmt.Sprintf("%.0f%%", 100*share)
}

// compressed reports whether a file's format loses detail. A WebP that does is decoded to luma and chroma.
func compressed(pic *picture.Picture) bool {
	switch pic.Values().(type) {
	case *image.YCbCr, *image.NYCbCrA:
		return true
	}
	return pic.Format == "JPEG" || pic.Format == "HEIC" || pic.Format == "AVIF"
}

// Early is the share of its time before which a fade should not be nine tenths done.
const Early = 1.0 / 3

// NineTenthsDone returns the share of its time at which a classic fade is, given how many pixels have each level.
func NineTenthsDone(histogram [256]int, speed int) float64 {
	return newPace(histogram, Use{Speed: speed}).done(0.9)
}

// A pace is the classic law at work on a schema's histogram.
type pace struct {
	speed     int
	law       *wipe.Classic
	histogram [256]int
	pixels    int
}

func newPace(histogram [256]int, use Use) pace {
	if use.Invert {
		slices.Reverse(histogram[:])
	}
	p := pace{speed: cmp.Or(use.Speed, usualSpeed), histogram: histogram}
	p.law = wipe.NewClassic(p.speed)
	for _, count := range histogram {
		p.pixels += count
	}
	return p
}

// done returns the share of the time at which the mean alpha has made a share of its change.
func (p pace) done(share float64) float64 {
	for pass := range wipe.Passes {
		left := 0.0
		for red, count := range p.histogram {
			left += float64(count) * float64(p.law[pass][red])
		}
		if left <= (1-share)*255*float64(p.pixels) {
			return math.Round(1000*float64(pass)/wipe.Passes) / 1000
		}
	}
	return 1
}

// gone returns the pass by which nothing is left of a share of the pixels.
func (p pace) gone(share float64) int {
	red := 255
	for gone := p.histogram[red]; float64(gone) < share*float64(p.pixels); gone += p.histogram[red] {
		red--
	}
	return p.law.Gone(uint8(red))
}
