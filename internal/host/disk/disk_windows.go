package disk

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sys/windows"

	"github.com/fxdemo/fxdemo/internal/host/transient"
)

var errInUse = transient.Mark(errors.New("another program has it open: close it there, and try again"))

// outwait repeats a call while it is refused. Windows neither moves nor replaces a file that is open, and a
// virus scanner, the indexer or another fxdemo may have any file open for a moment.
func outwait(call func() error) error {
	err := call()
	for pause := time.Millisecond; pause < 2*time.Second; pause *= 2 {
		if !errors.Is(err, windows.ERROR_SHARING_VIOLATION) && !errors.Is(err, windows.ERROR_ACCESS_DENIED) {
			break
		}
		time.Sleep(pause)
		err = call()
	}
	return err
}

func open(path string, access uint32) (windows.Handle, error) {
	name, err := windows.UTF16PtrFromString(path)
	if err != nil {
		return 0, err
	}
	const shared = windows.FILE_SHARE_READ | windows.FILE_SHARE_WRITE | windows.FILE_SHARE_DELETE
	return windows.CreateFile(name, access, shared, nil, windows.OPEN_EXISTING, windows.FILE_FLAG_BACKUP_SEMANTICS, 0)
}

// tryToOwn asks for the right that replacing a file takes.
func tryToOwn(path string) error {
	file, err := open(path, windows.DELETE)
	if errors.Is(err, windows.ERROR_SHARING_VIOLATION) {
		return err
	} else if err == nil {
		_ = windows.CloseHandle(file)
	}
	return nil
}

// Rename moves a file, into the place of any other.
func Rename(path, target string) error {
	err := outwait(func() error { return os.Rename(path, target) })
	if err != nil && cmp.Or(tryToOwn(path), tryToOwn(target)) != nil {
		return errInUse
	}
	return err
}

// InUse returns an error if a file cannot be replaced because a program keeps it open.
func InUse(path string) error {
	if outwait(func() error { return tryToOwn(path) }) != nil {
		return errInUse
	}
	return nil
}

// IsHidden reports whether something other than its name hides a file.
func IsHidden(entry fs.DirEntry) bool {
	info, err := entry.Info() // the listing has it already
	return err == nil && info.Sys().(*syscall.Win32FileAttributeData).FileAttributes&windows.FILE_ATTRIBUTE_HIDDEN != 0
}

// Real returns the whole path of what a path leads to, through any links. filepath.EvalSymlinks stops at a junction.
func Real(path string) (string, error) {
	if file, err := open(path, 0); err == nil {
		defer windows.CloseHandle(file)
		name := make([]uint16, windows.MAX_LONG_PATH)
		if n, err := windows.GetFinalPathNameByHandle(file, &name[0], uint32(len(name)), 0); err == nil {
			whole := strings.Replace(windows.UTF16ToString(name[:n]), `\\?\UNC\`, `\\`, 1)
			return strings.TrimPrefix(whole, `\\?\`), nil
		}
	}
	if _, err := os.Stat(path); err != nil {
		return "", err
	}
	return filepath.Abs(path) // some drives have no answer, and Windows gives none for a very long path
}
