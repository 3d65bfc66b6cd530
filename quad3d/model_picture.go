package quad3d

import (
	"math"
	"math/bits"

	"github.com/fxdemo/fxdemo/internal/compute/kernel"
)

// pictureRun is how far apart a picture's exact places are within a wide
// triangle. They are at multiples of it on the stage, whatever part is drawn.
const pictureRun = 32

// shadePictures paints those pixels of a row that show a picture, and clears their keys.
func (r *modelRaster) shadePictures(pixels []uint8, keys []sampleKeys, left, row int32) {
	for x := 0; x < len(keys); x++ {
		k := &keys[x]
		if k[0]|k[1]|k[2]|k[3] == 0 {
			continue
		}
		first := shaderOf(r.shaders, k[0])
		if first.picture|shaderOf(r.shaders, k[1]).picture|
			shaderOf(r.shaders, k[2]).picture|shaderOf(r.shaders, k[3]).picture == 0 {
			continue
		}
		if !r.pictures[first.picture].wide || k.owned(k[0]) != allOwned {
			r.shadePixel(pixels[4*x:], k, 8*(left+int32(x)), row)
			*k = sampleKeys{}
			continue
		}
		key, start := k[0], x
		end := min(len(keys), x+pictureRun-(x+int(left))%pictureRun)
		for ; x < end && keys[x].owned(key) == allOwned; x++ {
			keys[x] = sampleKeys{}
		}
		r.shadeRun(pixels[4*start:4*x], first, left+int32(start), row)
		x--
	}
}

const allOwned = 1<<modelSamples - 1

// owned returns a bit for each sample that a key's triangle has.
func (k *sampleKeys) owned(key int64) uint {
	same := func(other int64) uint { return uint((uint64(uint32(other^key)) - 1) >> 63) }
	return same(k[0]) | same(k[1])<<1 | same(k[2])<<2 | same(k[3])<<3
}

// shadePixel reads the picture of each triangle in a pixel once.
func (r *modelRaster) shadePixel(pixel []uint8, k *sampleKeys, eighths, row int32) {
	var sum channels
	var bare int32
	for left := uint(allOwned); left != 0; {
		first := int32(bits.TrailingZeros(left) % modelSamples)
		own := k.owned(k[first])
		left &^= own
		s, count := shaderOf(r.shaders, k[first]), int32(bits.OnesCount(own))
		x, y := eighths+sampleEighths[first], row+first
		if s.picture == 0 {
			for c := range 3 {
				sum[c] += s.value(c, x, y) * count
			}
			bare += s.perRow[3] * count
			continue
		}
		light, p := s.value(0, x, y)/255*count, &r.pictures[s.picture]
		// The pixel's middle may lie off a triangle that has only some of it.
		across, down := 2*x, 2*y
		if own == allOwned {
			across, down = 2*eighths+8, 2*row+3
		}
		u, v := p.place(across, down)
		texel := p.fine.texel(u, v)
		if p.coarseShare > 0 {
			texel = (texel*(256-p.coarseShare) + p.coarse.texel(u, v)*p.coarseShare) >> 8
		}
		texel = r.order(texel)
		sum[0] += int32(uint8(texel)) * light
		sum[1] += int32(uint8(texel>>32)) * light
		sum[2] += int32(uint8(texel>>16)) * light
	}
	paint(pixel, sum[0], sum[1], sum[2], bare)
}

// order puts lanes in the order of the screen's bytes.
func (r *modelRaster) order(lanes kernel.Color) kernel.Color {
	if r.BGRA {
		return lanes&^math.MaxUint32 | kernel.Color(bits.RotateLeft32(uint32(lanes), 16))
	}
	return lanes
}

// shadeRun paints pixels that are all one triangle's, between two of its exact places.
func (r *modelRaster) shadeRun(pixels []uint8, s *shader, x, row int32) {
	r.sampler.Reset(len(pixels) / 4)
	p, sums, skipped := &r.pictures[s.picture], r.sampler.Sums, x%pictureRun
	u, v := p.place(16*(x-skipped)+8, 2*row+3)
	nextU, nextV := p.place(16*(x-skipped+pictureRun)+8, 2*row+3)
	p.fine.addRun(&r.sampler, u, v, nextU-u, nextV-v, skipped, 256-p.coarseShare)
	if p.coarseShare > 0 {
		p.coarse.addRun(&r.sampler, u, v, nextU-u, nextV-v, skipped, p.coarseShare)
	}
	light := s.value(0, 8*x+4, row+1)
	for i, sum := range sums {
		weight := kernel.Color(uint8(light >> colourBits))
		sums[i] = r.order(sum>>8&0x00ff00ff00ff) * (weight + weight>>7)
		light += 8 * s.perEighth[0]
	}
	kernel.Resolve(pixels, sums)
}

// addRun reads the level along a line that is pictureRun pixels long, from some pixels in.
func (l *level) addRun(s *kernel.Sampler, u, v, du, dv int64, skipped int32, weight kernel.Color) {
	width, height := int64(l.width), int64(l.height)
	stepX, stepY := du>>8*width>>8/pictureRun, dv>>8*height>>8/pictureRun
	x, y := int64(uint32(u))*width>>16+int64(skipped)*stepX, int64(uint32(v))*height>>16+int64(skipped)*stepY
	for sums := s.Points; len(sums) > 0; {
		// The picture repeats, and the path starts again at each of its edges.
		count := len(sums)
		wrap := func(at, step, size int64) int64 {
			if uint64(at) >= uint64(size) {
				at = (at%size + size) % size
			}
			for uint64(at+int64(count-1)*step) >= uint64(size) {
				count--
			}
			return at
		}
		x, y = wrap(x, stepX, width<<16), wrap(y, stepY, height<<16)
		kernel.Line(sums[:count], kernel.Pt(int(x)+border, int(y)+border), kernel.Pt(int(stepX), int(stepY)))
		sums, x, y = sums[count:], x+int64(count)*stepX, y+int64(count)*stepY
	}
	s.Add(&l.RGBA, int(weight))
}

// A pictureShader reads a triangle's picture in perspective, at (u/w, v/w), from
// the one or two levels that suit the triangle's size on the screen.
type pictureShader struct {
	u, v, w      slope // for each half eighth and half row
	x, y         int32 // where the slopes start
	fine, coarse *level
	coarseShare  kernel.Color // out of 256
	wide         bool         // it is worth drawing in runs, and bends too little in one to show
}

func (r *modelRaster) addPicture(index int32, corners *basis, levels []level) {
	r.pictures = append(r.pictures, pictureShader{x: 2 * corners.eighths, y: 2 * corners.row})
	p := &r.pictures[len(r.pictures)-1]
	var u, v, w [3]float64
	for k, point := range r.mesh.triangles[index].points {
		c := &r.mesh.places[index][k]
		w[k] = r.farScale + float64(r.vertices[point].lift)
		u[k], v[k] = float64(float64(c[0])*w[k]), float64(float64(c[1])*w[k])
	}
	set := func(to *slope, at *[3]float64) (sum float64) {
		b, c := at[1]-at[0], at[2]-at[0]
		to.at = mad(b, corners.second[0], mad(c, corners.third[0], at[0]))
		to.perX = mad(b, corners.second[1], float64(c*corners.third[1])) * 0.5
		to.perY = mad(b, corners.second[2], float64(c*corners.third[2])) * 0.5
		return at[0] + at[1] + at[2]
	}
	over := 1 / set(&p.w, &w)
	middleU, middleV := set(&p.u, &u)*over, set(&p.v, &v)*over
	// The squared texels that a pixel spans, each way, in the triangle's middle.
	span := func(du, dv, dw, pixel float64) float64 {
		du, dv = mad(-middleU, dw, du)*levels[0].width, mad(-middleV, dw, dv)*levels[0].height
		return mad(du, du, float64(dv*dv)) * (9 * pixel * pixel * over * over)
	}
	across, down := span(p.u.perX, p.v.perX, p.w.perX, 16), span(p.u.perY, p.v.perY, p.w.perY, 2*modelSamples)
	detail := octaves(clamp((across+down)/2, 1, 1e18))
	p.fine, p.coarse = &levels[min(detail>>8, len(levels)-1)], &levels[min(detail>>8+1, len(levels)-1)]
	p.coarseShare = kernel.Color(min(256, max(0, 2*(detail&255)-128)))
	area := cross(corners.second[1], corners.second[2], corners.third[1], corners.third[2])
	bend := math.Abs(p.w.perX) * (16 * pictureRun * 3) * over
	p.wide = math.Abs(area) < 1.0/(2*8*modelSamples*100) && bend < 0.04 && across < 1e8 // of 100 pixels or more
	if p.coarseShare == 256 {
		p.fine, p.coarseShare = p.coarse, 0
	}
}

// place returns where in the picture a spot is, with 32 bits of fraction.
func (p *pictureShader) place(x, y int32) (u, v int64) {
	across, down := float64(x-p.x), float64(y-p.y)
	over := (1 << 32) / p.w.away(across, down)
	return int64(p.u.away(across, down) * over), int64(p.v.away(across, down) * over)
}

// border is a level's, less half a texel.
const border = 1 << 15

// texel returns the colour at a place, in blend's lanes. The picture repeats.
func (l *level) texel(u, v int64) kernel.Color {
	x, y := int64(uint32(u))*int64(l.width)>>16, int64(uint32(v))*int64(l.height)>>16
	return kernel.Bilinear(&l.RGBA, kernel.Pt(int(x)+border, int(y)+border))
}
