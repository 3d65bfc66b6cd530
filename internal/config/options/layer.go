package options

import (
	"fmt"
	"maps"
	"slices"
)

// A Layer is settings as they were given, to be laid over others when needed. It is never changed in place.
type Layer map[string]string

// With returns the layer after some changes, of which an empty one lifts its setting.
func (l Layer) With(changes Layer) Layer {
	changed := Layer{}
	maps.Copy(changed, l)
	maps.Copy(changed, changes)
	maps.DeleteFunc(changed, func(_, text string) bool { return text == "" })
	return changed
}

// Visible returns the layer without what cannot be seen, so that a change of volume draws nothing again.
func (l Layer) Visible() Layer { return l.With(Layer{"volume": ""}) }

// WithLayer returns o with a layer over it, if the result can be drawn.
func (o *Options) WithLayer(layer Layer) (*Options, error) {
	changed := o.Clone()
	changed.beneath = o
	for _, name := range slices.Sorted(maps.Keys(layer)) {
		if err := changed.Set(name, layer[name]); err != nil {
			return o, fmt.Errorf("%s %w", name, err)
		}
	}
	if err := changed.Agree(); err != nil {
		return o, err
	}
	return changed, nil
}

// Fitting returns the settings of a layer that can lie over o, and says why each other cannot.
func (o *Options) Fitting(layer Layer) (fitting Layer, dropped []error) {
	if _, err := o.WithLayer(layer); err == nil {
		return layer, nil
	}
	for _, name := range slices.Sorted(maps.Keys(layer)) {
		tried := fitting.With(Layer{name: layer[name]})
		if _, err := o.WithLayer(tried); err != nil {
			dropped = append(dropped, fmt.Errorf("%s = %s is left out: %w", name, layer[name], err))
		} else {
			fitting = tried
		}
	}
	return fitting, dropped
}

// Under returns o with as much of a layer over it as fits, or o itself if the layer is empty.
func (o *Options) Under(layer Layer) *Options {
	if len(layer) == 0 {
		return o
	}
	changed, err := o.WithLayer(layer)
	if err != nil {
		fitting, _ := o.Fitting(layer)
		changed, _ = o.WithLayer(fitting)
	}
	return changed
}

// KeepScreen gives o the values that first has for the settings that are read only at start. It names those
// that differed.
func (o *Options) KeepScreen(first *Options) (differed []string) {
	for _, option := range o.All() {
		if !option.Use.Has(AtStart) {
			continue
		}
		if o.Get(option.Name) != first.Get(option.Name) {
			differed = append(differed, option.Name)
		}
		o.given[option.Name] = first.given[option.Name]
	}
	o.Stage, o.Window, o.sync, o.Show.Resume = first.Stage, first.Window, first.sync, first.Show.Resume
	o.resolve()
	return differed
}
