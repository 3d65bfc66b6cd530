//go:build linux

package main

import (
	"bufio"
	"encoding/binary"
	"image"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/fxdemo/fxdemo/internal/media/picture"
	"github.com/fxdemo/fxdemo/internal/testkit"
)

// longestWait only bounds a failing test: no test measures time.
const longestWait = time.Minute

// TestMain puts this binary on the PATH as fxdemo, where it runs the real main
// with the race detector, and hides the user's own display from it.
func TestMain(m *testing.M) {
	if filepath.Base(os.Args[0]) == "fxdemo" {
		main()
		return
	}
	self, _ := os.Executable()
	bin, err := os.MkdirTemp("", "fxdemo-test-")
	if err == nil {
		err = os.Symlink(self, filepath.Join(bin, "fxdemo"))
	}
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(bin)
	for name, value := range map[string]string{
		"PATH":    bin + ":" + os.Getenv("PATH") + ":/usr/sbin", // where Debian has mosquitto
		"GORACE":  "halt_on_error=1 atexit_sleep_ms=0",
		"DISPLAY": "", "WAYLAND_DISPLAY": "", "XDG_RUNTIME_DIR": "", "SDL_VIDEODRIVER": "", "NOTIFY_SOCKET": "",
		"STATE_DIRECTORY": "", "XDG_STATE_HOME": bin + "/state",
	} {
		if _ = os.Unsetenv(name); value != "" {
			_ = os.Setenv(name, value)
		}
	}
	m.Run()
}

// A desk is a folder with the samples in it, and perhaps a display.
type desk struct {
	t              *testing.T
	folder, screen string
	env            []string
}

// newDesk returns one for a test that runs beside others.
func newDesk(t *testing.T) *desk {
	t.Parallel()
	return newSerialDesk(t)
}

// newSerialDesk leaves it to the test whether it runs beside others.
func newSerialDesk(t *testing.T) *desk {
	d := &desk{t: t, folder: t.TempDir()}
	testkit.Must(t, os.CopyFS(d.folder, os.DirFS("../../assets")))
	return d
}

// withDisplay gives the desk an X server of its own, with no window manager.
func (d *desk) withDisplay(size string) *desk {
	if _, err := exec.LookPath("Xvfb"); err != nil {
		d.t.Skip("Xvfb is not installed: scripts/test installs it")
	}
	folder := d.t.TempDir()
	server := exec.Command("Xvfb", "-displayfd", "1", "-screen", "0", size+"x24", "-fbdir", folder, "-nocursor",
		"-noreset", "-nolisten", "tcp")
	out, err := server.StdoutPipe()
	testkit.Must(d.t, err)
	testkit.Must(d.t, server.Start())
	d.t.Cleanup(func() { _, _ = server.Process.Signal(syscall.SIGTERM), server.Wait() })
	number, err := bufio.NewReader(out).ReadString('\n')
	testkit.Must(d.t, err)
	d.screen, d.env = filepath.Join(folder, "Xvfb_screen0"), append(d.env, "DISPLAY=:"+strings.TrimSpace(number))
	return d
}

// A process is a shell command that is running or has run.
type process struct {
	*desk
	command        *exec.Cmd
	stdout, stderr string // files
	done           chan struct{}
}

func (d *desk) start(line string) *process {
	d.t.Helper()
	logs := d.t.TempDir()
	p := &process{
		d, exec.Command("sh", "-c", `exec >"$1" 2>"$2"; `+line), logs + "/out", logs + "/err", make(chan struct{}),
	}
	p.command.Args = append(p.command.Args, "sh", p.stdout, p.stderr)
	p.command.Dir, p.command.Env = d.folder, append(os.Environ(), d.env...)
	testkit.Must(d.t, p.command.Start())
	go func() {
		_ = p.command.Wait()
		close(p.done)
	}()
	d.t.Cleanup(func() {
		_ = p.command.Process.Kill()
		<-p.done
	})
	return p
}

// fxdemo starts the program itself, so that signals reach it.
func (d *desk) fxdemo(args string) *process { return d.start("exec fxdemo " + args) }

func (d *desk) run(line string) *process {
	d.t.Helper()
	return d.start(line).ends(0)
}

func contentOf(path string) string {
	content, _ := os.ReadFile(path)
	return string(content)
}

func (p *process) ends(status int) *process {
	p.t.Helper()
	select {
	case <-p.done:
	case <-time.After(longestWait):
		p.t.Fatalf("%s does not end", p.command.Args[2])
	}
	if got := p.command.ProcessState.ExitCode(); got != status {
		p.t.Fatalf("%s: status %d, want %d\n%s", p.command.Args[2], got, status, contentOf(p.stderr))
	}
	return p
}

func (p *process) signal(signal os.Signal) *process {
	p.t.Helper()
	testkit.Must(p.t, p.command.Process.Signal(signal))
	return p
}

func (p *process) await(what string, holds func() bool) {
	p.t.Helper()
	for deadline, done := time.Now().Add(longestWait), p.done; ; time.Sleep(20 * time.Millisecond) {
		select {
		case <-done: // the X server may take a moment to remove its window
			deadline, done = time.Now().Add(3*time.Second), nil
		default:
		}
		if holds() {
			return
		}
		if time.Now().After(deadline) {
			p.t.Fatalf("%s: waited in vain for %s\n%s%s", p.command.Args[2], what, contentOf(p.stdout), contentOf(p.stderr))
		}
	}
}

func (p *process) says(text string) {
	p.t.Helper()
	p.await(text, func() bool { return strings.Contains(contentOf(p.stdout)+contentOf(p.stderr), text) })
}

// shows waits until the screen is a picture, pixel for pixel.
func (p *process) shows(what string, want image.Image) {
	p.t.Helper()
	wanted := string(testkit.RGB(want))
	p.await(what+" on the screen", func() bool { return string(testkit.RGB(p.screenshot())) == wanted })
}

// screenshot reads the X server's own frame buffer, which is an XWD file.
func (d *desk) screenshot() *image.RGBA {
	xwd := []byte(contentOf(d.screen))
	field := func(index int) int { return int(binary.BigEndian.Uint32(xwd[4*index:])) }
	img := &image.RGBA{Pix: xwd[field(0)+12*field(19):], Stride: field(12), Rect: image.Rect(0, 0, field(4), field(5))}
	for pixel := img.Pix; len(pixel) >= 4; pixel = pixel[4:] {
		pixel[0], pixel[2], pixel[3] = pixel[2], pixel[0], 255
	}
	return img
}

func (d *desk) xdotool(args string) {
	d.t.Helper()
	d.run("xdotool " + args)
}

func (d *desk) load(name string) image.Image {
	d.t.Helper()
	p, err := picture.Load(filepath.Join(d.folder, name))
	testkit.Must(d.t, err)
	return p.Values()
}

// rendered returns the picture that arguments write with -o.
func (d *desk) rendered(args string) image.Image {
	d.t.Helper()
	d.fxdemo(args + " -o rendered.bmp").ends(0)
	return d.load("rendered.bmp")
}

func (d *desk) write(name string, img image.Image) {
	testkit.Write(d.t, d.folder, name, testkit.PNG(d.t, img))
}
