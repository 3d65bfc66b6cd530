// Package picture reads pictures as people have them, and fits them to a stage
// upright, opaque and in sRGB.
package picture

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/jpeg"
	"io"
	"os"
	"strings"

	"github.com/kovidgoyal/imaging/prism/meta/icc"

	"github.com/fxdemo/fxdemo/internal/host/child"
	"github.com/fxdemo/fxdemo/internal/host/disk"
	"github.com/fxdemo/fxdemo/internal/host/memory"
	"github.com/fxdemo/fxdemo/internal/host/transient"
)

// The size of the largest picture that is decoded.
const (
	MaxPixels = 250_000_000
	MaxSide   = 100_000
)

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
	lean    image.Point  // of the part that Cover keeps, from the middle of the upright picture
}

// Probe reads only a picture's header. Its errors name the file.
func Probe(path string) (Header, error) {
	return read(path, func(f *file) (Header, error) { return f.Header, nil })
}

// Load decodes all of a picture, known by its content, with the same values on
// every machine if Go can read its format. Its errors name the file.
func Load(path string) (*Picture, error) {
	return read(path, func(f *file) (*Picture, error) {
		if f.format.decode == nil {
			f.exact = true
			return f.shrink(context.Background(), f.Size)
		}
		return f.decode()
	})
}

// Decode is Load for a file's content, in a format that Go can read.
func Decode(name string, content []byte) (*Picture, error) {
	return readFrom(name, &file{data: bytes.NewReader(content), length: int64(len(content))},
		func(f *file) (*Picture, error) {
			if f.format.decode == nil {
				return nil, fmt.Errorf("%s can be read only from a disk: convert it to PNG", f.Format)
			}
			return f.decode()
		})
}

// Open decodes a picture for showing, with enough pixels to cover an area if it
// has them. Photos go through vips, if it is installed. Its errors name the file.
func Open(ctx context.Context, path string, cover image.Point) (*Picture, error) {
	return read(path, func(f *file) (*Picture, error) { return f.open(ctx, cover) })
}

// Preview is Open for a thumbnail, which need not be exact. So it also leaves to
// vips a large PNG, which Go would hold whole in memory.
func Preview(ctx context.Context, path string, cover image.Point) (*Picture, error) {
	const smallPNG = 4_000_000 // pixels
	return read(path, func(f *file) (*Picture, error) {
		f.format.photo = f.format.photo || f.Format == "PNG" && f.Size.X*f.Size.Y > smallPNG
		return f.open(ctx, cover)
	})
}

// Vet checks that a file's header and ending are those of a picture that Open
// accepts. It decodes only a file that leaves it in doubt.
func Vet(ctx context.Context, path string) error {
	_, err := read(path, func(f *file) (*Picture, error) {
		if f.format.ending(f.content()) == whole && (f.Format != "JPEG" || f.plainJPEG() || haveVips()) {
			return nil, nil
		}
		return f.open(ctx, image.Pt(1, 1))
	})
	return err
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
// included, and with no colour profile applied. After Open it may be shrunk.
func (p *Picture) Values() image.Image {
	if p.orientation > 1 {
		return upright{p.stored, p.orientation}
	}
	return p.stored
}

// A file is open, and has the header of a picture within the limits.
type file struct {
	Header
	format format
	data   io.ReaderAt
	opened *os.File // for vips; nil if it is in memory
	length int64
	exact  bool // it is wanted whole, with its values as stored
}

func (f *file) content() *io.SectionReader { return io.NewSectionReader(f.data, 0, f.length) }

func read[T any](path string, use func(*file) (T, error)) (none T, _ error) {
	opened, length, err := disk.Open(path)
	if err != nil {
		return none, disk.Error(path, err)
	}
	defer opened.Close()
	return readFrom(path, &file{data: opened, opened: opened, length: length}, use)
}

func readFrom[T any](path string, f *file, use func(*file) (T, error)) (result T, err error) {
	defer func() {
		if failure := recover(); failure != nil {
			err = fmt.Errorf("damaged file: the decoder failed: %v", failure)
		}
		if err != nil {
			err = disk.Error(path, err)
		}
	}()
	f.format, err = identify(f.content())
	if err != nil {
		return result, err
	}
	size, err := f.format.size(f.content())
	switch {
	case err != nil:
		return result, f.format.explain(err)
	case size.X <= 0 || size.Y <= 0:
		return result, fmt.Errorf("damaged %s: it has no pixels", f.format.name)
	case size.X > MaxPixels/size.Y:
		return result, fmt.Errorf("%dx%d is too large: the limit is %d megapixels", size.X, size.Y, MaxPixels/1_000_000)
	case max(size.X, size.Y) > MaxSide:
		return result, fmt.Errorf("%dx%d is too large: the limit is %d pixels a side", size.X, size.Y, MaxSide)
	}
	f.Format, f.orientation = f.format.name, f.format.orientation(f.content())
	f.Size = f.orientation.Turned(size)
	return use(f)
}

func (f *file) open(ctx context.Context, cover image.Point) (*Picture, error) {
	if f.format.photo && haveVips() {
		return f.shrink(ctx, cover)
	}
	p, err := f.decode()
	if err != nil && f.Format == "JPEG" && f.format.ending(f.content()) != early {
		err = transient.Mark(fmt.Errorf("%w (vips reads more kinds of JPEG: %s)", err, child.Installer("libvips-tools", "")))
	}
	return p, err
}

// plainJPEG reports whether image/jpeg knows the file's kind.
func (f *file) plainJPEG() bool {
	_, err := jpeg.DecodeConfig(f.content())
	return err == nil && hasHuffmanTables(f.content())
}

func (f *file) decode() (*Picture, error) {
	if err := memory.Check(8 * int64(f.Size.X) * int64(f.Size.Y)); err != nil {
		return nil, transient.Mark(err)
	}
	stored, err := f.format.decode(f.format.essentials(f.content()))
	if err != nil {
		return nil, f.format.explain(err)
	}
	p := &Picture{Header: f.Header, stored: stored, profile: f.format.profile(f.content())}
	if _, isCMYK := stored.(*image.CMYK); isCMYK { // shrinking would lose the inks
		p.stored, p.profile = toSRGB(stored, p.profile), nil
	}
	return p, nil
}
