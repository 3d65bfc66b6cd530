package export

import (
	"bytes"
	_ "embed" // the page
	"encoding/base64"
	"html/template"
	"image"
	"image/draw"
	"image/jpeg"
	"image/png"
	"io"

	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/media/review"
	"github.com/fxdemo/fxdemo/internal/show/gallery"
)

//go:embed report.html
var reportPage string

func writePage(w io.Writer, o *options.Options, report *gallery.Report) error {
	page, err := template.New("").Funcs(template.FuncMap{"jpeg": asJPEG, "png": asPNG}).Parse(reportPage)
	if err != nil {
		return err
	}
	return page.Execute(w, map[string]any{
		"Report": report, "Command": o.PublicCommand(), "Law": gallery.Law(o),
		"Verdicts": []review.Verdict{review.Bad, review.Warning, review.OK, review.LeftOut}, "Moments": gallery.Moments,
	})
}

func asJPEG(frame *image.RGBA) (template.URL, error) {
	return dataURL("image/jpeg", func(w io.Writer) error { return jpeg.Encode(w, frame, &jpeg.Options{Quality: 82}) })
}

// asPNG is for schemas, to which JPEG would add the very flaws that are reported.
func asPNG(levels *image.RGBA) (template.URL, error) {
	grey := image.NewGray(levels.Rect)
	draw.Draw(grey, grey.Rect, levels, levels.Rect.Min, draw.Src)
	return dataURL("image/png", func(w io.Writer) error { return png.Encode(w, grey) })
}

func dataURL(mediaType string, encode func(io.Writer) error) (template.URL, error) {
	var content bytes.Buffer
	err := encode(&content)
	return template.URL("data:" + mediaType + ";base64," + base64.StdEncoding.EncodeToString(content.Bytes())), err
}
