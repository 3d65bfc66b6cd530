package web

import (
	"crypto/rand"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"regexp"
	"strconv"

	"github.com/skip2/go-qrcode"

	"github.com/fxdemo/fxdemo/internal/remote/inbox"
)

// cookieLife is the longest that browsers allow, in seconds. Each visit renews it.
const cookieLife = 400 * 24 * 60 * 60

// Address returns where a phone finds the page, which changes with the network.
func (s *Server) Address() string {
	host := s.address.IP
	if host.IsUnspecified() {
		host = ownAddress()
	}
	return "http://" + net.JoinHostPort(host.String(), strconv.Itoa(s.address.Port)) + "/"
}

// ownAddress prefers IPv4, and the interfaces that came first: bridges and tunnels come later.
func ownAddress() net.IP {
	best := net.IPv4(127, 0, 0, 1)
	interfaces, _ := net.Interfaces() // then there is only the loopback
	for _, candidate := range interfaces {
		if candidate.Flags&net.FlagRunning == 0 {
			continue
		}
		addresses, _ := candidate.Addrs()
		for _, address := range addresses {
			switch own, ok := address.(*net.IPNet); {
			case !ok || !own.IP.IsGlobalUnicast():
			case own.IP.To4() != nil:
				return own.IP
			case best.IsLoopback():
				best = own.IP
			}
		}
	}
	return best
}

// link has the key in its fragment, which a browser sends to no server or proxy.
func link(address, key string) string { return address + "#" + url.Values{"key": {key}}.Encode() }

// Link returns the address with the owner's key.
func (s *Server) Link() string {
	passes, _ := s.keys.current()
	return link(s.Address(), passes[owner].key)
}

// Paired reports whether a browser has ever been given the key, and may still have it.
func (s *Server) Paired() bool {
	_, paired := s.keys.current()
	return paired && !s.unproven.Load()
}

// access tells the page what it may offer.
func (s *Server) access(w http.ResponseWriter, r *http.Request) error {
	return reply(w, http.StatusOK, map[string]any{
		"name": s.screen.Name, "guest": passOf(r).role == guest, "uploads": s.inbox != nil,
		"largest": int64(inbox.LargestFile), "fixedKey": s.keys.given != "",
	})
}

// pair trades a key for a cookie, which scripts cannot read. The window that iOS's
// Code Scanner opens soon forgets it. So after a scan, an empty screen goes on
// showing its code until a browser comes back with the cookie, or pictures come.
func (s *Server) pair(w http.ResponseWriter, r *http.Request) error {
	if passOf(r).role == owner {
		s.unproven.Store(r.URL.Query().Has("scanned") && !s.Paired() && s.screen.Status().Empty)
	}
	s.welcome(w, r, passOf(r))
	return s.access(w, r)
}

func (s *Server) welcome(w http.ResponseWriter, r *http.Request, p *pass) {
	http.SetCookie(w, &http.Cookie{
		Name: p.cookieName(s.address.Port), Value: p.ticket, Path: "/", MaxAge: cookieLife,
		HttpOnly: true, SameSite: http.SameSiteStrictMode, Secure: behindTLS(r),
	})
	if p.role == owner {
		s.keys.notePaired()
	}
}

func behindTLS(r *http.Request) bool { return r.Header.Get("X-Forwarded-Proto") == "https" }

var errFixedKey = errors.New("the key is FXDEMO_KEY: change it there, and restart")

// offerKey is the first half of a change of key. It changes nothing, and gives the caller a cookie that is
// good for both keys. So whichever answer is lost, the owner is not locked out.
func (s *Server) offerKey(w http.ResponseWriter, r *http.Request) error {
	if s.keys.given != "" {
		return errFixedKey
	}
	key, both := rand.Text(), *passOf(r)
	both.ticket += "." + ticketFor(key)
	s.welcome(w, r, &both)
	return reply(w, http.StatusOK, map[string]string{"key": key})
}

var offered = regexp.MustCompile(`^[A-Z2-7]{26,64}$`)

// renewKey ends every key but the one that was offered, and leaves only the caller paired.
func (s *Server) renewKey(w http.ResponseWriter, r *http.Request) error {
	var body struct{ Key string }
	switch err := readJSON(w, r, &body); {
	case s.keys.given != "":
		return errFixedKey
	case err != nil:
		return err
	case !offered.MatchString(body.Key):
		return refuse(http.StatusBadRequest, `the body needs the "key" that was offered`)
	}
	renewed, err := s.keys.renew(body.Key)
	if err != nil {
		return fmt.Errorf("the old key still holds, as a new one was %w", err)
	}
	s.welcome(w, r, renewed)
	return reply(w, http.StatusOK, map[string]string{"key": renewed.key})
}

// guestsLink is empty if there is none. It leads where the owner's own browser
// went, unless that only works on this machine.
func (s *Server) guestsLink(r *http.Request) string {
	passes, _ := s.keys.current()
	address := url.URL{Scheme: "http", Host: r.Host, Path: "/"}
	if behindTLS(r) {
		address.Scheme = "https"
	}
	switch host := address.Hostname(); {
	case passes[guest] == nil:
		return ""
	case host == "localhost" || net.ParseIP(host).IsLoopback():
		return link(s.Address(), passes[guest].key)
	}
	return link(address.String(), passes[guest].key)
}

func (s *Server) guests(w http.ResponseWriter, r *http.Request) error {
	return reply(w, http.StatusOK, map[string]string{"link": s.guestsLink(r)})
}

func (s *Server) guestsCode(w http.ResponseWriter, r *http.Request) error {
	const pixelsAModule = 10
	invitation := s.guestsLink(r)
	if invitation == "" {
		return refuse(http.StatusNotFound, "there is no guests' link")
	}
	code, err := qrcode.Encode(invitation, qrcode.Medium, -pixelsAModule)
	if err != nil {
		return err
	}
	return replyImage(w, "image/png", code)
}

func (s *Server) invite(w http.ResponseWriter, r *http.Request) error {
	if s.inbox == nil {
		return errNoInbox
	}
	if err := s.keys.setGuests(rand.Text()); err != nil {
		return fmt.Errorf("the guests' link is as it was, as a new one was %w", err)
	}
	return s.guests(w, r)
}

func (s *Server) revoke(w http.ResponseWriter, r *http.Request) error {
	if err := s.keys.setGuests(""); err != nil {
		return fmt.Errorf("the guests' link still works, as revoking it was %w", err)
	}
	return s.guests(w, r)
}
