package clip

import (
	"context"
	"fmt"
	"io"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/fxdemo/fxdemo/internal/host/child"
)

// A pass is one ffmpeg, on its way from some frame to the end of that lap.
type pass struct {
	ffmpeg     *child.Process
	ctx        context.Context
	cancel     context.CancelCauseFunc
	next, last int // frames
	stride     int
}

// command returns the arguments that make ffmpeg write every stride-th frame from
// one of the first lap on, and the last. A frame has the same bytes wherever the
// pass began, as its number comes from the file's own timestamps.
func (c *Clip) command(from, stride int) []string {
	info := c.info
	rate, threads := fmt.Sprintf("%d/%d", info.frames, info.per), strconv.Itoa(min(4, runtime.NumCPU()))
	args := slices.Concat(onlyThisFile, info.source.options)
	args = append(args, "-nostdin", "-copyts", "-threads", threads, "-filter_threads", threads)
	times := fmt.Sprintf("setpts=PTS-round(%f/TB),fps=%s", info.origin, rate)
	switch seek := (info.start(from) - c.runUp()).Seconds(); {
	case info.starts != nil: // a GIF's frames are only counted
		times = fmt.Sprintf("tpad=stop_mode=clone:stop=1,setpts=round(N/(%s)/TB),fps=%s", rate, rate)
	case seek > -info.trimmed.Seconds():
		args = append(args, "-noaccurate_seek", "-seek_timestamp", "1", "-ss", fmt.Sprintf("%f", info.origin+seek))
		if info.noIndex { // a key frame that comes too late stands in for those before it
			times += fmt.Sprintf(":start_time=%f", (info.start(from) + early).Seconds())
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
	p.ctx, p.cancel = context.WithCancelCause(ctx)
	var err error
	p.ffmpeg, err = child.Start(p.ctx, nil, nil, "ffmpeg", c.command(from%c.info.count, stride)...)
	if err != nil {
		p.cancel(nil)
		return nil, notStarted(err)
	}
	return p, nil
}

// damage is what ffmpeg says when it carries on without a part of the video.
var damage = regexp.MustCompile(`partial file|ended prematurely|Error while decoding|Decoding error`)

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
	if messages, err := p.ffmpeg.Wait(); err != nil || readErr != nil || damage.MatchString(messages) {
		return failure(p.ctx, messages, err)
	}
	return nil
}

// end may be called on nil, and more than once.
func (p *pass) end() {
	if p != nil {
		p.cancel(nil)
		_, _ = p.ffmpeg.Wait() // it was killed
	}
}
