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
)

// A format's decoders are called directly: image.Decode would take whichever
// BMP reader was registered first, and a TIFF reader that can hang.
type format struct {
	name   string
	magic  *regexp.Regexp
	config func(io.Reader) (image.Config, error)
	decode func(io.Reader) (image.Image, error) // nil if the format is refused
	exif   imagemeta.ImageFormat
	icc    func(io.Reader) (*meta.Data, error)
}

// magic compiles a pattern for a file's first bytes, in hexadecimal.
func magic(pattern string) *regexp.Regexp { return regexp.MustCompile("^(" + pattern + ")") }

var formats = []format{
	{name: "BMP", magic: magic("424d"), config: gobmp.DecodeConfig, decode: decodeBMP},
	{"PNG", magic("89504e47"), png.DecodeConfig, png.Decode, imagemeta.PNG, pngmeta.ExtractMetadata},
	{"JPEG", magic("ffd8ff"), jpeg.DecodeConfig, jpeg.Decode, imagemeta.JPEG, jpegmeta.ExtractMetadata},
	{name: "GIF", magic: magic("47494638"), config: gif.DecodeConfig, decode: decodeGIF},
	{name: "animated WebP", magic: magic("52494646.{8}5745425056503858.{9}[2367abef]")},
	{"WebP", magic("52494646.{8}57454250"), webp.DecodeConfig, decodeWebP, imagemeta.WebP, webpmeta.ExtractMetadata},
	{name: "PGM", magic: magic("503[25](09|0a|0d|20|23)"), config: netpbmConfig, decode: decodeNetpbm},
	{name: "PPM", magic: magic("503[36](09|0a|0d|20|23)"), config: netpbmConfig, decode: decodeNetpbm},
	{name: "TIFF", magic: magic("49492[ab]00|4d4d002[ab]")},
	{name: "AVIF", magic: magic(".{8}66747970(.{8})*617669(66|73)")},
	{name: "HEIC", magic: magic(".{8}66747970(6865|6d[67][93]66)")},
	{name: "SVG", magic: magic("3c737667|3c3f786d6c")},
}

var extensions = strings.Fields(".bmp .dib .png .jpg .jpeg .jpe .jfif .gif .webp .pgm .ppm .pnm .tif .tiff .heic .heif .avif")

// LikelyName reports whether a file found in a folder is worth opening: it has
// no extension, or that of a picture, be it one that is refused.
func LikelyName(name string) bool {
	extension := strings.ToLower(filepath.Ext(name))
	return extension == "" || slices.Contains(extensions, extension)
}

func identify(content io.Reader) (format, error) {
	start, err := io.ReadAll(io.LimitReader(content, 32))
	if err != nil {
		return format{}, err
	}
	digits := hex.EncodeToString(start)
	for _, f := range formats {
		if f.magic.MatchString(digits) {
			if f.decode == nil {
				return f, fmt.Errorf("%s is not supported: convert it to JPEG or PNG, for example with GIMP or ImageMagick", f.name)
			}
			return f, nil
		}
	}
	return format{}, errors.New("not a picture: fxdemo reads BMP, PNG, JPEG, GIF, WebP, PGM and PPM")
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
