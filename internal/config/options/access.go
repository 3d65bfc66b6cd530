package options

import (
	"errors"
	"strings"
	"sync"
)

// This file reads and writes an option by its name. Building the table takes far
// longer than that, which a long playlist would feel, so a few tables are kept
// bound to spare Options, and those are copied into and out of.

type spare struct {
	*Options
	table []Option
}

var spares sync.Pool

// described is every option but the effects'. Their values are not to be used.
var described = sync.OnceValue(func() []Option { return New(Demo).Table() })

func named(table []Option, name string) (Option, bool) {
	for i := range table {
		if table[i].Name == name {
			return table[i], true
		}
	}
	return Option{}, false
}

// Find returns an option bound to o. An effect's are named as in "tunnel.depth".
func (o *Options) Find(name string) (Option, bool) { return named(o.Table(), name) }

// Describe is Find for a caller that does not use the option's value.
func (o *Options) Describe(name string) (Option, bool) {
	if option, found := named(described(), name); found {
		return option, true
	}
	return named(o.effectTable(), name)
}

// borrow returns a spare that is a copy of o, and an option that is bound to it.
func (o *Options) borrow(name string) (_ *spare, _ Option, found bool) {
	s, kept := spares.Get().(*spare)
	if !kept {
		s = &spare{Options: New(Demo)}
		s.table = s.Table()
	}
	*s.Options = *o
	option, found := named(s.table, name)
	if !found {
		option, found = named(s.effectTable(), name)
	}
	return s, option, found
}

// Get returns an option's value as text.
func (o *Options) Get(name string) string {
	s, option, _ := o.borrow(name)
	defer spares.Put(s)
	return option.Get()
}

// Set gives an option its value. Only a list takes several; for the others they
// are one value with commas. The error does not name the option.
func (o *Options) Set(name string, values ...string) error {
	s, option, found := o.borrow(name)
	defer spares.Put(s)
	if !found {
		return errors.New("is not known")
	}
	if option.Clear != nil {
		option.Clear()
	} else {
		values = []string{strings.Join(values, ",")}
	}
	for _, value := range values {
		if err := option.Set(value); err != nil {
			return err
		}
	}
	*o = *s.Options
	o.given[name] = true
	return nil
}
