package web

import (
	"crypto/rand"
	"fmt"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"testing"

	"github.com/fxdemo/fxdemo/internal/config/state"
	"github.com/fxdemo/fxdemo/internal/testkit"
)

func keyringIn(t *testing.T, folder, given string) *keyring {
	store := state.Open(folder)
	t.Cleanup(store.Close)
	return openKeyring(t.Context(), store, given)
}

func (k *keyring) passFor(key string) *pass {
	r := httptest.NewRequest(http.MethodGet, "/api/status", nil)
	r.Header.Set("Authorization", "Bearer "+key)
	return k.admit(r, 80)
}

func TestARevokedKeyDiesOnEveryKiosk(t *testing.T) {
	folder := t.TempDir()
	first, second, apart := keyringIn(t, folder, ""), keyringIn(t, folder, ""), keyringIn(t, folder, "its own")
	old := first.file.Get().Key
	testkit.Must(t, first.setGuests("party"))
	testkit.Must(t, apart.setGuests("wedding"))
	uploading := second.passFor("party")
	if uploading == nil || second.passFor(old) == nil || second.passFor("wedding") != nil {
		t.Fatal("they do not share their keys, or share another owner's")
	}
	renewed, err := first.renew(rand.Text())
	testkit.Must(t, err)
	testkit.Await(t, "the end of the upload", func() bool { return uploading.valid.Err() != nil })
	second.notePaired()
	for _, k := range []*keyring{first, second, keyringIn(t, folder, "")} {
		if k.passFor(old) != nil || k.passFor("party") != nil || k.passFor(renewed.key) == nil {
			t.Error("an old key works, or the new one does not")
		}
	}
	if apart.passFor("wedding") == nil {
		t.Error("the other owner's guests are shut out")
	}
}

func TestAKeyThatCannotBeSavedDoesNotTakeEffect(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "state")
	k := keyringIn(t, folder, "")
	old := k.file.Get().Key
	testkit.Must(t, k.setGuests("party"))
	testkit.Block(t, folder)
	_, err := k.renew(rand.Text())
	testkit.WantError(t, err, "not a directory")
	if status := statusOf(k.setGuests("")); status != http.StatusInsufficientStorage {
		t.Errorf("revoking answers %d", status)
	}
	if k.passFor(old) == nil || k.passFor("party") == nil {
		t.Error("the keys have changed")
	}
}

// Format 1 is a promise: this file must mean this in every release.
func TestKeysOfFormat1(t *testing.T) {
	folder := t.TempDir()
	const old = `{"version":1,"data":{"key":"OWNER","guests":"party","paired":true,"fingerprint":%q}}`
	testkit.Write(t, folder, "remote.json", fmt.Appendf(nil, old, testkit.Hash([]byte("fxdemo cookie\x00OWNER"))[:8]))
	k := keyringIn(t, folder, "")
	if _, paired := k.current(); !paired || k.passFor("OWNER").role != owner || k.passFor("party").role != guest {
		t.Errorf("it holds %+v", k.file.Get())
	}
	testkit.Must(t, k.setGuests(""))
	again := keyringIn(t, folder, "")
	if _, paired := again.current(); !paired || again.passFor("party") != nil {
		t.Errorf("after revoking it holds %+v", again.file.Get())
	}
}
