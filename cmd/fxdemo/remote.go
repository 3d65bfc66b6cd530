package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log"
	"net"
	"net/url"
	"os"
	"regexp"
	"strings"

	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/config/state"
	"github.com/fxdemo/fxdemo/internal/output/player"
	"github.com/fxdemo/fxdemo/internal/remote"
	"github.com/fxdemo/fxdemo/internal/remote/mqtt"
	"github.com/fxdemo/fxdemo/internal/remote/web"
	"github.com/fxdemo/fxdemo/internal/session"
)

// remotes are the page and the broker, if the flags ask for them.
type remotes struct {
	flags         options.Remote
	key, password string
	listener      net.Listener // nil without -remote
}

// validKey is what fits in a header, and in a QR code that a phone can read.
var validKey = regexp.MustCompile(`^[ -~]{0,256}$`)

// prepareRemotes does all that can fail, so that it does before a window opens.
func prepareRemotes(flags options.Remote) (r remotes, err error) {
	r = remotes{
		flags: flags, key: strings.TrimSpace(takeSecret("FXDEMO_KEY")), password: takeSecret("FXDEMO_MQTT_PASSWORD"),
	}
	if flags.Address == "" {
		return r, nil
	}
	if !validKey.MatchString(r.key) {
		return r, options.Misusef("FXDEMO_KEY may have up to 256 ASCII letters, digits and signs")
	}
	r.listener, err = net.Listen("tcp", flags.Address)
	if failure, failed := errors.AsType[*net.OpError](err); failed {
		err = fmt.Errorf("-remote %s: cannot listen there: %w", flags.Address, failure.Err)
	}
	return r, err
}

// takeSecret keeps a variable from the programs that decode strangers' files.
func takeSecret(name string) string {
	defer os.Unsetenv(name)
	return os.Getenv(name)
}

// start joins them to a session. Pairing is nil if there is no page.
func (r remotes) start(
	ctx context.Context, s *session.Session, store *state.Store,
) (_ player.Pairing, stop func(), err error) {
	host, _ := os.Hostname()
	screen, leave := remote.NewScreen(s, cmp.Or(r.flags.Name, host, "fxdemo")), func() {}
	if r.flags.MQTT != "" {
		broker, _ := url.Parse(r.flags.MQTT) // the flag was checked
		leave, err = mqtt.Join(screen, *broker, r.password, version)
		if err != nil {
			return nil, nil, err
		}
	}
	if r.listener == nil {
		return nil, leave, nil
	}
	server := web.Serve(ctx, r.listener, screen, store, r.key)
	log.Printf("the remote is at %s", server.Address())
	return server, func() {
		server.Close()
		leave()
	}, nil
}
