package mqtt

import (
	"image"
	"net"
	"net/url"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/config/playlist"
	"github.com/fxdemo/fxdemo/internal/kiosk"
	"github.com/fxdemo/fxdemo/internal/remote"
	"github.com/fxdemo/fxdemo/internal/session"
	"github.com/fxdemo/fxdemo/internal/testkit"
)

// newBroker starts a mosquitto that lets anyone in.
func newBroker(t *testing.T) (port string) {
	t.Setenv("PATH", os.Getenv("PATH")+":/usr/sbin") // where Debian has it
	if _, err := exec.LookPath("mosquitto"); err != nil {
		t.Skip("mosquitto is not installed: scripts/test installs it")
	}
	free, err := net.Listen("tcp", "127.0.0.1:0")
	testkit.Must(t, err)
	_, port, _ = net.SplitHostPort(free.Addr().String())
	testkit.Must(t, free.Close())
	said := listen(t, "mosquitto", "-p", port)
	testkit.Await(t, "the broker", func() bool { return strings.Contains(said.String(), " running") })
	return port
}

// listen runs a program until the test ends, and collects what it says.
func listen(t *testing.T, program string, args ...string) *testkit.Buffer {
	said, command := new(testkit.Buffer), exec.CommandContext(t.Context(), program, args...)
	command.Stdout, command.Stderr = said, said
	testkit.Must(t, command.Start())
	t.Cleanup(func() { _ = command.Wait() })
	return said
}

// newScreen plays a kiosk of the two sample pictures, with no window.
func newScreen(t *testing.T, name string) *remote.Screen {
	t.Chdir("../../../assets")
	flags, err := options.Parse(strings.Fields("-hold 1h -over 0 -kiosk fond1.bmp fond2.bmp"))
	testkit.Must(t, err)
	list, err := playlist.Load(flags)
	testkit.Must(t, err)
	s, err := session.New(kiosk.New(t.Context(), list, pixels.Whole(image.Pt(32, 18)), nil, nil), flags)
	testkit.Must(t, err)
	s.Start(time.Now())
	var playing sync.WaitGroup
	playing.Go(func() {
		for ; t.Context().Err() == nil; time.Sleep(2 * time.Millisecond) {
			s.Advance(time.Now(), false)
		}
	})
	t.Cleanup(func() {
		playing.Wait()
		s.Close()
	})
	return remote.NewScreen(s, name)
}

func TestCommandsComeInAndTheStatusGoesOut(t *testing.T) {
	port := newBroker(t)
	publish := func(topic, payload string, more ...string) {
		args := append([]string{"-h", "127.0.0.1", "-p", port, "-q", "1", "-t", "fxdemo/hall/" + topic, "-m", payload},
			more...)
		testkit.Must(t, exec.Command("mosquitto_pub", args...).Run())
	}
	publish("command", "sleep", "--retain")
	heard := listen(t, "mosquitto_sub", "-h", "127.0.0.1", "-p", port, "-v", "-t", "fxdemo/#")
	screen := newScreen(t, "hall")
	hears := func(words string) {
		t.Helper()
		testkit.Await(t, words, func() bool { return strings.Contains(heard.String(), words) })
	}
	leave, err := Join(screen, url.URL{Scheme: "mqtt", Host: "127.0.0.1:" + port}, "", "1.0")
	testkit.Must(t, err)
	hears("fxdemo/hall/available online")
	hears(`"scene":"fond1.bmp"`)
	publish("command", " Next\n")
	hears(`"scene":"fond2.bmp"`)
	publish("message", "Closed at 5")
	hears(`"message":"Closed at 5"`)
	if screen.Now().Asleep {
		t.Error("it has obeyed a command that was left for it")
	}
	leave()
	hears("fxdemo/hall/available offline")
}

func TestNamesThatDifferHaveTopicsThatDiffer(t *testing.T) {
	valid, seen := regexp.MustCompile(`^homeassistant/\w+/[\w-]+/\w+/config$`), map[string]bool{}
	for _, name := range []string{"Café", "Cafè", "Caf_", "a b"} {
		for topic := range (&client{screen: &remote.Screen{Name: name}}).discovery() {
			if seen[topic] || !valid.MatchString(topic) {
				t.Errorf("%s has the topic %s", name, topic)
			}
			seen[topic] = true
		}
	}
}

func TestTheWaitGrowsWhileConnectionsAreBrief(t *testing.T) {
	c := &client{screen: &remote.Screen{Name: "hall"}}
	c.leaving.Store(true) // so that it says nothing
	waits := []time.Duration{c.backoff(0) / time.Second}
	for _, lasted := range []time.Duration{0, 0, 0, 0, 0, 0, time.Hour} {
		c.upSince = time.Now().Add(-lasted)
		c.dropped()
		waits = append(waits, c.backoff(0)/time.Second)
	}
	if want := []time.Duration{0, 2, 4, 8, 16, 30, 30, 2}; !slices.Equal(waits, want) {
		t.Errorf("it waits %d seconds, want %d", waits, want)
	}
}
