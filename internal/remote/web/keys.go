package web

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	"fmt"
	"net/http"
	"strings"
	"sync"

	"github.com/fxdemo/fxdemo/internal/config/state"
)

type role int

const (
	guest role = iota // can only upload
	owner
)

// A pass is a key, for as long as it opens anything.
type pass struct {
	role   role
	key    string
	ticket string // what a cookie holds in the key's place
	valid  context.Context
	end    context.CancelFunc
}

type passKey struct{}

func passOf(r *http.Request) *pass { return r.Context().Value(passKey{}).(*pass) }

func ticketFor(key string) string {
	return fmt.Sprintf("%x", sha256.Sum256([]byte("fxdemo cookie\x00"+key)))
}

// cookieName has the port in it, since a browser shares cookies among a host's ports.
func (p *pass) cookieName(port int) string { return fmt.Sprintf("fxdemo-%d-%d", port, p.role) }

// A keyring has the owner's key and the guests', and keeps them across restarts.
type keyring struct {
	lock   sync.Mutex
	given  string             // the user's own key, which is never saved
	file   *state.File[saved] // nil once closed
	saved  saved
	passes [owner + 1]*pass // nil where there is no key
}

type saved struct {
	Key    string `json:"key,omitempty"`
	Guests string `json:"guests,omitempty"`
	Paired bool   `json:"paired"`
	// Fingerprint is of the owner's key. When that changes, Guests and Paired are reset.
	Fingerprint string `json:"fingerprint"`
}

func openKeyring(ctx context.Context, given string) *keyring {
	k := &keyring{given: given}
	k.file, k.saved, _ = state.Open[saved](ctx, "remote.json")
	k.change(func(s *saved) {
		if given == "" && s.Key == "" {
			s.Key = rand.Text()
		}
	})
	return k
}

// change edits what is saved, ends the passes that no longer hold, and returns the owner's.
func (k *keyring) change(edit func(*saved)) *pass {
	k.lock.Lock()
	defer k.lock.Unlock()
	before := k.saved
	edit(&k.saved)
	ownKey := cmp.Or(k.given, k.saved.Key)
	if fingerprint := ticketFor(ownKey)[:8]; k.saved.Fingerprint != fingerprint {
		k.saved = saved{Key: k.saved.Key, Fingerprint: fingerprint}
	}
	for r, key := range map[role]string{owner: ownKey, guest: k.saved.Guests} {
		if old := k.passes[r]; old != nil && old.key != key {
			old.end()
			k.passes[r] = nil
		}
		if k.passes[r] == nil && key != "" {
			p := &pass{role: r, key: key, ticket: ticketFor(key)}
			p.valid, p.end = context.WithCancel(context.Background())
			k.passes[r] = p
		}
	}
	if k.saved != before && k.file != nil {
		k.file.Save(k.saved)
	}
	return k.passes[owner]
}

func (k *keyring) current() (passes [owner + 1]*pass, paired bool) {
	k.lock.Lock()
	defer k.lock.Unlock()
	return k.passes, k.saved.Paired
}

// admit returns the best pass that a request holds, or nil. A key that it offers
// outright counts in place of its cookies.
func (k *keyring) admit(r *http.Request, port int) (best *pass) {
	scheme, key, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	passes, _ := k.current()
	for _, p := range passes {
		if p == nil {
			continue
		}
		var ticket string
		if strings.EqualFold(scheme, "Bearer") {
			ticket = ticketFor(strings.TrimSpace(key)) // so the time does not tell the key's length either
		} else if cookie, err := r.Cookie(p.cookieName(port)); err == nil {
			ticket = cookie.Value
		}
		if subtle.ConstantTimeCompare([]byte(ticket), []byte(p.ticket)) == 1 {
			best = p
		}
	}
	return best
}

func (k *keyring) close() {
	k.lock.Lock()
	defer k.lock.Unlock()
	k.file.Close()
	k.file = nil
}
