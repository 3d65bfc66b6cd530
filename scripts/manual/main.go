// Manual prints the command-line reference, from the program's own tables:
//
//	go run ./scripts/manual >docs/command-line.md
//	go run ./scripts/manual -man >fxdemo.1
//	go run ./scripts/manual -complete bash
package main

import (
	"flag"
	"fmt"
	"log"
	"regexp"
	"strings"
)

func main() {
	man := flag.Bool("man", false, "print a man page, not Markdown")
	shell := flag.String("complete", "", "print the completion for bash, zsh or fish")
	switch flag.Parse(); {
	case *man:
		fmt.Print(manPage(reference()))
	case *shell == "":
		fmt.Print(markdown(reference()))
	case shells[*shell] == nil:
		log.Fatalf("there is no completion for %s", *shell)
	default:
		fmt.Print(shells[*shell](completions()))
	}
}

func markdown(sections []section) string {
	page := "# Command line\n\n<!-- Made by: go run ./scripts/manual >docs/command-line.md -->\n"
	for _, s := range sections {
		page += "\n## " + s.title + "\n"
		for _, paragraph := range s.paragraphs {
			page += "\n" + paragraph + "\n"
		}
		if len(s.terms) > 0 {
			page += "\n| " + s.kind + " | Meaning |\n|---|---|\n"
		}
		for _, term := range s.terms {
			page += fmt.Sprintf("| `%s` | %s |\n", strings.ReplaceAll(term.name, "|", `\|`), term.meaning)
		}
	}
	return page
}

var code = regexp.MustCompile("`([^`]*)`")

func roff(text string) string {
	return `\&` + code.ReplaceAllString(strings.NewReplacer(`\`, `\e`, "-", `\-`, "\n", " ").Replace(text),
		`\fB$1\fR`) + "\n"
}

func manPage(sections []section) string {
	page := ".TH FXDEMO 1 \"\" fxdemo\n.SH NAME\nfxdemo \\- play, inspect and export transitions, " +
		"a dot tunnel and 3D quads\n"
	for _, s := range sections {
		page += ".SH " + strings.ToUpper(s.title) + "\n"
		for _, paragraph := range s.paragraphs {
			page += ".PP\n" + roff(paragraph)
		}
		for _, term := range s.terms {
			page += ".TP\n" + roff("`"+term.name+"`") + roff(term.meaning)
		}
	}
	return page + ".SH FILES\n.TP\n/etc/default/fxdemo\n" +
		roff("The services' `FXDEMO_ARGS`, `FXDEMO_KEY` and `FXDEMO_MQTT_PASSWORD`.") +
		".TP\n" + roff("/usr/bin/fxdemo-power") +
		roff("A program for `-power`: `fxdemo-power off` and `fxdemo-power on` switch the panel.") +
		".SH SEE ALSO\nThe manual in /usr/share/doc/fxdemo, and the samples in /usr/share/fxdemo.\n"
}
