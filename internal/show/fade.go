package show

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"slices"
	"time"

	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/compute/timing"
	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/draw/schema"
	"github.com/fxdemo/fxdemo/internal/draw/transition"
	"github.com/fxdemo/fxdemo/internal/draw/wipe"
	"github.com/fxdemo/fxdemo/internal/media/review"
	"github.com/fxdemo/fxdemo/internal/scene"
	"github.com/fxdemo/fxdemo/internal/show/load"
)

// fade builds one transition between two pictures or clips.
func (b *build) fade() error {
	o := b.options
	from, err := b.side(o.Paths[0])
	if err != nil {
		return err
	}
	to, err := b.side(o.Paths[1])
	if err != nil {
		return err
	}
	over := o.Fade.Length
	start := from.Length - over
	if r := from.Rate; r != (timing.Rate{}) && start > 0 && over > 0 { // TO's frames then fall on FROM's
		nearest := r.Step(start + r.Start(1)/2)
		start = r.Start(min(nearest, r.Step(from.Length-time.Millisecond)))
		over = from.Length - start
	}
	fade := &scene.Fade{
		From: from.Audible(), To: to.Audible(), Start: start, FromAge: start, Over: over,
		View: o.Slide.View, Offscreens: new(scene.Offscreens),
	}
	b.facts.Choice, err = b.Files().Define(o.Slide.Transitions[0])
	if err != nil {
		return err
	}
	spec := o.Slide.Resolve(b.facts.Choice)
	var levels *image.Gray16
	fade.Transition, levels, err = b.transition(b.facts.Choice)
	if err != nil {
		return err
	}
	b.play(scene.Sequence{fade}, max(from.Length, start+to.Length))
	if spec.Classic() {
		b.countPasses(fade, levels, spec.Speed())
	}
	b.facts.Sound = from.Sound != nil || to.Sound != nil
	if rate := cmp.Or(from.Rate, to.Rate); rate != (timing.Rate{}) {
		b.facts.Steps, b.facts.Step, b.facts.Filmed = rate, "frame", true
	}
	if o.Fade.Against.Given {
		return b.against(fade, o.Fade.Against.Value)
	}
	if b.surfaces == nil || b.facts.Filmed {
		return nil
	}
	free, err := b.surfaces(fade, levels, spec)
	if stop := b.close; free != nil {
		b.close = func() {
			stop()
			free()
		}
	}
	return err
}

// side loads FROM or TO. A still lasts as long as the fade.
func (b *build) side(path string) (load.Take, error) {
	length, target := b.options.Fade.Length, b.options.Export.Target
	take, err := b.File(load.Shot{Path: path, Sound: target == options.ToWindow || target == options.ToVideo})
	if take.Length > 0 && length > take.Length+time.Millisecond { // as a container rounds it
		return take, options.Misusef("the fade lasts %v, and %s only %v: give a shorter MS",
			length, path, take.Length.Round(time.Millisecond))
	}
	take.Length = max(take.Length, length)
	return take, err
}

// transition opens one of the fade's, and notes if its schema is distorted.
func (b *build) transition(spec transition.Spec) (transition.Transition, *image.Gray16, error) {
	t, levels, err := b.Transition(spec, func() (*image.RGBA, error) {
		whole := b.Loader
		whole.View = pixels.Whole(b.View.Stage)
		var stop context.CancelFunc
		whole.Context, stop = context.WithCancel(b.Context)
		defer stop()
		take, err := whole.File(load.Shot{Path: b.options.Paths[1]})
		if err != nil {
			return nil, err
		}
		return load.Opening(take.Scene, b.View.Stage), nil
	})
	if err == nil && spec.Source() == transition.File {
		size, _ := load.Size(b.Context, spec.Name) // which has just been read
		if message := review.Stretching(size, b.View.Stage); message != "" {
			b.notes = append(b.notes, fmt.Sprintf("%s: shape: %s", spec.Name, message))
		}
	}
	return t, levels, err
}

// against puts another transition beside the fade's own.
func (b *build) against(fade *scene.Fade, spec transition.Spec) error {
	other, _, err := b.transition(spec)
	switch {
	case err != nil:
	case fade.View == scene.Difference:
		fade.Transition = transition.Difference(fade.Transition, other, b.View)
	default:
		fade.Transition = transition.SideBySide(fade.Transition, other, b.View)
	}
	return err
}

// countPasses makes the classic law's passes the show's own frames.
func (b *build) countPasses(fade *scene.Fade, levels *image.Gray16, speed int) {
	length, rate := b.options.Fade.Length, b.options.Fade.Rate
	b.facts.Steps, b.facts.Step = timing.Rate{Steps: wipe.Passes, Per: length}, "pass"
	if rate == 0 {
		if done := review.NineTenthsDone(schema.Histogram(levels), speed); done < review.Early {
			b.notes = append(b.notes, fmt.Sprintf("under the classic law this fade is nine tenths done after %v of its %v: "+
				"-smooth uses the whole time", time.Duration(done*float64(length)).Round(10*time.Millisecond), length))
		}
		return
	}
	b.facts.Steps, fade.Rate = timing.Hertz(rate), rate
	if played, needed := b.facts.Steps.Step(length), passesNeeded(levels, speed); played < needed {
		b.notes = append(b.notes, fmt.Sprintf("at -rate %d the fade is cut at pass %d of %d: it needs %d ms",
			rate, played, needed, (needed*1000+int64(rate)-1)/int64(rate)))
	}
}

func passesNeeded(levels *image.Gray16, speed int) int64 {
	histogram := schema.Histogram(levels)
	darkest := slices.IndexFunc(histogram[:], func(pixels int) bool { return pixels > 0 })
	return int64(wipe.NewClassic(speed).Gone(uint8(darkest)))
}
