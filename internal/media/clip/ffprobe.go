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

func ask(ctx context.Context, path, entries string) (r report, err error) {
	limited, cancel := context.WithTimeout(ctx, answerTime)
	defer cancel()
	question := []string{"-select_streams", "V:0", "-show_entries", entries, "-of", "json", "-i", "file:" + path}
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
	r, err := ask(ctx, path, "stream:format:library_version=name,major")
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

	seconds := r.statedLength()
	frames, per, trusted := r.statedRate()
	if r.Format.Name == "avi" && frames > 0 { // it has no timestamps, so frames come as late as the decoder holds them
		info.origin += float64(int64(r.Streams[0].Reordered)*per) / float64(frames)
	}
	const quickToRead = 256 << 20 // bytes
	if seconds <= 0 || !trusted && content.Size() <= quickToRead {
		all, err := ask(ctx, path, "packet=pts_time,duration_time")
		if err != nil {
			return Info{}, err
		}
		if seconds <= 0 { // a recording from a browser tells nothing
			seconds = all.end() - info.origin
		}
		if busiest := all.busiestRate(); !trusted && busiest*per > frames+per {
			frames, per = busiest, 1
		}
	} else if !trusted {
		frames, per = maxRate, 1
	}
	info.Length = time.Duration(math.Round(min(seconds, 2*MaxLength.Seconds())*1e6)) * time.Microsecond
	if info.Length <= 0 {
		return Info{}, errors.New("damaged clip: it has no frames")
	}
	info.frameTimes = steady(frames, per, info.Length)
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

// statedRate returns so many frames per so many seconds. ffprobe judges by the
// first few, so it is not trusted if there is a sign that later ones come faster.
func (r report) statedRate() (frames, per int64, trusted bool) {
	frames, per = fraction(r.Streams[0].Rate, "/")
	mean, meanPer := fraction(r.Streams[0].MeanRate, "/")
	// With uneven timestamps, as phones write, the rate that fits them all is far too high.
	if frames > maxRate*per && mean > 20*meanPer {
		return (mean + meanPer/2) / meanPer, 1, true
	}
	rate, meanRate := float64(frames)/float64(per), float64(mean)/float64(meanPer)
	quickens := meanRate > 1.02*rate
	idles := rate < 23 && (meanRate < 0.98*rate || r.matroska()) // whose mean may be no more than a guess
	return frames, per, !quickens && !idles
}

func (r report) end() (seconds float64) {
	for _, packet := range r.Packets {
		seconds = max(seconds, packet.Start+max(packet.Duration, 1.0/maxRate))
	}
	return seconds
}

// busiestRate returns the most frames a second that a run of packets keeps up.
func (r report) busiestRate() int64 {
	const run = 6 // evens out jitter, and Matroska's rounding to milliseconds
	starts := make([]float64, len(r.Packets))
	for i, packet := range r.Packets {
		starts[i] = packet.Start
	}
	slices.Sort(starts)
	starts = slices.Compact(starts)
	shortest := math.Inf(1)
	for i := run; i < len(starts); i++ {
		shortest = min(shortest, starts[i]-starts[i-run])
	}
	return int64(math.Round(min(maxRate, run/shortest)))
}

// fraction returns two positive numbers, or else zeros.
func fraction(text, bar string) (above, below int64) {
	if _, err := fmt.Sscanf(text, "%d"+bar+"%d", &above, &below); err != nil || min(above, below) <= 0 {
		return 0, 0
	}
	return above, below
}
