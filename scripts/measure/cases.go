package main

import (
	"bytes"
	"crypto/subtle"
	"image"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"syscall"
	"time"
	"unsafe"

	"github.com/veandco/go-sdl2/sdl"

	"github.com/fxdemo/fxdemo/assets"
	"github.com/fxdemo/fxdemo/internal/picture"
	"github.com/fxdemo/fxdemo/internal/schema"
	"github.com/fxdemo/fxdemo/quad3d"
	"github.com/fxdemo/fxdemo/sdlfade"
	"github.com/fxdemo/fxdemo/tunnel"
)

const (
	frames        = 120
	worstCaseOnly = "worst-case"
)

var hd = image.Pt(1920, 1080)

func table(folder string) []row {
	const merge, mlt, floor, copying, sdlCube = "ffmpeg `maskedmerge`", "MLT `luma`", "the floor", "a frame copy", "SDL's cube"
	const smooth, fourK = "Smooth fade, 8-bit clouds", "Smooth fade at 4K"
	s, clouds := newStage(hd), must(schema.Builtin("clouds", hd))
	peers := newPeers(folder, s, schema.Gray(clouds))
	cube := &quad3d.Object{
		Quads: quad3d.Cube(300, picture.Sample(assets.Fond1).Values(), picture.Sample(assets.Fond2).Values()),
		Spin:  quad3d.Vec{X: 13, Y: 23, Z: 5},
	}
	dots := must(tunnel.New(tunnel.Defaults()))
	larger := func(clock func() time.Duration, size image.Point) trial {
		return newStage(size).fade(clock, must(sdlfade.Smooth(schema.Gray(schema.Stretch(clouds, size)), 0.1)))
	}
	return []row{
		{copying, s.copying(), nil},
		{floor, s.floor(schema.Gray(clouds)), nil},
		{merge, peers.maskedMerge, nil},
		{"ffmpeg `xfade=circleopen`", peers.circleOpen, nil},
		{mlt, peers.luma, nil},
		{smooth, s.fade(cpuTime, must(sdlfade.Smooth(schema.Gray(clouds), 0.1))), []target{{merge, 1}, {mlt, 0.2}}},
		{"Smooth fade, 16-bit clouds", s.fade(cpuTime, must(sdlfade.Smooth(clouds, 0.1))), []target{{merge, 1.25}}},
		{"Classic fade, speed 255", s.fade(cpuTime, must(sdlfade.Classic(schema.Gray(clouds), 255))), []target{{merge, 1.25}}},
		{"Worst case, best kernel", worstCaseWith(""), []target{{floor, 1.4}}},
		{"Worst case, AVX2", worstCaseWith("cpu.avx512bw=off"), []target{{floor, 3}}},
		{"Worst case, plain Go", worstCaseWith("cpu.avx2=off"), nil},
		{"Tunnel, with scan-out", timed(cpuTime, func(i int) { dots.Draw(s.dst.RGBA, moment(i)) }), []target{{copying, 3}}},
		{sdlCube, sdlCubeTrial(s.dst, cube), nil},
		{"Cube (wall time)", timed(wallTime, func(i int) { cube.Draw(s.dst.RGBA, moment(i)) }), []target{{sdlCube, 3}}},
		{"half a 60 Hz refresh", func() time.Duration { return time.Second / 120 }, nil},
		{fourK + " (wall time)", larger(wallTime, hd.Mul(2)), []target{{"half a 60 Hz refresh", 1}}},
		{fourK, larger(cpuTime, hd.Mul(2)), []target{{smooth, 4}}},
		{"Smooth fade at 8K", larger(cpuTime, hd.Mul(4)), []target{{smooth, 16}}},
		{copying + " at 8K", newStage(hd.Mul(4)).copying(), nil},
	}
}

// moment spreads the frames over a minute, to see the cube from every side.
func moment(frame int) time.Duration { return time.Duration(frame) * time.Minute / frames }

func cpuTime() time.Duration {
	var usage syscall.Rusage
	check(syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

var started = time.Now()

func wallTime() time.Duration { return time.Since(started) }

func timed(clock func() time.Duration, draw func(frame int)) trial {
	return func() time.Duration {
		draw(frames / 2) // fills the caches
		start := clock()
		for i := range frames {
			draw(i)
		}
		return (clock() - start) / frames
	}
}

type stage struct{ dst, from, to canvas }

func newStage(size image.Point) stage {
	return stage{newCanvas(assets.Fond1, size), newCanvas(assets.Fond1, size), newCanvas(assets.Fond2, size)}
}

// A canvas is a picture, and an SDL surface of the same pixels.
type canvas struct {
	*image.RGBA
	Surface *sdl.Surface
}

func newCanvas(sample string, size image.Point) canvas {
	img := picture.Sample(sample).Fit(size, picture.Cover)
	return canvas{img, must(sdl.CreateRGBSurfaceWithFormatFrom(
		unsafe.Pointer(&img.Pix[0]), int32(size.X), int32(size.Y), 32, int32(img.Stride), sdl.PIXELFORMAT_BGR888))}
}

// fade times a whole fade, through the public API.
func (s stage) fade(clock func() time.Duration, fade *sdlfade.Fade) trial {
	return timed(clock, func(i int) {
		check(fade.Blit(s.dst.Surface, s.from.Surface, s.to.Surface, time.Duration(i+1), frames+1))
	})
}

func (s stage) copying() trial {
	return timed(cpuTime, func(int) { copy(s.dst.Pix, s.from.Pix) })
}

// floor reads both pictures and a schema and writes a result, with the standard
// library's vector code and next to no arithmetic.
func (s stage) floor(levels *image.Gray) trial {
	return timed(cpuTime, func(int) {
		for y := range hd.Y {
			row := func(c canvas) []byte { return c.Pix[y*c.Stride:][:4*hd.X] }
			subtle.XORBytes(row(s.dst), row(s.from), row(s.to))
			s.dst.Pix[0] += byte(bytes.Count(levels.Pix[y*levels.Stride:][:hd.X], []byte{0}))
		}
	})
}

// worstCase is noise half way through the softest fade, where every pixel mixes.
func worstCase() trial {
	s, noise := newStage(hd), image.NewGray(image.Rectangle{Max: hd})
	for i := range noise.Pix {
		noise.Pix[i] = uint8(256 * schema.Random(int32(i), 0))
	}
	fade := must(sdlfade.Smooth(noise, 1))
	return timed(cpuTime, func(int) { check(fade.Blit(s.dst.Surface, s.from.Surface, s.to.Surface, 1, 2)) })
}

// worstCaseWith uses a new process, since kernels are chosen at start.
func worstCaseWith(godebug string) trial {
	return func() time.Duration {
		self := exec.Command(must(os.Executable()), worstCaseOnly)
		self.Env = append(os.Environ(), "GODEBUG="+godebug)
		return time.Duration(must(strconv.Atoi(strings.TrimSpace(string(must(self.Output()))))))
	}
}
