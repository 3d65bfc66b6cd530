package testkit

import (
	"encoding/binary"
	"math"
	"math/rand/v2"
	"slices"
)

// A Band plays drums, a bass and a tune, whose true beats are known. Times are in seconds.
type Band struct {
	BPM, Length float64
	Start       float64    // of the first beat, after silence
	Swing       float64    // how much of a beat its second half is late
	Drift       float64    // the share by which the tempo has risen at the end
	Wander      float64    // and by which it rises and falls, every 40 s
	Sloppy      float64    // how far each note strays, on average
	Quiet       float64    // until when it is 30 dB down, with no drums
	Rest        [2]float64 // in each minute, between which nothing plays
	Seed        uint64
}

// Play returns the band's sound and its beats.
func (b Band) Play() (sound Sound, beats []float64) {
	random := rand.New(rand.NewPCG(b.Seed, 1))
	sound = make(Sound, int(b.Length*soundRate))
	noise := func(float64) float64 { return 2*random.Float64() - 1 }
	voice := func(seconds float64, wave func(t float64) float64) (s Sound) {
		for i := range int(seconds * soundRate) {
			t := float64(i) / soundRate
			s = append(s, float32(wave(t)*min(1, t/0.002)*math.Exp(-6*t/seconds)))
		}
		return s
	}
	kick := voice(0.3, func(t float64) float64 { return math.Sin(2 * math.Pi * (50*t + 3*(1-math.Exp(-30*t)))) })
	snare := voice(0.2, func(t float64) float64 { return (noise(t) + math.Sin(2*math.Pi*190*t)) / 2 })
	hat := voice(0.08, func(t float64) float64 { return noise(t) * math.Sin(2*math.Pi*9000*t) })
	var notes []Sound
	for _, hertz := range []float64{55, 65.4, 73.4, 82.4, 440, 523.3, 587.3, 659.3, 784} {
		notes = append(notes, voice(0.7, func(t float64) float64 {
			return math.Sin(2*math.Pi*hertz*t) + math.Sin(4*math.Pi*hertz*t)/2 + math.Sin(6*math.Pi*hertz*t)/4
		}))
	}
	strike := func(s Sound, at, gain, chance float64) {
		if inMinute := math.Mod(at, 60); random.Float64() > chance || inMinute >= b.Rest[0] && inMinute < b.Rest[1] {
			return
		}
		if gain *= 0.8 + 0.4*random.Float64(); at < b.Quiet {
			gain /= 32
		}
		first := max(0, int((at+b.Sloppy*random.NormFloat64())*soundRate))
		for i := first; i < min(len(sound), first+len(s)); i++ {
			sound[i] += float32(gain) * s[i-first]
		}
	}
	for at := b.Start; at < b.Length; {
		period := 60 / b.BPM / (1 + b.Drift*at/b.Length + b.Wander*math.Sin(2*math.Pi*at/40))
		off := at + period*(0.5+b.Swing)
		if at >= b.Quiet {
			strike([]Sound{kick, snare}[len(beats)%2], at, 0.35, 0.95)
			strike(kick, off, 0.25, 0.2)
			strike(hat, at, 0.08, 1)
			strike(hat, off, 0.16, 1)
		}
		strike(notes[len(beats)/4%4], at, 0.12, float64(1-len(beats)%2))
		strike(notes[4+random.IntN(5)], at, 0.08, 0.8)
		strike(notes[4+random.IntN(5)], off, 0.07, 0.5)
		beats, at = append(beats, at), at+period
	}
	return sound, beats
}

// WAV returns the sound as a file.
func (s Sound) WAV() []byte {
	size := func(n int) []byte { return binary.LittleEndian.AppendUint32(nil, uint32(n)) }
	const floats, oneChannel, bytesAndBits = "\x03\x00", "\x01\x00", "\x04\x00\x20\x00"
	header := slices.Concat([]byte("RIFF"), size(36+4*len(s)), []byte("WAVEfmt "), size(16), []byte(floats+oneChannel),
		size(soundRate), size(4*soundRate), []byte(bytesAndBits+"data"), size(4*len(s)))
	file, _ := binary.Append(header, binary.LittleEndian, []float32(s)) // floats have a fixed size
	return file
}

// Nearest returns how much later a moment is than the nearest of some others, which are in order.
func Nearest(moments []float64, moment float64) float64 {
	i, _ := slices.BinarySearch(moments, moment)
	before, after := moment-moments[max(0, i-1)], moment-moments[min(i, len(moments)-1)]
	if math.Abs(before) < math.Abs(after) {
		return before
	}
	return after
}
