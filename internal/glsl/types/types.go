// Package types describes the types of GLSL. A value of any type is a flat list of
// numbers: a matrix column by column, an array or a struct part by part.
package types

import "fmt"

// A Kind is what a scalar, a vector or a matrix is made of, or else the sort of type.
type Kind uint8

// The kinds.
const (
	KindVoid Kind = iota
	KindBool
	KindInt
	KindFloat
	KindSampler
	KindStruct
	KindArray
)

// A Type is compared with Is.
type Type struct {
	Name    string
	Kind    Kind
	Size    int   // how many numbers it has
	Element *Type // what indexing it gives, if it can be indexed
	Len     int   // how many elements it has
	Fields  []Field
	Opaque  bool // it is a sampler or has one, and so cannot be changed or compared
}

// A Field is a part of a struct.
type Field struct {
	Name   string
	Type   *Type
	Offset int
}

// The types that are no vector, matrix, array or struct.
var (
	Void    = &Type{Name: "void"}
	Bool    = &Type{Name: "bool", Kind: KindBool, Size: 1}
	Int     = &Type{Name: "int", Kind: KindInt, Size: 1}
	Float   = &Type{Name: "float", Kind: KindFloat, Size: 1}
	Sampler = &Type{Name: "sampler2D", Kind: KindSampler, Size: 1, Opaque: true}
)

var (
	vectors  = [...][5]*Type{KindBool: family("bvec", Bool), KindInt: family("ivec", Int), KindFloat: family("vec", Float)}
	matrices = [...]*Type{2: square(2), 3: square(3), 4: square(4)}
)

func family(prefix string, scalar *Type) (bySize [5]*Type) {
	bySize[1] = scalar
	for n := 2; n <= 4; n++ {
		bySize[n] = &Type{Name: fmt.Sprint(prefix, n), Kind: scalar.Kind, Size: n, Element: scalar, Len: n}
	}
	return bySize
}

func square(n int) *Type {
	return &Type{Name: fmt.Sprint("mat", n), Kind: KindFloat, Size: n * n, Element: Vector(KindFloat, n), Len: n}
}

// Vector returns the vector of 2 to 4 components, or for 1 the scalar.
func Vector(kind Kind, n int) *Type { return vectors[kind][n] }

// Matrix returns the matrix of 2 to 4 columns.
func Matrix(n int) *Type { return matrices[n] }

// Predeclared lists the types that GLSL has a name for.
func Predeclared() []*Type {
	all := append([]*Type{Void, Sampler}, matrices[2:]...)
	for _, kind := range []Kind{KindFloat, KindInt, KindBool} {
		all = append(all, vectors[kind][1:]...)
	}
	return all
}

// Array returns the type of n elements.
func Array(element *Type, n int) *Type {
	return &Type{
		Name: fmt.Sprintf("%s[%d]", element, n), Kind: KindArray, Size: n * element.Size,
		Element: element, Len: n, Opaque: element.Opaque,
	}
}

// AddField gives a struct one more field.
func (t *Type) AddField(name string, of *Type) {
	t.Fields = append(t.Fields, Field{name, of, t.Size})
	t.Size, t.Opaque = t.Size+of.Size, t.Opaque || of.Opaque
}

func (t *Type) String() string { return t.Name }

// Is reports whether two types are the same.
func (t *Type) Is(other *Type) bool {
	return t == other ||
		t.Kind == KindArray && other.Kind == KindArray && t.Len == other.Len && t.Element.Is(other.Element)
}

// Basic reports whether t is a scalar, a vector or a matrix.
func (t *Type) Basic() bool { return t.Kind == KindBool || t.Numeric() }

// Numeric reports whether t is basic, and made of ints or floats.
func (t *Type) Numeric() bool { return t.Kind == KindInt || t.Kind == KindFloat }

// IsMatrix reports whether t is a matrix.
func (t *Type) IsMatrix() bool { return t.Kind == KindFloat && t.Len > 0 && t.Size > t.Len }

// Floated returns the type that t turns into where floats are wanted.
func (t *Type) Floated() *Type {
	if t.Kind == KindInt {
		return Vector(KindFloat, t.Size)
	}
	return t
}

// Fits reports whether a value of type t may stand where another is wanted. As on
// the desktop, ints may stand for floats.
func (t *Type) Fits(wanted *Type) bool { return t.Is(wanted) || t.Floated() == wanted }
