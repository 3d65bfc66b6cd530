package options

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/color"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/lestrrat-go/strftime"

	"github.com/fxdemo/fxdemo/internal/media/folder"
	"github.com/fxdemo/fxdemo/internal/media/metadata"
	"github.com/fxdemo/fxdemo/internal/scene"
	"github.com/fxdemo/fxdemo/internal/value/calendar"
	"github.com/fxdemo/fxdemo/internal/value/setting"
)

// This file reads the values that only one option has.

func optional(on *setting.Optional[bool]) value { return setting.Bool(&on.Value).Marking(&on.Given) }

// hold also takes the word music. It ends the beats of a layer beneath.
func (o *Options) hold() value {
	if h := &o.Fade.Hold; o.Mode == StingerMode {
		return setting.Duration(&h.Value, 0).Marking(&h.Given)
	}
	s := &o.Slide
	length := setting.Duration(&s.Hold, 0)
	v := length
	v.Set = func(text string) error {
		if o.beneath == nil || s.Beats == o.beneath.Slide.Beats {
			o.setBeats(0)
		}
		if strings.EqualFold(strings.TrimSpace(text), "music") {
			s.HoldMusic = s.Beats == 0
			return nil
		}
		s.HoldMusic = false
		return length.Set(text)
	}
	if s.HoldMusic {
		v.Get = func() string { return "music" }
	}
	return v
}

// beats steps through the usual numbers.
func (o *Options) beats() value {
	count := o.Slide.Beats
	v := setting.Int(&count, 0, 10_000, 1)
	set := v.Set
	v.Set = func(text string) error {
		err := set(text)
		if err == nil {
			o.setBeats(count)
		}
		return err
	}
	v.Range = nil
	return v.Among("0", "1", "2", "4", "8", "16", "32")
}

// setBeats also shortens the usual fade, which would leave a short scene no change to put on the beat.
func (o *Options) setBeats(count int) {
	s, usual := &o.Slide, New(KioskMode).Slide.Over
	if s.Beats, s.HoldMusic = count, s.HoldMusic && count == 0; !o.given["over"] {
		s.Over = min(usual, cmp.Or(time.Duration(count)*time.Second/8, usual))
	}
}

// orZero is a number in a range, or 0 for none.
func orZero(variable *float64, least, most float64) value {
	allowed := fmt.Sprintf("a number from %v to %v", least, most)
	return setting.Of(variable, allowed, func(text string) (float64, bool) {
		n, err := strconv.ParseFloat(text, 64)
		return n, err == nil && (n == 0 || n >= least && n <= most)
	}, setting.FormatFloat)
}

// view takes any, and steps only through those that there are.
func (o *Options) view() value {
	v := setting.Choice(&o.Slide.View, scene.Views...)
	missing := func(view string) bool { return o.checkView(scene.View(view)) != nil }
	return v.Among(slices.DeleteFunc(slices.Clone(v.Choices), missing)...)
}

func (o *Options) background() value {
	v := setting.Checked(&o.Slide.Background, checkBackground)
	v.IsPath = func(text string) bool {
		_, isColour := setting.ParseColour(text)
		return !isColour && checkBackground(text) == nil
	}
	return v.Among("black", "midnightblue", "darkslategray", "gray", "white")
}

func checkBackground(text string) error {
	if _, isColour := setting.ParseColour(text); !isColour && (text == "" || text[0] == '#' && filepath.Ext(text) == "") {
		return fmt.Errorf("must be a picture or %s, not %q", setting.Colours, text)
	}
	return nil
}

// ends reads A or A..B into both ends, and reports whether there were two.
func ends[T any](text string, both *[2]T, one func(*T) value) (two bool, err error) {
	if strings.Contains(text, "...") || strings.Count(text, "..") > 1 {
		return false, fmt.Errorf("takes a start and an end with two dots between them, not %q", text)
	}
	first, last, two := strings.Cut(text, "..")
	if !two {
		last = first
	}
	var read [2]T
	switch err := cmp.Or(one(&read[0]).Set(first), one(&read[1]).Set(last)); {
	case err != nil && two:
		return false, fmt.Errorf("%w, on each side of the dots in %q", err, text)
	case err != nil:
		return false, err
	}
	*both = read
	return two, nil
}

// zoom steps only the closer of its ends.
func zoom(f *scene.Framing) value {
	one := func(z *float64) value { return setting.Float(z, 1, scene.ClosestZoom, 0.05) }
	write := func(start, end string) string {
		if f.Wanders {
			return end
		}
		return start + ".." + end
	}
	v := value{
		Set: func(text string) error {
			two, err := ends(text, &f.Zoom, one)
			if err == nil {
				if f.Wanders = !two; f.Wanders {
					f.Zoom[0] = 1
				}
			}
			return err
		},
		Get: func() string { return write(one(&f.Zoom[0]).Get(), one(&f.Zoom[1]).Get()) },
		Next: func(steps int) string {
			if f.Zoom[0] > f.Zoom[1] {
				return write(one(&f.Zoom[0]).Next(steps), one(&f.Zoom[1]).Get())
			}
			return write(one(&f.Zoom[0]).Get(), one(&f.Zoom[1]).Next(steps))
		},
	}
	if f.Wanders {
		v.Range = one(new(float64)).Range
	}
	return v
}

func focus(f *scene.Framing) value {
	return value{
		Set: func(text string) error {
			_, err := ends(text, &f.Focus, spot)
			return err
		},
		Get: func() string {
			switch start := spot(&f.Focus[0]).Get(); {
			case !f.Aimed:
				return ""
			case f.Focus[0] == f.Focus[1]:
				return start
			default:
				return start + ".." + spot(&f.Focus[1]).Get()
			}
		},
	}.Marking(&f.Aimed)
}

func spot(variable *scene.Spot) value {
	return setting.Of(variable, "X,Y, each from 0 to 1, such as 0.5,0.25", func(text string) (s scene.Spot, _ bool) {
		x, y, _ := strings.Cut(text, ",")
		err := cmp.Or(setting.Float(&s.X, 0, 1, 0).Set(x), setting.Float(&s.Y, 0, 1, 0).Set(y))
		return s, err == nil
	}, func(s scene.Spot) string { return setting.FormatFloat(s.X) + "," + setting.FormatFloat(s.Y) })
}

func colour(variable *color.RGBA) value {
	return setting.Of(variable, setting.Colours, setting.ParseColour, func(c color.RGBA) string {
		if c.A == 0 {
			return ""
		}
		return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B)
	})
}

func notEmpty(text string) error {
	if text == "" {
		return errors.New("needs a value")
	}
	return nil
}

func glob(variable *string) value {
	return setting.Checked(variable, func(pattern string) error {
		if !folder.ValidGlob(pattern) {
			return fmt.Errorf("must be a name or a glob, such as Screenshots or *.png, not %q", pattern)
		}
		return nil
	})
}

func checkCaption(format string) error {
	if err := metadata.CheckFormat(format); err != nil {
		return fmt.Errorf("cannot be %q: %w", format, err)
	}
	return nil
}

func checkClock(format string) error {
	if _, err := strftime.New(format); err != nil || format == "" {
		return fmt.Errorf("must be a strftime format, such as %%H:%%M, %%I:%%M %%p or %%a %%d %%b, not %q", format)
	}
	return nil
}

func rotation(degrees *int) value {
	return setting.Of(degrees, "0, 90, 180 or 270", func(text string) (int, bool) {
		n, err := strconv.Atoi(text)
		return n, err == nil && n >= 0 && n < 360 && n%90 == 0
	}, strconv.Itoa)
}

func hours(variable *[]calendar.Hours) value {
	return setting.List(variable, func(h *calendar.Hours) value {
		return setting.Of(h, calendar.HoursForm, calendar.ParseHours, calendar.Hours.String)
	})
}

func date(variable *calendar.Date) value {
	return setting.Of(variable, "a date, such as 2026-12-24", calendar.ParseDate, calendar.Date.String)
}

func occasions(variable *calendar.Occasions) value {
	const allowed = "recent, anniversary, both with a comma between, or none"
	names := []string{"none", "recent", "anniversary", "recent,anniversary"} // by their bits
	return setting.Of(variable, allowed, func(text string) (all calendar.Occasions, _ bool) {
		for word := range strings.SplitSeq(strings.ToLower(text), ",") {
			bits := slices.Index(names, strings.TrimSpace(word))
			if bits < 0 {
				return 0, false
			}
			all |= calendar.Occasions(bits)
		}
		return all, true
	}, func(all calendar.Occasions) string { return names[all] })
}

func moment(variable *time.Time) value {
	return setting.Of(variable, `a local date and time from 1970 to 2099, such as "2026-12-24 07:30"`,
		func(text string) (time.Time, bool) {
			text = strings.Replace(text, "T", " ", 1)
			if strings.Count(text, ":") == 1 {
				text += ":00"
			}
			t, err := time.ParseInLocation("2006-1-2 15:04:05", text, time.Local)
			return t, err == nil && t.Unix() >= 0 && t.Year() < 2100
		}, func(t time.Time) string {
			if t.IsZero() {
				return ""
			}
			return t.Format(time.DateTime)
		})
}

func wall(variable *image.Point) value {
	const most = 100
	return setting.Of(variable, fmt.Sprintf("COLUMNSxROWS, each from 1 to %d", most),
		func(text string) (screens image.Point, _ bool) {
			err := setting.Size(&screens).Set(text)
			return screens, err == nil && max(screens.X, screens.Y) <= most
		}, func(screens image.Point) string { return setting.Size(&screens).Get() })
}
