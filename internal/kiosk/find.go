package kiosk

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/fxdemo/fxdemo/internal/picture"
)

// Folders that a NAS or a system keeps among people's pictures, in lower case.
var systemFolders = []string{
	"@eadir", "#recycle", "#snapshot", "@recycle", "@recently-snapshot", "@__thumb",
	"$recycle.bin", "system volume information", "lost+found", "__macosx",
}

func ignored(name string) bool {
	return strings.HasPrefix(name, ".") || slices.Contains(systemFolders, strings.ToLower(name))
}

// Find returns the files that a file, a folder or a glob stands for, in natural
// order. It tells problem of whatever it cannot read, and goes on.
func Find(path string, problem func(error)) []string {
	found := find(path, problem)
	paths := make([]string, len(found))
	for i, f := range found {
		paths[i] = f.path
	}
	return paths
}

type file struct{ path, key string }

func (f file) compare(other file) int {
	if order := cmp.Compare(f.key, other.key); order != 0 {
		return order
	}
	return cmp.Compare(f.path, other.path)
}

func find(path string, problem func(error)) []file {
	root := fixedPart(path)
	info, err := os.Stat(root)
	if err != nil {
		problem(picture.FileError(root, err))
		return nil
	}
	if !info.IsDir() {
		return []file{{path: path}}
	}
	w := walker{problem: problem, visited: map[string]bool{}}
	var pattern []string
	if rest, err := filepath.Rel(root, path); err == nil && rest != "." {
		pattern = strings.Split(strings.ToLower(filepath.ToSlash(rest)), "/")
	}
	w.walk(root, "", pattern)
	slices.SortFunc(w.found, file.compare)
	return w.found
}

// fixedPart returns a path up to its first name that is a pattern. A name that
// exists is never one, whatever brackets it has.
func fixedPart(path string) string {
	if _, err := os.Lstat(path); err == nil || !strings.ContainsAny(path, "*?[") {
		return path
	}
	folder := filepath.Dir(path)
	if fixed := fixedPart(folder); fixed != folder || strings.ContainsAny(filepath.Base(path), "*?[") {
		return fixed
	}
	return path
}

type walker struct {
	problem func(error)
	visited map[string]bool // real paths of folders, which ends link loops
	found   []file
}

// walk adds what matches a pattern for each level, and then everything below.
func (w *walker) walk(folder, key string, pattern []string) {
	resolved, err := filepath.EvalSymlinks(folder)
	if err == nil {
		resolved, err = filepath.Abs(resolved)
	}
	visit := resolved + "\x00" + strings.Join(pattern, "/")
	if err != nil || w.visited[visit] {
		return
	}
	w.visited[visit] = true
	if len(pattern) > 0 && pattern[0] == "**" {
		w.walk(folder, key, pattern[1:])
	}
	entries, err := os.ReadDir(folder)
	if err != nil {
		w.problem(picture.FileError(folder, err))
	}
	for _, e := range entries {
		name, kind, rest := e.Name(), e.Type(), pattern
		anyDepth := len(pattern) > 0 && pattern[0] == "**"
		if len(pattern) > 0 && !anyDepth {
			if matches, _ := filepath.Match(pattern[0], strings.ToLower(name)); !matches {
				continue
			}
			rest = pattern[1:]
		}
		path := filepath.Join(folder, name)
		if kind&fs.ModeSymlink != 0 {
			if target, err := os.Stat(path); err == nil {
				kind = target.Mode().Type()
			}
		}
		switch {
		case ignored(name):
		case kind.IsDir():
			w.walk(path, key+naturalKey(name)+"\x00", rest)
		case kind.IsRegular() && len(rest) == 0 && picture.LikelyName(name):
			w.found = append(w.found, file{path, key + naturalKey(strings.TrimSuffix(name, filepath.Ext(name)))})
		}
	}
}

// naturalKey returns a string that sorts as people expect names to: 2 before 10,
// whatever their letter case and accents.
func naturalKey(name string) string {
	name = strings.ToLower(norm.NFD.String(name))
	key := make([]byte, 0, len(name)+4)
	for name != "" {
		rest := strings.TrimLeft(name, "0123456789")
		if number := name[:len(name)-len(rest)]; number != "" {
			number = strings.TrimLeft(number, "0")
			key, name = append(append(key, '0', byte(len(number))), number...), rest
			continue
		}
		r, size := utf8.DecodeRuneInString(name)
		if !unicode.Is(unicode.Mn, r) {
			key = append(key, name[:size]...)
		}
		name = name[size:]
	}
	return string(key)
}
