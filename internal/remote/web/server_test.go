package web

import (
	"fmt"
	"image/color"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/fxdemo/fxdemo/internal/testkit"
)

func TestEveryRouteKeepsToItsRole(t *testing.T) {
	inFolder(t, "a")
	c := start(t, "p -inbox inbox")
	visitor, stranger := c.guest(), c
	stranger.key = "wrong"
	for _, route := range c.routes() {
		call := strings.NewReplacer("/api/", "", "files/{id}", fileOf("p/a"), "{action}", "hide").Replace(route.pattern)
		stranger.gets(401, call, "")
		c.gets(403, call, "", "Sec-Fetch-Site", "cross-site")
		if !slices.Contains([]string{"POST pictures", "GET uploads/{once}", "GET access", "POST access"}, call) {
			visitor.gets(403, call, "")
		}
	}
	menu := testkit.PDF(t, testkit.FlatPage(testkit.Red))
	wantText(t, visitor.uploads(415, "pictures", "menu.pdf", menu), "only the screen's owner")
	c.uploads(200, "pictures", "menu.pdf", menu)
	c.says("GET status", `"count":2`)
}

func TestAGuestWhoIsRevokedWhileSendingIsToldSo(t *testing.T) {
	inFolder(t, "a")
	c := start(t, "p -inbox inbox")
	visitor, answers := c.guest(), make(chan string)
	body, kind := form("a.png", testkit.PNG(t, testkit.Noise(99, 99, 1)))
	reader, writer := io.Pipe()
	go func() {
		w := visitor.send("POST pictures", reader, "Content-Type", kind)
		_ = reader.Close()
		answers <- fmt.Sprint(w.Code, w.Body)
	}()
	_, _ = io.WriteString(writer, body[:9000])
	c.gets(200, "DELETE guests", "")
	_, _ = io.WriteString(writer, body[9000:])
	_ = writer.Close()
	answer := <-answers
	wantText(t, answer, "401 ")
	if strings.Contains(answer, "context") || !strings.Contains(answer, "withdrawn") {
		t.Errorf("the answer is %s", answer)
	}
}

func TestALateTapIsNotObeyed(t *testing.T) {
	inFolder(t, "a b c")
	c := start(t, "p")
	in := func(d time.Duration) string { return fmt.Sprint(time.Now().Add(d).UnixMilli()) }
	c.gets(409, "POST pause", "", tapHeader, in(-4*time.Second))
	c.says("GET status", `"paused":false`)
	// These are ahead of the clock, so that a slow machine cannot make them late.
	c.gets(200, "POST "+fileOf("p/c")+"/show", "", tapHeader, in(50*time.Second))
	c.says("GET status", `"scene":"c"`)
	c.gets(409, "POST "+fileOf("p/b")+"/show", "", tapHeader, in(20*time.Second))
	c.gets(200, "POST next", "")
	c.says("GET status", `"scene":"a"`)
}

func TestAShotNamesWhatIsInIt(t *testing.T) {
	inFolder(t, "a b")
	c := start(t, "p -pairs")
	shows, err := url.PathUnescape(c.send("GET screen.jpg", nil).Header().Get("Fxdemo-Shows"))
	testkit.Must(t, err)
	for _, name := range []string{"a", "b"} {
		wantText(t, shows, fmt.Sprintf(`{"id":"%s","name":"%s"`, strings.TrimPrefix(fileOf("p/"+name), "files/"), name))
	}
}

func TestListingAndHiding(t *testing.T) {
	inFolder(t, "x/a x/b y/c y/d")
	testkit.Must(t, os.Chtimes("p/x/b", time.Time{}, time.Now().Add(time.Hour)))
	c := start(t, "p")
	c.says("GET files", `"undated":0`)
	c.gets(200, "POST "+fileOf("p/y/d")+"/show", "")
	c.says("GET files?order=shown", `"total":2`)
	for _, path := range []string{"p/x/a", "p/y/c"} {
		c.gets(200, "POST "+fileOf(path)+"/hide", "")
	}
	for query, want := range map[string]string{
		"from=1":              "b c d, 2 hidden, 1 before",
		"hidden":              "a c, 2 hidden, 0 before",
		"find=Y":              "c d, 1 hidden, 0 before",
		"order=shown":         "d a, 1 hidden, 0 before",
		"order=newest&find=x": "b a, 1 hidden, 0 before",
	} {
		names, list := c.lists(query)
		if got := fmt.Sprintf("%s, %d hidden, %d before", names, list.Hidden, list.Before); got != want {
			t.Errorf("%s lists %q, want %q", query, got, want)
		}
	}
	c.gets(200, "DELETE hidden?find=y", "")
	if names, _ := c.lists("hidden"); names != "a" {
		t.Errorf("%q are still hidden", names)
	}
}

func TestABrokenFileIsKnownBeforeItsTurn(t *testing.T) {
	inFolder(t, "a b notes.txt")
	damaged := testkit.PNG(t, testkit.Noise(40, 30, 1))
	damaged[200]++
	testkit.Write(t, "p", "c", damaged)
	c := start(t, "p")
	wantText(t, c.gets(409, "POST "+fileOf("p/c")+"/show", ""), "c cannot be played: damaged PNG")
	c.gets(200, "POST reload", "")
	answer := c.gets(200, "GET skipped", "")
	wantText(t, answer, `{"name":"p/c","reason":"damaged PNG`)
	wantText(t, answer, `{"name":"p/notes.txt","reason":"its name is not`)
	c.says("GET skipped", `"decoded":3`)
	testkit.Write(t, "p", "c", testkit.PNG(t, testkit.Noise(4, 3, 1)))
	c.says("GET skipped", `"total":0,`)
}

func (c client) shows(want color.RGBA) {
	c.t.Helper()
	c.await(fmt.Sprint(want), func() bool { return c.screen.Picture().RGBAAt(stage.X/2, stage.Y/2) == want })
}

func TestReplacing(t *testing.T) {
	inFolder(t, "")
	flat := func(c color.RGBA) []byte { return testkit.PNG(t, testkit.Flat(4, 3, c)) }
	testkit.Write(t, "p", "a", flat(testkit.Red))
	path := fileOf("p/a") + "/replace"
	c := start(t, "p")
	c.uploads(403, path, "new.png", flat(testkit.Green))
	c.quit()

	c = start(t, "p -inbox inbox")
	for _, colour := range []color.RGBA{testkit.Green, testkit.Blue} {
		c.uploads(200, path, "new.png", flat(colour))
		c.shows(colour)
	}
	c.uploads(415, path, "new.png", []byte("no picture"))
	c.uploads(404, fileOf("p/b")+"/replace", "new.png", flat(testkit.Green))
	if kept, _ := os.ReadDir("state/replacements"); len(kept) != 1 {
		t.Errorf("it keeps %v", kept)
	}
	c.quit()

	c = start(t, "p -inbox inbox")
	c.shows(testkit.Blue)
	c.says("GET status", `"count":1`)
	c.gets(200, "DELETE "+path, "")
	c.shows(testkit.Red)
	c.uploads(200, path, "new.png", flat(testkit.Green))
	c.shows(testkit.Green)
	testkit.Write(t, "p", "a", flat(testkit.White))
	c.shows(testkit.White)
}

func TestMessages(t *testing.T) {
	inFolder(t, "")
	testkit.Write(t, "p", "a", testkit.PNG(t, testkit.Flat(stage.X, stage.Y, testkit.Red)))
	c := start(t, "p")
	c.gets(200, "POST message", `{"text": "No soup today", "at": "bottom"}`)
	for _, body := range []string{`{"text": " \n"}`, `{"text": "\u00a0\u200b"}`, `{"text": "a", "at": "left"}`} {
		c.gets(400, "POST message", body)
	}
	c.quit()

	c = start(t, "p")
	c.says("GET status", "No soup today")
	var top int
	c.await("the message", func() bool {
		frame := c.screen.Picture()
		for top = 0; top < stage.Y && frame.RGBAAt(stage.X/2, top) == testkit.Red; {
			top++
		}
		return top < stage.Y
	})
	if top < stage.Y*3/4 {
		t.Errorf("it starts on row %d", top)
	}
	c.gets(200, "POST message", `{"text": "Back soon", "for": "1m"}`)
	c.quit()
	wantText(t, start(t, "p").gets(200, "GET status", ""), `"message":"No soup today"`)
}

func TestSettingsAreThoseOfTheScene(t *testing.T) {
	inFolder(t, "a b")
	testkit.Write(t, ".", "s.toml", []byte("[[scene]]\npictures = 'p/a'\ntext = 'Soup'\n[[scene]]\npictures = 'p/b'"))
	c := start(t, "s.toml")
	c.says("GET settings", `"caption":true,"changed":false,"clock":false,"differ":{"caption":true,"clock":false`)
	answer := c.gets(200, "POST settings", `{"caption": "false"}`)
	wantText(t, answer, `"caption":false,"changed":true,"clock":false,"differ":{"caption":false`)
	c.gets(400, "POST settings", `{"font": "p/a"}`)
	c.gets(200, "POST settings", `{"volume": "20"}`)
	wantText(t, c.gets(200, "DELETE settings", ""), `"changed":false`)
	c.says("GET status", `"volume":20`) // which is not on the card
}

func TestAChangeThatIsNotSavedSaysSo(t *testing.T) {
	inFolder(t, "a b")
	testkit.Write(t, ".", "state", nil) // where the folder should be
	c := start(t, "p -inbox inbox")
	for call, body := range map[string]string{
		"POST guests": "", "POST settings": `{"clock": "true"}`, "POST message": `{"text": "a"}`,
		"POST " + fileOf("p/b") + "/hide": "",
	} {
		wantText(t, c.gets(507, call, body), "not saved")
	}
	c.says("GET status", `"unsaved":"the clock, the hidden pictures, the message: not saved`)
}

func TestAfterAScanTheCodeStaysUntilTheCookieComesBack(t *testing.T) {
	inFolder(t, "")
	c := start(t, "p")
	cookie := c.send("POST access?scanned", nil).Result().Cookies()[0]
	if c.Paired() {
		t.Error("it takes the scan alone for a pairing")
	}
	c.key = ""
	c.gets(200, "POST access", "", "Cookie", cookie.Name+"="+cookie.Value)
	if !c.Paired() {
		t.Error("it is not paired once the cookie is back")
	}
}

func TestAKeyOfOursMayBeTypedLooselyButNotAGivenOne(t *testing.T) {
	inFolder(t, "a")
	c := start(t, "p -inbox inbox")
	testkit.Must(t, c.keys.setGuests("BOIZ2345"))
	for key, status := range map[string]int{"boiz2345": 200, "801z 23-45": 200, "boiz234": 401, "SECRET": 401} {
		c.key = key
		c.gets(status, "GET access", "")
	}
}

func TestTheLibrarysOwnPathIsNeitherSearchedNorTold(t *testing.T) {
	inFolder(t, "x/deep/a y/b")
	testkit.Write(t, "inbox", "c", testkit.PNG(t, testkit.Noise(4, 3, 9)))
	whole, err := filepath.Abs("p")
	testkit.Must(t, err)
	for paths, want := range map[string]string{
		whole: "x/deep y", "./p/": "x/deep y", "p/x": "deep", "p/x p/y": "x/deep y", "p/*/deep": "x/deep", "./p/y/b": "",
	} {
		c := start(t, paths+" -inbox "+filepath.Join(whole, "../inbox"))
		_, list := c.lists("")
		var folders []string
		for _, f := range list.Files {
			folders = append(folders, filepath.ToSlash(f.Folder))
		}
		if got := strings.Join(folders, " "); got != want+" inbox" {
			t.Errorf("%s has the folders %q, want %q and the inbox", paths, got, want)
		}
		if names, _ := c.lists("find=" + filepath.Base(filepath.Dir(whole))); names != "" {
			t.Errorf("%s: a word above it finds %s", paths, names)
		}
		c.quit()
	}
}

func TestAReplacementThatWouldNotShowSaysSo(t *testing.T) {
	inFolder(t, "face both hidden")
	testkit.Write(t, ".", "s.toml", []byte(`[[scene]]
		pictures = ['p/both', 'p/hidden']
		[[scene]]
		pictures = ['p/face', 'p/both']
		quad3d = {}`))
	c, menu := start(t, "s.toml -inbox inbox"), testkit.PDF(t, testkit.FlatPage(testkit.Red))
	hidden, err := os.ReadFile("p/hidden")
	testkit.Must(t, err)
	c.gets(200, "POST "+fileOf("p/hidden")+"/hide", "")
	wantText(t, c.uploads(415, fileOf("p/face")+"/replace", "a.pdf", menu), "takes only a picture")
	wantText(t, c.uploads(415, fileOf("p/face")+"/replace", "a.png", hidden), "that picture is hidden")
	if kept, _ := os.ReadDir("state/replacements"); len(kept) != 0 {
		t.Errorf("it keeps %v", kept)
	}
	wantText(t, c.uploads(200, fileOf("p/both")+"/replace", "a.pdf", menu), "keeps the original")
	wantText(t, c.uploads(200, fileOf("p/hidden")+"/replace", "a.pdf", menu), `"but":"it is hidden"`)
}
