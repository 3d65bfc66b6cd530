package metadata

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/fxdemo/fxdemo/internal/media/clip"
	"github.com/fxdemo/fxdemo/internal/value/calendar"
	"github.com/fxdemo/fxdemo/internal/value/filetype"
)

// taken asks each source in order of trust, and reads no more than it must. A date
// keeps the offset from UTC that it came with, so it sorts by the moment and shows
// as the camera's clock read. Any other is in the local zone.
func (s *sources) taken() time.Time {
	for _, source := range []func() time.Time{
		func() time.Time { return s.xmpSidecar().original() }, // it holds what someone has corrected
		func() time.Time { return s.exif().date("DateTimeOriginal", "OffsetTimeOriginal") },
		func() time.Time { return s.xmp().original() },
		func() time.Time { return s.iptc().iptcDate() },
		// For a scan, these two tell when it was scanned.
		func() time.Time { return s.exif().date("CreateDate", "OffsetTimeDigitized") },
		func() time.Time {
			return parseDate(cmp.Or(s.xmpSidecar().text(xmpBasic, "CreateDate"), s.xmp().text(xmpBasic, "CreateDate")))
		},
		s.filmed,
		func() time.Time { return s.takeout().taken() },
		func() time.Time { return dateInName(stem(filepath.Base(s.path))) },
	} {
		if taken := source(); !taken.IsZero() {
			return taken
		}
	}
	if info, err := os.Stat(s.path); err == nil {
		return info.ModTime()
	}
	return time.Time{}
}

func (n *node) original() time.Time {
	if taken := parseDate(n.text(xmpEXIF, "DateTimeOriginal")); !taken.IsZero() {
		return taken
	}
	return parseDate(n.text(photoshop, "DateCreated"))
}

func (t tags) date(name, offsetName string) time.Time {
	date, _ := t[name].(string)
	offset, _ := t[offsetName].(string)
	return parseDate(strings.TrimSpace(date) + offset)
}

func (t tags) iptcDate() time.Time {
	day, _ := t["DateCreated"].(string)
	clock, _ := t["TimeCreated"].(string)
	return parseDate(day + " " + clock)
}

// filmed returns a video's own date. One in UTC gives way to Takeout's, as every
// program that converts a video writes the day on which it did so.
func (s *sources) filmed() time.Time {
	if !filetype.IsVideo(s.path) {
		return time.Time{}
	}
	info, _ := clip.Probe(context.Background(), s.path) // it has a time limit of its own
	if strings.HasSuffix(info.Created, "Z") && !s.takeout().taken().IsZero() {
		return time.Time{}
	}
	return parseDate(info.Created)
}

// stated matches a date as EXIF, IPTC, XMP and ffprobe write one. Any end may be missing.
var stated = regexp.MustCompile(`^(\d{4})(?:[-:/.]?(\d\d)(?:[-:/.]?(\d\d))?)?` +
	`(?:[T ](\d\d):?(\d\d)(?::?(\d\d))?(?:\.\d+)? ?(?:(Z)|([-+]\d\d):?(\d\d))?)?(?:$|[^\d])`)

// epochs are what a count of zero seconds comes to in MP4, Unix and Matroska.
var epochs = []string{"1904-01-01 00:00:00", "1970-01-01 00:00:00", "2001-01-01 00:00:00"}

func parseDate(text string) time.Time {
	if len(text) < len("2006") {
		return time.Time{}
	}
	parts := stated.FindStringSubmatch(text)
	if parts == nil {
		return time.Time{}
	}
	n := numbers(parts)
	wall, ok := wallClock(n[1], max(1, n[2]), max(1, n[3]), n[4], n[5], n[6]) // a month or day of 0 is not known
	switch utc, offset := parts[7] != "", 3600*max(n[8], -n[8])+60*n[9]; {
	case !ok, utc && slices.Contains(epochs, wall.Format(time.DateTime)):
		return time.Time{}
	case utc:
		return wall.Local()
	case parts[8] == "" || offset > 14*3600:
		return calendar.Local(wall, time.Local)
	case parts[8][0] == '-':
		return calendar.Local(wall, time.FixedZone("", -offset))
	default:
		return calendar.Local(wall, time.FixedZone("", offset))
	}
}

var (
	// named matches IMG-20190714-WA0003, PXL_20190714_150405123 and Screenshot 2019-07-14 at 3.04.05 PM.
	named = regexp.MustCompile(`(?:^|\D)((?:19|20)\d\d)([-_.]?)(\d\d)([-_.]?)(\d\d)` +
		`(?:(?:[-_.T]?| (?:\pL+\.? ){0,2})(?:(\d\d)(\d\d)(\d\d)(?:\d{3})?|(\d\d?)[-_.:](\d\d)[-_.:](\d\d))` +
		`(?:[\pZ_]?(?i:([ap])m))?)?(?:$|\D)`)
	// counted matches the milliseconds since 1970 by which WeChat and Facebook name what they save.
	counted = regexp.MustCompile(`^[a-zA-Z_]*(1[3-9]\d{11})(?:$|\D)`)
)

func dateInName(name string) time.Time {
	if !strings.Contains(name, "20") && !strings.Contains(name, "19") && len(name) < 13 {
		return time.Time{} // as most cameras' names, for which the patterns are slow
	}
	if parts := counted.FindStringSubmatch(name); parts != nil {
		milliseconds, _ := strconv.ParseInt(parts[1], 10, 64) // the pattern has checked it
		return time.UnixMilli(milliseconds)
	}
	parts := named.FindStringSubmatch(name)
	if parts == nil || parts[2] != parts[4] {
		return time.Time{}
	}
	n := numbers(parts)
	hour := n[6] + n[9]
	if half := strings.ToLower(parts[12]); half != "" {
		hour = hour%12 + 12*strings.Count(half, "p")
	}
	wall, ok := wallClock(n[1], n[3], n[5], hour, n[7]+n[10], n[8]+n[11])
	if !ok { // what follows the day may be only a number
		wall, ok = wallClock(n[1], n[3], n[5], 0, 0, 0)
	}
	switch {
	case !ok:
		return time.Time{}
	case strings.HasPrefix(name, "PXL_"): // a Pixel names its files in UTC
		return wall.Local()
	}
	return calendar.Local(wall, time.Local)
}

// numbers gives 0 for each text that is none.
func numbers(texts []string) []int {
	found := make([]int, len(texts))
	for i, text := range texts {
		if text != "" && len(text) <= 4 {
			found[i], _ = strconv.Atoi(text)
		}
	}
	return found
}

// wallClock returns a clock's reading as a time in UTC, if a photo could be from then.
// Some cameras call the hour after midnight 24.
func wallClock(year, month, day, hour, minute, second int) (time.Time, bool) {
	wall := time.Date(year, time.Month(month), day, hour%24, minute, second, 0, time.UTC)
	exists := int(wall.Month()) == month && wall.Day() == day && hour <= 24 && max(minute, second) < 60
	return wall, exists && year > 1800
}
