package disk

import (
	"os"
	"time"
)

// A Stamp tells one version of a file from the next. A missing file's is zero.
type Stamp struct {
	size, modified int64
	changed        int64 // which a copy that keeps the time cannot keep
}

// StampOf returns the stamp of a file as it is now.
func StampOf(path string) Stamp {
	info, err := os.Stat(path)
	if err != nil {
		return Stamp{}
	}
	return Stamp{info.Size(), info.ModTime().UnixNano(), changeTime(info)}
}

// Size returns the file's length.
func (s Stamp) Size() int64 { return s.size }

// Modified returns when the file last changed.
func (s Stamp) Modified() time.Time { return time.Unix(0, s.modified) }

// A Version is a file as it is at one time.
type Version struct {
	Path string
	Stamp
}

// VersionOf returns a file's version as it is now.
func VersionOf(path string) Version { return Version{path, StampOf(path)} }
