package export

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strconv"
	"strings"
	"time"

	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/host/child"
	"github.com/fxdemo/fxdemo/internal/media/picture"
)

// A list of other files could pass for music, and have ffmpeg open those.
func musicInput(path string) []string {
	return []string{"-protocol_whitelist", "file", "-format_whitelist", "mp3,mov,matroska,ogg,wav,w64,flac,aac,aiff,asf,caf,ac3,wv,ape,avi", "-i", "file:" + path}
}

// MusicLength returns how long a file's sound lasts. It decodes all of it, since
// the length in an MP3's header is often a guess.
func MusicLength(ctx context.Context, path string) (time.Duration, error) {
	file, _, err := picture.OpenRegular(path)
	if err != nil {
		return 0, picture.FileError(path, err)
	}
	_ = file.Close() // nothing was written
	const rate = 8000
	args := append(append([]string{"-nostdin", "-v", "error"}, musicInput(path)...), "-map", "0:a:0", "-ac", "1", "-ar", strconv.Itoa(rate), "-f", "u8", "-")
	ffmpeg, err := child.Start(ctx, nil, nil, "ffmpeg", args...)
	if errors.Is(err, exec.ErrNotFound) {
		return 0, errNoFFmpeg
	} else if err != nil {
		return 0, err
	}
	samples, _ := io.Copy(io.Discard, ffmpeg) // Wait says what went wrong
	if _, err := ffmpeg.Wait(); err != nil || samples == 0 {
		return 0, fmt.Errorf("%s: it has no sound that ffmpeg can read", path)
	}
	return time.Duration(samples) * time.Second / rate, nil
}

// musicArgs returns what makes ffmpeg loop or cut the music to a video's length,
// and fade it out.
func musicArgs(o *options.Options, extension string, length time.Duration) []string {
	if o.Music == "" {
		return nil
	}
	codec := "aac"
	if extension == ".webm" {
		codec = "libopus"
	}
	fade := min(max(o.Ends, 2*time.Second), length/3)
	return append(append([]string{"-stream_loop", "-1"}, musicInput(o.Music)...), strings.Fields(fmt.Sprintf(
		"-map 0:v -map 1:a:0 -map_metadata -1 -map_chapters -1 -af asetpts=N/SR/TB,atrim=end=%f,afade=t=out:st=%f:d=%f -c:a %s -b:a 192k -ac 2 -ar 48000",
		length.Seconds(), (length-fade).Seconds(), fade.Seconds(), codec))...)
}
