package main

import (
	"os"
	"testing"

	"github.com/fxdemo/fxdemo/internal/testkit"
)

func TestKernelsAreInStepWithTheTable(t *testing.T) {
	const folder = "../../../internal/compute/kernel/"
	files, err := generate(folder + "shader_table.go")
	testkit.Must(t, err)
	for name, want := range files {
		got, err := os.ReadFile(folder + name)
		testkit.Must(t, err)
		if string(got) != want {
			t.Errorf("%s is out of date: run go generate in its folder", name)
		}
	}
}
