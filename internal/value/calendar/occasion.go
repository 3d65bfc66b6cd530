package calendar

import "time"

// How near a day must be to be recent, and to count as an anniversary.
const (
	RecentDays      = 14
	AnniversaryDays = 3
)

// Occasions are the kinds of day that a picture's date can be.
type Occasions uint8

// The occasions.
const (
	Recent      Occasions = 1 << iota // in the last RecentDays
	Anniversary                       // within AnniversaryDays of today's date in an earlier year
)

// Occasions returns a function that says what any other day is, as seen from d.
// It is quick enough to ask of every file in a library.
func (d Date) Occasions() func(Date) Occasions {
	var yearsAgo [200]Date // as far back as photographs go
	for years := range yearsAgo {
		yearsAgo[years] = DateOf(d.In(time.UTC).AddDate(-years, 0, 0))
	}
	return func(other Date) Occasions {
		days := int(d - other)
		switch years := (days + 183) * 4 / 1461; { // to the nearest
		case other == 0 || days < 0 || years >= len(yearsAgo):
			return 0
		case days <= RecentDays:
			return Recent
		case max(other-yearsAgo[years], yearsAgo[years]-other) <= AnniversaryDays:
			return Anniversary
		}
		return 0
	}
}
