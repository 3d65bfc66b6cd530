// Package transition3d has the transitions in which two scenes are facets, drawn by quad3d.
package transition3d

import (
	"fmt"
	"image"
	"slices"
	"strings"
	"time"

	"github.com/fxdemo/fxdemo/internal/draw/pixels"
	"github.com/fxdemo/fxdemo/internal/draw/timing"
	"github.com/fxdemo/fxdemo/internal/scene"
	"github.com/fxdemo/fxdemo/quad3d"
)

// Prefix marks a turn where a schema's name is expected.
const Prefix = "3d:"

var moves = []struct {
	name    string
	arrange func(s *set, from, to *image.RGBA, progress float64)
}{{"cube", cube}, {"card", card}, {"doors", doors}}

// Names lists the turns.
func Names() []string {
	names := make([]string, len(moves))
	for i, move := range moves {
		names[i] = move.name
	}
	return names
}

// Check reports what is wrong with a text such as "cube,direction=left". The
// error reads on from the word "schema".
func Check(text string) error {
	_, err := parse(text)
	return err
}

// New returns the turn that a text names. The background has the tile's bounds,
// and nil is black. The view's tile must be its whole stage.
func New(text string, view pixels.View, background *image.RGBA) (scene.Transition, error) {
	t, err := parse(text)
	if err != nil {
		return nil, err
	}
	t.background = background
	t.set.build(view.Tile)
	return t, nil
}

func parse(text string) (*turn, error) {
	parts := strings.Split(text, ",")
	word := func(s string) string { return strings.ToLower(strings.TrimSpace(s)) }
	move := slices.Index(Names(), word(parts[0]))
	if move < 0 {
		return nil, fmt.Errorf("%q is not a 3D turn: choose from %s", Prefix+text, Prefix+strings.Join(Names(), ", "+Prefix))
	}
	t := &turn{arrange: moves[move].arrange}
	for _, part := range parts[1:] {
		key, value, _ := strings.Cut(part, "=")
		way := slices.Index(directionNames, word(value))
		if word(key) != "direction" || way < 0 {
			return nil, fmt.Errorf("%q cannot take %q: it takes direction=%s", Prefix+text, part, strings.Join(directionNames, "|"))
		}
		t.set.way = direction(way)
	}
	return t, nil
}

// A turn moves the two scenes whole.
type turn struct {
	moving
	arrange    func(s *set, from, to *image.RGBA, progress float64)
	set        set
	background *image.RGBA
	whole      [1]image.Rectangle
}

func (t *turn) Mix(dst, from, to *image.RGBA, was, elapsed, total time.Duration) []image.Rectangle {
	now := progress(elapsed, total)
	switch {
	case was != timing.Never && progress(was, total) == now:
		return nil
	case now == 0:
		pixels.Copy(dst, from, dst.Rect)
	case now == 1:
		pixels.Copy(dst, to, dst.Rect)
	default:
		fill(dst, t.background, dst.Rect)
		t.set.object.Quads = t.set.object.Quads[:0]
		t.arrange(&t.set, from, to, now)
		t.set.draw(dst)
	}
	t.whole[0] = dst.Rect
	return t.whole[:]
}

// moving is the Until of a transition that moves all the way through.
type moving struct{}

func (moving) Until(elapsed, total time.Duration) time.Duration {
	if elapsed >= total {
		return timing.Forever
	}
	return elapsed
}

func progress(elapsed, total time.Duration) float64 {
	if elapsed >= total {
		return 1
	}
	return float64(max(0, elapsed)) / float64(max(1, total))
}

// ease sets off and arrives with neither speed nor acceleration.
func ease(p float64) float64 {
	p = min(1, max(0, p))
	return float64(p * p * p * (float64(p*(float64(6*p)-15)) + 10))
}

// fill copies an area of src, where nil is black.
func fill(dst, src *image.RGBA, area image.Rectangle) {
	if src == nil {
		pixels.Blacken(dst, area)
	} else {
		pixels.Copy(dst, src, area)
	}
}

// crop is SubImage with no allocation.
func crop(img *image.RGBA, area image.Rectangle) image.RGBA {
	return image.RGBA{Pix: img.Pix[img.PixOffset(area.Min.X, area.Min.Y):], Stride: img.Stride, Rect: area}
}

// unit returns how many of quad3d's units a pixel is.
func unit(stage image.Rectangle) float64 { return 600 / float64(stage.Dy()) }

// corners are a picture's, in the order of a quad3d.Quad's.
var corners = [4]quad3d.Vec{{X: -1, Y: -1}, {X: 1, Y: -1}, {X: 1, Y: 1}, {X: -1, Y: 1}}
