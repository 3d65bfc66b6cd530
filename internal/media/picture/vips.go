package picture

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"io"
	"math"
	"math/bits"
	"os"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/kovidgoyal/imaging/prism/meta/icc"
	"github.com/kovidgoyal/imaging/prism/meta/pngmeta"

	"github.com/fxdemo/fxdemo/internal/host/child"
	"github.com/fxdemo/fxdemo/internal/host/transient"
)

// vipsTime is how long a photo may take, for each 50 megapixels or part of them.
var vipsTime = 30 * time.Second

// mostKept is how many pixels of a panorama are kept, unless the stage is huge.
const mostKept = 12_000_000

func haveVips() bool {
	_, err := child.Find("vips")
	return err == nil
}

// covering returns the smallest size of a picture's shape that covers an area,
// or the picture's own if that is smaller.
func covering(size, area image.Point) image.Point {
	width, height := float64(size.X), float64(size.Y)
	most := max(mostKept, 4*float64(area.X)*float64(area.Y))
	scale := min(1, max(float64(area.X)/width, float64(area.Y)/height), math.Sqrt(most/width/height))
	const slack = 1e-6 // keeps an exact product from rounding up
	return image.Pt(max(1, int(math.Ceil(width*scale-slack))), max(1, int(math.Ceil(height*scale-slack))))
}

// request returns the arguments that make vips write the file at a size that
// covers an area, and whether that is as a PPM rather than a PNG.
func (f *file) request(area image.Point) (args []string, ppm bool) {
	full, size := f.orientation.Turned(f.Size), f.orientation.Turned(covering(f.Size, area))
	if f.exact { // thumbnail would round to 8 bits
		return []string{f.format.loader, "[descriptor=0]", ".png[compression=0]"}, false
	}
	// libjpeg shrinks by 2, 4 or 8 as it decodes, which thumbnail uses only from twice that.
	factor := 1 << (bits.Len(uint(min(8, full.X/size.X, full.Y/size.Y))) - 1)
	if f.Format == "JPEG" && full.X*full.Y/factor/factor <= mostKept*2/3 {
		return []string{
			"jpegload_source", "[descriptor=0]", ".ppm", "--shrink", strconv.Itoa(factor), "--access", "sequential",
		}, true
	}
	return []string{
		"thumbnail_source", "[descriptor=0]", ".png[compression=0]", strconv.Itoa(size.X),
		"--height", strconv.Itoa(size.Y), "--size", "down", "--no-rotate",
	}, false
}

// shrink has vips decode the file at a size that covers an area. Turning and
// colour are left to this package: vips's own conversion to sRGB darkens the
// shadows of a picture with no profile.
func (f *file) shrink(ctx context.Context, area image.Point) (*Picture, error) {
	var space Space
	var p *Picture
	var err error
	if f.format.isHEIF() {
		index := readHEIF(f.content())
		space = index.space()
		p, err = f.runHEIF(ctx, area, index)
	} else {
		p, err = f.runVips(ctx, area, f.opened, "")
	}
	if err != nil {
		return nil, err
	}
	// vips has converted inks already.
	if p.profile != nil && p.profile.Header.DataColorSpace == icc.ColorSpaceCMYK {
		p.profile = nil
	}
	// No profile describes HDR: one that comes with it is for programs that know no better.
	if colours := space.Recolouring(); colours != nil && (p.profile == nil || space.HDR()) {
		straight, ok := p.stored.(*image.NRGBA)
		if !ok {
			straight = image.NewNRGBA(p.stored.Bounds())
			draw.Draw(straight, straight.Rect, p.stored, straight.Rect.Min, draw.Src)
		}
		colours.Apply(straight.Pix)
		p.stored, p.profile = straight, nil
	} else if p.profile != nil && !f.exact && recolour(p.stored, p.profile) {
		p.profile = nil
	}
	return p, nil
}

// runHEIF works round what each version of vips and libheif refuses.
func (f *file) runHEIF(ctx context.Context, area image.Point, index heif) (*Picture, error) {
	options := ",unlimited=true" // libheif's limits are below what phones make, and ours stand in for them
	p, err := f.runVips(ctx, area, f.opened, options)
	if err != nil && strings.Contains(err.Error(), "unlimited") { // before vips 8.13
		options = ""
		p, err = f.runVips(ctx, area, f.opened, options)
	}
	unwanted := index.newerThanLibheif()
	if err == nil || transient.Is(err) || unwanted == nil {
		return p, err
	}
	plainer, err := os.CreateTemp("", "fxdemo-") // some versions of vips cannot read HEIF from a pipe
	if err != nil {
		return nil, transient.Mark(err)
	}
	if os.Remove(plainer.Name()) != nil { // Windows keeps an open file
		defer os.Remove(plainer.Name())
	}
	defer plainer.Close()
	if err := copyWithout(plainer, f.content(), unwanted); err != nil {
		return nil, transient.Mark(err)
	}
	return f.runVips(ctx, area, plainer, options)
}

// runVips decodes the file, or a copy of it, with any more options for its loader.
func (f *file) runVips(ctx context.Context, area image.Point, source *os.File, options string) (*Picture, error) {
	if _, err := source.Seek(0, io.SeekStart); err != nil {
		return nil, err
	}
	args, ppm := f.request(area)
	input, ending := io.Reader(source), f.format.ending(f.content())
	switch {
	case ending == early:
		return nil, f.format.explain(io.ErrUnexpectedEOF)
	case f.exact:
		for option := range strings.SplitSeq("fail_on=error"+options, ",") {
			args = append(args, "--"+strings.ReplaceAll(strings.TrimSuffix(option, "=true"), "_", "-"))
		}
	case f.Format != "JPEG":
		args = append(args, "--option-string", "fail_on=error"+options)
	case ending == doubtful: // libjpeg tells whether a marker comes too soon
		input = io.MultiReader(f.content(), strings.NewReader(endOfJPEG))
	}
	limit := vipsTime * time.Duration(1+(f.Size.X*f.Size.Y-1)/50_000_000)
	limited, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	vips, err := child.Start(limited, input, []string{"VIPS_BLOCK_UNTRUSTED=1", "VIPS_CONCURRENCY=1"}, "vips", args...)
	if err != nil {
		return nil, transient.Mark(fmt.Errorf("vips did not start: %w", err))
	}
	p := &Picture{Header: f.Header}
	var decodeErr error
	if ppm {
		p.profile = f.format.profile(f.content())
		p.stored, decodeErr = decodeNetpbm(vips)
	} else {
		output := bufio.NewReaderSize(vips, 1<<20)
		start, _ := output.Peek(output.Size()) // a small picture is shorter
		p.profile = format{icc: pngmeta.ExtractMetadata}.profile(bytes.NewReader(start))
		p.stored, decodeErr = png.Decode(output)
	}
	_, _ = io.Copy(io.Discard, vips) // Wait tells what went wrong
	messages, err := vips.Wait()
	switch {
	case ctx.Err() != nil:
		return nil, transient.Mark(ctx.Err())
	case limited.Err() != nil:
		return nil, transient.Mark(fmt.Errorf("vips took more than %v", limit))
	case transient.Is(err):
		return nil, err
	case dataMissing.MatchString(messages), ending == doubtful && severalWarnings.MatchString(messages):
		return nil, f.format.explain(io.ErrUnexpectedEOF)
	case err != nil || decodeErr != nil:
		return nil, f.format.complaint(messages, errors.Join(err, decodeErr))
	}
	return p, nil
}

var (
	// libjpeg words only its first warning, which may be a harmless one.
	dataMissing     = regexp.MustCompile(`(?i)premature end|0xd9 instead of RST`)
	severalWarnings = regexp.MustCompile(`read gave ([2-9]|\d\d+) warnings`)

	// libheif reads past the end of every file, which vips reports before the cause.
	noise     = regexp.MustCompile(`VIPS-WARNING|bad seek`)
	noDecoder = regexp.MustCompile(`(?i)no decoding plugin|unsupported codec|format has not been built in`)
)

// complaint words a failure of vips by its messages, or else by err.
func (f format) complaint(messages string, err error) error {
	switch {
	case f.isHEIF() && noDecoder.MatchString(messages):
		remedy := child.Installer(f.plugin, "convert the file to JPEG") // vips's own build for Windows has none for HEIC
		return transient.Mark(fmt.Errorf("libheif has no decoder for %s: %s", f.name, remedy))
	case f.isHEIF() && strings.Contains(messages, "not in a known format"):
		return transient.Mark(fmt.Errorf("this vips does not read %s: install one that is built with libheif", f.name))
	}
	for line := range strings.Lines(messages) {
		if strings.TrimSpace(line) != "" && !noise.MatchString(line) {
			err = errors.New(strings.TrimSpace(line))
			break
		}
	}
	return fmt.Errorf("damaged %s: vips says: %w", f.name, err)
}
