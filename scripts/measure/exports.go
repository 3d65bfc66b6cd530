package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"time"

	"github.com/fxdemo/fxdemo/assets"
)

// An export is timed whole, with its start and its children, and that is shared among its frames.

const (
	quiet = "ffmpeg -v error -y "
	draft = " -c:v libx264 -crf 26 -preset ultrafast -pix_fmt yuv420p peer.mp4" // as -quality draft
)

func exports() group {
	const clips, joined, shown = quiet + "-i 1.mp4 -i 2.mp4 -lavfi ", 330, 300
	fade := &bench{name: "ffmpeg `xfade`", open: whole(clips+"xfade=duration=1:offset=5"+draft, joined)}
	slides := func(name, flags, file string) bench {
		line := "./fxdemo -kiosk 1.jpg 2.jpg -hold 3s -fps 30 -quality draft " + flags + " -o " + file
		again := &bench{name: "encoding " + file + " again", open: whole(quiet+"-i "+file+draft, shown)}
		return bench{name: name, open: whole(line, shown), peer: again, heavy: true}
	}
	const join = "./fxdemo -fade 1.mp4 2.mp4 builtin:crossfade 1s -quality draft -o joined.mp4"
	const sequence = "taskset -c 0,1 ./fxdemo -fade 1.jpg 2.jpg builtin:iris 2s -smooth " +
		"-size 1920x1080 -fps 30 -o %02d.png"
	return group{"exports", []bench{
		{name: "joining two clips", open: whole(join, joined), peer: fade, heavy: true},
		{name: "ffmpeg, with only a cut", open: whole(clips+"concat -t 11"+draft, joined), peer: fade, heavy: true},
		slides("held photos", "", "held.mp4"),
		slides("drifting photos", "-zoom 1.15", "drifting.mp4"),
		{name: "PNGs on two cores", open: whole(sequence, 61), heavy: true},
	}}
}

// prepareExports builds the program. It makes two photos of six megapixels, and a silent pan of 6 s across each, all
// with grain, as a camera leaves it.
var prepareExports = sync.OnceFunc(func() {
	check(exec.Command("go", "build", "-o", folder, "./cmd/fxdemo").Run())
	for i, sample := range []string{assets.Fond1, assets.Fond2} {
		check(os.WriteFile(filepath.Join(folder, "sample.bmp"), []byte(sample), 0o666))
		execute(folder, fmt.Sprintf(quiet+"-i sample.bmp -vf scale=3000:2000,noise=alls=12 -q:v 3 %d.jpg", i+1))
		execute(folder, fmt.Sprintf(quiet+"-framerate 30 -i %d.jpg -t 6 -vf "+
			"scale=2400:1600:out_color_matrix=bt709:out_range=tv,format=yuv420p,"+
			"loop=-1:1,crop=1920:1080:2*n:n,noise=c0s=3:c0f=t "+
			"-preset veryfast -crf 22 -colorspace bt709 -color_primaries bt709 -color_trc bt709 %[1]d.mp4", i+1))
	}
})

// whole times a command that writes so many frames.
func whole(line string, count time.Duration) func() trial {
	return func() trial {
		prepareExports()
		return func() cost {
			start := time.Now()
			_, cpu := execute(folder, line)
			return cost{cpu / count, time.Since(start) / count}
		}
	}
}
