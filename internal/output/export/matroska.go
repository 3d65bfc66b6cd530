package export

import (
	"encoding/binary"
	"image"
	"math"
	"slices"
	"time"

	"github.com/fxdemo/fxdemo/internal/compute/timing"
	"github.com/fxdemo/fxdemo/internal/draw/mix"
)

// This file is as much of Matroska as it takes to send raw pictures and sound down one pipe, with their times.
// On two pipes, ffmpeg may wait for the one while the other is full.

// The IDs of the elements (RFC 9559).
const (
	idEBML, idDocType, idSegment, idInfo     = "\x1a\x45\xdf\xa3", "\x42\x82", "\x18\x53\x80\x67", "\x15\x49\xa9\x66"
	idTimestampScale, idTracks, idTrack      = "\x2a\xd7\xb1", "\x16\x54\xae\x6b", "\xae"
	idNumber, idType, idCodec, idDuration    = "\xd7", "\x83", "\x86", "\x23\xe3\x83"
	idLanguage                               = "\x22\xb5\x9c"
	idVideo, idWidth, idHeight, idFourCC     = "\xe0", "\xb0", "\xba", "\x2e\xb5\x24"
	idAudio, idFrequency, idChannels, idBits = "\xe1", "\xb5", "\x9f", "\x62\x64"
	idCluster, idTimestamp, idBlock          = "\x1f\x43\xb6\x75", "\xe7", "\xa3"
)

const (
	pictureTrack, soundTrack = 1, 2 // are also the numbers of their types
	unknownSize              = 1<<56 - 1
	largestBlock             = 1<<28 - 4 // that ffmpeg reads
)

// head returns the start of an element with so many bytes.
func head(id string, size uint64) []byte {
	return binary.BigEndian.AppendUint64([]byte(id), 1<<56|size)
}

func element(id string, parts ...[]byte) []byte {
	content := slices.Concat(parts...)
	return append(head(id, uint64(len(content))), content...)
}

func number(id string, n uint64) []byte { return binary.BigEndian.AppendUint64(head(id, 8), n) }

// streamHeader describes pictures in a format that a FourCC names, and perhaps the mixer's sound.
func streamHeader(size image.Point, fourCC string, rate timing.Rate, audible bool) []byte {
	track := func(kind uint64, codec string, settings ...[]byte) []byte {
		return element(idTrack, number(idNumber, kind), number(idType, kind), element(idCodec, []byte(codec)),
			element(idLanguage, []byte("und")), slices.Concat(settings...))
	}
	tracks := track(pictureTrack, "V_UNCOMPRESSED", number(idDuration, uint64(rate.Start(1))), element(idVideo,
		number(idWidth, uint64(size.X)), number(idHeight, uint64(size.Y)), element(idFourCC, []byte(fourCC))))
	if audible {
		tracks = append(tracks, track(soundTrack, "A_PCM/FLOAT/IEEE", element(idAudio,
			number(idFrequency, math.Float64bits(mix.Rate)), number(idChannels, 2), number(idBits, 32)))...)
	}
	return slices.Concat(element(idEBML, element(idDocType, []byte("matroska"))), head(idSegment, unknownSize),
		element(idInfo, number(idTimestampScale, uint64(time.Microsecond))), element(idTracks, tracks))
}

// blockHeader returns what comes before so many bytes of a track, which start at a moment.
func blockHeader(track byte, at time.Duration, size int) []byte {
	const keyFrame = 0x80
	rest := slices.Concat(number(idTimestamp, uint64(at.Round(time.Microsecond).Microseconds())),
		head(idBlock, uint64(4+size)), []byte{0x80 | track, 0, 0, keyFrame})
	return append(head(idCluster, uint64(len(rest)+size)), rest...)
}
