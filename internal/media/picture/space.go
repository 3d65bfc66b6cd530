package picture

import "math"

// A Space is a colour space as video and HEIF name one: by the code points of
// ITU-T H.273. A code that is reserved, unknown or missing is taken for sRGB's.
type Space struct{ Primaries, Transfer int }

// The transfers that are not shown as sRGB's is. Those of ordinary video are, as in browsers.
const (
	transferLinear = 8
	transferPQ     = 16
	transferHLG    = 18
)

// A gamut is the x and y of red, green, blue and white.
type gamut [4][2]float64

const primariesBT709, primariesBT2020 = 1, 9

var (
	d65         = [2]float64{0.3127, 0.3290}
	illuminantC = [2]float64{0.310, 0.316}
	gamuts      = map[int]gamut{
		primariesBT709:  {{0.640, 0.330}, {0.300, 0.600}, {0.150, 0.060}, d65},
		4:               {{0.670, 0.330}, {0.210, 0.710}, {0.140, 0.080}, illuminantC}, // NTSC of 1953
		5:               {{0.640, 0.330}, {0.290, 0.600}, {0.150, 0.060}, d65},         // PAL
		6:               {{0.630, 0.340}, {0.310, 0.595}, {0.155, 0.070}, d65},         // NTSC
		7:               {{0.630, 0.340}, {0.310, 0.595}, {0.155, 0.070}, d65},         // SMPTE 240M
		8:               {{0.681, 0.319}, {0.243, 0.692}, {0.145, 0.049}, illuminantC}, // film
		primariesBT2020: {{0.708, 0.292}, {0.170, 0.797}, {0.131, 0.046}, d65},
		11:              {{0.680, 0.320}, {0.265, 0.690}, {0.150, 0.060}, {0.314, 0.351}}, // cinema's P3
		12:              {{0.680, 0.320}, {0.265, 0.690}, {0.150, 0.060}, d65},            // Display P3
		22:              {{0.630, 0.340}, {0.295, 0.605}, {0.155, 0.077}, d65},            // EBU 3213
	}
)

// HDR reports whether the space has light above white.
func (s Space) HDR() bool { return s.Transfer == transferPQ || s.Transfer == transferHLG }

// Recolouring returns the conversion to sRGB, or nil if none is needed. HDR is
// tone-mapped by its tables, as ffmpeg's filters are too slow to play on two cores.
func (s Space) Recolouring() *Recolouring {
	if _, known := gamuts[s.Primaries]; !known {
		s.Primaries = primariesBT709
		if s.HDR() {
			s.Primaries = primariesBT2020
		}
	}
	toLight, peak, tone := fromSRGB, 1.0, unchanged
	switch {
	case s.Transfer == transferPQ:
		toLight, peak, tone = fromPQ, 6, squeeze
	case s.Transfer == transferHLG:
		toLight, peak, tone = fromHLG, 6, squeeze
	case s.Transfer == transferLinear:
		toLight = unchanged
	case s.Primaries == primariesBT709:
		return nil
	}
	toSRGB := gamuts[primariesBT709].toCones().inverse().times(gamuts[s.Primaries].toCones())
	return newRecolouring(func(channel int, level float64) [3]float64 {
		var light [3]float64
		light[channel] = toLight(level)
		return toSRGB.apply(light)
	}, peak, tone)
}

func unchanged(amount float64) float64 { return amount }

func fromSRGB(level float64) float64 {
	if level <= 0.04045 {
		return level / 12.92
	}
	return math.Pow((level+0.055)/1.055, 2.4)
}

// paperWhite is the light of a white page in HDR, in nits (ITU-R BT.2408).
const paperWhite = 203

func fromPQ(level float64) float64 {
	root := math.Pow(level, 1/78.84375)
	return 10000 * math.Pow(max(0, root-0.8359375)/(18.8515625-18.6875*root), 1/0.1593017578125) / paperWhite
}

// fromHLG is as on a screen of 1000 nits.
func fromHLG(level float64) float64 {
	light := level * level / 3
	if level > 0.5 {
		light = (math.Exp((level-0.55991073)/0.17883277) + 0.28466892) / 12
	}
	return 1000 * math.Pow(light, 1.2) / paperWhite
}

// squeeze keeps light below a knee, and brings all that is above it under white.
func squeeze(light float64) float64 {
	const knee = 0.7
	over := max(0, light-knee) / (1 - knee)
	return min(light, knee) + (1-knee)*over/(1+over)
}

// bradford takes XYZ to the responses of the eye's cones.
var bradford = matrix{{0.8951, 0.2664, -0.1614}, {-0.7502, 1.7135, 0.0367}, {0.0389, -0.0685, 1.0296}}

// toCones takes linear RGB to cone responses that are all 1 for the gamut's own
// white, so that greys stay grey from one gamut to another.
func (g gamut) toCones() (m matrix) {
	cones := func(xy [2]float64) [3]float64 { return bradford.apply([3]float64{xy[0], xy[1], 1 - xy[0] - xy[1]}) }
	white := cones(g[3])
	for channel := range 3 {
		for cone, response := range cones(g[channel]) {
			m[cone][channel] = response / white[cone]
		}
	}
	shares := m.inverse().apply([3]float64{1, 1, 1})
	return m.times(matrix{{0: shares[0]}, {1: shares[1]}, {2: shares[2]}})
}

type matrix [3][3]float64

func (m matrix) apply(v [3]float64) (out [3]float64) {
	for i, row := range m {
		out[i] = row[0]*v[0] + row[1]*v[1] + row[2]*v[2]
	}
	return out
}

func (m matrix) times(n matrix) (out matrix) {
	for i, row := range m {
		for j := range 3 {
			out[i][j] = row[0]*n[0][j] + row[1]*n[1][j] + row[2]*n[2][j]
		}
	}
	return out
}

func (m matrix) inverse() (out matrix) {
	cofactor := func(i, j int) float64 {
		return m[(i+1)%3][(j+1)%3]*m[(i+2)%3][(j+2)%3] - m[(i+1)%3][(j+2)%3]*m[(i+2)%3][(j+1)%3]
	}
	determinant := m[0][0]*cofactor(0, 0) + m[0][1]*cofactor(0, 1) + m[0][2]*cofactor(0, 2)
	for i := range 3 {
		for j := range 3 {
			out[j][i] = cofactor(i, j) / determinant
		}
	}
	return out
}
