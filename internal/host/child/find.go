package child

import (
	"cmp"
	"os/exec"
	"runtime"
	"strings"
)

// Find returns the file that Start would run, or an error that is exec.ErrNotFound.
func Find(program string) (string, error) {
	path, err := find(program)
	if err != nil {
		return "", &exec.Error{Name: program, Err: exec.ErrNotFound}
	}
	return path, nil
}

// Debian's packages, as the other systems name them.
var packages = map[string]map[string]string{
	"windows": {"ffmpeg": "Gyan.FFmpeg", "libvips-tools": "libvips.libvips", "poppler-utils": "oschwartz10612.Poppler"},
	"darwin":  {"ffmpeg": "ffmpeg", "libvips-tools": "vips", "poppler-utils": "poppler"},
}

// Installer returns the command that gives this system what a Debian package holds, or else other advice.
func Installer(debianPackage, otherwise string) string {
	names, differs := packages[runtime.GOOS]
	switch name := names[debianPackage]; {
	case !differs && debianPackage != "":
		return "apt install " + debianPackage
	case name == "":
		return otherwise
	case runtime.GOOS == "windows":
		return "winget install " + name
	default:
		return "brew install " + name
	}
}

var debianPackages = map[string]string{"vips": "libvips-tools", "poppler": "poppler-utils"}

// suiteOf returns what a program comes with.
func suiteOf(program string) string {
	if strings.HasPrefix(program, "pdf") {
		return "poppler"
	}
	return strings.Replace(program, "ffprobe", "ffmpeg", 1)
}

// Absent returns the words for a program that is not found, which follow "needs".
func Absent(program string) string {
	suite := suiteOf(program)
	way := Installer(cmp.Or(debianPackages[suite], suite), "")
	if runtime.GOOS == "windows" { // where a running program does not see the PATH change
		way += " and start fxdemo again, or unpack it beside fxdemo.exe"
	}
	return program + ", which is not installed: install it (" + way + ")"
}
