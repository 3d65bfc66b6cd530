//go:build unix

// Dark watches an Xvfb frame buffer 500 times a second, and prints a line each
// time that the screen goes dark. scripts/soak runs it.
package main

import (
	"encoding/binary"
	"fmt"
	"log"
	"os"
	"time"

	"golang.org/x/sys/unix"
)

func main() {
	file, err := os.Open(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	info, err := file.Stat()
	if err != nil {
		log.Fatal(err)
	}
	xwd, err := unix.Mmap(int(file.Fd()), 0, int(info.Size()), unix.PROT_READ, unix.MAP_SHARED)
	if err != nil {
		log.Fatal(err)
	}
	const headerSize, colours = 0, 19 // fields of an XWD header
	field := func(index int) int { return int(binary.BigEndian.Uint32(xwd[4*index:])) }
	pixels, wasLit := xwd[field(headerSize)+12*field(colours):], false
	for now := range time.Tick(2 * time.Millisecond) {
		lit := isLit(pixels)
		if wasLit && !lit {
			fmt.Println(now.Format(time.StampMilli))
		}
		wasLit = lit
	}
}

func isLit(pixels []byte) bool {
	for ; len(pixels) >= 4; pixels = pixels[4:] {
		if max(pixels[0], pixels[1], pixels[2]) > 40 {
			return true
		}
	}
	return false
}
