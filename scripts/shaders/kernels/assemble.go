package main

import (
	"fmt"
	"log"
	"maps"
	"slices"
	"strings"
)

// assemble returns a kernel for each operation, and the list of all kernels by Op.
func (t *target) assemble(table *table) string {
	var text strings.Builder
	names, data := []string{"fetch", "store", "sample", "spread"}, map[string]bool{}
	for _, op := range table.ops {
		name := op.Name.Name
		steps, result := table.trace(op, t)
		// Constants stay in registers if there is room, and are else loaded as they are met.
		k := t.allocate(steps, result, true)
		if k.full {
			k = t.allocate(steps, result, false)
		}
		if k.full {
			log.Fatalf("%s needs more than %d registers", name, t.registers)
		}
		macro := strings.ToUpper(name)
		fmt.Fprintf(&text, "#define %s%s \\\n\t%s\n\n", macro, t.parameters, strings.Join(k.body, " \\\n\t"))
		fmt.Fprintf(&text, "TEXT %s<>(SB), NOSPLIT|NOFRAME, $0\n\t%s\n\n",
			name, strings.Join(append(k.setUp, "ROWS("+macro+")"), "\n\t"))
		names = append(names, name)
		for _, s := range steps {
			if s.kind == "constant" {
				data[k.fill(t.data, s, 0)] = true
			}
		}
	}
	text.WriteString(strings.Join(slices.Sorted(maps.Keys(data)), ""))
	for i, name := range names {
		fmt.Fprintf(&text, "DATA kernels<>+%d(SB)/8, $%s<>(SB)\n", 8*i, name)
	}
	fmt.Fprintf(&text, "GLOBL kernels<>(SB), NOPTR, $%d\n", 8*len(names))
	return text.String()
}

// A kernel does each step on two vectors, which hides how long one takes.
type kernel struct {
	setUp, body []string
	registers   map[*step][2]int // a constant's two are the same
	busy        []bool
	full        bool
}

func (t *target) allocate(steps []*step, result *step, keepConstants bool) *kernel {
	k := &kernel{registers: map[*step][2]int{}, busy: make([]bool, t.registers)}
	uses := map[*step]int{result: 1}
	for _, s := range steps {
		for _, operand := range s.operands {
			uses[operand]++
		}
		if s.shared() && keepConstants {
			k.take(s)
			k.setUp, uses[s] = append(k.setUp, k.fill(t.instructions[s.kind], s, 0)), 1
		}
	}
	for _, s := range steps {
		switch {
		case s.shared() && keepConstants:
		case s.shared():
			k.take(s)
			k.body = append(k.body, k.fill(t.instructions[s.kind], s, 0))
		case s.kind == "operand":
			k.take(s)
			k.body = append(k.body, k.fill(t.load[s.number], s, 0))
		default:
			// The result takes the registers of the first operand that has no other use, as a mask has not.
			dying := slices.IndexFunc(s.operands, func(o *step) bool { return uses[o] == 1 && !o.shared() })
			if dying >= 0 {
				k.registers[s] = k.registers[s.operands[dying]]
				uses[s.operands[dying]]++
			} else {
				k.take(s)
			}
			k.body = append(k.body, k.fill(t.instructions[s.kind], s, 0)+"; "+k.fill(t.instructions[s.kind], s, 1))
		}
		for _, operand := range s.operands {
			if uses[operand]--; uses[operand] == 0 {
				k.busy[k.registers[operand][0]], k.busy[k.registers[operand][1]] = false, false
			}
		}
	}
	k.body = append(k.body, k.fill(t.store, result, 0))
	return k
}

// take gives a step its registers.
func (k *kernel) take(s *step) {
	free := func() int {
		i := slices.Index(k.busy, false)
		if i < 0 {
			k.full = true
			return 0
		}
		k.busy[i] = true
		return i
	}
	first := free()
	if k.registers[s] = [2]int{first, first}; !s.shared() {
		k.registers[s] = [2]int{first, free()}
	}
}

// fill writes a template for a step on the first vector, or the second.
func (k *kernel) fill(template string, s *step, vector int) string {
	pairs := []string{
		"{d}", fmt.Sprint(k.registers[s][vector]), "{e}", fmt.Sprint(k.registers[s][1]),
		"{n}", fmt.Sprint(s.number), "{x}", fmt.Sprintf("%08x", s.number),
	}
	for i, operand := range s.operands {
		pairs = append(pairs, fmt.Sprintf("{%d}", i), fmt.Sprint(k.registers[operand][vector]))
	}
	return strings.NewReplacer(pairs...).Replace(template)
}
