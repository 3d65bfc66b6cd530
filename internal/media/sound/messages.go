package sound

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"time"
)

// This file reads what ffmpeg says. Each of its lines has a level, after the name of any part that speaks.
var (
	// complains matches what is said of a file that is cut short. By itself, a wrong length in a header is common.
	complains  = regexp.MustCompile(`partial file|ended prematurely|duration do not match|while decoding|Decoding error`)
	duration   = regexp.MustCompile(`(?m)^\[info\]   Duration: (\d+):(\d+):([\d.]+)`)
	opened     = regexp.MustCompile(`(?m)^\[info\] Input #0`)
	noTrack    = regexp.MustCompile(`matches no streams|does not contain any stream`)
	noDecoder  = regexp.MustCompile(`Decoder \(codec .*\) not found|no decoder found`)
	codec      = regexp.MustCompile(`Stream #0:.*: Audio: (?:none \()?(\w+)`)
	firstError = regexp.MustCompile(`(?m)\[(?:error|fatal)\] (?:file:.*: |Error opening input: )?(.+?)\.?\r?$`)
)

// statedLength returns the length in a file's header, or 0.
func statedLength(messages string) (length time.Duration) {
	if hms := duration.FindStringSubmatch(messages); hms != nil && !strings.Contains(messages, "Estimating duration") {
		length, _ = time.ParseDuration(hms[1] + "h" + hms[2] + "m" + hms[3] + "s")
	}
	return length
}

// refusal says why ffmpeg gave no sound at all.
func refusal(messages string) error {
	find := func(r *regexp.Regexp, otherwise string) string {
		if match := r.FindStringSubmatch(messages); match != nil {
			return match[1]
		}
		return otherwise
	}
	words := find(firstError, "nothing")
	switch {
	case strings.Contains(messages, "not on whitelist"):
		return errors.New("not a song: ffmpeg takes it for another kind of file, such as a picture or a list")
	case !opened.MatchString(messages):
		return errors.New("not a song that ffmpeg can open: " + words)
	case noTrack.MatchString(messages):
		return errNoTrack
	case noDecoder.MatchString(messages):
		return unreadable{fmt.Errorf("ffmpeg has no decoder for its sound, which is %s", find(codec, "unknown"))}
	}
	return unreadable{errors.New("its sound is damaged or locked: ffmpeg says: " + words)}
}
