package options

import (
	"fmt"
	"maps"
	"slices"
)

// Fitting returns the settings of a layer that can lie over o, and says why each other cannot.
func (o *Options) Fitting(layer Layer) (fitting Layer, dropped []error) {
	if _, err := o.WithLayer(layer); err == nil {
		return layer, nil
	}
	for _, name := range slices.Sorted(maps.Keys(layer)) {
		tried := fitting.With(name, layer[name])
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
