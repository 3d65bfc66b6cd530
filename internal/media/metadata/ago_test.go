package metadata

import (
	"os"
	"testing"
	"time"

	"github.com/fxdemo/fxdemo/internal/testkit"
	"github.com/fxdemo/fxdemo/internal/value/calendar"
)

func TestAgo(t *testing.T) {
	today, _ := calendar.ParseDate("2027-01-02")
	path := testkit.Write(t, t.TempDir(), "Lake.jpg", []byte("no picture"))
	for taken, want := range map[string]string{
		"2027-01-03 00:00": "Lake",
		"2027-01-02 23:59": "Lake, today",
		"2027-01-01 23:59": "Lake, yesterday",
		"2026-12-27 00:00": "Lake, 6 days ago",
		"2026-12-26 12:00": "Lake, 1 week ago",
		"2026-12-10 12:00": "Lake, 3 weeks ago",
		"2026-12-02 12:00": "Lake, 1 month ago",
		"2026-01-06 12:00": "Lake, 11 months ago",
		"2026-01-05 12:00": "Lake, 1 year ago",
		"2022-01-04 12:00": "Lake, 5 years ago",
		"2021-12-30 12:00": "Lake, 5 years ago",
	} {
		moment, err := time.ParseInLocation("2006-01-02 15:04", taken, time.Local)
		testkit.Must(t, err)
		testkit.Must(t, os.Chtimes(path, moment, moment))
		if got := CaptionOn(today, "{name}, {ago}", path); got != want {
			t.Errorf("%s gives %q, want %q", taken, got, want)
		}
	}
}
