package timeline

import (
	"slices"
	"testing"
	"time"
	_ "time/tzdata"

	"pgregory.net/rapid"

	"github.com/fxdemo/fxdemo/internal/testkit"
	"github.com/fxdemo/fxdemo/internal/value/calendar"
)

func hours(text string) []calendar.Hours {
	h, _ := calendar.ParseHours(text)
	return []calendar.Hours{h}
}

// shop has offers on weekday mornings, three pictures by day, and a poster that expires.
func shop(t *testing.T, hold time.Duration) (p Plan, origin time.Time, off []calendar.Hours) {
	paris, err := time.LoadLocation("Europe/Paris")
	testkit.Must(t, err)
	items := named("abcde")
	for i, entry := range []int{0, 1, 1, 1, 2} {
		items[i].Entry = entry
	}
	last, _ := calendar.ParseDate("2031-06-30")
	p = NewPlan(items)
	p.Shuffle, p.Paces = true, []Pace{
		{Over: time.Second, Hold: hold, Schedule: calendar.Schedule{When: hours("mon-fri 07:00-11:00")}},
		{Over: 2 * time.Second, Hold: hold + time.Second, Schedule: calendar.Schedule{When: hours("08:00-02:30")}},
		{Over: 3 * time.Second, Hold: hold, Schedule: calendar.Schedule{Until: last}},
	}
	return p, time.Unix(0, 0).In(paris), hours("sun")
}

// Twenty changes of the clock and a poster's end fall within the ten years.
func TestTenYearsOfAShopHaveNoGapAndNothingOutOfHours(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes seconds")
	}
	p, origin, off := shop(t, 97*time.Minute)
	start, phases := time.Date(2027, 1, 1, 0, 0, 0, 0, time.UTC).Sub(origin), map[Phase]int{}
	slot, _ := p.Timed(origin, start, off, time.Second)
	for slot.End() < start+10*365*24*time.Hour {
		next, phase := p.Timed(origin, slot.End(), off, time.Second)
		if next.Start > slot.End() || next.End() <= slot.End() || next.Start < slot.End() && next.Item != slot.Item {
			t.Fatalf("%+v is followed by %+v", slot, next)
		}
		for _, now := range []time.Time{origin.Add(slot.End()), origin.Add(next.End() - 1)} {
			due := p.Dues(now)
			wrong := phase == Playing && !due[next.Item.Entry] || phase == Idle && slices.Contains(due, true)
			if wrong || (phase == Night) != (now.Weekday() == time.Sunday) {
				t.Fatalf("at %v it is in phase %d, with %+v", now, phase, next)
			}
		}
		slot = next
		phases[phase]++
	}
	if min(phases[Playing], phases[Idle], phases[Night]) < 500 {
		t.Errorf("the phases came %v times", phases)
	}
}

// So a screen that restarts, or whose clock jumps by years, falls in step.
func TestEveryMomentOfASlotGivesThatSlot(t *testing.T) {
	p, origin, off := shop(t, 50*time.Second)
	testkit.Property(t, func(t *rapid.T) {
		// Near a whole hour, where the schedules change.
		moment := time.Duration(rapid.IntRange(1, 600_000).Draw(t, "hour")) * time.Hour
		moment += time.Duration(rapid.Int64Range(-6e10, 6e10).Draw(t, "off"))
		slot, phase := p.Timed(origin, moment, off, time.Second)
		if moment < slot.Start || moment >= slot.End() || slot.Hold < 0 {
			t.Fatalf("at %v it has %+v", moment, slot)
		}
		if phase != Playing || len(p.Due(origin.Add(moment)).Lap(0)) == 1 {
			return // these are cut each day
		}
		for _, other := range []time.Duration{slot.Start, slot.End() - 1} {
			if same, _ := p.Timed(origin, other, off, time.Second); same != slot {
				t.Fatalf("at %v it has %+v, and at %v %+v", moment, slot, other, same)
			}
		}
	})
}

func TestAVideoHoldsUntilItEnds(t *testing.T) {
	items := named("ab")
	items[0].Length = 5 * time.Second
	p := NewPlan(items)
	p.Paces = []Pace{{Over: 2 * time.Second, Hold: time.Second}}
	first, _ := p.At(0)
	again, _ := p.At(8 * time.Second)
	const s = time.Second
	if first.End() != 5*s || again.Start != 8*s || again.End() != 13*s || p.Film() != 10*s {
		t.Errorf("it plays as %+v and %+v, and comes round at %v", first, again, p.Film())
	}
	p.Paces[0].Cuts = true
	if p.Length() != 6*time.Second {
		t.Errorf("with a hold of its own, a lap takes %v", p.Length())
	}
}

func TestAVideoThatOpensAFilmPlaysThroughItsEnds(t *testing.T) {
	p := NewPlan([]Item{{Path: "a", Length: 5 * time.Second}, {Path: "b"}})
	p.Paces, p.Ends = []Pace{{Over: 2 * time.Second, Hold: time.Second}}, 3*time.Second
	if first, _ := p.At(0); first.End() != 5*time.Second || p.Film() != 11*time.Second {
		t.Errorf("it plays as %+v, in a film of %v", first, p.Film())
	}
}
