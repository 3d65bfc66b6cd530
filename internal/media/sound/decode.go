// Package sound decodes songs and the sound of clips through ffmpeg, as sources
// for the mixer.
package sound

import (
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"os/exec"
	"regexp"
	"strings"
	"time"

	"github.com/fxdemo/fxdemo/internal/draw/mix"
	"github.com/fxdemo/fxdemo/internal/host/child"
	"github.com/fxdemo/fxdemo/internal/host/transient"
)

const (
	// answerTime is how long ffmpeg may take for a chunk.
	answerTime = 30 * time.Second
	chunkSize  = mix.Rate / 10
	// loudest bounds a sample, so that one bad number cannot hold the limiter down.
	loudest = 4
)

// onlyThisFile stops a playlist in disguise from making ffmpeg open other files.
const onlyThisFile = "-nostdin -hide_banner -nostats -protocol_whitelist file -format_whitelist " +
	"mp3,mov,matroska,ogg,wav,w64,flac,aac,aiff,asf,caf,ac3,eac3,wv,ape,avi,amr,dv,mpeg,mpegts,flv"

var (
	errNoTrack  = errors.New("it has no sound")
	errNoFFmpeg = errors.New("sound needs ffmpeg, which is not installed: install it (apt install ffmpeg)")
)

// A part is a stretch of a file's sound.
type part struct {
	path string
	// A clip's sound follows the file's timestamps, as its picture does, and origin
	// is that of the part's first picture. A song's are ignored: those of files that
	// were joined or cut are often wrong.
	clip   bool
	origin time.Duration
	length time.Duration // 0 for all that there is
	least  time.Duration // that it is known to last
	loop   bool          // it starts again after length
}

// command returns the arguments that make ffmpeg write the part from some way in.
func (p part) command(from time.Duration) []string {
	before, filters := onlyThisFile, "asetpts=N/SR/TB"
	if p.clip {
		const settling = time.Second / 2 // a decoder needs the packets before the first that is wanted
		start := p.origin + from
		before += " -copyts"
		if start > settling {
			before += fmt.Sprintf(" -noaccurate_seek -seek_timestamp 1 -ss %f", (start - settling).Seconds())
		}
		// Where the samples stray from their timestamps by 15 ms, some are added or dropped.
		filters = fmt.Sprintf("asetpts=PTS-(%f)/TB,atrim=start=0,aresample=async=1:min_hard_comp=0.015:first_pts=0",
			start.Seconds())
	} else if from > 0 {
		before += fmt.Sprintf(" -ss %f", from.Seconds())
	}
	after := fmt.Sprintf("-map 0:a:0 -af %s -ac 2 -ar %d -f f32le pipe:1", filters, mix.Rate)
	return append(append(strings.Fields(before), "-i", "file:"+p.path), strings.Fields(after)...)
}

// decode hands the part's frames from one on to take, which may keep them, until
// it returns false. Damage that ffmpeg gets past is no error, as in any player.
func (p part) decode(ctx context.Context, from int64, take func([]mix.Frame) bool) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	ffmpeg, err := child.Start(ctx, nil, nil, "ffmpeg", p.command(mix.Duration(from))...)
	if errors.Is(err, exec.ErrNotFound) {
		err = errNoFFmpeg
	}
	if err != nil {
		return transient.Mark(err)
	}
	end, at := cmp.Or(mix.Frames(p.length), math.MaxInt64), from
	for data := make([]byte, chunkSize*mix.FrameBytes); ; {
		watchdog := time.AfterFunc(answerTime, func() { cancel(errors.New("ffmpeg took too long")) })
		n, _ := io.ReadFull(ffmpeg, data) // Wait tells what went wrong
		watchdog.Stop()
		if n < mix.FrameBytes {
			break
		}
		chunk := framesOf(data[:n])
		chunk = chunk[:max(0, min(int64(len(chunk)), end-at))]
		at += int64(len(chunk))
		if !take(chunk) || at >= end {
			cancel(nil)
			_, _ = ffmpeg.Wait() // it was killed
			return nil
		}
	}
	switch messages, err := ffmpeg.Wait(); {
	case ctx.Err() != nil:
		return transient.Mark(context.Cause(ctx))
	case transient.Is(err):
		return err
	case !p.clip && complains.MatchString(messages) && statedLength(messages) > mix.Duration(at)+time.Second && at > 0:
		return fmt.Errorf("truncated song: it ends at %v of %v", mix.Duration(at).Round(time.Second/10),
			statedLength(messages))
	case at > from && (err != nil || at < mix.Frames(p.least)):
		return transient.Mark(fmt.Errorf("its sound stopped early, at %v", mix.Duration(at).Round(time.Second/10)))
	case err == nil && at >= mix.Frames(p.least):
		return nil
	case strings.Contains(messages, "matches no streams"):
		return errNoTrack
	}
	return errors.New("it has no sound that ffmpeg can read")
}

// complains matches what ffmpeg says of a file that is cut short. By itself, a wrong length in a header is common.
var (
	complains = regexp.MustCompile(`partial file|ended prematurely|duration do not match|while decoding|Decoding error`)
	duration  = regexp.MustCompile(`(?m)^  Duration: (\d+):(\d+):([\d.]+)`)
)

// statedLength returns the length in a file's header, or 0.
func statedLength(messages string) (length time.Duration) {
	if hms := duration.FindStringSubmatch(messages); hms != nil && !strings.Contains(messages, "Estimating duration") {
		length, _ = time.ParseDuration(hms[1] + "h" + hms[2] + "m" + hms[3] + "s")
	}
	return length
}

func framesOf(data []byte) []mix.Frame {
	frames := make([]mix.Frame, len(data)/mix.FrameBytes)
	for i := range 2 * len(frames) {
		sample := math.Float32frombits(binary.LittleEndian.Uint32(data[4*i:]))
		if sample >= -loudest && sample <= loudest { // which a NaN is not
			frames[i/2][i%2] = sample
		}
	}
	return frames
}
