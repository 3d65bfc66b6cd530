package catalog

import (
	"os"
	"strings"
	"testing"

	"github.com/fxdemo/fxdemo/internal/testkit"
)

func TestFind(t *testing.T) {
	t.Chdir(t.TempDir())
	for name := range strings.FieldsSeq("p/img10.JPG p/img2.jpg p/IMG03.png p/été.jpg p/f.jpg p/notes.txt p/.hidden.jpg p/._img2.jpg " +
		"p/@eaDir/thumb.jpg p/.git/a.jpg p/trip[1]/a.jpg p/trip[1]/day/b.png") {
		testkit.Write(t, ".", name, nil)
	}
	testkit.Must(t, os.Symlink("..", "p/trip[1]/loop"))
	testkit.Must(t, os.Symlink("nowhere", "p/dangling.jpg"))
	for path, want := range map[string]string{
		"p":                "p/été.jpg p/f.jpg p/img2.jpg p/IMG03.png p/img10.JPG p/trip[1]/a.jpg p/trip[1]/day/b.png",
		"p/i*.jpg":         "p/img2.jpg p/img10.JPG",
		"p/**/*.png":       "p/IMG03.png p/trip[1]/day/b.png",
		"p/trip[1]/*.jpg":  "p/trip[1]/a.jpg",
		"p/**/*":           "p/été.jpg p/f.jpg p/img2.jpg p/IMG03.png p/img10.JPG p/trip[1]/a.jpg p/trip[1]/day/b.png",
		"p/t*/day":         "p/trip[1]/day/b.png",
		"p/notes.txt":      "p/notes.txt",
		"p/nothing-here.*": "",
	} {
		if got := strings.Join(Find(t.Context(), path, func(err error) { t.Error(err) }), " "); got != want {
			t.Errorf("%s is %q, want %q", path, got, want)
		}
	}
}
