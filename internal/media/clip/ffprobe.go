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
	"slices"
	"strings"
	"time"

	"github.com/fxdemo/fxdemo/internal/host/child"
)

// A report is the part of ffprobe's that is asked for.
type report struct {
	Streams []stream
	Format  struct {
		Name     string  `json:"format_name"`
		Streams  int     `json:"nb_streams"`
		Duration float64 `json:",string"`
		Tags     struct {
			Apple   string `json:"com.apple.quicktime.creationdate"`
			Created string `json:"creation_time"`
		}
	}
	Packets []struct {
		Start    float64 `json:"pts_time,string"`
		Duration float64 `json:"duration_time,string"`
	}
	Libraries []library `json:"library_versions"`
}

type library struct {
	Name  string
	Major int
}

type stream struct {
	Width, Height int
	Codec         string  `json:"codec_name"`
	Aspect        string  `json:"sample_aspect_ratio"`
	Rate          string  `json:"r_frame_rate"`
	MeanRate      string  `json:"avg_frame_rate"`
	Start         float64 `json:"start_time,string"`
	Duration      float64 `json:"duration,string"`
	Reordered     int     `json:"has_b_frames"`
	Pixels        string  `json:"pix_fmt"`
	Range         string  `json:"color_range"`
	Fields        string  `json:"field_order"`
	Matrix        string  `json:"color_space"`
	Primaries     string  `json:"color_primaries"`
	Transfer      string  `json:"color_transfer"`
	Sides         []struct {
		DisplayMatrix string
		Left          int `json:"crop_left"`
		Top           int `json:"crop_top"`
		Right         int `json:"crop_right"`
		Bottom        int `json:"crop_bottom"`
	} `json:"side_data_list"`
	Tags struct {
		Duration string
		Alpha    string `json:"alpha_mode"`
	}
}

func (s stream) size() image.Point { return image.Pt(s.Width, s.Height) }

func (r report) matroska() bool { return strings.HasPrefix(r.Format.Name, "matroska") }

func (r report) atLeastFFmpeg7() bool {
	return slices.ContainsFunc(r.Libraries, func(l library) bool { return l.Name == "libavformat" && l.Major >= 61 })
}

func ask(ctx context.Context, path string, limit time.Duration, options string) (r report, err error) {
	limited, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	question := append(strings.Fields(options), "-select_streams", "V:0", "-of", "json", "-i", "file:"+path)
	ffprobe, err := child.Start(limited, nil, nil, "ffprobe", slices.Concat(onlyThisFile, question)...)
	if err != nil {
		return r, notStarted(err)
	}
	output, _ := io.ReadAll(io.LimitReader(ffprobe, 256<<20)) // Wait tells what went wrong
	if messages, err := ffprobe.Wait(); err != nil {
		return r, failure(limited, messages, err)
	}
	return r, json.Unmarshal(output, &r)
}

func probeVideo(ctx context.Context, path string, content *io.SectionReader) (Info, error) {
	r, err := ask(ctx, path, answerTime, "-show_entries stream:format:library_version=name,major")
	switch {
	case err != nil:
		return Info{}, err
	case len(r.Streams) == 0:
		return Info{}, errors.New("it has no video")
	case r.Streams[0].Pixels == "":
		return Info{}, errors.New("damaged clip: ffmpeg cannot decode its video")
	}
	info := Info{
		Created: cmp.Or(r.Format.Tags.Apple, r.Format.Tags.Created), origin: r.Streams[0].Start,
		noIndex: r.Format.Name == "mpeg" || r.Format.Name == "mpegts",
	}
	info.Size, info.source = newSource(r, content)
	info.Mute = r.Format.Streams == 1 && !info.noIndex && r.Format.Name != "flv" // in those, a stream may start late
	info.BT709Curve = strings.HasPrefix(r.Streams[0].Pixels, "yuv") && !info.source.space.HDR() &&
		!slices.Contains([]string{"iec61966-2-1", "linear"}, r.Streams[0].Transfer)

	seconds := r.statedLength()
	frames, per := fraction(r.Streams[0].Rate, "/")
	if r.Format.Name == "avi" && frames > 0 { // it has no timestamps, so frames come as late as the decoder holds them
		info.origin += float64(int64(r.Streams[0].Reordered)*per) / float64(frames)
	}
	if seconds <= 0 { // a recording from a browser tells nothing
		all, err := ask(ctx, path, answerTime, "-show_entries packet=pts_time,duration_time")
		if err != nil {
			return Info{}, err
		}
		seconds = all.end() - info.origin
	}
	// The rate is judged by the first few frames. The mean can vouch for the rest, unless it is only a guess too.
	mean, meanPer := fraction(r.Streams[0].MeanRate, "/")
	guessed := r.matroska() || r.Format.Name == "flv" || r.Format.Name == "asf"
	info.mayVary = guessed || frames == 0 || frames*meanPer != mean*per
	if !guessed && mean > 0 {
		info.meanRate = float64(mean) / float64(meanPer)
	}
	info.Length = time.Duration(math.Round(min(seconds, 2*MaxLength.Seconds())*1e6)) * time.Microsecond
	if info.Length <= 0 {
		return Info{}, errors.New("damaged clip: it has no frames")
	}
	info.stated = rate{frames, per}
	info.frameTimes = steady(info.stated, info.Length)
	return info, nil
}

// statedLength returns the video's length in seconds, if the file has one.
func (r report) statedLength() float64 {
	video := r.Streams[0]
	if video.Duration > 0 {
		return video.Duration
	}
	if !r.matroska() {
		return r.Format.Duration
	}
	// Matroska tells where it ends, and perhaps only where the sound does.
	var hours, minutes, seconds float64
	_, _ = fmt.Sscanf(video.Tags.Duration, "%f:%f:%f", &hours, &minutes, &seconds)
	seconds += 3600*hours + 60*minutes
	if seconds > 0 && seconds <= r.Format.Duration { // a tag may be an older cut's
		return seconds - video.Start
	}
	return r.Format.Duration - video.Start
}

func (r report) end() (seconds float64) {
	for _, packet := range r.Packets {
		seconds = max(seconds, packet.Start+max(packet.Duration, 1.0/maxRate))
	}
	return seconds
}

// fraction returns two positive numbers, or else zeros.
func fraction(text, bar string) (above, below int64) {
	if _, err := fmt.Sscanf(text, "%d"+bar+"%d", &above, &below); err != nil || min(above, below) <= 0 {
		return 0, 0
	}
	return above, below
}
