package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/draw/transition"
	"github.com/fxdemo/fxdemo/internal/scene/effect"
)

// A completion is a flag, as a shell sees it.
type completion struct {
	name, help string
	takesValue bool
	files      bool     // its value may be a path
	values     []string // or one of these
	operands   []string // what a mode takes besides paths
}

var shells = map[string]func([]completion) string{"bash": bash, "zsh": zsh, "fish": fish}

func completions() []completion {
	all := []completion{
		{name: "help", help: "a summary, or the options of one mode"},
		{name: "version", help: "the versions of fxdemo and SDL"},
	}
	for _, usage := range options.Usages()[1:] {
		all = append(all, completion{name: string(usage.Mode), help: usage.Help, operands: operands(usage.Mode)})
	}
	o := options.New(options.DemoMode)
	for _, option := range o.All() {
		if option.Use.Has(options.Flag) {
			files := option.Of(o).IsPath != nil
			all = append(all, completion{
				name: option.Name, help: option.Help, takesValue: option.Arg != "", files: files, values: values(option, o),
			})
		}
	}
	return all
}

func operands(mode options.Mode) (words []string) {
	if mode == options.FadeMode {
		return schemas()
	}
	if !slices.ContainsFunc(effect.Kinds, func(kind effect.Kind) bool { return kind.Name == string(mode) }) {
		return nil
	}
	o := options.New(mode)
	for _, option := range o.All() {
		if name, own := strings.CutPrefix(option.Name, string(mode)+"."); own {
			words = append(words, name+"=")
			for _, value := range values(option, o) {
				words = append(words, name+"="+value)
			}
		}
	}
	return words
}

func schemas() []string { return append(transition.Names(), transition.Sets()...) }

// values returns the words that an option takes.
func values(option *options.Option, o *options.Options) []string {
	switch choices := strings.Split(option.Arg, "|"); {
	case option.Name == "schema":
		return schemas()
	case option.Arg == "":
		return nil
	case len(choices) > 1 && option.Arg == strings.ToLower(option.Arg):
		return choices
	}
	return option.Of(o).Choices
}

func bash(all []completion) string {
	var flags, values, operands string
	for _, c := range all {
		flags += " -" + c.name
		if c.takesValue {
			values += fmt.Sprintf("\t-%s) offers='%s' files=%t ;;\n", c.name, strings.Join(c.values, " "), c.files)
		}
		if c.operands != nil {
			operands += fmt.Sprintf("\t\t*' -%s '*) offers='%s' ;;\n", c.name, strings.Join(c.operands, " "))
		}
	}
	return `_fxdemo() {
	local cur prev words cword offers files=true
	_init_completion -n := || return
	case ${prev/#--/-} in
` + values + `	*)
		case " ${words[*]/#--/-} " in
` + operands + `		esac
		[[ $cur != -* ]] || offers='` + flags + `' files=false cur=${cur/#--/-}
		;;
	esac
	mapfile -t COMPREPLY < <(compgen -W "$offers" -- "$cur")
	COMPREPLY=("${COMPREPLY[@]#"${cur%"${cur##*[:=]}"}"}") # bash takes : and = for the start of a word
	[[ ${COMPREPLY[*]} != *= ]] || compopt -o nospace
	! $files || _filedir
}
complete -F _fxdemo fxdemo
`
}

func zsh(all []completion) string {
	var specs, operands string
	escape := strings.NewReplacer("'", `'\''`, "[", `\[`, "]", `\]`, ":", `\:`)
	for _, c := range all {
		action := ""
		if c.takesValue {
			action = ":value:{compadd -- " + escape.Replace(strings.Join(c.values, " "))
			if c.files {
				action += "; _files"
			}
			action += "}"
		}
		specs += fmt.Sprintf("\t'*-%s[%s]%s' \\\n", c.name, escape.Replace(c.help), action)
		if c.operands != nil {
			operands += fmt.Sprintf("(( ${words[(I)(-|--)%s]} )) && operands=(%s)\n", c.name, strings.Join(c.operands, " "))
		}
	}
	return "#compdef fxdemo\nlocal -a operands\n" + operands + "_arguments -S \\\n" + specs +
		"\t'*:file:{compadd -S \"\" -- ${(M)operands:#*=}; compadd -- ${operands:#*=}; _files}'\n"
}

func fish(all []completion) string {
	var script string
	escape := strings.NewReplacer(`\`, `\\`, "'", `\'`)
	for _, c := range all {
		script += fmt.Sprintf("complete -c fxdemo -o %s -d '%s'", c.name, escape.Replace(c.help))
		if c.takesValue {
			takes := "-x"
			if c.files {
				takes = "-r"
			}
			script += fmt.Sprintf(" %s -a '%s'", takes, strings.Join(c.values, " "))
		}
		if script += "\n"; c.operands != nil {
			script += fmt.Sprintf("complete -c fxdemo -n '__fish_seen_argument -o %s -l %[1]s' -a '%s'\n", c.name,
				strings.Join(c.operands, " "))
		}
	}
	return script
}
