// Package picture reads pictures as people have them, and fits them to a stage
// upright, opaque and in sRGB.
package picture

import (
	"errors"
	"fmt"
	"image"
	"io"
	"io/fs"
	"os"
	"strings"

	"github.com/kovidgoyal/imaging/prism/meta/icc"
)

// MaxPixels is the size of the largest picture that is decoded.
const MaxPixels = 250_000_000

// A Header is what a picture says of itself before it is decoded.
type Header struct {
	Format string
	Size   image.Point // once upright

	orientation Orientation
}

// A Picture is a decoded file.
type Picture struct {
	Header
	stored  image.Image  // neither turned nor converted: both are cheaper once shrunk
	profile *icc.Profile // nil for sRGB
}

// Probe reads only a picture's header. Its errors name the file.
func Probe(path string) (Header, error) {
	p, err := read(path, false)
	return p.Header, err
}

// Load decodes a picture, known by its content. Its errors name the file.
func Load(path string) (*Picture, error) {
	p, err := read(path, true)
	if err != nil {
		return nil, err
	}
	return &p, nil
}

// FromImage returns a picture of img, which is taken to be upright and in sRGB.
func FromImage(img image.Image) *Picture {
	return &Picture{Header: Header{Size: img.Bounds().Size()}, stored: img}
}

// Sample decodes a BMP file that is built into the program.
func Sample(content string) *Picture {
	img, err := decodeBMP(strings.NewReader(content))
	if err != nil {
		panic(err) // the build itself is broken
	}
	return FromImage(img)
}

// Values returns the upright picture with its values as stored, 16 bits
// included, and with no colour profile applied.
func (p *Picture) Values() image.Image {
	if p.orientation > 1 {
		return upright{p.stored, p.orientation}
	}
	return p.stored
}

// FileError returns err as "path: cause", without the system call's name.
func FileError(path string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("%s: %w", path, err)
}

func read(path string, pixels bool) (p Picture, err error) {
	defer func() {
		if failure := recover(); failure != nil {
			err = fmt.Errorf("damaged file: the decoder failed: %v", failure)
		}
		if err != nil {
			err = FileError(path, err)
		}
	}()
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return p, err
	case info.IsDir():
		return p, errors.New("is a folder, not a picture")
	case !info.Mode().IsRegular(): // opening a pipe would wait for ever
		return p, errors.New("is not a regular file")
	case info.Size() == 0:
		return p, errors.New("the file is empty")
	}
	file, err := os.Open(path)
	if err != nil {
		return p, err
	}
	defer file.Close()
	content := func() *io.SectionReader { return io.NewSectionReader(file, 0, info.Size()) }

	format, err := identify(content())
	if err != nil {
		return p, err
	}
	config, err := format.config(format.essentials(content()))
	switch {
	case err != nil:
		return p, format.explain(err)
	case config.Width <= 0 || config.Height <= 0:
		return p, fmt.Errorf("damaged %s: it has no pixels", format.name)
	case config.Width > MaxPixels/config.Height:
		return p, fmt.Errorf("%dx%d is too large: the limit is %d megapixels", config.Width, config.Height, MaxPixels/1_000_000)
	}
	p.Format, p.orientation = format.name, format.orientation(content())
	p.Size = p.orientation.Turned(image.Pt(config.Width, config.Height))
	if pixels {
		if p.stored, err = format.decode(format.essentials(content())); err != nil {
			return p, format.explain(err)
		}
		p.profile = format.profile(content())
		if _, isCMYK := p.stored.(*image.CMYK); isCMYK { // shrinking would lose the inks
			p.stored, p.profile = toSRGB(p.stored, p.profile), nil
		}
	}
	return p, nil
}

// A Stamp tells one version of a file from the next. A missing file's is zero.
type Stamp struct {
	size, modified int64
	mode           fs.FileMode
}

// StampOf returns the stamp of a file as it is now.
func StampOf(path string) Stamp {
	info, err := os.Stat(path)
	if err != nil {
		return Stamp{}
	}
	return Stamp{info.Size(), info.ModTime().UnixNano(), info.Mode()}
}
