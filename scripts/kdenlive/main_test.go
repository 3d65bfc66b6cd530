package main

import (
	"encoding/xml"
	"slices"
	"strings"
	"testing"

	"github.com/fxdemo/fxdemo/internal/draw/transition"
	"github.com/fxdemo/fxdemo/internal/testkit"
)

func TestTheListHasEveryNameWithALabel(t *testing.T) {
	var file struct {
		Parameters []struct {
			Default string `xml:"default,attr"`
			Values  string `xml:"paramlist,attr"`
			Labels  string `xml:"paramlistdisplay"`
		} `xml:"transition>parameter"`
	}
	testkit.Must(t, xml.Unmarshal([]byte(description(nil)), &file))
	list := file.Parameters[0]
	values := strings.Split(list.Values, ";")
	if labels := strings.Split(list.Labels, ","); len(labels) != len(values) {
		t.Errorf("%d labels for %d values", len(labels), len(values))
	}
	for _, name := range append(transition.Names(), list.Default) {
		if !slices.Contains(values, name) {
			t.Errorf("%s is not in the list", name)
		}
	}
	if strings.Contains(list.Values, "=") {
		t.Error("MLT would take a value for keyframes")
	}
}
