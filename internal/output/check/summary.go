package check

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"
	"time"
	"unicode/utf8"

	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/host/child"
	"github.com/fxdemo/fxdemo/internal/kiosk/catalog"
	"github.com/fxdemo/fxdemo/internal/kiosk/timeline"
	"github.com/fxdemo/fxdemo/internal/media/metadata"
	"github.com/fxdemo/fxdemo/internal/media/review"
	"github.com/fxdemo/fxdemo/internal/media/text"
	"github.com/fxdemo/fxdemo/internal/value/calendar"
	"github.com/fxdemo/fxdemo/internal/value/filetype"
)

// summarise says what the files add up to, as a show.
func (c *checker) summarise(flags *options.Options, snapshot *catalog.Snapshot) {
	list, top, path := snapshot.List, snapshot.List.Top, flags.Paths[0]
	now := cmp.Or(top.Show.Now, time.Now())
	plan := timeline.NewPlan(snapshot.Items)
	for _, e := range snapshot.Entries {
		plan.Paces = append(plan.Paces, e.Pace())
	}
	plan.Out = func(it *timeline.Item) bool {
		if e := &snapshot.Entries[it.Entry]; it.Path == "" {
			usable := func(face string) bool { return c.usable[face] }
			return len(e.Pictures) > 0 && !slices.ContainsFunc(e.Faces, usable)
		}
		trimmedAway := filetype.IsVideo(snapshot.Entries[it.Entry].Source(it.Path)) && it.Length == 0
		return trimmedAway || !c.usable[it.Path] && !c.usable[it.Partner]
	}
	plan.Shuffle, plan.Seed = top.Show.Shuffle, top.Show.Seed.Value
	plan.Ends, plan.Closes = top.Show.Ends.Value, top.Show.Ends.Given
	plan.Grid = c.songs(list)
	c.trims(path, snapshot, plan)
	c.letters(path, snapshot, plan)
	counts := slices.ContainsFunc(plan.Paces, func(pace timeline.Pace) bool { return pace.Beats > 0 })
	known := !plan.Musical() && counts == plan.OnBeats() // how long the holds are
	if err := top.Agree(); err != nil && !options.IsPlaylist(path) {
		c.add(review.Unusable(path, fmt.Errorf("%s: %w", path, err)))
	}
	if err := list.CheckMusic(); err != nil {
		c.add(review.Unusable(path, err))
	}
	if plan.Musical() && snapshot.Music > 0 && plan.Due(now).Length() > 0 {
		err := plan.Due(now).FitMusic(snapshot.Music)
		if err != nil {
			c.add(review.Unusable(path, fmt.Errorf("%s: %w", path, err)))
		}
		known = err == nil
	}
	lap := func(p timeline.Plan) string {
		length := p.Length().Round(time.Millisecond).String()
		if !known && counts {
			length = "as long as their beats"
		} else if !known {
			length = "as long as the music"
		}
		return review.Counted(len(p.Lap(0)), "scene") + ", and a lap lasts " + length
	}
	c.note("%s: %s", path, lap(plan))
	if plan.Closes && known && plan.Length() > 0 {
		c.note("%s: with its ends, a video lasts %v", path, plan.Due(now).Film().Round(time.Millisecond))
	}
	if known && (flags.Timed() || counts) && (!top.Show.Shuffle || top.Show.Seed.Given) {
		c.starts(path, snapshot, plan.Due(now))
	}
	if len(top.Show.Off) > 0 || slices.Contains(scheduled(snapshot), true) {
		c.note("%s: due at %s: %s", path, now.Format("2006-01-02 15:04"), lap(plan.Due(now)))
		c.week(path, snapshot, now)
	}
}

func scheduled(snapshot *catalog.Snapshot) (limited []bool) {
	for _, e := range snapshot.Entries {
		limited = append(limited, !e.Slide().Schedule.Always())
	}
	return limited
}

// letters names those that no installed font has, in all that the show could say.
func (c *checker) letters(path string, snapshot *catalog.Snapshot, plan timeline.Plan) {
	missing := map[string]map[rune]bool{}
	for _, it := range plan.Lap(0) {
		e := &snapshot.Entries[it.Entry]
		fonts, err := text.Open(e.Slide().Font)
		if err != nil {
			return // Missing has said so
		}
		format := cmp.Or(e.CaptionFormat(), "{name} {title} {place}")
		captions := metadata.Caption(format, it.Path) + metadata.Caption(format, it.Partner)
		for _, letter := range e.Title + e.Slide().ClockFormat + captions {
			if letter < utf8.RuneSelf {
				continue
			}
			if lacking, packages := fonts.Missing(string(letter)); lacking != "" {
				if missing[packages] == nil {
					missing[packages] = map[rune]bool{}
				}
				missing[packages][letter] = true
			}
		}
	}
	for _, packages := range slices.Sorted(maps.Keys(missing)) {
		letters, advice := slices.Sorted(maps.Keys(missing[packages])), "give -font a font that has them"
		advice = child.Installer(packages, advice)
		more := ""
		if most := 30; len(letters) > most {
			letters, more = letters[:most], fmt.Sprintf(" and %d more", len(letters)-most)
		}
		c.warn(path, "font", "no installed font has %s%s: %s", string(letters), more, advice)
	}
}

// week prints when each scene plays in the seven days from now.
func (c *checker) week(path string, snapshot *catalog.Snapshot, now time.Time) {
	off, today := snapshot.List.Top.Show.Off, calendar.DateOf(now)
	var page strings.Builder
	table := tabwriter.NewWriter(&page, 0, 0, 2, ' ', 0)
	row := func(name string, cell func(calendar.Date) string) {
		for i := range calendar.Date(7) {
			name += "\t" + cell(today+i)
		}
		_, _ = fmt.Fprintln(table, name) // a Builder never fails
	}
	row("", func(d calendar.Date) string { return d.In(time.UTC).Format("Mon 2 Jan") })
	for _, e := range snapshot.Entries {
		schedule := e.Slide().Schedule
		plays := func(t time.Time) bool { return schedule.Due(t) && !calendar.Within(off, t) }
		row(e.Label(), func(d calendar.Date) string { return spans(d, now.Location(), plays) })
		from := now
		if schedule.From > today {
			from = schedule.From.In(now.Location()).Add(-time.Minute)
		}
		if _, again := calendar.Next(from, plays); !again && !plays(now) {
			c.warn(path, "expired", "%s can never play again: change its hours or dates, or remove it", e.Label())
		}
	}
	if len(off) > 0 {
		row("off", func(d calendar.Date) string {
			return spans(d, now.Location(), func(t time.Time) bool { return calendar.Within(off, t) })
		})
	}
	_ = table.Flush()
	for line := range strings.Lines(page.String()) {
		c.note("%s", strings.TrimSuffix(line, "\n"))
	}
}

// spans words the parts of a day in which something holds.
func spans(d calendar.Date, zone *time.Location, holds func(time.Time) bool) string {
	var edges []string
	was := false
	for t := d.In(zone); t.Before((d + 1).In(zone)); t = t.Add(time.Minute) {
		if holds(t) != was {
			was = !was
			mark := ","
			if was {
				mark = "-"
			}
			edges = append(edges, t.Format("15:04")+mark)
		}
	}
	if was {
		edges = append(edges, "24:00")
	}
	words := strings.TrimSuffix(strings.Join(edges, ""), ",")
	return cmp.Or(strings.Replace(words, "00:00-24:00", "all day", 1), "-")
}
