package transition3d

import (
	"image"
	"math"

	"github.com/fxdemo/fxdemo/internal/compute/euler"
	"github.com/fxdemo/fxdemo/internal/compute/kernel"
	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/draw/move"
	"github.com/fxdemo/fxdemo/quad3d"
	"github.com/fxdemo/fxdemo/tunnel"
	"github.com/fxdemo/fxdemo/vga"
)

// A dotTunnel is the dot tunnel, with a picture somewhere down it.
type dotTunnel struct {
	params tunnel.Params
	dots   *tunnel.Tunnel
	object quad3d.Object
	halves []*image.RGBA // each half the size of the one before
}

// Tunnel returns the transition in which the first picture falls away down the
// dot tunnel, and the second arrives out of it. The view's tile must be its whole stage.
func Tunnel(view pixels.View) *move.Move {
	f := &dotTunnel{params: tunnel.Defaults()}
	f.object = quad3d.Object{Quads: make([]quad3d.Quad, 1), TruePerspective: true, Hidden: quad3d.None}
	f.params.Native, f.params.Fly, f.params.Palette, f.params.BGRA = true, true, "ice", view.BGRA
	f.params.Precision, f.params.Depth = 4, 240
	f.dots, _ = tunnel.New(f.params)                                                 // they are in range
	f.dots.DrawPose(image.NewRGBA(image.Rect(0, 0, 1, 1)), view.Tile, tunnel.Pose{}) // makes the dots now
	for size := view.Stage.Div(2); min(size.X, size.Y) >= 8; size = size.Div(2) {
		f.halves = append(f.halves, image.NewRGBA(image.Rectangle{Max: size}))
	}
	return move.Of(f.draw)
}

func (f *dotTunnel) draw(dst, from, to *image.RGBA, progress float64) {
	// The rings go with the picture: away at first, and then toward the viewer.
	gone, _ := euler.Sincos(180 * progress)
	pose := tunnel.Pose{
		SwayX: float64(150*progress) + 30, SwayY: float64(200 * progress),
		AmplitudeX: 36, AmplitudeY: 18, Flown: -170 * gone,
	}
	f.dots.DrawPose(dst, dst.Rect, pose)

	picture, depth, roll := from, float64(2*progress), 1.0
	if progress > 0.5 {
		picture, depth, roll = to, 2-depth, -1
	}
	// It sets off gently, shrinks as if seen by a camera, and comes to nothing at the far end.
	depth = float64(depth * depth)
	scale := (1 - depth) / (1 + float64(3*depth))
	width, height := float64(dst.Rect.Dx())*unit(dst.Rect), 600.0
	// It stays in the middle of the ring that passes through its corners.
	reach := math.Sqrt(vga.Width*vga.Width+vga.Height*vga.Height) / 2
	lag := float64(f.params.Depth) - max(30, float64(reach*scale))
	_, across := euler.Sincos((pose.SwayX + lag) * 360 / 256)
	down, _ := euler.Sincos((pose.SwayY + lag) * 360 / 256)
	sway := smootherstep(2*(1-scale)) * math.Sqrt(float64(width*width)+height*height) / 2 / reach
	f.object.Position = quad3d.Vec{X: across * pose.AmplitudeX * sway, Y: down * pose.AmplitudeY * sway}
	f.object.Turn.Z = 75 * roll * depth

	quad := &f.object.Quads[0]
	for i, c := range corners {
		quad.Corners[i] = quad3d.Vec{X: c.X * width * scale / 2, Y: c.Y * height * scale / 2}
	}
	for _, half := range f.halves {
		if scale > 0.56 {
			break
		}
		for y := range half.Rect.Dy() { // so that it does not sparkle
			row := func(y int) []uint8 { return picture.Pix[y*picture.Stride:][:2*half.Stride] }
			kernel.Halve(half.Pix[y*half.Stride:], row(2*y), row(2*y+1))
		}
		picture, scale = half, 2*scale
	}
	quad.Live, quad.Darken = picture, smootherstep((depth-0.3)/0.8)
	f.object.DrawOver(dst, dst.Rect, 0)
}
