package export

import (
	"context"
	"io"
	"path/filepath"

	"github.com/fxdemo/fxdemo/internal/host/child"
)

// File writes one whole, in the place of any that has its name.
func File(ctx context.Context, path string, content []byte) error {
	return inBatch(ctx, filepath.Dir(path), path, func(out *batch) error {
		return out.write(filepath.Base(path), func(w io.Writer) error {
			_, err := w.Write(content)
			return err
		})
	})
}

// CheckFFmpeg says how to get it, if it is not installed.
func CheckFFmpeg() error {
	if _, err := child.Find("ffmpeg"); err != nil {
		return errNoFFmpeg
	}
	return nil
}
