package export

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"path/filepath"
	"strings"
	"time"

	"github.com/fxdemo/fxdemo/internal/compute/timing"
	"github.com/fxdemo/fxdemo/internal/compute/yuv"
	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/draw/mix"
)

// A format is how ffmpeg writes one kind of video.
type format struct {
	picture map[options.Quality]string
	sound   string
	rest    string // of the options
	// An encoder of sound starts with a lead-in. Before version 6, ffmpeg's Matroska needs this to allow for it.
	leadIn string
}

const (
	aac, aacLeadIn   = "-c:a aac -b:a 192k", " -output_ts_offset 0.021334"    // it is played, so the pictures wait
	opus, opusLeadIn = "-c:a libopus -b:a 192k", " -af asetpts=PTS+0.0065/TB" // players skip it, and count from there
)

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
		".mp4":  {h264, aac, "-movflags +faststart", ""},
		".mkv":  {h264, aac, "", aacLeadIn},
		".webm": {vp9, opus, "", opusLeadIn},
	}
	proRes = map[options.Quality]string{
		options.Draft:  "-c:v prores_ks -profile:v 4444 -qscale:v 11",
		options.Normal: "-c:v prores_ks -profile:v 4444 -qscale:v 4",
		options.Best:   "-c:v prores_ks -profile:v 4444 -qscale:v 1",
	}
	withAlpha = map[string]format{
		".webm": {vp9, opus, "-pix_fmt yuva420p", opusLeadIn},
		".mov":  {proRes, "-c:a pcm_s16le", "-pix_fmt yuva444p10le", ""},
	}
)

// A film is what a video is to hold.
type film struct {
	size     image.Point
	rate     timing.Rate
	frames   int64
	audible  bool
	transfer string // as ffmpeg names it
}

// command returns ffmpeg's arguments, which make what browsers play: BT.709, with even sides.
func (f film) command(ctx context.Context, o options.Export) []string {
	format, filters := formats[o.Extension()], ""
	if o.Alpha { // it comes as RGBA
		const even = "pad=iw+%d:ih+%d,fillborders=right=%[1]d:bottom=%[2]d:mode=smear,"
		format, filters = withAlpha[o.Extension()], "scale=out_color_matrix=bt709:out_range=tv,"
		if f.size.X%2+f.size.Y%2 > 0 {
			filters = fmt.Sprintf(even, f.size.X%2, f.size.Y%2) + filters
		}
	}
	if !f.audible {
		format.sound = ""
	} else if format.leadIn != "" && before6(ctx) {
		format.sound += format.leadIn
	}
	const line = "-probesize 32 -fpsprobesize 0 -f matroska -i pipe:0 -map_metadata -1 " +
		"-vf %ssetparams=colorspace=bt709:color_primaries=bt709:color_trc=%s:range=tv:field_mode=prog,fps=%d/%d " +
		"-colorspace bt709 -color_primaries bt709 -color_trc %[2]s -color_range tv %[5]s %s %s"
	return strings.Fields(fmt.Sprintf(line, filters, f.transfer, f.rate.Steps, f.rate.Per/time.Second,
		format.picture[o.Quality], format.sound, format.rest))
}

// A video is one ffmpeg, which is sent the sound and each picture that differs from the one before.
type video struct {
	film
	encoder *encoder
	toYUV   *yuv.FromRGB  // nil if the frames have alpha
	sentAt  time.Duration // the last picture
	added   int64
	sound   []byte // that is to go before the next picture
	heard   int64  // frames of sound, before those
	// A picture goes down the pipe while the next is drawn. Whoever holds this error may touch it and the pipe.
	sending chan error
}

func newVideo(ctx context.Context, out *batch, o options.Export, f film) (*video, error) {
	v := &video{film: f, sending: make(chan error, 1)}
	size, fourCC, bytes := f.size, "RGBA", 4*f.size.X*f.size.Y
	if !o.Alpha {
		v.toYUV = yuv.NewFromRGB(size)
		size, fourCC, bytes = v.toYUV.Picture.Rect.Size(), "I420", len(v.toYUV.Picture.Pix)
	}
	if bytes > largestBlock {
		return nil, fmt.Errorf("%dx%d is too large for a video: use a smaller -size", f.size.X, f.size.Y)
	}
	path, err := out.reserve(filepath.Base(o.Path))
	if err == nil {
		v.encoder, err = startEncoder(ctx, path, f.command(ctx, o))
	}
	if err != nil {
		return nil, err
	}
	v.sending <- v.write(streamHeader(size, fourCC, f.rate, f.audible))
	return v, nil
}

func (v *video) write(parts ...[]byte) (err error) {
	for _, part := range parts {
		if err == nil && len(part) > 0 {
			_, err = v.encoder.Write(part)
		}
	}
	return err
}

// Write takes the next of the mixer's sound.
func (v *video) Write(sound []byte) (int, error) {
	v.sound = append(v.sound, sound...)
	return len(sound), nil
}

// takeSound returns what Write has gathered, as a block.
func (v *video) takeSound() []byte {
	if len(v.sound) == 0 {
		return nil
	}
	block := append(blockHeader(soundTrack, mix.Duration(v.heard), len(v.sound)), v.sound...)
	v.heard, v.sound = v.heard+int64(len(v.sound)/mix.FrameBytes), v.sound[:0]
	return block
}

func (v *video) take(f frame) error {
	at := v.rate.Start(v.added)
	v.added++
	// ffmpeg repeats a picture until the next. One each second keeps the sound flowing, and the progress true.
	if len(f.changed) == 0 && at < v.sentAt+time.Second && v.added < v.frames {
		return nil
	}
	if err := <-v.sending; err != nil {
		v.sending <- err
		return err
	}
	picture, lent := v.bytesOf(f)
	parts := [][]byte{v.takeSound(), blockHeader(pictureTrack, at, len(picture)), picture}
	v.sentAt = at
	if lent {
		v.sending <- v.write(parts...)
	} else {
		go func() { v.sending <- v.write(parts...) }()
	}
	return nil
}

// bytesOf returns what to send for a frame, and whether that is only lent until take returns.
func (v *video) bytesOf(f frame) (_ []byte, lent bool) {
	switch {
	case v.toYUV == nil:
		return f.pixels.Pix, true // its rows are packed
	case f.decoded == nil:
		v.toYUV.Update(f.pixels, f.changed)
	case f.decoded.Rect.Size() == v.toYUV.Picture.Rect.Size():
		return f.decoded.Pix, true
	default:
		v.toYUV.Picture.Pad(f.decoded)
	}
	return v.toYUV.Picture.Pix, false
}

func (v *video) close(complete bool) error {
	err := <-v.sending
	if err == nil && complete {
		err = v.write(v.takeSound())
	}
	return cmp.Or(v.encoder.finish(), err)
}
