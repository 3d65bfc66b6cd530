package web

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/fxdemo/fxdemo/internal/remote"
	"github.com/fxdemo/fxdemo/internal/show"
)

const separator = string(filepath.Separator)

// A layout is what a show's scenes say of its files.
type layout struct {
	root, inbox string              // end in a separator, unless they are empty
	hours       map[string][]string // of the files that do not always play
}

func layoutOf(scenes []show.Scene) layout {
	l, rooted := layout{hours: hoursOf(scenes)}, false
	// The root has all that the show names and finds, so a word in it tells no file from another.
	include := func(path string) {
		if path = filepath.Clean(path); !rooted {
			l.root, rooted = path+separator, true
		}
		for !strings.HasPrefix(path+separator, l.root) {
			l.root, _ = filepath.Split(strings.TrimSuffix(l.root, separator))
		}
	}
	for _, scene := range scenes {
		if scene.Inbox {
			l.inbox = filepath.Clean(scene.Pictures[0]) + separator
			continue
		}
		for _, path := range scene.Pictures {
			include(path)
		}
		for _, path := range scene.Files {
			if !strings.HasPrefix(path, l.root) {
				include(filepath.Dir(path))
			}
		}
	}
	return l
}

// hoursOf words the hours of the files that do not always play.
func hoursOf(scenes []show.Scene) map[string][]string {
	found := map[string][]string{}
	for _, scene := range scenes {
		if hours := remote.Hours(scene.Slide().Schedule); hours != "" {
			for _, path := range scene.Files {
				if !slices.Contains(found[path], hours) {
					found[path] = append(found[path], hours)
				}
			}
		}
	}
	for _, scene := range scenes {
		if scene.Slide().Schedule.Always() && len(found) > 0 {
			for _, path := range scene.Files {
				delete(found, path)
			}
		}
	}
	return found
}

// folderOf returns a file's folder as the owner knows it, which is empty for the library's own.
func (l layout) folderOf(path string) string {
	folder := filepath.Dir(path) + separator
	if below, sent := strings.CutPrefix(folder, l.inbox); sent && l.inbox != "" {
		return filepath.Join(filepath.Base(l.inbox), below)
	}
	return strings.TrimSuffix(strings.TrimPrefix(folder, cmp.Or(l.root, "."+separator)), separator)
}

// uses reports whether a file is a face of an object, and whether it is a scene of its own.
func (l *library) uses(path string) (asFace, asScene bool) {
	for _, scene := range l.Scenes {
		if slices.Contains(scene.Files, path) {
			asFace, asScene = asFace || scene.Slide().Effect != nil, asScene || scene.Slide().Effect == nil
		}
	}
	return asFace, asScene
}
