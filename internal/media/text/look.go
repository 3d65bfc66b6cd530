package text

import "image/color"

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
}
