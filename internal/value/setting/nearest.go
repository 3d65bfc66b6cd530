package setting

import "strings"

// Nearest returns the choice that a mistyped word was probably meant to be, or
// "" if none is near.
func Nearest(word string, choices []string) (nearest string) {
	word = strings.ToLower(word)
	least := 1 + min(3, max(1, len(word)/3))
	for _, choice := range choices {
		if len(word) > 2*len(choice)+least {
			continue // whatever its length, a word is refused quickly
		}
		if d := distance(word, strings.ToLower(choice)); d < least {
			nearest, least = choice, d
		}
	}
	return nearest
}

// distance counts the letters to add, drop, change or swap with a neighbour.
func distance(a, b string) int {
	d := make([][]int, len(a)+1)
	for i := range d {
		d[i] = make([]int, len(b)+1)
		for j := range d[i] {
			switch {
			case i == 0 || j == 0:
				d[i][j] = i + j
			case a[i-1] == b[j-1]:
				d[i][j] = d[i-1][j-1]
			case i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1]:
				d[i][j] = 1 + min(d[i-1][j], d[i][j-1], d[i-2][j-2])
			default:
				d[i][j] = 1 + min(d[i-1][j], d[i][j-1], d[i-1][j-1])
			}
		}
	}
	return d[len(a)][len(b)]
}
