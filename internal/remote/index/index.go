// Package index learns about a show's files in the background, for the page: when
// each was taken, and whether it can be played. It also searches them.
package index

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/fxdemo/fxdemo/internal/host/disk"
	"github.com/fxdemo/fxdemo/internal/host/timeout"
	"github.com/fxdemo/fxdemo/internal/host/transient"
	"github.com/fxdemo/fxdemo/internal/media/clip"
	"github.com/fxdemo/fxdemo/internal/media/metadata"
	"github.com/fxdemo/fxdemo/internal/media/pdf"
	"github.com/fxdemo/fxdemo/internal/media/picture"
	"github.com/fxdemo/fxdemo/internal/remote"
	"github.com/fxdemo/fxdemo/internal/remote/thumbnail"
	"github.com/fxdemo/fxdemo/internal/value/calendar"
)

// A Depth is how far a file has been checked.
type Depth uint8

// The depths.
const (
	Unchecked Depth = iota
	Glanced         // at its header and its end, which tells most bad files
	Decoded
)

// Facts are what is known of one version of a file.
type Facts struct {
	Taken   int64 // in seconds
	Day     calendar.Date
	Problem string // why it cannot be played, if that is known
	Depth   Depth
	stamp   disk.Stamp
}

// A File is one of a show's. Any goroutine may use it.
type File struct {
	ID     remote.ID
	Path   string
	Source string // what is drawn for it: itself, or its replacement
	facts  atomic.Pointer[Facts]
}

// Facts returns what is known so far.
func (f *File) Facts() Facts {
	if facts := f.facts.Load(); facts != nil {
		return *facts
	}
	return Facts{}
}

// glance checks a file, unless it is as it was.
func (f *File) glance(ctx context.Context) Facts {
	known := f.facts.Load()
	facts := Facts{Depth: Glanced, stamp: timeout.Stamp(ctx, f.Source)}
	if known != nil && known.stamp == facts.stamp && known.Depth != Unchecked {
		return *known
	}
	taken, _ := timeout.Watch(ctx, f.Path, func(func()) (time.Time, error) { return metadata.Taken(f.Path), nil })
	if !taken.IsZero() {
		facts.Taken, facts.Day = taken.Unix(), calendar.DateOf(taken)
	}
	_, err := timeout.Watch(ctx, f.Source, func(func()) (any, error) { return nil, vet(ctx, f.Source) })
	facts.Problem = f.problem(err)
	if err == nil && known != nil && known.Depth == Unchecked && known.Problem != "" {
		facts.Problem = known.Problem // it takes decoding to clear it
	} else if facts.Problem != "" {
		facts.Depth = Decoded // that would tell no more
	}
	if ctx.Err() == nil {
		f.facts.CompareAndSwap(known, &facts)
	}
	return facts
}

func vet(ctx context.Context, path string) (err error) {
	switch thumbnail.KindOf(path) {
	case thumbnail.Clip:
		_, err = clip.Probe(ctx, path)
	case thumbnail.PDF:
		_, err = pdf.Pages(ctx, path)
	default:
		err = picture.Vet(ctx, path)
	}
	return err
}

// problem words an error. A file that has gone is no news: the next scan drops it.
func (f *File) problem(err error) string {
	if err == nil || errors.Is(err, fs.ErrNotExist) {
		return ""
	}
	return strings.TrimPrefix(err.Error(), f.Source+": ")
}

// An Index has a show's files. Any goroutine may use it.
type Index struct {
	thumbnails disk.Cache[disk.Version, []byte]
	wanted     chan struct{}

	lock        sync.Mutex
	files       []*File
	decodeUntil time.Time
}

// New returns an index that works until ctx is done, and only when it is asked to.
func New(ctx context.Context) *Index {
	x := &Index{wanted: make(chan struct{}, 1)}
	x.thumbnails.Budget = 240 // a few pages, and about 4 MB. Browsers keep their own
	go x.work(ctx)
	return x
}

// Follow takes a show's files, and returns each of them once. What is known of them stays.
func (x *Index) Follow(paths []string, replaced map[string]string) []*File {
	x.lock.Lock()
	defer x.lock.Unlock()
	known := make(map[string]*File, len(paths))
	for _, f := range x.files {
		known[f.Path] = f
	}
	files := make([]*File, 0, len(paths))
	for _, path := range paths {
		f, seen := known[path]
		if seen && f == nil {
			continue
		}
		if source := cmp.Or(replaced[path], path); f == nil || f.Source != source {
			f = &File{ID: remote.IDOf(path), Path: path, Source: source}
		}
		files, known[path] = append(files, f), nil
	}
	x.files = files
	return files
}

// Thumbnail returns a file's, and so learns whether the file can be decoded.
func (x *Index) Thumbnail(ctx context.Context, f *File) ([]byte, error) {
	facts := f.glance(ctx)
	if facts.Depth == Decoded && facts.Problem != "" {
		return nil, errors.New(facts.Problem)
	}
	made, err := x.thumbnails.Get(disk.Version{Path: f.Source, Stamp: facts.stamp}, func() ([]byte, error) {
		return thumbnail.Make(ctx, f.Source, thumbnail.KindOf(f.Source))
	})
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	facts.Depth, facts.Problem = Decoded, ""
	if !transient.Is(err) {
		facts.Problem = f.problem(err)
	}
	f.facts.Store(&facts)
	if facts.Problem != "" {
		return nil, errors.New(facts.Problem)
	}
	return made, err
}

// Verify decodes a file unless that has been done, and returns its problem.
func (x *Index) Verify(ctx context.Context, f *File) string {
	if f.glance(ctx).Depth != Decoded {
		_, _ = x.Thumbnail(ctx, f) // the facts have the outcome
	}
	return f.Facts().Problem
}

// Check has the index glance at the files that it has not seen, and then decode
// files for a while. That takes hours in a large library, so it is done only for
// as long as someone is waiting for the answer.
func (x *Index) Check(decodeFor time.Duration) {
	x.lock.Lock()
	defer x.lock.Unlock()
	if decodeFor > 0 {
		x.decodeUntil = time.Now().Add(decodeFor)
	}
	select {
	case x.wanted <- struct{}{}:
	default:
	}
}

// Doubt has a file checked afresh. Its problem stands until then.
func (f *File) Doubt(problem string) {
	facts := f.Facts()
	facts.Depth, facts.Problem = Unchecked, cmp.Or(facts.Problem, problem)
	f.facts.Store(&facts)
}

func (x *Index) current() (_ []*File, decoding bool) {
	x.lock.Lock()
	defer x.lock.Unlock()
	return x.files, time.Now().Before(x.decodeUntil)
}

func (x *Index) work(ctx context.Context) {
	var glancedAtAll time.Time
	for ctx.Err() == nil {
		select {
		case <-x.wanted:
		case <-ctx.Done():
		}
		files, _ := x.current()
		// Good files are looked at again as often as the catalog reads their folders.
		all := time.Since(glancedAtAll) > time.Second+time.Duration(len(files))*time.Millisecond
		gently(ctx, files, func(f *File) bool {
			if facts := f.Facts(); all || facts.Depth == Unchecked || facts.Problem != "" {
				f.glance(ctx)
			}
			if facts := f.Facts(); facts.Depth == Glanced && facts.Problem != "" {
				x.Verify(ctx, f)
			}
			return true
		})
		if all {
			glancedAtAll = time.Now()
		}
		began := time.Now()
		gently(ctx, files, func(f *File) bool {
			_, decoding := x.current()
			if decoding && f.Facts().Depth == Glanced {
				x.Verify(ctx, f)
			}
			return decoding && (len(x.wanted) == 0 || time.Since(began) < time.Second)
		})
	}
}

// gently visits files until visit returns false, and rests for half of the time.
func gently(ctx context.Context, files []*File, visit func(*File) bool) {
	const stint, longestRest = 20 * time.Millisecond, time.Second
	began := time.Now()
	for _, f := range files {
		if ctx.Err() != nil || !visit(f) {
			return
		}
		if worked := time.Since(began); worked > stint {
			time.Sleep(min(worked, longestRest))
			began = time.Now()
		}
	}
}
