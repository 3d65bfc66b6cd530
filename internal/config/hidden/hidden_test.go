package hidden

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/fxdemo/fxdemo/internal/config/state"
	"github.com/fxdemo/fxdemo/internal/testkit"
)

// A JPEG as far as identity cares: a segment of tags, and then the picture.
func jpeg(tags, picture string) []byte {
	return []byte("\xff\xd8\xff\xe1\x00" + string(rune(2+len(tags))) + tags + "\xff\xda\x00\x02" + picture)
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
	l.Survey(t.Context(), files)
	files = slices.DeleteFunc(files, func(path string) bool { return !l.Set().Has(path) })
	if got := strings.Join(files, " "); got != paths {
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

func TestCopiesAreHiddenUnderAnyName(t *testing.T) {
	start(t)
	l := open(t)
	testkit.Write(t, "p", "on the screen.jpg", jpeg("a title", "a"))
	testkit.Must(t, l.Check(t.Context(), "p/on the screen.jpg"))
	testkit.Must(t, l.Hide(t.Context(), []string{"p/a.jpg"}))
	if !l.Set().Has("p/on the screen.jpg") {
		t.Error("a copy that was just shown is not hidden with it")
	}
	testkit.Must(t, os.Rename("p/a.jpg", "p/renamed.jpg"))
	testkit.Write(t, "p", "a (1).jpg", jpeg("", "a"))
	l = open(t)
	want(t, l, "p/a (1).jpg p/renamed.jpg")
	testkit.WantError(t, l.Check(t.Context(), "p/on the screen.jpg"), "it is hidden")
	testkit.Must(t, l.Unhide([]string{"p/renamed.jpg"}))
	want(t, l, "")
}

func TestAnEditedCopyHidesItsOriginal(t *testing.T) {
	start(t)
	copied := testkit.Write(t, "p", "IMG_E1.JPG", []byte("one, cropped"))
	testkit.Must(t, open(t).Hide(t.Context(), []string{copied}))
	testkit.Must(t, os.Remove(copied))
	want(t, open(t), "p/IMG_1.HEIC")
}

func TestANameASizeAndATimeDoNotMakeAPicture(t *testing.T) {
	start(t)
	other, when := testkit.Write(t, "q", "a.jpg", jpeg("", "z")), time.Unix(1e9, 0)
	testkit.Must(t, cmp.Or(os.Chtimes("p/a.jpg", when, when), os.Chtimes(other, when, when)))
	testkit.Must(t, open(t).Hide(t.Context(), []string{"p/a.jpg"}))
	want(t, open(t), "p/a.jpg")
	testkit.Must(t, os.Rename(other, "p/a.jpg"))
	want(t, open(t), "")
}

// The list of release 0.3.0 is a promise too. Its digests are of the file less a JPEG's first tags.
func TestAListWithEarlyDigests(t *testing.T) {
	start(t)
	entry := func(path, hashed string) string {
		encoded, _ := json.Marshal([]byte(path))
		return fmt.Sprintf(`{"path":%s,"digest":"%.32s","size":3,"modified":1}`, encoded, testkit.Hash([]byte(hashed)))
	}
	testkit.Write(t, "p", "b-edited.jpg", []byte("bee"))
	testkit.Write(t, "state", "hidden.json", []byte(`{"version":1,"data":[`+entry("/old/a.jpg", "\xff\xda\x00\x02a")+","+
		entry("/old/renamed.heic", "one")+","+entry("/old/b-edited.jpg", "bee")+"]}"))
	want(t, open(t), "p/IMG_1.HEIC p/a.jpg p/b-edited.jpg p/b.jpg")
	want(t, open(t), "p/IMG_1.HEIC p/a.jpg p/b-edited.jpg p/b.jpg")
}

func TestAnExportStopsAtAListThatCannotBeRead(t *testing.T) {
	for _, content := range []string{"{", `{"version":2}`} {
		folder := t.TempDir()
		testkit.Write(t, folder, "hidden.json", []byte(content))
		_, err := Read(folder)
		testkit.WantError(t, err, "which pictures are hidden")
	}
}
