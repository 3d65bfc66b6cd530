package effect

import (
	"image"
	"image/color"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/fxdemo/fxdemo/internal/compute/euler"
	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/compute/timing"
	"github.com/fxdemo/fxdemo/internal/media/model"
	"github.com/fxdemo/fxdemo/internal/media/picture"
	"github.com/fxdemo/fxdemo/internal/scene"
	"github.com/fxdemo/fxdemo/internal/scene/scenetest"
	"github.com/fxdemo/fxdemo/internal/testkit"
	"github.com/fxdemo/fxdemo/internal/value/setting"
	"github.com/fxdemo/fxdemo/quad3d"
)

// byNumber are files in which a picture's path is a number. One that it gives no picture for is left out.
type byNumber func(n int) image.Image

func (f byNumber) Picture(path string, _ image.Point, _ any, prepare func(*picture.Picture) any) (any, error) {
	n, err := strconv.Atoi(path)
	if img := f(n); img != nil {
		return prepare(picture.FromImage(img)), err
	}
	return nil, err
}

func (byNumber) Model(path string) (*model.File, error) { return model.Load(path) }

var noise = byNumber(func(seed int) image.Image { return testkit.Noise(40, 30, byte(seed)) })

// open opens "KIND NAME=VALUE...", over whatever follows " over ".
func open(t testing.TB, text string, c Context) scene.Scene {
	t.Helper()
	text, behind, layered := strings.Cut(text, " over ")
	if layered {
		c.Background = open(t, behind, c)
	}
	s, err := set(t, text).Open(c)
	testkit.Must(t, err)
	return s
}

func set(t testing.TB, text string) Effect {
	t.Helper()
	words := strings.Fields(text)
	e := Named(words[0]).New()
	for _, word := range words[1:] {
		name, value, _ := strings.Cut(word, "=")
		settings := e.Settings()
		i := slices.IndexFunc(settings, func(s setting.Setting) bool { return s.Name == name })
		testkit.Must(t, settings[i].Set(value))
	}
	testkit.Must(t, e.Check())
	return e
}

func TestScenesKeepTheContractOnAnyScreen(t *testing.T) {
	for _, text := range []string{
		"tunnel", "tunnel palette=fire count=3 sprite=1", "tunnel depth=40 palette=ice", "tunnel move-x=0 move-y=0",
		"tunnel native=true palette=fire", "tunnel native=true count=5 sprite=1 palette=ice",
		"tunnel native=true move-x=0 move-y=0", "tunnel fly=true move-x=0 move-y=0",
		"tunnel native=true fly=true palette=red:blue sprite=1", "tunnel move-x=9..0 move-y=0 amplitude-y=0..50",
		"tunnel native=true depth=50..300 count=1..3..2 precision=20..5 sprite=1 ease=ease",
		"quad3d", "quad3d size=700", "quad3d shape=cross hidden=sort", "quad3d shape=carousel tilt=14 hidden=back",
		"quad3d spin=0,0,0 turn=20,30,0", "quad3d spin=90,0,0..0,0,0 at=-500,0,0..300,90,400 size=0..400 ease=ease-in",
		"quad3d shape=tunnel", "quad3d shape=tunnel focal=300..2000 spin=0,0,20 at=0,0,0..90,0,9000 over tunnel",
		"quad3d shape=../../../assets/knot.obj size=300..900", "quad3d over tunnel palette=neon",
		"quad3d spin=0,0,0 turn=20,30,0 over tunnel", "quad3d size=100 over quad3d spin=0,0,0",
	} {
		t.Run(text, func(t *testing.T) {
			on := func(view pixels.View) scene.Scene {
				return open(t, text, Context{View: view, Pictures: []string{"1", "2"}, Files: noise, Span: 3 * time.Second})
			}
			stage := image.Pt(301, 171)
			view := pixels.View{Stage: stage, Tile: image.Rect(90, 20, 301, 140), BGRA: true}
			s, dst, moment := on(view), view.Canvas(), time.Duration(0)
			scenetest.Contract(t, s, view, 5*time.Second)
			scenetest.Views(t, on, stage, 0, 1234*time.Millisecond, 7*time.Second)
			step := func() { s.Draw(dst, moment, moment+time.Second/60); moment += time.Second / 60 }
			remade := strings.Contains(text, "depth=50..")
			if count := testing.AllocsPerRun(20, step); count > 0 && !testkit.Racing() && !remade {
				t.Errorf("a frame allocates %v times", count)
			}
		})
	}
}

func TestOnlyWhatMovesIsDrawn(t *testing.T) {
	view := pixels.Whole(image.Pt(320, 180))
	for text, want := range map[string]struct {
		within image.Rectangle
		until  time.Duration
	}{
		"tunnel":            {image.Rect(40, 0, 280, 180), 14268185}, // 1 s / 70.086, rounded up
		"quad3d":            {image.Rect(100, 30, 220, 150), 0},
		"quad3d spin=0,0,0": {image.Rectangle{}, timing.Forever},
	} {
		s := open(t, text, Context{View: view, Pictures: []string{"1"}, Files: noise})
		for _, area := range s.Draw(scenetest.Frame(s, view, 0), 0, time.Second/10) {
			if !area.In(want.within) {
				t.Errorf("%s changes %v", text, area)
			}
		}
		if got := s.Until(0); got != want.until {
			t.Errorf("%s lasts until %d", text, got)
		}
	}
}

// numbered opens an object with flat pictures whose green tells their number,
// and whose red is full. It returns the numbers that were read.
func numbered(t *testing.T, text string, count int, length time.Duration, round int) (s scene.Scene, read []int) {
	t.Helper()
	c := Context{View: small, Length: length, Span: length, Round: round}
	for i := range count {
		c.Pictures = append(c.Pictures, strconv.Itoa(i))
	}
	c.Files = byNumber(func(n int) image.Image {
		read = append(read, n)
		return testkit.Flat(2, 2, color.RGBA{255, uint8(6 * n), 0, 255})
	})
	s = open(t, text, c)
	return s, read
}

var small = pixels.Whole(image.Pt(80, 60))

func TestEachFaceThatComesRoundShowsTheNextPicture(t *testing.T) {
	for round, want := range [][]int{
		{0, 1, 2, 3, 4, 5, 6, 7, 8}, {9, 10, 11, 12, 13, 14, 15, 16, 17}, {18, 19, 0, 1, 2, 3, 4, 5, 6},
	} {
		s, read := numbered(t, "quad3d spin=0,90,0", 20, 8*time.Second, round)
		var shown []int
		for second := range 9 {
			frame := scenetest.Frame(s, small, time.Duration(second)*time.Second)
			shown = append(shown, int(frame.RGBAAt(40, 30).G)/6)
		}
		if !slices.Equal(shown, want) || !slices.Equal(read, want) {
			t.Errorf("round %d shows %v, and reads %v", round, shown, read)
		}
	}
}

func TestPicturesChangeUnseenInBoundedMemory(t *testing.T) {
	for text, sliver := range map[string]int{
		"quad3d": 16, "quad3d hidden=sort tilt=20 focal=600": 40, "quad3d shape=cross": 40,
		"quad3d spin=0,30,0..50,400,0 at=200,0,100": 40,
	} {
		s, read := numbered(t, text, 40, 20*time.Minute, 0)
		if len(read) > 6+mostSpares {
			t.Errorf("%s reads %d pictures", text, len(read))
		}
		scenetest.Contract(t, s, small, time.Minute)
		q := set(t, text).(*quads)
		facets := shapes[q.shape].facets(make([]*quad3d.Texture, 6))
		plan, _ := planShowings(facets, q.choreography(20*time.Minute), q.shape == "cube", 20*time.Minute)
		for _, showings := range plan {
			for _, showing := range showings[1:20] {
				before, after := scenetest.Frame(s, small, showing.start-1), scenetest.Frame(s, small, showing.start)
				if gap, _ := testkit.Difference(before, after); gap > sliver {
					t.Fatalf("%s changes by %d at %v", text, gap, showing.start)
				}
			}
		}
	}
}

func TestAnEndlessSceneIsPlannedOnlySoFar(t *testing.T) {
	for _, text := range []string{"quad3d spin=0,1000000,0", "quad3d spin=0,0,0"} {
		s, read := numbered(t, text, 40, timing.Forever, math.MaxInt)
		if len(read) > 6+mostSpares || !scenetest.Frame(s, small, 1000*time.Hour).Opaque() {
			t.Errorf("%s reads %d pictures", text, len(read))
		}
	}
}

func TestDragFollowsTheScreenUnderATilt(t *testing.T) {
	const text = "quad3d tilt=30 spin=0,10,0..40,0,0 turn="
	rotation := func(turn string) euler.Rotation {
		var o quad3d.Object
		set(t, text+turn).(*quads).choreography(4*time.Second).pose(&o, time.Second)
		return rotationOf(&o)
	}
	const before = "0,0,0..10,720,0"
	_, after := set(t, text+before).(Draggable).Drag(20, 10, time.Second, 4*time.Second)
	got, want := rotation(after).Apply(1, 2, 3), rotation(before).Then(euler.FromAngles(10, -20, 0)).Apply(1, 2, 3)
	if math.Abs(got[0]-want[0])+math.Abs(got[1]-want[1])+math.Abs(got[2]-want[2]) > 0.01 {
		t.Errorf("got %v, want %v", got, want)
	}
}

func BenchmarkFrame(b *testing.B) {
	view := pixels.Whole(image.Pt(1920, 1080))
	b.Run("copy", func(b *testing.B) {
		dst, src := view.Canvas(), testkit.Noise(1920, 1080, 1)
		for b.Loop() {
			copy(dst.Pix, src.Pix)
		}
	})
	for _, text := range []string{
		"tunnel", "tunnel native=true", "quad3d", "quad3d shape=carousel", "quad3d shape=tunnel", "quad3d over tunnel",
	} {
		photos := byNumber(func(seed int) image.Image { return testkit.Noise(800, 600, byte(seed)) })
		s, dst := open(b, text, Context{View: view, Files: photos, Pictures: []string{"1", "2"}}), view.Canvas()
		b.Run(text, func(b *testing.B) {
			was := timing.Never
			for i := 0; b.Loop(); i++ {
				t := time.Duration(i%100) * time.Second / 10
				s.Draw(dst, was, t)
				was = t
			}
		})
	}
}
