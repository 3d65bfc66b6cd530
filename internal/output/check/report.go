package check

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/fxdemo/fxdemo/internal/host/service"
	"github.com/fxdemo/fxdemo/internal/media/review"
)

// A report collects what is said of files and of shows, and prints it as text or as JSON.
type report struct {
	out     io.Writer
	json    bool
	entries []*entry
	listed  []song
	printed int // how many of them
}

// An entry is a file, or else a note.
type entry struct {
	file *review.File
	note string
	// pending is set until all the files have been seen, if they may change what is said of this one.
	pending bool
}

// add reports on a file. Its findings must be complete.
func (r *report) add(f *review.File) { r.append(&entry{file: f}) }

// note reports on a show as a whole, in a line that is no file's.
func (r *report) note(format string, args ...any) {
	r.append(&entry{note: fmt.Sprintf(format, args...)})
}

// warn reports a fault of a show as a whole.
func (r *report) warn(path, code, format string, args ...any) {
	i := slices.IndexFunc(r.entries, func(e *entry) bool { return e.file != nil && e.file.Path == path })
	if i < 0 {
		f := review.New(path, "folder", noSize)
		f.Add(review.Warning, code, format, args...)
		r.add(f)
		return
	}
	f := r.entries[i].file
	f.Add(review.Warning, code, format, args...)
	if i < r.printed {
		r.printFinding(f, f.Findings[len(f.Findings)-1])
	}
}

func (r *report) append(e *entry) {
	r.entries = append(r.entries, e)
	r.flush()
}

// flush prints as much as is settled, since a large folder takes minutes.
func (r *report) flush() {
	for ; !r.json && r.printed < len(r.entries) && !r.entries[r.printed].pending; r.printed++ {
		if e := r.entries[r.printed]; e.file == nil {
			r.print(e.note)
		} else {
			r.printFile(e.file)
		}
	}
}

func (r *report) printFile(f *review.File) {
	facts, findings := f.Facts(), f.Findings
	if facts == "" { // the reason is all there is to say
		facts, findings = findings[0].Message, findings[1:]
	}
	for i, line := range strings.Split(facts, service.Continuation) {
		r.print(fmt.Sprintf("%s: %s: %s%s", f.Path, f.Verdict, strings.Repeat("  ", min(i, 1)), line))
	}
	for _, finding := range findings {
		r.printFinding(f, finding)
	}
}

func (r *report) printFinding(f *review.File, finding review.Finding) {
	r.print(fmt.Sprintf("%s: %s:   %s: %s", f.Path, f.Verdict, finding.Code, finding.Message))
}

func (r *report) print(line string) {
	_, _ = fmt.Fprintln(r.out, service.Printable(line)) // nobody is left to tell
}

// finish prints the rest, and returns the count of the verdicts.
func (r *report) finish() (review.Tally, error) {
	files, notes := []*review.File{}, []string{}
	for _, e := range r.entries {
		e.pending = false
		if e.file == nil {
			notes = append(notes, e.note)
		} else {
			files = append(files, e.file)
		}
	}
	tally := review.Count(files)
	if !r.json {
		r.flush()
		r.print(fmt.Sprintf("%s: %v", review.Counted(len(files), "file"), tally))
		return tally, nil
	}
	encoder := json.NewEncoder(r.out)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	songs := append([]song{}, r.listed...)
	return tally, encoder.Encode(map[string]any{"files": files, "notes": notes, "songs": songs, "summary": tally})
}
