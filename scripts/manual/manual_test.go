package main

import (
	"os"
	"strings"
	"testing"

	"github.com/fxdemo/fxdemo/internal/testkit"
)

func TestTheReferenceIsInStep(t *testing.T) {
	page, err := os.ReadFile("../../docs/command-line.md")
	testkit.Must(t, err)
	if string(page) != markdown(reference()) {
		t.Error("the options have changed, so run: go run ./scripts/manual >docs/command-line.md")
	}
}

func TestManPageKeepsTextAsText(t *testing.T) {
	page := manPage([]section{{title: "A", terms: []term{{"-o", ".png or `a\\b`"}}}})
	if want := ".TP\n\\&\\fB\\-o\\fR\n\\&.png or \\fBa\\eb\\fR\n"; !strings.Contains(page, want) {
		t.Errorf("%q lacks %q", page, want)
	}
}
