package setting

import "testing"

func TestWindowsPathsBesideAFile(t *testing.T) {
	t.Setenv("USERPROFILE", `C:\Users\Zoë`)
	for typed, want := range map[string]string{
		`a\b.png`: `D:\show\a\b.png`, "../b.png": `D:\b.png`, "E:/b.png": `E:\b.png`, `\b.png`: `D:\b.png`,
		`\\nas\photos\b.png`: `\\nas\photos\b.png`, `~\b.png`: `C:\Users\Zoë\b.png`,
	} {
		if got := Beside(`D:\show\list.toml`, typed); got != want {
			t.Errorf("%s is %s, want %s", typed, got, want)
		}
	}
}
