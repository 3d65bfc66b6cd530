package export

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"image/draw"
	"io"
	"path/filepath"

	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/media/text"
	"github.com/fxdemo/fxdemo/internal/show/gallery"
)

// mostSheetRows keeps a gallery's sheet within what viewers open.
const mostSheetRows = 1000

// Report writes a gallery as a page or as a sheet, and returns the count of its verdicts.
func Report(ctx context.Context, o *options.Options) (summary string, err error) {
	asPage, box := o.Export.Extension() == ".html", image.Pt(176, 132)
	if asPage {
		box = image.Pt(256, 192)
	}
	report, err := gallery.NewReport(ctx, o, box)
	switch {
	case ctx.Err() != nil:
		return "", ErrInterrupted
	case err != nil:
		return "", err
	case !asPage && len(report.Files) > mostSheetRows:
		return "", options.Misusef("a sheet has up to %d rows, and there are %d: write -o report.html",
			mostSheetRows, len(report.Files))
	}
	name := filepath.Base(o.Export.Path)
	return report.Tally.String(), inBatch(ctx, filepath.Dir(o.Export.Path), o.Export.Path, func(out *batch) error {
		if asPage {
			return out.write(name, func(w io.Writer) error { return writePage(w, o, report) })
		}
		return (&stills{out: out, name: name}).add(drawRows(o, report))
	})
}

// drawRows returns a sheet with a row for each transition: its words, its schema and its frames.
func drawRows(o *options.Options, report *gallery.Report) *image.RGBA {
	const wordsWidth, gap = 380, sheetGap / 2
	pen := text.NewPen(14)
	step := image.Pt(report.Frame.X+gap, max(report.Frame.Y, 6*pen.Line())+sheetGap)
	top, left := 2*sheetGap+2*pen.Line(), wordsWidth+2*sheetGap
	page := newPage(left+(1+len(gallery.Moments))*step.X+gap, top+len(report.Files)*step.Y)
	heading := pen.Fill(page, image.Rect(sheetGap, sheetGap, page.Rect.Dx()-sheetGap, sheetGap+pen.Line()),
		text.Bright, o.PublicCommand())
	pen.Write(page, heading.Min, text.Dim, report.Tally.String())
	pen.Write(page, image.Pt(left, heading.Min.Y+gap), text.Dim, "schema")
	for i, moment := range gallery.Moments {
		pen.Write(page, image.Pt(left+(1+i)*step.X, heading.Min.Y+gap), text.Dim, fmt.Sprintf("%d%%", moment))
	}
	for row := range report.Rows() {
		words := image.Rect(sheetGap, top, sheetGap+wordsWidth, top+step.Y-gap)
		words = pen.Fill(page, words, text.Bright, row.Name)
		verdict := string(row.Verdict)
		if facts := cmp.Or(row.Help, row.Facts()); facts != "" {
			verdict += ": " + facts
		}
		words = pen.Fill(page, words, text.Dim, verdict)
		for _, finding := range row.Findings {
			words = pen.Fill(page, words, gallery.Inks[row.Verdict], finding.Code+": "+finding.Message)
		}
		for i, frame := range append([]*image.RGBA{row.Map}, row.Frames...) {
			if frame != nil {
				draw.Draw(page, frame.Rect.Add(image.Pt(left+i*step.X, top)), frame, image.Point{}, draw.Src)
			}
		}
		writeGain(page, pen, image.Pt(left, top), row.Gain)
		top += step.Y
	}
	return page
}
