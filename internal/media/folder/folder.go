// Package folder finds the files that a path stands for, as a person would list them.
package folder

import (
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/bmatcuk/doublestar/v4"
	"golang.org/x/text/unicode/norm"

	"github.com/fxdemo/fxdemo/internal/host/disk"
	"github.com/fxdemo/fxdemo/internal/host/timeout"
	"github.com/fxdemo/fxdemo/internal/media/pdf"
	"github.com/fxdemo/fxdemo/internal/media/picture"
	"github.com/fxdemo/fxdemo/internal/value/filetype"
)

// A File is a path, and a key that sorts it among those found with it.
type File struct{ Key, Path string }

func (f File) compare(other File) int {
	if order := cmp.Compare(f.Key, other.Key); order != 0 {
		return order
	}
	return cmp.Compare(f.Path, other.Path)
}

// Paths is Find, for when the keys are not needed.
func Paths(ctx context.Context, path string, rules Rules) (paths []string) {
	for _, f := range Find(ctx, path, rules) {
		paths = append(paths, f.Path)
	}
	return paths
}

// Find returns the files that a file, a folder or a glob stands for, in natural order. It notes them
// among the inputs.
func Find(ctx context.Context, path string, rules Rules) []File {
	disk.Note(ctx, path)
	root, err := timeout.Watch(ctx, path, func(func()) (folder string, _ error) {
		root := FixedPart(path)
		info, err := os.Stat(root)
		if err != nil {
			return "", disk.Error(root, err)
		}
		if info.IsDir() {
			folder = root
		}
		return folder, nil
	})
	switch {
	case err != nil:
		rules.problem(err)
		return nil
	case root == "" && rules.excluded(Fold(filepath.Base(path))) != "":
		rules.leave(path, rules.excluded(Fold(filepath.Base(path))))
		return nil
	case root == "":
		return []File{{Path: path}}
	}
	w := walker{ctx: ctx, Rules: rules, visited: map[string]bool{}}
	if rest, err := filepath.Rel(root, path); err == nil && rest != "." {
		w.pattern = glob(rest)
	}
	w.walk(root, "", "", w.pattern == "")
	slices.SortFunc(w.found, File.compare)
	return w.found
}

// Matches does what a shell would with a glob in a path's last name, but in natural order and in any letter case.
func Matches(path string) (paths []string) {
	parent, pattern := filepath.Split(path)
	entries, _ := os.ReadDir(cmp.Or(parent, ".")) // then none match
	slices.SortStableFunc(entries, func(a, b fs.DirEntry) int {
		return cmp.Compare(naturalKey(stem(a.Name())), naturalKey(stem(b.Name())))
	})
	for _, e := range entries {
		name := Fold(e.Name())
		if doublestar.MatchUnvalidated(glob(pattern), name) && (Rules{}).unwanted(name) == "" && !disk.IsHidden(e) {
			paths = append(paths, parent+e.Name())
		}
	}
	return paths
}

// glob returns a pattern that ignores letter case, and in which braces are plain.
func glob(pattern string) string {
	return strings.NewReplacer("{", `\{`, "}", `\}`).Replace(Fold(filepath.ToSlash(pattern)))
}

// FixedPart returns a path up to its first name that is a pattern. A name that
// exists is never one, whatever brackets it has.
func FixedPart(path string) string {
	if _, err := os.Lstat(path); err == nil || !strings.ContainsAny(path, "*?[") {
		return path
	}
	folder := filepath.Dir(path)
	if fixed := FixedPart(folder); fixed != folder || strings.ContainsAny(filepath.Base(path), "*?[") {
		return fixed
	}
	return path
}

type walker struct {
	ctx     context.Context
	pattern string
	Rules
	visited map[string]bool // real paths of folders, which ends link loops
	found   []File
}

// walk adds what matches the pattern, and everything below a folder that does.
// Below is the folder's path from where the pattern starts.
func (w *walker) walk(folder, below, key string, matched bool) {
	list, err := timeout.Watch(w.ctx, folder, func(progress func()) (listing, error) {
		return readFolder(folder, progress)
	})
	if err != nil && w.ctx.Err() == nil {
		w.problem(err)
	}
	if w.visited[list.real] {
		return
	}
	w.visited[list.real] = true
	var files []File
	for _, e := range list.entries {
		name := e.Name()
		path, below := filepath.Join(folder, name), below+Fold(name)
		matches := matched || doublestar.MatchUnvalidated(w.pattern, below)
		if !matches && (!e.IsDir() || !w.leadsOn(below)) {
			continue
		}
		// even one that is left out is not to be overwritten
		if picture.LikelyName(name) || filetype.IsVideo(name) || filetype.IsDefinition(name) {
			disk.Note(w.ctx, path)
		}
		switch reason := w.unwanted(below); {
		case reason != "":
			w.leave(path, reason)
		case disk.IsHidden(e):
			w.leave(path, isHidden)
		case e.IsDir():
			w.walk(path, below+"/", key+naturalKey(name)+"\x00", matches)
		case !disk.IsFile(e.Type()):
			w.leave(path, "it is a broken link, or not a regular file")
		case w.Transitions && filetype.IsDefinition(name):
			w.found = append(w.found, File{key + naturalKey(stem(name)), path})
		case w.PDFs == NoPDFs || !pdf.Is(name):
			files = append(files, File{key + naturalKey(stem(name)), path})
		case w.PDFs == AllPDFs || doublestar.MatchUnvalidated(w.pattern, below):
			w.found = append(w.found, File{key + naturalKey(stem(name)), path})
		default:
			w.leave(path, "it is a PDF in a folder: name it outright, or match it with a glob such as *.pdf")
		}
	}
	w.found = append(w.found, w.sift(folder, files)...)
}

func stem(name string) string { return strings.TrimSuffix(name, filepath.Ext(name)) }

// leadsOn reports whether something in a folder could match the pattern.
func (w *walker) leadsOn(folder string) bool {
	levels := strings.Split(w.pattern, "/")
	for depth := 1; depth < len(levels); depth++ {
		if doublestar.MatchUnvalidated(strings.Join(levels[:depth], "/"), folder) {
			return true
		}
	}
	return false
}

// A listing is a folder's entries, with links followed.
type listing struct {
	real    string
	entries []fs.DirEntry
}

func readFolder(folder string, progress func()) (list listing, err error) {
	list.real, err = disk.Real(folder)
	file, openErr := os.Open(folder)
	err = cmp.Or(openErr, err)
	if openErr == nil {
		defer file.Close()
	}
	for err == nil {
		var some []fs.DirEntry
		some, err = file.ReadDir(256)
		for _, e := range some {
			if e.Type()&(fs.ModeSymlink|fs.ModeIrregular) != 0 && !disk.IsHidden(e) { // a junction is irregular
				if target, err := os.Stat(filepath.Join(folder, e.Name())); err == nil {
					e = fs.FileInfoToDirEntry(target)
				}
			}
			list.entries = append(list.entries, e)
		}
		progress()
	}
	slices.SortFunc(list.entries, func(a, b fs.DirEntry) int { return cmp.Compare(a.Name(), b.Name()) })
	if errors.Is(err, io.EOF) {
		return list, nil
	}
	return list, disk.Error(folder, err)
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
