package show

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
)

// Hidden is a set of files, however their paths were typed. It never changes.
type Hidden struct {
	paths  map[string]bool
	folder string // the working one, which filepath.Abs would ask for at each file of a lap
}

// With returns the set with some files in it, or out of it.
func (h Hidden) With(paths []string, hidden bool) Hidden {
	changed := Hidden{paths: map[string]bool{}}
	changed.folder, _ = os.Getwd() // without one, paths stay as typed
	maps.Copy(changed.paths, h.paths)
	for _, path := range paths {
		if changed.paths[changed.absolute(path)] = true; !hidden {
			delete(changed.paths, changed.absolute(path))
		}
	}
	return changed
}

// Has reports whether a file is hidden.
func (h Hidden) Has(path string) bool { return len(h.paths) > 0 && h.paths[h.absolute(path)] }

// Paths returns the files' absolute paths, in order.
func (h Hidden) Paths() []string { return slices.Sorted(maps.Keys(h.paths)) }

func (h Hidden) absolute(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(h.folder, path)
}
