//go:build linux

package main

import (
	"cmp"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/fxdemo/fxdemo/internal/testkit"
)

// The examples run in order, as typed, in a home that has only a Pictures folder.
func TestREADMEExamples(t *testing.T) {
	d := newDesk(t).withDisplay("640x480")
	home := t.TempDir()
	testkit.Must(t, os.Rename(d.folder, filepath.Join(home, "Pictures")))
	testkit.Must(t, os.Mkdir(d.folder, 0o755))
	d.env = append(d.env, "HOME="+home, "TZ="+zoneAtNoon())

	examples := regexp.MustCompile(`(?m)^fxdemo (.*)$`).FindAllStringSubmatch(contentOf("../../README.md"), -1)
	if len(examples) < 5 {
		t.Fatalf("found %d examples", len(examples))
	}
	for _, example := range examples {
		args := example[1]
		words := strings.Fields(args)
		p := d.fxdemo(args)
		switch output := slices.Index(words, "-o"); {
		case output >= 0:
			if p.ends(0); contentOf(filepath.Join(d.folder, words[output+1])) == "" {
				t.Errorf("%s wrote nothing", args)
			}
		case words[0] == "-samples", words[0] == "-check":
			p.ends(0).says("transition.bmp")
		default:
			p.await("a picture", func() bool { return isLit(d.screenshot()) })
			_ = p.command.Process.Signal(os.Interrupt) // a fade may have ended already
			p.ends(0)
			p.shows("the bare display", image.NewRGBA(image.Rect(0, 0, 640, 480)))
		}
	}
}

func isLit(img image.Image) bool {
	return slices.Max(testkit.RGB(img)) > 128
}

// zoneAtNoon names a time zone in which an example's -off hours are far away.
func zoneAtNoon() string {
	return fmt.Sprintf("Etc/GMT%+d", time.Now().UTC().Hour()-12)
}

func TestManualLinksLeadSomewhere(t *testing.T) {
	pages, err := filepath.Glob("../../docs/*.md")
	testkit.Must(t, err)
	link, heading := regexp.MustCompile(`\]\(([^:)#]*)(?:#([^)]*))?\)`), regexp.MustCompile(`(?m)^#+ (.*)$`)
	for _, page := range append(pages, "../../README.md") {
		for _, match := range link.FindAllStringSubmatch(contentOf(page), -1) {
			target := contentOf(filepath.Join(filepath.Dir(page), cmp.Or(match[1], filepath.Base(page))))
			isAnchor := func(title []string) bool { return strings.ReplaceAll(strings.ToLower(title[1]), " ", "-") == match[2] }
			if target == "" || match[2] != "" && !slices.ContainsFunc(heading.FindAllStringSubmatch(target, -1), isAnchor) {
				t.Errorf("%s: nothing is at %s", page, match[0][1:])
			}
		}
	}
}
