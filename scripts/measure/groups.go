package main

import (
	"strings"

	"github.com/fxdemo/fxdemo/sdlfade/transition"
)

// ahead holds a case to less CPU time than its peer's.
const ahead = 1

// release is the commit that a wipe and a drift must keep up with, give or take the noise.
const release, noise = "7912c69", 1.1

func groups() []group {
	var schemas, moves []bench
	for _, name := range transition.Names() {
		switch {
		case strings.HasPrefix(name, "builtin:"):
			schemas = append(schemas, wholeFrames(name, mltLuma("yuv422")))
		case strings.HasPrefix(name, "shader:"): // whose peer is llvmpipe, in scripts/shaders
			moves = append(moves, bench{name: name, open: drawing(name)})
		default:
			moves = append(moves, wholeFrames(name, nearestPeer(name)))
		}
	}
	merge := ffmpeg("maskedmerge", "maskedmerge", 1200, "a.png", "b.png", "mask.png")
	displace := ffmpeg("displace", "displace", frames, "a.png", "mask.png", "mask.png")
	return []group{
		{"wipes", []bench{
			{name: "a frame copy", open: copying},
			{name: "iris, between stills", open: updates("iris"), peer: merge, limit: ahead},
			{name: "clouds, between stills", open: updates("clouds"), peer: merge, limit: ahead},
			{name: "clouds, whole frames", open: drawing("builtin:clouds"), peer: merge, limit: ahead},
			{name: "drift", open: drifting, peer: zoompan(), limit: ahead},
			{name: "clouds, between drifts", open: wipingDrifts},
			{name: "a plain title, rising on a drift", open: titling},
		}},
		{"schemas", schemas},
		{"looks", []bench{
			wholeFrames("builtin:ripples,warp=0.12,softness=0.35", displace),
			wholeFrames("builtin:crossfade,blur=0.04", xfade("hblur")),
			wholeFrames("builtin:crossfade,pixelate=0.06", xfade("pixelize")),
			wholeFrames("builtin:crossfade,through=black", xfade("fadeblack")),
			wholeFrames("builtin:burn,edge=orange", mltLuma("yuv422")),
			wholeFrames("builtin:iris,tiles=16", displace),
		}},
		{"moves", moves},
		{"effects", []bench{
			{name: "tunnel", open: playing("tunnel", 0, 0)},
			{name: "native tunnel", open: playing("tunnel native=true", 0, 0)},
			{name: "cube", open: playing("quad3d", 0, 0)},
			{name: "carousel", open: playing("quad3d shape=carousel", 0, 0)},
			{name: "cross", open: playing("quad3d shape=cross", 0, 0)},
			{name: "tunnel of 22 photos", open: playing("quad3d shape=tunnel", 0, 22)},
			{name: "model of 20,000 faces", open: playing("quad3d shape=knot.obj size=500", 400, 0)},
			{name: "the same, with a picture", open: playing("quad3d shape=knot.obj size=500", 400, 1), heavy: true},
			{name: "model of 200,000 faces", open: playing("quad3d shape=knot.obj size=500", 4000, 0), heavy: true},
		}},
		{"retro", []bench{
			{name: "vga, tunnel", open: showing("-tunnel -retro vga")},
			{name: "crt, tunnel", open: showing("-tunnel -retro crt")},
			{name: "vga, crossfade", open: showing(samples + "builtin:crossfade 2s -smooth -retro vga")},
			{name: "crt, crossfade", open: showing(samples + "builtin:crossfade 2s -smooth -retro crt")},
			{name: "crt, move:zoom", open: showing(samples + "move:zoom 2s -retro crt")},
			{name: "crt, cube", open: showing("-quad3d -retro crt")},
		}},
		{"editors", []bench{
			{name: "plug-in, in RGBA", open: plugin("rgba"), peer: mltLuma("rgba"), limit: ahead},
			{name: "plug-in, in YUV", open: plugin("yuv422"), peer: mltLuma("yuv422")}, // MLT's conversions are most of it
		}},
		exports(),
		{"release", []bench{
			{name: "a wipe", open: updates("clouds"), peer: released("wipe"), limit: noise},
			{name: "a drift", open: drifting, peer: released("drift"), limit: noise},
		}},
	}
}

func wholeFrames(text string, peer *bench) bench {
	return bench{name: text, open: drawing(text), peer: peer, limit: ahead}
}

// nearestPeer returns the filter of ffmpeg that is most like a move or a 3D transition.
func nearestPeer(name string) *bench {
	switch {
	case name == "move:squeeze":
		return xfade("squeezev") // which squeezes columns
	case name == "move:zoom":
		return xfade("zoomin")
	case name == "move:spin":
		return ffmpeg("rotate", "rotate=t", frames/4, "a.png")
	case strings.HasPrefix(name, "3d:"):
		return ffmpeg("perspective", "perspective=x0=200:y0=150:x2=200:y2=930:sense=destination", frames/4, "a.png")
	}
	return xfade("slideleft")
}
