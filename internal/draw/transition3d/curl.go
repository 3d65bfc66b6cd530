package transition3d

import (
	"image"
	"math"

	"github.com/fxdemo/fxdemo/internal/compute/euler"
	"github.com/fxdemo/fxdemo/internal/compute/kernel"
)

// The page lies flat up to a straight crease. There it rises round a cylinder, the
// roll, and comes back over itself as a flap. It is seen from straight above, so
// what a pixel shows depends on how far it is past the crease, and every point
// that it can show lies on the line through it square to the crease.

const (
	one        = 1 << 16  // a pixel, in a curl's lengths
	sliceWidth = one / 16 // fine enough for the page's edges to be smooth

	widestRoll = 0.12 // its radius, as a share of the stage's shorter side
	firstSlant = 38   // of the crease, in degrees: a corner is lifted first
	lastSlant  = 8

	showThrough = 44 // how much of the picture is seen on the page's back, out of 256
)

// A point has the middle of the top left pixel at 0,0.
type point struct{ x, y int }

// A curl is the page's shape at one moment.
type curl struct {
	way  direction
	size image.Point

	normal           point // to the crease, toward the lifted side, and one long
	crease           int   // how far it is along the normal
	radius, halfTurn int   // of the roll, and the length of paper round it
	slices           []slice
	flap             [256]kernel.Color // its paper, from the crease to where the light stops changing
	perFlap          int

	// Shadows: how dark they are out of 256; how far the roll's falls on TO, and
	// how far from an edge the flap's ends; and what makes those lengths 256.
	rollShadow, flapShadow int
	reach, blur            int
	perReach, perBlur      int
}

// A slice is what the roll shows at one distance past the crease.
type slice struct {
	front, back int // how far along the normal the points that it shows are
	acrossScale int // the stage's pixels, out of 256, in one of the page's, square to its sides
	downScale   int // and to its top and bottom
	solid       int // how much of a pixel is within the roll's outline, out of 256
	frontLight  int
	paper       kernel.Color
	margin      int // the back hides all else if it is further than this within the page
}

// paperIn returns the page's back in some light, as a sum of Colors that leaves
// room for the picture. It is grey, and so the same in either byte order.
func paperIn(light float64) kernel.Color {
	return kernel.Color(light*255*(256-showThrough)) * 0x0001_0001_0001
}

func newCurl(way direction, size image.Point) curl {
	slices := int(widestRoll*float64(min(size.X, size.Y))*one+one)/sliceWidth + 1
	c := curl{way: way, size: size, slices: make([]slice, 0, slices)}
	for i := range c.flap {
		near := float64(255-i) / 255
		c.flap[i] = paperIn(backLight(0, 1) - float64(0.08*(1-float64(near*near))))
	}
	return c
}

func (c *curl) seek(progress float64) {
	length, breadth := c.way.measure(image.Rectangle{Max: c.size})
	// On a stage that is broader than long, a slant would take too long to cross it.
	slant := (firstSlant + float64((lastSlant-firstSlant)*progress)) * min(1, length/breadth+0.2)
	sin, cos := euler.Sincos(slant)
	x, y := cos*c.way.sign(), sin
	if c.way.vertical() {
		x, y = y, x
	}
	// The roll starts tight, as it does when a finger lifts a corner.
	rest := 1 - progress
	radius := float64(widestRoll * min(length, breadth) * (1 - float64(0.85*rest*rest*rest*rest)))
	span := float64(length*cos) + float64(breadth*sin)
	middle := float64(x*float64(c.size.X-1)) + float64(y*float64(c.size.Y-1))
	crease := float64((middle+span)/2) - float64(progress*(span+float64(1.5*radius)))

	c.normal, c.crease = point{int(x * one), int(y * one)}, int(crease*one)
	c.radius, c.halfTurn = int(radius*one), int(math.Pi*radius*one)
	c.reach, c.blur = 2*c.radius+one, c.radius+one
	c.perReach, c.perBlur, c.perFlap = (256<<32)/c.reach, (128<<32)/c.blur, (256<<32)/(4*c.radius+one)
	strength := min(1, 12*progress, 8*rest)
	c.rollShadow, c.flapShadow = int(165*strength), int(150*strength)
	c.slice(radius, x, y)
}

// slice cuts up the roll, whose crease has the normal x,y.
func (c *curl) slice(radius, x, y float64) {
	c.slices = c.slices[:(c.radius+one/2)/sliceWidth+1]
	for i := range c.slices {
		lifted := float64((float64(i) + 0.5) * sliceWidth / one)
		sin := min(1, lifted/radius)
		cos := math.Sqrt(1 - float64(sin*sin))
		// As in euler.Sincos, the last bits differ between processors.
		arc := float64(math.Round(math.Asin(sin)*(1<<24)) / (1 << 24) * radius)
		// Along the normal, the page is foreshortened by the cosine.
		scale := func(along, across float64) int {
			return int(256 * cos / math.Sqrt(float64(along*along)+float64(across*across*cos*cos)+1e-9))
		}
		s := slice{
			front: int((arc - lifted) * one), back: c.halfTurn - int((arc+lifted)*one),
			acrossScale: max(16, scale(x, y)), downScale: max(16, scale(y, x)),
			solid:      int(256 * min(1, max(0, radius+0.5-lifted))),
			frontLight: int(256 * (0.5 + float64(0.5*cos))),
			paper:      paperIn(backLight(sin, cos)),
			margin:     math.MaxInt,
		}
		if s.solid == 256 {
			s.margin = 128 * one / min(256, s.acrossScale, s.downScale)
		}
		c.slices[i] = s
	}
}

// backLight is the light on the roll's outside, which has a sheen near its top.
func backLight(sin, cos float64) float64 {
	sheen := max(0, 1-float64((sin-0.2)*(sin-0.2)*4))
	return 0.48 + float64(0.43*cos) + float64(0.09*sheen*sheen)
}

// flapPaper returns the flap's paper at some way past the crease, which is negative.
func (c *curl) flapPaper(lifted int) kernel.Color {
	return c.flap[uint8(min(255, -lifted*c.perFlap>>32))]
}

// along returns the point that is some way along the normal from a pixel.
func (c *curl) along(x, y, by int) point {
	return point{x*one + by*c.normal.x>>16, y*one + by*c.normal.y>>16}
}

// inside returns how far a point is within the page's sides, and its top and bottom.
func (c *curl) inside(at point) (across, down int) {
	return min(at.x, (c.size.X-1)*one-at.x) + one/2, min(at.y, (c.size.Y-1)*one-at.y) + one/2
}

// covered returns how much of a pixel is within an edge, out of 256.
func covered(inside, scale int) int { return max(0, min(256, inside*scale>>16+128)) }

func (s *slice) coverage(acrossIn, downIn int) int {
	return covered(acrossIn, s.acrossScale) * covered(downIn, s.downScale) * s.solid >> 16
}

// shadow returns how much of its shadow the page casts round a point, out of 256.
func (c *curl) shadow(acrossIn, downIn int) int {
	return smooth(128+acrossIn*c.perBlur>>32) * smooth(128+downIn*c.perBlur>>32) >> 8
}

// falloff returns how much of the roll's shadow is left at a distance, out of 256.
func (c *curl) falloff(distance int) int {
	left := max(0, min(256, 256-distance*c.perReach>>32))
	return left * left >> 8
}

// smooth is smoothstep, with both its ends at 0 and 256.
func smooth(t int) int {
	t = max(0, min(256, t))
	return t * t * (3*256 - 2*t) >> 16
}
