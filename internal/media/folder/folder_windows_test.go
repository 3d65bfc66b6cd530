package folder

import (
	"slices"
	"testing"

	"golang.org/x/sys/windows"

	"github.com/fxdemo/fxdemo/internal/testkit"
)

func TestWindowsFoldersAreListedAsExplorerShowsThem(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, name := range []string{`p\日本.png`, `p\AlbumArt.jpg`, `p\private\a.png`, `p\old\raw\b.png`, `p\old\c.png`} {
		testkit.Write(t, ".", name, []byte(name))
	}
	for _, name := range []string{`p\AlbumArt.jpg`, `p\private`} {
		testkit.Must(t, windows.SetFileAttributes(windows.StringToUTF16Ptr(name), windows.FILE_ATTRIBUTE_HIDDEN))
	}
	for _, path := range []string{"p", `p\`, `p\**\*.PNG`, "p/**/*.png"} {
		got := Paths(t.Context(), path, Rules{Exclude: []string{`old\raw\`}})
		if !slices.Equal(got, []string{`p\old\c.png`, `p\日本.png`}) {
			t.Errorf("%s has %q", path, got)
		}
	}
}
