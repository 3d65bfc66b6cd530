package load

import (
	"cmp"
	"fmt"
	"image"
	"strings"

	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/draw/transition"
	"github.com/fxdemo/fxdemo/internal/media/clip"
	"github.com/fxdemo/fxdemo/internal/media/picture"
	"github.com/fxdemo/fxdemo/internal/media/review"
)

// Review judges a transition for pictures of a size, which may be zero if it is not known.
func (l Loader) Review(written transition.Spec, stage image.Point) *review.File {
	spec, err := l.Files().Define(written)
	var file *review.File
	if err == nil {
		file, err = l.review(l.Slide.Resolve(spec), stage)
	}
	name := written.Origin()
	if written.Path() == "" && name == written.Name {
		name = written.String()
	}
	if err != nil {
		return review.Unusable(name, err)
	}
	if file.Path = name; spec.Origin() != spec.Name {
		file.Format = fmt.Sprintf("preset of %s, %s", spec, file.Format)
	}
	return file
}

func (l Loader) review(spec transition.Spec, stage image.Point) (*review.File, error) {
	switch spec.Source() {
	case transition.Shader:
		return l.reviewShader(spec, cmp.Or(stage, image.Pt(1920, 1080)))
	case transition.Video:
		info, err := l.probe(spec.Name)
		if err == nil {
			_, err = decode(l, spec.Name, func(path string) (any, error) { return nil, clip.Verify(l.Context, path, info) })
		}
		if err == nil {
			_, err = l.Layout(spec, info)
		}
		return review.Clip(spec.Name, info), err
	case transition.File:
		return decode(l, spec.Name, func(path string) (*review.File, error) {
			p, err := picture.Load(path)
			if err != nil {
				return nil, err
			}
			file := review.AsSchema(path, p, l.Slide.SchemaUse(spec))
			if stage != (image.Point{}) {
				file.JudgeShape(stage)
			}
			return file, nil
		})
	default:
		return review.New(spec.Name, "built in", image.Point{}), nil
	}
}

// reviewShader finds what a frame costs from a few at half the size, which costs a quarter.
func (l Loader) reviewShader(spec transition.Spec, size image.Point) (*review.File, error) {
	small := pixels.Whole(size.Add(image.Pt(1, 1)).Div(2))
	stage, err := l.Files().Stage(spec, small, func() (*image.RGBA, error) { return small.Canvas(), nil })
	if err != nil {
		return nil, err
	}
	cost, err := spec.Cost(stage)
	file := review.Shader(spec.Name, size, 4*cost)
	var uniforms []string
	for _, p := range spec.Params() {
		if p.Uniform {
			uniforms = append(uniforms, p.Name+"="+spec.Get(p.Name))
		}
	}
	if uniforms != nil {
		file.Add(review.OK, "uniforms", "%s", strings.Join(uniforms, ", "))
	}
	return file, err
}
