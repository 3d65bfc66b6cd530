package disk

import (
	"io"
	"os"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/fxdemo/fxdemo/internal/testkit"
)

func TestACopyThatKeepsSizeAndTimeIsAnotherVersion(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux's time of change is read")
	}
	path := testkit.Write(t, t.TempDir(), "a", []byte("one"))
	before := StampOf(path)
	testkit.Await(t, "another stamp", func() bool { // the system's clock for files is coarse
		testkit.Must(t, os.WriteFile(path, []byte("two"), 0o666))
		testkit.Must(t, os.Chtimes(path, time.Time{}, before.Modified()))
		return StampOf(path) != before
	})
}

func TestCacheForgetsTheLongestUnusedAndNoFailure(t *testing.T) {
	c, made := Cache[string, string]{Budget: 4, Weigh: func(v string) int { return len(v) }}, ""
	for key := range strings.FieldsSeq("a bb a cc a bb bad bad huge! huge!") {
		value, err := c.Get(key, func() (string, error) {
			if made += key + " "; key == "bad" {
				return key, io.EOF
			}
			return key, nil
		})
		if value != key || (err != nil) != (key == "bad") {
			t.Errorf("%s gives %q, %v", key, value, err)
		}
	}
	if want := "a bb cc bb bad bad huge! huge! "; made != want {
		t.Errorf("it made %q, want %q", made, want)
	}
}
