package export

import (
	"context"
	"io"
	"path/filepath"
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
