package testkit

import (
	"fmt"
	"image/color"
	"os/exec"
	"testing"
)

// A Page is one of a PDF's: the keys of its dictionary, and the operators that draw it.
type Page struct{ Keys, Content string }

// FlatPage returns a page of 4:3 in one colour.
func FlatPage(c color.RGBA) Page {
	fill := fmt.Sprintf("%g %g %g rg 0 0 400 300 re f\n", float32(c.R)/255, float32(c.G)/255, float32(c.B)/255)
	return Page{"/MediaBox [0 0 400 300]", fill}
}

// PDF returns a document. It skips the test if nothing is installed that reads one.
func PDF(t testing.TB, pages ...Page) []byte {
	if _, err := exec.LookPath("pdftoppm"); err != nil {
		t.Skip("poppler is not installed: scripts/test installs it")
	}
	objects, kids := []string{"<< /Type /Catalog /Pages 2 0 R >>", ""}, ""
	for _, page := range pages {
		kids += fmt.Sprintf("%d 0 R ", len(objects)+1)
		objects = append(objects,
			fmt.Sprintf("<< /Type /Page /Parent 2 0 R /Contents %d 0 R %s >>", len(objects)+2, page.Keys),
			fmt.Sprintf("<< /Length %d >>\nstream\n%s\nendstream", len(page.Content), page.Content))
	}
	objects[1] = fmt.Sprintf("<< /Type /Pages /Count %d /Kids [%s] >>", len(pages), kids)
	file, table := []byte("%PDF-1.4\n"), fmt.Sprintf("xref\n0 %d\n0000000000 65535 f \n", len(objects)+1)
	for i, object := range objects {
		table += fmt.Sprintf("%010d 00000 n \n", len(file))
		file = fmt.Appendf(file, "%d 0 obj\n%s\nendobj\n", i+1, object)
	}
	const trailer = "%strailer\n<< /Size %d /Root 1 0 R >>\nstartxref\n%d\n%%%%EOF\n"
	return fmt.Appendf(file, trailer, table, len(objects)+1, len(file))
}
