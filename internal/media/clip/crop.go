package clip

import (
	"image"
	"io"

	"github.com/fxdemo/fxdemo/internal/media/boxes"
)

// statedCrop returns the part of a video that its container keeps, which ffmpeg
// before 7.1 ignores, and whether the container also states that part's shape.
func statedCrop(content *io.SectionReader, size image.Point) (kept image.Rectangle, shaped bool) {
	whole := image.Rectangle{Max: size}
	if settings := matroskaVideo(content); settings != nil {
		const bottom, top, left, right, displayWidth = 0x54aa, 0x54bb, 0x54cc, 0x54dd, 0x54b0
		kept.Min = image.Pt(settings[left], settings[top])
		kept.Max = size.Sub(image.Pt(settings[right], settings[bottom]))
		if kept.Empty() {
			return whole, false
		}
		return kept, settings[displayWidth] > 0
	}
	for track := range boxes.File(content).Find("moov").Children() {
		if handler := track.Find("mdia", "hdlr").Skip(8).Fields(); len(handler) < 4 || string(handler[:4]) != "vide" {
			continue
		}
		const beforeEntries, beforeExtensions = 8, 78
		for entry := range track.Find("mdia", "minf", "stbl", "stsd").Skip(beforeEntries).Children() {
			return boxes.Aperture(entry.Skip(beforeExtensions).Find("clap"), size), false
		}
	}
	return whole, false
}
