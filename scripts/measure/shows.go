package main

import (
	"context"
	"image"
	"runtime"
	"strings"
	"time"

	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/show"
	"github.com/fxdemo/fxdemo/internal/show/retro"
)

const samples = "-fade sample:fond1.bmp sample:fond2.bmp "

// showing draws the show of a command line on one core. Each round has a new one, whose dither has learnt little.
func showing(line string) func() trial {
	return func() trial {
		o := must(options.Parse(strings.Fields(line)))
		return func() cost {
			defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
			s := must(retro.Open(o, view, func(view pixels.View) (show.Show, error) {
				return show.Open(context.Background(), o, view, show.Parts{})
			}))
			defer s.Close()
			return timed(func(dst *image.RGBA, was, t time.Duration) { s.Draw(dst, was, t) })()
		}
	}
}
