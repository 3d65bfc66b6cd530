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
	"regexp"
	"strings"
	"time"

	"github.com/fxdemo/fxdemo/assets"
)

// A peer runs on one thread, and is charged only the difference between two runs,
// so not for starting or decoding.
type peers struct{ folder string }

func newPeers(folder string, s stage, mask *image.Gray) peers {
	for name, img := range map[string]image.Image{
		"a.png": s.from, "b.png": s.to, "mask.png": mask, "zoomed.png": sample(assets.Fond1, zoomedHD),
	} {
		var file bytes.Buffer
		check(png.Encode(&file, img))
		check(os.WriteFile(filepath.Join(folder, name), file.Bytes(), 0o666))
	}
	check(os.WriteFile(filepath.Join(folder, "mask.pgm"),
		append(fmt.Appendf(nil, "P5\n%d %d\n255\n", hd.X, hd.Y), mask.Pix...), 0o666))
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

func (p peers) ffmpeg(filter, format string, count int, inputs ...string) time.Duration {
	run := func(count int) time.Duration {
		line, graph, labels := "ffmpeg -v error -filter_complex_threads 1", "", ""
		for i, input := range inputs {
			line += " -framerate 60 -i " + input
			graph += fmt.Sprintf("[%d]format=%s,loop=-1:1[in%[1]d];", i, format)
			labels += fmt.Sprintf("[in%d]", i)
		}
		return p.cpuTime(fmt.Sprintf("%s -filter_complex %s%s%s -frames:v %d -f null -", line, graph, labels, filter, count))
	}
	const few = 2
	return (run(count+few) - run(few)) / time.Duration(count)
}

func (p peers) maskedMerge() time.Duration {
	return p.ffmpeg("maskedmerge", "gbrp", 1200, "a.png", "b.png", "mask.png")
}

// xfade lasts for longer than it is timed, so that every frame is a part of it.
func (p peers) xfade(name string) trial {
	return func() time.Duration {
		return p.ffmpeg("xfade="+name+":duration=2.1:offset=0", "gbrp", frames, "a.png", "b.png")
	}
}

// displace moves each pixel by a fixed map, with no filtering and no second picture.
func (p peers) displace() time.Duration {
	return p.ffmpeg("displace", "gbrp", frames, "a.png", "mask.png", "mask.png")
}

// zoompan does a drift's work, from the same size of picture.
func (p peers) zoompan(format string) trial {
	const count = 60
	filter := fmt.Sprintf("zoompan=z=1+%.2f*on/%d:x=(iw-iw/zoom)/2:y=(ih-ih/zoom)/3:d=%d:s=%dx%d", zoom-1, count,
		2*count, hd.X, hd.Y)
	return func() time.Duration { return p.ffmpeg(filter, format, count, "zoomed.png") }
}

const meltFrames = 300

// melt returns what a transition adds to each frame of a render in an image format.
func (p peers) melt(transition, format string) trial {
	run := func(transition string) time.Duration {
		return p.cpuTime(fmt.Sprintf(`env FREI0R_PATH=. melt -silent -profile atsc_1080p_60
			pixbuf:a.png out=%d -track pixbuf:b.png out=%[1]d %s
			-consumer null mlt_image_format=%s real_time=-1 terminate_on_pause=1`, meltFrames-1, transition, format))
	}
	return func() time.Duration {
		with := run(fmt.Sprintf("-transition %s in=0 out=%d a_track=0 b_track=1", transition, meltFrames-1))
		return (with - run("")) / meltFrames
	}
}

func (p peers) luma(format string) trial {
	return p.melt("luma resource=mask.pgm softness=0.1 threads=1", format)
}

// plugin is the same wipe as luma's. MLT copies its frames, and converts them unless they are RGBA.
func (p peers) plugin(format string) trial {
	check(exec.Command("go", "build", "-buildmode=c-shared", "-o", p.folder+"/fxdemo.so", "./cmd/frei0r").Run())
	return p.melt(fmt.Sprintf("frei0r.fxdemo 0=0=0;%d=1 1=builtin:clouds", meltFrames-1), format)
}

// pluginAlone is the time inside the plug-in, by its own benchmark.
func pluginAlone() time.Duration {
	report := must(exec.Command("go", "test", "-run=^$", "-bench=Wipe", "-benchtime=240x", "./cmd/frei0r").Output())
	return must(time.ParseDuration(string(regexp.MustCompile(`(\d+) ns/op`).FindSubmatch(report)[1]) + "ns"))
}
