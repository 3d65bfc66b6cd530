package player

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"slices"
	"strconv"
	"time"

	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/media/text"
	"github.com/fxdemo/fxdemo/internal/show"
)

// watchEvery is how often the open inspector looks for files saved again.
const watchEvery = 250 * time.Millisecond

// The inspector changes a show only by setting its options, so what it shows is
// what those options give.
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

	signed        bool // the sign of a pause is up
	watched       time.Time
	commandWanted bool
}

func (p *player) say(message string) {
	p.message, p.dirty = message, true
	p.messageEnd = p.now.Add(2*time.Second + time.Duration(len(message))*25*time.Millisecond)
}

func (p *player) choose(steps int) {
	count := len(p.status.Settings.Controls())
	if p.open {
		p.chosen = (p.chosen + steps + count) % count
	}
	p.open = true
}

func (p *player) adjustChosen(steps int) {
	if adjustable := p.status.Settings.Controls(); p.open {
		p.adjust(adjustable[min(p.chosen, len(adjustable)-1)].Name, steps)
	}
}

// control returns where one is among the show's, or -1.
func (p *player) control(name string) int {
	return slices.IndexFunc(p.status.Settings.Controls(), func(c options.Control) bool { return c.Name == name })
}

// adjust moves an option by some steps, if this mode has it.
func (p *player) adjust(name string, steps int) {
	adjustable, i := p.status.Settings.Controls(), p.control(name)
	if i < 0 {
		return
	}
	value := adjustable[i].Next(steps)
	if p.set(adjustable[i].Change(value)) && !p.open {
		p.say(name + " " + cmp.Or(value, "as given"))
	}
	p.chosen = p.control(name) // a change of law changes the list
}

func (p *player) set(changes options.Layer) bool {
	p.dirty = true
	return p.do(show.Command{Verb: show.Set, Settings: changes})
}

// browseFolder goes to another schema of the same folder, at the same moment.
func (p *player) browseFolder(steps int) {
	s := p.session
	p.inBackground(func(ctx context.Context) (note string, err error) {
		spec, place, err := show.Neighbour(ctx, s.Status().Settings, steps)
		if err != nil {
			return "", err
		}
		return place, s.Do(show.Command{Verb: show.Set, Settings: options.Layer{"schema": spec.String()}})
	})
}

// printCommandIfWanted gives the command that opens paused on this very picture,
// or with -o added writes it. It waits for the show to match the options, since
// another law counts other frames.
func (p *player) printCommandIfWanted() {
	if !p.commandWanted || p.status.Busy {
		return
	}
	p.commandWanted = false
	t, size := p.status.T, p.status.View.Tile.Size()
	var extra []string
	if p.status.Settings.Stage.Size == (image.Point{}) {
		extra = []string{"-size", fmt.Sprintf("%dx%d", size.X, size.Y)}
	}
	switch step := p.status.Steps.Step(t); {
	case p.status.Circular: // its course depends on more than the time
	case p.status.Steps.Start(step) == t:
		extra = append(extra, "-frame", strconv.FormatInt(step, 10))
	default:
		extra = append(extra, "-at", strconv.FormatFloat(t.Seconds(), 'f', 9, 64)+"s")
	}
	p.handOver(options.CommandLine(p.session.Flags().Args(extra...)))
}

// handOver prints, copies and shows a line.
func (p *player) handOver(line string) {
	p.jobs.Go(func() { fmt.Println(line) }) // nobody may be reading
	p.window.Copy(line)
	p.say(line)
}
