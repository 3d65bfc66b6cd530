package show

import (
	"fmt"
	"image"
	"log"
	"path/filepath"
	"slices"
	"strings"

	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/draw/schema"
	"github.com/fxdemo/fxdemo/internal/draw/transition"
	"github.com/fxdemo/fxdemo/internal/show/load"
)

// Maps hands write each wipe map that -map asks for, with a name that no other has.
// Of a set or a folder it leaves out, with a word, those that have none.
func Maps(loader load.Loader, e options.Export, omitted load.Omissions, write func(string, *image.Gray16) error) error {
	asked, specs := loader.Slide.Transitions[0], loader.Expand(loader.Slide.Transitions)
	several := specs[0].Origin() != asked.Name
	switch {
	case several && e.Target == options.ToMap:
		return options.Misusef("%s has several maps: give -o a folder", asked.Name)
	case !several && e.Target != options.ToMap:
		return options.Misusef("-o %s: a map's name must end in .pgm or .png", e.Path)
	}
	var leftOut []string
	names := map[string]bool{}
	for i, spec := range specs {
		if asked.Source() == transition.Set { // of a member, only the schema is wanted
			if slices.ContainsFunc(specs[:i], func(earlier transition.Spec) bool { return earlier.Name == spec.Name }) {
				continue
			}
			spec = spec.Bare().Inherit(asked)
		}
		levels, none, err := wipeMap(loader, spec)
		switch {
		case err != nil:
			loader.Report(load.Problem{Name: spec.Name, Err: err, Consequence: load.Skipped, Spare: several})
			continue
		case none != nil && !several:
			return options.Misusef("%w: write a track matte of it with -fade FROM TO %s -view matte -o matte.mp4", none, spec)
		case none != nil:
			leftOut = append(leftOut, spec.Name)
			continue
		}
		if err := write(uniqueName(names, spec), levels); err != nil {
			return err
		}
	}
	for _, p := range loader.TakeProblems() {
		if err := omitted.Allow(p); err != nil {
			return err
		}
	}
	if len(names) == 0 {
		return options.Misusef("nothing in %s has a wipe map: write a track matte with -fade and -view matte", asked)
	}
	if len(leftOut) > 0 {
		log.Printf("left out, having no map (-view matte writes any): %s", strings.Join(leftOut, ", "))
	}
	return loader.Context.Err()
}

// wipeMap returns a transition's map, or why it has none, or why it could not be read.
func wipeMap(l load.Loader, spec transition.Spec) (_ *image.Gray16, none, err error) {
	spec, err = l.Files().Define(spec)
	if err != nil {
		return nil, nil, err
	}
	spec = l.Slide.Resolve(spec)
	if none := spec.CheckMap(); none != nil {
		return nil, none, nil
	}
	stage, err := l.Files().Stage(spec, l.View, nil)
	if err != nil {
		return nil, nil, err
	}
	levels := schema.Map(stage.Levels)
	if levels == nil {
		none = fmt.Errorf("%s is flat, and so has no wipe map", spec.Name)
	}
	return levels, none, l.Context.Err()
}

// uniqueName numbers a name that is taken, in any letter case, and takes it.
func uniqueName(taken map[string]bool, spec transition.Spec) string {
	base := strings.TrimPrefix(spec.Name, schema.Prefix)
	if path := spec.Origin(); transition.IsFile(path) {
		base = strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
	}
	name := base
	for n := 2; taken[strings.ToLower(name)]; n++ {
		name = fmt.Sprintf("%s-%d", base, n)
	}
	taken[strings.ToLower(name)] = true
	return name
}
