//go:build unix

package main

import "github.com/fxdemo/fxdemo/internal/config/options"

// prepare returns what main is to run.
func prepare() func() error { return func() error { return run(options.Typed()) } }
