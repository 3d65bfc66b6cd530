package options

import (
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/fxdemo/fxdemo/internal/draw/transition"
	"github.com/fxdemo/fxdemo/internal/value/setting"
)

// This file is for the modes that write files for video editors.

// takeEditorArguments reads -map's TRANSITION, or -stinger's COVER TRANSITION [MS].
func (o *Options) takeEditorArguments() error {
	args := o.Paths
	o.Paths = nil
	usage, _ := usageOf(o.Mode)
	if count := len(args); o.Mode == Map && count != 1 || o.Mode == Stinger && count != 2 && count != 3 {
		return Misusef("wrong number of arguments (%d): the form is %s", count, usage)
	}
	if o.Mode == Stinger {
		o.Cover, args = args[0], args[1:]
		if err := checkBackground(o.Cover); err != nil {
			return Misusef("the cover %w", err)
		}
		if _, isColour := setting.ParseColour(o.Cover); !isColour {
			o.Paths = []string{o.Cover}
		}
	}
	for i, value := range args {
		if err := o.Set([]string{"schema", "MS"}[i], value); err != nil {
			return Misusef("%s %w", []string{"the transition", "the duration MS"}[i], err)
		}
	}
	return nil
}

// Extension returns that of -o, in lower case.
func (o *Options) Extension() string { return strings.ToLower(filepath.Ext(o.Output)) }

// WritesOneMap reports whether -o names a map, and not a folder for maps.
func (o *Options) WritesOneMap() bool { return o.Extension() == ".pgm" || o.Extension() == ".png" }

func (o *Options) checkMap() error {
	spec := o.Schemas[0]
	switch {
	case o.Output == "":
		return Misusef("-map writes a file: add -o map.pgm, or -o FOLDER for a set or a folder")
	case spec.Source() == transition.Set && o.WritesOneMap():
		return Misusef("%s has several maps: give -o a folder", spec.Name)
	}
	return nil
}

func (o *Options) checkStinger() error {
	switch {
	case !slices.Contains([]string{".webm", ".mov", ".png"}, o.Extension()):
		return Misusef("a stinger needs -o with a name that can hold its alpha: " +
			"X.webm (VP9), X.mov (ProRes 4444) or a PNG sequence such as f%%04d.png")
	case o.Schemas[0].Source() == transition.Set:
		return Misusef("-stinger takes one transition, not a set")
	case o.Length < 3*time.Second/time.Duration(o.FPS):
		return Misusef("a stinger of %v has under three frames at -fps %d", o.Length, o.FPS)
	}
	return nil
}
