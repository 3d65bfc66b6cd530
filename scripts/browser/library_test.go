//go:build linux

package browser

import (
	"os"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func (p phone) find(words string) {
	p.t.Helper()
	p.value("$('#find').value = ''")
	p.enter("#find", words)
}

func TestTheLibraryTellsWhatIsThere(t *testing.T) {
	f := newFrame(t)
	damaged := landscape(0)
	clear(damaged[5000:6000])
	const long = "Zoe\u0308 and her grandmother on the terrace, the evening before the wedding.png"
	for day, files := range map[string]map[string][]byte{
		"2019-07-14": {"2019/Côte d’Azur/Nice/Beach.png": landscape(1), "2019/Côte d’Azur/" + long: landscape(2)},
		"2022-01-09": {"Home/Snow.png": landscape(6), "Home/Bill.pdf": nil, "Home/Film.mp4": nil},
		"2020-01-01": {"a.txt": nil, "b.txt": nil, "c.txt": nil, "d.txt": nil, "e.txt": nil},
		"2021-01-09": {"Old/Cut.png": landscape(3)[:5000], "Old/Damaged.png": damaged},
	} {
		taken, err := time.Parse(time.DateTime, day+" 12:00:00")
		must(t, err)
		for name, content := range files {
			must(t, os.Chtimes(f.write("show/"+name, content), taken, taken))
		}
	}
	f.flags = f.path(f.flags)
	f.start()
	p := newPhone(t, f.link())
	p.openSettings()
	for range 2 { // though the show has not come to either
		p.sees("Every file has been checked")
		p.sees("2 files could not be played")
		p.tap("Look again")
	}
	p.tap("Show all 7")
	p.sees("It is a PDF in a folder")
	p.sees("It is a video: add -clips")
	p.inspect("skipped")

	p.tap("Pictures")
	p.tap("Damaged.png cannot be played")
	p.sees("It cannot be played. Damaged PNG")
	p.tap("Close")
	p.tap("Newest first")
	p.await(tiles+".slice(0, 3)", "Snow.png,Cut.png,Damaged.png")
	p.inspect("library")
	p.tap("Show Snow.png")
	f.says("status", "Snow.png")
	p.tap("Shown lately")
	p.await(tiles, "Snow.png,Beach.png")
	p.sees("just now")
	p.tap("In order")
	for _, search := range [][2]string{
		{"azur beach", "Beach.png"}, {"show", ""}, {"01/2022", "Snow.png"}, {"ZOË cote", long}, {"09.01.2022", "Snow.png"},
		{"old", "Cut.png,Damaged.png"},
	} {
		p.find(search[0])
		p.await(tiles, search[1])
	}
	p.tap("Damaged.png cannot be played")
	f.write("show/Old/Cut.png", landscape(3))
	f.write("show/Old/Damaged.png", landscape(0))
	p.await("$$('.is-broken').length + $('#file-problem').innerText", "0")
	p.tap("Close")
	p.await("$$('.picture img').map(e => e.naturalWidth)", "320,320")
	p.find("January 2022")
	p.await(tiles, "Snow.png")
	p.tap("Hide Snow.png")
	p.sees("0 pictures")
	p.find("2019")
	p.tap("More about " + long)
	p.sees("14 July 2019")
	p.await("$('#file-name').scrollWidth <= $('#file-name').clientWidth && $('#file-name').innerText", long)
	p.inspect("file")
	p.tap("Hide")
	p.tap("Hidden (1)")
	p.do(chromedp.Reload())
	p.await("[$('#find').value, "+tiles+"]", "2019,"+long)
	p.tap("Bring back the 1 found")
	p.sees("0 hidden pictures")
	f.wantHidden("Snow.png")

	// A file in the state folder's place makes every save fail, even for root.
	key := f.key()
	must(t, os.Rename(f.path("state"), f.path("away")))
	f.write("state", nil)
	p.openSettings()
	p.tap("New key")
	p.tap("Make a new key")
	p.sees("The old key still holds")
	p.pick("#zoom", "Gentle")
	p.sees("The drift will be lost at a restart.")
	p.tap("Screen")
	p.enter("#words", "Back at two"+kb.Enter)
	p.sees("The drift and the message will be lost at a restart.")
	p.value("scrollTo(0, 0)")
	p.inspect("unsaved")
	must(t, os.Remove(f.path("state")))
	must(t, os.Rename(f.path("away"), f.path("state")))
	p.await("$('#unsaved').hidden", "true")
	if f.key() != key {
		t.Error("the key has changed")
	}
}
