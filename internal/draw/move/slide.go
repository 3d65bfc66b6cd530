package move

import (
	"image"
	"math"
	"runtime"

	"github.com/fxdemo/fxdemo/internal/compute/kernel"
	"github.com/fxdemo/fxdemo/internal/compute/parallel"
	"github.com/fxdemo/fxdemo/internal/compute/pixels"
)

// A seam crosses the stage, with a picture on each side. The stage is a stack of
// lines that run along the seam: columns if it goes left or right, and else rows.

// A motion is how a picture follows the seam.
type motion int

const (
	stays motion = iota
	slides
	squeezes
)

// motions are those of FROM and of TO.
var motions = map[string][2]motion{
	"push":    {slides, slides},
	"cover":   {stays, slides},
	"uncover": {slides, stays},
	"squeeze": {squeezes, squeezes},
}

const (
	// Rows are cut into lengths of this many times parallel.Height, since the
	// processor fetches long runs of memory quickest.
	rowShare = 32
	// One core can move this many pixels as quickly as memory allows.
	pixelsPerCore = 2_500_000
)

type slide struct {
	vertical, forward bool // forward is to the right, or down
	length, breadth   int  // how many lines there are, and their pixels
	sheets            [2]sheet
	halvings          []filterBank // each leaves half the lines of the one before
	crew              parallel.Crew

	dst  *image.RGBA
	seam float64
}

// A sheet is the picture on one side of the seam.
type sheet struct {
	motion
	picture    *image.RGBA
	first, end int // the lines of the stage that it shows in, even partly
	shift      int // if it slides, how many whole lines further on its own are
	// It is halved so many times, and then filtered; or only copied, if the bank is empty.
	halved int
	bank   filterBank
}

// Slide returns push, cover, uncover or squeeze, going left, right, up or down. The
// view's tile must reach right across the stage in that direction.
func Slide(name, direction string, view pixels.View) *Move {
	s := &slide{
		vertical: direction == "up" || direction == "down", forward: direction == "right" || direction == "down",
		length: view.Tile.Dx(), breadth: view.Tile.Dy(),
	}
	if s.vertical {
		s.length, s.breadth = s.breadth, s.length
	}
	from, to := s.sides()
	from.motion, to.motion = motions[name][0], motions[name][1]
	for lines := s.length; from.motion == squeezes && lines > 1; lines = (lines + 1) / 2 {
		var bank filterBank
		bank.aim((lines+1)/2, 0, float64(lines)/float64((lines+1)/2), lines)
		s.halvings = append(s.halvings, bank)
	}
	for i := range s.sheets {
		s.sheets[i].bank.filters = make([]kernel.Filter, 0, s.length)
	}
	s.crew.NewPainter = s.newPainter
	return Of(s.draw)
}

func (s *slide) sides() (from, to *sheet) {
	if s.forward {
		return &s.sheets[1], &s.sheets[0]
	}
	return &s.sheets[0], &s.sheets[1]
}

func (s *slide) draw(dst, from, to *image.RGBA, progress float64) {
	length := float64(s.length)
	s.seam = float64(math.Round(progress*length*phases) / phases)
	if !s.forward {
		s.seam = length - s.seam
	}
	s.place(&s.sheets[0], 0, s.seam, s.seam-length)
	s.place(&s.sheets[1], s.seam, length, s.seam)

	leaving, coming := s.sides()
	s.dst, leaving.picture, coming.picture = dst, from, to
	s.crew.Draw((s.breadth+s.share()-1)/s.share(), min(runtime.GOMAXPROCS(0), 1+s.length*s.breadth/pixelsPerCore))
	s.dst, leaving.picture, coming.picture = nil, nil, nil
}

// share returns how many pixels of each line one of the crew's rows stands for.
func (s *slide) share() int {
	if s.vertical {
		return rowShare
	}
	return 1
}

// place readies a sheet to show from low up to high. If it slides, its first line
// is at origin.
func (s *slide) place(h *sheet, low, high, origin float64) {
	h.first, h.end, h.halved, h.shift = int(low), int(math.Ceil(high)), 0, 0
	h.bank.filters = h.bank.filters[:0]
	switch {
	case h.motion == stays || low == high:
	case h.motion == slides:
		h.shift = -int(math.Ceil(origin))
		if origin != math.Ceil(origin) {
			h.bank.aim(h.end-h.first, float64(h.first)-origin, 1, s.length)
		}
	default:
		lines := s.length
		for ; float64(lines) > longest*(high-low) && lines > 1; h.halved++ {
			lines = len(s.halvings[h.halved].filters)
		}
		step := float64(lines) / (high - low)
		h.bank.aim(h.end-h.first, float64((float64(h.first)-low)*step), step, lines)
	}
}
