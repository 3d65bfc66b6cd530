package folder

import (
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"github.com/fxdemo/fxdemo/internal/host/disk"
	"github.com/fxdemo/fxdemo/internal/host/timeout"
	"github.com/fxdemo/fxdemo/internal/media/boxes"
	"github.com/fxdemo/fxdemo/internal/media/picture"
	"github.com/fxdemo/fxdemo/internal/value/filetype"
)

// editedWords end the name of an edited copy from Google Takeout, which uses the
// account's language. They are folded.
var editedWords = []string{
	"edited", "bearbeitet", "bewerkt", "modifié", "modificato", "editado", "ha editado", "editat", "edytowane",
	"redigerad", "redigeret", "redigert", "muokattu", "измененный", "отредактировано", "düzenlendi", "diedit",
	"đã chỉnh sửa", "編集済み", "已编辑", "편집됨", "تم التعديل", "संपादित", "แก้ไขแล้ว",
}

var (
	takeoutCopy = regexp.MustCompile(`^(.+)-([^-(]+)(\(\d+\))?$`)
	iPhoneCopy  = regexp.MustCompile(`^(?i:(img_)e)(\d+)(_(?i:hevc))?$`)
)

// Original returns the path of the file that an edited copy stands for, going by
// its name alone, or else path. The extension stays, though an editor may have
// changed it: IMG_E1.JPG gives IMG_1.JPG, which may be IMG_1.HEIC on the disk.
func Original(path string) string {
	folder, name := filepath.Split(path)
	return folder + originalStem(stem(name)) + filepath.Ext(name)
}

// Originals returns the files beside an edited copy that it stands for, and none for any other file.
func Originals(path string) (paths []string) {
	if Original(path) == path {
		return nil
	}
	wanted := Fold(stem(filepath.Base(Original(path))))
	entries, _ := os.ReadDir(filepath.Dir(path)) // then the copy cannot be read either
	for _, e := range entries {
		name := e.Name()
		sameKind := filetype.IsVideo(name) == filetype.IsVideo(path) && (filetype.IsVideo(name) || picture.LikelyName(name))
		if sameKind && Fold(stem(name)) == wanted && !e.IsDir() {
			paths = append(paths, filepath.Join(filepath.Dir(path), name))
		}
	}
	return paths
}

func originalStem(stem string) string {
	// The patterns are slow for a scan of thousands of names, most of which are no copy's.
	if dash := strings.LastIndexByte(stem, '-'); dash > 0 {
		word, _, _ := strings.Cut(stem[dash+1:], "(")
		if slices.Contains(editedWords, Fold(word)) {
			return takeoutCopy.ReplaceAllString(stem, "$1$3")
		}
	}
	if len(stem) > len("img_e") && strings.EqualFold(stem[:len("img_e")], "img_e") {
		return iPhoneCopy.ReplaceAllString(stem, "$1$2$3")
	}
	return stem
}

// Shot returns what the names of one shot's files have in common, whatever their
// formats: the original, its edited copy, and a Live Photo's moving half.
func Shot(path string) string {
	return strings.TrimSuffix(Fold(originalStem(stem(filepath.Base(path)))), liveMark)
}

// liveMark ends the name that iCloud gives to a Live Photo's moving half.
const liveMark = "_hevc"

// Fold makes one of the names that some disks take for the same.
func Fold(name string) string { return strings.ToLower(norm.NFC.String(name)) }

// sift leaves out those of one folder's files that are not for showing, or that
// another stands for.
func (w *walker) sift(folder string, files []File) (kept []File) {
	if w.Only != nil {
		return slices.DeleteFunc(files, func(f File) bool { return !w.Only(f.Path) })
	}
	type shot struct {
		stem  string
		video bool
	}
	shots, pictures, replaced := make([]shot, len(files)), make(map[string]string, len(files)), map[shot]string{}
	for i, f := range files {
		name := filepath.Base(f.Path)
		s := shot{Fold(stem(name)), filetype.IsVideo(name)}
		if !s.video && !picture.LikelyName(name) {
			continue
		}
		shots[i] = s
		if !s.video {
			pictures[s.stem] = name
		}
		if original := originalStem(s.stem); original != s.stem {
			replaced[shot{original, s.video}] = name
		}
	}
	stillOf := func(s shot) string { return pictures[strings.TrimSuffix(s.stem, liveMark)] }
	var namesakes []string
	for i, s := range shots {
		if s.video && stillOf(s) != "" && w.Clips {
			namesakes = append(namesakes, files[i].Path)
		}
	}
	films := w.films(folder, namesakes)
	for i, f := range files {
		switch s := shots[i]; {
		case s == shot{}:
			w.leave(f.Path, "its name is not a picture's or a clip's")
		case replaced[s] != "":
			w.leave(f.Path, replaced[s]+" is its edited copy")
		case s.video && stillOf(s) != "" && !w.Clips: // it is not worth opening
			w.leave(f.Path, "it is half of the Live Photo "+stillOf(s)+", or else a video, which needs -clips")
		case s.video && stillOf(s) != "" && !films[f.Path]:
			w.leave(f.Path, "it is the moving half of the Live Photo "+stillOf(s))
		case s.video && !w.Clips:
			w.leave(f.Path, "it is a video: add -clips")
		default:
			kept = append(kept, f)
		}
	}
	return kept
}

// films finds the videos that are no halves of Live Photos, though pictures have
// their names: a camera's numbers come round again.
func (w *walker) films(folder string, videos []string) map[string]bool {
	if videos == nil {
		return nil
	}
	films, err := timeout.Watch(w.ctx, folder, func(progress func()) (map[string]bool, error) {
		films := map[string]bool{}
		for _, path := range videos {
			if isFilm(path) {
				films[path] = true
			}
			progress()
		}
		return films, nil
	})
	if err != nil && w.ctx.Err() == nil {
		w.problem(err)
	}
	return films
}

// longestLive is twice the usual, since Live Photos that are taken in a row run longer.
const longestLive = 6 * time.Second

// measured spares each scan after the first from opening the videos again.
var measured = disk.Cache[disk.Version, time.Duration]{Budget: 100_000}

// isFilm takes a file that does not tell its length for a half, as it may be one that is being copied.
func isFilm(path string) bool {
	if extension := strings.ToLower(filepath.Ext(path)); extension != ".mov" && extension != ".mp4" {
		return true
	}
	length, _ := measured.Get(disk.VersionOf(path), func() (time.Duration, error) {
		file, size, err := disk.Open(path)
		if err != nil {
			return 0, err
		}
		defer file.Close()
		return boxes.Length(io.NewSectionReader(picture.Paged(file), 0, size)), nil
	})
	return length > longestLive
}
