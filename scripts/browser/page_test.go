//go:build linux

package browser

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

const (
	scene = "$('#scene').textContent"
	tiles = "$$('#grid .picture').map(e => e.title)"
	// corner is the colour of the preview's.
	corner = `(c => (c.drawImage($('#live'), 0, 0), c.getImageData(0, 0, 1, 1).data))
		(document.createElement('canvas').getContext('2d'))`
)

func TestAnOwnersDay(t *testing.T) {
	f := newFrame(t)
	f.paint("Alps Bay Canyon Dusk Fields Glen Harbour Island Lake Moor North Oasis Pass Ridge Valley")
	f.write("show/Attic.png", landscape(0)[:5000])
	f.start()
	p := newPhone(t, f.link())
	p.await(scene, "Alps.png")
	p.await("location.href + document.cookie", "http://"+f.address+"/")
	p.await("$('#live').naturalWidth >= 480", "true")
	p.inspect("screen")

	p.tap("Next")
	p.await(scene, "Bay.png")
	p.await(corner+"[2] > 200", "true") // its blue sky
	p.tap("Previous")
	p.await(scene, "Alps.png")
	p.tap("Pause")
	p.sees("Paused")
	p.do(chromedp.KeyEvent(kb.Enter)) // the focus has stayed on the button
	p.sees("Playing")
	p.tap("Sleep")
	p.sees("It was put to sleep, until you wake it.")
	p.tap("Next")
	p.sees("The screen is asleep, so it has not moved")
	p.inspect("asleep")
	p.enter("#words", "Back at two"+kb.Enter)
	p.sees("shows no message until it wakes")
	p.tap("Wake it")
	p.sees("Playing")
	p.await("$('#said').innerText", "Back at two")
	p.tap("Clear")
	p.await("$('#saying').hidden", "true")

	p.tap("Pictures")
	p.tap("Show Dusk.png")
	p.await("$('.picture[aria-current=true]')?.title", "Dusk.png")
	p.await("$('.picture img').naturalWidth", "320")
	p.tap("Hide Attic.png")
	p.tap("Hide Fields.png")
	p.tap("Bring back Attic.png")
	p.sees("Hidden (1)")
	p.inspect("pictures")

	p.tap("Settings")
	p.sees("Truncated PNG")
	p.choose("#hold", "900s")
	p.choose("#schema", "3d:cube")
	p.choose("#zoom", "1.15")
	p.do(chromedp.Click(chromedp.CSS("#caption")))
	for _, setting := range []string{`"hold":"900s"`, `"schema":"3d:cube"`, `"zoom":"1.15"`, `"caption":"true"`} {
		f.awaitIn("state/changes-*", "("+setting+")")
	}
	p.inspect("settings")

	f.stop()
	p.sees("The screen cannot be reached")
	p.inspect("offline")
	f.start()
	p.sees("Playing")
	p.do(chromedp.Reload())
	p.openSettings()
	const settings = "[$('#hold').value, $('#schema').value, $('#zoom').value, $('#caption').checked]"
	p.await(settings, "900s,3d:cube,1.15,true")
	p.tap("Reset")
	p.await(settings, "3600s,,1,false")
	p.tap("Pictures")
	p.tap("Hidden (1)")
	p.await(tiles, "Fields.png")
	p.tap("Bring them all back")
	p.sees("0 hidden pictures")
	p.tap("Hidden")

	p.tap("Screen")
	p.send(f.write("Sunrise.png", landscape(16)), f.write("Notes.jpg", []byte("shopping list")))
	p.sees("1 file sent, 1 refused")
	p.sees("not a picture")
	p.sees("17 scenes")
	p.tap("Next")
	p.await(scene, "Sunrise.png")
	p.inspect("sent")
	p.do(desktop.emulate())
	p.sees("17 pictures")
	p.inspect("desktop")
}

func TestKeysAndGuests(t *testing.T) {
	f := newFrame(t)
	f.start()
	p := newPhone(t, "http://"+f.address)
	p.sees("Pair with this screen")
	p.inspect("pairing")
	p.tap("Show the key")
	p.await("$('#key').type", "text")
	p.enter("#key", "wrong"+kb.Enter)
	p.sees("does not work here")
	p.value("$('#key').value = ''")
	p.enter("#key", strings.ToLower(f.key()))
	p.inspect("typed")
	p.tap("Pair")
	p.sees("No pictures to show")
	p.openSettings()
	p.tap("Make a link")
	p.await("$('#guests-code').naturalWidth > 0", "true")
	first := p.value("$('#guests-link').textContent")
	f.call("POST", "guests") // as another of the owner's phones would
	p.await(fmt.Sprintf("$('#guests-link').textContent !== %q", first), "true")
	p.value("addEventListener('copy', () => window.copied = String(getSelection()))")
	p.tap("Copy")
	p.await("window.copied?.trim() === $('#guests-link').textContent", "true")
	p.inspect("invitation")

	guest := newPhone(t, p.value("$('#guests-link').textContent"))
	const markup = `<img src=x onerror=alert(1)>`
	guest.send(f.write(markup+".png", landscape(1)))
	guest.sees("1 file sent")
	guest.sees(markup)
	guest.await("$$('button').some(e => e.checkVisibility())", "false")
	guest.inspect("guest")
	guest.await("$('#documents').checkVisibility()", "false")
	f.says("status", "_img src=x onerror=alert(1)_.png")
	p.tap("Revoke")
	guest.sees("1 of your 1 file had arrived")

	guest.value(fmt.Sprintf("$('#key').value = %q", " "+f.link())) // as if pasted
	guest.tap("Pair")
	guest.tap("Pictures")
	guest.tap("More about _img src=x onerror=alert(1)_.png")
	guest.await("$('#file-picture').naturalWidth > 0", "true")
	p.tap("New key")
	p.tap("Make a new key")
	guest.sees("Pair with this screen")
	guest.await("$$('dialog[open], img[src^=blob]').length", "0") // it keeps no picture
	p.tap("Screen")
	p.enter("#words", markup+kb.Enter)
	p.await("$('#said').innerText", markup)
}

func TestAHundredThousandFiles(t *testing.T) {
	f := newFrame(t)
	var original string
	for i := range 100_000 {
		if i%25_000 == 0 { // a file may have only so many links
			original = f.write(fmt.Sprint("original", i), landscape(i))
		}
		must(t, os.Link(original, f.path(fmt.Sprintf("show/%d.png", i))))
	}
	const odd = "z<b>bold and long "
	f.write("show/"+strings.Repeat(odd, 10)+"\xff.png", landscape(1))
	f.start()
	p := newPhone(t, f.link())
	p.tap("Pictures")
	p.sees("1 to 60 of 100,001 pictures")
	p.tap("Later pictures")
	p.await("[$$('.picture').length, $('.picture').title]", "60,60.png")
	p.inspect("many")

	const place = "[document.body.dataset.tab, $('.picture')?.title, scrollY]"
	p.value("scrollTo(0, 700)")
	p.value("$('[data-tab=settings]').click()")
	p.sees("of 100,001 files")
	p.value("history.back()")
	p.await(place, "pictures,60.png,700")
	p.do(chromedp.Reload())
	p.await(place, "pictures,60.png,700")

	p.enter("#page", kb.End)
	p.sees("99,961 to 100,001")
	p.enter("#find", "BOLD")
	p.tap("Show " + strings.Repeat(odd, 10) + "\uFFFD.png")
	p.tap("Screen")
	p.sees("100,001 scenes")
	p.await(scene+".slice(0, 4) + $$('b').length", "z<b>0")
	p.await("$('#scene').scrollWidth <= $('#scene').clientWidth", "true")
	p.inspect("long-name")
}
