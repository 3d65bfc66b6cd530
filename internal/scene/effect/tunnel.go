package effect

import (
	"image"
	"math"
	"strings"
	"time"

	"github.com/fxdemo/fxdemo/internal/config/setting"
	"github.com/fxdemo/fxdemo/internal/draw/timing"
	"github.com/fxdemo/fxdemo/internal/media/picture"
	"github.com/fxdemo/fxdemo/internal/scene"
	"github.com/fxdemo/fxdemo/tunnel"
)

type dotTunnel struct {
	params tunnel.Params
	sprite string
}

func newTunnel() Effect { return &dotTunnel{params: tunnel.Defaults()} }

func (t dotTunnel) Clone() Effect { return &t }

func (t *dotTunnel) Settings() []setting.Setting {
	p := &t.params
	// The ranges are tunnel.New's, which Check asks.
	constant := func(name string, variable *int, step int, help string) setting.Setting {
		return setting.Setting{Name: name, Arg: "N", Help: help, Value: setting.Int(variable, math.MinInt, math.MaxInt, step)}
	}
	return []setting.Setting{
		constant("precision", &p.Precision, 1, "angle steps between a ring's dots, 1 to 3600"),
		constant("move-x", &p.MoveX, 1, "pace of the sway across, -255 to 255"),
		constant("move-y", &p.MoveY, 1, "pace of the sway up and down, -255 to 255"),
		constant("density", &p.Density, 1, "how slowly the rings spread out, 1 to 1000"),
		constant("amplitude-x", &p.AmplitudeX, 5, "reach of the sway across, -10000 to 10000"),
		constant("amplitude-y", &p.AmplitudeY, 5, "reach of the sway up and down, -10000 to 10000"),
		constant("depth", &p.Depth, 10, "the last ring's radius less 20, 1 to 5000"),
		constant("angle-max", &p.AngleMax, 10, "angle steps in a circle, 1 to 3600"),
		constant("count", &p.Count, 1, "tunnels at once, 1 to 9"),
		{Name: "palette", Arg: "NAME", Help: strings.Join(tunnel.Palettes(), ", "), Value: setting.Choice(&p.Palette, tunnel.Palettes()...)},
		{Name: "native", Arg: "BOOL", Help: "true fills the stage at its own resolution, with round dots that glide", Value: setting.Bool(&p.Native)},
		{Name: "sprite", Arg: "PICTURE", Help: "a little bitmap in place of each dot", Value: setting.Path(&t.sprite)},
	}
}

func (t *dotTunnel) Check() error {
	_, err := tunnel.New(t.params)
	return err
}

func (t *dotTunnel) Open(c Context) (scene.Scene, error) {
	type spriteKey struct {
		path string
		side int
	}
	params := t.params
	params.SquarePixels, params.BGRA = c.SquarePixels, c.View.BGRA
	if t.sprite != "" {
		side := 64
		if params.Native {
			side = 256
		}
		sprite, err := picture.Remember(c.Cache, spriteKey{t.sprite, side}, []string{t.sprite}, func() (*image.RGBA, error) {
			p, err := c.Load(t.sprite)
			if p == nil {
				return nil, err
			}
			return p.Fit(picture.Shrunk(p.Size, image.Pt(side, side)), picture.Stretch), nil
		})
		if err != nil {
			return nil, err
		}
		if sprite != nil {
			params.Sprite = sprite
		}
	}
	dots, err := tunnel.New(params)
	if err != nil {
		return nil, err
	}
	stage := image.Rectangle{Max: c.View.Stage}
	dots.Update(image.NewRGBA(image.Rect(0, 0, 1, 1)), stage, timing.Never, 0) // native dots are made now, not in the first frame
	return &tunnelScene{dots: dots, params: params, stage: stage}, nil
}

type tunnelScene struct {
	dots    *tunnel.Tunnel
	params  tunnel.Params
	stage   image.Rectangle
	changed [1]image.Rectangle
}

func (s *tunnelScene) Draw(dst *image.RGBA, was, t time.Duration) []image.Rectangle {
	if was != timing.Never && (was == t || s.Until(t) == timing.Forever) {
		return nil
	}
	if s.changed[0] = s.dots.Update(dst, s.stage, was, t); s.changed[0].Empty() {
		return nil
	}
	return s.changed[:]
}

func (s *tunnelScene) Until(t time.Duration) time.Duration {
	switch {
	case s.params.MoveX == 0 && s.params.MoveY == 0:
		return timing.Forever
	case s.params.Native:
		return t
	}
	return timing.Retrace.Start(timing.Retrace.Step(t) + 1)
}
