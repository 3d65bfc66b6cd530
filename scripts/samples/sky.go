package main

import (
	"math"

	"github.com/fxdemo/fxdemo/internal/draw/schema"
)

func (h hour) sky(x, y float64) rgb {
	c := h.zenith.toward(h.middle, ease(-70, 200, y)).toward(h.horizon, ease(130, 330, y))
	fromSun := math.Hypot(x-sunX, y-sunY)
	if h.dark {
		c = c.plus(stars(x, y), ease(330, 170, y)*ease(30, 130, fromSun)).plus(aurora(x, y), 1)
		moon := rgb{246, 244, 226}.toward(rgb{186, 196, 208}, ease(-0.1, 0.3, schema.Clouds(x/15, y/15, 4)))
		return c.plus(h.glow, 0.85*math.Exp(-fromSun/50)).toward(moon, ease(27, 25.5, fromSun))
	}
	c = c.toward(h.glow, 1.25*math.Exp(-fromSun/85)).toward(rgb{255, 255, 248}, ease(33, 24, fromSun))

	// A layer of cloud in perspective, bright where it thins toward the sun.
	density := func(x, y float64) float64 {
		distance := 260 / (400 - y)
		return schema.Clouds((x-400)/210*distance+21.3, 4.6*distance+2.2, 6)
	}
	lit := ease(-0.1, 0.09, density(x, y)-density(x+4, y-6))
	cloud := rgb{196, 204, 228}.toward(rgb{255, 250, 240}, lit).toward(h.horizon, 0.7*ease(120, 300, y))
	return c.toward(cloud, 0.95*ease(0.04, 0.3, density(x, y))*ease(310, 220, y)*ease(20, 130, fromSun))
}

// stars puts one in each small square, most of them faint.
func stars(x, y float64) rgb {
	const square = 9
	column, row := int32(math.Floor(x/square)), int32(math.Floor(y/square))
	brightness := math.Pow(schema.Random(column, row), 9)
	dx := x - square*(float64(column)+0.2+0.6*schema.Random(column+999, row))
	dy := y - square*(float64(row)+0.2+0.6*schema.Random(column, row+999))
	tint := rgb{190, 210, 255}.toward(rgb{255, 226, 190}, schema.Random(row, column))
	return rgb{}.plus(tint, 1.7*brightness*math.Exp(-(dx*dx+dy*dy)/(0.3+0.5*brightness)))
}

// aurora hangs two curtains, sharp along their hems and fading upward in rays.
func aurora(x, y float64) rgb {
	var c rgb
	for _, curtain := range [][3]float64{{185, 0.4, 1}, {108, 2.9, 0.5}} {
		hem := curtain[0] - 0.13*x + 30*math.Sin(x/95+curtain[1]) + 26*schema.Clouds(x/70, curtain[1], 2)
		above := hem - y
		rays := 0.75 + 0.8*schema.Clouds((x-0.2*above)/20, y/260+curtain[1], 4)
		strength := curtain[2] * rays * ease(-14, 7, above) * math.Exp(-max(0, above)/(58*rays)) * ease(600, 250, x)
		c = c.plus(rgb{40, 225, 130}.toward(rgb{170, 60, 220}, ease(15, 110, above)), strength)
	}
	return c
}
