package main

import (
	"context"
	"fmt"
	"image"

	"github.com/fxdemo/fxdemo/internal/blend"
	"github.com/fxdemo/fxdemo/internal/kiosk/catalog"
	"github.com/fxdemo/fxdemo/internal/options"
	"github.com/fxdemo/fxdemo/internal/picture"
	"github.com/fxdemo/fxdemo/internal/schema"
	"github.com/fxdemo/fxdemo/internal/service"
)

// A report is what -check prints: a line for each file.
type report struct{ good, bad int }

func check(ctx context.Context, paths []string) error {
	var r report
	for _, path := range paths {
		before := r.good + r.bad
		var files []string
		if options.IsPlaylist(path) {
			files = r.playlist(ctx, path)
		} else {
			files = catalog.Find(ctx, path, r.fail)
		}
		for _, file := range files {
			r.picture(file)
		}
		if r.good+r.bad == before {
			r.fail(fmt.Errorf("%s: there are no pictures in it", path))
		}
	}
	if r.bad > 0 {
		return fmt.Errorf("%d of %d cannot be used", r.bad, r.good+r.bad)
	}
	return nil
}

func (r *report) pass(path, finding string) {
	r.good++
	fmt.Println(service.Printable(path + ": " + finding))
}

func (r *report) fail(err error) {
	r.bad++
	fmt.Println(service.Printable(err.Error()))
}

func (r *report) playlist(ctx context.Context, path string) []string {
	o := options.New(options.Kiosk)
	o.Paths = []string{path}
	list, err := catalog.Load(o)
	if err == nil {
		err = list.Missing(ctx)
	}
	if err != nil {
		r.fail(err)
		return nil
	}
	warn(list.Warnings)
	r.pass(path, "playlist with no mistakes")
	return list.Files(ctx, r.fail)
}

func (r *report) picture(path string) {
	p, err := picture.Load(path)
	if err != nil {
		r.fail(err)
		return
	}
	finding := fmt.Sprintf("%s %dx%d", p.Format, p.Size.X, p.Size.Y)
	if img := p.Values(); isGrey(img) {
		finding += ", " + asSchema(schema.FromImage(img))
	}
	r.pass(path, finding)
}

func isGrey(img image.Image) bool {
	bounds := img.Bounds()
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		for x := bounds.Min.X; x < bounds.Max.X; x++ {
			if red, green, blue, _ := img.At(x, y).RGBA(); red != green || green != blue {
				return false
			}
		}
	}
	return true
}

// asSchema says how a greyscale picture would steer a classic fade.
func asSchema(levels *image.Gray16) string {
	used := map[[2]uint8]bool{}
	for i := 0; i < len(levels.Pix); i += 2 {
		used[[2]uint8(levels.Pix[i:])] = true
	}
	speed := options.New(options.Fade).Speed
	law, histogram := blend.NewClassic(speed), schema.Histogram(levels)
	progressWhenGone := func(percent int) int {
		red, gone := 255, histogram[255]
		for ; gone*100 < percent*len(levels.Pix)/2; gone += histogram[red] {
			red--
		}
		return (100*law.Gone(uint8(red)) + blend.Passes/2) / blend.Passes
	}
	count := fmt.Sprintf("%d levels", len(used))
	if len(used) == 1 {
		count = "1 level"
	}
	finding := fmt.Sprintf("greyscale, %s; in a classic fade at speed %d, 50%% of the pixels are gone after %d%% of the time, and 95%% after %d%%",
		count, speed, progressWhenGone(50), progressWhenGone(95))
	if progressWhenGone(95) < 50 {
		finding += "; that is over early, so try -smooth"
	}
	return finding
}
