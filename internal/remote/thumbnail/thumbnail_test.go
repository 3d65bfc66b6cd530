package thumbnail

import (
	"bytes"
	"image"
	"image/draw"
	"image/jpeg"
	"testing"

	"github.com/fxdemo/fxdemo/internal/testkit"
)

func TestAThumbnailIsThePicturesMiddle(t *testing.T) {
	for _, height := range []int{100, 1200} { // the second is vips's
		img := testkit.Flat(3*height, height, testkit.Red)
		draw.Draw(img, image.Rect(height*9/10, 0, height*21/10, height), image.NewUniform(testkit.Blue),
			image.Point{}, draw.Src)
		content := testkit.PNG(t, img)
		made, err := Make(t.Context(), testkit.Write(t, t.TempDir(), "a[1].png", content), Picture)
		testkit.Must(t, err)
		small, err := jpeg.Decode(bytes.NewReader(made))
		testkit.Must(t, err)
		if gap, _ := testkit.Difference(small, testkit.Flat(Side, Side, testkit.Blue)); gap > 3 {
			t.Errorf("%d high: it is %d from blue", height, gap)
		}
		_, err = Make(t.Context(), testkit.Write(t, t.TempDir(), "half.png", content[:len(content)/2]), Picture)
		testkit.WantError(t, err, "half.png")
	}
}
