package options

import (
	"errors"
	"strings"
	"testing"
)

func TestRemoteFlags(t *testing.T) {
	for flag, values := range map[string]struct{ good, bad []string }{
		"-remote": {[]string{":8080", "localhost:80", "[::1]:0"},
			[]string{"", "8080", ":http", ":65536", ":-1", "http://pi:80", "pi:"}},
		"-mqtt": {
			[]string{"mqtt://pi", "mqtts://me@pi:8884/", "mqtt://[::1]"},
			[]string{
				"", "pi", "http://pi", "mqtt://", "mqtt://pi:0", "mqtt://pi:99999", "mqtt://pi/topic", "mqtt://me:hunter2@pi",
				"mqtt://me:hunter2/@pi", "me:hunter2@pi",
			},
		},
		"-name": {[]string{"hall", "Café wall"},
			[]string{"", " ", "a/b", "a+", "#", "a\nb", "\xff", strings.Repeat("a", 65)}},
	} {
		parse := func(value string) error {
			_, err := Parse([]string{
				"-kiosk", "show", map[bool]string{false: "-remote=:1", true: "-clock"}[flag == "-remote"], flag, value,
			})
			return err
		}
		for _, value := range values.good {
			if err := parse(value); err != nil {
				t.Errorf("%s %q: %v", flag, value, err)
			}
		}
		for _, value := range values.bad {
			err, misuse := errors.AsType[Misuse](parse(value))
			if !misuse || !strings.Contains(err.Error(), flag) || strings.Contains(err.Error(), "hunter2") {
				t.Errorf("%s %q: %v", flag, value, err)
			}
		}
	}
}

func FuzzBroker(f *testing.F) {
	f.Add("mqtt://me", "pi:1883")
	f.Fuzz(func(t *testing.T, before, after string) {
		if err := checkBroker(before + ":hunter2@" + after); err == nil || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("a password gets through: %v", err)
		}
	})
}
