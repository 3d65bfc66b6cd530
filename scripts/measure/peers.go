package main

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/veandco/go-sdl2/sdl"

	"github.com/fxdemo/fxdemo/assets"
	"github.com/fxdemo/fxdemo/internal/euler"
	"github.com/fxdemo/fxdemo/quad3d"
)

// A peer runs on one thread, and is charged only the difference between two runs,
// so not for starting or decoding.
type peers struct{ folder string }

func newPeers(folder string, s stage, mask *image.Gray) peers {
	for name, img := range map[string]image.Image{"a.png": s.from.RGBA, "b.png": s.to.RGBA, "mask.png": mask} {
		var file bytes.Buffer
		check(png.Encode(&file, img))
		check(os.WriteFile(filepath.Join(folder, name), file.Bytes(), 0o666))
	}
	check(os.WriteFile(filepath.Join(folder, "mask.pgm"), append(fmt.Appendf(nil, "P5\n%d %d\n255\n", hd.X, hd.Y), mask.Pix...), 0o666))
	return peers{folder}
}

func (p peers) cpuTime(line string) time.Duration {
	words := strings.Fields(line)
	command := exec.Command(words[0], words[1:]...)
	command.Dir = p.folder
	if output, err := command.CombinedOutput(); err != nil {
		log.Panicf("%s: %v\n%s", line, err, output)
	}
	return command.ProcessState.UserTime() + command.ProcessState.SystemTime()
}

func (p peers) ffmpeg(filter string, count int, inputs ...string) time.Duration {
	run := func(count int) time.Duration {
		line, graph, labels := "ffmpeg -v error -filter_complex_threads 1", "", ""
		for i, input := range inputs {
			line += " -framerate 60 -i " + input
			graph += fmt.Sprintf("[%d]format=gbrp,loop=-1:1[in%[1]d];", i)
			labels += fmt.Sprintf("[in%d]", i)
		}
		return p.cpuTime(fmt.Sprintf("%s -filter_complex %s%s%s -frames:v %d -f null -", line, graph, labels, filter, count))
	}
	const few = 2
	return (run(count+few) - run(few)) / time.Duration(count)
}

func (p peers) maskedMerge() time.Duration {
	return p.ffmpeg("maskedmerge", 1200, "a.png", "b.png", "mask.png")
}

func (p peers) circleOpen() time.Duration {
	return p.ffmpeg("xfade=circleopen:duration=0.55", 30, "a.png", "b.png")
}

func (p peers) luma() time.Duration {
	const count = 300
	run := func(transition string) time.Duration {
		return p.cpuTime(fmt.Sprintf("melt -silent -profile atsc_1080p_60 pixbuf:a.png out=%d -track pixbuf:b.png out=%[1]d %s -consumer null real_time=-1 terminate_on_pause=1", count-1, transition))
	}
	return (run(fmt.Sprintf("-transition luma resource=mask.pgm softness=0.1 threads=1 in=0 out=%d a_track=0 b_track=1", count-1)) - run("")) / count
}

// sdlCubeTrial draws the same cube with SDL's software renderer: unfiltered,
// front faces only, two triangles each, after clearing the frame.
func sdlCubeTrial(dst canvas, cube *quad3d.Object) trial {
	renderer := must(sdl.CreateSoftwareRenderer(dst.Surface))
	var textures []*sdl.Texture
	for _, sample := range []string{assets.Fond1, assets.Fond2} {
		face := newCanvas(sample, image.Pt(600, 600))
		textures = append(textures, must(renderer.CreateTextureFromSurface(face.Surface)))
	}
	return timed(wallTime, func(frame int) {
		seconds := moment(frame).Seconds()
		rotation := euler.FromAngles(cube.Spin.X*seconds, cube.Spin.Y*seconds, cube.Spin.Z*seconds)
		check(renderer.Clear())
		for i, quad := range cube.Quads {
			vertices := make([]sdl.Vertex, 4)
			for k, corner := range quad.Corners {
				p := rotation.Apply(corner.X, corner.Y, corner.Z)
				scale := (1 - p[2]/1000) * float64(hd.Y) / 600
				vertices[k] = sdl.Vertex{
					Position: sdl.FPoint{X: float32(p[0]*scale) + float32(hd.X/2), Y: float32(p[1]*scale) + float32(hd.Y/2)},
					Color:    sdl.Color{R: 255, G: 255, B: 255, A: 255},
					TexCoord: sdl.FPoint{X: float32((k + 1) / 2 % 2), Y: float32(k / 2)},
				}
			}
			a, b, c, d := vertices[0].Position, vertices[1].Position, vertices[2].Position, vertices[3].Position
			if (c.X-a.X)*(d.Y-b.Y) > (c.Y-a.Y)*(d.X-b.X) {
				check(renderer.RenderGeometry(textures[i%2], vertices, []int32{0, 1, 2, 0, 2, 3}))
			}
		}
		renderer.Present()
	})
}
