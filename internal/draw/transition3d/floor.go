package transition3d

import (
	"image"
	"math"

	"github.com/fxdemo/fxdemo/internal/compute/kernel"
	"github.com/fxdemo/fxdemo/quad3d"
)

const (
	gloss = 96  // the reflection's strength at a panel's foot, out of 256
	reach = 0.4 // its length, as a share of the way from the foot to the horizon
)

// A floor reflects the panels that stand on it. An upright line keeps its depth, so each
// column of the stage is simply mirrored, about a row of its own.
type floor []foot

// A foot is where the nearest panel meets the floor, in one column.
type foot struct {
	y    int // in 256ths of a pixel; 0 if there is no panel
	fade int // the loss of strength per pixel, out of 1<<24
}

// reflect draws the reflection of an object that has just been drawn on dst.
func (f floor) reflect(dst *image.RGBA, o *quad3d.Object) {
	const group = 64 // columns, whose reflections begin and end at much the same rows
	f.findFeet(dst.Rect, o)
	for left := 0; left < len(f); left += group {
		feet, top, bottom := f[left:min(left+group, len(f))], dst.Rect.Dy(), 0
		for _, foot := range feet {
			if foot.y > 0 {
				top, bottom = min(top, foot.y>>8), max(bottom, (foot.y+min(foot.y, 256<<24/foot.fade))>>8+1)
			}
		}
		for y := top; y < min(bottom, dst.Rect.Dy()); y++ {
			feet.reflectRow(dst.Pix[4*left:], dst.Stride, y)
		}
	}
}

func (f floor) reflectRow(pix []uint8, stride, y int) {
	row := pix[y*stride:][:4*len(f)]
	for x, foot := range f {
		below := y<<8 + 128 - foot.y
		left, mirrored := 256-below*foot.fade>>24, foot.y-below-128
		if (below-128)|(left-1)|mirrored < 0 {
			continue
		}
		at, weight := mirrored>>8*stride+4*x, left*left*gloss>>16
		reflected := kernel.Load(pix[at:at+4]).Lerp(kernel.Load(pix[at+stride:at+stride+4]), mirrored&255)
		here := row[4*x : 4*x+4]
		kernel.Load(here).Lerp(reflected, weight).Store(here)
	}
}

// findFeet finds the feet.
func (f floor) findFeet(stage image.Rectangle, o *quad3d.Object) {
	clear(f)
	shown := func(p quad3d.Vec) (x, belowHorizon float64) {
		scale := o.Focal / (o.Focal + p.Z) / unit(stage)
		return float64(p.X*scale) + float64(float64(stage.Dx())/2), float64(p.Y * scale)
	}
	for i := range o.Quads {
		startX, startY := shown(o.Quads[i].Corners[3])
		endX, endY := shown(o.Quads[i].Corners[2])
		for x := max(0, int(math.Round(startX))); x < min(len(f), int(math.Round(endX))); x++ {
			drop := startY + (float64(x)+0.5-startX)*(endY-startY)/(endX-startX)
			if y := int(256*drop) + 128*stage.Dy(); y > f[x].y {
				f[x] = foot{y, int((1 << 24) / (reach * max(1, drop)))}
			}
		}
	}
}
