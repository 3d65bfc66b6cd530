package picture

import (
	"encoding/hex"
	"errors"
	"fmt"
	"image"
	"image/gif"
	"image/jpeg"
	"image/png"
	"io"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/bep/imagemeta"
	"github.com/jsummers/gobmp"
	"github.com/kovidgoyal/imaging/prism/meta"
	"github.com/kovidgoyal/imaging/prism/meta/jpegmeta"
	"github.com/kovidgoyal/imaging/prism/meta/pngmeta"
	"github.com/kovidgoyal/imaging/prism/meta/webpmeta"
	"golang.org/x/image/webp"

	"github.com/fxdemo/fxdemo/internal/host/child"
	"github.com/fxdemo/fxdemo/internal/host/transient"
)

// A format's decoders are called directly: image.Decode would take whichever
// BMP reader was registered first, and a TIFF reader that can hang.
type format struct {
	name   string
	magic  *regexp.Regexp
	size   func(*io.SectionReader) (image.Point, error) // nil if the format is refused
	ending func(*io.SectionReader) ending
	decode func(io.Reader) (image.Image, error) // nil if only vips reads it
	coded  coder
	photo  bool // vips reads it, if it is there
	tags   imagemeta.ImageFormat
	icc    func(io.Reader) (*meta.Data, error)
	loader string // vips's operation for it, if only vips reads it
	plugin string // the package with libheif's decoder for it
}

func (f format) isHEIF() bool { return f.plugin != "" }

// magic compiles a pattern for a file's first bytes, in hexadecimal.
func magic(pattern string) *regexp.Regexp { return regexp.MustCompile("^(" + pattern + ")") }

var formats = []format{
	{
		name: "BMP", magic: magic("424d"), size: sizeBy(gobmp.DecodeConfig), ending: bmpEnding,
		decode: decodeBMP, coded: allCoded,
	},
	{
		name: "PNG", magic: magic("89504e47"), size: pngSize, ending: endsWith("IEND\xae\x42\x60\x82"),
		decode: png.Decode, coded: pngCoded, tags: imagemeta.PNG, icc: pngmeta.ExtractMetadata,
	},
	{
		name: "JPEG", magic: magic("ffd8ff"), size: jpegSize, ending: jpegEnding,
		decode: jpeg.Decode, coded: jpegCoded, photo: true, tags: imagemeta.JPEG, icc: jpegmeta.ExtractMetadata,
	},
	{
		name: "GIF", magic: magic("47494638"), size: sizeBy(gif.DecodeConfig), ending: endsWith("\x00;"),
		decode: decodeGIF, coded: gifCoded,
	},
	{name: "animated WebP", magic: magic("52494646.{8}5745425056503858.{9}[2367abef]")},
	{
		name: "WebP", magic: magic("52494646.{8}57454250"), size: sizeBy(webp.DecodeConfig), ending: webpEnding,
		decode: decodeWebP, coded: webpCoded, photo: true, tags: imagemeta.WebP, icc: webpmeta.ExtractMetadata,
	},
	{
		name: "PGM", magic: magic("503[25](09|0a|0d|20|23)"), size: sizeBy(netpbmConfig), ending: netpbmEnding,
		decode: decodeNetpbm, coded: allCoded,
	},
	{
		name: "PPM", magic: magic("503[36](09|0a|0d|20|23)"), size: sizeBy(netpbmConfig), ending: netpbmEnding,
		decode: decodeNetpbm, coded: allCoded,
	},
	{
		name: "TIFF", magic: magic("49492[ab]00|4d4d002[ab]"), size: tiffSize, ending: tiffEnding,
		coded: tiffCoded, photo: true, tags: imagemeta.TIFF, loader: "tiffload_source",
	},
	{
		name: "AVIF", magic: magic(".{8}66747970(.{8})*617669(66|73)"), size: heifSize, ending: heifEnding,
		coded: heifCoded, photo: true, tags: imagemeta.AVIF, loader: "heifload_source", plugin: "libheif-plugin-dav1d",
	},
	{
		name: "HEIC", magic: magic(".{8}66747970(6865|6d[67][93]66)"), size: heifSize, ending: heifEnding,
		coded: heifCoded, photo: true, tags: imagemeta.HEIF, loader: "heifload_source", plugin: "libheif-plugin-libde265",
	},
	{
		name: "TGA", magic: magic(tgaMagic), size: sizeBy(tgaConfig), decode: decodeTGA, coded: allCoded,
		ending: endsWith("TRUEVISION-XFILE.\x00"),
	},
	{name: "SVG", magic: magic("3c737667|3c3f786d6c")},
}

func sizeBy(config func(io.Reader) (image.Config, error)) func(*io.SectionReader) (image.Point, error) {
	return func(content *io.SectionReader) (image.Point, error) {
		c, err := config(content)
		return image.Pt(c.Width, c.Height), err
	}
}

// pngSize sifts the file only if it must: a palette may come after damaged metadata.
func pngSize(content *io.SectionReader) (image.Point, error) {
	size, err := sizeBy(png.DecodeConfig)(content)
	if err != nil {
		c, err := png.DecodeConfig(format{name: "PNG"}.essentials(content))
		return image.Pt(c.Width, c.Height), err
	}
	return size, nil
}

var extensions = strings.Fields(".bmp .dib .png .jpg .jpeg .jpe .jfif .gif .webp .pgm .ppm .pnm .tif .tiff " +
	".heic .heif .hif .avif")

// LikelyName reports whether a file found in a folder is worth opening: it has
// no extension, or that of a picture, be it one that is refused.
func LikelyName(name string) bool {
	extension := strings.ToLower(filepath.Ext(name))
	return extension == "" || slices.Contains(extensions, extension)
}

// formatOf returns the format that a file starts like, or one with no name.
func formatOf(content io.ReaderAt) (format, error) {
	var start [32]byte
	n, err := content.ReadAt(start[:], 0)
	if err != nil && !errors.Is(err, io.EOF) {
		return format{}, err
	}
	digits := hex.EncodeToString(start[:n])
	for _, f := range formats {
		if f.magic.MatchString(digits) {
			return f, nil
		}
	}
	return format{}, nil
}

func identify(content io.ReaderAt) (format, error) {
	f, err := formatOf(content)
	switch {
	case err != nil:
	case f.name == "":
		err = errors.New("not a picture: fxdemo reads BMP, PNG, JPEG, GIF, WebP, HEIC, AVIF, TIFF, PGM and PPM")
	case f.size == nil:
		err = fmt.Errorf("%s is not supported: convert it to JPEG or PNG, for example with GIMP or ImageMagick", f.name)
	case f.decode == nil && !haveVips():
		err = transient.Mark(fmt.Errorf("%s needs %s, or convert the file to JPEG", f.name, child.Absent("vips")))
	}
	return f, err
}

// explain words a decoder's error. Each has its own way to report an early end.
func (f format) explain(err error) error {
	for _, sign := range []string{"EOF", "not enough", "short "} {
		if strings.Contains(err.Error(), sign) {
			return fmt.Errorf("truncated %s: the file ends before the picture does", f.name)
		}
	}
	return fmt.Errorf("damaged %s: %w", f.name, err)
}
