package state

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/gofrs/flock"

	"github.com/fxdemo/fxdemo/internal/testkit"
)

func open(t *testing.T, folder string) (*Store, *File[[]string]) {
	s := Open(folder)
	t.Cleanup(s.Close)
	return s, Load[[]string](s, "words.json")
}

func add(word string) func(*[]string) { return func(words *[]string) { *words = append(*words, word) } }

func want(t *testing.T, f *File[[]string], words string) {
	t.Helper()
	if got := strings.Join(*f.Get(), " "); got != words {
		t.Errorf("it holds %q, want %q", got, words)
	}
}

func TestStoresOfOneFolderLoseNothing(t *testing.T) {
	folder := t.TempDir()
	var writers sync.WaitGroup
	for writer := range 3 {
		_, f := open(t, folder)
		writers.Go(func() {
			for i := range 10 {
				if err := f.Change(add(fmt.Sprint(writer, i))); err != nil {
					t.Error(err)
				}
			}
		})
	}
	writers.Wait()
	if _, f := open(t, folder); len(slices.Compact(slices.Sorted(slices.Values(*f.Get())))) != 30 {
		t.Errorf("of 30 words it has %q", *f.Get())
	}
}

func TestAFolderThatGoesAndComesBack(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "state")
	s, f := open(t, folder)
	testkit.Must(t, f.Change(add("saved")))
	restore := testkit.Block(t, folder)

	err := f.Change(add("refused"))
	unsaved := func() string { return fmt.Sprint(s.Unsaved()) }
	const nothing = "[] <nil>"
	if !errors.Is(err, ErrUnsaved) || unsaved() != nothing {
		t.Errorf("it says %v, and that %v is unsaved", err, unsaved())
	}
	testkit.WantError(t, f.ChangeAnyway(add("owed")), syscall.ENOTDIR.Error())
	if !strings.HasPrefix(unsaved(), "[words.json] not saved") || reflect.DeepEqual(f.Saved(), f.Get()) {
		t.Errorf("it says %s, and that %v is saved", unsaved(), *f.Saved())
	}
	want(t, f, "saved owed")

	restore()
	testkit.Await(t, "the save", func() bool { return unsaved() == nothing })
	_, again := open(t, folder)
	want(t, again, "saved owed")
}

func TestADamagedFileIsKeptAndALaterOneLeft(t *testing.T) {
	var logged testkit.Buffer
	log.SetOutput(&logged)
	defer log.SetOutput(os.Stderr)
	for _, damaged := range []string{"", `{"version":1,"da`, `{"version":1,"data":7}`} {
		folder := t.TempDir()
		testkit.Write(t, folder, "words.json", []byte(damaged))
		s, f := open(t, folder)
		testkit.Must(t, f.Change(add("new")))
		want(t, f, "new")
		aside := strings.Join(s.Names("*.damaged-*"), "")
		kept, err := os.ReadFile(filepath.Join(folder, aside))
		if err != nil || string(kept) != damaged || !strings.Contains(logged.String(), aside) {
			t.Errorf("%q is kept as %q: %v; log:\n%s", damaged, kept, err, logged.String())
		}
	}
	folder, later := t.TempDir(), `{"version":2}`
	path := testkit.Write(t, folder, "words.json", []byte(later))
	_, f := open(t, folder)
	testkit.WantError(t, f.Change(add("new")), "from a later fxdemo")
	if kept, _ := os.ReadFile(path); string(kept) != later {
		t.Errorf("it has become %q", kept)
	}
}

func TestClosingSavesTheLatest(t *testing.T) {
	folder := t.TempDir()
	s, f := open(t, folder)
	f.SaveLater([]string{"old"})
	f.SaveLater([]string{"new"})
	s.Close()
	testkit.Await(t, "the save", func() bool { return len(*f.Get()) > 0 && (*f.Get())[0] == "new" })
	_, again := open(t, folder)
	want(t, again, "new")
}

func TestHalvesOfFilesAreSwept(t *testing.T) {
	folder, temporary := t.TempDir(), t.TempDir()
	t.Setenv("TMPDIR", temporary)
	halves := []string{testkit.Write(t, folder, ".remote.json123", nil)}
	others := []string{testkit.Write(t, folder, "remote.json", nil), testkit.Write(t, temporary, ".place-0a.json45", nil)}
	open(t, folder)
	exists := func(path string) bool { _, err := os.Stat(path); return err == nil }
	testkit.Await(t, "the sweep", func() bool { return !slices.ContainsFunc(halves, exists) })
	if !exists(others[0]) || !exists(others[1]) {
		t.Error("it has removed other files")
	}
}

func TestAFileSystemWithNoLocksSaves(t *testing.T) {
	usual := lockFile
	t.Cleanup(func() { lockFile = usual })
	for _, refusal := range []error{syscall.ENOLCK, syscall.ENOSYS, syscall.EOPNOTSUPP} {
		lockFile = func(*flock.Flock, context.Context, time.Duration) (bool, error) { return false, refusal }
		folder := t.TempDir()
		s, f := open(t, folder)
		testkit.Must(t, f.Change(func(words *[]string) { *words = []string{"kept"} }))
		s.Close()
		s, f = open(t, folder)
		want(t, f, "kept")
		s.Close()
	}
}
