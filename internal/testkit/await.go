package testkit

import (
	"os"
	"testing"
	"time"
)

// Await waits until something holds, and fails the test if a minute does not bring it.
func Await(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("a minute has not brought %s", what)
		}
	}
}

// Block puts a file in a folder's place, so that not even root can write there.
func Block(t testing.TB, folder string) (restore func()) {
	t.Helper()
	Must(t, os.Rename(folder, folder+".away"))
	Must(t, os.WriteFile(folder, nil, 0o666))
	return func() {
		Must(t, os.Remove(folder))
		Must(t, os.Rename(folder+".away", folder))
	}
}
