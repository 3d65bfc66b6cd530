package filter

import (
	"encoding/binary"
	"image"
	"slices"

	"github.com/fxdemo/fxdemo/internal/compute/kernel"
	"github.com/fxdemo/fxdemo/internal/draw/wipe"
)

// A pixelate cuts the stage into squares, each of which changes as one. As the edge
// passes, a square shows n by n blocks of its mean colours, where n falls to 1 and
// rises again. So no block is ever cut short by the edge.
type pixelate struct {
	size, corner image.Point // the squares are centred, and the stage crops the outer ones
	squares      image.Point
	side, most   int // most is the greatest n

	levels  []uint16 // of each square
	alphas  []uint8
	cuts    [256]int // n, for each alpha; 0 is the plain picture
	opacity [256]uint8

	runs  [][]run         // for each row of squares
	lines [2]kernel.Lines // for each picture, one line of every row of blocks
	spare []run
	sums  []uint16
}

// A run is neighbouring squares that are cut alike.
type run struct{ first, end, n int }

// finestBlocks is how many of the smallest blocks go down the stage. Below that
// size, they fade into the plain picture.
const finestBlocks = 270

func newPixelate(schema *image.Gray16, side int) *pixelate {
	size := schema.Rect.Size()
	finest := min(side, max(2, size.Y/finestBlocks))
	p := &pixelate{size: size, squares: cellsOver(size, side), side: side, most: side / finest}
	p.corner = size.Sub(p.squares.Mul(side)).Div(2)
	p.levels = centres(schema, p.corner, p.squares, side)
	p.alphas, p.sums = make([]uint8, len(p.levels)), make([]uint16, 4*size.X)
	for alpha := 1; alpha < 255; alpha++ {
		p.cuts[alpha] = min(p.most, round(1/evenness(alpha)))
		p.opacity[alpha] = uint8(255 * min(1, evenness(alpha)*float64(side)/float64(finest)))
	}
	p.spare = make([]run, 0, p.squares.X)
	for range p.squares.Y {
		p.runs = append(p.runs, make([]run, 0, p.squares.X))
	}
	for i := range p.lines {
		p.lines[i] = kernel.Lines{Pix: make([]uint8, 4*size.X*p.squares.Y*p.most), Stride: 4 * size.X}
	}
	return p
}

// schema returns the schema in which each square has one level.
func (p *pixelate) schema() *image.Gray16 {
	schema := image.NewGray16(image.Rectangle{Max: p.size})
	for y := range p.size.Y {
		row := schema.Pix[y*schema.Stride:][:schema.Stride]
		if y > 0 && (y-p.corner.Y)%p.side != 0 {
			copy(row, schema.Pix[(y-1)*schema.Stride:])
			continue
		}
		levels := p.levels[(y-p.corner.Y)/p.side*p.squares.X:]
		for x := range p.size.X {
			binary.BigEndian.PutUint16(row[2*x:], levels[(x-p.corner.X)/p.side])
		}
	}
	return schema
}

func (p *pixelate) Opacity() *[256]uint8 { return &p.opacity }

func (p *pixelate) Prepare(from, to *image.RGBA, changed bool, table wipe.Table) {
	table.LookUp(p.alphas, p.levels)
	for row := range p.runs {
		runs := p.spare[:0]
		for column, alpha := range p.alphas[row*p.squares.X:][:p.squares.X] {
			n, last := p.cuts[alpha], len(runs)-1
			if last >= 0 && runs[last].end == column && runs[last].n == n {
				runs[last].end++
			} else if n > 0 {
				runs = append(runs, run{column, column + 1, n})
			}
		}
		for _, r := range runs {
			if changed || !slices.Contains(p.runs[row], r) {
				p.gather(p.lines[0], from, row, r)
				p.gather(p.lines[1], to, row, r)
			}
		}
		p.runs[row], p.spare = runs, p.runs[row]
	}
}

// x and y return where a block starts on the stage, when every square is cut in n.
func (p *pixelate) x(block, n int) int { return clamp(p.corner.X+(block*p.side+n-1)/n, p.size.X+1) }
func (p *pixelate) y(block, n int) int { return clamp(p.corner.Y+(block*p.side+n-1)/n, p.size.Y+1) }

// gather fills a run's part of the lines with its blocks' mean colours.
func (p *pixelate) gather(lines kernel.Lines, img *image.RGBA, row int, r run) {
	left, right := p.x(r.first, 1), p.x(r.end, 1)
	for i := range r.n {
		top, bottom := p.y(row*r.n+i, r.n), p.y(row*r.n+i+1, r.n)
		if top == bottom {
			continue
		}
		sums := p.sums[4*left : 4*right]
		clear(sums)
		rows, step := 0, 1+(bottom-top)/256 // 16 bits hold the sum of 256 rows
		for y := top; y < bottom; y, rows = y+step, rows+1 {
			kernel.AddRow(sums, img.Pix[y*img.Stride+4*left:])
		}
		line := lines.Pix[(row*p.most+i)*lines.Stride:]
		for block, x := r.first*r.n, left; x < right; block++ {
			end := p.x(block+1, r.n)
			if end > x {
				fillWithMean(line[4*x:4*end], p.sums[4*x:4*end], rows)
			}
			x = end
		}
	}
}

// fillWithMean fills dst with the mean colour of some columns, each the sum of so many rows.
func fillWithMean(dst []uint8, columns []uint16, rows int) {
	var first, second, third, fourth uint64
	for rest := columns; len(rest) >= 4; rest = rest[4:] {
		first, second = first+uint64(rest[0]), second+uint64(rest[1])
		third, fourth = third+uint64(rest[2]), fourth+uint64(rest[3])
	}
	share := 1 << 40 / uint64(rows*len(columns)/4)
	mean := func(sum uint64) uint32 { return uint32((sum*share + 1<<39) >> 40) }
	pixel := mean(first) | mean(second)<<8 | mean(third)<<16 | mean(fourth)<<24
	for ; len(dst) >= 4; dst = dst[4:] {
		binary.LittleEndian.PutUint32(dst, pixel)
	}
}

func (p *pixelate) Apply(_, _ *image.RGBA, s *wipe.Strip) {
	for y := s.Top; y < min(s.Top+kernel.BlockHeight, p.size.Y); y++ {
		row, down := (y-p.corner.Y)/p.side, (y-p.corner.Y)%p.side
		for _, r := range p.runs[row] {
			left, right := 4*p.x(r.first, 1), 4*p.x(r.end, 1)
			line := (row*p.most + down*r.n/p.side) * p.lines[0].Stride
			copy(s.From.Pix[(y-s.Top)*s.From.Stride+left:], p.lines[0].Pix[line+left:line+right])
			copy(s.To.Pix[(y-s.Top)*s.To.Stride+left:], p.lines[1].Pix[line+left:line+right])
		}
	}
}
