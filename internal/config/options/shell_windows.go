package options

import (
	"os"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/sys/windows"

	"github.com/fxdemo/fxdemo/internal/media/folder"
	"github.com/fxdemo/fxdemo/internal/value/setting"
)

// verbatim makes PowerShell pass on the rest of a line as cmd would. Cmd passes it on too.
const verbatim = "--%"

// Typed returns the program's arguments, as they were meant.
func Typed() []string { return typedAs(windows.UTF16PtrToString(windows.GetCommandLine())) }

// slashedFolder matches "C:\My Pictures\", as Tab completes it. By Windows's rules its last quote closes nothing.
var slashedFolder = regexp.MustCompile(`"[^"]*[^"\\]\\"( |$)`)

func typedAs(line string) []string {
	line = slashedFolder.ReplaceAllStringFunc(line, func(quoted string) string {
		name, rest, _ := strings.Cut(quoted[1:], `"`)
		if info, err := os.Stat(inHome(name)); err == nil && info.IsDir() {
			return `"` + name + `\"` + rest
		}
		return quoted
	})
	args, _ := windows.DecomposeCommandLine(line) // a command line has no NUL
	return slices.DeleteFunc(args[min(1, len(args)):], func(arg string) bool { return arg == verbatim })
}

func inHome(arg string) string {
	if strings.HasPrefix(arg, `~\`) || strings.HasPrefix(arg, "~/") {
		return setting.Beside("", arg)
	}
	return arg
}

// expand does what no shell does here. A kiosk keeps its globs, and so follows them.
func (line *commandLine) expand() {
	for i := range line.flags {
		line.flags[i][1] = inHome(line.flags[i][1])
	}
	for _, args := range []*[]string{&line.plain, &line.ended} {
		var expanded []string
		for _, arg := range *args {
			var matches []string
			if arg = inHome(arg); strings.ContainsAny(arg, "*?") && (line.mode != KioskMode || IsPlaylist(arg)) {
				matches = folder.Matches(arg)
			}
			if matches == nil {
				matches = []string{arg}
			}
			expanded = append(expanded, matches...)
		}
		*args = expanded
	}
}

var (
	safeInShell       = regexp.MustCompile(`^[\pL\pN_+=:./\\-]+$`)
	splitByPowerShell = regexp.MustCompile(`^-.*[.:]`)
	// Even between double quotes.
	readByPowerShell = regexp.MustCompile("[$`\"“”„%]|\\\\$|^$")
)

// CommandLine returns arguments as a command that means the same to cmd and to PowerShell.
func CommandLine(args []string) string {
	line, inside := "fxdemo", false
	for _, arg := range args {
		if readByPowerShell.MatchString(arg) && !strings.HasPrefix(line, "fxdemo "+verbatim) {
			line = "fxdemo " + verbatim + strings.TrimPrefix(line, "fxdemo")
		}
		if !safeInShell.MatchString(arg) || splitByPowerShell.MatchString(arg) {
			arg, inside = quoted(arg, inside)
		}
		line += " " + arg
	}
	return line
}

// quoted returns an argument in quotes, and whether the shell is left inside quotes. It may be, since it counts
// even those that are escaped: from then on it is inside where the program is outside. So a space is put where
// the program is inside, and a sign such as & where the shell is.
func quoted(arg string, shell bool) (text string, _ bool) {
	program := false
	quote := func(escape string) {
		text += text[len(strings.TrimRight(text, `\`)):] + escape + `"` // backslashes before it are doubled
		shell, program = !shell, program != (escape == "")
	}
	if !shell || arg == "" {
		quote("")
	}
	for _, r := range arg {
		switch sign, space := strings.ContainsRune("&|<>^", r), r == ' ' || r == '\t'; {
		case r == '"':
			quote(`\`)
			continue
		case sign && !shell, space && !program, !sign && !space && strings.HasSuffix(text, "%"): // as no variable starts
			quote("")
		}
		text += string(r)
	}
	if program {
		quote("")
	}
	return text, shell
}
