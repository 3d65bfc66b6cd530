//go:build linux

// Package browser tests the remote's page in Chromium, against the real program
// under Xvfb. It is a module of its own, to keep chromedp from fxdemo's users.
package browser

import (
	"bufio"
	"context"
	"errors"
	"flag"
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

	"github.com/chromedp/chromedp"
)

// longestWait only bounds a failing test: no test measures time.
const longestWait = 30 * time.Second

var (
	shots   = flag.String("shots", "", "a folder for screenshots of the page")
	program string
	browser context.Context
)

func TestMain(m *testing.M) {
	bin, err := os.MkdirTemp("", "fxdemo-browser-")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(bin)
	program = filepath.Join(bin, "fxdemo")
	build := exec.Command("go", "build", "-C", "../..", "-ldflags=-s -w", "-o", program, "./cmd/fxdemo")
	build.Stderr = os.Stderr
	if err := build.Start(); err != nil {
		log.Panic(err)
	}
	// With no GPU to imitate and no toolbar to draw for each phone, Chromium has less to do.
	flags := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.DisableGPU,
		chromedp.Flag("disable-software-rasterizer", true),
		chromedp.Flag("disable-features", "InitialWebUI,WebUIOmniboxPopup,WebUIOmniboxAimPopup,PreloadTopChromeWebUI,"+
			"SpareRendererForSitePerProcess"))
	allocator, end := chromedp.NewExecAllocator(context.Background(), flags...)
	defer end()
	browser, end = chromedp.NewContext(allocator)
	defer end()
	if err := errors.Join(chromedp.Do(browser), build.Wait()); err != nil {
		log.Panic(err)
	}
	m.Run()
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func eventually(holds func() bool) bool {
	for deadline := time.Now().Add(longestWait); time.Now().Before(deadline); time.Sleep(40 * time.Millisecond) {
		if holds() {
			return true
		}
	}
	return false
}

// A frame is a kiosk with a display of its own, which plays the folder show.
type frame struct {
	t                        *testing.T
	folder, display, address string
	flags                    string
	running                  *exec.Cmd
}

// newFrame makes its test a parallel one.
func newFrame(t *testing.T) *frame {
	t.Parallel()
	f := &frame{t: t, folder: t.TempDir(), address: "127.0.0.1:0", flags: "show -hold 1h"}
	must(t, os.Mkdir(f.path("show"), 0o777))
	screen := "480x270x24"
	if *shots != "" {
		screen = "960x540x24"
	}
	server := exec.Command("Xvfb", "-displayfd", "1", "-screen", "0", screen, "-noreset", "-nolisten", "tcp")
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

// says waits for a call's answer to hold some text.
func (f *frame) says(path, text string) {
	f.t.Helper()
	if !eventually(func() bool { return strings.Contains(f.call("GET", path), text) }) {
		f.t.Fatalf("%s never has %s: %s", path, text, f.call("GET", path))
	}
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
	var content []byte
	wanted := regexp.MustCompile(pattern)
	if !eventually(func() bool {
		paths, _ := filepath.Glob(f.path(name))
		content, _ = os.ReadFile(strings.Join(paths, ""))
		return wanted.Match(content)
	}) {
		f.t.Fatalf("%s never matches %s:\n%s", name, pattern, content)
	}
	return string(wanted.FindSubmatch(content)[1])
}

func (f *frame) key() string  { return f.awaitIn("state/remote.json", `"key":"(\w+)"`) }
func (f *frame) link() string { return "http://" + f.address + "/#key=" + f.key() }
