package inbox

import (
	"bytes"
	"errors"
	"io"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"testing/iotest"
	"unicode/utf8"

	"github.com/fxdemo/fxdemo/internal/media/folder"
	"github.com/fxdemo/fxdemo/internal/testkit"
)

func newInbox(t *testing.T) *Inbox {
	in := Open(t.Context(), t.TempDir())
	in.reserve = 0
	return in
}

func (in *Inbox) receive(t *testing.T, name string, content io.Reader) (string, error) {
	return in.Receive(t.Context(), Offer{Name: name, Content: content})
}

// holds checks that the inbox has so many files, and that every one plays.
func (in *Inbox) holds(t *testing.T, want int) {
	t.Helper()
	entries, err := os.ReadDir(in.folder)
	testkit.Must(t, err)
	playing := folder.Paths(t.Context(), in.folder, folder.Rules{Clips: true, PDFs: folder.AllPDFs})
	if len(entries) != want || len(playing) != want {
		t.Errorf("the inbox has %v, of which %q play; want %d", entries, playing, want)
	}
}

func TestNamesAreMendedAndReplaceNothing(t *testing.T) {
	in := newInbox(t)
	names := [][2]string{
		{"a.png", "a.png"}, {"a.png", "a (2).png"},
		{"A.JPG", "A (3).JPG"}, {"a-edited.png", "a-edited (2).png"},
		{"IMG_E1.png", "IMG_E1.png"}, {"IMG_1.png", "IMG_1 (2).png"},
		{"../../b.png", "b.png"}, {`C:\photos\c.png`, "c.png"},
		{".hidden.png", "hidden.png"}, {"show.toml", "show.png"},
		{"film.mp4", "film.png"}, {"lost+found", "lost+found.png"},
		{"", "picture.png"}, {"..", "picture (2).png"},
		{"d\x00\n\xff*.png", "d____.png"}, {"夏 🌞.png", "夏 🌞.png"},
		{strings.Repeat("夏", 300), strings.Repeat("夏", 66) + ".png"},
	}
	content := func(i int) []byte { return testkit.PNG(t, testkit.Noise(4, 4, byte(i))) }
	for i, name := range names {
		_, err := in.receive(t, name[0], bytes.NewReader(content(i)))
		testkit.Must(t, err)
	}
	for i, name := range names {
		if got, err := os.ReadFile(filepath.Join(in.folder, name[1])); !bytes.Equal(got, content(i)) {
			t.Errorf("%q is not in %q: %v", name[0], name[1], err)
		}
	}
	in.holds(t, len(names))
}

func TestOneNameFromManyAtOnce(t *testing.T) {
	in, content := newInbox(t), testkit.PNG(t, testkit.Noise(4, 4, 1))
	var senders sync.WaitGroup
	for range 8 {
		senders.Go(func() { _, _ = in.receive(t, "image.png", bytes.NewReader(content)) })
	}
	senders.Wait()
	in.holds(t, 8)
}

func TestAFileThatIsSentAgainIsKeptOnce(t *testing.T) {
	in := newInbox(t)
	var senders sync.WaitGroup
	for i := range 8 { // two photos of one name and size, four times each
		content := bytes.NewReader([]byte("P5 1 1 255 " + "ab"[i%2:][:1]))
		senders.Go(func() {
			if _, err := in.Receive(t.Context(), Offer{Name: "image.pgm", Content: content, Once: true}); err != nil {
				t.Error(err)
			}
		})
	}
	senders.Wait()
	in.holds(t, 2)
}

func TestADeletedInboxIsMadeAgain(t *testing.T) {
	in := newInbox(t)
	testkit.Must(t, os.Remove(in.folder))
	_, err := in.receive(t, "a.png", bytes.NewReader(testkit.PNG(t, testkit.Noise(4, 4, 1))))
	testkit.Must(t, err)
	in.holds(t, 1)
}

func TestAPDFIsKnownByItsContent(t *testing.T) {
	in, menu := newInbox(t), testkit.PDF(t, testkit.FlatPage(testkit.Red))
	_, err := in.receive(t, "menu.jpg", bytes.NewReader(menu))
	testkit.WantError(t, err, "only the screen's owner")
	for name, content := range map[string][]byte{"menu.pdf": menu, "photo.png": testkit.PNG(t, testkit.Noise(4, 4, 1))} {
		for _, offered := range []string{".pdf", ".mp4"} {
			stem := strings.TrimSuffix(name, filepath.Ext(name))
			o := Offer{Name: stem + offered, Content: bytes.NewReader(content), PDFs: true, Once: true}
			if path, err := in.Receive(t.Context(), o); filepath.Base(path) != name {
				t.Errorf("%s is kept as %s: %v", o.Name, path, err)
			}
		}
	}
	in.holds(t, 2)
}

func TestRefusalsLeaveNothing(t *testing.T) {
	good := testkit.PNG(t, testkit.Noise(300, 300, 1))
	damaged := bytes.Clone(good)
	clear(damaged[1000:2000])
	for reason, c := range map[string]struct {
		content          io.Reader
		largest, reserve int64
	}{
		"not a picture":    {strings.NewReader("<html>"), LargestFile, 0},
		"is empty":         {strings.NewReader(""), LargestFile, 0},
		"truncated PNG":    {bytes.NewReader(good[:9000]), LargestFile, 0},
		"damaged PNG":      {bytes.NewReader(damaged), LargestFile, 0},
		"64 megapixels":    {strings.NewReader("P5 9000 9000 255 x"), LargestFile, 0},
		"not arrive whole": {io.MultiReader(bytes.NewReader(good), iotest.ErrReader(io.ErrUnexpectedEOF)), LargestFile, 0},
		"too large":        {bytes.NewReader(good), int64(len(good)) - 1, 0},
		"nearly full":      {bytes.NewReader(good), LargestFile, math.MaxInt64},
		"exclusion draft*": {bytes.NewReader(good), LargestFile, 0},
	} {
		in := newInbox(t)
		in.largest, in.reserve = c.largest, c.reserve
		_, err := in.Receive(t.Context(), Offer{Name: "Draft.png", Content: c.content, Exclude: []string{"draft*"}})
		testkit.WantError(t, err, reason)
		if strings.Contains(err.Error(), in.folder) {
			t.Errorf("%v names the folder", err)
		}
		in.holds(t, 0)
	}
}

func TestAFileIsHiddenUntilWholeAndSweptAfterACrash(t *testing.T) {
	in := newInbox(t)
	content, sender := io.Pipe()
	done := make(chan error)
	go func() {
		_, err := in.receive(t, "a.png", content)
		done <- err
	}()
	_, _ = sender.Write(testkit.PNG(t, testkit.Noise(300, 300, 1)))
	if playing := folder.Paths(t.Context(), in.folder, folder.Rules{}); len(playing) > 0 {
		t.Errorf("%q plays already", playing)
	}
	Open(t.Context(), in.folder).holds(t, 0)
	sender.CloseWithError(errors.New("gone"))
	testkit.WantError(t, <-done, "whole")
}

func TestAClipPlaysBesideItsPicture(t *testing.T) {
	if _, err := exec.LookPath("ffmpeg"); err != nil {
		t.Skip("ffmpeg is not installed: scripts/test installs it")
	}
	path := filepath.Join(t.TempDir(), "film.mov")
	testkit.Must(t, exec.Command("ffmpeg", "-f", "lavfi", "-i", "testsrc=d=0.2:s=64x48", "-c:v", "mpeg4", path).Run())
	film, err := os.ReadFile(path)
	testkit.Must(t, err)
	in := newInbox(t)
	photo := testkit.PNG(t, testkit.Noise(4, 4, 1))
	for name, content := range map[string][]byte{"IMG_1.png": photo, "IMG_1.MOV": film, "blob": film} {
		_, err := in.receive(t, name, bytes.NewReader(content))
		testkit.Must(t, err)
	}
	_, err = in.receive(t, "list.mp4", strings.NewReader("ffconcat version 1.0\nfile blob.mp4\n"))
	if !errors.Is(err, ErrContent) {
		t.Errorf("a list of files: %v", err)
	}
	in.holds(t, 3)
}

func FuzzMend(f *testing.F) {
	for _, name := range []string{"a.jpg", "../..", `..\x`, " . .x", "\xff\u202egpj.exe", strings.Repeat("é", 200)} {
		f.Add(name)
	}
	f.Fuzz(func(t *testing.T, offered string) {
		stem, extension := mend(offered)
		if stem == "" || stem[0] == '.' || len(stem) > longestStem || !utf8.ValidString(stem) ||
			strings.ContainsAny(stem+extension, "/\\\x00\n") {
			t.Errorf("%q becomes %q and %q", offered, stem, extension)
		}
	})
}
