package gallery

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/compute/timing"
	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/show"
	"github.com/fxdemo/fxdemo/internal/testkit"
)

func ramp(level func(x int) int) []byte {
	img := image.NewGray(image.Rect(0, 0, 256, 144))
	for i := range img.Pix {
		img.Pix[i] = uint8(level(i % 256))
	}
	var encoded bytes.Buffer
	_ = png.Encode(&encoded, img)
	return encoded.Bytes()
}

// delivery goes to a folder with red, blue, and in maps a banded, a broken and a good schema.
func delivery(t *testing.T, args string) *options.Options {
	t.Chdir(t.TempDir())
	good := ramp(func(x int) int { return x })
	for name, content := range map[string][]byte{
		"red.png": testkit.PNG(t, testkit.Flat(64, 36, testkit.Red)), "blue.png": testkit.PNG(t,
			testkit.Flat(64, 36, testkit.Blue)),
		"maps/a.png": ramp(func(x int) int { return x / 64 * 85 }), "maps/b.png": good[:90], "maps/c.png": good,
		"maps/notes.txt": nil,
	} {
		testkit.Write(t, ".", name, content)
	}
	o, err := options.Parse(strings.Fields("-gallery red.png blue.png maps " + args))
	testkit.Must(t, err)
	return o
}

func TestTilesStayOnTheStageAndApart(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		size := func(least, most int) image.Point {
			return image.Pt(rapid.IntRange(least, most).Draw(t, "x"), rapid.IntRange(least, most).Draw(t, "y"))
		}
		stage, count := size(320, 4000), rapid.IntRange(1, 200).Draw(t, "count")
		l := newLayout(stage, size(100, 400), count)
		for n := range l.perPage() {
			if place := l.place(n); place.Empty() || !place.In(l.cell(n)) || !l.cell(n).In(image.Rectangle{Max: stage}) {
				t.Fatalf("tile %d is at %v, in the cell %v", n, place, l.cell(n))
			}
			if n > 0 && l.cell(n).Overlaps(l.cell(n-1)) {
				t.Fatalf("cells %d and %d overlap", n-1, n)
			}
		}
	})
}

func TestTheChoiceMovesAndFollowsItsFile(t *testing.T) {
	g, err := Open(t.Context(), delivery(t, ""), pixels.Whole(image.Pt(640, 360)))
	testkit.Must(t, err)
	defer g.Close()
	await := func(cards int) {
		testkit.Await(t, "every verdict", func() bool {
			_, _ = g.Tick(show.Moment{})
			return len(g.shown.cards) == cards && !slices.ContainsFunc(g.shown.cards, func(c card) bool { return c.file == nil })
		})
	}
	await(3)
	for _, step := range []struct {
		show.Command
		want string
	}{
		{show.Command{Name: show.ByColumn, Amount: 9}, "maps/c.png"},
		{show.Command{Name: show.ByFault, Amount: 1}, "maps/a.png"},
		{show.Command{Name: show.ByFault, Amount: -1}, "maps/b.png"},
		{show.Command{Name: show.ByPoint, At: g.shown.layout.place(2).Min}, "maps/c.png"},
	} {
		step.Verb = show.Choose
		if err := g.Do(step.Command); err != nil || g.Facts(0).Choice.Name != step.want {
			t.Errorf("%+v chooses %v, %v", step, g.Facts(0).Choice, err)
		}
	}
	testkit.Must(t, os.Remove("maps/a.png"))
	if await(2); g.Facts(0).Choice.Name != "maps/c.png" {
		t.Errorf("the choice has moved to %v", g.Facts(0).Choice)
	}
}

func TestATileGoesThereAndBack(t *testing.T) {
	o, view := delivery(t, "-smooth -at 0 -o x.png"), pixels.Whole(image.Pt(640, 360))
	g, err := Open(t.Context(), o, view)
	testkit.Must(t, err)
	defer g.Close()
	at, lap := g.shown.layout.place(2).Min.Add(image.Pt(5, 5)), lapOf(o)
	for moment, want := range map[time.Duration]color.RGBA{0: testkit.Red, lap / 2: testkit.Blue, lap - 1: testkit.Red} {
		frame := view.Canvas()
		if g.Draw(frame, timing.Never, moment); frame.RGBAAt(at.X, at.Y) != want {
			t.Errorf("at %v it is %v, want %v", moment, frame.RGBAAt(at.X, at.Y), want)
		}
	}
}

func TestAReportHasTheWorstFirst(t *testing.T) {
	r, err := NewReport(t.Context(), delivery(t, "-smooth -o x.html"), image.Pt(100, 100))
	testkit.Must(t, err)
	var rows []string
	for row := range r.Rows() {
		rows = append(rows, fmt.Sprintf("%s %s %d", row.Name, row.Verdict, len(row.Frames)))
	}
	want := []string{"maps/b.png bad 0", "maps/a.png warning 5", "maps/c.png ok 5", "maps/notes.txt left-out 0"}
	if !slices.Equal(rows, want) {
		t.Errorf("the rows are %q", rows)
	}
}
