package picture

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/fxdemo/fxdemo/internal/testkit"
)

func TestADigestIsOfThePictureAndNotItsTags(t *testing.T) {
	need(t, "vips", "exiftool", "ffmpeg")
	t.Parallel()
	folder := t.TempDir()
	digest := func(path string) string {
		sum, err := Digest(path, func() {})
		testkit.Must(t, err)
		return sum
	}
	before, seen := map[string]string{}, map[string]bool{}
	for seed := range byte(2) {
		source := testkit.Write(t, t.TempDir(), "a.png", testkit.PNG(t, testkit.Noise(64, 48, seed)))
		for extension := range strings.FieldsSeq("jpg png webp gif tif avif heic mp4") {
			path := filepath.Join(folder, fmt.Sprint(seed, ".", extension))
			if extension == "mp4" {
				run(t, "ffmpeg", "-v", "error", "-i", source, "-crf", "1", path)
			} else {
				run(t, "vips", "copy", source, path)
			}
			before[path] = digest(path)
			seen[before[path]] = true
		}
	}
	if len(seen) != len(before) {
		t.Errorf("%d files have %d digests", len(before), len(seen))
	}
	old := map[string]int{}
	for path := range before {
		old[path] = len(contentOf(t, path))
	}
	run(t, "exiftool", "-q", "-overwrite_original", "-Rating=5", "-Artist=Zoe", "-Title=Lake", folder)
	for path, sum := range before {
		if len(contentOf(t, path)) == old[path] || digest(path) != sum {
			t.Errorf("%s was not tagged, or its digest has changed", filepath.Base(path))
		}
	}
}
