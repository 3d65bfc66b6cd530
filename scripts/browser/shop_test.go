//go:build linux

package browser

import (
	"bytes"
	"encoding/binary"
	"fmt"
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
		p.tap("More about menu.pdf")
		corrected := f.write("corrected.pdf", menu("0.1 0.35 0.2", "4.80"))
		p.do(chromedp.SetUploadFiles(chromedp.CSS("#replacement"), []string{corrected}))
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
	p.await("$('#said').innerText", "Back in a minute")

	f.stop()
	f.flags = strings.Replace(f.flags, "09:00", "21:00", 1)
	f.start()
	p.sees("Asleep")
	p.sees("These are its off hours, until 07:00.")
	p.await("$('#saying').hidden", "true")
	p.inspect("night")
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
