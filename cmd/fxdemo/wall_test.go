//go:build linux

package main

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/fxdemo/fxdemo/internal/testkit"
)

func TestTheTilesOfAWallMakeTheWholeStage(t *testing.T) {
	d := newDesk(t)
	testkit.Write(t, d.folder, "wall.toml", []byte(`
		hold = "1s"
		over = "2s"
		zoom = 1.2
		logo = "fond2.bmp"
		clock = true
		scene = [
			{ pictures = "fond?.bmp", schema = ["builtin:clouds", "builtin:picture"], edge = "orange", text = "{name} at dusk" },
			{ tunnel = { native = true }, title = "Across\nall four", schema = "transition.bmp" },
			{ tunnel = {}, quad3d = {}, schema = "builtin:iris,x=0.2" },
		]`))
	for _, show := range []string{
		"-kiosk wall.toml -sync -now 2030-01-01T12:00:01 -at 0", "-kiosk wall.toml -sync -now 2030-01-01T12:00:05 -at 0",
		"-kiosk wall.toml -sync -now 2030-01-01T12:00:00 -at 8s", "-kiosk wall.toml -now 2030-01-01T12:00 -sync -at 11s",
		"-fade fond1.bmp fond2.bmp builtin:ink -frame 60",
	} {
		joined := image.NewRGBA(image.Rect(0, 0, 260, 148))
		for tile := range 4 {
			part := d.rendered(fmt.Sprintf("%s -size 130x74 -wall 2x2 -tile %d", show, tile+1))
			draw.Draw(joined, part.Bounds().Add(image.Pt(tile%2*130, tile/2*74)), part, image.Point{}, draw.Src)
		}
		if gap, _ := testkit.Difference(joined, d.rendered(show+" -size 260x148")); gap != 0 {
			t.Errorf("%s: the tiles are off by %d", show, gap)
		}
	}
}

// Each screen is a process with its own copy of the files, and they share one X
// server only so that a screenshot has all four at one instant.
func TestFourScreensStartedApartKeepInStep(t *testing.T) {
	d := newSerialDesk(t).withDisplay("320x180")
	colours := []color.RGBA{
		testkit.Red, testkit.Green, testkit.Blue, testkit.White, {255, 255, 0, 255}, {0, 255, 255, 255},
	}
	screen := func(tile int) *process {
		for i, c := range colours {
			d.write(fmt.Sprintf("mount%d/%d.png", tile, i), testkit.Flat(32, 18, c))
		}
		p := d.fxdemo(fmt.Sprintf("-kiosk mount%d -shuffle -hold 400 -over 300 -wall 2x2 -tile %d -size 160x90 "+
			"-fullscreen=false", tile, tile+1))
		d.xdotool(fmt.Sprintf("search --sync --onlyvisible --all --pid %d --name fxdemo windowmove %d %d",
			p.command.Process.Pid, tile%2*160, tile/2*90))
		time.Sleep(300 * time.Millisecond) // so that they start apart
		return p
	}
	screens := []*process{screen(0), screen(1), screen(2), screen(3)}
	agree := func() {
		seen := map[color.RGBA]bool{}
		screens[0].await("the whole wall in each colour", func() bool {
			shot := d.screenshot()
			if c := shot.RGBAAt(0, 0); slices.Contains(colours, c) {
				if gap, _ := testkit.Difference(shot, testkit.Flat(320, 180, c)); gap == 0 {
					seen[c] = true
				}
			}
			return len(seen) == len(colours)
		})
	}
	agree()
	screens[2].signal(syscall.SIGKILL).ends(-1)
	screens[2] = screen(2)
	agree()
}

// lag returns how far the right screen is behind the left, which both rise from
// black to white in a ramp of that length. A busy machine draws some frames late,
// so it is the median of many screenshots.
func (p *process) lag(ramp time.Duration) time.Duration {
	const samples = 150
	var lags []time.Duration
	p.await("enough of the fades", func() bool {
		shot, now := p.screenshot(), time.Duration(time.Now().UnixNano())%(2*ramp)
		if now > ramp/8 && now < 7*ramp/8 {
			levels := int(shot.RGBAAt(80, 45).R) - int(shot.RGBAAt(240, 45).R)
			lags = append(lags, ramp*time.Duration(levels)/255)
		}
		return len(lags) == samples
	})
	slices.Sort(lags)
	return lags[samples/2]
}

func TestScreensAgreeWithinTwoFrames(t *testing.T) {
	d := newSerialDesk(t).withDisplay("320x90")
	d.write("show/1.png", testkit.Flat(32, 18, testkit.Black))
	d.write("show/2.png", testkit.Flat(32, 18, testkit.White))
	var p *process
	for side := range 2 {
		p = d.fxdemo("-kiosk show -sync -hold 0 -over 2s -schema builtin:crossfade -size 160x90 -fullscreen=false")
		d.xdotool(fmt.Sprintf("search --sync --onlyvisible --all --pid %d --name fxdemo windowmove %d 0",
			p.command.Process.Pid, side*160))
	}
	if lag := p.lag(2 * time.Second); lag.Abs() >= 2*time.Second/60 {
		t.Errorf("one screen is %v behind the other", lag)
	}
}

func TestResumingAfterAKill(t *testing.T) {
	d := newWall(t)
	d.env = append(d.env, "STATE_DIRECTORY="+d.folder+"/state")
	d.run("cp ?*.png show")
	p := d.fxdemo("-kiosk show -resume -hold 1h -over 0")
	p.showsColour(testkit.Red)
	p.signal(syscall.SIGUSR1).showsColour(testkit.Green)
	p.await("the saved place", func() bool { return contentOf(d.run("cat state/place*.json || true").stdout) != "" })
	p.signal(syscall.SIGKILL).ends(-1)
	p.showsColour(testkit.Black)

	d.run("cp 1.png show/0.png")
	p = d.fxdemo("-kiosk show -resume -hold 1h -over 0")
	p.showsColour(testkit.Green)
	p.signal(syscall.SIGUSR1).showsColour(testkit.Blue)
	p.signal(syscall.SIGTERM).ends(0)
	p.showsColour(testkit.Black)
	d.fxdemo("-kiosk show -resume -hold 1h -over 0").showsColour(testkit.Blue)
}

func TestTapsSteerAKioskAndWakeIt(t *testing.T) {
	d := newWall(t)
	d.run("cp ?*.png show")
	p := d.fxdemo("-kiosk show -hold 1h -over 0 -off 22:00-07:00 -now 2030-01-01T23:00")
	p.says("off until 07:00")
	p.await("the words on the screen", func() bool { return isLit(d.screenshot()) })
	d.xdotool("mousemove 300 90 click 1")
	p.showsColour(testkit.Red)
	d.xdotool("click 1")
	p.showsColour(testkit.Green)
	d.xdotool("mousemove 20 90 click 1")
	p.showsColour(testkit.Red)
	d.xdotool("mousemove 160 90 click 1")
	p.await("the sign of a pause", func() bool {
		gap, _ := testkit.Difference(d.screenshot(), testkit.Flat(320, 180, testkit.Red))
		return gap > 200
	})
	d.xdotool("click 1")
	p.showsColour(testkit.Red)
}

func TestCheckPrintsTheWeek(t *testing.T) {
	d := newDesk(t)
	testkit.Write(t, d.folder, "a.toml",
		[]byte("off = 'sun'\n[[scene]]\ntitle = 'Breakfast'\nwhen = 'mon-sun 7:00-11:00'\n[[scene]]\ntitle = 'Sale'\n"+
			"until = 2029-12-31\n"+
			"[[scene]]\ntitle = 'Brunch'\nwhen = 'sun'\n[[scene]]\ntitle = 'Later'\nfrom = 2031-01-01"))
	p := d.run("fxdemo -check a.toml -now '2030-01-04 08:00' | tr -s ' '")
	for _, line := range []string{
		" Fri 4 Jan Sat 5 Jan Sun 6 Jan", "line 2 (Breakfast) 07:00-11:00 07:00-11:00 - 07:00-11:00", "off - - all day -",
		"due at 2030-01-04 08:00: 1 scene,",
		"(Sale) can never play again", "a.toml: warning: expired: line 8 (Brunch) can never play again",
	} {
		p.says(line)
	}
	for content, cause := range map[string]string{
		"when = 'weekdays'":                     "line 3: when must be",
		"until = 2030-01-01\nfrom = 2030-02-01": "line 4: until, 2030-01-01, is before",
	} {
		testkit.Write(t, d.folder, "b.toml", []byte("[[scene]]\ntitle = 'a'\n"+content))
		d.fxdemo("-check b.toml").ends(1).says(cause)
	}
}
