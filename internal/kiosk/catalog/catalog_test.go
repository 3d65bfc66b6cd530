package catalog

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/config/playlist"
	"github.com/fxdemo/fxdemo/internal/kiosk/replacement"
	"github.com/fxdemo/fxdemo/internal/testkit"
)

// scanner returns a function that scans a command line's files each time that it is called.
func scanner(t *testing.T, args string) func() *Snapshot {
	t.Helper()
	flags, err := options.Parse(append([]string{"-kiosk"}, strings.Fields(args)...))
	testkit.Must(t, err)
	list, err := playlist.Load(flags)
	testkit.Must(t, err)
	c := New(list)
	return func() *Snapshot {
		snapshot, _ := c.Look(t.Context(), Request{Effort: Scan, Replacements: "replacements"})
		return snapshot
	}
}

func wantScenes(t *testing.T, s *Snapshot, want string) {
	t.Helper()
	var names []string
	for _, it := range s.Items {
		names = append(names, strings.TrimSuffix(fmt.Sprintf("%s#%d", filepath.Base(it.Path), it.Page), "#0"))
	}
	if got := strings.Join(names, " "); got != want {
		t.Errorf("it plays %q, want %q", got, want)
	}
}

func TestEachPageOfAPDFIsAScene(t *testing.T) {
	t.Chdir(t.TempDir())
	page := testkit.FlatPage(testkit.Red)
	for name, content := range map[string][]byte{
		"menu.pdf": testkit.PDF(t, page, page), "bill.pdf": testkit.PDF(t, page), "bad.pdf": nil,
		"a.png": nil, "a.png.json": nil, "notes.txt": nil,
	} {
		testkit.Write(t, "p", name, content)
	}
	wantScenes(t, scanner(t, "p/*.pdf")(), "bad.pdf#1 bill.pdf#1 menu.pdf#1 menu.pdf#2")
	scan := scanner(t, "p p/menu.pdf")
	s := scan()
	wantScenes(t, s, "a.png menu.pdf#1 menu.pdf#2")
	var left []string
	for _, o := range s.LeftOut.Named {
		left = append(left, filepath.Base(o.Path))
	}
	if got := fmt.Sprint(len(s.Files), s.LeftOut.Total, left); got != "2 4 [bad.pdf bill.pdf notes.txt a.png.json]" {
		t.Errorf("the files and those left out are %s", got)
	}
	testkit.Write(t, "p", "menu.pdf", testkit.PDF(t, page, page, page))
	wantScenes(t, scan(), "a.png menu.pdf#1 menu.pdf#2 menu.pdf#3")
}

func TestAReplacementPlaysUntilItsOriginalChanges(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, name := range []string{"a.png", "b.png", "c.png"} {
		testkit.Write(t, "p", name, []byte("old"))
	}
	stem, err := replacement.Stem(t.Context(), "p/b.png")
	testkit.Must(t, err)
	page := testkit.FlatPage(testkit.Red)
	other := testkit.Write(t, "replacements", stem+".pdf", testkit.PDF(t, page, page))
	scan := scanner(t, "./p")
	if s := scan(); s.Entries[0].Source("p/b.png") != other {
		t.Errorf("it draws %s", s.Entries[0].Source("p/b.png"))
	}
	testkit.Must(t, os.Chtimes("p/b.png", time.Time{}, time.Unix(7, 0))) // as a backup that is restored
	wantScenes(t, scan(), "a.png b.png#1 b.png#2 c.png")
	testkit.Write(t, "p", "b.png", []byte("new"))
	wantScenes(t, scan(), "a.png b.png c.png")
	if outdated := scan().Outdated; !slices.Equal(outdated, []string{"p/b.png"}) {
		t.Errorf("the replacements of %q are out of date", outdated)
	}
}

func TestDatesOrderAndPrefer(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, year := range map[string]int{"a": 2020, "b": 2022, "c": 2021} {
		path := testkit.Write(t, "p", name, testkit.PNG(t, testkit.Noise(2, 3, 1)))
		testkit.Must(t, os.Chtimes(path, time.Time{}, time.Date(year, 6, 1, 23, 30, 0, 0, time.Local)))
	}
	scan := scanner(t, "p -order newest")
	wantScenes(t, scan(), "b c a")
	testkit.Must(t, os.Chtimes("p/a", time.Time{}, time.Date(2023, 6, 1, 0, 30, 0, 0, time.Local)))
	wantScenes(t, scan(), "a b c")
	items := scanner(t, "p -pairs -prefer Anniversary,recent")().Items
	if got := fmt.Sprint(items[0].Days, items[1].Days[0]); got != "[2023-06-01 2022-06-01] 2021-06-01" {
		t.Errorf("the days are %s", got)
	}
}
