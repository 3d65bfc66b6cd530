package clip

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"os/exec"
	"regexp"
	"strings"
	"time"

	"github.com/fxdemo/fxdemo/internal/host/child"
	"github.com/fxdemo/fxdemo/internal/host/disk"
	"github.com/fxdemo/fxdemo/internal/host/transient"
	"github.com/fxdemo/fxdemo/internal/media/boxes"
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
var onlyThisFile = []string{
	"-loglevel", "error", "-protocol_whitelist", "file",
	"-format_whitelist", "mov,matroska,gif,avi,mpegts,mpeg,asf,dv,flv",
}

var errCutShort = errors.New("truncated clip: the file ends before the video does")

// Info is what a clip says of itself before it is decoded.
type Info struct {
	Size    image.Point   // upright, in square pixels
	Length  time.Duration // 0 for a GIF that does not move
	Created string        // when it was filmed, as the file words it
	Mute    bool          // it is known to have no track of sound
	// BT709Curve says that players take its transfer for ordinary video's. We show that as sRGB's, as browsers do.
	BT709Curve bool

	*frameTimes
	source  source
	origin  float64       // the first frame's timestamp, in seconds
	trimmed time.Duration // how much of the file comes before that frame
	noIndex bool          // so ffmpeg's seeking lands between key frames

	stated   rate    // by the header, and zeros if none is
	meanRate float64 // or 0 if that is not known
	mayVary  bool    // the header does not show that the rate holds throughout
	jittery  bool    // some frames would be lost if they were not spaced out
}

// probed spares a second ffprobe when a video's date, its length and its frames
// are asked for in turn.
var probed = disk.Cache[disk.Version, Info]{Budget: 64}

// Probe reads the outline of a video or a GIF, known by its content. Its errors
// name the file, and are a transient failure if the file is not to blame.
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
		_, err = child.Find("ffmpeg")
		err = notStarted(err)
	}
	if err != nil {
		return Info{}, disk.Error(path, err)
	}
	return info, nil
}

func probe(ctx context.Context, path string) (Info, error) {
	file, length, err := disk.Open(path)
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
	case string(start[4:8]) == "ftyp" && boxes.CutShort(content), matroskaLength(start[:]) > length:
		return Info{}, errCutShort
	}
	return probed.Get(disk.VersionOf(path), func() (Info, error) { return probeVideo(ctx, path, content) })
}

func notStarted(err error) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, exec.ErrNotFound):
		return transient.Mark(errors.New("clips need " + child.Absent("ffmpeg")))
	}
	return transient.Mark(fmt.Errorf("ffmpeg did not start: %w", err))
}

// speaker is how a part of ffmpeg signs its messages.
var speaker = regexp.MustCompile(`^\[[^]]*\] |^file:.*: `)

// failure words the end of a child that ran under ctx.
func failure(ctx context.Context, messages string, err error) error {
	first, _, _ := strings.Cut(strings.TrimSpace(messages), "\n")
	switch {
	case errors.Is(context.Cause(ctx), context.DeadlineExceeded):
		return transient.Mark(fmt.Errorf("ffmpeg took too long: %w", context.DeadlineExceeded))
	case ctx.Err() != nil:
		return transient.Mark(ctx.Err())
	case transient.Is(err):
		return err
	case strings.Contains(first, "not on whitelist"):
		return errors.New("not a clip: fxdemo plays MP4, MOV, 3GP, Matroska, WebM, AVI, MTS, MPG, WMV, DV, FLV and GIF")
	}
	words := cmp.Or(speaker.ReplaceAllString(first, ""), "nothing, but frames are missing")
	return fmt.Errorf("damaged clip: ffmpeg says: %s", words)
}
