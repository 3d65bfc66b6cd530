//go:build linux

package main

import (
	"image"
	"image/color"
	"image/draw"
	"testing"

	"github.com/fxdemo/fxdemo/internal/testkit"
)

const retroShow = `retro = "crt"
size = "320x240"
hold = "1s"
over = "1s"
[[scene]]
pictures = "fond1.bmp"
title = "One"
title-style = "plain"
zoom = 1.2
[[scene]]
pictures = "a2997.mp4"
hold = "1s"
[[scene]]
tunnel = { palette = "fire" }
title = "Three"
`

func TestRetroIsTheSameHoweverAMomentIsReached(t *testing.T) {
	d := newCuttingRoom(t).withDisplay("320x240")
	d.run("fxdemo -samples .")
	d.text("show.toml", retroShow)
	d.run("fxdemo -kiosk show.toml -fps 2 -o f%d.png")
	for at, frame := range map[string]string{"1500": "f3.png", "2500": "f5.png", "3500": "f7.png"} {
		want := d.load(frame)
		if gap, _ := testkit.Difference(d.rendered("-kiosk show.toml -at "+at), want); gap > 0 {
			t.Errorf("-at %s is off by %d from %s", at, gap, frame)
		}
	}
	const fade = "-fade a2997.mp4 fond2.bmp builtin:clouds 500 -smooth -size 320x240 -retro crt -frame "
	p := d.fxdemo(fade + "0")
	p.shows("the first frame", d.rendered(fade+"0"))
	d.xdotool("key Right Right Right")
	p.shows("a later one", d.rendered(fade+"3"))
	d.xdotool("key q")
	p.ends(0)
}

func TestRetroHas256ColoursOfSixBitsAndAWallIsOneMonitor(t *testing.T) {
	d := newDesk(t)
	const show = "-kiosk fond1.bmp fond2.bmp -retro vga -square-pixels -at 9s"
	whole, colours := d.rendered(show+" -size 320x200"), map[color.Color]bool{}
	for i := range 320 * 200 {
		colours[whole.At(i%320, i/320)] = true
	}
	for _, level := range testkit.RGB(whole) {
		if level&3 != level>>6 {
			t.Fatalf("no DAC gives %d", level)
		}
	}
	if len(colours) > 256 || len(colours) < 128 {
		t.Errorf("a fade has %d colours", len(colours))
	}
	right := image.NewRGBA(image.Rect(0, 0, 160, 200))
	draw.Draw(right, right.Rect, whole, image.Pt(160, 0), draw.Src)
	if gap, _ := testkit.Difference(d.rendered(show+" -size 160x200 -wall 2x1 -tile 2"), right); gap > 0 {
		t.Errorf("the tile is off by %d from its part of the whole", gap)
	}
}
