package options

import (
	"cmp"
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
		{Demo, "", "the built-in demo"},
		{Fade, "FROM TO TRANSITION [MS [SPEED]]", "one transition, of pictures or clips"},
	}
	for _, kind := range effect.Kinds {
		args := "[NAME=VALUE...]"
		if kind.Pictures {
			args += " [PICTURE...]"
		}
		usages = append(usages, Usage{Mode(kind.Name), args, kind.Help})
	}
	return append(usages,
		Usage{Kiosk, "FOLDER|PICTURE...|PLAYLIST.toml", "an endless fullscreen show"},
		Usage{Check, "PATH...", "judge files, folders and playlists"},
		Usage{Gallery, "[FROM TO] [TRANSITION|FOLDER...]", "many transitions at once, or a report"},
		Usage{Map, "TRANSITION -o X.pgm|FOLDER", "16-bit wipe maps, for video editors"},
		Usage{Stinger, "COVER TRANSITION [MS] -o X", "a stinger with alpha, for OBS"},
		Usage{Samples, "FOLDER", "write the sample pictures and schemas"})
}

func (u Usage) String() string {
	if u.Mode == Demo {
		return "fxdemo"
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
	o := New(line.mode)
	o.Help, o.Version = line.help, line.version
	if o.Help || o.Version {
		return o, nil
	}
	for _, flag := range line.flags {
		name, values := flag[0], []string{flag[1]}
		option, _ := o.Find(name)
		if !option.AppliesTo(o.Mode) {
			return nil, Misusef("-%s does not apply to %s", name, cmp.Or(flagName(o.Mode), "the demo"))
		}
		if option.All != nil {
			values = append(option.All(), values...)
		}
		if err := o.Set(name, values...); err != nil {
			return nil, Misusef("-%s %w", name, err)
		}
	}
	if err := o.takeArguments(line.plain, line.ended); err != nil {
		return nil, err
	}
	return o, o.check()
}

func flagName(mode Mode) string {
	if mode == Demo {
		return ""
	}
	return "-" + string(mode)
}

func split(args []string) (line commandLine, err error) {
	known := New(Demo)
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
		option, _ := known.Find(name)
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
			if line.mode != Demo && line.mode != Mode(name) {
				return line, Misusef("-%s and -%s cannot go together: choose one mode", line.mode, name)
			}
			line.mode = Mode(name)
		case !option.Use.Has(Flag):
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

func (o *Options) takeArguments(plain, ended []string) error {
	if o.Effect != nil {
		return o.takeEffectArguments(plain, ended)
	}
	o.Paths = slices.Concat(plain, ended)
	usage, _ := usageOf(o.Mode)
	switch count := len(o.Paths); {
	case o.Mode == Demo && count > 0:
		return Misusef("%q needs a mode, such as -fade, -kiosk or -check: see fxdemo -help", o.Paths[0])
	case o.Mode == Demo, o.Mode == Check && count == 0 && o.Given("schema"):
		return nil
	case count == 0 && o.Mode != Gallery, o.Mode == Samples && count > 1, o.Mode == Fade && (count < 3 || count > 5):
		return Misusef("wrong number of arguments (%d): the form is %s", count, usage)
	case slices.Contains(o.Paths, ""):
		return Misusef("an argument is empty: the form is %s", usage)
	case o.Mode == Gallery:
		return o.takeGalleryArguments()
	case o.Mode == Map, o.Mode == Stinger:
		return o.takeEditorArguments()
	case o.Mode != Fade:
		return nil
	}
	for i, value := range o.Paths[2:] {
		name := []string{"schema", "MS", "SPEED"}[i]
		if err := o.Set(name, value); err != nil {
			return Misusef("%s %w", []string{"the schema", "the duration MS", "the speed"}[i], err)
		}
	}
	o.Paths = o.Paths[:2]
	return nil
}

// cutSetting tells NAME=VALUE from a path that has an equals sign in it.
func cutSetting(arg string) (name, value string, isSetting bool) {
	name, value, hasEquals := strings.Cut(arg, "=")
	return name, value, hasEquals && !strings.ContainsAny(name, `./\`)
}

func (o *Options) takeEffectArguments(plain, ended []string) error {
	for _, arg := range plain {
		name, value, isSetting := cutSetting(arg)
		switch {
		case !isSetting:
			o.Paths = append(o.Paths, arg)
		case !slices.Contains(o.EffectNames(), name):
			return Misusef("-%s has no setting %q: it has %s", o.Mode, name, strings.Join(o.EffectNames(), ", "))
		default:
			if err := o.Set(string(o.Mode)+"."+name, value); err != nil {
				return Misusef("%s %w", name, err)
			}
		}
	}
	o.Paths = append(o.Paths, ended...)
	if len(o.Paths) > 0 && !o.Kind().Pictures {
		return Misusef("-%s takes only NAME=VALUE, not %q: it has %s", o.Mode, o.Paths[0],
			strings.Join(o.EffectNames(), ", "))
	}
	if err := o.Effect.Check(); err != nil {
		return Misuse{err}
	}
	return nil
}
