package timeline

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/fxdemo/fxdemo/internal/testkit"
)

func named(names string) (items []Item) {
	for _, name := range names {
		items = append(items, Item{Key: string(name), Path: "p/" + string(name) + ".png"})
	}
	return items
}

// anyPlan has at least two items that play, and perhaps some that are out.
func anyPlan(t *rapid.T) (p Plan, playing int) {
	var items []Item
	var paces []Pace
	out := map[string]bool{}
	for i := range rapid.IntRange(2, 9).Draw(t, "items") {
		if i == 0 || rapid.Bool().Draw(t, "new entry") {
			paces = append(paces, Pace{
				Over: time.Duration(rapid.IntRange(0, 3e9).Draw(t, "over")),
				Hold: time.Duration(rapid.IntRange(1e9, 1e12).Draw(t, "hold")),
			})
		}
		items = append(items, Item{Entry: len(paces) - 1, Key: fmt.Sprint(i), Path: fmt.Sprint(i)})
		out[fmt.Sprint(i)] = i >= 2 && rapid.Bool().Draw(t, "out")
		if !out[fmt.Sprint(i)] {
			playing++
		}
	}
	p = NewPlan(items)
	p.Paces, p.Shuffle, p.Seed = paces, rapid.Bool().Draw(t, "shuffle"), rapid.Int().Draw(t, "seed")
	p.Out = func(it *Item) bool { return out[it.Path] }
	return p, playing
}

func TestEachItemOnceALapAndNeverTwiceRunning(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		p, playing := anyPlan(t)
		slot, _ := p.First()
		for range 3 * playing {
			slot, _ = p.Before(slot)
		}
		for range 8 {
			seen := map[Item]bool{}
			for range playing {
				next, _ := p.After(slot)
				if seen[slot.Item] || p.Out(&slot.Item) || next.Item == slot.Item {
					t.Fatalf("%v comes again in lap %d, or is out", slot.Item, slot.Lap)
				}
				seen[slot.Item], slot = true, next
			}
		}
	})
}

func TestBeforeUndoesAfter(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		p, _ := anyPlan(t)
		slot, _ := p.First()
		for _, forward := range rapid.SliceOfN(rapid.Bool(), 0, 60).Draw(t, "steps") {
			there, back := p.After, p.Before
			if !forward {
				there, back = back, there
			}
			next, _ := there(slot)
			if again, _ := back(next); again != slot {
				t.Fatalf("from %+v to %+v and back to %+v", slot, next, again)
			}
			slot = next
		}
	})
}

func TestAtAgreesWithAfter(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		p, _ := anyPlan(t)
		moment := time.Duration(rapid.Int64Range(0, int64(60*365*24*time.Hour)).Draw(t, "moment"))
		slot, _ := p.At(moment)
		next, _ := p.After(slot)
		following, _ := p.At(slot.End())
		if moment < slot.Start || moment >= slot.End() || following != next {
			t.Fatalf("at %v: %+v, then %+v or %+v", moment, slot, next, following)
		}
	})
}

func TestNoDriftInTenYears(t *testing.T) {
	const years = 10 * 365 * 24 * time.Hour
	p := NewPlan(named("abcdefg"))
	p.Paces, p.Shuffle = []Pace{{Over: 1_999_999_999, Hold: 2*time.Hour + 1}}, true
	slot, _ := p.At(0)
	for slot.End() <= years {
		slot, _ = p.After(slot)
	}
	// The first slot has no fade, and every other takes the same time.
	direct, _ := p.At(years)
	if direct != slot || slot.Start != time.Duration(slot.Number)*(2*time.Hour+2*time.Second)-slot.Over {
		t.Errorf("step by step it is at %+v, and directly at %+v", slot, direct)
	}
}

// The order is what release 0.1.0 played with -shuffle -seed 5.
func TestASeedKeepsItsOrder(t *testing.T) {
	p := NewPlan(named("abcde"))
	p.Paces, p.Shuffle, p.Seed = []Pace{{Hold: 1}}, true, 5
	played := ""
	for moment := range time.Duration(30) {
		slot, _ := p.At(moment)
		played += slot.Item.Key
	}
	if want := "acdebabecdedcbabcadebeadcdaebc"; played != want {
		t.Errorf("it plays %s, want %s", played, want)
	}
}

func TestALapGoesOnWhenItemsComeAndGo(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		before, after := NewPlan(named("abcdefgh")), NewPlan(named("abcdefghij"))
		before.Paces, before.Shuffle = []Pace{{Hold: 1}}, rapid.Bool().Draw(t, "shuffle")
		before.Seed = rapid.Int().Draw(t, "seed")
		slot, _ := before.At(time.Duration(rapid.IntRange(0, 7).Draw(t, "played")))
		after.Paces, after.Shuffle, after.Seed, after.Out = before.Paces, before.Shuffle, before.Seed, slot.Item.Is
		rest := func(p Plan) (keys []string) {
			for s, _ := p.After(slot); s.Lap == 0; s, _ = p.After(s) {
				if s.Item.Key < "i" {
					keys = append(keys, s.Item.Key)
				}
			}
			return keys
		}
		if !slices.Equal(rest(before), rest(after)) {
			t.Fatalf("the rest of the lap was %v, and is %v", rest(before), rest(after))
		}
	})
}
