package clip

import (
	"context"
	"fmt"
	"image"
	"io"
	"log"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/host/child"
	"github.com/fxdemo/fxdemo/internal/host/disk"
	"github.com/fxdemo/fxdemo/internal/host/transient"
	"github.com/fxdemo/fxdemo/internal/media/picture"
)

// A pass is one ffmpeg, on its way from some frame to the end of that lap.
type pass struct {
	ffmpeg     *child.Process
	ctx        context.Context
	cancel     context.CancelCauseFunc
	next, last int // frames
	stride     int
	blame      string // the file, unless ffmpeg may complain for having started between key frames
}

// command returns the arguments that make ffmpeg write every stride-th frame from
// one of the first lap on, and the last. A frame has the same bytes wherever the
// pass began, as its number comes from the file's own timestamps.
func (c *Clip) command(from, stride int) []string {
	info := c.info
	rate, threads := fmt.Sprintf("%d/%d", info.frames, info.per), strconv.Itoa(min(4, runtime.NumCPU()))
	args := slices.Concat(onlyThisFile, info.source.options)
	args = append(args, "-nostdin", "-copyts", "-threads", threads, "-filter_threads", threads)
	times := fmt.Sprintf("setpts=PTS-round(%f/TB),%sfps=%s", info.origin, info.spacing(), rate)
	if info.mayVary { // ffmpeg may take the last picture for too short to show
		times = "tpad=stop_mode=clone:stop_duration=0.1," + times
	}
	switch seek := (info.start(from) - c.runUp()).Seconds(); {
	case info.starts != nil: // a GIF's frames are only counted
		times = fmt.Sprintf("tpad=stop_mode=clone:stop=1,setpts=round(N/(%s)/TB),fps=%s", rate, rate)
	case seek > -info.trimmed.Seconds():
		args = append(args, "-noaccurate_seek", "-seek_timestamp", "1", "-ss", fmt.Sprintf("%f", info.origin+seek))
		if info.noIndex { // a key frame that comes too late stands in for those before it
			times += fmt.Sprintf(":start_time=%f", (info.start(from) + Early).Seconds())
		}
	default:
		times += ":start_time=0"
	}
	times += ":eof_action=pass,tpad=stop_mode=clone:stop=-1,"
	times += fmt.Sprintf("trim=start_pts=%d:end_pts=%d,", from, info.count)
	if stride > 1 { // the slower the machine, the less it decodes
		args = append(args, "-skip_frame", map[int]string{2: "default", 4: "noref", maxStride: "nokey"}[stride])
		times += fmt.Sprintf("select='not(mod(n,%d))+eq(n,%d)',", stride, info.count-1-from)
	}
	filters := info.source.fields + times + "setpts=N," + c.layout.filters
	args = append(args, "-i", "file:"+c.path, "-vf", filters, "-r", rate)
	return append(args, strings.Fields("-map 0:V:0 -f rawvideo -avioflags direct pipe:1")...)
}

// runUp is how long before the frame that is wanted ffmpeg starts to decode.
func (c *Clip) runUp() time.Duration {
	switch {
	case !c.info.noIndex: // the frames just after a key frame may be shown before it, and need the one before
		return time.Second / 4
	case c.wait: // x264 may go 250 frames without a key frame
		return 12 * time.Second
	}
	return 2 * time.Second // cameras and broadcasts never go so long
}

func (c *Clip) begin(ctx context.Context, from, stride int) (*pass, error) {
	p := &pass{next: from, last: from - from%c.info.count + c.info.count - 1, stride: stride}
	if !c.info.noIndex || from%c.info.count == 0 && c.info.trimmed == 0 {
		p.blame = c.path
	}
	p.ctx, p.cancel = context.WithCancelCause(ctx)
	var err error
	p.ffmpeg, err = child.Start(p.ctx, nil, nil, "ffmpeg", c.command(from%c.info.count, stride)...)
	if err != nil {
		p.cancel(nil)
		return nil, notStarted(err)
	}
	return p, nil
}

var (
	// What ffmpeg says when the video's end is missing, and when it gets past a frame that is damaged.
	cutShort = regexp.MustCompile(`partial file|ended prematurely`)
	damaged  = regexp.MustCompile(`(?i)error while decoding|decoding error|error at MB|-tex damaged`)
	// warned keeps a kiosk from saying so in every lap.
	warned = disk.Cache[string, bool]{Budget: 1000}
)

// read fills pix with the next frame.
func (p *pass) read(pix []byte) error {
	watchdog := time.AfterFunc(answerTime, func() { p.cancel(context.DeadlineExceeded) })
	defer watchdog.Stop()
	_, readErr := io.ReadFull(p.ffmpeg, pix)
	if readErr == nil && p.next < p.last {
		p.next = min(p.next+p.stride, p.last)
		return nil
	}
	p.next++
	messages, err := p.ffmpeg.Wait()
	if err != nil || readErr != nil || cutShort.MatchString(messages) {
		return failure(p.ctx, messages, err)
	}
	p.warn(messages)
	return nil
}

func (p *pass) warn(messages string) {
	if p.blame != "" && damaged.MatchString(messages) {
		_, _ = warned.Get(p.blame, func() (bool, error) {
			log.Printf("%s: some of its frames are damaged; it plays on", p.blame)
			return true, nil
		})
	}
}

// end may be called on nil, and more than once.
func (p *pass) end() {
	if p != nil {
		p.cancel(nil)
		messages, _ := p.ffmpeg.Wait() // it was killed
		p.warn(messages)
	}
}

// Verify returns the error that playing all of a clip would end in. It decodes only the start, and reads the rest.
func Verify(ctx context.Context, path string, info Info) error {
	c, err := Open(ctx, path, info, pixels.Whole(image.Pt(16, 16)), Options{Fit: picture.Stretch})
	if err != nil {
		return err
	}
	c.Close()
	args := append(slices.Clone(onlyThisFile), "-nostdin", "-i", "file:"+path)
	limited, cancel := context.WithTimeout(ctx, answerTime+info.Length)
	defer cancel()
	ffmpeg, err := child.Start(limited, nil, nil, "ffmpeg",
		append(args, strings.Fields("-map 0:V:0 -c copy -f null -")...)...)
	if err != nil {
		return disk.Error(path, notStarted(err))
	}
	switch messages, err := ffmpeg.Wait(); {
	case transient.Is(err):
		return disk.Error(path, failure(limited, messages, err))
	case cutShort.MatchString(messages):
		return disk.Error(path, errCutShort)
	}
	return nil
}
