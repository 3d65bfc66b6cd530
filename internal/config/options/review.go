package options

import (
	"errors"
	"os"
	"slices"

	"github.com/fxdemo/fxdemo/internal/draw/transition"
	"github.com/fxdemo/fxdemo/internal/media/review"
	"github.com/fxdemo/fxdemo/internal/scene"
	"github.com/fxdemo/fxdemo/internal/value/setting"
)

// This file is for checking and comparing transitions.

func (o *Options) against() setting.Value {
	return setting.Value{
		Set: func(text string) (err error) {
			o.Against, err = ParseTransition(text)
			if err == nil && o.Against.Source() == transition.Set {
				return errors.New("takes one transition, not a set")
			}
			return err
		},
		Get: func() string { return o.Against.String() },
	}
}

// view takes any of the looks, and steps to the difference only where there is one.
func (o *Options) view(looks ...scene.Look) setting.Value {
	v := setting.Choice(&o.View, append(slices.Clone(looks), scene.Difference)...)
	if !o.Given("against") {
		v.Next = setting.Choice(&o.View, looks...).Next
	}
	return v
}

// SchemaUse returns what is known of how a schema is to be played. Checking assumes no law that was not named.
func (o *Options) SchemaUse(spec transition.Spec) review.Use {
	spec = o.Resolve(spec)
	smooth := !spec.Classic() && (o.Given("smooth") || !spec.Takes("speed"))
	return review.Use{Smooth: smooth, Speed: spec.Speed, Invert: spec.Invert}
}

// IsPicture reports whether a path is FROM or TO, however it is written.
func (o *Options) IsPicture(path string) bool {
	file, err := os.Stat(path)
	return err == nil && slices.ContainsFunc(o.Paths, func(picture string) bool {
		other, err := os.Stat(picture)
		return err == nil && os.SameFile(file, other)
	})
}
