package text

import (
	"image"
	"image/color"
	"image/draw"
	"testing"

	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/testkit"
)

// inked returns the bounds of the pixels of a colour.
func inked(layer *image.RGBA, ink color.RGBA) (bounds image.Rectangle) {
	for y := layer.Rect.Min.Y; y < layer.Rect.Max.Y; y++ {
		for x := layer.Rect.Min.X; x < layer.Rect.Max.X; x++ {
			if layer.RGBAAt(x, y) == ink {
				bounds = bounds.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return bounds
}

func TestTitlesTakeTheirPlaceAndInk(t *testing.T) {
	t.Parallel()
	gold := color.RGBA{255, 215, 0, 255}
	for _, stage := range []image.Point{{640, 360}, {360, 640}} {
		for _, style := range []Style{OnPanel, Plain} {
			for third, place := range []Place{Top, Middle, Bottom} {
				words := inked(defaults.Title("A day out\nby the sea", stage, Look{style, place, gold, 0, 0}, nil), gold)
				if words.Empty() || !words.In(safe(stage).Inset(-2)) || (words.Min.Y+words.Max.Y)/2*3/stage.Y != third {
					t.Errorf("%s at the %s of %v is at %v", style, place, stage, words)
				}
			}
		}
		caption := defaults.Caption("A caption", pixels.Whole(stage), image.Rectangle{Max: stage})
		title := defaults.Title("Above", stage, Look{At: Bottom, Floor: caption.Rect.Min.Y}, nil)
		if title.Rect.Overlaps(caption.Rect) {
			t.Errorf("the title at %v covers the caption at %v", title.Rect, caption.Rect)
		}
	}
}

func TestAPlainTitleShowsOnWhiteAndHasNoEdge(t *testing.T) {
	t.Parallel()
	stage, look := image.Pt(640, 360), Look{Style: Plain, At: Bottom}
	words, page := defaults.Title("H", stage, look, nil), testkit.Flat(stage.X, stage.Y, color.White)
	letter := inked(words, Bright)
	for _, layer := range []*image.RGBA{look.Veil(words.Rect, stage), words} {
		draw.Draw(page, layer.Rect, layer, layer.Rect.Min, draw.Over)
	}
	beside := page.At(letter.Min.X-2, letter.Min.Y+letter.Dy()/2)
	if contrast := (luminance(Bright) + 0.05) / (luminance(beside) + 0.05); contrast < 3 {
		t.Errorf("the contrast is %.1f", contrast)
	}
	for y := 1; y < letter.Min.Y-4; y++ {
		if step := int(page.RGBAAt(320, y-1).G) - int(page.RGBAAt(320, y).G); step > 3 {
			t.Errorf("it darkens by %d at row %d", step, y)
		}
	}
}

func TestACaptionSuitsAPhoneAndACoarseScreen(t *testing.T) {
	t.Parallel()
	caption := func(words string, view pixels.View) *image.RGBA { return defaults.Caption(words, view, view.Tile) }
	phone := pixels.Whole(image.Pt(1080, 1920))
	if long := caption("A caption that is too long for one line, or even for two", phone).Rect; long.Max.X > 940 ||
		long.Max.Y > 1540 {
		t.Errorf("%v is under a phone's controls", long)
	}
	coarse := pixels.Whole(image.Pt(960, 720))
	coarse.Lines = 200
	for view, least := range map[pixels.View]int{phone: 40, coarse: 8 * 720 / 200} {
		if height := inked(caption("H", view), Bright).Dy(); height < least {
			t.Errorf("on %v a capital is %d high", view.Stage, height)
		}
	}
}

func TestChromeTakesItsHues(t *testing.T) {
	t.Parallel()
	strongest := func(look Look, hues ...color.RGBA) (channel int) {
		var sums [4]int
		for i, v := range defaults.Banner("Hi", image.Pt(320, 200), look, hues...).Pix {
			sums[i%4] += int(v)
		}
		for k := range 3 {
			if sums[k] > sums[channel] {
				channel = k
			}
		}
		return channel
	}
	if strongest(Look{}, testkit.Green) != 1 || strongest(Look{Colour: testkit.Blue}, testkit.Green) != 2 {
		t.Error("it is neither green by its tunnel, nor blue by its own colour")
	}
}
