package options

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/fxdemo/fxdemo/internal/testkit"
)

func TestWindowsCommandLineIsReadBack(t *testing.T) {
	letters := rapid.SampledFrom([]rune(`ab é"\%&|^$,-`))
	testkit.Property(t, func(t *rapid.T) {
		args := rapid.SliceOfN(rapid.StringOfN(letters, 1, 8, -1), 0, 4).Draw(t, "args")
		line := CommandLine(args)
		if got := typedAs(line); !slices.Equal(got, args) {
			t.Fatalf("%s is read as %q", line, got)
		}
		for i, stretch := range strings.Split(line, `"`) {
			if i%2 == 0 && strings.ContainsAny(stretch, "&|^") {
				t.Fatalf("a shell would act on %s in %s", stretch, line)
			}
		}
	})
	for want, args := range map[string][]string{
		`fxdemo C:\a\é.png "my b.png" "builtin:iris,invert" 5s`: {`C:\a\é.png`, "my b.png", "builtin:iris,invert", "5s"},
		`fxdemo --% -title "$(calc)" "%"OS%`:                    {"-title", "$(calc)", "%OS%"},
	} {
		if got := CommandLine(args); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestWindowsCommandLineSurvivesCmd(t *testing.T) {
	if os.Getenv("FXDEMO_ECHO") != "" {
		testkit.Write(t, ".", "seen", []byte(strings.Join(Typed()[2:], "|")))
		return
	}
	self, _ := os.Executable()
	t.Chdir(t.TempDir())
	t.Setenv("FXDEMO_ECHO", "1")
	args := []string{"a b", "Tom & Jerry.png", "shader:shape,picture=C:\\my logo.png", `C:\a b\`, "$5", "a^b>c"}
	line := `"` + self + `" -test.run=` + t.Name() + " --" + strings.TrimPrefix(CommandLine(args), "fxdemo")
	testkit.Must(t, exec.Command("cmd", "/c",
		testkit.Write(t, ".", "paste.bat", []byte(strings.ReplaceAll(line, "%", "%%")))).Run())
	if seen, _ := os.ReadFile("seen"); string(seen) != strings.Join(args, "|") {
		t.Errorf("%s was seen as %s", line, seen)
	}
}

func TestWindowsArgumentsAreTakenAsMeant(t *testing.T) {
	home := t.TempDir()
	t.Chdir(home)
	t.Setenv("USERPROFILE", home)
	for _, name := range []string{`My Photos\10.JPG`, `My Photos\2.jpg`, `My Photos\.2.jpg`, "été.glsl", "show.toml"} {
		testkit.Write(t, home, name, nil)
	}
	photos := filepath.Join(home, "My Photos")
	for line, want := range map[string][]string{
		`-kiosk "My Photos\" "My Photos\" -shuffle`: {`My Photos\`, `My Photos\`},
		`-kiosk "~\My Photos"`:                      {photos},
		`-kiosk "My Photos\*.jpg"`:                  {`My Photos\*.jpg`},
		`-kiosk *.toml`:                             {"show.toml"},
		`-fade "My Photos\*.jpg" ?t?.glsl`:          {`My Photos\2.jpg`, `My Photos\10.JPG`},
		`"~/My Photos/*"`:                           {photos + `\2.jpg`, photos + `\10.JPG`},
		`-check none*.png`:                          {"none*.png"},
	} {
		o, err := Parse(typedAs("fxdemo " + line))
		if err != nil || !slices.Equal(o.Paths, want) {
			t.Errorf("%s: got %+v, %v", line, o, err)
		}
	}
	if got := typedAs(`fxdemo -title "5\" nails"`); !slices.Equal(got, []string{"-title", `5" nails`}) {
		t.Errorf("an escaped quote gives %q", got)
	}
}

func TestWindowsPathsInATransition(t *testing.T) {
	for text, want := range map[string][]string{
		`C:\wipes\a,b.png,softness=0.2`:                          {`C:\wipes\a,b.png`},
		`\\nas\wipes\a.png,invert`:                               {`\\nas\wipes\a.png`},
		`shader:shape,picture=C:\my, logo.png,ease=linear`:       {`C:\my, logo.png`},
		`D:\fx\a.glsl,schema=C:/wipes/é.png,mask=..\m.png,n=1:2`: {`D:\fx\a.glsl`, `C:/wipes/é.png`, `..\m.png`},
	} {
		spec, err := ParseTransition(text)
		var got []string
		spec.MapPaths(func(path string) string { got = append(got, path); return path })
		if err != nil || !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want))) {
			t.Errorf("%s names %q, %v", text, got, err)
		}
	}
}

func TestWindowsFoldersAreKeptFromOthers(t *testing.T) {
	here, _ := os.Getwd()
	o, err := Parse([]string{"-fade", "C:/Users/Zoë/a.png", strings.ToUpper(here) + `\b.png`, `D:\Zoë\c.png`})
	testkit.Must(t, err)
	if got := o.PublicCommand(); got != "fxdemo -fade a.png b.png c.png 5s 50" {
		t.Error(got)
	}
}
