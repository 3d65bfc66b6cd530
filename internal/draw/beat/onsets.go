package beat

import (
	"math"
	"math/bits"
	"math/cmplx"
	"slices"
	"sync"
	"time"

	"github.com/fxdemo/fxdemo/internal/draw/mix"
)

const (
	// A sample is the sum of so many frames. What folds down from above 6 kHz still tells of cymbals.
	decimation = 4
	window     = 256 // samples
	hop        = 120
	hopRate    = mix.Rate / decimation / hop // 100 a second
)

// bands are where each starts, in bins of 47 Hz. They are narrow in the bass, so that a drum on the beat
// outweighs a cymbal beside it.
var bands = [...]int{1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 18, 22, 27, 33, 41, 51, 64, 80, 100, window / 2}

// Onsets gathers a song's spectral flux: how much its bands grow louder, from each moment to the next.
type Onsets struct {
	flux, level []float32 // by hop

	samples []float64 // that the next window starts with
	sum     float32
	summed  int
	before  [2][len(bands) - 1]float64 // the last two windows' bands
}

// Add takes the song's next frames.
func (o *Onsets) Add(frames []mix.Frame) {
	if o.samples == nil {
		o.samples = make([]float64, window-hop/2) // a sound at time 0 is an onset like any other
	}
	for _, frame := range frames {
		o.sum += frame[0] + frame[1]
		if o.summed++; o.summed == decimation {
			o.samples, o.sum, o.summed = append(o.samples, float64(o.sum)), 0, 0
		}
	}
	rest := o.samples
	for ; len(rest) >= window; rest = rest[hop:] {
		o.addWindow(rest[:window])
	}
	o.samples = append(o.samples[:0], rest...)
}

func (o *Onsets) addWindow(samples []float64) {
	spectrum := transform(samples)
	var now [len(bands) - 1]float64
	var flux, level float64
	for band := range now {
		var power float64
		for _, bin := range spectrum[bands[band]:bands[band+1]] {
			power += real(bin)*real(bin) + imag(bin)*imag(bin)
		}
		now[band], level = math.Sqrt(math.Sqrt(power)), level+power
		flux += max(0, now[band]-max(o.before[0][band], o.before[1][band])) // a low note flutters between windows
	}
	o.before = [2][len(now)]float64{now, o.before[0]}
	o.flux, o.level = append(o.flux, float32(flux)), append(o.level, float32(level))
}

// timeOf returns when a sound began whose flux peaks at a hop.
func timeOf(hops float64) time.Duration {
	const delay = 0.6 // hops, as measured on drums
	return time.Duration((hops - delay) / hopRate * float64(time.Second))
}

// accents are the flux as it stands out from that around it, in standard deviations, so that a quiet passage
// counts as a loud one does.
type accents []float32

// at reads between the hops. Beyond the ends there are none.
func (a accents) at(place float64) float64 {
	i := int(place)
	if place < 0 || i+1 >= len(a) {
		return 0
	}
	return float64(a[i]) + float64(a[i+1]-a[i])*(place-float64(i))
}

func (a accents) sum(places []float64) (sum float64) {
	for _, place := range places {
		sum += a.at(place)
	}
	return sum
}

func (o *Onsets) accents() accents {
	flux := slices.Clone(o.flux)
	for i := 1; i < len(flux)-1; i++ {
		flux[i] = (o.flux[i-1] + 2*o.flux[i] + o.flux[i+1]) / 4
	}
	squares := make([]float32, len(flux))
	for i, mean := range movingMean(flux, hopRate/2) {
		flux[i] -= mean
		squares[i] = flux[i] * flux[i]
	}
	// What is far below the song's usual flux, or its level, is a rest or a steady tone.
	floor := mean(squares)/50 + float32(math.Sqrt(float64(mean(o.level))))/1000 + 1e-6
	for i, variance := range movingMean(squares, 2*hopRate) {
		flux[i] /= float32(math.Sqrt(float64(variance + floor)))
	}
	return flux
}

// sounding returns the first hop that is not silence, and the one after the last.
func (o *Onsets) sounding() (first, end int) {
	silence := mean(o.level) / 1e4
	for end = len(o.level); end > 0 && o.level[end-1] <= silence; {
		end--
	}
	return max(0, slices.IndexFunc(o.level, func(level float32) bool { return level > silence })), end
}

func mean(values []float32) float32 {
	var sum float64
	for _, v := range values {
		sum += float64(v)
	}
	return float32(sum / float64(max(1, len(values))))
}

// movingMean returns the mean of the values that are within some reach of each.
func movingMean(values []float32, reach int) []float32 {
	sums, means := make([]float64, len(values)+1), make([]float32, len(values))
	for i, v := range values {
		sums[i+1] = sums[i] + float64(v)
	}
	for i := range means {
		first, end := max(0, i-reach), min(len(values), i+reach+1)
		means[i] = float32((sums[end] - sums[first]) / float64(end-first))
	}
	return means
}

var roots = sync.OnceValue(func() (roots *[window]complex128) {
	roots = new([window]complex128)
	for i := range roots {
		roots[i] = cmplx.Rect(1, -2*math.Pi*float64(i)/window)
	}
	return roots
})

// transform returns the Fourier transform of some samples, under a Hann window.
func transform(samples []float64) (x [window]complex128) {
	roots := roots()
	for i, sample := range samples {
		x[bits.Reverse8(uint8(i))] = complex(sample*(1-real(roots[i])), 0)
	}
	for half := 1; half < window; half *= 2 {
		for k := range half {
			root := roots[k*window/(2*half)]
			for i := k; i < window; i += 2 * half {
				turned := root * x[i+half]
				x[i], x[i+half] = x[i]+turned, x[i]-turned
			}
		}
	}
	return x
}
