// Package hidden remembers the pictures that the owner has hidden. A picture is known by its content, so it
// stays hidden under any name, and another that takes its name plays. Check, which comes before a file is
// shown, is what keeps that promise. Match and Survey only find the files sooner.
package hidden

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/fxdemo/fxdemo/internal/config/state"
	"github.com/fxdemo/fxdemo/internal/host/disk"
)

// ErrHidden is why Check refuses a file.
var ErrHidden = errors.New("it is hidden")

// A Set is the files that are known to be hidden. It never changes, and nil is empty.
type Set struct{ paths map[string]bool }

// Has reports whether a file is hidden.
func (s *Set) Has(path string) bool { return s != nil && s.paths[path] }

// Paths returns the files in order.
func (s *Set) Paths() []string { return slices.Sorted(maps.Keys(cmp.Or(s, new(Set)).paths)) }

// A List joins the saved pictures to one show's files. It may be used from any goroutine, and nil hides nothing.
type List struct {
	file   *state.File[[]identity]
	set    atomic.Pointer[Set]
	read   disk.Cache[reading, identity]
	survey survey

	lock    sync.Mutex
	known   map[string][]identity // of the hidden files, and the recent ones
	recent  []string              // were checked, and may be on the screen when a copy of one is hidden
	matched *[]identity           // the saved list, as of the last Match
}

const fileName = "hidden.json"

// Open returns the list of a store.
func Open(store *state.Store) *List {
	l := &List{file: state.Load[[]identity](store, fileName), known: map[string][]identity{}}
	l.read.Budget = 20_000
	l.migrate(store)
	return l
}

// Read returns the list in a state folder as it is now, or nil if it is empty. One that cannot be read is
// an error, since nobody can take back a video that they have shared.
func Read(folder string) (*List, error) {
	store := state.Open(folder)
	defer store.Close()
	if err := state.Readable[[]identity](store, fileName); err != nil {
		return nil, fmt.Errorf("%w, so it is not known which pictures are hidden", err)
	}
	if l := Open(store); len(*l.file.Get()) > 0 {
		return l, nil
	}
	return nil, nil
}

// Set never waits. It returns the same pointer until the set changes.
func (l *List) Set() *Set {
	if l == nil {
		return nil
	}
	return l.set.Load()
}

// Check reads a file, unless it has read this version, and returns an ErrHidden if it is hidden. If it cannot
// tell, it says why.
func (l *List) Check(ctx context.Context, path string) error {
	if l == nil {
		return nil
	}
	found, err := l.identify(ctx, path)
	if err == nil {
		l.learn(map[string][]identity{path: found}, path)
	}
	if l.Set().Has(path) {
		return disk.Error(path, ErrHidden)
	}
	return err
}

// Hide hides files, and the originals of those that are edited copies. They are hidden even if that cannot
// be saved yet.
func (l *List) Hide(ctx context.Context, paths []string) error {
	found := map[string][]identity{}
	for _, path := range paths {
		found[path], _ = l.identify(ctx, path) // one that cannot be read is known by its path
	}
	err := l.file.ChangeAnyway(func(saved *[]identity) {
		for _, path := range paths {
			*saved = append(*saved, found[path]...)
		}
		*saved = distinct(*saved)
	})
	l.learn(found)
	return err
}

// Unhide undoes Hide.
func (l *List) Unhide(paths []string) error {
	shown := map[string]bool{}
	l.lock.Lock()
	for _, path := range paths {
		for _, picture := range l.known[path] {
			for _, key := range picture.keys() {
				shown[key] = true
			}
		}
	}
	l.lock.Unlock()
	err := l.file.ChangeAnyway(func(saved *[]identity) {
		*saved = slices.DeleteFunc(*saved, func(picture identity) bool { return shown[picture.key()] })
	})
	l.learn(nil)
	return err
}

func distinct(saved []identity) []identity {
	seen := map[string]bool{}
	return slices.DeleteFunc(saved, func(picture identity) bool {
		repeated := seen[picture.key()]
		seen[picture.key()] = true
		return repeated
	})
}

// learn takes in what some files are, and works the set out again.
func (l *List) learn(found map[string][]identity, checked ...string) {
	l.complete(found)
	l.lock.Lock()
	defer l.lock.Unlock()
	const mostRecent = 100
	maps.Copy(l.known, found)
	l.recent = slices.DeleteFunc(l.recent, func(path string) bool { return slices.Contains(checked, path) })
	l.recent = append(l.recent[max(0, len(l.recent)-mostRecent):], checked...)
	saved, paths := keysOf(*l.file.Get()), map[string]bool{}
	for path, pictures := range l.known {
		if slices.ContainsFunc(pictures, func(picture identity) bool { return picture.among(saved) }) {
			paths[path] = true
		} else if !slices.Contains(l.recent, path) {
			delete(l.known, path)
		}
	}
	if !maps.Equal(cmp.Or(l.set.Load(), new(Set)).paths, paths) {
		l.set.Store(&Set{paths})
	}
}

// complete saves in full the pictures that were known by less, once they have been read.
func (l *List) complete(found map[string][]identity) {
	partial := keysOf(slices.DeleteFunc(slices.Clone(*l.file.Get()), func(a identity) bool { return a.Picture != "" }))
	full := map[string][]identity{}
	for _, pictures := range found {
		for i, picture := range pictures {
			for _, key := range picture.keys() {
				if partial[key] && picture.Picture != "" {
					full[key] = pictures[i:]
				}
			}
		}
	}
	if len(full) == 0 {
		return
	}
	_ = l.file.ChangeAnyway(func(saved *[]identity) { // the store logs a failure
		var completed []identity
		for _, picture := range *saved {
			if pictures := full[picture.key()]; pictures != nil {
				completed = append(completed, pictures...)
			} else {
				completed = append(completed, picture)
			}
		}
		*saved = distinct(completed)
	})
}
