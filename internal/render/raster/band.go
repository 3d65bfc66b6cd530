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
	taps     []tap         // of all the mappings
	rows     []int32       // the polygons that reach into each row, with room for all
	line     kernel.Scanline
	sampler  kernel.Sampler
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
	b.faces, b.mappings = resized(b.faces, len(bin)), resized(b.mappings, len(bin))
	b.taps = b.taps[:0]
	textured := false
	for i, e := range bin {
		b.scene.Polygon(int(e.polygon), &b.polygon)
		setUp(&b.faces[i], &b.mappings[i], &b.taps, &b.polygon, b.Stage.Size())
		textured = textured || b.faces[i].Textured
	}
	counts := b.listRows(bin, tile)
	b.line.Begin(b.faces, tile.Min.X, tile.Max.X)
	for y := tile.Min.Y; y < tile.Max.Y; y++ {
		b.line.Scan(b.rows[(y-tile.Min.Y)*len(bin):][:counts[y-tile.Min.Y]], y)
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

// listRows fills rows, and returns how many polygons each has.
func (b *band) listRows(bin []extent, tile image.Rectangle) (counts [BandHeight]int) {
	b.rows = resized(b.rows, BandHeight*len(bin))
	rows, top, height := b.rows, tile.Min.Y, tile.Dy()
	for i := range bin {
		for y, end := max(int(bin[i].top)-top, 0), min(int(bin[i].bottom)-top, height); y < end; y++ {
			rows[y*len(bin)+counts[y]] = int32(i)
			counts[y]++
		}
	}
	return counts
}

func (b *band) readTextures(y int) {
	for i := range b.line.Spans {
		s := &b.line.Spans[i]
		if f := &b.faces[s.Face]; f.Textured && slices.ContainsFunc(b.line.Masks(s), func(m uint8) bool { return m != 0 }) {
			b.mappings[s.Face].read(b.line.Texels(s), &b.sampler, int(s.From)-int(f.X), y-int(f.Y))
		}
	}
}
