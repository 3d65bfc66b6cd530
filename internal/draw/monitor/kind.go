// Package monitor shows a VGA screen on a stage of any size.
package monitor

// A Kind is a way to show the screen.
type Kind string

// The kinds.
const (
	None  Kind = "none"
	Sharp Kind = "vga"
	Tube  Kind = "crt"
)
