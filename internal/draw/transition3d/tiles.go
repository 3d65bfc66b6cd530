package transition3d

import (
	"image"
	"image/color"
	"math"
	"time"

	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/compute/timing"
	"github.com/fxdemo/fxdemo/internal/draw/move"
	"github.com/fxdemo/fxdemo/quad3d"
)

const mostReported = 16 // rectangles

// A Grid is the transition that Tiles returns.
type Grid struct {
	rows       [][]tile
	share      float64 // of the transition that one tile's turn takes
	background *image.RGBA
	object     quad3d.Object
	changed    []image.Rectangle
	alphas     []uint8 // for drawBackdrop

	tint   *image.RGBA // the colour that turning tiles take on
	tintAt func(turned float64) float64
}

// Tiles returns a transition that cuts the stage into columns of squares. Each
// turns over as the edge of the schema reaches it, the brightest first, and the
// way that edge is going. Softness, from 0 to 1, has more of them turn at once.
// The background and the view are as for New.
func Tiles(levels *image.Gray16, softness float64, columns int, view pixels.View, background *image.RGBA) *Grid {
	t := &Grid{
		rows: cutUp(view.Tile, columns), share: 0.4 + float64(0.45*min(1, max(0, softness))),
		background: background, object: quad3d.Object{TruePerspective: true, Hidden: quad3d.None},
		alphas: make([]uint8, max(view.Tile.Dx(), view.Tile.Dy())),
	}
	if background == nil {
		t.background = plain(color.RGBA{A: 255}, view.Tile)
	}
	means := make([][]float64, len(t.rows))
	darkest, brightest := math.Inf(1), 0.0
	for y, row := range t.rows {
		for x := range row {
			mean := meanLevel(levels, row[x].area)
			means[y], darkest, brightest = append(means[y], mean), min(darkest, mean), max(brightest, mean)
		}
	}
	if darkest == brightest {
		t.share = 1
	}
	for y, row := range t.rows {
		for x := range row {
			if darkest < brightest {
				row[x].start = (brightest - means[y][x]) / (brightest - darkest) * (1 - t.share)
			}
			row[x].way = downhill(means[y][min(x+1, len(row)-1)]-means[y][max(x-1, 0)],
				means[min(y+1, len(means)-1)][x]-means[max(y-1, 0)][x])
		}
	}
	return t
}

// cutUp returns rows of squares, of which the top and bottom are cropped evenly.
func cutUp(stage image.Rectangle, columns int) (rows [][]tile) {
	width, height := stage.Dx(), stage.Dy()
	columns = max(1, min(columns, width))
	// A sliver of a row is left to its neighbour.
	count := max(1, (height*columns+width*3/4)/width)
	edge := func(row int) int {
		if row == 0 || row == count {
			return height * row / count
		}
		return (height*columns + (2*row-count)*width) / (2 * columns)
	}
	for y := range count {
		row := make([]tile, columns)
		for x := range row {
			row[x].area = image.Rect(width*x/columns, edge(y), width*(x+1)/columns, edge(y+1)).Add(stage.Min)
		}
		rows = append(rows, row)
	}
	return rows
}

func meanLevel(levels *image.Gray16, area image.Rectangle) float64 {
	var sum int64
	for y := area.Min.Y; y < area.Max.Y; y++ {
		row := levels.Pix[levels.PixOffset(area.Min.X, y):][:2*area.Dx()]
		for i := 0; i < len(row); i += 2 {
			sum += int64(row[i])<<8 | int64(row[i+1])
		}
	}
	return float64(sum) / float64(max(1, area.Dx()*area.Dy()))
}

// downhill returns the direction in which levels fall, given their rise. A slope
// must be clearly steeper up or down, so that a diagonal's tiles all agree.
func downhill(perX, perY float64) direction {
	switch steep := math.Abs(perY) > 1.6*math.Abs(perX); {
	case steep && perY > 0:
		return up
	case steep:
		return down
	case perX < 0:
		return right
	}
	return left
}

// turned returns how far a tile has gone, from 0 to 1.
func (t *Grid) turned(tile *tile, progress float64) float64 {
	if progress == 1 {
		return 1
	}
	return smootherstep((progress - tile.start) / t.share)
}

// Until is as in transition.Transition.
func (*Grid) Until(elapsed, total time.Duration) time.Duration { return move.Until(elapsed, total) }

// Mix is as in transition.Transition.
func (t *Grid) Mix(dst, from, to *image.RGBA, was, elapsed, total time.Duration) []image.Rectangle {
	before, now := move.Progress(was, total), move.Progress(elapsed, total)
	t.object.Quads, t.changed = t.object.Quads[:0], t.changed[:0]
	lastGroup := -1
	for y, row := range t.rows {
		var changed image.Rectangle
		for x := range row {
			tile := &row[x]
			switch turned := t.turned(tile, now); {
			case was != timing.Never && t.turned(tile, before) == turned:
				continue
			case turned == 0:
				pixels.Copy(dst, from, tile.area)
			case turned == 1:
				pixels.Copy(dst, to, tile.area)
			default:
				side := tile.pose(from, to, turned)
				tile.drawBackdrop(dst, t.background, side, t.alphas)
				t.object.Quads = append(t.object.Quads, tile.quad(dst.Rect, side))
			}
			changed = changed.Union(tile.area)
		}
		if group := y * mostReported / len(t.rows); group == lastGroup {
			t.changed[len(t.changed)-1] = t.changed[len(t.changed)-1].Union(changed)
		} else if !changed.Empty() {
			t.changed, lastGroup = append(t.changed, changed), group
		}
	}
	t.object.DrawOver(dst, dst.Rect, 0)
	if t.tint != nil {
		t.colour(dst, was, before, now)
	}
	return t.changed
}
