package options

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/fxdemo/fxdemo/internal/scene/effect"
)

// A Usage is a mode as the manual presents it.
type Usage struct {
	Mode       Mode
	Args, Help string
}

// Usages lists the modes.
func Usages() []Usage {
	usages := []Usage{
		{DemoMode, "", "the built-in demo"},
		{FadeMode, "FROM TO TRANSITION [MS [SPEED]]", "one transition, of pictures or clips"},
	}
	for _, kind := range effect.Kinds {
		args := "[NAME=VALUE...]"
		if kind.Pictures {
			args += " [PICTURE...]"
		}
		usages = append(usages, Usage{Mode(kind.Name), args, kind.Help})
	}
	return append(usages,
		Usage{KioskMode, "FOLDER|PICTURE...|PLAYLIST.toml", "an endless fullscreen show"},
		Usage{CheckMode, "PATH...", "judge files, folders and playlists"},
		Usage{GalleryMode, "[FROM TO] [TRANSITION|FOLDER...]", "many transitions at once, or a report"},
		Usage{MapMode, "TRANSITION -o X.pgm|FOLDER", "16-bit wipe maps, for video editors"},
		Usage{StingerMode, "COVER TRANSITION [MS] -o X", "a stinger with alpha, for OBS"},
		Usage{SamplesMode, "FOLDER", "write the sample pictures and schemas"})
}

// BareUsages lists what paths stand for with no mode.
var BareUsages = []Usage{
	{DemoMode, "FROM TO [TRANSITION [MS [SPEED]]]", "the studio"},
	{DemoMode, "TRANSITION", "the studio, on the sample pictures"},
	{DemoMode, "FOLDER|PICTURE...|PLAYLIST.toml", "a slideshow in a window"},
	{DemoMode, "MODEL.obj", "the model, turning"},
}

func (u Usage) String() string {
	if u.Mode == DemoMode {
		return strings.TrimSpace("fxdemo " + u.Args)
	}
	return fmt.Sprintf("fxdemo -%s %s", u.Mode, u.Args)
}

func usageOf(mode Mode) (Usage, bool) {
	usages := Usages()
	i := slices.IndexFunc(usages, func(u Usage) bool { return u.Mode == mode })
	return usages[max(0, i)], i >= 0
}

// A commandLine is the arguments sorted out, before any has a meaning.
type commandLine struct {
	mode          Mode
	help, version bool
	flags         [][2]string
	plain, ended  []string // before and after "--"
}

// Parse reads the program's arguments. Its errors are of the type Misuse.
func Parse(args []string) (*Options, error) {
	line, err := split(args)
	if err != nil {
		return nil, err
	}
	line.expand()
	var meant meaning
	bare := slices.Concat(line.plain, line.ended)
	if line.mode != DemoMode || line.help || line.version {
		bare = nil
	}
	if slices.Contains(bare, "") {
		return nil, Misusef("an argument is empty: see fxdemo -help")
	}
	if len(bare) > 0 {
		meant, err = meaningOf(context.Background(), bare, nil, Anywhere)
		line.mode = meant.mode
	}
	if err != nil {
		return nil, err
	}
	o := New(line.mode)
	o.Help, o.Version = line.help, line.version
	if o.Help || o.Version {
		return o, nil
	}
	for _, flag := range line.flags {
		name, values := flag[0], []string{flag[1]}
		option := o.Option(name)
		if !option.AppliesTo(o.Mode) {
			return nil, Misusef("-%s does not apply to %s", name, cmp.Or(flagName(o.Mode), "the demo"))
		}
		if all := option.Of(o).All; all != nil {
			values = append(all(), values...)
		}
		if err := o.Set(name, values...); err != nil {
			return nil, Misusef("-%s %w", name, err)
		}
	}
	if len(bare) > 0 {
		err = o.take(meant)
	} else {
		err = o.takeArguments(line.plain, line.ended)
	}
	if err != nil {
		return nil, err
	}
	if o.Window.Screensaver && !o.given["fullscreen"] {
		_ = o.Set("fullscreen", "true") // as a flag, so that a playlist cannot undo it
	}
	return o, o.defined().check()
}

func flagName(mode Mode) string {
	if mode == DemoMode {
		return ""
	}
	return "-" + string(mode)
}

func split(args []string) (line commandLine, err error) {
	known := New(DemoMode)
	for len(args) > 0 {
		arg := args[0]
		args = args[1:]
		if arg == "--" {
			line.ended = args
			break
		}
		// A negative number is an argument, so that its error gives the range.
		if len(arg) < 2 || arg[0] != '-' || arg[1] >= '0' && arg[1] <= '9' {
			line.plain = append(line.plain, arg)
			continue
		}
		name, value, hasValue := strings.Cut(strings.TrimPrefix(arg[1:], "-"), "=")
		option := known.Option(name)
		_, isMode := usageOf(Mode(name))
		switch {
		case name == "help" || name == "h":
			line.help = true
		case name == "version":
			line.version = true
		case isMode && name != "":
			if hasValue {
				return line, Misusef("-%s takes no value: put a space after it", name)
			}
			if line.mode != DemoMode && line.mode != Mode(name) {
				return line, Misusef("-%s and -%s cannot go together: choose one mode", line.mode, name)
			}
			line.mode = Mode(name)
		case option == nil || !option.Use.Has(Flag):
			return line, unknownFlag(name)
		case hasValue:
			line.flags = append(line.flags, [2]string{name, value})
		case option.Arg == "":
			line.flags = append(line.flags, [2]string{name, "true"})
		case len(args) == 0:
			return line, Misusef("-%s needs a value: -%[1]s %s", name, option.Arg)
		default:
			line.flags, args = append(line.flags, [2]string{name, args[0]}), args[1:]
		}
	}
	return line, nil
}

func unknownFlag(name string) error {
	for _, kind := range effect.Kinds {
		if slices.Contains(New(Mode(kind.Name)).EffectNames(), name) {
			return Misusef("-%s is not a flag: write -%s %[1]s=VALUE", name, kind.Name)
		}
	}
	return Misusef("unknown flag -%s: fxdemo -help lists them", name)
}
