package transition

import (
	"fmt"
	"image"
	"io/fs"
	"path/filepath"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/scene/scenetest"
	"github.com/fxdemo/fxdemo/internal/testkit"
)

const ripple = `// a ripple
uniform float depth; // = 0.25; // 0..2 how deep
uniform int Steps; // = 4
uniform bool reverse;
uniform vec2 centre; // = vec2(0.5)
uniform vec4 colour;
uniform sampler2D mask;
uniform float speed; // = 3.0
vec4 transition(vec2 uv) { return mix(getFromColor(uv), getToColor(uv), progress); }`

func inMemory(texts map[string]string) Files {
	return Files{
		Text: func(path string) ([]byte, error) {
			text, found := texts[filepath.ToSlash(path)]
			if !found {
				return nil, fmt.Errorf("%s: %w", path, fs.ErrNotExist)
			}
			return []byte(text), nil
		},
	}
}

func define(files Files, text string) (Spec, error) {
	s, err := Parse(text)
	if err != nil {
		return s, err
	}
	return files.Define(s)
}

// These are presets of version 1, which every later release opens.
func TestPresetsAndShadersAreDefined(t *testing.T) {
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("# é\r\n3d:cube\r\n")
	files := inMemory(map[string]string{
		"a, b/r.glsl": ripple, "plain.transition": "builtin:iris,x=0.2,softness=0.3", "notepad.transition": utf16,
		"saved.transition":      "\ufeff# A remark\r\n\r\n  builtin:burn,\r\n  edge=#f80\r\n# Another\r\n",
		"classic.transition":    "maps\\one.bmp,speed=50,invert",
		"a, b/mine.transition":  "r.glsl,mask=../logo.png,schema=../plain.transition,depth=1",
		"a, b/again.transition": "mine.transition,depth=2",
	})
	for text, want := range map[string]string{
		"plain.transition":                      "builtin:iris,x=0.2,softness=0.3",
		"plain.transition,softness=0.9":         "builtin:iris,softness=0.9,x=0.2",
		"notepad.transition":                    "3d:cube",
		"saved.transition":                      "builtin:burn,edge=#f80",
		"saved.transition,through=white":        "builtin:burn,through=white",
		"classic.transition":                    "maps/one.bmp,speed=50,invert=true",
		"classic.transition,softness=0.2":       "maps/one.bmp,softness=0.2,invert=true",
		"a, b/again.transition":                 "a, b/r.glsl,schema=plain.transition,depth=2,mask=logo.png,softness=0.3",
		"a, b/mine.transition,schema=none":      "a, b/r.glsl,mask=logo.png,depth=1",
		"a, b/r.glsl,steps=8,reverse":           "a, b/r.glsl,Steps=8,reverse=true",
		"a, b/r.glsl,centre=.25,colour=#f80":    "a, b/r.glsl,centre=0.25:0.25,colour=#f80",
		"a, b/r.glsl,mask=c, d/e.png,depth=9":   "a, b/r.glsl,mask=c, d/e.png,depth=9",
		"a, b/r.glsl,invert,schema=builtin:ink": "a, b/r.glsl,schema=builtin:ink,invert=true",
		"shader:whip,direction=Up":              "shader:whip,direction=up",
	} {
		s, err := define(files, text)
		if err != nil || filepath.ToSlash(s.String()) != want {
			t.Errorf("%s is %s, %v", text, s, err)
			continue
		}
		if again, err := define(files, s.String()); err != nil || again.String() != s.String() {
			t.Errorf("%s reads back as %s, %v", s, again, err)
		}
	}
}

func TestMistakesInDefinitionsAreNamed(t *testing.T) {
	files := inMemory(map[string]string{
		"r.glsl": ripple, "two.transition": "3d:cube\n\n3d:page", "none.transition": "# nothing",
		"set.transition": "set:calm", "round.transition": "round.transition", "typo.transition": "#\n3d:cueb",
		"lost.transition": "lost.glsl", "cube.transition": "3d:cube", "bad.glsl": "\nvec4 transition(vec2 uv) { return vu; }",
	})
	for text, want := range map[string]string{
		"two.transition": "two.transition: line 3: a preset holds one", "none.transition": "no transition in it",
		"set.transition": "not a set", "round.transition": "circle", "lost.transition": "lost.glsl: file does not exist",
		"typo.transition": "line 2: did you mean 3d:cube", "bad.glsl": "bad.glsl:2:35: ",
		"r.glsl,deapth=1": "did you mean depth", "r.glsl,Steps=1.5": "a whole number", "r.glsl,depth=0,5": `not "0,5"`,
		"r.glsl,centre=1:2:3": "2 numbers, as in 0.5:0.5", "r.glsl,depth=red": "a number", "r.glsl,depth=NaN": "a number",
		"r.glsl,softness=0.2": "add schema=NAME", "r.glsl,schema=cube.transition": "is no schema",
		"cube.transition,softness=0.2": "3d:cube takes direction, ease",
	} {
		_, err := define(files, text)
		testkit.WantError(t, err, want)
	}
}

func TestAUniformIsNotTheLaw(t *testing.T) {
	s, err := define(inMemory(map[string]string{"r.glsl": ripple}), "r.glsl")
	if testkit.Must(t, err); s.WithLaw(50) != s || s.WithDefault("speed", "2").Classic() {
		t.Errorf("the law has reached %s", s.WithLaw(50))
	}
}

// A shader that only mixes, when it is steered, is the smooth wipe of that schema.
func TestSteeringIsTheSmoothLaw(t *testing.T) {
	files, view := inMemory(map[string]string{"r.glsl": ripple}), pixels.Whole(image.Pt(90, 50))
	for _, keys := range []string{"softness=0.3", "softness=0.6,invert,ease=ease-in"} {
		steered, err := define(files, "r.glsl,schema=builtin:spiral,"+keys)
		testkit.Must(t, err)
		got, want := play(t, steered, view), play(t, MustParse("builtin:spiral,"+keys), view)
		for _, moment := range []time.Duration{length / 4, length / 2} {
			if gap, _ := testkit.Difference(scenetest.Frame(got, view, moment), scenetest.Frame(want, view, moment)); gap > 3 {
				t.Errorf("%s: it is off by %d", keys, gap)
			}
			if gap, _ := testkit.Difference(got.alpha(moment), want.alpha(moment)); gap > 3 {
				t.Errorf("%s: its alpha is off by %d", keys, gap)
			}
		}
	}
}

func TestAPresetThatIsSavedNamesItsFilesFromWhereItIs(t *testing.T) {
	content := MustParse("fx/r.glsl,mask=logo.png,depth=2").Preset("saved/p.transition")
	if string(content) != "../fx/r.glsl,mask=../logo.png,depth=2\n" {
		t.Errorf("it has %q", content)
	}
}
