// Package collection gets the published GL transitions from npm, for tests and
// benchmarks. They are kept in the user's cache, and are no part of the project.
package collection

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

const (
	release = "gl-transitions@1.71.0"
	archive = "gl-transitions-1.71.0.tgz"
	sum     = "25d4ca522e9af1fbad3054bd4c7683fae5264949111cce0f14ff1d2e81148ea3"
)

// A Transition is an entry of gl-transitions.json.
type Transition struct {
	Name     string
	Source   string            `json:"glsl"`
	Types    map[string]string `json:"paramsTypes"`
	Defaults map[string]any    `json:"defaultParams"`
}

// Default returns the numbers of a uniform's default. A sampler has none.
func (t Transition) Default(name string) (numbers []float64) {
	list, ok := t.Defaults[name].([]any)
	if !ok {
		list = []any{t.Defaults[name]}
	}
	for _, item := range list {
		switch value := item.(type) {
		case float64:
			numbers = append(numbers, value)
		case bool:
			numbers = append(numbers, map[bool]float64{true: 1}[value])
		}
	}
	return numbers
}

// Load returns the whole collection. It runs npm only the first time.
func Load() (all []Transition, err error) {
	packed, err := fetch()
	if err != nil {
		return nil, fmt.Errorf("cannot get %s: %w", release, err)
	}
	unzipped, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return nil, err
	}
	for files := tar.NewReader(unzipped); ; {
		file, err := files.Next()
		if err != nil {
			return nil, err
		}
		if file.Name == "package/gl-transitions.json" {
			err = json.NewDecoder(files).Decode(&all)
			return all, err
		}
	}
}

func fetch() ([]byte, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return nil, err
	}
	folder := filepath.Join(cache, "fxdemo-tests")
	if packed, err := read(folder); err == nil {
		return packed, nil
	}
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return nil, err
	}
	npm := exec.Command("npm", "pack", "--silent", "--ignore-scripts", release)
	npm.Dir = folder
	if output, err := npm.CombinedOutput(); err != nil {
		return nil, fmt.Errorf("npm: %w: %s", err, output)
	}
	return read(folder)
}

func read(folder string) ([]byte, error) {
	packed, err := os.ReadFile(filepath.Join(folder, archive))
	if got := fmt.Sprintf("%x", sha256.Sum256(packed)); err == nil && got != sum {
		return nil, fmt.Errorf("its SHA-256 is %s, and should be %s", got, sum)
	}
	return packed, err
}
