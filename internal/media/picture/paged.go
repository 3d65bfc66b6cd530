package picture

import "io"

// Paged returns a file that remembers the page that was last read. Metadata is
// read a few bytes at a time, and each read of the file itself is a system call.
// It is not safe for concurrent use.
func Paged(file io.ReaderAt) io.ReaderAt { return &paged{file: file} }

type paged struct {
	file   io.ReaderAt
	start  int64
	length int
	page   [4 << 10]byte
}

func (p *paged) ReadAt(to []byte, at int64) (int, error) {
	holds := func() bool { return at >= p.start && at-p.start <= int64(p.length-len(to)) }
	if !holds() && len(to) <= len(p.page) {
		p.start = at
		p.length, _ = p.file.ReadAt(p.page[:], at) // what is missing is asked for again below
	}
	if !holds() {
		return p.file.ReadAt(to, at)
	}
	return copy(to, p.page[at-p.start:]), nil
}
