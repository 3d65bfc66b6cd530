package picture

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io"
	"math"
	"math/bits"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/kovidgoyal/imaging/prism/meta/icc"
	"github.com/kovidgoyal/imaging/prism/meta/pngmeta"

	"github.com/fxdemo/fxdemo/internal/host/child"
)

// vipsPatience is how long one photo may take.
var vipsPatience = 30 * time.Second

// mostKept is how many pixels of a panorama are kept, unless the stage is huge.
const mostKept = 12_000_000

func haveVips() bool {
	_, err := exec.LookPath("vips")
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
	// libjpeg shrinks by 2, 4 or 8 as it decodes, which thumbnail uses only from twice that.
	factor := 1 << (bits.Len(uint(min(8, full.X/size.X, full.Y/size.Y))) - 1)
	if f.Format == "JPEG" && full.X*full.Y/factor/factor <= mostKept*2/3 {
		return []string{"jpegload_source", "[descriptor=0]", ".ppm", "--shrink", strconv.Itoa(factor), "--access", "sequential"}, true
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
	args, ppm := f.request(area)
	input, ending := io.Reader(f.opened), f.format.ending(f.content())
	switch {
	case ending == early:
		return nil, f.format.explain(io.ErrUnexpectedEOF)
	case f.Format != "JPEG":
		args = append(args, "--option-string", "fail_on=error")
	case ending == doubtful: // libjpeg tells whether a marker comes too soon
		input = io.MultiReader(f.content(), strings.NewReader(endOfJPEG))
	}
	limited, cancel := context.WithTimeout(ctx, vipsPatience)
	defer cancel()
	vips, err := child.Start(limited, input, []string{"VIPS_BLOCK_UNTRUSTED=1", "VIPS_CONCURRENCY=1"}, "vips", args...)
	if err != nil {
		return nil, Passing(fmt.Errorf("vips did not start: %w", err))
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
		return nil, Passing(ctx.Err())
	case limited.Err() != nil:
		return nil, Passing(fmt.Errorf("vips took more than %v", vipsPatience))
	case child.Killed(err):
		return nil, Passing(fmt.Errorf("vips crashed or ran out of memory: %w", err))
	case dataMissing.MatchString(messages), ending == doubtful && severalWarnings.MatchString(messages):
		return nil, f.format.explain(io.ErrUnexpectedEOF)
	case err != nil || decodeErr != nil:
		return nil, fmt.Errorf("damaged %s: vips says: %w", f.Format, complaint(messages, errors.Join(err, decodeErr)))
	}
	// vips has converted inks already.
	if p.profile != nil && (p.profile.Header.DataColorSpace == icc.ColorSpaceCMYK || recolour(p.stored, p.profile)) {
		p.profile = nil
	}
	return p, nil
}

// libjpeg words only its first warning, which may be a harmless one.
var (
	dataMissing     = regexp.MustCompile(`(?i)premature end|0xd9 instead of RST`)
	severalWarnings = regexp.MustCompile(`read gave ([2-9]|\d\d+) warnings`)
)

// complaint returns the first of vips's messages that is no warning, or else err.
func complaint(messages string, err error) error {
	for line := range strings.Lines(messages) {
		if line = strings.TrimSpace(line); line != "" && !strings.Contains(line, "VIPS-WARNING") {
			return errors.New(line)
		}
	}
	return err
}
