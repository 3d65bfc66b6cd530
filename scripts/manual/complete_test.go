package main

import (
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/fxdemo/fxdemo/internal/testkit"
)

// typeInto has zsh type a line and a tab into a shell on a terminal, and print the line that the shell then runs.
const typeInto = `zmodload zsh/zpty
zpty shell $1
zpty -w shell "$2; fxdemo() { echo \"<\$*>\" >said; exit; }; echo RE''ADY"
zpty -r shell out '*READY*'
zpty -w shell "$3"$'\t'
zpty -r shell >/dev/null
cat said`

func TestCompletionInRealShells(t *testing.T) {
	const library = "/usr/share/bash-completion/bash_completion"
	for _, needed := range []string{"zsh", "fish"} {
		if _, err := exec.LookPath(needed); err != nil {
			t.Skip(needed, "is not installed: scripts/test installs it")
		}
	}
	if _, err := os.Stat(library); err != nil {
		t.Skip("bash-completion is not installed: scripts/test installs it")
	}
	folder := t.TempDir()
	for name, script := range map[string]string{
		"bash": bash(completions()), "_fxdemo": zsh(completions()), "fish": fish(completions()), "lake.png": "",
	} {
		testkit.Write(t, folder, name, []byte(script))
	}
	output := func(name string, args ...string) string {
		command := exec.Command("timeout", append([]string{"60", name}, args...)...)
		command.Dir, command.Env = folder, append(os.Environ(), "HOME="+folder, "TERM=dumb")
		out, err := command.Output()
		testkit.Must(t, err)
		return strings.TrimSpace(string(out))
	}
	for typed, rest := range map[string]string{
		"-kio": "sk", "-kiosk la": "ke.png", "-kiosk -fit cov": "er", "-kiosk -logo la": "ke.png", "-rotate 2": "70",
		"-fade a b builtin:spi": "ral", "-kiosk -schema 3d:do": "ors", "-tunnel palette=fi": "re", "-quad3d foc": "al=",
		"-size la": "",
	} {
		for shell, setup := range map[string]string{
			"bash --norc": ". " + library + "; . ./bash",
			"zsh -f":      "fpath=($PWD $fpath); autoload compinit; compinit -u",
		} {
			if got := output("zsh", "-fc", typeInto, "zsh", shell, setup, "fxdemo "+typed); got != "<"+typed+rest+">" {
				t.Errorf("%s completes %q to %s, want %q added", shell, typed, got, rest)
			}
		}
		words := strings.Fields(typed + rest)
		offers := strings.Fields(output("fish", "-Nc", "function fxdemo; end; source fish; complete -C 'fxdemo "+typed+"'"))
		if rest == "" && len(offers) > 0 || rest != "" && !slices.Contains(offers, words[len(words)-1]) {
			t.Errorf("fish completes %q with %q, want %q added", typed, offers, rest)
		}
	}
}
