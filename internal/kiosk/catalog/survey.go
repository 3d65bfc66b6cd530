package catalog

import (
	"cmp"
	"context"
	"hash/maphash"
	"maps"
	"math"
	"slices"
	"time"

	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/host/disk"
	"github.com/fxdemo/fxdemo/internal/host/timeout"
	"github.com/fxdemo/fxdemo/internal/host/transient"
	"github.com/fxdemo/fxdemo/internal/kiosk/timeline"
	"github.com/fxdemo/fxdemo/internal/media/clip"
	"github.com/fxdemo/fxdemo/internal/media/metadata"
	"github.com/fxdemo/fxdemo/internal/media/pdf"
	"github.com/fxdemo/fxdemo/internal/media/picture"
	"github.com/fxdemo/fxdemo/internal/value/calendar"
	"github.com/fxdemo/fxdemo/internal/value/filetype"
)

// facts are what the timeline needs from within a file. Each is read only if an
// option calls for it, and once for each version of the file. There may be some
// for each of 200,000 files, so they are small, and hold hashes in place of text.
type facts struct {
	stamp  uint64
	taken  int64
	length time.Duration
	day    int32  // a calendar.Date
	scan   uint32 // the last one that wanted them
	pages  int16
	aspect int8 // 1 if it is wide, and -1 if it is tall
	read   need
}

var seed = maphash.MakeSeed()

type need uint8

const (
	date need = 1 << iota
	shape
	length
	pages
)

// mostRestamped is about how many files a scan checks for a new date or shape. In
// a larger show they take turns.
const mostRestamped = 5000

// A survey reads facts during a scan. When its time is up it makes do with what is
// known, and the next scan goes on.
type survey struct {
	known      map[uint64]facts // by path
	scan       uint32
	unfinished bool

	// These are for one scan.
	ctx      context.Context
	problem  func(error)
	turns    uint64        // a date or a shape is checked in one scan of so many
	trusting bool          // it goes on from the last scan, and checks no stamp again
	within   time.Duration // 0 if there is no hurry
	deadline time.Time     // set at the first read, so that a slow listing does not use the time up
}

func (s *survey) begin(ctx context.Context, r Request, problem func(error)) {
	*s = survey{known: s.known, scan: s.scan + 1, ctx: ctx, problem: problem, trusting: s.unfinished, within: r.Within}
	if s.known == nil {
		s.known = map[uint64]facts{}
	}
	s.turns = 1
	if r.Effort != Reread {
		s.turns += uint64(len(s.known) / mostRestamped)
	}
}

// end forgets the files that have gone.
func (s *survey) end() {
	maps.DeleteFunc(s.known, func(_ uint64, f facts) bool { return f.scan != s.scan })
}

func (s *survey) late() bool {
	if s.deadline.IsZero() {
		s.deadline = time.Now().Add(s.within)
	}
	return s.within > 0 && time.Now().After(s.deadline)
}

func (s *survey) factsOf(path string, needs need) (_ facts, known bool) {
	key := maphash.String(seed, path)
	f := s.known[key]
	known = f.read&needs == needs
	waits := needs&(date|shape) != 0 && (key+uint64(s.scan))%s.turns != 0
	switch {
	case known && (f.scan == s.scan || s.trusting || waits || s.late()):
	case s.late():
		s.unfinished = true
	default:
		fresh, err := s.refresh(path, f, needs)
		if err != nil {
			s.problem(err)
		} else {
			f, known = fresh, true
		}
	}
	if f.read != 0 {
		f.scan = s.scan
		s.known[key] = f
	}
	return f, known
}

func (s *survey) refresh(path string, f facts, needs need) (facts, error) {
	ctx := s.ctx // the read may outlast the scan
	return timeout.Watch(ctx, path, func(func()) (facts, error) { return f.refreshed(ctx, path, needs), nil })
}

// refreshed leaves it to the deck to report a file that cannot be read.
func (f facts) refreshed(ctx context.Context, path string, needs need) facts {
	if stamp := maphash.Comparable(seed, disk.StampOf(path)); stamp != f.stamp {
		f = facts{stamp: stamp}
	}
	if needs&^f.read&date != 0 {
		taken := metadata.Taken(path)
		f.taken, f.day = taken.Unix(), int32(calendar.DateOf(taken))
	}
	if needs&^f.read&shape != 0 {
		header, _ := picture.Probe(path)
		f.aspect = int8(cmp.Compare(header.Size.X, header.Size.Y))
	}
	if needs&^f.read&length != 0 {
		info, err := clip.Probe(ctx, path)
		f.length = info.Length
		if transient.Is(err) {
			needs &^= length // the next scan asks again
		}
	}
	if needs&^f.read&pages != 0 {
		count, err := pdf.Pages(ctx, path)
		f.pages = int16(count)
		if transient.Is(err) {
			needs &^= pages
		}
	}
	f.read |= needs
	return f
}

// rank returns a file's date as it sorts. One that is not known yet comes last.
func (s *survey) rank(path string, order options.Order) int64 {
	f, known := s.factsOf(path, date)
	switch {
	case !known:
		return math.MaxInt64
	case order == options.Newest:
		return -f.taken
	}
	return f.taken
}

// addDays dates the pictures of the entries that prefer some. A show can start
// without them, so the first survey gives them little time.
func (s *survey) addDays(snapshot *Snapshot) {
	if s.scan == 1 && !s.late() {
		s.deadline = time.Now().Add(s.within / 10)
	}
	for i := range snapshot.Items {
		it := &snapshot.Items[i]
		for half, path := range [...]string{it.Path, it.Partner} {
			if path != "" && it.Page == 0 && snapshot.Entries[it.Entry].Slide().Prefer != 0 {
				f, _ := s.factsOf(path, date)
				it.Days[half] = calendar.Date(f.day)
			}
		}
	}
}

// arrange completes one entry's items, and puts them in order and in pairs.
func (s *survey) arrange(items []timeline.Item, e *Entry, tall bool) []timeline.Item {
	o, narrow, kept := e.Slide(), map[string]bool{}, make([]timeline.Item, 0, len(items))
	for _, it := range items {
		if o.Order != options.ByName {
			it.Taken = s.rank(it.Path, o.Order)
		}
		// A clip joins when its length is known, and a PDF when its pages are.
		switch source := e.Source(it.Path); {
		case filetype.IsVideo(source):
			if f, known := s.factsOf(source, length); known {
				it.Length = o.Trimmed(f.length)
				kept = append(kept, it)
			}
		case pdf.Is(source):
			f, known := s.factsOf(source, pages)
			for it.Page = 1; known && it.Page <= max(1, int(f.pages)); it.Page++ { // a bad one has a page, to be reported
				kept = append(kept, it)
			}
		case o.Pairs && !o.Moves(source):
			if f, _ := s.factsOf(source, shape); f.aspect != 0 && f.aspect > 0 == tall {
				narrow[it.Path] = true
			}
			fallthrough
		default:
			kept = append(kept, it)
		}
	}
	if o.Order != options.ByName {
		slices.SortFunc(kept, timeline.Item.Compare)
	}
	paired := kept[:0]
	for _, it := range kept {
		last := len(paired) - 1
		if last >= 0 && narrow[it.Path] && narrow[paired[last].Path] && paired[last].Partner == "" {
			paired[last].Partner = it.Path
		} else {
			paired = append(paired, it)
		}
	}
	return paired
}
