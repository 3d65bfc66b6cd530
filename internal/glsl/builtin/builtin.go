// Package builtin is the table of GLSL's built-in functions: what each takes and
// gives, and the code that it stands for.
package builtin

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/fxdemo/fxdemo/internal/glsl/ir"
	"github.com/fxdemo/fxdemo/internal/glsl/types"
)

// A Function is one overload of a built-in.
type Function struct {
	Parameters []*types.Type
	Result     *types.Type
	// Lower returns the result for some arguments. A sampler must be a constant: its texture.
	Lower body
}

type (
	vector = []ir.Value
	body   = func(b *ir.Builder, args []vector) vector
)

// A row has signatures, such as "F:Ff". The letter before the colon is the result, and
// those after it are the parameters. A capital stands for each size in turn.
//
//	f i b  float, int, bool        F I  those and their vectors
//	2 3 4  vec2, vec3, vec4        V J B  vectors of floats, ints and bools
//	s      sampler2D               M    matrices
type row struct {
	signatures string
	lower      body
}

// Overloads returns the built-ins that have a name.
func Overloads(name string) []*Function { return overloads()[name] }

// Names lists the built-ins.
func Names() []string { return slices.Sorted(maps.Keys(table)) }

var overloads = sync.OnceValue(func() map[string][]*Function {
	all := map[string][]*Function{}
	for name, r := range table {
		for signature := range strings.FieldsSeq(r.signatures) {
			for _, size := range sizes(signature) {
				f := &Function{Result: typeOf(signature[0], size), Lower: r.lower}
				for _, letter := range []byte(signature[2:]) {
					f.Parameters = append(f.Parameters, typeOf(letter, size))
				}
				all[name] = append(all[name], f)
			}
		}
	}
	return all
})

func sizes(signature string) []int {
	switch {
	case strings.ContainsAny(signature, "VJBM"):
		return []int{2, 3, 4}
	case strings.ContainsAny(signature, "FI"):
		return []int{1, 2, 3, 4}
	}
	return []int{1}
}

func typeOf(letter byte, size int) *types.Type {
	switch letter {
	case 'f':
		return types.Float
	case 'i':
		return types.Int
	case 'b':
		return types.Bool
	case 's':
		return types.Sampler
	case 'F', 'V':
		return types.Vector(types.KindFloat, size)
	case 'I', 'J':
		return types.Vector(types.KindInt, size)
	case 'B':
		return types.Vector(types.KindBool, size)
	case 'M':
		return types.Matrix(size)
	}
	return types.Vector(types.KindFloat, int(letter-'0'))
}

// Each applies a function to each component of its arguments. A scalar goes with every component.
func Each(f func(x []ir.Value) ir.Value, args ...[]ir.Value) []ir.Value {
	size := 0
	for _, argument := range args {
		size = max(size, len(argument))
	}
	result, x := make(vector, size), make(vector, len(args))
	for i := range result {
		for k, argument := range args {
			x[k] = argument[i%len(argument)]
		}
		result[i] = f(x)
	}
	return result
}
