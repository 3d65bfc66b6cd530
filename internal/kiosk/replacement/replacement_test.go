package replacement

import (
	"fmt"
	"os"
	"testing"

	"github.com/fxdemo/fxdemo/internal/testkit"
)

// jpeg is one as far as a digest cares: a segment of tags, and then the picture.
func jpeg(tags, picture string) []byte {
	return []byte("\xff\xd8\xff\xe1\x00" + string(rune(2+len(tags))) + tags + "\xff\xda\x00\x02" + picture)
}

type shop struct {
	*testing.T
	folder Folder
	menu   string
	finder Finder
}

func newShop(t *testing.T) *shop {
	t.Parallel()
	return &shop{T: t, folder: Folder(t.TempDir()), menu: testkit.Write(t, t.TempDir(), "menu.jpg", jpeg("", "soup"))}
}

func (s *shop) replace(content string) {
	stem, err := Stem(s.Context(), s.menu)
	testkit.Must(s, err)
	testkit.Must(s, s.folder.Remove(s.Context(), s.menu, testkit.Write(s, string(s.folder), stem+".png", []byte(content))))
}

// plays writes the original unless that is nil, and checks what plays in its place.
func (s *shop) plays(original []byte, want string) {
	s.Helper()
	if original != nil {
		testkit.Must(s, os.WriteFile(s.menu, original, 0o666))
	}
	testkit.Must(s, s.finder.Read(s.Context(), s.folder))
	path, outdated := s.finder.Find(s.Context(), s.menu)
	content, _ := os.ReadFile(path)
	if outdated {
		content = []byte("outdated")
	}
	if string(content) != want {
		s.Errorf("for %q there is %q, want %q", original, content, want)
	}
}

func TestAReplacementPlaysWheneverItsPictureIsThere(t *testing.T) {
	s := newShop(t)
	s.plays(nil, "")
	s.replace("first")
	s.replace("stew")
	for length := range len(jpeg("", "soup")) { // it is copied over itself slowly
		s.plays(jpeg("", "soup")[:length], "outdated")
	}
	s.plays(jpeg("", "soup"), "stew")
	s.plays(jpeg("five stars", "soup"), "stew")
	s.plays(jpeg("", "salad"), "outdated")
	s.replace("fruit")
	s.plays(nil, "fruit")
	s.plays(jpeg("", "soup"), "stew")
	testkit.Must(t, os.Remove(s.menu))
	s.plays(nil, "stew")
	testkit.Must(t, s.folder.Remove(t.Context(), s.menu, ""))
	s.plays(jpeg("", "soup"), "")
}

func TestAnEmptyFileCanBeReplaced(t *testing.T) {
	s := newShop(t)
	s.plays([]byte{}, "")
	s.replace("stew")
	s.plays(nil, "stew")
}

// The names of release 0.3.0 are a promise.
func TestAReplacementNamedByAllOfItsOriginal(t *testing.T) {
	s := newShop(t)
	name := fmt.Sprintf("%.24s-%.24s-18a.png", testkit.Hash([]byte(s.menu)), testkit.Hash(jpeg("", "soup")))
	testkit.Write(t, string(s.folder), name, []byte("stew"))
	s.plays(nil, "stew")
	s.plays(jpeg("five stars", "soup"), "stew")
}
