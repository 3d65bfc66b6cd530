package clip

import (
	"math"

	"github.com/fxdemo/fxdemo/internal/media/picture"
)

// HDR is tone-mapped here, by tables: ffmpeg's filters for it are too slow to
// play a clip on two cores.

// paperWhite is the light of a white page in HDR, in nits (ITU-R BT.2408).
const paperWhite = 203

// fromBT2020 is the linear sRGB of each of HDR's primaries.
var fromBT2020 = [3][3]float64{{1.6605, -0.1246, -0.0182}, {-0.5876, 1.1329, -0.1006}, {-0.0728, -0.0083, 1.1187}}

// toneMap returns nil for a transfer that is not HDR.
func toneMap(transfer string) *picture.Recolouring {
	nits := map[string]func(float64) float64{"smpte2084": pq, "arib-std-b67": hlg}[transfer]
	if nits == nil {
		return nil
	}
	return picture.NewRecolouring(func(channel int, level float64) [3]float64 {
		primary, light := fromBT2020[channel], nits(level)/paperWhite
		return [3]float64{primary[0] * light, primary[1] * light, primary[2] * light}
	}, 6, func(light float64) float64 {
		const knee = 0.7 // below it light is kept, and above it squeezed
		over := max(0, light-knee) / (1 - knee)
		return min(light, knee) + (1-knee)*over/(1+over)
	})
}

func pq(level float64) float64 {
	root := math.Pow(level, 1/78.84375)
	return 10000 * math.Pow(max(0, root-0.8359375)/(18.8515625-18.6875*root), 1/0.1593017578125)
}

// hlg is as on a screen of 1000 nits.
func hlg(level float64) float64 {
	light := level * level / 3
	if level > 0.5 {
		light = (math.Exp((level-0.55991073)/0.17883277) + 0.28466892) / 12
	}
	return 1000 * math.Pow(light, 1.2)
}
