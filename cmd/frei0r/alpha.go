package main

import (
	"encoding/binary"
	"time"

	"github.com/fxdemo/fxdemo/internal/compute/pixels"
)

// opaque reports whether every pixel of a frame is.
func opaque(frame []uint8) bool {
	all := ^uint64(0)
	for ; len(frame) >= 32; frame = frame[32:] {
		all &= binary.LittleEndian.Uint64(frame) & binary.LittleEndian.Uint64(frame[8:]) &
			binary.LittleEndian.Uint64(frame[16:]) & binary.LittleEndian.Uint64(frame[24:])
	}
	for ; len(frame) >= 4; frame = frame[4:] {
		all &= uint64(frame[3])<<24 | 0xff<<56
	}
	return uint8(all>>24&(all>>56)) == 0xff
}

// drawTranslucent mixes premultiplied colours, so that those of clear pixels do not
// bleed. Where the transition draws only opaque pixels, it is drawn twice, with
// both frames over black and over white.
func (m *mixer) drawTranslucent(dst, from, to []uint8, elapsed time.Duration) {
	if m.scratch[0] == nil {
		m.scratch = [3][]uint8{make([]uint8, len(dst)), make([]uint8, len(dst)), make([]uint8, len(dst))}
	}
	first, second, overWhite := m.scratch[0], m.scratch[1], m.scratch[2]
	if m.mixesAlpha {
		premultiply(first, from)
		premultiply(second, to)
		m.draw(dst, first, second, elapsed)
	} else {
		flatten(first, from, 255)
		flatten(second, to, 255)
		m.draw(overWhite, first, second, elapsed)
		flatten(first, from, 0)
		flatten(second, to, 0)
		m.draw(dst, first, second, elapsed)
		pixels.RecoverAlpha(dst, overWhite)
	}
	pixels.Unpremultiply(dst, nil)
}

func premultiply(dst, src []uint8) {
	for i := 0; i < len(src); i += 4 {
		binary.LittleEndian.PutUint32(dst[i:], premultiplied(binary.LittleEndian.Uint32(src[i:])))
	}
}

// flatten lays src over a grey.
func flatten(dst, src []uint8, grey uint32) {
	for i := 0; i < len(src); i += 4 {
		pixel := premultiplied(binary.LittleEndian.Uint32(src[i:]))
		binary.LittleEndian.PutUint32(dst[i:], (pixel+(255-pixel>>24)*grey/255*0x010101)|0xff<<24)
	}
}

func premultiplied(pixel uint32) uint32 {
	alpha := pixel >> 24
	if alpha == 255 {
		return pixel
	}
	scaled := func(shift int) uint32 { return (pixel>>shift&255*alpha + 127) / 255 << shift }
	return scaled(0) | scaled(8) | scaled(16) | alpha<<24
}
