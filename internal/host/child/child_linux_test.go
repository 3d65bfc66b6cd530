package child

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/fxdemo/fxdemo/internal/host/transient"
	"github.com/fxdemo/fxdemo/internal/testkit"
)

func wantGone(t *testing.T, output io.Reader, kill func()) {
	t.Helper()
	var pid int
	_, err := fmt.Fscan(bufio.NewReader(output), &pid)
	testkit.Must(t, err)
	kill()
	for limit := time.Now().Add(20 * time.Second); time.Now().Before(limit); time.Sleep(time.Millisecond) {
		status, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
		if err != nil || strings.Contains(string(status), ") Z") {
			return
		}
	}
	t.Errorf("process %d is left behind", pid)
}

func TestCancellingEndsAChildsChildren(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	p, err := Start(ctx, nil, nil, "sh", "-c", "echo why >&2; sleep 60 & echo $!; wait")
	testkit.Must(t, err)
	wantGone(t, p, cancel)
	if messages, err := p.Wait(); messages != "why\n" || !transient.Is(err) {
		t.Errorf("got %q and %v", messages, err)
	}
}

func TestAChildDiesWithItsParent(t *testing.T) {
	if os.Getenv("FXDEMO_PARENT") != "" {
		p, err := Start(t.Context(), nil, nil, "sh", "-c", "echo $$; exec sleep 60")
		testkit.Must(t, err)
		_, err = io.Copy(os.Stdout, p)
		testkit.Must(t, err)
		return
	}
	parent := exec.Command(os.Args[0], "-test.run", t.Name())
	parent.Env = append(os.Environ(), "FXDEMO_PARENT=1")
	output, err := parent.StdoutPipe()
	testkit.Must(t, err)
	if err := parent.Start(); err != nil {
		t.Skipf("this machine cannot start a program for %s: %v", runtime.GOARCH, err)
	}
	defer parent.Wait()
	wantGone(t, output, func() { testkit.Must(t, parent.Process.Kill()) })
}

func TestAChildThatLeavesAnotherRunningHasSucceeded(t *testing.T) {
	t.Parallel()
	p, err := Start(t.Context(), nil, nil, "sh", "-c", "echo done >&2; sleep 3 &")
	testkit.Must(t, err)
	if messages, err := p.Wait(); err != nil || messages != "done\n" {
		t.Errorf("it says %q, and ends with %v", messages, err)
	}
}
