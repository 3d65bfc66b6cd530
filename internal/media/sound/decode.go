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

// onlyThisFile stops a playlist in disguise from making ffmpeg open other files. It has the formats of sound, of
// synthesised music, of games and of video that are one file, since ffmpeg cannot be told which to refuse.
const onlyThisFile = "-nostdin -hide_banner -nostats -loglevel level+info -protocol_whitelist file -format_whitelist " +
	"aa,aac,ac3,ac4,act,aea,aiff,amr,amrnb,amrwb,apac,ape,aptx,aptx_hd,au,avr,bonk,caf,codec2,dfpwm,dsf,dss,dts," +
	"dtshd,eac3,epaf,flac,g722,g723_1,g729,gsm,hcom,iamf,iff,ilbc,ircam,laf,lc3,loas,mlp,mmf,mp3,mpc,mpc8," +
	"nistsphere,nsp,ogg,oma,osq,pvf,qcp,qoa,rka,rso,sbc,sds,shn,sln,sox,spdif,tak,truehd,tta,voc,vqf,w64,wady,wav," +
	"wavarc,wsd,wv,wve,xwma," +
	"libgme,libmodplug,libopenmpt," +
	"aax,acm,adp,ads,adx,afc,aix,alp,apc,apm,argo_asf,ast,bfstm,bink,binka,boa,brstm,dcstr,derf,ea,fsb,fwse,genh," +
	"hca,kvag,mca,msf,mtaf,musx,pp_bnk,redspark,rsd,scd,sdx,smk,sol,svag,vag,vpk,wsaud,xa,xvag," +
	"asf,avi,dv,flv,gxf,matroska,mov,mpeg,mpegts,mxf,nsv,nut,nuv,rm,swf,wtv"

var (
	errNoTrack  = errors.New("it has no sound")
	errNoFFmpeg = errors.New("sound needs " + child.Absent("ffmpeg"))
)

// An unreadable is a track of which ffmpeg gave nothing, and why.
type unreadable struct{ error }

// A part is a stretch of a file's sound.
type part struct {
	path string
	// A clip's sound follows the file's timestamps, as its picture does, and origin
	// is that of the part's first picture. A song's count only for seeking: those of files
	// that were joined or cut are often wrong.
	clip   bool
	origin time.Duration
	length time.Duration // 0 for all that there is
	least  time.Duration // that it is known to last
	loop   bool          // it starts again after length
}

// command returns the arguments that make ffmpeg write the part from some way in, from the track that some
// options choose.
func (p part) command(from time.Duration, track string) []string {
	before, filters, start := onlyThisFile, "asetpts=N/SR/TB", p.origin+from
	if p.clip {
		const settling = time.Second / 2 // a decoder needs the packets before the first that is wanted
		before += " -copyts"
		if start > settling {
			before += fmt.Sprintf(" -noaccurate_seek -seek_timestamp 1 -ss %f", (start - settling).Seconds())
		}
		// Where the samples stray from their timestamps by 15 ms, some are added or dropped.
		filters = fmt.Sprintf("asetpts=PTS-(%f)/TB,atrim=start=0,aresample=async=1:min_hard_comp=0.015:first_pts=0",
			start.Seconds())
	} else if start > 0 {
		before += fmt.Sprintf(" -ss %f", start.Seconds())
	}
	after := fmt.Sprintf("%s -af %s -ac 2 -ar %d -f f32le pipe:1", track, filters, mix.Rate)
	return append(append(strings.Fields(before), "-i", "file:"+p.path), strings.Fields(after)...)
}

// decode hands the part's frames from one on to take, which may keep them, until
// it returns false. Damage that ffmpeg gets past is no error, as in any player.
//
// They are of the track that ffmpeg chooses, which is the file's default. If that cannot be decoded, they are of
// the first that can.
func (p part) decode(ctx context.Context, from int64, take func([]mix.Frame) bool) error {
	const mostTracks = 16
	refusal := p.decodeTrack(ctx, "-vn -sn -dn", from, take)
	err := refusal
	for track := 0; track < mostTracks && errors.As(err, new(unreadable)); track++ {
		err = p.decodeTrack(ctx, fmt.Sprint("-map 0:a:", track), from, take)
		if errors.Is(err, errNoTrack) {
			return refusal
		}
	}
	return err
}

func (p part) decodeTrack(ctx context.Context, track string, from int64, take func([]mix.Frame) bool) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	ffmpeg, err := child.Start(ctx, nil, nil, "ffmpeg", p.command(mix.Duration(from), track)...)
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
	messages, err := ffmpeg.Wait()
	stated, got := statedLength(messages), mix.Duration(at)
	switch {
	case ctx.Err() != nil:
		return transient.Mark(context.Cause(ctx))
	case transient.Is(err):
		return err
	case !p.clip && complains.MatchString(messages) && stated > p.origin+got+time.Second && at > 0:
		return fmt.Errorf("truncated song: it ends at %v of %v", got.Round(time.Second/10), stated)
	case at > from && (err != nil || got < p.least):
		return transient.Mark(fmt.Errorf("its sound stopped early, at %v", got.Round(time.Second/10)))
	case err == nil && got >= p.least && (at > 0 || !complains.MatchString(messages)):
		return nil
	}
	return refusal(messages)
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
