package web_test

import (
	"cmp"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// Each code and reason in the server's source needs a sentence in each language, which uses only the values that come with it.
func TestEveryRefusalIsWorded(t *testing.T) {
	refusals := serverRefusals(t)
	files, _ := filepath.Glob("client/words/*/refusals.js")
	if len(files) == 0 {
		t.Fatal("no sentences were found")
	}
	for _, file := range files {
		sentences := placeholdersByKey(t, file)
		for _, r := range refusals {
			needed, worded := sentences[r.key]
			if !worded {
				t.Errorf("%s lacks refusal.%s (%s)", file, r.key, r.at)
			}
			for _, name := range needed {
				if !slices.Contains(r.values, name) {
					t.Errorf("%s: refusal.%s needs {%s}, which %s does not supply", file, r.key, name, r.at)
				}
			}
		}
		for key := range sentences {
			if strings.Contains(key, ".") && !slices.ContainsFunc(refusals, func(r refusal) bool { return r.key == key }) {
				t.Errorf("%s has refusal.%s, which the server never sends", file, key)
			}
		}
	}
}

var (
	sentence    = regexp.MustCompile(`"refusal\.([\w.]+)":\s*("(?:[^"\\]|\\.)*"|\{(?:[^"}]|"(?:[^"\\]|\\.)*")*\})`)
	placeholder = regexp.MustCompile(`\{(\w+)\}`)
)

func placeholdersByKey(t *testing.T, file string) map[string][]string {
	source, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	found := map[string][]string{}
	for _, match := range sentence.FindAllStringSubmatch(string(source), -1) {
		var names []string
		if isPlural := match[2][0] == '{'; isPlural {
			names = append(names, "n")
		}
		for _, name := range placeholder.FindAllStringSubmatch(match[2], -1) {
			names = append(names, name[1])
		}
		found[match[1]] = names
	}
	return found
}

// A refusal is a place in the source that declares a CODE, or gives a CODE.REASON.
type refusal struct {
	key    string
	values []string
	at     token.Position
}

// source is the server's Go, without its tests.
type source struct {
	positions *token.FileSet
	files     []*ast.File
	// codes has the text of each constant that is a code.
	codes map[string]string
	// functions are by package and name. An exported one is also under the empty package.
	functions map[[2]string]*ast.FuncDecl
}

func readSource(t *testing.T) *source {
	s := &source{positions: token.NewFileSet(), codes: map[string]string{}, functions: map[[2]string]*ast.FuncDecl{}}
	for _, root := range []string{"../protocol", "../room", "../server"} {
		err := filepath.WalkDir(root, func(path string, _ fs.DirEntry, err error) error {
			if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
				return err
			}
			file, err := parser.ParseFile(s.positions, path, nil, parser.SkipObjectResolution)
			s.files = append(s.files, file)
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	return s
}

func serverRefusals(t *testing.T) (found []refusal) {
	s := readSource(t)
	for _, file := range s.files {
		for node := range ast.Preorder(file) {
			switch node := node.(type) {
			case *ast.FuncDecl:
				s.functions[[2]string{file.Name.Name, node.Name.Name}] = node
				if node.Name.IsExported() {
					s.functions[[2]string{"", node.Name.Name}] = node
				}
			case *ast.ValueSpec:
				if name := node.Names[0].Name; nameOf(node.Type) == "Code" ||
					file.Name.Name == "textform" && strings.HasPrefix(name, "Code") {
					s.codes[name] = literal(node.Values[0])
					found = append(found, refusal{key: s.codes[name], at: s.positions.Position(node.Pos())})
				}
			}
		}
	}
	for _, file := range s.files {
		for _, declaration := range file.Decls {
			for node := range ast.Preorder(declaration) {
				// A call that spreads its values only passes on a reason that was given elsewhere.
				if call, ok := node.(*ast.CallExpr); ok && strings.EqualFold(nameOf(call.Fun), "because") && !call.Ellipsis.IsValid() {
					found = append(found, s.refusalOf(t, file.Name.Name, declaration, call))
				}
			}
		}
	}
	return found
}

// refusalOf reads a call of Because. Its code is the one that its receiver names, or else the declaration around it.
func (s *source) refusalOf(t *testing.T, pkg string, around ast.Decl, call *ast.CallExpr) refusal {
	receiver := call.Fun.(*ast.SelectorExpr).X
	codes := s.codesIn(pkg, receiver)
	if len(codes) == 0 {
		codes = s.codesIn(pkg, around)
	}
	r, reason := refusal{at: s.positions.Position(call.Pos())}, literal(call.Args[0])
	if len(codes) != 1 || reason == "" || len(call.Args)%2 == 0 {
		t.Fatalf("%s: want one code, a literal reason and pairs of values; the codes are %q", r.at, codes)
	}
	r.key = codes[0] + "." + reason
	for pair := range slices.Chunk(call.Args[1:], 2) {
		r.values = append(r.values, literal(pair[0]))
	}
	// The API adds the place of a parser's error, if it has one.
	if made, ok := receiver.(*ast.CallExpr); ok && nameOf(made.Fun) == "Refuse" && (pkg == "board" || pkg == "textform") {
		if nameOf(made.Fun.(*ast.SelectorExpr).X) != "Nowhere" {
			r.values = append(r.values, "line", "column")
		}
	}
	return r
}

// codesIn lists the codes that a node names, or else those that the functions which it calls do.
func (s *source) codesIn(pkg string, root ast.Node) []string {
	named := map[string]bool{}
	note := func(root ast.Node) {
		for node := range ast.Preorder(root) {
			if name, ok := node.(*ast.Ident); ok && (pkg == "board" || pkg == "textform") && strings.HasPrefix(name.Name, "Code") {
				named[s.codes[name.Name]] = true
			} else if member, ok := node.(*ast.SelectorExpr); ok && nameOf(member.X) == "protocol" {
				named[s.codes[member.Sel.Name]] = true
			}
		}
		delete(named, "")
	}
	note(root)
	if len(named) == 0 {
		for node := range ast.Preorder(root) {
			call, ok := node.(*ast.CallExpr)
			if !ok {
				continue
			}
			if called := cmp.Or(s.functions[[2]string{pkg, nameOf(call.Fun)}],
				s.functions[[2]string{"", nameOf(call.Fun)}]); called != nil {
				note(called)
			}
		}
	}
	return slices.Sorted(maps.Keys(named))
}

func nameOf(e ast.Expr) string {
	switch e := e.(type) {
	case *ast.Ident:
		return e.Name
	case *ast.SelectorExpr:
		return e.Sel.Name
	}
	return ""
}

func literal(e ast.Expr) (text string) {
	if e, ok := e.(*ast.BasicLit); ok {
		text, _ = strconv.Unquote(e.Value) // empty for a number
	}
	return text
}
