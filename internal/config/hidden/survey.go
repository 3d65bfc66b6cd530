package hidden

import (
	"context"
	"hash/maphash"
	"maps"
	"path/filepath"
	"sync"
	"time"

	"github.com/fxdemo/fxdemo/internal/host/timeout"
	"github.com/fxdemo/fxdemo/internal/media/folder"
)

// This file finds the hidden ones among a show's files before their turns come.

// Match is quick, and reads no picture. It finds the files that are where they were hidden, and look unchanged.
// Unless they were listed afresh, it does so only if the saved list has changed, and reports whether it did.
func (l *List) Match(ctx context.Context, files []string, afresh bool) bool {
	if l == nil {
		return false
	}
	saved := l.file.Get()
	l.lock.Lock()
	same := saved == l.matched
	l.matched = saved
	l.lock.Unlock()
	if same && !afresh {
		return false
	}
	byName, found, hidden := map[string][]identity{}, map[string][]identity{}, l.Set()
	for _, picture := range *saved {
		name := filepath.Base(string(picture.Path))
		byName[name] = append(byName[name], picture)
	}
	for _, path := range files {
		for _, picture := range byName[filepath.Base(path)] {
			if whole, _ := filepath.Abs(path); whole != string(picture.Path) || hidden.Has(path) {
				continue
			}
			stamp := timeout.Stamp(ctx, path)
			if picture.key() == string(picture.Path) || stamp.Size() == 0 || // a copy of it may have just begun
				stamp.Size() == picture.Size && stamp.Modified().UnixNano() == picture.Modified {
				found[path] = []identity{picture}
			}
		}
	}
	l.learn(found)
	return true
}

// A survey remembers which files' sizes it has compared, since a library may have 200,000.
type survey struct {
	sync.Mutex
	sizes    map[int64]bool
	measured map[uint64]bool // by a hash of the path; true if it has one of the sizes
}

var seed = maphash.MakeSeed()

// Survey reads the files that have a hidden picture's name or size, and those that are thought to be hidden.
// That may take minutes, and it returns at once if another is under way.
func (l *List) Survey(ctx context.Context, files []string) {
	if l == nil || !l.survey.TryLock() {
		return
	}
	defer l.survey.Unlock()
	s, shots, sizes := &l.survey, map[string]bool{}, map[int64]bool{}
	for _, picture := range *l.file.Get() {
		shots[folder.Shot(string(picture.Path))], sizes[picture.Size] = true, true
	}
	if !maps.Equal(sizes, s.sizes) || len(s.measured) > 2*len(files) {
		s.sizes, s.measured = sizes, map[uint64]bool{}
	}
	found, told := map[string][]identity{}, time.Now()
	for _, path := range files {
		if len(sizes) == 0 || ctx.Err() != nil {
			break
		}
		hash := maphash.String(seed, path)
		if _, measured := s.measured[hash]; !measured {
			s.measured[hash] = sizes[timeout.Stamp(ctx, path).Size()]
		}
		if s.measured[hash] || shots[folder.Shot(path)] || l.Set().Has(path) {
			if pictures, err := l.identify(ctx, path); err == nil { // a failing disk unhides nothing
				found[path] = pictures
			}
		}
		if len(found) > 0 && time.Since(told) > time.Second {
			l.learn(found)
			found, told = map[string][]identity{}, time.Now()
		}
	}
	l.learn(found)
}
