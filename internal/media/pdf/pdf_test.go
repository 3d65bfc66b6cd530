package pdf

import (
	"bytes"
	"context"
	"image"
	"image/color"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/fxdemo/fxdemo/internal/host/transient"
	"github.com/fxdemo/fxdemo/internal/testkit"
)

var stage = image.Pt(640, 360)

func TestAPageIsContainedOnItsBordersColour(t *testing.T) {
	// A blue page with a red square in its bottom left corner, which touches the border.
	const content = "0 0 1 rg 0 0 400 300 re f 1 0 0 rg 0 0 100 100 re f"
	for keys, want := range map[string]image.Rectangle{
		"":                       image.Rect(80, 240, 200, 360),
		"/Rotate 90":             image.Rect(185, 0, 275, 90),
		"/Rotate 180":            image.Rect(440, 0, 560, 120),
		"/CropBox [0 0 300 300]": image.Rect(140, 240, 260, 360),
	} {
		second := testkit.Page{Keys: "/MediaBox [0 0 400 300] " + keys, Content: content}
		t.Chdir(t.TempDir())
		path := testkit.Write(t, ".", "-v.pdf", testkit.PDF(t, testkit.FlatPage(testkit.Green), second))
		img, err := pictureOf(t.Context(), path, 2, stage)
		testkit.Must(t, err)
		wrong := 0
		for y := range stage.Y {
			for x := range stage.X {
				at, c := image.Pt(x, y), img.RGBAAt(x, y)
				if at.In(want.Inset(1)) && c != testkit.Red || !at.In(want.Inset(-1)) && c != testkit.Blue {
					wrong++
				}
			}
		}
		if pages, err := Pages(t.Context(), path); wrong > 0 || pages != 2 {
			t.Errorf("with %q, %d pixels are wrong, and it has %d pages: %v", keys, wrong, pages, err)
		}
	}
}

func TestATinyPageIsSharpOnALargeStage(t *testing.T) {
	page := testkit.Page{Keys: "/MediaBox [0 0 16 9]", Content: "0 0 8 9 re f"}
	img, err := pictureOf(t.Context(), testkit.Write(t, t.TempDir(), "a.pdf", testkit.PDF(t, page)), 1, stage)
	testkit.Must(t, err)
	across := []color.RGBA{img.RGBAAt(318, 99), img.RGBAAt(321, 99)}
	if !slices.Equal(across, []color.RGBA{testkit.Black, testkit.White}) {
		t.Errorf("the edge goes %v", across)
	}
}

func TestABadFileSaysWhy(t *testing.T) {
	page := testkit.FlatPage(testkit.Red)
	good := testkit.PDF(t, page)
	hash := "<" + strings.Repeat("ab", 32) + ">"
	lock := "/ID [<00> <00>] /Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O " + hash + " /U " + hash + " >> /Root"
	for reason, content := range map[string][]byte{
		"is empty":                   nil,
		"not a PDF":                  []byte("<html>"),
		"truncated PDF":              good[:len(good)-30],
		"damaged PDF":                []byte("%PDF-1.4\nnothing\n%%EOF"),
		"locked":                     bytes.Replace(good, []byte("/Root"), []byte(lock), 1),
		"501 pages, and the limit i": testkit.PDF(t, slices.Repeat([]testkit.Page{page}, MostPages+1)...),
	} {
		path := testkit.Write(t, t.TempDir(), "a.pdf", content)
		_, err := pictureOf(t.Context(), path, 1, stage)
		testkit.WantError(t, err, reason)
		testkit.WantError(t, err, path)
	}
}

func TestAnEndlessPageIsGivenUpForGood(t *testing.T) {
	defer func(limit time.Duration) { timeLimits["pdftoppm"] = limit }(timeLimits["pdftoppm"])
	timeLimits["pdftoppm"] = 300 * time.Millisecond
	page := testkit.Page{Keys: "/MediaBox [0 0 400 300]", Content: strings.Repeat("0 0 m 400 9 l 9 300 l f\n", 200_000)}
	_, err := pictureOf(t.Context(), testkit.Write(t, t.TempDir(), "a.pdf", testkit.PDF(t, page)), 1, image.Pt(4000, 3000))
	if testkit.WantError(t, err, "takes more than 300ms"); transient.Is(err) {
		t.Error("it would be tried again")
	}
}

func TestAPageThatHasGoneDoesNotCondemnTheFile(t *testing.T) {
	path := testkit.Write(t, t.TempDir(), "a.pdf", testkit.PDF(t, testkit.FlatPage(testkit.Red)))
	if _, err := pictureOf(t.Context(), path, 2, stage); !transient.Is(err) {
		t.Errorf("got %v", err)
	}
}

func TestItNamesTheMissingPackage(t *testing.T) {
	path := testkit.Write(t, t.TempDir(), "a.pdf", testkit.PDF(t, testkit.FlatPage(testkit.Red)))
	t.Setenv("PATH", t.TempDir())
	_, err := Pages(t.Context(), path)
	testkit.WantError(t, err, "apt install poppler-utils")
}

func pictureOf(ctx context.Context, path string, page int, stage image.Point) (*image.RGBA, error) {
	p, err := Read(ctx, path, page, stage)
	return p.Picture, err
}
