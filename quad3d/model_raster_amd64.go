//go:build !purego

package quad3d

import "golang.org/x/sys/cpu"

var useVectors = cpu.X86.HasAVX2

// fillVector is fill, with a pixel's four samples in one vector.
func (t *cover) fillVector(keys []sampleKeys, width int64) bool {
	if !useVectors {
		return false
	}
	fillAVX2(t, &keys[:(t.bottom+modelSamples-1)/modelSamples*width+overrun][0], width)
	return true
}

//go:noescape
func fillAVX2(t *cover, keys *sampleKeys, width int64)

// shadeVector is shade, with a pixel's channels in one vector.
func shadeVector(pixels []uint8, keys []sampleKeys, shaders []shader, row int32) bool {
	if !useVectors {
		return false
	}
	shadeAVX2(&pixels[:4*len(keys)][0], &keys[0], &shaders[0], len(keys), row)
	return true
}

//go:noescape
func shadeAVX2(pixels *uint8, keys *sampleKeys, shaders *shader, width int, row int32)
