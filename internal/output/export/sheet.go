package export

import (
	"fmt"
	"image"
	"image/draw"
	"path/filepath"

	"github.com/fxdemo/fxdemo/internal/media/picture"
	"github.com/fxdemo/fxdemo/internal/media/text"
	"github.com/fxdemo/fxdemo/internal/show"
)

const (
	sheetColumns = 4
	sheetCells   = 12
	sheetGap     = 12
)

// A sheet is a grid of labelled frames, under the command that draws them and the schema that steers them.
type sheet struct {
	stills
	show        show.Facts
	page        *image.RGBA
	top         int // of the grid
	thumb, cell image.Point
	pen         *text.Pen
	filled      int
}

func (j Job) newSheet(out *batch, facts show.Facts, size image.Point) *sheet {
	s := &sheet{stills: stills{out: out, name: filepath.Base(j.Path)}, show: facts, pen: text.NewPen(15)}
	s.thumb = picture.Centred(size, image.Rect(0, 0, 400, 400)).Size()
	s.cell = image.Pt(max(s.thumb.X, 200)+sheetGap, s.thumb.Y+s.pen.Line()+sheetGap)
	width := sheetColumns*s.cell.X + sheetGap
	schema, gain := s.schema(picture.Clockwise(j.Rotate))
	words := image.Rect(sheetGap, sheetGap, width-sheetGap, sheetGap+5*s.pen.Line())
	if !schema.Rect.Empty() {
		words.Min.X += schema.Rect.Dx() + sheetGap
	}
	s.top = 2*sheetGap + max(schema.Rect.Dy(), len(s.pen.Wrap(j.Command, words.Dx(), 5))*s.pen.Line())
	s.page = newPage(width, s.top+sheetCells/sheetColumns*s.cell.Y)
	corner := image.Pt(sheetGap, sheetGap)
	draw.Draw(s.page, schema.Rect.Add(corner), schema, image.Point{}, draw.Src)
	writeGain(s.page, s.pen, corner, gain)
	s.pen.Fill(s.page, words, text.Bright, j.Command)
	return s
}

// schema returns a small picture of a -fade's schema, which is empty if there is none.
func (s *sheet) schema(turn picture.Orientation) (_ *image.RGBA, gain int) {
	if s.show.Choice.Name == "" || s.show.Fade == nil {
		return new(image.RGBA), 1
	}
	levels, gain := s.show.Fade.SchemaPicture(s.show.View.Tile)
	if levels == nil {
		return new(image.RGBA), 1
	}
	levels.Rect = levels.Rect.Sub(levels.Rect.Min)
	turned := image.NewRGBA(image.Rectangle{Max: turn.Turned(levels.Rect.Size())})
	turn.Turn(turned, levels)
	size := picture.Centred(s.thumb, image.Rect(0, 0, 200, 150)).Size()
	return picture.FromImage(turned).Fit(size, picture.Stretch), gain
}

func (s *sheet) take(f frame) error {
	corner := image.Pt(sheetGap+s.filled%sheetColumns*s.cell.X, s.top+s.filled/sheetColumns*s.cell.Y)
	s.filled++
	thumb := picture.FromImage(f.pixels).Fit(s.thumb, picture.Stretch)
	draw.Draw(s.page, thumb.Rect.Add(corner), thumb, image.Point{}, draw.Src)
	corner.Y += s.thumb.Y + 2
	step := fmt.Sprintf("%s %d", s.show.Step, s.show.Steps.Step(f.t))
	s.pen.Write(s.page, corner, text.Bright, fmt.Sprintf("%.2f s", f.t.Seconds()))
	s.pen.Write(s.page, corner.Add(image.Pt(s.cell.X-sheetGap-s.pen.Width(step), 0)), text.Dim, step)
	return nil
}

func (s *sheet) close(complete bool) error {
	if !complete {
		return nil
	}
	return s.add(s.page)
}

func newPage(width, height int) *image.RGBA {
	page := image.NewRGBA(image.Rect(0, 0, width, height))
	draw.Draw(page, page.Rect, image.NewUniform(text.Paper), image.Point{}, draw.Src)
	return page
}

// writeGain says on a schema's corner that it was brightened, if it was.
func writeGain(page *image.RGBA, pen *text.Pen, corner image.Point, gain int) {
	if gain > 1 {
		label := pen.Label(fmt.Sprintf("gain ×%d", gain), 10*pen.Size)
		draw.Draw(page, label.Rect.Add(corner).Add(image.Pt(2, 2)), label, image.Point{}, draw.Over)
	}
}
