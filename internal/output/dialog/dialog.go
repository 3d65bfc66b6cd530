// Package dialog asks for files, and tells of errors, with the system's own dialogs.
package dialog

import (
	"context"
	"errors"
	"fmt"

	"github.com/ncruces/zenity"
)

// ErrNone is returned where the system has no dialog to give.
var ErrNone = errors.New("there is no file dialog")

// A Kind is what a dialog is for.
type Kind int

// The kinds.
const (
	OneFile Kind = iota
	Files
	Folder
	NewFile // it asks before it gives one that exists
)

// A Request is what to ask.
type Request struct {
	Kind       Kind
	Title      string
	Suggestion string // a path, or a folder that ends in a separator
}

// Ask returns the paths that the user chooses, which are none if they cancel.
func Ask(ctx context.Context, r Request) (paths []string, err error) {
	if !zenity.IsAvailable() {
		return nil, ErrNone
	}
	defer ownThread()()
	path, how := "", []zenity.Option{zenity.Context(ctx), zenity.Title(r.Title), zenity.Filename(r.Suggestion)}
	switch r.Kind {
	case OneFile:
		path, err = zenity.SelectFile(how...)
	case Files:
		paths, err = zenity.SelectFileMultiple(how...)
	case Folder:
		path, err = zenity.SelectFile(append(how, zenity.Directory())...)
	case NewFile:
		path, err = zenity.SelectFileSave(append(how, zenity.ConfirmOverwrite())...)
	}
	switch {
	case errors.Is(err, zenity.ErrCanceled) || ctx.Err() != nil:
		return nil, nil
	case err != nil:
		return nil, fmt.Errorf("%w: %w", ErrNone, err)
	case path != "":
		paths = []string{path}
	}
	return paths, nil
}

// Alert shows an error until it is dismissed.
func Alert(ctx context.Context, message string) {
	_ = zenity.Error(message, zenity.Context(ctx), zenity.Title("fxdemo")) // there is nowhere else to say it
}

// Choose returns the choice that the user makes, or "".
func Choose(ctx context.Context, question string, choices []string) string {
	choice, _ := zenity.List(question, choices, zenity.Context(ctx), zenity.Title("fxdemo"), zenity.DisallowEmpty())
	return choice
}
