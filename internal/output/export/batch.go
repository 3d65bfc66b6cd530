package export

import (
	"bufio"
	"bytes"
	"cmp"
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
	inputs         []string
	names          []string
	discard        func()
}

func newBatch(folder string, inputs []string) (*batch, error) {
	hidden, discard, err := scratch.New(folder)
	if errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("the folder %s does not exist", folder)
	}
	return &batch{folder: folder, hidden: hidden, inputs: inputs, discard: discard}, err
}

// reserve returns where to write the file that is to have a name.
func (b *batch) reserve(name string) (string, error) {
	target := filepath.Join(b.folder, name)
	if old, err := os.Stat(target); err == nil {
		if !old.Mode().IsRegular() {
			return "", errors.New("is a folder or a device, not a file")
		}
		for _, path := range b.inputs {
			if input, err := os.Stat(path); err == nil && os.SameFile(input, old) {
				return "", options.Misusef("%s is an input, and is never overwritten: give -o another name", target)
			}
		}
	}
	b.names = append(b.names, name)
	return filepath.Join(b.hidden, name), nil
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

func (b *batch) commit() error {
	for _, name := range b.names {
		if err := os.Rename(filepath.Join(b.hidden, name), filepath.Join(b.folder, name)); err != nil {
			return err
		}
	}
	return nil
}

// forget starts the batch again.
func (b *batch) forget() {
	for _, name := range b.names {
		_ = os.Remove(filepath.Join(b.hidden, name)) // or else discard will
	}
	b.names = nil
}

// Files writes files into a folder, which it makes if need be. If one is there
// already with other content, it writes none.
func Files(folder string, files map[string][]byte) error {
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return disk.Error(folder, err)
	}
	out, err := newBatch(folder, nil)
	if err != nil {
		return disk.Error(folder, err)
	}
	defer out.discard()
	for _, name := range slices.Sorted(maps.Keys(files)) {
		path := filepath.Join(folder, name)
		old, err := os.ReadFile(path)
		switch {
		case errors.Is(err, fs.ErrNotExist):
			err = out.write(name, func(w io.Writer) error { _, err := w.Write(files[name]); return err })
		case err == nil && !bytes.Equal(old, files[name]):
			err = errors.New("is there already and differs from the sample: move it, or choose another folder")
		}
		if err != nil {
			return disk.Error(path, err)
		}
	}
	return out.commit()
}
