package calendar

import (
	"testing"
	"time"
)

func TestOccasions(t *testing.T) {
	for _, text := range []string{"2027-01-01", "2027-12-30", "2028-02-29", "2029-03-02"} {
		today, _ := ParseDate(text)
		want := map[Date]Occasions{}
		for days := range 15 {
			want[today-Date(days)] = Recent
		}
		for years := 1; years <= 150; years++ {
			for days := -3; days <= 3; days++ {
				want[DateOf(today.In(time.UTC).AddDate(-years, 0, days))] = Anniversary
			}
		}
		of := today.Occasions()
		for other := today - 150*365; other < today+400; other++ {
			if of(other) != want[other] {
				t.Fatalf("on %v, %v is %d, want %d", today, other, of(other), want[other])
			}
		}
	}
}
