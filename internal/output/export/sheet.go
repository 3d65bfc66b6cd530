package export

import (
	"fmt"
	"image"
	"image/draw"
	"time"

	"github.com/fxdemo/fxdemo/internal/media/picture"
	"github.com/fxdemo/fxdemo/internal/media/text"
	"github.com/fxdemo/fxdemo/internal/show"
)

const (
	sheetColumns = 4
	sheetCells   = 12
	sheetGap     = 12
)

// A sheet is a grid of labelled frames.
type sheet struct {
	stills
	show        show.Facts
	page        *image.RGBA
	thumb, cell image.Point
	pen         *text.Pen
	filled      int
}

func newSheet(out *batch, name string, s show.Facts, size image.Point) *sheet {
	pen := text.NewPen(15)
	thumb := picture.Centred(size, image.Rect(0, 0, 400, 400)).Size()
	cell := image.Pt(max(thumb.X, 200)+sheetGap, thumb.Y+pen.Line()+sheetGap)
	page := image.NewRGBA(image.Rect(0, 0, sheetColumns*cell.X+sheetGap, sheetCells/sheetColumns*cell.Y+sheetGap))
	text.Panel(page, page.Rect, 0, text.Paper)
	return &sheet{stills{out: out, name: name}, s, page, thumb, cell, pen, 0}
}

func (s *sheet) add(frame *image.RGBA, t time.Duration) error {
	corner := image.Pt(sheetGap+s.filled%sheetColumns*s.cell.X, sheetGap+s.filled/sheetColumns*s.cell.Y)
	s.filled++
	thumb := picture.FromImage(frame).Fit(s.thumb, picture.Stretch)
	draw.Draw(s.page, thumb.Rect.Add(corner), thumb, image.Point{}, draw.Src)
	corner.Y += s.thumb.Y + 2
	step := fmt.Sprintf("%s %d", s.show.Step, s.show.Steps.Step(t))
	s.pen.Write(s.page, corner, text.Bright, fmt.Sprintf("%.2f s", t.Seconds()))
	s.pen.Write(s.page, corner.Add(image.Pt(s.cell.X-sheetGap-s.pen.Width(step), 0)), text.Dim, step)
	return nil
}

func (s *sheet) close(complete bool) error {
	if !complete {
		return nil
	}
	return s.stills.add(s.page, 0)
}
