package calendar

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
	_ "time/tzdata"

	"github.com/fxdemo/fxdemo/internal/testkit"
)

var typed = map[string]string{
	"Mon-Fri 7:00–11:00":     "mon,tue,wed,thu,fri 07:00-11:00",
	"monday":                 "mon 00:00-24:00",
	"sat, sun":               "sat,sun 00:00-24:00",
	"fri - mon":              "mon,fri,sat,sun 00:00-24:00",
	"Tues thurs, 9:00-24:00": "tue,thu 09:00-24:00",
	"23:00 - 7:30":           "23:00-07:30",
	"24:00-06:00":            "00:00-06:00",
	"sun 24:00-06:00":        "mon 00:00-06:00",
	"0:00-24:00":             "00:00-24:00",
}

func TestHoursAsPeopleTypeThem(t *testing.T) {
	for text, want := range typed {
		if h, ok := ParseHours(text); !ok || h.String() != want {
			t.Errorf("%q is %v, %v; want %s", text, h, ok, want)
		}
	}
	for _, text := range []string{
		"", ",", "mo", "lundi", "mon-", "mon-wed-fri", "7-9", "07:00", "7:00-7:00", "25:00-1:00", "7:60-9:00",
		"7:00-9:00 mon", "7am-9am",
	} {
		if h, ok := ParseHours(text); ok {
			t.Errorf("%q is taken for %v", text, h)
		}
	}
}

func FuzzHours(f *testing.F) {
	for text := range typed {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if h, ok := ParseHours(text); ok {
			if again, _ := ParseHours(h.String()); again != h {
				t.Errorf("%q prints as %q, which reads back as %q", text, h, again)
			}
		}
		if d, ok := ParseDate(text); ok {
			if again, _ := ParseDate(d.String()); again != d {
				t.Errorf("%q prints as %q, which reads back as %q", text, d, again)
			}
		}
	})
}

func schedule(when, from, until string) (s Schedule) {
	for text := range strings.SplitSeq(when, ";") {
		if h, ok := ParseHours(text); ok {
			s.When = append(s.When, h)
		}
	}
	if from != "" {
		s.From, _ = ParseDate(from)
		s.Until, _ = ParseDate(until)
	}
	return s
}

func TestHoursAcrossMidnightBelongToTheirFirstDay(t *testing.T) {
	party := schedule("fri 22:00-02:00", "2026-12-19", "2026-12-25") // the 25th is a Friday
	for moment, want := range map[string]bool{
		"2026-12-19 01:00": false, "2026-12-25 01:00": false, "2026-12-25 21:59": false, "2026-12-25 22:00": true,
		"2026-12-26 01:59": true, "2026-12-26 02:00": false, "2027-01-01 23:00": false,
	} {
		if at, _ := time.Parse("2006-01-02 15:04", moment); party.Due(at) != want {
			t.Errorf("at %s it is not %v", moment, want)
		}
	}
}

func TestDaylightSavingBothWays(t *testing.T) {
	paris, err := time.LoadLocation("Europe/Paris")
	testkit.Must(t, err)
	for _, c := range []struct {
		day, hours string
		want       time.Duration
	}{
		{"2026-03-28", "sat 23:00-07:00", 7 * time.Hour}, {"2026-10-24", "sat 23:00-07:00", 9 * time.Hour},
		{"2026-03-28", "sun 02:00-03:00", 0}, {"2026-10-24", "sun 02:00-03:00", 2 * time.Hour},
	} {
		date, _ := ParseDate(c.day)
		var due time.Duration
		for at := date.In(paris); at.Before((date + 2).In(paris)); at = at.Add(time.Minute) {
			if schedule(c.hours, "", "").Due(at) {
				due += time.Minute
			}
		}
		if due != c.want {
			t.Errorf("%s from %s lasts %v, want %v", c.hours, c.day, due, c.want)
		}
	}
}

func TestClocksThatChangeAtMidnight(t *testing.T) {
	for _, c := range [][3]string{
		{"America/Santiago", "2027-09-05", "2027-09-05 01:00 -03"}, // 00:00 is skipped
		{"America/Santiago", "2027-04-04", "2027-04-04 00:00 -04"}, // Saturday's last hour comes twice
		{"America/Havana", "2026-11-01", "2026-11-01 00:00 -04"},   // Sunday's first hour does
		{"Asia/Amman", "2021-10-29", "2021-10-29 00:00 +03"},       // and so east of Greenwich
		{"Asia/Beirut", "2027-03-28", "2027-03-28 01:00 +03"},
		{"Pacific/Apia", "2011-12-30", "2011-12-31 00:00 +14"}, // the whole day was skipped
	} {
		zone, err := time.LoadLocation(c[0])
		testkit.Must(t, err)
		date, _ := ParseDate(c[1])
		if got := date.In(zone).Format("2006-01-02 15:04 -07"); got != c[2] {
			t.Errorf("in %s, %s starts at %s, want %s", c[0], c[1], got, c[2])
		}
	}
}

func TestTheZoneIsReadAgain(t *testing.T) {
	link := filepath.Join(t.TempDir(), "localtime")
	t.Setenv("TZ", ":"+link)
	for name, want := range map[string]int{"Asia/Tokyo": 9, "America/Lima": -5} {
		data, err := os.ReadFile("/usr/share/zoneinfo/" + name)
		if err != nil {
			t.Skip("this system has no zone files")
		}
		testkit.Must(t, os.WriteFile(link, data, 0o666))
		if _, offset := time.Unix(1e9, 0).In(Zone()).Zone(); offset != want*3600 {
			t.Errorf("%s is %d s from UTC", name, offset)
		}
	}
}
