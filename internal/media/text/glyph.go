package text

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"golang.org/x/image/draw"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"
)

// draw writes a line, from the left end of its baseline.
func (l line) draw(dst *image.RGBA, at image.Point, ink color.Color) {
	var rasterizer vector.Rasterizer
	dot, paint := fixed.P(at.X, at.Y), image.NewUniform(ink)
	for r, g := range l.glyphs() {
		if dot.X.Floor() > dst.Rect.Max.X+l.size {
			return
		}
		scaled := func(x, y fixed.Int26_6) fixed.Point26_6 { // a font's y goes up
			return fixed.Point26_6{X: r.scale(x, l.size), Y: -r.scale(y, l.size)}
		}
		origin := dot.Add(scaled(g.XOffset, g.YOffset))
		dot.X += r.advance(g, l.size)
		if bitmap, ok := r.Face.GlyphDataBitmap(g.GlyphID); ok && bitmap.Format == font.PNG {
			bearing := origin.Add(scaled(g.XBearing, g.YBearing))
			corner := image.Pt(bearing.X.Round(), bearing.Y.Round())
			size := image.Pt(r.scale(g.Width, l.size).Round(), -r.scale(g.Height, l.size).Round())
			if emoji, err := png.Decode(bytes.NewReader(bitmap.Data)); err == nil {
				area := image.Rectangle{corner, corner.Add(size)}
				draw.CatmullRom.Scale(dst, area, emoji, emoji.Bounds(), draw.Over, nil)
			}
		} else if outline, _ := r.Face.GlyphDataOutline(g.GlyphID); len(outline.Segments) > 0 {
			mask := fill(&rasterizer, outline, dst.Rect, func(p font.SegmentPoint) fixed.Point26_6 {
				return origin.Add(scaled(fixed.I(int(p.X)), fixed.I(int(p.Y))))
			})
			draw.DrawMask(dst, mask.Rect, paint, image.Point{}, mask, mask.Rect.Min, draw.Over)
		}
	}
}

// fill returns how much of each pixel in an area a glyph covers.
func fill(rasterizer *vector.Rasterizer, outline font.GlyphOutline, area image.Rectangle,
	place func(font.SegmentPoint) fixed.Point26_6,
) *image.Alpha {
	bounds := image.Rectangle{image.Pt(math.MaxInt32, math.MaxInt32), image.Pt(math.MinInt32, math.MinInt32)}
	for _, segment := range outline.Segments {
		for _, point := range segment.ArgsSlice() {
			p := place(point)
			bounds.Min = image.Pt(min(bounds.Min.X, p.X.Floor()), min(bounds.Min.Y, p.Y.Floor()))
			bounds.Max = image.Pt(max(bounds.Max.X, p.X.Ceil()), max(bounds.Max.Y, p.Y.Ceil()))
		}
	}
	mask := image.NewAlpha(bounds.Intersect(area))
	if mask.Rect.Empty() {
		return mask
	}
	rasterizer.Reset(mask.Rect.Dx(), mask.Rect.Dy())
	rasterizer.DrawOp = draw.Src
	for _, segment := range outline.Segments {
		var x, y [3]float32
		for i, point := range segment.ArgsSlice() {
			p := place(point).Sub(fixed.P(mask.Rect.Min.X, mask.Rect.Min.Y))
			x[i], y[i] = float32(p.X)/64, float32(p.Y)/64
		}
		switch segment.Op {
		case opentype.SegmentOpMoveTo:
			rasterizer.ClosePath()
			rasterizer.MoveTo(x[0], y[0])
		case opentype.SegmentOpLineTo:
			rasterizer.LineTo(x[0], y[0])
		case opentype.SegmentOpQuadTo:
			rasterizer.QuadTo(x[0], y[0], x[1], y[1])
		case opentype.SegmentOpCubeTo:
			rasterizer.CubeTo(x[0], y[0], x[1], y[1], x[2], y[2])
		}
	}
	rasterizer.ClosePath()
	rasterizer.Draw(mask, mask.Rect, image.Opaque, image.Point{})
	return mask
}
