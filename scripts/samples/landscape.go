package main

import (
	"math"

	"github.com/fxdemo/fxdemo/internal/draw/schema"
)

const (
	sunX, sunY = 575.0, 150.0 // the moon's too
	waterline  = 385.0
)

type rgb struct{ r, g, b float64 }

func (c rgb) plus(o rgb, k float64) rgb { return rgb{c.r + k*o.r, c.g + k*o.g, c.b + k*o.b} }

func (c rgb) toward(o rgb, k float64) rgb { return c.plus(o.plus(c, -1), min(1, max(0, k))) }

// ease goes smoothly from 0 to 1 as v goes from start to end.
func ease(start, end, v float64) float64 {
	u := min(1, max(0, (v-start)/(end-start)))
	return u * u * (3 - 2*u)
}

// An hour is the light that the landscape is seen in.
type hour struct {
	dark                          bool
	zenith, middle, horizon, glow rgb
	rock, rockLit, snow, snowLit  rgb
	haze, forest, water, shore    rgb
}

var (
	day = hour{
		zenith: rgb{38, 112, 200}, middle: rgb{128, 190, 232}, horizon: rgb{255, 226, 180}, glow: rgb{255, 244, 205},
		rock: rgb{74, 96, 146}, rockLit: rgb{186, 156, 156}, snow: rgb{156, 180, 224}, snowLit: rgb{255, 246, 232},
		haze: rgb{200, 212, 214}, forest: rgb{26, 86, 76}, water: rgb{14, 104, 136}, shore: rgb{10, 44, 44},
	}
	night = hour{
		dark:   true,
		zenith: rgb{5, 7, 28}, middle: rgb{16, 24, 68}, horizon: rgb{70, 52, 116}, glow: rgb{110, 132, 190},
		rock: rgb{14, 20, 50}, rockLit: rgb{42, 54, 96}, snow: rgb{46, 66, 116}, snowLit: rgb{142, 170, 214},
		haze: rgb{42, 54, 104}, forest: rgb{6, 16, 34}, water: rgb{4, 12, 36}, shore: rgb{2, 5, 14},
	}
)

func (h hour) landscape(x, y float64) rgb {
	c := h.aboveWater(x, y)
	if depth := (y - waterline) / (height - waterline); depth > 0 {
		// Ripples grow toward the viewer and break up the reflection.
		ripple := schema.Clouds((x-width/2)/(30+110*depth), 22*math.Log(depth+0.12), 3)
		mirrored := h.aboveWater(x+ripple*(3+22*depth), waterline-(y-waterline)*1.3+ripple*26*depth)
		c = mirrored.toward(h.water, 0.2+0.55*depth+0.12*ripple)
		aside := (x - sunX) / (18 + 60*depth)
		c = c.plus(h.glow, 0.55*ease(0.12, 0.4, ripple)*math.Exp(-aside*aside)*ease(0.1, 0.5, depth))
		c = c.toward(h.haze, 0.5*ease(0.025, 0, depth))
	}
	bank := func(x float64) float64 {
		return 520 + 120*ease(0, 400, x) - 75*ease(600, 830, x) + 14*schema.Clouds(x/45, 0.5, 4)
	}
	if y > bank(x) {
		return h.shore.toward(h.forest, 0.5*ease(14, 0, y-bank(x)))
	}
	for _, tree := range [][2]float64{{22, 330}, {78, 255}, {128, 180}, {172, 105}, {742, 120}, {786, 185}} {
		if inPine(x-tree[0], bank(tree[0])+6-y, tree[1]) {
			return h.shore.toward(h.forest, 0.45*ease(-10, 45, x-tree[0]))
		}
	}
	return c
}

func (h hour) aboveWater(x, y float64) rgb {
	if c, ok := h.cabin(x-300, waterline-3-y); ok {
		return c
	}
	c := h.land(x, y)
	if h.dark {
		c = c.plus(rgb{255, 150, 50}, 0.5*math.Exp(-math.Hypot(x-300, 1.5*(y-waterline+9))/16))
	}
	return c
}

func (h hour) cabin(x, up float64) (rgb, bool) {
	wall, roof, window := rgb{176, 58, 44}, rgb{58, 50, 58}, rgb{250, 240, 220}
	if h.dark {
		wall, roof, window = rgb{52, 24, 28}, rgb{22, 24, 44}, rgb{340, 250, 110}
	}
	switch side := math.Abs(x); {
	case up > 4 && up < 9.5 && side > 4 && side < 10:
		return window, true
	case up > 0 && up < 13 && side < 15:
		return wall, true
	case up >= 13 && up < 22 && side < 18-0.7*(up-13), up >= 13 && up < 26 && x > 6 && x < 9:
		return roof, true
	}
	return rgb{}, false
}

func (h hour) land(x, y float64) rgb {
	for layer := range 3 { // wooded hills, nearest first
		far := float64(layer)
		ground := func(x float64) float64 {
			rise := (16 + 24*far) * ease(20, 380, math.Abs(x-330-60*far))
			return waterline - 4 - 12*far - rise*(1+schema.Clouds(x/130, 3*far+0.4, 3))
		}
		if y > ground(x) || inForest(x, y, 5.5-1.3*far, ground) {
			return h.forest.toward(h.haze, 0.06+0.2*far+(0.1+0.06*far)*ease(-10, 40, y-ground(x)))
		}
	}
	for layer, peaks := range [][][2]float64{
		{{95, 222}, {262, 150}, {385, 238}, {720, 212}},
		{{-10, 190}, {165, 196}, {455, 222}, {610, 250}, {810, 205}},
	} {
		if c, ok := h.mountains(x, y, peaks, float64(layer)); ok {
			return c
		}
	}
	return h.sky(x, y)
}

// mountains are lit on the side of each peak that faces the sun.
func (h hour) mountains(x, y float64, peaks [][2]float64, far float64) (rgb, bool) {
	skyline, peak := math.Inf(1), peaks[0]
	rough := 20 * schema.Clouds(x/48, 5*far+0.3, 5)
	for _, p := range peaks {
		top := p[1] + 105*math.Log1p(math.Abs(x+0.25*(y-p[1])*schema.Clouds(y/30, p[0], 4)-p[0])/115) + rough
		if top < skyline {
			skyline, peak = top, p
		}
	}
	if y < skyline {
		return rgb{}, false
	}
	// Gullies fan out from the summit.
	drop := y - peak[1]
	bearing := (x - peak[0]) / (drop + 45)
	relief := func(shift float64) float64 {
		return math.Abs(schema.Clouds(2.2*(bearing+shift)+peak[0]+0.6*schema.Clouds(x/22, y/22, 3), y/75, 4))
	}
	sunward := math.Copysign(1, sunX-peak[0])
	slope := 0.55*math.Tanh(9*bearing+5*schema.Clouds(y/26, peak[0], 3)) + (relief(0.02)-relief(-0.02))*6
	light := ease(-0.35, 0.45, sunward*slope)
	snow := ease(6, -6, y-238-14*far+150*relief(0)-25+40*schema.Clouds(x/14, y/18, 3))
	c := h.rock.toward(h.rockLit, light).toward(h.snow.toward(h.snowLit, light), snow)
	return c.toward(h.haze, 0.36*far+0.85*ease(215, 385, y)), true
}

func inForest(x, y, spacing float64, ground func(float64) float64) bool {
	for i := math.Floor(x/spacing) - 1; i <= math.Floor(x/spacing)+1; i++ {
		trunk := (i + schema.Random(int32(i), 1)) * spacing
		if inPine(x-trunk, ground(trunk)+2-y, spacing*(2+2.6*schema.Random(int32(i), 2))) {
			return true
		}
	}
	return false
}

// inPine is given a point relative to the foot of a tree.
func inPine(x, up, tall float64) bool {
	fromTop := 1 - up/tall
	if fromTop < 0 || fromTop > 1 || math.Abs(x) > tall/3 {
		return false
	}
	// Branches droop in tiers, ragged at their tips.
	_, tier := math.Modf(15*math.Pow(fromTop, 0.8) - 11*math.Abs(x)/tall + 0.9*schema.Clouds(x/9+tall, up/14, 3) + 9)
	reach := 0.2 * fromTop * (0.4 + 0.75*tier + 0.5*schema.Clouds(x/2.5, up/5+tall, 2)) * ease(0.97, 0.88, fromTop)
	return math.Abs(x) < tall*max(reach, 0.012*fromTop)
}
