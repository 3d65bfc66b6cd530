package main

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/fxdemo/fxdemo/internal/testkit"
)

// layers are in docs/architecture.md's order, from the bottom. The longest match
// places a package, which may import from its own layer and those below.
var layers = [][]string{
	{"assets", "internal/value"},
	{"internal/host"},
	{"internal/compute"},
	{"internal/render"},
	{"vga", "tunnel", "quad3d", "internal/glsl"},
	{"internal/draw"},
	{"internal/media"},
	{"sdlfade"},
	{"internal/scene"},
	{"internal/config"},
	{"internal/show"},
	{"internal/kiosk"},
	{"internal/session"},
	{"internal/output", "internal/remote"},
	{"cmd", "scripts", "internal/testkit", "internal/scene/scenetest"},
}

var withSDL = []string{"cmd/fxdemo", "sdlfade", "internal/output/window", "internal/output/speaker"}

func within(path, folder string) bool { return strings.HasPrefix(path+"/", folder+"/") }

func layerOf(t *testing.T, path string) (layer int) {
	longest := ""
	for i, folders := range layers {
		for _, folder := range folders {
			if within(path, folder) && len(folder) > len(longest) {
				layer, longest = i, folder
			}
		}
	}
	if longest == "" {
		t.Errorf("%s is in no layer", path)
	}
	return layer
}

func TestImportsPointDown(t *testing.T) {
	const module = "github.com/fxdemo/fxdemo/"
	listed, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, module+"...").Output()
	testkit.Must(t, err)
	for line := range strings.Lines(string(listed)) {
		paths := strings.Fields(line)
		importer := strings.TrimPrefix(paths[0], module)
		for _, path := range paths[1:] {
			imported, ours := strings.CutPrefix(path, module)
			if ours && layerOf(t, imported) > layerOf(t, importer) ||
				strings.Contains(path, "go-sdl2") && !slices.Contains(withSDL, importer) && !within(importer, "scripts") ||
				(within(importer, "internal/draw") || within(importer, "internal/compute")) &&
					(path == "os" || within(imported, "internal/host")) {
				t.Errorf("%s imports %s", importer, imported)
			}
		}
	}
}

func TestOnlyTheEdgeKnowsOfModesAndFlags(t *testing.T) {
	asks := regexp.MustCompile(`\.Given\("|options\.\w+Mode\b`)
	testkit.Must(t, filepath.WalkDir("../../internal", func(path string, _ fs.DirEntry, err error) error {
		content, _ := os.ReadFile(path) // a folder has none
		exempt := within(filepath.ToSlash(path), "../../internal/config") || strings.HasSuffix(path, "_test.go")
		if !exempt && asks.Match(content) {
			t.Errorf("%s has %s", path, asks.Find(content))
		}
		return err
	}))
}
