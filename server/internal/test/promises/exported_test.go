//go:build unix

package promises

import (
	"fmt"
	"go/constant"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	_ "github.com/lightsout/lightsout/protocol/client" // so that a change to it ends the cached result
)

const module = "github.com/lightsout/lightsout/"

var publicPackages = []string{"protocol", "protocol/client", "room", "room/board", "server", "web"}

func TestExportedGoAPIOnlyGrows(t *testing.T) {
	current := exportedAPI()
	eachRelease(t, func(t *testing.T, dir string) {
		for feature := range strings.Lines(string(must(os.ReadFile(filepath.Join(dir, apiFile))))) {
			if feature = strings.TrimSpace(feature); !slices.Contains(current, feature) {
				t.Errorf("removed or changed: %s", feature)
			}
		}
	})
}

// exportedAPI has a line for each thing that another module can depend on.
var exportedAPI = sync.OnceValue(func() (features []string) {
	list := exec.Command("go", "list", "-export", "-f", "{{.ImportPath}} {{.Export}}")
	for _, name := range publicPackages {
		list.Args = append(list.Args, module+name)
	}
	list.Stderr = os.Stderr
	compiled := map[string]string{}
	for line := range strings.Lines(string(must(list.Output()))) {
		path, file, _ := strings.Cut(strings.TrimSpace(line), " ")
		compiled[path] = file
	}
	loader := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) { return os.Open(compiled[path]) })
	for _, name := range publicPackages {
		scope := must(loader.Import(module + name)).Scope()
		for _, member := range scope.Names() {
			if token.IsExported(member) {
				for _, feature := range featuresOf(scope.Lookup(member)) {
					features = append(features, name+": "+feature)
				}
			}
		}
	}
	return features
})

func featuresOf(object types.Object) []string {
	name, kind := object.Name(), spell(object.Type())
	switch object := object.(type) {
	case *types.Const:
		// Numbers are limits and format versions, which may rise.
		if object.Val().Kind() == constant.String {
			kind += " = " + object.Val().ExactString()
		}
		return []string{"const " + name + " " + kind}
	case *types.Func:
		return []string{"func " + name + strings.TrimPrefix(kind, "func")}
	case *types.TypeName:
		return append(shapeOf(name, object.Type().Underlying()), methodsOf(name, object.Type())...)
	default:
		return []string{"var " + name + " " + kind}
	}
}

func shapeOf(name string, underlying types.Type) []string {
	switch underlying := underlying.(type) {
	case *types.Struct:
		features := []string{"type " + name + " struct"}
		for field := range underlying.Fields() {
			if field.Exported() {
				kind := map[bool]string{false: "field", true: "embedded"}[field.Embedded()]
				features = append(features, fmt.Sprintf("%s %s.%s %s", kind, name, field.Name(), spell(field.Type())))
			}
		}
		return features
	case *types.Interface:
		// A new method breaks those who implement it, unless nobody outside can.
		var methods []string
		for method := range underlying.Methods() {
			if !method.Exported() {
				return []string{"type " + name + " sealed interface"}
			}
			methods = append(methods, method.Name())
		}
		return []string{fmt.Sprintf("type %s interface %v", name, methods)}
	default:
		return []string{"type " + name + " " + spell(underlying)}
	}
}

func methodsOf(name string, named types.Type) (features []string) {
	for receiver, methods := range map[string]*types.MethodSet{name: types.NewMethodSet(named), "*" + name: types.NewMethodSet(types.NewPointer(named))} {
		for selection := range methods.Methods() {
			if method := selection.Obj(); method.Exported() {
				features = append(features, fmt.Sprintf("method (%s) %s%s", receiver, method.Name(), strings.TrimPrefix(spell(method.Type()), "func")))
			}
		}
	}
	slices.Sort(features)
	return features
}

// spell leaves out the names of parameters, which no caller depends on.
func spell(t types.Type) string {
	if signature, ok := t.(*types.Signature); ok {
		unnamed := func(tuple *types.Tuple) *types.Tuple {
			var variables []*types.Var
			for variable := range tuple.Variables() {
				variables = append(variables, types.NewParam(token.NoPos, nil, "", variable.Type()))
			}
			return types.NewTuple(variables...)
		}
		t = types.NewSignatureType(nil, nil, nil, unnamed(signature.Params()), unnamed(signature.Results()), signature.Variadic())
	}
	return types.TypeString(t, (*types.Package).Name)
}
