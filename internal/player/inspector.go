package player

import (
	"fmt"
	"image"
	"log"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/veandco/go-sdl2/sdl"

	"github.com/fxdemo/fxdemo/internal/options"
	"github.com/fxdemo/fxdemo/internal/show"
	"github.com/fxdemo/fxdemo/internal/text"
)

// watchEvery is how often the open inspector looks for files saved again.
const watchEvery = 250 * time.Millisecond

// The inspector changes a show only by changing its options and having it built
// again, off the drawing thread. So what it shows is what those options give.
type inspector struct {
	open, help bool
	chosen     int // among the adjustable options
	message    string
	messageEnd time.Time

	pointer    image.Point
	pointing   bool
	dragging   grip
	bar, track image.Rectangle // the timeline, as last drawn
	pen        *text.Pen

	changed, building bool
	watched           time.Time
	built             chan build
	commandWanted     bool
}

type build struct {
	show *show.Show // nil if there was nothing to do
	err  error
}

func (p *player) say(message string) {
	p.message, p.messageEnd, p.dirty = message, p.clock.read.Add(2*time.Second+time.Duration(len(message))*25*time.Millisecond), true
}

// label returns an option's name without its effect's.
func label(option options.Option) string {
	return strings.ToLower(option.Name[strings.Index(option.Name, ".")+1:])
}

func (p *player) choose(steps int) {
	count := len(p.options.Adjustable())
	if p.open {
		p.chosen = (p.chosen + steps + count) % count
	}
	p.open = true
}

func (p *player) adjustChosen(steps int) {
	if p.open {
		p.adjust(label(p.options.Adjustable()[p.chosen]), steps)
	}
}

// adjust moves an option by some steps, if this mode has it.
func (p *player) adjust(name string, steps int) {
	named := func(option options.Option) bool { return label(option) == name }
	adjustable := p.options.Adjustable()
	i := slices.IndexFunc(adjustable, named)
	if i < 0 {
		return
	}
	value := adjustable[i].Next(steps)
	if p.set(adjustable[i].Name, value) && !p.open {
		p.say(name + " " + value)
	}
	p.chosen = slices.IndexFunc(p.options.Adjustable(), named) // a change of law changes the list
}

func (p *player) set(name, value string) bool {
	changed, err := p.options.With(name, value)
	if err != nil {
		p.say(err.Error())
		return false
	}
	p.options, p.changed, p.dirty = changed, true, true
	return true
}

func (p *player) rebuildIfNeeded(now time.Time) {
	if p.building || !p.changed && (!p.open && !p.options.Inspect || now.Sub(p.watched) < watchEvery) {
		return
	}
	changed, o, size := p.changed, p.options.Clone(), p.show.Stage.Size
	p.changed, p.building, p.watched = false, true, now
	go func() {
		var result build
		if changed || p.Source.Stale() {
			result.show, result.err = p.Source.Build(o, size)
		}
		p.built <- result
	}()
}

func (p *player) adopt(result build) {
	p.building = false
	if result.err != nil {
		log.Print(result.err)
		p.say(result.err.Error())
	}
	if result.show != nil {
		p.show.Stage.Close()
		p.show, p.dirty = result.show, true
		for _, note := range p.show.Notes {
			log.Print(note)
			p.say(note)
		}
	}
}

// printCommandIfWanted gives the command that opens paused on this very picture,
// or with -o added writes it. It waits for the show to match the options, since
// another law counts other frames.
func (p *player) printCommandIfWanted() {
	if !p.commandWanted || p.changed || p.building {
		return
	}
	p.commandWanted = false
	t, size := p.moment(), p.show.Stage.Size
	if p.show.Scalable {
		size = p.place.Size()
	}
	var extra []string
	if !p.options.Given("size") {
		extra = []string{"-size", fmt.Sprintf("%dx%d", size.X, size.Y)}
	}
	switch step := p.show.Steps.Step(t); {
	case p.show.Live != nil: // its course depends on more than the time
	case p.show.Steps.Start(step) == t:
		extra = append(extra, "-frame", strconv.FormatInt(step, 10))
	default:
		extra = append(extra, "-at", strconv.FormatFloat(t.Seconds(), 'f', 9, 64)+"s")
	}
	line := options.CommandLine(p.options.Args(extra...))
	fmt.Println(line)
	_ = sdl.SetClipboardText(line) // it has been printed in any case
	p.say(line)
}
