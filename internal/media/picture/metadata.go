package picture

import (
	"bufio"
	"bytes"
	"image"
	"io"
	"os"
	"time"

	"github.com/bep/imagemeta"
	"github.com/kovidgoyal/imaging"
	"github.com/kovidgoyal/imaging/prism/meta/icc"
	"golang.org/x/image/riff"
)

// Damaged metadata never costs the picture: everything here falls back to
// "upright" and "sRGB".

const tagTime = 2 * time.Second

// TagWalker returns what gives a picture's metadata to the handlers in its options.
func TagWalker(content *io.SectionReader) func(imagemeta.Options) {
	f, _ := formatOf(content)
	return func(options imagemeta.Options) { f.walkTags(content, options) }
}

func (f format) walkTags(content *io.SectionReader, options imagemeta.Options) {
	options.R, options.ImageFormat = io.NewSectionReader(content, 0, content.Size()), f.tags
	if f.tags == imagemeta.WebP && options.Sources == imagemeta.EXIF {
		options.R, options.ImageFormat = bytes.NewReader(exifOfWebP(options.R)), imagemeta.TIFF
	}
	options.R = timed{options.R, time.Now().Add(tagTime)}
	_, _ = imagemeta.Decode(options)
}

// timed stops a decoder that goes round in circles. imagemeta's own Timeout does
// the same from another goroutine, which costs a scan more than the decoding.
type timed struct {
	io.ReadSeeker
	deadline time.Time
}

func (t timed) Read(to []byte) (int, error) {
	if time.Now().After(t.deadline) {
		return 0, os.ErrDeadlineExceeded
	}
	return t.ReadSeeker.Read(to)
}

// exifOfWebP drops the JPEG's prefix that vips and others leave on it.
func exifOfWebP(content io.Reader) []byte {
	_, chunks, err := riff.NewReader(content)
	for err == nil {
		var id riff.FourCC
		var chunk io.Reader
		id, _, chunk, err = chunks.Next()
		if string(id[:]) == "EXIF" {
			exif, _ := io.ReadAll(io.LimitReader(chunk, 1<<20))
			return bytes.TrimPrefix(exif, []byte("Exif\x00\x00"))
		}
	}
	return nil
}

func (f format) orientation(content *io.SectionReader) Orientation {
	switch f.name {
	case "HEIC", "AVIF": // their tag only repeats what decoding does
		return Clockwise(0)
	case "TIFF":
		tags, _ := tiffTags(content)
		return Orientation(tags[tiffOrientation].last)
	}
	orientation := Clockwise(0)
	f.walkTags(content, imagemeta.Options{
		Sources: imagemeta.EXIF,
		ShouldHandleTag: func(tag imagemeta.TagInfo) bool {
			return tag.Tag == "Orientation" && tag.Namespace == "IFD0"
		},
		HandleTag: func(tag imagemeta.TagInfo) error {
			switch value := tag.Value.(type) {
			case uint16:
				orientation = Orientation(value)
			case uint32:
				orientation = Orientation(value)
			}
			return imagemeta.ErrStopWalking
		},
	})
	return orientation
}

func (f format) profile(content io.Reader) *icc.Profile {
	defer func() { _ = recover() }()
	if f.icc == nil {
		return nil
	}
	data, err := f.icc(bufio.NewReader(content))
	if err != nil || data == nil {
		return nil
	}
	profile, err := data.ICCProfile()
	if err != nil || profile == nil || profile.IsSRGB() {
		return nil
	}
	return profile
}

// toSRGB may convert img in place.
func toSRGB(img image.Image, profile *icc.Profile) (result image.Image) {
	defer func() {
		if recover() != nil {
			result = img
		}
	}()
	if profile != nil {
		if converted, err := imaging.ConvertToSRGB(profile, imaging.Relative, true, img); err == nil {
			return converted
		}
	}
	return img
}
