package main

import (
	"image"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/fxdemo/fxdemo/assets"
	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/compute/timing"
	"github.com/fxdemo/fxdemo/internal/draw/schema"
	"github.com/fxdemo/fxdemo/internal/draw/transition"
	"github.com/fxdemo/fxdemo/internal/media/picture"
	"github.com/fxdemo/fxdemo/internal/scene"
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

func table(folder string) []row {
	const copying, merge = "a frame copy", "ffmpeg `maskedmerge`"
	const mlt, zoompan, hertz = "MLT `luma`", "ffmpeg `zoompan`", "a 60 Hz refresh"
	const burn = "Smooth wipe, burn"
	const slide, displace = "ffmpeg `xfade=slideleft`", "ffmpeg `displace`"
	const pixelize = "ffmpeg `xfade=pixelize`"
	const warp, blur, pixelate = "ripples,warp=0.12,softness=0.35", "crossfade,blur=0.04", "crossfade,pixelate=0.06"
	s := newStage()
	peers := newPeers(folder, s, schema.Gray(builtin("clouds")))
	wipeTargets := []target{{copying, 1}, {merge, 0.4}, {mlt, 1.0 / 15}}
	const model, halfRefresh = "A model of 20,000 faces", 0.48 // 8 ms
	return []row{
		{copying, timed(cpuTime, func(_, _ time.Duration) { copy(s.dst.Pix, s.from.Pix) }), nil},
		{merge, peers.maskedMerge, nil},
		{mlt, peers.luma("yuv422"), nil},
		{mlt + " in RGBA", peers.luma("rgba"), nil},
		{zoompan, peers.zoompan("gbrp"), nil},
		{zoompan + " in YUV 4:2:0", peers.zoompan("yuv420p"), nil},
		{slide, peers.xfade("slideleft"), nil},
		{pixelize, peers.xfade("pixelize"), nil},
		{displace, peers.displace, nil},
		{hertz, func() time.Duration { return refresh }, nil},

		{"Smooth wipe, iris", s.wipe("iris"), wipeTargets},
		{"Smooth wipe, clouds", s.wipe("clouds"), wipeTargets},
		{"Smooth wipe, clouds, AVX2", apart("wipe", "cpu.avx512bw=off"), nil},
		{"Smooth wipe, clouds, plain Go", apart("wipe", "cpu.avx2=off"), nil},
		{"Smooth wipe, clouds, whole frames", s.wholeFrames("clouds"), nil},
		{burn, s.wipe("burn"), nil},
		{burn + ", with `-edge`", s.wipe("burn,edge=orange"), []target{{burn, 2}}},

		{"`" + warp + "`", s.wipe(warp), []target{{displace, 0.5}}},
		{"The warp, whole frames", s.wholeFrames(warp), []target{{displace, 0.5}}},
		{"`" + pixelate + "`", s.wipe(pixelate), []target{{pixelize, 0.1}}},
		{"The pixelate, whole frames", s.wholeFrames(pixelate), []target{{pixelize, 0.1}}},
		{"`" + blur + "`", s.wipe(blur), []target{{displace, 1}}},
		{"The blur, whole frames", s.wholeFrames(blur), []target{{displace, 1}}},
		{"The blur, ten times as wide", s.wipe("crossfade,blur=0.4"), []target{{"`" + blur + "`", 1}}},
		{"`crossfade,through=black`", s.wipe("crossfade,through=black"), []target{{displace, 1}}},

		{"The plug-in's wipe", pluginAlone, []target{{mlt, 0.5}}},
		{"The plug-in in MLT", peers.plugin("yuv422"), []target{{mlt, 0.5}}},
		{"The plug-in in MLT, in RGBA", peers.plugin("rgba"), []target{{mlt + " in RGBA", 0.5}}},

		{"Drift", s.drift(), []target{{zoompan, 0.25}}},
		{"Drift, AVX2", apart("drift", "cpu.avx512bw=off"), nil},
		{"Drift, plain Go", apart("drift", "cpu.avx2=off"), nil},
		{"Wipe between two drifts (wall time)", newStage().driftingWipe(), []target{{hertz, 1}}},

		{"`move:push`", s.play(cpuTime, open("move:push")), []target{{slide, 0.1}}},
		{"`move:squeeze`", s.play(cpuTime, open("move:squeeze")), []target{{displace, 1}}},
		{"`move:zoom`", s.play(cpuTime, open("move:zoom")), []target{{displace, 1}}},
		{"`move:spin`", s.play(cpuTime, open("move:spin")), []target{{displace, 1}}},
		{"`move:spin`, AVX2", apart("spin", "cpu.avx512bw=off"), nil},
		{"`3d:page`", s.play(cpuTime, open("3d:page")), []target{{displace, 1}}},
		{"`3d:card`", s.play(cpuTime, open("3d:card")), []target{{displace, 1}}},
		{"`3d:doors`", s.play(cpuTime, open("3d:doors")), []target{{displace, 1}}},
		{"`3d:tunnel`", s.play(cpuTime, open("3d:tunnel")), []target{{displace, 1}}},
		{"`3d:cube`", s.play(cpuTime, open("3d:cube")), []target{{displace, 1}}},
		{"`iris,tiles=16`", s.wipe("iris,tiles=16"), []target{{displace, 1}}},

		{"Native tunnel", s.effect("tunnel native=true", 0, 0), []target{{copying, 2}}},
		{"Textured cube", s.effect("quad3d", 0, 0), nil},
		{"Photo tunnel", s.effect("quad3d shape=tunnel", 0, 0), []target{{hertz, halfRefresh}}},
		{"Photo tunnel of 22 photos", s.effect("quad3d shape=tunnel", 0, 22), []target{{hertz, halfRefresh}}},
		{model, s.effect("quad3d shape=knot.obj size=500", 400, 0), []target{{hertz, halfRefresh}}},
		{"A model of 200,000 faces", s.effect("quad3d shape=knot.obj size=500", 4000, 0), []target{{model, 10}}},
	}
}

// alone are the cases that apart can run.
var alone = map[string]func(stage) trial{
	"wipe":  func(s stage) trial { return s.wipe("clouds") },
	"drift": stage.drift,
	"spin":  func(s stage) trial { return s.play(cpuTime, open("move:spin")) },
}

// apart runs a case in a new process, since kernels are chosen at start.
func apart(name, godebug string) trial {
	return func() time.Duration {
		self := exec.Command(must(os.Executable()), name)
		self.Env = append(os.Environ(), "GODEBUG="+godebug)
		return time.Duration(must(strconv.Atoi(strings.TrimSpace(string(must(self.Output()))))))
	}
}

func cpuTime() time.Duration {
	var usage syscall.Rusage
	check(syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

var started = time.Now()

func wallTime() time.Duration { return time.Since(started) }

// timed draws each frame over the one before, as a window does.
func timed(clock func() time.Duration, draw func(was, t time.Duration)) trial {
	return func() time.Duration {
		draw(timing.Never, length/2) // fills the caches
		start, was := clock(), timing.Never
		for t := refresh / 2; t < length; was, t = t, t+refresh {
			draw(was, t)
		}
		return (clock() - start) / frames
	}
}

type stage struct{ dst, from, to *image.RGBA }

func newStage() stage {
	return stage{view.Canvas(), sample(assets.Fond1, hd), sample(assets.Fond2, hd)}
}

func sample(content string, size image.Point) *image.RGBA {
	return picture.Sample(content).Fit(size, picture.Cover)
}

func builtin(name string) *image.Gray16 { return must(schema.Builtin(name, hd)) }

// open returns a built-in transition by its text.
func open(text string) transition.Transition {
	spec, stage := transition.MustParse(text), transition.Stage{View: view}
	if spec.Source() == transition.Formula {
		stage.Levels = spec.Levels(spec.Recipe().Draw(hd))
	}
	return must(spec.Open(stage))
}

func (s stage) play(clock func() time.Duration, mixer transition.Transition) trial {
	return timed(clock, func(was, t time.Duration) { mixer.Mix(s.dst, s.from, s.to, was, t, length) })
}

func (s stage) wipe(name string) trial {
	return s.play(cpuTime, open(schema.Prefix+name))
}

func (s stage) wholeFrames(name string) trial {
	return s.play(cpuTime, afresh{open(schema.Prefix + name)})
}

// afresh draws every frame whole, as a transition between moving scenes must.
type afresh struct{ transition.Transition }

func (a afresh) Mix(dst, from, to *image.RGBA, _, elapsed, total time.Duration) []image.Rectangle {
	return a.Transition.Mix(dst, from, to, timing.Never, elapsed, total)
}

func newDrift(content string) *scene.Drift {
	return scene.NewDrift(sample(content, zoomedHD), view, scene.DriftPath{Zoom: zoom, Length: length})
}

func (s stage) drift() trial {
	drift := newDrift(assets.Fond1)
	return timed(cpuTime, func(was, t time.Duration) { drift.Draw(s.dst, was, t) })
}

func (s stage) driftingWipe() trial {
	first, second, wipe := newDrift(assets.Fond1), newDrift(assets.Fond2), open("builtin:clouds")
	return timed(wallTime, func(was, t time.Duration) {
		first.Draw(s.from, was, t)
		second.Draw(s.to, was, t)
		wipe.Mix(s.dst, s.from, s.to, timing.Never, t, length)
	})
}
