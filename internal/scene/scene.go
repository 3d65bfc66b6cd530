// Package scene is the contract for everything that is drawn, and the scenes
// that are made of other scenes.
package scene

import (
	"image"
	"time"
)

// A Scene is an opaque picture for every moment, made for one View. It reads no
// clock, and only one goroutine may use it at a time.
type Scene interface {
	// Draw paints the moment t on dst, whose bounds are the view's tile. Dst holds
	// the moment was, or anything if was is Never: the bytes come out the same.
	// No pixel changes outside the rectangles returned, which lie within dst and
	// are the scene's own until its next Draw.
	Draw(dst *image.RGBA, was, t time.Duration) []image.Rectangle
	// Until returns a moment before which the picture stays as it is at t. That
	// is t itself if it is moving, and Forever if it has come to rest.
	Until(t time.Duration) time.Duration
}
