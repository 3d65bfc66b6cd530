package mix

import "math"

// A Meter finds the integrated loudness of a sound, as ITU-R BS.1770 defines it for EBU R 128.
type Meter struct {
	filters      [2][2][2]float64 // their state, by stage and by side
	frames       int
	energy, peak float64 // of the last 20 ms or less, which is what the limiter sees at once
	tenth        float64
	tenths       []float64 // the mean square of each tenth of a second
	byPeak       [80]float32
}

// A Loudness is what a Meter has found.
type Loudness struct {
	LUFS float64 // minus infinity for silence
	// byPeak shares the energy out by the peak around it, in decibels under the highest.
	byPeak [80]float32
}

const highestPeak = 12 // in decibels

// The standard's two stages of K-weighting at 48 kHz: a shelf for the head, and a high pass.
var weighting = [2]struct{ b0, b1, b2, a1, a2 float64 }{
	{1.53512485958697, -2.69169618940638, 1.19839281085285, -1.69065929318241, 0.73248077421585},
	{1, -2, 1, -1.99004745483398, 0.99007225036621},
}

// Add takes the sound's next frames.
func (m *Meter) Add(frames []Frame) {
	for _, frame := range frames {
		for side, sample := range frame {
			x := float64(sample) + 1e-20 // or silence would bring the slow arithmetic of subnormal numbers
			for stage := range weighting {
				k, state := &weighting[stage], &m.filters[stage][side]
				y := k.b0*x + state[0]
				state[0], state[1], x = k.b1*x-k.a1*y+state[1], k.b2*x-k.a2*y, y
			}
			if m.energy += x * x; math.Abs(float64(sample)) > m.peak {
				m.peak = math.Abs(float64(sample))
			}
		}
		if m.frames++; m.frames%(2*BlockSize) == 0 {
			under := math.Round(highestPeak - 20*math.Log10(m.peak))
			m.byPeak[int(max(0, min(under, float64(len(m.byPeak)-1))))] += float32(m.energy)
			m.tenth, m.energy, m.peak = m.tenth+m.energy, 0, 0
		}
		if m.frames == Rate/10 {
			m.tenths, m.tenth, m.frames = append(m.tenths, m.tenth/(Rate/10)), 0, 0
		}
	}
}

// Loudness returns that of all that was added.
func (m *Meter) Loudness() Loudness {
	const offset, absoluteGate, relativeGate = -0.691, -70, 0.1
	block := max(1, min(4, len(m.tenths))) // a sound that is shorter than the standard's block is one
	meanAbove := func(gate float64) float64 {
		var sum, count float64
		for i := 0; i+block <= len(m.tenths); i++ {
			var power float64
			for _, tenth := range m.tenths[i : i+block] {
				power += tenth / float64(block)
			}
			if power > gate {
				sum, count = sum+power, count+1
			}
		}
		return sum / max(1, count)
	}
	silence := math.Pow(10, (absoluteGate-offset)/10)
	power := meanAbove(max(silence, relativeGate*meanAbove(silence)))
	return Loudness{offset + 10*math.Log10(power), m.byPeak}
}

// GainTo returns the decibels that bring the sound to another loudness, and make up for what the limiter will then
// take off its peaks.
func (l *Loudness) GainTo(lufs float64) (gain float64) {
	const (
		mostGain   = 30 // or the hiss of an empty room would be as loud as a song
		mostMakeUp = 4
	)
	if math.IsInf(l.LUFS, 0) {
		return 0
	}
	gain = lufs - l.LUFS
	for range 12 {
		var all, left float64
		for under, energy := range l.byPeak {
			over := max(0, highestPeak-float64(under)+gain-20*math.Log10(ceiling))
			all, left = all+float64(energy), left+float64(energy)*math.Pow(10, -over/10)
		}
		gain = lufs - l.LUFS + min(mostMakeUp, 10*math.Log10(all/left))
	}
	return min(mostGain, gain)
}
