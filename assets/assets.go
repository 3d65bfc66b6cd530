// Package assets embeds the samples, which scripts/samples paints.
package assets

import _ "embed" // for go:embed

// The samples, as 800x600 BMP files.
var (
	//go:embed fond1.bmp
	Fond1 string // a lake by day
	//go:embed fond2.bmp
	Fond2 string // the same by night
	//go:embed transition.bmp
	Transition string // a schema for the classic fade
)

// The sample model, and its materials.
var (
	//go:embed knot.obj
	Knot string
	//go:embed knot.mtl
	KnotLibrary string
)
