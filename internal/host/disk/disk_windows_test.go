package disk_test

import (
	"os"
	"testing"
	"time"

	"github.com/fxdemo/fxdemo/internal/host/disk"
	"github.com/fxdemo/fxdemo/internal/testkit"
)

func TestReplacingAFileThatIsOpen(t *testing.T) {
	folder := t.TempDir()
	old, fresh := testkit.Write(t, folder, "é.mp4", []byte("old")), testkit.Write(t, folder, "new", []byte("new"))
	holds := func(want string) {
		if got, _ := os.ReadFile(old); string(got) != want {
			t.Errorf("it holds %q, want %q", got, want)
		}
	}
	player, err := os.Open(old)
	testkit.Must(t, err)
	testkit.WantError(t, disk.InUse(old), "another program has it open")
	testkit.WantError(t, disk.Replace(fresh, old), "another program has it open")
	holds("old")

	time.AfterFunc(20*time.Millisecond, func() { _ = player.Close() })
	testkit.Must(t, disk.Replace(fresh, old))
	testkit.Must(t, disk.InUse(old))
	holds("new")
}
