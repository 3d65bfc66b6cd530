package service

import (
	"context"
	"log"
	"os/exec"
	"strings"
	"time"
)

// powerLimit allows for HDMI-CEC, which takes seconds.
const powerLimit = 20 * time.Second

// Power runs a program with "off" or "on" each time that the screen's state is
// another, and with "on" when the states end. It returns after that.
func Power(program string, asleep <-chan bool) {
	was := false
	for now := range asleep {
		switch {
		case now && !was:
			switchPanel(program, "off")
		case was && !now:
			switchPanel(program, "on")
		}
		was = now
	}
	switchPanel(program, "on")
}

func switchPanel(program, word string) {
	ctx, cancel := context.WithTimeout(context.Background(), powerLimit)
	defer cancel()
	command := exec.CommandContext(ctx, program, word)
	said := new(lastWords)
	command.Stdout, command.Stderr, command.WaitDelay = said, said, time.Second
	endWithChildren(command)
	switch err := command.Run(); {
	case ctx.Err() != nil:
		log.Printf("%s %s: stopped after %v", program, word, powerLimit)
	case err != nil && (command.ProcessState == nil || !command.ProcessState.Success()):
		log.Print(strings.TrimSuffix(program+" "+word+": "+err.Error()+": "+strings.TrimSpace(string(*said)), ": "))
	}
}

// lastWords keeps the end of what is written to it.
type lastWords []byte

func (w *lastWords) Write(text []byte) (int, error) {
	*w = append(*w, text...)
	*w = (*w)[max(0, len(*w)-300):]
	return len(text), nil
}
