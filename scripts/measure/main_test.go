package main

import (
	"slices"
	"testing"

	"github.com/fxdemo/fxdemo/internal/testkit"
)

func TestNamesChooseGroupsAndCases(t *testing.T) {
	chosen, err := choose(groups(), []string{"release", "3d:cube", "a drift"})
	testkit.Must(t, err)
	var got []string
	for _, g := range chosen {
		for _, c := range g.cases {
			got = append(got, g.name+"/"+c.name)
		}
	}
	if want := []string{"moves/3d:cube", "release/a wipe", "release/a drift"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	_, err = choose(groups(), []string{"moves", "3d:cub"})
	testkit.WantError(t, err, `"3d:cub"`)
}
