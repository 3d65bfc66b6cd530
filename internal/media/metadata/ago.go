package metadata

import (
	"fmt"
	"time"

	"github.com/fxdemo/fxdemo/internal/value/calendar"
)

// ago says how long before today a picture was taken, and nothing if it is yet to be.
func ago(taken time.Time, today calendar.Date) string {
	day := calendar.DateOf(taken)
	// Two days short of an anniversary, people say five years and not four.
	then, now := day.In(time.UTC), (today + calendar.AnniversaryDays).In(time.UTC)
	months := 12*(now.Year()-then.Year()) + int(now.Month()-then.Month())
	if now.Day() < then.Day() {
		months--
	}
	switch days := int(today - day); {
	case taken.IsZero() || days < 0:
		return ""
	case days == 0:
		return "today"
	case days == 1:
		return "yesterday"
	case days < 7:
		return countAgo(days, "day")
	case days < 28 || months == 0:
		return countAgo(days/7, "week")
	case months < 12:
		return countAgo(months, "month")
	}
	return countAgo(months/12, "year")
}

func countAgo(n int, unit string) string {
	if n == 1 {
		return "1 " + unit + " ago"
	}
	return fmt.Sprintf("%d %ss ago", n, unit)
}
