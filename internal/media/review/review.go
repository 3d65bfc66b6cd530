// Package review judges files: it says what is wrong with a picture or a schema, and what to do about it.
package review

import (
	"errors"
	"fmt"
	"image"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/fxdemo/fxdemo/internal/host/disk"
	"github.com/fxdemo/fxdemo/internal/media/clip"
	"github.com/fxdemo/fxdemo/internal/media/picture"
)

// A Verdict sums up a file.
type Verdict string

// The verdicts.
const (
	OK      Verdict = "ok"
	Warning Verdict = "warning"  // it plays, but probably not as was meant
	Bad     Verdict = "bad"      // it cannot be used
	LeftOut Verdict = "left-out" // a show passes over it
)

// Verdicts lists them in the order in which they are counted.
var Verdicts = []Verdict{OK, Warning, Bad, LeftOut}

// Severity is higher for a verdict that needs attention sooner.
func (v Verdict) Severity() int { return slices.Index([]Verdict{LeftOut, OK, Warning, Bad}, v) }

// A Finding is one thing to know about a file. Scripts rely on the code, and people read the message.
type Finding struct {
	Code    string       `json:"code"`
	Message string       `json:"message"`
	At      *image.Point `json:"-"` // where to look, if it is too small to see
}

// A File is all that was found out about one.
type File struct {
	Path     string    `json:"path"`
	Verdict  Verdict   `json:"verdict"`
	Format   string    `json:"format"`
	Width    int       `json:"width"`
	Height   int       `json:"height"`
	Findings []Finding `json:"findings"`
	Schema   *Schema   `json:"schema,omitempty"`
	// Detail is what more its line says, such as a clip's length.
	Detail string `json:"detail,omitempty"`
	Cause  error  `json:"-"` // why it is Unusable
}

// New returns a file of which nothing bad is known. The size may be zero.
func New(path, format string, size image.Point) *File {
	return &File{Path: path, Verdict: OK, Format: format, Width: size.X, Height: size.Y, Findings: []Finding{}}
}

// Unusable returns a bad file. The error may start with its path.
func Unusable(path string, err error) *File {
	f := New(path, "", image.Point{})
	f.Cause = err
	f.Add(Bad, "unusable", "%s", strings.TrimPrefix(err.Error(), path+": "))
	return f
}

// OutOfReach is Unusable for an error that is a path, and then the cause.
func OutOfReach(err error) *File {
	if named, ok := errors.AsType[*disk.FileError](err); ok {
		return Unusable(named.Path, err)
	}
	return Unusable(err.Error()[:max(0, strings.LastIndex(err.Error(), ": "))], err)
}

// Omitted returns a file that a show passes over.
func Omitted(path, reason string) *File {
	f := New(path, "", image.Point{})
	f.Verdict, f.Findings = LeftOut, []Finding{{Code: string(LeftOut), Message: reason}}
	return f
}

// Picture returns the review of a file as any picture.
func Picture(path string, header picture.Header) *File {
	f := New(path, header.Format, header.Size)
	extension, proper := strings.ToLower(filepath.Ext(path)), extensions[header.Format]
	if extension != "" && proper != nil && !slices.Contains(proper, extension) {
		f.Add(Warning, "wrong-extension", "it is %s inside, which other programs may refuse: rename it to %s",
			header.Format, proper[0])
	}
	return f
}

// Clip returns the review of a video.
func Clip(path string, info clip.Info) *File {
	f := New(path, "clip", info.Size)
	f.Detail = info.Length.Round(time.Second / 100).String()
	return f
}

// Shader returns the review of one whose slowest frame takes some CPU time at a size.
func Shader(path string, size image.Point, cost time.Duration) *File {
	const cores, hertz = 2, 30 // a modest computer, and the least that looks smooth
	f := New(path, "shader", image.Point{})
	f.Detail = fmt.Sprintf("about %d ms of CPU a frame at %dx%d", max(1, cost.Milliseconds()), size.X, size.Y)
	if rate := cores * time.Second / max(1, cost); rate < 2 {
		f.Add(Warning, "slow", "it is too slow for a window, which may show a crossfade; an export has every frame")
	} else if rate < hertz {
		f.Add(Warning, "slow", "in a window, %d cores draw about %d frames a second, in time all the same; "+
			"an export has every frame", cores, rate)
	}
	return f
}

// extensions are those that suit each format, the usual one first.
var extensions = map[string][]string{
	"BMP": {".bmp", ".dib"}, "PNG": {".png"}, "JPEG": {".jpg", ".jpeg", ".jpe", ".jfif"}, "GIF": {".gif"},
	"WebP": {".webp"}, "PGM": {".pgm", ".pnm"}, "PPM": {".ppm", ".pnm"}, "TIFF": {".tif", ".tiff"},
	"AVIF": {".avif", ".heif"}, "HEIC": {".heic", ".heif", ".hif"},
}

// Add records a finding, and makes the file's verdict at least as severe as the one given.
func (f *File) Add(verdict Verdict, code, format string, args ...any) {
	f.Findings = append(f.Findings, Finding{Code: code, Message: fmt.Sprintf(format, args...)})
	if verdict.Severity() > f.Verdict.Severity() {
		f.Verdict = verdict
	}
}

// Size returns the width and the height.
func (f *File) Size() image.Point { return image.Pt(f.Width, f.Height) }

// Facts returns what the file is, in a few words. It is empty for one that could not be read.
func (f *File) Facts() string {
	facts := f.Format
	if f.Width > 0 {
		facts += fmt.Sprintf(" %dx%d", f.Width, f.Height)
	}
	if f.Detail != "" {
		facts += ", " + f.Detail
	}
	if f.Schema != nil {
		facts += ", " + f.Schema.String()
	}
	return facts
}

// Alike reports whether one size can be stretched to the other by no more than a quarter.
func Alike(a, b image.Point) bool {
	across, down := int64(a.X)*int64(b.Y), int64(a.Y)*int64(b.X)
	return 100*max(across, down) <= 125*min(across, down)
}

// Stretching says how a schema is distorted on a stage, or nothing if it is not. A single row or column is
// made to be stretched.
func Stretching(schema, stage image.Point) string {
	if min(schema.X, schema.Y) <= 1 || Alike(schema, stage) {
		return ""
	}
	way, by := "wide", float64(stage.X)*float64(schema.Y)/float64(stage.Y)/float64(schema.X)
	if by < 1 {
		way, by = "tall", 1/by
	}
	return fmt.Sprintf("at %dx%d it is stretched %.1f times too %s: paint it in that shape", stage.X, stage.Y, by, way)
}

// JudgeShape warns of a schema that does not suit a stage.
func (f *File) JudgeShape(stage image.Point) {
	if message := Stretching(f.Size(), stage); message != "" {
		f.Add(Warning, "shape", "%s", message)
	}
}

// UsualSize returns the commonest of some sizes, if more than half have its shape.
func UsualSize(sizes []image.Point) (commonest image.Point) {
	counts := map[image.Point]int{}
	for _, size := range sizes {
		counts[size]++
		if counts[size] > counts[commonest] {
			commonest = size
		}
	}
	alike := 0
	for size, count := range counts {
		if Alike(size, commonest) {
			alike += count
		}
	}
	if 2*alike <= len(sizes) {
		return image.Point{}
	}
	return commonest
}

// A Tally counts files by their verdicts.
type Tally map[Verdict]int

// Count returns the tally of some files, with every verdict in it.
func Count(files []*File) Tally {
	tally := Tally{OK: 0, Warning: 0, Bad: 0, LeftOut: 0}
	for _, f := range files {
		tally[f.Verdict]++
	}
	return tally
}

func (t Tally) String() string {
	var counts []string
	for _, verdict := range Verdicts {
		counts = append(counts, fmt.Sprintf("%d %s", t[verdict], verdict))
	}
	return strings.Join(counts, ", ")
}

// Counted returns a number and its noun, as in "2 files".
func Counted(count int, noun string) string {
	if count != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", count, noun)
}
