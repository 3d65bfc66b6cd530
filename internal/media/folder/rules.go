package folder

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// Rules say which of a folder's files play.
type Rules struct {
	Clips       bool
	Transitions bool // shaders and presets
	PDFs        PDFs
	Exclude     []string // globs
	// Only, if not nil, alone says which names are wanted, in place of pictures and clips.
	Only func(name string) bool
	// Problem, if not nil, is told of whatever cannot be read, and LeftOut of each
	// file or folder that does not play.
	Problem func(error)
	LeftOut func(path, reason string)
}

// PDFs says which of the PDFs in a folder play. One that is named outright always does.
type PDFs int

// The choices.
const (
	NoPDFs      PDFs = iota
	MatchedPDFs      // by a glob itself: among photos, a PDF is more likely a ticket or a bill
	AllPDFs
)

func (r Rules) problem(err error) {
	if r.Problem != nil {
		r.Problem(err)
	}
}

func (r Rules) leave(path, reason string) {
	if r.LeftOut != nil {
		r.LeftOut(path, reason)
	}
}

// ValidGlob reports whether a pattern can be matched.
func ValidGlob(pattern string) bool {
	return pattern != "" && doublestar.ValidatePattern(glob(pattern))
}

// Folders that a NAS or a system keeps among people's pictures, in lower case.
var systemFolders = []string{
	"@eadir", "#recycle", "#snapshot", "@recycle", "@recently-snapshot", "@__thumb",
	"$recycle.bin", "system volume information", "lost+found", "__macosx",
}

const isHidden = "it is hidden"

// unwanted says why a file or a folder is passed over, given its folded path
// below the one that is played.
func (r Rules) unwanted(below string) (reason string) {
	switch name := path.Base(below); {
	case strings.HasPrefix(name, "."):
		return isHidden
	case slices.Contains(systemFolders, name):
		return "it is a system's folder"
	}
	return r.excluded(below)
}

func (r Rules) excluded(below string) (reason string) {
	for _, typed := range r.Exclude {
		pattern := glob(strings.Trim(filepath.Clean(typed), string(filepath.Separator)))
		if doublestar.MatchUnvalidated(pattern, path.Base(below)) || doublestar.MatchUnvalidated(pattern, below) {
			return "it matches the exclusion " + typed
		}
	}
	return ""
}
