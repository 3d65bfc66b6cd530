// Kdenlive prints the file that describes the frei0r plug-in to that editor:
//
//	go run ./scripts/kdenlive >~/.local/share/kdenlive/transitions/fxdemo.xml
//
// Its list also has the shaders and the presets in any folders that are named.
package main

import (
	"context"
	"fmt"
	"html"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/fxdemo/fxdemo/internal/draw/transition"
	"github.com/fxdemo/fxdemo/internal/media/folder"
	"github.com/fxdemo/fxdemo/internal/value/filetype"
)

// MLT counts the frame -1 from the end, so the position follows a change of length.
const position = `<parameter type="switch" name="0" default="0=0;-1=1" min="0=0;-1=1" max="0=1;-1=0">
			<name>Reverse</name>
		</parameter>`

const page = `<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE kpartgui>
<group>
	<transition tag="frei0r.fxdemo" id="frei0r.fxdemo" type="short">
		<name>fxdemo</name>
		<description>Wipes, warps, moves and 3D transitions, from a list.</description>
		<author>The fxdemo authors</author>
		<parameter type="list" name="1" default="%[1]s" paramlist="%[2]s">
			<paramlistdisplay>%[3]s</paramlistdisplay>
			<name>Transition</name>
		</parameter>
		%[4]s
	</transition>
	<transition tag="frei0r.fxdemo" id="fxdemo_text" type="short">
		<name>fxdemo (text)</name>
		<description>Any fxdemo transition, written as NAME,KEY:VALUE...</description>
		<author>The fxdemo authors</author>
		<parameter type="keywords" name="1" default="%[1]s">
			<name>Transition</name>
		</parameter>
		%[4]s
	</transition>
	<transition tag="frei0r.fxdemo" id="fxdemo_file" type="short">
		<name>fxdemo (file)</name>
		<description>A GL transition, an fxdemo preset or a greyscale picture.</description>
		<author>The fxdemo authors</author>
		<parameter type="url" name="1" default="">
			<name>File</name>
		</parameter>
		%[4]s
	</transition>
</group>
`

// choices lists the tuned transitions of the sets, and then every name.
func choices() (texts []string) {
	for _, set := range []string{"set:lively", "set:calm", "set:all"} {
		for _, member := range transition.MustParse(set).Members() {
			text := strings.ReplaceAll(member.String(), "=", ":") // MLT would take = for a keyframe
			if !slices.Contains(texts, text) {
				texts = append(texts, text)
			}
		}
	}
	return texts
}

// files lists the shaders and the presets in some folders.
func files(folders []string) (paths []string) {
	for _, name := range folders {
		name, _ = filepath.Abs(name)
		rules := folder.Rules{Transitions: true, Only: filetype.IsDefinition, Problem: func(err error) { log.Fatal(err) }}
		for _, path := range folder.Paths(context.Background(), name, rules) {
			if strings.ContainsAny(path, ";=") {
				log.Printf("%s is left out: Kdenlive and MLT misread a name with ; or =", path)
			} else {
				paths = append(paths, path)
			}
		}
	}
	return paths
}

func description(paths []string) string {
	texts := choices()
	labels := make([]string, len(texts))
	for i, text := range texts { // commas part the labels, and long ones widen the editor's panel
		parts := strings.Split(strings.TrimPrefix(text, "builtin:"), ",")
		labels[i] = strings.ReplaceAll(strings.Join(parts[:min(2, len(parts))], " · "), ":", " ")
	}
	for _, path := range paths {
		name := strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
		texts, labels = append(texts, path), append(labels, strings.ReplaceAll(name, ",", " "))
	}
	return fmt.Sprintf(page, html.EscapeString(texts[0]),
		html.EscapeString(strings.Join(texts, ";")), html.EscapeString(strings.Join(labels, ",")), position)
}

func main() { fmt.Print(description(files(os.Args[1:]))) }
