package playlist

import (
	"fmt"
	"strings"
	"testing"

	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/testkit"
)

func longPlaylist(t testing.TB, scenes int, lineEnd string) *options.Options {
	scene := strings.Join([]string{"[[scene]]", "title = 'Offer'", "hold = '3s'", ""}, lineEnd)
	o, err := options.Parse([]string{
		"-kiosk", testkit.Write(t, t.TempDir(), "a.toml", []byte(strings.Repeat(scene, scenes))),
	})
	testkit.Must(t, err)
	return o
}

func TestLinesAreCountedWhateverEndsThem(t *testing.T) {
	for _, lineEnd := range []string{"\n", "\r\n", "\r"} {
		list, err := Load(longPlaylist(t, 500, lineEnd))
		testkit.Must(t, err)
		if last := list.Scenes[len(list.Scenes)-1]; last.Line != 1498 || last.Title != "Offer" {
			t.Errorf("with %q the last scene is %q at line %d", lineEnd, last.Title, last.Line)
		}
	}
}

// The time of a scene should not grow with their number.
func BenchmarkLongPlaylist(b *testing.B) {
	for _, scenes := range []int{5000, 50_000} {
		b.Run(fmt.Sprint(scenes), func(b *testing.B) {
			flags := longPlaylist(b, scenes, "\n")
			for b.Loop() {
				list, err := Load(flags)
				testkit.Must(b, err)
				testkit.Must(b, list.Missing(b.Context()))
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*scenes), "ns/scene")
		})
	}
}
