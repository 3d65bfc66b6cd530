//go:build linux

package browser

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// menu returns a PDF of one page, whose paper is "R G B" from 0 to 1.
func menu(paper, price string) []byte {
	content := paper + " rg 0 0 595 420 re f 1 g BT /F 44 Tf 60 320 Td (Today) Tj /F 24 Tf"
	for _, dish := range []string{"Soup of the day", "Tart and salad", "Coffee and cake"} {
		content += fmt.Sprintf(" 0 -64 Td (%s) Tj 420 0 Td (%s) Tj -420 0 Td", dish, price)
	}
	return fmt.Appendf(nil, `%%PDF-1.4
1 0 obj << /Type /Catalog /Pages 2 0 R >> endobj
2 0 obj << /Type /Pages /Count 1 /Kids [3 0 R] >> endobj
3 0 obj << /Type /Page /Parent 2 0 R /MediaBox [0 0 595 420] /Contents 4 0 R
/Resources << /Font << /F << /Type /Font /Subtype /Type1 /BaseFont /Helvetica >> >> >> >> endobj
4 0 obj << /Length %d >> stream
%s ET
endstream endobj
trailer << /Root 1 0 R /Size 5 >>
%%%%EOF
`, len(content)+3, content)
}

func TestACafeCorrectsItsMenu(t *testing.T) {
	const isRed, isGreen = corner + "[0] > 100", corner + "[1] > 60"
	f := newFrame(t)
	f.write("menu.pdf", menu("0.5 0.1 0.1", "4.50"))
	f.write("cafe.toml", []byte(`off = "20:00-07:00"
		[[scene]]
		pictures = "menu.pdf"
		clock = true`))
	f.flags = "cafe.toml -hold 1h -now 2030-06-03T09:00"
	f.start()
	p := newPhone(t, f.link())
	p.await(isRed, "true")
	p.tap("Settings")
	p.await("$('#clock').checked", "true")
	p.sees("Others have their own")
	p.do(chromedp.Click(chromedp.CSS("#clock")))
	p.await("[$('#clock').checked, $('#differing').hidden]", "false,true")

	replace := func() {
		p.tap("Pictures")
		p.replace("menu.pdf", f.write("corrected.pdf", menu("0.1 0.35 0.2", "4.80")))
		p.sees("corrected.pdf plays in place of menu.pdf")
	}
	replace()
	p.tap("Undo")
	p.sees("The original menu.pdf is back")
	p.tap("Screen")
	p.await(isRed, "true")
	replace()
	p.sees("Replaced")
	p.tap("Screen")
	p.await(isGreen, "true")
	p.sees("1 scene in")

	p.choose("#at", "bottom")
	p.enter("#words", "No soup today"+kb.Enter)
	p.await("$('#said').innerText", "No soup today")
	p.enter("#words", "   "+kb.Enter)
	p.sees("Type a message first")
	f.stop()
	p.sees("The screen cannot be reached")
	f.start()
	p.do(chromedp.Reload())
	p.await("$('#said').innerText", "No soup today")
	p.await(isGreen, "true")
	p.inspect("menu")
	p.choose("#length", "1m")
	p.enter("#words", "Back in a minute"+kb.Enter)
	p.sees("Then “No soup today” comes back.")
	p.value("$('#saying').scrollIntoView({block: 'center'})")
	p.inspect("messages")
	p.value("$('#length').selectedOptions[0].value = '1s'")
	p.enter("#words", "Back in a second"+kb.Enter)
	p.await("[$('#said').innerText, $('#unsay').innerText]", "No soup today,Clear")

	f.stop()
	f.flags = strings.Replace(f.flags, "09:00", "21:00", 1)
	f.start()
	p.sees("Asleep")
	p.sees("These are its off hours, until 07:00.")
	p.await("$('#said').innerText", "No soup today")
	p.inspect("night")
}

func TestScenesWithRulesOfTheirOwn(t *testing.T) {
	f := newFrame(t)
	f.paint("Alps Breakfast Face")
	f.write("song.wav", silence(600))
	f.write("shop.toml", []byte(`hold = "music"
		music = "song.wav"
		[[scene]]
		pictures = "show/Alps.png"
		[[scene]]
		pictures = "show/Breakfast.png"
		when = "mon-fri 07:00-08:00"
		[[scene]]
		pictures = "show/Face.png"
		quad3d = {}
		hold = "1m"`))
	f.flags = "shop.toml -now 2030-06-03T09:00"
	f.start()
	n := newNetwork(t, f)
	p := newPhone(t, n.URL+"/#key="+f.key())
	p.tap("Settings")
	p.await("$('#hold').selectedOptions[0]?.text", "To fit the music")
	p.inspect("music")
	p.pick("#hold", "1 hour")
	f.says("settings", `"hold":3600`)
	p.pick("#hold", "To fit the music")
	f.says("settings", `"music":true`)

	p.tap("Pictures")
	p.tap("Show Breakfast.png")
	p.sees("It plays by itself only Mon–Fri 07:00–08:00")
	p.await("$('#count').textContent", "Outside its hours: Mon–Fri 07:00–08:00")
	p.replace("Face.png", f.write("menu.pdf", menu("0.5 0.1 0.1", "4.50")))
	p.sees("Not replaced: it cannot be shown: an object's face takes only a picture")

	n.lose(1, "/replace", func() {})
	p.replace("Alps.png", f.write("new.png", landscape(3)))
	p.sees("new.png plays in place of Alps.png")
	n.lose(1, "/unhide", func() {})
	p.tap("Hide Face.png")
	p.sees("Hid Face.png")
	p.tap("Undo")
	p.sees("it is not known whether that was done")

	// Another picture takes the original's name.
	f.write("show/Alps.png", landscape(4))
	p.sees("Out of date")
	p.tap("More about Alps.png")
	p.sees("Its replacement is out of date")
	p.inspect("outdated")
	kept, err := os.ReadDir(f.path("state/replacements"))
	if len(kept) != 1 {
		t.Fatalf("it keeps %v: %v", kept, err)
	}
	f.write("show/Alps.png", landscape(0))
	p.sees("It has been replaced.")
}

// silence returns a WAV file that lasts so many seconds.
func silence(seconds int) []byte {
	const rate = 8000
	size := uint32(rate * seconds)
	wav, _ := binary.Append(nil, binary.LittleEndian, []uint32{ // numbers cannot fail
		0x46464952, 36 + size, 0x45564157, 0x20746d66, 16, 1<<16 | 1, rate, rate, 8<<16 | 1, 0x61746164, size,
	})
	return append(wav, bytes.Repeat([]byte{128}, int(size))...)
}
