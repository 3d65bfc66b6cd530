package options

import (
	"cmp"
	"fmt"
	"image/color"
	"path/filepath"

	"github.com/fxdemo/fxdemo/internal/value/setting"
)

// BackgroundColour returns the background, unless it is a picture. It is black by default.
func (o *Options) BackgroundColour() (color.RGBA, bool) {
	return setting.ParseColour(cmp.Or(o.Background, "black"))
}

func checkBackground(text string) error {
	if _, isColour := setting.ParseColour(text); !isColour && (text == "" || text[0] == '#' && filepath.Ext(text) == "") {
		return fmt.Errorf("must be a picture or %s, not %q", setting.Colours, text)
	}
	return nil
}

func (o *Options) background() setting.Value {
	v := setting.Checked(&o.Background, checkBackground)
	v.Next = func(steps int) string {
		return o.inRound("background", []string{"midnightblue", "darkslategray", "gray", "white"}, o.Background, steps)
	}
	return v
}
