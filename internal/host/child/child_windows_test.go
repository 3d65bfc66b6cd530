package child

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/windows"

	"github.com/fxdemo/fxdemo/internal/host/transient"
	"github.com/fxdemo/fxdemo/internal/testkit"
)

// TestMain lets this program stand in for a child.
func TestMain(m *testing.M) {
	switch os.Args[len(os.Args)-1] {
	case "sleep":
		fmt.Println(os.Getpid())
		time.Sleep(2 * time.Minute)
	case "shim":
		behind := exec.Command(self(), "sleep")
		behind.Stdout = os.Stdout
		_ = behind.Run()
	case "parent":
		p, _ := Start(context.Background(), nil, nil, "stand-in", "shim")
		_, _ = io.Copy(os.Stdout, p)
	case "exit":
		status, _ := strconv.ParseUint(os.Args[1], 0, 32)
		_, _ = io.Copy(os.Stdout, os.Stdin)
		fmt.Fprint(os.Stderr, "why\r\n")
		os.Exit(int(status))
	default:
		m.Run()
	}
}

func self() string {
	path, _ := os.Executable()
	return path
}

func standIn(t *testing.T) {
	program, err := os.ReadFile(self())
	testkit.Must(t, err)
	t.Setenv("PATH", filepath.Dir(testkit.Write(t, t.TempDir(), "stand-in.exe", program)))
}

func wantGone(t *testing.T, output io.Reader, kill func()) {
	t.Helper()
	var pid uint32
	_, err := fmt.Fscan(output, &pid)
	testkit.Must(t, err)
	process, err := windows.OpenProcess(windows.SYNCHRONIZE, false, pid)
	testkit.Must(t, err)
	defer windows.CloseHandle(process)
	kill()
	if event, _ := windows.WaitForSingleObject(process, 60_000); event != windows.WAIT_OBJECT_0 {
		t.Errorf("process %d is left behind", pid)
	}
}

func TestCancellingEndsAChildsChildren(t *testing.T) {
	standIn(t)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	p, err := Start(ctx, nil, nil, "stand-in", "shim")
	testkit.Must(t, err)
	wantGone(t, p, cancel)
	if _, err := p.Wait(); !transient.Is(err) {
		t.Errorf("got %v", err)
	}
}

func TestAChildDiesWithItsParent(t *testing.T) {
	standIn(t)
	parent := exec.Command(self(), "parent")
	output, err := parent.StdoutPipe()
	testkit.Must(t, err)
	testkit.Must(t, parent.Start())
	defer parent.Wait()
	wantGone(t, output, func() { testkit.Must(t, parent.Process.Kill()) })
}

func TestACrashIsToldFromARefusal(t *testing.T) {
	standIn(t)
	data := string(testkit.Random(3*pipeSize, 1))
	for status, crash := range map[string]bool{"1": false, "0xBEBBB1B7": false, "0xC0000005": true} {
		p, err := Start(t.Context(), strings.NewReader(data), nil, "stand-in", status, "exit")
		testkit.Must(t, err)
		echoed, _ := io.ReadAll(p)
		if messages, err := p.Wait(); string(echoed) != data || messages != "why\n" || err == nil ||
			transient.Is(err) != crash {
			t.Errorf("%s gives %d bytes, %q and %v", status, len(echoed), messages, err)
		}
	}
}

func TestWhereProgramsAreFound(t *testing.T) {
	onPath, home := t.TempDir(), filepath.Dir(self())
	t.Setenv("PATH", onPath+";.")
	t.Chdir(t.TempDir())
	testkit.Write(t, ".", "pdfinfo.exe", nil)
	testkit.Write(t, onPath, "pdfinfo.bat", nil)
	if path, err := Find("pdfinfo"); !errors.Is(err, exec.ErrNotFound) {
		t.Errorf("found %s, %v", path, err)
	}
	for _, better := range []string{onPath, home + `\poppler-24.08.0\bin`, home + `\poppler-25.07.0\Library\bin`, home} {
		want := testkit.Write(t, better, "pdfinfo.exe", nil)
		defer os.Remove(want)
		if path, err := Find("pdfinfo"); !strings.EqualFold(path, want) {
			t.Errorf("found %s, %v; want %s", path, err, want)
		}
	}
	if words := Absent("ffprobe"); !strings.Contains(words, "winget install Gyan.FFmpeg") {
		t.Error(words)
	}
}
