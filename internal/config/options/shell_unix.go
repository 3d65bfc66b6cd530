//go:build unix

package options

import (
	"os"
	"regexp"
	"strings"
)

// Typed returns the program's arguments.
func Typed() []string { return os.Args[1:] }

// expand has nothing to do after a shell.
func (*commandLine) expand() {}

var safeInShell = regexp.MustCompile(`^[\pL\pN_@%+=:,./-]+$`)

// CommandLine returns arguments as a command for a POSIX shell.
func CommandLine(args []string) string {
	line := "fxdemo"
	for _, arg := range args {
		if !safeInShell.MatchString(arg) {
			arg = "'" + strings.ReplaceAll(arg, "'", `'\''`) + "'"
		}
		line += " " + arg
	}
	return line
}
