package calendar

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"
)

// A Date is a day, counted from the first of January of the year 1. Zero is none.
type Date int

const unixDay = 719163

// DateOf returns t's day, in its own zone.
func DateOf(t time.Time) Date {
	year, month, d := t.Date()
	return Date(time.Date(year, month, d, 0, 0, 0, 0, time.UTC).Unix()/(60*day) + unixDay)
}

// ParseDate reads a date such as 2026-12-24.
func ParseDate(text string) (Date, bool) {
	t, err := time.Parse("2006-1-2", dashes.Replace(text))
	return DateOf(t), err == nil && t.Year() > 0
}

// In returns the start of the day in a zone.
func (d Date) In(zone *time.Location) time.Time {
	start := Local(time.Date(1, 1, int(d), 0, 0, 0, 0, time.UTC), zone)
	for DateOf(start.Add(-time.Minute)) >= d { // midnight came twice
		start = start.Add(-time.Minute)
	}
	return start
}

// Local returns the moment at which a zone's clocks read as wall does in UTC. A
// reading that they skip counts as that much later, so it never falls on the day before.
func Local(wall time.Time, zone *time.Location) time.Time {
	year, month, d := wall.Date()
	t := time.Date(year, month, d, wall.Hour(), wall.Minute(), wall.Second(), wall.Nanosecond(), zone)
	_, offset := t.Zone()
	return t.Add(max(0, wall.Sub(t)-time.Duration(offset)*time.Second))
}

func (d Date) weekday() time.Weekday { return time.Weekday(d % 7) }

func (d Date) String() string {
	if d == 0 {
		return ""
	}
	return d.In(time.UTC).Format(time.DateOnly)
}

// A Schedule is when a scene plays. The zero value is always.
type Schedule struct {
	When        []Hours // any of them, or all day if there are none
	From, Until Date    // both included
}

// Always reports whether the schedule has no limit.
func (s Schedule) Always() bool { return len(s.When) == 0 && s.From == 0 && s.Until == 0 }

// Due reports whether t, in its own zone, is within the schedule.
func (s Schedule) Due(t time.Time) bool {
	dated := func(d Date) bool { return d >= s.From && (s.Until == 0 || d <= s.Until) }
	for _, h := range s.When {
		if date, within := h.started(t); within && dated(date) {
			return true
		}
	}
	return s.Always() || len(s.When) == 0 && dated(DateOf(t))
}

// Next returns the first whole minute after t at which something holds. It looks
// a week and a day ahead, since hours come round each week.
func Next(t time.Time, holds func(time.Time) bool) (time.Time, bool) {
	t = t.Truncate(time.Minute)
	for range 8 * day {
		t = t.Add(time.Minute)
		if holds(t) {
			return t, true
		}
	}
	return t, false
}

// Zone returns the system's time zone as it is now. Go reads it only once.
func Zone() *time.Location {
	path, named := os.LookupEnv("TZ")
	path = strings.TrimPrefix(path, ":")
	if !named {
		path = "/etc/localtime"
	}
	if !filepath.IsAbs(path) {
		return time.Local
	}
	data, _ := os.ReadFile(path) // if there is none, the next call says so
	zone, err := time.LoadLocationFromTZData("Local", data)
	if err != nil {
		return time.Local
	}
	return zone
}

// CheckZone refuses a TZ that Go would silently take for UTC, such as a POSIX rule or a misspelt name.
func CheckZone() error {
	name := strings.TrimPrefix(os.Getenv("TZ"), ":")
	if name == "" || name == "UTC" || plainUTC.MatchString(name) {
		return nil
	}
	_, err := time.LoadLocation(name)
	if filepath.IsAbs(name) {
		data, _ := os.ReadFile(name) // if there is none, the next call says so
		_, err = time.LoadLocationFromTZData("Local", data)
	}
	if err != nil {
		return fmt.Errorf("TZ=%s is not the name of a time zone: write one such as TZ=Europe/Paris, or unset it", name)
	}
	return nil
}

var plainUTC = regexp.MustCompile(`^[A-Za-z]{3,}[+-]?0+$`)
