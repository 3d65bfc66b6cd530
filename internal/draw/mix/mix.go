// Package mix turns cues into what is heard at a time. It opens no file and reads
// no clock, and the same mixer feeds an exported video and the speaker.
package mix

import (
	"cmp"
	"encoding/binary"
	"math"
	"time"
)

// BlockSize is how many frames are mixed at a time: 10 ms.
const BlockSize = Rate / 100

const (
	// ceiling is 1 dB under full scale, since encoders overshoot.
	ceiling = 0.89
	// recovery lets the limiter's gain rise by 40 dB a second. Much slower, and a few drums would hold a whole
	// song under the loudness that it was brought to.
	recovery = 1.047
	// duckDepth is how far music drops under other sound, in decibels.
	duckDepth = 12
	// The ducking follows a fade. At a cut, it takes this many blocks to go down and up.
	duckAttack, duckRelease = 20, 60
)

// A Block is what one Mix makes.
type Block [BlockSize]Frame

// FrameBytes is how much Append writes for a frame.
const FrameBytes = 8

// Append adds a block to data, as little-endian 32-bit floats.
func (b *Block) Append(data []byte) []byte {
	for _, frame := range b {
		data = binary.LittleEndian.AppendUint32(data, math.Float32bits(frame[0]))
		data = binary.LittleEndian.AppendUint32(data, math.Float32bits(frame[1]))
	}
	return data
}

// Levels are the gains of the music and of everything else.
type Levels struct{ Music, Clips float64 }

// A Mixer mixes one block after another. Its zero value starts from silence.
//
// It always mixes one block more than it returns, and the next Mix fades from
// that block to its own. Where nothing has changed the two are the same. Where
// something has, be it a level, a cut, a seek or a decoder that is late, the
// change is spread over the block and cannot click.
type Mixer struct {
	ahead     Block
	limit     float64 // the limiter's gain, or 0 before the first Mix
	ducked    float64 // from 0 to 1
	sum, read [2 * BlockSize]Frame
	out       Block
}

// Mix returns the block that starts at a frame of the show, which is the mixer's
// own until the next call. A source that fails is left out, and its error returned.
func (m *Mixer) Mix(at int64, cues []Cue, levels Levels) (*Block, error) {
	failure := m.add(at, cues, levels)
	// Both blocks keep under the ceiling, so every blend of them does.
	before := cmp.Or(m.limit, 1)
	m.limit = min(1, before*recovery, ceiling/float64(Peak(m.sum[:])))
	from, to := float32(before), float32(m.limit)
	for i := range m.out {
		progress := float32(i+1) / BlockSize
		for side, old := range m.ahead[i] {
			old *= from
			m.out[i][side] = old + (m.sum[i][side]*to-old)*progress
		}
	}
	m.ahead = Block(m.sum[BlockSize:])
	return &m.out, failure
}

// add sums the cues over two blocks, as loud as they are at the end of the first.
func (m *Mixer) add(at int64, cues []Cue, levels Levels) (failure error) {
	t := Duration(at+BlockSize) - 1
	levels.Music *= m.duck(t, cues)
	clear(m.sum[:])
	for _, cue := range cues {
		presence, from := cue.presence(t), at-Frames(cue.Start)
		if presence == 0 || from < 0 {
			continue
		}
		ok, err := cue.Source.Read(m.read[:], from)
		failure = cmp.Or(failure, err)
		if !ok {
			continue
		}
		level := levels.Clips
		if cue.Music {
			level = levels.Music
		}
		level *= math.Pow(10, cue.Gain/20)
		gain := float32(level * math.Sin(presence*math.Pi/2)) // two sounds that cross keep their power
		for i, frame := range m.read {
			m.sum[i][0] += gain * frame[0]
			m.sum[i][1] += gain * frame[1]
		}
	}
	return failure
}

// duck moves the ducking on by a block, and returns the music's gain.
func (m *Mixer) duck(t time.Duration, cues []Cue) float64 {
	wanted := 0.0
	for _, cue := range cues {
		if !cue.Music {
			wanted += cue.presence(t)
		}
	}
	m.ducked = min(max(wanted, m.ducked-1.0/duckRelease), m.ducked+1.0/duckAttack, 1)
	return math.Pow(10, -duckDepth*m.ducked/20)
}

// Peak returns the largest sample, whatever its sign.
func Peak(frames []Frame) (peak float32) {
	for _, frame := range frames {
		peak = max(peak, frame[0], -frame[0], frame[1], -frame[1])
	}
	return peak
}
