//go:build unix

package options

import (
	"os/exec"
	"strings"
	"testing"
)

func TestCommandLineSurvivesAShell(t *testing.T) {
	args := []string{"a b", "it's", "$(false)", "*", "été.png", ""}
	printed, err := exec.Command("sh", "-c", `fxdemo() { printf '%s|' "$@"; }; `+CommandLine(args)).Output()
	if want := strings.Join(args, "|") + "|"; err != nil || string(printed) != want {
		t.Errorf("the shell saw %q, %v; want %q", printed, err, want)
	}
}
