package scratch

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/fxdemo/fxdemo/internal/testkit"
)

func TestOnlyAbandonedFoldersAreSwept(t *testing.T) {
	parent := t.TempDir()
	inUse, remove, err := New(parent)
	testkit.Must(t, err)
	testkit.Write(t, parent, ".fxdemo-123/out.mp4", nil)
	testkit.Write(t, parent, ".fxdemo-notes/mine.txt", nil)
	_, removeSecond, err := New(parent)
	testkit.Must(t, err)
	removeSecond()
	left, _ := filepath.Glob(filepath.Join(parent, ".*"))
	if want := []string{inUse, filepath.Join(parent, ".fxdemo-notes")}; !slices.Equal(left, want) {
		t.Errorf("%q are left, want %q", left, want)
	}
	remove()
	if _, err := os.Stat(inUse); err == nil {
		t.Error("the folder outlasts its use")
	}
}
