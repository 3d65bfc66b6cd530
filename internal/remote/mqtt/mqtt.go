// Package mqtt joins a screen to a broker, and so to Home Assistant.
package mqtt

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"net"
	"net/url"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/eclipse/paho.golang/autopaho"
	"github.com/eclipse/paho.golang/paho"

	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/remote"
	"github.com/fxdemo/fxdemo/internal/show"
)

const (
	largestPacket = 64 << 10
	keepAlive     = 30 // seconds
	retryEvery    = 2 * time.Second
	longestWait   = 10 * time.Second
	farewell      = time.Second

	// A broker drops the older of two clients with one name, so two such screens take
	// turns for ever. The wait grows while connections are brief, up to half of brief.
	brief      = time.Minute
	rivalAfter = 3 // brief connections in a row
)

type client struct {
	screen        *remote.Screen
	version, host string
	broker        *autopaho.ConnectionManager
	joined, asked chan struct{} // a new connection; Home Assistant has started
	down, leaving atomic.Bool
	audible       bool         // as last announced
	complaint     string       // the last about a command
	upSince       time.Time    // zero until the first connection
	briefs        atomic.Int32 // how many connections in a row have been brief
}

// Join keeps a screen on a broker, which need not be up, until leave is called.
func Join(screen *remote.Screen, broker url.URL, password, version string) (leave func(), _ error) {
	c := &client{screen: screen, version: version, joined: make(chan struct{}, 1), asked: make(chan struct{}, 1)}
	usualPort := map[string]string{"mqtt": "1883", "mqtts": "8883"}[broker.Scheme]
	c.host = net.JoinHostPort(broker.Hostname(), cmp.Or(broker.Port(), usualPort))
	ctx, stop := context.WithCancel(context.Background())
	var err error
	c.broker, err = autopaho.NewConnection(context.Background(), autopaho.ClientConfig{
		ServerUrls: []*url.URL{{Scheme: broker.Scheme, Host: c.host}},
		KeepAlive:  keepAlive, CleanStartOnInitialConnection: true,
		ConnectUsername: broker.User.Username(), ConnectPassword: []byte(password),
		ReconnectBackoff: c.backoff, ConnectTimeout: longestWait,
		WillMessage: &paho.WillMessage{Topic: c.topic("available"), Payload: []byte("offline"), QoS: 1, Retain: true},
		ConnectPacketBuilder: func(connect *paho.Connect, _ *url.URL) (*paho.Connect, error) {
			connect.Properties = &paho.ConnectProperties{
				MaximumPacketSize: new(uint32(largestPacket)), RequestProblemInfo: true,
			}
			return connect, nil
		},
		OnConnectionUp: func(*autopaho.ConnectionManager, *paho.Connack) {
			c.upSince = time.Now()
			nudge(c.joined)
		},
		OnConnectionDown: c.dropped,
		OnConnectError:   c.lost,
		ClientConfig: paho.ClientConfig{
			ClientID: c.node(),
			OnPublishReceived: []func(paho.PublishReceived) (bool, error){
				func(received paho.PublishReceived) (bool, error) {
					c.receive(ctx, received.Packet)
					return true, nil
				},
			},
		},
	})
	if err != nil {
		stop()
		return nil, err
	}
	done := make(chan struct{})
	go func() {
		defer close(done)
		c.run(ctx)
		ctx, cancel := context.WithTimeout(context.Background(), farewell)
		defer cancel()
		c.publish(ctx, c.topic("available"), []byte("offline")) // a broker drops the will of a client that says goodbye
		_ = c.broker.Disconnect(ctx)
	}()
	return func() {
		c.leaving.Store(true)
		stop()
		select {
		case <-done:
		case <-time.After(2 * farewell): // a write to a broker that has stopped reading ignores its context
		}
	}, nil
}

func nudge(c chan struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}

func (c *client) topic(name string) string { return "fxdemo/" + c.screen.Name + "/" + name }

// backoff is the wait before a try. autopaho's own has none after a lost connection.
func (c *client) backoff(attempt int) time.Duration {
	switch {
	case attempt > 0:
		return retryEvery
	case c.upSince.IsZero():
		return 0
	}
	return min(brief/2, retryEvery<<min(max(0, c.briefs.Load()-1), 8))
}

func (c *client) dropped() (again bool) {
	if time.Since(c.upSince) > brief {
		c.briefs.Store(0)
	} else if c.briefs.Add(1) == rivalAfter && !c.leaving.Load() {
		log.Printf("MQTT broker %s keeps dropping the connection: another screen is probably also called %q. "+
			"Give each its own -name", c.host, c.screen.Name)
	}
	c.lost(errors.New("the connection was lost"))
	return true
}

// quiet reports whether outages go unlogged: their cause has been given, or it is our own leaving.
func (c *client) quiet() bool { return c.briefs.Load() >= rivalAfter || c.leaving.Load() }

// lost logs an outage once, however long it lasts.
func (c *client) lost(err error) {
	if refusal, refused := errors.AsType[*autopaho.ConnackError](err); refused {
		err = fmt.Errorf("it refuses with code %d: check the user and FXDEMO_MQTT_PASSWORD", refusal.ReasonCode)
	} else if failure, failed := errors.AsType[*net.OpError](err); failed {
		err = failure.Err
	}
	if !c.down.Swap(true) && !c.quiet() {
		log.Printf("MQTT broker %s: %v; trying again until it answers", c.host, err)
	}
}

// run does all the publishing, so that an old status cannot overtake a new one.
func (c *client) run(ctx context.Context) {
	for states := c.screen.Watch(ctx); ctx.Err() == nil; {
		select {
		case state := <-states:
			if state.Audible && !c.audible { // an edit of the playlist has brought a volume
				c.announce(ctx)
			} else {
				c.report(ctx)
			}
		case <-c.joined:
			c.subscribe(ctx)
			c.announce(ctx)
		case <-c.asked:
			c.announce(ctx)
		}
	}
}

func (c *client) subscribe(ctx context.Context) {
	const noRetained = 2 // an old command must not be obeyed at each connection
	var wanted paho.Subscribe
	for _, topic := range []string{c.topic("command"), c.topic("message"), c.topic("volume"), birthTopic} {
		subscription := paho.SubscribeOptions{Topic: topic, QoS: 1, RetainHandling: noRetained}
		wanted.Subscriptions = append(wanted.Subscriptions, subscription)
	}
	if _, err := c.broker.Subscribe(ctx, &wanted); err != nil {
		c.lost(err)
	} else if c.down.Swap(false) && !c.quiet() {
		log.Printf("MQTT broker %s: connected", c.host)
	}
}

func (c *client) announce(ctx context.Context) {
	c.audible = c.screen.Now().Audible
	for topic, config := range c.discovery() {
		c.publish(ctx, topic, config)
	}
	c.report(ctx)
	c.publish(ctx, c.topic("available"), []byte("online"))
}

func (c *client) report(ctx context.Context) {
	status, _ := json.Marshal(c.screen.Now()) // it is plain data
	c.publish(ctx, c.topic("status"), status)
}

// publish may fail in silence: every connection starts by saying everything again.
func (c *client) publish(ctx context.Context, topic string, payload []byte) {
	_, _ = c.broker.Publish(ctx, &paho.Publish{Topic: topic, Payload: payload, Retain: true})
}

func (c *client) receive(ctx context.Context, p *paho.Publish) {
	var err error
	switch word := show.Verb(strings.ToLower(strings.TrimSpace(string(p.Payload)))); {
	case p.Retain:
	case p.Topic == birthTopic:
		if word == "online" {
			nudge(c.asked)
		}
	case p.Topic == c.topic("message"):
		var message show.Command
		message, err = remote.Message(string(p.Payload), 0)
		if err == nil {
			err = c.screen.Obey(ctx, message)
		}
	case p.Topic == c.topic("volume") && word != "":
		level := strings.TrimSuffix(string(word), ".0") // as a template or a script writes a whole number
		err = c.screen.Obey(ctx, show.Command{Verb: show.Set, Settings: options.Layer{"volume": level}, Keep: true})
	case slices.Contains(remote.Words, word):
		err = c.screen.Obey(ctx, show.Command{Verb: word})
	case word != "": // which only clears a retained command
		err = fmt.Errorf("%.40q is not one of %v", word, remote.Words)
	}
	if err != nil && ctx.Err() == nil && err.Error() != c.complaint {
		c.complaint = err.Error()
		log.Printf("MQTT %s: %v", p.Topic, err)
	}
}
