// Frei0r is every transition as a frei0r mixer, for the video editors that are built
// on MLT. It needs a C compiler, but neither SDL nor frei0r's header:
//
//	go build -buildmode=c-shared -o fxdemo.so ./cmd/frei0r
//
// Parameter 0 is the position, from 0 to 1, and parameter 1 is the transition's text.
package main

func main() {}
