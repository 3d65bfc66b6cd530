package gallery

import (
	"context"
	"image"
	"math"
	"slices"
	"sync/atomic"
	"time"

	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/compute/timing"
	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/draw/transition"
	"github.com/fxdemo/fxdemo/internal/host/transient"
	"github.com/fxdemo/fxdemo/internal/media/review"
	"github.com/fxdemo/fxdemo/internal/media/text"
	"github.com/fxdemo/fxdemo/internal/scene"
	"github.com/fxdemo/fxdemo/internal/show"
	"github.com/fxdemo/fxdemo/internal/show/load"
)

// A Grid is the gallery as a show.
type Grid struct {
	scene.Scene
	flags    *options.Options
	wanted   request
	requests chan request
	latest   atomic.Pointer[snapshot]
	stop     context.CancelFunc

	shown    *snapshot
	outdated bool // the Scene is for another choice
	ground   *image.RGBA
	pen      *text.Pen
}

// Open returns a grid. In a window its tiles come as they are loaded.
func Open(ctx context.Context, flags *options.Options, view pixels.View) (*Grid, error) {
	g := &Grid{flags: flags, wanted: request{options: flags, view: view}, requests: make(chan request, 1)}
	l := &loader{definitions: load.NewCache(math.MaxInt32)}
	l.ctx, g.stop = context.WithCancel(ctx)
	if _, err := l.survey(g.wanted); err != nil {
		g.stop()
		return nil, err
	}
	for busy := flags.Export.Target != options.ToWindow; busy; {
		busy, _ = l.work()
	}
	for _, c := range l.cards {
		if flags.Export.Target != options.ToWindow && c.tile != nil && transient.Is(c.tile.err) {
			g.stop()
			return nil, c.tile.err
		}
	}
	g.shown = l.copy()
	g.latest.Store(g.shown)
	g.compose()
	if flags.Export.Target == options.ToWindow {
		go l.run(g.requests, g.latest.Store)
	}
	return g, nil
}

// ask replaces a request that the loader has not taken yet.
func (g *Grid) ask() {
	select {
	case <-g.requests:
	default:
	}
	g.requests <- g.wanted
}

// Configure asks for tiles with other settings, or of another size.
func (g *Grid) Configure(live options.Layer, view pixels.View) {
	g.wanted.view, g.wanted.options = view, g.flags.Under(live)
	g.ask()
}

// Do obeys Choose.
func (g *Grid) Do(c show.Command) error {
	if c.Verb != show.Choose {
		return show.ErrNotObeyed
	}
	s, chosen := g.shown, g.wanted.chosen
	steps := map[string]int{show.ByColumn: 1, show.ByRow: s.layout.columns, show.ByPage: s.layout.perPage()}
	switch c.Name {
	case show.ByFault:
		chosen = g.nextFault(int(c.Amount))
	case show.ByPoint:
		first, end := s.page(chosen)
		for i := first; i < end; i++ {
			if c.At.In(s.layout.cell(i - first)) {
				g.choose(i)
				return nil
			}
		}
		return show.ErrNotObeyed
	default:
		chosen += steps[c.Name] * int(c.Amount)
	}
	g.choose(chosen)
	return nil
}

func (g *Grid) choose(i int) {
	i = max(0, min(i, len(g.shown.cards)-1))
	if i != g.wanted.chosen {
		g.wanted.chosen, g.outdated = i, true
		g.ask()
	}
}

// nextFault returns the nearest card in a direction that is bad or has a warning, going round.
func (g *Grid) nextFault(direction int) int {
	cards, i := g.shown.cards, g.wanted.chosen
	for range cards {
		i = (i + direction + len(cards)) % len(cards)
		if cards[i].verdict() != review.OK {
			break
		}
	}
	return i
}

// Tick takes what has been loaded. The choice stays on its transition as files come and go.
func (g *Grid) Tick(show.Moment) (changed bool, _ error) {
	if latest := g.latest.Load(); latest != g.shown {
		name := g.shown.cards[g.wanted.chosen].name
		g.shown, g.outdated = latest, true
		i := slices.IndexFunc(latest.cards, func(c card) bool { return c.name == name })
		if i < 0 {
			i = g.wanted.chosen
		}
		g.choose(i)
	}
	changed, g.outdated = g.outdated, false
	if changed {
		g.compose()
	}
	return changed, nil
}

func (g *Grid) chosen() transition.Spec { return g.shown.cards[g.wanted.chosen].spec }

func (g *Grid) compose() {
	s := g.shown
	first, end := s.page(g.wanted.chosen)
	var panes []scene.Pane
	for n, c := range s.cards[first:end] {
		if c.tile != nil && c.tile.err == nil {
			panes = append(panes, scene.Pane{Scene: c.tile.scene, View: s.view.Inner(s.layout.tile), Area: s.layout.place(n)})
		}
	}
	g.paintGround()
	g.Scene = scene.NewPanes(scene.NewStill(g.ground, s.view), panes...)
}

// Facts describes the grid, and has the chosen transition.
func (g *Grid) Facts(time.Duration) show.Facts {
	lap := lapOf(g.flags)
	return show.Facts{
		Timeline: show.Timeline{Length: lap, End: lap, Loops: true, Steps: timing.Hertz(60), Step: "frame"},
		Options:  g.flags, View: g.shown.view, Sizing: show.AnyShape, Choice: g.chosen(), Choosing: true,
	}
}

// Close ends the loading, and any matte's decoder.
func (g *Grid) Close() { g.stop() }
