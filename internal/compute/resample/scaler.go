package resample

import (
	"image"
	"math"

	"github.com/fxdemo/fxdemo/internal/compute/kernel"
	"github.com/fxdemo/fxdemo/internal/compute/parallel"
)

const (
	// Phases is how many places between two pixels a Scaler tells apart.
	Phases = 64
	// WidestRadius is that of a Filter that a Scaler can use.
	WidestRadius = kernel.MostTaps / 2

	pixelsPerCore = 1_000_000
	// A band of rows is resampled in pieces this wide, which stay in the processor's cache.
	pieceWidth = 512
	// columnBytes is a band's column, as a line.
	columnBytes = 4 * parallel.Height
	unitPixels  = kernel.LineUnit / 4
)

// A Mapping lays a result over its source, along one axis: the result's pixel i covers
// the source from Start + i*Step to Start + (i+1)*Step. Beyond its bounds, the source's
// last pixels repeat. The zero Mapping leaves the axis as it is, unfiltered.
type Mapping struct{ Start, Step float64 }

// A phaseTable is a filter's weights at each place between two pixels.
type phaseTable struct {
	filter  Filter
	taps    int
	weights [Phases][kernel.MostTaps]int8
}

func (t *phaseTable) set(f Filter) {
	if t.filter == f {
		return
	}
	*t = phaseTable{filter: f, taps: 2 * int(math.Ceil(f.Radius))}
	for phase := range t.weights {
		weigh(t.weights[phase][:t.taps], f, float64(1-t.taps/2)-float64(float64(phase)/Phases), kernel.WeightUnit)
	}
}

// An axis is a Mapping worked out for some lines.
type axis struct {
	windows []kernel.Window // none for the zero Mapping
	taps    int
	first   int // the source's line that the first is, under the zero Mapping
}

// set maps the result's lines from first up to end, on to the source's from low up to high.
func (a *axis) set(m Mapping, table *phaseTable, first, end, low, high int) {
	taps, lines := table.taps, high-low
	a.windows, a.taps, a.first = a.windows[:0], min(taps, lines), first-low
	for i := first; i < end && m.Step != 0; i++ {
		centre := int(math.Floor(float64((m.Start+float64((float64(i)+0.5)*m.Step)-0.5)*Phases) + 0.5))
		phase := centre & (Phases - 1)
		top := (centre-phase)/Phases + 1 - taps/2 - low
		a.windows = append(a.windows, kernel.Window{First: int32(max(0, min(top, lines-a.taps)))})
		if w := &a.windows[i-first]; top >= 0 && top+taps <= lines {
			w.Weights = table.weights[phase]
		} else { // the last line takes the weights of those beyond it
			for k, weight := range table.weights[phase][:taps] {
				w.Weights[max(0, min(top+k, lines-1))-int(w.First)] += weight
			}
		}
	}
}

// A Scaler resamples pictures on several cores, and allocates nothing after the first.
type Scaler struct {
	phases        phaseTable
	columns, rows axis
	crew          parallel.Crew

	// During Scale.
	dst, src    kernel.Lines
	width, wide int // of dst and of src
}

// NewScaler returns a scaler for results and sources of up to some size.
func NewScaler(largest image.Point) *Scaler {
	s := new(Scaler)
	s.columns.windows, s.rows.windows = make([]kernel.Window, 0, largest.X), make([]kernel.Window, 0, largest.Y)
	s.crew.NewPainter = func() parallel.Painter {
		band := func() []uint8 { return make([]uint8, largest.X*columnBytes) }
		work, columns := band(), band()
		return func(top, bottom int) { s.scaleBand(top, bottom, work, columns) }
	}
	return s
}

// Scale fills an area of dst from src. The mappings are between the two pictures' own
// coordinates, and only one may be zero.
func (s *Scaler) Scale(dst *image.RGBA, area image.Rectangle, src *image.RGBA, f Filter, x, y Mapping) {
	if area.Empty() {
		return
	}
	s.phases.set(f)
	s.columns.set(x, &s.phases, area.Min.X, area.Max.X, src.Rect.Min.X, src.Rect.Max.X)
	s.rows.set(y, &s.phases, area.Min.Y, area.Max.Y, src.Rect.Min.Y, src.Rect.Max.Y)
	s.dst, s.width = kernel.Lines{Pix: dst.Pix[dst.PixOffset(area.Min.X, area.Min.Y):], Stride: dst.Stride}, area.Dx()
	s.src, s.wide = kernel.Lines{Pix: src.Pix, Stride: src.Stride}, src.Rect.Dx()
	s.crew.Draw(area.Dy(), parallel.Cores(area.Size(), pixelsPerCore))
	s.dst.Pix, s.src.Pix = nil, nil
}

// scaleBand filters a band's rows, turns its columns into lines, filters those, and turns them back.
func (s *Scaler) scaleBand(top, bottom int, work, turned []uint8) {
	if len(s.columns.windows) == 0 {
		src := s.src.From(s.columns.first, 0)
		kernel.Convolve(s.dst.From(0, top), src, 4*s.width, s.rows.windows[top:bottom], s.rows.taps)
		return
	}
	columns := kernel.Lines{Pix: turned, Stride: columnBytes}
	ready := int(s.columns.windows[0].First) &^ (unitPixels - 1) // the source's columns before it are done
	for left := 0; left < s.width; left += pieceWidth {
		windows := s.columns.windows[left:min(left+pieceWidth, s.width)]
		needed := int(windows[len(windows)-1].First) + s.columns.taps
		if more := min((needed+unitPixels-1)&^(unitPixels-1), s.wide) - ready; more > 0 {
			rows := kernel.Lines{Pix: work, Stride: 4 * more}
			if len(s.rows.windows) == 0 {
				rows = s.src.From(ready, s.rows.first+top)
			} else {
				kernel.Convolve(rows, s.src.From(ready, 0), 4*more, s.rows.windows[top:bottom], s.rows.taps)
			}
			kernel.Transpose(columns.From(0, ready), rows, more, bottom-top)
			ready += more
		}
		filtered := kernel.Lines{Pix: work, Stride: columnBytes}
		kernel.Convolve(filtered, columns, columnBytes, windows, s.columns.taps)
		kernel.Transpose(s.dst.From(left, top), filtered, bottom-top, len(windows))
	}
}
