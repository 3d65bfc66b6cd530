package export

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/fxdemo/fxdemo/internal/compute/timing"
	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/draw/mix"
)

// A format is how ffmpeg writes one kind of video.
type format struct {
	picture          map[options.Quality]string
	sound, container string
	pixels           string
}

var (
	h264 = map[options.Quality]string{
		options.Draft:  "-c:v libx264 -crf 26 -preset ultrafast",
		options.Normal: "-c:v libx264 -crf 18 -preset fast",
		options.Best:   "-c:v libx264 -crf 14 -preset slow",
	}
	vp9 = map[options.Quality]string{
		options.Draft:  "-c:v libvpx-vp9 -crf 36 -b:v 0 -deadline realtime -cpu-used 8 -row-mt 1",
		options.Normal: "-c:v libvpx-vp9 -crf 26 -b:v 0 -cpu-used 5 -row-mt 1",
		options.Best:   "-c:v libvpx-vp9 -crf 18 -b:v 0 -cpu-used 2 -row-mt 1",
	}
	formats = map[string]format{
		".mp4":  {h264, "aac", "-movflags +faststart", "yuv420p"},
		".mkv":  {h264, "aac", "", "yuv420p"},
		".webm": {vp9, "libopus", "", "yuv420p"},
	}
	proRes = map[options.Quality]string{
		options.Draft:  "-c:v prores_ks -profile:v 4444 -qscale:v 11",
		options.Normal: "-c:v prores_ks -profile:v 4444 -qscale:v 4",
		options.Best:   "-c:v prores_ks -profile:v 4444 -qscale:v 1",
	}
	withAlpha = map[string]format{
		".webm": {picture: vp9, pixels: "yuva420p"},
		".mov":  {picture: proRes, pixels: "yuva444p10le"},
	}
)

// A video is ffmpeg reading raw frames from a pipe. Its sound goes to another,
// and the two files are joined at the end: one ffmpeg on two pipes may wait for
// the one while the other is full.
type video struct {
	ctx            context.Context
	format         format
	picture, sound *encoder // sound is nil if there is none
	path           string
	parts          [2]string // the picture's file and the sound's, if there is sound
}

func newVideo(
	ctx context.Context, out *batch, o options.Export, size image.Point, rate timing.Rate, audible bool,
) (*video, error) {
	name := filepath.Base(o.Path)
	extension := o.Extension()
	path, err := out.reserve(name)
	if err != nil {
		return nil, err
	}
	v := &video{ctx: ctx, format: formats[extension], path: path}
	if o.Alpha {
		v.format = withAlpha[extension]
	}
	args := strings.Fields(pictureArgs(size, rate, v.format.pixels) + v.format.picture[o.Quality])
	if !audible {
		v.picture, err = startEncoder(ctx, path, append(args, strings.Fields(v.format.container)...))
		return v, err
	}
	folder, err := os.MkdirTemp(out.hidden, "")
	if err != nil {
		return nil, err
	}
	v.parts = [2]string{filepath.Join(folder, "picture"+extension), filepath.Join(folder, "sound"+extension)}
	v.picture, err = startEncoder(ctx, v.parts[0], args)
	if err != nil {
		return nil, err
	}
	args = strings.Fields(fmt.Sprintf("-f f32le -ar %d -ac 2 -i pipe:0 -c:a %s -b:a 192k", mix.Rate, v.format.sound))
	v.sound, err = startEncoder(ctx, v.parts[1], args)
	if err != nil {
		_ = v.picture.finish() // it has had no frame
	}
	return v, err
}

// pictureArgs reads raw frames, and makes them what browsers play: 4:2:0, which
// needs even sides, in the BT.709 that they assume.
func pictureArgs(size image.Point, rate timing.Rate, pixels string) string {
	odd := image.Pt(size.X%2, size.Y%2)
	even := ""
	if odd != (image.Point{}) {
		even = fmt.Sprintf("pad=%d:%d,fillborders=right=%d:bottom=%d:mode=smear,",
			size.X+odd.X, size.Y+odd.Y, odd.X, odd.Y)
	}
	const input = "-f rawvideo -pixel_format rgba -video_size %dx%d -framerate %d/%d -i pipe:0 "
	return fmt.Sprintf(input, size.X, size.Y, rate.Steps, rate.Per/time.Second) +
		"-vf " + even + "scale=out_color_matrix=bt709:out_range=tv,format=" + pixels + "," +
		"setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1:range=tv " +
		"-colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -color_range tv "
}

func (v *video) add(frame *image.RGBA, _ time.Duration) error {
	_, err := v.picture.Write(frame.Pix) // its rows are packed
	return err
}

func (v *video) close(complete bool) error {
	if v.sound == nil {
		return v.picture.finish()
	}
	if err := cmp.Or(v.picture.finish(), v.sound.finish()); err != nil || !complete {
		return err
	}
	args := []string{"-i", "file:" + v.parts[0], "-i", "file:" + v.parts[1], "-c", "copy"}
	join, err := startEncoder(v.ctx, v.path, append(args, strings.Fields(v.format.container)...))
	if err != nil {
		return err
	}
	return join.finish()
}
