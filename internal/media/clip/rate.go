package clip

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/fxdemo/fxdemo/internal/compute/timing"
	"github.com/fxdemo/fxdemo/internal/host/disk"
)

// A rate is so many frames in so many seconds.
type rate struct{ frames, per int64 }

func (r rate) hertz() float64 { return float64(r.frames) / float64(r.per) }

func (r rate) playable() bool { return r.frames > 0 && r.frames <= maxRate*r.per }

// usualRates are those that a clip whose own rate varies may be played at, from the lowest.
var usualRates = []rate{
	{24000, 1001}, {24, 1}, {25, 1}, {30000, 1001}, {30, 1}, {48, 1}, {50, 1}, {60000, 1001}, {maxRate, 1},
}

// Rate returns a video's frames a second, and how long its whole frames last at
// that rate. A container's own length is often rounded.
func (i Info) Rate() (_ timing.Rate, length time.Duration) {
	rate := timing.Rate{Steps: i.frames, Per: time.Duration(i.per) * time.Second}
	if i.starts != nil { // a GIF's frames keep their own times
		return rate, i.Length
	}
	whole, _ := timing.MulDiv(int64(i.count), int64(rate.Per), rate.Steps)
	return rate, time.Duration(whole)
}

type pacing struct {
	disk.Version
	budget int64
}

var paced = disk.Cache[pacing, Info]{Budget: 64}

// ProbeRate is Probe for a clip that is to be played. Where the rate may vary, it reads the frames' timestamps in
// about so many bytes of the file, and takes a rate that loses no picture.
func ProbeRate(ctx context.Context, path string, budget int64) (Info, error) {
	info, err := Probe(ctx, path)
	if err != nil || !info.mayVary {
		return info, err
	}
	version := disk.VersionOf(path)
	return paced.Get(pacing{version, budget}, func() (Info, error) {
		options, least := "-show_entries packet=pts_time", 0.0
		seconds, partly := info.Length.Seconds()*float64(budget)/float64(version.Size()), version.Size() > budget
		if partly {
			options, least = fmt.Sprintf("%s -read_intervals %%+%f", options, seconds), 0.99*info.meanRate
		}
		r, err := ask(ctx, path, 4*answerTime, options)
		if err != nil {
			return Info{}, disk.Error(path, err)
		}
		var starts []float64
		for _, packet := range r.Packets { // an edit list may hide some at either end
			if start := packet.Start - info.origin; start >= 0 && start < info.Length.Seconds()-0.002 {
				starts = append(starts, start)
			}
		}
		slices.Sort(starts)
		starts = slices.Compact(starts)
		if partly && len(starts) < int(10*seconds) { // a screen that idles at first may do anything later
			least = maxRate
		}
		best := bestFit(starts, info.stated, least)
		info.frameTimes = steady(best.rate, info.Length)
		plain := fit(starts, best.rate, 0)
		if info.jittery = !best.crowded && best.lost < plain.lost; !info.jittery {
			best = plain
		}
		if !best.crowded { // the last picture may be stated to last for less than a frame
			info.count = max(info.count, best.last+1)
		}
		return info, nil
	})
}

// leeway is how much of a frame a picture may be held back, to keep it from sharing one with the picture before.
const leeway = 0.45

// spacing returns the filters that hold pictures back as fit does, if they are needed.
func (i Info) spacing() string {
	if !i.jittery {
		return ""
	}
	const filters = "settb=1/1000000,setpts='min(PTS+%d,if(gt(PREV_OUTPTS+%d,PTS),PREV_OUTPTS+%[2]d,PTS))',"
	return fmt.Sprintf(filters, int(leeway*1e6/i.hertz()), int(1e6/i.hertz()))
}

// A fitting is how a clip's pictures fall on the frames of a rate.
type fitting struct {
	rate
	lost, onTime int
	last         int  // the frame of the last picture
	crowded      bool // pictures are lost at more than a stray moment
}

// fit takes the pictures' starts in seconds, in order.
func fit(starts []float64, r rate, leeway float64) fitting {
	const stray = 100 // pictures apart
	f, previous, lastLost := fitting{rate: r}, math.Inf(-1), -stray
	for i, start := range starts {
		due := start * r.hertz()
		if math.Abs(due-math.Round(due)) < 0.0006*r.hertz() { // Matroska rounds to milliseconds
			f.onTime++
		}
		shown := min(due+leeway, max(due, previous+1))
		if math.Round(shown) == math.Round(previous) {
			f.lost, f.crowded, lastLost = f.lost+1, f.crowded || i-lastLost < stray, i
		}
		previous, f.last = shown, int(math.Round(shown))
	}
	return f
}

// bestFit returns the stated rate if that loses no picture, and else the lowest usual one that keeps up with
// them. Of rates as close as 29.97 and 30, it is the one that suits them best.
func bestFit(starts []float64, stated rate, least float64) fitting {
	if stated.playable() && stated.hertz() >= least {
		if f := fit(starts, stated, leeway); f.lost == 0 {
			return f
		}
	}
	var near []fitting
	for _, r := range usualRates {
		f := fit(starts, r, leeway)
		keepsUp := !f.crowded && r.hertz() >= least || r.frames == maxRate
		if keepsUp && (near == nil || r.hertz() < 1.05*near[0].hertz()) {
			near = append(near, f)
		}
	}
	return slices.MinFunc(near, func(a, b fitting) int {
		return cmp.Or(a.lost-b.lost, b.onTime-a.onTime, cmp.Compare(a.per, b.per))
	})
}
