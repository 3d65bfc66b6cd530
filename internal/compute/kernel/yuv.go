package kernel

import (
	"encoding/binary"
	"math"
)

// yuvUnit is how many samples the assembly in this file takes at a time.
const yuvUnit = 32

// split returns the two halves of each of eight samples, which lie between others. They follow the gentler of
// a sample's slopes, so they never overshoot, and their mean is the sample itself.
func split(before, samples, after uint64) (first, second uint64) {
	in, rises := distance(samples, before)
	out, risesOn := distance(after, samples)
	slope := in ^ (in^out)&notBelow(in, out)
	quarter := meanUp(meanDown(slope, 0), 0) &^ (rises ^ risesOn)
	step := quarter&rises - quarter&^rises
	return samples - step, samples + step
}

// notBelow returns 255 for each byte of a that is at least that of b.
func notBelow(a, b uint64) uint64 {
	const topBits = 0x8080808080808080
	return (a&^b | ((a|topBits)-b&^topBits)&^(a^b)) & topBits >> 7 * 0xff
}

func distance(a, b uint64) (gaps, rises uint64) {
	rises = notBelow(a, b)
	swap := (a ^ b) & rises
	return (b ^ swap) - (a ^ swap), rises
}

func eight(row []uint8) uint64 { return binary.LittleEndian.Uint64(row) }

// spaced puts a zero after each of four bytes.
func spaced(four uint64) uint64 {
	four = four&0xffff | four&0xffff0000<<16
	return (four | four<<8) & lowBytes
}

// SplitRow makes two rows of samples of one, which lies between two others.
func SplitRow(upper, lower, above, row, below []uint8) {
	upper, lower, above, below = upper[:len(row)], lower[:len(row)], above[:len(row)], below[:len(row)]
	done := 0
	if useSIMD && len(row) >= yuvUnit {
		done = len(row) &^ (yuvUnit - 1)
		splitRowSIMD(&upper[0], &lower[0], &above[0], &below[0], row[:done])
	}
	for ; done+8 <= len(row); done += 8 {
		first, second := split(eight(above[done:]), eight(row[done:]), eight(below[done:]))
		binary.LittleEndian.PutUint64(upper[done:], first)
		binary.LittleEndian.PutUint64(lower[done:], second)
	}
	for i := done; i < len(row); i++ {
		first, second := split(uint64(above[i]), uint64(row[i]), uint64(below[i]))
		upper[i], lower[i] = uint8(first), uint8(second)
	}
}

//go:noescape
func splitRowSIMD(upper, lower, above, below *uint8, row []uint8)

// SplitColumns makes two samples of each in a row, which has one more at each end.
func SplitColumns(dst, row []uint8) {
	count := len(row) - 2
	dst = dst[:2*count]
	done := 0
	if useSIMD && count >= yuvUnit {
		done = count &^ (yuvUnit - 1)
		splitColumnsSIMD(&dst[0], &row[0], done)
	}
	for ; done+8 <= count; done += 8 {
		from, to := row[done:done+10], dst[2*done:2*done+16]
		first, second := split(eight(from), eight(from[1:]), eight(from[2:]))
		binary.LittleEndian.PutUint64(to, spaced(first)|spaced(second)<<8)
		binary.LittleEndian.PutUint64(to[8:], spaced(first>>32)|spaced(second>>32)<<8)
	}
	for i := done; i < count; i++ {
		first, second := split(uint64(row[i]), uint64(row[i+1]), uint64(row[i+2]))
		dst[2*i], dst[2*i+1] = uint8(first), uint8(second)
	}
}

//go:noescape
func splitColumnsSIMD(dst, row *uint8, count int)

// A ToRGB converts rows of luma and two colour differences to opaque pixels. A pixel's first byte takes from the
// first difference, its third from the last, and its middle one from both.
//
// Each term is worked out in 64ths of a level, so a byte is within 0.53 of its true value.
type ToRGB struct {
	luma, first, middleOfFirst, middleOfLast, last int16 // in 8192ths
	bias                                           int16 // in 64ths

	terms [3][256]uint64 // for plain Go, with a lane for each byte
}

// A lane holds a sum in 64ths of a level, with an offset that keeps it positive.
const laneBits, laneOffset, everyLane = 21, 1 << 16, 1 | 1<<21 | 1<<42

// NewToRGB takes the luma of black, and what a level of luma and of each difference adds to a byte.
func NewToRGB(black int, luma, first, middleOfFirst, middleOfLast, last float64) *ToRGB {
	fixed := func(weight float64) int16 { return int16(math.Round(weight * 8192)) }
	m := &ToRGB{
		luma: fixed(luma), first: fixed(first), last: fixed(last),
		middleOfFirst: fixed(middleOfFirst), middleOfLast: fixed(middleOfLast),
		bias: int16(math.Round(float64(128-black)*luma*64)) + 32,
	}
	for level := range 256 {
		term := func(weight int16) uint64 { return uint64((int64(level-128)*int64(weight) + 64) >> 7) }
		m.terms[0][level] = (term(m.luma) + uint64(m.bias) + laneOffset) * everyLane
		m.terms[1][level] = term(m.first) + term(m.middleOfFirst)<<laneBits
		m.terms[2][level] = term(m.middleOfLast)<<laneBits + term(m.last)<<(2*laneBits)
	}
	return m
}

// Row converts as many pixels as there is luma for.
func (m *ToRGB) Row(dst, luma, first, last []uint8) {
	dst, first, last = dst[:4*len(luma)], first[:len(luma)], last[:len(luma)]
	done := 0
	if useSIMD && len(luma) >= yuvUnit {
		done = len(luma) &^ (yuvUnit - 1)
		toRGBSIMD(m, &dst[0], &first[0], &last[0], luma[:done])
	}
	for i := uint(done); i < uint(len(luma)); i++ {
		sums := m.terms[0][luma[i]] + m.terms[1][first[i]] + m.terms[2][last[i]]
		if sums&(7<<14*everyLane) != laneOffset*everyLane { // some lane is not within 0 to 255
			positive, over := sums>>16&everyLane, (sums>>15|sums>>14)&everyLane
			sums = (sums | (over<<14 - over)) & (positive<<14 - positive)
		}
		pixel := sums>>6&0xff | sums>>(laneBits-2)&0xff00 | sums>>(2*laneBits-10)&0xff0000
		binary.LittleEndian.PutUint32(dst[4*i:4*i+4:4*i+4], uint32(pixel)|0xff<<24)
	}
}

//go:noescape
func toRGBSIMD(m *ToRGB, dst, first, last *uint8, luma []uint8)

// A FromRGB converts pixels to limited-range luma, and squares of four to colour differences. Its weights are of a
// pixel's first three bytes, in 32768ths. Those of luma are positive, and no result may leave the range of a byte.
type FromRGB struct{ Luma, Blue, Red [3]int16 }

const lumaBias, chromaBias = 16<<15 + 1<<14, 128<<17 + 1<<16

// Rows converts two rows, each of two pixels for every sample of blue.
func (m *FromRGB) Rows(upperLuma, lowerLuma, blue, red, upper, lower []uint8) {
	width := 2 * len(blue)
	upperLuma, lowerLuma, red = upperLuma[:width], lowerLuma[:width], red[:len(blue)]
	upper, lower = upper[:4*width], lower[:4*width]
	done := 0
	if useSIMD && width >= yuvUnit {
		done = width &^ (yuvUnit - 1)
		fromRGBSIMD(m, &upperLuma[0], &lowerLuma[0], &blue[0], &red[0], &upper[0], &lower[0], done)
	}
	weigh := func(w *[3]int16, c Color) int32 {
		return int32(w[0])*int32(uint16(c)) + int32(w[1])*int32(uint16(c>>32)) + int32(w[2])*int32(uint16(c>>16))
	}
	luma := func(c Color) uint8 { return uint8((weigh(&m.Luma, c) + lumaBias) >> 15) }
	for x := done; x < width; x += 2 {
		a, b, c, d := Load(upper[4*x:]), Load(upper[4*x+4:]), Load(lower[4*x:]), Load(lower[4*x+4:])
		upperLuma[x], upperLuma[x+1], lowerLuma[x], lowerLuma[x+1] = luma(a), luma(b), luma(c), luma(d)
		blue[x/2] = uint8((weigh(&m.Blue, a+b+c+d) + chromaBias) >> 17)
		red[x/2] = uint8((weigh(&m.Red, a+b+c+d) + chromaBias) >> 17)
	}
}

//go:noescape
func fromRGBSIMD(m *FromRGB, upperLuma, lowerLuma, blue, red, upper, lower *uint8, width int)
