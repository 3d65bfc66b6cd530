//go:build wine

package testkit

import _ "unsafe" // for go:linkname

// Wine 8.0 answers os.RemoveAll's first way in words that do not make Go try its second, so t.TempDir would fail.
// This needs -ldflags=-checklinkname=0.
//
//go:linkname deleteAsOfOld internal/syscall/windows.TestDeleteatFallback
var deleteAsOfOld bool

func init() { deleteAsOfOld = true }
