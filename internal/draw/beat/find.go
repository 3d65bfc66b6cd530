package beat

import (
	"cmp"
	"math"
	"math/cmplx"
	"slices"
	"time"
)

// In this file, places and periods are in hops.

const (
	bar   = 4 // beats
	slack = 3 // how far a sound's start may be from its beat
)

// A Rhythm is the beats of one song.
type Rhythm struct {
	Beats  []time.Duration // while it sounds
	BPM    float64         // on average
	Steady bool            // or else they are only a guess
}

// Rhythm finds the beats of all that was added. If it is given a tempo, it only finds where they fall.
func (o *Onsets) Rhythm(bpm float64) Rhythm {
	a, r := o.accents(), Rhythm{BPM: bpm, Steady: true}
	first, end := o.sounding()
	var beats []float64
	if bpm > 0 {
		period := 60 * hopRate / bpm
		phase, _ := a.bestPhase(period)
		beats = a.evenly(phase, period)
	} else {
		beats = a.track(first)
		period := (beats[len(beats)-1] - beats[0]) / float64(len(beats)-1)
		// Beats that are fitted to chance have accents of under 1, and more in a short sound.
		length := float64(max(1, end-first))
		r.BPM = 60 * hopRate / period
		r.Steady = length > bar*period && a.sum(beats)*period/length > 0.9+3.5/math.Sqrt(length/hopRate)
	}
	beats = slices.DeleteFunc(beats, func(place float64) bool {
		return place < float64(first-slack) || place > float64(end-slack)
	})
	// An opening that has no beat of its own is counted back in whole bars.
	entry := max(0, slices.IndexFunc(beats, func(place float64) bool { return a.at(place) > 1 }))
	for _, place := range beats[entry%bar:] {
		r.Beats = append(r.Beats, max(0, timeOf(place)))
	}
	return r
}

// track returns the beats of a song that starts to sound at a hop. It follows the half beats too, or a passage
// that stresses those would pull it off the beat, and only then asks which are which.
func (a accents) track(first int) []float64 {
	places, each := a.follow(a.periods()), 2
	if phase, period, straight := a.straighten(places); straight {
		places, each = a.evenly(phase, period), 4
	}
	sets, weights := make([][]float64, each), slices.Repeat([]float64{1}, each)
	for i, place := range places {
		sets[i%each] = append(sets[i%each], place)
		if math.Abs(place-float64(first)) < 2*slack { // most songs start on a beat
			weights[i%each] = 1.5
		}
	}
	best := 0
	for i := range sets {
		if weights[i]*a.sum(sets[i]) > weights[best]*a.sum(sets[best]) {
			best = i
		}
	}
	return sets[best]
}

// straighten returns the even quarter beats on which nearly all of some half beats fall, if there are any. The
// beats of a song that was played to a click are then exact, through its rests and its syncopations.
func (a accents) straighten(halves []float64) (phase, period float64, straight bool) {
	const tries, within, near, nearlyAll = 1000, 0.005, 1.5, 0.88
	usual, strongest := (halves[len(halves)-1]-halves[0])/float64(len(halves)-1)/2, -1.0
	for try := range tries {
		quarter, sum := usual*(1+within*(2*float64(try)/tries-1)), 0i
		for _, place := range halves {
			sum += cmplx.Rect(max(0, a.at(place)), 2*math.Pi*place/quarter)
		}
		if cmplx.Abs(sum) > strongest {
			phase, period, strongest = cmplx.Phase(sum)/(2*math.Pi)*quarter, quarter, cmplx.Abs(sum)
		}
	}
	var on, all float64
	for _, place := range halves {
		weight := max(0, a.at(place))
		if all += weight; math.Abs(math.Remainder(place-phase, period)) < near {
			on += weight
		}
	}
	return phase, period, on > nearlyAll*all
}

// evenly returns places that reach past both ends.
func (a accents) evenly(phase, period float64) (places []float64) {
	for i := -bar; i < bar+int(float64(len(a))/period); i++ {
		places = append(places, phase+float64(i)*period)
	}
	return places
}

// bestPhase returns the start of the even places that have the strongest accents, and the sum of those.
func (a accents) bestPhase(period float64) (phase, strongest float64) {
	for start := 0.0; start < period; start++ {
		var sum float64
		for place := start; place < float64(len(a)); place += period {
			sum += a.at(place)
		}
		if sum > strongest {
			phase, strongest = start, sum
		}
	}
	return phase, strongest
}

// periods returns the range of the beat's length. Each piece of the song scores each tempo, and a path through
// those scores pays for drifting.
func (a accents) periods() (shortest, longest float64) {
	const (
		slowest, usual, fastest = 60.0, 120.0, 200.0 // in beats a minute
		octave, leap, margin    = 180, 8, 4          // in steps of tempo
		piece                   = 8 * hopRate
	)
	type path struct {
		family, own float64 // the score with half and twice the tempo, and without
		low, high   int
	}
	period := func(step int) float64 { return 60 * hopRate / fastest * math.Exp2(float64(step)/octave) }
	count := int(math.Log2(fastest/slowest) * octave)
	paths, next, scores := make([]path, count), make([]path, count), make([]float64, count+2*octave)
	for i := range paths {
		paths[i] = path{low: i, high: i}
	}
	for part := range slices.Chunk(a, piece) {
		for i := range scores {
			_, sum := part.bestPhase(period(i - octave))
			scores[i] = sum * period(i-octave) / piece
		}
		for i := range next {
			best := paths[i]
			for from := max(0, i-leap); from <= min(count-1, i+leap); from++ {
				p, steps := paths[from], math.Abs(float64(from-i))
				if p.family -= 0.06 * steps * (steps + 2); p.family > best.family {
					best = p
				}
			}
			family := scores[i] + scores[i+octave] + scores[i+2*octave]
			next[i] = path{best.family + family, best.own + scores[i+octave], min(best.low, i), max(best.high, i)}
		}
		paths, next = next, paths
	}
	likely := func(p path) float64 {
		octaves := math.Log2(60 * hopRate / period((p.low+p.high)/2) / usual)
		return math.Exp(-0.55 * octaves * octaves)
	}
	// By its own score alone, two thirds of the tempo can win. So the family is chosen first, and then its member.
	best := slices.MaxFunc(paths, func(p, q path) int {
		return cmp.Compare(p.family*math.Sqrt(likely(p)), q.family*math.Sqrt(likely(q)))
	})
	for i := slices.Index(paths, best) % octave; i < count; i += octave {
		if paths[i].own*likely(paths[i]) > best.own*likely(best) {
			best = paths[i]
		}
	}
	return period(best.low - margin), period(best.high + margin)
}

// follow returns the half beats that have the strongest accents for the least change of pace, by the Viterbi
// algorithm. A state is a bar: where it ends, and how long it is.
func (a accents) follow(shortest, longest float64) (halves []float64) {
	const leap = 4 // from one bar's length to the next's
	least := int(bar * shortest)
	lengths := int(bar*longest) + 2 - least
	kept, ends := least+lengths, len(a)+least+lengths
	scores, changes := make([]float64, kept*lengths), make([]int8, ends*lengths)
	end, length, top := 0, 0, math.Inf(-1)
	for e := range ends {
		for l := range lengths {
			start, score := e-least-l, 0.0
			if start > 0 {
				before := scores[start%kept*lengths:]
				score = before[l]
				for from := max(0, l-leap); from <= min(lengths-1, l+leap); from++ {
					if s := before[from] - float64((from-l)*(from-l)); s > score {
						score, changes[e*lengths+l] = s, int8(from-l)
					}
				}
			}
			for half := range 2 * bar {
				score += a.at(float64(start) + float64(half*(least+l))/(2*bar))
			}
			if scores[e%kept*lengths+l] = score; e > len(a) && score > top {
				end, length, top = e, l, score
			}
		}
	}
	for end > 0 {
		start := end - least - length
		for half := 2*bar - 1; half >= 0; half-- {
			halves = append(halves, float64(start)+float64(half*(end-start))/(2*bar))
		}
		end, length = start, length+int(changes[end*lengths+length])
	}
	slices.Reverse(halves)
	return halves
}
