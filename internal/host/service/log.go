package service

import (
	"fmt"
	"io"
	"strings"
	"time"
	"unicode"
)

// An outbox delivers messages in the background, so that a reader who has
// stopped reading stops nothing else. When it is full it drops them.
type outbox struct {
	messages chan string
	flushed  chan struct{}
}

func newOutbox(room int, deliver func(string)) *outbox {
	o := &outbox{make(chan string, room), make(chan struct{}, 1)}
	go func() {
		for message := range o.messages {
			if message == "" {
				o.flushed <- struct{}{}
			} else {
				deliver(message)
			}
		}
	}()
	return o
}

func (o *outbox) post(message string) bool {
	select {
	case o.messages <- message:
		return true
	default:
		return false
	}
}

// flush waits a moment for what was posted to be delivered. It may be called once.
func (o *outbox) flush() {
	late := time.After(time.Second)
	select {
	case o.messages <- "":
		select {
		case <-o.flushed:
		case <-late:
		}
	case <-late:
	}
}

// Continuation starts another line of the same message, such as a shader's own. Being indented, it cannot pass
// for another message.
const Continuation = "\n    "

// A Log is the output of a log.Logger. It keeps each message on one line or its continuations, whatever a file
// is called, and never waits.
type Log struct {
	outbox  *outbox
	dropped int
}

// NewLog returns a log that writes to w.
func NewLog(w io.Writer) *Log {
	write := func(line string) { _, _ = io.WriteString(w, line) } // there is nowhere to complain
	return &Log{outbox: newOutbox(1000, write)}
}

func (l *Log) Write(message []byte) (int, error) {
	parts := strings.Split(strings.TrimSuffix(string(message), "\n"), Continuation)
	for i := range parts {
		parts[i] = Printable(parts[i])
	}
	line := strings.Join(parts, Continuation) + "\n"
	if l.dropped > 0 {
		line = fmt.Sprintf("fxdemo: %d lines were lost while the log was not read\n", l.dropped) + line
	}
	if l.dropped++; l.outbox.post(line) {
		l.dropped = 0
	}
	return len(message), nil
}

// Flush is to be called before the program ends.
func (l *Log) Flush() { l.outbox.flush() }

// Printable returns text with a question mark for each control character.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return '?'
		}
		return r
	}, text)
}
