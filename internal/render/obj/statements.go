package obj

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// This file is the syntax that models and libraries share.

// longestLine has room for a face of a million corners.
const longestLine = 32 << 20

// readStatements splits a file into statements, joining continued lines. The
// rest is only valid during the call.
func readStatements(file io.Reader, do func(line int, keyword string, rest []byte) error) error {
	lines := bufio.NewScanner(transform.NewReader(file, unicode.BOMOverride(transform.Nop)))
	lines.Buffer(nil, longestLine)
	lines.Split(lineSplitter())
	var statement []byte
	number, first := 0, 1
	for more := true; more; {
		more = lines.Scan()
		number++
		statement = append(statement, bytes.TrimSpace(lines.Bytes())...)
		if errors.Is(lines.Err(), bufio.ErrTooLong) || len(statement) > longestLine {
			return fmt.Errorf("line %d: it is over %d MB long", first, longestLine>>20)
		}
		if more && bytes.HasSuffix(statement, []byte{'\\'}) && statement[0] != '#' {
			statement[len(statement)-1] = ' '
			continue
		}
		keyword, rest := cutField(statement)
		if err := do(first, strings.ToLower(string(keyword)), rest); err != nil {
			return fmt.Errorf("line %d: %w", first, err)
		}
		statement, first = statement[:0], number+1
	}
	return lines.Err()
}

// lineSplitter also ends a line at a lone CR, as the old Mac OS did. It searches a long line only once.
func lineSplitter() bufio.SplitFunc {
	searched := 0
	return func(data []byte, atEOF bool) (advance int, line []byte, err error) {
		end := len(data)
		if found := bytes.IndexAny(data[searched:], "\r\n"); found >= 0 {
			end = searched + found
		}
		if searched = end; len(data) == 0 || end+1 >= len(data) && !atEOF { // a CR may yet have its LF
			return 0, nil, nil
		}
		if searched, advance = 0, min(end+1, len(data)); bytes.HasPrefix(data[end:], []byte("\r\n")) {
			advance++
		}
		return advance, data[:end], nil
	}
}

func cutField(text []byte) (field, rest []byte) {
	for i, c := range text {
		if c <= ' ' {
			return text[:i], bytes.TrimSpace(text[i:])
		}
	}
	return text, nil
}

// uncommented is for statements that hold no name, since names may have a #.
func uncommented(text []byte) []byte {
	text, _, _ = bytes.Cut(text, []byte{'#'})
	return text
}

// readNumbers fills as much of into as the text has numbers for, which is at least least.
// With an error, it returns how many came before the mistake.
func readNumbers(into []float64, text []byte, least int) (count int, _ error) {
	for text = uncommented(text); len(text) > 0 && count < len(into); count++ {
		var field []byte
		field, text = cutField(text)
		n, err := readNumber(field)
		if err != nil {
			return count, err
		}
		into[count] = n
	}
	if count < least {
		return count, fmt.Errorf("it has %d numbers, and needs %d", count, least)
	}
	return count, nil
}

func readNumber(field []byte) (float64, error) {
	n, err := strconv.ParseFloat(string(field), 64)
	switch {
	case err != nil && bytes.ContainsRune(field, ','):
		return 0, fmt.Errorf("%.40q is not a number: decimals take a point, not a comma", field)
	case err != nil || !(math.Abs(n) < 1e30):
		return 0, fmt.Errorf("%.40q is not a number", field)
	}
	return n, nil
}
