package timeline

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/fxdemo/fxdemo/internal/draw/beat"
	"github.com/fxdemo/fxdemo/internal/testkit"
)

// twoSongs has a lead-in, a fast song and a slow one.
func twoSongs() *beat.Grid {
	var beats []time.Duration
	gap := 400 * time.Millisecond
	for t := 1300 * time.Millisecond; t < 50*second; t += gap {
		if t >= 30*second {
			gap = 750 * time.Millisecond
		}
		beats = append(beats, t)
	}
	return beat.Heard(beats, 51*second)
}

func planOnBeats(t *rapid.T) Plan {
	p, _ := anyPlan(t)
	for i := range p.Paces {
		p.Paces[i].Beats, p.Paces[i].Hold = rapid.IntRange(max(0, 1-i), 9).Draw(t, "beats"), p.Paces[i].Hold/100
	}
	for i := range p.items {
		p.items[i].Length = time.Duration(max(0, rapid.IntRange(-20e9, 9e9).Draw(t, "length")))
	}
	p.Grid = twoSongs()
	return p
}

func TestOnBeatsSlotsJoinAndEachFadeHasItsMiddleOnOne(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		p := planOnBeats(t)
		moment := time.Duration(rapid.Int64Range(0, 1<<rapid.IntRange(30, 60).Draw(t, "bits")).Draw(t, "moment"))
		if rapid.Bool().Draw(t, "where a stretch ends") {
			_, beats, _ := p.stretches()
			moment = p.Grid.Time((p.Grid.Count(moment)/beats+1)*beats) - 2*second
		}
		slot, _ := p.At(moment)
		if moment < slot.Start || moment >= slot.End() {
			t.Fatalf("at %v it has %+v", moment, slot)
		}
		for range 4 {
			next, _ := p.At(slot.End())
			early := p.Grid.Time(slot.Beats[1]) - next.Start - next.Over/2
			if next.Start != slot.End() || next.Over != slot.Out || next.Beats[0] != slot.Beats[1] ||
				early < 0 || early > p.Grid.Lead || next.Over > p.Paces[next.Item.Entry].Over {
				t.Fatalf("after %+v comes %+v", slot, next)
			}
			slot = next
		}
	})
}

func TestOneSlotAfterAnotherIsAsTheClockHasIt(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		p, slot := planOnBeats(t), Slot{}
		next, _ := p.First()
		for range 30 {
			after, _ := p.After(next)
			slot, next = p.Follow(slot, next, after), after
			if direct, _ := p.At(slot.Start); direct != slot {
				t.Fatalf("step by step it has %+v, and directly %+v", slot, direct)
			}
		}
	})
}

func TestHowManyBeatsScenesLast(t *testing.T) {
	p := NewPlan([]Item{{Path: "a"}, {Path: "b", Length: 3200 * time.Millisecond}, {Entry: 1}, {Entry: 2, Length: second}})
	p.Paces = []Pace{
		{Over: 400 * time.Millisecond, Beats: 4}, {Over: second, Hold: 2100 * time.Millisecond},
		{Over: 5 * second, Beats: 3, Cuts: true},
	}
	p.Grid = beat.Even(120)
	var got []string
	for s := range p.FirstLap() {
		got = append(got, fmt.Sprint(s.Start, s.Over, s.Beats[1]-s.Beats[0]))
	}
	if want := []string{"0s 0s 4", "1.8s 400ms 6", "4.5s 1s 6", "7.25s 1.5s 3"}; !slices.Equal(got, want) {
		t.Errorf("the starts, fades and beats are %q, want %q", got, want)
	}
	looping := p.Film()
	if p.Closes, p.Ends = true, second; looping != 9700*time.Millisecond || p.Film() != 9500*time.Millisecond {
		t.Errorf("a film lasts %v, and with ends %v", looping, p.Film())
	}
}
