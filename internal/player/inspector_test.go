package player

import (
	"image"
	"strings"
	"testing"

	"github.com/veandco/go-sdl2/sdl"

	"github.com/fxdemo/fxdemo/internal/options"
	"github.com/fxdemo/fxdemo/internal/show"
	"github.com/fxdemo/fxdemo/internal/testkit"
)

func TestTheCommandWaitsForAChangeOfLaw(t *testing.T) {
	t.Chdir("../../assets")
	o, err := options.Parse(strings.Fields("-fade fond1.bmp fond2.bmp builtin:iris"))
	testkit.Must(t, err)
	p := &player{Hooks: Hooks{Source: new(show.Builder)}, options: o, window: new(window), cursor: true}
	p.built = make(chan build, 1)
	p.show, err = p.Source.Build(o, image.Pt(8, 6))
	testkit.Must(t, err)
	defer func() { p.show.Stage.Close() }()

	p.seek(51) // a fifth of the 255 passes, so 1 s of 5
	p.press(sdl.K_l, false, false)
	p.press(sdl.K_c, false, false)
	p.keepUp(p.clock.read)
	p.adopt(<-p.built)
	p.keepUp(p.clock.read)
	if !strings.Contains(p.message, "-smooth") || !strings.HasSuffix(p.message, "-frame 60") {
		t.Errorf("the command is %q, want -smooth and -frame 60", p.message)
	}
}
