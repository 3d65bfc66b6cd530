// Package pdf draws a PDF's pages. Poppler reads the file, in a child process.
// Every error names the file.
package pdf

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"io"
	"math"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/fxdemo/fxdemo/internal/host/child"
	"github.com/fxdemo/fxdemo/internal/host/disk"
	"github.com/fxdemo/fxdemo/internal/host/transient"
)

// MostPages is how many pages a file may have.
const MostPages = 500

// timeLimits are how long poppler may take to open a file, and to draw a page.
var timeLimits = map[string]time.Duration{"pdfinfo": 8 * time.Second, "pdftoppm": 20 * time.Second}

// Is reports whether a path has a PDF's name.
func Is(path string) bool { return strings.EqualFold(filepath.Ext(path), ".pdf") }

// Starts reports whether a file starts as a PDF does, whatever its name.
func Starts(path string) bool {
	file, _, err := disk.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	return hasHeader(file)
}

// marked is how far from each end of a file readers look for its marks.
const marked = 1024

func hasHeader(file io.ReaderAt) bool {
	start, _ := io.ReadAll(io.NewSectionReader(file, 0, marked)) // what cannot be read is no header
	return bytes.Contains(start, []byte("%PDF-"))
}

// whole tells a file that is still being copied, of which poppler would draw a part.
func whole(path string) error {
	const mostPadding = 64 << 10
	file, length, err := disk.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	end, err := io.ReadAll(io.NewSectionReader(file, max(0, length-mostPadding), mostPadding))
	end = bytes.TrimRight(end, "\x00 \r\n")
	switch {
	case err != nil:
		return err
	case !hasHeader(file):
		return errors.New("not a PDF, though it has the name of one")
	case !bytes.Contains(end[max(0, len(end)-marked):], []byte("%%EOF")):
		return errors.New("truncated PDF: the file ends before the document does")
	}
	return nil
}

// Pages returns how many pages a file has.
func Pages(ctx context.Context, path string) (int, error) {
	d, err := describe(ctx, path, 1)
	if err != nil {
		return 0, disk.Error(path, err)
	}
	return d.pages, nil
}

// A Page is one that has been drawn.
type Page struct {
	Picture *image.RGBA
	Warning string // says why letters are wrong or missing, unless it is empty. It does not name the file
}

// Read returns a stage with one page in its middle, counted from 1. The page is drawn at that very size, and the
// rest has the colour of its border.
func Read(ctx context.Context, path string, page int, stage image.Point) (Page, error) {
	p, err := render(ctx, path, page, stage)
	if err != nil {
		return Page{}, disk.Error(path, err)
	}
	sheet, result := p.Picture, image.NewRGBA(image.Rectangle{Max: stage})
	draw.Draw(result, result.Rect, image.NewUniform(borderColour(sheet)), image.Point{}, draw.Src)
	draw.Draw(result, sheet.Rect.Add(stage.Sub(sheet.Rect.Size()).Div(2)), sheet, image.Point{}, draw.Src)
	return Page{result, p.Warning}, nil
}

// lostFont matches what poppler says when it goes on without a font, or without the table of its characters.
var lostFont = regexp.MustCompile(`(non-embedded font using|Couldn't (find|create) a font|Unknown font tag|` +
	`(Missing language pack|Couldn't find '.*' CMap|Unknown CMap))[^\r\n]{0,100}`)

func fontWarning(messages string) string {
	found, remedy := lostFont.FindStringSubmatch(messages), "save it with its fonts embedded"
	if found == nil {
		return ""
	}
	if found[3] != "" {
		remedy = child.Installer("poppler-data", remedy)
	}
	return fmt.Sprintf("letters may be wrong or missing (poppler says: %s): %s", found[0], remedy)
}

// A description is a file's length, and the size in points of one page as it is seen.
type description struct {
	pages         int
	width, height float64
}

var (
	pagesLine = regexp.MustCompile(`(?m)^Pages: +(\d+)\r?$`)
	pageLines = regexp.MustCompile(`(?m)^Page +\d+ size: +(\S+) x (\S+) pts.*\nPage +\d+ rot: +(\d+)`)
)

// last returns the groups of the last match. The file's own title comes earlier, and may say anything.
func last(pattern *regexp.Regexp, report []byte) (numbers []float64) {
	found := pattern.FindAllSubmatch(report, -1)
	if found == nil {
		return nil
	}
	for _, group := range found[len(found)-1][1:] {
		n, _ := strconv.ParseFloat(string(group), 64) // 0 is refused later
		numbers = append(numbers, n)
	}
	return numbers
}

func describe(ctx context.Context, path string, page int) (description, error) {
	if err := whole(path); err != nil {
		return description{}, err
	}
	report, _, err := poppler(ctx, "pdfinfo", path, page)
	if err != nil {
		return description{}, err
	}
	count, box := last(pagesLine, report), last(pageLines, report)
	switch {
	case count != nil && count[0] > MostPages:
		return description{}, fmt.Errorf("it has %.0f pages, and the limit is %d", count[0], MostPages)
	case count == nil || box == nil || !(box[0] > 0 && box[1] > 0):
		return description{}, fmt.Errorf("damaged PDF: page %d has no size", page)
	}
	if int(box[2])%180 != 0 {
		return description{int(count[0]), box[1], box[0]}, nil
	}
	return description{int(count[0]), box[0], box[1]}, nil
}

// render returns a page as large as fits a stage.
func render(ctx context.Context, path string, page int, stage image.Point) (Page, error) {
	d, err := describe(ctx, path, page)
	if err != nil {
		return Page{}, err
	}
	const pointsAnInch = 72
	scale := min(float64(stage.X)/d.width, float64(stage.Y)/d.height)
	sheet := image.Rect(0, 0, max(1, int(math.Round(d.width*scale))), max(1, int(math.Round(d.height*scale))))
	// A resolution and a crop, since -scale-to-x and -scale-to-y mistake the sides of a page that is turned.
	resolution := strconv.FormatFloat(pointsAnInch*scale, 'f', -1, 64)
	width, height := strconv.Itoa(sheet.Dx()), strconv.Itoa(sheet.Dy())
	ppm, messages, err := poppler(ctx, "pdftoppm", path, page, "-cropbox", "-r", resolution, "-W", width, "-H", height)
	if err != nil {
		return Page{}, err
	}
	rgb, found := bytes.CutPrefix(ppm, fmt.Appendf(nil, "P6\n%s %s\n255\n", width, height))
	if !found || len(rgb) != 3*sheet.Dx()*sheet.Dy() {
		return Page{}, fmt.Errorf("damaged PDF: page %d cannot be drawn", page)
	}
	img := image.NewRGBA(sheet)
	for i := range len(rgb) / 3 {
		img.Pix[4*i], img.Pix[4*i+1], img.Pix[4*i+2], img.Pix[4*i+3] = rgb[3*i], rgb[3*i+1], rgb[3*i+2], 255
	}
	return Page{img, fontWarning(messages)}, nil
}

// poppler runs one of its programs on a page, and returns what that writes and says.
func poppler(ctx context.Context, program, path string, page int, args ...string) ([]byte, string, error) {
	path, err := filepath.Abs(path) // which cannot be taken for an option or a URL
	if err != nil {
		return nil, "", err
	}
	limited, cancel := context.WithTimeout(ctx, timeLimits[program])
	defer cancel()
	number := strconv.Itoa(page)
	process, err := child.Start(limited, nil, nil, program, append(args, "-f", number, "-l", number, path)...)
	if errors.Is(err, exec.ErrNotFound) {
		return nil, "", transient.Mark(errors.New("a PDF needs " + child.Absent(program)))
	} else if err != nil {
		return nil, "", transient.Mark(fmt.Errorf("%s did not start: %w", program, err))
	}
	output, _ := io.ReadAll(process) // Wait tells what went wrong
	messages, err := process.Wait()
	switch {
	case ctx.Err() != nil:
		return nil, "", transient.Mark(ctx.Err())
	case limited.Err() != nil: // not transient: each new try would hold up the show as long
		return nil, "", fmt.Errorf("page %d takes more than %v, which is the limit", page, timeLimits[program])
	case transient.Is(err):
		return nil, "", err
	case err != nil && strings.Contains(messages, "Incorrect password"):
		return nil, "", errors.New("the PDF is locked: save a copy with no password")
	case err != nil && page > 1 && strings.Contains(messages, "Wrong page range"): // it was saved again, shorter
		return nil, "", transient.Mark(fmt.Errorf("it has no page %d", page))
	case err != nil:
		lines := strings.Split(strings.TrimSpace(messages), "\n")
		return nil, "", fmt.Errorf("damaged PDF: %s says: %s", program, lines[len(lines)-1])
	}
	return output, messages, nil
}

// borderColour returns the median of a picture's border, so that a logo or a
// stripe that runs off the page does not tint it. The very edge may be half paper.
func borderColour(img *image.RGBA) color.RGBA {
	ring := img.Rect
	if ring.Dx() > 2 && ring.Dy() > 2 {
		ring = ring.Inset(1)
	}
	var colours []color.RGBA
	for x := ring.Min.X; x < ring.Max.X; x++ {
		colours = append(colours, img.RGBAAt(x, ring.Min.Y), img.RGBAAt(x, ring.Max.Y-1))
	}
	for y := ring.Min.Y; y < ring.Max.Y; y++ {
		colours = append(colours, img.RGBAAt(ring.Min.X, y), img.RGBAAt(ring.Max.X-1, y))
	}
	brightness := func(c color.RGBA) int { return 3*int(c.R) + 6*int(c.G) + int(c.B) }
	slices.SortFunc(colours, func(a, b color.RGBA) int { return brightness(a) - brightness(b) })
	return colours[len(colours)/2]
}
