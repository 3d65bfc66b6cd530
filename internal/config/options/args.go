package options

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Args returns arguments that draw the same frames as o, ending with extra. They say nothing of the window or
// of an output.
func (o *Options) Args(extra ...string) []string {
	var args []string
	if o.Mode != DemoMode {
		args = append(args, flagName(o.Mode))
	}
	for _, path := range o.Paths {
		if o.Mode != GalleryMode || !slices.Equal(o.Paths, SamplePictures) {
			args = append(args, asPath(path))
		}
	}
	if o.Mode == GalleryMode || o.Mode == FadeMode || o.Mode == StingerMode {
		for _, spec := range o.Slide.Transitions {
			if spec.Path() != "" {
				spec.Name = asPath(spec.Name)
			}
			args = append(args, spec.String())
		}
	}
	for _, option := range o.All() {
		switch value := option.Of(o); {
		case !o.inForce(option) || !option.AppliesTo(o.Mode):
		case option.Name == "MS" || option.Name == "SPEED":
			args = append(args, value.Get())
		case !o.given[option.Name] || !o.changesFrames(option):
		case option.Key() != option.Name:
			args = append(args, option.Key()+"="+value.Get())
		case value.All != nil:
			for _, one := range value.All() {
				args = append(args, "-"+option.Name, one)
			}
		case option.Arg != "":
			args = append(args, "-"+option.Name, value.Get())
		case value.Get() == "true":
			args = append(args, "-"+option.Name)
		case o.Mode == KioskMode, o.Mode == GalleryMode: // where it may override a playlist or a default
			args = append(args, "-"+option.Name+"=false")
		}
	}
	if o.Slide.Effect != nil && o.Slide.Effect.Moves() {
		args = append(args, "-for", o.Get("for"))
	}
	return append(args, extra...)
}

// changesFrames reports whether an option that was given still has a say in what is drawn.
func (o *Options) changesFrames(option *Option) bool {
	switch option.Name {
	case "music":
		return o.timedByMusic()
	case "music-start":
		return o.timedByMusic() && (len(o.Show.Music) > 0 || o.playsList())
	case "bpm":
		return o.Slide.NeedsBeats() || o.playsList()
	case "order":
		return !o.Show.Shuffle
	case "hold":
		return o.Slide.Beats == 0
	case "beats":
		return o.Slide.Beats > 0 || !o.given["hold"]
	}
	return option.Use.Has(Pictorial)
}

// Public returns what takes the user's own folders out of words that others will read. A path keeps only its last
// name, unless it is within the working folder. Others are those that its files have led to.
func (o *Options) Public(others ...string) *strings.Replacer {
	var folders, pairs []string
	here, _ := os.Getwd() // with none, every path loses its folders
	for _, path := range slices.Concat(o.Paths, o.Named(), o.Show.Music) {
		folders = append(folders, privateFolders(path, here)...)
	}
	for _, path := range slices.Sorted(slices.Values(others)) { // one within a named folder keeps that one's name
		if !slices.ContainsFunc(folders, func(folder string) bool { return strings.HasPrefix(path, folder) }) {
			folders = append(folders, privateFolders(path, here)...)
		}
	}
	slices.SortFunc(folders, func(a, b string) int { return cmp.Or(len(b)-len(a), cmp.Compare(a, b)) })
	for _, folder := range slices.Compact(folders) {
		pairs = append(pairs, folder, "", filepath.ToSlash(folder), "")
	}
	return strings.NewReplacer(pairs...)
}

// privateFolders returns the start of a path that others are not to see, as it was typed and once it is cleaned.
func privateFolders(path, here string) (folders []string) {
	clean := filepath.Clean(path)
	if typed, _ := filepath.Split(strings.TrimRight(path, `/\`)); clean != path && !filepath.IsLocal(path) {
		folders = append(folders, typed)
	}
	if below, err := filepath.Rel(here, path); err == nil && filepath.IsLocal(below) && below != "." {
		folders = append(folders, strings.TrimSuffix(clean, below)) // which Windows takes in any letter case
	} else if filepath.IsAbs(path) || !filepath.IsLocal(path) {
		folders = append(folders, filepath.Dir(clean)+string(filepath.Separator))
	}
	return slices.DeleteFunc(folders, func(folder string) bool { return len(folder) <= 2 })
}

// asPath keeps a file's name from being read as a flag or a setting.
func asPath(path string) string {
	if _, _, isSetting := cutSetting(path); isSetting || strings.HasPrefix(path, "-") {
		return "./" + path
	}
	return path
}

// PublicCommand returns the command that draws the same frames, for a page or a sheet that others will see.
func (o *Options) PublicCommand() string {
	args, public := o.Args(), o.Public()
	for i := range args {
		args[i] = public.Replace(args[i])
	}
	return CommandLine(args)
}
