package options

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/fxdemo/fxdemo/internal/testkit"
)

func parse(t *testing.T, line string) *Options {
	t.Helper()
	o, err := Parse(strings.Fields(line))
	testkit.Must(t, err)
	return o
}

func TestFlagsStandAnywhere(t *testing.T) {
	for _, line := range []string{
		"-fade a b c 3000 7 -invert -size 4x3",
		"a --invert b -size=4x3 --fade c 3s 7",
		"--size 4x3 -invert=true -fade -- a b c 3000 7",
	} {
		if got := CommandLine(parse(t, line).Args()); got != "fxdemo -fade a b c 3s 7 -invert -size 4x3" {
			t.Errorf("%s means %s", line, got)
		}
	}
	o := parse(t, "-fade -- -a -loop c")
	if !slices.Equal(o.Paths, []string{"-a", "-loop"}) || o.Fade.Length != 5*time.Second || o.Slide.Speed != 50 {
		t.Errorf("after --: %v, %v, %d", o.Paths, o.Fade.Length, o.Slide.Speed)
	}
}

func TestKeysBeatFlagsAndChooseTheLaw(t *testing.T) {
	t.Chdir(t.TempDir())
	testkit.Write(t, ".", "o.d,x=1.png", nil)
	for line, want := range map[string]string{
		"c":                                   "c,speed=50",
		"c,invert 5000 7":                     "c,invert=true,speed=7",
		"c,speed=9 5000 7":                    "c,speed=9",
		"c -softness 0.3":                     "c,softness=0.3",
		"c -invert -edge gold":                "c,invert=true,edge=gold",
		"c,speed=9 -smooth":                   "c,speed=9",
		"c,edge=gold -softness 0.3":           "c,edge=gold,softness=0.3",
		"c,softness=1 -softness 0.3 -invert":  "c,softness=1,invert=true",
		"c,invert=false -invert -smooth":      "c,invert=false",
		"3d:card -ease ease-in":               "3d:card,ease=ease-in",
		"builtin:iris,x=0.2 -smooth -tiles 4": "builtin:iris,x=0.2,tiles=4",
		"o.d,x=1.png":                         "o.d,x=1.png,speed=50",
	} {
		o := parse(t, "-fade a b "+line)
		again, err := Parse(o.Args())
		testkit.Must(t, err)
		if got := o.Slide.Resolve(o.Slide.Transitions[0]); got.String() != want ||
			again.Slide.Resolve(again.Slide.Transitions[0]) != got {
			t.Errorf("%s means %s and prints as %q, want %s", line, got, o.Args(), want)
		}
	}
}

func TestTheStudioChangesAKeyWhereItWasWritten(t *testing.T) {
	o := parse(t, "-fade a b builtin:iris,x=0.2,softness=0.3")
	next := map[string]string{}
	for _, control := range o.Controls() {
		for name, text := range control.Change(control.Next(1)) {
			next[control.Name] = name + " " + text
		}
	}
	for name, want := range map[string]string{
		"softness": "schema builtin:iris,x=0.2,softness=0.32", "ease": "ease ease", "speed": "",
		"angle": "schema builtin:iris,x=0.2,softness=0.3,angle=15", "schema": "schema builtin:crossfade,softness=0.3",
	} {
		if next[name] != want {
			t.Errorf("%s steps to %q, want %q", name, next[name], want)
		}
	}
}

func TestTargets(t *testing.T) {
	for flags, want := range map[string]Target{
		"": ToWindow, "-bench": ToBenchmark, "-o a.GIF": ToGIF, "-o a.webm": ToVideo,
		"-o f%04d.png": ToSequence, "-o %d.bmp": ToSequence,
		"-o 50%.png -at 1s": ToPicture, "-o %s%5d.png -sheet": ToPicture, "-o f%d/a.png -frame 1": ToPicture,
	} {
		if got := parse(t, "-fade a b c "+flags).Export.Target; got != want {
			t.Errorf("%q makes target %d, want %d", flags, got, want)
		}
	}
}

var misuses = map[string]string{
	"-fade a b":                             "FROM TO TRANSITION",
	"-fade a b c soon":                      "the duration MS",
	"-fade a b c -5":                        "the duration MS",
	"-fade a b c 5000 0":                    "from 1 to 255",
	"-fade a b c 5000 256":                  "from 1 to 255",
	"-fade a b c 5000 50 -smooth":           "use -softness",
	"-fade a b c 5000 50 -softness 0.2":     "SPEED cannot go with c,softness=0.2",
	"-fade a b 3d:cube -view schema":        "3d:cube has no schema",
	"-fade a b c -smooth -softness 2":       "from 0 to 1",
	"-fade a b c -smooth -rate 30":          "cannot go with -smooth",
	"-fade a b builtin:irs":                 "iris",
	"-fade a b c,sofness=1":                 "did you mean softness?",
	"-fade a b c,ease=ease 5000 50":         "SPEED cannot go with c,ease=ease",
	"-fade a b c,speed=9 -smooth -tiles 4":  "-tiles cannot go with c,speed=9",
	"-fade a b c -ease ease -smooth=false":  "-ease cannot go with c,speed=50",
	"-fade a b 3d:cube -invert":             "-invert cannot go with 3d:cube",
	"-fade a b set:calm":                    "not a set",
	"-fade a b c,tiles=4 -wall 2x1 -tile 1": "tiles cannot cross a wall",
	"-fade a b m.mp4,warp=0.1":              "takes invert, ease,",
	"-fade a b m.mp4 5000 50":               "SPEED cannot go with m.mp4",
	"-map builtin:iris":                     "add -o map.pgm",
	"-map set:all -o a.pgm":                 "give -o a folder",
	"-map a b -o a.pgm":                     "-map TRANSITION",
	"-map a -o a.pgm -fps 3":                "does not apply to -map",
	"-stinger red c -o a.mp4":               "X.webm (VP9), X.mov (ProRes 4444) or a PNG sequence",
	"-stinger red c":                        "can hold its alpha",
	"-stinger #12 c -o a.mov":               "the cover must be",
	"-stinger red c 20ms -o a.mov":          "under three frames",
	"-stinger red set:all -o a.mov":         "not a set",
	"-fade a b c -hold 2s":                  "does not apply to -fade",
	"-fade a b c -o x.png":                  "add -frame N",
	"-fade a b c -o x.jpg":                  "must end in",
	"-fade a b c -o x.gif -fps 60":          "1 to 50",
	"-fade a b c -o x.gif -fullscreen":      "needs a window",
	"-fade a b c -o x%d.gif":                "ends in .png or .bmp",
	"-fade a b c -fps 30":                   "applies only",
	"-fade a b c -size":                     "needs a value",
	"-fade -tunnel":                         "choose one mode",
	"-tunnel -o x.gif":                      "-for 5s",
	"-tunnel density=0":                     "from 1 to 1000",
	"-tunnel dpeth=3":                       "precision, move-x",
	"-tunnel -depth 3":                      "-tunnel depth=VALUE",
	"-tunnel a.png":                         "only NAME=VALUE",
	"-quad3d turn=1,2":                      "three angles",
	"-quad3d focal=NaN":                     "a number from 1",
	"-quad3d near=2000":                     "nothing is drawn",
	"-kiosk":                                "FOLDER",
	"-kiosk a -seed 1":                      "needs -shuffle",
	"-kiosk a -rotate 45":                   "90, 180 or 270",
	"-kiosk a b.toml":                       "only argument",
	"-check a -loop":                        "does not apply",
	"a.jpg b.jpg c.jpg d.jpg 5000":          "is a number",
	"a.jpg b.jpg -hold 2s":                  "-hold does not apply",
	"-fullscren":                            "unknown flag",
	"-tunnel -o a.png -at 1s -frame 1":      "choose one",
	"-tunnel -o a.png -at 1s -for 1000s":    "does not apply",
}

func TestMisuseNamesItsCause(t *testing.T) {
	for line, cause := range misuses {
		_, err := Parse(strings.Fields(line))
		if _, misuse := errors.AsType[Misuse](err); !misuse || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: got %v, want a misuse with %q", line, err, cause)
		}
	}
}

func TestHelpFitsAScreen(t *testing.T) {
	lines := strings.Split(Help(DemoMode), "\n")
	widest := slices.MaxFunc(lines, func(a, b string) int { return len(a) - len(b) })
	if len(lines) > 48 || len(widest) > 80 {
		t.Errorf("%d lines, of up to %d columns", len(lines), len(widest))
	}
}

// FuzzParse checks that every command is refused as misuse, or can be printed
// as a command with the same meaning.
func FuzzParse(f *testing.F) {
	for line := range misuses {
		f.Add(line)
	}
	f.Add("-quad3d shape=cross turn=1,2,3 far=900 a.png -rotate 90")
	f.Add("-kiosk a -schema builtin:ink -schema b -shuffle -seed 3 -off 22:00-06:00")
	f.Add("-tunnel count=2 palette=fire sprite=a.png -square-pixels")
	f.Add("-kiosk a -exclude [a-c]* -clock-format %I:%M -caption-format {date:%d} -wall 2x2 -tile 1 -background #f80 " +
		"-remote :80")
	f.Add("-fade a b c,d.png,edge=gold,invert -ease 0:1:1:0")
	f.Add("-fade a b 3d:doors,direction=up 2s")
	f.Fuzz(func(t *testing.T, line string) {
		o, err := Parse(strings.Split(line, " "))
		_, misuse := errors.AsType[Misuse](err)
		if misuse || err == nil && (o.Help || o.Version || o.Mode == MapMode || o.Mode == StingerMode) {
			return
		}
		testkit.Must(t, err)
		again, err := Parse(o.Args())
		if err != nil || !slices.Equal(again.Args(), o.Args()) {
			t.Errorf("%q prints as %q, which does not read back: %v", line, o.Args(), err)
		}
	})
}
