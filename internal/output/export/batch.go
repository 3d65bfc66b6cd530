package export

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/host/disk"
	"github.com/fxdemo/fxdemo/internal/host/scratch"
)

// A batch writes files in a hidden folder, and moves them into place only when
// all are whole. So a failure neither leaves half a file nor harms an old one.
type batch struct {
	folder, hidden string
	inputs         *disk.Inputs
	untyped        bool // the user has not typed the names
	names          []string
	discard        func()
}

func newBatch(ctx context.Context, folder string) (*batch, error) {
	hidden, discard, err := scratch.New(folder)
	if errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("the folder %s does not exist", folder)
	}
	return &batch{folder: folder, hidden: hidden, inputs: disk.InputsOf(ctx), discard: discard}, err
}

// reserve returns where to write the file that is to have a name.
func (b *batch) reserve(name string) (string, error) {
	b.names = append(b.names, name)
	return filepath.Join(b.hidden, name), b.mayReplace(name)
}

// mayReplace refuses a name that an input has, or that something other than a file has.
func (b *batch) mayReplace(name string) error {
	target := filepath.Join(b.folder, name)
	switch old, err := os.Stat(target); {
	case err != nil:
	case !disk.IsFile(old.Mode()):
		return errors.New("is a folder or a device, not a file")
	case b.inputs.Has(old):
		return options.Misusef("%s is an input, and is never overwritten: give -o another name", target)
	default:
		return disk.InUse(target)
	}
	return nil
}

func (b *batch) create(name string) (*os.File, error) {
	path, err := b.reserve(name)
	if err != nil {
		return nil, err
	}
	return os.Create(path)
}

func (b *batch) write(name string, encode func(io.Writer) error) error {
	file, err := b.create(name)
	if err != nil {
		return err
	}
	buffered := bufio.NewWriter(file)
	return cmp.Or(encode(buffered), buffered.Flush(), file.Close())
}

// commit checks each name again, since the job may have opened more files meanwhile. A name that the user has
// not typed is never replaced by other content.
func (b *batch) commit() error {
	for _, name := range b.names {
		if err := b.mayReplace(name); err != nil {
			return err
		}
		if b.untyped && differs(filepath.Join(b.folder, name), filepath.Join(b.hidden, name)) {
			return fmt.Errorf("%s is there already, and differs: move it, or choose another folder", name)
		}
	}
	for _, name := range b.names {
		if err := disk.Replace(filepath.Join(b.hidden, name), filepath.Join(b.folder, name)); err != nil {
			return err
		}
	}
	return nil
}

// differs reports whether there is an old file that cannot be shown to be as the new one.
func differs(oldPath, newPath string) bool {
	old, err := os.ReadFile(oldPath)
	if err != nil {
		return !errors.Is(err, fs.ErrNotExist)
	}
	content, err := os.ReadFile(newPath)
	return err != nil || !bytes.Equal(old, content)
}

// inBatch has fill write files in a folder, and commits them. It puts the failure in words, as that of a path.
func inBatch(ctx context.Context, folder, path string, fill func(*batch) error) error {
	out, err := newBatch(ctx, folder)
	if err == nil {
		defer out.discard()
		if err = cmp.Or(fill(out), ctx.Err()); err == nil {
			err = out.commit()
		}
	}
	if _, misuse := errors.AsType[options.Misuse](err); err == nil || misuse {
		return err
	}
	if ctx.Err() != nil {
		err = ErrInterrupted
	}
	return disk.Error(path, err)
}

// inFolder is inBatch for files whose names the user has not typed. It makes the folder, if there is anything
// to put in it.
func inFolder(ctx context.Context, folder string, fill func(*batch) error) error {
	_, absent := os.Stat(folder)
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return disk.Error(folder, err)
	}
	err := inBatch(ctx, folder, folder, func(out *batch) error {
		out.untyped = true
		return fill(out)
	})
	if err != nil && absent != nil {
		_ = os.Remove(folder) // unless someone else has put something there
	}
	return err
}

// forget starts the batch again.
func (b *batch) forget() {
	for _, name := range b.names {
		_ = os.Remove(filepath.Join(b.hidden, name)) // or else discard will
	}
	b.names = nil
}

// Files writes files into a folder. If one is there already with other content, it writes none.
func Files(ctx context.Context, folder string, files map[string][]byte) error {
	return inFolder(ctx, folder, func(out *batch) (err error) {
		for _, name := range slices.Sorted(maps.Keys(files)) {
			err = cmp.Or(err, out.write(name, func(w io.Writer) error { _, err := w.Write(files[name]); return err }))
		}
		return err
	})
}
