//go:build !purego

package quad3d

import "golang.org/x/sys/cpu"

var useVectors = cpu.X86.HasAVX2

// fillVector is fill, with a pixel's four samples in one vector. The pointers that it
// moves need no write barrier, since the band's covers are held whatever it keeps.
//
//go:noescape
func fillVector(keep **cover, covers []*cover, keys *sampleKeys, left, right, row int32) (kept int)

// shadeVector is shade, with two pixels' channels in one vector. It takes an even number.
//
//go:noescape
func shadeVector(pixels *uint8, keys []sampleKeys, shaders *shader, left, row int32)

// rampsVector is ramps, with all four in one vector.
//
//go:noescape
func rampsVector(to *shader, t *cover, s *basis)
