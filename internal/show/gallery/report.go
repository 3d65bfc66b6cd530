package gallery

import (
	"context"
	"image"
	"iter"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/compute/timing"
	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/draw/schema"
	"github.com/fxdemo/fxdemo/internal/host/disk"
	"github.com/fxdemo/fxdemo/internal/host/transient"
	"github.com/fxdemo/fxdemo/internal/media/picture"
	"github.com/fxdemo/fxdemo/internal/media/review"
	"github.com/fxdemo/fxdemo/internal/scene"
	"github.com/fxdemo/fxdemo/internal/show/load"
)

// Moments are where a row's frames are, in hundredths of the fade.
var Moments = []int{15, 30, 50, 70, 85}

// A Report is every entry with its verdict, worst first.
type Report struct {
	Tally review.Tally
	Stage image.Point // that shapes were judged against
	Frame image.Point // the size of each picture of a row
	Files []*review.File

	ctx      context.Context
	backdrop *backdrop
	entries  map[*review.File]entry
}

// A Row is a transition in pictures. A file that does not play has none.
type Row struct {
	*review.File
	Name, Help string
	Frames     []*image.RGBA // at the Moments
	Map        *image.RGBA   // its schema; nil if it has none
	Gain       int           // by which the Map was brightened
	CloseUp    *image.RGBA   // the file's own pixels around a speck; nil if it has none
}

// NewReport judges all that the options name. Its pictures will fit in a box.
func NewReport(ctx context.Context, o *options.Options, box image.Point) (*Report, error) {
	r := &Report{Stage: o.Stage.Size, ctx: ctx, entries: map[*review.File]entry{}}
	entries, leftOut, err := list(ctx, o, nil)
	if err == nil && r.Stage == (image.Point{}) {
		r.Stage, err = load.Size(ctx, o.Paths[0])
	}
	if err != nil {
		return nil, err
	}
	r.Frame = picture.Centred(r.Stage, image.Rectangle{Max: box}).Size()
	r.backdrop, err = newBackdrop(ctx, o, pixels.Whole(r.Frame))
	if err != nil {
		return nil, err
	}
	for file := range inOrder(entries, func(e entry) *review.File { return e.judge(ctx, o, r.Stage) }) {
		if transient.Is(file.Cause) { // the report would blame the file
			return nil, file.Cause
		}
		r.entries[file], r.Files = entries[len(r.Files)], append(r.Files, file)
	}
	r.Files = append(r.Files, leftOut...)
	slices.SortStableFunc(r.Files, func(a, b *review.File) int { return b.Verdict.Severity() - a.Verdict.Severity() })
	r.Tally = review.Count(r.Files)
	return r, ctx.Err()
}

// Rows draws them a few at a time, since all would not fit in memory.
// They name none of the user's own folders.
func (r *Report) Rows() iter.Seq[Row] {
	public := r.backdrop.options.Public(disk.InputsOf(r.ctx).Paths()...)
	return inOrder(r.Files, func(file *review.File) Row {
		row := r.row(file)
		row.Name, row.Format = public.Replace(row.Name), public.Replace(row.Format)
		for i, finding := range row.Findings {
			row.Findings[i].Message = public.Replace(finding.Message)
		}
		return row
	})
}

func (r *Report) row(file *review.File) Row {
	e, plays := r.entries[file]
	if !plays {
		return Row{File: file, Name: file.Path}
	}
	row := Row{File: file, Name: textOf(e.spec), Help: e.spec.Help()}
	ctx, cancel := context.WithCancel(r.ctx)
	defer cancel()
	fade, err := r.backdrop.fade(ctx, e)
	if err != nil {
		if file.Verdict != review.Bad { // it has changed since it was judged
			file.Add(review.Bad, "unusable", "%s", strings.TrimPrefix(err.Error(), file.Path+": "))
		}
		return row
	}
	for _, moment := range Moments {
		frame := r.backdrop.view.Canvas()
		fade.Draw(frame, timing.Never, fade.Over*time.Duration(moment)/100)
		row.Frames = append(row.Frames, frame)
	}
	row.Map, row.Gain = fade.SchemaPicture(r.backdrop.view.Tile)
	for _, finding := range file.Findings {
		if finding.At != nil {
			row.CloseUp = closeUp(e.spec.Name, *finding.At)
		}
	}
	return row
}

// closeUp returns the levels around a point of a schema, or nil if it can no longer be read.
func closeUp(path string, at image.Point) *image.RGBA {
	p, err := picture.Load(path)
	if err != nil {
		return nil
	}
	const reach = 7
	levels := schema.FromImage(p.Values())
	area := image.Rectangle{at, at.Add(image.Pt(1, 1))}.Inset(-reach).Intersect(levels.Rect)
	grey, _ := scene.Brightened(area, func(x, y int) uint16 { return levels.Gray16At(x, y).Y })
	return grey
}

// inOrder yields what work makes of each input, working on every core.
func inOrder[In, Out any](inputs []In, work func(In) Out) iter.Seq[Out] {
	return func(yield func(Out) bool) {
		for batch := range slices.Chunk(inputs, 4*runtime.GOMAXPROCS(0)) {
			outputs := make([]Out, len(batch))
			var running sync.WaitGroup
			for i, input := range batch {
				running.Go(func() { outputs[i] = work(input) })
			}
			running.Wait()
			for _, output := range outputs {
				if !yield(output) {
					return
				}
			}
		}
	}
}
