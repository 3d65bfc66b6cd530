package shader

import (
	"embed"
	"strings"
	"sync"
)

//go:embed own/*.glsl
var files embed.FS

// own has a way to compile each file, once, by its name.
var own, names = func() (map[string]func() (*Program, error), []string) {
	programs, names := map[string]func() (*Program, error){}, []string(nil)
	entries, _ := files.ReadDir("own") // which is embedded
	for _, entry := range entries {
		name := strings.TrimSuffix(entry.Name(), ".glsl")
		names = append(names, name)
		programs[name] = sync.OnceValues(func() (*Program, error) { return Compile(entry.Name(), []byte(Source(name))) })
	}
	return programs, names
}()

// Names lists our own shaders, which are the files in the folder own.
func Names() []string { return append([]string(nil), names...) }

// Source returns the text of one of our own shaders, or "" if there is none of that name.
func Source(name string) string {
	text, _ := files.ReadFile("own/" + name + ".glsl")
	return string(text)
}

// Own returns one of our own shaders, or nil if there is none of that name.
func Own(name string) *Program {
	if own[name] == nil {
		return nil
	}
	program, err := own[name]()
	if err != nil {
		panic(err) // which a test would have met
	}
	return program
}
