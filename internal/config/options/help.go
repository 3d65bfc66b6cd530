package options

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/fxdemo/fxdemo/internal/draw/transition"
)

const examples = `fxdemo plays, tunes and exports transitions and two classic effects.

  fxdemo day.jpg night.jpg
  fxdemo -samples .
  fxdemo -fade fond1.bmp fond2.bmp transition.bmp 5000 50
  fxdemo -fade fond1.bmp fond2.bmp builtin:ink 3s -smooth -o ink.gif
  fxdemo -tunnel palette=fire count=2
  fxdemo -kiosk ~/Pictures -shuffle -clock
`

// Form returns the option as it is typed.
func (option *Option) Form() string {
	if _, name, ofEffect := strings.Cut(option.Name, "."); ofEffect {
		return name + "=" + option.Arg
	}
	if !option.Use.Has(Flag) && option.Use.Has(PerScene) {
		return option.Name + " = " + option.Arg
	}
	if !option.Use.Has(Flag) {
		return option.Name
	}
	return strings.TrimSpace("-" + option.Name + " " + option.Arg)
}

// writes has what -o takes, in the modes that have formats of their own.
var writes = map[Mode]string{
	StingerMode: "write .webm (VP9), .mov (ProRes 4444) or a sequence such as f%04d.png",
	MapMode:     "write .pgm or .png, or a folder of maps",
}

// Meaning returns the option's help, with its default in a mode.
func (option *Option) Meaning(mode Mode) string {
	if option.Name == "o" && writes[mode] != "" {
		return writes[mode]
	}
	if value := option.Of(New(mode)).Get(); option.Arg != "" && strings.Trim(value, "0:-xs") != "" && value != "none" {
		return fmt.Sprintf("%s (default %s)", option.Help, value)
	}
	return option.Help
}

// Help returns what -help prints: a summary, or the options of one mode.
func Help(mode Mode) string {
	if mode == DemoMode {
		return summary()
	}
	usage, _ := usageOf(mode)
	help := fmt.Sprintf("%s\n  %s\n\n", usage, usage.Help)
	table := New(mode).All()
	common := func(option *Option) int { return min(1, len(option.Modes)/5) } // the mode's own come first
	slices.SortStableFunc(table, func(a, b *Option) int { return common(a) - common(b) })
	for _, option := range table {
		if option.AppliesTo(mode) {
			help += wrap(fmt.Sprintf("  %-18s ", option.Form()), strings.Fields(option.Meaning(mode)), " ")
		}
	}
	if slices.Contains([]Mode{FadeMode, KioskMode, GalleryMode, StingerMode}, mode) {
		help += "\n" + transitionHelp()
	}
	return help
}

// transitionHelp lists the names by their prefixes, and the keys that have no flag.
func transitionHelp() string {
	help := "A TRANSITION is NAME[,KEY=VALUE...]. NAME is a picture, a video, a shader\n" +
		"(FILE.glsl), a preset (FILE.transition) or one of these:\n"
	var prefixes []string
	names := map[string][]string{}
	for _, name := range append(transition.Names(), transition.Sets()...) {
		prefix, rest, _ := strings.Cut(name, ":")
		if names[prefix] == nil {
			prefixes = append(prefixes, prefix)
		}
		names[prefix] = append(names[prefix], rest)
	}
	for _, prefix := range prefixes {
		help += wrap(fmt.Sprintf("  %-18s ", prefix+":"), names[prefix], " ")
	}
	help += "Each flag above that shapes a transition is also its key, and these are the rest:\n"
	for _, key := range transition.Params() {
		if option := New(FadeMode).Option(key.Name); option == nil || keyOf(option) == "" {
			help += wrap(fmt.Sprintf("  %-18s ", key.Name+"="+key.Arg), strings.Fields(key.Help), " ")
		}
	}
	return help + "A shader also takes its uniforms, which -check lists.\n"
}

func summary() string {
	help := examples + "\nModes\n"
	for _, usage := range slices.Concat(BareUsages, Usages()) {
		form := cmp.Or(strings.TrimSpace(strings.TrimPrefix(usage.String(), "fxdemo")), "(nothing)")
		if len(form) > 38 {
			form += "\n" + strings.Repeat(" ", 42)
		}
		help += fmt.Sprintf("  %-40s%s\n", form, usage.Help)
	}
	help += "\n"
	for _, group := range table() {
		var forms []string
		for _, option := range group.Options {
			if option.Use.Has(Flag) {
				forms = append(forms, option.Form())
			}
		}
		help += wrap(fmt.Sprintf("%-8s", group.Name), forms, "  ")
	}
	return help + `
D and MS are milliseconds, or as in 5s. In a window, H lists the keys.
A mode with -help, as in "fxdemo -fade -help", explains each of its options.
-version prints the versions of fxdemo and SDL.
`
}

// wrap sets words in lines of 80 columns, to the right of a label.
func wrap(label string, words []string, gap string) string {
	text, line := "", label+words[0]
	for _, word := range words[1:] {
		if len(line)+len(gap)+len(word) > 80 {
			text, line = text+line+"\n", strings.Repeat(" ", len(label))+word
		} else {
			line += gap + word
		}
	}
	return text + line + "\n"
}
