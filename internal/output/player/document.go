package player

import (
	"context"
	"fmt"
	"image"
	"maps"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/media/picture"
	"github.com/fxdemo/fxdemo/internal/output/dialog"
	"github.com/fxdemo/fxdemo/internal/session"
	"github.com/fxdemo/fxdemo/internal/show"
	"github.com/fxdemo/fxdemo/internal/value/setting"
)

// The studio's whole state is a command: its session's flags, and the live layer over them. This file changes it.

// mostUndone bounds the history.
const mostUndone = 500

// A version is the command as it once was.
type version struct {
	command *options.Options // with the layer over it
	live    options.Layer
	show    int // which of the window's it was
}

type history struct {
	past, future []version
	shows        int // how many the window has had
	gesture      int // that made the last change
}

var sides = [2]options.Well{options.FromWell, options.ToWell}

func (p *player) attended() bool { return !p.status.Settings.Unattended() }

func (p *player) isFade() bool { return p.status.Choice.Name != "" && !p.status.Choosing }

func (p *player) version() version { return version{p.session.Flags(), p.session.Changed(), p.shows} }

func (p *player) remember(v version) {
	p.past, p.future = append(p.past[max(0, len(p.past)-mostUndone):], v), nil
}

// set changes some settings. All that one drag or one held key does is undone together.
func (p *player) set(changes options.Layer) bool {
	before := p.version()
	done := p.do(show.Command{Verb: show.Set, Settings: changes})
	if done && p.gesture != p.ui.Gesture && !p.status.Choosing && !maps.Equal(before.live, p.session.Changed()) {
		p.gesture = p.ui.Gesture
		p.remember(before)
	}
	return done
}

func (p *player) undo(redo bool) {
	from, to := &p.past, &p.future
	if redo {
		from, to = to, from
	}
	if len(*from) == 0 || p.loading() {
		return
	}
	last, now := (*from)[len(*from)-1], p.version()
	done := func() { *from, *to = (*from)[:len(*from)-1], append(*to, now) }
	if last.show != p.shows {
		p.load(func() opening { return ready(last.command.Reopened()) }, done)
		return
	}
	changes := options.Layer{}
	for name := range now.live {
		changes[name] = ""
	}
	maps.Copy(changes, last.live)
	if p.do(show.Command{Verb: show.Set, Settings: changes}) {
		done()
	}
}

// An opening works out a command, perhaps from the disk.
type opening func(context.Context) (*options.Options, error)

func ready(o *options.Options) opening {
	return func(context.Context) (*options.Options, error) { return o, nil }
}

// load opens another command in the background, and gives it the window if all goes well. If done is nil, that
// can be undone. A gallery only lies over the show, from which it was opened to choose a transition.
func (p *player) load(prepare func() opening, done func()) {
	p.enqueue(func() task {
		command, fit := prepare(), p.fitter()
		return func(ctx context.Context) (func(), error) {
			o, err := command(ctx)
			if err != nil {
				return nil, err
			}
			s, err := p.Open(ctx, o, fit)
			if err == nil && s.Status().Empty {
				s.Close()
				err = fmt.Errorf("%s: there are no pictures in it that can be played", o.Paths[0])
			}
			return func() { p.adopt(s, done) }, err
		}
	})
}

func (p *player) adopt(s *session.Session, done func()) {
	if p.status.Settings.Window.Chooser {
		p.comeBack()
	}
	switch {
	case done != nil:
		done()
	case !s.Status().Choosing && !p.status.Choosing:
		p.remember(p.version())
	}
	if s.Status().Choosing || p.status.Choosing {
		p.beneath = append(p.beneath, p.session)
	} else {
		p.session.Close()
	}
	p.looping = p.looping || !p.isFade() && s.Status().Settings.Window.Studio
	s.Start(p.now)
	p.switchTo(s)
	p.open, p.touched = !p.status.Choosing, true
}

// fitter returns what sizes a new show's stage as it will be wanted, so that it is built only once.
func (p *player) fitter() func(*options.Options) image.Point {
	em, window := emOf(p.screen), image.Rectangle{Max: p.screen.Size}
	return func(o *options.Options) image.Point {
		switch {
		case o.Window.Chooser:
			room, _ := chooserLayout(window, em)
			return room.Size()
		case o.Window.Studio:
			room, _, _ := studioLayout(window, em)
			return picture.Centred(o.Stage.Own(), room).Size()
		}
		return picture.Shrunk(o.Stage.Own(), window.Size())
	}
}

// command returns that of the show which is being worked on, be it under the chooser.
func (p *player) command() *options.Options {
	if p.status.Settings.Window.Chooser {
		return p.beneath[len(p.beneath)-1].Flags()
	}
	return p.session.Flags()
}

// take opens some paths, or a transition's text.
func (p *player) take(paths []string, well options.Well) {
	p.load(func() opening {
		playing := p.command()
		return func(ctx context.Context) (*options.Options, error) { return playing.WithPaths(ctx, paths, well) }
	}, nil)
}

func (p *player) swap() {
	p.load(func() opening {
		if !p.isFade() { // an earlier drop has changed that
			return ready(p.command().Reopened())
		}
		return ready(p.command().Swapped())
	}, nil)
}

// A target is a part of the window that has its own use for a drop.
type target struct {
	area image.Rectangle
	take func(paths []string)
}

func (p *player) drop(d Drop) {
	paths := append(d.Paths, pathsIn(d.Text)...) //nolint:gocritic // the event is ours
	switch i := slices.IndexFunc(p.targets, func(t target) bool { return d.At.In(t.area) }); {
	case !p.attended():
	case len(paths) == 0:
		p.say("There is no path in that")
	case i >= 0 && p.prompt == nil:
		p.targets[i].take(paths)
	default:
		p.prompt = nil
		p.take(paths, options.Anywhere)
	}
}

// pathsIn reads a path from each line, as file managers and terminals put them on the clipboard.
func pathsIn(text string) (paths []string) {
	hasURIs := strings.Contains(text, "file://")
	for line := range strings.Lines(text) {
		line = strings.Trim(strings.TrimSpace(line), `"'`)
		if uri, err := url.Parse(line); err == nil && uri.Scheme == "file" {
			if line = uri.Path; filepath.VolumeName(strings.TrimPrefix(line, "/")) != "" {
				line = line[1:]
			}
		} else if hasURIs { // such as GNOME's word for the action
			continue
		}
		if strings.HasPrefix(line, "~/") {
			line = setting.Beside("", line)
		}
		if line != "" {
			paths = append(paths, line)
		}
	}
	return paths
}

func (p *player) askFor(well options.Well) {
	request := dialog.Request{Kind: dialog.OneFile, Title: "Choose " + string(well), Suggestion: p.folder()}
	if well == options.Anywhere {
		request.Kind, request.Title = dialog.Files, "Open pictures, a transition, a model or a song"
	}
	p.ask(request, func(paths []string, _ bool) { p.take(paths, well) })
}

// folder returns where the user's pictures are, with a separator at its end.
func (p *player) folder() string {
	name, _ := os.Getwd()
	for _, path := range p.command().Paths {
		if !slices.Contains(options.SamplePictures, path) {
			name, _ = filepath.Abs(filepath.Dir(path))
		}
	}
	return strings.TrimSuffix(name, string(filepath.Separator)) + string(filepath.Separator)
}

// browseFolder goes to another transition of the same folder, at the same moment.
func (p *player) browseFolder(steps int) {
	p.enqueue(func() task {
		s, settings, isFade := p.session, p.status.Settings, p.isFade()
		return func(ctx context.Context) (func(), error) {
			if !isFade {
				return func() {}, nil
			}
			spec, place, err := show.Neighbour(ctx, settings, steps)
			return func() {
				if s == p.session && p.set(options.Layer{"schema": spec.String()}) {
					p.say(place)
				}
			}, err
		}
	})
}

// printCommandIfWanted gives the command that opens paused on this very picture,
// or with -o added writes it. It waits for the show to match the options, since
// another law counts other frames.
func (p *player) printCommandIfWanted() {
	if !p.commandWanted || p.status.Busy {
		return
	}
	p.commandWanted = false
	t, size := p.status.T, p.status.View.Tile.Size()
	var extra []string
	if p.status.Settings.Stage.Size == (image.Point{}) {
		extra = []string{"-size", fmt.Sprintf("%dx%d", size.X, size.Y)}
	}
	switch step := p.status.Steps.Step(t); {
	case p.status.Circular: // its course depends on more than the time
	case p.status.Steps.Start(step) == t:
		extra = append(extra, "-frame", strconv.FormatInt(step, 10))
	default:
		extra = append(extra, "-at", strconv.FormatFloat(t.Seconds(), 'f', 9, 64)+"s")
	}
	p.handOver(options.CommandLine(p.session.Flags().Args(extra...)))
}

// handOver prints, copies and shows a line.
func (p *player) handOver(line string) {
	p.running.Go(func() { fmt.Println(line) }) // nobody may be reading
	p.window.Copy(line)
	p.say(line)
}
