package show

import (
	"time"

	"github.com/fxdemo/fxdemo/internal/compute/yuv"
	"github.com/fxdemo/fxdemo/internal/scene"
	"github.com/fxdemo/fxdemo/internal/value/filetype"
)

// Footage is a show that may play videos.
type Footage interface {
	scene.Footage
	// Videos returns their files.
	Videos() []string
}

// Decoded is as scene.Footage says.
func (f *Fixed) Decoded(t time.Duration) *yuv.Picture { return scene.Decoded(f.Scene, t) }

// Videos returns those of FROM and TO that are videos.
func (f *Fixed) Videos() (paths []string) {
	if !f.shown.facts.Filmed {
		return nil
	}
	for _, path := range f.flags.Paths[:2] {
		if filetype.IsVideo(path) {
			paths = append(paths, path)
		}
	}
	return paths
}
