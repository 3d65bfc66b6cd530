//go:build linux

package browser

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/css"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	requests "github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

// A phone is a tab of the one browser, with cookies of its own.
type phone struct {
	t      *testing.T
	ctx    context.Context
	finger *touch // the last
}

// A touch has a time of the test's choosing, so that a busy machine neither makes a double tap nor parts one.
type touch struct {
	x, y float64
	at   time.Time
}

// A size is a screen's. The tests run on the smallest phone, where the least fits.
type size struct{ width, height int64 }

var small, usual, desktop = size{320, 568}, size{390, 844}, size{1280, 800}

func (s size) emulate() chromedp.Action[chromedp.Void] {
	scale := chromedp.EmulateScale(1)
	if *shots != "" {
		scale = chromedp.EmulateScale(2)
	}
	return chromedp.EmulateViewport(s.width, s.height, scale, chromedp.EmulateMobile, chromedp.EmulateTouch)
}

// scheme also stills the buttons, whose animation would be most of the drawing.
func scheme(colours string) chromedp.Action[chromedp.Void] {
	return chromedp.Func(func(ctx context.Context, _ *chromedp.Target) error {
		_, err := chromedp.Call(ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
			Features: []*emulation.MediaFeature{
				{Name: "prefers-color-scheme", Value: colours}, {Name: "prefers-reduced-motion", Value: "reduce"},
			},
		})
		return err
	})
}

// newPhone opens an address. The scripts run before each page's own.
func newPhone(t *testing.T, address string, scripts ...string) phone {
	ctx, end := chromedp.NewContext(browser, chromedp.WithNewBrowserContext())
	must(t, chromedp.Do(ctx, small.emulate(), scheme("light")))
	for _, script := range scripts {
		params := page.AddScriptToEvaluateOnNewDocumentParams{Source: script}
		_, err := chromedp.Call(ctx, page.AddScriptToEvaluateOnNewDocument, params)
		must(t, err)
	}
	messages, done := chromedp.Console(ctx), make(chan struct{})
	go func() {
		defer close(done)
		for message, err := range messages {
			// Refusals and outages are logged too, and the tests bring those about.
			text := fmt.Sprintf("%+v", message)
			if err == nil && !strings.Contains(text, "Failed to load resource") && !strings.Contains(text, "[DOM]") {
				t.Errorf("the console says: %s", text)
			}
		}
	}()
	t.Cleanup(func() {
		end()
		<-done
	})
	p := phone{t, ctx, &touch{at: time.Now()}}
	// Reports of each request and each style would take a good part of the time.
	for _, reports := range []cdp.Command[cdp.Empty, cdp.Empty]{requests.Disable, css.Disable} {
		_, err := chromedp.Call(ctx, reports, cdp.Empty{})
		must(t, err)
	}
	p.do(chromedp.Navigate(address))
	return p
}

func (p phone) do(steps ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, longestWait)
	defer cancel()
	must(p.t, chromedp.Do(ctx, steps...))
}

func (p phone) value(expression string) string {
	p.t.Helper()
	const finders = "s => document.querySelector(s), s => [...document.querySelectorAll(s)]"
	script := "(async ($, $$) => String(" + expression + "))(" + finders + ")"
	value, err := chromedp.Run(p.ctx, chromedp.Evaluate[string](script, chromedp.EvalAwaitPromise))
	must(p.t, err)
	return value
}

// poll returns an expression's value once it passes a test, or else its last. The page does the waiting, which
// costs far less than asking it again and again.
func (p phone) poll(expression, test string) string {
	p.t.Helper()
	return p.value(fmt.Sprintf(`await (async () => {
		for (const began = Date.now(); ; await new Promise(resolve => setTimeout(resolve, 60))) {
			const value = String(%s);
			if (%s || Date.now() - began > %d) return value;
		}
	})()`, expression, test, longestWait.Milliseconds()))
}

// await waits for an expression, in which $ finds an element and $$ all of them.
func (p phone) await(expression, want string) {
	p.t.Helper()
	if got := p.poll(expression, fmt.Sprintf("value === %q", want)); got != want {
		p.t.Fatalf("%s is %q, want %q, on this page:\n%s", expression, got, want, p.value("document.body.innerText"))
	}
}

func (p phone) sees(text string) {
	p.t.Helper()
	p.await(fmt.Sprintf("document.body.innerText.includes(%q)", text), "true")
}

// tap finds a button as a screen reader would name it.
func (p phone) tap(name string) {
	p.t.Helper()
	p.tapOn(fmt.Sprintf(`[...($("dialog[open]") ?? document).querySelectorAll("button")].find(b =>
		b.checkVisibility({visibilityProperty: true}) && !b.disabled && (b.ariaLabel ?? b.innerText) === %q)`, name))
}

func (p phone) tapOn(element string) {
	p.t.Helper()
	const middle = `(e => {
		e?.scrollIntoView({block: "center"});
		const box = e?.getBoundingClientRect(), x = box?.x + box?.width / 2, y = box?.y + box?.height / 2;
		return e?.contains(document.elementFromPoint(x, y)) && x + " " + y;
	})(%s)`
	if _, err := fmt.Sscan(p.poll(fmt.Sprintf(middle, element), "parseInt(value)"), &p.finger.x, &p.finger.y); err != nil {
		p.t.Fatalf("%s cannot be tapped on this page:\n%s", element, p.value("document.body.innerText"))
	}
	p.tapAgain(time.Second)
}

// tapAgain taps the same spot, whatever is there now.
func (p phone) tapAgain(after time.Duration) {
	p.t.Helper()
	p.finger.at = p.finger.at.Add(after)
	p.do(chromedp.MouseClickXY(p.finger.x, p.finger.y, func(event *input.DispatchMouseEventParams) {
		event.Timestamp = input.TimeSinceEpoch(float64(p.finger.at.UnixMilli()) / 1000)
	}))
}

func (p phone) enter(selector, text string) {
	p.t.Helper()
	p.do(chromedp.SendKeys(chromedp.CSS(selector), text))
}

func (p phone) choose(selector, value string) {
	p.t.Helper()
	// In one step, as for a user: else an answer to the last choice could come between.
	const change = "(e => (e.value = %q, e.value === %[1]q && e.dispatchEvent(new Event('change'))))($(%q))"
	p.await(fmt.Sprintf(change, value, selector), "true")
}

// openSettings waits for all that loads into them, which would move a button from under the finger.
func (p phone) openSettings() {
	p.t.Helper()
	p.tap("Settings")
	p.await("/^Nothing|could not/.test($('#skipped-count').innerText) && !$('#checked').innerText.endsWith('…')", "true")
}

// pick chooses an option by its name.
func (p phone) pick(selector, name string) {
	p.t.Helper()
	option := fmt.Sprintf("[...$(%q).options].find(e => e.text === %q)", selector+":enabled", name)
	p.await(fmt.Sprintf("Boolean($(%q) && %s)", selector+":enabled", option), "true")
	p.choose(selector, p.value(option+".value"))
}

func (p phone) replace(name, with string) {
	p.t.Helper()
	p.tap("More about " + name)
	p.await("$('#file').open", "true")
	p.do(chromedp.SetUploadFiles(chromedp.CSS("#replacement"), []string{with}))
}

func (p phone) send(paths ...string) {
	p.t.Helper()
	p.sees("Send photos")
	p.do(chromedp.SetUploadFiles(chromedp.CSS("#chosen"), paths))
}

// clipped lists what does not fit its box: a key, a link, a list, a button's words or a choice.
const clipped = `$$('#key, .link, .list, .rows span, #tally, button:not(.picture), select').filter(e => {
	if (!e.checkVisibility()) return false;
	if (!e.matches('select')) return e.scrollWidth > e.clientWidth + 1 || e.scrollHeight > e.clientHeight + 1;
	const style = getComputedStyle(e), pen = document.createElement('canvas').getContext('2d');
	pen.font = style.fontSize + ' ' + style.fontFamily;
	return pen.measureText(e.selectedOptions[0]?.text).width >
		e.clientWidth - parseFloat(style.paddingLeft) - parseFloat(style.paddingRight) + 1;
}).map(e => e.id || e.outerHTML)`

// inspect checks what holds of every view, and saves it in light and dark if asked.
func (p phone) inspect(name string) {
	p.t.Helper()
	p.await("document.documentElement.scrollWidth <= visualViewport.width && visualViewport.scale === 1", "true")
	p.await(`$$('button, input, select').filter(e => e.checkVisibility() &&
		!(e.ariaLabel || e.labels[0]?.innerText || e.matches('button') && e.textContent)).map(e => e.outerHTML)`, "")
	p.await(`$$('button, select').filter(e => e.checkVisibility() &&
		Math.min(e.offsetWidth, e.offsetHeight) < 44).map(e => e.outerHTML)`, "")
	p.await(clipped, "")
	if *shots == "" {
		return
	}
	time.Sleep(time.Second) // for the thumbnails
	sizes, top := []size{usual, small}, p.value("scrollY")
	if p.value("innerWidth") != fmt.Sprint(small.width) {
		sizes = []size{desktop}
	}
	for _, s := range sizes {
		for _, colours := range []string{"dark", "light"} {
			p.do(s.emulate(), scheme(colours), chromedp.Sleep(300*time.Millisecond))
			p.value("scrollTo(0, " + top + ")")
			shot, err := chromedp.Run(p.ctx, chromedp.CaptureScreenshot())
			must(p.t, err)
			must(p.t, os.MkdirAll(*shots, 0o777))
			must(p.t, os.WriteFile(filepath.Join(*shots, fmt.Sprintf("%s-%d-%s.png", name, s.width, colours)), shot, 0o666))
		}
	}
}
