package transition

import (
	"math"
	"testing"

	"github.com/fxdemo/fxdemo/internal/testkit"
)

var canonical = map[string]string{
	"builtin:ripples,edge=gold,ease=ease-out": "",
	"builtin:ink,seed=-4,repeat=3x2,speed=50": "",
	"mine.bmp,ease=0.1:0.2:0.3:1":             "",
	`C:\wipes\a,b=c\mine, too.png,tiles=4`:    "",
	"set:calm,softness=1":                     "",
	"3d:Cube, direction = Up":                 "3d:cube,direction=up",
	"mine.bmp,invert,softness=0.50":           "mine.bmp,invert=true,softness=0.5",
	"mine.bmp,ease=0.42:0:1:1":                "mine.bmp,ease=ease-in",
}

func TestATextPrintsBack(t *testing.T) {
	for text, want := range canonical {
		if want == "" {
			want = text
		}
		if s := MustParse(text); s.String() != want || MustParse(want) != s {
			t.Errorf("%s prints as %s, want %s", text, s, want)
		}
	}
	if s := MustParse("a,b=c/d,e.png,edge=red"); s.Name != "a,b=c/d,e.png" || s.Get("edge") != "red" {
		t.Errorf("it reads as %+v", s)
	}
}

var mistakes = map[string]string{
	"":                         "needs a file's name",
	",edge=red":                "needs a file's name",
	"builtin:irs":              "did you mean builtin:iris?",
	"builtin:cube":             "did you mean 3d:cube?",
	"3d:ball":                  "cube, card, doors",
	"set:clam":                 "did you mean set:calm?",
	"builtin:iris,zzz":         "takes angle, x, y, repeat, softness",
	"builtin:iris,seed=1":      `and not "seed"`,
	"builtin:iris,angel=1":     "did you mean angle?",
	"builtin:iris,x=2":         "x must be a number from 0 to 1",
	"builtin:iris,x=0,x=1":     "x is given twice",
	"builtin:picture,x=1":      "takes softness",
	"3d:card,softness=1":       "takes direction, ease,",
	"3d:card,direction=lfet":   "did you mean left?",
	"3d:card,direction=in":     "one of left, up, right, down",
	"a.png,edge=glod":          "did you mean gold?",
	"a.png,ease=easein":        "did you mean ease-in?",
	"a.png,ease=0:0:1:1.5":     "from 0 to 1",
	"a.png,speed=0":            "from 1 to 255",
	"a.png,speed=5,ease=ease":  "the classic law takes no key",
	"a.png,edge=none,speed=50": "the classic law takes no key",
}

func TestAMistakeIsNamedWithTheNearestRightWord(t *testing.T) {
	for text, want := range mistakes {
		_, err := Parse(text)
		testkit.WantError(t, err, want)
	}
}

func TestASetsKeysBeatItsMembers(t *testing.T) {
	for _, name := range Sets() {
		for _, member := range MustParse(name + ",softness=0.77,direction=up").Members() {
			if member.Takes("softness") && member.Number("softness") != 0.77 || member.Source() == Set {
				t.Errorf("%s has %s", name, member)
			}
		}
	}
	if all := MustParse("set:all").Members(); len(all) != len(Names()) {
		t.Errorf("set:all has %d of %d", len(all), len(Names()))
	}
}

// TestEasesAreCSSs walks each curve by its own parameter, in Bernstein's form.
func TestEasesAreCSSs(t *testing.T) {
	for name, p := range map[string][4]float64{
		"linear": {0, 0, 1, 1}, "ease": {0.25, 0.1, 0.25, 1}, "ease-in": {0.42, 0, 1, 1}, "ease-out": {0, 0, 0.58, 1},
		"ease-in-out": {0.42, 0, 0.58, 1}, "0:1:0:1": {0, 1, 0, 1}, "0.9:0:0.1:1": {0.9, 0, 0.1, 1},
	} {
		ease, _ := ParseEase(name)
		for i := range 101 {
			u := float64(i) / 100
			along := func(a, b float64) float64 { return 3*(1-u)*(1-u)*u*a + 3*(1-u)*u*u*b + u*u*u }
			if x, y := along(p[0], p[2]), along(p[1], p[3]); math.Abs(ease.At(x)-y) > 1e-9 {
				t.Errorf("%s at %v is %v, want %v", name, x, ease.At(x), y)
			}
		}
	}
}

// FuzzParse checks that a text is refused, or prints as one with the same meaning.
func FuzzParse(f *testing.F) {
	for _, texts := range []map[string]string{canonical, mistakes} {
		for text := range texts {
			f.Add(text)
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		s, err := Parse(text)
		if err != nil {
			return
		}
		if again, err := Parse(s.String()); again != s {
			t.Errorf("%q prints as %q, which reads as %q, %v", text, s, again, err)
		}
	})
}
