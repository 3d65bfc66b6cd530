package sound

import (
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/fxdemo/fxdemo/internal/host/disk"
	"github.com/fxdemo/fxdemo/internal/host/timeout"
	"github.com/fxdemo/fxdemo/internal/media/folder"
)

// songExtensions are those that are looked for in a folder. A file that is named may have any.
var songExtensions = strings.Fields(".mp3 .mp2 .m4a .m4b .m4r .aac .flac .ogg .oga .opus .spx .wav .w64 .aif .aiff " +
	".aifc .au .wma .caf .ac3 .eac3 .dts .wv .ape .tta .tak .mpc .shn .dsf .dff .mka .weba .amr .ra .oma .xm .it .s3m")

// IsName reports whether a file's name is that of a song, or of a list of them.
func IsName(name string) bool { return isSong(name) || isList(name) }

func isSong(name string) bool {
	return slices.Contains(songExtensions, strings.ToLower(filepath.Ext(name)))
}

func isList(name string) bool {
	return slices.Contains([]string{".m3u", ".m3u8"}, strings.ToLower(filepath.Ext(name)))
}

// files yields the files that are named, the songs of the folders and globs in natural order, and those of the
// lists in theirs, until ctx is done.
func files(ctx context.Context, paths []string, problem func(error)) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, path := range paths {
			for _, file := range find(ctx, path, problem) {
				songs := []string{file}
				if isList(file) {
					songs = readList(ctx, file, problem)
				}
				for _, song := range songs {
					if ctx.Err() != nil || !yield(song) {
						return
					}
				}
			}
		}
	}
}

// find returns the files of a path. A folder's lists are left out, as they would play its songs again.
func find(ctx context.Context, path string, problem func(error)) []string {
	told := false
	rules := folder.Rules{Only: isSong, Problem: func(err error) {
		told = true
		problem(err)
	}}
	if isList(path) {
		rules.Only = isList
	}
	found := folder.Paths(ctx, path, rules)
	if len(found) == 0 && !told && ctx.Err() == nil {
		problem(fmt.Errorf("%s: it has no songs, such as .mp3, .m4a, .flac, .ogg or .wav files", path))
	}
	return found
}

// readList returns the songs of an M3U list.
func readList(ctx context.Context, list string, problem func(error)) (songs []string) {
	text, err := timeout.Watch(ctx, list, func(func()) (string, error) { return textOf(list) })
	if err != nil {
		problem(err)
		return nil
	}
	empty := true
	for i, line := range lineEnd.Split(text, -1) {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' || ctx.Err() != nil {
			continue
		}
		empty = false
		atLine := func(err error) { problem(fmt.Errorf("%s: line %d: %w", list, i+1, err)) }
		path, err := timeout.Watch(ctx, list, func(func()) (string, error) { return locate(line, filepath.Dir(list)) })
		if err != nil {
			atLine(err)
			continue
		}
		songs = append(songs, find(ctx, path, atLine)...)
	}
	if empty && ctx.Err() == nil {
		problem(fmt.Errorf("%s: it names no songs", list))
	}
	return songs
}

var (
	lineEnd = regexp.MustCompile(`\r\n?|\n`)
	address = regexp.MustCompile(`^[a-zA-Z][a-zA-Z0-9+.-]+://`)
	// fileURL matches the start of one on this machine, up to its path or its drive.
	fileURL = regexp.MustCompile(`^(?i)file:(?://(?:localhost)?)?(?:/([a-z]:))?`)
)

// textOf reads a list.
func textOf(list string) (string, error) {
	const largest = 16 << 20
	file, size, err := disk.Open(list)
	if err != nil {
		return "", disk.Error(list, err)
	}
	defer file.Close()
	if size > largest {
		return "", fmt.Errorf("%s: it is too large: a list's limit is %d MiB", list, largest>>20)
	}
	text, err := io.ReadAll(transform.NewReader(file, unicode.BOMOverride(transform.Nop)))
	if err == nil && slices.Contains(text, 0) {
		err = errors.New("not a list: it is not text")
	}
	if err != nil {
		return "", disk.Error(list, err)
	}
	return string(text), nil
}

// locate returns the file or folder of a list's line. Players write a path with either slash, or a URL, which
// may be relative too. The line as it stands wins.
func locate(line, listFolder string) (string, error) {
	if !utf8.ValidString(line) { // Winamp wrote Windows's Western code page
		line, _ = charmap.Windows1252.NewDecoder().String(line)
	}
	name := fileURL.ReplaceAllString(strings.Trim(line, `"`), "$1")
	if address.MatchString(name) {
		return "", fmt.Errorf("%s is an address, and only files play", line)
	}
	spellings := []string{line, name, strings.ReplaceAll(name, `\`, "/")}
	if unescaped, err := url.PathUnescape(name); err == nil {
		spellings = append(spellings, unescaped)
	}
	var failure error
	for _, path := range spellings {
		if !filepath.IsAbs(path) {
			path = filepath.Join(listFolder, path)
		}
		switch _, err := os.Stat(path); {
		case err != nil:
			failure = disk.Error(line, err)
		case isList(path):
			return "", fmt.Errorf("%s is a list, which a list cannot name: give it to -music too", line)
		default:
			return path, nil
		}
	}
	return "", failure
}
