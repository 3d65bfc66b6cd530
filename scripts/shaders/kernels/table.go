package main

import (
	"go/ast"
	"go/constant"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"log"
	"math"
	"strings"
)

// A table is the file of operations, with its types checked.
type table struct {
	files     *token.FileSet
	info      types.Info
	functions map[string]*ast.FuncDecl
	ops       []*ast.FuncDecl
}

func readTable(path string) (*table, error) {
	t := &table{files: token.NewFileSet(), functions: map[string]*ast.FuncDecl{}}
	file, err := parser.ParseFile(t.files, path, nil, parser.ParseComments)
	if err != nil {
		return nil, err
	}
	for _, declaration := range file.Decls {
		if f, ok := declaration.(*ast.FuncDecl); ok {
			t.functions[f.Name.Name] = f
			if strings.HasPrefix(f.Name.Name, "op") {
				t.ops = append(t.ops, f)
			}
		}
	}
	t.info.Types = map[ast.Expr]types.TypeAndValue{}
	config := types.Config{Importer: importer.ForCompiler(t.files, "source", nil)}
	_, err = config.Check("kernel", t.files, []*ast.File{file}, &t.info)
	return t, err
}

// parameters returns those of an operation that are among some letters.
func parameters(op *ast.FuncDecl, letters string) (names []string) {
	for _, name := range op.Type.Params.List[0].Names {
		if strings.Contains(letters, name.Name) {
			names = append(names, name.Name)
		}
	}
	return names
}

// A step is one instruction of a kernel, before it has registers.
type step struct {
	kind     string // a key of a target's instructions, or "operand", "number" or "constant"
	operands []*step
	number   uint32 // which operand, a number's offset, a constant's bits, or how far to shift
}

// shared reports whether a step is the same in every lane.
func (s *step) shared() bool { return s.kind == "constant" || s.kind == "number" }

// A tracer turns an operation into steps. It inlines each call that the target
// has no instruction for.
type tracer struct {
	*table
	target *target
	steps  []*step
}

func (t *table) trace(op *ast.FuncDecl, target *target) (steps []*step, result *step) {
	tr := &tracer{table: t, target: target}
	var operands []*step
	for i := range parameters(op, "abc") {
		operands = append(operands, tr.add("operand", uint32(i)))
	}
	for i := range parameters(op, "kmn") {
		operands = append(operands, tr.add("number", uint32(4*i)))
	}
	result = tr.call(op.Name.Name, operands)
	return tr.steps, result
}

func (t *tracer) add(kind string, number uint32, operands ...*step) *step {
	for _, s := range t.steps {
		if kind == "constant" && s.kind == kind && s.number == number {
			return s
		}
	}
	t.steps = append(t.steps, &step{kind, operands, number})
	return t.steps[len(t.steps)-1]
}

func (t *tracer) call(name string, arguments []*step) *step {
	if t.target.instructions[name] != "" {
		return t.add(name, 0, arguments...)
	}
	f, variables := t.functions[name], map[string]*step{}
	for _, field := range f.Type.Params.List {
		for _, parameter := range field.Names {
			variables[parameter.Name] = arguments[len(variables)]
		}
	}
	for _, statement := range f.Body.List {
		switch s := statement.(type) {
		case *ast.DeclStmt: // of constants
		case *ast.AssignStmt:
			for i, name := range s.Lhs {
				variables[name.(*ast.Ident).Name] = t.expression(s.Rhs[i], variables)
			}
		case *ast.ReturnStmt:
			return t.expression(s.Results[0], variables)
		default:
			t.refuse(s)
		}
	}
	return nil
}

func (t *tracer) expression(expression ast.Expr, variables map[string]*step) *step {
	if known := t.info.Types[expression]; known.Value != nil {
		return t.add("constant", bitsOf(known))
	}
	switch e := ast.Unparen(expression).(type) {
	case *ast.Ident:
		return variables[e.Name]
	case *ast.BinaryExpr:
		kind, x := t.info.TypeOf(e.X).String()+" "+e.Op.String(), t.expression(e.X, variables)
		switch {
		case t.target.instructions[kind] == "":
		case e.Op == token.SHL || e.Op == token.SHR:
			return t.add(kind, bitsOf(t.info.Types[e.Y]), x)
		default:
			return t.add(kind, 0, x, t.expression(e.Y, variables))
		}
	case *ast.CallExpr:
		var arguments []*step
		for _, argument := range e.Args {
			arguments = append(arguments, t.expression(argument, variables))
		}
		switch name := types.ExprString(e.Fun); {
		case name == "float32" && t.info.TypeOf(e.Args[0]).String() == "int32":
			return t.add("float32(int32)", 0, arguments...)
		case name == "float32" || name == "int32" || name == "math.Float32bits" || name == "math.Float32frombits":
			return arguments[0] // a register has no type
		case t.functions[name] != nil:
			return t.call(name, arguments)
		}
	}
	t.refuse(expression)
	return nil
}

func bitsOf(known types.TypeAndValue) uint32 {
	if known.Type.String() == "float32" {
		value, _ := constant.Float32Val(known.Value)
		return math.Float32bits(value)
	}
	value, _ := constant.Uint64Val(constant.ToInt(known.Value))
	return uint32(value)
}

func (t *tracer) refuse(node ast.Node) {
	log.Fatalf("%s: there is no vector instruction for this", t.files.Position(node.Pos()))
}
