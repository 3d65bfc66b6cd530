package hidden

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/fxdemo/fxdemo/internal/config/state"
	"github.com/fxdemo/fxdemo/internal/testkit"
)

// A JPEG as far as identity cares: a segment of tags, and then the picture.
func jpeg(tags, picture string) []byte {
	return []byte("\xff\xd8\xff\xe1\x00" + string(rune(2+len(tags))) + tags + "\xff\xdb" + picture)
}

func start(t *testing.T) {
	t.Chdir(t.TempDir())
	testkit.Write(t, "p", "a.jpg", jpeg("", "a"))
	testkit.Write(t, "p", "IMG_1.HEIC", []byte("one"))
	testkit.Write(t, "p", "b.jpg", jpeg("", "b"))
}

func open(t *testing.T) *List {
	store := state.Open("state")
	t.Cleanup(store.Close)
	return Open(store)
}

// want matches all the files there are, and checks which are hidden.
func want(t *testing.T, l *List, paths string) {
	t.Helper()
	files, _ := filepath.Glob("?/*")
	l.Match(t.Context(), files, true)
	if got := strings.Join(l.Set().Paths(), " "); got != paths {
		t.Errorf("%q are hidden, want %q", got, paths)
	}
}

func TestHidingBelongsToThePicture(t *testing.T) {
	start(t)
	l := open(t)
	testkit.Must(t, l.Hide(t.Context(), []string{"p/a.jpg", "p/IMG_1.HEIC"}))
	testkit.Must(t, os.Rename("p", "q"))
	want(t, open(t), "q/IMG_1.HEIC q/a.jpg")

	testkit.Write(t, "q", "a.jpg", jpeg("five stars", "a"))
	testkit.Write(t, "q", "a-edited.jpg", jpeg("", "a, brighter"))
	testkit.Write(t, "q", "IMG_E1.JPG", []byte("one, cropped"))
	testkit.Write(t, "q", "a.png", []byte("another"))
	testkit.Write(t, "r", "a.jpg", jpeg("", "another"))
	testkit.Write(t, "r", "a-edited.jpg", jpeg("", "another, brighter"))
	want(t, l, "q/IMG_1.HEIC q/IMG_E1.JPG q/a-edited.jpg q/a.jpg")

	testkit.Write(t, "q", "IMG_1.HEIC", []byte("a different picture"))
	want(t, l, "q/a-edited.jpg q/a.jpg")
	testkit.Must(t, l.Unhide([]string{"q/a-edited.jpg"}))
	want(t, open(t), "")
}

func TestTwoShowsKeepEachOthersHides(t *testing.T) {
	start(t)
	first, second := open(t), open(t)
	testkit.Must(t, first.Hide(t.Context(), []string{"p/a.jpg"}))
	testkit.Must(t, second.Hide(t.Context(), []string{"p/b.jpg"}))
	testkit.Await(t, "the other's hide", func() bool {
		first.Match(t.Context(), []string{"p/a.jpg", "p/b.jpg"}, false)
		return first.Set().Has("p/b.jpg")
	})
	want(t, second, "p/a.jpg p/b.jpg")
}

// Format 1 is a promise: this file must mean this in every release.
func TestHiddenPathsOfFormat1(t *testing.T) {
	start(t)
	whole, _ := filepath.Abs("p/a.jpg")
	path, _ := json.Marshal([]byte(whole))
	old := `{"version":1,"data":{"settings":{"hold":"30s"},"hidden":[` + string(path) + `]}}`
	changes := testkit.Write(t, "state", "changes-0123456789abcdef.json", []byte(old))
	testkit.Must(t, os.Rename("p", "pulled"))
	want(t, open(t), "")
	testkit.Must(t, os.Rename("pulled", "p"))
	want(t, open(t), "p/a.jpg")
	testkit.Must(t, os.Rename("p", "q"))
	l := open(t)
	want(t, l, "q/a.jpg")
	testkit.Must(t, l.Unhide([]string{"q/a.jpg"}))
	want(t, open(t), "")
	if kept, _ := os.ReadFile(changes); !strings.Contains(string(kept), `"hold":"30s"`) {
		t.Errorf("the settings have become %s", kept)
	}
}

func TestAPictureStaysHiddenAsItsCopyBegins(t *testing.T) {
	start(t)
	l := open(t)
	testkit.Must(t, l.Hide(t.Context(), []string{"p/a.jpg"}))
	testkit.Must(t, os.Remove("p/a.jpg"))
	want(t, l, "")
	testkit.Write(t, "p", "a.jpg", nil)
	want(t, l, "p/a.jpg")
	testkit.Write(t, "p", "a.jpg", jpeg("", "another"))
	want(t, l, "")
}
