package kernel

import (
	"encoding/binary"
	"math"
	"math/bits"
	"slices"
)

// These are the stages in which package raster draws a row. Each takes all of the row's
// spans at once, since a model's are only a few pixels long.

// Samples is how many points of a pixel a face may cover. A mask has a bit for each.
const Samples = 8

// The samples' places in their pixel. No two share a row or a column, so upright and
// level edges get every shade too.
var (
	sampleX = [Samples]float32{3. / 16, 9. / 16, 15. / 16, 5. / 16, 11. / 16, 1. / 16, 7. / 16, 13. / 16}
	sampleY = [Samples]float32{1. / 16, 3. / 16, 5. / 16, 7. / 16, 9. / 16, 11. / 16, 13. / 16, 15. / 16}
)

// A Face is a convex polygon on the screen.
type Face struct {
	Edges [4]Edge
	Sides int32

	X, Y     float32  // the whole pixel that its planes count from
	Depth    Plane    // greater is nearer, and 0 is the farthest
	Color    [3]Plane // at pixels' middles, from 0 to 1
	Textured bool     // its spans have texels, which Color multiplies. Else they are white

	// A see-through face hides nothing, and is listed after all that do. Its texels' alpha multiplies its Opacity.
	SeeThrough, Back bool
	Opacity          float32
}

// An Edge goes from X at its Top down to its Bottom, which are finite. Two faces that
// share one share out every sample along it, so no crack can open.
type Edge struct{ Top, Bottom, X, Slope float32 }

// A Plane is a value that is linear over a face.
type Plane struct{ At, PerX, PerY float32 }

func (p *Plane) atRow(y float32) float32 { return float32(y*p.PerY) + p.At }

// positive returns 0 for a negative number, and for NaN.
func positive(x float32) float32 {
	if x > 0 {
		return x
	}
	return 0
}

// A Span is a face's part of a row.
type Span struct {
	starts, ends [Samples]int32 // the pixels in which each sample is inside the face

	Face     int32
	From, To int32 // the pixels in which any is
	offset   int32 // of its masks and its texels
}

// overrun is how many pixels past the end of a span or a row a vector may reach.
const overrun = 8

// A Scanline is one core's working space for a row of pixels.
type Scanline struct {
	Spans []Span

	faces          []Face
	y, left, right int32
	masks, texels  []uint8 // of all the spans
	solid          int     // how many spans come before the see-through ones
	fragments      []fragment

	// These have an entry for each pixel from left on, and are clear between rows.
	depths  [][Samples]float32
	taken   []uint8      // the samples that have been shaded
	sums    [3][]float32 // of their colours
	nearest []int32      // of its fragments
}

// Begin makes the rows to come reach from left up to right, and show some faces.
func (l *Scanline) Begin(faces []Face, left, right int) {
	l.faces, l.left, l.right = faces, int32(left), int32(right)
	width := right - left + overrun
	l.depths, l.taken = resized(l.depths, width), resized(l.taken, width)
	for i := range l.sums {
		l.sums[i] = resized(l.sums[i], width)
	}
}

func resized[T any](s []T, length int) []T { return slices.Grow(s[:0], length)[:length] }

// Scan starts row y, and sets Spans to those of the listed faces that it meets.
func (l *Scanline) Scan(listed []int32, y int) {
	l.y, l.Spans = int32(y), resized(l.Spans, len(listed))
	for i, face := range listed {
		_, l.Spans[i].Face = &l.faces[face], face
	}
	if useSIMD && len(listed) > 0 {
		scanSIMD(l, l.Spans)
	} else {
		for i := range l.Spans {
			l.scan(&l.Spans[i])
		}
	}
	used := int32(0)
	for i := range l.Spans {
		s := &l.Spans[i]
		s.To, s.offset = max(s.From, s.To), used
		used += s.To - s.From + overrun
	}
	l.masks, l.texels = resized(l.masks, int(used)), resized(l.texels, 4*int(used))
	clear(l.masks)
	for l.solid = len(listed); l.solid > 0 && l.faces[listed[l.solid-1]].SeeThrough; {
		l.solid--
	}
}

//go:noescape
func scanSIMD(l *Scanline, spans []Span)

func (l *Scanline) scan(s *Span) {
	f, left, right := &l.faces[s.Face], float32(l.left), float32(l.right)
	s.From, s.To = l.right, l.left
	for i := range Samples {
		low, high, y := right, left, float32(l.y)+sampleY[i]
		for _, e := range f.Edges[:f.Sides] {
			if x := float32((y-e.Top)*e.Slope) + e.X - sampleX[i]; y >= e.Top && y < e.Bottom && !math.IsNaN(float64(x)) {
				low, high = min(low, x), max(high, x)
			}
		}
		s.starts[i], s.ends[i] = int32(math.Ceil(float64(max(low, left)))), int32(math.Ceil(float64(min(high, right))))
		if s.starts[i] < s.ends[i] {
			s.From, s.To = min(s.From, s.starts[i]), max(s.To, s.ends[i])
		}
	}
}

// Masks returns the samples that a span has in each of its pixels.
func (l *Scanline) Masks(s *Span) []uint8 { return l.masks[s.offset:][:s.To-s.From] }

// Texels returns the pixels that the caller is to fill before Shade, if the span's face is textured.
func (l *Scanline) Texels(s *Span) []uint8 { return l.texels[4*s.offset:][:4*(s.To-s.From)] }

// Cover gives each span all the samples that are inside its face.
func (l *Scanline) Cover() {
	for i := range l.Spans {
		s := &l.Spans[i]
		masks := l.masks[s.offset:][:s.To-s.From+overrun]
		for sample, start := range &s.starts {
			if end := s.ends[sample]; start < end {
				masks[start-s.From] ^= 1 << sample
				masks[end-s.From] ^= 1 << sample
			}
		}
		// Each bit now toggles its sample from there on, which is worked out for eight pixels at a time.
		for before := uint64(0); len(masks) >= 8; masks = masks[8:] {
			if toggles := binary.LittleEndian.Uint64(masks); toggles == 0 {
				binary.LittleEndian.PutUint64(masks, before)
			} else {
				toggles ^= toggles << 8
				toggles ^= toggles << 16
				toggles ^= toggles<<32 ^ before
				binary.LittleEndian.PutUint64(masks, toggles)
				before = toggles >> 56 * 0x0101010101010101
			}
		}
	}
}

// depthBias sets each depth back by more than rounding can move it. So of two faces in
// one plane, the later one shows.
const depthBias = 1 - 1.0/(1<<18)

// CoverNearest is Cover, less the samples at which an earlier span is nearer.
func (l *Scanline) CoverNearest() {
	l.coverNearest(l.Spans[:l.solid], depthBias)
	l.coverNearest(l.Spans[l.solid:], 0)
	clear(l.depths)
}

// coverNearest keeps the spans' depths, times a bias.
func (l *Scanline) coverNearest(spans []Span, bias float32) {
	if useSIMD && len(spans) > 0 {
		coverNearestSIMD(l, spans, bias)
		return
	}
	for i := range spans {
		s := &spans[i]
		f, masks := &l.faces[s.Face], l.Masks(s)
		for sample, start := range &s.starts {
			row := f.Depth.atRow(float32(l.y)+sampleY[sample]-f.Y) + float32(sampleX[sample]*f.Depth.PerX)
			for x := start; x < s.ends[sample]; x++ {
				depth, nearest := positive(float32((float32(x)-f.X)*f.Depth.PerX)+row), &l.depths[x-l.left][sample]
				if depth >= *nearest {
					masks[x-s.From], *nearest = masks[x-s.From]|1<<sample, max(*nearest, positive(depth*bias))
				}
			}
		}
	}
}

//go:noescape
func coverNearestSIMD(l *Scanline, spans []Span, bias float32)

// Shade gives each sample the colour of the last span that has it, and is not see-through.
func (l *Scanline) Shade() {
	if useSIMD && l.solid > 0 {
		shadeSIMD(l, l.Spans[:l.solid])
		return
	}
	for i := l.solid - 1; i >= 0; i-- {
		s := &l.Spans[i]
		f, texels := &l.faces[s.Face], l.Texels(s)
		for k, mask := range l.Masks(s) {
			x := s.From + int32(k)
			count, across := float32(bits.OnesCount8(mask&^l.taken[x-l.left])), float32(x)-f.X
			l.taken[x-l.left] |= mask
			for c := 0; c < 3 && count > 0; c++ {
				texel, plane := float32(255), &f.Color[c]
				if f.Textured {
					texel = float32(texels[4*k+c])
				}
				colour := min(1, positive(float32(across*plane.PerX)+plane.atRow(float32(l.y)-f.Y)))
				l.sums[c][x-l.left] += float32(float32(colour*texel) * count)
			}
		}
	}
}

//go:noescape
func shadeSIMD(l *Scanline, spans []Span)

// Resolve ends the row, and writes the mean of each pixel's samples to the row's pixels
// from left on. Those keep their own colours at the samples that no span has, and are
// taken to be opaque.
func (l *Scanline) Resolve(row []uint8) {
	done, width := 0, int(l.right-l.left)
	if useSIMD && width >= 8 {
		done = width &^ 7
		resolveSamplesSIMD(l, &row[:4*done][0], done)
	}
	for x := done; x < width; x++ {
		if l.taken[x] == 0 {
			continue
		}
		pixel, free := row[4*x:4*x+4], float32(bits.OnesCount8(^l.taken[x]))
		for c, sums := range &l.sums {
			pixel[c], sums[x] = uint8(int32(float32(float32(pixel[c])*free)+sums[x]+Samples/2)/Samples), 0
		}
		pixel[3], l.taken[x] = 255, 0
	}
}

//go:noescape
func resolveSamplesSIMD(l *Scanline, row *uint8, pixels int)
