package web

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	"fmt"
	"maps"
	"net/http"
	"strings"
	"sync"
	"time"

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

// A keyring has the owner's key and the guests'. They are the state folder's, so
// one that another kiosk revokes ends here too.
type keyring struct {
	given string // the user's own key, which is never saved
	file  *state.File[keys]

	lock   sync.Mutex
	passes [owner + 1]*pass // nil where there is no key
}

// keys are a keyring as it is saved.
type keys struct {
	Key string `json:"key,omitempty"`
	// Owners are by the key's fingerprint, since kiosks may be given different keys.
	Owners map[string]pairing `json:"owners,omitempty"`
	// State from before there were several has the one owner's here.
	pairing
	Fingerprint string `json:"fingerprint,omitempty"`
}

// A pairing is what goes with an owner's key.
type pairing struct {
	Guests string `json:"guests,omitempty"`
	Paired bool   `json:"paired,omitempty"`
}

func fingerprint(key string) string { return ticketFor(key)[:8] }

func (k *keys) pairingOf(key string) pairing {
	if k.Fingerprint == fingerprint(key) {
		return k.pairing
	}
	return k.Owners[fingerprint(key)]
}

func (k *keys) setPairing(key string, p pairing) {
	if k.Fingerprint == fingerprint(key) {
		k.Fingerprint, k.pairing = "", pairing{}
	}
	if k.Owners == nil {
		k.Owners = map[string]pairing{}
	}
	k.Owners[fingerprint(key)] = p
	maps.DeleteFunc(k.Owners, func(_ string, p pairing) bool { return p == pairing{} })
}

// openKeyring makes a key if there is none, even one that cannot be saved yet.
func openKeyring(ctx context.Context, store *state.Store, given string) *keyring {
	k := &keyring{given: given, file: state.Load[keys](store, "remote.json")}
	if given == "" && k.file.Get().Key == "" {
		made := rand.Text()
		_ = k.file.ChangeAnyway(func(saved *keys) { saved.Key = cmp.Or(saved.Key, made) }) // the status tells of it
	}
	go func() { // a stream or an upload ends with its key, though no other request comes
		for ticks := time.Tick(time.Second); ctx.Err() == nil; <-ticks {
			k.current()
		}
	}()
	return k
}

// edit returns a change to the owner's pairing.
func (k *keyring) edit(change func(*pairing)) func(*keys) {
	return func(saved *keys) {
		key := cmp.Or(k.given, saved.Key)
		p := saved.pairingOf(key)
		change(&p)
		saved.setPairing(key, p)
	}
}

// setGuests takes effect only if it is saved. An empty key revokes the link.
func (k *keyring) setGuests(key string) error {
	return k.file.Change(k.edit(func(p *pairing) { p.Guests = key }))
}

// renew ends every key and makes another the owner's, if that can be saved.
func (k *keyring) renew(key string) (*pass, error) {
	err := k.file.Change(func(saved *keys) {
		if saved.Key != key { // or else it is asked again, for want of an answer
			saved.setPairing(saved.Key, pairing{})
			saved.Key = key
		}
	})
	passes, _ := k.current()
	return passes[owner], err
}

func (k *keyring) notePaired() {
	if _, paired := k.current(); !paired {
		_ = k.file.ChangeAnyway(k.edit(func(p *pairing) { p.Paired = true })) // the status tells of it
	}
}

// current ends the passes that no longer hold, and returns those that do. It never waits.
func (k *keyring) current() (passes [owner + 1]*pass, paired bool) {
	k.lock.Lock()
	defer k.lock.Unlock()
	saved := k.file.Get()
	ownKey := cmp.Or(k.given, saved.Key)
	pairing := saved.pairingOf(ownKey)
	for r, key := range [...]string{owner: ownKey, guest: pairing.Guests} {
		if old := k.passes[r]; old != nil && old.key != key {
			old.end()
			k.passes[r] = nil
		}
		if k.passes[r] == nil && key != "" {
			p := &pass{role: role(r), key: key, ticket: ticketFor(key)}
			p.valid, p.end = context.WithCancel(context.Background())
			k.passes[r] = p
		}
	}
	return k.passes, pairing.Paired
}

// misread mends a key that was copied by eye. Those that we make have only capitals and the digits from 2 to 7.
var misread = strings.NewReplacer(" ", "", "-", "", "0", "O", "1", "I", "8", "B")

// admit returns the best pass that a request holds, or nil. A key that it offers
// outright counts in place of its cookies.
func (k *keyring) admit(r *http.Request, port int) (best *pass) {
	scheme, key, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	k.file.Sync()
	passes, _ := k.current()
	for _, p := range passes {
		if p == nil {
			continue
		}
		var tickets string
		if strings.EqualFold(scheme, "Bearer") {
			tickets = ticketFor(strings.TrimSpace(key)) // so the time does not tell the key's length either
			if p.key != k.given {
				tickets += "." + ticketFor(misread.Replace(strings.ToUpper(key)))
			}
		} else if cookie, err := r.Cookie(p.cookieName(port)); err == nil {
			tickets = cookie.Value
		}
		for _, ticket := range strings.SplitN(tickets, ".", 2) { // see offerKey
			if subtle.ConstantTimeCompare([]byte(ticket), []byte(p.ticket)) == 1 {
				best = p
			}
		}
	}
	return best
}
