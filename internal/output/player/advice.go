package player

import (
	"context"
	"image"
	"image/color"
	"slices"

	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/compute/resample"
	"github.com/fxdemo/fxdemo/internal/compute/timing"
	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/draw/transition"
	"github.com/fxdemo/fxdemo/internal/media/picture"
	"github.com/fxdemo/fxdemo/internal/media/review"
	"github.com/fxdemo/fxdemo/internal/output/ui"
	"github.com/fxdemo/fxdemo/internal/scene"
	"github.com/fxdemo/fxdemo/internal/show/load"
	"github.com/fxdemo/fxdemo/internal/value/setting"
)

// Advice is what is worked out about a fade in the background, each time that it has been built.
type advice struct {
	thumbnails [3]*image.RGBA // of FROM, TO and the transition
	findings   []review.Finding
	schemaSize image.Point

	advised  *scene.Fade
	advising bool
	small    *load.Cache
}

func (p *player) keepAdvice() {
	if !p.open || !p.isFade() || p.advising || p.advised == p.status.Fade || p.ui.Busy() {
		return
	}
	if p.small == nil {
		p.small = load.NewCache(16 << 20)
	}
	p.advised, p.advising = p.status.Fade, true
	o, spec, em, cache, shown := p.status.Settings, p.status.Choice, emOf(p.screen), p.small, p.shows
	slide := o.Slide
	slide.Fit = picture.Cover
	loader := load.Loader{View: viewOf(thumbnailSize(em)), Slide: &slide, Exact: true, Record: new(load.Record),
		Cache: cache}
	var judge task = func(ctx context.Context) (func(), error) {
		loader.Context = ctx
		file := loader.Review(spec, fitted(o.Stage.Own(), fullHD))
		known := func(f review.Finding) bool { return f.Code == "uniforms" || f.Code == "unusable" }
		return func() {
			if shown == p.shows {
				p.findings, p.schemaSize = slices.DeleteFunc(file.Findings, known), file.Size()
			}
		}, nil
	}
	p.spawnThen(func(ctx context.Context) (func(), error) {
		var stop context.CancelFunc
		loader.Context, stop = context.WithCancel(ctx)
		defer stop()
		from, _ := loader.Poster(o.Paths[0]) // the show says what is wrong
		to, _ := loader.Poster(o.Paths[1])
		thumbnails := [3]*image.RGBA{from, to, preview(loader, spec, from, to, previewSize(em))}
		return func() {
			if shown == p.shows {
				p.thumbnails = thumbnails
			}
		}, nil
	}, func() { p.spawnThen(judge, func() { p.advising = false }) })
}

func viewOf(size image.Point) pixels.View {
	return pixels.View{Stage: size, Tile: image.Rectangle{Max: size}, BGRA: true}
}

// preview returns a moment of a transition, or nil.
func preview(loader load.Loader, spec transition.Spec, from, to *image.RGBA, size image.Point) *image.RGBA {
	if from == nil || to == nil {
		return nil
	}
	loader.View, from, to = viewOf(size), resample.Resize(from, from.Rect, size), resample.Resize(to, to.Rect, size)
	by, _, err := loader.Transition(spec, func() (*image.RGBA, error) { return to, nil })
	if err != nil {
		return nil
	}
	moment := loader.View.Canvas()
	by.Mix(moment, from, to, timing.Never, 42, 100)
	return moment
}

// remedy returns the one change that mends a finding, and what to call it. It is nil if there is none.
func (p *player) remedy(f review.Finding) (string, options.Layer) {
	switch law := p.control("smooth"); {
	case f.Code == "smooth-only" && law != nil:
		return "Make it smooth", law.Change("true")
	case f.Code == "shape" && p.status.Settings.Window.Studio:
		size := fitted(p.schemaSize, fullHD)
		return "Use its shape", options.Layer{"size": setting.Size(&size).Get()}
	}
	return "", nil
}

func (p *player) mend() {
	for _, f := range p.findings {
		if _, changes := p.remedy(f); changes != nil {
			p.set(changes)
			return
		}
	}
}

// drawFindings cuts room for them off the bottom of the panel.
func (p *player) drawFindings(panel *image.Rectangle) {
	if !p.isFade() || len(p.findings) == 0 {
		return
	}
	u := &p.ui
	fill := func(rest *image.Rectangle) {
		for _, f := range p.findings {
			column := ui.Pad(*rest, u.Em, 0)
			ui.CutTop(&column, u.Units(0.5))
			mark := ui.CutLeft(&column, u.Units(1.8))
			mark = ui.CutTop(&mark, u.Small().Line())
			u.Icon(ui.CutLeft(&mark, u.Units(1.2)), "warning", ui.Accent)
			u.Paragraph(&column, u.Small().In(ui.Bright), sentence(f.Message), 4)
			if name, changes := p.remedy(f); changes != nil {
				b, row := ui.Button{Text: name, Key: "M", Look: ui.Solid}, ui.Pad(ui.CutTop(&column, u.Units(2.5)), 0,
					u.Units(0.25))
				if p.button(ui.CutLeft(&row, u.ButtonWidth(b)), b) {
					p.set(changes)
				}
			}
			rest.Min.Y = column.Min.Y
		}
		ui.CutTop(rest, u.Units(0.5))
	}
	area := ui.CutBottom(panel, min(u.Measure(panel.Dx(), fill), panel.Dy()/2))
	u.Fill(area, 0, color.RGBA{39, 36, 34, 255})
	u.Scroll("findings", area, fill)
}
