package catalog

import (
	"path/filepath"
	"slices"
	"strings"
)

// mostLeftOut is how many are named: a Takeout has a sidecar for every picture.
const mostLeftOut = 200

// LeftOut is what is in a show's folders and does not play.
type LeftOut struct {
	Total int
	Named []Omission // the first of them. Those that someone might miss come before the rest
}

// An Omission is a file or a folder, and why it does not play.
type Omission struct{ Path, Reason string }

func (l *LeftOut) add(path, reason string) {
	if !strings.HasPrefix(filepath.Base(path), ".fxdemo-") { // an upload on its way
		l.Named = append(l.Named, Omission{path, reason})
	}
}

// settle drops what is named twice, and what another entry plays.
func (l *LeftOut) settle(played []string) {
	if len(l.Named) == 0 {
		return
	}
	pending := make(map[string]bool, len(l.Named))
	for _, o := range l.Named {
		pending[o.Path] = true
	}
	for _, path := range played {
		delete(pending, path)
	}
	l.Total = len(pending)
	var missed, rest []Omission
	for _, o := range l.Named {
		list := &missed
		if isHousekeeping(o.Path) {
			list = &rest
		}
		if pending[o.Path] && len(*list) < mostLeftOut {
			*list = append(*list, o)
			delete(pending, o.Path)
		}
	}
	l.Named = slices.Concat(missed, rest[:min(len(rest), mostLeftOut-len(missed))])
}

var sidecars = []string{".json", ".xmp", ".aae", ".thm", ".db", ".ini"}

func isHousekeeping(path string) bool {
	name := strings.ToLower(filepath.Base(path))
	return strings.ContainsAny(name[:1], ".@#$") || slices.Contains(sidecars, filepath.Ext(name))
}
