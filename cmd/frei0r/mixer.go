package main

import (
	"fmt"
	"image"
	"io"
	"math"
	"os"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/fxdemo/fxdemo/internal/compute/kernel"
	core "github.com/fxdemo/fxdemo/internal/draw/transition"
	"github.com/fxdemo/fxdemo/internal/host/service"
	"github.com/fxdemo/fxdemo/sdlfade/transition"
)

const (
	crossfade = "builtin:crossfade"

	// total stands for a position of 1. Many numbers divide it, so that a frame's
	// share of a mix is most often a whole number of its parts.
	total = 720720 * time.Millisecond
)

// A mixer draws the transition that a text names, on frames of one size with
// straight alpha. Whatever goes wrong, it draws a crossfade and says why.
type mixer struct {
	size       image.Point
	text       string
	opened     bool                   // the text has been read
	transition *transition.Transition // nil if it was no good
	mixesAlpha bool                   // the transition treats alpha as it does a colour

	frames  [3]image.RGBA // of a draw
	scratch [3][]uint8    // for frames that are not opaque
}

// choose sets the text, and reports whether it has changed. Hosts set it before every frame.
func (m *mixer) choose(text string) bool {
	if text == m.text {
		return false
	}
	m.text, m.opened, m.transition = text, false, nil
	return true
}

// colonKey matches ",KEY:", which stands for ",KEY=". MLT takes any text with = in it
// for keyframes, and frees such a text while its other threads are still reading it.
var colonKey = regexp.MustCompile(`(,\s*[A-Za-z_][\w.\[\]]*\s*):`)

func (m *mixer) open() {
	text := colonKey.ReplaceAllString(strings.TrimSpace(m.text), "$1=")
	if text == "" {
		text = crossfade
	}
	var err error
	m.opened = true
	m.transition, err = transition.New(text, m.size.X, m.size.Y)
	if err != nil {
		m.fail(err)
	}
	spec, err := core.Parse(text) // if only this fails, the whole text is a file's name
	m.mixesAlpha = err != nil || spec.HasSchema() && !spec.ShowsBackground()
}

// mix fills dst, which may be one of the other two.
func (m *mixer) mix(dst, from, to []uint8, position float64) {
	if position >= 1 {
		copy(dst, to)
		return
	}
	if !(position > 0) { // or it is not a number
		copy(dst, from)
		return
	}
	elapsed := time.Duration(math.Round(position * float64(total)))
	defer func() {
		if failure := recover(); failure != nil { // it would end the editor, and lose its work
			m.fail(fmt.Errorf("transition %q: %v", m.text, failure))
			plainCrossfade(dst, from, to, elapsed)
		}
	}()
	if !m.opened {
		m.open()
	}
	// Looking for alpha costs as much as a wipe, and one frame is quicker to search than two.
	searchAfter := m.mixesAlpha && &dst[0] != &from[0] && &dst[0] != &to[0]
	if searchAfter || opaque(from) && opaque(to) {
		m.draw(dst, from, to, elapsed)
		if !searchAfter || opaque(dst) {
			return
		}
	}
	m.drawTranslucent(dst, from, to, elapsed)
}

func (m *mixer) draw(dst, from, to []uint8, elapsed time.Duration) {
	if m.transition != nil {
		defer clear(m.frames[:]) // they are the host's
		for i, pix := range [...][]uint8{dst, from, to} {
			m.frames[i] = image.RGBA{Pix: pix, Stride: 4 * m.size.X, Rect: image.Rectangle{Max: m.size}}
		}
		err := m.transition.Draw(&m.frames[0], &m.frames[1], &m.frames[2], elapsed, total)
		if err == nil {
			return
		}
		m.fail(err)
	}
	plainCrossfade(dst, from, to, elapsed)
}

// plainCrossfade gives the bytes of builtin:crossfade, at any size, and cannot fail.
func plainCrossfade(dst, from, to []uint8, elapsed time.Duration) {
	kernel.MixEvenly(dst, from, to, uint8(min(255, (512*(total-elapsed)/total+1)/2)))
}

var (
	stderr   io.Writer = os.Stderr
	reported sync.Map  // the lines written, since each of the host's threads meets the same fault
)

func (m *mixer) fail(err error) {
	m.transition = nil
	reason, _, _ := strings.Cut(err.Error(), service.Continuation)
	line := "fxdemo: " + strings.Join(strings.Fields(reason), " ") + "; drawing a crossfade"
	if number, _, _ := strings.Cut(m.text, ","); isNumber(number) {
		line += ". MLT takes what comes before = for a keyframe: write KEY:VALUE"
	}
	if _, again := reported.LoadOrStore(line, true); !again {
		_, _ = fmt.Fprintln(stderr, line)
	}
}

func isNumber(text string) bool {
	_, err := strconv.ParseFloat(text, 64)
	return err == nil
}
