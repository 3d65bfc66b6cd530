package gallery

import (
	"cmp"
	"context"
	"image"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/host/disk"
	"github.com/fxdemo/fxdemo/internal/media/review"
	"github.com/fxdemo/fxdemo/internal/scene"
	"github.com/fxdemo/fxdemo/internal/show/load"
)

// listEvery is how soon a file that is saved shows.
const listEvery = 400 * time.Millisecond

// A card is what is known of an entry so far.
type card struct {
	entry
	tile *tile        // nil until it has been opened, and on other pages
	file *review.File // nil until it has been judged
}

// A tile is an entry that plays, or why it cannot.
type tile struct {
	scene scene.Scene
	err   error
	close context.CancelFunc
}

// A request is what the screen wants.
type request struct {
	options *options.Options
	view    pixels.View
	chosen  int
}

// A snapshot is what the screen has to show. Nothing changes it once it is handed over.
type snapshot struct {
	options *options.Options
	view    pixels.View
	layout  layout
	cards   []card
	trouble string // why the pictures or the folders cannot be read just now
}

// page returns the range of the cards that share a page with one.
func (s *snapshot) page(chosen int) (first, end int) {
	first = max(0, min(chosen, len(s.cards)-1)) / s.layout.perPage() * s.layout.perPage()
	return first, min(len(s.cards), first+s.layout.perPage())
}

// A loader does all that needs a disk, in order of urgency: it lists the folders,
// opens the page's tiles, judges their files, and then judges the rest.
type loader struct {
	ctx context.Context
	snapshot
	chosen      int
	shape       image.Point // FROM's size
	stamps      [2]disk.Stamp
	backdrop    *backdrop
	definitions *load.Cache // so that a shader is the same entry until it is saved again
}

// survey brings the cards and the pictures up to date, and reports whether that changed any.
func (l *loader) survey(r request) (changed bool, _ error) {
	o := r.options
	entries, _, err := list(l.ctx, o, l.definitions)
	stamps := [2]disk.Stamp{disk.StampOf(o.Paths[0]), disk.StampOf(o.Paths[1])}
	restyled, shape := o != l.options || stamps != l.stamps, l.shape
	if err == nil && restyled {
		shape, err = load.Size(l.ctx, o.Paths[0])
	}
	if err != nil {
		return false, err
	}
	layout, backdrop := newLayout(r.view.Stage, shape, len(entries)), l.backdrop
	if view := r.view.Inner(layout.tile); restyled || view != backdrop.view {
		backdrop, err = newBackdrop(l.ctx, o, view)
	}
	if err != nil {
		return false, err
	}
	known := map[entry]card{}
	for _, c := range l.cards {
		if restyled {
			c.file = nil
		}
		known[c.entry] = c
	}
	cards := make([]card, len(entries))
	for i, e := range entries {
		cards[i] = card{entry: e, file: known[e].file}
		if backdrop == l.backdrop {
			cards[i].tile = known[e].tile
			delete(known, e)
		}
	}
	for _, gone := range known {
		gone.closeTile()
	}
	changed = backdrop != l.backdrop || r.view != l.view || !slices.Equal(cards, l.cards)
	l.snapshot = snapshot{options: o, view: r.view, layout: layout, cards: cards, trouble: l.trouble}
	l.shape, l.stamps, l.backdrop = shape, stamps, backdrop
	return changed, nil
}

func (c *card) closeTile() {
	if c.tile != nil {
		c.tile.close()
	}
	c.tile = nil
}

// work does the most urgent jobs, one a core. It reports whether there were any,
// and whether they were for the page.
func (l *loader) work() (busy, visible bool) {
	first, end := l.page(l.chosen)
	var openings, verdicts, later []func()
	for i := range l.cards {
		c := &l.cards[i]
		judge := func() { c.file = c.judge(l.ctx, l.options, l.shape) }
		switch onPage := i >= first && i < end; {
		case onPage && c.tile == nil:
			openings = append(openings, func() { c.tile = l.open(c.entry) })
		case onPage && c.file == nil:
			verdicts = append(verdicts, judge)
		case !onPage:
			c.closeTile()
			if c.file == nil && len(later) == 0 { // one at a time leaves a core for drawing
				later = append(later, judge)
			}
		}
	}
	jobs := slices.Concat(openings, verdicts)
	visible = len(jobs) > 0
	if !visible {
		jobs = later
	}
	var running sync.WaitGroup
	for _, job := range jobs[:min(len(jobs), runtime.GOMAXPROCS(0))] {
		running.Go(job)
	}
	running.Wait()
	return len(jobs) > 0, visible
}

func (l *loader) open(e entry) *tile {
	ctx, cancel := context.WithCancel(l.ctx)
	fade, err := l.backdrop.fade(ctx, e)
	if err != nil {
		return &tile{err: err, close: cancel}
	}
	return &tile{scene: thereAndBack(fade), close: cancel}
}

func (l *loader) copy() *snapshot {
	s := l.snapshot
	s.cards = slices.Clone(s.cards)
	return &s
}

// run follows the requests and the files until the context ends.
func (l *loader) run(requests <-chan request, publish func(*snapshot)) {
	r, idle, unsaid := request{l.options, l.view, 0}, false, false
	listing := time.NewTicker(listEvery)
	defer listing.Stop()
	ready := make(chan struct{})
	close(ready)
	for {
		due, more := false, ready
		if idle {
			more = nil
		}
		select {
		case <-l.ctx.Done():
			return
		case r = <-requests:
			due = r.options != l.options || r.view != l.view
		case <-listing.C:
			due = true
		case <-more:
		}
		l.chosen = r.chosen
		if due {
			changed, err := l.survey(r)
			trouble := ""
			if err != nil {
				trouble = err.Error()
			}
			unsaid, l.trouble = unsaid || changed || trouble != l.trouble, trouble
			listing.Reset(listEvery) // a slow disk must leave time for the rest
		}
		busy, visible := l.work()
		idle, unsaid = !busy, unsaid || busy
		if unsaid && cmp.Or(visible, due, idle) {
			publish(l.copy())
			unsaid = false
		}
	}
}
