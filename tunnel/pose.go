package tunnel

import (
	"image"
	"math"

	"github.com/fxdemo/fxdemo/vga"
)

// A Pose is where the rings are at one moment. It is for a caller who varies the
// pace or the reach of the sway, which time alone then cannot tell.
type Pose struct {
	SwayX, SwayY           float64 // steps that the sway has made, 256 to a swing
	AmplitudeX, AmplitudeY float64 // as in Params
	Flown                  float64 // retraces for which the rings have flown, if Params.Fly is set
}

// flightRetraces is how many retraces a flying ring takes to reach the next one's place.
const flightRetraces = 8

// poseAfter returns the pose that the constants give.
func (t *Tunnel) poseAfter(retraces float64) Pose {
	p := &t.params
	return Pose{
		// A move of 255 steps is one step back, and glides the short way.
		SwayX: float64(retraces * float64(int8(p.MoveX))), SwayY: float64(retraces * float64(int8(p.MoveY))),
		AmplitudeX: float64(p.AmplitudeX), AmplitudeY: float64(p.AmplitudeY),
		Flown: retraces,
	}
}

// DrawPose draws a pose whole, on a stage as [Tunnel.Update] does, and returns the
// area drawn. A pose with an amplitude out of range, or that is not finite, draws nothing.
func (t *Tunnel) DrawPose(dst *image.RGBA, stage image.Rectangle, pose Pose) image.Rectangle {
	sound := max(math.Abs(pose.AmplitudeX), math.Abs(pose.AmplitudeY)) <= widestSway &&
		max(math.Abs(pose.SwayX), math.Abs(pose.SwayY), math.Abs(pose.Flown)) < 1<<53
	switch {
	case t == nil || !sound:
		return image.Rectangle{}
	case t.params.Native:
		return t.drawNative(dst, stage, pose)
	}
	screen := vga.Screen{DAC: t.shownDAC, SquarePixels: t.params.SquarePixels}
	t.plot(&screen, pose)
	return screen.ScanoutChanged(dst, stage, nil)
}

// flight returns how far each ring is on its way to the next one's place, from 0 up to 1.
func (t *Tunnel) flight(pose Pose) float64 {
	if !t.params.Fly {
		return 0
	}
	rings := float64(pose.Flown / flightRetraces)
	return min(rings-math.Floor(rings), 1-1e-9)
}

// opacity returns how much of a ring shows, from 0 to 1. In flight the first is
// coming and the last is going, and neither may pop.
func (t *Tunnel) opacity(ring int, flight float64) float64 {
	if !t.params.Fly {
		return 1
	}
	place := float64(ring) + flight
	return min(1, place, float64(len(t.rings))-place)
}
