package options

import (
	"image"
	"strconv"
	"time"

	"github.com/fxdemo/fxdemo/internal/draw/transition"
	"github.com/fxdemo/fxdemo/internal/value/setting"
)

// A ProductName tells a product from the others, and is what users call it.
type ProductName string

// The names.
const (
	Video   ProductName = "Video"
	GIF     ProductName = "GIF"
	Still   ProductName = "Still"
	Sheet   ProductName = "Sheet"
	Map     ProductName = "Map"
	Stinger ProductName = "Stinger"
)

// A Product is something that the studio can export.
type Product struct {
	Name       ProductName
	Help       string
	Extensions []string // that it may have, the usual one first
	Encoded    bool     // it needs ffmpeg
}

// Products lists them.
var Products = []Product{
	{Video, "For sharing, or for an editor", []string{".mp4", ".webm", ".mkv"}, true},
	{GIF, "It loops, and has no sound", []string{".gif"}, false},
	{Still, "The picture at this moment", []string{".png", ".bmp"}, false},
	{Sheet, "Twelve moments on one page", []string{".png", ".bmp"}, false},
	{Map, "The schema in 16 bits, for Kdenlive or Shotcut", []string{".pgm", ".png"}, false},
	{Stinger, "TO sweeps in and out over nothing, for OBS", []string{".webm", ".mov"}, true},
}

// A Request for an export is what the user has chosen.
type Request struct {
	Product
	Path       string
	Size       image.Point
	At, Length time.Duration // a still's moment, and how much of an endless show
}

// Endless reports whether an export has to be told how long to be.
func (o *Options) Endless() bool { return o.Slide.Effect != nil && !o.Slide.Effect.Moves() }

// Lacks says why o has no such product, or is empty if it has.
func (o *Options) Lacks(p Product) (reason string) {
	switch {
	case (p.Name == Map || p.Name == Stinger) && o.Mode != FadeMode:
		return "Only one transition has this"
	case p.Name == Map && o.Slide.Transitions[0].OnlySchema().CheckMap() != nil:
		return "This transition is not a schema"
	}
	return ""
}

// Exporting returns the command that writes a product of o. It reads the disk.
func (o *Options) Exporting(r Request) (*Options, error) {
	out := []string{"-size", setting.Size(&r.Size).Get(), "-o", asPath(r.Path)}
	if r.Encoded {
		out = append(out, o.soundArgs(r.Name == Stinger)...)
	} else if o.Slide.Sound { // whose timing stays
		o = o.Clone()
		_ = o.Set("overlap", strconv.FormatBool(o.Slide.Overlaps()))
		o.Slide.Sound, o.given["sound"] = false, false
	}
	switch {
	case r.Name == Stinger:
		if o.Slide.Logo != "" {
			out = append(out, "-logo", o.Slide.Logo)
		}
		return Parse(append(out, "-stinger", asPath(o.Paths[1]), o.Preset().MapPaths(asPath).String(), o.Get("MS")))
	case r.Name == Map:
		return Parse(append(out, "-map", o.Preset().OnlySchema().MapPaths(asPath).String()))
	case r.Name == Still:
		out = append(out, "-at", r.At.String())
	case o.Endless():
		out = append(out, "-for", r.Length.String())
	}
	if r.Name == Sheet {
		out = append(out, "-sheet")
	}
	return Parse(o.Args(out...))
}

// soundArgs returns what a video needs beyond the Args. A stinger has the music alone.
func (o *Options) soundArgs(stinger bool) (args []string) {
	music := len(o.Show.Music) > 0
	if music && !o.timedByMusic() {
		for _, song := range o.Show.Music {
			args = append(args, "-music", song)
		}
		args = append(args, "-music-start", o.Get("music-start"))
	}
	if o.given["loudness"] && (music || o.playsList() || o.hearsClips() && !stinger) {
		args = append(args, "-loudness", o.Get("loudness"))
	}
	return args
}

// Preset returns a fade's transition with all that the flags and the law add to it, so that it looks the same
// wherever it is named.
func (o *Options) Preset() transition.Spec {
	spec := o.Slide.Resolve(o.Slide.Transitions[0])
	if spec.HasSchema() {
		spec = spec.WithDefault("softness", spec.Get("softness"))
	}
	return spec
}
