//go:build purego || !(amd64 || arm64)

// A package with an assembly file may declare functions that have no body. Here
// useSIMD is a constant false, so none is called, and they need no stubs.
