package check

import (
	"image"
	"path/filepath"
	"slices"

	"github.com/fxdemo/fxdemo/internal/media/review"
)

// judgeShapes compares each schema with the size that was given. Failing that, it takes the shape that most
// have among the pictures in its folder, or the pictures among the arguments, or the schemas in its folder.
func (c *checker) judgeShapes(arguments []string) {
	type group struct {
		folder  string // or empty for the arguments
		schemas bool
	}
	sizes := map[group][]image.Point{}
	for _, e := range c.entries {
		if f := e.file; f != nil && f.Width > 0 {
			g := group{filepath.Dir(f.Path), f.Schema != nil}
			sizes[g] = append(sizes[g], f.Size())
			if slices.Contains(arguments, f.Path) {
				g.folder = ""
				sizes[g] = append(sizes[g], f.Size())
			}
		}
	}
	usual := map[group]image.Point{}
	for g := range sizes {
		usual[g] = review.UsualSize(sizes[g])
	}
	for _, s := range c.schemas {
		folder := filepath.Dir(s.file.Path)
		stages := []image.Point{s.stage}
		if !s.onDisplay {
			stages = append(stages, usual[group{folder, false}], usual[group{"", false}], usual[group{folder, true}])
		}
		stages = slices.DeleteFunc(stages, func(stage image.Point) bool { return stage == noSize })
		if len(stages) > 0 && s.file.Schema != nil {
			s.file.JudgeShape(stages[0])
		}
	}
}
