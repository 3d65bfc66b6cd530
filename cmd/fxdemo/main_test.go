//go:build linux

package main

import (
	"image"
	"image/color"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/fxdemo/fxdemo/internal/testkit"
)

const sampleFade = "-fade fond1.bmp fond2.bmp transition.bmp"

func TestBadInputGetsOneLineAndNoFile(t *testing.T) {
	d := newDesk(t)
	d.run(`: >empty.bmp; head -c 9000 fond1.bmp >half.bmp; echo words >text.bmp; mkdir folder; mkfifo pipe
		printf 'P5 20000 20000 255 ' >huge.pgm; printf '[[scene]]\npictures = "nowhere"' >a.toml`)
	for _, c := range []struct {
		args   string
		status int
		cause  string
	}{
		{"-fade folder/fond1.bmp fond2.bmp transition.bmp", 1, `"fxdemo -samples folder" writes`},
		{"-fade fond1.bmp empty.bmp transition.bmp", 1, "empty.bmp: the file is empty"},
		{"-fade fond1.bmp fond2.bmp half.bmp", 1, "half.bmp: truncated"},
		{"-fade text.bmp fond2.bmp transition.bmp", 1, "text.bmp: not a picture"},
		{"-fade folder fond2.bmp transition.bmp", 1, "folder: is a folder"},
		{"-fade pipe fond2.bmp transition.bmp", 1, "pipe: is not a regular file"},
		{"-fade huge.pgm fond2.bmp transition.bmp", 1, "250 megapixels"},
		{"-fade fond1.bmp fond2.bmp iris", 1, "write builtin:iris"},
		{"-fade '%s\nx' fond2.bmp transition.bmp", 1, "%s?x: no such file"},
		{sampleFade + " soon", 2, "duration"},
		{sampleFade + " 5000 256", 2, "from 1 to 255"},
		{sampleFade + " -frame 256", 2, "past the end"},
		{sampleFade + " -o ./fond2.bmp", 2, "is an input"},
		{sampleFade + " -o nowhere/out.png", 1, "does not exist"},
		{"-kiosk nowhere", 1, "nowhere: no such file"},
		{"-kiosk a.toml", 1, "a.toml: line 2: nowhere"},
		{"-kiosk folder", 1, "nothing to play"},
	} {
		message := contentOf(d.fxdemo("-frame 1 -o out.png " + c.args).ends(c.status).stderr)
		left, _ := filepath.Glob(filepath.Join(d.folder, "[.o]*"))
		if !strings.Contains(message, c.cause) || strings.Count(message, "\n") != 1 || left != nil {
			t.Errorf("%s says %q and leaves %q", c.args, message, left)
		}
	}
}

func TestNoDisplayPointsToOutput(t *testing.T) {
	if _, err := os.Stat("/dev/dri"); err == nil {
		t.Skip("SDL might take this machine's console")
	}
	newDesk(t).fxdemo(sampleFade).ends(1).says("write a file instead with -o")
}

func TestExportedPassIsTheOriginals(t *testing.T) {
	d := newDesk(t)
	from, to := testkit.Flat(800, 600, testkit.Black), testkit.Flat(800, 600, testkit.Black)
	ramp := image.NewGray(image.Rect(0, 0, 800, 600))
	for y := range 600 {
		for x := range 800 {
			from.SetRGBA(x, y, color.RGBA{uint8(x), uint8(3*x + y), uint8(y), 255})
			to.SetRGBA(x, y, color.RGBA{uint8(y), uint8(5*y + 17), uint8(255 - x), 255})
			ramp.SetGray(x, y, color.Gray{uint8(x * 256 / 800)})
		}
	}
	d.write("a", from)
	d.write("b", to)
	d.write("ramp", ramp)
	row := testkit.Rows(t, "../../sdlfade/testdata/fade-frames.tsv")[3]
	if got := testkit.Hash(testkit.RGB(d.rendered("-fade a b ramp 5000 50 -frame " + row[2]))); got != row[4] {
		t.Errorf("pass %s is %s, want %s", row[2], got, row[4])
	}
}

func TestAFullDiskKeepsTheOlderFile(t *testing.T) {
	d := newDesk(t)
	for _, output := range []string{"out.png -at 1s", "out.gif -fps 1", "out.mp4 -fps 1"} {
		name := strings.Fields(output)[0]
		// A limit on a file's size makes writing fail as a full disk does.
		d.start("echo older >" + name + "; trap '' XFSZ; ulimit -f 8; exec fxdemo " + sampleFade + " -o " +
			output).ends(1).says(name)
		left, _ := filepath.Glob(filepath.Join(d.folder, ".*"))
		if left != nil || contentOf(filepath.Join(d.folder, name)) != "older\n" {
			t.Errorf("%s was changed, or %q was left", name, left)
		}
	}
}

func TestCheck(t *testing.T) {
	d := newDesk(t)
	d.write("white.png", testkit.Flat(4, 3, testkit.White))
	report := d.run("fxdemo -check fond1.bmp white.png transition.bmp playlist.toml")
	report.says("fond1.bmp: ok: BMP 800x600\n")
	report.says("white.png: warning: PNG 4x3, 1 level; 10/50/90% done at 2/9/12% of the time\n")
	report.says("playlist.toml: ok: playlist with no mistakes")
	if strings.Contains(contentOf(report.stdout), "-smooth") {
		t.Errorf("the sample schema should suit the classic law:\n%s", contentOf(report.stdout))
	}
	d.start("head -c 9000 fond1.bmp >half.bmp; fxdemo -check .").ends(1).says("half.bmp: bad: truncated BMP")
}

func TestPrintedLines(t *testing.T) {
	d := newDesk(t)
	for args, pattern := range map[string]string{
		"-version":      `^fxdemo [\d.]+ \(SDL 2\.[\d.]+\)\n$`,
		"-tunnel -help": `amplitude-x=N .*\(default 60\)`,
		sampleFade + " 1s -size 64x48 -bench -fps 10": `^frames=11 mean_ms=[\d.]+ p99_ms=[\d.]+\n$`,
	} {
		if printed := contentOf(d.fxdemo(args).ends(0).stdout); !regexp.MustCompile(pattern).MatchString(printed) {
			t.Errorf("%s prints %q", args, printed)
		}
	}
}
