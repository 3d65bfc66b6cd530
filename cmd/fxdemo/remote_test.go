//go:build linux

package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"image/jpeg"
	"io"
	"mime/multipart"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"github.com/fxdemo/fxdemo/internal/testkit"
)

// A caller calls a running kiosk's API with a key.
type caller struct {
	*process
	address, key string
}

// remote starts a kiosk that holds each picture until it is told otherwise.
func (d *desk) remote(args string) caller {
	d.t.Helper()
	d.env = append(d.env, "STATE_DIRECTORY="+d.folder+"/state")
	c := caller{process: d.fxdemo("-kiosk -hold 1h -over 50 -remote 127.0.0.1:0 " + args)}
	c.says("the remote is at")
	c.address = regexp.MustCompile(`http://\S+`).FindString(contentOf(c.stderr))
	c.await("the state", func() bool { return contentOf(d.folder+"/state/remote.json") != "" })
	saved := regexp.MustCompile(`"key":"(\w+)"`).FindStringSubmatch(contentOf(d.folder + "/state/remote.json"))
	if saved != nil {
		c.key = saved[1]
	}
	return c
}

func (c caller) with(key string) caller { return caller{c.process, c.address, key} }

// open makes a call such as "GET status". Headers come as names and values in turn.
func (c caller) open(call, body string, headers ...string) *http.Response {
	c.t.Helper()
	method, path, _ := strings.Cut(call, " ")
	request, err := http.NewRequest(method, c.address+"api/"+path, strings.NewReader(body))
	testkit.Must(c.t, err)
	if c.key != "" {
		request.Header.Set("Authorization", "Bearer "+c.key)
	}
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	response, err := (&http.Client{Timeout: longestWait}).Do(request)
	testkit.Must(c.t, err)
	c.t.Cleanup(func() { _ = response.Body.Close() })
	return response
}

func (c caller) gets(status int, call, body string, headers ...string) string {
	c.t.Helper()
	response := c.open(call, body, headers...)
	answer, err := io.ReadAll(response.Body)
	testkit.Must(c.t, err)
	var refusal struct{ Error string }
	if response.StatusCode != status || status >= 400 && (json.Unmarshal(answer, &refusal) != nil || refusal.Error == "") {
		c.t.Fatalf("%s %.60q: %d %.200s, want %d", call, body, response.StatusCode, answer, status)
	}
	return string(answer)
}

func (c caller) reports(part string) {
	c.t.Helper()
	c.await(part, func() bool { return strings.Contains(c.gets(200, "GET status", ""), part) })
}

// uploads sends files, as names and contents in turn.
func (c caller) uploads(status int, files ...string) string {
	c.t.Helper()
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	for i := 0; i < len(files); i += 2 {
		part, _ := form.CreateFormFile("file", files[i])
		_, _ = io.WriteString(part, files[i+1])
	}
	testkit.Must(c.t, form.Close())
	return c.gets(status, "POST pictures", body.String(), "Content-Type", form.FormDataContentType())
}

func (c caller) screenJPEG() image.Image {
	c.t.Helper()
	shot, err := jpeg.Decode(strings.NewReader(c.gets(200, "GET screen.jpg", "")))
	testkit.Must(c.t, err)
	return shot
}

// scan returns what a QR code in a picture says, if there is one.
func (d *desk) scan(img image.Image) string {
	d.write("scanned.png", img)
	return strings.TrimSpace(contentOf(d.run("zbarimg -q --nodbus --raw scanned.png || true").stdout))
}

func TestRemoteRunsTheShow(t *testing.T) {
	d := newWall(t)
	c := d.remote("1.png 2.png 10.png -rotate 90 -fit cover")
	events := bufio.NewScanner(c.open("GET events", "").Body)
	hears := func(part string) {
		t.Helper()
		for events.Scan() {
			if strings.HasPrefix(events.Text(), "data: {") && strings.Contains(events.Text(), part) {
				return
			}
		}
		t.Fatalf("no event has %s: %v", part, events.Err())
	}
	hears(`"scene":"1.png","paused":false,"asleep":false,"count":3`)
	for _, step := range [][2]string{
		{"next", "2.png"}, {"previous", "1.png"}, {"pause", `"paused":true`}, {"play", `"paused":false`},
		{"sleep", `"asleep":true`}, {"wake", `"asleep":false`},
	} {
		c.gets(200, "POST "+step[0], "")
		hears(step[1])
	}
	c.showsColour(testkit.Red)
	if gap, _ := testkit.Difference(c.screenJPEG(), testkit.Flat(180, 320, testkit.Red)); gap > 3 {
		t.Errorf("screen.jpg is %d from the upright picture", gap)
	}
	c.gets(200, "POST message", `{"text": "Back at two"}`)
	hears("Back at two")
	c.await("the message", func() bool { return d.screenshot().RGBAAt(160, 90) != testkit.Red })
	c.gets(200, "POST message", `{"text": "Soon", "for": "200ms"}`)
	c.reports(`"message":"Back at two"`)
	c.gets(200, "POST message", `{"text": ""}`)
	hears(`"message":""`)
	c.showsColour(testkit.Red)
	c.gets(200, "POST reload", "")
	c.says("reloading")

	for _, body := range []string{
		"", "[]", "{}", `{"text": 1}`, `{"text": "a", "for": "soon"}`, `{"text": "a", "for": "-1s"}`,
		`{"text": "` + strings.Repeat("é", 1001) + `"}`,
	} {
		c.gets(400, "POST message", body)
	}
	c.gets(413, "POST message", strings.Repeat(" ", 40_000))
	for _, body := range []string{
		`{"logo": "1.png"}`, `{"power": ""}`, `{"schema": "1.png"}`, `{"hold": "music"}`, `{"clock": "true", "zoom": "9"}`,
	} {
		c.gets(400, "POST settings", body)
	}
	if settings := c.gets(200, "GET settings", ""); !strings.Contains(settings, `"changed":false`) {
		t.Errorf("refused changes left %s", settings)
	}
	c.gets(404, "POST files/1.png/show", "")
	c.gets(404, "GET files/0123/thumbnail.jpg", "")
	c.gets(400, "GET files?from=-1", "")
	c.gets(404, "GET nothing", "")
	c.gets(405, "GET next", "")
	c.uploads(403, "a.png", contentOf(d.folder+"/1.png"))
	c.signal(syscall.SIGTERM).ends(0)
}

func TestRemoteTakesUploads(t *testing.T) {
	d := newWall(t)
	d.run("cp 1.png show/a.png; cp 1.png show/b.png")
	c := d.remote("show -inbox show/inbox")
	green := contentOf(d.folder + "/2.png")
	answer := c.uploads(415, "half.png", green[:50], "../../new.png", green)
	if !strings.Contains(answer, "truncated PNG") || !strings.Contains(answer, `"saved":"new.png"`) {
		t.Errorf("the answer is %s", answer)
	}
	c.reports(`"count":3`)
	c.gets(200, "POST next", "")
	c.showsColour(testkit.Green)

	const form = "multipart/form-data; boundary=b"
	const start = "--b\r\nContent-Disposition: form-data; name=file; filename=cut.png\r\n\r\n"
	c.gets(409, "POST pictures", start+green, "Content-Type", form)
	c.gets(400, "POST pictures", "--b--\r\n", "Content-Type", form)
	c.gets(400, "POST pictures", green)
	if left := contentOf(d.run("ls -A show/inbox").stdout); left != "new.png\n" {
		t.Errorf("the inbox has %q", left)
	}
}

func TestRemoteLetsNoOneElseIn(t *testing.T) {
	d := newWall(t)
	c := d.remote("1.png -inbox inbox")
	var made struct{ Link, Key string }
	testkit.Must(t, json.Unmarshal([]byte(c.gets(200, "POST guests", "")), &made))
	guest := c.with(strings.TrimPrefix(made.Link, c.address+"#key="))
	for call := range strings.SplitSeq("GET status,GET events,GET screen.jpg,POST next,POST sleep,POST message,GET "+
		"files,GET files/1/thumbnail.jpg,"+
		"POST files/1/hide,DELETE hidden,GET skipped,GET settings,POST settings,DELETE settings,POST key,GET guests,GET "+
		"guests.png,POST guests,DELETE guests", ",") {
		c.with("").gets(401, call, "")
		c.with(c.key[1:]).gets(401, call, "")
		guest.gets(403, call, "")
		c.gets(403, call, "", "Origin", "http://elsewhere.example")
		c.gets(403, call, "", "Sec-Fetch-Site", "same-site")
	}
	c.with("").gets(401, "GET status?key="+c.key, "")
	c.with("").uploads(401, "a.png", contentOf(d.folder+"/2.png"))
	guest.uploads(200, "a.png", contentOf(d.folder+"/2.png"))

	cookie := c.open("POST access", "").Cookies()[0]
	if !cookie.HttpOnly || cookie.SameSite != http.SameSiteStrictMode || strings.Contains(cookie.Value, c.key) {
		t.Errorf("the cookie is %v", cookie)
	}
	c.with("").gets(200, "GET status", "", "Cookie", cookie.Name+"="+cookie.Value)
	stream := c.open("GET events", "")
	testkit.Must(t, json.Unmarshal([]byte(c.gets(200, "POST key", "")), &made))
	c.gets(200, "GET status", "") // an offer changes nothing
	c.gets(400, "PUT key", `{"key": "weak"}`)
	c.gets(200, "PUT key", `{"key": "`+made.Key+`"}`)
	_, err := io.ReadAll(stream.Body) // it ends with its key
	testkit.Must(t, err)
	c.gets(401, "GET status", "")
	c.with("").gets(401, "GET status", "", "Cookie", cookie.Name+"="+cookie.Value)
	guest.gets(401, "GET access", "")
	c.signal(syscall.SIGTERM).ends(0)
	info, err := os.Stat(d.folder + "/state/remote.json")
	if err != nil || info.Mode() != 0o600 || strings.Contains(contentOf(c.stderr), c.key) {
		t.Errorf("the key is not private: %v, %v\n%s", info, err, contentOf(c.stderr))
	}

	again := d.remote("1.png").with(made.Key)
	again.gets(200, "GET status", "")
	again.signal(syscall.SIGTERM).ends(0)
	d.env = append(d.env, "FXDEMO_KEY=my own")
	own := d.remote("1.png").with("my own")
	own.gets(409, "POST key", "")
	own.with(made.Key).gets(401, "GET status", "")
}

func TestRemoteOutlastsACrowd(t *testing.T) {
	c := newWall(t).remote("1.png 2.png")
	for range 64 {
		c.open("GET events", "") // and never read
	}
	c.gets(429, "GET events", "")
	for range 300 {
		silent, err := net.Dial("tcp", strings.Trim(strings.TrimPrefix(c.address, "http:"), "/"))
		testkit.Must(t, err)
		defer silent.Close()
	}
	http.DefaultClient.CloseIdleConnections()
	c.gets(200, "POST next", "")
	c.showsColour(testkit.Green)
	if open, _ := filepath.Glob(fmt.Sprintf("/proc/%d/fd/*", c.command.Process.Pid)); len(open) > 256+30 {
		t.Errorf("it has %d files open", len(open))
	}
	c.signal(syscall.SIGTERM).ends(0)
}

func TestTheCardPairsAPhone(t *testing.T) {
	d := newDesk(t).needs("zbarimg").withDisplay("640x360")
	d.run("mkdir show")
	c := d.remote("show")
	link := c.address + "#key=" + c.key
	card := func(want string) {
		t.Helper()
		c.await("a code that says "+want, func() bool { return d.scan(d.screenshot()) == want })
	}
	card(link)
	if said := d.scan(c.screenJPEG()); said != "" {
		t.Errorf("screen.jpg says %s", said)
	}
	c.gets(200, "POST access", "")
	card("")
	d.xdotool("key r")
	card(link)
	d.xdotool("key r")
	card("")
	c.signal(syscall.SIGTERM).ends(0)

	c = d.remote("show")
	notice := c.screenJPEG()
	c.await("the notice alone", func() bool {
		_, mean := testkit.Difference(d.screenshot(), notice)
		return mean < 2
	})
}

func TestRemoteSaysWhyItCannotStart(t *testing.T) {
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	testkit.Must(t, err)
	defer taken.Close()
	d := newDesk(t) // with no display, which would be the next error
	d.fxdemo("-kiosk fond1.bmp -remote " + taken.Addr().String()).ends(1).says("address already in use")
	d.start("FXDEMO_KEY=clé fxdemo -kiosk fond1.bmp -remote 127.0.0.1:0").ends(2).says("FXDEMO_KEY")
}
