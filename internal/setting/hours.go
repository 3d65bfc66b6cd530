package setting

import (
	"fmt"
	"strings"
	"time"
)

// Hours is a part of every day, which may span midnight. The zero value is empty.
type Hours struct{ start, end int } // in minutes

func minuteOfDay(t time.Time) int { return 60*t.Hour() + t.Minute() }

// Contain reports whether the time of day, in t's own zone, is within h.
func (h Hours) Contain(t time.Time) bool {
	const day = 24 * 60
	return (minuteOfDay(t)-h.start+day)%day < (h.end-h.start+day)%day
}

// TimeRange is Hours written as HH:MM-HH:MM.
func TimeRange(variable *Hours) Value {
	parse := func(text string) (Hours, bool) {
		first, second, _ := strings.Cut(strings.NewReplacer(" ", "", "–", "-", "24:00", "00:00").Replace(text), "-")
		start, startErr := time.Parse("15:04", first)
		end, endErr := time.Parse("15:04", second)
		return Hours{minuteOfDay(start), minuteOfDay(end)}, startErr == nil && endErr == nil && !start.Equal(end)
	}
	return Of(variable, "two different times of day, such as 22:00-07:30", parse, func(h Hours) string {
		return fmt.Sprintf("%02d:%02d-%02d:%02d", h.start/60, h.start%60, h.end/60, h.end%60)
	})
}
