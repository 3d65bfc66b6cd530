// Package filetype tells from a name what a file is meant as.
package filetype

import (
	"path/filepath"
	"slices"
	"strings"
)

var videos = strings.Fields(".mp4 .mov .m4v .3gp .3g2 .mkv .webm .avi .mts .m2ts .m2t .ts .tod " +
	".mpg .mpeg .mod .vob .wmv .asf .dv .flv")

// IsVideo reports whether a file's name is that of a video. A GIF's is not.
func IsVideo(name string) bool {
	return slices.Contains(videos, strings.ToLower(filepath.Ext(name)))
}

// IsPreset reports whether a name is that of a file which holds a transition's text.
func IsPreset(name string) bool { return strings.EqualFold(filepath.Ext(name), ".transition") }

// IsDefinition reports whether a name is a shader's or a preset's.
func IsDefinition(name string) bool {
	return strings.EqualFold(filepath.Ext(name), ".glsl") || IsPreset(name)
}
