//go:build linux

package main

import (
	"encoding/xml"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"github.com/fxdemo/fxdemo/internal/testkit"
)

func TestAKeyOrThePointerEndsAScreensaver(t *testing.T) {
	d := newWall(t)
	for _, action := range []string{
		"key a", "key shift", "click 1", "click 4", "mousemove 100 50 sleep 0.2 mousemove 130 50",
	} {
		p := d.fxdemo("-kiosk 1.png 2.png -hold 1h -over 0 -screensaver")
		p.showsColour(testkit.Red)
		d.xdotool("mousemove_relative 2 2 mousemove_relative -- -2 -2")
		p.signal(syscall.SIGUSR1).showsColour(testkit.Green) // a nudge did not end it
		d.xdotool(action)
		p.ends(0)
	}
}

// withHost opens a blue window that fills the display, and returns its id.
func (d *desk) withHost() (id uint32) {
	d.fxdemo("-kiosk 10.png").showsColour(testkit.Blue)
	_, err := fmt.Sscan(contentOf(d.run("xdotool search --name fxdemo$").stdout), &id)
	testkit.Must(d.t, err)
	return id
}

func TestAScreensaverDrawsInTheWindowThatItIsGiven(t *testing.T) {
	d := newWall(t)
	id := d.withHost()
	for _, line := range []string{
		"XSCREENSAVER_WINDOW=%#X exec fxdemo -screensaver -kiosk 1.png",
		"XSCREENSAVER_WINDOW=1 exec fxdemo -screensaver -kiosk 2.png --window-id %d",
	} {
		p := d.start(fmt.Sprintf(line, id))
		p.shows("its picture", d.rendered(regexp.MustCompile(`-kiosk \S+`).FindString(line)+" -size 320x180 -at 0"))
		windows := strings.Fields(contentOf(d.run("xdotool search --onlyvisible --name fxdemo$").stdout))
		if len(windows) != 1 {
			t.Errorf("the windows are %v, want only %d", windows, id)
		}
		p.signal(syscall.SIGTERM).ends(0)
	}
	d.fxdemo("-tunnel -screensaver -window-id 0x1234567").ends(1).says("there is no X window 0x1234567")
	for _, id := range []string{"banana", "0", "0x100000000"} {
		d.fxdemo("-tunnel -screensaver -window-id " + id).ends(2).says(id + `" is not an X window's number`)
	}
}

func TestEverySettingOfTheHacksPlays(t *testing.T) {
	d := newDesk(t)
	descriptions, _ := filepath.Glob(filepath.Join(d.folder, "xscreensaver/*.xml"))
	if len(descriptions) != 2 {
		t.Fatalf("the descriptions are %v", descriptions)
	}
	d.withDisplay("320x180").run("mkdir 'my pictures'; cp fond1.bmp 'my pictures'; chmod +x xscreensaver/*")
	for _, path := range descriptions {
		var hack struct {
			Name string `xml:"name,attr"`
		}
		content, _ := os.ReadFile(path)
		testkit.Must(t, xml.Unmarshal(content, &hack))
		line := "xscreensaver/" + hack.Name
		for _, arg := range regexp.MustCompile(`arg(?:-set)?="([^"]*)"`).FindAllStringSubmatch(string(content), -1) {
			line += " " + strings.NewReplacer("pictures %", "pictures 'my pictures'", "%", "2").Replace(arg[1])
		}
		p := d.start("exec " + line)
		p.await("a picture", func() bool { return isLit(d.screenshot()) })
		p.signal(syscall.SIGTERM).ends(0).showsColour(testkit.Black)
	}
}
