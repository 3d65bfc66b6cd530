// Measure times fxdemo at 1080p beside its peers, and prints the tables of
// docs/performance.md. scripts/bench installs the peers and runs it.
//
//	go run ./scripts/measure [-rounds N] [-list] [GROUP|CASE...]
//
// It fails if a case misses 60 Hz, or falls behind a peer that it is held to. To add
// cases, add a row to groups.go.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"slices"
	"strings"
	"time"
)

// A cost is that of one frame. A peer's has no wall time.
type cost struct{ cpu, wall time.Duration }

// A trial draws its frames once, and returns what each cost.
type trial func() cost

// A bench is something to time: one of our cases, or a peer.
type bench struct {
	name string
	open func() trial // called only if it is to run

	peer  *bench
	heavy bool    // it is not built in, and need not keep 60 Hz
	limit float64 // the most CPU time that it may take, as a multiple of its peer's; 0 is any
}

// A group is the cases of one table.
type group struct {
	name  string
	cases []bench
}

// folder holds the peers' files, and is where they run.
var folder string

func main() {
	log.SetFlags(0)
	rounds := flag.Int("rounds", 5, "how often each case runs")
	list := flag.Bool("list", false, "list the groups and cases")
	flag.Parse()
	chosen, err := choose(groups(), flag.Args())
	if err != nil {
		log.Fatal(err)
	}
	if *list {
		for _, g := range chosen {
			for _, c := range g.cases {
				fmt.Printf("%s\t%s\n", g.name, c.name)
			}
		}
		return
	}
	if faults := run(chosen, max(1, *rounds)); len(faults) > 0 {
		log.Fatal(strings.Join(faults, "\n"))
	}
}

// choose returns the groups and the cases that are named, or all if none is.
func choose(all []group, names []string) (chosen []group, _ error) {
	unknown := slices.Clone(names)
	named := func(name string) bool {
		unknown = slices.DeleteFunc(unknown, func(other string) bool { return other == name })
		return len(names) == 0 || slices.Contains(names, name)
	}
	for _, g := range all {
		whole := named(g.name)
		g.cases = slices.DeleteFunc(g.cases, func(c bench) bool { return !named(c.name) && !whole })
		if len(g.cases) > 0 {
			chosen = append(chosen, g)
		}
	}
	if len(unknown) > 0 {
		return nil, fmt.Errorf("no group or case is called %q: -list gives the names", unknown[0])
	}
	return chosen, nil
}

// run prints a table for each group, and returns what does not hold.
func run(groups []group, rounds int) (faults []string) {
	folder = must(os.MkdirTemp("", "fxdemo-measure-"))
	defer os.RemoveAll(folder)
	for _, g := range groups {
		costs := g.measure(rounds)
		fmt.Printf("| %s | CPU ms | Wall ms | Peer | Its CPU ms |\n|---|--:|--:|---|--:|\n", g.name)
		for _, c := range g.cases {
			ours, peerName, peers := costs[c.name], "", cost{}
			if c.peer != nil {
				peerName, peers = c.peer.name, costs[c.peer.name]
			}
			fmt.Printf("| `%s` | %s | %s | %s | %s |\n", c.name, ms(ours.cpu), ms(ours.wall), peerName, ms(peers.cpu))
			if ours.wall > refresh && !c.heavy {
				faults = append(faults, c.name+" misses 60 Hz")
			}
			if c.limit > 0 && float64(ours.cpu) > c.limit*float64(peers.cpu) {
				faults = append(faults, c.name+" is behind "+peerName)
			}
		}
		fmt.Println()
	}
	return faults
}

// measure returns the median cost of each case and peer, by name. All run once in each
// round, so that a noisy machine slows them alike.
func (g group) measure(rounds int) map[string]cost {
	var names []string
	trials := map[string]trial{}
	for _, c := range g.cases {
		for _, b := range []*bench{&c, c.peer} {
			if b != nil && trials[b.name] == nil {
				names, trials[b.name] = append(names, b.name), b.open()
			}
		}
	}
	cpu, wall := map[string][]time.Duration{}, map[string][]time.Duration{}
	for range rounds {
		for _, name := range names {
			c := trials[name]()
			cpu[name], wall[name] = append(cpu[name], c.cpu), append(wall[name], c.wall)
		}
	}
	medians := map[string]cost{}
	for _, name := range names {
		slices.Sort(cpu[name])
		slices.Sort(wall[name])
		medians[name] = cost{cpu[name][rounds/2], wall[name][rounds/2]}
	}
	return medians
}

func ms(d time.Duration) string {
	if d == 0 {
		return ""
	}
	return fmt.Sprintf("%.2f", d.Seconds()*1000)
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		log.Panic(err)
	}
}
