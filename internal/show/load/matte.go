package load

import (
	"fmt"
	"image"
	"image/color"
	"time"

	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/compute/timing"
	"github.com/fxdemo/fxdemo/internal/draw/transition"
	"github.com/fxdemo/fxdemo/internal/media/clip"
	"github.com/fxdemo/fxdemo/internal/media/picture"
)

// layouts have the halves of a frame that its matte and its overlay take.
var layouts = map[string]struct{ matte, overlay image.Rectangle }{
	"mask":    {matte: image.Rect(0, 0, 2, 2)},
	"beside":  {image.Rect(1, 0, 2, 2), image.Rect(0, 0, 1, 2)},
	"stacked": {image.Rect(0, 1, 2, 2), image.Rect(0, 0, 2, 1)},
}

// matte returns the parts of a video, each stretched over the stage and over the length of a fade.
func (l Loader) matte(spec transition.Spec) (matte, overlay transition.Film, _ error) {
	info, err := l.probe(spec.Name)
	if err != nil {
		return nil, nil, err
	}
	name, err := l.Layout(spec, info)
	if err != nil {
		return nil, nil, err
	}
	layout, plain := layouts[name], pixels.View{Stage: l.View.Stage, Tile: l.View.Tile}
	matte, err = l.film(spec.Name, info.Crop(layout.matte), plain, false)
	if err == nil && !layout.overlay.Empty() {
		overlay, err = l.film(spec.Name, info.Crop(layout.overlay), l.View, true)
	}
	return matte, overlay, err
}

func (l Loader) film(path string, info clip.Info, view pixels.View, alpha bool) (transition.Film, error) {
	failure := Problem{Name: path, Consequence: "it rests on its last frame"}
	playing, err := l.play(failure, info, view, clip.Options{Fit: picture.Stretch, Alpha: alpha})
	_, length := info.Rate()
	frame, was := view.Canvas(), timing.Never
	return func(elapsed, total time.Duration) *image.RGBA {
		t, _ := timing.MulDiv(int64(elapsed), int64(length), int64(total))
		playing.Draw(frame, was, time.Duration(t))
		was = time.Duration(t)
		return frame
	}, err
}

// Layout returns a video matte's own, or else the first in which the matte goes from black to white. An inverted
// one may go either way.
func (l Loader) Layout(spec transition.Spec, info clip.Info) (string, error) {
	type ends struct{}
	if name := spec.Get("layout"); name != "auto" {
		return name, nil
	}
	frames, err := cached(l, spec.Name, ends{}, func() (frames [2]*image.RGBA, _ error) {
		view := pixels.Whole(image.Pt(2*halfSide, 2*halfSide))
		playing, err := clip.Open(l.Context, spec.Name, info, view, clip.Options{Fit: picture.Stretch, Wait: true})
		if err != nil {
			return frames, err
		}
		defer playing.Close()
		for i, t := range []time.Duration{0, info.Length} {
			frames[i] = view.Canvas()
			playing.Draw(frames[i], timing.Never, t)
		}
		return frames, playing.Err()
	})
	if err != nil {
		return "", err
	}
	for _, name := range transition.Layouts {
		first, last := brightness(frames[0], layouts[name].matte), brightness(frames[1], layouts[name].matte)
		switch backward := first > 0.75 && last < 0.25; {
		case first < 0.25 && last > 0.75, backward && spec.On("invert"):
			return name, nil
		case backward:
			return "", fmt.Errorf("%s: it goes from white to black: add invert", spec.Name)
		}
	}
	return "", fmt.Errorf("%s: no part of it goes from black to white, as a matte does: "+
		"to play it all the same, add layout=mask, beside or stacked", spec.Name)
}

const halfSide = 16

// brightness returns the mean of some halves of a frame, from 0 to 1.
func brightness(frame *image.RGBA, halves image.Rectangle) float64 {
	area, sum := image.Rectangle{Min: halves.Min.Mul(halfSide), Max: halves.Max.Mul(halfSide)}, 0
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			sum += int(color.GrayModel.Convert(frame.RGBAAt(x, y)).(color.Gray).Y)
		}
	}
	return float64(sum) / float64(255*area.Dx()*area.Dy())
}
