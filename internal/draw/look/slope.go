package look

import (
	"image"
	"math"
)

const (
	slopeCells = 270 // down the stage, at least, so that a warp looks alike at every size
	slopeBlur  = 90  // three box filters have a radius of the stage's height over this
)

// Slopes are the slope of the blurred schema, divided by its own length plus half
// the mean length, so that gentle and steep parts bend alike. They are smooth,
// and so are kept on a coarse grid.
type slopes struct {
	x, y    []int64
	cells   image.Point
	side    int
	columns []between // for each pixel across
	line    [][2]int64
}

// newSlopes returns slopes that are shorter than reach.
func newSlopes(schema *image.Gray16, reach int64) *slopes {
	size := schema.Rect.Size()
	s := &slopes{side: max(1, size.Y/slopeCells)}
	s.cells = cover(size, s.side)
	for x := range size.X {
		s.columns = append(s.columns, s.locate(x, s.cells.X))
	}
	s.line = make([][2]int64, s.cells.X)

	heights := s.reduce(schema)
	s.x, s.y = make([]int64, len(heights)), make([]int64, len(heights))
	for i := range heights {
		s.x[i] = derivative(heights, i, 1, i%s.cells.X, s.cells.X)
		s.y[i] = derivative(heights, i, s.cells.X, i/s.cells.X, s.cells.Y)
	}
	radius := max(1, (s.cells.Y+slopeBlur/2)/slopeBlur)
	for _, values := range [][]int64{s.x, s.y} {
		for range 3 {
			smoothAndTranspose(heights, values, s.cells.X, radius)
			smoothAndTranspose(values, heights, s.cells.Y, radius)
		}
	}

	lengths, total := heights, int64(0)
	for i := range lengths {
		lengths[i] = int64(math.Sqrt(float64(s.x[i]*s.x[i] + s.y[i]*s.y[i])))
		total += lengths[i]
	}
	halfMean := max(1, total/int64(2*len(lengths)))
	for i, length := range lengths {
		s.x[i], s.y[i] = s.x[i]*reach/(length+halfMean), s.y[i]*reach/(length+halfMean)
	}
	return s
}

// reduce returns each cell's mean level, with 8 bits of fraction.
func (s *slopes) reduce(schema *image.Gray16) []int64 {
	means := make([]int64, s.cells.X*s.cells.Y)
	for i := range means {
		left, top, sum := i%s.cells.X*s.side, i/s.cells.X*s.side, int64(0)
		for y := range s.side {
			for x := range s.side {
				sum += int64(level(schema, left+x, top+y))
			}
		}
		means[i] = sum << 8 / int64(s.side*s.side)
	}
	return means
}

// derivative returns twice the rise at values[i], which is at a place in a line of count values, a step apart.
func derivative(values []int64, i, step, place, count int) int64 {
	back, on := min(1, place), min(1, count-1-place)
	return (values[i+on*step] - values[i-back*step]) << (2 - back - on)
}

// smoothAndTranspose writes each row of src, box-filtered, as a column of dst.
func smoothAndTranspose(dst, src []int64, width, radius int) {
	height := len(src) / width
	for y := range height {
		row, sum := src[y*width:][:width], int64(0)
		for x := -radius; x <= radius; x++ {
			sum += row[clamp(x, width)]
		}
		for x := range row {
			dst[x*height+y] = sum / int64(2*radius+1)
			sum += row[clamp(x+radius+1, width)] - row[clamp(x-radius, width)]
		}
	}
}

// A between is a place between two cells; weight, out of 256, is the second's.
type between struct {
	first, second int
	weight        int64
}

func (s *slopes) locate(pixel, cells int) between {
	centre := max(0, (2*pixel+1)*128/s.side-128)
	return between{clamp(centre>>8, cells), clamp(centre>>8+1, cells), int64(centre & 255)}
}

func (b between) mix(first, second int64) int64 { return first<<8 + (second-first)*b.weight }

// row gives the slope at each pixel of a row, bilinearly.
func (s *slopes) row(dst []push, y int) {
	rows := s.locate(y, s.cells.Y)
	for x := range s.line {
		above, below := rows.first*s.cells.X+x, rows.second*s.cells.X+x
		s.line[x] = [2]int64{rows.mix(s.x[above], s.x[below]), rows.mix(s.y[above], s.y[below])}
	}
	for x, column := range s.columns {
		left, right := s.line[column.first], s.line[column.second]
		dst[x] = push{int16(column.mix(left[0], right[0]) >> 16), int16(column.mix(left[1], right[1]) >> 16)}
	}
}
