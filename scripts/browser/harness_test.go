//go:build linux

// Package browser tests the remote's page in Chromium, against the real program
// under Xvfb. It is a module of its own, to keep chromedp from fxdemo's users.
package browser

import (
	"bufio"
	"context"
	"flag"
	"fmt"
	"io"
	"log"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

// longestWait only bounds a failing test: no test measures time.
const longestWait = 20 * time.Second

var (
	shots   = flag.String("shots", "", "a folder for screenshots of the page")
	program string
)

func TestMain(m *testing.M) {
	bin, err := os.MkdirTemp("", "fxdemo-browser-")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(bin)
	program = filepath.Join(bin, "fxdemo")
	out, err := exec.Command("go", "build", "-C", "../..", "-o", program, "./cmd/fxdemo").CombinedOutput()
	if err != nil {
		log.Panicf("%v\n%s", err, out)
	}
	m.Run()
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// A frame is a kiosk with a display of its own, which plays the folder show.
type frame struct {
	t                        *testing.T
	folder, display, address string
	flags                    string
	running                  *exec.Cmd
}

func newFrame(t *testing.T) *frame {
	f := &frame{t: t, folder: t.TempDir(), address: "127.0.0.1:0", flags: "show -hold 1h"}
	must(t, os.Mkdir(f.path("show"), 0o777))
	server := exec.Command("Xvfb", "-displayfd", "1", "-screen", "0", "960x540x24", "-noreset", "-nolisten", "tcp")
	out, err := server.StdoutPipe()
	must(t, err)
	must(t, server.Start())
	t.Cleanup(func() {
		f.stop()
		_, _ = server.Process.Signal(syscall.SIGTERM), server.Wait()
	})
	number, err := bufio.NewReader(out).ReadString('\n')
	must(t, err)
	f.display = "DISPLAY=:" + strings.TrimSpace(number)
	return f
}

func (f *frame) path(name string) string { return filepath.Join(f.folder, name) }

func (f *frame) write(name string, content []byte) string {
	must(f.t, os.MkdirAll(filepath.Dir(f.path(name)), 0o777))
	must(f.t, os.WriteFile(f.path(name), content, 0o666))
	return f.path(name)
}

// paint puts a landscape of each name in the show.
func (f *frame) paint(names string) {
	for i, name := range strings.Fields(names) {
		f.write("show/"+name+".png", landscape(i))
	}
}

// call makes a call of the API as a script would, and returns the answer.
func (f *frame) call(method, path string) string {
	request, err := http.NewRequestWithContext(f.t.Context(), method, "http://"+f.address+"/api/"+path, nil)
	must(f.t, err)
	request.Header.Set("Authorization", "Bearer "+f.key())
	response, err := (&http.Client{Timeout: longestWait}).Do(request)
	must(f.t, err)
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	must(f.t, err)
	return string(answer)
}

// start runs the program, at the same address as last time.
func (f *frame) start() {
	messages, err := os.Create(f.path("log"))
	must(f.t, err)
	defer messages.Close()
	args := "-kiosk " + f.flags + " -over 100 -inbox inbox -name Kitchen -remote " + f.address
	f.running = exec.Command(program, strings.Fields(args)...)
	f.running.Dir, f.running.Stderr = f.folder, messages
	f.running.Env = []string{f.display, "PATH=" + os.Getenv("PATH"), "STATE_DIRECTORY=" + f.path("state")}
	must(f.t, f.running.Start())
	f.address = f.awaitIn("log", `the remote is at http://(.*)/`)
}

func (f *frame) stop() {
	if f.running != nil {
		_ = f.running.Process.Signal(syscall.SIGCONT)
		_, _ = f.running.Process.Signal(syscall.SIGTERM), f.running.Wait()
		f.running = nil
	}
}

// awaitIn returns a pattern's group, once it is in the one file that a glob names.
func (f *frame) awaitIn(name, pattern string) string {
	f.t.Helper()
	for deadline := time.Now().Add(longestWait); ; time.Sleep(20 * time.Millisecond) {
		paths, _ := filepath.Glob(f.path(name))
		content, _ := os.ReadFile(strings.Join(paths, ""))
		if found := regexp.MustCompile(pattern).FindSubmatch(content); found != nil {
			return string(found[1])
		} else if time.Now().After(deadline) {
			f.t.Fatalf("%s never matches %s:\n%s", name, pattern, content)
		}
	}
}

func (f *frame) key() string  { return f.awaitIn("state/remote.json", `"key":"(\w+)"`) }
func (f *frame) link() string { return "http://" + f.address + "/#key=" + f.key() }

// A phone is a browser of its own, with its own cookies.
type phone struct {
	t   *testing.T
	ctx context.Context
}

// newPhone opens an address. The scripts run before each page's own.
func newPhone(t *testing.T, address string, scripts ...string) phone {
	ctx, end := chromedp.NewContext(context.Background())
	size := chromedp.EmulateViewport(390, 844, chromedp.EmulateScale(2), chromedp.EmulateMobile, chromedp.EmulateTouch)
	must(t, chromedp.Do(ctx, size))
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
	p := phone{t, ctx}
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
	value, err := chromedp.Run(p.ctx, chromedp.Evaluate[string]("(($, $$) => String("+expression+"))("+finders+")"))
	must(p.t, err)
	return value
}

// await waits for an expression, in which $ finds an element and $$ all of them.
func (p phone) await(expression, want string) {
	p.t.Helper()
	for deadline := time.Now().Add(longestWait); p.value(expression) != want; time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			text := p.value("document.body.innerText")
			p.t.Fatalf("%s is %q, want %q, on this page:\n%s", expression, p.value(expression), want, text)
		}
	}
}

func (p phone) sees(text string) {
	p.t.Helper()
	p.await(fmt.Sprintf("document.body.innerText.includes(%q)", text), "true")
}

// tap finds a button as a screen reader would name it.
func (p phone) tap(name string) {
	p.t.Helper()
	button := fmt.Sprintf(`[...(document.querySelector("dialog[open]") ?? document).querySelectorAll("button")]
		.find(b => b.checkVisibility() && !b.disabled && (b.ariaLabel ?? b.innerText) === %q)`, name)
	p.await("Boolean("+button+")", "true")
	p.value(button + ".scrollIntoView({block: 'center'})")
	p.do(chromedp.Click(chromedp.JSPath(button)))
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

func (p phone) send(paths ...string) {
	p.t.Helper()
	p.sees("Send photos")
	p.do(chromedp.SetUploadFiles(chromedp.CSS("#chosen"), paths))
}

// inspect checks what holds of every view, and saves it in light and dark if asked.
func (p phone) inspect(name string) {
	p.t.Helper()
	p.await("document.documentElement.scrollWidth <= visualViewport.width && visualViewport.scale === 1", "true")
	p.await(`$$('button, input, select, textarea').filter(e => e.checkVisibility() &&
		!(e.ariaLabel || e.labels[0]?.innerText || e.matches('button') && e.innerText)).map(e => e.outerHTML)`, "")
	p.await(`$$('button, select').filter(e => e.checkVisibility() &&
		Math.min(e.offsetWidth, e.offsetHeight) < 44).map(e => e.outerHTML)`, "")
	if *shots == "" {
		return
	}
	p.await("$('#toast').matches(':empty, :has(button), .is-bad')", "true")
	time.Sleep(2 * time.Second) // for the thumbnails
	for _, scheme := range []string{"dark", "light"} {
		features := []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}}
		_, err := chromedp.Call(p.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: features})
		must(p.t, err)
		time.Sleep(200 * time.Millisecond)
		shot, err := chromedp.Run(p.ctx, chromedp.CaptureScreenshot())
		must(p.t, err)
		must(p.t, os.WriteFile(filepath.Join(*shots, name+"-"+scheme+".png"), shot, 0o666))
	}
}
