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

	"github.com/fxdemo/fxdemo/assets"
)

// A peer runs on one thread, and is charged only the difference between two runs,
// so not for starting or decoding.
type peers struct{ folder string }

func newPeers(folder string, s stage, mask *image.Gray) peers {
	for name, img := range map[string]image.Image{"a.png": s.from, "b.png": s.to, "mask.png": mask, "zoomed.png": sample(assets.Fond1, zoomedHD)} {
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
	filter := fmt.Sprintf("zoompan=z=1+%.2f*on/%d:x=(iw-iw/zoom)/2:y=(ih-ih/zoom)/3:d=%d:s=%dx%d", zoom-1, count, 2*count, hd.X, hd.Y)
	return func() time.Duration { return p.ffmpeg(filter, format, count, "zoomed.png") }
}

func (p peers) luma() time.Duration {
	const count = 300
	run := func(transition string) time.Duration {
		return p.cpuTime(fmt.Sprintf("melt -silent -profile atsc_1080p_60 pixbuf:a.png out=%d -track pixbuf:b.png out=%[1]d %s -consumer null real_time=-1 terminate_on_pause=1", count-1, transition))
	}
	return (run(fmt.Sprintf("-transition luma resource=mask.pgm softness=0.1 threads=1 in=0 out=%d a_track=0 b_track=1", count-1)) - run("")) / count
}
