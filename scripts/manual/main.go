// Manual prints the command-line reference, from the program's own tables:
//
//	go run ./scripts/manual >docs/command-line.md
//	go run ./scripts/manual -man >fxdemo.1
package main

import (
	"flag"
	"fmt"
	"regexp"
	"strings"
)

func main() {
	man := flag.Bool("man", false, "print a man page, not Markdown")
	if flag.Parse(); *man {
		fmt.Print(manPage(reference()))
	} else {
		fmt.Print(markdown(reference()))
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
	return `\&` + code.ReplaceAllString(strings.NewReplacer(`\`, `\e`, "-", `\-`, "\n", " ").Replace(text), `\fB$1\fR`) + "\n"
}

func manPage(sections []section) string {
	page := ".TH FXDEMO 1 \"\" fxdemo\n.SH NAME\nfxdemo \\- play, inspect and export transitions, a dot tunnel and 3D quads\n"
	for _, s := range sections {
		page += ".SH " + strings.ToUpper(s.title) + "\n"
		for _, paragraph := range s.paragraphs {
			page += ".PP\n" + roff(paragraph)
		}
		for _, term := range s.terms {
			page += ".TP\n" + roff("`"+term.name+"`") + roff(term.meaning)
		}
	}
	return page + ".SH SEE ALSO\nThe manual in /usr/share/doc/fxdemo, and the samples in /usr/share/fxdemo.\n"
}
