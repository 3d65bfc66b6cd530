package clip

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"io"
	"math"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/fxdemo/fxdemo/internal/host/child"
	"github.com/fxdemo/fxdemo/internal/media/picture"
)

// The limits on a clip. One with more frames a second loses some.
const (
	MaxSide   = 8192
	MaxLength = 100 * time.Hour
	maxRate   = 60
)

// answerTime is how long ffprobe may take, and ffmpeg for a frame.
var answerTime = 30 * time.Second

// onlyThisFile stops a playlist in disguise from making ffmpeg open other files.
var onlyThisFile = strings.Fields("-loglevel error -protocol_whitelist file -format_whitelist mov,matroska,gif")

var errCutShort = errors.New("truncated clip: the file ends before the video does")

// IsVideo reports whether a file's name is that of a video. A GIF's is not.
func IsVideo(name string) bool {
	return slices.Contains(strings.Fields(".mp4 .mov .m4v .mkv .webm"), strings.ToLower(filepath.Ext(name)))
}

// Info is what a clip says of itself before it is decoded.
type Info struct {
	Size   image.Point   // upright, in square pixels
	Length time.Duration // 0 for a GIF that does not move

	*frameTimes
	origin      float64 // the first frame's timestamp, in seconds
	matrix      string  // from YUV to RGB, as ffmpeg names it
	transfer    string  // likewise, from levels to light
	transparent bool
}

// Probe reads the outline of a video or a GIF, known by its content. Its errors
// name the file, and are a picture.ErrPassing if the file is not to blame.
func Probe(ctx context.Context, path string) (Info, error) {
	info, err := probe(ctx, path)
	switch {
	case err != nil:
	case info.Length > 0 && max(info.Size.X, info.Size.Y) > MaxSide:
		err = fmt.Errorf("%dx%d is too large: a clip's limit is %d pixels a side", info.Size.X, info.Size.Y, MaxSide)
	case min(info.Size.X, info.Size.Y) <= 0:
		err = errors.New("damaged clip: it has no pixels")
	case info.Length > MaxLength:
		err = fmt.Errorf("it is too long: a clip's limit is %.0f hours", MaxLength.Hours())
	case info.Length > 0:
		_, err = exec.LookPath("ffmpeg")
		err = notStarted(err)
	}
	if err != nil {
		return Info{}, picture.FileError(path, err)
	}
	return info, nil
}

func probe(ctx context.Context, path string) (Info, error) {
	file, length, err := picture.OpenRegular(path)
	if err != nil {
		return Info{}, err
	}
	defer file.Close()
	content := io.NewSectionReader(file, 0, length)
	var start [128]byte
	if _, err := content.ReadAt(start[:], 0); err != nil && !errors.Is(err, io.EOF) {
		return Info{}, err
	}
	switch {
	case string(start[:4]) == "GIF8":
		return probeGIF(content)
	case string(start[4:8]) == "ftyp" && picture.BoxesCutShort(content), matroskaLength(start[:]) > length:
		return Info{}, errCutShort
	}
	return probeVideo(ctx, path)
}

// A report is the part of ffprobe's that is asked for.
type report struct {
	Streams []struct {
		Width, Height int
		Aspect        string                       `json:"sample_aspect_ratio"`
		Rate          string                       `json:"r_frame_rate"`
		MeanRate      string                       `json:"avg_frame_rate"`
		Start         float64                      `json:"start_time,string"`
		Duration      float64                      `json:"duration,string"`
		Pixels        string                       `json:"pix_fmt"`
		Matrix        string                       `json:"color_space"`
		Transfer      string                       `json:"color_transfer"`
		Sides         []struct{ Rotation float64 } `json:"side_data_list"`
		Tags          struct{ Duration string }
	}
	Format struct {
		Duration float64 `json:",string"`
	}
	Packets []struct {
		Start    float64 `json:"pts_time,string"`
		Duration float64 `json:"duration_time,string"`
	}
}

var hasAlpha = regexp.MustCompile(`^(yuva|gbrap|ya|pal8|rgba|bgra|argb|abgr)`)

func probeVideo(ctx context.Context, path string) (Info, error) {
	r, err := ask(ctx, path, "stream:format=duration")
	if err != nil {
		return Info{}, err
	}
	if len(r.Streams) == 0 {
		return Info{}, errors.New("it has no video")
	}
	video := r.Streams[0]
	if video.Pixels == "" {
		return Info{}, errors.New("damaged clip: ffmpeg cannot decode its video")
	}
	info := Info{
		Size: image.Pt(video.Width, video.Height), origin: video.Start, matrix: "auto",
		transfer: video.Transfer, transparent: hasAlpha.MatchString(video.Pixels),
	}
	if cmp.Or(video.Matrix, "unknown") == "unknown" && min(video.Width, video.Height) > 576 {
		info.matrix = "bt709" // as players guess, where ffmpeg takes BT.601
	}
	if wide, high := fraction(video.Aspect, ":"); wide > 0 {
		info.Size.X = int(min(1<<30, (int64(video.Width)*wide+high/2)/high))
	}
	for _, side := range video.Sides {
		if math.Abs(math.Mod(math.Round(side.Rotation), 180)) == 90 {
			info.Size = picture.Clockwise(90).Turned(info.Size)
		}
	}
	seconds := video.Duration
	if seconds <= 0 { // Matroska tells where it ends, and perhaps only where the sound does
		var hours, minutes float64
		_, _ = fmt.Sscanf(video.Tags.Duration, "%f:%f:%f", &hours, &minutes, &seconds)
		if seconds += 3600*hours + 60*minutes; !(seconds > 0 && seconds <= r.Format.Duration) { // a tag may be an older cut's
			seconds = r.Format.Duration
		}
		seconds -= video.Start
	}
	if seconds <= 0 { // a recording from a browser tells nothing
		if r, err = ask(ctx, path, "packet=pts_time,duration_time"); err != nil {
			return Info{}, err
		}
		for _, packet := range r.Packets {
			seconds = max(seconds, packet.Start+max(packet.Duration, 1.0/maxRate)-video.Start)
		}
	}
	if info.Length = time.Duration(math.Round(min(seconds, 2*MaxLength.Seconds())*1e6)) * time.Microsecond; info.Length <= 0 {
		return Info{}, errors.New("damaged clip: it has no frames")
	}
	frames, per := fraction(video.Rate, "/")
	// With uneven timestamps, as phones write, the rate that fits them all is far too high.
	if mean, meanPer := fraction(video.MeanRate, "/"); frames > maxRate*per && mean > 20*meanPer {
		frames, per = (mean+meanPer/2)/meanPer, 1
	}
	info.frameTimes = steady(frames, per, info.Length)
	return info, nil
}

// fraction returns two positive numbers, or else zeros.
func fraction(text, bar string) (above, below int64) {
	if _, err := fmt.Sscanf(text, "%d"+bar+"%d", &above, &below); err != nil || min(above, below) <= 0 {
		return 0, 0
	}
	return above, below
}

func ask(ctx context.Context, path, entries string) (r report, err error) {
	limited, cancel := context.WithTimeout(ctx, answerTime)
	defer cancel()
	args := slices.Concat(onlyThisFile, []string{"-select_streams", "V:0", "-show_entries", entries, "-of", "json", "-i", "file:" + path})
	ffprobe, err := child.Start(limited, nil, nil, "ffprobe", args...)
	if err != nil {
		return r, notStarted(err)
	}
	output, _ := io.ReadAll(io.LimitReader(ffprobe, 256<<20)) // Wait tells what went wrong
	if messages, err := ffprobe.Wait(); err != nil {
		return r, failure(limited, messages, err)
	}
	return r, json.Unmarshal(output, &r)
}

func notStarted(err error) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, exec.ErrNotFound):
		return picture.Passing(errors.New("clips need ffmpeg, which is not installed: install it (apt install ffmpeg)"))
	}
	return picture.Passing(fmt.Errorf("ffmpeg did not start: %w", err))
}

// speaker is how a part of ffmpeg signs its messages.
var speaker = regexp.MustCompile(`^\[[^]]*\] |^file:.*: `)

// failure words the end of a child that ran under ctx.
func failure(ctx context.Context, messages string, err error) error {
	first, _, _ := strings.Cut(strings.TrimSpace(messages), "\n")
	switch {
	case errors.Is(context.Cause(ctx), context.DeadlineExceeded):
		return picture.Passing(fmt.Errorf("ffmpeg took too long: %w", context.DeadlineExceeded))
	case ctx.Err() != nil:
		return picture.Passing(ctx.Err())
	case child.Killed(err):
		return picture.Passing(fmt.Errorf("ffmpeg crashed or ran out of memory: %w", err))
	case strings.Contains(first, "not on whitelist"):
		return errors.New("not a clip: fxdemo plays MP4, MOV, Matroska, WebM and GIF")
	}
	return fmt.Errorf("damaged clip: ffmpeg says: %s", cmp.Or(speaker.ReplaceAllString(first, ""), "nothing, but frames are missing"))
}
