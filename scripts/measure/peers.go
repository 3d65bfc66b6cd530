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
	"sync"
	"time"

	"github.com/fxdemo/fxdemo/assets"
	"github.com/fxdemo/fxdemo/internal/draw/schema"
)

// A peer runs on one thread, and is charged only the difference between two runs, so
// not for starting or decoding.

// writeInputs puts the pictures that peers read in the folder.
var writeInputs = sync.OnceFunc(func() {
	mask := schema.Gray(must(schema.Builtin("clouds", hd)))
	for name, img := range map[string]image.Image{
		"a.png": pictures().from, "b.png": pictures().to, "mask.png": mask, "zoomed.png": sample(assets.Fond1, zoomedHD),
	} {
		var file bytes.Buffer
		check(png.Encode(&file, img))
		check(os.WriteFile(filepath.Join(folder, name), file.Bytes(), 0o666))
	}
	pgm := append(fmt.Appendf(nil, "P5\n%d %d\n255\n", hd.X, hd.Y), mask.Pix...)
	check(os.WriteFile(filepath.Join(folder, "mask.pgm"), pgm, 0o666))
})

// execute runs a line of words in a directory, and returns what it printed and its CPU time.
func execute(directory, line string) (string, time.Duration) {
	words := strings.Fields(line)
	command := exec.Command(words[0], words[1:]...)
	command.Dir = directory
	output, err := command.CombinedOutput()
	if err != nil {
		log.Panicf("%s: %v\n%s", line, err, output)
	}
	return string(output), command.ProcessState.UserTime() + command.ProcessState.SystemTime()
}

// extra returns the trial of what one command costs more than another, for each of so many frames.
func extra(with, without string, count int) trial {
	writeInputs()
	return func() cost {
		_, more := execute(folder, with)
		_, less := execute(folder, without)
		return cost{cpu: (more - less) / time.Duration(count)}
	}
}

// ffmpeg runs a filter for so many frames, on stills in planar RGB.
func ffmpeg(name, filter string, count int, inputs ...string) *bench {
	line, graph, labels := "ffmpeg -v error -filter_complex_threads 1", "", ""
	for i, input := range inputs {
		line += " -framerate 60 -i " + input
		graph += fmt.Sprintf("[%d]format=gbrp,loop=-1:1[in%[1]d];", i)
		labels += fmt.Sprintf("[in%d]", i)
	}
	lasting := func(count int) string {
		return fmt.Sprintf("%s -filter_complex %s%s%s -frames:v %d -f null -", line, graph, labels, filter, count)
	}
	const few = 2
	open := func() trial { return extra(lasting(count+few), lasting(few), count) }
	return &bench{name: "ffmpeg `" + name + "`", open: open}
}

// xfade lasts for longer than it is timed, so that every frame is a part of it.
func xfade(name string) *bench {
	return ffmpeg("xfade="+name, "xfade="+name+":duration=0.6:offset=0", 30, "a.png", "b.png")
}

// zoompan does a drift's work, from the same size of picture.
func zoompan() *bench {
	const count = 60
	filter := fmt.Sprintf("zoompan=z=1+%.2f*on/%d:x=(iw-iw/zoom)/2:y=(ih-ih/zoom)/3:d=%d:s=%dx%d", zoom-1, count,
		2*count, hd.X, hd.Y)
	return ffmpeg("zoompan", filter, count, "zoomed.png")
}

const meltFrames = 300

// melt returns the trial of what a transition adds to each frame of a render in an image format.
func melt(transition, format string) trial {
	render := func(transition string) string {
		return fmt.Sprintf(`env FREI0R_PATH=. melt -silent -profile atsc_1080p_60
			pixbuf:a.png out=%d -track pixbuf:b.png out=%[1]d %s
			-consumer null mlt_image_format=%s real_time=-1 terminate_on_pause=1`, meltFrames-1, transition, format)
	}
	with := fmt.Sprintf("-transition %s in=0 out=%d a_track=0 b_track=1", transition, meltFrames-1)
	return extra(render(with), render(""), meltFrames)
}

func mltLuma(format string) *bench {
	return &bench{name: "MLT `luma` in " + format, open: func() trial {
		return melt("luma resource=mask.pgm softness=0.1 threads=1", format)
	}}
}

// plugin is the same wipe as mltLuma's. MLT copies its frames, and converts them unless they are RGBA.
func plugin(format string) func() trial {
	return func() trial {
		check(exec.Command("go", "build", "-buildmode=c-shared", "-o", folder+"/fxdemo.so", "./cmd/frei0r").Run())
		return melt(fmt.Sprintf("frei0r.fxdemo 0=0=0;%d=1 1=builtin:clouds", meltFrames-1), format)
	}
}

// buildRelease builds the release's own measure, from the repository's history.
var buildRelease = sync.OnceFunc(func() {
	check(exec.Command("git", "archive", "--prefix=release/", "-o", folder+"/release.tar", release).Run())
	execute(folder, "tar xf release.tar")
	execute(folder+"/release", "go build -o .. ./scripts/measure")
})

// released is one of the cases that the release's measure runs alone, and prints in nanoseconds.
func released(name string) *bench {
	return &bench{name: release + "'s " + name, open: func() trial {
		buildRelease()
		return func() cost {
			printed, _ := execute(folder, "./measure "+name)
			return cost{cpu: must(time.ParseDuration(strings.TrimSpace(printed) + "ns"))}
		}
	}}
}
