package folder

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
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

func originalStem(stem string) string {
	// The patterns are slow for a scan of thousands of names, most of which are no copy's.
	if dash := strings.LastIndexByte(stem, '-'); dash > 0 {
		word, _, _ := strings.Cut(stem[dash+1:], "(")
		if slices.Contains(editedWords, fold(word)) {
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
	return strings.TrimSuffix(fold(originalStem(stem(filepath.Base(path)))), liveMark)
}

// liveMark ends the name that iCloud gives to a Live Photo's moving half.
const liveMark = "_hevc"

func fold(name string) string { return strings.ToLower(norm.NFC.String(name)) }
