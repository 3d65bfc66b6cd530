package index

import (
	"bytes"
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/fxdemo/fxdemo/internal/testkit"
	"github.com/fxdemo/fxdemo/internal/value/calendar"
)

func dated(path, day string) *File {
	f := &File{Path: path}
	date, _ := calendar.ParseDate(day)
	f.facts.Store(&Facts{Day: date})
	return f
}

func TestSearch(t *testing.T) {
	files := []*File{
		dated("/p/2019/Côte d’Azur/Nice/IMG_0153.jpg", "2019-05-20"),
		dated("/p/E\u0301te\u0301/Zoe\u0308 in Tromsø.jpg", "2022-01-05"), // as a Mac writes it
		dated("/p/May/Straße 5.png", "2022-01-15"),
		{Path: "/p/ＦＵＪＩ/富士山\xff.jpg"},
	}
	for search, want := range map[string]string{
		"  ":                "0123",
		"nice cote":         "0",
		"d'azur 0153":       "0",
		"azur/nice":         "0",
		"nice zoe":          "",
		"ÉTÉ tromso":        "1",
		"zoe\u0308":         "1",
		"strasse":           "2",
		"fuji 富士":           "3",
		"January 2022":      "12",
		"2022 jan":          "12",
		"January 2019":      "",
		"January 15th,2022": "2",
		"may":               "02",
		"20 May":            "0",
		"3 May":             "",
		"2022-01":           "12",
		"2022-01-05":        "1",
		"01/2022":           "12",
		"1.2022":            "12",
		"2022/01":           "12",
		"02/2022":           "",
		"15.01.2022":        "2",
		"15. 1. 2022":       "2",
		"15.1.22":           "2",
		"15.01.":            "2",
		"15/01/2022":        "2",
		"1/15/2022":         "2",
		"15-Jan-2022":       "2",
		"20220115":          "2",
		"2022.01.15":        "2",
		"05/01/2022":        "1",
		"16.01.2022":        "",
		"zoe 2022":          "1",
	} {
		got, matches := "", Matcher(search, filepath.Dir)
		for i, f := range files {
			if matches(f) {
				got += fmt.Sprint(i)
			}
		}
		if got != want {
			t.Errorf("%q finds %q, want %q", search, got, want)
		}
	}
}

func TestItFindsBadFilesAndSeesThemMended(t *testing.T) {
	t.Chdir(t.TempDir())
	good := testkit.PNG(t, testkit.Noise(40, 30, 1))
	damaged := bytes.Clone(good)
	damaged[200]++
	for name, content := range map[string][]byte{"a": good, "b": good[:300], "c": damaged} {
		testkit.Write(t, ".", name, content)
	}
	x := New(t.Context())
	files := x.Follow([]string{"a", "b", "c", "a"}, nil)
	await := func(decodeFor time.Duration, want string) {
		t.Helper()
		for deadline := time.Now().Add(30 * time.Second); ; time.Sleep(10 * time.Millisecond) {
			x.Check(decodeFor)
			got := ""
			for _, f := range files {
				kind, _, _ := strings.Cut(f.Facts().Problem, " ")
				got += fmt.Sprintf("%d%s ", f.Facts().Depth, kind)
			}
			if got == want {
				return
			} else if time.Now().After(deadline) {
				t.Fatalf("it knows %q, want %q", got, want)
			}
		}
	}
	await(0, "1 2truncated 1 ")
	await(time.Hour, "2 2truncated 2damaged ")
	for _, f := range files {
		f.Doubt("")
	}
	if files[2].Facts().Problem == "" {
		t.Error("a bad file passes for good while it is checked again")
	}
	testkit.Write(t, ".", "b", good)
	await(time.Hour, "2 2 2damaged ")
	files = x.Follow([]string{"b", "c"}, map[string]string{"c": "a"})
	await(time.Hour, "2 2 ")
}

func BenchmarkSearch200000(b *testing.B) {
	files := make([]*File, 200_000)
	for i := range files {
		files[i] = dated(fmt.Sprintf("/photos/Été %d/IMG_%04d.JPG", i/500, i), "2022-01-05")
	}
	for b.Loop() {
		matches := Matcher("ete january 2022", filepath.Dir)
		for _, f := range files {
			matches(f)
		}
	}
}
