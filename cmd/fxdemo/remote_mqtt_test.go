//go:build linux

package main

import (
	"encoding/json"
	"fmt"
	"net"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"github.com/fxdemo/fxdemo/internal/testkit"
)

// A broker is a mosquitto that wants a password, and need not be running.
type broker struct {
	*desk
	port int
}

func newBroker(t *testing.T) broker {
	d := newWall(t).needs("mosquitto", "mosquitto_sub")
	free, err := net.Listen("tcp", "127.0.0.1:0")
	testkit.Must(t, err)
	defer free.Close()
	b := broker{d, free.Addr().(*net.TCPAddr).Port}
	testkit.Write(t, d.folder, "broker.conf",
		fmt.Appendf(nil, "user root\npassword_file users\nlistener %d 127.0.0.1\n", b.port))
	d.run("mosquitto_passwd -c -b users frame secret")
	return b
}

func (b broker) serve() *process {
	p := b.start("exec mosquitto -c broker.conf")
	p.says(" running")
	return p
}

func (b broker) client(program, args string) *process {
	return b.start(fmt.Sprintf("exec mosquitto_%s -h 127.0.0.1 -p %d -u frame -P secret %s", program, b.port, args))
}

func (b broker) kiosk(password string) *process {
	return b.start(fmt.Sprintf("FXDEMO_MQTT_PASSWORD=%s exec fxdemo -kiosk 1.png 2.png 10.png -hold 1h -over 50 "+
		"-name 'Café wall' -mqtt mqtt://frame@127.0.0.1:%d", password, b.port))
}

func TestMQTTRunsTheShow(t *testing.T) {
	b := newBroker(t)
	b.serve()
	b.client("pub", "-t 'fxdemo/Café wall/command' -m next -r -q 1").ends(0)
	heard, p := b.client("sub", "-v -t '#'"), b.kiosk("secret")
	heard.says("fxdemo/Café wall/available online")

	// Each entity is used as Home Assistant would, by what its configuration says.
	entities, devices := map[string]map[string]any{}, map[string]bool{}
	configs := regexp.MustCompile(`(?m)^homeassistant/(\w+)/[a-zA-Z0-9_-]+/([a-zA-Z0-9_-]+)/config (.*)`)
	for _, found := range configs.FindAllStringSubmatch(contentOf(heard.stdout), -1) {
		var config map[string]any
		testkit.Must(t, json.Unmarshal([]byte(found[3]), &config))
		entities[found[1]+"."+found[2]], devices[fmt.Sprint(config["device"])] = config, true
	}
	if len(entities) != 6 || len(devices) != 1 || entities["sensor.picture"]["state_topic"] != "fxdemo/Café wall/status" {
		t.Fatalf("it announces %v", entities)
	}
	for _, step := range []struct{ entity, payload, status string }{
		{"switch.pause", "payload_on", `"scene":"1.png","paused":true`}, // the retained command was not obeyed
		{"switch.pause", "payload_off", `"paused":false`},
		{"button.next", "payload_press", "2.png"},
		{"button.previous", "payload_press", "1.png"},
		{"switch.display", "payload_off", `"asleep":true`},
		{"switch.display", "payload_on", `"asleep":false`},
		{"text.message", "name", `"message":"Message"`},
	} {
		config, before := entities[step.entity], len(contentOf(heard.stdout))
		b.client("pub", fmt.Sprintf("-t '%s' -m '%s'", config["command_topic"], config[step.payload])).ends(0)
		p.await(step.status, func() bool { return strings.Contains(contentOf(heard.stdout)[before:], step.status) })
	}
	b.client("pub", "-t 'fxdemo/Café wall/command' -m quit").ends(0)
	p.says(`"quit" is not one of`)
	b.client("pub", "-t homeassistant/status -m online").ends(0)
	p.await("a second announcement", func() bool { return len(configs.FindAllString(contentOf(heard.stdout), -1)) == 12 })
	p.signal(syscall.SIGTERM).ends(0)
	heard.says("available offline")
	b.client("sub", "-t 'fxdemo/+/status' -C 1").ends(0).says(`"message":"Message"`)
}

func TestMQTTOutlastsItsBroker(t *testing.T) {
	b := newBroker(t)
	p := b.kiosk("secret")
	p.says("connection refused")
	p.showsColour(testkit.Red)
	server := b.serve()
	b.client("sub", "-t 'fxdemo/+/available'").says("online")
	server.signal(syscall.SIGTERM).ends(0)
	p.says("the connection was lost")
	p.signal(syscall.SIGUSR1).showsColour(testkit.Green)
	b.serve()
	heard := b.client("sub", "-t 'fxdemo/#'")
	heard.says("2.png")
	heard.says("online")
	if lines := strings.Count(contentOf(p.stderr), "trying again"); lines != 2 {
		t.Errorf("two outages made this log:\n%s", contentOf(p.stderr))
	}
	p.signal(syscall.SIGKILL)
	heard.says("offline")
	b.kiosk("wrong").says("check the user and FXDEMO_MQTT_PASSWORD")
}

func TestTwoScreensWithOneNameBackOff(t *testing.T) {
	b := newBroker(t)
	server, first := b.serve(), b.kiosk("secret")
	server.says("New client connected")
	b.kiosk("secret")
	first.says(`another screen is probably also called "Café wall"`)
	if connections := strings.Count(contentOf(server.stderr), "New client connected"); connections > 8 {
		t.Errorf("they made %d connections", connections)
	}
}
