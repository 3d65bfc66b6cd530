//go:build linux

package main

import (
	"cmp"
	"debug/pe"
	"image/color"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/fxdemo/fxdemo/internal/testkit"
)

// unpacked is the folder of the zip for Windows. scripts/test-windows names it, and sets Wine up.
var unpacked = os.Getenv("FXDEMO_WINDOWS")

// A prefix has one display at a time, so these take turns.
func TestUnderWine(t *testing.T) {
	if unpacked == "" {
		t.Skip("scripts/test-windows runs this")
	}
	display := newDesk(t).withDisplay("800x600")
	for _, test := range []struct {
		name string
		run  func(windows, linux *desk)
	}{
		{"the package", testThePackage}, {"a command", testACommand}, {"exports", testExports},
		{"the card", testTheCard}, {"a double-click", testADoubleClick}, {"a kiosk", testAKiosk},
		{"the screensaver", testTheScreensaver},
	} {
		t.Run(test.name, func(t *testing.T) {
			linux := newSerialDesk(t)
			linux.write("1.png", testkit.Flat(40, 30, testkit.Red))
			linux.write("été 日本.png", testkit.Flat(40, 30, testkit.Green))
			linux.run("mkdir bin")
			linux.script("bin/fxdemo", `exec wine "$FXDEMO_WINDOWS/fxdemo.exe" "$@"`)
			env := append([]string{"PATH=" + linux.folder + "/bin:" + os.Getenv("PATH"), "XDG_STATE_HOME="}, display.env...)
			test.run(&desk{t: t, folder: linux.folder, screen: display.screen, env: env}, linux)
		})
	}
}

func testThePackage(d, _ *desk) {
	for name, subsystem := range map[string]uint16{
		"fxdemo.exe": pe.IMAGE_SUBSYSTEM_WINDOWS_CUI, "fxdemo.scr": pe.IMAGE_SUBSYSTEM_WINDOWS_GUI,
	} {
		program, err := pe.Open(filepath.Join(unpacked, name))
		testkit.Must(d.t, err)
		d.wants(name+"'s subsystem", program.OptionalHeader.(*pe.OptionalHeader64).Subsystem, subsystem)
		resources, err := program.Section(".rsrc").Data()
		testkit.Must(d.t, cmp.Or(err, program.Close()))
		wideVersion := strings.Join(strings.Split(version, ""), "\x00")
		for _, part := range []string{">true/pm</dpiAware>", ">detached<", wideVersion, "\x89PNG"} {
			d.wants(name+" has "+part, strings.Contains(string(resources), part), true)
		}
	}
	for _, owner := range []string{"==== Go", "Sam Lantinga", "mingw-w64", "ncruces/zenity"} {
		d.wants("the licence of "+owner, strings.Contains(contentOf(unpacked+"/LICENSES.txt"), owner), true)
	}
	d.run(`fxdemo -check "$FXDEMO_WINDOWS/samples/demo.toml"`)
}

func testACommand(d, _ *desk) {
	d.wants("the version", contentOf(d.run("fxdemo -version").stdout), "fxdemo "+version+" (SDL 2.0.12)\n")
	d.fxdemo("-unknown").ends(2).says("unknown flag")
	d.fxdemo("-fade 1.png où.png builtin:iris -o x.gif").ends(1).says("où.png")
	d.fxdemo("-tunnel -for 1s -o x.mp4").ends(1).says("winget install Gyan.FFmpeg")

	p := d.fxdemo("-tunnel -for 10h -o long.gif")
	underWay := func() bool { found, _ := filepath.Glob(d.folder + "/.fxdemo-*/long.gif"); return found != nil }
	p.await("the export", underWay)
	p.signal(syscall.SIGINT).ends(1).says("interrupted") // Wine makes it Ctrl+C
	d.wants("what is left", underWay() || d.read("long.gif") != "", false)
}

func testExports(windows, linux *desk) {
	windows.run("mkdir -p 'my show' wipes; cp 1.png été* 'my show'; cp logo.png wipes")
	windows.text("wipes/mine.transition", "shader:shape,picture=.\\logo.png\r\n")
	windows.text("show.toml", "version = 1\r\nschema = 'wipes\\mine.transition'\r\n"+
		"[[scene]]\r\ntitle = 'Été'\r\npictures = 'my show\\*.PNG'\r\n")
	drive := "Z:" + strings.ReplaceAll(windows.folder, "/", `\`)
	for typed, meant := range map[string]string{
		sampleFade + " 5000 50 -frame 100":                          "",
		"-tunnel -frame 70":                                         "",
		"-quad3d shape=knot.obj -at 1s":                             "",
		"-kiosk show.toml -hold 1s -over 1s -at 1500 -size 320x180": "",
		`-fade 'fond?.bmp' 'shader:shape,picture=` + drive +
			`\logo.png' 1s -at 400`: "-fade fond?.bmp shader:shape,picture=logo.png 1s -at 400",
	} {
		linux.run("fxdemo " + cmp.Or(meant, typed) + " -o linux.png")
		windows.run("fxdemo " + typed + ` -o 'my show\..\é.png'`)
		windows.wants(typed+" gives Linux's bytes", windows.read("é.png") == windows.read("linux.png"), true)
	}
}

func testTheCard(d, linux *desk) {
	d.fxdemo(sampleFade + " 300 50").ends(0)
	for _, driver := range []string{"", "direct3d"} { // which a machine with a GPU has
		p := d.start("SDL_RENDER_DRIVER=" + driver + " exec fxdemo " + sampleFade + " 5000 50 -frame 100 -fullscreen")
		p.shows("pass 100", linux.rendered(sampleFade+" 5000 50 -frame 100"))
		d.xdotool("mousemove 400 300 key Right")
		p.shows("pass 101", linux.rendered(sampleFade+" 5000 50 -frame 101"))
		d.xdotool("key Escape")
		p.ends(0)
	}
}

func testADoubleClick(d, _ *desk) {
	windows := func() string {
		return contentOf(d.run("xdotool search --onlyvisible --name . getwindowname %@ || true").stdout)
	}
	p := d.start(`exec wine start /wait /unix "$FXDEMO_WINDOWS/fxdemo.exe"`)
	p.await("the demo alone", func() bool { return windows() == "Demo – fxdemo\n" })
	d.drag(200, 300, "1.png", "été 日本.png")
	p.isCalled("1.png, été 日本.png, builtin:clouds")
	d.xdotool("key ctrl+e key 3 key Return")
	p.await("the system's dialog", func() bool { return strings.Contains(windows(), "Export the Still") })
	p.await("a still beside the pictures", func() bool {
		d.run("xdotool search --name 'Export the Still' mousemove --window %1 500 520 key Return || true")
		return d.read("1-still.png") != ""
	})
	d.xdotool("mousemove 400 300 key q")
	p.ends(0)

	p = d.start(`exec wine start /wait /unix "$FXDEMO_WINDOWS/fxdemo.exe" -unknown`)
	p.await("the error's box alone", func() bool { return windows() == "fxdemo\n" })
	d.xdotool("mousemove 400 300 key Return")
	p.ends(2)
}

func (p *process) fills(c color.RGBA) {
	p.t.Helper()
	p.shows("a flat picture", testkit.Flat(800, 600, c))
}

func testAKiosk(d, _ *desk) {
	d.run("mkdir show; cp 1.png show")
	const args = `show -resume -inbox 'show\inbox'`
	c := d.remote(args)
	c.fills(testkit.Red)
	page, err := http.Get(c.address)
	testkit.Must(d.t, err)
	defer page.Body.Close()
	d.wants("the page", page.Status+page.Header.Get("Content-Type"), "200 OKtext/html; charset=utf-8")
	c.uploads(200, "nul.png", d.read("été 日本.png"))
	c.reports(`"count":2`)
	c.gets(200, "POST next", "")
	c.fills(testkit.Green)
	c.gets(200, "POST settings", `{"hold": "1h"}`)
	c.signal(syscall.SIGINT).ends(0).fills(testkit.Black)

	again := d.remote(args)
	again.fills(testkit.Green) // where it was
	d.wants("the saved setting", strings.Contains(again.with(c.key).gets(200, "GET settings", ""), `"changed":true`), true)
	again.signal(syscall.SIGINT).ends(0)
}

func testTheScreensaver(d, _ *desk) {
	p := d.start(`exec wine "$FXDEMO_WINDOWS/fxdemo.scr" /S`)
	p.await("the tunnel", func() bool { return isLit(d.screenshot()) })
	d.xdotool("key a")
	p.ends(0)

	homes, _ := filepath.Glob(os.Getenv("WINEPREFIX") + "/drive_c/users/*/AppData/Local")
	testkit.Write(d.t, homes[0], "fxdemo/screensaver.json", []byte(`{"version": 1, "data": {"path": "1.png"}}`))
	d.text("preview.c", contentOf("testdata/preview.c"))
	d.run("x86_64-w64-mingw32-gcc -o preview.exe preview.c")
	const preview = `exec wine ./preview.exe "Z:$FXDEMO_WINDOWS/fxdemo.scr"`
	p = d.start(preview)
	p.await("the preview", func() bool { return strings.Contains(contentOf(p.stderr), "scenes to play: 1") })
	d.xdotool("mousemove 400 300 click 1")
	p.ends(0)
	d.start(preview + " desktop").fills(testkit.Red)
}
