// Measure times fxdemo beside ffmpeg and MLT, and prints the table in
// docs/performance.md. scripts/bench installs the peers and runs it.
package main

import (
	"fmt"
	"log"
	"os"
	"slices"
	"time"
)

// Every case runs once in each round, so that a noisy machine slows all alike.
const rounds = 5

// A trial returns what one frame cost.
type trial func() time.Duration

// A row is a case, and the target that it is held to.
type row struct {
	name    string
	run     trial
	against []target
}

type target struct {
	row  string
	most float64
}

func main() {
	log.SetFlags(0)
	if len(os.Args) == 2 {
		fmt.Println(int64(alone[os.Args[1]](newStage())()))
		return
	}
	folder := must(os.MkdirTemp("", "fxdemo-measure-"))
	defer os.RemoveAll(folder)
	rows := table(folder)
	costs := map[string][]time.Duration{}
	for round := range rounds {
		log.Printf("round %d of %d", round+1, rounds)
		for _, r := range rows {
			costs[r.name] = append(costs[r.name], r.run())
		}
	}
	median := func(name string) float64 { return slices.Sorted(slices.Values(costs[name]))[rounds/2].Seconds() * 1000 }

	fmt.Println("| Case | ms a frame | Ratio | Target |\n|---|--:|---|---|")
	for _, r := range rows {
		var ratios, verdicts string
		for i, t := range r.against {
			ratio, verdict := median(r.name)/median(t.row), "met"
			if ratio > t.most {
				verdict = "**missed**"
			}
			if i > 0 {
				ratios, verdicts = ratios+"; ", verdicts+"; "
			}
			ratios += fmt.Sprintf("%.3f × %s", ratio, t.row)
			verdicts += fmt.Sprintf("%.2g, %s", t.most, verdict)
		}
		fmt.Printf("| %s | %.2f | %s | %s |\n", r.name, median(r.name), ratios, verdicts)
	}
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
