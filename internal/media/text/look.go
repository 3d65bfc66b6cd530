package text

import (
	"cmp"
	"image"
	"image/color"

	"github.com/fxdemo/fxdemo/internal/compute/pixels"
)

// A Style is a way to set a title.
type Style string

// The styles.
const (
	OnPanel Style = "panel"
	Plain   Style = "plain"
	Chrome  Style = "chrome"
)

// A Place is where a title stands on the stage.
type Place string

// The places.
const (
	Top    Place = "top"
	Middle Place = "middle"
	Bottom Place = "bottom"
)

// A Look is how a title is set. What is zero is left to suit the scene.
type Look struct {
	Style  Style
	At     Place
	Colour color.RGBA
	// A title at the top keeps below a logo or a clock, and one at the bottom above a caption.
	Ceiling, Floor int
}

// safe returns the part of a stage that words keep within. A tall one may be a phone's, whose apps lay their own
// words over its top and bottom, and their buttons up its right side.
func safe(stage image.Point) image.Rectangle {
	if stage.Y > stage.X {
		return image.Rect(stage.X*6/100, stage.Y*13/100, stage.X*86/100, stage.Y*80/100)
	}
	return image.Rectangle{Max: stage}.Inset(Em(stage))
}

// room returns the largest block that may stand at a place, and the size of a stage that its type is to suit.
func (p Place) room(stage image.Point) (box image.Point, unit int) {
	box, unit = image.Pt(stage.X*78/100, stage.Y*54/100), min(stage.X, stage.Y)
	if p == Top || p == Bottom {
		box.Y = stage.Y * 30 / 100
		if stage.Y > stage.X {
			box.X = 2*safe(stage).Max.X - stage.X
		}
	}
	return box, unit
}

// top returns where a block of some height begins.
func (look Look) top(stage image.Point, height int) int {
	switch margin := min(stage.X, stage.Y) / 16; look.At {
	case Top:
		return max(safe(stage).Min.Y, cmp.Or(look.Ceiling, Em(stage))+margin)
	case Bottom:
		return min(safe(stage).Max.Y, cmp.Or(look.Floor, stage.Y-Em(stage))-margin) - height
	}
	return (stage.Y - height) * 48 / 100 // the very middle looks low
}

// EmOn is Em for words in a show, whose view may have few lines.
func EmOn(view pixels.View) int {
	const legible = 12 // lines
	if view.Lines > 0 {
		return max(Em(view.Stage), legible*view.Stage.Y/view.Lines)
	}
	return Em(view.Stage)
}

// Caption returns words on a panel, in the bottom left corner of an area of the stage.
func (f *Fonts) Caption(words string, view pixels.View, area image.Rectangle) *image.RGBA {
	size, room := EmOn(view), area.Inset(Em(view.Stage))
	if view.Stage.Y > view.Stage.X {
		size, room = max(size, view.Stage.X/18), room.Intersect(safe(view.Stage))
	}
	label := f.Label(words, size, image.Pt(room.Dx(), max(area.Dy()/3, 5*Em(view.Stage))))
	label.Rect = label.Rect.Add(image.Pt(room.Min.X, room.Max.Y-label.Rect.Dy()))
	return label
}
