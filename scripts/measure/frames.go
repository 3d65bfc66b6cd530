package main

import (
	"image"
	"sync"
	"syscall"
	"time"

	"github.com/fxdemo/fxdemo/assets"
	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/compute/timing"
	"github.com/fxdemo/fxdemo/internal/media/picture"
	"github.com/fxdemo/fxdemo/internal/media/text"
	"github.com/fxdemo/fxdemo/internal/scene"
	"github.com/fxdemo/fxdemo/sdlfade/luma"
	"github.com/fxdemo/fxdemo/sdlfade/transition"
)

const (
	frames  = 120
	refresh = time.Second / 60
	length  = frames * refresh
	zoom    = 1.15
)

var (
	hd       = image.Pt(1920, 1080)
	zoomedHD = image.Pt(2208, 1242)
	view     = pixels.Whole(hd)
)

// timed draws each frame over the one before, as a window does.
func timed(draw func(dst *image.RGBA, was, t time.Duration)) trial {
	return func() cost {
		dst := pictures().dst
		draw(dst, timing.Never, length/2) // fills the caches
		cpu, start, was := cpuTime(), time.Now(), timing.Never
		for t := refresh / 2; t < length; was, t = t, t+refresh {
			draw(dst, was, t)
		}
		return cost{(cpuTime() - cpu) / frames, time.Since(start) / frames}
	}
}

func cpuTime() time.Duration {
	var usage syscall.Rusage
	check(syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// pictures are shared by all cases.
var pictures = sync.OnceValue(func() (p struct{ dst, from, to *image.RGBA }) {
	p.dst, p.from, p.to = view.Canvas(), sample(assets.Fond1, hd), sample(assets.Fond2, hd)
	return p
})

func sample(content string, size image.Point) *image.RGBA {
	return picture.Sample(content).Fit(size, picture.Cover)
}

func copying() trial {
	return timed(func(dst *image.RGBA, _, _ time.Duration) { copy(dst.Pix, pictures().from.Pix) })
}

// drawing draws every frame of a transition whole, as it must be between scenes that move.
func drawing(text string) func() trial {
	return func() trial {
		p, opened := pictures(), must(transition.New(text, hd.X, hd.Y))
		return timed(func(dst *image.RGBA, _, t time.Duration) { check(opened.Draw(dst, p.from, p.to, t, length)) })
	}
}

func newWipe(schema string) *luma.Fade {
	return must(luma.Smooth(must(luma.Builtin(schema, hd.X, hd.Y)), 0.1))
}

// updates draws only what a wipe changes, as it does between stills.
func updates(schema string) func() trial {
	return func() trial {
		p, wipe := pictures(), newWipe(schema)
		return timed(func(dst *image.RGBA, was, t time.Duration) { must(wipe.Update(dst, p.from, p.to, was, t, length)) })
	}
}

func newDrift(content string) *scene.Drift {
	return scene.NewDrift(sample(content, zoomedHD), view, scene.DriftPath{Framing: scene.Wandering(zoom), Length: length})
}

func drifting() trial {
	drift := newDrift(assets.Fond1)
	return timed(func(dst *image.RGBA, was, t time.Duration) { drift.Draw(dst, was, t) })
}

func titling() trial {
	look, in := text.Look{Style: text.Plain}, scene.Ramp{Length: length}
	words := text.Usual().Title("Happy birthday!\nForty summers at the lake", hd, look, nil)
	s := scene.Layered{Scene: newDrift(assets.Fond1), Layers: []scene.Layer{
		{Picture: look.Veil(words.Rect, hd), In: &in}, scene.Rising(words, view, in),
	}}
	return timed(func(dst *image.RGBA, was, t time.Duration) { s.Draw(dst, was, t) })
}

func wipingDrifts() trial {
	first, second, wipe := newDrift(assets.Fond1), newDrift(assets.Fond2), newWipe("clouds")
	from, to := view.Canvas(), view.Canvas()
	return timed(func(dst *image.RGBA, was, t time.Duration) {
		first.Draw(from, was, t)
		second.Draw(to, was, t)
		check(wipe.Draw(dst, from, to, t, length))
	})
}
