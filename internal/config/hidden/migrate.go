package hidden

import (
	"slices"

	"github.com/fxdemo/fxdemo/internal/config/state"
)

// migrate takes over the paths that earlier releases kept with each show's
// settings. Match learns their content when it first meets them.
func (l *List) migrate(store *state.Store) {
	for _, name := range store.Names("changes-*.json") {
		changes := state.Load[state.Changes](store, name)
		paths := changes.Get().Hidden
		if len(paths) == 0 {
			continue
		}
		err := l.file.ChangeAnyway(func(saved *[]identity) {
			for _, path := range paths {
				if picture := (identity{Path: path}); !slices.ContainsFunc(*saved, picture.is) {
					*saved = append(*saved, picture)
				}
			}
		})
		if err == nil {
			_ = changes.Change(func(c *state.Changes) { c.Hidden = nil }) // or else the next run will
		}
	}
}
