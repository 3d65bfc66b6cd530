package raster

import (
	"image"
	"slices"

	"github.com/fxdemo/fxdemo/internal/compute/kernel"
)

// A band is one core's working space.
type band struct {
	*frame
	polygon  Polygon
	faces    []kernel.Face // one for each polygon in the current tile
	mappings []mapping     // of those that are textured
	active   []int32       // those that reach into the current row
	line     kernel.Scanline
	reader   reader
}

func (b *band) draw(top, bottom int) {
	b.Erase(b.area.Min.Y+top, b.area.Min.Y+bottom)
	for left := 0; left < b.area.Dx(); left += tileWidth {
		if bin := b.bins[b.binAt(left, top)]; len(bin) > 0 {
			b.drawTile(bin, image.Rect(left, top, left+tileWidth, bottom).Add(b.area.Min).Intersect(b.area))
		}
	}
}

func (b *band) drawTile(bin []extent, tile image.Rectangle) {
	b.faces, b.mappings, b.active = resized(b.faces, len(bin)), resized(b.mappings, len(bin)), resized(b.active, len(bin))
	textured := false
	for i, e := range bin {
		b.scene.Polygon(int(e.polygon), &b.polygon)
		setUp(&b.faces[i], &b.mappings[i], &b.polygon, b.Stage.Size())
		textured = textured || b.faces[i].Textured
	}
	b.line.Begin(b.faces, tile.Min.X, tile.Max.X)
	for y := tile.Min.Y; y < tile.Max.Y; y++ {
		b.line.Scan(b.reaching(bin, int32(y)), y)
		if b.depthTest {
			b.line.CoverNearest()
		} else {
			b.line.Cover()
		}
		if textured {
			b.readTextures(y)
		}
		b.line.Shade()
		row := b.From(tile.Min.X, y)
		b.line.Blend(row)
		b.line.Resolve(row)
	}
}

func resized[T any](s []T, length int) []T { return slices.Grow(s[:0], length)[:length] }

// reaching lists the polygons of a bin that reach into a row. It has no branch for the processor to guess.
func (b *band) reaching(bin []extent, y int32) []int32 {
	active, count := b.active, 0
	for i, e := range bin {
		active[count] = int32(i)
		count += int(uint32((e.top-1-y)&(y-e.bottom)) >> 31)
	}
	return active[:count]
}

func (b *band) readTextures(y int) {
	for i := range b.line.Spans {
		s := &b.line.Spans[i]
		if f := &b.faces[s.Face]; f.Textured && slices.ContainsFunc(b.line.Masks(s), func(m uint8) bool { return m != 0 }) {
			b.reader.read(b.line.Texels(s), &b.mappings[s.Face], int(s.From)-int(f.X), y-int(f.Y))
		}
	}
}
