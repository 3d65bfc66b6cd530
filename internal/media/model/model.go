// Package model reads a Wavefront model from disk, and finds the files that it names.
package model

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/fxdemo/fxdemo/assets"
	"github.com/fxdemo/fxdemo/internal/host/disk"
	"github.com/fxdemo/fxdemo/quad3d"
)

const largestLibrary = 16 << 20

// IsName reports whether a path names a model.
func IsName(path string) bool { return strings.EqualFold(filepath.Ext(path), ".obj") }

// A File is a model whose materials' Pictures and Masks are paths. It is not to be changed.
type File struct {
	quad3d.Model
	Libraries []string // that it names, missing ones too
	Warnings  []error
}

// Load reads a model. Its errors and warnings start with its path.
func Load(path string) (*File, error) {
	obj, _, err := disk.Open(path)
	if err != nil {
		return nil, disk.Error(path, err)
	}
	defer obj.Close()
	f, folder := new(File), filepath.Dir(path)
	m, warnings, err := quad3d.ReadOBJ(obj, func(name string) ([]byte, error) {
		library := find(folder, name)
		f.Libraries = append(f.Libraries, library)
		content, err := readLibrary(library)
		if err != nil {
			return nil, disk.Error(library, err)
		}
		return content, nil
	})
	if err != nil {
		return nil, disk.Error(path, err)
	}
	found := map[string]string{"": ""}
	for i := range m.Materials {
		for _, name := range []*string{&m.Materials[i].Picture, &m.Materials[i].Mask} {
			if _, sought := found[*name]; !sought {
				found[*name] = find(folder, *name)
			}
			*name = found[*name]
		}
	}
	for _, warning := range warnings {
		f.Warnings = append(f.Warnings, fmt.Errorf("%s: %w", path, warning))
	}
	f.Model = *m
	return f, nil
}

// Sample reads the model that is built into the program.
func Sample() (*File, error) {
	library := func(string) ([]byte, error) { return []byte(assets.KnotLibrary), nil }
	m, _, err := quad3d.ReadOBJ(strings.NewReader(assets.Knot), library)
	if err != nil {
		return nil, err
	}
	return &File{Model: *m}, nil
}

func readLibrary(path string) ([]byte, error) {
	file, size, err := disk.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if size > largestLibrary {
		return nil, fmt.Errorf("a material library may have up to %d MB", largestLibrary>>20)
	}
	return io.ReadAll(file)
}

// Pictures lists the pictures and masks that the materials name, each once.
func (f *File) Pictures() (paths []string) {
	listed := map[string]bool{"": true}
	for _, material := range f.Materials {
		for _, path := range []string{material.Picture, material.Mask} {
			if !listed[path] {
				listed[path], paths = true, append(paths, path)
			}
		}
	}
	return paths
}

// find returns the file that a model in a folder means by a name. The name was
// written on its author's machine, so failing that it is sought in any letter
// case, and with fewer and fewer of its folders.
func find(folder, name string) string {
	written := filepath.FromSlash(name)
	if !filepath.IsAbs(written) && !strings.Contains(name, ":/") {
		written = filepath.Join(folder, written)
	}
	if _, err := os.Stat(written); err == nil {
		return written
	}
	parts := strings.Split(name, "/")
	for first := max(0, len(parts)-8); first < len(parts); first++ {
		if path, found := within(folder, parts[first:]); found {
			return path
		}
	}
	return written
}

func within(folder string, parts []string) (path string, found bool) {
	if len(parts) == 0 {
		return folder, true
	}
	if parts[0] == ".." {
		return within(filepath.Join(folder, ".."), parts[1:])
	}
	entries, _ := os.ReadDir(folder) // one that cannot be read has nothing to find
	for _, entry := range entries {
		if strings.EqualFold(entry.Name(), parts[0]) {
			return within(filepath.Join(folder, entry.Name()), parts[1:])
		}
	}
	return "", false
}
