package check

import (
	"fmt"
	"image"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/draw/blend"
	"github.com/fxdemo/fxdemo/internal/draw/schema"
	"github.com/fxdemo/fxdemo/internal/media/picture"
)

// A guess is whether a file is meant as a schema.
type guess int

const (
	no guess = iota
	perhaps
	yes
)

func usedAsSchema(path string, o *options.Options) guess {
	if slices.Contains(o.Schemas, path) {
		return yes
	}
	return no
}

var screenshotName = regexp.MustCompile(`(?i)screen.?(shot|cap)|bildschirmfoto|capture d.[eé]|captura|schermata`)

// A census counts what tells a schema from other pictures.
type census struct {
	pixels, coloured, edges int
	reds                    [256]int
	redFlat, flat           bool
}

func count(img image.Image) census {
	bounds := img.Bounds()
	c := census{pixels: bounds.Dx() * bounds.Dy(), redFlat: true, flat: true}
	firstRed, firstGreen, firstBlue, _ := img.At(bounds.Min.X, bounds.Min.Y).RGBA()
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		var left uint32
		for x := bounds.Min.X; x < bounds.Max.X; x++ {
			red, green, blue, _ := img.At(x, y).RGBA()
			if max(red, green, blue)-min(red, green, blue) > 3*257 { // lossy formats tint a little
				c.coloured++
			}
			if x > bounds.Min.X && max(red, left)-min(red, left) > 64*257 {
				c.edges++
			}
			c.reds[red>>8]++
			c.redFlat, left = c.redFlat && red == firstRed, red
			c.flat = c.flat && c.redFlat && green == firstGreen && blue == firstBlue
		}
	}
	return c
}

// likeText reports whether it is mostly one level, with sharp marks on it. A
// classic schema is mostly black, and may be dithered, so black does not count.
func (c census) likeText() bool {
	return 2*slices.Max(c.reds[8:]) > c.pixels && c.edges > c.pixels/2000
}

// advise returns nil for a picture that is no schema. Otherwise it says how it
// would steer a classic fade, and then gives any warnings.
func advise(path string, p *picture.Picture, meant guess) []string {
	if meant == no || meant == perhaps && screenshotName.MatchString(filepath.Base(path)) {
		return nil
	}
	c := count(p.Values())
	grey, redless := 10*c.coloured <= c.pixels, c.redFlat && !c.flat
	if meant == perhaps && (!grey && !redless || c.likeText()) {
		return nil
	}
	if exact, err := picture.Load(path); err == nil { // as a fade reads it
		p = exact
	}
	levels := schema.FromImage(p.Values())
	kind := "in colour, "
	if grey {
		kind = "greyscale, "
	}
	advice := []string{kind + pace(levels)}
	switch {
	case redless:
		return append(advice, "only the red channel steers a fade, and here it is flat: paint it in grey")
	case c.flat:
		return append(advice, "it is flat, so it gives a plain crossfade")
	case c.coloured > 0:
		return append(advice, fmt.Sprintf("only the red channel counts where it is not grey, which is %.2g%% of it", 100*float64(c.coloured)/float64(c.pixels)))
	}
	return advice
}

func pace(levels *image.Gray16) string {
	used := map[[2]uint8]bool{}
	for i := 0; i < len(levels.Pix); i += 2 {
		used[[2]uint8(levels.Pix[i:])] = true
	}
	speed := options.New(options.Fade).Speed
	law, histogram := blend.NewClassic(speed), schema.Histogram(levels)
	timeWhenGone := func(percent int) int {
		red, gone := 255, histogram[255]
		for ; gone*100 < percent*len(levels.Pix)/2; gone += histogram[red] {
			red--
		}
		return (100*law.Gone(uint8(red)) + blend.Passes/2) / blend.Passes
	}
	counted := fmt.Sprintf("%d levels", len(used))
	if len(used) == 1 {
		counted = "1 level"
	}
	finding := fmt.Sprintf("%s; in a classic fade at speed %d, 50%% of the pixels are gone after %d%% of the time, and 95%% after %d%%",
		counted, speed, timeWhenGone(50), timeWhenGone(95))
	switch {
	case timeWhenGone(95) < 50:
		finding += "; that is over early, so try -smooth"
	case timeWhenGone(50) < 25 && timeWhenGone(70) < 30:
		finding += "; most of it is over early, so it suits only -smooth"
	case len(used) > 1 && timeWhenGone(95) == timeWhenGone(5):
		finding += "; the classic law cannot tell its levels apart, so it suits only -smooth"
	}
	return finding
}
