package player

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/host/child"
	"github.com/fxdemo/fxdemo/internal/host/disk"
	"github.com/fxdemo/fxdemo/internal/media/picture"
	"github.com/fxdemo/fxdemo/internal/output/export"
	"github.com/fxdemo/fxdemo/internal/output/ui"
	"github.com/fxdemo/fxdemo/internal/value/setting"
)

// An exporter has what was last chosen, and the export that is running.
type exporter struct {
	product, size int // among options.Products and sizeNames
	length        time.Duration
	job           *job
}

type job struct {
	path        string
	cancel      context.CancelFunc
	done, total atomic.Int64
}

// The sizes are boxes, which turn with the stage. The last is the stage's own.
var (
	sizeNames = []string{"480p", "720p", "1080p", "4K", "Original"}
	boxes     = []image.Point{{854, 480}, {1280, 720}, fullHD, {3840, 2160}}
	fullHD    = image.Pt(1920, 1080)
)

// fitted returns the largest size of some shape in a box. Its sides are even, as a video's must be.
func fitted(shape, box image.Point) image.Point {
	if shape.Y > shape.X {
		box.X, box.Y = box.Y, box.X
	}
	size := picture.Centred(shape, image.Rectangle{Max: box}).Size()
	return size.Add(image.Pt(1, 1)).Div(2).Mul(2)
}

func (p *player) exportSize() image.Point {
	if p.size == len(boxes) {
		return p.status.Settings.Stage.Own()
	}
	return fitted(p.status.Settings.Stage.Own(), boxes[p.size])
}

func (p *player) chooseProduct(name options.ProductName) {
	p.product = slices.IndexFunc(options.Products, func(product options.Product) bool { return product.Name == name })
	usual := map[options.ProductName]string{options.GIF: "480p", options.Still: "Original"}
	p.size = slices.Index(sizeNames, cmp.Or(usual[name], "1080p"))
}

func (p *player) openExport() {
	if p.job != nil {
		p.say("One export at a time: " + filepath.Base(p.job.path) + " is still being written")
		return
	}
	if p.length == 0 || p.status.Settings.Lacks(options.Products[p.product]) != "" {
		p.chooseProduct(options.Video)
		p.length = 10 * time.Second
	}
	at := p.session.Planned()
	p.open = true // where its progress shows
	p.prompt = &prompt{title: "Export", width: 44, yes: "Export…", content: p.drawProducts,
		accept: func() { p.askExport(at) }}
}

func (p *player) drawProducts(rest *image.Rectangle) {
	u, o, gap := &p.ui, p.status.Settings, p.ui.Units(0.6)
	var row image.Rectangle
	for i, product := range options.Products {
		if i%2 == 0 {
			ui.CutTop(rest, gap)
			row = ui.CutTop(rest, u.Units(3.9))
		}
		card, lacks := ui.CutLeft(&row, (rest.Dx()-gap)/2), o.Lacks(product)
		ui.CutLeft(&row, gap)
		touch, ground, ink, detail := u.Touch(string(product.Name), card), ui.Raised, ui.Bright, u.Small()
		switch u.Hint(card, product.Help, strconv.Itoa(i+1)); {
		case lacks != "":
			ink, detail.Colour = ui.Faint, ui.Faint
		case touch.Clicked || u.Key == strconv.Itoa(i+1):
			p.chooseProduct(product.Name)
		case touch.Hot:
			ground = ui.Hovered
		}
		if i == p.product {
			u.Fill(card.Inset(-u.Units(0.12)), u.Units(0.65), ui.Accent)
		}
		u.Fill(card, u.Units(0.55), ground)
		card = ui.Pad(card, u.Units(0.9), u.Units(0.5))
		u.Text(ui.CutTop(&card, u.Units(1.55)), u.Plain().In(ink), string(product.Name))
		u.Text(card, detail, cmp.Or(lacks, product.Help))
	}

	ui.CutTop(rest, u.Em)
	row = ui.CutTop(rest, u.Units(2.2))
	u.Text(ui.CutLeft(&row, u.Units(4.5)), u.Plain().In(ui.Dim), "Size")
	p.size = min(len(boxes), max(0, p.size+map[string]int{"Left": -1, "Right": 1}[u.Key]))
	for i, name := range sizeNames {
		b := ui.Button{Text: name, Hint: "The largest that it may be", Key: "Left, Right"}
		if i == p.size {
			b.Look = ui.Lit
		}
		if u.Button(ui.CutLeft(&row, u.ButtonWidth(b)), b) {
			p.size = i
		}
	}
	size := p.exportSize()
	u.Text(row, u.Plain().In(ui.Faint).At(ui.Right), fmt.Sprintf("%d × %d", size.X, size.Y))
	if o.Endless() && options.Products[p.product].Name != options.Still {
		row = ui.CutTop(rest, u.Units(2.4))
		u.Text(ui.CutLeft(&row, u.Units(5)), u.Plain().In(ui.Dim), "Length")
		long := scale{setting.Range{Least: 1, Most: 120, Step: 1}, 2, " s"}
		p.drawNumber(row, "export length", long, p.length.Seconds(), func(text string) {
			_ = setting.Duration(&p.length, time.Millisecond).Set(text + "s") // or else it stays
		})
	}
}

// askExport asks where it is to go, unless it needs ffmpeg and that is missing.
func (p *player) askExport(at time.Duration) {
	r := options.Request{Product: options.Products[p.product], Size: p.exportSize(), At: at, Length: p.length}
	if _, err := child.Find("ffmpeg"); r.Encoded && err != nil {
		p.confirm("This needs ffmpeg", "Video needs "+child.Absent("ffmpeg")+". A GIF needs nothing more.", "Make a GIF",
			func() {
				p.chooseProduct(options.GIF)
				p.askExport(at)
			})
		return
	}
	o := p.session.Flags()
	if p.isFade() { // whose settings have its transition defined
		o = p.status.Settings
	}
	name := stemOf(o.Names()[0])
	if r.Name != options.Video && r.Name != options.GIF {
		name += "-" + strings.ToLower(string(r.Name))
	}
	p.askWhere("Export the "+string(r.Name), p.folder()+name, r.Extensions, func(path string) {
		if r.Path = path; p.job == nil {
			p.startExport(o, r)
		}
	})
}

func stemOf(name string) string { return strings.TrimSuffix(name, filepath.Ext(name)) }

func (p *player) startExport(o *options.Options, r options.Request) {
	ctx, cancel := context.WithCancel(p.ctx)
	j := &job{path: r.Path, cancel: cancel}
	p.job = j
	p.spawnThen(func(context.Context) (func(), error) {
		defer cancel()
		command, err := o.Exporting(r)
		var note string
		if err == nil {
			note, err = p.Export(ctx, command, func(done, total int64) {
				j.done.Store(done)
				j.total.Store(total)
			})
		}
		return func() {
			switch {
			case err == nil:
				p.say(strings.TrimSuffix("Saved "+r.Path+". "+sentence(note), ". "))
			case errors.Is(err, export.ErrInterrupted):
				p.say("Cancelled, so nothing was written")
			default: // it may have taken long, and nobody may be looking
				log.Print(err)
				p.confirm("The export failed", sentence(err.Error()), "Try again…", p.openExport)
			}
		}, nil
	}, func() { p.job = nil })
}

func (p *player) drawProgress(area image.Rectangle) {
	u, j := &p.ui, p.job
	cancel := ui.Button{Text: "Cancel", Hint: "Stop, and write nothing", Key: "Ctrl+.", Look: ui.Solid}
	if u.Button(ui.CutRight(&area, u.ButtonWidth(cancel)), cancel) {
		j.cancel()
	}
	ui.CutRight(&area, u.Em)
	share, line := float64(j.done.Load())/float64(max(1, j.total.Load())), ui.CutTop(&area, u.Units(1.6))
	u.Text(ui.CutRight(&line, u.Units(3)), u.Small().At(ui.Right), fmt.Sprintf("%.0f%%", 100*share))
	u.Text(line, u.Plain(), filepath.Base(j.path))
	u.Progress(area, share)
}

// savePreset suggests the library, where the chooser will find it.
func (p *player) savePreset() {
	spec := p.status.Settings.Preset()
	name := strings.NewReplacer(" · ", "-", " ", "-").Replace(strings.ToLower(spec.Title()))
	p.spawn(func(context.Context) (func(), error) {
		folder := p.Library
		if os.MkdirAll(folder, 0o777) != nil {
			folder = "."
		}
		return func() {
			p.askWhere("Save the preset", filepath.Join(folder, name), []string{".transition"}, func(path string) {
				p.spawn(func(ctx context.Context) (func(), error) {
					if disk.IsAmong(path, spec.Paths()) {
						return nil, fmt.Errorf("%s is a part of this transition: give the preset another name", path)
					}
					return func() { p.say("Saved " + path) }, export.File(ctx, path, spec.Preset(path))
				})
			})
		}, nil
	})
}
