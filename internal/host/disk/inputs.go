package disk

import (
	"context"
	"io/fs"
	"maps"
	"os"
	"slices"
	"sync"
)

// Inputs are the files that a job has named, listed or opened, which it must not replace. Any goroutine may
// use them, and nil has none.
type Inputs struct {
	lock    sync.Mutex
	seen    map[string]bool
	waiting []string // have not been looked at, since most jobs replace nothing
	bySize  map[int64][]fs.FileInfo
}

type inputsKey struct{}

// WithInputs returns a context in which Note keeps a list.
func WithInputs(ctx context.Context) context.Context {
	return context.WithValue(ctx, inputsKey{}, &Inputs{seen: map[string]bool{}, bySize: map[int64][]fs.FileInfo{}})
}

// InputsOf returns a context's list, or nil.
func InputsOf(ctx context.Context) *Inputs {
	in, _ := ctx.Value(inputsKey{}).(*Inputs)
	return in
}

// Note adds files to a context's list, if it has one.
func Note(ctx context.Context, paths ...string) {
	in := InputsOf(ctx)
	if in == nil {
		return
	}
	in.lock.Lock()
	defer in.lock.Unlock()
	for _, path := range paths {
		if !in.seen[path] {
			in.seen[path], in.waiting = true, append(in.waiting, path)
		}
	}
}

// Has reports whether a file is one of them, by whatever name.
func (in *Inputs) Has(file fs.FileInfo) bool {
	if in == nil {
		return false
	}
	in.lock.Lock()
	defer in.lock.Unlock()
	for _, path := range in.waiting {
		if info, err := os.Stat(path); err == nil {
			in.bySize[info.Size()] = append(in.bySize[info.Size()], info)
		}
	}
	in.waiting = nil
	return slices.ContainsFunc(in.bySize[file.Size()], func(input fs.FileInfo) bool { return os.SameFile(input, file) })
}

// Paths lists them as they were named.
func (in *Inputs) Paths() []string {
	if in == nil {
		return nil
	}
	in.lock.Lock()
	defer in.lock.Unlock()
	return slices.Collect(maps.Keys(in.seen))
}
