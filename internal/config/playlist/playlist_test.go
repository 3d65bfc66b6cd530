package playlist

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/testkit"
)

func parsed(content string, flags ...string) (*Playlist, error) {
	o, err := options.Parse(append(flags, "-kiosk", "shows/a.toml"))
	if err != nil {
		return nil, err
	}
	list := &Playlist{Top: o.Clone(), path: o.Paths[0], content: content}
	if err := list.parse(o); err != nil {
		return nil, list.blame(err)
	}
	return list, nil
}

// meaning writes each scene of a playlist as a line.
func meaning(t *testing.T, content string, flags ...string) (lines string) {
	t.Helper()
	list, err := parsed(content, flags...)
	testkit.Must(t, err)
	for _, e := range list.Scenes {
		o := e.Options.Clone()
		o.Paths = e.Pictures
		lines += fmt.Sprintf("%v %v %v %q %q\n", o.Slide.Hold, o.Slide.Over, o.Slide.Transitions, e.Text,
			strings.Join(append([]string{string(o.Mode)}, o.Paths...), " "))
		for _, option := range o.All() {
			if strings.Contains(option.Name, ".") && o.Given(option.Name) {
				lines += fmt.Sprintf("  %s=%s\n", option.Name, o.Get(option.Name))
			}
		}
	}
	return lines
}

// Version 1 is a promise: testdata/version1.toml must mean this in every release.
const version1 = `8s 2s [builtin:iris shows/wipes] "Été" "kiosk shows/holiday /mnt/a.jpg"
15s 500ms [builtin:ink] "" "tunnel"
  tunnel.count=2
  tunnel.palette=fire
  tunnel.sprite=shows/dots/star.png
8s 2s [builtin:iris shows/wipes] "" "quad3d shows/team/*.jpg"
  quad3d.shape=cross
  quad3d.spin=0,20.5,0
`

func sample(t testing.TB) string {
	t.Helper()
	content, err := os.ReadFile("testdata/version1.toml")
	testkit.Must(t, err)
	return string(content)
}

func TestVersion1HoweverItWasSaved(t *testing.T) {
	clean := sample(t)
	windows := strings.ReplaceAll(clean, "\n", "\r\n")
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(windows)
	testkit.Must(t, err)
	for name, content := range map[string]string{
		"clean":       clean,
		"Notepad":     "\ufeff" + windows,
		"UTF-16":      wide,
		"backslashes": strings.Replace(clean, `"team/*.jpg"`, `'team\*.jpg'`, 1),
		"no version":  strings.Replace(clean, "version = 1", "", 1),
	} {
		if got := meaning(t, content); got != version1 {
			t.Errorf("%s means\n%s", name, got)
		}
	}
}

func TestAFlagOverridesTheTopButNotAScene(t *testing.T) {
	want := strings.ReplaceAll(version1, "8s 2s", "1s 2s")
	if got := meaning(t, sample(t), "-hold", "1s"); got != want {
		t.Errorf("it means\n%s", got)
	}
}

func TestFramingAndTitlesAsTheyAreTyped(t *testing.T) {
	for written, want := range map[string]string{
		`zoom = 1.15`: "1.15", `zoom = "2 .. 1"`: "2..1", `zoom = "1.5..1.5"`: "1.5..1.5",
		`focus = [0.25, 1]`: "0.25,1", `focus = "0, .5 .. 1, 0.5"`: "0,0.5..1,0.5",
		`title-style = "Plain"`: "plain", `title-at = "top"`: "top", `title-colour = "gold"`: "#ffd700",
	} {
		list, err := parsed("[[scene]]\npictures = 'a'\ntitle = 'b'\n" + written)
		testkit.Must(t, err)
		s := list.Scenes[0]
		if got := s.Options.Get(strings.Fields(written)[0]); got != want {
			t.Errorf("%s means %s, want %s", written, got, want)
		}
		if arrives := strings.Contains(want, "..") && want != "1.5..1.5"; s.Moves() != arrives {
			t.Errorf("%s: Moves is %v", written, s.Moves())
		}
	}
}

var mistakes = map[string]string{
	"hodl = 1":                                   `line 1: unknown key "hodl"`,
	"\nhold = 8s":                                `line 2: `,
	"hold =\u00a08000":                           "no-break",
	"```toml":                                    "backquotes",
	"hold = “8s”":                                "straight quotes",
	"version = 2\nnovelty = 1":                   "version 1, not 2",
	"hold = '8s'":                                "no scene",
	"[[scene]]\ntext = 'caf\xe9'":                "as UTF-8",
	"[[scene]]\npictures = \"C:\\Users\"":        "write paths with /",
	"[[scene]]\npictures = \"a\\new\"":           "write paths with /",
	"[[scene]]\ntext = 'a'":                      "line 1: this scene shows nothing",
	"[[scene]]\npictures = 'a'\nhold = 'x'":      "line 3: hold must be",
	"[[scene]]\npictures = 'a'\nshuffle=true":    "line 3: shuffle is for the whole show",
	"[[scene]]\npictures = 'a'\ncaption='Hi'":    "go in a scene's text",
	"[[scene]]\ntunnel = { dept = 1 }":           `line 2: unknown key "tunnel.dept": the keys here are precision`,
	"[[scene]]\ntunnel = { depth = 0 }":          "from 1 to 5000",
	"[[scene]]\ntunnel.depth = 0\nquad3d = {}":   "from 1 to 5000",
	"[[scene]]\ntitle = 'a'\nbackground = '#12'": "line 3: background must be",
	"[[scene]]\ntunnel = {}\npictures = 'a'":     "takes no pictures",
	"[[scene]]\ntunnel={}\nschema='builtin:x'":   "line 3: schema cannot be",
	"[[scene]]\npictures='a'\npictures='b'":      "line 3: ",
	"[[scene]]\npictures='a'\nzoom='1..3'":       "line 3: zoom must be a number from 1 to 2",
	"[[scene]]\npictures='a'\nzoom='1...2'":      "two dots",
	"[[scene]]\npictures='a'\nfocus='30,40'":     "line 3: focus must be X,Y, each from 0 to 1",
	"[[scene]]\npictures='a'\nfocus='0,0..1'":    "on each side of the dots",
	"[[scene]]\ntunnel={}\nfocus='0,0'":          "line 3: focus is for a scene of photos",
	"[[scene]]\npictures='a'\ntitle-at='top'":    "line 3: title-at needs a title",
	"title-style = 'bold'":                       "one of panel, plain, chrome",
	"title-colour = '#12'":                       "must be a colour",
	"[[scene]]\ntitle='a'\nretro='crt'":          "line 3: retro is for the whole show",
	"[scene]\npictures = 'a'":                    "[[scene]]",
}

func TestMistakesAreExplained(t *testing.T) {
	for content, explanation := range mistakes {
		_, err := parsed(content)
		testkit.WantError(t, err, explanation)
	}
}

func FuzzPlaylist(f *testing.F) {
	f.Add(sample(f))
	f.Add(`scene = [{ pictures = ["a"] }, { tunnel.count = 2 }]`)
	for content := range mistakes {
		f.Add(content)
	}
	f.Fuzz(func(t *testing.T, content string) {
		list, err := parsed(content)
		if err != nil {
			testkit.WantError(t, err, "a.toml: ")
			return
		}
		for _, e := range list.Scenes {
			if s := e.Slide(); s.Hold+s.Over <= 0 || s.Effect == nil && len(e.Pictures) == 0 && e.Title == "" {
				t.Errorf("the scene at line %d was accepted, and cannot be played", e.Line)
			}
		}
	})
}
