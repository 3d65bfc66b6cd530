// Package calendar says whether a local time falls within hours and dates. It
// goes by the clock on the wall, so daylight saving needs no thought: an hour
// that is skipped never comes, and one that is repeated comes twice.
package calendar

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"
)

const (
	day      = 24 * 60
	everyDay = 1<<7 - 1
)

// Hours are a part of some days of the week. Those that cross midnight belong to
// the day on which they start.
type Hours struct {
	days          uint8 // a bit for each time.Weekday
	start, length int   // in minutes
}

// HoursForm says what ParseHours takes.
const HoursForm = "days, two different times of day, or both, such as mon-fri 07:00-11:00, sat,sun or 22:00-07:30"

var (
	dashes = strings.NewReplacer("–", "-", "—", "-", "−", "-", "‑", "-", "‐", "-")
	form   = regexp.MustCompile(`^([a-z, -]*?)[, ]*(?:(\d\d?) *: *(\d\d) *- *(\d\d?) *: *(\d\d))?$`)
	hyphen = regexp.MustCompile(` *- *`)
)

// ParseHours reads [DAYS] [HH:MM-HH:MM], as people type them.
func ParseHours(text string) (h Hours, ok bool) {
	parts := form.FindStringSubmatch(strings.Join(strings.Fields(strings.ToLower(dashes.Replace(text))), " "))
	if parts == nil || parts[1] == "" && parts[2] == "" {
		return h, false
	}
	h, ok = Hours{everyDay, 0, day}, true
	if parts[1] != "" {
		h.days, ok = parseDays(parts[1])
	}
	if parts[2] != "" {
		start, startOK := minutes(parts[2], parts[3])
		end, endOK := minutes(parts[4], parts[5])
		h.start, h.length = start%day, (end-start+day)%day
		if end-start == day {
			h.length = day
		}
		if start == day && h.days != everyDay { // the end of one day is the start of the next
			h.days = (h.days<<1 | h.days>>6) & everyDay
		}
		ok = ok && startOK && endOK && h.length > 0
	}
	return h, ok
}

func minutes(hour, minute string) (int, bool) {
	h, _ := strconv.Atoi(hour) // the form has checked both
	m, _ := strconv.Atoi(minute)
	return 60*h + m, m < 60 && 60*h+m <= day
}

func parseDays(text string) (days uint8, ok bool) {
	for span := range strings.FieldsSeq(strings.ReplaceAll(hyphen.ReplaceAllString(text, "-"), ",", " ")) {
		from, to, isRange := strings.Cut(span, "-")
		if !isRange {
			to = from
		}
		first, last := weekday(from), weekday(to)
		if first < 0 || last < 0 {
			return 0, false
		}
		for i := range (last-first+7)%7 + 1 {
			days |= 1 << ((first + i) % 7)
		}
	}
	return days, days != 0
}

func weekday(word string) time.Weekday {
	for d := range time.Weekday(7) {
		if len(word) >= 3 && strings.HasPrefix(strings.ToLower(d.String()), word) {
			return d
		}
	}
	return -1
}

func (h Hours) String() string {
	var days []string
	for i := range time.Weekday(7) {
		if d := (i + 1) % 7; h.days != everyDay && h.days&(1<<d) != 0 {
			days = append(days, strings.ToLower(d.String()[:3]))
		}
	}
	end := (h.start+h.length-1)%day + 1
	times := fmt.Sprintf("%02d:%02d-%02d:%02d", h.start/60, h.start%60, end/60, end%60)
	return strings.TrimSpace(strings.Join(days, ",") + " " + times)
}

// started returns the day on which the hours that t is within began.
func (h Hours) started(t time.Time) (_ Date, within bool) {
	hour, minute, _ := t.Clock()
	since, date := 60*hour+minute-h.start, DateOf(t)
	if since < 0 {
		since, date = since+day, date-1
	}
	return date, since < h.length && h.days&(1<<date.weekday()) != 0
}

// Within reports whether t, in its own zone, is within any of some hours.
func Within(hours []Hours, t time.Time) bool { return len(hours) > 0 && Schedule{When: hours}.Due(t) }
