// Package hidden remembers the pictures that the owner has hidden. A picture is
// known by its file's name and content, so it stays hidden in any folder and any
// show, and another that takes its name plays.
package hidden

import (
	"context"
	"maps"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/fxdemo/fxdemo/internal/config/state"
	"github.com/fxdemo/fxdemo/internal/media/folder"
)

// A Set is the hidden ones among a show's files. It never changes, and nil is empty.
type Set struct{ paths map[string]bool }

// Has reports whether a file is hidden.
func (s *Set) Has(path string) bool { return s != nil && s.paths[path] }

// Paths returns the files in order.
func (s *Set) Paths() []string {
	if s == nil {
		return nil
	}
	return slices.Sorted(maps.Keys(s.paths))
}

// A List joins the saved pictures to one show's files. It may be used from any
// goroutine, and nil hides nothing.
type List struct {
	file *state.File[[]identity]
	set  atomic.Pointer[Set]

	lock    sync.Mutex
	seen    map[string][]identity // what each file that may be hidden stands for
	matched *[]identity           // the saved list, as of the last Match
}

// Open returns the list of a store.
func Open(store *state.Store) *List {
	l := &List{file: state.Load[[]identity](store, "hidden.json"), seen: map[string][]identity{}}
	l.migrate(store)
	return l
}

// Set never waits. It returns the same pointer until the set changes.
func (l *List) Set() *Set {
	if l == nil {
		return nil
	}
	return l.set.Load()
}

// Hide hides files. They are hidden even if that cannot be saved yet.
func (l *List) Hide(ctx context.Context, paths []string) error {
	found := map[string][]identity{}
	for _, path := range paths {
		found[path] = []identity{identify(ctx, path, nil)}
	}
	err := l.file.ChangeAnyway(func(saved *[]identity) {
		for _, path := range paths {
			*saved = append(slices.DeleteFunc(*saved, found[path][0].is), found[path][0])
		}
	})
	l.update(func() { maps.Copy(l.seen, found) })
	return err
}

// Unhide undoes Hide.
func (l *List) Unhide(paths []string) error {
	shown := map[string][]identity{}
	l.lock.Lock()
	for _, path := range paths {
		for _, picture := range l.seen[path] {
			shown[picture.name()] = append(shown[picture.name()], picture)
		}
	}
	l.lock.Unlock()
	err := l.file.ChangeAnyway(func(saved *[]identity) {
		*saved = slices.DeleteFunc(*saved, func(p identity) bool { return slices.ContainsFunc(shown[p.name()], p.is) })
	})
	l.update(func() {})
	return err
}

// Match finds the hidden ones among files, which may take a disk's time. Unless
// they were listed afresh, it does so only if the saved list has changed.
func (l *List) Match(ctx context.Context, files []string, afresh bool) {
	if l == nil {
		return
	}
	saved := l.file.Get()
	l.lock.Lock()
	before, same := maps.Clone(l.seen), saved == l.matched
	l.lock.Unlock()
	if same && !afresh {
		return
	}
	found := candidates(ctx, *saved, files, before)
	l.complete(*saved, found)
	l.update(func() {
		if l.file.Get() == saved { // or else a Hide has come meanwhile, and its file must stay
			clear(l.seen)
		}
		maps.Copy(l.seen, found)
		l.matched = saved
	})
}

// candidates identifies the files that have a saved picture's name. An edited
// copy also stands for the original beside it.
func candidates(
	ctx context.Context, saved []identity, files []string, before map[string][]identity,
) map[string][]identity {
	found, byShot := map[string][]identity{}, map[string][]identity{}
	if len(saved) == 0 {
		return found
	}
	for _, picture := range saved {
		shot := folder.Shot(picture.name())
		byShot[shot] = append(byShot[shot], picture)
	}
	for _, path := range files {
		namesakes := byShot[folder.Shot(path)]
		for _, picture := range namesakes {
			name := picture.name()
			known := slices.ContainsFunc(found[path], func(p identity) bool { return p.name() == name })
			if !known && (name == filepath.Base(path) || folder.Original(path) != path) {
				beside := filepath.Join(filepath.Dir(path), name)
				found[path] = append(found[path], identify(ctx, beside, slices.Concat(before[path], namesakes)))
			}
		}
	}
	return found
}

// complete saves the content of pictures that were known by their paths alone.
func (l *List) complete(saved []identity, found map[string][]identity) {
	byPath := map[string]identity{}
	for _, pictures := range found {
		for _, picture := range pictures {
			byPath[string(picture.Path)] = picture
		}
	}
	learnt := func(p identity) bool { return p.Digest == "" && byPath[string(p.Path)].Digest != "" }
	if slices.ContainsFunc(saved, learnt) {
		_ = l.file.ChangeAnyway(func(saved *[]identity) { // the store logs a failure
			for i, picture := range *saved {
				if learnt(picture) {
					(*saved)[i] = byPath[string(picture.Path)]
				}
			}
		})
	}
}

// update changes what has been seen, and works the set out again.
func (l *List) update(change func()) {
	l.lock.Lock()
	defer l.lock.Unlock()
	change()
	byName, paths := map[string][]identity{}, map[string]bool{}
	for _, picture := range *l.file.Get() {
		byName[picture.name()] = append(byName[picture.name()], picture)
	}
	for path, pictures := range l.seen {
		if slices.ContainsFunc(pictures, func(p identity) bool { return slices.ContainsFunc(byName[p.name()], p.is) }) {
			paths[path] = true
		}
	}
	if old := l.set.Load(); old == nil && len(paths) > 0 || old != nil && !maps.Equal(old.paths, paths) {
		l.set.Store(&Set{paths})
	}
}
