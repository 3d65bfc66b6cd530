package transition3d

import (
	"encoding/binary"
	"image"
	"math"

	"github.com/fxdemo/fxdemo/internal/draw/blend"
	"github.com/fxdemo/fxdemo/internal/draw/pixels"
	"github.com/fxdemo/fxdemo/quad3d"
)

const (
	gloss = 96  // the reflection's strength at a panel's foot, out of 256
	reach = 0.4 // its length, as a share of the way from the foot to the horizon
)

// A floor is polished, and has a foot for each column of the stage. An upright
// line keeps its depth, so a panel's reflection is each of its columns mirrored.
type floor []foot

// A foot is where the nearest panel stands.
type foot struct {
	y    int // in 256ths of a pixel; 0 if there is no panel
	fade int // the loss of strength per pixel, out of 1<<24
}

// reflect draws the reflection of an object that has just been drawn on dst.
func (f floor) reflect(dst *image.RGBA, o *quad3d.Object) {
	height := dst.Rect.Dy()
	for y := f.survey(dst.Rect, o); y < height; y++ {
		row := pixels.Row(dst, dst.Rect.Min.Y+y, dst.Rect.Min.X, dst.Rect.Max.X)
		for x, foot := range f {
			below := y<<8 + 128 - foot.y
			left := 256 - below*foot.fade>>24
			mirrored := foot.y - below - 128
			if below < 128 || left <= 0 || mirrored < 0 {
				continue
			}
			at, part := mirrored>>8*dst.Stride+4*x, uint64(mirrored&255)
			weight := uint64(left * left * gloss >> 16)
			lower := weight * part >> 8
			binary.LittleEndian.PutUint32(row[4*x:], pixel(lanes(row[4*x:])*(256-weight)+lanes(dst.Pix[at:])*(weight-lower)+lanes(dst.Pix[at+dst.Stride:])*lower))
		}
	}
}

func lanes(pixel []uint8) uint64 { return blend.Lanes(binary.LittleEndian.Uint32(pixel)) }

// pixel returns the opaque colour of lanes whose weights total 256.
func pixel(sum uint64) uint32 {
	sum = sum >> 8 & 0x00ff00ff00ff00ff
	return uint32(sum|sum>>24) | 0xff<<24
}

// survey finds the feet, and returns the row of the highest.
func (f floor) survey(stage image.Rectangle, o *quad3d.Object) (top int) {
	clear(f)
	top = stage.Dy()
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
				f[x], top = foot{y, int((1 << 24) / (reach * max(1, drop)))}, min(top, y>>8)
			}
		}
	}
	return top
}
