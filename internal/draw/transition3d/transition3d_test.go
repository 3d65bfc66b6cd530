package transition3d

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	"image/color"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/compute/timing"
	"github.com/fxdemo/fxdemo/internal/scene/scenetest"
	"github.com/fxdemo/fxdemo/internal/testkit"
)

const total = 1200 * time.Millisecond

type mixer interface {
	Mix(dst, from, to *image.RGBA, was, elapsed, total time.Duration) []image.Rectangle
	Until(elapsed, total time.Duration) time.Duration
}

// mixed is a transition between two stills, as a scene.
type mixed struct {
	transition mixer
	from, to   *image.RGBA
}

func (m mixed) Draw(dst *image.RGBA, was, t time.Duration) []image.Rectangle {
	return m.transition.Mix(dst, m.from, m.to, was, t, total)
}

func (m mixed) Until(t time.Duration) time.Duration { return m.transition.Until(t, total) }

func (m mixed) at(t time.Duration) *image.RGBA {
	return scenetest.Frame(m, pixels.Whole(m.from.Rect.Size()), t)
}

// ramp is a schema that is brightest on the left.
func ramp(size image.Point) *image.Gray16 {
	levels := image.NewGray16(image.Rectangle{Max: size})
	for i := range size.X * size.Y {
		levels.SetGray16(i%size.X, i/size.X, color.Gray16{Y: uint16(65535 - 65535*(i%size.X)/size.X)})
	}
	return levels
}

func named(t testing.TB, text string, size image.Point, background *image.RGBA) mixer {
	t.Helper()
	name, way, _ := strings.Cut(text, ",direction=")
	return New(name, cmp.Or(way, "left"), pixels.Whole(size), background)
}

func every(t testing.TB, size image.Point, background *image.RGBA) map[string]mixer {
	all := map[string]mixer{
		"flat tiles": Tiles(image.NewGray16(image.Rectangle{Max: size}), 0, 5, pixels.Whole(size), background),
	}
	for _, columns := range []int{1, 2, 16, 200} {
		all[fmt.Sprint(columns, " tiles")] = Tiles(ramp(size), 0, columns, pixels.Whole(size), background)
	}
	for _, way := range directionNames {
		all["page "+way] = Page(way, pixels.Whole(size))
	}
	for name := range moves {
		for _, way := range directionNames {
			all[name+" "+way] = named(t, name+",direction="+way, size, background)
		}
	}
	return all
}

func TestEndsAreExactAndDoNotJump(t *testing.T) {
	t.Parallel()
	for _, size := range []image.Point{{161, 91}, {45, 80}, {300, 20}, {1, 1}, {2, 7}} {
		from, to := testkit.Noise(size.X, size.Y, 1), testkit.Noise(size.X, size.Y, 2)
		for name, transition := range every(t, size, testkit.Flat(size.X, size.Y, testkit.White)) {
			m := mixed{transition, from, to}
			if !bytes.Equal(m.at(0).Pix, from.Pix) || !bytes.Equal(m.at(total).Pix, to.Pix) || !m.at(total/3).Opaque() {
				t.Errorf("%s at %v does not go from one picture to the other", name, size)
			}
			blink := total / 120
			if strings.HasPrefix(name, "c") { // the cube and the card go at full speed, until they are eased
				blink = total / 50000
			}
			_, first := testkit.Difference(m.at(blink), from)
			_, last := testkit.Difference(m.at(total-blink), to)
			if size.X > 2 && max(first, last) > 1 { // a tenth of a pixel's shift would give 7
				t.Errorf("%s at %v jumps by %.2f at the start and %.2f at the end", name, size, first, last)
			}
		}
	}
}

func TestContract(t *testing.T) {
	size := image.Pt(67, 41)
	for name, transition := range every(t, size, testkit.Noise(size.X, size.Y, 3)) {
		t.Run(name, func(t *testing.T) {
			m := mixed{transition, testkit.Noise(size.X, size.Y, 1), testkit.Noise(size.X, size.Y, 2)}
			scenetest.Contract(t, m, pixels.Whole(size), total+total/10)
			dst := m.at(total / 2)
			if count := testing.AllocsPerRun(5, func() { m.Draw(dst, timing.Never, total/2) }); count > 0 && !testkit.Racing() {
				t.Errorf("a frame allocates %v times", count)
			}
		})
	}
}

func TestScenesAreReadAfresh(t *testing.T) {
	t.Parallel()
	size := image.Pt(64, 36)
	for name, transition := range every(t, size, nil) {
		m := mixed{transition, testkit.Flat(size.X, size.Y, testkit.Red), testkit.Flat(size.X, size.Y, testkit.Red)}
		m.at(total / 3)
		clear(m.from.Pix)
		clear(m.to.Pix)
		for frame, i := m.at(total/3).Pix, 0; i < len(frame); i += 4 {
			if frame[i] != frame[i+1] {
				t.Fatalf("%s still shows the old picture", name)
			}
		}
	}
}

func TestDirectionsAndLight(t *testing.T) {
	t.Parallel()
	size := image.Pt(160, 90)
	middle := size.Div(2)
	for way, step := range map[string]image.Point{"left": {X: -1}, "right": {X: 1}, "up": {Y: -1}, "down": {Y: 1}} {
		cube := named(t, "cube,direction="+way, size, testkit.Flat(size.X, size.Y, testkit.Green))
		frame := mixed{cube, testkit.Flat(size.X, size.Y, testkit.Red),
			testkit.Flat(size.X, size.Y, testkit.Blue)}.at(total / 2)
		leaving := frame.At(middle.X+20*step.X, middle.Y+20*step.Y).(color.RGBA)
		coming := frame.At(middle.X-20*step.X, middle.Y-20*step.Y).(color.RGBA)
		if min(leaving.R, coming.B) < 128 || math.Abs(float64(leaving.R)-float64(coming.B)) < 30 ||
			frame.At(0, 0) != testkit.Green {
			t.Errorf("going %s, the faces are %v and %v, on %v", way, leaving, coming, frame.At(0, 0))
		}
	}
}

func TestTheCubeHasNoCrack(t *testing.T) {
	t.Parallel()
	size := image.Pt(160, 90)
	red := testkit.Flat(size.X, size.Y, testkit.Red)
	m := mixed{named(t, "cube", size, testkit.Flat(size.X, size.Y, testkit.Green)), red, red}
	for moment := total / 50; moment < total; moment += total / 50 {
		frame, inside, crossings := m.at(moment), false, 0
		for x := range size.X {
			if covered := frame.RGBAAt(x, size.Y/2).G == 0; covered != inside {
				inside, crossings = covered, crossings+1
			}
		}
		if crossings > 2 {
			t.Errorf("at %v the background shows through", moment)
		}
	}
}

func TestTilesFollowTheSchemaSlowlyEnough(t *testing.T) {
	t.Parallel()
	size := image.Pt(160, 90)
	m := mixed{
		Tiles(ramp(size), 0, 8, pixels.Whole(size), nil), testkit.Flat(size.X, size.Y, testkit.Red),
		testkit.Flat(size.X, size.Y, testkit.Blue),
	}
	if frame := m.at(total / 2); frame.At(10, 45) != testkit.Blue || frame.At(150, 45) != testkit.Red {
		t.Errorf("half way, the bright side is %v and the dark side %v", frame.At(10, 45), frame.At(150, 45))
	}
	turning := 0
	for moment := time.Duration(0); moment < total; moment += total / 100 {
		if c := m.at(moment).RGBAAt(90, 45); max(c.R, c.B) < 250 {
			turning++
		}
	}
	if turning < 15 {
		t.Errorf("a tile is seen to turn for %d%% of the time", turning)
	}
}

// A hairline is a pixel or two that are darker than those on each side.
func TestNoHairlineOpensBetweenTiles(t *testing.T) {
	t.Parallel()
	size := image.Pt(480, 360) // with the tiles of 16 columns at 1080p
	white := testkit.Flat(size.X, size.Y, testkit.White)
	iris := image.NewGray16(white.Rect)
	for i := range size.X * size.Y {
		x, y := i%size.X, i/size.X
		iris.SetGray16(x, y, color.Gray16{Y: uint16(65535 - 100*math.Hypot(float64(x-200), float64(y-170)))})
	}
	for _, columns := range []int{2, 4} {
		m, side := mixed{Tiles(iris, 0.1, columns, pixels.Whole(size), nil), white, white}, size.X/columns
		for moment := time.Duration(0); moment < total; moment += total / 60 {
			frame := m.at(moment)
			check := func(at, step image.Point) {
				level := func(by int) int { return int(frame.RGBAAt(at.X+by*step.X, at.Y+by*step.Y).G) }
				if dip := min(level(-2), level(1)) - min(level(-1), level(0)); dip > 4 {
					t.Fatalf("with %d columns at %v, %v is %d darker than beside it", columns, moment, at, dip)
				}
			}
			for i := 2; i < size.Y-1; i++ { // through the middles of the first column and the last row of tiles
				check(image.Pt(side/2, i), image.Pt(0, 1))
				check(image.Pt(i, size.Y-side/2), image.Pt(1, 0))
			}
		}
	}
}

func BenchmarkMix(b *testing.B) {
	size := image.Pt(1920, 1080)
	from, to, dst := testkit.Noise(size.X, size.Y, 1), testkit.Noise(size.X, size.Y, 2), pixels.Whole(size).Canvas()
	all := every(b, size, nil)
	for _, name := range []string{
		"cube left", "cube up", "card left", "doors left", "16 tiles", "200 tiles", "flat tiles",
	} {
		b.Run(name, func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				all[name].Mix(dst, from, to, timing.Never, total*time.Duration(1+i%29)/30, total)
			}
		})
	}
}
