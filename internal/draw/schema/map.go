package schema

import (
	"encoding/binary"
	"image"
)

// Map returns a schema as video editors take one, or nil if it is flat. Dark goes
// first there, and their edge crosses every level from black to white, where the
// smooth law's crosses only those that the schema has.
func Map(s *image.Gray16) *image.Gray16 {
	darkest, brightest := uint16(white), uint16(0)
	for y := range s.Rect.Dy() {
		for row := s.Pix[y*s.Stride:][:2*s.Rect.Dx()]; len(row) >= 2; row = row[2:] {
			l := binary.BigEndian.Uint16(row)
			darkest, brightest = min(darkest, l), max(brightest, l)
		}
	}
	if darkest == brightest {
		return nil
	}
	spread := uint32(brightest - darkest)
	return generate(s.Rect.Size(), func(x, y int) uint16 {
		return uint16((uint32(brightest-level(s, x, y))*white + spread/2) / spread)
	})
}
