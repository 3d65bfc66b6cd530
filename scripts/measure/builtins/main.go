// Builtins prints the CPU microseconds that each built-in schema named takes at
// 4K, the better of two tries. It uses only released names, so that scripts/bench
// can also build it against an earlier release.
package main

import (
	"fmt"
	"log"
	"os"
	"runtime/debug"
	"syscall"

	"github.com/fxdemo/fxdemo/sdlfade"
)

func main() {
	for _, name := range os.Args[1:] {
		fmt.Println(name, min(cost(name), cost(name)))
	}
}

func cost(name string) int64 {
	debug.FreeOSMemory() // so that each try pays for its own pages
	var before, after syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &before) // it fails only for wrong arguments
	if _, err := sdlfade.Builtin(name, 3840, 2160); err != nil {
		log.Fatal(err)
	}
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &after)
	return (after.Utime.Nano() + after.Stime.Nano() - before.Utime.Nano() - before.Stime.Nano()) / 1000
}
