package sound

import (
	"errors"
	"net/url"
	"path/filepath"
	"slices"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/fxdemo/fxdemo/internal/testkit"
)

func TestListsAsPlayersWriteThem(t *testing.T) {
	t.Parallel()
	in := t.TempDir()
	want := []string{testkit.Write(t, in, "songs/Café [1].mp3", nil), testkit.Write(t, in, "100%.ogg", nil)}
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("songs/Café [1].mp3\r\n100%.ogg")
	for name, text := range map[string]string{
		"plain.m3u":     "songs/Café [1].mp3\n100%.ogg\n",
		"extended.M3U8": "\ufeff#EXTM3U\r\n\r\n#EXTINF:1,A\r\n  ./songs/Café [1].mp3 \r\n#EXTINF:1,B\r\n100%.ogg",
		"winamp.m3u":    "songs\\Caf\xe9 [1].mp3\r\n100%.ogg\r\n",
		"mixed.m3u":     "#EXTINF:1,Caf\xe9\nsongs/Café [1].mp3\n100%.ogg",
		"itunes.m3u":    "#EXTM3U\r" + want[0] + "\r" + want[1] + "\r",
		"vlc.m3u":       "songs/Caf%C3%A9%20%5B1%5D.mp3\n" + (&url.URL{Scheme: "file", Path: want[1]}).String(),
		"notepad.m3u":   wide,
		"typed.m3u":     "songs\n\"100%.ogg\"",
	} {
		got := files(t.Context(), []string{testkit.Write(t, in, name, []byte(text))}, func(err error) { t.Error(err) })
		if !slices.Equal(slices.Collect(got), want) {
			t.Errorf("%s has %q", name, slices.Collect(got))
		}
	}
	if got := slices.Collect(files(t.Context(), []string{filepath.Join(in, "pl*.m3u")}, nil)); !slices.Equal(got, want) {
		t.Errorf("a glob of lists has %q", got)
	}
}

func TestWhatAListCannotName(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		"\nlost [1].mp3":             "a.m3u: line 2: lost [1].mp3: no such file",
		"https://radio.invalid/live": "a.m3u: line 1: https://radio.invalid/live is an address",
		"a.m3u":                      "a.m3u: line 1: a.m3u is a list",
		"#EXTM3U\n":                  "a.m3u: it names no songs",
		"ID3\x04\x00":                "a.m3u: not a list",
	} {
		album, problems := Songs{Paths: []string{testkit.Write(t, t.TempDir(), "a.m3u", []byte(text))}}.Measure(t.Context())
		if testkit.WantError(t, errors.Join(problems...), want); album != nil {
			t.Errorf("%q has %v", text, album)
		}
	}
}
