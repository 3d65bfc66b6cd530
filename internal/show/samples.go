package show

import (
	"bytes"
	"image"

	"github.com/jsummers/gobmp"

	"github.com/fxdemo/fxdemo/assets"
	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/draw/schema"
	"github.com/fxdemo/fxdemo/internal/draw/shader"
)

// Samples returns the files that -samples writes, by name. The schemas are
// darkened, since a file meets the classic law as it is.
func Samples() (map[string][]byte, error) {
	files := map[string][]byte{
		"fond1.bmp": []byte(assets.Fond1), "fond2.bmp": []byte(assets.Fond2), "transition.bmp": []byte(assets.Transition),
	}
	for _, name := range options.SampleNames[len(files):] {
		levels, err := schema.Builtin(name, image.Pt(800, 600))
		if err != nil {
			return nil, err
		}
		var file bytes.Buffer
		if err := gobmp.Encode(&file, schema.Gray(schema.Darken(levels))); err != nil {
			return nil, err
		}
		files[name+".bmp"] = file.Bytes()
	}
	for _, name := range shader.Names() {
		files[name+".glsl"] = []byte(shader.Source(name))
	}
	return files, nil
}
