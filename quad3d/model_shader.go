package quad3d

import (
	"encoding/binary"
	"image/color"
	"math"
	"math/bits"

	"github.com/fxdemo/fxdemo/internal/draw/blend"
)

// A shader gives a triangle's colour at any pixel.
type shader struct {
	x, y          float64    // of its first corner, less half a pixel
	second, third [2]float64 // those corners' shares out of 256, for each pixel across and down from there
	lit           [3]uint64  // the corners' colours, in blend's lanes; under a picture, their light
	index         int32
	texture       *Texture // nil if it has no picture
}

func (r *modelRaster) shader(key uint64) *shader {
	if r.shaderOf[key&numberMask] == 0 {
		r.addShader(key & numberMask)
	}
	return &r.shaders[r.shaderOf[key&numberMask]-1]
}

func (r *modelRaster) addShader(number uint64) {
	index := r.triangles[number]
	t := &r.mesh.triangles[index]
	a, b, c := &r.vertices[t.points[0]], &r.vertices[t.points[1]], &r.vertices[t.points[2]]
	r.shaders = append(r.shaders, shader{})
	r.shaderOf[number] = int32(len(r.shaders))
	s, turn := &r.shaders[len(r.shaders)-1], turning(a, b, c)
	over := clamp(256/turn, -1e12, 1e12)
	s.x, s.y, s.index = a.x-0.5, mad(a.y+0.5, 1.0/modelSamples, -0.5), index
	s.second = [2]float64{(c.y - a.y) * over, (a.x - c.x) * over * modelSamples}
	s.third = [2]float64{(a.y - b.y) * over, (b.x - a.x) * over * modelSamples}

	look := &plainMaterial.Material
	if int(t.material) < len(r.Materials) {
		look = &r.Materials[t.material]
	}
	colour := look.Color
	if look.Texture != nil && len(look.Texture.levels) > 0 {
		s.texture, colour = look.Texture, color.RGBA{255, 255, 255, 255}
	}
	seen := math.Copysign(1, -turn) // a back is lit as a front is
	for k := range s.lit {
		if s.texture == nil && len(r.mesh.tints) > 0 {
			colour = r.mesh.tints[t.points[k]]
		}
		n := &r.mesh.corners[index][k].normal
		s.lit[k] = r.lamp.shine(Vec{float64(n[0]), float64(n[1]), float64(n[2])}.times(seen), colour, s.texture == nil)
	}
}

// shares returns those of the second and third corners in the middle of a pixel.
func (s *shader) shares(x, y float64) (second, third float64) {
	x, y = x-s.x, y-s.y
	return mad(x, s.second[0], float64(y*s.second[1])), mad(x, s.third[0], float64(y*s.third[1]))
}

const lowBytes = 0x00ff00ff00ff00ff

// colour blends the corners' colours, in lanes. Outside the triangle it is a colour of its edge.
func (s *shader) colour(x, y float64) uint64 {
	second, third := s.shares(x, y)
	b := uint64(min(256, max(0, int64(second))))
	c := min(256-b, uint64(max(0, int64(third))))
	return (s.lit[0]*(256-b-c) + s.lit[1]*b + s.lit[2]*c + 0x008000800080) >> 8 & lowBytes
}

// shadeRow paints a row of pixels from their keys, which it clears.
func (r *modelRaster) shadeRow(keys [][modelSamples]uint64, y int) {
	left := int(r.left)
	first, end := r.area.Min.X-left, r.area.Max.X-left
	row := r.dst.Pix[r.dst.PixOffset(r.corner.X+r.area.Min.X, r.corner.Y+y):][:4*r.area.Dx()]
	for x := int(r.from); x < int(r.to); {
		k := &keys[x]
		if k[0]&k[1]&k[2]&k[3] == noKey {
			x++
			continue
		}
		count, bare := 1, uint64(0)
		if key := k[0]; allOf(k, key) {
			for (x+count)%shadedRun != 0 && allOf(&keys[x+count], key) {
				count++
			}
			r.paint(r.sums[:count], r.shader(key), left+x, y, 256)
		} else {
			bare = r.paintEdge(k, left+x, y)
		}
		for _, sum := range r.sums[:count] {
			if x >= first && x < end {
				if r.BGRA {
					sum = sum&^math.MaxUint32 | uint64(bits.RotateLeft32(uint32(sum), 16))
				}
				pixel := row[4*(x-first):][:4]
				sum += blend.Lanes(binary.LittleEndian.Uint32(pixel)) * bare
				binary.LittleEndian.PutUint32(pixel, blend.Pixel(sum))
			}
			keys[x] = [modelSamples]uint64{noKey, noKey, noKey, noKey}
			x++
		}
	}
}

// allOf reports whether a key's triangle has all the samples of a pixel.
func allOf(k *[modelSamples]uint64, key uint64) bool {
	return ((k[0]^key)|(k[1]^key)|(k[2]^key)|(k[3]^key))&numberMask == 0
}

// paintEdge sums the triangles that share a pixel, and returns the weight that none has.
func (r *modelRaster) paintEdge(k *[modelSamples]uint64, x, y int) (bare uint64) {
	const each = 256 / modelSamples
	var sum uint64
	for left := uint(1<<modelSamples - 1); left != 0; {
		key := k[bits.TrailingZeros(left)%modelSamples]
		same := func(i int) uint { return uint(((k[i]^key)&numberMask - 1) >> 63 << i) }
		own := same(0) | same(1) | same(2) | same(3)
		left &^= own
		weight := each * uint64(bits.OnesCount(own))
		if key == noKey {
			bare = weight
		} else if s := r.shader(key); s.texture == nil {
			sum += s.colour(float64(x), float64(y)) * weight
		} else {
			r.paint(r.sums[:1], s, x, y, weight)
			sum += r.sums[0]
		}
	}
	r.sums[0] = sum
	return bare
}

// paint sets sums to a triangle's colours from a pixel on, times a weight.
func (r *modelRaster) paint(sums []uint64, s *shader, x, y int, weight uint64) {
	if s.texture == nil {
		for i := range sums {
			sums[i] = s.colour(float64(x+i), float64(y)) * weight
		}
		return
	}
	clear(sums)
	r.readPicture(sums, s, x, y)
	for i, sum := range sums {
		light := s.colour(float64(x+i), float64(y)) & 255
		sums[i] = (sum + 0x008000800080) >> 8 & lowBytes * ((light + light>>7) * weight >> 8)
	}
}

// readPicture adds a triangle's picture to sums. A run is halved where the picture repeats.
func (r *modelRaster) readPicture(sums []uint64, s *shader, x, y int) {
	var first, last hit
	r.find(&first, s, x, y)
	last = first
	if len(sums) > 1 {
		r.find(&last, s, x+len(sums)-1, y)
	}
	u, v := math.Floor(first.u.at), math.Floor(first.v.at)
	if math.Floor(last.u.at) != u || math.Floor(last.v.at) != v {
		r.readPicture(sums[:len(sums)/2], s, x, y)
		r.readPicture(sums[len(sums)/2:], s, x+len(sums)/2, y)
		return
	}
	first.u.at, first.v.at, last.u.at, last.v.at = first.u.at-u, first.v.at-v, last.u.at-u, last.v.at-v
	r.picture.levels = s.texture.levels
	r.picture.paint(sums, &first, &last, 256)
}

// find works out where in its picture a pixel of a triangle is, in perspective.
func (r *modelRaster) find(h *hit, s *shader, x, y int) {
	points, corners := &r.mesh.triangles[s.index].points, &r.mesh.corners[s.index]
	a, b, c := r.vertices[points[0]].scale, r.vertices[points[1]].scale, r.vertices[points[2]].scale
	second, third := s.shares(float64(x), float64(y))
	// Kept just inside, so that the edge of a picture does not show its other side.
	second = clamp(second, 0.01, 255.98)
	third = clamp(third, 0.01, 255.99-second)
	over := 1 / mad(second, b-a, mad(third, c-a, float64(256*a)))
	solve := func(at, atB, atC float32) slope {
		toB, toC := float64(float64(atB-at)*b), float64(float64(atC-at)*c)
		gone := float64(mad(second, toB, float64(third*toC)) * over)
		toB, toC = mad(-gone, b-a, toB)*over, mad(-gone, c-a, toC)*over
		return slope{
			clamp(float64(at)+gone, -1e7, 1e7),
			clamp(mad(s.second[0], toB, float64(s.third[0]*toC)), -1, 1),
			clamp(mad(s.second[1], toB, float64(s.third[1]*toC)), -1, 1),
		}
	}
	h.u, h.v = solve(corners[0].u, corners[1].u, corners[2].u), solve(corners[0].v, corners[1].v, corners[2].v)
}
