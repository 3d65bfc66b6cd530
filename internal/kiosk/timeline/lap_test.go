package timeline

import (
	"fmt"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/fxdemo/fxdemo/internal/testkit"
	"github.com/fxdemo/fxdemo/internal/value/calendar"
)

var noon = time.Date(2030, 6, 15, 12, 0, 0, 0, time.UTC)

// album has pictures from some days before noon, in two entries of different paces.
func album(ages []int) Plan {
	items := make([]Item, len(ages))
	for i, age := range ages {
		name := fmt.Sprintf("%06d", i)
		items[i] = Item{Entry: 2 * i / len(ages), Key: name, Path: name}
		items[i].Days[0] = calendar.DateOf(noon) - calendar.Date(age)
	}
	p, both := NewPlan(items), calendar.Recent|calendar.Anniversary
	p.Paces = []Pace{{Over: time.Second, Hold: 7 * time.Second, Prefer: both}, {Hold: 11 * time.Second, Prefer: both}}
	return p
}

func isPreferred(it Item) bool {
	age := calendar.DateOf(noon) - it.Days[0]
	return age == 3 || age == 365
}

func anyAlbum(t *rapid.T) (p Plan, ordinary, preferred int) {
	ages := rapid.SliceOfN(rapid.SampledFrom([]int{3, 365, 15, 100, 200, 300, 400, 500}), 2, 60).Draw(t, "ages")
	p = album(ages)
	p.Shuffle, p.Seed = rapid.Bool().Draw(t, "shuffle"), rapid.Int().Draw(t, "seed")
	for _, it := range p.items {
		if isPreferred(it) {
			preferred++
		}
	}
	return p, len(ages) - preferred, preferred
}

func TestPreferredPicturesTakeAThirdAndTheRestPlayOnceALap(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		p, ordinary, preferred := anyAlbum(t)
		p = p.Due(noon)
		slot, _ := p.First()
		for lap := range int64(3) {
			plays, slots, favoured := map[Item]int{}, 0, 0
			for ; slot.Lap == lap; slots++ {
				next, _ := p.After(slot)
				plays[slot.Item]++
				running := isPreferred(slot.Item) && isPreferred(next.Item)
				if next.Item == slot.Item || running && preferred <= ordinary {
					t.Fatalf("%v is followed by %v", slot.Item, next.Item)
				}
				if isPreferred(slot.Item) {
					favoured++
				} else if plays[slot.Item] > 1 {
					t.Fatalf("%v plays twice in lap %d", slot.Item, lap)
				}
				slot = next
			}
			third := preferred == 0 || 2*preferred > ordinary || 3*favoured == slots || 3*favoured == slots+1
			if len(plays) != ordinary+preferred || !third {
				t.Fatalf("%d items play in %d slots, of which %d are preferred", len(plays), slots, favoured)
			}
		}
	})
}

func TestPreferringStaysAFunctionOfTime(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		p, _, _ := anyAlbum(t)
		p = p.Due(noon)
		moment := time.Duration(rapid.Int64Range(int64(time.Minute), int64(500_000*time.Hour)).Draw(t, "moment"))
		slot, _ := p.At(moment)
		next, _ := p.After(slot)
		following, _ := p.At(slot.End())
		back, _ := p.Before(next)
		same, _ := p.From(slot)
		if moment < slot.Start || moment >= slot.End() || following != next || back != slot || same.Item != slot.Item {
			t.Fatalf("at %v: %+v, then %+v or %+v, and back to %+v", moment, slot, next, following, back)
		}
	})
}

func TestAfterAPreferredPictureThatIsHiddenOrJumpedToTheLapGoesOn(t *testing.T) {
	p := album([]int{100, 100, 100, 100, 3, 100}).Due(noon)
	shown, _ := p.At(16 * time.Second)
	if next, _ := p.After(p.Slot(p.items[4])); shown.Item != p.items[4] || next.Item != p.items[5] {
		t.Errorf("the third is %v, and after a jump to it comes %v", shown.Item, next.Item)
	}
	p.Out = shown.Item.Is
	if next, _ := p.After(shown); next.Item != p.items[2] {
		t.Errorf("once it is hidden, next comes %v", next.Item)
	}
}

func TestPreferenceEndsAtMidnightWithNoGap(t *testing.T) {
	p, midnight := album([]int{100, 100, 100, 100, 14, 100, 100, 100, 100}), 12*time.Hour
	plays := map[bool]int{}
	slot, _ := p.Timed(noon, midnight-time.Hour, nil, time.Second)
	for slot.End() < midnight+time.Hour {
		next, _ := p.Timed(noon, slot.End(), nil, time.Second)
		if next.Start != slot.End() {
			t.Fatalf("%+v is followed by %+v", slot, next)
		}
		if next.Item == p.items[4] {
			plays[next.Start < midnight]++
		}
		slot = next
	}
	// An hour has 36 laps of 100 s with four turns each, and then 43 of 84 s.
	if plays[true] < 125 || plays[false] > 44 {
		t.Errorf("it plays %d times before midnight, and %d after", plays[true], plays[false])
	}
}

func BenchmarkNextOf200000(b *testing.B) {
	ages := make([]int, 200_000)
	for i := range ages {
		ages[i] = i * 7919 % 7300
	}
	for _, prefer := range []calendar.Occasions{0, calendar.Recent | calendar.Anniversary} {
		b.Run(fmt.Sprint("prefer=", prefer != 0), func(b *testing.B) {
			p := album(ages)
			p.Shuffle, p.Paces[0].Prefer, p.Paces[1].Prefer = true, prefer, prefer
			skipped := map[string]bool{"a": true}
			p.Out = func(it *Item) bool { return skipped[it.Path] }
			slot, _ := p.Due(noon).At(1000 * time.Hour)
			for b.Loop() {
				slot, _ = p.Due(noon).After(slot)
			}
		})
	}
}
